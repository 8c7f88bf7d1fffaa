//! A game as time passes: played or watched, at any speed.

use super::cues::{self, Cue};
use crate::host::window::now;
use crate::sim::{Clock, Command, Event, Playback, Recording, Refusal, Sim, Team};
use crate::view::{Effects, Sight};

/// The most of a frame that is spent on running ahead, so that the window never freezes.
const RUSH_SECONDS: f64 = 0.012;

enum Game {
    Live(Box<Sim>),
    Watched(Box<Playback>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speed {
    Usual,
    Slow,
    Fast,
}

pub(crate) struct Play {
    game: Game,
    clock: Clock,
    pub effects: Effects,
    pub speed: Speed,
    /// Whose eyes it is seen through.
    pub viewer: Team,
    /// What triggers have said, and has yet to be shown.
    pub(super) said: Vec<String>,
    /// What has yet to be heard.
    pub(super) cues: Vec<Cue>,
    /// Each trigger that has been tried, with its tick, until someone takes them.
    pub tried: Vec<(u32, crate::sim::News)>,
    /// A running mean.
    pub tick_seconds: f64,
    /// Whether the last tick moved the game on. In turns, it stands still while a human thinks.
    is_moving: bool,
}

impl Play {
    pub(super) fn live(sim: Sim) -> Self {
        Self::of(Game::Live(Box::new(sim)))
    }

    pub(super) fn watching(recording: Recording) -> Self {
        Self::of(Game::Watched(Box::new(Playback::new(recording))))
    }

    fn of(game: Game) -> Self {
        Self {
            game,
            clock: Clock::default(),
            effects: Effects::default(),
            speed: Speed::Usual,
            viewer: Team::PLAYER,
            said: Vec::new(),
            cues: Vec::new(),
            tried: Vec::new(),
            tick_seconds: 0.0,
            is_moving: false,
        }
    }

    pub fn sim(&self) -> &Sim {
        match &self.game {
            Game::Live(sim) => sim,
            Game::Watched(playback) => playback.sim(),
        }
    }

    pub fn sight(&self) -> Sight<'_> {
        Sight::of(self.sim(), self.viewer)
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Game::Watched(playback) = &self.game { Some(playback) } else { None }
    }

    pub fn recording(&self) -> &Recording {
        self.playback().map_or(self.sim().recording(), Playback::recording)
    }

    /// A replay takes no commands.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        let Game::Live(sim) = &mut self.game else { return Err(Refusal::NotNow) };
        sim.try_apply(command)
    }

    /// Makes a replay a game, from wherever it has got to.
    pub(super) fn take_over(&mut self) {
        self.game = Game::Live(Box::new(self.sim().clone()));
        self.speed = Speed::Usual;
    }

    /// `hurry` multiplies the speed.
    pub(super) fn advance(&mut self, seconds: f64, hurry: u32) {
        let ticks = match self.speed {
            Speed::Usual => self.clock.advance(seconds) * hurry,
            Speed::Slow => self.clock.advance(seconds * 0.2),
            Speed::Fast => self.clock.advance(seconds) * 6,
        };
        let deadline = now() + 8.0 * RUSH_SECONDS;
        let mover = self.sim().turn();
        for _ in 0..ticks {
            self.tick();
            // A turn's first tick waits for the next frame, when a curtain may have fallen.
            if now() > deadline || self.sim().turn() != mover {
                break;
            }
        }
    }

    /// Runs ahead, unseen, for as long as `goes_on` says or a frame can spare.
    pub(super) fn rush(&mut self, goes_on: impl Fn(&Self) -> bool) {
        let deadline = now() + RUSH_SECONDS;
        while goes_on(self) && now() < deadline {
            self.tick();
        }
    }

    pub fn tick(&mut self) {
        let began = now();
        self.effects.advance();
        let events = match &mut self.game {
            Game::Live(sim) => (sim.turn().is_none()
                || (sim.waiting_for().is_none() && !sim.is_over()))
            .then(|| sim.tick()),
            Game::Watched(playback) => playback.tick(),
        };
        self.is_moving = events.is_some();
        let Some(events) = events else { return };
        self.tick_seconds += (now() - began - self.tick_seconds) / 30.0;
        let sim = match &self.game {
            Game::Live(sim) => &**sim,
            Game::Watched(playback) => playback.sim(),
        };
        self.effects.note(Sight::of(sim, self.viewer), &events);
        self.cues.drain(..self.cues.len().saturating_sub(200));
        self.cues.extend(cues::of_tick(Sight::of(sim, self.viewer), &events));
        self.said.extend(
            events
                .into_iter()
                .filter_map(|it| if let Event::Said(text) = it { Some(text) } else { None }),
        );
        let tried =
            sim.last_news().iter().filter(|news| matches!(news, crate::sim::News::Tried { .. }));
        self.tried.extend(tried.map(|news| (sim.ticks(), news.clone())));
        self.tried.drain(..self.tried.len().saturating_sub(100));
    }

    /// How far the units are from their last tick to the next. Standing still, they are at the last.
    pub fn between_ticks(&self) -> f64 {
        if self.is_moving { self.clock.between_ticks() } else { 1.0 }
    }

    pub(super) fn stand_still(&mut self) {
        self.is_moving = false;
    }

    pub(super) fn effects_time(&self) -> f64 {
        self.effects.time(self.clock.between_ticks())
    }
}
