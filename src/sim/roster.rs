//! The entities, found by id and kept in a fixed order. hecs's own order depends on its history.

use std::collections::BTreeSet;
use std::sync::Arc;

use hecs::{Entity, World};
use rustc_hash::FxHashMap;

use super::components::{
    Action, Body, Brain, HitBox, Name, Orders, Shot, Team, Thing, Unit, UnitId,
};
use crate::hex::Hex;
use crate::rules::Owner;

/// A copy of what is most often asked about a unit.
#[derive(Clone, Copy)]
pub(super) struct Actor {
    pub id: UnitId,
    pub kind: usize,
    pub team: Team,
    pub health: u32,
    pub body: Body,
}

/// A unit or a thing, as sentences see it.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub id: UnitId,
    pub kind: Owner,
    pub team: Option<Team>,
    pub name: Option<u64>,
    pub cell: Hex,
}

/// A way for a sentence to speak of pieces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Tag {
    Anyone,
    Name(u64),
    Kind(Owner),
    Team(Team),
}

impl Piece {
    pub fn tags(self) -> impl Iterator<Item = Tag> {
        let optional = self.name.map(Tag::Name).into_iter().chain(self.team.map(Tag::Team));
        [Tag::Anyone, Tag::Kind(self.kind)].into_iter().chain(optional)
    }

    pub fn has(self, tag: Tag) -> bool {
        self.tags().any(|its| its == tag)
    }
}

pub(super) struct Parts<'a> {
    pub unit: &'a mut Unit,
    pub team: &'a mut Team,
    pub body: &'a mut Body,
    pub action: &'a mut Action,
    pub orders: &'a mut Orders,
    pub brain: &'a mut Brain,
}

impl Parts<'_> {
    pub fn actor(&self) -> Actor {
        let (Unit { id, kind, health, .. }, team, body) = (&*self.unit, *self.team, *self.body);
        Actor { id: *id, kind: *kind, team, health: *health, body }
    }
}

type UnitBundle = (Unit, Team, Body, Action, Orders, Brain);

#[derive(Default)]
pub(super) struct Roster {
    pub world: World,
    /// In the order of their ids. One that is removed stays listed until [`Roster::close_gaps`].
    pub units: Vec<(UnitId, Entity)>,
    /// In the order that they were loosed.
    pub shots: Vec<Entity>,
    entities: FxHashMap<UnitId, Entity>,
    /// The living, under each of their tags. Things are not under `Anyone`.
    census: Arc<FxHashMap<Tag, BTreeSet<UnitId>>>,
    has_gaps: bool,
    pub ids_given: u32,
}

impl Roster {
    pub fn new_id(&mut self) -> UnitId {
        self.ids_given += 1;
        UnitId(self.ids_given - 1)
    }

    pub fn entity(&self, id: UnitId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub fn actor(&self, id: UnitId) -> Option<Actor> {
        let mut query = self.world.query_one::<(&Unit, &Team, &Body)>(self.entity(id)?);
        let (unit, &team, &body) = query.get().ok()?;
        Some(Actor { id, kind: unit.kind, team, health: unit.health, body })
    }

    pub fn living(&self, id: UnitId) -> Option<Actor> {
        self.actor(id).filter(|actor| actor.health > 0)
    }

    pub fn get<T: hecs::Component>(&self, id: UnitId) -> Option<hecs::Ref<'_, T>> {
        self.world.get::<&T>(self.entity(id)?).ok()
    }

    pub fn get_mut<T: hecs::Component>(&mut self, id: UnitId) -> Option<&mut T> {
        let entity = self.entity(id)?;
        self.world.query_one_mut::<&mut T>(entity).ok()
    }

