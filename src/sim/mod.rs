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

mod clock;
mod command;
mod components;
mod event;
mod ground;
mod hash;
mod recording;
mod route;
mod spawn;
mod systems;
#[cfg(test)]
mod tests;
mod views;

use hecs::{Entity, World};

pub(crate) use clock::Clock;
pub use command::Command;
pub use event::{Event, Outcome};
pub use recording::{Divergence, Playback, Recording};
pub(crate) use views::Place;
pub use views::{UnitId, UnitView};

use crate::level::{Level, Mover};
use crate::nav::Pathfinder;
use crate::rules::Rules;
use ground::Ground;

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u32 = 60;
/// The cells that one of the game's searches may visit: enough to cross a level of a million.
pub(crate) const SEARCH_BUDGET: u32 = 2_000_000;
/// The cells that a search under the pointer visits in one frame.
pub(crate) const CELLS_PER_FRAME: u32 = 50_000;

/// A game in progress.
pub struct Sim {
    /// Units, and an entity for each of their hit boxes.
    world: World,
    /// The units by id. Systems go by this, since hecs's own order depends on the world's history.
    roster: Vec<Entity>,
    hero: Entity,
    ground: Ground,
    rules: Rules,
    pilot: systems::Pilot,
    chase: systems::Chase,
    finder: Pathfinder,
    rng: fastrand::Rng,
    ticks: u32,
    outcome: Option<Outcome>,
    enemies_at_start: usize,
    /// Since the last tick ended.
    events: Vec<Event>,
    recording: Recording,
}

impl Sim {
    /// Starts a game. Units of an unknown kind are left out, and one that stands where it cannot be
    /// moves to a free cell nearby. A level with no hero gets one on its largest walkable region.
    pub fn new(level: &Level, rules: &Rules, seed: u64) -> Self {
        let mut sim = Self {
            world: World::new(),
            roster: Vec::new(),
            hero: Entity::DANGLING,
            ground: Ground::new(level),
            rules: rules.clone(),
            pilot: Default::default(),
            chase: Default::default(),
            finder: Self::finder_for(rules.hero().moves),
            rng: fastrand::Rng::with_seed(seed),
            ticks: 0,
            outcome: None,
            enemies_at_start: 0,
            events: Vec::new(),
            recording: Recording::new(level, rules, seed),
        };
        spawn::populate(&mut sim);
        sim.enemies_at_start = sim.enemies_left();
        sim.recording.note_tick(0, sim.hash());
        sim
    }

    /// Advances by one tick, and returns what has happened since the last one.
    pub fn tick(&mut self) -> Vec<Event> {
        self.ticks += 1;
        systems::count_down(self);
        systems::pilot_hero(self);
        systems::drive_enemies(self);
        systems::move_bodies(self);
        systems::follow_owners(self);
        let blows = systems::find_blows(self);
        systems::land_blows(self, blows);
        systems::judge(self);
        self.recording.note_tick(self.ticks, self.hash());
        std::mem::take(&mut self.events)
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// How the game ended, once it has. The hero can still roam after a victory.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The level, with whatever has been painted during play.
    pub fn level(&self) -> &Level {
        &self.ground.level
    }

    /// The game so far.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn finder(&self) -> &Pathfinder {
        &self.finder
    }

    pub(crate) fn enemies_left(&self) -> usize {
        self.roster.len() - 1
    }

    pub(crate) fn entity_count(&self) -> u32 {
        self.world.len()
    }

    fn finder_for(mover: Mover) -> Pathfinder {
        Pathfinder::new(mover).with_budget(SEARCH_BUDGET)
    }
}
