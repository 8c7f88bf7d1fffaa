//! What a game's events leave behind for a moment. Time here is in ticks, so it pauses with the game.

use std::collections::VecDeque;

use glam::{DVec2, Vec2};
use rustc_hash::FxHashMap;

use super::palette::{BLUE, Color, GOLD, GREEN, PALE_RED, WHITE};
use super::sight::Sight;
use crate::art;
use crate::geom::{Pose, Sweep};
use crate::hex::Hex;
use crate::rules::KindId;
use crate::sim::{Event, UnitId, ViewEvent};

/// No effect outlasts this.
pub(super) const LIFE_TICKS: f64 = 60.0;
/// In a great battle the oldest give way.
const MAX_EFFECTS: usize = 4000;
/// How long a piece takes to slide to where it has been put.
const SLIDE_TICKS: f64 = 7.0;
/// A piece that is put farther off than this just appears there.
const MAX_SLIDE: f64 = 9.0;
const SHAKE_TICKS: f64 = 12.0;
/// A new number keeps clear of this many of the latest effects.
const NUMBERS_TO_AVOID: usize = 80;

#[derive(Debug)]
pub(super) enum Effect {
    /// In the world.
    Trail {
        sweep: Sweep,
        is_friendly: bool,
    },
    Hit {
        target: UnitId,
        point: DVec2,
        is_blocked: bool,
    },
    Number(Number),
    Spark(DVec2),
    Puff(DVec2),
    /// An action has been used on this place.
    Ripple(DVec2),
    Fall {
        position: DVec2,
        color: [u8; 3],
        /// Its place in the rules, if it is a unit.
        kind: Option<usize>,
    },
    Alert(UnitId),
    Refusal(Hex, String),
}

/// A number or a word that rises from a place.
#[derive(Debug)]
pub(super) struct Number {
    pub from: DVec2,
    /// In points. It keeps apart those that rise from one place at one time.
    pub shift: Vec2,
    pub text: String,
    pub color: Color,
    pub is_health: bool,
}

/// A piece is drawn off its true place, by less and less.
#[derive(Clone, Copy, Debug)]
struct Slide {
    offset: DVec2,
    began: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    points: f64,
    began: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Effects {
    /// Each with the time at which its tick began, oldest first.
    effects: VecDeque<(f64, Effect)>,
    slides: FxHashMap<UnitId, Slide>,
    shake: Shake,
    /// When the last tick began. In turns it runs on while the game waits.
    now: f64,
}

impl Effects {
    pub fn advance(&mut self) {
        self.now += 1.0;
        let expired = self.effects.partition_point(|(born, _)| self.now - born > LIFE_TICKS);
        self.effects.drain(..expired);
        self.slides.retain(|_, slide| self.now - slide.began < SLIDE_TICKS);
    }

    /// Takes in those of a tick's events that the team could see.
    pub fn note(&mut self, sight: Sight<'_>, events: &[Event]) {
        for event in events {
            self.note_event(sight, event);
        }
        for event in sight.sim.view_events() {
            self.note_view_event(sight, event);
        }
    }

    fn note_event(&mut self, sight: Sight<'_>, event: &Event) {
        let sim = sight.sim;
        match *event {
            Event::Swung { unit, origin, sweep } if sight.shows(origin) => {
                let in_world = |pose: Pose| Pose::new(pose.position + origin.center(), pose.angle);
                let sweep = Sweep::new(sweep.shape, in_world(sweep.from), in_world(sweep.to));
                let is_friendly = sim.unit(unit).is_some_and(|unit| !sight.is_foe(&unit));
                self.add(Effect::Trail { sweep, is_friendly });
            }
            Event::Hit { attacker, target, damage, blocked, point } => {
                let cell = sim.unit(target).map_or(Hex::at(point), |unit| unit.cell());
                if !sight.shows(cell) {
                    return;
                }
                let hero = sim.leader().filter(|_| sim.has_hero());
                if hero == Some(attacker) {
                    self.shake = Shake { points: 2.5, began: self.now };
                }
                self.add(Effect::Hit { target, point, is_blocked: blocked });
                if blocked {
                    self.add_number(point, "blocked".into(), BLUE, false);
                } else {
                    self.note_harm(sight, target, point, damage.into());
                }
            }
            Event::Defeated { ref kind, position, .. } if sight.shows_point(position) => {
                let color = sim.rules().kind_named(kind).map_or([255; 3], |kind| kind.color.0);
                self.add(Effect::Fall { position, color, kind: sim.rules().kind_index(kind) });
            }
            Event::Alerted(unit) if sight.unit(unit).is_some() => self.add(Effect::Alert(unit)),
            Event::Unreachable(cell, reason) => self.refuse(cell, &reason),
            _ => {}
        }
    }

