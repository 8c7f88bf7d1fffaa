//! Finds a map's tilesets and templates, and the tile and picture behind each id.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::classes::Classes;
use super::model::{Object, Template, Tile, Tileset};
use super::notes::Notes;
use super::tmx_read;
use crate::formats::{Error, Shelf, Source, file};
use crate::level::Picture;
use crate::media::Bitmap;

/// The top four bits of an id flip or turn the tile.
pub(super) const GID_MASK: u32 = 0x0fff_ffff;
pub(super) const FLIP_X: u32 = 1 << 31;
pub(super) const FLIP_Y: u32 = 1 << 30;
pub(super) const TURN_60: u32 = 1 << 29;
pub(super) const TURN_120: u32 = 1 << 28;

pub(super) struct Set {
    pub tileset: Tileset,
    /// The file that its pictures' names are relative to, from the map's folder.
    file: PathBuf,
}

pub(super) struct Tilesets {
    /// Each with its first id, in rising order.
    sets: Vec<(u32, Rc<Set>)>,
    templates: FxHashMap<String, Option<Object>>,
    pub classes: Classes,
    map: PathBuf,
    source: Source,
    shelf: Shelf,
}

pub(super) struct TileRef {
    pub set: Rc<Set>,
    pub id: u32,
}

impl TileRef {
    /// Only tiles with a class, properties or a picture of their own have one.
    pub fn entry(&self) -> Option<&Tile> {
        let tiles = &self.set.tileset.tiles;
        tiles.binary_search_by_key(&self.id, |tile| tile.id).ok().map(|index| &tiles[index])
    }
}

impl Tilesets {
    pub fn load(
        listed: Vec<Tileset>,
        map: &Path,
        source: Source,
        notes: &mut Notes,
    ) -> Result<Self, Error> {
        let classes = Classes::near(map, source, notes);
        let shelf = Shelf::new(source);
        let mut all = Self {
            sets: Vec::new(),
            templates: FxHashMap::default(),
            classes,
            map: map.to_owned(),
            source,
            shelf,
        };
        let mut read: FxHashMap<PathBuf, Rc<Set>> = FxHashMap::default();
        for tileset in listed {
            let first = tileset.firstgid;
            let set = match tileset.source.as_deref().map(|name| named_in(Path::new(""), name)) {
                None => all.settle(tileset, PathBuf::new(), notes),
                Some(name) if read.contains_key(&name) => read[&name].clone(),
                Some(name) => {
                    let set = all.open(&name, notes)?;
                    read.entry(name).or_insert(set).clone()
                }
            };
            all.sets.push((first, set));
        }
        all.sets.sort_by_key(|&(first, _)| first);
        Ok(all)
    }

    /// A tile belongs to the last tileset that starts at or below its id.
    pub fn find(&self, gid: u32) -> Option<TileRef> {
        let gid = gid & GID_MASK;
        let (first, set) =
            self.sets[..self.sets.partition_point(|&(first, _)| first <= gid)].last()?;
        (gid != 0).then(|| TileRef { set: set.clone(), id: gid - first })
    }

    /// Every tile that has an entry, with its id in the map.
    pub fn described(&self) -> impl Iterator<Item = (u32, &Tile)> {
        self.sets.iter().flat_map(|(first, set)| {
            set.tileset.tiles.iter().filter_map(|tile| Some((first.checked_add(tile.id)?, tile)))
        })
    }

