//! A game as time passes: played or watched, at any speed.

use glam::DVec2;

use super::dialogue::{Dialogue, Line};
use super::sounds::{self, MAX_SOUNDS, Sound};
use crate::hex::Hex;
use crate::host::window::now;
use crate::level::Pace;
use crate::logic::{RuleId, TeamId};
use crate::sim::{
    Clock, Command, Event, Failure, Playback, Recording, Refusal, Sim, UnitId, ViewEvent,
};
use crate::view::{Effects, Instant, Sight};

/// The most of a frame that is spent on running ahead, so that the window never freezes.
const RUSH_SECONDS: f64 = 0.012;
/// In steps, the pause after each step of a long walk.
const JOURNEY_PAUSE_TICKS: u32 = 6;
/// While time passes by itself, what the player could do is worked out again this often.
const TICKS_PER_REVISION: u32 = 6;
const MAX_TRIED: usize = 100;
/// In steps, only this many units slide to their new cells. The rest of a crowd just appears there.
const MAX_SLIDING: usize = 500;

enum Source {
    Live(Box<Sim>),
    Watched(Box<Playback>),
}

impl Source {
    fn sim(&self) -> &Sim {
        match self {
            Self::Live(sim) => sim,
            Self::Watched(playback) => playback.sim(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speed {
    Usual,
    Slow,
    Fast,
}

/// A trigger that fired, or was stopped by one of its conditions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TriedRule {
    pub tick: u32,
    pub rule: RuleId,
    pub failure: Option<Failure>,
}

/// How eager the player is for their next turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Haste {
    Patient,
    Hurried,
    Skipping,
}

pub(crate) struct Play {
    source: Source,
    clock: Clock,
    pub effects: Effects,
    pub speed: Speed,
    /// Whose eyes it is seen through.
    pub viewer: TeamId,
    /// The latest, until someone takes them.
    pub tried: Vec<TriedRule>,
    /// A running mean of how long a tick takes.
    pub tick_seconds: f64,
    /// How long all its ticks have taken, which is about how long they would take to replay.
    pub(super) total_tick_seconds: f64,
    pub(super) dialogue: Dialogue,
    /// What has yet to be heard.
    pub(super) sounds: Vec<Sound>,
    /// What a trigger wants the camera to look at, until the camera takes it.
    pub(super) look_at: Option<Hex>,
    /// It goes up whenever what the player could do may have changed.
    pub(super) revision: u64,
    /// Whether the last tick moved the game on. In turns, it stands still while a human thinks.
    is_moving: bool,
    /// Whether a command has come since the last tick, which reports what came of it.
    has_unreported: bool,
    pause_ticks: u32,
}

impl Play {
    pub(super) fn live(sim: Sim) -> Self {
        Self::of(Source::Live(Box::new(sim)))
    }

    pub(super) fn watching(recording: Recording) -> Self {
        Self::of(Source::Watched(Box::new(Playback::new(recording))))
    }

    fn of(source: Source) -> Self {
        Self {
            source,
            clock: Clock::default(),
            effects: Effects::default(),
            speed: Speed::Usual,
            viewer: TeamId::PLAYER,
            tried: Vec::new(),
            tick_seconds: 0.0,
            total_tick_seconds: 0.0,
            dialogue: Dialogue::default(),
            sounds: Vec::new(),
            look_at: None,
            revision: 0,
            is_moving: false,
            has_unreported: true,
            pause_ticks: 0,
        }
    }

    pub fn sim(&self) -> &Sim {
        self.source.sim()
    }

    pub fn sight(&self) -> Sight<'_> {
        Sight::of(self.sim(), self.viewer)
    }

    pub fn instant(&self) -> Instant<'_> {
        Instant {
            sight: self.sight(),
            effects: &self.effects,
            between_ticks: self.between_ticks(),
            now: self.effects.time(self.clock.between_ticks()),
        }
    }

    pub fn playback(&self) -> Option<&Playback> {
        match &self.source {
            Source::Live(_) => None,
            Source::Watched(playback) => Some(playback),
        }
    }

    pub fn is_live(&self) -> bool {
        self.playback().is_none()
    }

    pub fn recording(&self) -> &Recording {
        match &self.source {
            Source::Live(sim) => sim.recording(),
            Source::Watched(playback) => playback.recording(),
        }
    }

