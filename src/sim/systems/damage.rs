//! What blows do, and how the game ends.

use super::blows::Blow;
use super::movement::shove;
use crate::geom::angle_of;
use crate::hex::Hex;
use crate::sim::components::{Action, Body, State, Unit};
use crate::sim::{Event, Outcome, Sim, spawn};

const KNOCKBACK_TICKS_PER_CELL: f64 = 7.0;

/// Every blow found in a tick lands, even if its owner is felled by another: trades are fair.
pub(in crate::sim) fn land_blows(sim: &mut Sim, mut blows: Vec<Blow>) {
    blows.sort_by(|a, b| a.time.total_cmp(&b.time));
    let mut fallen = Vec::new();
    let mut units = sim.world.view_mut::<(&mut Unit, &mut Body, &mut Action)>();
    for blow in blows {
        let [Some(striker), Some(struck)] = units.get_disjoint_mut([blow.attacker, blow.target])
        else {
            continue;
        };
        let ((attacker, attacker_body, attacker_action), (unit, body, action)) = (striker, struck);
        let attack = &sim.rules.kinds()[attacker.kind].attacks[blow.slot];
        let kind = &sim.rules.kinds()[unit.kind];
        let percent = kind.hit_boxes[blow.hit_box].damage_percent;
        let (damage, blocked) = ((attack.damage * percent).div_ceil(100), percent == 0);

        if let State::Attacking(swing) = &mut attacker_action.state {
            swing.struck.push(unit.id);
        }
        for frozen in [&mut attacker_action.frozen_ticks, &mut action.frozen_ticks] {
            *frozen = attack.hit_stop_ticks.max(*frozen);
        }
        sim.events.push(Event::Hit {
            attacker: attacker.id,
            target: unit.id,
            damage,
            blocked,
            point: blow.point,
        });
        let was_alive = unit.health > 0;
        (unit.health, unit.alert) = (unit.health.saturating_sub(damage), true);
        if !blocked && !kind.steadfast {
            if attack.stun_ticks > 0 {
                // One more, since the clock counts down before the unit next gets to act.
                action.state = State::Stunned { ticks_left: attack.stun_ticks + 1 };
            }
            let away = angle_of(attacker_body.vector_to(body));
            shove(
                &mut sim.ground,
                blow.target,
                body,
                away,
                attack.knockback_cells,
                KNOCKBACK_TICKS_PER_CELL,
            );
        }
        if was_alive && unit.health == 0 {
            action.state = State::Free;
            let position = body.place().pose(Hex::ZERO).position;
            sim.events.push(Event::Defeated { unit: unit.id, kind: kind.name.clone(), position });
            fallen.extend((blow.target != sim.hero).then_some(blow.target));
        }
    }
    spawn::despawn(sim, &fallen);
}

pub(in crate::sim) fn judge(sim: &mut Sim) {
    if sim.outcome.is_some() {
        return;
    }
    let hero = sim.hero();
    let won = match sim.level().goal() {
        Some(goal) => hero.cell() == goal,
        None => sim.enemies_at_start > 0 && sim.enemies_left() == 0,
    };
    sim.outcome =
        if hero.health() == 0 { Some(Outcome::Defeat) } else { won.then_some(Outcome::Victory) };
    sim.events.extend(sim.outcome.map(Event::Ended));
}
