//! From a level to a map.

use std::collections::BTreeMap;
use std::path::Path;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::layer_data;
use super::layout::Layout;
use super::model::{Chunk, Data, Layer, Map, Object};
use super::properties::Properties;
use super::sheets::{self, Sheets, Wanted};
use crate::formats::level_write::story_to_toml;
use crate::formats::{Error, bare};
use crate::geom::heading;
use crate::hex::Hex;
use crate::level::{self, Cell, Level, SEA_COLOR};
use crate::media::{Collage, Library, TileArt};
use crate::schema::Color;

const CHUNK: i64 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Extent {
    /// Its columns and rows are the level's own, negative ones too.
    Infinite,
    /// Other engines open only these. It keeps its first cell in the property `origin`.
    Finite,
}

/// The map, and the pictures that its tilesets name.
pub(super) fn from_level(
    level: &Level,
    library: &Library,
    path: &Path,
    extent: Extent,
) -> Result<(Map, Sheets), Error> {
    let library = bare::with_plain_tiles(level, library);
    let collage = Collage::new(level, &library);
    let level_art = level.art();
    let mut map = blank_map(level, &collage, extent)?;
    let layout = Layout::of(&map).map_err(Error::new)?;
    let mut tiles = Tiles { level, wanted: Vec::new(), numbers: FxHashMap::default() };
    for (id, _) in level.terrains() {
        for art in &library.terrains[id.slot() + 1] {
            tiles.number(art, Some(id), false);
        }
    }
    let plain = level::Layer { is_ground: true, ..level::Layer::new("ground") };
    let blank = TileArt::default();
    let plain = Some(&plain).filter(|_| !level_art.layers.iter().any(|layer| layer.is_ground));
    for own in plain.into_iter().chain(&level_art.layers) {
        if own.is_ground {
            let cells = level.cells.iter().map(|(cell, id)| {
                (
                    cell,
                    tiles.number(
                        collage.ground_at(cell, Some(own)).unwrap_or(&blank),
                        Some(id),
                        false,
                    ),
                )
            });
            map.layers.push(tile_layer(own, cells, &map, &layout));
        } else if own.cells.len() > 0 || own.decals.is_empty() {
            let cells = own
                .cells
                .iter()
                .map(|(cell, id)| (cell, tiles.number(&library.tiles[id.slot()], None, false)));
            map.layers.push(tile_layer(own, cells, &map, &layout));
        }
        let decals = own.decals.iter().filter(|it| !it.marker).map(|decal| {
            let to_corner =
                heading(decal.degrees.to_radians()).rotate(decal.size * DVec2::new(-0.5, 0.5));
            let [x, y] = (layout.art_origin() + decal.at + to_corner).to_array();
            let [width, height] = decal.size.to_array();
            let gid = tiles.number(&library.tiles[decal.tile - 1], None, true);
            Object {
                x,
                y,
                width,
                height,
                gid,
                name: Some(String::new()),
                rotation: Some(decal.degrees),
                visible: Some(true),
                ..Object::default()
            }
        });
        let decals = Some(Vec::from_iter(decals)).filter(|decals| !decals.is_empty());
        map.layers.extend(decals.map(|it| Layer {
            objects: Some(it),
            draworder: "index".into(),
            ..layer(own, "objectgroup")
        }));
    }
    map.layers.push(Layer {
        objects: Some(pieces(level, &layout)),
        ..layer(&level::Layer::new("units"), "objectgroup")
    });
    let areas = area_objects(level, &map, &layout);
    if !areas.is_empty() {
        map.layers.push(Layer {
            objects: Some(areas),
            ..layer(&level::Layer::new("areas"), "objectgroup")
        });
    }
    let mut packed = sheets::pack(&tiles.wanted, collage.grid, path)?;
    map.tilesets = std::mem::take(&mut packed.tilesets);
    number_all(&mut map, &packed.gids);
    Ok((map, packed))
}

/// The tiles in use, numbered from 1 until they have been packed and have their ids.
struct Tiles<'a> {
    level: &'a Level,
    wanted: Vec<Wanted<'a>>,
    numbers: FxHashMap<(*const TileArt, Cell, bool), u32>,
}

impl<'a> Tiles<'a> {
    fn number(&mut self, art: &'a TileArt, terrain: Cell, is_free: bool) -> u32 {
        *self.numbers.entry((art, terrain, is_free)).or_insert_with(|| {
            self.wanted.push(Wanted {
                art,
                terrain: terrain.and_then(|id| self.level.palette.get(id)),
                is_free,
            });
            self.wanted.len() as u32
        })
    }
}

