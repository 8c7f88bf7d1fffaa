//! All that the editor holds at one moment: a game's levels, which of them is open, and its rules.

use std::sync::Arc;

use super::selection::Selection;
use crate::level::Level;
use crate::rules::{Rules, RulesData};

/// It stays the same when its level is renamed, and is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LevelId(pub(super) u32);

#[derive(Clone)]
pub(crate) struct NamedLevel {
    pub id: LevelId,
    /// Its file, relative to the game's folder.
    pub name: String,
    pub level: Level,
}

/// All that undo brings back. Cloning it costs next to nothing.
#[derive(Clone)]
pub(super) struct Draft {
    /// The open level. Its entry in `levels` is brought up to date only when another is opened.
    pub level: Level,
    pub open: LevelId,
    pub levels: Arc<Vec<NamedLevel>>,
    pub rules: Rules,
    pub selection: Selection,
}

impl Draft {
    pub fn current_levels(&self) -> Vec<NamedLevel> {
        let mut levels = Vec::clone(&self.levels);
        for entry in levels.iter_mut().filter(|entry| entry.id == self.open) {
            entry.level = self.level.clone();
        }
        levels
    }

    /// It does nothing if there is no such level.
    pub fn open_level(&mut self, id: LevelId) {
        if id == self.open {
            return;
        }
        let levels = self.current_levels();
        let Some(entry) = levels.iter().find(|entry| entry.id == id) else { return };
        self.level = entry.level.clone();
        self.open = id;
        self.levels = Arc::new(levels);
        self.selection = Selection::default();
    }
}

/// A whole game, while one step changes any part of it.
pub(crate) struct GameDraft {
    pub levels: Vec<NamedLevel>,
    pub open: LevelId,
    pub rules: RulesData,
    pub(super) ids_used: u32,
}

impl GameDraft {
    pub fn add(&mut self, name: String, level: Level) -> LevelId {
        let id = LevelId(self.ids_used);
        self.ids_used += 1;
        self.levels.push(NamedLevel { id, name, level });
        id
    }

    pub fn level_mut(&mut self, id: LevelId) -> Option<&mut NamedLevel> {
        self.levels.iter_mut().find(|entry| entry.id == id)
    }
}
