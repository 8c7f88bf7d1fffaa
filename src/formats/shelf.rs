//! The picture and sound files of a game: each is read once, within a budget, until it changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::decode::{self, TOO_MUCH_ART};
use super::error::Error;
use super::file;
use crate::level::MAX_SIDE;
use crate::media::{Bitmap, Clip, Frame};
use crate::schema::Color;

/// Whole pictures and the parts cut from them count alike.
const MAX_PIXELS: u64 = 160_000_000;
const MAX_SOUND_BYTES: usize = 64 << 20;

/// Where a game's files are kept.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub read: fn(&Path) -> Result<Vec<u8>, Error>,
    /// It differs for each version of a file, and is `None` if there is no such file.
    pub version: fn(&Path) -> Option<u64>,
    /// The files in a folder, in order.
    pub list: fn(&Path) -> Vec<PathBuf>,
    /// With the most pixels that it may have.
    pub picture: fn(&Path, u64) -> Result<Bitmap, Error>,
}

impl Source {
    pub const DISK: Self = Self {
        read: file::read,
        version: file::version,
        list: file::list,
        picture: |path, room| decode::picture(&file::read(path)?, room).map_err(Error::new),
    };

    pub fn read_text(&self, path: &Path) -> Result<String, Error> {
        file::to_text((self.read)(path)?).map_err(|error| error.in_file(path))
    }

    pub fn has(&self, path: &Path) -> bool {
        (self.version)(path).is_some()
    }

    /// The file that a path means. One from Windows may be spelt in another letter case.
    pub fn find(&self, path: &Path) -> PathBuf {
        let path = file::tidy(path);
        if (self.version)(&path).is_some() {
            path
        } else {
            file::in_any_case(&path, self.list).unwrap_or(path)
        }
    }
}

type Part = (PathBuf, Option<[u32; 4]>, String);

pub(crate) struct Shelf {
    pub(super) source: Source,
    /// That is slow, but only then is a sound that is too long found out. `check` wants it.
    pub decodes_whole_sounds: bool,
    /// Each file that has been asked for, as it was then.
    versions: FxHashMap<PathBuf, Option<u64>>,
    found: FxHashMap<PathBuf, PathBuf>,
    parts: FxHashMap<Part, Result<Arc<Bitmap>, Error>>,
    animations: FxHashMap<PathBuf, Result<Vec<Frame>, Error>>,
    clips: FxHashMap<PathBuf, Result<Arc<Clip>, Error>>,
    pixels: u64,
}

