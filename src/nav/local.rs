//! A small A* that asks the caller about each cell, for ways among units and through fog.
//!
//! It is several times slower than `search`, which knows only terrain. The method is that of Hart,
//! Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost Paths", 1968.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pathfinder::{Path, PathError};
use crate::hex::{Hex, HexMap};

/// A cheapest path, where you say what each cell costs to enter, or that it cannot be. A cost of 0
/// counts as 1. It gives up with [`PathError::TooFar`] after `most_cells`, at most 4,000,000.
///
/// For a level's own costs, [`super::Pathfinder`] is several times faster.
///
/// ```
/// use hexisle::hex::Hex;
/// use hexisle::level::{Level, Mover};
/// use hexisle::nav::find_path;
///
/// let (sea, rival) = (Level::new(), Hex::new(0, 1));
/// let cost = |cell| sea.cost(cell, Mover::Sail).filter(|_| cell != rival);
/// let path = find_path(Hex::ZERO, Hex::new(0, 2), 10_000, cost)?;
/// assert_eq!((path.cells.len(), path.cost), (4, 12));
/// # Ok::<(), hexisle::nav::PathError>(())
/// ```
pub fn find_path(
    from: Hex,
    to: Hex,
    most_cells: u32,
    mut cost: impl FnMut(Hex) -> Option<u8>,
) -> Result<Path, PathError> {
    if !from.in_range() || !to.in_range() {
        return Err(PathError::TooFar);
    } else if from != to && cost(to).is_none() {
        return Err(PathError::NoPath);
    }
    let most_cells = most_cells.min(4_000_000);
    let step = |cell: Hex, _| Some(cost(cell)?.max(1).into());
    let found = Explored::from(from, most_cells, step, |cell| cell.distance(to), |cell| cell == to);
    found.path_from(from, most_cells)
}

/// What a search has found: the cheapest cost to each cell that it touched, and the cell before.
#[derive(Clone, Default)]
pub(crate) struct Explored {
    steps: HexMap<(u32, Hex)>,
    pub goal: Option<Hex>,
    /// How many cells it spread from.
    pub visited: u32,
}

impl Explored {
    /// Spreads from `start` until `is_goal` accepts a cell, or `most_cells` have been visited.
    /// `cost` is that of entering a cell, given what has been paid so far.
    pub fn from(
        start: Hex,
        most_cells: u32,
        mut cost: impl FnMut(Hex, u32) -> Option<u32>,
        estimate: impl Fn(Hex) -> u32,
        mut is_goal: impl FnMut(Hex) -> bool,
    ) -> Self {
        let mut found = Self::default();
        found.steps.reserve(most_cells.min(100) as usize);
        found.steps.insert(start, (0, start));
        // Among equals the one that has come furthest goes first.
        let mut open = BinaryHeap::from([(Reverse(estimate(start)), 0, start)]);
        while let Some((_, paid, cell)) = open.pop().filter(|_| found.visited < most_cells) {
            if found.cost(cell) != Some(paid) {
                continue;
            } else if is_goal(cell) {
                found.goal = Some(cell);
                break;
            }
            found.visited += 1;
            for next in cell.neighbors() {
                let known = found.cost(next);
                if known.is_none_or(|known| known > paid + 1)
                    && let Some(total) = cost(next, paid).map(|step| paid + step)
                    && known.is_none_or(|known| known > total)
                {
                    found.steps.insert(next, (total, cell));
                    open.push((Reverse(total + estimate(next)), total, next));
                }
            }
        }
        found
    }

    /// Every cell that costs at most `most_cost`.
    pub fn within(
        start: Hex,
        most_cost: u32,
        most_cells: u32,
        mut cost: impl FnMut(Hex) -> Option<u32>,
    ) -> Self {
        let affordable = |cell: Hex, paid: u32| cost(cell).filter(|step| paid + step <= most_cost);
        Self::from(start, most_cells, affordable, |_| 0, |_| false)
    }

    pub fn cost(&self, cell: Hex) -> Option<u32> {
        self.steps.get(&cell).map(|&(paid, _)| paid)
    }

    /// Cheapest first, in an order that is the same on every machine.
    pub fn cells(&self) -> Vec<(u32, Hex)> {
        let mut cells: Vec<(u32, Hex)> =
            self.steps.iter().map(|(&cell, it)| (it.0, cell)).collect();
        cells.sort_unstable();
        cells
    }

    /// The way to the goal, for a search that had this start and this limit.
    pub fn path_from(&self, start: Hex, most_cells: u32) -> Result<Path, PathError> {
        let ran_out =
            if self.visited == most_cells { PathError::TooFar } else { PathError::NoPath };
        let end = self.goal.ok_or(ran_out)?;
        let cells = std::iter::once(start).chain(self.route_to(end).into_iter().rev()).collect();
        Ok(Path { cells, cost: self.cost(end).unwrap_or_default() })
    }

    /// The cells to enter on the way to one that was touched, last first.
    pub fn route_to(&self, end: Hex) -> Vec<Hex> {
        let before = |cell: &Hex| self.steps.get(cell).map(|&(_, before)| before);
        let back = std::iter::successors(Some(end), before);
        back.take_while(|&cell| self.cost(cell).is_some_and(|paid| paid > 0)).collect()
    }
}
