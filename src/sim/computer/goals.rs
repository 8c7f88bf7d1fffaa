//! Where a unit makes for in its turn: a foe, a prize, or wherever its duty or its kind takes it.

use super::appraisal::Appraiser;
use super::bearings::Heading;
use super::{hazards, senses};
use crate::hex::Hex;
use crate::logic::Who;
use crate::rules::Fight;
use crate::sim::interests::{Interaction, Payoff, PointOfInterest, Search};
use crate::sim::state::{Actor, Body, Brain, GameState, Goal, Mode, SearchCost};
use crate::sim::systems::brains::idle_goal;
use crate::sim::{routes, touch, trial};
use crate::sorting::Sorting;

/// If the nearest foe cannot be walked up to, this many are tried in all.
const MAX_FOES_TRIED: usize = 3;
const MAX_PRIZES_TRIED: usize = 6;
/// How often a way is looked for again, after something on it has turned out to kill.
const MAX_SEARCHES: usize = 4;
/// A prize that gains less than this is not worth a walk.
const LEAST_PRIZE: i64 = 50;

pub(super) struct Purpose {
    pub heading: Heading,
    /// Set if the unit is going where it was sent, or where its patrol or its idling leads.
    pub idle_goal: Option<Goal>,
}

pub(super) fn purpose(game: &mut GameState, me: &Actor, foes: &[Actor]) -> Purpose {
    let fight = game.setup.kind(me.kind).fight;
    let has_duty =
        game.units.get::<Brain>(me.id).is_some_and(|it| it.errand.is_some() || it.patrol.is_some());
    let heading_only = |heading: Heading| Purpose { heading, idle_goal: None };
    if !game.setup.kind(me.kind).can_move() {
        return heading_only(Heading::Nowhere);
    }
    if !foes.is_empty() && fight == Fight::Flee {
        return heading_only(Heading::AwayFromFoes);
    }
    if !has_duty && fight != Fight::Hold {
        let nearest_foe = foes.first().map_or(u32::MAX, |foe| foe.body.cell.distance(me.body.cell));
        if let Some(way) = best_prize(game, me, nearest_foe).and_then(|cell| way_to(game, me, cell))
        {
            return heading_only(Heading::Along(way));
        }
    }
    if foes.is_empty() || (fight == Fight::Hold && has_duty) {
        let goal = idle_goal(game, me, None);
        let cell =
            goal.and_then(|goal| routes::destination(game, me, goal, &mut SearchCost::default()));
        let heading =
            cell.and_then(|cell| way_to(game, me, cell)).map_or(Heading::Nowhere, Heading::Along);
        return Purpose { heading, idle_goal: goal };
    }
    if fight == Fight::Hold {
        return heading_only(Heading::Nowhere);
    }
    let way = foes.iter().take(MAX_FOES_TRIED).find_map(|foe| way_to(game, me, foe.body.cell));
    heading_only(way.map_or(Heading::Toward(foes[0].body.cell), Heading::Along))
}

/// From the unit's own cell, round whatever kills.
fn way_to(game: &mut GameState, me: &Actor, goal: Hex) -> Option<Vec<Hex>> {
    for _ in 0..MAX_SEARCHES {
        let cells =
            routes::way(game, me, me.body.cell, goal, &mut SearchCost::default()).ok()?.cells;
        if hazards::learn(game, me, cells.iter().copied(), usize::MAX) == 0 {
            return Some(cells);
        }
    }
    None
}

/// Of the places within a distance where a trigger could be set off, the one that pays best for the
/// walk. Each is tried by putting the unit there.
fn best_prize(game: &GameState, me: &Actor, most_cells: u32) -> Option<Hex> {
    let seeker = game.piece(me.id)?;
    if !senses::plays_to_win(game, me.team) || !game.setup.listeners.hear_crossings {
        return None;
    }
    let is_walked_to = |interaction: Interaction| {
        matches!(interaction, Interaction::Touch(_) | Interaction::Enter(..))
    };
    let search = Search {
        game,
        seekers: &[seeker],
        most_per_trigger: 2 * MAX_PRIZES_TRIED,
        is_wanted: &is_walked_to,
    };
    let nearest_cell = |point: PointOfInterest| {
        let is_promising =
            !matches!(point.payoff, Payoff::Harm | Payoff::Door) && is_walked_to(point.interaction);
        point
            .cells
            .into_iter()
            .filter(|_| is_promising)
            .min_by_key(|cell| cell.distance(seeker.cell))
    };
    let mut cells: Vec<Hex> = search.run().into_iter().filter_map(nearest_cell).collect();
    cells.sort_on(|&cell| (cell.distance(seeker.cell), cell));
    cells.dedup();
    let allies = senses::nearest_units(game, me, &Who::Ally, 2 * MAX_PRIZES_TRIED);
    cells.retain(|&cell| {
        let distance = cell.distance(seeker.cell);
        let is_nearer =
            |ally: &Actor| is_roaming(game, ally) && ally.body.cell.distance(cell) < distance;
        (1..=most_cells).contains(&distance) && !allies.iter().any(is_nearer)
    });
    cells.truncate(MAX_PRIZES_TRIED);

    let appraiser = Appraiser::new(game, me.team, Some(seeker));
    let as_it_is = worth_of_being_on(game, me, &appraiser, *cells.first().map(|_| &seeker.cell)?);
    let mut best: Option<(i64, Hex)> = None;
    for cell in cells {
        let gain = worth_of_being_on(game, me, &appraiser, cell) - as_it_is;
        let rate = gain / i64::from(cell.distance(seeker.cell) + 2);
        if gain >= LEAST_PRIZE && best.is_none_or(|(best_rate, _)| rate > best_rate) {
            best = Some((rate, cell));
        }
    }
    best.map(|(_, cell)| cell)
}

fn is_roaming(game: &GameState, unit: &Actor) -> bool {
    let kind = game.setup.kind(unit.kind);
    kind.can_move() && kind.fight != Fight::Hold
}

fn worth_of_being_on(game: &GameState, me: &Actor, appraiser: &Appraiser, cell: Hex) -> i64 {
    let mut trial = trial::imagine(game, me.team, &[me.id], Mode::Preview);
    if !trial.ground.can_stand(cell, me.body.mobility) {
        touch::touch(&mut trial, me, cell);
    } else if let Some(body) = trial.units.get_mut::<Body>(me.id) {
        trial.ground.teleport(me.id, body, cell);
    }
    trial::play_out(&mut trial, |_| {});
    if game.setup.has_delayed_effects {
        trial::idle_for_a_round(&mut trial);
        trial::idle_for_a_round(&mut trial);
    }
    appraiser.appraise(&trial)
}
