//! Roads, rivers and walls. Where one is a cell wide it is drawn as a line that joins its
//! neighbours, over the ground that it crosses. Where it is wider it stays whole hexagons.

use glam::DVec2;

use crate::hex::{Direction, Hex};
use crate::level::{Cell, Decoration, Level, Terrain, TerrainId};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sort {
    Ground,
    Road,
    Water,
    Wall,
    Void,
}

/// A line with round ends, from a cell's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub from: DVec2,
    pub to: DVec2,
    pub width: f64,
    pub color: [u8; 3],
    /// Those of all cells are drawn in this order, so that edges never cross what they join.
    pub depth: u8,
}

/// How one narrow cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Line {
    /// What is drawn below it.
    pub under: TerrainId,
    sort: Sort,
    color: [u8; 3],
    /// A bit for each side that it leaves by.
    sides: u8,
    /// For a bridge, the sides that the water leaves by, and its colour.
    water: Option<(u8, [u8; 3])>,
    /// For each side at which its river meets open water, that water's colour.
    mouths: [Option<[u8; 3]>; 6],
}

/// Knows which of a level's terrains make lines.
pub(crate) struct Lines<'a> {
    level: &'a Level,
    sorts: Vec<Sort>,
}

impl<'a> Lines<'a> {
    pub fn of(level: &'a Level) -> Self {
        // Indoors the first terrain is the floor, and walls are the solid stuff that rooms are cut from.
        let is_indoors = level.settings.is_void;
        let floor = level.terrains().next().map(|it| it.1);
        let sort = |terrain: &Terrain| match terrain.decoration {
            _ if !terrain.pictures.is_empty() => Sort::Void,
            _ if terrain.sail.is_some() => Sort::Water,
            Decoration::Cobbles if !is_indoors || floor != Some(terrain) => Sort::Road,
            Decoration::Bricks if !is_indoors => Sort::Wall,
            _ => Sort::Ground,
        };
        let outside = if level.settings.is_void { Sort::Void } else { Sort::Water };
        Self {
            level,
            sorts: level
                .palette
                .table(|cell| cell.and_then(|id| level.palette.get(id)).map_or(outside, sort)),
        }
    }

    fn sort(&self, cell: Cell) -> Sort {
        self.sorts[TerrainId::number(cell)]
    }

    /// The terrain to draw a cell's hexagon with. `own` is the cell's.
    pub fn ground(&self, cell: Hex, own: Cell) -> Cell {
        self.plain(cell, own).map(|line| line.under).or(own)
    }

    pub fn at(&self, cell: Hex) -> Option<Line> {
        let mut line = self.plain(cell, self.level.cells.get(cell))?;
        for side in Direction::ALL {
            let neighbor = cell.neighbor(side);
            let terrain = self.level.cells.get(neighbor);
            let beyond = self.plain(neighbor, terrain);
            let sides_under_bridge =
                beyond.and_then(|beyond| beyond.water).map_or(0, |(sides, _)| sides);
            if line.sort == Sort::Water && has(sides_under_bridge, side.rotated(3)) {
                line.sides |= 1 << side as u8;
            }
            let is_open_water = beyond.is_none() && self.sort(terrain) == Sort::Water;
            if is_open_water && line.river().is_some_and(|(sides, _)| has(sides, side)) {
                let own = terrain.and_then(|id| self.level.palette.get(id));
                line.mouths[side as usize] = Some(own.map_or(super::SEA, |terrain| terrain.color));
            }
        }
        Some(line)
    }

    fn sides_of(&self, cell: Hex, wanted: Sort) -> u8 {
        let is_wanted =
            cell.neighbors().map(|near| self.sort(self.level.cells.get(near)) == wanted);
        (0..6).fold(0, |bits, side| bits | u8::from(is_wanted[side]) << side)
    }

    /// Whether water beside a cell is more than a river, or a road there more than a lane.
    fn opens_wide(&self, cell: Hex, sort: Sort) -> bool {
        cell.neighbors().into_iter().any(|near| {
            self.sort(self.level.cells.get(near)) == sort && !is_narrow(self.sides_of(near, sort))
        })
    }

