//! The selected cells. Once moved, turned or pasted they float: what they cover is kept, and comes
//! back if they move on. Any other edit, or selecting something else, puts them down.

use std::sync::Arc;

use super::clip::{Clip, clear_pieces, erase};
use super::refusal::Refusal;
use super::shapes::{is_between, middle_of};
use crate::hex::{Hex, HexSet};
use crate::level::Level;

#[derive(Clone, Default)]
pub(crate) struct Selection {
    cells: Arc<HexSet>,
    /// The boxes that were dragged out, which hold the sea between the cells too.
    pub boxes: Vec<(Hex, Hex)>,
    /// Whether it has the units, the things and the goal, and leaves their ground.
    pub is_pieces_only: bool,
    float: Option<Arc<Float>>,
}

struct Float {
    clip: Clip,
    handle: Hex,
    /// What it covers, held by the origin.
    under: Clip,
}

impl Selection {
    pub fn of(cells: HexSet) -> Self {
        Self { cells: Arc::new(cells), ..Self::default() }
    }

    pub fn holds(&self, level: &Level, cell: Hex) -> bool {
        self.cells.contains(&cell) || self.boxes.iter().any(|&ends| is_between(level, ends, cell))
    }

    pub fn cells(&self) -> &HexSet {
        &self.cells
    }

    pub(super) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells)
    }

    pub(super) fn put_down(&mut self) {
        self.float = None;
    }

    /// What is selected, held by `handle` or else by its middle. That cell is returned too.
    pub(super) fn copy(&self, level: &Level, handle: Option<Hex>) -> (Clip, Hex) {
        let handle = handle
            .or(self.float.as_ref().map(|it| it.handle))
            .unwrap_or_else(|| middle_of(&self.cells));
        match &self.float {
            Some(float) => (float.clip.shifted(float.handle - handle), handle),
            None => (
                Clip::copy(level, &self.cells, handle).without_ground_if(self.is_pieces_only),
                handle,
            ),
        }
    }

    /// Takes what is selected out of the level.
    pub(super) fn lift(&self, level: &mut Level) -> Result<(), Refusal> {
        if self.is_pieces_only {
            self.cells.iter().try_for_each(|&cell| clear_pieces(level, cell))?
        } else {
            erase(level, &Vec::from_iter(self.cells.iter().copied()))?
        }
        self.float.iter().try_for_each(|float| float.under.paste(level, Hex::ZERO))
    }

    /// Lays a clip on the level, where it floats.
    pub(super) fn floating(level: &mut Level, clip: Clip, handle: Hex) -> Result<Self, Refusal> {
        let cells = clip.covers(handle);
        let under = Clip::copy(level, &cells, Hex::ZERO);
        clip.paste(level, handle)?;
        let is_pieces_only = clip.len() == 0;
        Ok(Self {
            is_pieces_only,
            float: Some(Arc::new(Float { clip, handle, under })),
            ..Self::of(cells)
        })
    }
}
