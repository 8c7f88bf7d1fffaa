//! The game: commands go in, events come out, 60 ticks make a second.
//!
//! The same level, rules, seed and commands give the same game on any machine.
//!
//! ```
//! use hexisle::hex::Hex;
//! use hexisle::level::Level;
//! use hexisle::sim::{Command, Outcome, Sim};
//!
//! let mut level = Level::with_standard_terrains();
//! level.paint(Hex::ZERO.within(4), level.terrain_named("grass"))?;
//! level.set_goal(Some(Hex::new(3, 0)))?;
//!
//! let mut sim = Sim::new(&level, &hexisle::formats::builtin_rules(), 1);
//! sim.apply(Command::Go(Hex::new(3, 0)));
//! while sim.outcome().is_none() {
//!     sim.tick();
//! }
//! assert_eq!(sim.outcome(), Some(Outcome::Victory));
//! # Ok::<(), hexisle::level::LevelError>(())
//! ```
//!
//! Any unit of a human team takes orders, and each tick says what came of them:
//!
//! ```
//! use hexisle::hex::{Direction, Hex};
//! use hexisle::level::{Level, Unit};
//! use hexisle::sim::{Command, Event, Sim};
//!
//! let mut level = Level::with_standard_terrains();
//! level.paint_named(Hex::ZERO.within(8), "grass")?;
//! level.set_unit(Hex::ZERO, Some(Unit::new("brute", Direction::S).on_team("player")))?;
//! level.set_unit(Hex::new(0, 7), Some(Unit::new("imp", Direction::N)))?;
//! level.set_thing_of_kind(Hex::new(0, 1), Some("coin"))?;
//!
//! let mut sim = Sim::new(&level, &hexisle::formats::builtin_rules(), 1);
//! let ids: Vec<_> = sim.units().map(|unit| unit.id()).collect();
//! assert_eq!(sim.team_of(ids[1]), Some("enemy"));
//! sim.try_apply(Command::Fight { units: vec![ids[0]], target: ids[1], slot: None, from: None })?;
//!
//! let events: Vec<Event> = (0..600).flat_map(|_| sim.tick()).collect();
//! assert!(events.iter().any(|it| matches!(it, Event::Defeated { kind, .. } if kind == "imp")));
//! assert_eq!((sim.counter("coins"), sim.things().count()), (Some(1), 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aim;
mod apply;
mod clock;
mod command;
mod components;
mod crowd;
mod edition;
mod effects;
mod event;
mod fog;
mod ground;
mod hash;
mod islands;
mod playback;
mod recording;
mod reload;
mod roster;
mod routes;
mod shop;
mod spawn;
mod story;
mod systems;
mod teams;
#[cfg(test)]
pub(crate) mod tests;
mod turns;
mod views;
mod voyage;

use std::sync::Arc;

pub(crate) use aim::range_cells;
pub(crate) use clock::Clock;
pub use command::{Command, Refusal};
pub(crate) use components::Team;
pub use components::UnitId;
pub(crate) use edition::Edition;
pub(crate) use event::News;
pub use event::{Event, Outcome};
pub(crate) use fog::{Fog, Sighting};
pub(crate) use hash::text_word;
pub use playback::{Divergence, Playback};
pub use recording::Recording;
pub(crate) use story::{Bait, Lure, Promise};
pub(crate) use turns::{Forecast, Reach};
pub use views::{ThingView, UnitView};

use crate::level::Level;
use crate::rules::Rules;

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u32 = 60;
/// The cells that one of the game's searches may visit: enough to cross a level of a million.
pub(crate) const SEARCH_BUDGET: u32 = 2_000_000;
/// The cells that a search under the pointer visits in one frame.
pub(crate) const CELLS_PER_FRAME: u32 = 50_000;

