//! What a game's events leave behind for a moment. Time here is in ticks, so it pauses with the game.

use std::collections::VecDeque;

use glam::DVec2;

use super::sight::Sight;
use crate::art;
use crate::geom::{Pose, Sweep};
use crate::hex::Hex;
use crate::rules::Owner;
use crate::sim::{Event, News, UnitId};

/// No effect outlasts this.
const LIFE_TICKS: f64 = 60.0;
/// In a great battle the oldest give way.
const MAX_EFFECTS: usize = 4000;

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
        damage: u32,
        blocked: bool,
        is_on_us: bool,
    },
    Heal {
        point: DVec2,
        amount: i64,
    },
    Spark(DVec2),
    Puff(DVec2),
    Fall {
        position: DVec2,
        color: [u8; 3],
        /// Its place in the rules, if it is a unit.
        kind: Option<usize>,
    },
    Alert(UnitId),
    Refusal(Hex, String),
}

#[derive(Debug, Default)]
pub(crate) struct Effects {
    /// Each with the time at which its tick began, oldest first.
    effects: VecDeque<(f64, Effect)>,
    /// When the last shake began, and how many points it moves the view.
    shake: (f64, f64),
    /// When the last tick began. In turns it runs on while the game waits.
    now: f64,
}

impl Effects {
    pub fn advance(&mut self) {
        self.now += 1.0;
        let expired = self.effects.partition_point(|(born, _)| self.now - born > LIFE_TICKS);
        self.effects.drain(..expired);
    }

    /// Takes in those of a tick's events that the team could see.
    pub fn note(&mut self, sight: Sight<'_>, events: &[Event]) {
        let sim = sight.sim;
        let hero = sight.sim.lead().filter(|_| sight.sim.has_hero());
        let is_ours = |id: UnitId| sim.unit(id).is_some_and(|unit| unit.team == sight.team);
        for event in events {
            let effect = match *event {
                Event::Swung { unit, origin, sweep } if sight.shows(origin) => {
                    let shift = |it: Pose| Pose::new(it.position + origin.center(), it.angle);
                    let sweep = Sweep::new(sweep.shape, shift(sweep.from), shift(sweep.to));
                    Effect::Trail {
                        sweep,
                        is_friendly: sim.unit(unit).is_some_and(|it| !sight.is_foe(&it)),
                    }
                }
                Event::Hit { attacker, target, damage, blocked, point }
                    if sight.unit(target).is_some()
                        || (sim.unit(target).is_none() && sight.shows_point(point)) =>
                {
                    if hero == Some(attacker) || hero == Some(target) {
                        self.shake = (self.now, if hero == Some(target) { 6.0 } else { 2.5 });
                    }
                    Effect::Hit { target, point, damage, blocked, is_on_us: is_ours(target) }
                }
                Event::Defeated { ref kind, position, .. } if sight.shows_point(position) => {
                    Effect::Fall {
                        position,
                        kind: sim.rules().kind_index(kind),
                        color: sim.rules().kind_named(kind).map_or([255; 3], |it| it.color.0),
                    }
                }
                Event::Alerted(unit) if sight.unit(unit).is_some() => Effect::Alert(unit),
                Event::Unreachable(cell, reason) => Effect::Refusal(cell, reason.to_string()),
                _ => continue,
            };
            self.add(effect);
        }
        for news in sim.last_news() {
            let effect = match *news {
                News::Appeared(cell) if sight.shows(cell) => Effect::Puff(cell.center()),
                News::Vanished(cell, Owner::Thing(kind)) if sight.shows(cell) => Effect::Fall {
                    position: cell.center(),
                    kind: None,
                    color: art::thing_look(sim.rules().things().get(kind)).1,
                },
                News::Vanished(cell, _) if sight.shows(cell) => Effect::Puff(cell.center()),
                News::Mended(_, cell, amount @ 1..) if sight.shows(cell) => {
                    Effect::Heal { point: cell.center(), amount }
                }
                News::Mended(target, cell, amount @ ..=-1) if sight.shows(cell) => Effect::Hit {
                    target,
                    point: cell.center(),
                    damage: -amount as u32,
                    blocked: false,
                    is_on_us: is_ours(target),
                },
                News::Splintered(point) if sight.shows_point(point) => Effect::Spark(point),
                News::GaveUp(cell, ref reason) => Effect::Refusal(cell, reason.to_string()),
                _ => continue,
            };
            self.add(effect);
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

    pub fn time(&self, between_ticks: f64) -> f64 {
        self.now + between_ticks
    }

    /// Each effect with its age.
    pub(super) fn at(&self, time: f64) -> impl Iterator<Item = (f64, &Effect)> {
        self.effects.iter().map(move |(born, effect)| (time - born, effect))
    }

    /// How far the view is thrown, in points.
    pub fn shake(&self, time: f64) -> DVec2 {
        let age = time - self.shake.0;
        let strength = self.shake.1;
        DVec2::new((age * 2.3).cos(), (age * 3.1).sin()) * strength * (1.0 - age / 12.0).max(0.0)
    }
}
