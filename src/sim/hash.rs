//! The digest of a game's state, by which a playback is compared with its recording.

use super::Sim;
use super::components::{
    Action, Body, Brain, Goal, Move, Order, Orders, Shot, State, Team, Unit, UnitId,
};
use crate::hex::Hex;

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

    pub fn value(self) -> u64 {
        self.0
    }
}

pub(super) fn fingerprint(words: &[u64]) -> u64 {
    let mut hash = Fingerprint::default();
    hash.add(words);
    hash.0
}

pub(crate) fn text_word(text: &str) -> u64 {
    let mut hash = Fingerprint::default();
    text.bytes().for_each(|byte| hash.add(&[byte.into()]));
    hash.0
}

pub(super) fn cell_bits(cell: Option<Hex>) -> u64 {
    cell.map_or(1 << 63, |cell| pair(cell.q as u32, cell.r as u32))
}

pub(super) fn id_bits(id: Option<UnitId>) -> u32 {
    id.map_or(u32::MAX, |id| id.0)
}

fn pair(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

impl Sim {
    /// A digest of the game's state. Two games that differ are all but sure to have different ones.
    pub fn hash(&self) -> u64 {
        let is_whole = self.edition.hashes_everything();
        let mut hash = self.ground.strokes;
        let outcome = self.outcome().map_or(0, |it| it as u64 + 1);
        hash.add(&[self.ticks.into(), self.rng.get_seed(), outcome]);
        let units = self.roster.world.view::<(&Unit, &Team, &Body, &Action, &Orders, &Brain)>();
        for &(id, entity) in &self.roster.units {
            let Some((unit, team, body, action, orders, brain)) = units.get(entity) else {
                continue;
            };
            let (state, clock) = match &action.state {
                State::Free => (0, 0),
                State::Dodging { ticks_left } => (1, *ticks_left),
                State::Stunned { ticks_left } => (2, *ticks_left),
                State::Attacking(swing) => (3 + swing.slot as u64, swing.tick),
            };
            let is_alert = brain.foe.is_some();
            hash.add(&[id.0.into(), unit.health.into(), is_alert.into(), state, clock.into()]);
            hash.add(&[body.cell.q as u64, body.cell.r as u64, action.frozen_ticks.into()]);
            hash.add(&[body.offset.x, body.offset.y, body.facing].map(f64::to_bits));
            if is_whole {
                // Each part by itself, so that the processor can work on them side by side.
                let parts =
                    [body_word(body), action_word(action), orders_word(orders), brain_word(brain)];
                hash.add(&[pair(unit.kind as u32, team.0.into()), fingerprint(&parts)]);
            }
        }
        if is_whole {
            self.hash_the_rest(&mut hash);
        }
        hash.0
    }

    fn hash_the_rest(&self, hash: &mut Fingerprint) {
        hash.add(&[
            self.ground.checksum,
            self.ground.version.into(),
            cell_bits(self.level().goal()),
        ]);
        hash.add(&[pair(self.roster.ids_given, id_bits(self.hero)), self.searches.credit as u64]);
        let shots = self.roster.world.view::<&Shot>();
        for shot in self.roster.shots.iter().filter_map(|&entity| shots.get(entity)) {
            let ([_, pose], striker) = (shot.motion, shot.striker);
            hash.add(&[pair(striker.id.0, striker.slot as u32), cell_bits(Some(shot.origin))]);
            hash.add(
                &[pose.position.x, pose.position.y, pose.angle, shot.distance_left]
                    .map(f64::to_bits),
            );
            shot.struck.iter().for_each(|id| hash.add(&[id.0.into()]));
        }
        hash.add(&self.verdict.words());
        hash.add(&[self.story.word()]);
        self.turns.iter().for_each(|turns| hash.add(&[turns.word()]));
        self.islands
            .iter()
            .map(|it| it.word())
            .chain(self.voyages.word())
            .for_each(|word| hash.add(&[word]));
        self.fogs.iter().for_each(|fog| hash.add(&[fog.checksum]));
    }
}

fn body_word(body: &Body) -> u64 {
    let shove = body
        .shove
        .map_or(0, |it| pair(it.direction as u32 + 1, it.cells_left) ^ it.units_per_tick.to_bits());
    fingerprint(&[cell_bits(body.leaving), body.aim.to_bits(), body.mover as u64, shove])
}

fn action_word(action: &Action) -> u64 {
    let mut hash = Fingerprint(action.dodge_cooldown.into());
    if action.cooldowns != [0; 9] {
        let waiting = (0..).zip(action.cooldowns).filter(|&(_, ticks)| ticks > 0);
        waiting.for_each(|(slot, ticks)| hash.add(&[pair(slot, ticks)]));
    }
    if let State::Attacking(swing) = &action.state {
        hash.add(&[id_bits(swing.tracking).into()]);
        swing.struck.iter().for_each(|id| hash.add(&[id.0.into()]));
    }
    hash.0
}

fn goal_bits(goal: Goal) -> u64 {
    match goal {
        Goal::Cell(cell) => cell_bits(Some(cell)),
        Goal::Area(index) => 1 << 62 | index as u64,
    }
}

fn orders_word(orders: &Orders) -> u64 {
    let (order, detail) = match orders.order {
        Order::Stand => (0, 0),
        Order::Go(goal) => (1, goal_bits(goal)),
        Order::Attack { target, slot } => (2, pair(target.0, slot.map_or(99, u32::from))),
        Order::Steer { x, y, held, seen } => {
            (3, u32::from_le_bytes([x as u8, y as u8, held.into(), seen.into()]).into())
        }
    };
    let flags = [order, orders.is_own_idea.into(), orders.may_strike.into(), 0];
    let buffered = orders.buffered.map_or(0, |(wanted, aim, ticks_left)| {
        let slot = if let Move::Attack(slot) = wanted { slot as u32 + 2 } else { 1 };
        pair(slot, ticks_left) ^ aim.to_bits()
    });
    // A route's length and next cell stand in for it: any other difference shows as it is walked.
    fingerprint(&[
        pair(u32::from_le_bytes(flags), orders.move_points),
        detail,
        buffered,
        pair(orders.route.len() as u32, orders.routed.map_or(u32::MAX, |(_, version)| version)),
        cell_bits(orders.route.last().copied())
            ^ cell_bits(orders.routed.map(|it| it.0)).rotate_left(16),
        pair(orders.blocked_since.unwrap_or(u32::MAX), orders.wakes_at),
    ])
}

fn brain_word(brain: &Brain) -> u64 {
    fingerprint(&[
        pair(id_bits(brain.foe), (brain.next_stop as u32) << 1 | u32::from(brain.has_yielded)),
        cell_bits(brain.last_seen),
        brain.errand.map_or(1 << 61, goal_bits),
        cell_bits(Some(brain.home)),
    ])
}
