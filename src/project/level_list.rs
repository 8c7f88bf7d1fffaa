//! The list of a game's levels: their order, and adding, renaming, moving and deleting them.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::document::Project;
use super::links::{link_to, rename_links, target_of, with_file_name};
use crate::editor::{self, GameDraft, LevelId, Named, OtherLevels, Refusal};
use crate::formats::file;
use crate::formats::game::MAX_LEVELS;
use crate::host::platform::SOURCE;
use crate::level::{Level, Settings, Story};
use crate::trigger::names;

const MAX_NAME_LENGTH: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NewLevel {
    /// An empty one, which winning the open one leads to.
    Sequel,
    /// An empty one that nothing leads to yet, for a `travel`.
    Room,
    /// Of the open one, which then leads to it.
    Copy,
}

/// One row of the list.
pub(crate) struct ListedLevel {
    pub id: LevelId,
    /// The level that winning it leads to.
    pub next: Option<String>,
    /// Those that its sentences lead to.
    pub doors: Vec<String>,
    /// Whether a player can get to it from the first level.
    pub is_reached: bool,
}

impl Project {
    /// In the order in which a player meets them, and then the rest.
    pub fn level_list(&self) -> Vec<ListedLevel> {
        let stages = self.stages();
        let ids: Vec<LevelId> = self.editor.levels().map(|(id, ..)| id).collect();
        let index_at: FxHashMap<&Path, usize> =
            stages.iter().enumerate().map(|(index, stage)| (stage.path.as_path(), index)).collect();
        let first_id = self.first_id();
        let first = ids.iter().position(|&id| id == first_id).unwrap_or(0);

        let mut list = Vec::new();
        let mut is_listed = vec![false; stages.len()];
        for start in [first].into_iter().chain(0..stages.len()) {
            let mut waiting = vec![start];
            while let Some(index) = waiting.pop() {
                if std::mem::replace(&mut is_listed[index], true) {
                    continue;
                }
                let stage = &stages[index];
                let next = &stage.level.story().next;
                let mut doors = Vec::new();
                // `next` is the first link, so a level's rooms are listed before its sequel.
                for link in editor::links_of(stage) {
                    waiting.extend(index_at.get(stage.path_of(&link.file).as_path()));
                    if link.file != *next && !doors.contains(&link.file) {
                        doors.push(link.file);
                    }
                }
                let next = (!next.is_empty()).then(|| next.clone());
                list.push(ListedLevel { id: ids[index], next, doors, is_reached: start == first });
            }
        }
        list
    }

    /// Adds a level, and opens it.
    pub fn add_level(&mut self, what: NewLevel) -> Result<(), Refusal> {
        if self.level_count() >= MAX_LEVELS {
            return Err(Refusal::Other("that is past the limit of 1,000 levels in a game".into()));
        }
        let open_name = self.name_of(self.editor.open_id()).to_owned();
        let open_stem = Path::new(&open_name).file_stem().unwrap_or_default().to_string_lossy();
        let stem = match what {
            NewLevel::Sequel => "level",
            NewLevel::Room => "room",
            NewLevel::Copy => open_stem.trim_end_matches(|letter: char| letter.is_ascii_digit()),
        };
        let name_for = |stem: &str| with_file_name(&open_name, &format!("{stem}.toml"));
        let is_taken = |stem: &str| stem == "level" || self.is_name_taken(&name_for(stem));
        let mut name = name_for(&names::unused(stem, is_taken));
        // A `next` that leads nowhere yet says what the sequel is to be called.
        let mut next = self.level().story().next.clone();
        let awaited = with_file_name(&open_name, &next);
        if what == NewLevel::Sequel
            && file_name_for(&next).is_ok_and(|it| it == next)
            && !self.is_name_taken(&awaited)
        {
            name = awaited;
            next.clear();
        }

        let mut level =
            if what == NewLevel::Copy { self.level().clone() } else { empty_like(self.level()) };
        if what == NewLevel::Sequel {
            level.story_mut().next = next;
        }
        let first = self.name_in_rules(self.first_id());
        self.editor.change_game(|game| {
            if what != NewLevel::Room {
                set_next(game, game.open, Some(&name));
            }
            game.rules.game.first = first;
            game.open = game.add(name, level);
            Ok(())
        })
    }

