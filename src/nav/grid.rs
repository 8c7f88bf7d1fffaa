//! The flat arrays that a search runs on: a page for each chunk, made when a search first gets there.

use crate::hex::{Hex, HexMap};
use crate::level::{CHUNK_AREA, CHUNK_SIDE, Level, Mover, TerrainId, cell_in_chunk, locate};

/// The cost of a cell that cannot be entered.
pub(super) const WALL: u8 = 0;
const UNLINKED: u32 = u32::MAX;
/// How many pages of open sea are kept for the next search.
const SPARE_PAGES: usize = 1024;

/// A cell as a page and an index in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(u32);

impl Node {
    pub fn new(page: usize, index: usize) -> Self {
        Self((page * CHUNK_AREA + index) as u32)
    }

    pub fn page(self) -> usize {
        self.0 as usize / CHUNK_AREA
    }

    pub fn index(self) -> usize {
        self.0 as usize % CHUNK_AREA
    }

    /// Whether all six neighbours are on the same page.
    pub fn is_inner(self) -> bool {
        let side = CHUNK_SIDE as u32;
        // One step off either border wraps to `side - 2` or more.
        (self.0.wrapping_sub(1) % side < side - 2)
            & ((self.0 / side).wrapping_sub(1) % side < side - 2)
    }

    /// A neighbour that is on the same page.
    pub fn shifted(self, step: Hex) -> Self {
        Self(self.0.wrapping_add_signed(step.q + step.r * CHUNK_SIDE))
    }
}

pub(super) struct Page {
    pub key: Hex,
    pub costs: [u8; CHUNK_AREA],
    /// One more than the cheapest known cost to each cell. Walls hold 0, which nothing can beat, so
    /// the search needs no separate test for them.
    pub best: [u32; CHUNK_AREA],
    /// The search that `best` belongs to.
    search: u64,
    /// The pages around this one, three by three.
    links: [u32; 9],
}

pub(super) struct Grid {
    pub mover: Mover,
    pub pages: Vec<Page>,
    /// The least that any step costs.
    pub least_cost: u32,
    /// What the pages were made from.
    level: Level,
    costs: Vec<u8>,
    page_of: HexMap<u32>,
    search: u64,
}

/// What each terrain costs a mover, indexed by `TerrainId::number`.
pub(super) fn cost_table(level: &Level, mover: Mover) -> Vec<u8> {
    level.palette.table(|cell| level.cost_of(cell, mover).unwrap_or(WALL))
}

/// Whether costs may differ between two levels even where their cells are the same.
pub(super) fn costs_changed(level: &Level, earlier: &Level) -> bool {
    !level.palette.is_clone_of(&earlier.palette)
        || level.cost_of(None, Mover::Sail) != earlier.cost_of(None, Mover::Sail)
}

impl Grid {
    pub fn new(level: &Level, mover: Mover) -> Self {
        let costs = cost_table(level, mover);
        let least_cost = level.least_cost(mover);
        let pages = Vec::new();
        let page_of = HexMap::default();
        Self { mover, pages, least_cost, level: level.clone(), costs, page_of, search: 0 }
    }

    pub fn shows(&self, level: &Level) -> bool {
        level.cells.is_clone_of(&self.level.cells) && !costs_changed(level, &self.level)
    }

    /// Catches up with a level, and returns whether any page may have changed.
    pub fn sync(&mut self, level: &Level) -> bool {
        // Ground that comes and goes, as endless islands do, leaves pages that nobody will want again.
        let spare = if level.cells.is_clone_of(&self.level.cells) { SPARE_PAGES } else { 32 };
        let bloated = self.pages.len() > 7 * level.cells.chunk_count() + spare;
        if bloated || costs_changed(level, &self.level) {
            *self = Self::new(level, self.mover);
            return true;
        }
        let changed = level.cells.changed_chunks(&self.level.cells);
        self.level.cells = level.cells.clone();
        for key in &changed {
            if let Some(&page) = self.page_of.get(key) {
                self.pages[page as usize].costs = self.costs_in(*key);
            }
        }
        !changed.is_empty()
    }

    /// Forgets every `best`. Pages are wiped only as the new search reaches them.
    pub fn begin_search(&mut self) {
        self.search += 1;
    }

    /// A cell's node, with its page ready for the current search.
    pub fn node(&mut self, cell: Hex) -> Node {
        let (key, index) = locate(cell);
        let page = self.page_for(key);
        self.enter(page);
        Node::new(page, index)
    }

    /// The node one step away, with its page ready for the current search.
    #[inline(always)]
    pub fn neighbor(&mut self, node: Node, step: Hex) -> Node {
        let (shift, index) = locate(cell_in_chunk(Hex::ZERO, node.index()) + step);
        if shift == Hex::ZERO {
            return node.shifted(step);
        }
        let link = (4 + shift.q + 3 * shift.r) as usize;
        let mut page = self.pages[node.page()].links[link];
        if page == UNLINKED {
            page = self.page_for(self.pages[node.page()].key + shift) as u32;
            self.pages[node.page()].links[link] = page;
        }
        self.enter(page as usize);
        Node::new(page as usize, index)
    }

    pub fn cell(&self, node: Node) -> Hex {
        cell_in_chunk(self.pages[node.page()].key, node.index())
    }

    pub fn cost(&self, node: Node) -> u32 {
        self.pages[node.page()].costs[node.index()].into()
    }

    /// What the current search paid to get to a node, if it got there.
    pub fn paid(&self, node: Node) -> Option<u32> {
        let page = &self.pages[node.page()];
        let best = page.best[node.index()];
        (page.search == self.search && best != 0 && best != u32::MAX).then(|| best - 1)
    }

    pub fn paid_at(&self, cell: Hex) -> Option<u32> {
        let (key, index) = locate(cell);
        self.paid(Node::new(*self.page_of.get(&key)? as usize, index))
    }

    /// Every node that the current search got to, with what it paid.
    pub fn reached(&self) -> impl Iterator<Item = (Node, u32)> {
        let pages = (0..self.pages.len()).filter(|&page| self.pages[page].search == self.search);
        let nodes = pages.flat_map(|page| (0..CHUNK_AREA).map(move |index| Node::new(page, index)));
        nodes.filter_map(|node| Some((node, self.paid(node)?)))
    }

    #[inline]
    fn enter(&mut self, page: usize) {
        let page = &mut self.pages[page];
        if page.search != self.search {
            page.wipe(self.search);
        }
    }

    #[cold]
    fn page_for(&mut self, key: Hex) -> usize {
        if let Some(&page) = self.page_of.get(&key) {
            return page as usize;
        }
        let costs = self.costs_in(key);
        let best = [0; CHUNK_AREA];
        self.page_of.insert(key, self.pages.len() as u32);
        self.pages.push(Page { key, costs, best, search: u64::MAX, links: [UNLINKED; 9] });
        self.pages.len() - 1
    }

    fn costs_in(&self, key: Hex) -> [u8; CHUNK_AREA] {
        self.level.cells.chunk(key).cells.map(|cell| self.costs[TerrainId::number(cell)])
    }
}

impl Page {
    #[inline(never)]
    fn wipe(&mut self, search: u64) {
        self.search = search;
        for (best, &cost) in self.best.iter_mut().zip(&self.costs) {
            *best = if cost == WALL { 0 } else { u32::MAX };
        }
    }
}
