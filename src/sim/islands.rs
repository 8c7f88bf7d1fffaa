//! Makes the endless islands near each human's units, and drops those that they have left behind.

use std::sync::Arc;

use super::changes;
use super::ids::UnitId;
use super::spawn::{self, Newcomer};
use super::state::{GameState, GrownPlot, Islands, Mobility};
use crate::fingerprint::{fingerprint, packed_cell};
use crate::hex::Hex;
use crate::level::{CHUNK_SIDE, Cell, ENEMY, TerrainId, locate};
use crate::rules::KindId;
use crate::wilds::{Site, plots_around};

const LOOK_EVERY_TICKS: u32 = 4;
/// Only this many of the humans' units are looked at, and only this many of the plots they are in.
const MAX_EXPLORERS: usize = 256;
const MAX_ANCHORS: usize = 16;
/// A plot is dropped further out than it is made, so that sailing to and fro remakes none.
const GROW_WITHIN_PLOTS: i32 = 1;
const DROP_BEYOND_PLOTS: i32 = 2;

pub(super) fn tend(game: &mut GameState) {
    if !game.ticks.is_multiple_of(LOOK_EVERY_TICKS) || game.is_trial() {
        return;
    }
    let Some(mut islands) = game.islands.take() else { return };
    let anchors = anchors_of(game);
    if anchors != islands.anchors && !anchors.is_empty() {
        let is_far = |plot: &Hex| {
            let plots_between =
                |anchor: &Hex| (anchor.q - plot.q).abs().max((anchor.r - plot.r).abs());
            anchors.iter().all(|anchor| plots_between(anchor) > DROP_BEYOND_PLOTS)
        };
        let far_plots: Vec<Hex> = islands.grown.keys().copied().filter(is_far).collect();
        for plot in far_plots {
            drop_plot(game, &mut islands, plot);
        }
        for &anchor in &anchors {
            for plot in plots_around(anchor * CHUNK_SIDE, GROW_WITHIN_PLOTS) {
                if !islands.grown.contains_key(&plot) {
                    let grown = grow(game, &islands, plot);
                    islands.grown.insert(plot, grown);
                }
            }
        }
        islands.anchors = anchors;
    }
    game.islands = Some(islands);
}

/// The plots that the humans' units are in.
fn anchors_of(game: &GameState) -> Vec<Hex> {
    let explorers = game.setup.teams.humans().flat_map(|team| game.units.members(team));
    let mut anchors = Vec::new();
    for unit in explorers.take(MAX_EXPLORERS).filter_map(|id| game.units.actor(id)) {
        let (plot, _) = locate(unit.body.cell);
        if anchors.len() < MAX_ANCHORS && !anchors.contains(&plot) {
            anchors.push(plot);
        }
    }
    anchors
}

/// Nothing grows on a cell that is painted already.
fn grow(game: &mut GameState, islands: &Islands, plot: Hex) -> GrownPlot {
    let Some(site) = Site::of(plot, &game.ground.level, &game.setup.rules) else {
        return GrownPlot::default();
    };
    let is_free = |&(cell, terrain): &(Hex, TerrainId)| {
        game.ground.level.cells.get(cell).is_none() && changes::may_paint(game, cell, Some(terrain))
    };
    let cells: Arc<[(Hex, TerrainId)]> = site.cells.into_iter().filter(is_free).collect();
    let raised: Vec<(Hex, Cell)> =
        cells.iter().map(|&(cell, terrain)| (cell, Some(terrain))).collect();
    game.ground.reshape(&raised);

    let taken = islands.taken.get(&plot).copied().unwrap_or(0);
    let mut pieces = Vec::new();
    for (index, (cell, kind)) in site.pieces.into_iter().enumerate() {
        let (has_room, team) = match kind {
            KindId::Unit(unit_kind) => {
                let mobility = Mobility::of(unit_kind, game.setup.kind(unit_kind));
                (game.ground.is_open(cell, mobility), Some(game.setup.teams.named(ENEMY)))
            }
            KindId::Thing(_) => (game.ground.holder(cell).is_none(), None),
        };
        let is_taken = taken & (1 << index) != 0;
        let is_wild =
            game.ground.things.at(cell).is_none() && game.setup.level.cells.get(cell).is_none();
        if !is_taken
            && has_room
            && is_wild
            && let Some(id) = spawn::add(game, Newcomer::new(kind, cell, team))
        {
            pieces.push((index, id));
        }
    }
    GrownPlot { cells, pieces }
}

/// Whether a piece that an island grew is still there, and still the wild's own.
fn is_wild(game: &GameState, id: UnitId) -> bool {
    let enemy = game.setup.teams.named(ENEMY);
    game.piece(id).is_some_and(|piece| piece.team.is_none_or(|team| team == enemy))
}

/// A plot stays while anyone who is not its own stands there.
fn drop_plot(game: &mut GameState, islands: &mut Islands, plot: Hex) {
    let Some(grown) = islands.grown.get(&plot) else { return };
    let is_visitor =
        |id: UnitId| !is_wild(game, id) || grown.pieces.iter().all(|&(_, own)| own != id);
    if !grown.cells.iter().filter_map(|&(cell, _)| game.ground.holder(cell)).any(is_visitor) {
        sink(game, islands, plot);
    }
}

/// Takes a plot out of the game, and notes which of its pieces are gone for good.
pub(super) fn sink(game: &mut GameState, islands: &mut Islands, plot: Hex) {
    let Some(grown) = islands.grown.remove(&plot) else { return };
    let mut gone: u64 = 0;
    for (index, id) in grown.pieces {
        if is_wild(game, id) {
            changes::remove(game, id);
        } else {
            gone |= 1 << index;
        }
    }
    if gone != 0 {
        *Arc::make_mut(&mut islands.taken).entry(plot).or_default() |= gone;
        islands.checksum = islands.checksum.wrapping_add(fingerprint(&[packed_cell(plot), gone]));
    }
    // What has been painted over since stays.
    let mut sunk: Vec<(Hex, Cell)> = Vec::new();
    for &(cell, terrain) in grown.cells.iter() {
        if game.ground.level.cells.get(cell) == Some(terrain) {
            sunk.push((cell, None));
        }
    }
    game.ground.reshape(&sunk);
}