fn number_all(map: &mut Map, gids: &[u32]) {
    let replace =
        |number: &mut u32| *number = number.checked_sub(1).map_or(0, |it| gids[it as usize]);
    for (id, layer) in (1..).zip(&mut map.layers) {
        layer.id = id;
        map.nextlayerid = id + 1;
        let chunks = layer.chunks.iter_mut().flatten().map(|chunk| &mut chunk.data);
        for data in chunks.chain(&mut layer.data) {
            if let Data::Gids(numbers) = data {
                for number in numbers {
                    replace(number);
                }
            }
        }
        for object in layer.objects.iter_mut().flatten() {
            object.id = map.nextobjectid;
            map.nextobjectid += 1;
            replace(&mut object.gid);
        }
    }
}

fn blank_map(level: &Level, collage: &Collage<'_>, extent: Extent) -> Result<Map, Error> {
    let grid = collage.grid;
    let mut map = Map {
        kind: "map".into(),
        version: "1.8".into(),
        orientation: "hexagonal".into(),
        renderorder: "right-down".into(),
        tilewidth: grid.size[0],
        tileheight: grid.size[1],
        hexsidelength: grid.side,
        staggeraxis: if grid.is_pointy { "y" } else { "x" }.into(),
        staggerindex: "odd".into(),
        infinite: extent == Extent::Infinite,
        backgroundcolor: Color(SEA_COLOR).to_string(),
        nextobjectid: 1,
        properties: settings(level),
        ..Map::default()
    };
    let layout = Layout::of(&map).map_err(Error::new)?;
    let layers = level.art().layers.iter().filter(|it| !it.is_ground).map(|it| &it.cells);
    let cells = layers
        .chain([&level.cells])
        .flat_map(|it| it.iter().map(|(cell, _)| cell))
        .chain(level.piece_cells())
        .chain(level.story().areas.iter().flat_map(|area| area.cells.iter().copied()));
    let places = cells.map(|cell| glam::I64Vec2::from(layout.column_and_row(cell)));
    let (mut least, most) =
        places.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    // An even line comes first, so that the same lines are staggered.
    least[usize::from(grid.is_pointy)] &= !1;
    [map.width, map.height] = (most - least + 1).as_u64vec2().to_array();
    if extent == Extent::Finite {
        let area = layer_data::area(
            map.width,
            map.height.saturating_mul(1 + level.art().layers.len() as u64 / 8),
        );
        area.map_err(|cause| Error::new(format!("too wide for a finite map: {cause}")))?;
        map.properties
            .add_text("origin", &layout.cell(least.x, least.y).map_err(Error::new)?.to_string());
    }
    Ok(map)
}

fn settings(level: &Level) -> Properties {
    let mut list = Properties::default();
    let story = level.story();
    list.add("sea_cost", "int", level.settings.sea_cost.get());
    let texts = [
        ("rules", level.settings.rules_file.as_deref().unwrap_or_default()),
        ("title", &story.title),
        ("objective", &story.objective),
        ("next", &story.next),
        ("pace", if story.takes_turns() { story.pace.name() } else { "" }),
        ("outside", if level.settings.is_void { "void" } else { "" }),
        ("outside", if level.settings.islands.is_some() { "islands" } else { "" }),
        ("seed", &level.settings.islands.map_or(String::new(), |seed| (seed as i64).to_string())),
        ("story", &story_to_toml(story)),
        ("music", &level.art().music),
    ];
    for (name, text) in texts {
        list.add_text(name, text);
    }
    if story.has_fog {
        list.add("fog", "bool", true);
    }
    if level.art().tile_size.is_some() || level.art().is_pixel_art {
        list.add("pixel_art", "bool", level.art().is_pixel_art);
    }
    list
}

fn layer(own: &level::Layer, kind: &str) -> Layer {
    Layer {
        kind: kind.into(),
        name: own.name.clone(),
        visible: Some(!own.is_hidden),
        locked: own.is_locked,
        opacity: Some(own.opacity),
        tintcolor: if own.tint == [255; 3] { String::new() } else { Color(own.tint).to_string() },
        offsetx: own.offset.x,
        offsety: own.offset.y,
        ..Layer::default()
    }
}

