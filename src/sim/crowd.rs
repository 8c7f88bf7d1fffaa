//! Finds who is near a cell, among any number of units.

use super::components::UnitId;
use crate::hex::Hex;
use crate::level::Level;
use crate::nav::can_see;

/// Units are sorted into columns this many cells wide, and by row within each.
const COLUMN_CELLS: i32 = 8;
/// How many of the nearest are tried in each band of distance, which bounds a look into a crowd.
const GLANCES: usize = 16;

#[derive(Default)]
pub(super) struct Crowd(Vec<((i32, i32), UnitId, Hex)>);

impl FromIterator<(UnitId, Hex)> for Crowd {
    fn from_iter<I: IntoIterator<Item = (UnitId, Hex)>>(members: I) -> Self {
        let keyed =
            members.into_iter().map(|(id, at)| ((at.q.div_euclid(COLUMN_CELLS), at.r), id, at));
        let mut members: Vec<((i32, i32), UnitId, Hex)> = keyed.collect();
        members.sort_unstable_by_key(|&(key, ..)| key);
        Self(members)
    }
}

impl Crowd {
    /// Each with its distance, in no set order.
    pub fn near(&self, center: Hex, radius: u32) -> impl Iterator<Item = (u32, UnitId, Hex)> {
        let reach = radius.min(Hex::LIMIT as u32) as i32;
        let [first, last] = [-reach, reach].map(|it| (center.q + it).div_euclid(COLUMN_CELLS));
        let (least, most) =
            self.0.first().zip(self.0.last()).map_or((0, -1), |(a, b)| (a.0.0, b.0.0));
        let strips = (first.max(least)..=last.min(most)).flat_map(move |column| {
            let start = self.0.partition_point(|&(key, ..)| key < (column, center.r - reach));
            self.0[start..].iter().take_while(move |&&(key, ..)| key <= (column, center.r + reach))
        });
        let measured = strips.map(move |&(_, id, cell)| (cell.distance(center), id, cell));
        measured.filter(move |&(distance, ..)| distance <= radius)
    }

    /// The nearest that can be seen from a cell, other than the one who looks.
    pub fn nearest_in_sight(
        &self,
        level: &Level,
        (looker, from): (UnitId, Hex),
        sight_cells: u32,
    ) -> Option<UnitId> {
        let (mut inner, mut outer) = (0, sight_cells.min(4));
        loop {
            let band = self.near(from, outer).filter(|&(far, id, _)| far >= inner && id != looker);
            let mut band: Vec<(u32, UnitId, Hex)> = band.collect();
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
