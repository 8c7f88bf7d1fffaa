//! Reads all the pictures and sounds that a level and its rules name, and keeps up with both.

use std::path::Path;
use std::sync::Arc;

use super::error::Error;
use super::shelf::{Shelf, Source};
use super::{file, sprites};
use crate::level::{Level, Picture};
use crate::media::{self, Frame, Home, Library, Medium, TileArt, Tune};
use crate::rules::Rules;

pub(super) const TOO_MUCH_ART: &str = "past the limit of 160 million pixels for a level's art";

pub(crate) struct Loader {
    pub library: Arc<Library>,
    /// One for each file that could not be used.
    pub faults: Vec<Error>,
    pub shelf: Shelf,
    source: Source,
    /// What the library is for.
    loaded: Option<(Level, Rules, Home)>,
}

impl Loader {
    pub fn new(source: Source) -> Self {
        Self {
            library: Arc::default(),
            faults: Vec::new(),
            shelf: Shelf::new(source),
            source,
            loaded: None,
        }
    }

    pub fn of(level: &Level, rules: &Rules, home: &Home, source: Source) -> Self {
        let mut loader = Self::new(source);
        loader.follow(level, rules, home);
        loader
    }

    /// Has the next `follow` read again any file that has changed.
    pub fn look_for_changes(&mut self) -> bool {
        let has_changed = self.shelf.drop_changed();
        if has_changed {
            if let Some((level, ..)) = &mut self.loaded {
                *level = Level::new();
            }
        }
        has_changed
    }

    /// It costs next to nothing unless something that names a file has changed. Returns the faults
    /// that are new.
    pub fn follow(&mut self, level: &Level, rules: &Rules, home: &Home) -> Vec<Error> {
        match self.loaded.replace((level.clone(), rules.clone(), home.clone())) {
            Some((_, _, old)) if old != *home => self.shelf = Shelf::new(self.source),
            Some((old, old_rules, _))
                if names_the_same(&old, level) && old_rules.is_clone_of(rules) =>
            {
                return Vec::new();
            }
            _ => {}
        }
        let known = std::mem::take(&mut self.faults);
        self.library = Arc::new(self.load(level, rules, home));
        self.faults.iter().filter(|fault| !known.contains(fault)).cloned().collect()
    }

    fn load(&mut self, level: &Level, rules: &Rules, home: &Home) -> Library {
        let terrains = level.palette.table(|cell| {
            let pictures = cell.and_then(|id| level.palette.get(id)).map(|it| &it.pictures);
            let all = pictures.into_iter().flatten().map(|it| self.tile(it, &home.level));
            all.filter(|art| !art.frames.is_empty()).collect()
        });
        let tiles =
            level.dress().tiles.iter().map(|it| self.tile(&it.picture, &home.level)).collect();
        let mut library = Library { terrains, tiles, ..Library::default() };
        let mut data = rules.data().clone();
        for sprite in data.sprites_mut() {
            let reel =
                sprites::reel(&mut self.shelf, sprite, &file::beside(&home.rules, &sprite.file));
            let reel = self.noted(reel).map(|reel| (sprite.clone(), Arc::new(reel)));
            library.sprites.entry(sprite.file.clone()).or_default().extend(reel);
        }
        let mut listen = |side: usize, owner: &Path, medium: Medium, name: &str| {
            let clip = (medium == Medium::Sound).then(|| self.clip(name, owner)).flatten();
            library.sounds[side].extend(clip.map(|clip| (name.to_owned(), clip)));
        };
        media::visit_level(&mut level.clone(), &mut |medium, name| {
            listen(0, &home.level, medium, name)
        });
        media::visit_rules(&mut data, &mut |medium, name| listen(1, &home.rules, medium, name));
        library
    }

    fn tile(&mut self, picture: &Picture, owner: &Path) -> TileArt {
        let frames = picture.frames().filter(|frame| !frame.file.is_empty()).filter_map(|frame| {
            let part =
                self.shelf.part(&file::beside(owner, &frame.file), frame.rect, &frame.transparent);
            Some(Frame { bitmap: self.noted(part)?, ms: frame.ms })
        });
        TileArt { frames: frames.collect(), picture: picture.clone() }
    }

    fn clip(&mut self, name: &str, owner: &Path) -> Option<Arc<media::Clip>> {
        let clip = if name.contains('.') {
            self.shelf.clip(&file::beside(owner, name))
        } else {
            Err(Error::new(format!(
                "there is no sound called {name:?}: name a .wav or .ogg file, or one of {}",
                Tune::NAMED.map(|(name, _)| name).join(", ")
            )))
        };
        self.noted(clip)
    }

    fn noted<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        let note = |error: Error| {
            let is_new = !self.faults.iter().any(|known| known.blames_the_same(&error));
            if is_new {
                self.faults.push(error);
            }
        };
        result.map_err(note).ok()
    }
}

fn names_the_same(a: &Level, b: &Level) -> bool {
    a.palette.is_clone_of(&b.palette)
        && Arc::ptr_eq(&a.dress().tiles, &b.dress().tiles)
        && a.dress().music == b.dress().music
        && Arc::ptr_eq(&a.settings.story, &b.settings.story)
}

/// The name that a file at `new` must give, to mean what `name` does in one at `old`.
pub(super) fn rename(name: &mut String, old: &Path, new: &Path) {
    let path = Source::DISK.find(&file::beside(old, name));
    if old.parent() != new.parent() && path.is_file() {
        *name = file::name_from(new, &path);
    }
}

/// Rules as a file elsewhere must hold them, to name the same art from there.
pub(crate) fn moved_rules(rules: &Rules, old: &Path, new: &Path) -> Rules {
    let mut data = rules.data().clone();
    media::visit_rules(&mut data, &mut |_, name| rename(name, old, new));
    if data == *rules.data() { rules.clone() } else { Rules::new(data).unwrap_or(rules.clone()) }
}