    /// Without the sides by which a river runs under a bridge.
    fn plain(&self, cell: Hex, own: Cell) -> Option<Line> {
        let sort = Some(self.sort(own))
            .filter(|it| matches!(it, Sort::Road | Sort::Water | Sort::Wall))?;
        let color = self.level.palette.get(own?)?.color;
        let around = cell.neighbors().map(|near| self.level.cells.get(near));
        let sides_of = |wanted: Sort| self.sides_of(cell, wanted);
        let sides = sides_of(sort);
        let wet = sides_of(Sort::Water);
        let is_at_sea = around.iter().any(Option::is_none);
        let is_line = is_narrow(sides) && sides != 0;
        // A cove belongs to its lake, and a corner to its square.
        let is_nook = match sort {
            Sort::Water => runs(sides) < sides.count_ones().max(2),
            _ => runs(sides) == 1 && sides.count_ones() == 2,
        };
        let is_line = is_line && !(is_nook && self.opens_wide(cell, sort));
        if !is_line || sides_of(Sort::Void) != 0 || (is_at_sea && sort == Sort::Water) {
            return None;
        }
        let commonest = |wanted: &dyn Fn(&Terrain, Sort) -> bool| {
            let fits = |id: &TerrainId| {
                self.level.palette.get(*id).is_some_and(|it| wanted(it, self.sort(Some(*id))))
            };
            let rank = |id: &TerrainId| {
                (
                    self.level.cost_of(Some(*id), Default::default()).is_some(),
                    around.iter().filter(|it| **it == Some(*id)).count(),
                )
            };
            around.into_iter().flatten().filter(fits).max_by_key(rank)
        };
        let land = commonest(&|_, sort| sort == Sort::Ground);
        let water = commonest(&|_, sort| sort == Sort::Water);
        let paving = || commonest(&|_, its| its == Sort::Road && sort == Sort::Wall);
        let land = land.filter(|_| {
            !(sort == Sort::Road && is_crossed(sides, wet) && self.opens_wide(cell, Sort::Water))
        });
        let under = land.or(water.filter(|_| sort == Sort::Road)).or_else(paving)?;
        let is_bridge = sort == Sort::Road && (land.is_none() || is_crossed(sides, wet));
        let water_color =
            water.and_then(|id| self.level.palette.get(id)).map_or(super::SEA, |it| it.color);
        Some(Line {
            under,
            sort,
            color,
            sides: without_loops(sides),
            water: is_bridge.then_some((if land.is_some() { wet } else { 0 }, water_color)),
            mouths: [None; 6],
        })
    }
}

fn has(sides: u8, side: Direction) -> bool {
    sides >> side as u8 & 1 == 1
}

fn is_narrow(sides: u8) -> bool {
    sides.count_ones() <= 3 && runs(sides) + 1 >= sides.count_ones()
}

/// Three cells that all touch would make a tiny loop. Each such loop has one north-south side, and
/// both its ends leave that out.
fn without_loops(sides: u8) -> u8 {
    let bit = |side: Direction| 1 << side as u8;
    [Direction::N, Direction::S].into_iter().fold(sides, |kept, side| {
        let is_looped = sides & (bit(side.rotated(1)) | bit(side.rotated(-1))) != 0;
        if is_looped { kept & !bit(side) } else { kept }
    })
}

/// How many separate stretches of sides there are.
fn runs(sides: u8) -> u32 {
    (sides & !((sides << 1 | sides >> 5) & 63)).count_ones()
}

/// Whether there is water on both sides of a road.
fn is_crossed(road: u8, water: u8) -> bool {
    let mut met = Vec::from_iter(
        (0..6).filter(|side| (road | water) >> side & 1 == 1).map(|side| road >> side & 1),
    );
    met.dedup();
    met.len() >= 4
}

impl Line {
    /// The sides that its water leaves by, and that water's colour.
    fn river(&self) -> Option<(u8, [u8; 3])> {
        self.water.or((self.sort == Sort::Water).then_some((self.sides, self.color)))
    }

