//! Connects egui to the window.

use egui_miniquad::EguiMq;
use glam::Vec2;
use macroquad::miniquad::{KeyCode, KeyMods};

use super::input::{Input, Stroke};
use super::panels::theme;
use crate::view::{pixels_per_point, with_backend};

pub(super) struct Gui {
    egui: EguiMq,
    /// What the panels at the edges left free in the last frame.
    free: egui::Rect,
}

impl Gui {
    pub fn new() -> Self {
        let mut egui = with_backend(EguiMq::new);
        theme::apply(egui.egui_ctx());
        // On a change of scale egui keeps the last frame's window, so there has to be a last frame.
        with_backend(|backend| {
            egui.run(backend, |_, _| {});
            egui.draw(backend);
        });
        Self { egui, free: egui::Rect::NOTHING }
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    pub fn is_on_map(&self, at: Vec2) -> bool {
        let at = egui::pos2(at.x, at.y);
        let layer = self.context().layer_id_at(at);
        self.free.contains(at) && layer.is_none_or(|it| it.order == egui::Order::Background)
    }

    pub fn is_typing(&self) -> bool {
        self.context().wants_keyboard_input()
    }

    /// Unless the keys are the panels', egui gets only the modifiers and Escape. Given Tab, it would
    /// take the focus and keep it.
    pub fn take(&mut self, input: Input, has_keys: bool) {
        let pixels = input.position().unwrap_or_default() * self.context().pixels_per_point();
        match input {
            Input::Move(_) => self.egui.mouse_motion_event(pixels.x, pixels.y),
            Input::Press(button, _) => {
                self.egui.mouse_button_down_event(button, pixels.x, pixels.y)
            }
            Input::Release(button, _) => {
                self.egui.mouse_button_up_event(button, pixels.x, pixels.y)
            }
            Input::Wheel(notches, _) => self.egui.mouse_wheel_event(notches.x, notches.y),
            Input::Key(key, Stroke::Up, modifiers) => self.egui.key_up_event(key, modifiers),
            Input::Key(key, _, modifiers) if has_keys || key == KeyCode::Escape => {
                self.egui.key_down_event(key, modifiers)
            }
            Input::Key(.., modifiers) => self.egui.key_up_event(KeyCode::Unknown, modifiers),
            Input::Char(character) if has_keys => self.egui.char_event(character),
            Input::Unfocused => self.egui.key_up_event(KeyCode::Unknown, KeyMods::default()),
            Input::Char(_) | Input::Strayed => {}
        }
    }

    pub fn show(&mut self, mut panels: impl FnMut(&egui::Context)) {
        self.context().set_pixels_per_point(pixels_per_point());
        with_backend(|backend| {
            self.egui.run(backend, |_, context| {
                panels(context);
                self.free = context.available_rect();
            });
            self.egui.draw(backend);
        });
    }
}
