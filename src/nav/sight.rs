//! What terrain hides, and what blows it stops.

use glam::DVec2;

use crate::hex::{Direction, Hex, SQRT_3};
use crate::level::Level;

/// Whether no blocking cell lies between two cells. The answer is the same both ways round.
///
/// The ends themselves never block, so a wall can be seen. A line that runs exactly between two
/// cells may pass on either side.
pub fn can_see(level: &Level, a: Hex, b: Hex) -> bool {
    // One fixed order of the ends makes rounding, and so the answer, symmetric.
    let (from, to) = (a.min(b), a.max(b));
    [1.0, -1.0].into_iter().any(|lean| {
        from.leaning_line_to(to, lean).all(|cell| cell == from || cell == to || !level.blocks(cell))
    })
}

/// Whether a segment stays out of blocking cells. Its ends are measured from `origin`'s centre.
pub(crate) fn is_clear_between(level: &Level, origin: Hex, from: DVec2, to: DVec2) -> bool {
    let span = to - from;
    let mut cell = Hex::at(from);
    loop {
        // Leave each cell by the side that the segment meets first.
        let exits = Direction::ALL.into_iter().filter_map(|side| {
            let outward = side.step().center() / SQRT_3;
            let (speed, gap) =
                (span.dot(outward), SQRT_3 / 2.0 - (from - cell.center()).dot(outward));
            (speed > 1e-12).then(|| (gap / speed, side))
        });
        match exits.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((share, side)) if share < 1.0 => cell = cell.neighbor(side),
            _ => return true,
        }
        if level.blocks(origin + cell) {
            return false;
        }
    }
}
