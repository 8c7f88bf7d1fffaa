//! What terrain hides, and what blows it stops.

use glam::DVec2;

use crate::hex::{Direction, Hex, SQRT_3};
use crate::level::Level;

/// Whether no blocking cell lies between two cells. The answer is the same both ways round.
///
/// The ends themselves never block, so a wall can be seen. A line that runs exactly between two
/// cells may pass on either side.
pub fn can_see(level: &Level, a: Hex, b: Hex) -> bool {
    can_see_past(|cell| level.blocks(cell), a, b)
}

/// Every cell within a radius, at most 256, that is seen by the rule of [`can_see`].
///
/// ```
/// use hexisle::{hex::Hex, nav::field_of_view};
///
/// let pillar = Hex::new(0, 1);
/// let seen = field_of_view(Hex::ZERO, 3, |cell| cell == pillar);
/// assert!(seen.contains(&pillar) && !seen.contains(&Hex::new(0, 2)));
/// ```
pub fn field_of_view(from: Hex, radius: u32, blocks: impl Fn(Hex) -> bool) -> Vec<Hex> {
    let radius = radius.min(256);
    // The walls are looked up once, since each is crossed by many lines.
    let side = 2 * radius as usize + 1;
    let index = |cell: Hex| {
        let at = cell - from + Hex::new(radius as i32, radius as i32);
        at.r as usize * side + at.q as usize
    };
    let mut walls = vec![false; side * side];
    let mut nearest = u32::MAX;
    for cell in from.within(radius).skip(1).filter(|&cell| blocks(cell)) {
        walls[index(cell)] = true;
        nearest = nearest.min(cell.distance(from));
    }
    let is_seen = |&cell: &Hex| {
        cell.distance(from) <= nearest || can_see_past(|it| walls[index(it)], from, cell)
    };
    from.within(radius).filter(is_seen).collect()
}

fn can_see_past(blocks: impl Fn(Hex) -> bool, a: Hex, b: Hex) -> bool {
    // One fixed order of the ends makes rounding, and so the answer, symmetric.
    let from = a.min(b);
    let to = a.max(b);
    [1.0, -1.0].into_iter().any(|lean| {
        from.leaning_line_to(to, lean).all(|cell| cell == from || cell == to || !blocks(cell))
    })
}

/// Whether a segment stays out of blocking cells. Its ends are measured from `origin`'s centre.
pub(crate) fn is_clear_between(level: &Level, origin: Hex, from: DVec2, to: DVec2) -> bool {
    first_wall_between(level, origin, from, to).is_none()
}

/// The first blocking cell that a segment enters, and at what share of its length.
pub(crate) fn first_wall_between(
    level: &Level,
    origin: Hex,
    from: DVec2,
    to: DVec2,
) -> Option<(Hex, f64)> {
    let span = to - from;
    let mut cell = Hex::at(from);
    loop {
        // Leave each cell by the side that the segment meets first.
        let exits = Direction::ALL.into_iter().filter_map(|side| {
            let outward = side.step().center() / SQRT_3;
            let speed = span.dot(outward);
            let gap = SQRT_3 / 2.0 - (from - cell.center()).dot(outward);
            (speed > 1e-12).then(|| (gap / speed, side))
        });
        let (share, side) = exits.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 < 1.0)?;
        cell = cell.neighbor(side);
        if level.blocks(origin + cell) {
            return Some((origin + cell, share));
        }
    }
}
