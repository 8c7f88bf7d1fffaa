//! A map's layers out of their groups, with their tiles decoded.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::layer_data;
use super::layout::Layout;
use super::model::{Chunk, Data, Layer};
use super::notes::Notes;
use super::properties::{self, Properties};
use super::tilesets::{GID_MASK, Tilesets};
use crate::formats::Error;
use crate::formats::error::TOO_DEEP;
use crate::level::{self, Cells, TerrainId};

/// Ids that differ in their flags count apart.
const MAX_GIDS: usize = 65_000;

/// One layer, with all that its groups add to it.
pub(super) struct Flat {
    pub own: Layer,
    /// Its cells are numbered by [`Gids`].
    pub art: level::Layer,
}

impl Flat {
    pub fn has_tiles(&self) -> bool {
        self.own.kind == "tilelayer"
    }

    pub fn blame(&self, cause: impl std::fmt::Display) -> Error {
        let error = Error::new(format!("layer {:?}: {cause}", self.own.name));
        self.own.line.into_iter().fold(error, Error::on_line)
    }
}

/// From the bottom up.
pub(super) fn flatten(
    layers: Vec<Layer>,
    tilesets: &Tilesets,
    notes: &mut Notes,
) -> Result<Vec<Flat>, Error> {
    let mut flat = Vec::new();
    let top = (level::Layer::new(""), Properties::default(), 0);
    let mut pending = Vec::from_iter(layers.into_iter().rev().map(|layer| (layer, top.clone())));
    while let Some((mut own, (group, inherited, depth))) = pending.pop() {
        let (tint, alpha) = properties::color(&own.tintcolor).unwrap_or(([255; 3], 255));
        let opacity = own.opacity.filter(|it| it.is_finite()).unwrap_or(1.0).clamp(0.0, 1.0);
        let art = level::Layer {
            is_hidden: group.is_hidden || own.visible == Some(false),
            is_locked: group.is_locked || own.locked,
            opacity: group.opacity * opacity * f64::from(alpha) / 255.0,
            tint: [0, 1, 2].map(|it| (u32::from(group.tint[it]) * u32::from(tint[it]) / 255) as u8),
            offset: group.offset + DVec2::new(own.offsetx, own.offsety),
            ..level::Layer::new(&own.name)
        };
        tilesets.classes.hand_down(&own.class, &mut own.properties);
        own.properties.inherit(&inherited);
        if own.repeatx
            || own.repeaty
            || [own.parallaxx, own.parallaxy].iter().flatten().any(|&it| it != 1.0)
        {
            notes.add("layers whose parallax or repeating is left out", &own.name);
        }
        if !matches!(own.mode.as_str(), "" | "normal") {
            notes.add("layers whose blend mode is left out", &own.name);
        }
        let inner = std::mem::take(&mut own.layers);
        let layer = Flat { own, art };
        match layer.own.kind.as_str() {
            "group" if depth >= 64 => return Err(layer.blame(TOO_DEEP)),
            "group" => {
                let group = (layer.art, layer.own.properties, depth + 1);
                pending.extend(inner.into_iter().rev().map(|layer| (layer, group.clone())));
            }
            "tilelayer" | "objectgroup" | "imagelayer" => flat.push(layer),
            other => return Err(layer.blame(format!("unknown type {other:?}"))),
        }
    }
    check_extent(&flat).map(|()| flat)
}

/// Compressed chunks can be tiny in the file and still take long to unpack, even if they are empty.
fn check_extent(layers: &[Flat]) -> Result<(), Error> {
    let mut chunks = 0;
    let mut cells = 0_u64;
    for layer @ Flat { own, .. } in layers.iter().filter(|layer| layer.has_tiles()) {
        let sizes: Vec<(u64, u64)> = match &own.chunks {
            Some(chunks) => chunks.iter().map(|chunk| (chunk.width, chunk.height)).collect(),
            None => Vec::from_iter(own.data.is_some().then_some((own.width, own.height))),
        };
        chunks += sizes.len();
        for (width, height) in sizes {
            cells += layer_data::area(width, height).map_err(|cause| layer.blame(cause))? as u64;
        }
        if chunks > 1 << 20 || cells > 1 << 27 {
            return Err(layer.blame("past the limit of 1,048,576 chunks or 134,217,728 cells, empty or not, in all layers"));
        }
    }
    Ok(())
}

/// Numbers the ids that are in use, so that a cell takes two bytes.
#[derive(Default)]
pub(super) struct Gids {
    pub all: Vec<u32>,
    numbers: FxHashMap<u32, TerrainId>,
}

impl Gids {
    pub fn read(
        &mut self,
        layer: &mut Layer,
        is_infinite: bool,
        layout: &Layout,
        tilesets: &Tilesets,
    ) -> Result<Cells, String> {
        let width = layer.width;
        let height = layer.height;
        let mut cells = Cells::default();
        let chunks = match (layer.chunks.take(), layer.data.take()) {
            (Some(chunks), _) => chunks,
            (None, None) if is_infinite => Vec::new(),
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
            let left = i64::from(x) + i64::from(layer.x);
            let top = i64::from(y) + i64::from(layer.y);
            for (row, gids) in (top..).zip(gids.chunks(width.max(1) as usize)) {
                let tiles = (left..).zip(gids).filter(|&(_, gid)| gid & GID_MASK != 0).map(
                    |(column, &gid)| {
                        let cell = layout.cell(column, row).map_err(|error| error.to_string())?;
                        let number = self
                            .number(gid, tilesets)
                            .map_err(|cause| format!("column {column}, row {row}: {cause}"))?;
                        Ok((cell, Some(number)))
                    },
                );
                cells
                    .set_all(tiles.collect::<Result<Vec<_>, String>>()?)
                    .map_err(|error| error.to_string())?;
            }
        }
        Ok(cells)
    }

    fn number(&mut self, gid: u32, tilesets: &Tilesets) -> Result<TerrainId, String> {
        if let Some(&number) = self.numbers.get(&gid) {
            return Ok(number);
        } else if tilesets.find(gid).is_none() {
            return Err(format!("tile {} is in no tileset", gid & GID_MASK));
        } else if self.all.len() == MAX_GIDS {
            return Err(level::TOO_MANY_TERRAINS.to_string());
        }
        self.all.push(gid);
        Ok(*self.numbers.entry(gid).or_insert(TerrainId::from_slot(self.all.len() - 1)))
    }
}
