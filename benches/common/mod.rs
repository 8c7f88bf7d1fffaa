//! Timing and levels that the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::time::Instant;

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
