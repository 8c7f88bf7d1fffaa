//! Which cells a PLACE stands for.

use super::evaluator::Evaluator;
use super::sets::{CellSet, PieceSet};
use crate::geom::angle_of;
use crate::hex::{Direction, Hex, HexSet};
use crate::logic::{Place, Who};
use crate::sim::state::GameState;
use crate::trigger::MAX_WITHIN_CELLS;

/// Up to this radius, `within` asks about the cells round a cell. Beyond it, it lists its place.
const MAX_LOOKING_RADIUS: u32 = 2;

impl<'a> Evaluator<'a> {
    /// In the order of the cells.
    pub fn cells(&mut self, place: &Place) -> Vec<Hex> {
        let set = self.cell_set(place);
        let cells = self.list_cells(&set);
        self.work += cells.len();
        cells
    }

    pub fn is_in(&mut self, place: &Place, cell: Hex) -> bool {
        let set = self.cell_set(place);
        self.has_cell(&set, cell)
    }

    /// Those of some cells that are in a place, which is worked out only once for them all.
    pub fn those_in(&mut self, place: &Place, cells: &[Hex]) -> Vec<Hex> {
        let set = self.cell_set(place);
        cells.iter().copied().filter(|&cell| self.has_cell(&set, cell)).collect()
    }