    /// With its frames, and turned as the id's flags say. `None` for a tile that has no picture.
    pub fn picture(&mut self, gid: u32) -> Option<Picture> {
        let tile = self.find(gid)?;
        let frames = tile.entry().into_iter().flat_map(|entry| &entry.animation).take(256);
        let frames = frames.filter_map(|frame| {
            let still = self.still(&TileRef { set: tile.set.clone(), id: frame.tileid })?;
            Some(Picture { ms: frame.duration, ..still })
        });
        let mut then = Vec::from_iter(frames);
        let first = if then.is_empty() { self.still(&tile)? } else { then.remove(0) };
        let offset = tile.set.tileset.tileoffset;
        let has = |flag: u32| gid & flag != 0;
        let degrees = 60 * i32::from(has(TURN_60)) + 120 * i32::from(has(TURN_120));
        Some(Picture {
            offset: Some([offset.x, offset.y]),
            flip_x: has(FLIP_X),
            flip_y: has(FLIP_Y),
            degrees,
            then,
            ..first
        })
    }

    /// The pixels of its first frame.
    pub fn bitmap(&mut self, picture: &Picture, notes: &mut Notes) -> Option<Arc<Bitmap>> {
        let part = self.shelf.part(
            &file::beside(&self.map, &picture.file),
            picture.rect,
            &picture.transparent,
        );
        part.map_err(|error| notes.add("pictures that cannot be read", error)).ok()
    }

    fn still(&mut self, tile: &TileRef) -> Option<Picture> {
        let set = &tile.set.tileset;
        let named = |name: &String| {
            Picture::of(&named_in(&tile.set.file, name).to_string_lossy().replace('\\', "/"))
        };
        if let Some((own, name)) = tile.entry().and_then(|it| Some((it, it.image.as_ref()?))) {
            let rect =
                (own.width > 0 && own.height > 0).then_some([own.x, own.y, own.width, own.height]);
            return Some(Picture { rect, ..named(name) });
        }
        let sheet = named(set.image.as_ref().filter(|name| !name.is_empty())?);
        let whole = self.shelf.part(&file::beside(&self.map, &sheet.file), None, "");
        let [across, down] =
            [set.tilewidth, set.tileheight].map(|it| it.saturating_add(set.spacing).max(1));
        let room = whole
            .map_or(set.imagewidth, |it| it.width)
            .saturating_add(set.spacing)
            .saturating_sub(set.margin);
        let columns = if room < across { set.columns.max(1) } else { room / across };
        let start = |steps: u32, pitch: u32| steps.saturating_mul(pitch).saturating_add(set.margin);
        let rect = [
            start(tile.id % columns, across),
            start(tile.id / columns, down),
            set.tilewidth,
            set.tileheight,
        ];
        Some(Picture {
            rect: Some(rect),
            transparent: set.transparentcolor.clone().unwrap_or_default(),
            ..sheet
        })
    }

    /// Fills in all that an object leaves to its template, its tile and its class.
    pub fn complete(&mut self, object: &mut Object, notes: &mut Notes) -> Result<(), Error> {
        if let Some(name) = object.template.take() {
            if !self.templates.contains_key(&name) {
                let template = self.template(&named_in(Path::new(""), &name), notes)?;
                self.templates.insert(name.clone(), template);
            }
            if let Some(template) = &self.templates[&name] {
                follow(object, template);
            }
        }
        if let Some(tile) = self.find(object.gid)
            && let Some(entry) = tile.entry()
        {
            or_else(&mut object.class, &entry.class);
            // The tile's properties end with its class's defaults. The object's class replaces those.
            let own_count = entry.properties.0.len() - self.classes.count_members(&entry.class);
            object.properties.0.extend_from_slice(&entry.properties.0[..own_count]);
        }
        self.classes.hand_down(&object.class, &mut object.properties);
        Ok(())
    }

    /// Its tile is renumbered to be one of the map's.
    fn template(&mut self, name: &Path, notes: &mut Notes) -> Result<Option<Object>, Error> {
        let Some(Template { tileset, mut object }) = self.read(name, tmx_read::template_file)?
        else {
            notes.add("missing templates", name.display());
            return Ok(None);
        };
        if let Some(Tileset { firstgid, source: Some(source), .. }) =
            tileset.filter(|_| object.gid != 0)
        {
            let file = named_in(name, &source);
            if !self.sets.iter().any(|(_, set)| set.file == file) {
                let first = self.sets.last().map_or(1, |(last, _)| last.saturating_add(1 << 20));
                self.sets.push((first, self.open(&file, notes)?));
            }
            let first = self.sets.iter().find(|(_, set)| set.file == file).map_or(0, |it| it.0);
            let id = (object.gid & GID_MASK).saturating_sub(firstgid).saturating_add(first);
            object.gid = object.gid & !GID_MASK | id & GID_MASK;
        }
        Ok(Some(object))
    }

