//! One tick of the real game, with the computer's decisions and the passing of turns in it.

use super::computer::{Planner, keep_out_of_hazards};
use super::editions::second_tactics;
use super::state::GameState;
use super::tick;
use super::turns::{flow, journey};

pub(super) fn tick(game: &mut GameState, planner: &mut Planner) {
    if !game.edition().computer_reads_rules() {
        tick::open(game);
        second_tactics::advance(game);
        tick::decide(game);
        tick::close(game);
        return;
    }
    // The game's time stands still while the computer thinks, so how long that takes changes nothing.
    let is_still_thinking = planner.think(game);
    if is_still_thinking || tick::is_halted(game) {
        return;
    }
    journey::go_on(game);
    tick::open(game);
    tick::decide(game);
    if game.turns.is_none() {
        keep_out_of_hazards(game);
    }
    tick::close(game);
    flow::advance(game);
}
