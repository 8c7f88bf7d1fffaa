//! Buying units, and where they may be put.

use super::counters;
use super::evaluate::Evaluator;
use super::event::ViewEvent;
use super::refusal::Refusal;
use super::spawn::{self, Newcomer};
use super::spawn_ways::{self, SpawnWay, cells_of};
use super::state::{Brain, Context, GameState, Goal, Mobility};
use crate::hex::Hex;
use crate::level::{Level, Mover, Terrain};
use crate::logic::{Change, CounterRef, Tag, TeamId};
use crate::nav::Regions;
use crate::rules::KindId;

fn evaluator_for(game: &GameState, team: TeamId) -> Evaluator<'_> {
    Evaluator::with_steady_dice(game, Context { team: Some(team), ..Context::default() })
}

/// The counter that a name in a kind's price stands for.
pub(super) fn currency(game: &GameState, name: &str) -> CounterRef {
    CounterRef::Named { id: game.setup.book.vocabulary.counter(name), stat: None, of: None }
}

pub(super) fn check_price(game: &GameState, team: TeamId, kind: usize) -> Result<(), Refusal> {
    for (name, &amount) in &game.setup.kind(kind).price {
        if evaluator_for(game, team).counter(&currency(game, name)) < amount.into() {
            return Err(Refusal::TooDear(name.clone()));
        }
    }
    Ok(())
}

/// The cells in which a team may build, or `None` if it may anywhere.
pub(super) fn sites(game: &GameState, team: TeamId) -> Option<Vec<Hex>> {
    let place = game.setup.book.teams[team.index()].builds_in.as_ref()?;
    Some(evaluator_for(game, team).cells(place))
}

/// The kind that has a name, if a team may buy it.
pub(super) fn kind_for_sale(game: &GameState, team: TeamId, name: &str) -> Result<usize, Refusal> {
    let for_sale = &game.setup.book.teams[team.index()].for_sale;
    game.setup
        .rules
        .kind_index(name)
        .filter(|kind| for_sale.contains(kind))
        .ok_or(Refusal::NotForSale)
}

pub(super) fn check(
    game: &GameState,
    team: TeamId,
    kind_index: usize,
    cell: Hex,
) -> Result<(), Refusal> {
    let kind = game.setup.kind(kind_index);
    let builds_in = game.setup.book.teams[team.index()].builds_in.as_ref();
    let is_allowed = builds_in.is_none_or(|place| evaluator_for(game, team).is_in(place, cell));
    if !is_allowed || game.fog_of(team).is_some_and(|fog| !fog.shows(cell)) {
        return Err(Refusal::OutsideBuildArea);
    }
    let has_room = game.ground.is_open(cell, Mobility::of(kind_index, kind));
    if !has_room || spawn::room_for(game, KindId::Unit(kind_index)) == 0 {
        return Err(Refusal::NoRoom);
    }
    check_price(game, team, kind_index)?;
    if !kind.can_move() && would_seal(game, cell) {
        return Err(Refusal::WouldSeal);
    }
    Ok(())
}

pub(super) fn buy(
    game: &mut GameState,
    team: TeamId,
    name: &str,
    cell: Hex,
) -> Result<(), Refusal> {
    let kind = kind_for_sale(game, team, name)?;
    check(game, team, kind, cell)?;
    let setup = game.setup.clone();
    for (counter, &amount) in &setup.kind(kind).price {
        for address in evaluator_for(game, team).addresses(&currency(game, counter)) {
            counters::change(game, address, Change::Take, amount.into(), None);
        }
    }
    game.commit_moves();
    if spawn::add(game, Newcomer::new(KindId::Unit(kind), cell, Some(team))).is_some() {
        game.reports.show(ViewEvent::Appeared(cell));
    }
    Ok(())
}

/// Whether a unit that never moves would cut a way that is open now: that of a unit which has been
/// sent somewhere, or of one which triggers will spawn and send.
fn would_seal(game: &GameState, cell: Hex) -> bool {
    let mut ways = spawn_ways::all(game);
    let mut fixed_cells = Vec::new();
    for unit in game.units.tagged(Tag::Anyone).iter().filter_map(|&id| game.units.actor(id)) {
        let errand = game.units.get::<Brain>(unit.id).and_then(|brain| brain.errand);
        if let Some(to) = errand.filter(|_| !unit.body.mobility.flies) {
            let from = Goal::Cell(unit.body.cell);
            ways.push(SpawnWay { mover: unit.body.mobility.mover, team: unit.team, from, to });
        }
    }
    for unit in game.units.ids().filter_map(|id| game.units.actor(id)) {
        if !game.setup.kind(unit.kind).can_move() {
            fixed_cells.push(unit.body.standing_on());
        }
    }
    let before = walled(&game.ground.passage, &fixed_cells);
    let after = walled(&before, &[cell]);
    Mover::ALL.into_iter().filter(|&mover| ways.iter().any(|way| way.mover == mover)).any(|mover| {
        let mut regions = Regions::new(mover);
        let [were_open, are_open] = [&before, &after].map(|level| {
            regions.sync(level);
            ways.iter().filter(|way| way.mover == mover && is_open(game, &regions, way)).count()
        });
        are_open < were_open
    })
}

fn is_open(game: &GameState, regions: &Regions, way: &SpawnWay) -> bool {
    let regions_of =
        |goal: Goal| cells_of(game, goal).into_iter().filter_map(|cell| regions.region(cell));
    let mut ends: Vec<u32> = regions_of(way.to).collect();
    ends.dedup();
    regions_of(way.from).any(|region| ends.contains(&region))
}

fn walled(level: &Level, cells: &[Hex]) -> Level {
    let mut level = level.clone();
    let wall = level.palette.push_unchecked(Terrain::new("", [0; 3]));
    let _ = level.cells.set_all(cells.iter().map(|&cell| (cell, Some(wall))));
    level
}
