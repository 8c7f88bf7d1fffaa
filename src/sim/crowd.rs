//! Finds who is near a cell, among any number of units.

use super::ids::UnitId;
use crate::hex::Hex;
use crate::level::Level;
use crate::nav::can_see;
use crate::sorting::Sorting;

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

#[derive(Clone, Copy)]
struct Member {
    /// See [`sort_key`].
    key: u64,
    id: UnitId,
    cell: Hex,
}

/// Sorted by their keys.
#[derive(Default)]
struct Columns(Vec<Member>);

/// Sorts by column and then by row. Flipping the top bit makes negative numbers come first.
fn sort_key(column: i32, row: i32) -> u64 {
    ((i64::from(column) << 32) + i64::from(row)) as u64 ^ (1 << 63)
}

fn column_of(q: i32) -> i32 {
    q.div_euclid(COLUMN_CELLS)
}

impl Columns {
    /// The lowest id in each square of a column's width.
    fn thinned(&self) -> Self {
        let square_of = |member: &Member| (column_of(member.cell.q), column_of(member.cell.r));
        let squares = self.0.chunk_by(|a, b| square_of(a) == square_of(b));
        Self(squares.filter_map(|square| square.iter().copied().min_by_key(|it| it.id)).collect())
    }

    /// Calls `visit` with each member within a radius and its distance, in no set order.
    fn visit_near(&self, center: Hex, radius: u32, mut visit: impl FnMut(u32, &Member)) {
        let Some((first, last)) = self.0.first().zip(self.0.last()) else { return };
        let reach = radius.min(Hex::LIMIT as u32) as i32;
        let first_column = column_of(center.q - reach).max(column_of(first.cell.q));
        let last_column = column_of(center.q + reach).min(column_of(last.cell.q));
        for column in first_column..=last_column {
            let top = sort_key(column, center.r - reach);
            let bottom = sort_key(column, center.r + reach);
            let start = self.0.partition_point(|member| member.key < top);
            for member in self.0[start..].iter().take_while(|member| member.key <= bottom) {
                let distance = member.cell.distance(center);
                if distance <= radius {
                    visit(distance, member);
                }
            }
        }
    }
}

impl Crowd {
    pub fn of(members: impl Iterator<Item = (UnitId, Hex)>) -> Self {
        let keyed =
            members.map(|(id, cell)| Member { key: sort_key(column_of(cell.q), cell.r), id, cell });
        let mut all = Columns(keyed.collect());
        all.0.sort_on(|member| member.key);
        let thinned = (all.0.len() > THRONG).then(|| all.thinned());
        Self { all, thinned }
    }

    /// The nearest that can be seen from a cell, of those that are wanted. It looks in ever wider
    /// bands of distance, since most looks end nearby.
    pub fn nearest_in_sight(
        &self,
        level: &Level,
        from: Hex,
        sight_cells: u32,
        mut is_wanted: impl FnMut(UnitId) -> bool,
    ) -> Option<UnitId> {
        let mut inner = 0;
        let mut outer = sight_cells.min(4);
        loop {
            let columns = self.thinned.as_ref().filter(|_| inner > NEAR_CELLS).unwrap_or(&self.all);
            let mut band: Vec<(u32, UnitId, Hex)> = Vec::new();
            columns.visit_near(from, outer, |distance, member| {
                if distance >= inner && is_wanted(member.id) {
                    band.push((distance, member.id, member.cell));
                }
            });
            if band.len() > GLANCES {
                band.select_nth_unstable(GLANCES);
                band.truncate(GLANCES);
            }
            band.sort_unstable();
            let seen = band.into_iter().find(|&(_, _, cell)| can_see(level, from, cell));
            if seen.is_some() || outer == sight_cells {
                return seen.map(|(_, id, _)| id);
            }
            inner = outer + 1;
            outer = sight_cells.min(outer + outer / 2);
        }
    }
}