    pub fn parts(&mut self, id: UnitId) -> Option<Parts<'_>> {
        type All<'a> = (
            &'a mut Unit,
            &'a mut Team,
            &'a mut Body,
            &'a mut Action,
            &'a mut Orders,
            &'a mut Brain,
        );
        let entity = self.entity(id)?;
        let (unit, team, body, action, orders, brain) =
            self.world.query_one_mut::<All<'_>>(entity).ok()?;
        Some(Parts { unit, team, body, action, orders, brain })
    }

    pub fn piece(&self, id: UnitId) -> Option<Piece> {
        let number = |name: &Name| name.as_ref().map(|&(_, number)| number);
        let mut query = self.world.query_one::<(&Unit, &Team, &Body)>(self.entity(id)?);
        if let Ok((unit, &team, body)) = query.get() {
            let (kind, name) = (Owner::Kind(unit.kind), number(&unit.name));
            return Some(Piece { id, kind, team: Some(team), name, cell: body.standing_on() });
        }
        let thing = self.get::<Thing>(id)?;
        let (kind, name) = (Owner::Thing(thing.kind), number(&thing.name));
        Some(Piece { id, kind, team: None, name, cell: thing.cell })
    }

    pub fn tagged(&self, tag: Tag) -> &BTreeSet<UnitId> {
        static NOBODY: BTreeSet<UnitId> = BTreeSet::new();
        self.census.get(&tag).unwrap_or(&NOBODY)
    }

    /// Whether it is a thing that is still there, or a unit that is alive.
    pub fn is_present(&self, piece: Piece) -> bool {
        self.tagged(Tag::Kind(piece.kind)).contains(&piece.id)
    }

    /// Puts a piece into the census as it is now, or takes it out.
    pub fn count(&mut self, id: UnitId, is_counted: bool) -> Option<Piece> {
        let piece = self.piece(id)?;
        let census = Arc::make_mut(&mut self.census);
        for tag in piece.tags().filter(|&tag| tag != Tag::Anyone || piece.team.is_some()) {
            let members = census.entry(tag).or_default();
            if is_counted {
                members.insert(id)
            } else {
                members.remove(&id)
            };
        }
        Some(piece)
    }

    /// The unit's own list of hit boxes is replaced.
    pub fn add_unit(&mut self, bundle: UnitBundle, hit_boxes: impl Iterator<Item = HitBox>) {
        let id = bundle.0.id;
        let entity = self.world.spawn(bundle);
        self.entities.insert(id, entity);
        self.units.push((id, entity));
        self.get_mut::<Unit>(id).into_iter().for_each(|unit| unit.hit_boxes.clear());
        self.fit_hit_boxes(id, hit_boxes);
    }

    pub fn add_thing(&mut self, thing: Thing) {
        self.entities.insert(thing.id, self.world.spawn((thing,)));
    }

    pub fn add_shot(&mut self, shot: Shot) {
        self.shots.push(self.world.spawn((shot,)));
    }

    /// Gives a unit these hit boxes in place of any that it had.
    pub fn fit_hit_boxes(&mut self, id: UnitId, hit_boxes: impl Iterator<Item = HitBox>) {
        let Some(owner) = self.entity(id) else { return };
        let fitted = hit_boxes.map(|it| self.world.spawn((HitBox { owner, ..it },))).collect();
        let Some(unit) = self.get_mut::<Unit>(id) else { return };
        for old in std::mem::replace(&mut unit.hit_boxes, fitted) {
            let _ = self.world.despawn(old);
        }
    }

    pub fn remove(&mut self, id: UnitId) {
        self.fit_hit_boxes(id, std::iter::empty());
        if let Some(entity) = self.entities.remove(&id) {
            self.despawn(entity);
        }
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.has_gaps |= self.world.despawn(entity).is_ok();
    }

    /// Once for a whole tick's removals, since it takes a pass over every unit.
    pub fn close_gaps(&mut self) {
        if std::mem::take(&mut self.has_gaps) {
            self.units.retain(|&(_, entity)| self.world.contains(entity));
            self.shots.retain(|&entity| self.world.contains(entity));
        }
    }

    /// A roster of just these pieces, which must be in the order of their ids.
    pub fn only(&self, ids: impl IntoIterator<Item = UnitId>) -> Self {
        let mut part = Self { ids_given: self.ids_given, ..Self::default() };
        for id in ids {
            self.copy_into(&mut part, id);
            if self.piece(id).is_some_and(|piece| self.is_present(piece)) {
                part.count(id, true);
            }
        }
        part
    }

    fn copy_into(&self, other: &mut Self, id: UnitId) {
        let Some(entity) = self.entity(id) else { return };
        let mut query =
            self.world.query_one::<(&Unit, &Team, &Body, &Action, &Orders, &Brain)>(entity);
        let Ok((unit, &team, &body, action, orders, brain)) = query.get() else {
            return self.get::<Thing>(id).into_iter().for_each(|it| other.add_thing((*it).clone()));
        };
        let hit_boxes = unit.hit_boxes.iter().filter_map(|&it| self.world.get::<&HitBox>(it).ok());
        let bundle = (unit.clone(), team, body, action.clone(), orders.clone(), brain.clone());
        other.add_unit(bundle, hit_boxes.map(|it| (*it).clone()));
    }
}

/// hecs cannot clone a world. Entities get new handles here, so nothing outside may keep one.
impl Clone for Roster {
    fn clone(&self) -> Self {
        let mut copy =
            Self { census: self.census.clone(), ids_given: self.ids_given, ..Self::default() };
        self.units.iter().for_each(|&(id, _)| self.copy_into(&mut copy, id));
        self.world.query::<&Thing>().iter().for_each(|thing| copy.add_thing(thing.clone()));
        let shots = self.shots.iter().filter_map(|&entity| self.world.get::<&Shot>(entity).ok());
        shots.for_each(|shot| copy.add_shot((*shot).clone()));
        copy
    }
}
