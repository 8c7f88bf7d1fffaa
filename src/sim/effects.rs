//! Every change to who and what is in the game. Systems queue these, and none changes the roster.

use hecs::Entity;

use super::components::{Action, Body, Order, Shot, State, Team, Thing, Unit, UnitId};
use super::event::{Event, News};
use super::roster::Piece;
use super::story::Happening;
use super::{Sim, spawn};
use crate::hex::{Direction, Hex};
use crate::level::Cell;
use crate::rules::Owner;

#[derive(Clone)]
pub(super) enum Effect {
    /// On a cell that is free for it. A thing ignores the team.
    Spawn(Owner, Hex, Team),
    Remove(UnitId),
    /// A unit whose health has run out, and who struck the blow.
    Fell(UnitId, Option<Piece>),
    /// Adds to a unit's health, or takes from it.
    Mend(UnitId, i64),
    /// To a cell that is free for it.
    Move(UnitId, Hex),
    Turn(UnitId, Owner),
    Give(UnitId, Team),
    Paint(Vec<Hex>, Cell),
    Loose(Shot),
    EndShot(Entity),
}

pub(super) fn apply(sim: &mut Sim) {
    for effect in std::mem::take(&mut sim.effects) {
        // An effect on a piece that has gone since it was queued does nothing.
        let _ = apply_one(sim, effect);
    }
}

fn apply_one(sim: &mut Sim, effect: Effect) -> Option<()> {
    match effect {
        Effect::Spawn(kind, cell, team) => {
            spawn::add(sim, kind, cell, team, Direction::S.angle(), None)?;
            sim.reports.tell(News::Appeared(cell));
        }
        Effect::Remove(id) => {
            let piece = remove(sim, id)?;
            sim.reports.tell(News::Vanished(piece.cell, piece.kind));
        }
        Effect::Fell(id, by) => fell(sim, id, by)?,
        Effect::Mend(id, amount) => mend(sim, id, amount)?,
        Effect::Move(id, cell) => relocate(sim, id, cell)?,
        Effect::Turn(id, kind) => transform(sim, id, kind)?,
        Effect::Give(id, team) => {
            sim.roster.living(id)?;
            sim.recount(id, false);
            let parts = sim.roster.parts(id)?;
            (*parts.team, parts.brain.foe) = (team, None);
            parts.orders.give(Order::Stand);
            sim.hero.take_if(|hero| *hero == id && team != Team::PLAYER);
            sim.recount(id, true);
        }
        Effect::Paint(mut cells, terrain) => {
            cells.retain(|&cell| sim.may_paint(cell, terrain));
            if sim.ground.paint(&cells, terrain) || !sim.edition.walks_round_units() {
                sim.ground.version += 1;
                sim.searches.chase = Default::default();
            }
        }
        Effect::Loose(shot) => {
            sim.reports.tell(News::Loosed {
                cell: shot.origin,
                kind: shot.striker.kind,
                slot: shot.striker.slot,
            });
            sim.roster.add_shot(shot);
        }
        Effect::EndShot(entity) => sim.roster.despawn(entity),
    }
    Some(())
}

pub(super) fn remove(sim: &mut Sim, id: UnitId) -> Option<Piece> {
    let piece = sim.recount(id, false)?;
    match sim.roster.actor(id) {
        Some(actor) => sim.ground.release(id, &actor.body),
        None => sim.ground.set_thing(piece.cell, None),
    }
    sim.hero.take_if(|hero| *hero == id);
    sim.roster.remove(id);
    Some(piece)
}

fn fell(sim: &mut Sim, id: UnitId, by: Option<Piece>) -> Option<()> {
    let piece = if sim.hero == Some(id) { sim.recount(id, false) } else { remove(sim, id) }?;
    sim.story.note(Happening::Death(piece, by));
    Some(())
}

fn mend(sim: &mut Sim, id: UnitId, amount: i64) -> Option<()> {
    let (piece, before) = (sim.roster.piece(id)?, sim.roster.living(id)?);
    let kind = &sim.rules.kinds()[before.kind];
    let health = i64::from(before.health).saturating_add(amount).clamp(0, kind.health.into());
    let parts = sim.roster.parts(id)?;
    parts.unit.health = health as u32;
    sim.reports.tell(News::Mended(id, piece.cell, health - i64::from(before.health)));
    sim.story.note(if amount < 0 {
        Happening::Hit(piece, None)
    } else {
        Happening::Healing(piece)
    });
    if health == 0 {
        parts.action.state = State::Free;
        let position = before.body.place().pose(Hex::ZERO).position;
        sim.reports.events.push(Event::Defeated { unit: id, kind: kind.name.clone(), position });
        fell(sim, id, None)?;
    }
    Some(())
}

