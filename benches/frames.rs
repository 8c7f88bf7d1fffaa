//! Whole frames beside `draw_hexagon`, and what the real program takes of the machine:
//! `cargo bench --features frame-bench --bench frames`.
//!
//! It needs a display. Frames need the window's private parts, so they are timed in `src/app/bench.rs`.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use hexisle::formats::{builtin_level, save_level};
use hexisle::hex::Hex;
use hexisle::level::Level;

/// Opens a level and leaves it alone. Linux says what that cost.
fn leave_open(name: &str, command: &[&str], level: &Level) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    save_level(level, &path).unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_hexisle"));
    let mut program =
        program.args(command).arg(path).env("XDG_DATA_HOME", folder.path()).spawn().unwrap();
    let word = |file: &str, after: &str, index: usize| -> f64 {
        let text = std::fs::read_to_string(format!("/proc/{}/{file}", program.id())).unwrap();
        text.split_once(after).unwrap().1.split_whitespace().nth(index).unwrap().parse().unwrap()
    };
    // Its user and system time, in hundredths of a second, at the end of each second.
    let spent = [(); 16].map(|()| {
        sleep(Duration::from_secs(1));
        word("stat", ")", 11) + word("stat", ")", 12)
    });
    let worst = spent[5..].windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
    let mean = (spent[15] - spent[5]) / 10.0;
    let megabytes = word("status", "VmHWM:", 0) / 1024.0;
    println!(
        "{name}: {mean:.1}% of a core, {worst:.0}% in the worst second; {megabytes:.0} MB at most"
    );
    program.kill().and_then(|()| program.wait()).unwrap();
}

fn main() -> Result<(), String> {
    if cfg!(target_os = "linux") {
        let mut scattered = Level::with_standard_terrains();
        scattered
            .paint_named(Hex::ZERO.within(99).take(20_000).map(|it| it * 64), "grass")
            .unwrap();
        leave_open("an idle editor", &[], &builtin_level());
        leave_open("a game that waits for its player", &["play"], &builtin_level());
        leave_open("20,000 cells, 64 apart", &[], &scattered);
    }
    hexisle::run_frame_bench()
}
