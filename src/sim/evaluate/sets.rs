//! Sets of pieces and of cells that need not be listed to be asked about.
//!
//! `foe beside this` could be found by asking every foe, or by looking at six cells. Each set can
//! guess its size, so the smaller side is listed and the other is only asked.

use std::collections::BTreeSet;

use super::evaluator::Evaluator;
use crate::hex::{Direction, Hex, HexSet};
use crate::level::Cell;
use crate::logic::{Tag, TeamId};
use crate::sim::ids::UnitId;
use crate::sim::state::Piece;
use crate::sorting::Sorting;

/// The most cells that `within`, `beside` or `joined to` add to a place.
pub(super) const MAX_GROWN_CELLS: usize = 100_000;
/// Past this much work on one sentence they add none, so that no nesting of them can hang a tick.
const MAX_WORK: usize = 400_000;
/// How far along each of its six lines `in line with` is listed. It is asked about at any distance.
const LISTED_LINE_CELLS: i32 = 64;

pub(super) enum PieceSet<'a> {
    Listed(Vec<Piece>),
    Tagged(Tag),
    /// The foes or the allies of a team, but for one unit.
    Side {
        of: TeamId,
        are_foes: bool,
        but: Option<UnitId>,
    },
    In(Box<PieceSet<'a>>, Box<CellSet<'a>>),
}

pub(super) enum CellSet<'a> {
    /// Sorted, with none twice.
    Listed(Vec<Hex>),
    Area(&'a BTreeSet<Hex>),
    Terrain(Cell),
    Painted,
    Under(PieceSet<'a>),
    /// With `has_inner` false, it leaves out the inner set's own cells.
    Near {
        inner: Box<CellSet<'a>>,
        radius: u32,
        has_inner: bool,
    },
    InLineWith(Vec<Hex>),
    Both(Box<CellSet<'a>>, Box<CellSet<'a>>),
}

impl CellSet<'_> {
    pub fn of(cells: impl IntoIterator<Item = Hex>) -> Self {
        let mut cells: Vec<Hex> = cells.into_iter().filter(|cell| cell.in_range()).collect();
        cells.sort_unstable();
        cells.dedup();
        Self::Listed(cells)
    }
}

/// How many cells lie within a radius.
pub(super) fn cells_within(radius: u32) -> usize {
    let radius = radius as usize;
    (3 * radius).saturating_mul(radius + 1).saturating_add(1)
}

impl<'a> Evaluator<'a> {
    /// How many more cells a place may grow by.
    pub(super) fn room_to_grow(&self) -> usize {
        MAX_GROWN_CELLS.min(MAX_WORK.saturating_sub(self.work))
    }

