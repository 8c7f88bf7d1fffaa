//! The units as hecs entities, found by id and kept in a fixed order.
//!
//! hecs's own order depends on the world's history, so nothing that affects play may go by it.

use std::collections::BTreeSet;
use std::sync::Arc;

use hecs::{Entity, World};
use rustc_hash::FxHashMap;

use super::components::{Activity, Body, Brain, HitBox, Order, Orders, Unit};
use super::piece::{Actor, Piece};
use crate::logic::{Tag, TeamId};
use crate::sim::ids::UnitId;

/// All of one unit's components, lent for changing.
#[derive(hecs::Query)]
pub(in crate::sim) struct Parts<'a> {
    pub unit: &'a mut Unit,
    pub body: &'a mut Body,
    pub activity: &'a mut Activity,
    pub orders: &'a mut Orders,
    pub brain: &'a mut Brain,
}

impl Parts<'_> {
    pub fn actor(&self) -> Actor {
        Actor::of(self.unit, self.body)
    }
}

/// All of one unit's components, outside any world.
#[derive(Clone)]
pub(in crate::sim) struct UnitRow {
    pub unit: Unit,
    pub body: Body,
    pub activity: Activity,
    pub orders: Orders,
    pub brain: Brain,
    pub hit_boxes: Vec<HitBox>,
}

/// The living units under each of their tags. It is shared between clones until it changes.
pub(super) type Census = Arc<FxHashMap<Tag, BTreeSet<UnitId>>>;

#[derive(Default)]
pub(in crate::sim) struct Units {
    pub world: World,
    /// In the order of their ids. One that is removed stays listed until [`Units::close_gaps`].
    pub all: Vec<(UnitId, Entity)>,
    entities: FxHashMap<UnitId, Entity>,
    pub(super) census: Census,
    /// For a trial that has only some of the units: the whole game's census, and its own at first.
    /// Those that it lacks are still counted.
    left_out: Option<(Census, Census)>,
    /// Rises whenever the census changes.
    pub census_version: u32,
    has_gaps: bool,
    /// In turns nearly every unit stands still, so a tick visits only those that were changed since
    /// they last came to rest. In real time this is `None`, and a tick visits all.
    awake: Option<BTreeSet<UnitId>>,
}

impl Units {
    pub fn new(can_sleep: bool) -> Self {
        Self { awake: can_sleep.then(BTreeSet::new), ..Self::default() }
    }

    pub fn entity(&self, id: UnitId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub fn ids(&self) -> impl Iterator<Item = UnitId> {
        self.all.iter().map(|&(id, _)| id)
    }

    pub fn actor(&self, id: UnitId) -> Option<Actor> {
        let mut query = self.world.query_one::<(&Unit, &Body)>(self.entity(id)?);
        let (unit, body) = query.get().ok()?;
        Some(Actor::of(unit, body))
    }

    pub fn living(&self, id: UnitId) -> Option<Actor> {
        self.actor(id).filter(|actor| actor.health > 0)
    }

    pub fn piece(&self, id: UnitId) -> Option<Piece> {
        let mut query = self.world.query_one::<(&Unit, &Body)>(self.entity(id)?);
        let (unit, body) = query.get().ok()?;
        Some(Piece::of_unit(unit, body))
    }

    pub fn get<T: hecs::Component>(&self, id: UnitId) -> Option<hecs::Ref<'_, T>> {
        self.world.get::<&T>(self.entity(id)?).ok()
    }

    pub fn get_mut<T: hecs::Component>(&mut self, id: UnitId) -> Option<&mut T> {
        let entity = self.wake(id)?;
        self.world.query_one_mut::<&mut T>(entity).ok()
    }

