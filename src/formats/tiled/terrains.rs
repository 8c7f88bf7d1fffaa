//! Makes a terrain of a tile: its name, its properties and its colour.

use std::io::Cursor;
use std::num::NonZeroU8;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use rustc_hash::FxHashSet;

use super::Notes;
use super::model::{Properties, Tile};
use super::tilesets::TileRef;
use crate::formats::file;
use crate::level::{Decoration, Palette, Terrain};
use crate::rules::Color;
use crate::rules::choose;

const TERRAIN_PROPERTIES: [&str; 7] =
    ["cost", "passable", "walkable", "sail_cost", "blocks", "decoration", "color"];

pub(super) fn describes_terrain(tile: &Tile) -> bool {
    TERRAIN_PROPERTIES.iter().any(|name| tile.properties.get(name).is_some())
}

/// Reads properties, and warns of those that it cannot take as they are.
pub(super) struct Reader<'a> {
    pub properties: &'a Properties,
    pub owner: &'a str,
    pub notes: &'a mut Notes,
}

impl Reader<'_> {
    pub fn read<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let text = self.properties.get(name)?;
        let value = parse(text.trim());
        if value.is_none() {
            self.notes
                .warnings
                .push(format!("{}: {name} cannot be {text:?}, so it is ignored", self.owner));
        }
        value
    }

    pub fn cost(&mut self, name: &str) -> Option<NonZeroU8> {
        let number =
            self.read(name, |text| text.parse::<f64>().ok().filter(|number| !number.is_nan()))?;
        let cost = number.round().clamp(1.0, 255.0);
        if cost != number {
            self.notes
                .warnings
                .push(format!("{}: {name} {number} is rounded to {cost}", self.owner));
        }
        NonZeroU8::new(cost as u8)
    }

    pub fn flag(&mut self, name: &str) -> Option<bool> {
        self.read(name, |text| match text.to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        })
    }
}

pub(super) fn terrain_of(
    tile: &TileRef<'_>,
    palette: &Palette,
    pictures: &mut Pictures,
    notes: &mut Notes,
) -> Terrain {
    let name = palette.free_name(&name_of(tile).replace(char::is_control, " "));
    let none = Properties::default();
    let properties = tile.tile.map_or(&none, |tile| &tile.properties);
    let mut reader = Reader { properties, owner: &format!("tile {name:?}"), notes };
    let passable = reader.flag("passable").or_else(|| reader.flag("walkable")).unwrap_or(true);
    let walk = if passable { reader.cost("cost").or(Some(NonZeroU8::MIN)) } else { None };
    let (sail, blocks) = (reader.cost("sail_cost"), reader.flag("blocks").unwrap_or(false));
    let decoration =
        reader.read("decoration", |text| choose(text, &Decoration::ALL, Decoration::name).ok());
    // Tiled's colours are #aarrggbb.
    let color = reader.read("color", |text| {
        text.get(if text.len() == 9 { 3 } else { 0 }..)?.parse::<Color>().ok()
    });
    let is_free =
        |key: &String| !palette.iter().any(|(_, other)| other.key.eq_ignore_ascii_case(key));
    let key = properties
        .get("key")
        .filter(|key| Palette::is_key(key) && is_free(key))
        .unwrap_or_default();
    let color = color.map(|color| color.0).or_else(|| pictures.average(tile, notes));
    let color = color.unwrap_or_else(|| stand_in_color(passable, palette.iter().count()));
    Terrain {
        key,
        decoration: decoration.unwrap_or_default(),
        walk,
        sail,
        blocks,
        ..Terrain::new(name, color)
    }
}

fn name_of(tile: &TileRef<'_>) -> String {
    let picture = tile.tile.and_then(|tile| Path::new(tile.image.as_ref()?).file_stem());
    let names = [
        tile.tile.map(|tile| tile.class.clone()),
        picture.map(|stem| stem.to_string_lossy().into_owned()),
    ];
    let given = names
        .into_iter()
        .flatten()
        .find(|name| name.chars().any(|c| !c.is_whitespace() && !c.is_control()));
    given.unwrap_or_else(|| format!("{} {}", tile.source.tileset.name, tile.id))
}