    fn open(&self, name: &Path, notes: &mut Notes) -> Result<Rc<Set>, Error> {
        let tileset = self.read(name, tmx_read::tileset_file)?.unwrap_or_else(|| {
            notes.add("missing tilesets, whose tiles have no properties", name.display());
            Tileset {
                name: name.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                ..Tileset::default()
            }
        });
        Ok(self.settle(tileset, name.to_owned(), notes))
    }

    /// `None` if there is no such file.
    fn read<T: DeserializeOwned>(
        &self,
        name: &Path,
        from_xml: fn(&str) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let path = self.source.find(&file::beside(&self.map, &name.to_string_lossy()));
        if (self.source.version)(&path).is_none() && !path.as_os_str().is_empty() {
            return Ok(None);
        }
        let text = file::to_text((self.source.read)(&Path::new(".").join(&path))?)
            .map_err(|it| it.in_file(&path))?;
        let parsed = match file::extension(&path).as_str() {
            "tsj" | "tj" | "json" => {
                serde_json::from_str(file::without_bom(&text)).map_err(|it| Error::from_json(&it))
            }
            _ => from_xml(file::without_bom(&text)),
        };
        parsed.map(Some).map_err(|error| error.in_file(&path))
    }

    /// Gives each tile all of its properties in one place.
    fn settle(&self, mut tileset: Tileset, file: PathBuf, notes: &mut Notes) -> Rc<Set> {
        let old = std::mem::take(&mut tileset.tileproperties).into_iter();
        let old = old.filter_map(|(id, properties)| {
            Some(Tile { id: id.parse().ok()?, properties, ..Tile::default() })
        });
        tileset.tiles.extend(old);
        tileset.tiles.sort_by_key(|tile| tile.id);
        tileset.tiles.dedup_by(|later, kept| {
            (later.id == kept.id).then(|| kept.properties.inherit(&later.properties)).is_some()
        });
        for tile in &mut tileset.tiles {
            self.classes.hand_down(&tile.class, &mut tile.properties);
        }
        for set in &tileset.wangsets {
            notes.add("Wang sets and terrain sets, which are left out", &set.name);
        }
        tileset.properties.note_unused(&[], notes);
        if tileset.tilerendersize == "grid" {
            notes.add("tilesets that are drawn at their own size, not the grid's", &tileset.name);
        }
        Rc::new(Set { tileset, file })
    }
}

fn named_in(owner: &Path, name: &str) -> PathBuf {
    file::tidy(&file::beside(owner, name))
}

fn or_else<T: Clone + Default + PartialEq>(own: &mut T, other: &T) {
    if *own == T::default() {
        own.clone_from(other);
    }
}

fn follow(object: &mut Object, template: &Object) {
    or_else(&mut object.name, &template.name);
    or_else(&mut object.class, &template.class);
    or_else(&mut object.width, &template.width);
    or_else(&mut object.height, &template.height);
    or_else(&mut object.rotation, &template.rotation);
    or_else(&mut object.opacity, &template.opacity);
    or_else(&mut object.visible, &template.visible);
    or_else(&mut object.gid, &template.gid);
    let has_outline = !object.polygon.is_empty() || !object.polyline.is_empty();
    if !has_outline && !object.point && !object.ellipse {
        object.point = template.point;
        object.ellipse = template.ellipse;
        object.polygon = template.polygon.clone();
        object.polyline = template.polyline.clone();
    }
    object.properties.inherit(&template.properties);
}
