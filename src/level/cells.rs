//! Which terrain each cell has: square chunks in a hash map, shared copy-on-write.
//!
//! Sharing also tells who changed what. Whoever keeps a clone forces the next write to copy, so a
//! chunk differs from the clone's only if its pointer does. Undo, path tables and the view all find
//! their work that way, and nothing has to notify them.

use std::sync::Arc;

use glam::DVec2;

use super::limits::{LevelError, MAX_CELLS, OUT_OF_RANGE, TOO_MANY_CELLS};
use super::terrain::TerrainId;
use crate::hex::{Hex, HexMap};
use crate::sorting::Sorting;

pub(crate) const CHUNK_SIDE: i32 = 32;
pub(crate) const CHUNK_AREA: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;
const MAX_CHUNKS: usize = (512 << 20) / size_of::<[Cell; CHUNK_AREA]>();

/// A cell's terrain, or `None` for open sea.
pub(crate) type Cell = Option<TerrainId>;

/// Rows of constant `r`. A chunk that is all sea is not stored.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub cells: [Cell; CHUNK_AREA],
    painted: usize,
}

static SEA: Chunk = Chunk { cells: [None; CHUNK_AREA], painted: 0 };

/// The key of a cell's chunk, and its index there. Keys form a hex grid of their own.
pub(crate) fn locate(cell: Hex) -> (Hex, usize) {
    // A shift rounds down, as negative coordinates need.
    let bits = CHUNK_SIDE.ilog2();
    let mask = CHUNK_SIDE - 1;
    (
        Hex::new(cell.q >> bits, cell.r >> bits),
        ((cell.r & mask) * CHUNK_SIDE + (cell.q & mask)) as usize,
    )
}

/// The inverse of [`locate`].
pub(crate) fn cell_in_chunk(key: Hex, index: usize) -> Hex {
    let side = CHUNK_SIDE as usize;
    key * CHUNK_SIDE + Hex::new((index % side) as i32, (index / side) as i32)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    chunks: Arc<HexMap<Arc<Chunk>>>,
    painted: usize,
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.changes(other).next().is_none()
    }
}

impl Cells {
    pub fn len(&self) -> usize {
        self.painted
    }

    pub fn get(&self, cell: Hex) -> Cell {
        let (key, index) = locate(cell);
        self.chunks.get(&key)?.cells[index]
    }

    pub fn chunk(&self, key: Hex) -> &Chunk {
        self.chunks.get(&key).map_or(&SEA, |chunk| chunk)
    }

