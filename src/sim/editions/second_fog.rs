//! How the second edition noticed that a walk in fog had brought someone into view.
//!
//! It listed everyone in sight at each step, which takes too long among thousands of units.

use crate::sim::ids::UnitId;
use crate::sim::sight::is_seen_by;
use crate::sim::state::{Actor, GameState};

/// Empty unless the unit's team has fog.
pub(in crate::sim) fn others_in_view(game: &GameState, me: &Actor) -> Vec<UnitId> {
    if game.fog_of(me.team).is_none() {
        return Vec::new();
    }
    let other_teams = game.setup.teams.all().filter(|&team| team != me.team);
    let others = other_teams.flat_map(|team| game.units.members(team));
    others
        .filter(|&id| game.units.actor(id).is_some_and(|other| is_seen_by(game, me.team, &other)))
        .collect()
}

/// Those who were not in view when the walk began.
pub(in crate::sim) fn newcomers(game: &GameState, me: &Actor) -> Vec<UnitId> {
    let mut others = others_in_view(game, me);
    others.retain(|id| game.turns.as_ref().is_some_and(|turns| !turns.in_view.contains(id)));
    others
}
