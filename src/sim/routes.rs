//! A unit's way to a cell. The preview under the pointer and the walk itself both come from here.

use super::dangers;
use super::ids::UnitId;
use super::sight::{known_cost, known_holder, seems_standable};
use super::state::{
    Actor, Brain, CELLS_PER_FRAME, GameState, Goal, LOCAL_BUDGET, Mobility, Orders, SearchCost,
};
use super::touch::is_touched_from_beside;
use crate::hex::{Hex, HexSet, SQRT_3};
use crate::level::locate;
use crate::logic::Tag;
use crate::nav::{Explored, Path, PathError};
use crate::rules::KindId;
use crate::sorting::Sorting;

/// Among endless islands, how far ahead a unit picks a cell to make for.
const LEG_CELLS: usize = 24;
/// What starting a search costs, as a number of cells visited.
const SEARCH_OVERHEAD_CELLS: i64 = 30;

/// The way that the pointer shows, which must not hold up a frame: `None` until it has been asked for
/// often enough to finish. A far goal's preview always starts at the cell ahead.
pub(super) fn preview(game: &GameState, me: &Actor, goal: Hex) -> Option<Result<Path, PathError>> {
    let goal = waypoint(game, me, goal);
    if game.fog_of(me.team).is_none() && !is_touched_from_beside(game, me, goal) {
        let (answer, visited) =
            game.searches.with_finder(&game.ground, me.body.mobility, |finder, level| {
                (finder.find_a_little(level, me.body.cell, goal, CELLS_PER_FRAME), finder.visited())
            });
        if answer.is_none() || visited > CELLS_PER_FRAME {
            return answer;
        }
    }
    Some(best_way(game, me, goal, &mut SearchCost::default()))
}

/// Whether any way leads from a unit to a cell, whatever fog hides.
pub(super) fn connects(game: &GameState, me: &Actor, cell: Hex) -> bool {
    let is_joined = game.searches.with_finder(&game.ground, me.body.mobility, |finder, level| {
        finder.connects(level, me.body.cell, cell)
    });
    is_joined && (!me.body.mobility.flies || game.ground.can_stand(cell, me.body.mobility))
}

/// Among endless islands, a far goal's ground is not there yet, so a unit makes for a cell on the way.
pub(super) fn waypoint(game: &GameState, me: &Actor, goal: Hex) -> Hex {
    let Some(islands) = &game.islands else { return goal };
    let is_charted = |cell: Hex| {
        islands.grown.contains_key(&locate(cell).0) || game.setup.level.cells.get(cell).is_some()
    };
    if is_charted(goal) {
        return goal;
    }
    let is_open_sea = |&cell: &Hex| {
        game.ground.holder(cell).is_none()
            && connects(game, me, cell)
            && (game.ground.level.cells.get(cell).is_none() || !is_charted(cell))
    };
    let mut ahead = me.body.cell.line_to(goal).skip(LEG_CELLS).take(4 * LEG_CELLS);
    ahead.find(is_open_sea).unwrap_or(goal)
}

/// Whether a unit could get to a cell, or beside what it would touch there, as far as its team knows.
pub(super) fn may_get_to(game: &GameState, me: &Actor, goal: Hex) -> bool {
    match game.fog_of(me.team) {
        Some(_) => {
            seems_standable(game, me.team, goal, me.body.mobility)
                || is_touched_from_beside(game, me, goal)
        }
        None => ends_for(game, me, goal).into_iter().any(|cell| connects(game, me, cell)),
    }
}

/// The cells on which a walk to a goal can end.
pub(super) fn ends_for(game: &GameState, me: &Actor, goal: Hex) -> Vec<Hex> {
    if !is_touched_from_beside(game, me, goal) {
        return vec![goal];
    }
    let mut ends = goal.neighbors().to_vec();
    if me.body.mobility.flies {
        ends.retain(|&cell| seems_standable(game, me.team, cell, me.body.mobility));
    }
    ends
}

