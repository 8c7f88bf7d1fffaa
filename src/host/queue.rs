//! The window's events as a queue. Polling would lose most of a drag on a slow frame.

use std::collections::VecDeque;

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::prelude as mq;

use super::gamepad::Gamepad;
use super::gamepads::Gamepads;
use super::input::{Button, Code, Input, Key, Phase, Stroke};
use super::wheel::{Notch, Wheel};
use super::window::{is_wayland, now};

pub(crate) struct InputQueue {
    subscriber: usize,
    queue: VecDeque<Input>,
    pixels_per_point: f32,
    pointer: Vec2,
    held: Vec<Button>,
    wheel: Wheel,
    gamepads: Gamepads,
    gamepad: Gamepad,
    /// X11 sends a key's character just before it, and the others just after.
    early_character: Option<char>,
    last_key: Option<(Code, Stroke, KeyMods)>,
    #[cfg(target_os = "linux")]
    layout: Option<super::x11::Layout>,
}

impl InputQueue {
    pub fn new() -> Self {
        // Otherwise each tap would arrive twice, once as a click.
        mq::simulate_mouse_with_touch(false);
        Self {
            subscriber: register_input_subscriber(),
            queue: VecDeque::new(),
            pixels_per_point: 1.0,
            pointer: Vec2::ZERO,
            held: Vec::new(),
            wheel: Wheel::new(notch_here()),
            gamepads: Gamepads::open(),
            gamepad: Gamepad::default(),
            early_character: None,
            last_key: None,
            #[cfg(target_os = "linux")]
            layout: super::x11::Layout::connect(),
        }
    }

    pub fn gather(&mut self, pixels_per_point: f32) {
        self.pixels_per_point = pixels_per_point;
        self.last_key = None;
        repeat_all_miniquad_input(self, self.subscriber);
        // Leaving the window is no event. It shows only as macroquad forgetting the buttons.
        self.release(|button| !mq::is_mouse_button_down(button));
        self.gather_from_gamepads();
    }

    /// The window hears nothing of these, so they are asked even while it sleeps. Returns whether there
    /// was anything.
    pub fn gather_from_gamepads(&mut self) -> bool {
        self.gamepads.poll(&mut self.gamepad);
        let inputs = self.gamepad.take_inputs();
        self.queue.extend(&inputs);
        !inputs.is_empty()
    }

    pub fn peek(&self) -> Option<Input> {
        self.queue.front().copied()
    }

    pub fn pop(&mut self) {
        self.queue.pop_front();
    }

    fn release(&mut self, is_up: impl Fn(Button) -> bool) {
        let released = self.held.extract_if(.., |button| is_up(*button));
        self.queue.extend(released.map(|button| Input::Release(button, self.pointer)));
    }

    fn point_at(&mut self, x: f32, y: f32) -> Vec2 {
        self.pointer = Vec2::new(x, y) / self.pixels_per_point;
        self.pointer
    }

    #[cfg(target_os = "linux")]
    fn position_of(&mut self, code: Code, typed: Option<char>, stroke: Stroke) -> Code {
        let Some(layout) = &mut self.layout else { return code };
        let position =
            if stroke == Stroke::Up { layout.release(code) } else { layout.press(code, typed) };
        position.unwrap_or(code)
    }

    #[cfg(not(target_os = "linux"))]
    fn position_of(&mut self, code: Code, _: Option<char>, _: Stroke) -> Code {
        code
    }

    fn key(&mut self, code: Code, stroke: Stroke, held: KeyMods) {
        let typed = self.early_character.take();
        let code = self.position_of(code, typed, stroke);
        self.queue.push_back(Input::Key(Key::new(code, typed, stroke, held)));
        self.queue.extend(typed.map(Input::Char));
        self.last_key = Some((code, stroke, held));
    }
}

fn notch_here() -> Notch {
    if cfg!(any(windows, target_arch = "wasm32")) {
        Notch::Exactly(120.0)
    } else if cfg!(target_os = "macos") {
        Notch::MacOs
    } else if is_wayland() {
        Notch::Wayland
    } else {
        Notch::Exactly(1.0)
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
        self.queue
            .push_back(Input::Wheel(self.wheel.notches(Vec2::new(x, y), now()), self.pointer));
    }

    fn mouse_button_down_event(&mut self, button: Button, x: f32, y: f32) {
        self.release(|held| held == button);
        // Under Wayland, miniquad reports where the pointer went after the press.
        let at = if is_wayland() { self.pointer } else { self.point_at(x, y) };
        self.held.push(button);
        self.queue.push_back(Input::Press(button, at));
    }

    /// Coming back into the window also arrives as this, so its position may be far from the drag's.
    fn mouse_button_up_event(&mut self, button: Button, _: f32, _: f32) {
        self.release(|held| held == button || button == Button::Unknown);
    }

    fn touch_event(&mut self, phase: Phase, id: u64, x: f32, y: f32) {
        self.queue.push_back(Input::Touch(phase, id, Vec2::new(x, y) / self.pixels_per_point));
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        if cfg!(target_os = "linux") && !is_wayland() {
            self.early_character = Some(character);
            return;
        }
        if let (Some((code, stroke, held)), Some(Input::Key(key))) =
            (self.last_key.take(), self.queue.back_mut())
        {
            *key = Key::new(code, Some(character), stroke, held);
        }
        self.queue.push_back(Input::Char(character));
    }

    fn key_down_event(&mut self, code: Code, held: KeyMods, is_repeat: bool) {
        // X11 calls a key a repeat by its own number, which is right even where its code is unknown.
        self.key(code, if is_repeat { Stroke::Repeat } else { Stroke::Down }, held);
    }

    fn key_up_event(&mut self, code: Code, held: KeyMods) {
        self.key(code, Stroke::Up, held);
    }

    fn window_minimized_event(&mut self) {
        self.queue.push_back(Input::Unfocused);
    }
}
