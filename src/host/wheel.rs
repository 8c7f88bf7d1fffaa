//! Turns a wheel's or a trackpad's movement into notches.

use glam::Vec2;

/// What a trackpad reports for as much movement as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 120.0;
/// A swipe goes on for this long after its last event.
const SWIPE_SECONDS: f64 = 0.5;

/// How a system reports one notch of a wheel.
#[derive(Clone, Copy)]
pub(super) enum Notch {
    /// Always as this much: 1 on X11, and 120 on Windows and in a browser.
    Exactly(f32),
    /// As 10 or 15, by the compositor.
    Wayland,
    /// As 0.1 when it turns slowly and more when fast, in steps of 1/65536, which miniquad multiplies by
    /// 10. A trackpad reports whole or half points.
    MacOs,
}

pub(super) struct Wheel {
    notch: Notch,
    swiped_at: f64,
}

impl Wheel {
    pub fn new(notch: Notch) -> Self {
        Self { notch, swiped_at: f64::MIN }
    }

    /// A trackpad shows itself by steps that no wheel makes.
    pub fn notches(&mut self, reported: Vec2, now: f64) -> Vec2 {
        let is_swiping = now - self.swiped_at < SWIPE_SECONDS;
        if let Some(notches) = self.as_wheel(reported).filter(|_| !is_swiping) {
            return notches;
        }
        self.swiped_at = now;
        (reported / PIXELS_PER_NOTCH).clamp_length_max(1.0)
    }

    fn as_wheel(&self, reported: Vec2) -> Option<Vec2> {
        let whole =
            |size: f32| Some(reported / size).filter(|notches| notches.fract() == Vec2::ZERO);
        match self.notch {
            Notch::Exactly(size) => whole(size),
            Notch::Wayland => whole(15.0).or(whole(10.0)),
            Notch::MacOs if whole(0.5).is_some() => None,
            Notch::MacOs => Some(reported.clamp_length_max(1.0)),
        }
    }
}
