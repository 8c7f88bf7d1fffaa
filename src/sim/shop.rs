//! Buying units, and where they may be put.

use super::command::Refusal;
use super::components::{Brain, Goal, Team};
use super::effects::Effect;
use super::roster::Tag;
use super::{Sim, spawn, turns};
use crate::hex::Hex;
use crate::level::{Level, Mover, Terrain};
use crate::nav::Regions;
use crate::rules::{Kind, Owner};
use crate::trigger::names;

pub(super) fn buy(sim: &mut Sim, name: &str, cell: Hex) -> Result<(), Refusal> {
    let (kind, team) = sim.may_build(name, cell)?;
    for (counter, &amount) in &sim.rules.kinds()[kind].price {
        sim.story.spend(counter, amount.into());
    }
    sim.effects.push(Effect::Spawn(Owner::Kind(kind), cell, team));
    turns::commit(sim);
    Ok(())
}

impl Sim {
    /// The kinds that the level offers and the rules have.
    pub(crate) fn for_sale(&self) -> impl Iterator<Item = &Kind> {
        self.level().story().for_sale.iter().filter_map(|name| self.rules.kind_named(name))
    }

    pub(crate) fn may_afford(&self, kind: &Kind) -> Result<(), Refusal> {
        let is_short = |&(counter, &amount): &(&String, &u32)| {
            self.story.counter(counter).unwrap_or(0) < amount.into()
        };
        kind.price
            .iter()
            .find(is_short)
            .map_or(Ok(()), |(name, _)| Err(Refusal::TooDear(name.clone())))
    }

    /// The kind that would be built, and for which team.
    pub(crate) fn may_build(&self, name: &str, cell: Hex) -> Result<(usize, Team), Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        let team = if self.turns.is_some() { turns::waiting_team(self)? } else { Team::PLAYER };
        let is_offered = self.for_sale().any(|kind| names::same(&kind.name, name));
        let index =
            self.rules.kind_index(name).filter(|_| is_offered).ok_or(Refusal::NotForSale)?;
        let kind = &self.rules.kinds()[index];
        let is_allowed =
            self.level().story().build_area().is_none_or(|it| it.cells.contains(&cell));
        if !is_allowed || self.fog_of(team).is_some_and(|fog| !fog.shows(cell)) {
            return Err(Refusal::OutsideBuildArea);
        } else if !self.ground.is_open(cell, kind.moves)
            || spawn::room_for(self, Owner::Kind(index)) == 0
        {
            return Err(Refusal::NoRoom);
        }
        self.may_afford(kind)?;
        if !kind.can_move() && self.would_seal(cell) {
            return Err(Refusal::WouldSeal);
        }
        Ok((index, team))
    }

    /// Whether a unit that never moves would cut a way that is open now: that of a unit which has
    /// been sent somewhere, or of one which triggers will spawn and send.
    fn would_seal(&self, cell: Hex) -> bool {
        let story = self.level().story();
        let cells_of = |goal: Goal| match goal {
            Goal::Cell(cell) => vec![cell],
            Goal::Area(index) => story.areas[index].cells.iter().copied().collect(),
        };
        let sent = self.roster.tagged(Tag::Anyone).iter().filter_map(|&id| {
            let (goal, body) = (self.roster.get::<Brain>(id)?.errand?, self.roster.actor(id)?.body);
            Some((body.mover, Goal::Cell(body.cell), goal))
        });
        let ways: Vec<(Mover, Goal, Goal)> = sent.chain(self.story.ways(self)).collect();
        let fixed = self.units().filter(|unit| !unit.data.can_move()).map(|unit| unit.cell());
        let before = walled(&self.ground.passage, fixed);
        let after = walled(&before, std::iter::once(cell));
        Mover::ALL.into_iter().filter(|mover| ways.iter().any(|way| way.0 == *mover)).any(|mover| {
            let mut regions = Regions::new(mover);
            let [were_open, are_open] = [&before, &after].map(|level| {
                regions.sync(level);
                let is_open = |&(_, from, to): &(Mover, Goal, Goal)| {
                    let ends: Vec<u32> =
                        cells_of(to).into_iter().filter_map(|it| regions.region(it)).collect();
                    cells_of(from)
                        .into_iter()
                        .filter_map(|it| regions.region(it))
                        .any(|it| ends.contains(&it))
                };
                ways.iter().filter(|way| way.0 == mover && is_open(way)).count()
            });
            are_open < were_open
        })
    }
}

fn walled(level: &Level, cells: impl Iterator<Item = Hex>) -> Level {
    let mut level = level.clone();
    let wall = level.palette.push_unchecked(Terrain::new("", [0; 3]));
    let _ = level.cells.set_all(cells.map(|cell| (cell, Some(wall))));
    level
}
