//! The gamepads of Windows and macOS, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::gamepad::Gamepad;
use super::input::PadButton;

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    pub fn poll(&mut self, pad: &mut Gamepad) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(event) = gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => take_button(pad, button, 1.0),
                EventType::ButtonReleased(button, _) => take_button(pad, button, 0.0),
                EventType::AxisChanged(Axis::LeftStickX, value, _) => pad.stick.x = value,
                EventType::AxisChanged(Axis::LeftStickY, value, _) => pad.stick.y = -value,
                EventType::Disconnected => (pad.stick, pad.cross) = Default::default(),
                _ => {}
            }
        }
    }
}

/// `held` is 1 or 0.
fn take_button(pad: &mut Gamepad, button: Button, held: f32) {
    match button {
        Button::DPadLeft => pad.cross.x = -held,
        Button::DPadRight => pad.cross.x = held,
        Button::DPadUp => pad.cross.y = -held,
        Button::DPadDown => pad.cross.y = held,
        _ if held == 0.0 => {}
        Button::South => pad.press(PadButton::A),
        Button::East => pad.press(PadButton::B),
        Button::West => pad.press(PadButton::X),
        Button::North => pad.press(PadButton::Y),
        Button::LeftTrigger => pad.press(PadButton::LeftBumper),
        Button::RightTrigger => pad.press(PadButton::RightBumper),
        Button::LeftTrigger2 => pad.press(PadButton::LeftTrigger),
        Button::RightTrigger2 => pad.press(PadButton::RightTrigger),
        Button::Start => pad.press(PadButton::Start),
        _ => {}
    }
    pad.note_direction();
}
