//! What is open, where it belongs, and what of it is unsaved.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::files::{LevelFile, OnDisk, RulesFile, Tracked};
use crate::editor::{Editor, LevelId};
use crate::formats::game::{self, Stage};
use crate::formats::{self, Error, file};
use crate::host::platform::SOURCE;
use crate::level::Level;
use crate::media::Home;
use crate::rules::Rules;

pub(crate) struct Project {
    pub editor: Editor,
    pub rules_file: RulesFile,
    /// `None` until the game has been saved.
    pub(super) folder: Option<PathBuf>,
    /// A level that has been added has none yet, and one that has been deleted keeps its own.
    pub(super) files: FxHashMap<LevelId, LevelFile>,
}

/// A level as it comes from its file.
pub(super) struct LoadedLevel {
    pub name: String,
    pub level: Level,
    pub file: LevelFile,
}

impl LoadedLevel {
    pub fn new(name: &str, mut level: Level, comments: String, tracked: Tracked) -> Self {
        let file = LevelFile::holding(name, &mut level, comments, tracked);
        Self { name: name.to_owned(), level, file }
    }
}

impl Project {
    pub(super) fn assemble(
        folder: Option<PathBuf>,
        open: LoadedLevel,
        others: Vec<LoadedLevel>,
        rules_file: RulesFile,
    ) -> Self {
        let mut files = vec![open.file];
        let mut other_levels = Vec::new();
        for other in others {
            files.push(other.file);
            other_levels.push((other.name, other.level));
        }
        let editor = Editor::new((open.name, open.level), other_levels, rules_file.saved.clone());
        let files = editor.levels().map(|(id, ..)| id).zip(files).collect();
        Self { editor, rules_file, folder, files }
    }

    /// The one that is open.
    pub fn level(&self) -> &Level {
        self.editor.level()
    }

