//! The hashes of the first and the second edition.
//!
//! The first left out walls, cool-downs and orders. The second took in everything, even the budgets
//! and caches of its searches, so none of those can change for its games.

use crate::fingerprint::{Fingerprint, fingerprint, packed, packed_cell, text_fingerprint};
use crate::hex::Hex;
use crate::logic::CounterId;
use crate::sim::edition::Edition;
use crate::sim::ids::UnitId;
use crate::sim::state::{
    Activity, Body, Brain, Doing, GameState, Goal, Order, Orders, Press, Progress, Turns, Unit,
};

pub(in crate::sim) fn hash(game: &GameState) -> u64 {
    let is_second = game.edition() == Edition::Second;
    let mut hash = game.ground.strokes;
    let outcome = game.verdict.outcome.map_or(0, |outcome| outcome as u64 + 1);
    hash.add(&[game.ticks.into(), game.rng.get_seed(), outcome]);
    let view = game.units.world.view::<(&Unit, &Body, &Activity, &Orders, &Brain)>();
    for &(id, entity) in &game.units.all {
        let Some((unit, body, activity, orders, brain)) = view.get(entity) else { continue };
        let (doing, clock) = match &activity.doing {
            Doing::Nothing => (0, 0),
            Doing::Dodging { ticks_left } => (1, *ticks_left),
            Doing::Stunned { ticks_left } => (2, *ticks_left),
            Doing::Attacking(swing) => (3 + swing.slot as u64, swing.tick),
        };
        let is_alert = brain.foe.is_some();
        hash.add(&[id.0.into(), unit.health.into(), is_alert.into(), doing, clock.into()]);
        hash.add(&[body.cell.q as u64, body.cell.r as u64, activity.frozen_ticks.into()]);
        hash.add(&[body.offset.x, body.offset.y, body.facing].map(f64::to_bits));
        if is_second {
            let parts =
                [body_word(body), activity_word(activity), orders_word(orders), brain_word(brain)];
            hash.add(&[packed(unit.kind as u32, unit.team.0.into()), fingerprint(&parts)]);
        }
    }
    if is_second {
        add_the_rest(game, &mut hash);
    }
    hash.0
}

fn add_the_rest(game: &GameState, hash: &mut Fingerprint) {
    let ground = &game.ground;
    let checksum = ground.terrain_checksum.wrapping_add(ground.things.identity_checksum);
    hash.add(&[checksum, ground.route_version.into(), cell_word(ground.level.goal())]);
    hash.add(&[packed(game.ids_given, id_word(game.hero)), game.searches.credit as u64]);
    for shot in &game.shots {
        let [_, pose] = shot.motion;
        hash.add(&[packed(shot.striker.id.0, shot.striker.slot as u32), packed_cell(shot.origin)]);
        hash.add(
            &[pose.position.x, pose.position.y, pose.angle, shot.distance_left].map(f64::to_bits),
        );
        for id in &shot.struck {
            hash.add(&[id.0.into()]);
        }
    }
    let verdict = &game.verdict;
    let go_to = verdict.go_to.as_deref().map_or(0, text_fingerprint);
    hash.add(&[verdict.has_had_foes.into(), verdict.has_had_units.into(), go_to]);
    hash.add(&[story_word(&game.story, game.setup.book.vocabulary.shared_counters.len())]);
    if let Some(turns) = &game.turns {
        hash.add(&[turns_word(turns)]);
    }
    if let Some(islands) = &game.islands {
        hash.add(&[fingerprint(&[islands.checksum, islands.grown.len() as u64])]);
    }
    if let Some(voyage) = &game.searches.voyage {
        hash.add(&[fingerprint(&[packed_cell(voyage.goal), voyage.cells_allowed.into()])]);
    } else if let Some(found) = &game.searches.found_voyage {
        hash.add(&[found.tick.into()]);
    }
    for fog in &game.fogs {
        hash.add(&[fog.checksum]);
    }
}

fn cell_word(cell: Option<Hex>) -> u64 {
    cell.map_or(1 << 63, packed_cell)
}

fn id_word(id: Option<UnitId>) -> u32 {
    id.map_or(u32::MAX, |id| id.0)
}

