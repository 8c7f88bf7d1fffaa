//! Keeps each human team's fog up to date with what its units see.

use std::sync::Arc;

use super::ids::UnitId;
use super::state::{Eye, Fog, GameState, MAX_SIGHT_CELLS, Sighting};
use crate::hex::Hex;
use crate::level::locate;
use crate::logic::{Place, Tag};
use crate::nav::field_of_view;
use crate::rules::KindId;
use crate::sorting::Sorting;

/// Fog remembers this many chunks of open sea. Past that it forgets the farthest half of them.
const MAX_SEA_CHUNKS: usize = 128;
/// More newcomers than this in one move need not be told apart.
const MAX_NEWLY_SEEN: usize = 64;

/// Gives each human team its fog, if the level has any. An area to build in is never hidden.
pub(super) fn descend(game: &mut GameState) {
    let setup = game.setup.clone();
    let mut old_fogs = std::mem::take(&mut game.fogs);
    for team in setup.teams.humans().filter(|_| setup.has_fog) {
        let kept = old_fogs.extract_if(.., |fog| fog.team == team).next();
        let mut fog = kept.unwrap_or_else(|| Fog::new(team, &game.ground.level));
        fog.look_version = None;
        game.fogs.push(fog);
    }
    update(game);
    with_each_fog(game, |fog, game| {
        let story = setup.level.story();
        let can_buy = !story.for_sale_to(setup.teams.get(fog.team)).is_empty();
        if let (true, Some(Place::Area(index))) =
            (can_buy, &setup.book.teams[fog.team.index()].builds_in)
        {
            let cells: Vec<Hex> = story.areas[*index].cells.iter().copied().collect();
            fog.reveal(&cells);
            look_at(fog, game, &cells);
        }
    });
}

pub(super) fn update(game: &mut GameState) {
    with_each_fog(game, update_one);
}

/// Lifts the fog from some cells for good.
pub(super) fn reveal(game: &mut GameState, cells: &[Hex]) {
    with_each_fog(game, |fog, game| {
        fog.reveal(cells);
        look_at(fog, game, cells);
    });
}

/// Lets a team remember some cells as they are now, as it does those of a room that it comes back to.
pub(super) fn recall(game: &mut GameState, team: crate::logic::TeamId, cells: &[Hex]) {
    with_each_fog(game, |fog, game| {
        if fog.team == team {
            look_at(fog, game, cells);
        }
    });
}

fn with_each_fog(game: &mut GameState, change: impl Fn(&mut Fog, &GameState)) {
    let mut fogs = std::mem::take(&mut game.fogs);
    for fog in &mut fogs {
        change(fog, game);
    }
    game.fogs = fogs;
}

fn update_one(fog: &mut Fog, game: &GameState) {
    let has_ground_changed = fog.look_version != Some(game.ground.look_version);
    let has_census_changed = fog.census_version != game.units.census_version;
    fog.look_version = Some(game.ground.look_version);
    fog.census_version = game.units.census_version;

    let mut closed = if has_census_changed || has_ground_changed {
        close_lost_eyes(fog, game)
    } else {
        Vec::new()
    };
    let members = game.units.tagged(Tag::Team(fog.team));
    let lookers: Vec<UnitId> = if has_ground_changed || game.turns.is_none() {
        members.iter().copied().collect()
    } else {
        game.units.awake().iter().map(|&(id, _)| id).filter(|id| members.contains(id)).collect()
    };
    let mut opened = Vec::new();
    for unit in lookers.into_iter().filter_map(|id| game.units.actor(id)) {
        let at = unit.body.standing_on();
        let sight_cells = game.setup.kind(unit.kind).sight_cells.min(MAX_SIGHT_CELLS);
        let is_same = |eye: &Eye| eye.at == at && eye.sight_cells == sight_cells;
        if has_ground_changed || !fog.eyes.get(&unit.id).is_some_and(is_same) {
            let sees = field_of_view(at, sight_cells, |cell| game.ground.passage.blocks(cell));
            let eye = Eye { at, sight_cells, sees: sees.into() };
            closed.extend(Arc::make_mut(&mut fog.eyes).insert(unit.id, eye.clone()));
            opened.push(eye);
        }
    }
    if !has_ground_changed && opened.is_empty() && closed.is_empty() {
        return;
    }
    let fresh = fog.shift_eyes(&opened, &closed);
    if game.edition().fog_is_bounded() {
        if game.turns.is_some() {
            note_newcomers(fog, game, &fresh, &closed);
        }
        forget_far_sea(fog, game);
    }
    let cells = if has_ground_changed { fog.watched_cells() } else { fresh };
    look_at(fog, game, &cells);
}