fn tile_layer(
    own: &level::Layer,
    cells: impl Iterator<Item = (Hex, u32)>,
    map: &Map,
    layout: &Layout,
) -> Layer {
    let mut layer = Layer { width: map.width, height: map.height, ..layer(own, "tilelayer") };
    if !own.is_ground {
        layer.properties.add("art", "bool", true);
    }
    let [width, height] =
        if map.infinite { [CHUNK; 2] } else { [map.width as i64, map.height as i64] };
    let mut blocks = BTreeMap::new();
    let blank = || vec![0; (width * height) as usize];
    for (cell, number) in cells {
        let [column, row] = layout.column_and_row(cell);
        let block =
            blocks.entry((row.div_euclid(height), column.div_euclid(width))).or_insert_with(blank);
        block[(row.rem_euclid(height) * width + column.rem_euclid(width)) as usize] = number;
    }
    if !map.infinite {
        return Layer {
            data: Some(Data::Gids(blocks.into_values().next().unwrap_or_else(blank))),
            ..layer
        };
    }
    let chunk = |((row, column), gids): ((i64, i64), Vec<u32>)| {
        let [x, y] = [column, row].map(|it| (it * CHUNK) as i32);
        Chunk { x, y, width: CHUNK as u64, height: CHUNK as u64, data: Data::Gids(gids) }
    };
    let chunks = Vec::from_iter(blocks.into_iter().map(chunk));
    let span = |place: fn(&Chunk) -> i32| {
        let start = chunks.iter().map(place).min().unwrap_or(0);
        (Some(start), (chunks.iter().map(place).max().unwrap_or(0) - start) as u64 + CHUNK as u64)
    };
    let (startx, width) = span(|chunk| chunk.x);
    let (starty, height) = span(|chunk| chunk.y);
    Layer { startx, starty, width, height, chunks: Some(chunks), ..layer }
}

/// A rectangle over each straight run of an area's cells. Shapes of one name make one area again.
fn area_objects(level: &Level, map: &Map, layout: &Layout) -> Vec<Object> {
    let margin = DVec2::new(map.tilewidth.into(), map.tileheight.into()) * 0.3;
    // Runs go along the lines that are not staggered.
    let line_and_place = |cell: &Hex| match layout.column_and_row(*cell) {
        [column, row] if layout.pointy => (row, column),
        [column, row] => (column, row),
    };
    let mut objects = Vec::new();
    for area in &level.story().areas {
        let mut cells: Vec<Hex> = area.cells.iter().copied().collect();
        cells.sort_by_key(line_and_place);
        let is_next = |a: &Hex, b: &Hex| {
            let (line, place) = line_and_place(a);
            line_and_place(b) == (line, place + 1)
        };
        for run in cells.chunk_by(is_next) {
            let corner = layout.center_of(run[0]) - margin;
            let [width, height] =
                (layout.center_of(run[run.len() - 1]) + margin - corner).to_array();
            let mut object = Object {
                name: Some(area.name.clone()),
                rotation: Some(0.0),
                x: corner.x,
                y: corner.y,
                width,
                height,
                visible: Some(true),
                ..Object::default()
            };
            object.properties.add("area", "bool", true);
            object.properties.add_text("objective", &area.objective);
            objects.push(object);
        }
    }
    objects
}

fn pieces(level: &Level, layout: &Layout) -> Vec<Object> {
    let point = |cell: Hex, kind: &str, name: &str| {
        let [x, y] = layout.center_of(cell).to_array();
        let name = if name.is_empty() { kind } else { name };
        Object {
            name: Some(name.into()),
            rotation: Some(0.0),
            class: kind.into(),
            x,
            y,
            visible: Some(true),
            point: true,
            ..Object::default()
        }
    };
    let units = level.units().map(|(cell, unit)| {
        let mut object = point(cell, &unit.kind, &unit.name);
        object.properties.add_text("facing", unit.facing.name());
        object.properties.add_text("team", &unit.team);
        object.properties.add_text(
            "patrol",
            &unit.patrol.iter().map(Hex::to_string).collect::<Vec<String>>().join(" "),
        );
        object.properties.add("unit", "bool", true);
        object
    });
    let things = level.things.iter().map(|(&cell, thing)| {
        let mut object = point(cell, &thing.kind, &thing.name);
        object.properties.add("thing", "bool", true);
        object
    });
    units.chain(things).chain(level.goal().map(|goal| point(goal, "goal", ""))).collect()
}
