//! Whether all has played out, and whom the game is then waiting for.

use crate::logic::{TeamId, When};
use crate::sim::ids::TICKS_PER_SECOND;
use crate::sim::refusal::Refusal;
use crate::sim::state::{Deadline, Firing, GameState, Orders, TurnPhase};

/// How long play waits for triggers that go on setting each other off.
const TRIGGER_PATIENCE_TICKS: u32 = 30;
/// How long it waits for a scene: a row of speeches, or of short waits.
const SCENE_PATIENCE_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A `wait` that is longer than this does not hold up the turn.
const SHORT_WAIT_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;

/// Whether the next tick has anything for triggers to do.
fn has_trigger_work(game: &GameState) -> bool {
    let story = &game.story;
    !story.happenings.is_empty()
        || !story.firings.is_empty()
        || !story.unfinished_attacks.is_empty()
        || !game.ground.crossings.is_empty()
        || (!game.ground.bumps.is_empty() && game.setup.listeners.hear_bumps)
        || story.has_timer_due()
}

pub(in crate::sim) fn is_in_a_scene(game: &GameState) -> bool {
    let is_short = |(until, firing): &(Deadline, Firing)| {
        // A trigger that repeats by itself could keep one wait or another going for ever.
        let repeats = matches!(game.setup.book.rules[firing.rule].when, Some(When::Every(_)));
        !repeats
            && matches!(*until, Deadline::Clock(due) if due <= game.story.clock + SHORT_WAIT_TICKS)
    };
    game.story.is_mid_speech || game.schedule.waits.iter().any(is_short)
}

/// Whether all that has been set going has played out.
pub(in crate::sim) fn is_settled(game: &GameState) -> bool {
    let quiet_ticks = game.turns.as_ref().map_or(0, |turns| turns.quiet_ticks);
    let unsettled_ticks = game.turns.as_ref().map_or(0, |turns| turns.unsettled_ticks);
    let waits_for_triggers = quiet_ticks < TRIGGER_PATIENCE_TICKS && has_trigger_work(game);
    let waits_for_scene = unsettled_ticks < SCENE_PATIENCE_TICKS && is_in_a_scene(game);
    !waits_for_triggers && !waits_for_scene && game.is_quiet()
}

/// Whether the turn that is being played will end once all has played out.
pub(in crate::sim) fn is_turn_done(game: &GameState) -> bool {
    let Some(turns) = &game.turns else { return false };
    let is_left_to_computer = turns.is_left_to_computer(turns.team, &game.setup.teams);
    let is_solo_spent = turns
        .solo
        .is_some_and(|id| game.units.get::<Orders>(id).is_none_or(|orders| !orders.has_turn));
    turns.must_end || (turns.thinkers.is_empty() && (is_left_to_computer || is_solo_spent))
}

/// The human team that must give an order for anything to happen.
pub(in crate::sim) fn waiting_team(game: &GameState) -> Result<TeamId, Refusal> {
    let turns = game.turns.as_ref().ok_or(Refusal::WrongPace)?;
    if game.verdict.outcome.is_some() {
        return Err(Refusal::GameOver);
    }
    if game.story.offer.is_some() {
        return Err(Refusal::MustChoose);
    }
    let is_humans = turns.phase == TurnPhase::Playing
        && game.is_human(turns.team)
        && turns.thinkers.is_empty()
        && turns.journey.is_none()
        && game.verdict.door.is_none()
        && !is_turn_done(game);
    if is_humans && is_settled(game) { Ok(turns.team) } else { Err(Refusal::NotNow) }
}
