//! All that the HUD is laid out from, and the words that follow from it.

use crate::level::Pace;
use crate::player::chapter::Chapter;
use crate::player::device::Device;
use crate::player::options::Options;
use crate::player::play::Play;
use crate::player::screen::{FrontEnd, Screen};
use crate::player::selection::{Armed, Selection, has_squad, own_units, steered};
use crate::player::volume::Volume;
use crate::sim::{Sim, TICKS_PER_SECOND};
use crate::view::Rect;

pub(in crate::player) struct Situation<'a> {
    pub play: &'a Play,
    /// What the studio's panels leave of the window.
    pub area: Rect,
    pub screen: Option<&'a Screen>,
    pub front_end: &'a FrontEnd,
    pub chapter: &'a Chapter,
    pub selection: &'a Selection,
    pub options: &'a Options,
    pub device: Device,
    pub volume: Volume,
    pub is_test: bool,
    pub is_frozen: bool,
    pub shows_threats: bool,
    /// Whether the level is too large to be wholly in view.
    pub is_large: bool,
    pub was_remark_on_top: bool,
    /// Which page is on show: of a screen, of the unit's buttons and of the team's.
    pub screen_page: usize,
    pub unit_page: usize,
    pub team_page: usize,
}

/// A key or a gesture, and what it does.
pub(super) type Hint = (&'static str, String);

impl Situation<'_> {
    pub fn sim(&self) -> &Sim {
        self.play.sim()
    }

    /// The name of a button's key, for whoever has keys.
    pub(super) fn key<'k>(&self, keyboard: &'k str, gamepad: &'k str) -> &'k str {
        self.device.pick(keyboard, "", gamepad)
    }

    /// What the level says, or else what it takes to win. It is empty if nothing is known of that.
    pub(super) fn objective(&self) -> String {
        let sim = self.sim();
        let own = sim.objective(self.play.viewer);
        if !own.is_empty() {
            return own;
        }
        if sim.level().goal().is_some() {
            return "Reach the golden flag".into();
        }
        if !sim.is_won_by_last_foe() || sim.foes_left() == 0 {
            return String::new();
        }
        if sim.level().story().has_fog || sim.human_teams().count() > 1 {
            return "Defeat every foe".into();
        }
        format!("Defeat every foe: {} left", sim.foes_left())
    }

    /// What to do with whatever waits for a cell.
    pub(super) fn prompt(&self) -> Option<Vec<Hint>> {
        let purpose = match self.selection.armed.as_ref()? {
            Armed::Ability { name, .. } | Armed::Choice { name, .. } => format!("to use {name}"),
            Armed::Building(kind) => format!("to place the {kind}"),
            Armed::Touch => "to walk up to them".to_owned(),
        };
        let cell = if self.options.aims_anywhere { "a cell" } else { "a lit cell" };
        let gesture = self.device.pick("Click", "Tap", "A on");
        let mut hints = vec![(gesture, format!("{cell} {purpose}"))];
        if self.device != Device::Finger {
            hints.push((self.key("Esc", "B"), "cancel".into()));
        }
        Some(hints)
    }

    /// How to play, with what matters most first.
    pub(super) fn hints(&self) -> Vec<Hint> {
        let hints =
            if self.play.is_live() { self.hints_for_playing() } else { self.hints_for_watching() };
        hints.into_iter().map(|(key, effect)| (key, effect.to_owned())).collect()
    }

    fn hints_for_watching(&self) -> Vec<(&'static str, &'static str)> {
        vec![
            ("P", "pause"),
            ("F", "fast-forward"),
            ("C", "play on from its end"),
            ("R", "again"),
            (",", "slow"),
            ("Tab", "leave"),
        ]
    }

    fn hints_for_playing(&self) -> Vec<(&'static str, &'static str)> {
        let sim = self.sim();
        let viewer = self.play.viewer;
        let has_units = own_units(sim, viewer).take(50).any(|unit| unit.data.can_move());
        let has_hero = steered(sim).is_some();
        let has_squad = has_squad(sim, viewer);
        let is_armed = own_units(sim, viewer).take(50).any(|unit| !unit.data.attacks.is_empty());
        let order = match (has_squad, is_armed) {
            (true, true) => "select, go or attack",
            (true, false) => "select or go",
            (false, true) => "go or attack",
            (false, false) => "go there",
        };
        let can_buy = sim.for_sale(viewer).next().is_some();
        let order = match (has_units, can_buy) {
            (true, _) => order,
            (false, true) => "select or build",
            (false, false) => "a button, then a cell",
        };
        let is_pointy = sim.level().settings.is_pointy;
        let mut hints = Vec::new();
        match (self.device, sim.pace()) {
            (Device::Finger, Pace::Turns) => hints.push(("Tap twice", "move or attack")),
            (Device::Finger, _) => hints.push(("Tap", order)),
            (Device::Mouse, Pace::Steps) => {
                hints.push((if is_pointy { "W E A D Z X" } else { "Q W E A S D" }, "step"));
                hints.push(("Click", order));
            }
            (Device::Mouse, pace) => {
                hints.push(("Click", order));
                if has_squad && pace == Pace::RealTime {
                    hints.push(("Drag", "select several"));
                }
                hints.push(("WASD", if has_hero { "steer" } else { "look about" }));
            }
            (Device::Gamepad, Pace::Steps) => hints.push(("Stick", "step")),
            (Device::Gamepad, _) if has_hero => hints.extend([("Stick", "steer"), ("A", "attack")]),
            (Device::Gamepad, _) => hints.extend([("Stick", "point"), ("A", order)]),
        }
        match self.device {
            Device::Mouse if self.is_test => {
                hints.extend([("Shift+drag", "paint"), ("Wheel", "zoom")])
            }
            Device::Mouse => hints.push(("Wheel", "zoom")),
            Device::Finger => hints.extend([("Hold", "explain"), ("Drag", "look about")]),
            Device::Gamepad => hints.extend([("Y", "buttons"), ("Start", "pause")]),
        }
        hints
    }
}

pub(in crate::player) fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
