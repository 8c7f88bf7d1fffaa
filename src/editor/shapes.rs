//! The cells that the drawing tools cover.

use glam::DVec2;

use crate::hex::{Hex, HexSet};
use crate::level::{CHUNK_SIDE, Level, cell_in_chunk};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Symmetry {
    #[default]
    Off,
    Mirror,
    Two,
    Three,
    Six,
}

impl Symmetry {
    pub const ALL: [Self; 5] = [Self::Off, Self::Mirror, Self::Two, Self::Three, Self::Six];

    /// How many images a cell has, itself included.
    pub fn count(self) -> i32 {
        [1, 2, 2, 3, 6][self as usize]
    }

    /// Image 0 is the cell itself.
    pub fn image(self, index: i32, center: Hex, cell: Hex) -> Hex {
        match self {
            Self::Mirror if index == 1 => center + (cell - center).mirrored(),
            _ => center + (cell - center).rotated(index * 6 / self.count()),
        }
    }
}

/// A round brush dragged along a line. After its first dab, only its rim covers anything new.
pub(crate) fn thick_line(from: Hex, to: Hex, radius: u32) -> impl Iterator<Item = Hex> {
    from.within(radius).chain(from.line_to(to).skip(1).flat_map(move |cell| cell.ring(radius)))
}

/// The painted cells and pieces whose centres lie in the box that two cells span.
pub(super) fn contents_between(level: &Level, a: Hex, b: Hex) -> impl Iterator<Item = Hex> {
    let shown = move |cell: Hex| level.turn().rotate(cell.center());
    let least = shown(a).min(shown(b)) - 0.1;
    let most = shown(a).max(shown(b)) + 0.1;
    let overlaps = move |from: DVec2, to: DVec2| from.cmple(most).all() && to.cmpge(least).all();
    let span = DVec2::splat(Hex::new(CHUNK_SIDE, CHUNK_SIDE).center().length());
    let chunks = level.cells.keys().into_iter().filter(move |&key| {
        let corner = shown(cell_in_chunk(key, 0));
        overlaps(corner - span, corner + span)
    });
    let painted = chunks.flat_map(|key| level.cells.painted_in(key)).map(|(cell, _)| cell);
    let all = painted.chain(level.piece_cells());
    all.filter(move |cell| overlaps(shown(*cell), shown(*cell)))
}

/// The cell nearest the mean of some cells.
pub(super) fn middle_of(cells: &HexSet) -> Hex {
    Hex::at(cells.iter().map(|cell| cell.center()).sum::<DVec2>() / cells.len().max(1) as f64)
}

/// A cell's place among the staggered lines of the picture: which line, and how far along it.
fn staggered(cell: Hex, is_pointy: bool) -> (i32, i32) {
    if is_pointy { Hex::new(cell.r, cell.q) } else { cell }.to_offset()
}

/// Its columns and rows.
pub(crate) fn rectangle_size(a: Hex, b: Hex, is_pointy: bool) -> [u32; 2] {
    let [a, b] = [a, b].map(|cell| staggered(cell, is_pointy));
    let [lines, along] = [a.0.abs_diff(b.0) + 1, a.1.abs_diff(b.1) + 1];
    if is_pointy { [along, lines] } else { [lines, along] }
}

/// With a `step` above 1, just a sample of its outline.
pub(super) fn rectangle(a: Hex, b: Hex, is_pointy: bool, step: usize) -> impl Iterator<Item = Hex> {
    let [a, b] = [a, b].map(|cell| staggered(cell, is_pointy));
    let lines = a.0.min(b.0)..=a.0.max(b.0);
    let first = a.1.min(b.1);
    let last = a.1.max(b.1);
    let cells = lines.clone().step_by(step).chain((step > 1).then_some(*lines.end())).flat_map(
        move |line| {
            let is_side = step == 1 || line == a.0 || line == b.0;
            (first..=last)
                .step_by(if is_side { step } else { (last - first).max(1) as usize })
                .map(move |along| Hex::from_offset(line, along))
        },
    );
    cells.map(move |cell| if is_pointy { Hex::new(cell.r, cell.q) } else { cell })
}

/// Whether a cell's centre lies in the box that two cells span.
pub(super) fn is_between(level: &Level, (a, b): (Hex, Hex), cell: Hex) -> bool {
    let [a, b, at] = [a, b, cell].map(|it| level.turn().rotate(it.center()));
    at.cmpge(a.min(b) - 0.1).all() && at.cmple(a.max(b) + 0.1).all()
}
