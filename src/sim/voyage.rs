//! Long ways, whose search would hold up a tick.
//!
//! One such search goes on at a time, by a fixed number of cells in each tick, and so ends on the
//! same tick on every machine. All who are going the same way then share its path.

use std::sync::Arc;

use super::components::UnitId;
use super::hash::{cell_bits, fingerprint};
use super::roster::Actor;
use super::routes::{self, Bill};
use super::{SEARCH_BUDGET, Sim};
use crate::hex::Hex;
use crate::level::{Level, Mover};
use crate::nav::{Path, PathError, Pathfinder};

const CELLS_PER_TICK: u32 = 30_000;
/// How near a found path's ends a unit's own must be, for it to go along.
const NEAR_CELLS: u32 = 24;
/// For how long a path is used after the ground has changed.
const FRESH_TICKS: u32 = 30;

/// A level, a mover, a start and a goal.
type Question = (Level, Mover, Hex, Hex);

#[derive(Clone)]
struct Search {
    question: Question,
    asker: UnitId,
    is_humans: bool,
    version: u32,
    cells_allowed: u32,
}

#[derive(Clone)]
struct Found {
    mover: Mover,
    ends: [Hex; 2],
    goal: Hex,
    cells: Result<Arc<[Hex]>, PathError>,
    version: u32,
    tick: u32,
}

#[derive(Clone, Default)]
pub(super) struct Voyages {
    /// With the goal that the asker has, which may be a solid thing beside the search's own.
    search: Option<(Search, Hex)>,
    found: Option<Found>,
}

/// How far the search has got. A clone of the game that finds another's here starts again.
#[derive(Default)]
pub(super) struct Progress(Option<(Pathfinder, Question)>);

impl Voyages {
    pub fn word(&self) -> Option<u64> {
        let search = self
            .search
            .as_ref()
            .map(|(it, goal)| fingerprint(&[cell_bits(Some(*goal)), it.cells_allowed.into()]));
        search.or(self.found.as_ref().map(|it| it.tick.into()))
    }
}

pub(super) fn advance(sim: &mut Sim) -> Option<()> {
    let (search, goal) = sim.voyages.search.as_mut()?;
    search.cells_allowed += CELLS_PER_TICK;
    let (level, mover, from, to) = &search.question;
    let mut scratch = sim.searches.scratch();
    let is_ours = |(finder, (old, its_mover, its_from, its_to)): &(Pathfinder, Question)| {
        old.is_clone_of(level)
            && (its_mover, its_from, its_to) == (mover, from, to)
            && finder.visited() + CELLS_PER_TICK == search.cells_allowed
    };
    let kept = scratch.voyage.0.take().filter(is_ours);
    let slice = if kept.is_some() { CELLS_PER_TICK } else { search.cells_allowed };
    let new = || {
        (
            Pathfinder::new(*mover).with_budget(SEARCH_BUDGET).without_regions(),
            search.question.clone(),
        )
    };
    let (finder, _) = scratch.voyage.0.insert(kept.unwrap_or_else(new));
    let cells = finder.find_a_little(level, *from, *to, slice)?.map(|path| path.cells.into());
    let found = Found {
        mover: *mover,
        ends: [*from, *to],
        goal: *goal,
        cells,
        version: search.version,
        tick: sim.ticks,
    };
    drop(scratch);
    (sim.voyages.search, sim.voyages.found) = (None, Some(found));
    Some(())
}

/// A way along the path that was found last, if that goes where the unit wants.
pub(super) fn join(
    sim: &Sim,
    me: &Actor,
    goal: Hex,
    bill: &mut Bill,
) -> Option<Result<Path, PathError>> {
    let is_current =
        |it: &&Found| it.version == sim.ground.version || sim.ticks < it.tick + FRESH_TICKS;
    let found =
        sim.voyages.found.as_ref().filter(is_current).filter(|it| it.mover == me.body.mover)?;
    let (here, [start, end]) = (me.body.cell, found.ends);
    let cells = match &found.cells {
        _ if end.distance(goal) > NEAR_CELLS
            || here.distance(goal) <= NEAR_CELLS && here != start =>
        {
            return None;
        }
        Err(reason) => return (start.distance(here) <= NEAR_CELLS).then_some(Err(*reason)),
        Ok(cells) => cells,
    };
    bill.cells += cells.len() as i64 / 4;
    let (gap, nearest) =
        cells.iter().enumerate().map(|(index, cell)| (cell.distance(here), index)).min()?;
    // It comes in at a slant, and leaves the same way.
    let entry = (nearest + 2 * gap as usize).min(cells.len() - 1);
    let exit = if goal == found.goal {
        cells.len() - 1
    } else {
        cells.len().saturating_sub(1 + 2 * end.distance(goal) as usize).max(entry)
    };
    let mut path =
        routes::way(sim, me, Some(here).filter(|_| gap <= NEAR_CELLS)?, cells[entry], bill).ok()?;
    path.cells.extend(&cells[entry + 1..=exit]);
    path.cells.extend(&routes::way(sim, me, cells[exit], goal, bill).ok()?.cells[1..]);
    Some(Ok(path))
}

/// Whether the search that is going on will serve a unit, so that it need not try one of its own.
pub(super) fn is_under_way(sim: &Sim, me: &Actor, goal: Hex) -> bool {
    sim.voyages.search.as_ref().is_some_and(|(Search { question: (_, mover, from, to), .. }, _)| {
        let is_far =
            me.body.cell.distance(goal) > NEAR_CELLS || me.body.cell == *from && goal == *to;
        *mover == me.body.mover
            && from.distance(me.body.cell).max(to.distance(goal)) <= NEAR_CELLS
            && is_far
    })
}

/// Starts a search, unless one is going on. A human's new order does not wait for an old or a brain's.
pub(super) fn ask(sim: &mut Sim, me: &Actor, goal: Hex, is_humans: bool) {
    let is_outdone = |(it, its_goal): &(Search, Hex)| {
        is_humans && (!it.is_humans || (it.asker == me.id && *its_goal != goal))
    };
    if sim.voyages.search.as_ref().is_none_or(is_outdone) {
        let ends = routes::ends_for(sim, me, goal).into_iter().filter(|&end| sim.connects(me, end));
        let end = ends.min_by_key(|end| end.distance(me.body.cell)).unwrap_or(goal);
        let question = (sim.ground.passage.clone(), me.body.mover, me.body.cell, end);
        let search = Search {
            question,
            asker: me.id,
            is_humans,
            version: sim.ground.version,
            cells_allowed: 0,
        };
        sim.voyages.search = Some((search, goal));
    }
}
