//! What a game's events leave behind for a moment. Time here is in ticks, so it pauses with the game.

use std::collections::VecDeque;

use glam::DVec2;

use crate::geom::{Pose, Sweep};
use crate::hex::Hex;
use crate::nav::PathError;
use crate::sim::{Event, Sim, UnitId};

/// No effect outlasts this.
const LIFE_TICKS: f64 = 60.0;
/// In a great battle the oldest give way.
const MAX_EFFECTS: usize = 4000;

pub(super) enum Effect {
    /// In the world.
    Trail {
        sweep: Sweep,
        by_hero: bool,
    },
    Hit {
        target: UnitId,
        point: DVec2,
        damage: u32,
        blocked: bool,
        on_hero: bool,
    },
    Fall {
        position: DVec2,
        color: [u8; 3],
    },
    Alert(UnitId),
    Refusal(Hex, PathError),
}

#[derive(Default)]
pub(crate) struct Effects {
    /// Each with the time at which its tick began, oldest first.
    effects: VecDeque<(f64, Effect)>,
    /// When the last shake began, and how many points it moves the view.
    shake: (f64, f64),
}

impl Effects {
    /// Takes in the events of the tick that has just run.
    pub fn note(&mut self, sim: &Sim, events: Vec<Event>) {
        let (now, hero) = (f64::from(sim.ticks()) - 1.0, sim.hero().id());
        for event in events {
            let effect = match event {
                Event::Swung { unit, origin, sweep } => {
                    let shift = |it: Pose| Pose::new(it.position + origin.center(), it.angle);
                    let sweep = Sweep::new(sweep.shape, shift(sweep.from), shift(sweep.to));
                    Effect::Trail { sweep, by_hero: unit == hero }
                }
                Event::Hit { attacker, target, damage, blocked, point } => {
                    if attacker == hero || target == hero {
                        self.shake = (now, if target == hero { 6.0 } else { 2.5 });
                    }
                    Effect::Hit { target, point, damage, blocked, on_hero: target == hero }
                }
                Event::Defeated { kind, position, .. } => {
                    let color = sim.rules().kind_named(&kind).map_or([255; 3], |it| it.color.0);
                    Effect::Fall { position, color }
                }
                Event::Alerted(unit) => Effect::Alert(unit),
                Event::Unreachable(cell, reason) => Effect::Refusal(cell, reason),
                Event::Ended(_) => continue,
            };
            self.effects.push_back((now, effect));
        }
        let expired = self.effects.partition_point(|(born, _)| now - born > LIFE_TICKS);
        self.effects.drain(..expired.max(self.effects.len().saturating_sub(MAX_EFFECTS)));
    }

    /// Each effect with its age.
    pub(super) fn at(&self, now: f64) -> impl Iterator<Item = (f64, &Effect)> {
        self.effects.iter().map(move |(born, effect)| (now - born, effect))
    }

    /// How far the view is thrown, in points.
    pub fn shake(&self, now: f64) -> DVec2 {
        let (age, strength) = (now - self.shake.0, self.shake.1);
        DVec2::new((age * 2.3).cos(), (age * 3.1).sin()) * strength * (1.0 - age / 12.0).max(0.0)
    }
}
