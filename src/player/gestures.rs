//! Tells taps, long presses, drags and pinches on the map apart.

use glam::Vec2;

use crate::host::Phase;

/// A finger that has moved less than this many points is still tapping.
const SLOP: f32 = 12.0;
/// A finger that rests this long asks what something is, and does nothing to it.
pub(super) const LONG_PRESS_SECONDS: f64 = 0.45;

#[derive(Debug, PartialEq)]
pub(super) enum Gesture {
    /// With the time at which the finger came down.
    Tap(Vec2, f64),
    /// How far the fingers have moved, how much further apart they are, and where their middle is.
    Move { by: Vec2, spread: f32, about: Vec2 },
}

struct Finger {
    id: u64,
    start: Vec2,
    at: Vec2,
    began: f64,
}

#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<Finger>,
    /// Whether those that are down can no longer be a tap.
    has_moved: bool,
}

impl Fingers {
    pub fn take(&mut self, phase: Phase, id: u64, at: Vec2, now: f64) -> Option<Gesture> {
        if phase == Phase::Started {
            self.down.retain(|finger| finger.id != id);
            self.has_moved = !self.down.is_empty();
            self.down.push(Finger { id, start: at, at, began: now });
            return None;
        }
        let index = self.down.iter().position(|finger| finger.id == id)?;
        if phase != Phase::Moved {
            let finger = self.down.remove(index);
            let is_brief = now - finger.began < LONG_PRESS_SECONDS;
            let is_tap = phase == Phase::Ended && !self.has_moved && is_brief;
            return is_tap.then_some(Gesture::Tap(finger.start, finger.began));
        }
        self.has_moved |= at.distance(self.down[index].start) > SLOP;
        if !self.has_moved {
            return None;
        }
        let (old_middle, old_width) = self.span();
        self.down[index].at = at;
        let (middle, width) = self.span();
        Some(Gesture::Move { by: middle - old_middle, spread: width / old_width, about: middle })
    }

    /// Where a finger has been resting for long.
    pub fn long_press(&self, now: f64) -> Option<Vec2> {
        let finger = self.down.first().filter(|_| !self.has_moved)?;
        (now - finger.began >= LONG_PRESS_SECONDS).then_some(finger.start)
    }

    pub fn are_dragging(&self) -> bool {
        self.has_moved && !self.down.is_empty()
    }

    /// The middle of the first two fingers, and how far apart they are.
    fn span(&self) -> (Vec2, f32) {
        let first = self.down[0].at;
        let second = self.down.get(1).map_or(first, |finger| finger.at);
        ((first + second) / 2.0, first.distance(second).max(SLOP))
    }
}
