//! `hexisle export`: packs a whole game into one file.

use std::io::Write;
use std::path::Path;

use super::failure::{Failure, warn};
use super::opening::open_whole_game;
use crate::ship::{self, Exported};

pub(super) fn run(
    level: &Path,
    output: &Path,
    rules: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let game = open_whole_game(level, rules)?;
    let exported = ship::export(&game, output)?;
    exported.hand_over(output)?;
    let Exported { bytes, names, warnings, .. } = exported;
    for warning in &warnings {
        warn(output, warning);
    }
    let kilobytes = bytes.len().div_ceil(1000);
    writeln!(out, "{}: {kilobytes} KB, with {}", output.display(), names.join(", "))?;
    Ok(())
}
