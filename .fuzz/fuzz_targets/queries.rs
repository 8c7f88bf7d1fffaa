//! Any text gives queries within the coordinate limit, or an error.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (from, to) in hexisle::formats::queries_from_text(text).unwrap_or_default() {
        assert!(from.distance(to) <= 1 << 26);
    }
});
