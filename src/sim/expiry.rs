//! Lets time pass for statuses, cool-downs, waits and warnings.

use super::counters;
use super::ids::UnitId;
use super::state::{Address, Deadline, Edge, GameState, TurnOwner};
use crate::logic::TeamId;

/// Whose turn is starting or ending.
#[derive(Clone, Copy)]
pub(super) enum Whose {
    /// A team's, and so that of each of its units.
    TeamAndUnits(TeamId),
    Unit(UnitId),
    /// With a `turn_order`, every team's turn is the whole round.
    EveryTeam,
}

/// Counts one turn off each deadline that is waiting for it.
pub(super) fn pass_turn_edge(game: &mut GameState, passed: Edge, whose: Whose) {
    if game.schedule.is_empty() {
        return;
    }
    for deadline in game.schedule.deadlines_mut() {
        let Deadline::Turns { owner, edge, left } = deadline else { continue };
        let is_theirs = match (*owner, whose) {
            (TurnOwner::Team(own), Whose::TeamAndUnits(team)) => own == team,
            (TurnOwner::Team(_), Whose::EveryTeam) => true,
            (TurnOwner::Unit(id), Whose::TeamAndUnits(team)) => {
                game.units.actor(id).is_some_and(|unit| unit.team == team)
            }
            (TurnOwner::Unit(id), Whose::Unit(unit)) => id == unit,
            (TurnOwner::Team(_), Whose::Unit(_)) | (TurnOwner::Unit(_), Whose::EveryTeam) => false,
        };
        if is_theirs && *edge == passed {
            *left = left.saturating_sub(1);
        }
    }
    end_what_is_due(game);
}

/// Called each tick.
pub(super) fn pass_time(game: &mut GameState) {
    if game.schedule.next_due <= game.story.clock {
        end_what_is_due(game);
    }
}

fn end_what_is_due(game: &mut GameState) {
    let clock = game.story.clock;
    let round = game.story.round;
    let schedule = &mut game.schedule;
    schedule.cooldowns.retain(|_, until| !until.has_passed(clock, round));
    schedule.warnings.retain(|warning| !warning.until.has_passed(clock, round));
    let resumed = schedule.waits.extract_if(.., |(until, _)| until.has_passed(clock, round));
    game.story.firings.extend(resumed.map(|(_, firing)| firing));

    let mut ended: Vec<Address> = Vec::new();
    for (address, statuses) in &schedule.statuses {
        if statuses.iter().any(|status| status.until.has_passed(clock, round)) {
            ended.push(*address);
        }
    }
    for address in ended {
        counters::end_statuses(game, address, false);
    }

    let mut next_due = u64::MAX;
    for deadline in game.schedule.deadlines_mut() {
        if let Deadline::Clock(due) = *deadline {
            next_due = next_due.min(due);
        }
    }
    game.schedule.next_due = next_due;
}
