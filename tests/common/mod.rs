//! Running the program and the tools around it.
#![allow(dead_code, reason = "each test file uses a part")]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The program, with no display. The folder is borrowed, so that a temporary one outlives the call.
pub fn hexisle(folder: &(impl AsRef<Path> + ?Sized), args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexisle"));
    command.current_dir(folder).args(args.split_whitespace()).env_remove("DISPLAY");
    command
}

#[track_caller]
pub fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[track_caller]
pub fn text_of(command: &mut Command) -> String {
    String::from_utf8(output_of(command)).unwrap()
}

#[track_caller]
pub fn json_of(command: &mut Command) -> serde_json::Value {
    serde_json::from_str(&text_of(command)).unwrap()
}

#[track_caller]
pub fn assert_fails(command: &mut Command, code: i32, words: &str) {
    let Output { status, stderr, .. } = command.output().unwrap();
    let message = String::from_utf8_lossy(&stderr);
    assert!(status.code() == Some(code) && message.contains(words), "{status}: {message}");
}

pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// A WAV file of a loud saw wave at 200 Hz, with 8,000 samples of one byte to the second.
pub fn tone(seconds: u32) -> Vec<u8> {
    let length = seconds * 8000;
    let mut bytes = b"RIFF".to_vec();
    bytes.extend((36 + length).to_le_bytes());
    bytes.extend(b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data");
    bytes.extend(length.to_le_bytes());
    for time in 0..length {
        bytes.push((time % 40 * 6) as u8);
    }
    bytes
}