    pub(super) fn cell_set(&mut self, place: &Place) -> CellSet<'a> {
        match place {
            Place::Area(index) => CellSet::Area(&self.game.setup.level.story().areas[*index].cells),
            Place::Cell(cell) => CellSet::Listed(vec![*cell]),
            // A piece that has gone stands for the cell that it was last on.
            Place::Of(Who::It) => CellSet::of(self.it().map(|it| it.cell)),
            Place::Of(Who::This) => CellSet::of(self.this().map(|this| this.cell)),
            Place::Of(who) => match self.piece_set(who) {
                PieceSet::Listed(pieces) => CellSet::of(pieces.iter().map(|piece| piece.cell)),
                pieces => CellSet::Under(pieces),
            },
            Place::Terrain(terrain) => CellSet::Terrain(*terrain),
            Place::Anywhere => CellSet::Painted,
            Place::Target => CellSet::of(self.context.target),
            Place::Within(cells, place) => match self.value(cells) {
                ..0 => CellSet::Listed(Vec::new()),
                cells => self.near(place, cells.min(MAX_WITHIN_CELLS) as u32, true),
            },
            Place::Beside(place) => self.near(place, 1, false),
            Place::AheadOf(who) => self.faced_by(who, 0),
            Place::Behind(who) => self.faced_by(who, 3),
            Place::Beyond(place, from) => self.beyond(place, from),
            Place::InLineWith(place) => CellSet::InLineWith(self.cells(place)),
            Place::Line(from, to) => self.line(from, to),
            Place::Both(a, b) => {
                let a = self.cell_set(a);
                CellSet::Both(Box::new(a), Box::new(self.cell_set(b)))
            }
            Place::JoinedTo(ground, start) => self.joined(ground, start),
            Place::Nearest(place) => CellSet::of(self.nearest_cell(place)),
            Place::Random(place) => {
                let all = self.cells(place);
                CellSet::of(self.pick(&all))
            }
        }
    }

    fn near(&mut self, place: &Place, radius: u32, has_inner: bool) -> CellSet<'a> {
        let mut inner = self.cell_set(place);
        let is_quick_to_ask = !matches!(inner, CellSet::Near { .. } | CellSet::Both(..))
            && !matches!(inner, CellSet::Under(PieceSet::In(..)));
        if radius > MAX_LOOKING_RADIUS || !is_quick_to_ask {
            inner = CellSet::Listed(self.list_cells(&inner));
        }
        CellSet::Near { inner: Box::new(inner), radius, has_inner }
    }

    /// The cell beside each unit, some sixths of a turn round from the way that it faces.
    fn faced_by(&mut self, who: &Who, sixths: i32) -> CellSet<'a> {
        let mut cells = Vec::new();
        for piece in self.pieces(who) {
            if let Some(unit) = self.game.units.actor(piece.id) {
                cells.push(piece.cell.neighbor(unit.body.direction().rotated(sixths)));
            }
        }
        CellSet::of(cells)
    }

    fn beyond(&mut self, place: &Place, from: &Place) -> CellSet<'a> {
        let cells = self.cells(place);
        let sources = self.cells(from);
        let mut beyond = Vec::new();
        for cell in cells {
            if self.room_to_grow() == 0 {
                break;
            }
            beyond.extend(self.away_from(&sources, cell).map(|away| cell.neighbor(away)));
        }
        CellSet::of(beyond)
    }

    /// The direction that leads most straight away from the nearest of some cells. A cell that is one
    /// of those has none.
    pub fn away_from(&mut self, sources: &[Hex], cell: Hex) -> Option<Direction> {
        self.work += sources.len() / 16;
        let source = sources.iter().copied().min_by_key(|source| source.distance(cell))?;
        if source == cell {
            return None;
        }
        let is_step = |direction: &Direction| direction.step() == cell - source;
        let exact = Direction::ALL.into_iter().find(is_step);
        Some(exact.unwrap_or_else(|| Direction::nearest(angle_of((cell - source).center()))))
    }

    /// From the first cell of one place to each cell of another.
    fn line(&mut self, from: &Place, to: &Place) -> CellSet<'a> {
        let start = self.cells(from).first().copied();
        let ends = self.cells(to);
        let mut cells = Vec::new();
        for (start, end) in ends.into_iter().filter_map(|end| Some((start?, end))) {
            let line: Vec<Hex> = start.line_to(end).skip(1).take(self.room_to_grow()).collect();
            self.work += line.len();
            cells.extend(line);
        }
        CellSet::of(cells)
    }

    /// A start that is not itself on the ground still reaches the ground beside it.
    fn joined(&mut self, ground: &Place, start: &Place) -> CellSet<'a> {
        let ground = self.cell_set(ground);
        let mut to_visit = self.cells(start);
        let mut seen: HexSet = to_visit.iter().copied().collect();
        let mut joined: Vec<Hex> = Vec::new();
        for &cell in &to_visit {
            if self.has_cell(&ground, cell) {
                joined.push(cell);
            }
        }
        let most = joined.len() + self.room_to_grow();
        let mut next = 0;
        while next < to_visit.len() && joined.len() < most {
            for neighbor in to_visit[next].neighbors() {
                if seen.insert(neighbor) && self.has_cell(&ground, neighbor) {
                    joined.push(neighbor);
                    to_visit.push(neighbor);
                }
            }
            next += 1;
        }
        self.work += seen.len();
        CellSet::of(joined)
    }

    /// Of several that are as near, it is the first.
    fn nearest_cell(&mut self, place: &Place) -> Option<Hex> {
        if let Some(who) = as_who(place) {
            return self.nearest_piece(&who).map(|piece| piece.cell);
        }
        let origin = self.origin().unwrap_or(Hex::ZERO);
        let set = self.cell_set(place);
        let distance = self.distance_to(origin, &set)?;
        if distance > MAX_WITHIN_CELLS as u32 {
            return self.list_cells(&set).into_iter().find(|it| it.distance(origin) == distance);
        }
        origin.ring(distance).filter(|&cell| self.has_cell(&set, cell)).min()
    }
}

/// The pieces that a place such as `foe in forest` is the cells of.
fn as_who(place: &Place) -> Option<Who> {
    match place {
        Place::Of(who) => Some(who.clone()),
        Place::Both(first, second) => Some(Who::In(Box::new(as_who(first)?), second.clone())),
        _ => None,
    }
}

/// The cells that a `warn of` has marked, as they are now.
pub(in crate::sim) fn warned_cells(game: &GameState) -> Vec<Hex> {
    let mut cells = Vec::new();
    for warning in &game.schedule.warnings {
        cells.extend(Evaluator::without_dice(game, warning.context).cells(&warning.place));
    }
    cells
}