fn close_lost_eyes(fog: &mut Fog, game: &GameState) -> Vec<Eye> {
    let members = game.units.tagged(Tag::Team(fog.team));
    // A fallen hero keeps its eye, so that the player can see what happened.
    let is_kept =
        |id: &UnitId| members.contains(id) || (game.hero == Some(*id) && fog.eyes.len() == 1);
    let lost: Vec<UnitId> = fog.eyes.keys().copied().filter(|id| !is_kept(id)).collect();
    lost.iter().filter_map(|id| Arc::make_mut(&mut fog.eyes).remove(id)).collect()
}

fn note_newcomers(fog: &mut Fog, game: &GameState, fresh: &[Hex], closed: &[Eye]) {
    for unit in fresh.iter().filter_map(|&cell| game.unit_on(cell)) {
        let is_new = unit.team != Some(fog.team) && !fog.newly_hidden.contains(&unit.id);
        if is_new && fog.newly_seen.len() < MAX_NEWLY_SEEN {
            fog.newly_seen.push(unit.id);
        }
    }
    for &cell in closed.iter().flat_map(|eye| eye.sees.iter()) {
        if !fog.shows(cell) && fog.newly_hidden.len() < MAX_NEWLY_SEEN {
            fog.newly_hidden.extend(game.unit_on(cell).map(|unit| unit.id));
        }
    }
}

/// Without this, the memory of a long voyage would grow for ever. The designer's own map is kept.
fn forget_far_sea(fog: &mut Fog, game: &GameState) {
    let own = &game.setup.level.cells;
    if fog.known.cells.chunk_count().max(fog.seen.chunk_count())
        <= own.chunk_count() + MAX_SEA_CHUNKS
    {
        return;
    }
    let mut sea = fog.seen.keys();
    sea.extend(fog.known.cells.keys());
    sea.retain(|&key| !own.has_chunk(key));
    sea.sort_unstable();
    sea.dedup();
    let eye_chunks: Vec<Hex> = fog.eyes.values().map(|eye| locate(eye.at).0).collect();
    let remoteness = |key: &Hex| eye_chunks.iter().map(|eye| eye.distance(*key)).min().unwrap_or(0);
    sea.sort_on(remoteness);
    // An eye sees at most two chunks away, and what is in sight must stay known.
    let far: Vec<Hex> =
        sea.into_iter().skip(MAX_SEA_CHUNKS / 2).filter(|it| remoteness(it) > 4).collect();
    fog.forget(&far);
}

/// Brings the memory of some cells up to date.
fn look_at(fog: &mut Fog, game: &GameState, cells: &[Hex]) {
    let ground = &game.ground;
    fog.passage.palette = ground.passage.palette.clone();
    for &cell in cells.iter().filter(|cell| cell.in_range()) {
        let terrain = ground.level.cells.get(cell);
        fog.remember(cell, terrain, ground.passage.cells.get(cell), sighting_at(game, cell));
    }
}

/// What stays on a cell, and so is worth remembering: a unit that never moves, or else a thing.
fn sighting_at(game: &GameState, cell: Hex) -> Option<Sighting> {
    let name_of = |kind: KindId| Arc::from(game.setup.rules.data().name_of(kind));
    if let Some(unit) = game.ground.holder(cell).and_then(|id| game.units.living(id))
        && !game.setup.kind(unit.kind).can_move()
        && unit.body.cell == cell
    {
        let kind = name_of(KindId::Unit(unit.kind));
        return Some(Sighting { kind, team: Some(unit.team), is_solid: false });
    }
    let thing = game.ground.things.at(cell)?;
    Some(Sighting {
        kind: name_of(KindId::Thing(thing.kind)),
        team: None,
        is_solid: thing.is_solid,
    })
}
