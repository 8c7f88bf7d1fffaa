use super::grid::{Grid, Node};
use super::landmarks::Landmarks;
use super::regions::Regions;
use super::search::{Ending, MAX_BUDGET, Search};
use crate::hex::Hex;
use crate::level::{Level, Mover};

/// How much open sea the default budget allows for, on top of every painted cell.
const SEA_BUDGET: u32 = 4_000_000;

/// A cheapest way from one cell to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// Each cell on the way, both ends included.
    pub cells: Vec<Hex>,
    /// The sum of the costs of all but the first.
    pub cost: u32,
}

/// Why there is no path to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PathError {
    /// No way exists, or the mover cannot be at one of the ends.
    #[error("no path")]
    NoPath,
    /// The search used up its budget first.
    #[error("too far")]
    TooFar,
}

/// Finds cheapest paths for one mover. Keep it between queries: it reuses its memory, and follows
/// edits at the cost of the chunks that changed.
///
/// ```
/// use hexisle::hex::Hex;
/// use hexisle::level::{Level, Mover};
/// use hexisle::nav::{PathError, Pathfinder};
///
/// let mut level = Level::with_standard_terrains();
/// level.paint(Hex::ZERO.within(5), level.terrain_named("grass"))?;
/// let (from, to) = (Hex::new(-4, 0), Hex::ZERO);
///
/// let mut walker = Pathfinder::new(Mover::Walk);
/// assert_eq!(walker.find(&level, from, to)?.cost, 12);
///
/// level.paint(to.ring(1), level.terrain_named("rock"))?;
/// assert_eq!(walker.find(&level, from, to), Err(PathError::NoPath));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pathfinder {
    grid: Grid,
    search: Search,
    /// `None` if the caller knows that its ends are joined.
    regions: Option<Regions>,
    landmarks: Option<Landmarks>,
    budget: Option<u32>,
    /// The ends of a search that has stopped halfway, and may go on.
    unfinished: Option<(Hex, Hex)>,
}

impl Pathfinder {
    /// A pathfinder whose budget is every painted cell and 4,000,000 more, up to 16,777,216.
    pub fn new(mover: Mover) -> Self {
        let grid = Grid::new(&Level::new(), mover);
        let regions = Regions::new(mover);
        Self {
            grid,
            search: Search::new(),
            regions: Some(regions),
            landmarks: None,
            budget: None,
            unfinished: None,
        }
    }

    /// Gives up with [`PathError::TooFar`] after visiting this many cells, at most 16,777,216.
    pub fn with_budget(self, cells: u32) -> Self {
        Self { budget: Some(cells), ..self }
    }

    /// Leaves out the index of which cells are joined, which takes a pass over the level to make.
    pub(crate) fn without_regions(self) -> Self {
        Self { regions: None, ..self }
    }

    /// Builds tables that speed up later queries on this level, for about the price of 100 queries.
    ///
    /// They are dropped as soon as [`Pathfinder::find`] sees other cells or costs, so they are never
    /// stale. Costs stay the same, but another of the equally cheap routes may be chosen. For a
    /// mover that sails this does nothing, since no table can cover the endless sea.
    pub fn prepare(&mut self, level: &Level) {
        self.sync(level);
        if self.grid.mover == Mover::Walk
            && self.landmarks.is_none()
            && let Some(regions) = &self.regions
        {
            self.landmarks = Some(Landmarks::build(&mut self.grid, regions));
            self.unfinished = None;
        }
    }

    /// A cheapest path. Unless prepared, the same level and ends always give the same one.
    pub fn find(&mut self, level: &Level, from: Hex, to: Hex) -> Result<Path, PathError> {
        self.find_afresh(level, from, to, u32::MAX).unwrap_or(Err(PathError::TooFar))
    }

    /// Like `find`, but gives `None` after visiting `most` cells.
    pub(crate) fn find_afresh(
        &mut self,
        level: &Level,
        from: Hex,
        to: Hex,
        most: u32,
    ) -> Option<Result<Path, PathError>> {
        self.unfinished = None;
        self.find_a_little(level, from, to, most)
    }