    /// What `[game] first` has to say, to mean a level.
    fn name_in_rules(&self, id: LevelId) -> String {
        file::name_from(&self.rules_path(), &self.path_of(self.name_of(id)))
    }

    pub fn make_first(&mut self, id: LevelId) -> Result<(), Refusal> {
        let first = self.name_in_rules(id);
        self.editor.change_game(|game| {
            game.rules.game.first = first;
            Ok(())
        })
    }

    /// Names that differ only in letter case are one file on Windows and on a Mac.
    fn is_name_taken(&self, name: &str) -> bool {
        let path = self.path_of(name);
        let is_same = |other: &Path| other.as_os_str().eq_ignore_ascii_case(&path);
        let is_own_old_file =
            self.files.values().any(|file| file.tracked.path.as_ref() == Some(&path));
        let is_on_disk = self.folder.is_some() && SOURCE.has(&path) && !is_own_old_file;
        is_on_disk
            || is_same(&self.rules_path())
            || self.editor.levels().any(|(_, other, _)| is_same(&self.path_of(other)))
    }

    /// With every link to it. Its file is renamed when the game is saved.
    pub fn rename_level(&mut self, id: LevelId, typed: &str) -> Result<(), Refusal> {
        let old = self.name_of(id).to_owned();
        let file_name = file_name_for(typed).map_err(Refusal::Other)?;
        let new = with_file_name(&old, &file_name);
        if new == old {
            return Ok(());
        }
        if self.is_name_taken(&new) {
            return Err(Refusal::Other(format!("there is a file called {file_name} already")));
        }
        self.editor.change_game(|game| {
            rename_links(game, &old, &file_name);
            if let Some(entry) = game.level_mut(id) {
                entry.name = new;
            }
            Ok(())
        })
    }

    /// The level that winning this one leads to, if it is one of the game's.
    pub fn sequel_of(&self, id: LevelId) -> Option<LevelId> {
        let (_, name, level) = self.editor.levels().find(|entry| entry.0 == id)?;
        let next = &level.story().next;
        if next.is_empty() {
            return None;
        }
        self.id_at(&file::beside(&self.path_of(name), next)).filter(|&sequel| sequel != id)
    }

    /// Swaps a level with its sequel, so that it is played after that one.
    pub fn move_later(&mut self, id: LevelId) -> Result<(), Refusal> {
        let Some(sequel) = self.sequel_of(id) else { return Ok(()) };
        let first = (self.first_id() == id).then(|| self.name_in_rules(sequel));
        let name = self.name_of(id).to_owned();
        let sequel_name = self.name_of(sequel).to_owned();
        self.editor.change_game(|game| {
            let after_both = next_of(game, sequel);
            for earlier in leading_to(game, &name) {
                set_next(game, earlier, Some(&sequel_name));
            }
            // Two levels that lead to each other still do.
            let after_both =
                after_both.map(|after| if after == name { sequel_name.clone() } else { after });
            set_next(game, id, after_both.as_deref());
            set_next(game, sequel, Some(&name));
            if let Some(first) = first {
                game.rules.game.first = first;
            }
            Ok(())
        })
    }

    /// The levels that led to it lead to its sequel. Its file is removed when the game is saved.
    pub fn delete_level(&mut self, id: LevelId) -> Result<(), Refusal> {
        let name = self.name_of(id).to_owned();
        let heir = self.sequel_of(id).or(self
            .editor
            .levels()
            .map(|entry| entry.0)
            .find(|&other| other != id));
        let first = heir.filter(|_| self.first_id() == id).map(|heir| self.name_in_rules(heir));
        self.editor.change_game(|game| {
            let next = next_of(game, id);
            for earlier in leading_to(game, &name) {
                set_next(game, earlier, next.as_deref());
            }
            game.levels.retain(|entry| entry.id != id);
            if let Some(first) = first {
                game.rules.game.first = first;
            }
            Ok(())
        })
    }

