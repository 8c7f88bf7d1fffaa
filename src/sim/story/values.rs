//! What a sentence's WHO, PLACE and VALUE come to when its trigger fires.

use super::progress::Firing;
use super::script::{Amount, Spot, Whom};
use crate::hex::Hex;
use crate::sim::Sim;
use crate::sim::components::UnitId;
use crate::sim::roster::Piece;

/// Those that are still there, in the order of their ids.
pub(super) fn pieces(sim: &mut Sim, firing: &Firing, whom: Whom) -> Vec<UnitId> {
    let one = |piece: Option<Piece>| {
        let piece = sim.roster.piece(piece?.id)?;
        sim.roster.is_present(piece).then_some(piece.id)
    };
    let ids: Vec<UnitId> = match whom {
        Whom::Tagged(tag) => sim.roster.tagged(tag).iter().copied().collect(),
        Whom::It => Vec::from_iter(one(firing.it)),
        Whom::This => Vec::from_iter(one(firing.this)),
    };
    sim.story.work += ids.len();
    ids
}

/// A piece that has gone stands for the cell that it was last on.
pub(super) fn cells(sim: &mut Sim, firing: &Firing, spot: Spot) -> Vec<Hex> {
    let cell_of = |piece: Piece| sim.roster.piece(piece.id).unwrap_or(piece).cell;
    let cells: Vec<Hex> = match spot {
        Spot::Area(index) => sim.level().story().areas[index].cells.iter().copied().collect(),
        Spot::Cell(cell) => vec![cell],
        Spot::It => Vec::from_iter(firing.it.map(cell_of)),
        Spot::This => Vec::from_iter(firing.this.map(cell_of)),
    };
    sim.story.work += cells.len();
    cells
}

/// The health of several is their sum.
pub(super) fn amount(sim: &mut Sim, firing: &Firing, amount: Amount) -> i64 {
    match amount {
        Amount::Number(number) => number,
        Amount::Counter(index) => sim.story.counters[index],
        Amount::Count(Whom::Tagged(tag), None) => sim.roster.tagged(tag).len() as i64,
        Amount::Count(whom, None) => pieces(sim, firing, whom).len() as i64,
        Amount::Count(whom, Some(spot)) => {
            let cells = cells(sim, firing, spot);
            let few = if matches!(whom, Whom::Tagged(_)) {
                Vec::new()
            } else {
                pieces(sim, firing, whom)
            };
            let is_meant = |id: &UnitId| match whom {
                Whom::Tagged(tag) => sim.roster.tagged(tag).contains(id),
                Whom::It | Whom::This => few.contains(id),
            };
            let on = |cell: Hex| {
                let stands = |id: &UnitId| sim.roster.piece(*id).is_some_and(|it| it.cell == cell);
                let thing = sim.ground.thing_at(cell).map(|thing| thing.id);
                sim.ground.holder(cell).filter(stands).into_iter().chain(thing)
            };
            cells.into_iter().flat_map(on).filter(is_meant).count() as i64
        }
        Amount::Health(whom) => {
            let units = pieces(sim, firing, whom).into_iter().filter_map(|id| sim.roster.actor(id));
            units.map(|unit| i64::from(unit.health)).sum()
        }
    }
}
