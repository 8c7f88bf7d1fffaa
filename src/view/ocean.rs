//! The endless sea as a fixed number of tile entities, which leapfrog each other as the player moves.

use glam::{DVec2, IVec2};
use hecs::{Entity, World};
use rustc_hash::FxHashMap;

use super::camera::Camera;

/// A tile is a power of two in the world, and from this to twice this many points in the window.
const LEAST_TILE_POINTS: f64 = 256.0;

pub(super) struct OceanTile {
    pub key: IVec2,
    /// The last refresh that found it in range.
    stamp: u64,
}

#[derive(Default)]
pub(super) struct Ocean {
    tiles: FxHashMap<IVec2, Entity>,
    pub tile_size: f64,
    /// Tiles on each side of the middle one.
    reach: IVec2,
    /// Where the player was at the last refresh.
    anchor: DVec2,
    stamp: u64,
    pub recycled: u64,
}

impl Ocean {
    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    pub fn corners(&self, tile: &OceanTile) -> [DVec2; 4] {
        let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
        corners.map(|corner| (tile.key + corner).as_dvec2() * self.tile_size)
    }

    /// Does nothing until the player has moved a whole tile, or the view has changed its scale.
    pub fn follow(&mut self, world: &mut World, player: DVec2, camera: &Camera) {
        let tile_size = (LEAST_TILE_POINTS / camera.zoom()).log2().ceil().exp2();
        // A tile each for the camera's lag behind the player and the player's ahead of the anchor.
        let half = (camera.bounds(0.0).1 - camera.center) * camera.zoom();
        let reach = ((half - 0.5) / LEAST_TILE_POINTS).ceil().as_ivec2() + 2;
        let focus = player.clamp(camera.center - tile_size, camera.center + tile_size);
        let has_moved = (focus - self.anchor).abs().max_element() >= tile_size;
        if has_moved || (tile_size, reach) != (self.tile_size, self.reach) {
            self.tile_size = tile_size;
            self.reach = reach;
            self.anchor = focus;
            self.refresh(world);
        }
    }

    fn refresh(&mut self, world: &mut World) {
        self.stamp += 1;
        let middle = (self.anchor / self.tile_size).floor().as_ivec2();
        let reach = self.reach;
        let rows =
            (-reach.y..=reach.y).map(|y| (-reach.x..=reach.x).map(move |x| IVec2::new(x, y)));
        let mut vacant = Vec::new();
        for key in rows.flatten().map(|offset| middle + offset) {
            match self.tiles.get(&key).and_then(|&it| world.get::<&mut OceanTile>(it).ok()) {
                Some(mut tile) => tile.stamp = self.stamp,
                None => vacant.push(key),
            }
        }
        let is_old = |_: &IVec2, entity: &mut Entity| {
            world.get::<&OceanTile>(*entity).is_ok_and(|tile| tile.stamp != self.stamp)
        };
        let mut spare: Vec<Entity> = self.tiles.extract_if(is_old).map(|(_, it)| it).collect();
        for key in vacant {
            self.recycled += u64::from(!spare.is_empty());
            let entity = spare.pop().unwrap_or_else(|| world.spawn(()));
            let _ = world.insert_one(entity, OceanTile { key, stamp: self.stamp });
            self.tiles.insert(key, entity);
        }
        // Any are left only if the window has shrunk.
        for entity in spare {
            let _ = world.despawn(entity);
        }
    }
}
