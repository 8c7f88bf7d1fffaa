//! A gamepad. Its stick steers a hero, steps, or moves a cursor. Y goes to the HUD's buttons and back,
//! so that anything which can be clicked can be pressed.

use glam::Vec2;

use crate::host::{HeldKeys, PadButton};
use crate::player::hud::Press;
use crate::player::pointer::Spot;
use crate::player::screen::Screen;
use crate::player::selection::steered;
use crate::player::state::Player;

/// A stick that is held repeats after the first of these, and then after each second.
const FIRST_REPEAT_SECONDS: f64 = 0.35;
const REPEAT_SECONDS: f64 = 0.14;

impl Player {
    pub(super) fn does_stick_steer(&self) -> bool {
        let has_cursor = matches!(self.pointer.spot, Spot::OnMap(_));
        steered(self.play.sim()).is_some() && self.selection.armed.is_none() && !has_cursor
    }

    pub(in crate::player) fn follow_stick(&mut self, keys: &HeldKeys) {
        let was_held =
            std::mem::replace(&mut self.steering.is_stick_held, keys.stick != Vec2::ZERO);
        let is_steering = self.does_stick_steer() && !self.is_in_a_menu();
        if keys.stick == Vec2::ZERO || is_steering || self.play.dialogue.waits_for_reader() {
            return;
        }
        let is_ready =
            self.play.takes_orders() || !self.does_direction_step() || self.is_in_a_menu();
        if !was_held || (self.now >= self.steering.repeats_at && is_ready) {
            let delay = if was_held { REPEAT_SECONDS } else { FIRST_REPEAT_SECONDS };
            self.steering.repeats_at = self.now + delay;
            self.nudge(keys.stick);
        }
    }

    pub(super) fn take_pad_button(&mut self, button: PadButton, keys: &HeldKeys) {
        match button {
            PadButton::A => self.accept(keys),
            PadButton::B => self.cancel(keys),
            PadButton::X => {
                let second = self.hud.numbered.get(1).copied().filter(|_| self.does_stick_steer());
                let choices = [Some(Press::SkipTurn), Some(Press::EndTurn), second];
                self.press_first_of(choices.into_iter().flatten(), keys);
            }
            PadButton::Y if self.pointer.focus.is_some() => self.pointer.focus = None,
            PadButton::Y => self.focus_on_first_button(),
            // Where the stick steers or steps, this makes it move a cursor instead, and back.
            PadButton::LeftBumper => match (self.pointer.spot, self.selected_cell()) {
                (Spot::None, Some(cell)) => self.put_cursor_on(cell),
                _ => self.pointer.leave_map(),
            },
            PadButton::RightBumper if self.hud.offers(Press::Everyone) => {
                self.press(Press::Everyone, keys)
            }
            PadButton::RightBumper if self.screen.is_none() => self.select_next_unit(),
            PadButton::RightBumper => {}
            PadButton::LeftTrigger => self.zoom(-1.0, None),
            PadButton::RightTrigger => self.zoom(1.0, None),
            PadButton::Start if self.screen == Some(Screen::Paused) => self.show(None),
            PadButton::Start if self.screen.is_none() && self.play.sim().outcome().is_none() => {
                self.pause()
            }
            PadButton::Start => self.press_first_of(self.hud.main, keys),
        }
    }

    fn accept(&mut self, keys: &HeldKeys) {
        let is_reading = self.play.dialogue.waits_for_reader();
        if let Some(focus) = self.pointer.focus {
            self.press_or_keep(focus, keys);
            if self.screen.is_none()
                && !focus.is_repeatable()
                && !matches!(focus, Press::MoreOfUnit | Press::MoreOfTeam)
            {
                self.pointer.focus = None;
            }
        } else if self.is_in_a_menu() || is_reading || self.play.sim().outcome().is_some() {
            match self.hud.main {
                Some(main) => self.press_or_keep(main, keys),
                None => self.focus_on_first_button(),
            }
        } else if matches!(self.pointer.spot, Spot::OnMap(_)) {
            let was_armed = self.selection.armed.is_some();
            let has_hero = steered(self.play.sim()).is_some();
            let is_in_steps = self.play.sim().pace() == crate::level::Pace::Steps;
            if self.click()
                && (has_hero || is_in_steps)
                && (!was_armed || self.selection.armed.is_none())
            {
                self.pointer.leave_map();
            }
        } else if self.does_stick_steer() {
            self.press_first_of(self.hud.numbered.first().copied(), keys);
        } else if self.does_direction_step() {
            self.focus_on_first_button();
        } else {
            let middle = self.camera.cell_at(self.hud.free.center());
            self.put_cursor_on(self.selected_cell().unwrap_or(middle));
        }
    }

    fn cancel(&mut self, keys: &HeldKeys) {
        if self.screen == Some(Screen::Paused) {
            self.show(None);
        } else if self.screen.is_none() && self.pointer.focus.is_some() {
            self.pointer.focus = None;
        } else if self.screen.is_none() && self.selection.armed.is_some() {
            self.selection.armed = None;
            self.pointer.leave_map();
        } else {
            self.press_first_of([Press::Back, Press::Dodge, Press::TakeBack], keys);
        }
    }

    fn press_first_of(&mut self, choices: impl IntoIterator<Item = Press>, keys: &HeldKeys) {
        if let Some(press) = choices.into_iter().find(|&press| self.hud.zone_of(press).is_some()) {
            self.press_or_keep(press, keys);
        }
    }
}
