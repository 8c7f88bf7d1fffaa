//! One game, played by bots, and what is noted of it.

use rustc_hash::FxHashMap;

use super::bot::Bot;
use super::report::Report;
use crate::hex::{Hex, HexSet};
use crate::level::Level;
use crate::rules::Rules;
use crate::sim::{Event, News, Recording, Sim, TICKS_PER_SECOND, Team, UnitId};

/// A game is unfinished after twenty minutes, or after one in which nothing has happened or is due to.
const MAX_TICKS: u32 = 20 * 60 * TICKS_PER_SECOND;
const STUCK_TICKS: u32 = 60 * TICKS_PER_SECOND;

pub(crate) struct Trial {
    sim: Sim,
    seed: u64,
    bots: Vec<Bot>,
    report: Report,
    /// The kind and team of each unit, for when it has gone.
    known: FxHashMap<UnitId, (usize, Team)>,
    trodden: HexSet,
    /// What stands in for the state of play, and the tick since which it has been so.
    state: ([u64; 4], u32),
}

impl Trial {
    pub fn new(level: &Level, rules: &Rules, seed: u64) -> Self {
        let mut trial = Self::recorded(level, rules, seed);
        trial.sim.stop_recording();
        trial
    }

    /// The same game, a little slower, for [`Trial::recording`].
    pub fn recorded(level: &Level, rules: &Rules, seed: u64) -> Self {
        let sim = Sim::new(level, rules, seed);
        let bot = |team: Team| Bot::new(team, !seed.wrapping_add(team.0.into()));
        Self {
            bots: sim.human_teams().map(bot).collect(),
            sim,
            seed,
            report: Report::default(),
            known: FxHashMap::default(),
            trodden: HexSet::default(),
            state: ([0; 4], 0),
        }
    }

    pub fn recording(&self) -> &Recording {
        self.sim.recording()
    }

    /// The game in steps of some ticks. The last has what `result` makes of it.
    pub fn steps<T>(
        self,
        ticks: u32,
        result: fn(Self, Report) -> T,
    ) -> impl Iterator<Item = Option<T>> {
        let mut game = Some(self);
        std::iter::from_fn(move || {
            let report = game.as_mut()?.advance(ticks);
            Some(report.and_then(|report| Some(result(game.take()?, report))))
        })
    }

    /// Plays up to this many ticks. Gives the report of this one game when it is over.
    pub fn advance(&mut self, ticks: u32) -> Option<Report> {
        for _ in 0..ticks {
            let is_stuck = self.sim.ticks().is_multiple_of(TICKS_PER_SECOND) && self.take_stock();
            if is_stuck || self.sim.outcome().is_some() {
                self.report.note_end(self.sim.outcome(), self.sim.ticks(), self.seed);
                return Some(std::mem::take(&mut self.report));
            }
            for bot in &mut self.bots {
                bot.play(&mut self.sim);
            }
            let events = self.sim.tick();
            self.note(&events);
        }
        None
    }

    /// Returns whether it is no use going on.
    fn take_stock(&mut self) -> bool {
        let sim = &self.sim;
        let mut health = 0;
        for unit in sim.units() {
            health += u64::from(unit.health());
            self.known.insert(unit.id(), (unit.kind_index, unit.team));
            if sim.team(unit.team).is_human {
                self.trodden.insert(unit.cell());
            }
        }
        let counters = sim.counters().fold(0_u64, |sum, (_, it)| sum.rotate_left(7) ^ it as u64);
        let state = [health, counters, sim.entity_count().into(), self.trodden.len() as u64];
        if state != self.state.0 || sim.awaits_a_timer() {
            self.state = (state, sim.ticks());
        }
        sim.ticks() >= MAX_TICKS.min(self.state.1 + STUCK_TICKS)
    }

    fn note(&mut self, events: &[Event]) {
        let sim = &self.sim;
        let report = &mut self.report;
        let look_up = |id: UnitId| {
            sim.unit(id).map(|it| (it.kind_index, it.team)).or(self.known.get(&id).copied())
        };
        let is_players = |id: UnitId| look_up(id).is_some_and(|(_, team)| team == Team::PLAYER);
        for event in events {
            match *event {
                Event::Hit { attacker, target, damage, point, .. } => {
                    let cell = sim.unit(target).map_or(Hex::at(point), |it| it.cell());
                    report.note_harm(
                        look_up(attacker).map(|it| it.0),
                        is_players(target).then_some(cell),
                        damage,
                    );
                }
                Event::Defeated { unit, ref kind, position } => {
                    report.note_fall(
                        sim.rules().kind_index(kind),
                        is_players(unit).then(|| Hex::at(position)),
                    );
                }
                _ => {}
            }
        }
        for news in sim.last_news() {
            if let News::Mended(unit, cell, change @ ..0) = *news {
                report.note_harm(
                    None,
                    is_players(unit).then_some(cell),
                    change.unsigned_abs() as u32,
                );
            }
        }
    }
}