    pub fn has_chunk(&self, key: Hex) -> bool {
        self.chunks.contains_key(&key)
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// The keys of the stored chunks, row by row.
    pub fn keys(&self) -> Vec<Hex> {
        let mut keys: Vec<Hex> = self.chunks.keys().copied().collect();
        keys.sort_on(|key| (key.r, key.q));
        keys
    }

    pub fn iter(&self) -> impl Iterator<Item = (Hex, TerrainId)> {
        self.keys().into_iter().flat_map(|key| self.painted_in(key))
    }

    pub fn painted_in(&self, key: Hex) -> impl Iterator<Item = (Hex, TerrainId)> {
        let cells = self.chunk(key).cells.iter().enumerate();
        cells.filter_map(move |(index, &cell)| Some((cell_in_chunk(key, index), cell?)))
    }

    /// Writes cells in order. A cell that already has its value copies nothing.
    pub fn set_all(
        &mut self,
        cells: impl IntoIterator<Item = (Hex, Cell)>,
    ) -> Result<(), LevelError> {
        let mut cells = cells.into_iter().peekable();
        while let Some(&(first, value)) = cells.peek() {
            if self.get(first) == value {
                cells.next();
                continue;
            }
            let key = locate(first).0;
            if self.chunks.len() >= MAX_CHUNKS && !self.has_chunk(key) {
                return Err(LevelError::Limit("512 MiB of chunks: the cells are too scattered"));
            }
            // Unsharing costs more than a write, so it is done once for a run in one chunk.
            let chunks = Arc::make_mut(&mut self.chunks);
            let chunk = Arc::make_mut(chunks.entry(key).or_insert_with(|| Arc::new(SEA.clone())));
            let elsewhere = self.painted - chunk.painted;
            let mut run = std::iter::from_fn(|| cells.next_if(|&(cell, _)| locate(cell).0 == key));
            let written =
                run.try_for_each(|(cell, value)| chunk.set(cell, value, MAX_CELLS - elsewhere));
            self.painted = elsewhere + chunk.painted;
            if chunk.painted == 0 {
                chunks.remove(&key);
            }
            written?;
        }
        Ok(())
    }

    /// Makes one chunk what it is in another's, and shares it.
    pub fn copy_chunk(&mut self, other: &Self, key: Hex) {
        self.painted = self.painted - self.chunk(key).painted + other.chunk(key).painted;
        match other.chunks.get(&key) {
            Some(chunk) => {
                Arc::make_mut(&mut self.chunks).insert(key, chunk.clone());
            }
            None if self.has_chunk(key) => {
                Arc::make_mut(&mut self.chunks).remove(&key);
            }
            None => {}
        }
    }

    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.chunks, &other.chunks)
    }

    /// The chunks that were written to, made or emptied since `earlier` was cloned.
    pub fn changed_chunks(&self, earlier: &Self) -> Vec<Hex> {
        if self.is_clone_of(earlier) {
            return Vec::new();
        }
        let written = self.chunks.iter().filter(|&(key, chunk)| {
            !earlier.chunks.get(key).is_some_and(|old| Arc::ptr_eq(old, chunk))
        });
        let emptied = earlier.chunks.keys().filter(|&&key| !self.has_chunk(key));
        written.map(|(key, _)| key).chain(emptied).copied().collect()
    }

    /// Each cell that differs from `earlier`, with its old and new value.
    pub fn changes(&self, earlier: &Self) -> impl Iterator<Item = (Hex, Cell, Cell)> {
        self.changed_chunks(earlier).into_iter().flat_map(move |key| {
            let pairs = earlier.chunk(key).cells.iter().zip(&self.chunk(key).cells).enumerate();
            pairs
                .filter(|(_, (old, new))| old != new)
                .map(move |(index, (&old, &new))| (cell_in_chunk(key, index), old, new))
        })
    }

    /// The smallest box that holds every painted cell's centre, once those are turned.
    pub fn bounds(&self, turn: DVec2) -> Option<(DVec2, DVec2)> {
        let place = |cell: Hex| turn.rotate(cell.center());
        let span = place(cell_in_chunk(Hex::ZERO, CHUNK_AREA - 1));
        let origins = || self.chunks.keys().map(|&key| (key, place(cell_in_chunk(key, 0))));
        let (least, most) = enclose(origins().map(|(_, origin)| origin))?;
        // Only a chunk within its own size of the outermost ones can hold an outermost cell.
        let outer = origins().filter(|&(_, origin)| {
            origin.cmple(least + span).any() || origin.cmpge(most - span).any()
        });
        enclose(outer.flat_map(|(key, _)| self.painted_in(key)).map(|(cell, _)| place(cell)))
    }
}

pub(super) fn enclose(points: impl Iterator<Item = DVec2>) -> Option<(DVec2, DVec2)> {
    points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

impl Chunk {
    fn set(&mut self, cell: Hex, value: Cell, room: usize) -> Result<(), LevelError> {
        let slot = &mut self.cells[locate(cell).1];
        let painted = self.painted + usize::from(value.is_some()) - usize::from(slot.is_some());
        if value.is_some() && !cell.in_range() {
            return Err(OUT_OF_RANGE);
        } else if painted > room {
            return Err(TOO_MANY_CELLS);
        }
        *slot = value;
        self.painted = painted;
        Ok(())
    }
}
