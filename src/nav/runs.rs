//! The connected pieces of one chunk, found from a bit for each cell.

use super::grid::WALL;
use crate::level::{CHUNK_SIDE, Chunk, TerrainId};

const SIDE: usize = CHUNK_SIDE as usize;

/// Which cells can be entered: a word for each row.
pub(super) type Mask = [u32; SIDE];

pub(super) fn mask_of(chunk: &Chunk, costs: &[u8]) -> Mask {
    std::array::from_fn(|row| {
        let cells = chunk.cells[row * SIDE..][..SIDE].iter().rev();
        cells.fold(0, |bits, &cell| bits << 1 | u32::from(costs[TerrainId::number(cell)] != WALL))
    })
}

/// Each unbroken stretch of set bits, lowest first.
fn stretches(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        // Adding the lowest bit carries through its stretch and clears it.
        let stretch = bits & !bits.wrapping_add(bits & bits.wrapping_neg());
        bits ^= stretch;
        (stretch != 0).then_some(stretch)
    })
}

pub(super) struct Pieces {
    pub mask: Mask,
    /// Each stretch's bits and piece, row after row.
    runs: Vec<(u32, u16)>,
    row_starts: [u16; SIDE + 1],
    pub count: u32,
}

impl Pieces {
    pub fn new(mask: Mask) -> Self {
        let mut bits = Vec::new();
        let mut row_starts = [0; SIDE + 1];
        for row in 0..SIDE {
            bits.extend(stretches(mask[row]));
            row_starts[row + 1] = bits.len() as u16;
        }
        let mut sets = DisjointSets::new(bits.len());
        let in_row = |row: usize| usize::from(row_starts[row])..usize::from(row_starts[row + 1]);
        for row in 1..SIDE {
            for run in in_row(row) {
                // A cell touches the one above it (N) and the one after that (NE).
                let touched = bits[run] | bits[run] << 1;
                for above in in_row(row - 1).filter(|&above| bits[above] & touched != 0) {
                    sets.join(run as u32, above as u32);
                }
            }
        }
        let (pieces, count) = sets.numbered();
        let runs = bits.into_iter().zip(pieces.into_iter().map(|piece| piece as u16)).collect();
        Self { mask, runs, row_starts, count }
    }

    pub fn piece_at(&self, index: usize) -> Option<u16> {
        let holds = |run: &&(u32, u16)| run.0 >> (index % SIDE) & 1 == 1;
        self.row(index / SIDE).iter().find(holds).map(|run| run.1)
    }

    /// Each stretch's first index, length and piece.
    pub fn runs(&self) -> impl Iterator<Item = (usize, usize, u16)> {
        (0..SIDE).flat_map(move |row| {
            self.row(row).iter().map(move |&(bits, piece)| {
                (row * SIDE + bits.trailing_zeros() as usize, bits.count_ones() as usize, piece)
            })
        })
    }

    fn row(&self, row: usize) -> &[(u32, u16)] {
        &self.runs[self.row_starts[row].into()..self.row_starts[row + 1].into()]
    }
}

/// Union-find in which a set's root is its lowest member.
pub(super) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(size: usize) -> Self {
        Self { parents: (0..size as u32).collect() }
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// Each member's set, numbered from 0, and how many sets there are.
    pub fn numbered(mut self) -> (Vec<u32>, u32) {
        let mut count = 0;
        for member in 0..self.parents.len() {
            // A parent comes before its child, so it already holds its number.
            let parent = self.parents[member] as usize;
            self.parents[member] = if parent == member { count } else { self.parents[parent] };
            count += u32::from(parent == member);
        }
        (self.parents, count)
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }
}
