//! Whose turn it is to think, and the giving of the order that comes of it.

use super::senses::skill_of;
use super::shopping::best_purchase;
use super::style::style_of;
use crate::level::Pace;
use crate::logic::TeamId;
use crate::sim::command::Command;
use crate::sim::ids::UnitId;
use crate::sim::obey::{Commander, obey};
use crate::sim::state::{GameState, Thinker, TurnPhase};
use crate::sim::tick;
use crate::sim::turns::status;

/// No unit gives itself more orders than this in a turn, so free actions cannot go on for ever.
const MAX_DECISIONS: u32 = 12;
/// Nor a team, and that bounds what it buys in a turn.
const MAX_TEAM_DECISIONS: u32 = 40;

pub(super) fn next_thinker(game: &GameState) -> Option<(TeamId, Thinker)> {
    let turns =
        game.turns.as_ref().filter(|turns| turns.phase == TurnPhase::Playing && !turns.must_end)?;
    let thinker = *turns.thinkers.front()?;
    status::is_settled(game).then_some((turns.team, thinker))
}

/// Returns whether there was a command, and it was carried out.
pub(super) fn give(game: &mut GameState, team: TeamId, command: Option<Command>) -> bool {
    let is_given =
        command.is_some_and(|command| obey(game, Commander::Computer(team), &command).is_ok());
    if is_given {
        tick::after_command(game);
    }
    is_given
}

pub(super) fn buy(game: &mut GameState, team: TeamId) -> bool {
    let care_percent = style_of(skill_of(game, team)).site_care_percent;
    let purchase = best_purchase(game, team, game.rng.get_seed(), care_percent);
    give(game, team, purchase)
}

/// Gives the order that a thinker has decided on. Returns whether there was one.
pub(super) fn carry_out(
    game: &mut GameState,
    team: TeamId,
    thinker: Thinker,
    command: Option<Command>,
) -> bool {
    let is_only_a_walk = matches!(command, Some(Command::Send { .. }));
    let ids_before = game.ids_given;
    if let Some(turns) = &mut game.turns {
        turns.thinkers.pop_front();
    }
    let has_acted = give(game, team, command) || (thinker.unit.is_none() && buy(game, team));
    // After a walk there is more to decide only if it may show a foe, or if it has left a step.
    let may_go_on = !is_only_a_walk || game.setup.has_fog || game.setup.pace == Pace::Steps;
    let most_decisions = if thinker.unit.is_some() { MAX_DECISIONS } else { MAX_TEAM_DECISIONS };
    if let Some(turns) = game.turns.as_mut().filter(|_| has_acted) {
        if may_go_on && thinker.decisions + 1 < most_decisions {
            turns.thinkers.push_front(Thinker { decisions: thinker.decisions + 1, ..thinker });
        }
        // What it has bought can move at once, and so make room for more.
        for id in (ids_before..game.ids_given).map(UnitId) {
            turns.thinkers.push_front(Thinker { unit: Some(id), decisions: 0 });
        }
    }
    has_acted
}
