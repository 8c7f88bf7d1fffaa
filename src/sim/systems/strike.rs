//! The start of an attack, which is the same whoever makes it and why.

use crate::geom::turn_between;
use crate::rules::{Attack, Kind};
use crate::sim::Sim;
use crate::sim::components::{Body, State, Swing, UnitId};

/// A unit that is not facing its aim is jerked far enough round to get there during the start-up.
pub(in crate::sim) fn start_attack(
    sim: &mut Sim,
    id: UnitId,
    slot: usize,
    aim: f64,
    target: Option<UnitId>,
) -> Option<()> {
    let parts = sim.roster.parts(id)?;
    let kind = &sim.rules.kinds()[parts.unit.kind];
    let attack = &kind.attacks[slot];
    let tracking = target.filter(|_| attack.shot.is_some());
    parts.action.state = State::Attacking(Swing { slot, tick: 1, struck: Vec::new(), tracking });
    parts.action.cooldowns[slot] = attack.total_ticks() + attack.cooldown_ticks;
    parts.brain.has_yielded = false;
    parts.body.aim = aim;
    if sim.hero == Some(id) || sim.edition.strikes_by_shape() {
        let in_time = kind.turn_degrees_per_tick.to_radians() * f64::from(attack.startup_ticks);
        let turn = turn_between(parts.body.facing, aim);
        if sim.hero == Some(id) || !attack.is_all_round() {
            parts.body.facing += turn - turn.clamp(-in_time, in_time);
        }
    }
    Some(())
}

/// Any unit but the hero commits to a blow only once it faces its target, so that its tell shows
/// where the blow will land. Returns how many ticks of turning that will take.
pub(super) fn ticks_to_line_up(body: &Body, kind: &Kind, attack: &Attack) -> u32 {
    let turn = turn_between(body.facing, body.aim).abs();
    if attack.is_all_round() || turn < 0.1 {
        return 0;
    }
    ((turn - 0.1) / kind.turn_degrees_per_tick.to_radians()) as u32 + 1
}
