//! Choices that are made at once, and not spread over ticks: the bot's actions, and answers to offers.

use super::appraisal::Appraiser;
use super::deliberation::{Deliberation, Manner};
use super::options;
use super::orders::give;
use super::thought::{Thought, front_line, think_about_actions};
use crate::logic::TeamId;
use crate::sim::command::Command;
use crate::sim::ids::UnitId;
use crate::sim::state::GameState;

fn think_through(game: &GameState, mut deliberation: Deliberation) -> Option<Command> {
    while !deliberation.is_done() {
        deliberation.advance();
    }
    deliberation.best_command(game)
}

/// The use of an action that would help a team most just now, if any would: a unit's, or else its own.
pub(in crate::sim) fn best_action(
    game: &GameState,
    team: TeamId,
    unit: Option<UnitId>,
) -> Option<Command> {
    match think_about_actions(game, team, unit) {
        Thought::Decided(command) => command,
        Thought::NeedsTrials(deliberation) => think_through(game, *deliberation),
    }
}

/// The best answer to the offer that is waiting.
pub(in crate::sim) fn best_choice(game: &GameState) -> Option<Command> {
    const TARGETS_PER_OPTION: usize = 4;
    let context = game.story.offer.as_ref()?.context;
    let team = context.team.unwrap_or(TeamId::PLAYER);
    let user =
        [context.this, context.it].into_iter().flatten().find(|piece| piece.team == Some(team));
    let center = user.or(context.this).map_or_else(|| front_line(game, team), |piece| piece.cell);
    let plans = options::answers(game, TARGETS_PER_OPTION);
    let first = plans.first()?.command(game, None);
    let appraiser = Appraiser::new(game, team, user);
    think_through(game, Deliberation::new(game, appraiser, None, center, plans, Manner::default()))
        .or(first)
}

/// The computer answers an offer that is made to one of its teams, or to a human who has left the turn to it.
pub(super) fn answer_own_offer(game: &mut GameState) {
    let Some(team) = game.story.offer.as_ref().and_then(|offer| offer.context.team) else { return };
    let is_delegated =
        game.turns.as_ref().is_some_and(|turns| turns.is_delegated && turns.team == team);
    if (is_delegated || !game.is_human(team)) && !give(game, team, best_choice(game)) {
        game.story.offer = None;
    }
}
