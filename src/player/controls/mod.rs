//! What the mouse, fingers, keys and a gamepad do in a game.

mod buttons;
mod directions;
mod gamepad;
mod keys;
mod mouse;
mod orders;
mod tips;
mod touch;

use super::device::Device;
use super::screen::Screen;
use super::state::Player;
use crate::host::{HeldKeys, Input};

impl Player {
    /// `is_in_game` is false for a pointer that is over one of the studio's panels.
    pub fn take(&mut self, input: Input, is_in_game: bool, keys: &HeldKeys) {
        match input {
            Input::Move(at) => self.move_mouse(at, is_in_game),
            Input::Press(button, at) => {
                self.move_mouse(at, is_in_game);
                if is_in_game {
                    self.press_mouse(button, at);
                }
            }
            Input::Release(button, at) => self.release_mouse(button, at, keys),
            Input::Wheel(notches, at) if is_in_game => self.zoom(notches.y.into(), Some(at)),
            Input::Touch(phase, id, at) => self.touch(phase, id, at, keys),
            Input::Key(key) => {
                self.steer(keys);
                self.take_key(key, keys);
            }
            Input::Pad(button) => {
                self.use_device(Device::Gamepad);
                self.take_pad_button(button, keys);
            }
            Input::Stick(_) => {
                self.use_device(Device::Gamepad);
                self.follow_stick(keys);
                self.steer(keys);
            }
            Input::Unfocused => self.pause(),
            Input::Wheel(..) | Input::Char(_) => {}
        }
    }

    /// A replay needs nobody's attention, and a game that is decided can wait by itself.
    pub fn pause(&mut self) {
        self.pointer.drag = None;
        self.pointer.held.clear();
        let is_running = self.screen.is_none() && !self.is_frozen;
        if is_running && self.play.is_live() && self.play.sim().outcome().is_none() {
            self.show(Some(Screen::Paused));
        }
    }

    fn use_device(&mut self, device: Device) {
        if self.device != device {
            self.device = device;
            self.pointer.spot = super::pointer::Spot::None;
            self.pointer.is_in_game = false;
            self.pointer.focus = None;
        }
    }
}