    pub fn rules(&self) -> &Rules {
        self.editor.rules()
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn level_count(&self) -> usize {
        self.editor.levels().count()
    }

    /// Where a file of the game is, or would be.
    pub fn path_of(&self, name: &str) -> PathBuf {
        file::tidy(&self.folder.clone().unwrap_or_default().join(name))
    }

    pub fn name_of(&self, id: LevelId) -> &str {
        self.editor.levels().find(|entry| entry.0 == id).map_or("", |(_, name, _)| name)
    }

    pub fn id_at(&self, path: &Path) -> Option<LevelId> {
        let path = file::tidy(path);
        let mut levels = self.editor.levels();
        let is_it = |name: &str| {
            Path::new(name).file_name() == path.file_name() && self.path_of(name) == path
        };
        levels.find(|(_, name, _)| is_it(name)).map(|(id, ..)| id)
    }

    /// The open level's file, or what it would be called.
    pub fn path(&self) -> PathBuf {
        self.path_of(self.name_of(self.editor.open_id()))
    }

    /// What the user is told that the open level is called.
    pub fn name(&self) -> String {
        if self.folder.is_none() && self.level_count() == 1 {
            return "untitled".into();
        }
        self.name_of(self.editor.open_id()).to_owned()
    }

    /// The open level's file, if it has one.
    pub fn level_file(&self) -> Option<&Tracked> {
        self.files.get(&self.editor.open_id()).map(|file| &file.tracked)
    }

    /// The rules' file, or what it would be called.
    pub fn rules_path(&self) -> PathBuf {
        let planned_name = self.rules_file.planned_name.as_deref().unwrap_or("rules.toml");
        self.rules_file.tracked.path.clone().unwrap_or_else(|| self.path_of(planned_name))
    }

    pub fn rules_name(&self) -> String {
        let has_name =
            self.rules_file.tracked.path.is_some() || self.rules_file.planned_name.is_some();
        if has_name { file::name_of(&self.rules_path()) } else { "built-in rules".into() }
    }

    pub fn pinned_rules(&self) -> Option<&Path> {
        self.rules_file.tracked.path.as_deref().filter(|_| self.rules_file.is_pinned)
    }

    pub fn home(&self) -> Home {
        Home::new(&self.path(), Some(self.rules_path()))
    }

    fn own_stage(&self, name: &str, level: &Level) -> Stage {
        Stage {
            path: self.path_of(name),
            level: level.clone(),
            rules: self.rules().clone(),
            rules_path: Some(self.rules_path()),
            warnings: Vec::new(),
        }
    }

    /// In the order of `Editor::levels`.
    pub fn stages(&self) -> Vec<Stage> {
        self.editor.levels().map(|(_, name, level)| self.own_stage(name, level)).collect()
    }

    /// One of the game's levels, with whatever is unsaved, or else a level from outside it.
    pub fn stage(&self, path: &Path) -> Result<Stage, Error> {
        let id = self.id_at(path);
        if let Some((_, name, level)) = self.editor.levels().find(|entry| Some(entry.0) == id) {
            return Ok(self.own_stage(name, level));
        }
        let pinned = self.rules_file.is_pinned.then(|| self.rules());
        let mut stage = Stage::open(path, pinned, &|path| self.read_outside(path))?;
        stage.rules_path = self.pinned_rules().map(Path::to_owned);
        Ok(stage)
    }

    /// A file that is not one of the game's levels. The old file of a level that has been renamed or
    /// deleted counts as gone, since it will be.
    fn read_outside(&self, path: &Path) -> Result<String, Error> {
        let path = file::tidy(path);
        if path == file::tidy(&self.rules_path()) {
            return Ok(self.rules_file.text_for(self.rules()));
        }
        let is_left_behind =
            self.files.values().any(|file| file.tracked.path.as_ref() == Some(&path));
        if is_left_behind || (self.folder.is_none() && path.is_relative()) {
            return Err(Error::new("the game has no such level").in_file(&path));
        }
        SOURCE.read_text(&path)
    }

    /// The level that the game starts with.
    pub fn first_id(&self) -> LevelId {
        let stages = self.stages();
        let ids: Vec<LevelId> = self.editor.levels().map(|(id, ..)| id).collect();
        let open = ids.iter().position(|&id| id == self.editor.open_id()).unwrap_or(0);
        ids[game::first_leading_to(&stages, open)]
    }

    pub fn is_level_unsaved(&self, id: LevelId) -> bool {
        let entry = self.editor.levels().find(|entry| entry.0 == id);
        entry.is_some_and(|(id, name, level)| self.differs_from_its_file(id, name, level))
    }

    pub(super) fn differs_from_its_file(&self, id: LevelId, name: &str, level: &Level) -> bool {
        let Some(file) = self.files.get(&id) else { return true };
        file.tracked.on_disk == OnDisk::Gone
            || file.name.as_deref() != Some(name)
            || file.differs_from(level)
    }

    pub fn are_rules_unsaved(&self) -> bool {
        self.rules_file.tracked.on_disk == OnDisk::Gone
            || self.rules_file.differs_from(self.rules())
    }

    pub fn is_unsaved(&self) -> bool {
        let saved_count = self.files.values().filter(|file| file.name.is_some()).count();
        self.are_rules_unsaved()
            || saved_count != self.level_count()
            || self
                .editor
                .levels()
                .any(|(id, name, level)| self.differs_from_its_file(id, name, level))
    }

    /// Whether the rules need a file. The built-in ones do not.
    pub(super) fn has_own_rules(&self) -> bool {
        self.rules_file.tracked.path.is_some()
            || self.rules_file.planned_name.is_some()
            || *self.rules() != formats::builtin_rules()
    }

    /// As a step that can be undone.
    pub fn revert_rules(&mut self) {
        self.editor.settle();
        self.editor.set_rules(self.rules_file.saved.clone());
        self.editor.settle();
    }
}
