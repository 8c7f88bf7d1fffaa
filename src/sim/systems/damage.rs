//! What blows do.

use super::blows::Blow;
use super::movement::shove;
use crate::geom::angle_of;
use crate::hex::Hex;
use crate::sim::components::{Order, State};
use crate::sim::effects::Effect;
use crate::sim::story::Happening;
use crate::sim::{Event, News, Sim};

const KNOCKBACK_TICKS_PER_CELL: f64 = 7.0;

/// Every blow found in a tick lands, even if its owner is felled by another: trades are fair.
pub(in crate::sim) fn land_blows(sim: &mut Sim, mut blows: Vec<Blow>) {
    blows.sort_by(|a, b| a.time.total_cmp(&b.time));
    for blow in blows {
        if blow.heading.is_none() {
            recoil(sim, &blow);
        }
        land(sim, &blow);
    }
}

fn recoil(sim: &mut Sim, blow: &Blow) -> Option<()> {
    let attack = &sim.rules.kinds()[blow.striker.kind].attacks[blow.striker.slot];
    let action = sim.roster.parts(blow.striker.id)?.action;
    if let State::Attacking(swing) = &mut action.state {
        swing.struck.push(blow.target);
    }
    action.frozen_ticks = action.frozen_ticks.max(attack.hit_stop_ticks);
    Some(())
}

fn land(sim: &mut Sim, blow: &Blow) -> Option<()> {
    let (attacker, by) = (sim.roster.actor(blow.striker.id), sim.roster.piece(blow.striker.id));
    sim.story.note(Happening::Hit(sim.roster.piece(blow.target)?, by));
    let Some(hit_box) = blow.hit_box else {
        // A thing never falls, so one hit is all that an order to attack it asks for.
        sim.reports.tell(News::Splintered(blow.point));
        let orders = sim.roster.parts(blow.striker.id)?.orders;
        let is_done = matches!(orders.order, Order::Attack { target, .. } if target == blow.target);
        return is_done.then(|| orders.give(Order::Stand));
    };
    let parts = sim.roster.parts(blow.target)?;
    let (unit, body, action) = (parts.unit, parts.body, parts.action);
    let attack = &sim.rules.kinds()[blow.striker.kind].attacks[blow.striker.slot];
    let kind = &sim.rules.kinds()[unit.kind];
    let percent = kind.hit_boxes[hit_box].damage_percent;
    let cover = sim.ground.level.terrain_at(body.standing_on()).map_or(0, |it| it.cover_percent);
    let share = u64::from(percent) * u64::from(100 - cover);
    let (damage, blocked) =
        ((u64::from(attack.damage) * share).div_ceil(10_000) as u32, percent == 0);

    let (target, point) = (unit.id, blow.point);
    sim.reports.events.push(Event::Hit {
        attacker: blow.striker.id,
        target,
        damage,
        blocked,
        point,
    });
    action.frozen_ticks = action.frozen_ticks.max(attack.hit_stop_ticks);
    let was_alive = unit.health > 0;
    unit.health = unit.health.saturating_sub(damage);
    parts.brain.foe = parts.brain.foe.or(Some(blow.striker.id));
    if sim.ground.level.story().has_fog && sim.teams.are_foes(*parts.team, blow.striker.team) {
        parts.brain.last_seen = attacker.map(|it| it.body.cell);
    }
    if !blocked && !kind.steadfast {
        if attack.stun_ticks > 0 && sim.turns.is_none() {
            // One more, since the clock counts down before the unit next gets to act.
            action.state = State::Stunned { ticks_left: attack.stun_ticks + 1 };
        }
        let away = blow.heading.or_else(|| Some(angle_of(attacker?.body.vector_to(body))))?;
        shove(
            &mut sim.ground,
            target,
            body,
            away,
            attack.knockback_cells,
            KNOCKBACK_TICKS_PER_CELL,
        );
    }
    if was_alive && unit.health == 0 {
        action.state = State::Free;
        let position = body.place().pose(Hex::ZERO).position;
        sim.reports.events.push(Event::Defeated {
            unit: target,
            kind: kind.name.clone(),
            position,
        });
        sim.effects.push(Effect::Fell(target, by));
    }
    Some(())
}
