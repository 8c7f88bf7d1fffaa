//! From a map to a level.

use std::collections::BTreeSet;
use std::path::Path;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::model::{Chunk, Data, Layer, Map};
use super::objects::Placer;
use super::terrains::{Pictures, Reader, describes_terrain, terrain_of};
use super::tilesets::{GID_MASK, Tilesets};
use super::{Notes, layer_data};
use crate::formats::error::TOO_DEEP;
use crate::formats::{Error, Opened, builtin_rules, open_rules, rules_path};
use crate::level::{Cells, Level, MAX_TERRAINS, TOO_MANY_TERRAINS, TerrainId};
use crate::rules::Rules;

pub(super) fn to_level(map: Map, path: &Path, rules: Option<&Rules>) -> Result<Opened, Error> {
    match map.orientation.trim().to_lowercase().as_str() {
        "hexagonal" => {}
        "" => return Err(Error::new("not a Tiled map: it has no orientation")),
        other => {
            return Err(Error::new(format!(
                "the map's orientation is {other}, and only hexagonal maps can be opened"
            )));
        }
    }
    if !map.infinite {
        layer_data::area(map.width, map.height)
            .map_err(|cause| Error::new(format!("the map's size of {cause}")))?;
    }
    let layout = Layout::of(&map).map_err(Error::new)?;
    let (mut level, mut notes) = (Level::new(), Notes::default());
    let sea_cost = Reader { properties: &map.properties, owner: "the map", notes: &mut notes }
        .cost("sea_cost");
    level.settings.sea_cost = sea_cost.unwrap_or(level.settings.sea_cost);
    level.settings.rules_file = map.properties.get("rules");
    let tilesets = Tilesets::load(map.tilesets, path, &mut notes)?;
    let mut layers = Vec::new();
    flatten(map.layers, DVec2::ZERO, 0, &mut layers, &mut notes)?;

    check_extent(&layers)?;

    let mut tiles = Tiles {
        layout: &layout,
        tilesets: &tilesets,
        cells: Cells::default(),
        ids: FxHashMap::default(),
    };
    for (layer, _) in layers.iter_mut().rev().filter(|(layer, _)| layer.kind == "tilelayer") {
        tiles
            .read_layer(layer, map.infinite, &mut notes)
            .map_err(|cause| in_layer(layer, cause))?;
    }
    tiles.paint(&mut level, &mut notes)?;

    let own_rules = || open_rules(rules_path(&level, path)?).ok();
    let rules = rules.cloned().or_else(own_rules).unwrap_or_else(builtin_rules);
    let placer = Placer { layout: &layout, tilesets: &tilesets, rules: &rules };
    let ground =
        layers.iter().find(|(layer, _)| layer.kind == "tilelayer").map_or(DVec2::ZERO, |it| it.1);
    for (layer, offset) in &layers {
        for object in layer.objects.iter().flatten() {
            placer
                .place(object, *offset - ground, &mut level, &mut notes)
                .map_err(|cause| in_layer(layer, cause))?;
        }
    }
    Ok(Opened { level, warnings: notes.into_warnings() })
}

/// Compressed chunks can be tiny in the file and still take long to unpack, even if they are empty.
fn check_extent(layers: &[(Layer, DVec2)]) -> Result<(), Error> {
    let (mut chunks, mut cells) = (0, 0_u64);
    for (layer, _) in layers.iter().filter(|(layer, _)| layer.kind == "tilelayer") {
        let sizes: Vec<(u64, u64)> = match &layer.chunks {
            Some(chunks) => chunks.iter().map(|chunk| (chunk.width, chunk.height)).collect(),
            None => Vec::from_iter(layer.data.is_some().then_some((layer.width, layer.height))),
        };
        chunks += sizes.len();
        for (width, height) in sizes {
            cells +=
                layer_data::area(width, height).map_err(|cause| in_layer(layer, cause))? as u64;
        }
        if chunks > 1 << 20 || cells > 1 << 27 {
            let limit = "past the limit of 1,048,576 chunks or 134,217,728 cells, empty or not, in all layers";
            return Err(in_layer(layer, limit));
        }
    }
    Ok(())
}

fn in_layer(layer: &Layer, cause: impl std::fmt::Display) -> Error {
    let error = Error::new(format!("layer {:?}: {cause}", layer.name));
    layer.line.into_iter().fold(error, Error::on_line)
}

