//! What blows do, in every pace.

use super::blows::Blow;
use super::movement::{Thrust, shove};
use crate::geom::angle_of;
use crate::hex::Hex;
use crate::rules::{Attack, KindId};
use crate::sim::event::{Event, ViewEvent};
use crate::sim::ids::UnitId;
use crate::sim::state::{
    Activity, Context, Doing, Firing, GameState, Happening, MAX_WAITING, Order, Orders, Piece,
    Stage, UnfinishedAttack,
};
use crate::sim::{changes, triggers};
use crate::sorting::Sorting;

const KNOCKBACK_TICKS_PER_CELL: f64 = 7.0;

/// A unit whose health has run out, and who struck the blow.
type Fallen = (UnitId, Option<Piece>);

/// Every blow found in a tick lands, even if its owner is felled by another, so trades are fair.
pub(in crate::sim) fn land_blows(game: &mut GameState, mut blows: Vec<Blow>) {
    if blows.is_empty() {
        return;
    }
    let setup = game.setup.clone();
    let mut fallen: Vec<Fallen> = Vec::new();
    blows.sort_with(|a, b| a.time.total_cmp(&b.time));
    for blow in blows {
        let attack = &setup.kind(blow.striker.kind).attacks[blow.striker.slot];
        if blow.heading.is_none() {
            recoil(game, &blow, attack);
        }
        match blow.hit_box {
            Some(hit_box) => hit_unit(game, &blow, attack, hit_box, &mut fallen),
            None => hit_thing(game, &blow, attack),
        }
    }
    for (id, by) in fallen {
        changes::fell(game, id, by);
    }
}

/// What a swing's landing does to whoever swung.
fn recoil(game: &mut GameState, blow: &Blow, attack: &Attack) {
    let Some(activity) = game.units.get_mut::<Activity>(blow.striker.id) else { return };
    if let Doing::Attacking(swing) = &mut activity.doing {
        swing.struck.push(blow.target);
    }
    activity.frozen_ticks = activity.frozen_ticks.max(attack.hit_stop_ticks);
}

fn hit_thing(game: &mut GameState, blow: &Blow, attack: &Attack) {
    let by = game.units.piece(blow.striker.id);
    let Some(victim) = game.piece(blow.target) else { return };
    if triggers::before_hit(game, victim, by, attack.damage).is_some() {
        game.note(Happening::Hit { victim, by });
    }
    game.reports.show(ViewEvent::Splintered(blow.point));
    // A thing never falls, so one hit is all that an order to attack it asks for.
    if let Some(orders) = game.units.get_mut::<Orders>(blow.striker.id)
        && matches!(orders.order, Order::Attack { target, .. } if target == blow.target)
    {
        orders.give(Order::Stand);
    }
}

