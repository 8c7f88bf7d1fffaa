//! Timing and levels that the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::time::Instant;

use hexisle::formats::{level_from_toml, level_to_toml};
use hexisle::hex::Hex;
use hexisle::level::Level;

/// The seconds that one call takes.
pub fn time<T>(task: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(task());
    began.elapsed().as_secs_f64()
}

/// The least of several measurements, which is the one least disturbed.
pub fn best_of(runs: u32, mut measure: impl FnMut() -> f64) -> f64 {
    (0..runs).map(|_| measure()).fold(f64::MAX, f64::min)
}

pub fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::log2).sum::<f64>() / count).exp2()
}

/// A hexagon of grass with about this many cells.
pub fn meadow(cells: usize) -> Level {
    let mut level = Level::with_standard_terrains();
    let radius = (cells / 3).isqrt() as u32;
    level.paint(Hex::ZERO.within(radius), level.terrain_named("grass")).unwrap();
    level
}

/// A meadow with these keys at the top of its file, and these tables at its end.
pub fn level_with(cells: usize, keys: &str, tables: &str) -> Level {
    let ground = level_to_toml(&meadow(cells)).replace("units = [\n]", "");
    level_from_toml(&(ground.replace("format = 1", &format!("format = 3\n{keys}")) + tables))
        .unwrap()
}

/// The `units` key: a hero, and others on every third cell round it, each with its kind and its team.
pub fn units_round_the_middle(
    count: usize,
    choose: &dyn Fn(Hex) -> (&'static str, &'static str),
) -> String {
    let mut key = "units = [{ kind = \"hero\", at = [0, 0] },".to_owned();
    for cell in Hex::ZERO.within(999).step_by(3).skip(1).take(count) {
        let (kind, team) = choose(cell);
        key += &format!("{{ kind = \"{kind}\", at = [{cell}], team = \"{team}\" }},");
    }
    key + "]"
}
