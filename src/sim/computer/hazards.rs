//! Finds out which cells kill, by stepping onto one of each sort in a copy of the game.

use std::sync::Arc;

use crate::hex::Hex;
use crate::sim::ids::{TICKS_PER_SECOND, UnitId};
use crate::sim::routes::{is_hazard, minds_hazards};
use crate::sim::state::{Actor, Body, Crossing, CrossingCause, GameState, Mode, Orders, Unit};
use crate::sim::{dangers, trial};

/// In real time, what has been found out is trusted for this long.
const MEMORY_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// In real time, no more cells than this are tried in one tick.
const PROBES_PER_TICK: usize = 4;
/// The step is made from this far away, so that it enters whatever place the cell is in.
const FAR_AWAY: Hex = Hex::new(10_000, 0);

/// Tries up to `most` of the sorts of some cells that have not been tried. Returns how many it did.
pub(super) fn learn(
    game: &mut GameState,
    me: &Actor,
    cells: impl Iterator<Item = Hex>,
    most: usize,
) -> usize {
    if !dangers::has_any(game) || !minds_hazards(game, me) {
        return 0;
    }
    let mut tried = 0;
    for cell in cells {
        let Some(sort) = dangers::sort_of(game, cell).filter(|_| tried < most) else { continue };
        if !game.hazards.contains_key(&(me.kind, me.team, sort)) {
            let harm = harm_on(game, me, cell);
            Arc::make_mut(&mut game.hazards).insert((me.kind, me.team, sort), harm);
            tried += 1;
        }
    }
    tried
}

/// The health that a unit in full health would lose.
fn harm_on(game: &GameState, me: &Actor, cell: Hex) -> u32 {
    let mut trial = trial::imagine(game, me.team, &[me.id], Mode::Preview);
    let Some(parts) = trial.units.parts(me.id) else { return 0 };
    let full_health = parts.unit.max_health;
    parts.unit.health = full_health;
    trial.ground.teleport(me.id, parts.body, cell);
    trial.ground.crossings = vec![Crossing {
        piece: me.id,
        from: cell + FAR_AWAY,
        to: cell,
        cause: CrossingCause::OwnWill,
    }];
    trial::play_out(&mut trial, |_| {});
    // In turns a unit may cross a cell that it must not stay on, and its other trials see to that.
    if game.turns.is_none() && game.setup.has_delayed_effects {
        trial::idle_for_a_round(&mut trial);
    }
    let health = trial.units.get::<Unit>(me.id).map_or(0, |unit| unit.health);
    if health == 0 { u32::MAX } else { full_health.saturating_sub(health) }
}

/// In real time, stops each unit that has decided to step onto a cell which kills. It finds another way.
pub(in crate::sim) fn keep_out_of_hazards(game: &mut GameState) {
    if !dangers::has_any(game) {
        return;
    }
    if game.ticks.is_multiple_of(MEMORY_TICKS) {
        game.hazards = Arc::default();
    }
    let mut steps: Vec<(UnitId, Hex, u64)> = Vec::new();
    let bodies = game.units.world.view::<&Body>();
    for &(id, entity) in &game.units.all {
        let next = bodies.get(entity).and_then(|body| body.next);
        steps.extend(next.and_then(|next| Some((id, next, dangers::sort_of(game, next)?))));
    }
    drop(bodies);
    let mut probes_left = PROBES_PER_TICK;
    for (id, next, sort) in steps {
        let Some(me) = game.units.living(id).filter(|me| minds_hazards(game, me)) else { continue };
        probes_left -= learn(game, &me, std::iter::once(next), probes_left);
        let is_known = game.hazards.contains_key(&(me.kind, me.team, sort));
        let kills = is_hazard(game, &me, next);
        if let Some(body) = game.units.get_mut::<Body>(id).filter(|_| kills || !is_known) {
            body.next = None;
        }
        if let Some(orders) = game.units.get_mut::<Orders>(id).filter(|_| kills) {
            orders.route.clear();
            orders.routed_for = None;
        }
    }
}
