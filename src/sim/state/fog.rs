//! What one human team sees and remembers. Its cost follows the units' sight, not the level's size.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::fingerprint::cell_fingerprint;
use crate::hex::{Hex, HexMap};
use crate::level::{Cell, Cells, Level, Mover, TerrainId, locate};
use crate::logic::TeamId;
use crate::sim::ids::UnitId;

/// However keen its eyes, a unit lifts the fog no further than this.
pub(in crate::sim) const MAX_SIGHT_CELLS: u32 = 64;
/// In a cell's count of eyes, the bit of one that a trigger has revealed for good.
const REVEALED: u32 = 1 << 31;

/// A thing, or a unit that never moves, as it was last seen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sighting {
    pub kind: Arc<str>,
    /// `None` for a thing.
    pub team: Option<TeamId>,
    pub(in crate::sim) is_solid: bool,
}

/// What one unit sees.
#[derive(Clone)]
pub(in crate::sim) struct Eye {
    pub at: Hex,
    pub sight_cells: u32,
    pub sees: Arc<[Hex]>,
}

#[derive(Clone)]
pub(crate) struct Fog {
    pub(in crate::sim) team: TeamId,
    /// The level as it was last seen. An unseen cell beside a seen one copies it, so that the edge
    /// of the known world is not drawn as a coast.
    pub known: Level,
    /// The same for the ground's passage.
    pub(in crate::sim) passage: Level,
    /// Painted wherever the team has ever seen.
    pub(in crate::sim) seen: Cells,
    /// How many eyes are on each cell.
    watched: Arc<HexMap<u32>>,
    pub(in crate::sim) eyes: Arc<BTreeMap<UnitId, Eye>>,
    pub sightings: Arc<BTreeMap<Hex, Sighting>>,
    /// The versions of the ground's look and of the census, at the last update.
    pub(in crate::sim) look_version: Option<u32>,
    pub(in crate::sim) census_version: u32,
    /// What an unseen cell is taken to cost each mover: the least that it could.
    hoped_costs: [u8; 3],
    /// Rises whenever the team learns something about the ground.
    pub(in crate::sim) discoveries: u32,
    /// The units of other teams that have come into view since the walk that is going on began.
    pub(in crate::sim) newly_seen: Vec<UnitId>,
    /// Those that have gone out of view since then, and so are no surprise when they come back.
    pub(in crate::sim) newly_hidden: Vec<UnitId>,
    pub(in crate::sim) checksum: u64,
    /// A sum over the cells that triggers have revealed.
    pub(in crate::sim) revealed_checksum: u64,
}

impl Fog {
    pub(in crate::sim) fn new(team: TeamId, level: &Level) -> Self {
        let mut blank = level.clone();
        blank.cells = Cells::default();
        blank.units = Arc::default();
        blank.things = Arc::default();
        Self {
            team,
            known: blank.clone(),
            passage: blank,
            seen: Cells::default(),
            watched: Arc::default(),
            eyes: Arc::default(),
            sightings: Arc::default(),
            look_version: None,
            census_version: 0,
            hoped_costs: Mover::ALL.map(|mover| level.least_cost(mover) as u8),
            discoveries: 0,
            newly_seen: Vec::new(),
            newly_hidden: Vec::new(),
            checksum: 0,
            revealed_checksum: 0,
        }
    }

    /// A number that differs whenever what is seen or remembered does.
    pub fn stamp(&self) -> u64 {
        let mut stamp = self.checksum ^ self.watched.len() as u64;
        for eye in self.eyes.values() {
            stamp = stamp.wrapping_add(cell_fingerprint(eye.at, eye.sees.len() as u64));
        }
        stamp
    }

    /// Whether the team sees a cell now.
    pub fn shows(&self, cell: Hex) -> bool {
        self.watched.contains_key(&cell)
    }

    pub fn has_seen(&self, cell: Hex) -> bool {
        self.seen.get(cell).is_some()
    }

