//! A game played by a script, from level to level, with no window.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use crate::formats::game::Stage;
use crate::formats::script::Order;
use crate::formats::{Error, file};
use crate::hex::Hex;
use crate::sim::{Command, Event, News, Refusal, Sim, TICKS_PER_SECOND, UnitId};

/// More than this many texts can come only from triggers that have run away.
const MAX_SAID: usize = 10_000;

type Open<'a> = &'a dyn Fn(&Path) -> Result<Stage, Error>;

pub(crate) struct Rehearsal {
    pub sim: Sim,
    pub levels: Vec<PathBuf>,
    pub said: Vec<String>,
    /// Each with its line.
    pub refused: Vec<(usize, Refusal)>,
    /// Why the next level could not be opened.
    pub broken_link: Option<Error>,
    /// `None` for the hero.
    selected: Option<UnitId>,
    max_ticks: u32,
}

impl Rehearsal {
    pub fn new(first: Stage, seed: u64, max_ticks: u32) -> Self {
        let sim = Sim::new(&first.level, &first.rules, seed);
        let levels = vec![first.path];
        Self {
            sim,
            levels,
            said: Vec::new(),
            refused: Vec::new(),
            broken_link: None,
            selected: None,
            max_ticks,
        }
    }

    /// With no script, it plays on to an outcome or the last tick.
    pub fn play(&mut self, script: Option<&[(usize, Order)]>, open: Open<'_>) {
        // So that what triggers do at the start is done before the first order.
        self.wait(1, open);
        for (line, order) in script.unwrap_or_default() {
            self.wait_for_a_human(open);
            if !self.is_over() {
                let refusal = self.obey(order, open).err();
                self.refused.extend(refusal.map(|reason| (*line, reason)));
            }
        }
        self.wait(if script.is_some() { TICKS_PER_SECOND } else { u32::MAX }, open);
    }

    fn is_over(&self) -> bool {
        self.sim.ticks() >= self.max_ticks || self.sim.outcome().is_some()
    }

    fn obey(&mut self, order: &Order, open: Open<'_>) -> Result<(), Refusal> {
        let units = Vec::from_iter(self.selected.or(self.sim.lead()));
        let command = match *order {
            Order::Select(cell) => return self.select(cell),
            Order::Wait(seconds) => {
                self.wait((seconds * f64::from(TICKS_PER_SECOND)).round() as u32, open);
                return Ok(());
            }
            Order::Go(to) => Command::Send { units: units.clone(), to },
            Order::Attack(cell) => {
                let target = self
                    .sim
                    .unit_at(cell)
                    .map(|unit| unit.id())
                    .or(self.sim.thing_at(cell).map(|thing| thing.id));
                Command::Fight {
                    units: units.clone(),
                    target: target.ok_or(Refusal::NoTarget)?,
                    slot: None,
                    from: None,
                }
            }
            Order::Build(ref kind, at) => Command::Build { kind: kind.clone(), at },
            Order::End => Command::EndTurn,
        };
        self.sim.try_apply(command)?;
        let level = self.levels.len();
        let mut result = Ok(());
        let is_busy = |sim: &Sim| match sim.turn() {
            Some(_) => sim.waiting_for().is_none(),
            None => {
                !matches!(order, Order::Build(..))
                    && units
                        .iter()
                        .filter_map(|&id| sim.unit(id))
                        .any(|it| it.is_busy && it.health() > 0)
            }
        };
        while is_busy(&self.sim) && self.levels.len() == level && !self.is_over() {
            result = self.tick(open).map_or(result, Err);
        }
        result
    }

    fn select(&mut self, cell: Hex) -> Result<(), Refusal> {
        let unit = self
            .sim
            .unit_at(cell)
            .filter(|unit| self.sim.team(unit.team).is_human)
            .ok_or(Refusal::NotYours)?;
        match self.sim.turn() {
            Some((_, team)) if team != unit.team => return Err(Refusal::NotNow),
            Some(_) if !unit.may_strike => return Err(Refusal::Spent),
            _ => self.selected = Some(unit.id()),
        }
        Ok(())
    }

    fn wait(&mut self, ticks: u32, open: Open<'_>) {
        let until = self.sim.ticks().saturating_add(ticks);
        while self.sim.ticks() < until && !self.is_over() {
            self.tick(open);
        }
    }

    fn wait_for_a_human(&mut self, open: Open<'_>) {
        while self.sim.turn().is_some() && self.sim.waiting_for().is_none() && !self.is_over() {
            self.tick(open);
        }
    }

    /// Returns why a unit gave up its order, if one did.
    fn tick(&mut self, open: Open<'_>) -> Option<Refusal> {
        let mut refusal = None;
        loop {
            for event in self.sim.tick() {
                match event {
                    Event::Said(text) if self.said.len() < MAX_SAID => self.said.push(text),
                    Event::Unreachable(_, reason) => refusal = Some(reason.into()),
                    _ => {}
                }
            }
            let gave_up = |news: &News| {
                if let News::GaveUp(_, reason) = news { Some(reason.clone()) } else { None }
            };
            refusal = self.sim.last_news().iter().find_map(gave_up).or(refusal);
            // A new level gets its first tick at once, as the first did.
            if self.go_on(open).is_none() || self.is_over() {
                return refusal;
            }
        }
    }

    fn go_on(&mut self, open: Open<'_>) -> Option<()> {
        let name = self.sim.next_level()?.to_owned();
        let stage = open(&file::tidy(&file::beside(self.levels.last()?, &name)))
            .map_err(|error| self.broken_link = Some(error));
        let Stage { path, level, rules, .. } = stage.ok()?;
        self.sim.apply(Command::Enter { name, level: Box::new(level), rules });
        self.levels.push(path);
        self.selected = None;
        Some(())
    }
}
