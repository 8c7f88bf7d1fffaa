//! Keeps the options and the plan up to date, and works each out again only when it may have changed.

use glam::DVec2;

use super::aim::Aim;
use super::options::Options;
use super::plan::{Plan, Planner};
use super::play::Play;
use super::selection::{Armed, Selection};
use crate::hex::HexSet;
use crate::sim::{Outcome, ThreatQuestion, UnitId};

/// All that the options depend on.
#[derive(PartialEq)]
struct Basis {
    revision: u64,
    takes_orders: bool,
    units: Vec<UnitId>,
    armed: Option<Armed>,
}

#[derive(Default)]
pub(super) struct Foresight {
    pub options: Options,
    /// For where the pointer is.
    pub plan: Option<Plan>,
    /// In turns, the cells that the foe under the pointer could strike.
    pub threats_of_foe: HexSet,
    /// Whether the player has asked to see every threatened cell.
    pub shows_threats: bool,
    basis: Option<Basis>,
}

impl Foresight {
    /// `point` is where in the world the pointer is.
    pub fn update(&mut self, play: &Play, selection: &mut Selection, point: Option<DVec2>) {
        let sight = play.sight();
        let basis = Some(Basis {
            revision: play.revision,
            takes_orders: play.takes_orders(),
            units: selection.units.clone(),
            armed: selection.armed.clone(),
        });
        let is_stale = self.basis != basis;
        if is_stale {
            self.options = Options::of(play, selection);
            self.basis = basis;
        }

        let is_choosing = matches!(selection.armed, Some(Armed::Choice { .. }));
        let may_act =
            (play.takes_orders() || is_choosing) && sight.sim.outcome() != Some(Outcome::Defeat);
        let Some(point) = point.filter(|_| may_act) else {
            self.plan = None;
            self.threats_of_foe.clear();
            return;
        };
        let aim = Aim::at(point, play.instant(), selection);
        if let Aim::Go(cell) = aim {
            selection.stance = Some(cell);
        }
        let old = self.plan.take().filter(|plan| plan.aim == aim);
        if !is_stale && old.as_ref().is_some_and(|plan| !plan.is_pending) {
            self.plan = old;
            return;
        }
        let mut plan = Planner { sight, selection, options: &self.options }.plan(aim);
        // The old path stays on show while a long search is done again.
        if let Some(old) = old.filter(|_| plan.is_pending) {
            plan.path = old.path;
        }
        self.plan = Some(plan);

        self.threats_of_foe.clear();
        let foe = sight.sim.unit_at(aim.cell()).filter(|unit| sight.is_foe(unit));
        if let Some(foe) = foe.filter(|_| sight.sim.turn().is_some() && selection.armed.is_none()) {
            let question =
                ThreatQuestion { team: sight.team, victim: selection.first(), foe: Some(foe.id()) };
            self.threats_of_foe = sight.sim.threats(question);
        }
    }
}
