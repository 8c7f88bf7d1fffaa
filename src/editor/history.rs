//! A game's levels and rules, with one undo history. Tools just change the open level, and a step is
//! whatever differs when they finish.

use std::collections::VecDeque;
use std::sync::Arc;

use super::draft::{Draft, GameDraft, LevelId, NamedLevel};
use super::edit::{Edit, differ};
use super::refusal::Refusal;
use super::selection::Selection;
use crate::hex::Hex;
use crate::level::{Cell, Level, TerrainId};
use crate::rules::{Rules, RulesData};

/// Past either, the oldest steps are forgotten. The newest is always kept.
pub(super) const MAX_STEPS: usize = 10_000;
pub(super) const MAX_BYTES: usize = 256 << 20;

/// Which way to go through the history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Way {
    Undo,
    Redo,
}

enum Change {
    /// Of one level, and perhaps of the rules.
    InLevel(LevelId, Box<Edit>),
    WholeGame {
        before: Box<Draft>,
        after: Box<Draft>,
    },
}

struct UndoStep {
    /// Never used again.
    number: u64,
    change: Change,
    bytes: usize,
}

pub(crate) struct Editor {
    now: Draft,
    /// As things were when the last step was closed.
    settled: Draft,
    done: VecDeque<UndoStep>,
    undone: Vec<UndoStep>,
    steps_made: u64,
    /// Undo and redo reach only steps with a higher number.
    fence: u64,
    /// Whether the step in progress has a change in it.
    is_in_step: bool,
    ids_used: u32,
}

impl Editor {
    /// `open` is a file's name and its level, and so is each of `others`.
    pub fn new(open: (String, Level), others: Vec<(String, Level)>, rules: Rules) -> Self {
        let mut levels = Vec::new();
        for (id, (name, level)) in (0..).zip([open].into_iter().chain(others)) {
            levels.push(NamedLevel { id: LevelId(id), name, level });
        }
        let ids_used = levels.len() as u32;
        let now = Draft {
            level: levels[0].level.clone(),
            open: levels[0].id,
            levels: Arc::new(levels),
            rules,
            selection: Selection::default(),
        };
        Self {
            settled: now.clone(),
            now,
            done: VecDeque::new(),
            undone: Vec::new(),
            steps_made: 0,
            fence: 0,
            is_in_step: false,
            ids_used,
        }
    }

    /// The one that is open.
    pub fn level(&self) -> &Level {
        &self.now.level
    }

    pub fn open_id(&self) -> LevelId {
        self.now.open
    }

