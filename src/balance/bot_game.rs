//! One game, played by bots, and what is noted of it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bot::Bot;
use super::report::{GameEnd, Report};
use crate::formats::file;
use crate::formats::game::Stage;
use crate::hex::{Hex, HexSet};
use crate::logic::TeamId;
use crate::sim::{Command, Event, Outcome, Recording, Sim, TICKS_PER_SECOND, UnitId, ViewEvent};

/// A game is unfinished after this long with no level won.
const MAX_TICKS: u32 = 20 * 60 * TICKS_PER_SECOND;
/// Or after this long in which nothing has happened or is due to.
const STUCK_TICKS: u32 = 60 * TICKS_PER_SECOND;

/// The levels that the bot may play. It starts on the first.
#[derive(Clone)]
pub(crate) struct Course {
    pub stages: Vec<Stage>,
    /// Whether it goes on after a victory. It always goes through doors.
    pub is_whole_game: bool,
}

/// If none of these changes for long, the game is stuck.
#[derive(Clone, Copy, Default, PartialEq)]
struct SignsOfLife {
    total_health: u64,
    counters: u64,
    entities: u32,
    cells_trodden: usize,
}

pub(crate) struct BotGame {
    course: Arc<Course>,
    /// The place of the present level among the course's.
    stage: usize,
    won_stages: Vec<usize>,
    sim: Sim,
    seed: u64,
    bots: Vec<Bot>,
    report: Report,
    /// The kind and team of each unit, for when it has gone.
    known_units: FxHashMap<UnitId, (usize, TeamId)>,
    trodden: HexSet,
    signs: SignsOfLife,
    signs_changed_at_tick: u32,
    last_victory_tick: u32,
}

impl BotGame {
    pub fn new(course: &Arc<Course>, seed: u64) -> Self {
        let mut game = Self::recorded(course, seed);
        game.sim.stop_recording();
        game
    }

    /// The same game, a little slower, for [`BotGame::recording`].
    pub fn recorded(course: &Arc<Course>, seed: u64) -> Self {
        let first = &course.stages[0];
        let sim = Sim::new(&first.level, &first.rules, seed);
        Self {
            course: course.clone(),
            stage: 0,
            won_stages: Vec::new(),
            bots: bots_for(&sim, seed),
            sim,
            seed,
            report: Report::default(),
            known_units: FxHashMap::default(),
            trodden: HexSet::default(),
            signs: SignsOfLife::default(),
            signs_changed_at_tick: 0,
            last_victory_tick: 0,
        }
    }

    pub fn recording(&self) -> &Recording {
        self.sim.recording()
    }

    /// Plays up to this many ticks. Gives the report of this one game when it is over.
    pub fn advance(&mut self, ticks: u32) -> Option<Report> {
        for _ in 0..ticks {
            self.go_on_to_next_level();
            // A door to a level that is not on the course is as good as a victory.
            let outcome = self.sim.outcome().or(self.sim.exit().map(|_| Outcome::Victory));
            let is_time_to_look = self.sim.ticks().is_multiple_of(TICKS_PER_SECOND);
            if outcome.is_some() || (is_time_to_look && self.is_stuck()) {
                let end = GameEnd { ticks: self.sim.ticks(), seed: self.seed };
                self.report.note_end(outcome, end, self.stage);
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

    fn go_on_to_next_level(&mut self) {
        let Some(exit) = self.sim.exit() else { return };
        let is_door = exit.is_door;
        let name = exit.file.to_owned();
        let path = self.course.stages[self.stage].path_of(&name);
        let Some(next) = self.course.stages.iter().position(|it| file::tidy(&it.path) == path)
        else {
            return;
        };
        // A game whose last level leads back to its first ends when it has been won all round.
        if !is_door && (!self.course.is_whole_game || self.won_stages.contains(&next)) {
            return;
        }
        let Stage { level, rules, .. } = self.course.stages[next].clone();
        let enter = Command::Enter { name: name.clone(), level: Box::new(level), rules };
        if self.sim.try_apply(enter).is_err() {
            return;
        }
        if !is_door {
            self.won_stages.push(self.stage);
            self.last_victory_tick = self.sim.ticks();
        }
        self.stage = next;
        self.known_units.clear();
        self.trodden.clear();
        let mut bots = bots_for(&self.sim, self.seed);
        for (bot, earlier) in bots.iter_mut().zip(&mut self.bots) {
            bot.take_over_from(earlier, &name);
        }
        self.bots = bots;
    }

    fn is_stuck(&mut self) -> bool {
        let sim = &self.sim;
        let mut signs = SignsOfLife { entities: sim.entity_count(), ..SignsOfLife::default() };
        for unit in sim.units() {
            signs.total_health += u64::from(unit.health());
            self.known_units.insert(unit.id(), (unit.kind_index, unit.team));
            if sim.team(unit.team).is_human {
                self.trodden.insert(unit.cell());
            }
        }
        for (_, value) in sim.counters(TeamId::PLAYER) {
            signs.counters = signs.counters.rotate_left(7) ^ value as u64;
        }
        signs.cells_trodden = self.trodden.len();
        if signs != self.signs || sim.awaits_a_timer() {
            self.signs = signs;
            self.signs_changed_at_tick = sim.ticks();
        }
        sim.ticks() >= self.last_victory_tick + MAX_TICKS
            || sim.ticks() >= self.signs_changed_at_tick + STUCK_TICKS
    }

    fn note(&mut self, events: &[Event]) {
        let sim = &self.sim;
        let look_up = |id: UnitId| match sim.unit(id) {
            Some(unit) => Some((unit.kind_index, unit.team)),
            None => self.known_units.get(&id).copied(),
        };
        // The map of harm is of the first level only.
        let is_mapped = |id: UnitId| {
            self.stage == 0 && look_up(id).is_some_and(|(_, team)| team == TeamId::PLAYER)
        };
        for event in events {
            if let Event::Hit { attacker, target, damage, point, .. } = *event {
                if let Some((kind, _)) = look_up(attacker) {
                    self.report.of_kind(&sim.rules().kinds()[kind].name).damage_dealt +=
                        u64::from(damage);
                }
                if is_mapped(target) {
                    let cell = sim.unit(target).map_or(Hex::at(point), |unit| unit.cell());
                    self.report.note_harm(cell, damage.into());
                }
            } else if let Event::Defeated { unit, kind, position } = event {
                self.report.of_kind(kind).deaths += 1;
                if is_mapped(*unit) {
                    *self.report.falls.entry(Hex::at(*position)).or_default() += 1;
                }
            }
        }
        for event in sim.view_events() {
            if let ViewEvent::HealthChanged { unit, cell, change } = *event
                && change < 0
                && is_mapped(unit)
            {
                self.report.note_harm(cell, change.unsigned_abs());
            }
        }
    }
}

fn bots_for(sim: &Sim, seed: u64) -> Vec<Bot> {
    let bot_for = |team: TeamId| Bot::new(team, !seed.wrapping_add(team.index() as u64));
    sim.human_teams().map(bot_for).collect()
}
