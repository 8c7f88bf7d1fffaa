//! A game as its start and its commands, with hashes to show that it plays out the same again.

use std::sync::Arc;

use super::command::Command;
use super::travel::Start;

/// Past this many hashes every other one is dropped, so a long game takes no more memory.
const MAX_HASHES: usize = 2048;

/// All that is needed to play a game again. [`crate::formats`] saves and opens these.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) start: Start,
    /// Each with the number of ticks that had passed, in order.
    pub(crate) commands: Arc<Vec<(u32, Command)>>,
    /// The hash at tick 0 and after every `hash_every` ticks.
    pub(crate) hashes: Arc<Vec<u64>>,
    pub(crate) hash_every: u32,
    pub(crate) ticks: u32,
    /// After the last tick and, but for the first edition, after any commands that followed it.
    pub(crate) final_hash: u64,
}

impl Recording {
    pub(super) fn new(start: Start, hash_every: u32) -> Self {
        Self {
            start,
            commands: Arc::default(),
            hashes: Arc::default(),
            hash_every,
            ticks: 0,
            final_hash: 0,
        }
    }

    pub(super) fn note_command(&mut self, command: Command) {
        Arc::make_mut(&mut self.commands).push((self.ticks, command));
    }

    /// `hash` is called only on the ticks whose hash is kept.
    pub(super) fn note_tick(&mut self, tick: u32, hash: impl FnOnce() -> u64) {
        self.ticks = tick;
        if tick.is_multiple_of(self.hash_every) {
            Arc::make_mut(&mut self.hashes).push(hash());
        }
        if self.hashes.len() > MAX_HASHES {
            self.hashes = Arc::new(self.hashes.iter().copied().step_by(2).collect());
            self.hash_every *= 2;
        }
    }

    /// The length of the game.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub(super) fn hash_at(&self, tick: u32) -> Option<u64> {
        let periodic = self.hashes.get((tick / self.hash_every) as usize).copied();
        periodic.filter(|_| tick.is_multiple_of(self.hash_every))
    }
}