/// The visible layers from the bottom up, each with the sum of its own and its groups' offsets.
fn flatten(
    layers: Vec<Layer>,
    offset: DVec2,
    depth: usize,
    flat: &mut Vec<(Layer, DVec2)>,
    notes: &mut Notes,
) -> Result<(), Error> {
    for layer in layers {
        let offset = offset + DVec2::new(layer.offsetx, layer.offsety);
        match layer.kind.as_str() {
            _ if layer.visible == Some(false) => notes.leave_out("hidden layers", 1),
            "group" if depth >= 64 => return Err(in_layer(&layer, TOO_DEEP)),
            "group" => flatten(layer.layers, offset, depth + 1, flat, notes)?,
            "imagelayer" => notes.leave_out("image layers", 1),
            "tilelayer" | "objectgroup" => flat.push((layer, offset)),
            other => return Err(in_layer(&layer, format!("unknown type {other:?}"))),
        }
    }
    Ok(())
}

/// The topmost tile of each cell, under a stand-in id until all tiles in use are known.
struct Tiles<'a> {
    layout: &'a Layout,
    tilesets: &'a Tilesets,
    cells: Cells,
    ids: FxHashMap<u32, TerrainId>,
}

impl Tiles<'_> {
    /// Layers come from the top down, so a cell that has a tile keeps it.
    fn read_layer(
        &mut self,
        layer: &mut Layer,
        infinite: bool,
        notes: &mut Notes,
    ) -> Result<(), String> {
        let (width, height) = (layer.width, layer.height);
        let chunks = match (layer.chunks.take(), layer.data.take()) {
            (Some(chunks), _) => chunks,
            (None, None) if infinite => Vec::new(),
            (None, data) => vec![Chunk {
                x: 0,
                y: 0,
                width,
                height,
                data: data.unwrap_or(Data::Gids(Vec::new())),
            }],
        };
        for Chunk { x, y, width, height, data } in chunks {
            let gids = layer_data::decode(layer, data, layer_data::area(width, height)?)?;
            notes.leave_out(
                "flips and turns of tiles",
                gids.iter().filter(|&&gid| gid > GID_MASK).count(),
            );
            let (left, top) =
                (i64::from(x) + i64::from(layer.x), i64::from(y) + i64::from(layer.y));
            for (row, gids) in (top..).zip(gids.chunks(width.max(1) as usize)) {
                self.read_row(left, row, gids)?;
            }
        }
        Ok(())
    }

    fn read_row(&mut self, left: i64, row: i64, gids: &[u32]) -> Result<(), String> {
        let mut found = Vec::new();
        for (column, gid) in
            (left..).zip(gids.iter().map(|gid| gid & GID_MASK)).filter(|&(_, gid)| gid != 0)
        {
            let cell = self.layout.cell(column, row).map_err(|error| error.to_string())?;
            if self.cells.get(cell).is_some() {
                continue;
            }
            if !self.ids.contains_key(&gid) {
                self.check_tile(gid)
                    .map_err(|cause| format!("column {column}, row {row}: {cause}"))?;
                self.ids.insert(gid, TerrainId::from_slot(self.ids.len()));
            }
            found.push((cell, Some(self.ids[&gid])));
        }
        self.cells.set_all(found).map_err(|error| error.to_string())
    }

    fn check_tile(&self, gid: u32) -> Result<(), String> {
        match self.tilesets.find(gid) {
            None => Err(format!("tile {gid} is in no tileset")),
            Some(_) if self.ids.len() >= MAX_TERRAINS => Err(TOO_MANY_TERRAINS.to_string()),
            Some(_) => Ok(()),
        }
    }

    /// Adds the terrains in the order of their tiles, and paints the cells with them.
    fn paint(self, level: &mut Level, notes: &mut Notes) -> Result<(), Error> {
        let described = self.tilesets.described().filter(|(_, tile)| describes_terrain(tile));
        let described = described.map(|(gid, _)| gid).take(MAX_TERRAINS + 1);
        let gids: BTreeSet<u32> = self.ids.keys().copied().chain(described).collect();
        if gids.len() > MAX_TERRAINS {
            return Err(Error::new(TOO_MANY_TERRAINS));
        }
        let (mut real_ids, mut pictures, mut undefined) =
            (vec![None; self.ids.len()], Pictures::default(), 0);
        for (gid, tile) in gids.into_iter().filter_map(|gid| Some((gid, self.tilesets.find(gid)?)))
        {
            undefined += usize::from(
                tile.tile.is_none() && (1..=tile.id).contains(&tile.source.tileset.tilecount),
            );
            let terrain = terrain_of(&tile, &level.palette, &mut pictures, notes);
            let id = level.add_terrain(terrain).map_err(Error::new)?;
            self.ids
                .get(&gid)
                .into_iter()
                .for_each(|stand_in| real_ids[stand_in.slot()] = Some(id));
        }
        if undefined > 0 {
            notes
                .warnings
                .push(format!("tiles in use that lie past the end of their tileset: {undefined}"));
        }
        level
            .cells
            .set_all(self.cells.iter().map(|(cell, id)| (cell, real_ids[id.slot()])))
            .map_err(Error::new)
    }
}
