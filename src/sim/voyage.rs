//! Long ways, whose search would hold up a tick.
//!
//! One such search goes on at a time, by a fixed number of cells in each tick, and so ends on the
//! same tick on every machine. All who are going the same way then share its path.

use super::routes;
use super::state::{
    Actor, FoundVoyage, GameState, SEARCH_BUDGET, SearchCost, Voyage, VoyageQuestion,
};
use crate::hex::Hex;
use crate::nav::{Path, PathError, Pathfinder};

const CELLS_PER_TICK: u32 = 30_000;
/// How near a found path's ends a unit's own must be, for it to go along.
const NEAR_CELLS: u32 = 24;
/// For how long a path is used after the ground has changed.
const FRESH_TICKS: u32 = 30;

/// Takes the search that is going on one tick further.
pub(super) fn advance(game: &mut GameState) {
    let Some(mut voyage) = game.searches.voyage.take() else { return };
    voyage.cells_allowed += CELLS_PER_TICK;
    let Some(path) = search_a_little(game, &voyage) else {
        game.searches.voyage = Some(voyage);
        return;
    };
    game.searches.found_voyage = Some(FoundVoyage {
        mobility: voyage.mobility,
        start: voyage.question.from,
        end: voyage.question.to,
        goal: voyage.goal,
        cells: path.map(|path| path.cells.into()),
        route_version: voyage.route_version,
        tick: game.ticks,
    });
}

/// A clone of the game may have used the shared memory since, and then the search starts over.
fn search_a_little(game: &GameState, voyage: &Voyage) -> Option<Result<Path, PathError>> {
    let question = &voyage.question;
    let is_ours = |(finder, asked): &(Pathfinder, VoyageQuestion)| {
        asked.level.is_clone_of(&question.level)
            && (asked.mover, asked.from, asked.to) == (question.mover, question.from, question.to)
            && finder.visited() + CELLS_PER_TICK == voyage.cells_allowed
    };
    let mut scratch = game.searches.scratch();
    let (mut finder, cells_to_visit) = match scratch.voyage.take().filter(is_ours) {
        Some((finder, _)) => (finder, CELLS_PER_TICK),
        None => {
            let finder =
                Pathfinder::new(question.mover).with_budget(SEARCH_BUDGET).without_regions();
            (finder, voyage.cells_allowed)
        }
    };
    let answer = finder.find_a_little(&question.level, question.from, question.to, cells_to_visit);
    scratch.voyage = Some((finder, question.clone()));
    answer
}

/// A way along the path that was found last, if that goes where the unit wants.
pub(super) fn join(
    game: &GameState,
    me: &Actor,
    goal: Hex,
    cost: &mut SearchCost,
) -> Option<Result<Path, PathError>> {
    let found = game.searches.found_voyage.as_ref()?;
    let here = me.body.cell;
    let is_current =
        found.route_version == game.ground.route_version || game.ticks < found.tick + FRESH_TICKS;
    let is_nearly_there = here.distance(goal) <= NEAR_CELLS && here != found.start;
    let leads_there = found.end.distance(goal) <= NEAR_CELLS;
    if !is_current || found.mobility != me.body.mobility || !leads_there || is_nearly_there {
        return None;
    }
    let cells = match &found.cells {
        Ok(cells) => cells,
        Err(reason) => return (found.start.distance(here) <= NEAR_CELLS).then_some(Err(*reason)),
    };
    cost.cells += cells.len() as i64 / 4;
    let (gap, nearest) =
        cells.iter().enumerate().map(|(index, cell)| (cell.distance(here), index)).min()?;
    if gap > NEAR_CELLS {
        return None;
    }
    // It comes in at a slant, and leaves the same way.
    let last = cells.len() - 1;
    let entry = (nearest + 2 * gap as usize).min(last);
    let exit = if goal == found.goal {
        last
    } else {
        last.saturating_sub(2 * found.end.distance(goal) as usize).max(entry)
    };
    let mut path = routes::way(game, me, here, cells[entry], cost).ok()?;
    path.cells.extend(&cells[entry + 1..=exit]);
    path.cells.extend(&routes::way(game, me, cells[exit], goal, cost).ok()?.cells[1..]);
    Some(Ok(path))
}

/// Whether the search that is going on will serve a unit, so that it need not try one of its own.
pub(super) fn is_under_way(game: &GameState, me: &Actor, goal: Hex) -> bool {
    let Some(voyage) = &game.searches.voyage else { return false };
    let VoyageQuestion { from, to, .. } = voyage.question;
    let here = me.body.cell;
    let is_far = here.distance(goal) > NEAR_CELLS || (here == from && goal == to);
    let has_same_ends = from.distance(here) <= NEAR_CELLS && to.distance(goal) <= NEAR_CELLS;
    voyage.mobility == me.body.mobility && has_same_ends && is_far
}

/// Starts a search, unless one is going on. A human's new order does not wait for an old or a brain's.
pub(super) fn ask(game: &mut GameState, me: &Actor, goal: Hex, is_humans: bool) {
    if let Some(running) = &game.searches.voyage {
        let is_outdated = running.asker == me.id && running.goal != goal;
        if !is_humans || (running.is_humans && !is_outdated) {
            return;
        }
    }
    let ends =
        routes::ends_for(game, me, goal).into_iter().filter(|&end| routes::connects(game, me, end));
    let to = ends.min_by_key(|end| end.distance(me.body.cell)).unwrap_or(goal);
    let (level, mover) = game.searches.passage_for(&game.ground, me.body.mobility);
    game.searches.voyage = Some(Box::new(Voyage {
        question: VoyageQuestion { level, mover, from: me.body.cell, to },
        mobility: me.body.mobility,
        goal,
        asker: me.id,
        is_humans,
        route_version: game.ground.route_version,
        cells_allowed: 0,
    }));
}
