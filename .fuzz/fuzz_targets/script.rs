//! Any text gives at most an order for each line, or an error.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert!(hexisle::formats::script_from_text(text).unwrap_or_default().len() <= text.split(['\n', '\r']).count());
});
