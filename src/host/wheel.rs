//! Turns a wheel's or a trackpad's movement into notches.

use glam::Vec2;

/// What a trackpad reports for as much movement as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 120.0;
/// A swipe goes on for this long after its last event.
const SWIPE_SECONDS: f64 = 0.5;

pub(super) struct Wheel {
    /// What one notch reports here.
    notch: f32,
    swiped_at: f64,
}

impl Wheel {
    pub const NOTCH_HERE: f32 = if cfg!(any(windows, target_arch = "wasm32")) {
        PIXELS_PER_NOTCH
    } else if cfg!(target_os = "macos") {
        10.0
    } else {
        1.0
    };

    pub fn new(notch: f32) -> Self {
        Self { notch, swiped_at: f64::MIN }
    }

    /// A trackpad shows itself by steps that are not whole notches.
    pub fn notches(&mut self, reported: Vec2, now: f64) -> Vec2 {
        if (reported / self.notch).fract() != Vec2::ZERO || now - self.swiped_at < SWIPE_SECONDS {
            self.swiped_at = now;
            return (reported / PIXELS_PER_NOTCH).clamp_length_max(1.0);
        }
        reported / self.notch
    }
}
