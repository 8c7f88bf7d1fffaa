//! One tick, in three parts. Between them `referee.rs` lets the computer decide what to do. A trial
//! runs all three at once, with no such decisions.

use super::state::GameState;
use super::systems::{blows, damage, hit_boxes, judge, movement, orders, shots, timers};
use super::{fog, islands, triggers, voyage};

/// Whether time stands still, because the game waits for a choice or for another level.
pub(super) fn is_halted(game: &GameState) -> bool {
    game.story.offer.is_some() || game.verdict.door.is_some()
}

/// Advances the clocks.
pub(super) fn open(game: &mut GameState) {
    game.ticks += 1;
    game.searches.renew_credit();
    islands::tend(game);
    voyage::advance(game);
    timers::count_down(game);
    if game.verdict.outcome.is_none() && game.turns.is_some() {
        let is_quiet = game.is_quiet();
        if let Some(turns) = &mut game.turns {
            turns.quiet_ticks = if is_quiet { (turns.quiet_ticks + 1).min(1000) } else { 0 };
            turns.unsettled_ticks = turns.unsettled_ticks.saturating_add(1);
        }
    }
}

/// Has each unit work out its next step or start its attack.
pub(super) fn decide(game: &mut GameState) {
    orders::think_and_obey(game);
}

/// Moves, strikes, runs the triggers and judges.
pub(super) fn close(game: &mut GameState) {
    movement::move_bodies(game);
    hit_boxes::follow_owners(game);
    game.units.let_resting_sleep();

    let (mut all_blows, fired) = blows::find_blows(game);
    all_blows.extend(shots::fly_shots(game, fired));
    damage::land_blows(game, all_blows);

    fog::update(game);
    triggers::run(game);
    tidy_up(game);
    judge::judge(game);
}

pub(super) fn run_whole(game: &mut GameState) {
    open(game);
    decide(game);
    close(game);
}

/// Brings what is derived up to date, after triggers or a command have changed things.
pub(super) fn tidy_up(game: &mut GameState) {
    game.units.close_gaps();
    fog::update(game);
}

pub(super) fn after_command(game: &mut GameState) {
    tidy_up(game);
    if let Some(turns) = game.turns.as_mut().filter(|_| game.setup.edition.computer_reads_rules()) {
        turns.stir();
    }
}
