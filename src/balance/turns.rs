//! The bot's turn. It walks its errands, and leaves a fight to its units' own wits, less a few slips.

use super::errands::Errands;
use super::temper::Temper;
use crate::hex::Hex;
use crate::sim::{Bait, Command, Sim, Team, UnitId};

/// After this many rounds of a fight in which nobody is hurt, it walks on for a round.
const STALE_ROUNDS: u32 = 4;
/// The most orders that it gives in a turn for its errands.
const MAX_STEPS: u32 = 30;

#[derive(Default)]
pub(super) struct Turn {
    round: u32,
    /// Who has yet to be thought about in this turn.
    waiting: Vec<UnitId>,
    steps: u32,
    /// Everyone's health together, and the round since which it has been so.
    health: (u64, u32),
}

impl Turn {
    /// Gives one order.
    pub fn play(&mut self, sim: &mut Sim, team: Team, errands: &mut Errands, temper: &mut Temper) {
        let round = sim.turn().map_or(0, |(round, _)| round);
        if round != self.round {
            let health = sim.units().map(|it| u64::from(it.health())).sum();
            self.health = if health == self.health.0 { self.health } else { (health, round) };
            self.round = round;
            self.waiting = sim.members(team).collect();
            self.steps = 0;
        }
        let is_stale = (round - self.health.1) % (STALE_ROUNDS + 1) == STALE_ROUNDS;
        if !is_stale && is_in_contact(sim, team, temper) {
            errands.suspend();
            self.slip(sim, temper).unwrap_or_else(|| sim.apply(Command::Delegate));
            return;
        }
        self.steps += 1;
        let errand = errands.choose(sim, team, temper).filter(|_| self.steps <= MAX_STEPS);
        let Some(errand) = errand else {
            sim.apply(Command::Delegate);
            return;
        };
        let leg = errands.next_leg(sim, &errand);
        let units = vec![errand.seeker];
        let reach = sim.reach_of(errand.seeker);
        let finish = match errand.bait {
            Bait::Strike(target) => Command::Fight {
                units: units.clone(),
                target,
                slot: None,
                from: reach.beside(errand.cell),
            },
            _ => Command::Send { units: units.clone(), to: errand.cell },
        };
        if leg.is_last && sim.try_apply(finish).is_ok() {
            errands.close();
            return;
        }
        let stop = leg.cells.iter().rfind(|&&cell| reach.cost(cell).is_some());
        if stop.is_some_and(|&to| sim.try_apply(Command::Send { units, to }).is_ok()) {
            return;
        } else if self.steps == 1 {
            errands.close();
        }
        self.waiting.retain(|&id| id != errand.seeker);
        let leader = sim.unit(errand.seeker).map_or(errand.cell, |it| it.cell());
        self.follow(sim, leader).unwrap_or_else(|| sim.apply(Command::EndTurn));
    }

    /// A careless step by one unit.
    fn slip(&mut self, sim: &mut Sim, temper: &mut Temper) -> Option<()> {
        let percent = (100 - temper.skill_percent) / 3;
        let id = std::iter::from_fn(|| self.waiting.pop()).find(|_| temper.chance(percent))?;
        let stops = sim.reach_of(id).stops;
        let &(_, to) = temper.pick(&stops[..stops.len().min(7)])?;
        sim.try_apply(Command::Send { units: vec![id], to }).ok()
    }

    /// Brings one unit up behind the leader.
    fn follow(&mut self, sim: &mut Sim, leader: Hex) -> Option<()> {
        std::iter::from_fn(|| self.waiting.pop()).find_map(|id| {
            let unit = sim.unit(id)?;
            let reach = sim.reach_of(id);
            let way = super::ways::plan(
                sim,
                unit.data.moves,
                [unit.cell(), leader],
                &Default::default(),
            )?;
            let to = way.into_iter().rfind(|&cell| reach.cost(cell).is_some())?;
            sim.try_apply(Command::Send { units: vec![id], to }).ok()
        })
    }
}

fn is_in_contact(sim: &Sim, team: Team, temper: &Temper) -> bool {
    let own = Vec::from_iter(sim.members(team).filter_map(|id| sim.unit(id)).map(|it| it.cell()));
    let mut foes = sim.units().filter(|foe| sim.may_target(team, foe.id()));
    foes.any(|foe| own.iter().any(|cell| cell.distance(foe.cell()) <= temper.alert_cells + 4))
}
