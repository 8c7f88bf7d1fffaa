//! A game in progress as the outside sees it: commands go in, ticks pass, and all is recorded.

use std::sync::{Arc, OnceLock};

use super::command::Command;
use super::computer::Planner;
use super::edition::Edition;
use super::editions::second_hash;
use super::event::{Event, Outcome, ViewEvent};
use super::obey::{Commander, obey};
use super::recording::Recording;
use super::refusal::Refusal;
use super::state::{GameState, Snapshot};
use super::travel::{self, Start};
use super::{changes, digest, referee, revise, tick};
use crate::level::Level;
use crate::rules::Rules;

/// A hash takes a pass over every unit. So for each so many of them, a new game keeps one less often.
const UNITS_PER_HASH: usize = 256;
const MOST_TICKS_PER_HASH: usize = 16;

/// A game in progress. A clone shares the level and the rules, and plays on exactly as this would.
#[derive(Clone)]
pub struct Sim {
    pub(super) game: GameState,
    planner: Planner,
    /// Unlike the game's own, these never stand still or go back.
    ticks: u32,
    /// Of the last tick.
    pub(super) view_events: Vec<ViewEvent>,
    /// In a level with `undo`, the game before each order, oldest first.
    pub(super) undo_points: Vec<Arc<Snapshot>>,
    /// How the present level began.
    level_start: Start,
    levels_entered: u32,
    is_recorded: bool,
    /// It lacks its final hash, which is worked out only when it is asked for.
    recording: Recording,
    finished_recording: OnceLock<Recording>,
    /// In the first edition, the hash from before any commands that have followed the last tick.
    hash_after_tick: Option<u64>,
}

impl Sim {
    /// Starts a game. Units of an unknown kind are left out, and one that stands where it cannot be
    /// moves to a free cell nearby. If the player has no unit and nothing to buy, a hero is put on
    /// the largest walkable region.
    pub fn new(level: &Level, rules: &Rules, seed: u64) -> Self {
        Self::from_start(Start::new(level, rules, seed))
    }

    /// If a door's place is not in the level, the party stands where it would with no door.
    pub(crate) fn from_start(start: Start) -> Self {
        let game = travel::start(&start).unwrap_or_else(|_| travel::start_afresh(&start));
        Self::with_game(start, game)
    }

    fn with_game(start: Start, game: GameState) -> Self {
        let hash_every = (game.units.all.len() / UNITS_PER_HASH).clamp(1, MOST_TICKS_PER_HASH);
        let hash_every = if start.edition == Edition::NEWEST { hash_every as u32 } else { 1 };
        let mut recording = Recording::new(start.clone(), hash_every);
        recording.note_tick(0, || hash_of(&game));
        Self {
            game,
            planner: Planner::default(),
            ticks: 0,
            view_events: Vec::new(),
            undo_points: Vec::new(),
            level_start: start,
            levels_entered: 0,
            is_recorded: true,
            recording,
            finished_recording: OnceLock::new(),
            hash_after_tick: None,
        }
    }

    /// Advances by one tick, and returns what has happened since the last one.
    pub fn tick(&mut self) -> Vec<Event> {
        self.finished_recording.take();
        self.hash_after_tick = None;
        self.ticks = self.ticks.saturating_add(1);
        referee::tick(&mut self.game, &mut self.planner);
        if self.is_recorded {
            self.recording.note_tick(self.ticks, || hash_of(&self.game));
        }
        self.view_events = std::mem::take(&mut self.game.reports.view_events);
        std::mem::take(&mut self.game.reports.events)
    }

    /// Carries out a command at once, between ticks, and records it. One that cannot be carried out
    /// changes nothing: [`Sim::try_apply`] says why.
    pub fn apply(&mut self, command: Command) {
        let goal = if let Command::Go(cell) = command { Some(cell) } else { None };
        if let Err(Refusal::Path(reason)) = self.try_apply(command)
            && let Some(goal) = goal.filter(|goal| goal.in_range())
        {
            self.game.reports.events.push(Event::Unreachable(goal, reason));
        }
    }

    /// Like [`Sim::apply`], with the reason if the command is refused.
    ///
    /// ```
    /// use hexisle::formats::{builtin_level, builtin_rules};
    /// use hexisle::sim::{Command, Refusal, Sim};
    ///
    /// let mut sim = Sim::new(&builtin_level(), &builtin_rules(), 1);
    /// assert_eq!(sim.try_apply(Command::Engage(sim.hero().id())), Err(Refusal::NoTarget));
    /// ```
    pub fn try_apply(&mut self, mut command: Command) -> Result<(), Refusal> {
        if let Command::Paint { cells, .. } = &mut command {
            // No level or replay file can name such a cell.
            cells.retain(|cell| cell.in_range());
        }
        if !self.game.edition().hashes_last_commands() && self.hash_after_tick.is_none() {
            self.hash_after_tick = Some(self.hash());
        }
        self.carry_out(&command)?;
        self.finished_recording.take();
        if self.is_recorded {
            self.recording.note_command(command);
        }
        Ok(())
    }

