//! Decides each cell's terrain. The topmost tile that has one of our properties does, on a hidden
//! layer too. If there is none, the lowest visible tile does.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::layers::{Flat, Gids};
use super::notes::Notes;
use super::properties::Properties;
use super::terrains::{GROUND_PROPERTIES, add_terrain};
use super::tilesets::{GID_MASK, Tilesets};
use crate::formats::Error;
use crate::level::{Cells, Level, MAX_TERRAINS, TOO_MANY_TERRAINS, TerrainId};

/// A tile's id, and the first layer that has the properties which it was found under.
type Origin = (u32, Option<usize>);

/// Whether its tiles may stand for the ground. An export marks the layers that may not.
pub(super) fn may_be_ground(layer: &Flat) -> bool {
    layer.has_tiles()
        && layer.own.properties.get("art").is_none_or(|it| it.eq_ignore_ascii_case("false"))
}

pub(super) fn paint(
    level: &mut Level,
    layers: &[Flat],
    gids: &Gids,
    tilesets: &mut Tilesets,
    notes: &mut Notes,
) -> Result<(), Error> {
    let (cells, origins) = decide(layers, gids, tilesets)?;
    let described =
        tilesets.described().filter(|(_, tile)| tile.properties.has_any(GROUND_PROPERTIES));
    let described = described.take(MAX_TERRAINS + 1).map(|(gid, _)| ((gid, None), None));
    let all: BTreeMap<Origin, Option<TerrainId>> =
        described.chain(origins.into_iter().map(|(it, id)| (it, Some(id)))).collect();
    let mut real_ids = vec![None; all.len()];
    let none = Properties::default();
    for ((gid, layer), stand_in) in all {
        let layer = layer.map(|index| &layers[index].own);
        let (name, properties) = layer.map_or(("", &none), |it| (&it.name, &it.properties));
        let id =
            add_terrain(level, gid, (name, properties), tilesets, notes).map_err(Error::new)?;
        if let Some(stand_in) = stand_in {
            real_ids[stand_in.slot()] = id;
        }
    }
    level
        .cells
        .set_all(cells.iter().map(|(cell, id)| (cell, real_ids[id.slot()])))
        .map_err(Error::new)
}

/// The cells hold stand-in ids, until all the tiles in use are known and can be put in order.
fn decide(
    layers: &[Flat],
    gids: &Gids,
    tilesets: &Tilesets,
) -> Result<(Cells, FxHashMap<Origin, TerrainId>), Error> {
    let has_own = |&gid: &u32| {
        tilesets
            .find(gid)
            .is_some_and(|it| it.entry().is_some_and(|it| it.properties.has_any(GROUND_PROPERTIES)))
    };
    let has_own = Vec::from_iter(gids.all.iter().map(has_own));
    let mut cells = Cells::default();
    let mut origins = FxHashMap::default();
    let tiled = || layers.iter().filter(|layer| may_be_ground(layer));
    let by_properties = tiled().rev().map(|layer| (layer, true));
    for (layer, needs_properties) in
        by_properties.chain(tiled().filter(|it| !it.art.is_hidden).map(|it| (it, false)))
    {
        let own = &layer.own.properties;
        let twin = own
            .has_any(GROUND_PROPERTIES)
            .then(|| layers.iter().position(|it| it.own.properties == *own))
            .flatten();
        let mut ids: Vec<Option<TerrainId>> = vec![None; gids.all.len()];
        for key in layer.art.cells.keys() {
            let mut decided = Vec::new();
            let taken = &cells.chunk(key).cells;
            for (cell, number) in layer.art.cells.painted_in(key) {
                let has_say = !needs_properties || twin.is_some() || has_own[number.slot()];
                if has_say && taken[crate::level::locate(cell).1].is_none() {
                    let id = ids[number.slot()].get_or_insert_with(|| {
                        let next = TerrainId::from_slot(origins.len());
                        *origins.entry((gids.all[number.slot()] & GID_MASK, twin)).or_insert(next)
                    });
                    decided.push((cell, Some(*id)));
                }
            }
            if origins.len() > 4 * MAX_TERRAINS {
                return Err(Error::new(TOO_MANY_TERRAINS));
            }
            cells.set_all(decided).map_err(|cause| layer.blame(cause))?;
        }
    }
    Ok((cells, origins))
}