fn relocate(sim: &mut Sim, id: UnitId, cell: Hex) -> Option<()> {
    let from = sim.recount(id, false)?.cell;
    if let Some(parts) = sim.roster.parts(id) {
        sim.ground.teleport(id, parts.body, cell);
        parts.brain.home = cell;
        // The walk that it was on would only lead it back, through the portal that moved it.
        if from != cell && matches!(parts.orders.order, Order::Go(_)) {
            parts.orders.give(Order::Stand);
        }
    } else {
        let fixture = sim.ground.thing_at(from);
        sim.roster.get_mut::<Thing>(id)?.cell = cell;
        sim.ground.set_thing(from, None);
        sim.ground.set_thing(cell, fixture);
    }
    sim.recount(id, true);
    sim.reports.tell(News::Appeared(cell));
    Some(())
}

/// A unit that stays a unit keeps its id, and its share of its health.
fn transform(sim: &mut Sim, id: UnitId, into: Owner) -> Option<()> {
    let piece = sim.roster.piece(id).filter(|it| it.kind != into && sim.roster.is_present(*it))?;
    match (piece.kind, into) {
        (Owner::Kind(old), Owner::Kind(kind)) => {
            sim.recount(id, false);
            refit(sim, id, sim.rules.kinds()[old].health, kind)?;
            let mover = sim.rules.kinds()[kind].moves;
            if sim.roster.actor(id)?.body.mover != mover
                && let Some(&cell) = spawn::free_cells(sim, into, &[piece.cell], 1).first()
            {
                sim.roster.get_mut::<Body>(id)?.mover = mover;
                relocate(sim, id, cell);
            }
            let piece = sim.recount(id, true)?;
            sim.story.note_new_life(piece);
        }
        _ => {
            let name = sim.roster.get::<Unit>(id).map(|unit| unit.name.clone());
            let name = name.or_else(|| sim.roster.get::<Thing>(id).map(|it| it.name.clone()))?;
            remove(sim, id);
            let stays = matches!((piece.kind, into), (Owner::Thing(_), Owner::Thing(_)));
            let mut free = || spawn::free_cells(sim, into, &[piece.cell], 1).first().copied();
            let cell = if stays { piece.cell } else { free()? };
            let team = spawn::usual_team(sim, into);
            spawn::add(sim, into, cell, team, Direction::S.angle(), name);
            make_way(sim, cell);
        }
    }
    sim.reports.tell(News::Appeared(piece.cell));
    Some(())
}

/// Moves aside whoever is on a cell that has become solid.
pub(super) fn make_way(sim: &mut Sim, cell: Hex) -> Option<()> {
    let actor = sim.roster.living(sim.ground.holder(cell)?)?;
    if sim.ground.cost(cell, actor.body.mover).is_none() {
        let free = spawn::free_cells(sim, Owner::Kind(actor.kind), &[actor.body.standing_on()], 1);
        relocate(sim, actor.id, *free.first()?)?;
    }
    Some(())
}

/// Makes a unit one of another kind, or of the same kind under new rules.
pub(super) fn refit(sim: &mut Sim, id: UnitId, old_health: u32, kind: usize) -> Option<()> {
    let (parts, new) = (sim.roster.parts(id)?, &sim.rules.kinds()[kind]);
    let health = (u64::from(parts.unit.health) * u64::from(new.health)).div_ceil(old_health.into());
    (parts.unit.kind, parts.unit.health, *parts.action) = (kind, health as u32, Action::default());
    // A unit that the change would strand keeps its old way of moving.
    let cells = [parts.body.cell, parts.body.standing_on()];
    if cells.iter().all(|&cell| sim.ground.level.cost(cell, new.moves).is_some()) {
        parts.body.mover = new.moves;
    }
    sim.roster.fit_hit_boxes(id, spawn::hit_boxes_of(&sim.rules, kind));
    Some(())
}

impl Sim {
    /// Puts a piece into the census or takes it out, and tells whatever keeps count.
    pub(super) fn recount(&mut self, id: UnitId, is_counted: bool) -> Option<Piece> {
        let piece = self.roster.count(id, is_counted)?;
        self.story.note(Happening::Recount(piece));
        if let Owner::Kind(kind) = piece.kind
            && self.rules.kinds().get(kind).is_some_and(|kind| !kind.can_move())
            && self.edition.walks_round_units()
        {
            self.ground.version += 1;
            self.ground.look += 1;
        }
        Some(piece)
    }

    /// A human's order, which also ends whatever a trigger had sent the unit to do.
    pub(super) fn give(&mut self, id: UnitId, order: Order) {
        if let Some(parts) = self.roster.parts(id) {
            parts.orders.give(order);
            parts.brain.errand = None;
        }
    }

    /// Whether a cell's occupant, if it has one, could stay there once it is painted so.
    pub(crate) fn may_paint(&self, cell: Hex, terrain: Cell) -> bool {
        let occupant = self.ground.holder(cell).and_then(|unit| self.roster.actor(unit));
        occupant.is_none_or(|it| self.level().cost_of(terrain, it.body.mover).is_some())
    }
}
