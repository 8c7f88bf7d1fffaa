//! A level with undo. Tools just change the level; a step is whatever differs when they finish.

use super::Refusal;
use super::edit::Edit;
use crate::hex::Hex;
use crate::level::{Cell, Level, TerrainId};

pub(crate) struct Editor {
    level: Level,
    /// The level as it was when the last step was closed.
    settled: Level,
    /// Each step has a number that is never used again.
    done: Vec<(u64, Edit)>,
    undone: Vec<(u64, Edit)>,
    steps_made: u64,
    /// Undo and redo reach only steps with a higher number.
    fence: u64,
}

impl Editor {
    pub fn new(level: Level) -> Self {
        Self {
            settled: level.clone(),
            level,
            done: Vec::new(),
            undone: Vec::new(),
            steps_made: 0,
            fence: 0,
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Makes a change as part of the step in progress. One that fails leaves no trace.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Level) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut changed = self.level.clone();
        change(&mut changed)?;
        self.level = changed;
        Ok(())
    }

    /// Closes the step in progress, unless it changed nothing.
    pub fn settle(&mut self) {
        if let Some(edit) = Edit::between(&self.settled, &self.level) {
            self.steps_made += 1;
            self.done.push((self.steps_made, edit));
            self.undone.clear();
        }
        self.settled = self.level.clone();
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
        self.step(|level| {
            new.settings.rules_file = level.settings.rules_file.take();
            *level = new;
            Ok(())
        })
    }

    /// Which file holds the rules follows from where things were saved, so it is outside undo.
    pub fn rename_rules(&mut self, name: Option<String>) {
        self.settled.settings.rules_file.clone_from(&name);
        self.level.settings.rules_file = name;
    }

    /// Takes back the step in progress.
    pub fn abandon(&mut self) {
        self.level = self.settled.clone();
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
        let (number, edit) = if forward { self.undone.last()? } else { self.done.last()? };
        (*number > self.fence).then(|| edit.cells(forward))
    }

    /// Redoes (`forward`) or undoes a step, and returns whether there was one.
    pub fn travel(&mut self, forward: bool) -> bool {
        self.settle();
        let (from, to) = if forward {
            (&mut self.undone, &mut self.done)
        } else {
            (&mut self.done, &mut self.undone)
        };
        let Some(step) = from.pop_if(|(number, _)| *number > self.fence) else { return false };
        step.1.apply(&mut self.level, forward);
        self.settled = self.level.clone();
        to.push(step);
        true
    }

    /// While fenced, as in a play-test, undo and redo reach only the steps made since.
    pub fn set_fenced(&mut self, fenced: bool) {
        self.settle();
        self.fence = if fenced { self.steps_made } else { 0 };
    }

    /// A number that is the same whenever undo or redo returns to this state. `None` in mid-step.
    pub fn state(&self) -> Option<u64> {
        self.level
            .is_clone_of(&self.settled)
            .then(|| self.done.last().map_or(0, |(number, _)| *number))
    }
}