    /// How many of a level's painted cells the team has seen.
    pub fn count_seen(&self, level: &Level) -> usize {
        self.seen.iter().filter(|&(cell, _)| level.cells.get(cell).is_some()).count()
    }

    pub(in crate::sim) fn hoped_cost(&self, mover: Mover) -> u8 {
        self.hoped_costs[mover as usize]
    }

    pub(in crate::sim) fn remembers_solid(&self, cell: Hex) -> bool {
        self.sightings.get(&cell).is_some_and(|sighting| sighting.is_solid)
    }

    /// In the order of the cells.
    pub(in crate::sim) fn watched_cells(&self) -> Vec<Hex> {
        let mut cells: Vec<Hex> = self.watched.keys().copied().collect();
        cells.sort_unstable();
        cells
    }

    /// Returns the cells that nobody was watching before.
    pub(in crate::sim) fn shift_eyes(&mut self, opened: &[Eye], closed: &[Eye]) -> Vec<Hex> {
        let watched = Arc::make_mut(&mut self.watched);
        let mut fresh = Vec::new();
        for &cell in opened.iter().flat_map(|eye| eye.sees.iter()) {
            let eyes = watched.entry(cell).or_default();
            if *eyes == 0 {
                fresh.push(cell);
            }
            *eyes += 1;
        }
        for cell in closed.iter().flat_map(|eye| eye.sees.iter()) {
            match watched.get_mut(cell) {
                Some(1) => {
                    watched.remove(cell);
                }
                Some(eyes) => *eyes -= 1,
                None => {}
            }
        }
        fresh
    }

    pub(in crate::sim) fn reveal(&mut self, cells: &[Hex]) {
        let watched = Arc::make_mut(&mut self.watched);
        for &cell in cells {
            let eyes = watched.entry(cell).or_default();
            if *eyes & REVEALED == 0 {
                self.revealed_checksum =
                    self.revealed_checksum.wrapping_add(cell_fingerprint(cell, 0));
            }
            *eyes |= REVEALED;
        }
    }

    /// Brings the memory of one cell up to date.
    pub(in crate::sim) fn remember(
        &mut self,
        cell: Hex,
        terrain: Cell,
        passage: Cell,
        sighting: Option<Sighting>,
    ) {
        let is_new = !self.has_seen(cell);
        let has_same_sighting = self.sightings.get(&cell) == sighting.as_ref();
        let has_same_ground =
            self.known.cells.get(cell) == terrain && self.passage.cells.get(cell) == passage;
        if !is_new && has_same_ground && has_same_sighting {
            return;
        }
        self.discoveries += 1;
        self.checksum = self.checksum.wrapping_add(cell_fingerprint(cell, is_new.into()));

        // At the limit of a level's size, the memory just stops growing.
        let _ = self.seen.set_all([(cell, Some(TerrainId::from_slot(0)))]);
        let _ = self.known.cells.set_all([(cell, terrain)]);
        let _ = self.passage.cells.set_all([(cell, passage)]);
        for neighbor in cell.neighbors() {
            if !self.has_seen(neighbor) {
                let _ = self.known.cells.set_all([(neighbor, terrain)]);
                let _ = self.passage.cells.set_all([(neighbor, terrain)]);
            }
        }
        if !has_same_sighting {
            let sightings = Arc::make_mut(&mut self.sightings);
            match sighting {
                Some(sighting) => sightings.insert(cell, sighting),
                None => sightings.remove(&cell),
            };
        }
    }

    /// Forgets some chunks of the map, as if they had never been seen.
    pub(in crate::sim) fn forget(&mut self, chunks: &[Hex]) {
        let blank = Cells::default();
        for &key in chunks {
            self.seen.copy_chunk(&blank, key);
            self.known.cells.copy_chunk(&blank, key);
            self.passage.cells.copy_chunk(&blank, key);
        }
        Arc::make_mut(&mut self.sightings).retain(|&cell, _| self.seen.has_chunk(locate(cell).0));
    }
}