    fn carry_out(&mut self, command: &Command) -> Result<(), Refusal> {
        let game = &mut self.game;
        match command {
            Command::Paint { cells, terrain } => {
                let id_of = |name: &str| {
                    game.ground.level.terrain_named(name).ok_or(Refusal::UnknownTerrain)
                };
                let terrain = terrain.as_deref().map(id_of).transpose()?;
                changes::paint(game, cells, terrain);
            }
            Command::SetRules(rules) => revise::revise(game, None, rules),
            Command::Revise(level) => revise::revise(game, Some(level), &game.setup.rules.clone()),
            Command::Upgrade { edition } => {
                revise::upgrade(game, Edition::numbered(*edition).unwrap_or(Edition::First))
            }
            Command::Enter { name, level, rules } => self.enter(name, level, rules)?,
            Command::TakeBack if game.setup.level.story().can_undo => return self.undo(),
            _ => return self.give_order(command),
        }
        // Neither a plan nor an earlier state belongs to the game as it now is.
        self.planner = Planner::default();
        self.undo_points.clear();
        tick::tidy_up(&mut self.game);
        Ok(())
    }

    fn give_order(&mut self, command: &Command) -> Result<(), Refusal> {
        let lets_go = *command == Command::Steer { x: 0, y: 0 };
        let before =
            (self.game.setup.level.story().can_undo && !lets_go).then(|| self.game.snapshot());
        obey(&mut self.game, Commander::Human, command)?;
        self.undo_points.extend(before.map(Arc::new));
        tick::after_command(&mut self.game);
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let before = self.undo_points.pop().ok_or(Refusal::NothingToTakeBack)?;
        self.game.restore(&before);
        self.planner = Planner::default();
        Ok(())
    }

    fn enter(&mut self, name: &str, level: &Level, rules: &Rules) -> Result<(), Refusal> {
        let start = travel::leave(&self.game, name, level, rules);
        let ticks = self.game.ticks;
        self.game = travel::start(&start)?;
        if !start.edition.carries_over() {
            self.game.ticks = ticks;
        }
        self.level_start = start;
        self.levels_entered += 1;
        Ok(())
    }

    /// The next level as a game of its own, with a new recording. It plays as it would after
    /// [`Command::Enter`].
    pub(crate) fn sequel(&self, name: &str, level: &Level, rules: &Rules) -> Result<Self, Refusal> {
        let start = travel::leave(&self.game, name, level, rules);
        let game = travel::start(&start)?;
        Ok(Self::with_game(start, game))
    }

    /// How many times [`Command::Enter`] has been carried out.
    pub(crate) fn levels_entered(&self) -> u32 {
        self.levels_entered
    }

    /// Each command so far, with its tick. Unlike [`Sim::recording`], it works out no hash.
    pub(crate) fn commands(&self) -> &[(u32, Command)] {
        &self.recording.commands
    }

    pub(crate) fn level_start(&self) -> &Start {
        &self.level_start
    }

    /// A start from which the level goes on much as it stands now. `None` in the middle of something.
    pub(crate) fn checkpoint(&self) -> Option<Start> {
        travel::checkpoint(&self.game)
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// How the game ended, once it has. In real time the hero can still roam after a victory.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.verdict.outcome
    }

    /// The level, with whatever has been painted during play.
    pub fn level(&self) -> &Level {
        &self.game.ground.level
    }

    /// A digest of the game's state. Two games that differ are all but sure to have different ones.
    pub fn hash(&self) -> u64 {
        hash_of(&self.game)
    }

    /// The hash that a recording of the game so far ends with.
    pub(super) fn recorded_hash(&self) -> u64 {
        let before_commands =
            self.hash_after_tick.filter(|_| !self.game.edition().hashes_last_commands());
        before_commands.unwrap_or_else(|| self.hash())
    }

    /// The game so far.
    pub fn recording(&self) -> &Recording {
        self.finished_recording.get_or_init(|| Recording {
            final_hash: self.recorded_hash(),
            ..self.recording.clone()
        })
    }

    /// For a game that nobody will watch again.
    pub(crate) fn stop_recording(&mut self) {
        self.is_recorded = false;
    }
}

fn hash_of(game: &GameState) -> u64 {
    if game.edition() <= Edition::Second { second_hash::hash(game) } else { digest::hash(game) }
}