    /// Whether the viewer may give an order now.
    pub(super) fn takes_orders(&self) -> bool {
        let sim = self.sim();
        let is_own_time = sim.turn().is_none() || sim.waiting_for() == Some(self.viewer);
        self.is_live() && is_own_time && !sim.is_halted() && !self.dialogue.waits_for_reader()
    }

    /// In turns, whether the computer is playing, for its own team or in a human's place.
    pub(super) fn is_computers_turn(&self) -> bool {
        let sim = self.sim();
        sim.turn().is_some_and(|(_, team)| !sim.team(team).is_human || sim.is_delegated())
    }

    /// A replay takes no commands.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        let Source::Live(sim) = &mut self.source else { return Err(Refusal::NotNow) };
        sim.try_apply(command)?;
        self.revision += 1;
        self.has_unreported = true;
        Ok(())
    }

    /// Takes the last order back, and has all that it moved slide home.
    pub(super) fn take_back(&mut self) -> Result<(), Refusal> {
        let before = self.drawn_positions();
        self.apply(Command::TakeBack)?;
        self.slide_from(&before);
        Ok(())
    }

    pub(super) fn advance(&mut self, seconds: f64, haste: Haste) {
        let mover = self.mover();
        if self.is_live() && self.pause_ticks == 0 {
            self.skip_what_is_dull(haste);
        }
        let (clock_seconds, mut ticks_per_beat) = match self.speed {
            Speed::Usual => (seconds, 1),
            Speed::Slow => (seconds * 0.2, 1),
            Speed::Fast => (seconds, 6),
        };
        if self.is_playing_out() && haste == Haste::Hurried {
            ticks_per_beat *= 5;
        } else if self.is_playing_out() && !self.sim().is_in_a_scene() {
            let is_brisk = self.is_computers_turn() || self.sim().pace() == Pace::Steps;
            ticks_per_beat *= if is_brisk { 2 } else { 1 };
        }
        let deadline = now() + 8.0 * RUSH_SECONDS;
        for _ in 0..self.clock.advance(clock_seconds) {
            self.effects.advance();
            self.pause_ticks = self.pause_ticks.saturating_sub(1);
            self.is_moving = false;
            for _ in 0..ticks_per_beat {
                // A turn's first tick waits for the next frame, when a curtain may have fallen.
                if self.pause_ticks == 0 && self.mover() == mover && now() < deadline {
                    self.tick_game();
                }
            }
        }
    }

    /// Whose turn it is, and in which round.
    fn mover(&self) -> Option<(u32, TeamId)> {
        self.sim().turn()
    }

    /// In turns, whether the game is going on with no order from anyone.
    fn is_playing_out(&self) -> bool {
        let sim = self.sim();
        let is_waiting = sim.waiting_for().is_some() || sim.is_halted();
        self.is_live()
            && sim.turn().is_some()
            && sim.outcome().is_none()
            && !is_waiting
            && !self.dialogue.waits_for_reader()
    }

    /// What nobody can see takes no time, which also keeps its length a secret. In steps, walking
    /// takes none either: everyone slides to their new cells at once.
    fn skip_what_is_dull(&mut self, haste: Haste) {
        if !self.is_playing_out() {
            return;
        }
        let is_in_steps = self.sim().pace() == Pace::Steps;
        let before = if is_in_steps { self.drawn_positions() } else { Vec::new() };
        let round = self.sim().round();
        let deadline = now() + RUSH_SECONDS;
        while self.is_playing_out()
            && !self.is_another_humans_turn()
            && (haste == Haste::Skipping || self.is_dull())
            && now() < deadline
        {
            self.tick_game();
            if self.sim().is_on_journey() && self.sim().round() != round {
                self.pause_ticks = JOURNEY_PAUSE_TICKS;
                break;
            }
        }
        self.slide_from(&before);
    }

    fn is_another_humans_turn(&self) -> bool {
        self.mover().is_some_and(|(_, team)| team != self.viewer && self.sim().team(team).is_human)
    }

    fn is_dull(&self) -> bool {
        let sim = self.sim();
        if sim.has_shots() || sim.is_in_a_scene() {
            return false;
        }
        let mut units = self.sight().units();
        match sim.pace() {
            Pace::Steps => units.all(|unit| unit.swing.is_none()),
            Pace::Turns | Pace::RealTime => {
                self.is_computers_turn() && units.all(|unit| !unit.is_active())
            }
        }
    }

    /// Each piece in sight, with where it is and where it is drawn.
    fn drawn_positions(&self) -> Vec<(UnitId, DVec2, DVec2)> {
        let sight = self.sight();
        let units = sight.units().map(|unit| (unit.id(), unit.pose(1.0).position));
        let things = sight.things_in_sight().map(|thing| (thing.id, thing.cell.center()));
        let mut positions = Vec::new();
        for (id, position) in units.take(MAX_SLIDING).chain(things.take(MAX_SLIDING)) {
            let offset = self.effects.offset_of(id, self.effects.time(0.0));
            positions.push((id, position, position + offset));
        }
        positions
    }

    fn slide_from(&mut self, before: &[(UnitId, DVec2, DVec2)]) {
        let sim = self.source.sim();
        for &(id, old_position, drawn_at) in before {
            let of_unit = sim.unit(id).map(|unit| unit.pose(1.0).position);
            let position = of_unit.or_else(|| Some(sim.thing(id)?.cell.center()));
            if let Some(position) = position.filter(|&position| position != old_position) {
                self.effects.slide(id, drawn_at - position);
            }
        }
    }

    /// Plays a replay on, unseen, for as long as a frame can spare or until it enters another level.
    pub(super) fn rush_replay(&mut self, seconds: f64) {
        let Source::Watched(playback) = &mut self.source else { return };
        let deadline = now() + seconds;
        let level = playback.sim().levels_entered();
        while now() < deadline && playback.sim().levels_entered() == level {
            if playback.tick().is_none() {
                return;
            }
        }
    }

    /// One tick of the game and of its effects.
    pub fn tick(&mut self) {
        self.effects.advance();
        self.tick_game();
    }

    fn tick_game(&mut self) {
        let began = now();
        let was_waiting = self.sim().waiting_for().is_some();
        let is_due = self.is_tick_due();
        let events = match &mut self.source {
            Source::Live(sim) if is_due => sim.tick(),
            Source::Live(_) => return,
            Source::Watched(playback) => match playback.tick() {
                Some(events) => events,
                None => return,
            },
        };
        let seconds = now() - began;
        self.tick_seconds += (seconds - self.tick_seconds) / 30.0;
        self.total_tick_seconds += seconds;
        self.is_moving = true;
        self.has_unreported = false;
        let is_played_out = self.sim().turn().is_some() && !was_waiting;
        let is_due = self.sim().ticks().is_multiple_of(TICKS_PER_REVISION);
        if is_played_out || is_due || self.sim().is_halted() {
            self.revision += 1;
        }
        self.note(&events);
    }

    fn is_tick_due(&self) -> bool {
        let sim = self.sim();
        if self.dialogue.waits_for_reader() {
            return false;
        }
        let is_thinking = sim.waiting_for().is_some() && !sim.is_timed_by_clock();
        let is_finished = sim.turn().is_some() && sim.is_over();
        self.has_unreported || !(is_thinking || is_finished || sim.is_halted())
    }

    fn note(&mut self, events: &[Event]) {
        let is_live = self.is_live();
        let sim = self.source.sim();
        let sight = Sight::of(sim, self.viewer);
        self.effects.note(sight, events);
        self.sounds.extend(sounds::of_tick(sight, events));
        keep_latest(&mut self.sounds, MAX_SOUNDS);
        for event in sim.view_events() {
            match event {
                ViewEvent::Spoke { speaker, text } => {
                    let line = Line { speaker: speaker.clone(), text: text.clone() };
                    if speaker.is_some() && is_live {
                        self.dialogue.speeches.add(line);
                    } else {
                        self.dialogue.remarks.add_once(line);
                    }
                }
                ViewEvent::LookAt(cell) => self.look_at = Some(*cell),
                ViewEvent::Tried { rule, failure } => {
                    self.tried.push(TriedRule {
                        tick: sim.ticks(),
                        rule: *rule,
                        failure: *failure,
                    });
                }
                _ => {}
            }
        }
        keep_latest(&mut self.tried, MAX_TRIED);
    }

    /// How far the units are from their last tick to the next. Standing still, they are at the last.
    pub fn between_ticks(&self) -> f64 {
        if self.is_moving { self.clock.between_ticks() } else { 1.0 }
    }

    pub(super) fn stand_still(&mut self) {
        self.is_moving = false;
    }
}

fn keep_latest<T>(list: &mut Vec<T>, most: usize) {
    list.drain(..list.len().saturating_sub(most));
}
