//! The one search loop: A* with a bucket queue, which is Dijkstra's when the estimate is zero.

use super::grid::{Grid, Node, Page};
use crate::hex::{Direction, Hex};

/// A step raises cost plus estimate by at most twice 255, so this many buckets never wrap onto
/// one that is still in use.
const BUCKETS: usize = 512;
/// The most cells that any search expands. At 255 a cell, costs still fit 32 bits.
pub(super) const MAX_BUDGET: u32 = 1 << 24;

#[derive(Clone, Copy)]
struct Open {
    node: Node,
    best: u32,
    heading: Direction,
}

/// The open cells, by cost plus estimate. Among equals the newest goes first, so the search dives
/// for the goal along one of the many equally cheap routes and leaves the rest.
pub(super) struct Search {
    buckets: Box<[Vec<Open>; BUCKETS]>,
    waiting: usize,
    /// The cost plus estimate of the cells being expanded.
    bucket: usize,
    /// How many cells the last run expanded.
    pub visited: u32,
}

#[derive(PartialEq)]
pub(super) enum Ending {
    Arrived,
    Exhausted,
    OverBudget,
}

impl Search {
    pub fn new() -> Self {
        Self {
            buckets: Box::new([const { Vec::new() }; BUCKETS]),
            waiting: 0,
            bucket: 0,
            visited: 0,
        }
    }

    /// Opens a search from some cells, whose estimates must all be `estimate`.
    pub fn start(&mut self, grid: &mut Grid, sources: &[Hex], estimate: u32) {
        if self.waiting > 0 {
            for bucket in self.buckets.iter_mut() {
                bucket.clear();
            }
        }
        self.waiting = 0;
        self.bucket = estimate as usize + 1;
        self.visited = 0;
        grid.begin_search();
        for &cell in sources {
            let node = grid.node(cell);
            grid.pages[node.page()].best[node.index()] = 1;
            // Two opposite headings cover all six neighbours.
            for heading in [Direction::N, Direction::S] {
                self.push(self.bucket, Open { node, best: 1, heading });
            }
        }
    }

    /// Spreads until `arrived` accepts a node and its final cost. Once over its budget, it can be
    /// run again with a larger one, and ends as if it had never stopped.
    ///
    /// `estimate` gets a node, its cell and the cost to enter it. It must never fall by more than a
    /// step costs.
    pub fn run(
        &mut self,
        grid: &mut Grid,
        budget: u32,
        estimate: impl Fn(Node, Hex, u32) -> u32,
        arrived: impl Fn(Node, u32) -> bool,
    ) -> Ending {
        while self.waiting > 0 {
            let Some(open) = self.buckets[self.bucket % BUCKETS].pop() else {
                self.bucket += 1;
                continue;
            };
            self.waiting -= 1;
            if grid.pages[open.node.page()].best[open.node.index()] != open.best {
                continue;
            } else if arrived(open.node, open.best - 1) {
                return Ending::Arrived;
            } else if self.visited >= budget {
                self.push(self.bucket, open);
                return Ending::OverBudget;
            }
            self.visited += 1;
            self.expand(grid, open, &estimate);
        }
        Ending::Exhausted
    }

    /// Tries only the three cells ahead. The other three are the cell that we came from and two of
    /// its neighbours, which are cheaper to enter straight from there.
    #[inline(always)]
    fn expand(&mut self, grid: &mut Grid, open: Open, estimate: &impl Fn(Node, Hex, u32) -> u32) {
        let cell = grid.cell(open.node);
        let ahead = &AHEAD[open.heading as usize];
        if open.node.is_inner() {
            let page = &mut grid.pages[open.node.page()];
            for &(heading, step) in ahead {
                let node = open.node.shifted(step);
                self.relax(page, Open { node, heading, ..open }, cell + step, estimate);
            }
        } else {
            for &(heading, step) in ahead {
                let node = grid.neighbor(open.node, step);
                let page = &mut grid.pages[node.page()];
                self.relax(page, Open { node, heading, ..open }, cell + step, estimate);
            }
        }
    }

    /// Pays to enter a cell, and opens it if no way in so far was as cheap.
    #[inline(always)]
    fn relax(
        &mut self,
        page: &mut Page,
        mut open: Open,
        cell: Hex,
        estimate: &impl Fn(Node, Hex, u32) -> u32,
    ) {
        let index = open.node.index();
        let cost = u32::from(page.costs[open.node.index()]);
        open.best += cost;
        if open.best < page.best[index] {
            page.best[index] = open.best;
            self.push(open.best as usize + estimate(open.node, cell, cost) as usize, open);
        }
    }

    #[inline]
    fn push(&mut self, bucket: usize, open: Open) {
        self.buckets[bucket % BUCKETS].push(open);
        self.waiting += 1;
    }
}

/// For each heading: half left, half right and straight on, each with its step.
const AHEAD: [[(Direction, Hex); 3]; 6] = {
    const fn way(index: usize) -> (Direction, Hex) {
        (Direction::ALL[index % 6], Direction::ALL[index % 6].step())
    }
    const fn ahead(index: usize) -> [(Direction, Hex); 3] {
        [way(index + 5), way(index + 1), way(index)]
    }
    [ahead(0), ahead(1), ahead(2), ahead(3), ahead(4), ahead(5)]
};