/// For a tile with no picture: earthy if it can be walked on, and slate if not.
fn stand_in_color(passable: bool, number: usize) -> [u8; 3] {
    let earthy = [
        [196, 176, 120],
        [140, 192, 99],
        [90, 154, 85],
        [107, 127, 88],
        [224, 204, 150],
        [160, 128, 96],
    ];
    let base: [u8; 3] = if passable { earthy[number % 6] } else { [84, 82, 94] };
    base.map(|channel| channel - (number / 6 % 5) as u8 * 9)
}

/// Keeps the last picture that was opened: tiles come in the order of their tilesets.
#[derive(Default)]
pub(super) struct Pictures {
    last: Option<(PathBuf, Option<RgbaImage>)>,
    unreadable: FxHashSet<PathBuf>,
}

impl Pictures {
    /// The mean colour of a tile's picture, weighted by opacity.
    fn average(&mut self, tile: &TileRef<'_>, notes: &mut Notes) -> Option<[u8; 3]> {
        let (set, own) = (&tile.source.tileset, tile.tile.and_then(|tile| tile.image.as_ref()));
        let picture =
            self.open(file::beside(&tile.source.file, own.or(set.image.as_ref())?), notes)?;
        let [mut left, mut top, mut width, mut height] =
            [0, 0, picture.width(), picture.height()].map(u64::from);
        if own.is_none() {
            let [margin, spacing, id] = [set.margin, set.spacing, tile.id].map(u64::from);
            let pitch =
                [set.tilewidth, set.tileheight].map(|size| (u64::from(size) + spacing).max(1));
            let columns = ((width + spacing).saturating_sub(margin) / pitch[0]).max(1);
            (left, top) = (
                margin + id % columns * pitch[0],
                margin.saturating_add((id / columns).saturating_mul(pitch[1])),
            );
            width = width.saturating_sub(left).min(set.tilewidth.into());
            height = height.saturating_sub(top).min(set.tileheight.into());
        }
        let clear = set.transparentcolor.as_ref().and_then(|text| text.parse::<Color>().ok());
        let (mut sums, mut weight) = ([0_u64; 3], 0);
        for index in 0..width * height {
            let [red, green, blue, alpha] =
                picture[((left + index % width) as u32, (top + index / width) as u32)].0;
            let alpha = if clear == Some(Color([red, green, blue])) { 0 } else { u64::from(alpha) };
            sums = std::array::from_fn(|i| sums[i] + u64::from([red, green, blue][i]) * alpha);
            weight += alpha;
        }
        notes.leave_out("tile pictures (shown as their average colour)", 1);
        (weight > 0).then(|| sums.map(|sum| ((sum + weight / 2) / weight) as u8))
    }

    fn open(&mut self, path: PathBuf, notes: &mut Notes) -> Option<&RgbaImage> {
        if self.last.as_ref().is_none_or(|(last, _)| *last != path) {
            let picture = decode(&path);
            if let Err(cause) = &picture
                && self.unreadable.insert(path.clone())
            {
                notes
                    .warnings
                    .push(format!("a picture could not be read, so colours are made up: {cause}"));
            }
            self.last = Some((path, picture.ok()));
        }
        self.last.as_ref()?.1.as_ref()
    }
}

fn decode(path: &Path) -> Result<RgbaImage, String> {
    let named = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let bytes = Cursor::new(file::read(path).map_err(|error| error.to_string())?);
    let mut reader =
        image::io::Reader::new(bytes).with_guessed_format().map_err(|cause| named(&cause))?;
    let mut limits = image::io::Limits::default();
    (limits.max_alloc, limits.max_image_width, limits.max_image_height) =
        (Some(96 << 20), Some(8192), Some(8192));
    reader.limits(limits);
    Ok(reader.decode().map_err(|cause| named(&cause))?.into_rgba8())
}
