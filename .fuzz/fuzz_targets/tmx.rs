//! Whatever is imported must be a level that saves and opens again.
#![no_main]

use hexisle::formats::{level_from_text, level_from_toml, level_to_toml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(opened) = level_from_text("map.tmx".as_ref(), text, None) {
        assert_eq!(level_from_toml(&level_to_toml(&opened.level)), Ok(opened.level));
    }
});
