//! A game played by a script, from level to level, with no window.

#[cfg(test)]
mod tests;
mod transcript;

use std::path::{Path, PathBuf};

use crate::formats::game::Stage;
use crate::formats::script::Order;
use crate::formats::{Error, file};
use crate::hex::Hex;
use crate::sim::{Command, Event, Outcome, Refusal, Sim, TICKS_PER_SECOND, UnitId, ViewEvent};
pub(crate) use transcript::{record_solution, transcribe};

/// More than this many texts can come only from triggers that have run away.
const MAX_SAID: usize = 10_000;

/// Opens the level that another one leads to.
pub(crate) type OpenLevel<'a> = &'a dyn Fn(&Path) -> Result<Stage, Error>;

pub(crate) struct RefusedOrder {
    pub line: usize,
    pub why: Refusal,
}

pub(crate) struct Rehearsal {
    pub sim: Sim,
    /// Each that was entered, in order.
    pub levels: Vec<PathBuf>,
    pub said: Vec<String>,
    pub refused: Vec<RefusedOrder>,
    /// Why the next level could not be entered.
    pub broken_link: Option<Error>,
    /// `None` for the hero.
    selected: Option<UnitId>,
    max_ticks: u32,
}

impl Rehearsal {
    pub fn new(first: Stage, seed: u64, max_ticks: u32) -> Self {
        Self {
            sim: Sim::new(&first.level, &first.rules, seed),
            levels: vec![first.path],
            said: Vec::new(),
            refused: Vec::new(),
            broken_link: None,
            selected: None,
            max_ticks,
        }
    }

    /// With no script, it plays on to an outcome or the last tick.
    pub fn play(&mut self, script: Option<&[(usize, Order)]>, open: OpenLevel<'_>) {
        // So that what triggers do at the start is done before the first order.
        self.wait(1, open);
        for (line, order) in script.unwrap_or_default() {
            self.wait_for_a_human(open);
            let undoes_defeat =
                *order == Order::Undo && self.sim.outcome() == Some(Outcome::Defeat);
            if self.is_over() && !undoes_defeat {
                continue;
            }
            if let Err(why) = self.obey(order, open) {
                self.refused.push(RefusedOrder { line: *line, why });
            }
        }
        self.wait(if script.is_some() { TICKS_PER_SECOND } else { u32::MAX }, open);
    }

    fn is_over(&self) -> bool {
        self.sim.ticks() >= self.max_ticks
            || self.sim.outcome().is_some()
            || self.broken_link.is_some()
    }

    fn obey(&mut self, order: &Order, open: OpenLevel<'_>) -> Result<(), Refusal> {
        let unit = self.unit_to_order();
        let units = Vec::from_iter(unit);
        let command = match order.clone() {
            Order::Select(cell) => return self.select(cell),
            Order::Wait(seconds) => {
                self.wait((seconds * f64::from(TICKS_PER_SECOND)).round() as u32, open);
                return Ok(());
            }
            Order::Go(to) => Command::Send { units, to },
            Order::Attack(cell) => self.attack_on(cell, unit)?,
            Order::Use(name, target) => Command::Use { unit, name, target, from: None },
            Order::Choose(name, target) => Command::Choose { name, target },
            Order::Build(kind, at) => Command::Build { kind, at },
            Order::End => Command::EndTurn,
            Order::Undo => Command::TakeBack,
        };
        self.sim.try_apply(command)?;

        let levels_before = self.levels.len();
        self.go_on_to_next_level(open);
        let mut result = Ok(());
        while self.is_carrying_out(order, unit) && self.levels.len() == levels_before {
            if let Some(why) = self.tick(open) {
                result = Err(why);
            }
        }
        result
    }

    fn unit_to_order(&self) -> Option<UnitId> {
        let is_one_units_turn = self.sim.turn_queue().is_some();
        let selected = self.selected.filter(|_| !is_one_units_turn);
        selected.or(self.sim.unit_in_command())
    }

