//! Keeps a map's look: its layers, and the pictures that lie between its cells.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::layers::{Flat, Gids};
use super::model::Object;
use super::notes::Notes;
use super::objects::middle;
use super::terrains::picture_of;
use super::tilesets::Tilesets;
use crate::level::{
    Cells, Decal, Layer, Level, LevelError, MAX_TILES, Picture, TOO_MANY_TILES, TerrainId, Tile,
};

/// Gathers the tiles of a level's layers, each once.
pub(super) struct Dresser<'a> {
    pub tilesets: &'a mut Tilesets,
    pub notes: &'a mut Notes,
    /// The pixel of the map that decals are measured from.
    pub origin: DVec2,
    pub tiles: Vec<Tile>,
    pub slots: FxHashMap<Tile, usize>,
}

impl Dresser<'_> {
    /// `markers` says of each object whether it has become a piece. `None` if it shows nothing.
    pub fn layer(
        &mut self,
        flat: &Flat,
        gids: &Gids,
        markers: &[bool],
    ) -> Result<Option<Layer>, LevelError> {
        let mut slots: FxHashMap<TerrainId, Option<TerrainId>> = FxHashMap::default();
        let mut cells = Cells::default();
        for (cell, number) in flat.art.cells.iter() {
            if let Entry::Vacant(entry) = slots.entry(number) {
                let picture = picture_of(gids.all[number.slot()], self.tilesets);
                entry.insert(
                    picture.map(|it| self.slot(it, "")).transpose()?.map(TerrainId::from_slot),
                );
            }
            cells.set_all([(cell, slots[&number])])?;
        }
        let mut objects = Vec::from_iter(flat.own.objects.iter().flatten().zip(markers));
        if flat.own.draworder != "index" {
            objects.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        }
        let mut decals = Vec::from_iter(self.backdrop(flat)?);
        for (object, &marker) in objects.into_iter().filter(|(it, _)| it.visible != Some(false)) {
            decals.extend(self.decal(object)?.map(|decal| Decal { marker, ..decal }));
        }
        let is_empty = cells.len() == 0 && decals.is_empty();
        Ok((!is_empty).then(|| Layer { cells, decals: Arc::new(decals), ..flat.art.clone() }))
    }

    /// It holds only the cells that look unlike their terrain: flipped, or decided by another layer.
    pub fn ground(
        &mut self,
        flat: Option<&Flat>,
        gids: &Gids,
        level: &Level,
    ) -> Result<Layer, LevelError> {
        let mut layer =
            Layer { is_ground: true, ..flat.map_or(Layer::new("ground"), |it| it.art.clone()) };
        let own = std::mem::take(&mut layer.cells);
        let mut slots = FxHashMap::default();
        for (cell, id) in level.cells.iter() {
            let key @ (number, _) = (own.get(cell), id);
            if !slots.contains_key(&key)
                && let Some(terrain) = level.palette.get(id)
            {
                let shown = number.and_then(|it| picture_of(gids.all[it.slot()], self.tilesets));
                let differs = shown.as_ref() != terrain.pictures.first();
                let slot = differs
                    .then(|| self.slot(shown.unwrap_or_default(), &terrain.key))
                    .transpose()?;
                slots.insert(key, slot.map(TerrainId::from_slot));
            }
            if let Some(slot @ Some(_)) = slots.get(&key) {
                layer.cells.set_all([(cell, *slot)])?;
            }
        }
        Ok(layer)
    }

    fn decal(&mut self, object: &Object) -> Result<Option<Decal>, LevelError> {
        let Some((tile, picture)) =
            self.tilesets.find(object.gid).zip(self.tilesets.picture(object.gid))
        else {
            return Ok(None);
        };
        let own = self.tilesets.bitmap(&picture, self.notes).map(|it| it.size());
        let given =
            Some(DVec2::new(object.width, object.height)).filter(|size| size.min_element() > 0.0);
        let Some(size) = given.or(own) else { return Ok(None) };
        let shift = DVec2::from(picture.offset.unwrap_or_default().map(f64::from)) * size
            / own.unwrap_or(size);
        let sized = Object { width: size.x, height: size.y, ..object.clone() };
        let turned = crate::geom::heading(object.degrees().to_radians()).rotate(shift);
        let at = middle(&sized, Some(&tile)) + turned - self.origin;
        let tile = 1 + self.slot(Picture { offset: None, ..picture }, "")?;
        Ok(Some(Decal { tile, at, size, degrees: object.degrees(), marker: false }))
    }

    fn backdrop(&mut self, flat: &Flat) -> Result<Option<Decal>, LevelError> {
        let Some(name) = flat.own.image.as_ref().filter(|name| !name.is_empty()) else {
            return Ok(None);
        };
        let transparent = flat.own.transparentcolor.clone().unwrap_or_default();
        let picture = Picture { transparent, ..Picture::of(name) };
        let Some(size) = self.tilesets.bitmap(&picture, self.notes).map(|it| it.size()) else {
            return Ok(None);
        };
        let at = DVec2::new(flat.own.x.into(), flat.own.y.into()) + size / 2.0 - self.origin;
        Ok(Some(Decal { tile: 1 + self.slot(picture, "")?, at, size, degrees: 0.0, marker: false }))
    }

    fn slot(&mut self, picture: Picture, terrain: &str) -> Result<usize, LevelError> {
        let tile = Tile { picture, terrain: terrain.to_owned() };
        if let Some(&slot) = self.slots.get(&tile) {
            return Ok(slot);
        } else if self.tiles.len() == MAX_TILES {
            return Err(TOO_MANY_TILES);
        } else if !tile.picture.file.is_empty() {
            self.tilesets.bitmap(&tile.picture, self.notes);
        }
        self.tiles.push(tile.clone());
        Ok(*self.slots.entry(tile).or_insert(self.tiles.len() - 1))
    }
}