    /// Like `find`, but gives `None` after visiting `slice` more cells. Asked the same again, it
    /// goes on from there, so a long search can be spread over frames.
    pub(crate) fn find_a_little(
        &mut self,
        level: &Level,
        from: Hex,
        to: Hex,
        slice: u32,
    ) -> Option<Result<Path, PathError>> {
        // Catching up may also drop pages of sea, which would start a long search over for ever.
        if self.unfinished != Some((from, to)) || !self.grid.shows(level) {
            self.sync(level);
        }
        let budget = self.budget.unwrap_or(level.cell_count() as u32 + SEA_BUDGET).min(MAX_BUDGET);
        let is_new = self.unfinished.take() != Some((from, to));
        if is_new {
            self.search.visited = 0;
            if let Some(reason) = self.refusal(from, to, budget) {
                return Some(Err(reason));
            }
        }
        let grid = &mut self.grid;
        let search = &mut self.search;
        let start = grid.node(from);
        let goal = grid.node(to);
        let least_cost = grid.least_cost;
        let as_the_crow_flies = move |cell: Hex| cell.distance(to) * least_cost;
        let bound = self.landmarks.as_ref().map(|it| it.bound_to(goal, grid.cost(goal)));
        if is_new {
            let by_landmarks = bound.as_ref().map_or(0, |bound| bound(start, grid.cost(start)));
            search.start(grid, &[from], by_landmarks.max(as_the_crow_flies(from)));
        }
        let limit = search.visited.saturating_add(slice).min(budget);
        let arrived = |node: Node, _: u32| node == goal;
        let ending = match bound {
            None => search.run(grid, limit, |_, cell, _| as_the_crow_flies(cell), arrived),
            Some(bound) => search.run(
                grid,
                limit,
                #[inline(always)]
                move |node, cell, cost| bound(node, cost).max(as_the_crow_flies(cell)),
                arrived,
            ),
        };
        match ending {
            Ending::Arrived => Some(Ok(self.trace_back(from, goal))),
            Ending::Exhausted => Some(Err(PathError::NoPath)),
            Ending::OverBudget if limit == budget => Some(Err(PathError::TooFar)),
            Ending::OverBudget => {
                self.unfinished = Some((from, to));
                None
            }
        }
    }

    /// Whether any path joins two cells, which needs no search.
    pub(crate) fn connects(&mut self, level: &Level, from: Hex, to: Hex) -> bool {
        self.sync(level);
        from.in_range() && to.in_range() && self.are_joined(from, to)
    }

    /// An answer that needs no search.
    fn refusal(&self, from: Hex, to: Hex, budget: u32) -> Option<PathError> {
        if !from.in_range() || !to.in_range() {
            Some(PathError::TooFar)
        } else if !self.are_joined(from, to) {
            Some(PathError::NoPath)
        } else {
            (from.distance(to) > budget).then_some(PathError::TooFar)
        }
    }

    /// How many cells the last query visited.
    pub fn visited(&self) -> u32 {
        self.search.visited
    }

    /// Whether the last query got as far as this cell.
    pub(crate) fn touched(&self, cell: Hex) -> bool {
        self.search.visited > 0 && self.grid.paid_at(cell).is_some()
    }

    fn sync(&mut self, level: &Level) {
        if self.grid.sync(level) {
            self.landmarks = None;
            self.unfinished = None;
        }
        if let Some(regions) = &mut self.regions {
            regions.sync(level);
        }
    }

    fn are_joined(&self, from: Hex, to: Hex) -> bool {
        self.regions.as_ref().is_none_or(|regions| regions.connects(from, to))
    }

    /// Follows falling costs back from the goal. Of equally cheap steps it takes the one nearest the
    /// straight line, which is the route that a player expects.
    fn trace_back(&mut self, from: Hex, goal: Node) -> Path {
        let grid = &mut self.grid;
        let mut node = goal;
        let mut cell = grid.cell(goal);
        let cost = grid.paid(goal).unwrap_or_default();
        let line = cell - from;
        let off_line = |cell: Hex| {
            let at = cell - from;
            (i64::from(at.q) * i64::from(line.r) - i64::from(at.r) * i64::from(line.q)).abs()
        };
        let mut cells = vec![cell];
        let mut left = cost;
        while left > 0 {
            left -= grid.cost(node);
            let mut closest = (i64::MAX, node, cell);
            for step in Hex::ZERO.neighbors() {
                let before = grid.neighbor(node, step);
                let at = cell + step;
                if grid.pages[before.page()].best[before.index()] == left + 1
                    && off_line(at) < closest.0
                {
                    closest = (off_line(at), before, at);
                }
            }
            (_, node, cell) = closest;
            cells.push(cell);
        }
        cells.reverse();
        Path { cells, cost }
    }
}
