//! A game as its start and its commands, with hashes to show that it plays out the same again.

use super::{Command, Event, Sim};
use crate::level::Level;
use crate::rules::Rules;

/// Past this many hashes every other one is dropped, so a long game takes no more memory.
const MAX_HASHES: usize = 2048;

/// All that is needed to play a game again. [`crate::formats`] saves and opens these.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) level: Level,
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    /// Each with the number of ticks that had passed, in order.
    pub(crate) commands: Vec<(u32, Command)>,
    /// The hash at tick 0 and after every `hash_every` ticks.
    pub(crate) hashes: Vec<u64>,
    pub(crate) hash_every: u32,
    pub(crate) ticks: u32,
    pub(crate) final_hash: u64,
}

impl Recording {
    pub(super) fn new(level: &Level, rules: &Rules, seed: u64) -> Self {
        let (level, rules, commands, hashes) =
            (level.clone(), rules.clone(), Vec::new(), Vec::new());
        Self { level, rules, seed, commands, hashes, hash_every: 1, ticks: 0, final_hash: 0 }
    }

    pub(super) fn note_tick(&mut self, tick: u32, hash: u64) {
        (self.ticks, self.final_hash) = (tick, hash);
        if tick.is_multiple_of(self.hash_every) {
            self.hashes.push(hash);
        }
        if self.hashes.len() > MAX_HASHES {
            self.hashes = self.hashes.iter().copied().step_by(2).collect();
            self.hash_every *= 2;
        }
    }

    /// The length of the game.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    fn hashes_at(&self, tick: u32) -> impl Iterator<Item = u64> {
        let periodic = self.hashes.get((tick / self.hash_every) as usize).copied();
        let periodic = periodic.filter(|_| tick.is_multiple_of(self.hash_every));
        periodic.into_iter().chain((tick == self.ticks).then_some(self.final_hash))
    }
}

/// Where a playback first differed from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick whose recorded hash differs. A long game has a hash only every few ticks.
    pub tick: u32,
}

/// A recorded game being played again.
pub struct Playback {
    recording: Recording,
    sim: Sim,
    next_command: usize,
    divergence: Option<Divergence>,
}

impl Playback {
    /// Ready at tick 0.
    pub fn new(recording: Recording) -> Self {
        let sim = Sim::new(&recording.level, &recording.rules, recording.seed);
        let mut playback = Self { recording, sim, next_command: 0, divergence: None };
        playback.compare();
        playback
    }

    /// Plays one more tick, or returns `None` at the end. It plays on past a divergence.
    pub fn tick(&mut self) -> Option<Vec<Event>> {
        if self.sim.ticks() >= self.recording.ticks {
            return None;
        }
        while let Some((tick, command)) = self.recording.commands.get(self.next_command)
            && *tick <= self.sim.ticks()
        {
            self.sim.apply(command.clone());
            self.next_command += 1;
        }
        let events = self.sim.tick();
        self.compare();
        Some(events)
    }

    /// The game as far as it has been played.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// Whether it has differed from the recording so far.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    pub(crate) fn recording(&self) -> &Recording {
        &self.recording
    }

    fn compare(&mut self) {
        let (tick, hash) = (self.sim.ticks(), self.sim.recording.final_hash);
        if self.recording.hashes_at(tick).any(|recorded| recorded != hash) {
            self.divergence.get_or_insert(Divergence { tick });
        }
    }
}