/// From the cell ahead, or from the one behind if turning back in mid-step is cheaper.
pub(super) fn best_way(
    game: &GameState,
    me: &Actor,
    goal: Hex,
    cost: &mut SearchCost,
) -> Result<Path, PathError> {
    let body = &me.body;
    let onward = way(game, me, body.cell, goal, cost)?;
    // Past the border, the cell behind is no longer held, so someone else may have it.
    let behind = body.cell + Hex::at(body.offset.normalize_or_zero() * SQRT_3);
    let may_turn = Some(behind) == body.leaving || game.ground.is_open(behind, body.mobility);
    if body.is_resting() || body.shove.is_some() || !may_turn {
        return Ok(onward);
    }
    let total_cost = |path: &Path| {
        let start = path.cells[0];
        let steps_to_start = body.offset.distance((start - body.cell).center()) / SQRT_3;
        let start_cost = game.ground.step_cost(start, body.mobility).unwrap_or(1);
        f64::from(path.cost) + steps_to_start * f64::from(start_cost)
    };
    match way(game, me, behind, goal, cost) {
        Ok(back) if total_cost(&back) < total_cost(&onward) => Ok(back),
        _ => Ok(onward),
    }
}

/// What a way should keep off.
#[derive(Clone, Copy, Default)]
struct Shunned {
    fixed_units: bool,
    hazards: bool,
}

/// The cheapest way to a cell, or to the side of what is touched there. It leads round units that
/// never move if it can, and never through a cell that the computer knows would kill this unit.
pub(super) fn way(
    game: &GameState,
    me: &Actor,
    from: Hex,
    goal: Hex,
    cost: &mut SearchCost,
) -> Result<Path, PathError> {
    if !goal.in_range() {
        return Err(PathError::TooFar);
    }
    let ends = ends_for(game, me, goal);
    let mut shunned = Shunned::default();
    let mut path = match game.fog_of(me.team) {
        Some(_) if !may_get_to(game, me, goal) => Err(PathError::NoPath),
        Some(_) => local_way(game, me, from, goal, &ends, shunned, cost),
        None => way_over_terrain(game, me.body.mobility, from, &ends, cost),
    }?;
    if !game.hazards.is_empty() && path.cells[1..].iter().any(|&cell| is_hazard(game, me, cell)) {
        shunned.hazards = true;
        path = local_way(game, me, from, goal, &ends, shunned, cost)?;
    }
    let is_walled = |&cell: &Hex| cell != goal && is_walled_by_unit(game, me, cell);
    let must_go_round = game.edition().walks_round_units()
        && !me.body.mobility.flies
        && has_fixed_units(game)
        && path.cells.iter().any(is_walled);
    if must_go_round {
        shunned.fixed_units = true;
        path = local_way(game, me, from, goal, &ends, shunned, cost).unwrap_or(path);
    }
    Ok(path)
}

/// By the quick search, which knows only terrain.
fn way_over_terrain(
    game: &GameState,
    mobility: Mobility,
    from: Hex,
    ends: &[Hex],
    cost: &mut SearchCost,
) -> Result<Path, PathError> {
    let mut paths = Vec::new();
    game.searches.with_finder(&game.ground, mobility, |finder, level| {
        for &end in ends {
            let most_cells = if cost.has_hit_cap { 0 } else { cost.cap.unwrap_or(u32::MAX) };
            let path = finder.find_afresh(level, from, end, most_cells);
            cost.has_hit_cap |= path.is_none();
            cost.cells += i64::from(finder.visited()) + SEARCH_OVERHEAD_CELLS;
            paths.push(path.unwrap_or(Err(PathError::TooFar)));
        }
    });
    let cheapest =
        paths.into_iter().min_by_key(|path| path.as_ref().map_or(u32::MAX, |path| path.cost));
    cheapest.unwrap_or(Err(PathError::NoPath))
}

/// By the slower search, which asks about each cell.
fn local_way(
    game: &GameState,
    me: &Actor,
    from: Hex,
    goal: Hex,
    ends: &[Hex],
    shunned: Shunned,
    cost: &mut SearchCost,
) -> Result<Path, PathError> {
    let step_cost = |cell: Hex, _| {
        let is_shunned = (shunned.fixed_units && cell != goal && is_walled_by_unit(game, me, cell))
            || (shunned.hazards && is_hazard(game, me, cell));
        known_cost(game, me.team, cell, me.body.mobility).filter(|_| !is_shunned)
    };
    let least_cost = game.ground.least_cost(me.body.mobility);
    let stops_short = u32::from(ends != [goal]);
    let estimate = |cell: Hex| {
        cell.distance(goal).saturating_sub(stops_short).saturating_mul(least_cost).min(1 << 30)
    };
    let found =
        Explored::from(from, LOCAL_BUDGET, step_cost, estimate, |cell| ends.contains(&cell));
    cost.add_local(found.visited);
    found.path_from(from, LOCAL_BUDGET)
}

