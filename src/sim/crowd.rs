//! Finds who is near a cell, among any number of units.

use super::components::UnitId;
use crate::hex::Hex;
use crate::level::Level;
use crate::nav::can_see;

/// Units are sorted into columns this many cells wide, and by row within each.
const COLUMN_CELLS: i32 = 8;
/// How many of the nearest are tried in each band of distance, which bounds a look into a crowd.
const GLANCES: usize = 16;
/// Beyond this many cells a look is a far one.
pub(super) const NEAR_CELLS: u32 = 13;
/// A far look at a crowd larger than this sees only one unit in each square of a column's width.
const THRONG: usize = 256;

#[derive(Default)]
pub(super) struct Crowd {
    all: Columns,
    /// For far looks, in a throng.
    thinned: Option<Columns>,
}

#[derive(Default)]
struct Columns(Vec<(u64, UnitId, Hex)>);

/// Sorts by column and then by row.
fn key(column: i32, row: i32) -> u64 {
    ((i64::from(column) << 32) + i64::from(row)) as u64 ^ 1 << 63
}

fn column_of(q: i32) -> i32 {
    q.div_euclid(COLUMN_CELLS)
}

impl FromIterator<(UnitId, Hex)> for Crowd {
    fn from_iter<I: IntoIterator<Item = (UnitId, Hex)>>(members: I) -> Self {
        let keyed = members.into_iter().map(|(id, at)| (key(column_of(at.q), at.r), id, at));
        let mut all = Columns(keyed.collect());
        all.0.sort_unstable_by_key(|&(key, ..)| key);
        let square = |at: Hex| (column_of(at.q), column_of(at.r));
        let thinned = (all.0.len() > THRONG).then(|| {
            let squares = all.0.chunk_by(|a, b| square(a.2) == square(b.2));
            Columns(squares.filter_map(|it| it.iter().copied().min_by_key(|it| it.1)).collect())
        });
        Self { all, thinned }
    }
}

impl Columns {
    /// Each with its distance, in no set order.
    fn near(&self, center: Hex, radius: u32) -> impl Iterator<Item = (u32, UnitId, Hex)> {
        let reach = radius.min(Hex::LIMIT as u32) as i32;
        let [first, last] = [-reach, reach].map(|it| column_of(center.q + it));
        let ends = self.0.first().zip(self.0.last());
        let (least, most) = ends.map_or((0, -1), |(a, b)| (column_of(a.2.q), column_of(b.2.q)));
        let strips = (first.max(least)..=last.min(most)).flat_map(move |column| {
            let [top, bottom] = [-reach, reach].map(|it| key(column, center.r + it));
            let start = self.0.partition_point(|&(key, ..)| key < top);
            self.0[start..].iter().take_while(move |&&(key, ..)| key <= bottom)
        });
        let measured = strips.map(move |&(_, id, cell)| (cell.distance(center), id, cell));
        measured.filter(move |&(distance, ..)| distance <= radius)
    }
}

impl Crowd {
    /// The nearest that can be seen from a cell, other than the one who looks.
    pub fn nearest_in_sight(
        &self,
        level: &Level,
        (looker, from): (UnitId, Hex),
        sight_cells: u32,
    ) -> Option<UnitId> {
        let (mut inner, mut outer) = (0, sight_cells.min(4));
        loop {
            let columns = self.thinned.as_ref().filter(|_| inner > NEAR_CELLS).unwrap_or(&self.all);
            let mut band: Vec<(u32, UnitId, Hex)> = Vec::new();
            let beyond = |&(far, id, _): &(u32, UnitId, Hex)| far >= inner && id != looker;
            columns.near(from, outer).filter(beyond).for_each(|it| band.push(it));
            if band.len() > GLANCES {
                band.select_nth_unstable(GLANCES);
                band.truncate(GLANCES);
            }
            band.sort_unstable();
            let seen = band.into_iter().find(|&(.., cell)| can_see(level, from, cell));
            if seen.is_some() || outer == sight_cells {
                return seen.map(|(_, id, _)| id);
            }
            (inner, outer) = (outer + 1, sight_cells.min(outer + outer / 2));
        }
    }
}
