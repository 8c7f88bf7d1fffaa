//! How fast `hexisle balance` plays the campaign's first level, as the whole command.

mod common;

use std::process::Command;

use common::time;

const GAMES: f64 = 2000.0;

fn main() {
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/templates/campaign/campaign.toml");
    let [one, two] = ["1", "2"].map(|threads| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexisle"));
        command.args([
            "balance",
            level,
            "--json",
            "--threads",
            threads,
            "--games",
            &GAMES.to_string(),
        ]);
        let report: serde_json::Value =
            serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        let game_seconds = GAMES * report["median_seconds"].as_f64().unwrap();
        let times = [(); 3].map(|()| time(|| command.output().unwrap()));
        let best = times.into_iter().fold(f64::MAX, f64::min);
        let worst = times.into_iter().fold(0.0, f64::max);
        println!(
            "{threads} thread: {:.0} game seconds a second, and {:.0} at worst",
            game_seconds / best,
            game_seconds / worst
        );
        best
    });
    println!("two threads are {:.2}× as fast as one", one / two);
}