    fn attack_on(&self, cell: Hex, unit: Option<UnitId>) -> Result<Command, Refusal> {
        let unit_there = self.sim.unit_at(cell).map(|unit| unit.id());
        let target = unit_there.or(self.sim.thing_at(cell).map(|thing| thing.id));
        let target = target.ok_or(Refusal::NoTarget)?;
        Ok(Command::Fight { units: Vec::from_iter(unit), target, slot: None, from: None })
    }

    fn is_carrying_out(&self, order: &Order, unit: Option<UnitId>) -> bool {
        if self.is_over() || self.sim.is_halted() {
            return false;
        }
        if self.sim.turn().is_some() {
            return self.sim.waiting_for().is_none();
        }
        let Some(unit) = unit.and_then(|id| self.sim.unit(id)) else { return false };
        match order {
            _ if unit.health() == 0 => false,
            Order::Go(_) | Order::Attack(_) => unit.is_busy,
            Order::Use(..) => unit.is_busy || unit.swing.is_some(),
            _ => false,
        }
    }

    fn select(&mut self, cell: Hex) -> Result<(), Refusal> {
        let unit = self.sim.unit_at(cell).ok_or(Refusal::NotYours)?;
        if !self.sim.team(unit.team).is_human {
            return Err(Refusal::NotYours);
        }
        if let Some((_, team)) = self.sim.turn() {
            let is_anothers_turn = self.sim.turn_queue().is_some()
                && self.sim.solo_unit().is_some_and(|solo| solo != unit.id());
            if team != unit.team || is_anothers_turn {
                return Err(Refusal::NotNow);
            }
            if !unit.has_turn {
                return Err(Refusal::Spent);
            }
        }
        self.selected = Some(unit.id());
        Ok(())
    }

    fn wait(&mut self, ticks: u32, open: OpenLevel<'_>) {
        let until = self.sim.ticks().saturating_add(ticks);
        while self.sim.ticks() < until && !self.is_over() {
            self.tick(open);
        }
    }

    fn wait_for_a_human(&mut self, open: OpenLevel<'_>) {
        while self.sim.turn().is_some()
            && self.sim.waiting_for().is_none()
            && !self.sim.is_halted()
            && !self.is_over()
        {
            self.tick(open);
        }
    }

    /// Returns why a unit gave up its order, if one did.
    fn tick(&mut self, open: OpenLevel<'_>) -> Option<Refusal> {
        let why = self.tick_once();
        self.go_on_to_next_level(open);
        why
    }

    fn tick_once(&mut self) -> Option<Refusal> {
        let mut why = None;
        for event in self.sim.tick() {
            match event {
                Event::Said(text) if self.said.len() < MAX_SAID => self.said.push(text),
                Event::Unreachable(_, reason) => why = Some(reason.into()),
                _ => {}
            }
        }
        for event in self.sim.view_events() {
            if let ViewEvent::GaveUp(_, reason) = event {
                why = Some(reason.clone());
            }
        }
        why
    }

    fn go_on_to_next_level(&mut self, open: OpenLevel<'_>) {
        while let Some(exit) = self.sim.exit()
            && self.broken_link.is_none()
        {
            let name = exit.file.to_owned();
            self.broken_link = self.enter(name, open).err();
            if self.is_over() {
                return;
            }
            // A new level gets its first tick at once, as the first did.
            self.tick_once();
        }
    }

    fn enter(&mut self, name: String, open: OpenLevel<'_>) -> Result<(), Error> {
        let here = self.levels.last().cloned().unwrap_or_default();
        let Stage { path, level, rules, .. } = open(&file::tidy(&file::beside(&here, &name)))?;
        let enter = Command::Enter { name, level: Box::new(level), rules };
        self.sim.try_apply(enter).map_err(|why| Error::new(why).in_file(&path))?;
        self.levels.push(path);
        self.selected = None;
        Ok(())
    }
}
