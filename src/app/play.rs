//! A game in the window: played or watched, at any speed.

use glam::DVec2;

use super::now;
use crate::hex::Hex;
use crate::nav::{Path, PathError};
use crate::sim::{Clock, Command, Playback, Recording, Sim};
use crate::view::Effects;

const SLOW_MOTION: f64 = 0.2;
const FAST_FORWARD: u32 = 6;

enum Game {
    Live(Box<Sim>),
    Watched(Box<Playback>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    Usual,
    Slow,
    Fast,
}

/// The path under the pointer.
pub(super) struct Preview {
    /// The hero's cell, the goal, and how many commands had been given.
    asked: (Hex, Hex, usize),
    /// `None` while the search goes on.
    pub answer: Option<Result<Path, PathError>>,
}

pub(super) struct Play {
    game: Game,
    clock: Clock,
    pub effects: Effects,
    pub is_paused: bool,
    pub pace: Pace,
    pub preview: Option<Preview>,
    /// Where the hero was put for this play-test, if not in its own place.
    pub start: Option<Hex>,
    /// A running mean.
    pub tick_seconds: f64,
    pub search_seconds: f64,
    /// The tick on which the game was decided.
    pub ended_at: Option<u32>,
}

impl Play {
    pub fn live(sim: Sim, start: Option<Hex>) -> Self {
        Self { start, ..Self::of(Game::Live(Box::new(sim))) }
    }

    pub fn watching(recording: Recording) -> Self {
        Self::of(Game::Watched(Box::new(Playback::new(recording))))
    }

    fn of(game: Game) -> Self {
        let (clock, effects, is_paused, preview, start) = Default::default();
        let (tick_seconds, search_seconds, ended_at) = Default::default();
        Self {
            game,
            clock,
            effects,
            is_paused,
            pace: Pace::Usual,
            preview,
            start,
            tick_seconds,
            search_seconds,
            ended_at,
        }
    }

    pub fn sim(&self) -> &Sim {
        match &self.game {
            Game::Live(sim) => sim,
            Game::Watched(playback) => playback.sim(),
        }
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Game::Watched(playback) = &self.game { Some(playback) } else { None }
    }

    pub fn recording(&self) -> &Recording {
        self.playback().map_or(self.sim().recording(), Playback::recording)
    }

    /// Whether a replay has run out.
    pub fn is_over(&self) -> bool {
        self.playback().is_some_and(|it| it.sim().ticks() >= it.recording().ticks())
    }

    /// A replay takes no commands.
    pub fn apply(&mut self, command: Command) {
        if let Game::Live(sim) = &mut self.game {
            sim.apply(command);
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        let ticks = match self.pace {
            _ if self.is_paused => 0,
            Pace::Usual => self.clock.advance(seconds),
            Pace::Slow => self.clock.advance(seconds * SLOW_MOTION),
            Pace::Fast => self.clock.advance(seconds) * FAST_FORWARD,
        };
        (0..ticks).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        let began = now();
        let (events, sim) = match &mut self.game {
            Game::Live(sim) => (sim.tick(), &**sim),
            Game::Watched(playback) => (playback.tick().unwrap_or_default(), playback.sim()),
        };
        self.tick_seconds += (now() - began - self.tick_seconds) / 30.0;
        self.ended_at = self.ended_at.or(sim.outcome().map(|_| sim.ticks()));
        self.effects.note(sim, events);
    }

    /// A game that stands still shows its last tick exactly.
    pub fn between_ticks(&self) -> f64 {
        if self.is_paused || self.is_over() { 1.0 } else { self.clock.between_ticks() }
    }

    pub fn hero_position(&self) -> DVec2 {
        self.sim().hero().pose(self.between_ticks()).position
    }

    /// Searches only when something that the answer depends on has changed.
    pub fn point_at(&mut self, goal: Option<Hex>) {
        let (Game::Live(sim), Some(goal)) = (&mut self.game, goal) else {
            return self.preview = None;
        };
        let asked = (sim.hero().places[1].cell, goal, sim.recording().commands.len());
        self.preview.take_if(|preview| preview.asked != asked);
        let preview = self.preview.get_or_insert_with(|| {
            self.search_seconds = 0.0;
            Preview { asked, answer: None }
        });
        if preview.answer.is_none() {
            let began = now();
            preview.answer = sim.preview_route(goal);
            self.search_seconds += now() - began;
        }
    }
}
