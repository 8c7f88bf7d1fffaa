//! The things in a game, found by cell, by id or by tag.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::components::Name;
use super::piece::Piece;
use crate::fingerprint::{Fingerprint, cell_fingerprint, fingerprint, scrambled};
use crate::hex::Hex;
use crate::logic::{Tag, TeamId};
use crate::rules::KindId;
use crate::sim::ids::UnitId;

#[derive(Clone)]
pub(in crate::sim) struct Thing {
    pub id: UnitId,
    /// An index into the rules' things.
    pub kind: usize,
    pub cell: Hex,
    pub name: Option<Name>,
    pub team: Option<TeamId>,
    /// In the order that its kind lists them.
    pub counters: Vec<i64>,
    /// Copied from its kind, so that the ground need know nothing of the rules.
    pub is_solid: bool,
    pub blocks: bool,
}

impl Thing {
    pub fn piece(&self) -> Piece {
        Piece {
            id: self.id,
            kind: KindId::Thing(self.kind),
            team: self.team,
            name: self.name.as_ref().map(|name| name.tag),
            cell: self.cell,
        }
    }

    fn identity_fingerprint(&self) -> u64 {
        cell_fingerprint(self.cell, fingerprint(&[self.id.0.into(), self.kind as u64]))
    }

    /// Of all that a player can see of it.
    fn details_fingerprint(&self) -> u64 {
        let mut hash = Fingerprint(self.team.map_or(0, |team| u64::from(team.0) + 1));
        hash.add(&[self.kind as u64, self.name.as_ref().map_or(0, |name| name.tag)]);
        for &value in &self.counters {
            hash.add(&[value as u64]);
        }
        scrambled(cell_fingerprint(self.cell, hash.0))
    }
}

/// A level has one thing on a cell at most. In play, one can be pushed onto another that is not solid.
#[derive(Clone, Default)]
pub(in crate::sim) struct Things {
    by_cell: BTreeMap<(Hex, UnitId), Thing>,
    cells: FxHashMap<UnitId, Hex>,
    /// Shared between clones, since moving a thing does not change it.
    census: Arc<FxHashMap<Tag, BTreeSet<UnitId>>>,
    /// Sums over the things, which stand in for them in the game's hash.
    pub identity_checksum: u64,
    pub details_checksum: u64,
}

impl Things {
    pub fn len(&self) -> usize {
        self.by_cell.len()
    }

    pub fn is_empty(&self) -> bool {
        self.by_cell.is_empty()
    }

    /// In the order of their cells.
    pub fn iter(&self) -> impl Iterator<Item = &Thing> {
        self.by_cell.values()
    }

    pub fn get(&self, id: UnitId) -> Option<&Thing> {
        self.by_cell.get(&(*self.cells.get(&id)?, id))
    }

    pub fn all_at(&self, cell: Hex) -> impl Iterator<Item = &Thing> {
        let range = (cell, UnitId(0))..=(cell, UnitId(u32::MAX));
        self.by_cell.range(range).map(|(_, thing)| thing)
    }

    /// Of several, the solid one.
    pub fn at(&self, cell: Hex) -> Option<&Thing> {
        self.all_at(cell).max_by_key(|thing| thing.is_solid)
    }

    pub fn has_solid_at(&self, cell: Hex) -> bool {
        self.all_at(cell).any(|thing| thing.is_solid)
    }

    /// In the order of their ids.
    pub fn tagged(&self, tag: Tag) -> &BTreeSet<UnitId> {
        static NOTHING: BTreeSet<UnitId> = BTreeSet::new();
        self.census.get(&tag).unwrap_or(&NOTHING)
    }

    pub(super) fn insert(&mut self, thing: Thing) {
        let census = Arc::make_mut(&mut self.census);
        for tag in thing.piece().tags() {
            census.entry(tag).or_default().insert(thing.id);
        }
        self.file(thing);
    }

    pub(super) fn remove(&mut self, id: UnitId) -> Option<Thing> {
        let thing = self.unfile(id)?;
        let census = Arc::make_mut(&mut self.census);
        for tag in thing.piece().tags() {
            census.entry(tag).or_default().remove(&id);
        }
        Some(thing)
    }

    /// The change may not touch its id, its kind or its name.
    pub(super) fn update(&mut self, id: UnitId, change: impl FnOnce(&mut Thing)) {
        if let Some(mut thing) = self.unfile(id) {
            change(&mut thing);
            self.file(thing);
        }
    }

    fn file(&mut self, thing: Thing) {
        self.identity_checksum = self.identity_checksum.wrapping_add(thing.identity_fingerprint());
        self.details_checksum = self.details_checksum.wrapping_add(thing.details_fingerprint());
        self.cells.insert(thing.id, thing.cell);
        self.by_cell.insert((thing.cell, thing.id), thing);
    }

    fn unfile(&mut self, id: UnitId) -> Option<Thing> {
        let cell = self.cells.remove(&id)?;
        let thing = self.by_cell.remove(&(cell, id))?;
        self.identity_checksum = self.identity_checksum.wrapping_sub(thing.identity_fingerprint());
        self.details_checksum = self.details_checksum.wrapping_sub(thing.details_fingerprint());
        Some(thing)
    }
}