/// Whether the computer has found that a cell would kill this unit. One that a trigger has sent, or
/// that is on patrol, goes where the designer has told it to all the same.
pub(super) fn is_hazard(game: &GameState, me: &Actor, cell: Hex) -> bool {
    let kills = |cell: Hex| {
        let harm = dangers::sort_of(game, cell)
            .and_then(|sort| game.hazards.get(&(me.kind, me.team, sort)));
        harm.is_some_and(|&harm| harm >= me.health)
    };
    // One that is among such cells already has to get out somehow.
    !game.hazards.is_empty() && kills(cell) && !kills(me.body.cell) && minds_hazards(game, me)
}

pub(super) fn minds_hazards(game: &GameState, me: &Actor) -> bool {
    let is_left_to_itself = match &game.turns {
        Some(turns) => turns.is_left_to_computer(me.team, &game.setup.teams),
        None => game.units.get::<Orders>(me.id).is_some_and(|orders| orders.is_own_idea),
    };
    let is_free = |brain: hecs::Ref<'_, Brain>| brain.errand.is_none() && brain.patrol.is_none();
    is_left_to_itself && game.units.get::<Brain>(me.id).is_some_and(is_free)
}

fn is_walled_by_unit(game: &GameState, me: &Actor, cell: Hex) -> bool {
    known_holder(game, me, cell).is_some_and(|other| !game.setup.kind(other.kind).can_move())
}

fn has_fixed_units(game: &GameState) -> bool {
    let mut fixed =
        game.setup.rules.kinds().iter().enumerate().filter(|(_, kind)| !kind.can_move());
    fixed.any(|(kind, _)| !game.units.tagged(Tag::Kind(KindId::Unit(kind))).is_empty())
}

/// The cell to make for: in an area, the nearest that is free, or else the nearest of all.
pub(super) fn destination(
    game: &GameState,
    me: &Actor,
    goal: Goal,
    cost: &mut SearchCost,
) -> Option<Hex> {
    let cells = match goal {
        Goal::Cell(cell) => return Some(cell),
        Goal::Area(index) => &game.setup.level.story().areas[index].cells,
    };
    cost.cells += 4 * cells.len() as i64;
    let reachable = cells.iter().copied().filter(|&cell| connects(game, me, cell));
    reachable
        .min_by_key(|&cell| (known_holder(game, me, cell).is_some(), cell.distance(me.body.cell)))
}

/// A cell near `goal` for each of a group. The goal itself goes to whoever is nearest.
pub(super) fn spread(game: &GameState, group: &mut [Actor], goal: Hex) -> Vec<(UnitId, Hex)> {
    group.sort_on(|me| (me.body.cell.distance(goal), me.id));
    let Some((first, others)) = group.split_first() else { return Vec::new() };
    let own_cells: HexSet =
        group.iter().flat_map(|me| [me.body.cell, me.body.standing_on()]).collect();
    let mut places = vec![(first.id, goal)];
    let mut taken = HexSet::from_iter([goal]);

    let mut mobilities: Vec<Mobility> = others.iter().map(|me| me.body.mobility).collect();
    mobilities.sort_on(|mobility| (mobility.special_kind, mobility.mover as u8));
    mobilities.dedup();
    for mobility in mobilities {
        let alike: Vec<&Actor> = others.iter().filter(|me| me.body.mobility == mobility).collect();
        let scout = alike[0];
        let step = |cell: Hex, _| seems_standable(game, scout.team, cell, mobility).then_some(1);
        let around = Explored::from(goal, 4 * group.len() as u32 + 64, step, |_| 0, |_| false);
        let mut free_cells = around.cells().into_iter().map(|(_, cell)| cell).filter(|&cell| {
            (own_cells.contains(&cell) || known_holder(game, scout, cell).is_none())
                && taken.insert(cell)
        });
        for me in alike {
            places.push((me.id, free_cells.next().unwrap_or(goal)));
        }
    }
    places
}