impl Shelf {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            decodes_whole_sounds: false,
            versions: FxHashMap::default(),
            found: FxHashMap::default(),
            parts: FxHashMap::default(),
            animations: FxHashMap::default(),
            clips: FxHashMap::default(),
            pixels: 0,
        }
    }

    pub fn clear(&mut self) {
        *self = Self { decodes_whole_sounds: self.decodes_whole_sounds, ..Self::new(self.source) };
    }

    /// Whether what it holds might crowd out another level's art or sounds.
    pub fn is_crowded(&self) -> bool {
        self.pixels > MAX_PIXELS / 8 || self.sound_bytes() > MAX_SOUND_BYTES / 8
    }

    fn sound_bytes(&self) -> usize {
        self.clips.values().flatten().map(|clip| clip.bytes.len()).sum()
    }

    /// Forgets each file that has changed, come or gone, and returns whether there was one.
    pub fn drop_changed(&mut self) -> bool {
        let count = self.versions.len();
        let version = self.source.version;
        self.versions.retain(|path, was| version(path) == *was);
        if self.versions.len() < count {
            self.parts.retain(|(path, ..), _| self.versions.contains_key(path));
            self.clips.retain(|path, _| self.versions.contains_key(path));
            self.animations.retain(|path, _| self.versions.contains_key(path));
            let frames = self.animations.values().flatten().flatten().map(|frame| &frame.bitmap);
            let bitmaps = self.parts.values().flatten().chain(frames);
            self.pixels = bitmaps.map(|bitmap| bitmap.pixels.len() as u64).sum();
            self.found.clear();
        }
        self.versions.len() < count
    }

    pub(super) fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        (self.source.read)(&self.watch(path))
    }

    /// A picture, or a part of it. `transparent` is a colour to make clear, or empty.
    pub fn part(
        &mut self,
        path: &Path,
        rect: Option<[u32; 4]>,
        transparent: &str,
    ) -> Result<Arc<Bitmap>, Error> {
        let key = (self.watch(path), rect, transparent.to_owned());
        if !self.parts.contains_key(&key) {
            let part = self.cut(&key).map_err(|error| error.in_file(&key.0));
            self.parts.insert(key.clone(), part);
        }
        self.parts[&key].clone()
    }

    /// The frames of an animated GIF, or none for any other picture.
    pub fn animation(&mut self, path: &Path) -> Result<Vec<Frame>, Error> {
        let path = self.watch(path);
        if !self.animations.contains_key(&path) {
            let frames = self.read_animation(&path).map_err(|error| error.in_file(&path));
            self.animations.insert(path.clone(), frames);
        }
        self.animations[&path].clone()
    }

    fn read_animation(&mut self, path: &Path) -> Result<Vec<Frame>, Error> {
        let bytes = (self.source.read)(path)?;
        let frames = decode::gif_frames(&bytes, MAX_PIXELS - self.pixels).map_err(Error::new)?;
        if frames.len() < 2 {
            return Ok(Vec::new());
        }
        for frame in &frames {
            self.spend(frame.bitmap.width, frame.bitmap.height)?;
        }
        Ok(frames)
    }

    fn cut(&mut self, (path, rect, transparent): &Part) -> Result<Arc<Bitmap>, Error> {
        if rect.is_none() && transparent.is_empty() {
            let whole = (self.source.picture)(path, MAX_PIXELS - self.pixels)?;
            return self.spend(whole.width, whole.height).map(|()| Arc::new(whole));
        }
        let whole = self.part(path, None, "")?;
        let rect = rect.unwrap_or([0, 0, whole.width, whole.height]);
        let outside = || {
            Error::new(format!(
                "{rect:?} is not inside its {}×{} pixels",
                whole.width, whole.height
            ))
        };
        self.spend(rect[2].min(whole.width), rect[3].min(whole.height))?;
        let clear = transparent.parse::<Color>().ok().map(|color| color.0);
        whole.part(rect, clear).map(Arc::new).ok_or_else(outside)
    }

    pub(super) fn spend(&mut self, width: u32, height: u32) -> Result<(), Error> {
        let pixels = self.pixels.saturating_add(u64::from(width) * u64::from(height));
        if width.max(height) > MAX_SIDE || pixels > MAX_PIXELS {
            return Err(Error::new(TOO_MUCH_ART));
        }
        self.pixels = pixels;
        Ok(())
    }

    pub fn clip(&mut self, path: &Path) -> Result<Arc<Clip>, Error> {
        let path = self.watch(path);
        if !self.clips.contains_key(&path) {
            let clip = self.read_clip(&path).map_err(|error| error.in_file(&path));
            self.clips.insert(path.clone(), clip);
        }
        self.clips[&path].clone()
    }

    fn read_clip(&self, path: &Path) -> Result<Arc<Clip>, Error> {
        let bytes = (self.source.read)(path)?;
        if bytes.len() + self.sound_bytes() > MAX_SOUND_BYTES {
            return Err(Error::new("past the limit of 64 MiB for a level's sounds"));
        }
        // An exported game's sounds were tried as it was packed.
        #[cfg(feature = "app")]
        if self.decodes_whole_sounds {
            super::sound::decode(&bytes).map_err(Error::new)?;
        } else {
            super::sound::probe(&bytes).map_err(Error::new)?;
        }
        Ok(Arc::new(Clip { path: path.to_owned(), bytes, ..Clip::default() }))
    }

    fn watch(&mut self, path: &Path) -> PathBuf {
        let source = self.source;
        let found = self.found.entry(path.to_owned()).or_insert_with(|| source.find(path));
        self.versions.entry(found.clone()).or_insert_with(|| (source.version)(found));
        found.clone()
    }
}
