//! A level and its rules, with undo. Tools just change them; a step is whatever differs when they finish.

use std::collections::VecDeque;

use super::edit::{Draft, Edit};
use super::refusal::Refusal;
use super::selection::Selection;
use crate::hex::Hex;
use crate::level::{Cell, Level, TerrainId};
use crate::rules::{Rules, RulesData};

/// Past either, the oldest steps are forgotten. The newest is always kept.
pub(super) const MAX_STEPS: usize = 10_000;
pub(super) const MAX_BYTES: usize = 256 << 20;

struct Step {
    /// Never used again.
    number: u64,
    edit: Edit,
    bytes: usize,
}

pub(crate) struct Editor {
    now: Draft,
    /// As things were when the last step was closed.
    settled: Draft,
    done: VecDeque<Step>,
    undone: Vec<Step>,
    steps_made: u64,
    /// Undo and redo reach only steps with a higher number.
    fence: u64,
    /// Whether the step in progress has a change in it.
    is_in_step: bool,
}

impl Editor {
    pub fn new(level: Level, rules: Rules) -> Self {
        let now = Draft { level, rules, selection: Selection::default() };
        let done = VecDeque::new();
        let undone = Vec::new();
        Self { settled: now.clone(), now, done, undone, steps_made: 0, fence: 0, is_in_step: false }
    }

    pub fn level(&self) -> &Level {
        &self.now.level
    }

    pub fn rules(&self) -> &Rules {
        &self.now.rules
    }

    pub fn selection(&self) -> &Selection {
        &self.now.selection
    }

    /// Selecting is not a step, but undo brings back what was selected before one.
    pub fn select(&mut self, selection: Selection) {
        if !self.is_in_step {
            self.settled.selection = selection.clone();
        }
        self.now.selection = selection;
    }

    /// Makes a change as part of the step in progress. One that fails leaves no trace.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Level) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let old = &self.now.level;
        let mut new = self.now.level.clone();
        change(&mut new)?;
        if !std::sync::Arc::ptr_eq(&new.settings.story, &old.settings.story) {
            new.story().validate().map_err(|(_, error)| error)?;
        }
        if !std::sync::Arc::ptr_eq(&new.settings.dress, &old.settings.dress) {
            new.dress().validate().map_err(|(_, error)| error)?;
        }
        if !std::sync::Arc::ptr_eq(&new.units, &old.units) {
            new.validate_patrols()?;
        }
        if !new.is_clone_of(old) {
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
        let mut data = self.now.rules.data().clone();
        let mut changed = None;
        self.change(|level| {
            change(level, &mut data)?;
            changed = (data != *old.data()).then(|| Rules::new(data)).transpose()?;
            Ok(())
        })?;
        if let Some(rules) = changed {
            self.set_rules(rules);
        }
        Ok(())
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.now.rules = rules;
        self.is_in_step = true;
    }

    /// Closes the step in progress, unless it changed nothing.
    pub fn settle(&mut self) {
        if let Some(edit) = std::mem::take(&mut self.is_in_step)
            .then(|| Edit::between(&self.settled, &self.now))
            .flatten()
        {
            self.steps_made += 1;
            self.done.push_back(Step { number: self.steps_made, bytes: edit.bytes(), edit });
            self.undone.clear();
            let mut bytes: usize = self.done.iter().map(|step| step.bytes).sum();
            while self.done.len() > 1 && (self.done.len() > MAX_STEPS || bytes > MAX_BYTES) {
                bytes -= self.done.pop_front().map_or(0, |step| step.bytes);
            }
        }
        self.settled = self.now.clone();
    }

    /// Makes a change that is a step of its own.
    pub fn step(
        &mut self,
        change: impl FnOnce(&mut Level) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.settle();
        self.change(change)?;
        self.settle();
        Ok(())
    }

    /// Swaps in a whole level, as one step.
    pub fn replace(&mut self, mut new: Level) -> Result<(), Refusal> {
        self.settle();
        self.change(|level| {
            new.settings.rules_file = level.settings.rules_file.take();
            *level = new;
            Ok(())
        })?;
        self.select(Selection::default());
        self.settle();
        Ok(())
    }

    /// Which file holds the rules follows from where things were saved, so it is outside undo.
    pub fn rename_rules(&mut self, name: Option<String>) {
        self.settled.level.settings.rules_file.clone_from(&name);
        self.now.level.settings.rules_file = name;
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

    /// The cells that redo (`forward`) or undo would write, if there is a step to take.
    pub fn next_step(&self, forward: bool) -> Option<impl Iterator<Item = (Hex, Cell)>> {
        let step = if forward { self.undone.last()? } else { self.done.back()? };
        (step.number > self.fence).then(|| step.edit.cells(forward))
    }

    /// Redoes (`forward`) or undoes a step, and returns whether there was one.
    pub fn travel(&mut self, forward: bool) -> bool {
        self.settle();
        let has_step = self.next_step(forward).is_some();
        let step = has_step.then(|| if forward { self.undone.pop() } else { self.done.pop_back() });
        let Some(step) = step.flatten() else { return false };
        step.edit.apply(&mut self.now, forward);
        self.settled = self.now.clone();
        if forward {
            self.done.push_back(step)
        } else {
            self.undone.push(step)
        }
        true
    }

    /// While fenced, as in a play-test, undo and redo reach only the steps made since.
    pub fn set_fenced(&mut self, fenced: bool) {
        self.settle();
        self.fence = if fenced { self.steps_made } else { 0 };
    }
}