/// A game in progress. A clone shares the level and the rules, and plays on exactly as this would.
#[derive(Clone)]
pub struct Sim {
    edition: Edition,
    rules: Rules,
    teams: Arc<teams::Teams>,
    ground: ground::Ground,
    roster: roster::Roster,
    story: story::Progress,
    /// `None` in real time.
    turns: Option<turns::Turns>,
    /// One for each human team, if the level has fog.
    fogs: Vec<Fog>,
    /// `None` unless the level has endless islands.
    islands: Option<islands::Islands>,
    searches: routes::Searches,
    voyages: voyage::Voyages,
    rng: fastrand::Rng,
    ticks: u32,
    /// The unit whose fall ends the game. It stays in the world even then.
    hero: Option<UnitId>,
    verdict: systems::Verdict,
    /// Changes to the roster and the ground, which wait for the end of the tick.
    effects: Vec<effects::Effect>,
    reports: event::Reports,
    /// A trial is a clone that is tried out and thrown away: it is not judged.
    is_trial: bool,
    is_recorded: bool,
    recording: Recording,
}

impl Sim {
    /// Starts a game. Units of an unknown kind are left out, and one that stands where it cannot be
    /// moves to a free cell nearby. If the player has no unit and nothing to buy, a hero is put on
    /// the largest walkable region.
    pub fn new(level: &Level, rules: &Rules, seed: u64) -> Self {
        Self::in_edition(Edition::NEWEST, level, rules, seed)
    }

    pub(crate) fn in_edition(edition: Edition, level: &Level, rules: &Rules, seed: u64) -> Self {
        let mut sim = Self::unpeopled(edition, level, rules, seed);
        spawn::populate(&mut sim);
        sim.recording.note_tick(0, sim.hash());
        sim
    }

    fn unpeopled(edition: Edition, level: &Level, rules: &Rules, seed: u64) -> Self {
        Self {
            edition,
            rules: rules.clone(),
            teams: Arc::new(teams::Teams::of(level)),
            ground: ground::Ground::new(&crate::wilds::with_terrains(level, rules)),
            roster: roster::Roster::default(),
            story: story::Progress::new(level, rules),
            turns: level.story().takes_turns.then(turns::Turns::first),
            fogs: Vec::new(),
            islands: islands::Islands::of(level),
            searches: routes::Searches::default(),
            voyages: voyage::Voyages::default(),
            rng: fastrand::Rng::with_seed(seed),
            ticks: 0,
            hero: None,
            verdict: systems::Verdict::default(),
            effects: Vec::new(),
            reports: event::Reports::default(),
            is_trial: false,
            is_recorded: true,
            recording: Recording::new(edition, level, rules, seed),
        }
    }

    /// Advances by one tick, and returns what has happened since the last one.
    pub fn tick(&mut self) -> Vec<Event> {
        self.ticks += 1;
        self.searches.renew_credit();
        islands::tend(self);
        voyage::advance(self);
        systems::count_down(self);
        turns::advance(self);
        systems::think_and_obey(self);
        systems::move_bodies(self);
        systems::follow_owners(self);
        let mut blows = systems::find_blows(self);
        blows.extend(systems::fly_shots(self));
        systems::land_blows(self, blows);
        effects::apply(self);
        fog::update(self);
        story::run(self);
        self.settle();
        if !self.is_trial {
            systems::judge(self);
        }
        if self.is_recorded {
            self.recording.note_tick(self.ticks, self.hash());
        }
        self.reports.close_tick()
    }

    /// Brings what is derived up to date, after triggers or a command have changed things.
    fn settle(&mut self) {
        self.roster.close_gaps();
        fog::update(self);
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// How the game ended, once it has. In real time the hero can still roam after a victory.
    pub fn outcome(&self) -> Option<Outcome> {
        self.verdict.outcome
    }

    /// The level, with whatever has been painted during play.
    pub fn level(&self) -> &Level {
        &self.ground.level
    }

    /// The game so far.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// For a game that nobody will watch again. Much of a small game's tick is its hash.
    pub(crate) fn stop_recording(&mut self) {
        self.is_recorded = false;
    }

    /// The level with solid and blocking things painted in as terrain.
    pub(crate) fn passage(&self) -> &Level {
        &self.ground.passage
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }
}
