//! `hexisle replay`: plays a recording again, and compares the hashes.

use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::failure::Failure;
use crate::formats;
use crate::sim::{Outcome, Playback, Sim};

pub(super) fn run(path: &Path, is_json: bool, out: &mut dyn Write) -> Result<(), Failure> {
    let mut playback = Playback::new(formats::open_replay(path)?);
    while playback.tick().is_some() {}

    let ticks = playback.sim().ticks();
    let hash = hash_of(playback.sim());
    let outcome = outcome_word(playback.sim().outcome());
    let diverged_at = playback.divergence().map(|divergence| divergence.tick);
    if is_json {
        let result =
            json!({ "ticks": ticks, "hash": hash, "outcome": outcome, "diverged_at": diverged_at });
        writeln!(out, "{result}")?;
    } else {
        writeln!(out, "{outcome} after {ticks} ticks, hash {hash}")?;
    }
    match diverged_at {
        Some(tick) => Err(Failure::Other(format!(
            "{}: the game diverges from its recording at tick {tick}",
            path.display()
        ))),
        None => Ok(()),
    }
}

pub(super) fn outcome_word(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Victory) => "victory",
        Some(Outcome::Defeat) => "defeat",
        None => "unfinished",
    }
}

pub(super) fn hash_of(sim: &Sim) -> String {
    format!("{:016x}", sim.recording().final_hash)
}
