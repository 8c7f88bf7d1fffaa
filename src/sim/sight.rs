//! What each team can see, and so what it believes about the ground and about other units.

use super::state::{Actor, GameState, Mobility};
use crate::hex::Hex;
use crate::logic::TeamId;
use crate::nav::can_see;

pub(super) fn has_in_sight(game: &GameState, unit: &Actor, cell: Hex) -> bool {
    let from = unit.body.standing_on();
    from.distance(cell) <= game.setup.kind(unit.kind).sight_cells
        && can_see(&game.ground.passage, from, cell)
}

/// Whether any unit of a team has a cell in sight.
pub(super) fn is_watched_by(game: &GameState, team: TeamId, cell: Hex) -> bool {
    let radius = game.setup.longest_sight_cells + 1;
    let sees = |unit: Actor| has_in_sight(game, &unit, cell);
    if is_crowded(game.units.members(team).len(), radius) {
        holders_near(game, cell, radius).filter(|unit| unit.team == team).any(sees)
    } else {
        game.units.members(team).filter_map(|id| game.units.actor(id)).any(sees)
    }
}

/// Whether it is quicker to look at the cells within a radius than to ask this many units.
pub(super) fn is_crowded(unit_count: usize, radius: u32) -> bool {
    /// Looking at a cell takes about this many times less than asking a unit.
    const CELLS_PER_UNIT: u64 = 8;
    CELLS_PER_UNIT * unit_count as u64 > 3 * u64::from(radius) * u64::from(radius + 1)
}

/// The living units whose own cells are within a radius, nearest first.
pub(super) fn holders_near(
    game: &GameState,
    center: Hex,
    radius: u32,
) -> impl Iterator<Item = Actor> {
    center.within(radius).filter_map(|cell| {
        let unit = game.units.living(game.ground.holder(cell)?)?;
        (unit.body.cell == cell).then_some(unit)
    })
}

/// Whether fog lets a team see a cell now.
pub(super) fn is_shown_to(game: &GameState, team: TeamId, cell: Hex) -> bool {
    match game.fog_of(team) {
        _ if !game.setup.has_fog => true,
        Some(fog) => fog.shows(cell),
        None => is_watched_by(game, team, cell),
    }
}

/// Whether fog lets a team know where a unit is.
pub(super) fn is_seen_by(game: &GameState, team: TeamId, unit: &Actor) -> bool {
    unit.team == team || is_shown_to(game, team, unit.body.standing_on())
}

/// What a team believes that a step into a cell costs. An unseen cell is hoped to be cheap.
pub(super) fn known_cost(
    game: &GameState,
    team: TeamId,
    cell: Hex,
    mobility: Mobility,
) -> Option<u32> {
    let cost = match game.fog_of(team) {
        None => game.ground.step_cost(cell, mobility),
        Some(_) if !cell.in_range() => None,
        Some(fog) if fog.has_seen(cell) => {
            game.ground.passing_cost(fog.passage.cells.get(cell), mobility)
        }
        Some(_) if mobility.special_kind.is_some() => {
            return Some(game.ground.least_cost(mobility));
        }
        Some(fog) => Some(fog.hoped_cost(mobility.mover)),
    };
    cost.map(u32::from)
}

/// Whether a team believes that a unit could stay on a cell.
pub(super) fn seems_standable(
    game: &GameState,
    team: TeamId,
    cell: Hex,
    mobility: Mobility,
) -> bool {
    match game.fog_of(team) {
        None => game.ground.can_stand(cell, mobility),
        Some(fog) if fog.has_seen(cell) => {
            game.ground.passage_cost(fog.passage.cells.get(cell), mobility).is_some()
        }
        Some(_) => cell.in_range(),
    }
}

/// Whoever else holds a cell, unless fog hides them from this unit's team.
pub(super) fn known_holder(game: &GameState, me: &Actor, cell: Hex) -> Option<Actor> {
    let id = game.ground.holder(cell).filter(|&id| id != me.id)?;
    game.units.actor(id).filter(|other| is_seen_by(game, me.team, other))
}

/// Like asking for [`known_holder`], but quicker, since a computer's team is told of every unit.
pub(super) fn seems_vacant(game: &GameState, me: &Actor, cell: Hex) -> bool {
    match game.fog_of(me.team) {
        Some(_) => known_holder(game, me, cell).is_none(),
        None => game.ground.holder(cell).is_none_or(|id| id == me.id),
    }
}

/// Whether a team believes that a solid thing is on a cell.
pub(super) fn knows_solid(game: &GameState, team: TeamId, cell: Hex) -> bool {
    match game.fog_of(team).filter(|fog| !fog.shows(cell)) {
        Some(fog) => fog.remembers_solid(cell),
        None => game.ground.things.has_solid_at(cell),
    }
}