fn goal_word(goal: Goal) -> u64 {
    match goal {
        Goal::Cell(cell) => packed_cell(cell),
        Goal::Area(index) => 1 << 62 | index as u64,
    }
}

fn body_word(body: &Body) -> u64 {
    let shove = body.shove.map_or(0, |shove| {
        packed(shove.direction as u32 + 1, shove.cells_left) ^ shove.units_per_tick.to_bits()
    });
    fingerprint(&[cell_word(body.leaving), body.aim.to_bits(), body.mobility.mover as u64, shove])
}

fn activity_word(activity: &Activity) -> u64 {
    let mut hash = Fingerprint(activity.dodge_cooldown_ticks.into());
    for (slot, &ticks) in activity.cooldown_ticks.iter().enumerate() {
        if ticks > 0 {
            hash.add(&[packed(slot as u32, ticks)]);
        }
    }
    if let Doing::Attacking(swing) = &activity.doing {
        hash.add(&[id_word(swing.tracking).into()]);
        for id in &swing.struck {
            hash.add(&[id.0.into()]);
        }
    }
    hash.0
}

fn orders_word(orders: &Orders) -> u64 {
    let (order, detail) = match orders.order {
        Order::Stand | Order::Use { .. } => (0, 0),
        Order::Go(goal) => (1, goal_word(goal)),
        Order::Attack { target, slot } => (2, packed(target.0, slot.map_or(99, u32::from))),
        Order::Steer { x, y, is_held, was_seen } => {
            (3, u32::from_le_bytes([x as u8, y as u8, is_held.into(), was_seen.into()]).into())
        }
    };
    let flags = u32::from_le_bytes([order, orders.is_own_idea.into(), orders.has_turn.into(), 0]);
    let buffered = orders.buffered.map_or(0, |buffered| {
        let slot = if let Press::Attack(slot) = buffered.press { slot as u32 + 2 } else { 1 };
        packed(slot, buffered.ticks_left) ^ buffered.angle.to_bits()
    });
    let routed_cell = cell_word(orders.routed_for.map(|(cell, _)| cell));
    let routed_version = orders.routed_for.map_or(u32::MAX, |(_, version)| version);
    fingerprint(&[
        packed(flags, orders.move_points),
        detail,
        buffered,
        packed(orders.route.len() as u32, routed_version),
        cell_word(orders.route.last().copied()) ^ routed_cell.rotate_left(16),
        packed(orders.blocked_since.unwrap_or(u32::MAX), orders.wakes_at),
    ])
}

fn brain_word(brain: &Brain) -> u64 {
    fingerprint(&[
        packed(id_word(brain.foe), (brain.next_stop as u32) << 1 | u32::from(brain.has_yielded)),
        cell_word(brain.last_seen),
        brain.errand.map_or(1 << 61, goal_word),
        packed_cell(brain.home),
    ])
}

fn story_word(story: &Progress, counter_count: usize) -> u64 {
    let mut hash = story.history;
    for id in 0..counter_count {
        hash.add(&[story.counter(CounterId(id), None) as u64]);
    }
    let lengths = [
        story.happenings.len(),
        story.firings.len(),
        story.spent.len(),
        story.holding.len(),
        story.seeing.len(),
    ];
    hash.add(&lengths.map(|length| length as u64));
    for timers in [&story.clock_timers, &story.round_timers] {
        let next = timers
            .first()
            .map_or(0, |it| fingerprint(&[it.due, it.rule as u64, id_word(it.owner).into()]));
        hash.add(&[timers.len() as u64, next]);
    }
    hash.add(&[story.clock, story.round_began, text_fingerprint(&story.objective.source)]);
    hash.0
}

fn turns_word(turns: &Turns) -> u64 {
    fingerprint(&[
        turns.thinkers.len() as u64,
        turns.moves.len() as u64,
        turns.in_view.len() as u64,
        turns.round.into(),
        turns.team.0.into(),
        turns.is_delegated.into(),
        turns.quiet_ticks.into(),
        cell_word(turns.moves.last().map(|made| made.from.cell)),
    ])
}
