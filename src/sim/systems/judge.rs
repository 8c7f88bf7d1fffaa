//! How a game ends.

use crate::sim::components::Team;
use crate::sim::hash::text_word;
use crate::sim::{Event, Outcome, Sim};

#[derive(Clone, Default)]
pub(in crate::sim) struct Verdict {
    pub outcome: Option<Outcome>,
    /// What a trigger has decided in this tick.
    pub decreed: Option<Outcome>,
    /// Where a `go to` leads, in place of the level's `next`.
    pub go_to: Option<String>,
    /// A game with nobody to beat is not won, and one with nobody to lose is not lost.
    has_had_foes: bool,
    has_had_units: bool,
}

impl Verdict {
    pub fn words(&self) -> [u64; 3] {
        let go_to = self.go_to.as_deref().map_or(0, text_word);
        [self.has_had_foes.into(), self.has_had_units.into(), go_to]
    }
}

pub(in crate::sim) fn take_stock(sim: &mut Sim) {
    let (has_foes, has_units) = (sim.foes_left() > 0, sim.members(Team::PLAYER).len() > 0);
    sim.verdict.has_had_foes |= has_foes;
    sim.verdict.has_had_units |= has_units;
}

pub(in crate::sim) fn judge(sim: &mut Sim) {
    if sim.verdict.outcome.is_some() {
        return;
    }
    take_stock(sim);
    let is_lost = match sim.hero {
        Some(hero) => sim.roster.living(hero).is_none(),
        None => {
            let is_wiped_out = sim.verdict.has_had_units && sim.members(Team::PLAYER).len() == 0;
            is_wiped_out && sim.for_sale().next().is_none()
        }
    };
    let is_won = match sim.level().goal() {
        Some(goal) => {
            sim.unit_at(goal).is_some_and(|it| it.team == Team::PLAYER && it.cell() == goal)
        }
        None => sim.is_won_by_last_foe() && sim.verdict.has_had_foes && sim.foes_left() == 0,
    };
    let usual = if is_lost { Some(Outcome::Defeat) } else { is_won.then_some(Outcome::Victory) };
    sim.verdict.outcome = sim.verdict.decreed.or(usual);
    sim.reports.events.extend(sim.verdict.outcome.map(Event::Ended));
}

impl Sim {
    pub(crate) fn is_won_by_last_foe(&self) -> bool {
        self.level().goal().is_none()
            && self.level().settings.islands.is_none()
            && !self.story.is_won_by_trigger()
    }

    /// After a victory, the file that it leads to, as the level spells it.
    pub(crate) fn next_level(&self) -> Option<&str> {
        let next = self.verdict.go_to.as_deref().unwrap_or(&self.level().story().next);
        (self.outcome() == Some(Outcome::Victory) && !next.is_empty()).then_some(next)
    }
}
