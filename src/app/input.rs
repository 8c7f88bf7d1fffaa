//! The window's events as a queue. Polling would lose most of a drag on a slow frame.

use std::collections::VecDeque;

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use macroquad::prelude::is_mouse_button_down;

use crate::view::pixels_per_point;

/// What one notch of the wheel reports.
const NOTCH: f32 = if cfg!(any(windows, target_arch = "wasm32")) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stroke {
    Down,
    Repeat,
    Up,
}

/// Positions are in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    Move(Vec2),
    Press(MouseButton, Vec2),
    Release(MouseButton, Vec2),
    /// In notches, at a position.
    Wheel(Vec2, Vec2),
    /// With the modifiers as they are after it.
    Key(KeyCode, Stroke, KeyMods),
    Char(char),
    /// The pointer went out of the window with a button held.
    Strayed,
    /// The window lost the keyboard, so no key's release will arrive.
    Unfocused,
}

impl Input {
    pub fn position(self) -> Option<Vec2> {
        match self {
            Self::Move(at) | Self::Press(_, at) | Self::Release(_, at) | Self::Wheel(_, at) => {
                Some(at)
            }
            _ => None,
        }
    }
}

pub(super) struct InputQueue {
    subscriber: usize,
    queue: VecDeque<Input>,
    pointer: Vec2,
    held: Vec<MouseButton>,
    is_outside: bool,
}

impl InputQueue {
    pub fn new() -> Self {
        let (queue, pointer, held, is_outside) = Default::default();
        Self { subscriber: register_input_subscriber(), queue, pointer, held, is_outside }
    }

    pub fn gather(&mut self) {
        repeat_all_miniquad_input(self, self.subscriber);
        // Leaving the window is no event. It shows only as macroquad forgetting the buttons.
        if !self.is_outside && self.held.iter().any(|&button| !is_mouse_button_down(button)) {
            self.is_outside = true;
            self.queue.push_back(Input::Strayed);
        }
    }

    pub fn next(&mut self) -> Option<Input> {
        self.queue.pop_front()
    }

    fn point_at(&mut self, x: f32, y: f32) -> Vec2 {
        self.pointer = Vec2::new(x, y) / pixels_per_point();
        self.pointer
    }

    fn key(&mut self, key: KeyCode, stroke: Stroke, mut modifiers: KeyMods) {
        // X11 reports the modifiers as they were before the key.
        let is_down = stroke != Stroke::Up;
        match key {
            KeyCode::LeftShift | KeyCode::RightShift => modifiers.shift = is_down,
            KeyCode::LeftControl | KeyCode::RightControl => modifiers.ctrl = is_down,
            KeyCode::LeftSuper | KeyCode::RightSuper => modifiers.logo = is_down,
            KeyCode::LeftAlt | KeyCode::RightAlt => modifiers.alt = is_down,
            _ => {}
        }
        self.queue.push_back(Input::Key(key, stroke, modifiers));
    }
}

impl EventHandler for InputQueue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let at = self.point_at(x, y);
        self.queue.push_back(Input::Move(at));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.queue.push_back(Input::Wheel(Vec2::new(x, y) / NOTCH, self.pointer));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let at = self.point_at(x, y);
        self.is_outside = false;
        self.held.push(button);
        self.queue.push_back(Input::Press(button, at));
    }

    /// Coming into the window also arrives as this, with the button that is still held or `Unknown`.
    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let at = self.point_at(x, y);
        let was_outside = std::mem::take(&mut self.is_outside);
        if !was_outside || button == MouseButton::Unknown || !is_mouse_button_down(button) {
            let released =
                self.held.extract_if(.., |held| *held == button || button == MouseButton::Unknown);
            self.queue.extend(released.map(|button| Input::Release(button, at)));
        }
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.queue.push_back(Input::Char(character));
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        self.key(key, if is_repeat { Stroke::Repeat } else { Stroke::Down }, modifiers);
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.key(key, Stroke::Up, modifiers);
    }

    fn window_minimized_event(&mut self) {
        self.queue.push_back(Input::Unfocused);
    }
}
