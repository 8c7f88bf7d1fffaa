//! Guesses how a sheet is cut into tiles, from where it is clear.

use super::bitmap::Bitmap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slicing {
    pub size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
}

impl Slicing {
    pub fn guess(sheet: &Bitmap) -> Self {
        let mut columns = vec![0; sheet.width as usize];
        let mut rows = vec![0; sheet.height as usize];
        for (index, _) in sheet.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            columns[index % sheet.width as usize] += 1;
            rows[index / sheet.width as usize] += 1;
        }
        match (spaced(&columns), spaced(&rows)) {
            (Some((margin, width, spacing)), Some((top, height, gap)))
                if (margin, spacing) == (top, gap) =>
            {
                Self { size: [width, height], margin, spacing }
            }
            _ => Self { size: [period(&columns), period(&rows)], margin: 0, spacing: 0 },
        }
    }

    /// The size of a sprite's frames, if it has several. They are seldom spaced, and mostly square.
    pub fn guess_frames(sheet: &Bitmap) -> Option<[u32; 2]> {
        let is_alike = |side: u32| {
            // In a grid of frames, the outline comes round again from each frame to the next.
            let is_solid = |x: u32, y: u32| sheet.at(x as i32, y as i32)[3] > 0;
            let pixels = (0..sheet.height).flat_map(|y| (0..sheet.width).map(move |x| (x, y)));
            let mut solid = 0;
            let mut shared = 0;
            for (x, y) in pixels.filter(|&(x, y)| is_solid(x, y)) {
                let (next_x, next_y) = if side < sheet.width {
                    ((x + side) % sheet.width, y)
                } else {
                    (x, (y + side) % sheet.height)
                };
                solid += 1;
                shared += u32::from(is_solid(next_x, next_y));
            }
            let has_clear_corners = (0..sheet.width).step_by(side as usize).all(|x| {
                (0..sheet.height).step_by(side as usize).filter(|&y| is_solid(x, y)).count() as u32
                    * 4
                    <= sheet.height / side
            });
            has_clear_corners && 10 * shared >= 7 * solid
        };
        let divides =
            |side: &u32| sheet.width.is_multiple_of(*side) && sheet.height.is_multiple_of(*side);
        let sides = (12..sheet.width.max(sheet.height)).filter(divides);
        sides.into_iter().find(|&side| is_alike(side)).map(|side| [side; 2])
    }

    /// The parts that are not blank, in reading order.
    pub fn rects<'a>(self, sheet: &'a Bitmap) -> impl Iterator<Item = [u32; 4]> + 'a {
        let [width, height] = self.size;
        let starts = move |length: u32, end: u32| {
            (self.margin..(end + 1).saturating_sub(length))
                .step_by((length + self.spacing).max(1) as usize)
        };
        let all = starts(height, sheet.height).flat_map(move |top| {
            starts(width, sheet.width).map(move |left| [left, top, width, height])
        });
        all.filter(|&[left, top, width, height]| {
            (top..top + height)
                .any(|y| (left..left + width).any(|x| sheet.at(x as i32, y as i32)[3] > 0))
        })
    }
}

/// The margin, length and spacing of equal runs with equal gaps between them.
fn spaced(counts: &[u32]) -> Option<(u32, u32, u32)> {
    let runs =
        Vec::from_iter(counts.chunk_by(|a, b| (*a > 0) == (*b > 0)).map(|run| run.len() as u32));
    let has_margin = counts[0] == 0;
    let (margin, runs) = if has_margin { (runs[0], &runs[1..]) } else { (0, &runs[..]) };
    let &[length, gap, again, ..] = runs else { return None };
    (length == again && length >= 8 && gap * 4 < length && margin <= gap)
        .then_some((margin, length, gap))
}

/// The shortest equal parts whose borders are about as clear as any are, or else the whole length.
fn period(counts: &[u32]) -> u32 {
    let mean = counts.iter().sum::<u32>() as f32 / counts.len() as f32;
    let on_borders = |part: usize| {
        let borders = (part..counts.len()).step_by(part).map(|at| counts[at - 1].min(counts[at]));
        borders.max().unwrap_or(0) as f32
    };
    let at_ends = counts[0].max(counts[counts.len() - 1]) as f32;
    let is_cut = |&part: &usize| {
        counts.len().is_multiple_of(part)
            && on_borders(part) < (0.9 * mean).min(2.0 * at_ends + 0.25 * mean)
    };
    (8..counts.len()).find(is_cut).unwrap_or(counts.len()) as u32
}

/// Whether a hexagon's picture has a corner at the bottom, and not a side.
pub(crate) fn looks_pointy(tile: &Bitmap) -> bool {
    let covered = |y: i32| (0..tile.width as i32).filter(|&x| tile.at(x, y)[3] > 127).count();
    let lowest = (0..tile.height as i32).rev().map(covered).find(|&count| count > 0);
    lowest.is_some_and(|count| 4 * count < tile.width as usize)
}