    pub fn parts(&mut self, id: UnitId) -> Option<Parts<'_>> {
        let entity = self.wake(id)?;
        self.world.query_one_mut::<Parts<'_>>(entity).ok()
    }

    fn wake(&mut self, id: UnitId) -> Option<Entity> {
        let entity = self.entity(id)?;
        if let Some(awake) = &mut self.awake {
            awake.insert(id);
        }
        Some(entity)
    }

    /// Those that a tick has to visit, in the order of their ids.
    pub fn awake(&self) -> std::borrow::Cow<'_, [(UnitId, Entity)]> {
        match &self.awake {
            Some(awake) => awake.iter().filter_map(|&id| Some((id, self.entity(id)?))).collect(),
            None => (&self.all).into(),
        }
    }

    /// Lets each unit sleep that another tick would leave exactly as it is.
    pub fn let_resting_sleep(&mut self) {
        let Some(awake) = &mut self.awake else { return };
        let view = self.world.view_mut::<(&Body, &Activity, &Orders)>();
        awake.retain(|id| {
            let found = self.entities.get(id).and_then(|&entity| view.get(entity));
            found.is_some_and(|(body, activity, orders)| !is_at_rest(body, activity, orders))
        });
    }

    /// The living units that have a tag, in the order of their ids.
    pub fn tagged(&self, tag: Tag) -> &BTreeSet<UnitId> {
        static NOBODY: BTreeSet<UnitId> = BTreeSet::new();
        self.census.get(&tag).unwrap_or(&NOBODY)
    }

    /// How many living units have a tag.
    pub fn count(&self, tag: Tag) -> usize {
        let count_in = |census: &Census| census.get(&tag).map_or(0, BTreeSet::len);
        let left_out =
            self.left_out.as_ref().map_or(0, |(whole, part)| count_in(whole) - count_in(part));
        count_in(&self.census) + left_out
    }

    pub fn members(&self, team: TeamId) -> impl ExactSizeIterator<Item = UnitId> {
        self.tagged(Tag::Team(team)).iter().copied()
    }

    /// Puts a unit into the census, under the tags that it has now.
    pub fn count_in(&mut self, piece: Piece) {
        self.census_version += 1;
        let census = Arc::make_mut(&mut self.census);
        for tag in piece.tags() {
            census.entry(tag).or_default().insert(piece.id);
        }
    }

    pub fn count_out(&mut self, piece: Piece) {
        self.census_version += 1;
        let census = Arc::make_mut(&mut self.census);
        for tag in piece.tags() {
            census.entry(tag).or_default().remove(&piece.id);
        }
    }

    /// Its id must be higher than any before. It is not yet in the census.
    pub fn add(&mut self, row: UnitRow) {
        let UnitRow { mut unit, body, activity, orders, brain, hit_boxes } = row;
        let id = unit.id;
        unit.hit_boxes =
            hit_boxes.into_iter().map(|hit_box| self.world.spawn((hit_box,))).collect();
        let entity = self.world.spawn((unit, body, activity, orders, brain));
        self.entities.insert(id, entity);
        self.all.push((id, entity));
        self.wake(id);
    }

    /// Gives a unit these hit boxes in place of any that it had.
    pub fn fit_hit_boxes(&mut self, id: UnitId, hit_boxes: Vec<HitBox>) {
        let Some(unit) = self.get_mut::<Unit>(id) else { return };
        for old in std::mem::take(&mut unit.hit_boxes) {
            let _ = self.world.despawn(old);
        }
        let fitted = hit_boxes.into_iter().map(|hit_box| self.world.spawn((hit_box,))).collect();
        if let Some(unit) = self.get_mut::<Unit>(id) {
            unit.hit_boxes = fitted;
        }
    }

    pub fn remove(&mut self, id: UnitId) {
        self.fit_hit_boxes(id, Vec::new());
        if let Some(entity) = self.entities.remove(&id) {
            let _ = self.world.despawn(entity);
            self.has_gaps = true;
        }
    }

    /// Once for a whole tick's removals, since it takes a pass over every unit.
    pub fn close_gaps(&mut self) {
        if std::mem::take(&mut self.has_gaps) {
            self.all.retain(|&(_, entity)| self.world.contains(entity));
        }
    }

    pub fn row(&self, id: UnitId) -> Option<UnitRow> {
        let mut query =
            self.world.query_one::<(&Unit, &Body, &Activity, &Orders, &Brain)>(self.entity(id)?);
        let (unit, body, activity, orders, brain) = query.get().ok()?;
        let hit_boxes = unit.hit_boxes.iter().filter_map(|&it| self.world.get::<&HitBox>(it).ok());
        Some(UnitRow {
            unit: Unit {
                hit_boxes: Vec::new(),
                name: unit.name.clone(),
                counters: unit.counters.clone(),
                ..*unit
            },
            body: *body,
            activity: activity.clone(),
            orders: orders.clone(),
            brain: brain.clone(),
            hit_boxes: hit_boxes.map(|hit_box| (*hit_box).clone()).collect(),
        })
    }

    /// Empties the world and fills it anew. That keeps its memory, which a new world has to allocate.
    pub(super) fn refill(&mut self, rows: impl Iterator<Item = UnitRow>, census: Census) {
        self.world.clear();
        self.all.clear();
        self.entities.clear();
        if let Some(awake) = &mut self.awake {
            awake.clear();
        }
        for row in rows {
            self.add(row);
        }
        self.census = census;
        self.census_version += 1;
    }

    /// Just these units, which must be in the order of their ids.
    pub fn only(&self, ids: &[UnitId]) -> Self {
        let mut part = Self::new(self.awake.is_some());
        for row in ids.iter().filter_map(|&id| self.row(id)) {
            let piece = Piece::of_unit(&row.unit, &row.body);
            part.add(row);
            if self.tagged(Tag::Anyone).contains(&piece.id) {
                part.count_in(piece);
            }
        }
        part.left_out = Some((self.census.clone(), part.census.clone()));
        part
    }
}

/// hecs cannot clone a world. Entities get new handles here, so nothing outside may keep one.
impl Clone for Units {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.awake.is_some());
        copy.refill(self.ids().filter_map(|id| self.row(id)), self.census.clone());
        copy.awake.clone_from(&self.awake);
        copy.left_out.clone_from(&self.left_out);
        copy.census_version = self.census_version;
        copy
    }
}

/// Whether a unit has nothing going on that the turn would have to wait for.
pub(super) fn is_quiet(body: &Body, activity: &Activity, orders: &Orders) -> bool {
    body.is_resting()
        && activity.is_free()
        && activity.frozen_ticks == 0
        && orders.order == Order::Stand
        && orders.strikes.is_empty()
}

fn is_at_rest(body: &Body, activity: &Activity, orders: &Orders) -> bool {
    is_quiet(body, activity, orders)
        && body.was == body.position()
        && body.aim == body.facing
        && body.next.is_none()
        && orders.buffered.is_none()
        && activity.dodge_cooldown_ticks == 0
        && activity.cooldown_ticks.iter().all(|&ticks| ticks == 0)
}
