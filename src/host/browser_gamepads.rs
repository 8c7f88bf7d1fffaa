//! The gamepads of a browser. `web/gamepad.js` is the other half.

use glam::Vec2;

use super::gamepad::Gamepad;
use super::input::PadButton;

#[allow(unsafe_code, reason = "only an extern block can call the page's script")]
unsafe extern "C" {
    /// A bit for each button that has gone down since the last call, in the standard layout's order.
    safe fn hexisle_pad_presses() -> u32;
    /// 0 and 1 are the stick's x and y, and 2 and 3 the cross's.
    safe fn hexisle_pad_axis(index: u32) -> f32;
}

const BUTTONS: [(u32, PadButton); 9] = [
    (0, PadButton::A),
    (1, PadButton::B),
    (2, PadButton::X),
    (3, PadButton::Y),
    (4, PadButton::LeftBumper),
    (5, PadButton::RightBumper),
    (6, PadButton::LeftTrigger),
    (7, PadButton::RightTrigger),
    (9, PadButton::Start),
];
const CROSS: [(u32, Vec2); 4] =
    [(12, Vec2::NEG_Y), (13, Vec2::Y), (14, Vec2::NEG_X), (15, Vec2::X)];

pub(super) struct Gamepads;

impl Gamepads {
    pub fn open() -> Self {
        Self
    }

    pub fn poll(&mut self, pad: &mut Gamepad) {
        let presses = hexisle_pad_presses();
        let is_pressed = |bit: u32| presses >> bit & 1 == 1;
        for (_, button) in BUTTONS.into_iter().filter(|&(bit, _)| is_pressed(bit)) {
            pad.press(button);
        }
        let held_cross = Vec2::new(hexisle_pad_axis(2), hexisle_pad_axis(3));
        // A tap on the cross may have come and gone between two frames.
        let tapped_cross: Vec2 = CROSS.iter().filter(|it| is_pressed(it.0)).map(|it| it.1).sum();
        if held_cross == Vec2::ZERO && tapped_cross != Vec2::ZERO {
            pad.cross = tapped_cross;
            pad.note_direction();
        }
        pad.cross = held_cross;
        pad.stick = Vec2::new(hexisle_pad_axis(0), hexisle_pad_axis(1));
    }
}
