//! Passes the turn from team to team, and lets a computer's units act one after another.

use super::state::{refresh, waiting_team};
use super::tactics;
use crate::sim::components::Team;
use crate::sim::{News, Refusal, Sim};

/// How many units may find that they have nothing to do in one tick. Only one sets off.
const THINKERS_PER_TICK: usize = 32;

pub(in crate::sim) fn advance(sim: &mut Sim) -> Option<()> {
    sim.turns.as_ref().filter(|_| sim.outcome().is_none())?;
    let is_quiet = sim.is_quiet();
    let turns = sim.turns.as_mut()?;
    turns.quiet_ticks = if is_quiet { (turns.quiet_ticks + 1).min(1000) } else { 0 };
    if !sim.is_settled() || sim.is_trial {
        return None;
    }
    for _ in 0..THINKERS_PER_TICK {
        let turns = sim.turns.as_mut()?;
        let Some((id, is_second_thought)) = turns.thinkers.pop_front() else {
            return (turns.is_delegated || !sim.teams.is_human(turns.team)).then(|| pass(sim));
        };
        if tactics::act(sim, id).is_some() {
            // In fog, a move may bring a foe into view.
            let thinks_again = !is_second_thought && sim.level().story().has_fog;
            return thinks_again
                .then_some(sim.turns.as_mut()?)
                .map(|it| it.thinkers.push_front((id, true)));
        }
    }
    Some(())
}

pub(in crate::sim) fn end(sim: &mut Sim) -> Result<(), Refusal> {
    waiting_team(sim)?;
    pass(sim);
    Ok(())
}

pub(in crate::sim) fn delegate(sim: &mut Sim) -> Result<(), Refusal> {
    let thinkers = sim.members(waiting_team(sim)?).map(|id| (id, false)).collect();
    let turns = sim.turns.as_mut().ok_or(Refusal::WrongPace)?;
    (turns.is_delegated, turns.thinkers) = (true, thinkers);
    Ok(())
}

/// A team with no units is passed over, unless it could buy one. The player never is.
fn pass(sim: &mut Sim) {
    let Some((round, current)) = sim.turn() else { return };
    let can_buy = |team: Team| sim.teams.is_human(team) && sim.for_sale().next().is_some();
    let next = sim
        .teams
        .all()
        .find(|&team| team > current && (sim.members(team).len() > 0 || can_buy(team)));
    if next.is_none() {
        sim.story.begin_round(round + 1);
    }
    let (round, team) = next.map_or((round + 1, Team::PLAYER), |team| (round, team));
    sim.turns.iter_mut().for_each(|turns| (turns.round, turns.team) = (round, team));
    refresh(sim);
    sim.reports.tell(News::TurnBegan(team));
}
