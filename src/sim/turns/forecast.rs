//! What an attack would do, found by playing it on a clone.

use super::moves::set_out;
use crate::hex::Hex;
use crate::sim::components::{Body, Order, Team, UnitId};
use crate::sim::event::Reports;
use crate::sim::roster::Actor;
use crate::sim::story::Progress;
use crate::sim::{Command, Event, Sim};

/// A trial that has not played out by then is cut short.
const MAX_TRIAL_TICKS: u32 = 1800;

/// What would become of one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Forecast {
    pub unit: UnitId,
    pub health_before: u32,
    /// 0 if it falls.
    pub health: u32,
    /// Whether a shield takes a blow for it.
    pub blocks: bool,
    pub from: Hex,
    /// Where it ends up, if it is still standing.
    pub to: Hex,
}

impl Sim {
    /// Plays a human's command out, triggers and all, with only what that team can see. Whatever is
    /// left to chance does not happen.
    pub(crate) fn forecast(&self, command: Command) -> Option<Vec<Forecast>> {
        let team = self.waiting_for()?;
        let is_shown = |cell: Hex| self.fog_of(team).is_none_or(|fog| fog.shows(cell));
        let things = self.ground.things.iter().filter(|(cell, _)| is_shown(**cell));
        let units = self.roster.units.iter().map(|&(id, _)| id);
        let mut trial =
            self.imagine(team, units, things.map(|(_, thing)| thing.id), self.story.clone());
        trial.fogs = Vec::from_iter(self.fog_of(team).cloned());
        trial.try_apply(command).ok()?;
        Some(trial.play_out())
    }

    /// The same for a brain, which weighs many attacks: among a few units, and with no triggers.
    pub(super) fn rehearse(
        &self,
        me: &Actor,
        near: &[UnitId],
        from: Hex,
        order: Order,
    ) -> Option<Vec<Forecast>> {
        let mut trial =
            self.imagine(me.team, near.iter().copied(), std::iter::empty(), Progress::default());
        trial.ground.teleport(me.id, trial.roster.get_mut::<Body>(me.id)?, from);
        set_out(&mut trial, me, order, Vec::new());
        Some(trial.play_out())
    }

    /// A trial with those of some units that a team can see, on the ground as it knows it.
    fn imagine(
        &self,
        team: Team,
        units: impl Iterator<Item = UnitId>,
        things: impl Iterator<Item = UnitId>,
        story: Progress,
    ) -> Self {
        let units = units.filter_map(|id| self.roster.actor(id));
        let units: Vec<Actor> = units.filter(|unit| self.is_seen_by(team, unit)).collect();
        let mut ground = self.ground.deserted();
        units.iter().for_each(|unit| ground.hold(unit.body.cell, unit.id));
        if let Some(fog) = self.fog_of(team) {
            ground.passage.cells = fog.passage.cells.clone();
        }
        Self {
            edition: self.edition,
            rules: self.rules.clone(),
            teams: self.teams.clone(),
            ground,
            roster: self.roster.only(units.iter().map(|unit| unit.id).chain(things)),
            story,
            turns: self.turns.clone(),
            fogs: Vec::new(),
            islands: None,
            voyages: Default::default(),
            searches: self.searches.clone(),
            rng: self.rng.clone(),
            ticks: self.ticks,
            hero: self.hero,
            verdict: self.verdict.clone(),
            effects: Vec::new(),
            reports: Reports::default(),
            is_trial: true,
            is_recorded: false,
            recording: self.recording.clone(),
        }
    }

    /// Lists each unit that was struck, or whose health has changed.
    fn play_out(&mut self) -> Vec<Forecast> {
        let unscathed = |unit: Actor| {
            let (health, cell) = (unit.health, unit.body.cell);
            Forecast {
                unit: unit.id,
                health_before: health,
                health,
                blocks: false,
                from: cell,
                to: cell,
            }
        };
        let mut all: Vec<Forecast> = self
            .roster
            .units
            .iter()
            .filter_map(|&(id, _)| self.roster.living(id))
            .map(unscathed)
            .collect();
        let (mut struck, mut fallen) = (Vec::new(), Vec::new());
        for _ in 0..MAX_TRIAL_TICKS {
            for event in self.tick() {
                match event {
                    Event::Hit { target, blocked, .. } => struck.push((target, blocked)),
                    Event::Defeated { unit, .. } => fallen.push(unit),
                    _ => {}
                }
            }
            if self.is_settled() {
                break;
            }
        }
        for forecast in &mut all {
            forecast.blocks = struck.contains(&(forecast.unit, true));
            match self.roster.living(forecast.unit) {
                Some(unit) => (forecast.health, forecast.to) = (unit.health, unit.body.cell),
                None if fallen.contains(&forecast.unit) => forecast.health = 0,
                None => {}
            }
        }
        all.retain(|it| {
            it.health != it.health_before || struck.iter().any(|&(id, _)| id == it.unit)
        });
        all
    }
}
