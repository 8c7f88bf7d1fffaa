//! Plays a recording again, and compares the hashes as it goes.

use super::event::Event;
use super::recording::Recording;
use super::simulation::Sim;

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
        let sim = Sim::from_start(recording.start.clone());
        let mut playback = Self { recording, sim, next_command: 0, divergence: None };
        playback.end_tick();
        playback
    }

    /// Plays one more tick, or returns `None` at the end. It plays on past a divergence.
    pub fn tick(&mut self) -> Option<Vec<Event>> {
        if self.is_over() {
            return None;
        }
        self.give_commands();
        let events = self.sim.tick();
        self.end_tick();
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

    pub(crate) fn into_sim(self) -> Sim {
        self.sim
    }

    pub(crate) fn is_over(&self) -> bool {
        self.sim.ticks() >= self.recording.ticks
    }

    fn give_commands(&mut self) {
        while let Some((tick, command)) = self.recording.commands.get(self.next_command)
            && *tick <= self.sim.ticks()
        {
            self.sim.apply(command.clone());
            self.next_command += 1;
        }
    }

    fn end_tick(&mut self) {
        self.compare(self.recording.hash_at(self.sim.ticks()));
        if self.is_over() {
            self.give_commands();
            self.compare(Some(self.recording.final_hash));
        }
    }

    fn compare(&mut self, recorded: Option<u64>) {
        if recorded.is_some_and(|hash| hash != self.sim.recorded_hash()) {
            self.divergence.get_or_insert(Divergence { tick: self.sim.ticks() });
        }
    }
}
