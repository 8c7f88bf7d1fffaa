//! The start of an attack, which is the same in every pace, whoever makes it and why.

use crate::geom::turn_between;
use crate::rules::{Attack, Kind};
use crate::sim::aim::{self, Target};
use crate::sim::ids::UnitId;
use crate::sim::state::{
    Actor, Aim, Body, Doing, GameState, Happening, Orders, QueuedStrike, Swing,
};
use crate::sim::{abilities, allowance};

/// A unit that is this near to facing its aim, in radians, need not turn before it strikes.
const LINED_UP: f64 = 0.1;

#[derive(Clone, Copy)]
pub(in crate::sim) struct AttackStart {
    pub slot: usize,
    pub angle: f64,
    pub target: Option<Target>,
    /// Whether a shot is kept aimed at its target until it flies.
    pub tracks: bool,
    /// Whether a `make` asks for it, so that it costs no act.
    pub is_made: bool,
}

impl AttackStart {
    pub fn new(slot: usize, angle: f64, target: Option<Target>) -> Self {
        Self { slot, angle, target, tracks: false, is_made: false }
    }
}

/// The attack's terms must have been checked. Here they are paid.
pub(in crate::sim) fn start_attack(game: &mut GameState, id: UnitId, start: AttackStart) {
    let Some(me) = game.units.actor(id) else { return };
    let AttackStart { slot, angle, target, .. } = start;
    if !abilities::has_no_terms(game, game.setup.book.attack(me.kind, slot)) {
        abilities::pay(game, &aim::attempt(game, &me, slot, target.as_ref()));
    }
    if !start.is_made {
        allowance::spend_act(game, id);
    }
    game.note(Happening::Changed);

    let is_hero = game.hero == Some(id);
    let strikes_by_shape = game.edition().strikes_by_shape();
    let kind = game.setup.kind(me.kind);
    let attack = &kind.attacks[slot];
    // Paying may have cost it the last of its health.
    let Some(parts) = game.units.parts(id).filter(|parts| parts.unit.health > 0 || me.health == 0)
    else {
        return;
    };
    parts.activity.doing = Doing::Attacking(Swing {
        slot,
        tick: 1,
        struck: Vec::new(),
        tracking: target
            .filter(|_| start.tracks && attack.shot.is_some())
            .and_then(|target| target.id()),
        target_cell: target.map(|target| target.position.cell),
        is_made: start.is_made,
    });
    parts.activity.cooldown_ticks[slot] = attack.total_ticks() + attack.cooldown_ticks;
    parts.brain.has_yielded = false;
    parts.brain.hesitations = 0;
    parts.body.aim = angle;

    // A unit that is not facing its aim is jerked far enough round to get there during the start-up.
    if is_hero || (strikes_by_shape && !attack.is_all_round()) {
        let in_time = kind.turn_degrees_per_tick.to_radians() * f64::from(attack.startup_ticks);
        let turn = turn_between(parts.body.facing, angle);
        parts.body.facing += turn - turn.clamp(-in_time, in_time);
    }
}

/// Makes a single attack that was waiting for its unit to be free, if it still can.
pub(super) fn start_next_queued(game: &mut GameState, me: &Actor) {
    let next = game.units.get::<Orders>(me.id).and_then(|orders| orders.strikes.first().copied());
    let Some(strike) = next else { return };
    // In turns, a blow at a passer-by waits until it has finished its step.
    if game.turns.is_some()
        && let Aim::Piece(target) = strike.aim
        && game.units.living(target).is_some_and(|target| !target.body.is_resting())
    {
        return;
    }
    if let Some(orders) = game.units.get_mut::<Orders>(me.id) {
        orders.strikes.remove(0);
    }
    if me.health > 0 {
        start_queued(game, me, strike);
    }
}

fn start_queued(game: &mut GameState, me: &Actor, strike: QueuedStrike) {
    let QueuedStrike { slot, is_made, .. } = strike;
    let Some(attack) = game.setup.kind(me.kind).attacks.get(slot) else { return };
    let here = me.body.cell;
    let target = match strike.aim {
        Aim::Ahead => Some(aim::target_on(game, me, slot, here.neighbor(me.body.direction()))),
        Aim::Cell(cell) => Some(aim::target_on(game, me, slot, cell)),
        Aim::Piece(id) => aim::target_whatever_the_fog(game, me.team, id).map(|(target, _)| target),
    };
    let Some(target) = target else { return };
    let angle = if strike.aim == Aim::Ahead {
        aim::check_terms(game, me, slot, here, Some(&target))
            .map(|()| me.body.aim - attack.bearing())
    } else {
        aim::opening(game, me, here, &target, Some(slot as u8)).map(|opening| opening.angle)
    };
    if let Ok(angle) = angle {
        let tracks = game.turns.is_none();
        start_attack(
            game,
            me.id,
            AttackStart { slot, angle, target: Some(target), tracks, is_made },
        );
    }
}

/// Any unit but the hero commits to a blow only once it faces its target, so that its wind-up shows
/// where the blow will land. Returns how many ticks of turning that will take.
pub(in crate::sim) fn ticks_to_line_up(body: &Body, kind: &Kind, attack: &Attack) -> u32 {
    let turn = turn_between(body.facing, body.aim).abs();
    if attack.is_all_round() || turn < LINED_UP {
        return 0;
    }
    ((turn - LINED_UP) / kind.turn_degrees_per_tick.to_radians()) as u32 + 1
}
