//! The bot's turn. It walks its errands, and leaves a fight to the computer, but for a few slips.

use super::errands::{Errand, Errands};
use super::personality::Personality;
use super::ways;
use crate::hex::{Hex, HexSet};
use crate::logic::TeamId;
use crate::sim::{Command, Interaction, Sim, UnitId};

/// After this many rounds of a fight in which nobody is hurt, it walks on for a round.
const STALE_ROUNDS: u32 = 4;
/// The most orders that it gives in a turn for its errands.
const MAX_ORDERS: u32 = 30;

#[derive(Default)]
pub(super) struct TurnTaker {
    round: u32,
    /// Who has yet to be thought about in this turn.
    waiting: Vec<UnitId>,
    orders_given: u32,
    total_health: u64,
    /// The last round that began with someone's health changed.
    eventful_round: u32,
}

impl TurnTaker {
    /// Gives one order.
    pub fn play(
        &mut self,
        sim: &mut Sim,
        team: TeamId,
        errands: &mut Errands,
        personality: &mut Personality,
    ) {
        let round = sim.round().unwrap_or(0);
        if round != self.round {
            self.begin_round(sim, team, round);
        }
        let quiet_rounds = round.saturating_sub(self.eventful_round);
        let is_stale = quiet_rounds % (STALE_ROUNDS + 1) == STALE_ROUNDS;
        if !is_stale && is_in_contact(sim, team, personality) {
            errands.suspend();
            if !self.make_a_slip(sim, personality) {
                sim.apply(Command::Delegate);
            }
            return;
        }
        self.orders_given += 1;
        match errands.choose(sim, team, personality) {
            Some(errand) if self.orders_given <= MAX_ORDERS => self.run(sim, errands, &errand),
            _ => sim.apply(Command::Delegate),
        }
    }

    fn begin_round(&mut self, sim: &Sim, team: TeamId, round: u32) {
        let total_health = sim.units().map(|unit| u64::from(unit.health())).sum();
        if total_health != self.total_health {
            self.total_health = total_health;
            self.eventful_round = round;
        }
        self.round = round;
        self.waiting = sim.members(team).collect();
        self.orders_given = 0;
    }

    fn run(&mut self, sim: &mut Sim, errands: &mut Errands, errand: &Errand) {
        let leg = errands.next_leg(sim, errand);
        let reach = sim.reach_of(errand.seeker);
        let units = vec![errand.seeker];
        let last_order = match errand.interaction {
            Interaction::Strike(target) => {
                let from = sim.strike_cells(errand.seeker, &reach, target, None).first().copied();
                Command::Fight { units: units.clone(), target, slot: None, from }
            }
            Interaction::Touch(_) | Interaction::Enter(..) | Interaction::ReachGoal => {
                Command::Send { units: units.clone(), to: errand.cell }
            }
        };
        if leg.is_last && sim.try_apply(last_order).is_ok() {
            errands.close();
            return;
        }
        let farthest_stop = leg.cells.iter().rfind(|&&cell| reach.cost(cell).is_some());
        if farthest_stop.is_some_and(|&to| sim.try_apply(Command::Send { units, to }).is_ok()) {
            return;
        }
        // With all its move points it got no nearer, so the errand cannot be done.
        if self.orders_given == 1 {
            errands.close();
        }
        self.waiting.retain(|&id| id != errand.seeker);
        let seekers_cell = sim.unit(errand.seeker).map_or(errand.cell, |unit| unit.cell());
        if !self.bring_up_a_follower(sim, seekers_cell) {
            sim.apply(Command::EndTurn);
        }
    }

    /// Returns whether one unit took a careless step.
    fn make_a_slip(&mut self, sim: &mut Sim, personality: &mut Personality) -> bool {
        let slip_percent = (100 - personality.skill_percent) / 3;
        while let Some(id) = self.waiting.pop() {
            if !personality.chance(slip_percent) {
                continue;
            }
            let near_stops: Vec<Hex> = sim.reach_of(id).cells().take(7).collect();
            let Some(to) = personality.pick(&near_stops) else { return false };
            return sim.try_apply(Command::Send { units: vec![id], to }).is_ok();
        }
        false
    }

    /// Returns whether one unit moved toward the cell.
    fn bring_up_a_follower(&mut self, sim: &mut Sim, goal: Hex) -> bool {
        while let Some(id) = self.waiting.pop() {
            let reach = sim.reach_of(id);
            let way = ways::plan(sim, id, goal, &HexSet::default()).unwrap_or_default();
            let Some(to) = way.into_iter().rfind(|&cell| reach.cost(cell).is_some()) else {
                continue;
            };
            if sim.try_apply(Command::Send { units: vec![id], to }).is_ok() {
                return true;
            }
        }
        false
    }
}

fn is_in_contact(sim: &Sim, team: TeamId, personality: &Personality) -> bool {
    let own_cells: Vec<Hex> =
        sim.members(team).filter_map(|id| sim.unit(id)).map(|unit| unit.cell()).collect();
    let is_near =
        |foe: Hex| own_cells.iter().any(|cell| cell.distance(foe) <= personality.alert_cells + 4);
    sim.units().any(|foe| sim.may_target(team, foe.id()) && is_near(foe.cell()))
}
