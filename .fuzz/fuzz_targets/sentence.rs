//! Any text is an error, or a sentence that prints as a text which reads back as itself.
#![no_main]

use hexisle::formats::{level_from_toml, level_to_toml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let quoted: String = text.chars().map(|letter| format!("\\U{:08x}", letter as u32)).collect();
    for keys in ["do = []\nwhen", "do = []\nif", "do"] {
        let file = format!("format = 3\nterrains = []\nrows = []\n[[trigger]]\n{keys} = \"{quoted}\"");
        if let Ok(level) = level_from_toml(&file) {
            assert!(level_from_toml(&level_to_toml(&level)) == Ok(level));
        }
    }
});