    /// A river widens toward open water and takes on its colour, which also hides the end of its bank.
    fn draw_mouths(&self, each: &mut dyn FnMut(Stroke)) {
        const DISCS: u32 = 6;
        let Some((_, own)) = self.river() else { return };
        for side in Direction::ALL {
            let Some(open) = self.mouths[side as usize] else { continue };
            for disc in 0..=DISCS {
                let share = f64::from(disc) / f64::from(DISCS);
                let mix = |channel: usize| {
                    f64::from(own[channel]) * (1.0 - share) + f64::from(open[channel]) * share
                };
                let color = [0, 1, 2].map(|channel| mix(channel) as u8);
                let at = side.step().center() * (0.25 + 0.4 * share);
                each(Stroke { from: at, to: at, width: 0.8 + 0.6 * share, color, depth: 2 });
            }
        }
    }
    /// `down` is the way that looks straight down.
    pub fn strokes(&self, down: DVec2, each: &mut dyn FnMut(Stroke)) {
        let shade =
            |color: [u8; 3], share: f64| color.map(|it| (f64::from(it) * share).min(255.0) as u8);
        let mut draw = |sides: u8, width: f64, color: [u8; 3], depth: u8, lift: f64| {
            for (from, to) in course(sides) {
                each(Stroke {
                    from: from - down * lift,
                    to: to - down * lift,
                    width,
                    color,
                    depth,
                });
            }
        };
        if let Some((sides, color)) = self.river() {
            draw(sides, 0.96, shade(color, 0.86), 0, 0.0);
            draw(sides, 0.8, color, 1, 0.0);
        }
        match self.sort {
            Sort::Road if self.water.is_some() => {
                draw(self.sides, 0.92, [0x58, 0x3c, 0x2a], 5, 0.0);
                draw(self.sides, 0.7, [0xb9, 0x8a, 0x58], 6, 0.0);
                for (from, to) in course(self.sides) {
                    let middle = (from + to) / 2.0;
                    let across = (to - from).normalize_or_zero().perp() * 0.34;
                    each(Stroke {
                        from: middle - across,
                        to: middle + across,
                        width: 0.06,
                        color: [0x7d, 0x58, 0x38],
                        depth: 7,
                    });
                }
            }
            Sort::Road => {
                draw(self.sides, 0.82, shade(self.color, 0.82), 3, 0.0);
                draw(self.sides, 0.66, shade(self.color, 1.05), 4, 0.0);
            }
            Sort::Wall => {
                draw(self.sides, 0.86, shade(self.color, 0.42), 8, -0.06);
                draw(self.sides, 0.76, shade(self.color, 0.68), 9, 0.1);
                draw(self.sides, 0.72, shade(self.color, 1.28), 10, 0.34);
                let top = -down * 0.34;
                each(Stroke {
                    from: top,
                    to: top,
                    width: 0.34,
                    color: shade(self.color, 0.95),
                    depth: 11,
                });
            }
            _ => {}
        }
        self.draw_mouths(each);
    }
}

/// Two sides are joined by a curve, and any other number meet in the middle.
fn course(sides: u8) -> Vec<(DVec2, DVec2)> {
    let used = Direction::ALL.into_iter().filter(|&side| sides >> side as u8 & 1 == 1);
    let ends = Vec::from_iter(used.map(|side| side.step().center() / 2.0));
    let [from, to] = ends[..] else {
        return ends.into_iter().map(|end| (DVec2::ZERO, end)).collect();
    };
    let at = |step: u32| {
        from * (f64::from(3 - step) / 3.0).powi(2) + to * (f64::from(step) / 3.0).powi(2)
    };
    (0..3).map(|step| (at(step), at(step + 1))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::tests::{meadow, paint};

    #[test]
    fn a_road_bridges_a_river_and_a_square_or_a_lake_stays_whole() {
        let mut level = meadow(9);
        paint(
            &mut level,
            Hex::new(0, -9).line_to(Hex::new(0, 4)).chain(Hex::new(0, 6).within(1)),
            "shallows",
        );
        paint(
            &mut level,
            Hex::new(-5, 0).line_to(Hex::new(4, 0)).chain(Hex::new(6, 0).within(1)),
            "road",
        );
        let lines = Lines::of(&level);
        let grass = level.terrain_named("grass").unwrap();
        let seen = |q, r| {
            lines
                .at(Hex::new(q, r))
                .map(|it| (it.under == grass, it.sides.count_ones(), it.water.is_some()))
        };
        assert_eq!(
            [seen(0, 0), seen(0, 1), seen(0, -1), seen(1, 0)],
            [true, false, false, false].map(|it| Some((true, 2, it)))
        );
        assert_eq!([seen(6, 0), seen(0, 6), seen(0, -9), seen(2, 2)], [None; 4]);
        let mouths = |r| lines.at(Hex::new(0, r)).unwrap().mouths.iter().flatten().count();
        assert_eq!([mouths(-8), mouths(-5)], [1, 0], "a river opens into the sea");
        paint(&mut level, [Hex::new(-2, 7)], "shallows");
        assert_eq!(Lines::of(&level).at(Hex::new(-2, 7)), None, "a cove is no river");
        paint(&mut level, [Hex::new(7, -2)], "road");
        assert_eq!(Lines::of(&level).at(Hex::new(7, -2)), None, "a square's corner is no lane");
    }

    #[test]
    fn three_cells_that_touch_make_a_bend_and_a_wide_river_runs_whole_under_its_bridge() {
        let mut level = meadow(9);
        let corner = [Hex::new(5, 0), Hex::new(5, 1), Hex::new(6, 0)];
        paint(&mut level, Hex::ZERO.within(8).filter(|it| it.q == 0 || it.q == -1), "shallows");
        paint(&mut level, Hex::new(-3, 0).line_to(Hex::new(2, 0)).chain(corner), "road");
        let lines = Lines::of(&level);
        assert_eq!(corner.map(|it| lines.at(it).unwrap().sides.count_ones()), [1, 1, 2]);
        assert_eq!(Some(lines.at(Hex::ZERO).unwrap().under), level.terrain_named("shallows"));
        assert!(Hex::ZERO.within(6).all(|it| it.r == 0 || it.q > 0 || lines.at(it).is_none()));
    }
}