    /// Renames a kind, a counter or the like, in every level that has to follow.
    pub fn rename(&mut self, what: Named, new: &str) -> Result<(), Refusal> {
        self.editor.change_game(|game| {
            let open = game.levels.iter().position(|entry| entry.id == game.open).unwrap_or(0);
            let mut names: Vec<String> =
                game.levels.iter().map(|entry| entry.name.clone()).collect();
            let mut levels: Vec<Level> =
                game.levels.iter().map(|entry| entry.level.clone()).collect();
            let open_name = names.remove(open);
            let mut open_level = levels.remove(open);
            let is_open_level = |other: Option<usize>, link: &str| {
                let from = other.map_or(&open_name, |index| &names[index]);
                target_of(from, link) == file::tidy(Path::new(&open_name))
            };
            let others = OtherLevels { levels: &mut levels, is_open_level: &is_open_level };
            editor::rename_in_game(&mut open_level, others, &mut game.rules, what, new)?;
            levels.insert(open, open_level);
            for (entry, level) in game.levels.iter_mut().zip(levels) {
                entry.level = level;
            }
            Ok(())
        })
    }
}

/// With its terrains, art, counters, teams and pace, but nothing painted, placed or said.
fn empty_like(model: &Level) -> Level {
    let own = model.story().clone();
    let story = Story {
        pace: own.pace,
        turn_order: own.turn_order,
        can_undo: own.can_undo,
        has_fog: own.has_fog,
        teams: own.teams,
        counters: own.counters,
        ..Story::default()
    };
    let mut level = Level::new();
    level.palette = model.palette.clone();
    level.settings = Settings { goal: None, story: story.into(), ..model.settings.clone() };
    for layer in &mut level.art_mut().layers {
        layer.cells = Default::default();
        layer.decals = Default::default();
    }
    level
}

/// A name that works as a file's on every system, and in a sentence.
fn file_name_for(typed: &str) -> Result<String, String> {
    let typed = names::tidy(typed);
    let stem = typed.strip_suffix(".toml").unwrap_or(&typed).trim();
    let is_unsafe = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    if let Some(letter) = stem.chars().find(|&letter| is_unsafe(letter)) {
        return Err(format!(
            "a level's name is that of its file, so it cannot have {letter:?} in it"
        ));
    }
    if stem.is_empty() || stem.starts_with('.') || stem.chars().count() > MAX_NAME_LENGTH {
        return Err(format!(
            "a level's name has 1 to {MAX_NAME_LENGTH} letters, and no dot at its start"
        ));
    }
    Ok(format!("{stem}.toml"))
}

/// The name of the level that one leads to, relative to the game's folder.
fn next_of(game: &GameDraft, id: LevelId) -> Option<String> {
    let entry = game.levels.iter().find(|entry| entry.id == id)?;
    let next = &entry.level.story().next;
    (!next.is_empty()).then(|| target_of(&entry.name, next).to_string_lossy().replace('\\', "/"))
}

fn set_next(game: &mut GameDraft, id: LevelId, name: Option<&str>) {
    if let Some(entry) = game.level_mut(id) {
        let name = name.filter(|name| *name != entry.name);
        entry.level.story_mut().next =
            name.map(|name| link_to(&entry.name, name)).unwrap_or_default();
    }
}

fn leading_to(game: &GameDraft, name: &str) -> Vec<LevelId> {
    let path: PathBuf = file::tidy(Path::new(name));
    let mut ids = Vec::new();
    for entry in &game.levels {
        let next = &entry.level.story().next;
        if !next.is_empty() && target_of(&entry.name, next) == path {
            ids.push(entry.id);
        }
    }
    ids
}
