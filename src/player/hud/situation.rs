//! All that the HUD is laid out from.

use crate::player::hand::Hand;
use crate::player::play::Play;
use crate::sim::{Sim, TICKS_PER_SECOND};
use crate::view::Rect;

pub(in crate::player) enum Cover<'a> {
    Title { can_resume: bool },
    Paused,
    Curtain,
    Resuming,
    Broken(&'a str),
}

pub(in crate::player) struct Situation<'a> {
    pub play: &'a Play,
    pub area: Rect,
    pub cover: Option<Cover<'a>>,
    pub hand: &'a Hand,
    /// What is being said.
    pub line: Option<&'a str>,
    pub is_test: bool,
    pub is_first_level: bool,
    pub is_finger: bool,
    pub is_frozen: bool,
    pub volume: crate::player::volume::Volume,
    pub shows_threats: bool,
    /// Since the level came on screen, and since it was decided.
    pub seconds: f64,
    pub seconds_over: f64,
    pub ticks_played: u32,
}

impl Situation<'_> {
    pub fn sim(&self) -> &Sim {
        self.play.sim()
    }

    /// What the level says, or else what it takes to win.
    pub fn objective(&self) -> String {
        let sim = self.sim();
        match sim.objective() {
            own if !own.is_empty() => own,
            _ if sim.level().goal().is_some() => "Reach the golden flag".into(),
            _ if !sim.is_won_by_last_foe() || sim.foes_left() == 0 => "Explore".into(),
            _ if sim.level().story().has_fog => "Defeat every foe".into(),
            _ => format!("Defeat every foe: {} left", sim.foes_left()),
        }
    }

    /// Keys, each with what it does.
    pub fn controls(&self) -> Vec<(&'static str, &'static str)> {
        let sim = self.sim();
        let has_hero = crate::player::hand::steered(self.sim()).is_some();
        let has_units = sim
            .members(self.play.viewer)
            .filter_map(|it| sim.unit(it))
            .take(50)
            .any(|it| it.data.can_move());
        let has_shop = sim.for_sale().next().is_some();
        let has_squad = sim.turn().is_none() && crate::player::hand::has_squad(sim);
        let hints = if self.is_finger {
            vec![
                (has_units && sim.turn().is_none(), "Tap", "go or attack"),
                (sim.turn().is_some(), "Tap twice", "move or attack"),
                (has_shop, "Tap twice", "build"),
                (true, "Drag, pinch", "look about"),
            ]
        } else {
            vec![
                (
                    has_units || sim.turn().is_some(),
                    "Click",
                    if has_squad || sim.turn().is_some() {
                        "select, go or attack"
                    } else {
                        "go or attack"
                    },
                ),
                (has_shop && !has_units, "Click", "build"),
                (has_squad, "Drag", "select several"),
                (true, "WASD", if has_hero { "steer" } else { "look about" }),
                (self.is_test, "Shift+drag", "paint"),
                (true, "Wheel", "zoom"),
            ]
        };
        hints.into_iter().filter(|hint| hint.0).map(|(_, key, effect)| (key, effect)).collect()
    }
}

pub(super) fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
