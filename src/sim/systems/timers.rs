//! Opens a tick: notes where everyone is, and advances every clock that hit-stop does not hold.

use crate::sim::state::{Activity, Body, Doing, GameState, Unit};

pub(in crate::sim) fn count_down(game: &mut GameState) {
    let mut view = game.units.world.view::<(&Unit, &mut Body, &mut Activity)>();
    for &(_, entity) in game.units.awake().iter() {
        let Some((unit, body, activity)) = view.get_mut(entity) else { continue };
        body.was = body.position();
        body.next = None;
        activity.is_paused = activity.frozen_ticks > 0;
        if activity.is_paused {
            activity.frozen_ticks -= 1;
            continue;
        }
        for ticks in &mut activity.cooldown_ticks {
            *ticks = ticks.saturating_sub(1);
        }
        activity.dodge_cooldown_ticks = activity.dodge_cooldown_ticks.saturating_sub(1);
        let is_over = match &mut activity.doing {
            Doing::Nothing => false,
            Doing::Attacking(swing) => {
                swing.tick += 1;
                swing.tick > game.setup.kind(unit.kind).attacks[swing.slot].total_ticks()
            }
            Doing::Dodging { ticks_left } | Doing::Stunned { ticks_left } => {
                *ticks_left -= 1;
                *ticks_left == 0
            }
        };
        if is_over {
            activity.doing = Doing::Nothing;
        }
    }
}
