//! What the player last used, which decides the words that the HUD explains itself in.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Device {
    /// With a keyboard.
    #[default]
    Mouse,
    Finger,
    Gamepad,
}

impl Device {
    /// The one of three wordings that is for this device.
    pub fn pick<'a>(self, mouse: &'a str, finger: &'a str, gamepad: &'a str) -> &'a str {
        match self {
            Self::Mouse => mouse,
            Self::Finger => finger,
            Self::Gamepad => gamepad,
        }
    }
}
