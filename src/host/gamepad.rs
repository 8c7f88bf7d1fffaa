//! Turns what any gamepad reports into our own input. All that are plugged in count as one.

use glam::Vec2;

use super::input::{Input, PadButton};

/// A stick counts as pushed from the first of these on, and as let go below the second.
const PUSHED: f32 = 0.55;
const LET_GO: f32 = 0.35;
/// It is reported again when it has turned by more than this share of its length.
const TURNED: f32 = 0.2;

#[derive(Default)]
pub(super) struct Gamepad {
    /// Each part is from -1 to 1, with y down.
    pub stick: Vec2,
    pub cross: Vec2,
    reported: Vec2,
    inputs: Vec<Input>,
}

impl Gamepad {
    pub fn press(&mut self, button: PadButton) {
        self.inputs.push(Input::Pad(button));
    }

    /// Call it after each change of the cross, so that a quick tap is not lost on a slow frame.
    pub fn note_direction(&mut self) {
        let raw = if self.cross == Vec2::ZERO { self.stick } else { self.cross };
        let least = if self.reported == Vec2::ZERO { PUSHED } else { LET_GO };
        let way = if raw.length() >= least { raw.normalize() } else { Vec2::ZERO };
        if way.distance(self.reported) > TURNED {
            self.reported = way;
            self.inputs.push(Input::Stick(way));
        }
    }

    pub fn take_inputs(&mut self) -> Vec<Input> {
        self.note_direction();
        std::mem::take(&mut self.inputs)
    }
}
