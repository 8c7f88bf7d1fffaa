//! Which cells are connected, so that "no path" needs no search.
//!
//! Each chunk is cut into pieces, and pieces that touch across borders are joined. An edit redoes
//! only its own chunks and the joining. For a mover that sails, the chunks that are not stored count
//! too: each gap in a row of chunks is a piece, and all that lies outside the rows is one more.

use std::sync::LazyLock;

use super::grid::{cost_table, costs_changed};
use super::runs::{DisjointSets, Pieces, mask_of};
use crate::hex::{Direction, Hex, HexMap};
use crate::level::{CHUNK_AREA, Level, Mover, cell_in_chunk, locate};

/// For each side of a chunk, the pairs of indices that touch across it: ours, then theirs.
static BORDERS: LazyLock<[Vec<(usize, usize)>; 6]> = LazyLock::new(|| {
    Direction::ALL.map(|side| {
        let touching = (0..CHUNK_AREA).flat_map(|index| {
            cell_in_chunk(Hex::ZERO, index).neighbors().map(|beyond| (index, locate(beyond)))
        });
        touching.filter(|(_, (key, _))| *key == side.step()).map(|(a, (_, b))| (a, b)).collect()
    })
});

struct Patch {
    pieces: Pieces,
    /// A side, our piece, and the piece that it touches in the chunk there (0 in open sea).
    links: Vec<(Direction, u16, u16)>,
    /// Where this chunk's pieces start in `Regions::region_of`.
    first: u32,
}

/// Cells in a row of constant `r` that belong to one region.
pub(crate) struct Run {
    pub start: Hex,
    pub length: usize,
    pub region: u32,
}

pub(crate) struct Regions {
    mover: Mover,
    level: Level,
    costs: Vec<u8>,
    patches: HexMap<Patch>,
    /// The stored chunks, row by row.
    keys: Vec<Hex>,
    /// First the outer sea and the gap before each later key, then every chunk's pieces.
    region_of: Vec<u32>,
}

impl Regions {
    pub fn new(mover: Mover) -> Self {
        Self::blank(Level::new(), mover)
    }

    fn blank(level: Level, mover: Mover) -> Self {
        let costs = cost_table(&level, mover);
        let patches = HexMap::default();
        Self { mover, level, costs, patches, keys: Vec::new(), region_of: vec![0] }
    }

    pub fn set_mover(&mut self, mover: Mover) {
        if mover != self.mover {
            *self = Self::new(mover);
        }
    }

    pub fn sync(&mut self, level: &Level) {
        if costs_changed(level, &self.level) {
            let empty = Level { cells: Default::default(), ..level.clone() };
            *self = Self::blank(empty, self.mover);
        }
        let mut changed = level.cells.changed_chunks(&self.level.cells);
        self.level.cells = level.cells.clone();
        changed.retain(|&key| self.cut(key));
        if changed.is_empty() {
            return;
        }
        let mut around: Vec<Hex> = changed.iter().flat_map(|key| key.within(1)).collect();
        around.sort_unstable();
        around.dedup();
        for key in around {
            self.link(key);
        }
        self.keys = level.cells.keys();
        self.join();
    }

    /// A number that two cells share exactly when a path joins them, or `None` for a wall.
    pub fn region(&self, cell: Hex) -> Option<u32> {
        let (key, index) = locate(cell);
        let piece = match self.patches.get(&key) {
            Some(patch) => patch.first + u32::from(patch.pieces.piece_at(index)?),
            None => self.sails().then(|| self.gap(key))?,
        };
        Some(self.region_of[piece as usize])
    }

    pub fn connects(&self, a: Hex, b: Hex) -> bool {
        self.region(a).is_some_and(|region| self.region(b) == Some(region))
    }

    /// All that can be entered in the stored chunks, chunk by chunk.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.keys.iter().flat_map(move |&key| {
            let patch = &self.patches[&key];
            patch.pieces.runs().map(move |(index, length, piece)| Run {
                start: cell_in_chunk(key, index),
                length,
                region: self.region_of[patch.first as usize + usize::from(piece)],
            })
        })
    }

    fn sails(&self) -> bool {
        self.level.cost_of(None, self.mover).is_some()
    }

    /// Cuts a chunk into pieces, and returns whether they differ from before.
    fn cut(&mut self, key: Hex) -> bool {
        if !self.level.cells.has_chunk(key) {
            return self.patches.remove(&key).is_some();
        }
        let mask = mask_of(self.level.cells.chunk(key), &self.costs);
        let differs = self.patches.get(&key).is_none_or(|patch| patch.pieces.mask != mask);
        if differs {
            self.patches
                .insert(key, Patch { pieces: Pieces::new(mask), links: Vec::new(), first: 0 });
        }
        differs
    }

    fn link(&mut self, key: Hex) {
        let Some(ours) = self.patches.get(&key) else { return };
        let mut links = Vec::new();
        for side in Direction::ALL {
            let theirs = self.patches.get(&key.neighbor(side));
            // Between two stored chunks, only the one with the lower key records the links.
            if theirs.map_or(!self.sails(), |_| key.neighbor(side) < key) {
                continue;
            }
            links.extend(BORDERS[side as usize].iter().filter_map(|&(here, there)| {
                let beyond = theirs.map_or(Some(0), |patch| patch.pieces.piece_at(there))?;
                Some((side, ours.pieces.piece_at(here)?, beyond))
            }));
        }
        links.dedup();
        links.shrink_to_fit();
        self.patches.entry(key).and_modify(|patch| patch.links = links);
    }

    fn join(&mut self) {
        let mut count = self.keys.len().max(1) as u32;
        for key in &self.keys {
            self.patches.entry(*key).and_modify(|patch| {
                patch.first = count;
                count += patch.pieces.count;
            });
        }
        let mut sets = DisjointSets::new(count as usize);
        let is_sea = |key: &Hex| !self.patches.contains_key(key);
        for (&key, patch) in &self.patches {
            for &(side, ours, theirs) in &patch.links {
                let beyond = key.neighbor(side);
                let first =
                    self.patches.get(&beyond).map_or_else(|| self.gap(beyond), |it| it.first);
                sets.join(patch.first + u32::from(ours), first + u32::from(theirs));
            }
            if self.sails() {
                // Where two gaps touch, an end of one of them does, and every end is beside a chunk.
                for end in [Direction::NW, Direction::SE]
                    .map(|side| key.neighbor(side))
                    .into_iter()
                    .filter(is_sea)
                {
                    for beyond in end.neighbors().into_iter().filter(is_sea) {
                        sets.join(self.gap(end), self.gap(beyond));
                    }
                }
            }
        }
        self.region_of = sets.numbered().0;
    }

    /// The piece for a chunk that is not stored: its gap, or 0 for the outer sea.
    fn gap(&self, key: Hex) -> u32 {
        let next = self.keys.partition_point(|other| (other.r, other.q) < (key.r, key.q));
        let in_row = |index: usize| self.keys.get(index).is_some_and(|other| other.r == key.r);
        if next > 0 && in_row(next - 1) && in_row(next) { next as u32 } else { 0 }
    }
}