    fn teams_on_side(&self, of: TeamId, are_foes: bool) -> impl Iterator<Item = TeamId> + use<'a> {
        let game = self.game;
        game.setup.teams.all().filter(move |&team| game.are_foes(of, team) == are_foes)
    }

    /// At least as many as it has, and quick to work out.
    pub(super) fn most_pieces(&self, set: &PieceSet<'_>) -> usize {
        match set {
            PieceSet::Listed(pieces) => pieces.len(),
            PieceSet::Tagged(tag) => self.game.count_tagged(*tag),
            PieceSet::Side { of, are_foes, .. } => self
                .teams_on_side(*of, *are_foes)
                .map(|it| self.game.units.count(Tag::Team(it)))
                .sum(),
            PieceSet::In(pieces, cells) => self.most_pieces(pieces).min(self.most_cells(cells)),
        }
    }

    pub(super) fn most_cells(&self, set: &CellSet<'_>) -> usize {
        match set {
            CellSet::Listed(cells) => cells.len(),
            CellSet::Area(cells) => cells.len(),
            CellSet::Terrain(Some(_)) | CellSet::Painted => self.game.ground.level.cell_count(),
            // These have no end, so the other side of an `in` is the one to list.
            CellSet::Terrain(None) | CellSet::InLineWith(_) => usize::MAX,
            CellSet::Under(pieces) => self.most_pieces(pieces),
            CellSet::Near { inner, radius, .. } => {
                self.most_cells(inner).saturating_mul(cells_within(*radius))
            }
            CellSet::Both(a, b) => self.most_cells(a).min(self.most_cells(b)),
        }
    }

    pub(super) fn has_piece(&mut self, set: &PieceSet<'_>, piece: Piece) -> bool {
        match set {
            PieceSet::Listed(pieces) => pieces.iter().any(|listed| listed.id == piece.id),
            PieceSet::Tagged(tag) => piece.has(*tag),
            PieceSet::Side { of, are_foes, but } => {
                let is_on_side = |team: TeamId| self.game.are_foes(*of, team) == *are_foes;
                piece.is_unit() && Some(piece.id) != *but && piece.team.is_some_and(is_on_side)
            }
            PieceSet::In(pieces, cells) => {
                self.has_piece(pieces, piece) && self.has_cell(cells, piece.cell)
            }
        }
    }

    pub(super) fn has_cell(&mut self, set: &CellSet<'_>, cell: Hex) -> bool {
        let game = self.game;
        match set {
            CellSet::Listed(cells) => cells.binary_search(&cell).is_ok(),
            CellSet::Area(cells) => cells.contains(&cell),
            CellSet::Terrain(terrain) => game.ground.level.cells.get(cell) == *terrain,
            CellSet::Painted => game.ground.level.cells.get(cell).is_some(),
            CellSet::Under(pieces) => {
                game.pieces_on(cell).any(|piece| self.has_piece(pieces, piece))
            }
            CellSet::Near { inner, radius, has_inner } => {
                if self.has_cell(inner, cell) {
                    return *has_inner;
                }
                match &**inner {
                    CellSet::Listed(centers) if centers.len() < cells_within(*radius) => {
                        self.work += centers.len() / 16;
                        centers.iter().any(|center| center.distance(cell) <= *radius)
                    }
                    _ => cell.within(*radius).any(|near| self.has_cell(inner, near)),
                }
            }
            CellSet::InLineWith(centers) => centers.iter().any(|&center| {
                let apart = cell - center;
                cell != center && (apart.q == 0 || apart.r == 0 || apart.s() == 0)
            }),
            CellSet::Both(a, b) => self.has_cell(a, cell) && self.has_cell(b, cell),
        }
    }

    /// The units in the order of their ids, and then the things in that of their cells.
    pub(super) fn list_pieces(&mut self, set: &PieceSet<'_>) -> Vec<Piece> {
        let game = self.game;
        match set {
            PieceSet::Listed(listed) => listed.clone(),
            PieceSet::Tagged(tag) => game.tagged(*tag),
            PieceSet::Side { of, are_foes, but } => {
                let mut pieces = Vec::new();
                for team in self.teams_on_side(*of, *are_foes) {
                    let members = game.units.members(team).filter(|&id| Some(id) != *but);
                    pieces.extend(members.filter_map(|id| game.units.piece(id)));
                }
                pieces.sort_on(|piece| piece.id);
                pieces
            }
            PieceSet::In(all, cells) => self.list_pieces_in(all, cells),
        }
    }

    pub(super) fn list_pieces_in(&mut self, all: &PieceSet<'_>, cells: &CellSet<'_>) -> Vec<Piece> {
        if self.most_pieces(all) <= self.most_cells(cells) {
            let mut pieces = self.list_pieces(all);
            self.work += pieces.len();
            pieces.retain(|piece| self.has_cell(cells, piece.cell));
            return pieces;
        }
        let game = self.game;
        let mut pieces = Vec::new();
        for cell in self.list_cells(cells) {
            self.work += 1;
            pieces.extend(game.pieces_on(cell).filter(|&piece| self.has_piece(all, piece)));
        }
        // The sort is stable, so the things stay in the order of their cells.
        pieces.sort_on(|piece| if piece.is_unit() { piece.id } else { UnitId(u32::MAX) });
        pieces
    }

    /// In the order of the cells.
    pub(super) fn list_cells(&mut self, set: &CellSet<'_>) -> Vec<Hex> {
        let level = &self.game.ground.level;
        let mut cells: Vec<Hex> = match set {
            CellSet::Listed(cells) => return cells.clone(),
            CellSet::Area(cells) => return cells.iter().copied().collect(),
            CellSet::Terrain(Some(terrain)) => {
                self.work += level.cell_count() / 8;
                level.cells.iter().filter(|(_, it)| it == terrain).map(|(cell, _)| cell).collect()
            }
            // What lies outside has no end, so only its cells along the shore are listed.
            CellSet::Terrain(None) => {
                self.work += level.cell_count();
                let neighbors = level.cells.iter().flat_map(|(cell, _)| cell.neighbors());
                neighbors.filter(|&cell| level.cells.get(cell).is_none()).collect()
            }
            CellSet::Painted => level.cells.iter().map(|(cell, _)| cell).collect(),
            CellSet::Under(pieces) => self.list_pieces(pieces).iter().map(|it| it.cell).collect(),
            CellSet::Near { inner, radius, has_inner } => {
                let inner = self.list_cells(inner);
                self.grow(inner, *radius, *has_inner)
            }
            CellSet::InLineWith(centers) => self.lines_from(centers),
            CellSet::Both(a, b) => {
                let (smaller, larger) =
                    if self.most_cells(a) <= self.most_cells(b) { (a, b) } else { (b, a) };
                let mut cells = self.list_cells(smaller);
                self.work += cells.len();
                cells.retain(|&cell| self.has_cell(larger, cell));
                cells
            }
        };
        cells.retain(|cell| cell.in_range());
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The cells within a radius of some others, nearest first until the limit.
    fn grow(&mut self, inner: Vec<Hex>, radius: u32, has_inner: bool) -> Vec<Hex> {
        let room = self.room_to_grow();
        let mut added: Vec<Hex> = Vec::new();
        if let [center] = inner[..] {
            added.extend(center.within(radius).skip(1).take(room));
        } else if room > 0 {
            let mut seen: HexSet = inner.iter().copied().collect();
            let mut rim = inner.clone();
            for _ in 0..radius {
                rim = rim
                    .iter()
                    .flat_map(|cell| cell.neighbors())
                    .filter(|&it| seen.insert(it))
                    .collect();
                added.extend(&rim);
                if rim.is_empty() || added.len() >= room {
                    break;
                }
            }
            added.truncate(room);
        }
        self.work += inner.len() + added.len();
        if has_inner {
            added.extend(inner);
        }
        added
    }

    fn lines_from(&mut self, centers: &[Hex]) -> Vec<Hex> {
        let room = self.room_to_grow();
        let mut cells = Vec::new();
        for &center in centers {
            for direction in Direction::ALL {
                cells
                    .extend((1..=LISTED_LINE_CELLS).map(|steps| center + direction.step() * steps));
            }
            if cells.len() >= room {
                break;
            }
        }
        self.work += cells.len();
        cells
    }

    /// How far a cell is from the nearest of a set, if that has any.
    pub(super) fn distance_to(&mut self, from: Hex, set: &CellSet<'_>) -> Option<u32> {
        // In a large set, looking round the cell is quicker than measuring to each.
        let most_looks = self.most_cells(set).min(self.room_to_grow());
        let mut radius = 0;
        while cells_within(radius) < most_looks {
            self.work += 1 + 6 * radius as usize;
            if from.ring(radius).any(|cell| self.has_cell(set, cell)) {
                return Some(radius);
            }
            radius += 1;
        }
        let cells = self.list_cells(set);
        self.work += cells.len();
        cells.into_iter().map(|cell| cell.distance(from)).min()
    }
}
