use super::Sim;
use super::components::{Action, Body, State, Unit};

/// A hash that is the same on every platform and in every release, unlike the standard library's.
#[derive(Clone, Copy, Default)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    pub fn add(&mut self, words: &[u64]) {
        for word in words {
            self.0 =
                (self.0.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        }
    }
}

impl Sim {
    /// A digest of the game's state. Two games that differ are all but sure to have different ones.
    pub fn hash(&self) -> u64 {
        let mut hash = self.ground.strokes;
        hash.add(&[
            self.ticks.into(),
            self.rng.get_seed(),
            self.outcome.map_or(0, |it| it as u64 + 1),
        ]);
        let units = self.world.view::<(&Unit, &Body, &Action)>();
        for (unit, body, action) in self.roster.iter().filter_map(|&entity| units.get(entity)) {
            let (state, clock) = match &action.state {
                State::Free => (0, 0),
                State::Dodging { ticks_left } => (1, *ticks_left),
                State::Stunned { ticks_left } => (2, *ticks_left),
                State::Attacking(swing) => (3 + swing.slot as u64, swing.tick),
            };
            hash.add(&[
                unit.id.0.into(),
                unit.health.into(),
                unit.alert.into(),
                state,
                clock.into(),
            ]);
            hash.add(&[body.cell.q as u64, body.cell.r as u64, action.frozen_ticks.into()]);
            hash.add(&[body.offset.x, body.offset.y, body.facing].map(f64::to_bits));
        }
        hash.0
    }
}
