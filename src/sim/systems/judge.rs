//! How a game ends.

use crate::logic::{Tag, TeamId};
use crate::sim::event::{Event, Outcome};
use crate::sim::state::GameState;

pub(in crate::sim) fn take_stock(game: &mut GameState) {
    game.verdict.has_had_foes |= game.foes_left() > 0;
    game.verdict.has_had_units |= game.units.count(Tag::Team(TeamId::PLAYER)) > 0;
}

/// A `win` or a `lose` comes first. Otherwise a defeat comes before a victory.
pub(in crate::sim) fn judge(game: &mut GameState) {
    // The rest of a list that a `says` has stopped may yet decide the game another way.
    let is_mid_list = game.story.is_mid_speech && !game.story.firings.is_empty();
    if game.verdict.outcome.is_some()
        || is_mid_list
        || game.story.offer.is_some()
        || game.story.is_off
    {
        return;
    }
    take_stock(game);
    let mut outcome = game.verdict.decreed;
    if outcome.is_none() && is_lost(game) {
        outcome = Some(Outcome::Defeat);
    } else if outcome.is_none() && is_won(game) {
        outcome = Some(Outcome::Victory);
    }
    if let Some(outcome) = outcome {
        game.verdict.outcome = Some(outcome);
        game.verdict.door = None;
        game.reports.events.push(Event::Ended(outcome));
    }
}

fn is_lost(game: &GameState) -> bool {
    match game.hero {
        Some(hero) => game.units.living(hero).is_none(),
        None => {
            let is_wiped_out =
                game.verdict.has_had_units && game.units.count(Tag::Team(TeamId::PLAYER)) == 0;
            is_wiped_out && game.setup.book.teams[TeamId::PLAYER.index()].for_sale.is_empty()
        }
    }
}

fn is_won(game: &GameState) -> bool {
    match game.ground.level.goal() {
        Some(goal) => game.unit_on(goal).is_some_and(|unit| unit.team == Some(TeamId::PLAYER)),
        None => is_won_by_last_foe(game) && game.verdict.has_had_foes && game.foes_left() == 0,
    }
}

/// A level with a door in it is a room, which clearing does not end.
pub(in crate::sim) fn is_won_by_last_foe(game: &GameState) -> bool {
    let book = &game.setup.book;
    game.ground.level.goal().is_none()
        && game.islands.is_none()
        && !book.is_won_by_trigger
        && !book.has_doors
}
