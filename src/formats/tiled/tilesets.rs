//! Finds a map's tilesets, and the tile behind each id.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::model::{Tile, Tileset};
use super::{Notes, tmx_read};
use crate::formats::{Error, file};

/// The top four bits of an id flip or turn the tile.
pub(super) const GID_MASK: u32 = 0x0fff_ffff;

pub(super) struct Source {
    pub tileset: Tileset,
    /// The file that its pictures' paths are relative to.
    pub file: PathBuf,
}

/// Each with its first id, in rising order.
pub(super) struct Tilesets(Vec<(u32, Rc<Source>)>);

pub(super) struct TileRef<'a> {
    pub source: &'a Source,
    pub id: u32,
    /// Only tiles with a class, properties or a picture of their own have an entry.
    pub tile: Option<&'a Tile>,
}

impl Tilesets {
    pub fn load(listed: Vec<Tileset>, map_path: &Path, notes: &mut Notes) -> Result<Self, Error> {
        let mut read: FxHashMap<PathBuf, Rc<Source>> = FxHashMap::default();
        let mut sets = Vec::new();
        for tileset in listed {
            let first = tileset.firstgid;
            let source = match tileset.source.as_deref().map(|name| file::beside(map_path, name)) {
                None => Source::new(tileset, map_path),
                Some(path) if read.contains_key(&path) => read[&path].clone(),
                Some(path) => {
                    let source = Source::new(open(&path, notes)?, &path);
                    read.entry(path).or_insert(source).clone()
                }
            };
            sets.push((first, source));
        }
        sets.sort_by_key(|&(first, _)| first);
        Ok(Self(sets))
    }

    /// A tile belongs to the last tileset that starts at or below its id.
    pub fn find(&self, gid: u32) -> Option<TileRef<'_>> {
        let (first, source) =
            self.0[..self.0.partition_point(|&(first, _)| first <= gid)].last()?;
        let (id, tiles) = (gid - first, &source.tileset.tiles);
        let tile = tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|index| &tiles[index]);
        Some(TileRef { source, id, tile })
    }

    /// Every tile that has an entry, with its id in the map.
    pub fn described(&self) -> impl Iterator<Item = (u32, &Tile)> {
        self.0.iter().flat_map(|(first, source)| {
            source.tileset.tiles.iter().filter_map(|tile| Some((first.checked_add(tile.id)?, tile)))
        })
    }
}

impl Source {
    fn new(mut tileset: Tileset, file: &Path) -> Rc<Self> {
        tileset.tiles.sort_by_key(|tile| tile.id);
        Rc::new(Self { tileset, file: file.to_owned() })
    }
}

fn open(path: &Path, notes: &mut Notes) -> Result<Tileset, Error> {
    if !path.exists() {
        notes.warnings.push(format!(
            "the tileset {} is missing, so its tiles have no properties",
            path.display()
        ));
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        return Ok(Tileset { name, ..Tileset::default() });
    }
    let text = file::read_text(path)?;
    let tileset = match file::extension(path).as_str() {
        "tsj" | "json" => {
            serde_json::from_str(file::without_bom(&text)).map_err(|error| Error::from_json(&error))
        }
        _ => tmx_read::tileset_file(file::without_bom(&text)),
    };
    tileset.map_err(|error| error.in_file(path))
}
