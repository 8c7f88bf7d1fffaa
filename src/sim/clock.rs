//! Turns the window's frames into the game's ticks.

use super::ids::TICKS_PER_SECOND;

/// The most ticks in one frame: enough for 4 frames a second. After a longer stall, time is dropped.
const MAX_CATCH_UP: u32 = 16;

/// Turns frames of any length into whole ticks.
#[derive(Default)]
pub(crate) struct Clock {
    owed_ticks: f64,
}

impl Clock {
    /// How many ticks to run for a frame this long.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.owed_ticks += seconds.max(0.0) * f64::from(TICKS_PER_SECOND);
        let ticks = self.owed_ticks as u32;
        self.owed_ticks = self.owed_ticks.fract();
        ticks.min(MAX_CATCH_UP)
    }

    /// How far the present is from the last tick to the next, from 0 to 1.
    pub fn between_ticks(&self) -> f64 {
        self.owed_ticks
    }
}
