//! What the user does, the same on every platform and keyboard layout. Positions are in points.

use glam::{IVec2, Vec2};
pub(crate) use macroquad::miniquad::{KeyCode as Code, MouseButton as Button, TouchPhase as Phase};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stroke {
    Down,
    Repeat,
    Up,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Modifiers {
    pub shift: bool,
    /// Ctrl, or Cmd on a Mac. AltGr is neither this nor `alt`.
    pub command: bool,
    pub alt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Key {
    /// Where it is, named as on a US keyboard. Steering and slots go by this.
    pub code: Code,
    /// What it types, in lower case. Shortcuts go by this. On a layout with no Latin letters, it is
    /// what a US keyboard has there.
    pub letter: Option<char>,
    pub stroke: Stroke,
    /// As they are after it.
    pub modifiers: Modifiers,
}

impl Key {
    /// Whether it has just gone down, and is not part of a shortcut.
    pub fn is_plain_press(&self) -> bool {
        self.stroke == Stroke::Down && !self.modifiers.command && !self.modifiers.alt
    }

    /// Its place among the keys 1 to 9, from 0.
    pub fn slot(&self) -> Option<usize> {
        use Code::{Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9};
        [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9]
            .iter()
            .position(|&it| it == self.code)
    }

    pub fn steers(&self) -> bool {
        matches!(self.code, Code::W | Code::A | Code::S | Code::D) && !self.modifiers.command
    }
}

/// A gamepad's buttons, named as on an Xbox's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadButton {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    Move(Vec2),
    Press(Button, Vec2),
    /// A button that is held as the pointer leaves the window is released there.
    Release(Button, Vec2),
    /// In notches, at a position.
    Wheel(Vec2, Vec2),
    /// Of the finger with this number.
    Touch(Phase, u64, Vec2),
    Key(Key),
    Char(char),
    /// It has just gone down.
    Pad(PadButton),
    /// Where a gamepad's left stick or its cross now points, with y down. It is zero at rest.
    Stick(Vec2),
    /// The window lost the keyboard, or its page was hidden, so no key's release will arrive.
    Unfocused,
}

impl Input {
    /// Of a key that types nothing.
    pub fn press_of(code: Code) -> Self {
        Self::Key(Key { code, letter: None, stroke: Stroke::Down, modifiers: Modifiers::default() })
    }

    /// Whether it may change what is on screen, so that the next event should wait for a frame.
    pub fn may_press_a_button(self) -> bool {
        matches!(
            self,
            Self::Press(..)
                | Self::Release(..)
                | Self::Pad(_)
                | Self::Touch(Phase::Started | Phase::Ended, ..)
                | Self::Key(Key { stroke: Stroke::Down, .. })
        )
    }

    pub fn position(self) -> Option<Vec2> {
        match self {
            Self::Move(at) | Self::Press(_, at) | Self::Release(_, at) => Some(at),
            Self::Wheel(_, at) | Self::Touch(.., at) => Some(at),
            Self::Key(_) | Self::Char(_) | Self::Pad(_) | Self::Stick(_) | Self::Unfocused => None,
        }
    }
}

/// The keys that are down. They outlast a restart or a change of mode.
#[derive(Clone, Default)]
pub(crate) struct HeldKeys {
    codes: Vec<Code>,
    pub modifiers: Modifiers,
    pub stick: Vec2,
}

impl HeldKeys {
    /// A key that goes into a text field is not held.
    pub fn take(&mut self, input: Input, is_typing: bool) {
        match input {
            Input::Key(key) => {
                self.modifiers = key.modifiers;
                self.codes.retain(|&held| held != key.code || key.stroke == Stroke::Repeat);
                if key.is_plain_press() && !is_typing {
                    self.codes.push(key.code);
                }
            }
            Input::Stick(stick) => self.stick = stick,
            Input::Unfocused => *self = Self::default(),
            _ => {}
        }
    }

    pub fn has(&self, code: Code) -> bool {
        self.codes.contains(&code)
    }

    /// The way that WASD and the arrows point, with y down.
    pub fn heading(&self) -> IVec2 {
        use Code::{A, D, Down, Left, Right, S, Up, W};
        let held = |keys: [Code; 2]| i32::from(keys.iter().any(|&key| self.has(key)));
        let heading =
            IVec2::new(held([D, Right]) - held([A, Left]), held([S, Down]) - held([W, Up]));
        if self.modifiers.command { IVec2::ZERO } else { heading }
    }
}

/// What a file dialog has come to.
#[cfg(feature = "app")]
pub(crate) enum Picked {
    NotYet,
    Nothing,
    Path(std::path::PathBuf),
    /// A name to save under, which a file has already. The user has yet to be asked about that.
    TakenName(std::path::PathBuf),
}

/// What a file dialog asks for.
#[cfg(feature = "app")]
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Level,
    Art,
    Folder,
    /// To save under.
    Name,
}
