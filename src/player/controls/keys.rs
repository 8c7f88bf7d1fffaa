//! The keyboard. Most keys press a button of the HUD, and do nothing if it is not there.

use glam::Vec2;

use crate::host::{Code, HeldKeys, Key, Stroke};
use crate::level::Pace;
use crate::player::device::Device;
use crate::player::hud::Press;
use crate::player::play::Speed;
use crate::player::pointer::Spot;
use crate::player::screen::Screen;
use crate::player::state::{EarlyKey, Framing, Player};

/// A key that is held steps, or takes back, no more often than this.
const REPEAT_SECONDS: f64 = 0.12;

impl Player {
    pub(super) fn take_key(&mut self, key: Key, keys: &HeldKeys) {
        if key.stroke == Stroke::Up || key.modifiers.command || key.modifiers.alt {
            return;
        }
        if self.device != Device::Mouse {
            self.use_device(Device::Mouse);
        }
        let is_repeat = key.stroke == Stroke::Repeat;
        let is_ready = self.play.takes_orders() || self.is_in_a_menu();
        if is_repeat && (self.now < self.steering.repeats_at || !is_ready) {
            return;
        }
        self.steering.repeats_at = self.now + REPEAT_SECONDS;
        if self.take_direction(key) {
            return;
        }
        let press = self.button_for(key);
        if is_repeat && press != Some(Press::TakeBack) {
            return;
        }
        if !self.take_other_key(key, keys)
            && let Some(press) = press
        {
            self.press_or_keep(press, keys);
        }
    }

    /// In steps, a key that comes a moment too soon is kept for the next turn.
    pub(super) fn press_or_keep(&mut self, press: Press, keys: &HeldKeys) {
        let is_an_order =
            matches!(press, Press::EndTurn | Press::Ability(_) | Press::TeamAbility(_));
        if is_an_order && self.play.sim().pace() == Pace::Steps && !self.play.takes_orders() {
            self.keep_for_next_turn(EarlyKey::Press(press));
        } else if press != Press::Confirm || self.slips.has_settled(press, self.now) {
            self.press(press, keys);
        }
    }

    /// Returns whether the key is a direction just now.
    fn take_direction(&mut self, key: Key) -> bool {
        let is_in_steps = self.play.sim().pace() == Pace::Steps && self.play.is_live();
        if let Some(way) = arrow(key.code).filter(|_| is_in_steps || self.is_in_a_menu()) {
            self.nudge(way);
            return true;
        }
        let way = six_ways(key.code, self.camera.is_pointy);
        let Some(way) = way.filter(|_| is_in_steps && !self.is_in_a_menu()) else { return false };
        self.pointer.leave_map();
        self.step(way);
        true
    }

    /// The keys that have no button. Returns whether it was one.
    fn take_other_key(&mut self, key: Key, keys: &HeldKeys) -> bool {
        let is_replay = !self.play.is_live() && self.screen.is_none();
        let has_cursor = matches!(self.pointer.spot, Spot::OnMap(_)) && !self.is_in_a_menu();
        let may_restart = self.framing == Framing::Test || self.screen.is_none();
        match (key.code, letter_of(key)) {
            (_, Some('m')) => self.act_on(Press::Mute, keys),
            (_, Some('r')) if may_restart => self.act_on(Press::Restart, keys),
            (_, Some('f')) if is_replay => {
                let is_fast = self.play.speed == Speed::Fast;
                self.play.speed = if is_fast { Speed::Usual } else { Speed::Fast };
            }
            (_, Some('c')) if is_replay => self.go_on_from_end(),
            (Code::Enter | Code::KpEnter, _) if has_cursor => {
                self.click();
                self.pointer.leave_map();
            }
            (Code::Escape, _) if self.screen.is_none() && self.selection.armed.is_some() => {
                self.selection.armed = None;
                self.pointer.leave_map();
            }
            (Code::Escape, _) | (_, Some('p')) if self.screen.is_none() => {
                if self.play.sim().outcome().is_none() {
                    self.show(Some(Screen::Paused));
                }
            }
            _ => return false,
        }
        true
    }

    /// The first of the key's buttons that is there.
    fn button_for(&self, key: Key) -> Option<Press> {
        if let Some(slot) = key.slot() {
            return self.hud.numbered.get(slot).copied();
        }
        let is_paused = self.screen == Some(Screen::Paused);
        let is_in_steps = self.play.sim().pace() == Pace::Steps;
        let main = self.pointer.focus.or(self.hud.main);
        let choices: &[Press] = match (key.code, letter_of(key)) {
            (Code::Enter | Code::KpEnter, _) => return main,
            (Code::Space, _) if self.screen.is_some() => return main,
            (Code::Escape, _) | (_, Some('p')) if is_paused => &[Press::Play],
            (Code::Escape, _) => &[Press::Back],
            (Code::Space | Code::Kp5, _) if is_in_steps => &[Press::NextSpeech, Press::EndTurn],
            (Code::Space, _) => &[Press::NextSpeech, Press::Dodge],
            (Code::Backspace, _) | (_, Some('u' | 'z')) => &[Press::TakeBack],
            (_, Some('r')) => &[Press::Restart],
            (_, Some('n')) => &[Press::NewGame, Press::NextUnit],
            (_, Some('l')) => &[Press::ShowLevels],
            (_, Some('e')) => &[Press::EndTurn, Press::Everyone],
            (_, Some('g')) => &[Press::Delegate],
            (_, Some('t')) => &[Press::Threats],
            _ => &[],
        };
        choices.iter().copied().find(|&press| self.hud.zone_of(press).is_some())
    }
}

/// A key that steers or picks a slot goes by its place, whatever it types.
fn letter_of(key: Key) -> Option<char> {
    key.letter.filter(|_| !key.steers() && key.slot().is_none())
}

fn arrow(code: Code) -> Option<Vec2> {
    match code {
        Code::Up => Some(Vec2::NEG_Y),
        Code::Down => Some(Vec2::Y),
        Code::Left => Some(Vec2::NEG_X),
        Code::Right => Some(Vec2::X),
        _ => None,
    }
}

/// The keys lie as the cell's sides do: Q W E over A S D for a flat top, and round S for a pointy one.
fn six_ways(code: Code, is_pointy: bool) -> Option<Vec2> {
    let (x, y) = match (code, is_pointy) {
        (Code::Q | Code::Kp7, _) | (Code::W, true) => (-1.0, -1.0),
        (Code::E | Code::Kp9, _) => (1.0, -1.0),
        (Code::W, false) | (Code::Kp8, _) => (0.0, -1.0),
        (Code::S, false) | (Code::Kp2, _) => (0.0, 1.0),
        (Code::A, false) | (Code::Z, true) | (Code::Kp1, _) => (-1.0, 1.0),
        (Code::D, false) | (Code::X | Code::C, true) | (Code::Kp3, _) => (1.0, 1.0),
        (Code::A, true) | (Code::Kp4, _) => (-1.0, 0.0),
        (Code::D, true) | (Code::Kp6, _) => (1.0, 0.0),
        _ => return None,
    };
    Some(Vec2::new(x, y))
}