    fn note_view_event(&mut self, sight: Sight<'_>, event: &ViewEvent) {
        match *event {
            ViewEvent::Appeared(cell) | ViewEvent::Vanished(cell, KindId::Unit(_))
                if sight.shows(cell) =>
            {
                self.add(Effect::Puff(cell.center()));
            }
            ViewEvent::Vanished(cell, KindId::Thing(kind)) if sight.shows(cell) => {
                let (_, color) = art::thing_look(sight.sim.rules().things().get(kind));
                self.add(Effect::Fall { position: cell.center(), color, kind: None });
            }
            ViewEvent::Jumped { piece, from, to } if sight.shows(from) && sight.shows(to) => {
                let offset = from.center() - to.center() + self.offset_of(piece, self.now);
                self.slide(piece, offset);
            }
            ViewEvent::HealthChanged { unit, cell, change } if sight.shows(cell) => {
                let point = cell.center();
                if change < 0 {
                    self.add(Effect::Hit { target: unit, point, is_blocked: false });
                    self.note_harm(sight, unit, point, change.unsigned_abs());
                } else if change > 0 {
                    self.add_number(point, format!("+{change}"), GREEN, true);
                }
            }
            ViewEvent::CounterChanged { cell, ref name, change } if sight.shows(cell) => {
                self.add_number(cell.center(), format!("{change:+} {name}"), BLUE, false);
            }
            ViewEvent::Splintered(point) if sight.shows_point(point) => {
                self.add(Effect::Spark(point));
            }
            ViewEvent::Missed(point) if sight.shows_point(point) => {
                self.add_number(point, "miss".into(), WHITE, false);
            }
            ViewEvent::Used { cell, rule, target } => {
                let Some((rule, _)) = sight.sim.rule(rule) else { return };
                if rule.usage.as_ref().is_some_and(|usage| usage.is_on_click) {
                    return;
                }
                if sight.shows(cell) {
                    self.add_number(cell.center(), rule.title(), WHITE, false);
                }
                if sight.shows(target.unwrap_or(cell)) {
                    self.add(Effect::Ripple(target.unwrap_or(cell).center()));
                }
            }
            ViewEvent::GaveUp(cell, ref reason) => self.refuse(cell, reason),
            ViewEvent::Shake => self.shake = Shake { points: 9.0, began: self.now },
            _ => {}
        }
    }

    fn note_harm(&mut self, sight: Sight<'_>, target: UnitId, point: DVec2, damage: u64) {
        let sim = sight.sim;
        if sim.has_hero() && sim.leader() == Some(target) && damage > 0 {
            self.shake = Shake { points: 6.0, began: self.now };
        }
        let is_ours = sim.unit(target).is_some_and(|unit| unit.team == sight.team);
        if damage > 0 {
            self.add_number(
                point,
                format!("-{damage}"),
                if is_ours { PALE_RED } else { GOLD },
                true,
            );
        }
    }

    /// It takes the first place round its point that no other young number has.
    fn add_number(&mut self, from: DVec2, text: String, color: Color, is_health: bool) {
        const PLACES: [(f32, f32); 7] = [
            (0.0, 0.0),
            (-46.0, -16.0),
            (46.0, -16.0),
            (0.0, -32.0),
            (-46.0, 18.0),
            (46.0, 18.0),
            (0.0, -64.0),
        ];
        /// Words are wide, so they can only go above one another.
        const PLACES_OF_WORDS: [(f32, f32); 3] = [(0.0, 30.0), (0.0, 50.0), (0.0, 70.0)];
        let mut taken = Vec::new();
        for (born, effect) in self.effects.iter().rev().take(NUMBERS_TO_AVOID) {
            if let Effect::Number(other) = effect
                && self.now - born < 0.8 * LIFE_TICKS
                && other.from.distance(from) < 1.5
            {
                taken.push(other.shift);
            }
        }
        let places: &[(f32, f32)] = if is_health { &PLACES } else { &PLACES_OF_WORDS };
        let mut free = places.iter().map(|&place| Vec2::from(place));
        // With no place left, one more would only make the others unreadable.
        if let Some(shift) = free.find(|shift| !taken.contains(shift)) {
            self.add(Effect::Number(Number { from, shift, text, color, is_health }));
        }
    }

    /// Says on a cell why an order was refused.
    pub fn refuse(&mut self, cell: Hex, reason: &impl ToString) {
        self.effects.retain(|(_, effect)| !matches!(effect, Effect::Refusal(..)));
        self.add(Effect::Refusal(cell, reason.to_string()));
    }

    fn add(&mut self, effect: Effect) {
        if self.effects.len() == MAX_EFFECTS {
            self.effects.pop_front();
        }
        self.effects.push_back((self.now, effect));
    }

    /// Has a piece that has just been moved come from where it was, which is `offset` from where it is.
    pub fn slide(&mut self, piece: UnitId, offset: DVec2) {
        if offset.length() <= MAX_SLIDE {
            self.slides.insert(piece, Slide { offset, began: self.now });
        }
    }

    /// From where a piece is to where it is drawn.
    pub fn offset_of(&self, piece: UnitId, time: f64) -> DVec2 {
        let Some(slide) = self.slides.get(&piece) else { return DVec2::ZERO };
        let share_left = 1.0 - ((time - slide.began) / SLIDE_TICKS).clamp(0.0, 1.0);
        slide.offset * share_left * share_left.sqrt()
    }

    pub fn time(&self, between_ticks: f64) -> f64 {
        self.now + between_ticks
    }

    /// Each effect with its age.
    pub(super) fn at(&self, time: f64) -> impl Iterator<Item = (f64, &Effect)> {
        self.effects.iter().map(move |(born, effect)| (time - born, effect))
    }

    /// How far the view is thrown, in points.
    pub fn shake(&self, time: f64) -> DVec2 {
        let age = time - self.shake.began;
        let strength = self.shake.points * (1.0 - age / SHAKE_TICKS).max(0.0);
        DVec2::new((age * 2.3).cos(), (age * 3.1).sin()) * strength
    }
}
