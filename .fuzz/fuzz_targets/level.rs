//! Whatever opens must save to a text that opens as the same level.
#![no_main]

use hexisle::formats::{level_from_toml, level_to_toml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(level) = level_from_toml(text) {
        assert_eq!(level_from_toml(&level_to_toml(&level)), Ok(level));
    }
});
