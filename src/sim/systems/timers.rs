use crate::sim::Sim;
use crate::sim::components::{Action, Body, State, Unit};

/// Opens a tick: notes where everyone is, and advances every clock that hit-stop does not hold.
pub(in crate::sim) fn count_down(sim: &mut Sim) {
    for (unit, body, action) in sim.roster.world.query_mut::<(&Unit, &mut Body, &mut Action)>() {
        body.was = body.place();
        body.next = None;
        action.paused = action.frozen_ticks > 0;
        if action.paused {
            action.frozen_ticks -= 1;
            continue;
        }
        for cooldown in action.cooldowns.iter_mut().chain([&mut action.dodge_cooldown]) {
            *cooldown = cooldown.saturating_sub(1);
        }
        let over = match &mut action.state {
            State::Free => false,
            State::Attacking(swing) => {
                swing.tick += 1;
                swing.tick > sim.rules.kinds()[unit.kind].attacks[swing.slot].total_ticks()
            }
            State::Dodging { ticks_left } | State::Stunned { ticks_left } => {
                *ticks_left -= 1;
                *ticks_left == 0
            }
        };
        if over {
            action.state = State::Free;
        }
    }
}
