//! Which cells a trigger could hurt a unit on, going only by what the sentences speak of.

use super::state::GameState;
use crate::fingerprint::{fingerprint, scrambled};
use crate::hex::Hex;
use crate::level::TerrainId;
use crate::logic::TeamId;
use crate::rules::KindId;

pub(super) fn has_any(game: &GameState) -> bool {
    let setup = &game.setup;
    !(setup.deadly_cells.is_empty()
        && setup.deadly_terrains.is_empty()
        && setup.deadly_things.is_empty())
}

/// `None` for a cell that no such trigger speaks of. Otherwise a number, which is the same for cells
/// with the same terrain, areas and things. Trying one of those is taken to tell about them all.
pub(super) fn sort_of(game: &GameState, cell: Hex) -> Option<u64> {
    let setup = &game.setup;
    let terrain = game.ground.level.cells.get(cell);
    let areas = setup.deadly_cells.get(&cell).copied();
    let mut things: u64 = 0;
    for thing in game.ground.things.all_at(cell) {
        if setup.deadly_things.contains(&KindId::Thing(thing.kind)) {
            let team = thing.team.map_or(0, |team| u64::from(team.0) + 1);
            things |= 1 | scrambled(fingerprint(&[thing.kind as u64, team]));
        }
    }
    let is_suspect = areas.is_some() || things != 0 || setup.deadly_terrains.contains(&terrain);
    is_suspect
        .then(|| fingerprint(&[TerrainId::number(terrain) as u64, areas.unwrap_or(0), things]))
}

/// Whether a cell is such a one, as far as a team can see.
pub(super) fn seems_risky(game: &GameState, team: TeamId, cell: Hex) -> bool {
    game.fog_of(team).is_none_or(|fog| fog.shows(cell)) && sort_of(game, cell).is_some()
}
