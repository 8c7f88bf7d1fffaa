//! A sprite's frames, and which of them a moment calls for.

use std::sync::Arc;

use glam::DVec2;

use super::bitmap::Bitmap;

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub bitmap: Arc<Bitmap>,
    pub ms: u32,
}

impl Frame {
    /// The one that shows at a time. Past the end they start again.
    pub fn at(frames: &[Self], ms: f64) -> Option<&Self> {
        if frames.len() < 2 {
            return frames.first();
        }
        let mut left = ms.rem_euclid(length_of(frames));
        frames
            .iter()
            .find(|frame| {
                left -= f64::from(frame.ms);
                left < 0.0
            })
            .or(frames.first())
    }
}

fn length_of(frames: &[Frame]) -> f64 {
    frames.iter().map(|frame| f64::from(frame.ms)).sum::<f64>().max(1.0)
}

/// What a figure is doing. Each has a share of its whole length, or else seconds on a clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Idle { seconds: f64 },
    Walk { seconds: f64 },
    Attack { share: f64 },
    Hurt { share: f64 },
    Die { share: f64 },
}

#[derive(Debug, Default)]
pub(crate) struct Reel {
    /// Each with its tag, in lower case. The first stands in for any that is missing.
    pub animations: Vec<(String, Vec<Frame>)>,
}

impl Reel {
    pub fn has(&self, tag: &str) -> bool {
        self.animations.iter().any(|(own, _)| own.starts_with(tag))
    }

    /// The frame for a figure that faces one way in the picture, and whether to mirror it.
    pub fn frame(&self, act: Act, facing: DVec2) -> Option<(&Arc<Bitmap>, bool)> {
        let is_left = facing.x < -0.1;
        let [side, other] = if is_left { ["_left", "_right"] } else { ["_right", "_left"] };
        let upright = if facing.y < 0.0 { "_up" } else { "_down" };
        let mut ways = vec![(side, false), (other, true), ("", is_left), ("_down", false)];
        ways.insert(if facing.y.abs() > facing.x.abs() { 0 } else { 3 }, (upright, false));
        let find = |tag: &str| {
            ways.iter().find_map(|&(suffix, is_mirrored)| {
                let is_it = |own: &str| own.strip_prefix(tag) == Some(suffix);
                Some((&self.animations.iter().find(|(own, _)| is_it(own))?.1[..], is_mirrored))
            })
        };
        let (tag, seconds, share) = match act {
            Act::Idle { seconds } => ("idle", seconds, None),
            Act::Walk { seconds } => ("walk", seconds, None),
            Act::Attack { share } => ("attack", 0.0, Some(share)),
            Act::Hurt { share } => ("hurt", 0.0, Some(share)),
            Act::Die { share } => ("die", 0.0, Some(share)),
        };
        let ((frames, is_mirrored), ms) = match (find(tag), share) {
            (Some(found), Some(share)) => (found, share.clamp(0.0, 0.999) * length_of(found.0)),
            (Some(found), None) => (found, seconds * 1e3),
            (None, _) => match find("idle") {
                Some(found) => (found, seconds * 1e3),
                None => (find("walk").or(Some((&self.animations.first()?.1, is_left)))?, 0.0),
            },
        };
        Some((&Frame::at(frames, ms)?.bitmap, is_mirrored))
    }

    pub fn portrait(&self) -> Option<&Arc<Bitmap>> {
        Some(self.frame(Act::Idle { seconds: 0.0 }, DVec2::Y)?.0)
    }
}
