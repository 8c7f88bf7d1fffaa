//! Tells taps, drags and pinches apart.

use glam::Vec2;

use crate::host::Phase;

/// A finger that has moved less than this many points is still tapping.
const SLOP: f32 = 12.0;

#[derive(Debug, PartialEq)]
pub(super) enum Gesture {
    Tap(Vec2),
    /// How far the fingers have moved, how much further apart they are, and where their middle is.
    Move {
        by: Vec2,
        spread: f32,
        about: Vec2,
    },
}

#[derive(Default)]
pub(super) struct Fingers {
    /// Each one's number, where it came down, and where it is.
    down: Vec<(u64, Vec2, Vec2)>,
    /// Whether those that are down can no longer be a tap.
    has_moved: bool,
}

impl Fingers {
    pub fn take(&mut self, phase: Phase, id: u64, at: Vec2) -> Option<Gesture> {
        if phase == Phase::Started {
            self.down.retain(|finger| finger.0 != id);
            self.has_moved = !self.down.is_empty();
            self.down.push((id, at, at));
            return None;
        }
        let index = self.down.iter().position(|finger| finger.0 == id)?;
        if phase != Phase::Moved {
            let (_, start, _) = self.down.remove(index);
            return (phase == Phase::Ended && !self.has_moved).then_some(Gesture::Tap(start));
        }
        self.has_moved |= at.distance(self.down[index].1) > SLOP;
        let (middle, width) = self.has_moved.then(|| self.span())?;
        self.down[index].2 = at;
        let (about, new_width) = self.span();
        Some(Gesture::Move { by: about - middle, spread: new_width / width, about })
    }

    fn span(&self) -> (Vec2, f32) {
        let [first, second] = [0, 1.min(self.down.len() - 1)].map(|index| self.down[index].2);
        ((first + second) / 2.0, first.distance(second).max(SLOP))
    }
}
