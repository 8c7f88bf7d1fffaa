//! Whatever opens must play, and save to a text that opens the same.
#![no_main]

use hexisle::formats::{replay_from_json, replay_to_json};
use hexisle::sim::Playback;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(recording) = replay_from_json(text) else { return };
    assert_eq!(replay_from_json(&replay_to_json(&recording)).as_ref(), Ok(&recording));
    let mut playback = Playback::new(recording);
    for _ in 0..60 {
        playback.tick();
    }
});