    /// Each level's id, name and contents.
    pub fn levels(&self) -> impl Iterator<Item = (LevelId, &str, &Level)> {
        self.now.levels.iter().map(|entry| {
            let level = if entry.id == self.now.open { &self.now.level } else { &entry.level };
            (entry.id, entry.name.as_str(), level)
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.now.rules
    }

    pub fn selection(&self) -> &Selection {
        &self.now.selection
    }

    /// This is not a step. Undo opens the level that a step was made in.
    pub fn open_level(&mut self, id: LevelId) {
        self.settle();
        self.now.open_level(id);
        self.settled = self.now.clone();
    }

    /// Selecting is not a step, but undo brings back what was selected before one.
    pub fn select(&mut self, selection: Selection) {
        if !self.is_in_step {
            self.settled.selection = selection.clone();
        }
        self.now.selection = selection;
    }

    /// Changes the open level, as part of the step in progress. A change that fails leaves no trace.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Level) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut new = self.now.level.clone();
        change(&mut new)?;
        validate_changes(&self.now.level, &new)?;
        if !new.is_clone_of(&self.now.level) {
            self.now.selection.put_down();
            self.now.level = new;
            self.is_in_step = true;
        }
        Ok(())
    }

    /// The same for a change that may touch the rules too.
    pub fn change_both(
        &mut self,
        change: impl FnOnce(&mut Level, &mut RulesData) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let old = self.now.rules.clone();
        let mut new = old.clone();
        self.change(|level| {
            let mut data = old.data().clone();
            change(level, &mut data)?;
            new = validated(data, &old)?;
            Ok(())
        })?;
        if !new.is_clone_of(&old) {
            self.set_rules(new);
        }
        Ok(())
    }

    /// A copy, to try changes on.
    pub fn game_draft(&self) -> GameDraft {
        GameDraft {
            levels: self.now.current_levels(),
            open: self.now.open,
            rules: self.now.rules.data().clone(),
            ids_used: self.ids_used,
        }
    }

    /// Changes any of the levels, their list and the rules, as a step of its own.
    pub fn change_game(
        &mut self,
        change: impl FnOnce(&mut GameDraft) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.settle();
        let mut game = self.game_draft();
        let old_levels = game.levels.clone();
        change(&mut game)?;
        let rules = validated(game.rules, &self.now.rules)?;
        let mut has_changed =
            !rules.is_clone_of(&self.now.rules) || game.levels.len() != old_levels.len();
        let mut bytes = size_of_val(&old_levels[..]);
        for (index, new) in game.levels.iter().enumerate() {
            let old = old_levels.get(index).filter(|old| old.id == new.id);
            validate_changes(old.map_or(&Level::new(), |old| &old.level), &new.level)?;
            if old.is_none_or(|old| old.name != new.name || differ(&old.level, &new.level)) {
                has_changed = true;
                bytes += new.level.story().bytes();
            }
        }
        let open = game.levels.iter().find(|entry| entry.id == game.open).or(game.levels.first());
        let open = open.ok_or_else(|| Refusal::Other("a game needs a level".into()))?.clone();
        if !has_changed {
            return Ok(());
        }

        let before = Box::new(self.now.clone());
        if open.id != self.now.open {
            self.now.selection = Selection::default();
        }
        self.now.level = open.level;
        self.now.open = open.id;
        self.now.levels = Arc::new(game.levels);
        self.now.rules = rules;
        self.ids_used = game.ids_used;
        self.settled = self.now.clone();
        self.record(Change::WholeGame { before, after: Box::new(self.now.clone()) }, bytes);
        Ok(())
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.now.rules = rules;
        self.is_in_step = true;
    }

    /// Closes the step in progress, unless it changed nothing.
    pub fn settle(&mut self) {
        if self.is_in_step
            && let Some(edit) = Edit::between(&self.settled, &self.now)
        {
            let bytes = edit.bytes();
            self.record(Change::InLevel(self.now.open, Box::new(edit)), bytes);
        }
        self.is_in_step = false;
        self.settled = self.now.clone();
    }

    fn record(&mut self, change: Change, bytes: usize) {
        self.steps_made += 1;
        self.done.push_back(UndoStep { number: self.steps_made, change, bytes });
        self.undone.clear();
        let mut all_bytes: usize = self.done.iter().map(|step| step.bytes).sum();
        while self.done.len() > 1 && (self.done.len() > MAX_STEPS || all_bytes > MAX_BYTES) {
            all_bytes -= self.done.pop_front().map_or(0, |step| step.bytes);
        }
    }

    /// Changes the open level, as a step of its own.
    pub fn step(
        &mut self,
        change: impl FnOnce(&mut Level) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.settle();
        self.change(change)?;
        self.settle();
        Ok(())
    }

    /// Puts another level in place of the open one, as one step.
    pub fn replace(&mut self, new: Level) -> Result<(), Refusal> {
        self.settle();
        self.change(|level| {
            *level = new;
            Ok(())
        })?;
        self.select(Selection::default());
        self.settle();
        Ok(())
    }

    /// For a level that has been saved under another name. Undo does not take that back.
    pub fn rename_for_good(&mut self, id: LevelId, name: &str) {
        let mut drafts = vec![&mut self.now, &mut self.settled];
        for step in self.done.iter_mut().chain(&mut self.undone) {
            if let Change::WholeGame { before, after } = &mut step.change {
                drafts.extend([&mut **before, &mut **after]);
            }
        }
        for draft in drafts {
            for entry in Arc::make_mut(&mut draft.levels).iter_mut().filter(|entry| entry.id == id)
            {
                name.clone_into(&mut entry.name);
            }
        }
    }

    /// What there is now becomes what the editor started with.
    pub fn forget_history(&mut self) {
        self.settle();
        self.done.clear();
        self.undone.clear();
    }

    /// Takes back the step in progress.
    pub fn abandon(&mut self) {
        self.now = self.settled.clone();
        self.is_in_step = false;
    }

    /// Repaints a terrain's cells, and takes it out of the palette.
    pub fn delete_terrain(&mut self, id: TerrainId, replacement: Cell) -> Result<(), Refusal> {
        self.step(|level| {
            let cells = level.cells.clone();
            let painted = cells.iter().filter(|&(_, other)| other == id).map(|(cell, _)| cell);
            level.paint(painted, replacement.filter(|&other| other != id))?;
            level.palette.set(id, None);
            Ok(())
        })
    }

    fn next_step(&self, way: Way) -> Option<&UndoStep> {
        let step = match way {
            Way::Undo => self.done.back(),
            Way::Redo => self.undone.last(),
        };
        step.filter(|step| step.number > self.fence)
    }

    pub fn can_go(&self, way: Way) -> bool {
        self.next_step(way).is_some()
    }

    /// The cells of the open level that undo or redo would paint.
    pub fn cells_of_next_step(&self, way: Way) -> Vec<(Hex, Cell)> {
        match self.next_step(way).map(|step| &step.change) {
            Some(Change::InLevel(id, edit)) if *id == self.now.open => {
                edit.cells(way == Way::Redo).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Undoes or redoes a step, and returns whether there was one.
    pub fn go(&mut self, way: Way) -> bool {
        self.settle();
        if !self.can_go(way) {
            return false;
        }
        let step = if way == Way::Redo { self.undone.pop() } else { self.done.pop_back() };
        let Some(step) = step else { return false };
        match (&step.change, way) {
            (Change::InLevel(id, edit), _) => {
                self.now.open_level(*id);
                edit.apply(&mut self.now, way == Way::Redo);
            }
            (Change::WholeGame { before, .. }, Way::Undo) => self.now = Draft::clone(before),
            (Change::WholeGame { after, .. }, Way::Redo) => self.now = Draft::clone(after),
        }
        self.settled = self.now.clone();
        match way {
            Way::Undo => self.undone.push(step),
            Way::Redo => self.done.push_back(step),
        }
        true
    }

    /// While fenced, as in a play-test, undo and redo reach only the steps made since.
    pub fn set_fenced(&mut self, is_fenced: bool) {
        self.settle();
        self.fence = if is_fenced { self.steps_made } else { 0 };
    }
}

/// Only the parts that are not shared with `old` are looked at.
fn validate_changes(old: &Level, new: &Level) -> Result<(), Refusal> {
    if !Arc::ptr_eq(&new.settings.story, &old.settings.story) {
        new.story().validate().map_err(|(_, error)| error)?;
    }
    if !Arc::ptr_eq(&new.settings.art, &old.settings.art) {
        new.art().validate().map_err(|(_, error)| error)?;
    }
    if !Arc::ptr_eq(&new.units, &old.units) {
        new.validate_patrols()?;
    }
    Ok(())
}

/// Rules that have not changed stay a clone of the old ones.
fn validated(data: RulesData, old: &Rules) -> Result<Rules, Refusal> {
    if data == *old.data() { Ok(old.clone()) } else { Ok(Rules::new(data)?) }
}
