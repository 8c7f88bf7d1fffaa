//! An entity for each cell near the camera that is painted or on a shore.

use glam::DVec2;
use hecs::{Entity, World};

use super::camera::{Camera, cells_between};
use super::colors::{CellColor, Colors, OPEN_SEA};
use crate::art::{Line, Lines, Sprite};
use crate::hex::{Hex, HexMap};
use crate::level::Level;

/// Cells this far outside the view can still reach into it with their scenery.
pub(super) const OVERHANG: f64 = 1.5;
/// How much more is kept, so that a slow pan has nothing to do on most frames.
const SLACK: f64 = 4.0;

/// With the cell's `Hex`, all that is needed to draw it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct CellLook {
    pub own: CellColor,
    /// In the order of `Direction::ALL`.
    pub neighbors: [CellColor; 6],
    pub scenery: Option<Sprite>,
    /// If it is a road, a river or a wall.
    pub line: Option<Line>,
}

/// Tags a cell whose look has to be looked up again.
struct Stale;

#[derive(Default)]
pub(super) struct CellEntities {
    entities: HexMap<Entity>,
    /// The part of the world that they cover.
    area: Option<(DVec2, DVec2)>,
    /// The level that they show.
    level: Level,
}

impl CellEntities {
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Catches up with the level and the camera, and returns how many cells it had to refresh.
    pub fn sync(&mut self, world: &mut World, level: &Level, camera: &Camera) -> usize {
        if !level.palette.is_clone_of(&self.level.palette) {
            self.clear(world);
        }
        let earlier = std::mem::replace(&mut self.level, level.clone());
        if let Some(area) = self.area {
            let touched = level.cells.changes(&earlier.cells).map(|(cell, ..)| cell);
            let near = touched.filter(|&cell| holds((area.0 - 4.0, area.1 + 4.0), cell));
            // A cell decides what is under its neighbours' lines, which blends into theirs.
            for cell in near.flat_map(|cell| cell.within(2)).filter(|&cell| holds(area, cell)) {
                self.tag(world, cell);
            }
        }
        self.cover(world, camera);
        self.refresh(world)
    }

    pub fn clear(&mut self, world: &mut World) {
        for (_, entity) in std::mem::take(self).entities {
            let _ = world.despawn(entity);
        }
    }

    fn cover(&mut self, world: &mut World, camera: &Camera) {
        let is_inside = |inner: (DVec2, DVec2), outer: (DVec2, DVec2)| {
            inner.0.cmpge(outer.0).all() && inner.1.cmple(outer.1).all()
        };
        let needed = camera.bounds(OVERHANG);
        let plenty = camera.bounds(OVERHANG + 3.0 * SLACK);
        if self.area.is_some_and(|area| is_inside(needed, area) && is_inside(area, plenty)) {
            return;
        }
        let area = camera.bounds(OVERHANG + SLACK);
        self.entities.retain(|&cell, entity| holds(area, cell) || world.despawn(*entity).is_err());
        let earlier = self.area.replace(area);
        for cell in cells_between(area).filter(|&cell| !earlier.is_some_and(|it| holds(it, cell))) {
            if cell.within(1).any(|near| self.level.cells.get(near).is_some()) {
                self.tag(world, cell);
            }
        }
    }

    fn tag(&mut self, world: &mut World, cell: Hex) {
        let spawn = || world.spawn((cell, CellLook::default(), Stale));
        let entity = *self.entities.entry(cell).or_insert_with(spawn);
        let _ = world.insert_one(entity, Stale);
    }

    fn refresh(&mut self, world: &mut World) -> usize {
        let stale = world.query_mut::<(Entity, &Hex)>().with::<&Stale>();
        let stale: Vec<(Entity, Hex)> = stale.into_iter().map(|(it, &cell)| (it, cell)).collect();
        let colors = Colors::of(&self.level, false);
        let lines = Lines::of(&self.level);
        let color = |cell: Hex| colors.get(cell, lines.ground(cell, self.level.cells.get(cell)));
        for &(entity, cell) in &stale {
            let terrain = self.level.terrain_at(cell);
            let line = lines.at(cell);
            let look = CellLook {
                own: color(cell),
                neighbors: cell.neighbors().map(color),
                line,
                scenery: terrain
                    .filter(|_| line.is_none())
                    .and_then(|it| Sprite::decorating(it.decoration, cell)),
            };
            if terrain.is_none() && look.neighbors == [OPEN_SEA; 6] {
                self.entities.remove(&cell);
                let _ = world.despawn(entity);
            } else {
                let _ = world.exchange_one::<Stale, _>(entity, look);
            }
        }
        stale.len()
    }
}

fn holds((least, most): (DVec2, DVec2), cell: Hex) -> bool {
    cell.center().cmpge(least).all() && cell.center().cmple(most).all()
}