fn hit_unit(
    game: &mut GameState,
    blow: &Blow,
    attack: &Attack,
    hit_box: usize,
    fallen: &mut Vec<Fallen>,
) {
    let by = game.units.piece(blow.striker.id);
    let Some(victim) = game.units.piece(blow.target) else { return };
    let KindId::Unit(kind) = victim.kind else { return };
    // A `before` trigger of an earlier blow may have turned it into a kind with fewer hit boxes.
    let hit_box_percent =
        game.setup.kind(kind).hit_boxes.get(hit_box).map_or(100, |it| it.damage_percent);
    let is_blocked = hit_box_percent == 0;

    let damage = damage_of(game, blow, attack, hit_box_percent, victim.cell);
    let Some(damage) = triggers::before_hit(game, victim, by, damage) else {
        game.reports.show(ViewEvent::Missed(blow.point));
        return;
    };
    let attacker = game.units.actor(blow.striker.id);
    let Some(parts) = game.units.parts(victim.id) else { return };
    let was_alive = parts.unit.health > 0;
    parts.unit.health = parts.unit.health.saturating_sub(damage);
    let has_fallen = was_alive && parts.unit.health == 0;
    parts.activity.frozen_ticks = parts.activity.frozen_ticks.max(attack.hit_stop_ticks);
    if !attack.hits_allies {
        parts.brain.foe.get_or_insert(blow.striker.id);
    }
    if game.setup.has_fog && game.setup.teams.are_foes(parts.unit.team, blow.striker.team) {
        parts.brain.last_seen = attacker.map(|attacker| attacker.body.cell);
    }
    if !is_blocked && !game.setup.kind(parts.unit.kind).steadfast {
        if attack.stun_ticks > 0 && game.turns.is_none() {
            // One more, since the clock counts down before the unit next gets to act.
            parts.activity.doing = Doing::Stunned { ticks_left: attack.stun_ticks + 1 };
        }
        let away_from_attacker =
            attacker.map(|attacker| angle_of(attacker.body.vector_to(parts.body)));
        if let Some(angle) = blow.heading.or(away_from_attacker) {
            let cells = attack.knockback_cells;
            let thrust = Thrust {
                angle,
                cells,
                ticks_per_cell: KNOCKBACK_TICKS_PER_CELL,
                is_knockback: true,
            };
            shove(&mut game.ground, victim.id, parts.body, &thrust);
        }
    }

    game.note(Happening::Hit { victim, by });
    game.reports.events.push(Event::Hit {
        attacker: blow.striker.id,
        target: victim.id,
        damage,
        blocked: is_blocked,
        point: blow.point,
    });
    changes::interrupt_journey_of(game, victim.id);
    follow_up(game, blow, by, victim, is_blocked);
    if has_fallen {
        changes::report_defeat(game, victim.id);
        fallen.push((victim.id, by));
    }
}

/// The attack's own damage, by its owner's power, the hit box and the victim's cover. It rounds up.
fn damage_of(
    game: &GameState,
    blow: &Blow,
    attack: &Attack,
    hit_box_percent: u32,
    cell: Hex,
) -> u32 {
    let cover_percent =
        game.ground.level.terrain_at(cell).map_or(0, |terrain| terrain.cover_percent);
    let percents = [blow.striker.power_percent, hit_box_percent, (100 - cover_percent).into()];
    let millionths: u64 = percents.into_iter().map(u64::from).product();
    let damage = (u64::from(attack.damage) * millionths).div_ceil(1_000_000);
    damage.min(u32::MAX.into()) as u32
}

/// Queues the attack's own `do`, and remembers the blow for the triggers that wait for it to play out.
fn follow_up(
    game: &mut GameState,
    blow: &Blow,
    by: Option<Piece>,
    victim: Piece,
    is_blocked: bool,
) {
    if game.story.is_off {
        return;
    }
    let striker = blow.striker;
    // A shot may outlive its owner.
    let kind = KindId::Unit(striker.kind);
    let attacker = by.unwrap_or(Piece {
        id: striker.id,
        kind,
        team: Some(striker.team),
        name: None,
        cell: victim.cell,
    });

    let rule = game.setup.book.attack(striker.kind, striker.slot);
    let end = game.setup.book.rules[rule].actions.len();
    if end > 0 && !is_blocked && game.story.firings.len() < MAX_WAITING {
        let target = striker.target_cell.or(Some(victim.cell));
        let context =
            Context { this: Some(attacker), it: Some(victim), target, team: Some(striker.team) };
        game.story.firings.push_back(Firing { rule, context, stage: Stage::Run { next: 0, end } });
    }
    if game.setup.listeners.hear_attacks && !striker.is_made {
        let swing_tick = match game.units.get::<Activity>(striker.id).as_deref() {
            Some(Activity { doing: Doing::Attacking(swing), .. }) => swing.tick,
            _ => u32::MAX,
        };
        game.story.unfinished_attacks.push(UnfinishedAttack {
            attacker,
            victim: victim.id,
            swing_tick,
        });
    }
}
