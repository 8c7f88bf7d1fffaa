//! Reads all the pictures and sounds that a level and its rules name, and keeps up with both.

use std::path::Path;
use std::sync::Arc;

use super::error::Error;
use super::shelf::{Shelf, Source};
use super::{decode, file, sprites};
use crate::level::{Level, Picture};
use crate::media::{self, Frame, Home, Library, Medium, TileArt, Tune};
use crate::rules::{Rules, RulesData};

pub(crate) struct Loader {
    pub library: Arc<Library>,
    /// One for each file that could not be used.
    pub faults: Vec<Error>,
    pub shelf: Shelf,
    /// What the library is for.
    loaded: Option<(Level, Rules, Home)>,
}

impl Loader {
    pub fn new(source: Source) -> Self {
        Self {
            library: Arc::default(),
            faults: Vec::new(),
            shelf: Shelf::new(source),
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
        if let Some((level, ..)) = self.loaded.as_mut().filter(|_| has_changed) {
            *level = Level::new();
        }
        has_changed
    }

    /// It costs next to nothing unless something that names a file has changed. Returns the faults
    /// that are new.
    pub fn follow(&mut self, level: &Level, rules: &Rules, home: &Home) -> Vec<Error> {
        match self.loaded.replace((level.clone(), rules.clone(), home.clone())) {
            // The levels of one game share most of their art, so it is kept from one to the next.
            Some((_, _, old)) if old != *home => {
                let is_other_game = old.rules != home.rules;
                if is_other_game || self.shelf.is_crowded() {
                    self.shelf.clear();
                }
            }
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
            level.art().tiles.iter().map(|it| self.tile(&it.picture, &home.level)).collect();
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
        self.load_front_end(&mut library, level, &mut data, home);
        library
    }

    /// The icons of counters and actions, and the game's own pictures and font.
    fn load_front_end(
        &mut self,
        library: &mut Library,
        level: &Level,
        rules: &mut RulesData,
        home: &Home,
    ) {
        let mut load = |owner: &Path, medium: Medium, name: &str| {
            let path = file::beside(owner, name);
            if medium == Medium::Icon {
                let picture = self.shelf.part(&path, None, "");
                library.icons.extend(self.noted(picture).map(|picture| (name.to_owned(), picture)));
            } else if medium == Medium::Font {
                let font = self
                    .shelf
                    .bytes(&path)
                    .and_then(|bytes| decode::font(bytes).map_err(Error::new));
                library.font = self.noted(font.map_err(|error| error.in_file(&path)));
            }
        };
        media::visit_level(&mut level.clone(), &mut |medium, name| load(&home.level, medium, name));
        media::visit_rules(rules, &mut |medium, name| load(&home.rules, medium, name));
    }

    fn tile(&mut self, picture: &Picture, owner: &Path) -> TileArt {
        let is_one_whole_file = picture.frames().count() == 1 && picture.rect.is_none();
        let mut frames = Vec::new();
        for frame in picture.frames().filter(|frame| !frame.file.is_empty()) {
            let path = file::beside(owner, &frame.file);
            let part = self.shelf.part(&path, frame.rect, &frame.transparent);
            let Some(bitmap) = self.noted(part) else { continue };
            if is_one_whole_file {
                let animation = self.shelf.animation(&path);
                frames = self.noted(animation).unwrap_or_default();
                if !frames.is_empty() {
                    break;
                }
            }
            frames.push(Frame { bitmap, ms: frame.ms });
        }
        TileArt { frames, picture: picture.clone() }
    }

    fn clip(&mut self, name: &str, owner: &Path) -> Option<Arc<media::Clip>> {
        let clip = if name.contains('.') {
            self.shelf.clip(&file::beside(owner, name))
        } else {
            Err(Error::new(format!(
                "there is no sound called {name:?}: name a sound file, or one of {}",
                Tune::NAMED.map(|(name, _)| name).join(", ")
            )))
        };
        self.noted(clip)
    }

    fn noted<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        if let Err(error) = &result
            && !self.faults.iter().any(|known| known.blames_the_same(error))
        {
            self.faults.push(error.clone());
        }
        result.ok()
    }
}

fn names_the_same(a: &Level, b: &Level) -> bool {
    a.palette.is_clone_of(&b.palette)
        && Arc::ptr_eq(&a.art().tiles, &b.art().tiles)
        && a.art().music == b.art().music
        && Arc::ptr_eq(&a.settings.story, &b.settings.story)
}
