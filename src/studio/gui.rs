//! Connects egui to the window, and tells whose an event is.

use egui::{Context, Id};
use egui_miniquad::EguiMq;
use glam::Vec2;
use macroquad::miniquad::KeyMods;

use crate::host::{Code, Input, Modifiers, Stroke, window};
use crate::view::{Rect, with_backend};

/// Where egui's events go and its frames are run. The tests have one with no window.
pub(crate) trait Backend {
    fn context(&self) -> &Context;
    fn send(&mut self, input: Input);
    fn run(&mut self, panels: &mut dyn FnMut(&Context));
}

pub(crate) struct Gui<B> {
    pub backend: B,
    /// What the panels at the edges left free in the last frame.
    pub free: Rect,
    /// Whether the field that is being typed in is to be committed in the next frame.
    ends_typing: bool,
}

impl<B: Backend> Gui<B> {
    pub fn new(backend: B) -> Self {
        Self { backend, free: Rect::default(), ends_typing: false }
    }

    pub fn is_on_map(&self, at: Vec2) -> bool {
        let layer = self.backend.context().layer_id_at(egui::pos2(at.x, at.y));
        self.free.contains(at) && layer.is_none_or(|it| it.order == egui::Order::Background)
    }

    pub fn is_typing(&self) -> bool {
        self.backend.context().wants_keyboard_input()
    }

    /// Whether a click at a point belongs to the field that is being typed in.
    pub fn is_in_field(&self, at: Vec2) -> bool {
        let context = self.backend.context();
        let Some(field) = context.memory(|memory| memory.focused()) else { return false };
        let zone = context
            .data(|data| data.get_temp(zone_of(field)))
            .or(context.read_response(field).map(|it| it.rect));
        zone.is_some_and(|zone: egui::Rect| zone.contains(egui::pos2(at.x, at.y)))
    }

    /// Has the field commit itself in a frame of its own, before anything can change its owner.
    pub fn end_typing(&mut self) {
        self.ends_typing = true;
    }

    /// Unless the keys are the panels', egui gets only the modifiers and Escape. Given Tab, it would
    /// take the focus and keep it.
    pub fn take(&mut self, input: Input, has_keys: bool) {
        match input {
            Input::Key(mut key) if !has_keys && key.code != Code::Escape => {
                key.stroke = Stroke::Up;
                self.backend.send(Input::Key(key));
            }
            Input::Char(_) if !has_keys => {}
            _ => self.backend.send(input),
        }
    }

    pub fn show(&mut self, pixels_per_point: f32, mut panels: impl FnMut(&Context)) {
        let ends_typing = std::mem::take(&mut self.ends_typing);
        self.backend.context().set_pixels_per_point(pixels_per_point);
        self.backend.run(&mut |context| {
            if ends_typing && let Some(field) = context.memory(|memory| memory.focused()) {
                context.memory_mut(|memory| memory.surrender_focus(field));
            }
            panels(context);
            let free = context.available_rect();
            self.free = Rect::new(
                Vec2::new(free.min.x, free.min.y),
                Vec2::new(free.width(), free.height()),
            );
        });
    }
}

/// Where a field keeps the box that holds it and its suggestions.
pub(super) fn zone_of(field: Id) -> Id {
    field.with("zone")
}

pub(crate) struct OnScreen {
    egui: EguiMq,
    was_typing: bool,
}

impl OnScreen {
    pub fn new() -> Self {
        let mut screen = Self { egui: with_backend(EguiMq::new), was_typing: false };
        // On a change of scale egui keeps the last frame's window, so there has to be a last frame.
        screen.run(&mut |_| {});
        screen
    }
}

impl Backend for OnScreen {
    fn context(&self) -> &Context {
        self.egui.egui_ctx()
    }

    fn send(&mut self, input: Input) {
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
            Input::Key(key) if key.stroke == Stroke::Up => {
                self.egui.key_up_event(key.code_by_letter(), native(key.modifiers))
            }
            Input::Key(key) => {
                self.egui.key_down_event(key.code_by_letter(), native(key.modifiers))
            }
            Input::Char(character) => self.egui.char_event(character),
            Input::Unfocused => self.egui.key_up_event(Code::Unknown, KeyMods::default()),
            Input::Touch(..) | Input::Pad(..) | Input::Stick(..) => {}
        }
    }

    fn run(&mut self, panels: &mut dyn FnMut(&Context)) {
        with_backend(|backend| {
            self.egui.run(backend, |_, context| panels(context));
            self.egui.draw(backend);
        });
        let is_typing = self.context().wants_keyboard_input();
        if std::mem::replace(&mut self.was_typing, is_typing) != is_typing {
            window::allow_input_method(is_typing);
        }
    }
}

fn native(Modifiers { shift, command, alt }: Modifiers) -> KeyMods {
    let is_mac = cfg!(target_os = "macos");
    KeyMods { shift, ctrl: command && !is_mac, alt, logo: command && is_mac }
}
