//! Lower bounds from a few far-flung cells, by the triangle inequality: Goldberg and Harrelson,
//! "Computing the Shortest Path: A* Search Meets Graph Theory", 2005.
//!
//! Paying to enter a cell makes costs differ by direction. But if a step from `a` to `b` is given
//! the length `cost(a) + cost(b)`, lengths are symmetric, and a path's length is twice its cost
//! plus its first cell's less its last cell's. So one number for each landmark serves both ways.

use rustc_hash::FxHashMap;

use super::grid::{Grid, Node};
use super::regions::Regions;
use super::search::{MAX_BUDGET, Search};
use crate::hex::Hex;
use crate::level::CHUNK_AREA;

const COUNT: usize = 24;

/// A cell's length from each landmark, less 32,768. Capping a length only weakens the bound.
type Lengths = [i16; COUNT];

pub(super) struct Landmarks {
    /// For each page, where its walkable cells start in `lengths`, and each cell's place after that.
    ranks: Vec<(u32, [u16; CHUNK_AREA])>,
    lengths: Vec<Lengths>,
}

impl Landmarks {
    /// Each landmark is the cell farthest from those before it. Every region gets its own set, and
    /// one flood serves them all, since no path joins two regions.
    pub fn build(grid: &mut Grid, regions: &Regions) -> Self {
        let mut search = Search::new();
        let mut numbers = FxHashMap::default();
        let mut sources = Vec::new();
        let mut members: Vec<(Node, u32)> = Vec::new();
        let mut ranks = Vec::new();
        // Runs come chunk by chunk, so each page's members are side by side.
        for run in regions.runs() {
            let region = *numbers.entry(run.region).or_insert_with(|| {
                sources.push(run.start);
                sources.len() as u32 - 1
            });
            let first = grid.node(run.start);
            ranks.resize(grid.pages.len(), (u32::MAX, [0; CHUNK_AREA]));
            let (base, places) = &mut ranks[first.page()];
            *base = (*base).min(members.len() as u32);
            for (index, place) in places.iter_mut().enumerate().skip(first.index()).take(run.length)
            {
                *place = (members.len() as u32 - *base) as u16;
                members.push((Node::new(first.page(), index), region));
            }
        }
        let mut lengths = vec![[0; COUNT]; members.len()];
        let mut nearest = vec![u32::MAX; members.len()];
        // The first flood, from any cell at all, only finds the first landmark.
        for round in 0..=COUNT {
            search.start(grid, &sources, 0);
            search.run(grid, MAX_BUDGET, |_, _, _| 0, |_, _| false);
            let mut farthest = vec![(0, Node::new(0, 0)); sources.len()];
            for (member, &(node, region)) in members.iter().enumerate() {
                let paid = grid.paid(node).unwrap_or(u32::MAX);
                let mut remoteness = paid;
                if round > 0 {
                    let length = 2 * i64::from(paid) + 255 - i64::from(grid.cost(node));
                    lengths[member][round - 1] = (length.min(65_535) - 32_768) as i16;
                    nearest[member] = nearest[member].min(paid);
                    remoteness = nearest[member];
                }
                if remoteness >= farthest[region as usize].0 {
                    farthest[region as usize] = (remoteness, node);
                }
            }
            sources = farthest.iter().map(|&(_, node)| grid.cell(node)).collect::<Vec<Hex>>();
        }
        grid.pages.shrink_to_fit();
        ranks.shrink_to_fit();
        Self { ranks, lengths }
    }

    /// A lower bound on the cost to `goal`, given a node in its region and that node's own cost.
    pub fn bound_to(&self, goal: Node, goal_cost: u32) -> impl Fn(Node, u32) -> u32 + Copy {
        let at_goal = *self.lengths_of(goal);
        move |node, cost| {
            let pairs = self.lengths_of(node).iter().zip(&at_goal);
            let length = pairs.map(|(&a, &b)| a.max(b).saturating_sub(a.min(b))).fold(0, i16::max);
            (length as u32 + goal_cost).saturating_sub(cost) / 2
        }
    }

    #[inline]
    fn lengths_of(&self, node: Node) -> &Lengths {
        let (base, places) = &self.ranks[node.page()];
        &self.lengths[*base as usize + usize::from(places[node.index()])]
    }
}
