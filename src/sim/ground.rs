//! The level, and what stands where: every change of cell goes through here.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::components::{Body, UnitId};
use super::hash::{Fingerprint, fingerprint};
use crate::hex::{Hex, HexMap};
use crate::level::{Cell, Level, Mover, Terrain, TerrainId};

/// A thing, as far as the ground cares.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fixture {
    pub id: UnitId,
    pub kind: usize,
    pub solid: bool,
    pub blocks: bool,
}

#[derive(Clone)]
pub(super) struct Ground {
    pub level: Level,
    /// The level with solid and blocking things painted in as terrain, so that paths, sight and
    /// blows need know nothing of things.
    pub passage: Level,
    pub things: Arc<BTreeMap<Hex, Fixture>>,
    /// The terrains that `passage` has gained, by the cell's own, `solid` and `blocks`.
    stand_ins: BTreeMap<(Cell, bool, bool), TerrainId>,
    /// A unit holds the cell that it is on or heading for, and the one that it is leaving.
    holders: HexMap<UnitId>,
    /// Who has crossed from which cell into which, since triggers last ran.
    pub steps: Vec<(UnitId, Hex, Hex)>,
    /// Rises when routes may no longer hold.
    pub version: u32,
    /// Rises when anything that fog remembers has changed.
    pub look: u32,
    /// A sum over the cells and things, which stands in for them in the game's hash.
    pub checksum: u64,
    /// What stood in for the cells in the first edition.
    pub strokes: Fingerprint,
}

impl Ground {
    pub fn new(level: &Level) -> Self {
        let words = level.palette.table(|cell| terrain_word(level, cell));
        let cells =
            level.cells.iter().map(|(at, id)| cell_word(at, words[TerrainId::number(Some(id))]));
        Self {
            level: level.clone(),
            passage: level.clone(),
            things: Arc::default(),
            stand_ins: BTreeMap::new(),
            holders: HexMap::default(),
            steps: Vec::new(),
            version: 0,
            look: 0,
            checksum: cells
                .fold(level.cost_of(None, Mover::Sail).unwrap_or(0).into(), u64::wrapping_add),
            strokes: Fingerprint::default(),
        }
    }

    /// The same ground with nobody on it.
    pub fn deserted(&self) -> Self {
        Self {
            level: self.level.clone(),
            passage: self.passage.clone(),
            things: self.things.clone(),
            stand_ins: self.stand_ins.clone(),
            holders: HexMap::default(),
            steps: Vec::new(),
            ..*self
        }
    }

    pub fn holder(&self, cell: Hex) -> Option<UnitId> {
        self.holders.get(&cell).copied()
    }

    pub fn thing_at(&self, cell: Hex) -> Option<Fixture> {
        self.things.get(&cell).copied()
    }

    pub fn cost(&self, cell: Hex, mover: Mover) -> Option<u8> {
        self.passage.cost(cell, mover).filter(|_| cell.in_range())
    }

    pub fn is_open(&self, cell: Hex, mover: Mover) -> bool {
        self.holder(cell).is_none() && self.cost(cell, mover).is_some()
    }

    /// In turns a unit passes through allies, whose cells stay theirs.
    pub fn hold(&mut self, cell: Hex, unit: UnitId) {
        self.holders.entry(cell).or_insert(unit);
    }

    pub fn release(&mut self, unit: UnitId, body: &Body) {
        self.let_go(body.cell, unit);
        self.let_go(body.standing_on(), unit);
    }

    /// Heads a body for its own cell or a neighbour, from wherever in its cell it is. That line
    /// stays within the two cells, since a hexagon's sides point at its neighbours' centres.
    pub fn head_for(&mut self, unit: UnitId, body: &mut Body, cell: Hex) {
        let here = body.standing_on();
        self.release(unit, body);
        self.hold(here, unit);
        self.hold(cell, unit);
        body.offset += (body.cell - cell).center();
        (body.cell, body.leaving) = (cell, (cell != here).then_some(here));
    }

    /// Lets go of the cell behind a body once its centre is over the border.
    pub fn cross_border(&mut self, unit: UnitId, body: &mut Body) {
        let Some(behind) = body.leaving else { return };
        if body.offset.length_squared()
            <= body.offset.distance_squared((behind - body.cell).center())
        {
            self.let_go(behind, unit);
            self.steps.push((unit, behind, body.cell));
            body.leaving = None;
        }
    }

    /// Makes a cell a unit's own at once, and leaves its body to walk there.
    pub fn hand_over(&mut self, unit: UnitId, body: &mut Body, cell: Hex) {
        let from = body.standing_on();
        self.release(unit, body);
        self.holders.insert(cell, unit);
        self.steps.extend((from != cell).then_some((unit, from, cell)));
        body.offset += (body.cell - cell).center();
        (body.cell, body.leaving, body.next) = (cell, None, None);
    }

    pub fn teleport(&mut self, unit: UnitId, body: &mut Body, cell: Hex) {
        self.hand_over(unit, body, cell);
        *body = Body::new(cell, body.facing, body.mover);
    }

    /// Returns whether any cell changed.
    pub fn paint(&mut self, cells: &[Hex], terrain: Cell) -> bool {
        let (cost, mut has_changed) = (self.level.cost_of(terrain, Mover::Both), false);
        for &cell in cells {
            self.strokes.add(&[cell.q as u64, cell.r as u64, cost.unwrap_or_default().into()]);
            has_changed |= self.set(cell, terrain);
        }
        has_changed
    }

    /// Raises or sinks an island.
    pub fn reshape(&mut self, cells: impl Iterator<Item = (Hex, Cell)>) {
        self.version +=
            u32::from(cells.filter(|&(cell, terrain)| self.set(cell, terrain)).count() > 0);
    }

    /// At the level's size limit a stroke just ends early, as it does in the editor.
    fn set(&mut self, cell: Hex, terrain: Cell) -> bool {
        let old = self.level.cells.get(cell);
        let is_set = old != terrain && self.level.paint([cell], terrain).is_ok();
        if is_set {
            let word = |it: Cell| it.map_or(0, |_| cell_word(cell, terrain_word(&self.level, it)));
            self.checksum = self.checksum.wrapping_sub(word(old)).wrapping_add(word(terrain));
            self.repave(cell);
        }
        is_set
    }

    pub fn set_thing(&mut self, cell: Hex, thing: Option<Fixture>) {
        let things = Arc::make_mut(&mut self.things);
        let old = match thing {
            Some(thing) => things.insert(cell, thing),
            None => things.remove(&cell),
        };
        let word = |it: Option<Fixture>| {
            it.map_or(0, |it| cell_word(cell, fingerprint(&[it.id.0.into(), it.kind as u64])))
        };
        self.checksum = self.checksum.wrapping_sub(word(old)).wrapping_add(word(thing));
        self.version += u32::from(old.into_iter().chain(thing).any(|it| it.solid));
        self.repave(cell);
    }

    fn let_go(&mut self, cell: Hex, unit: UnitId) {
        if self.holder(cell) == Some(unit) {
            self.holders.remove(&cell);
        }
    }

    /// Works out one cell of `passage` afresh.
    fn repave(&mut self, cell: Hex) {
        let own = self.level.cells.get(cell);
        let value = match self.thing_at(cell).filter(|thing| thing.solid || thing.blocks) {
            None => own,
            Some(Fixture { solid, blocks, .. }) => {
                let stand_in = self.stand_ins.entry((own, solid, blocks)).or_insert_with(|| {
                    let cost = |mover| self.level.cost(cell, mover).filter(|_| !solid).unwrap_or(0);
                    let terrain = Terrain::new("", [0; 3]).walkable(cost(Mover::Walk));
                    let blocks = blocks || self.level.blocks(cell);
                    let terrain = Terrain { blocks, ..terrain.sailable(cost(Mover::Sail)) };
                    self.passage.palette.push_unchecked(terrain)
                });
                Some(*stand_in)
            }
        };
        let _ = self.passage.cells.set_all([(cell, value)]);
        self.look += 1;
    }
}

/// All that the game takes from a terrain. Its id will not do, since saving may renumber it.
fn terrain_word(level: &Level, cell: Cell) -> u64 {
    let terrain = cell.and_then(|id| level.palette.get(id));
    let cost = |mover| level.cost_of(cell, mover).unwrap_or(0).into();
    let (blocks, cover) = terrain.map_or((false, 0), |it| (it.blocks, it.cover_percent));
    fingerprint(&[cost(Mover::Walk), cost(Mover::Sail), blocks.into(), cover.into()])
}

pub(super) fn cell_word(cell: Hex, word: u64) -> u64 {
    fingerprint(&[u64::from(cell.q as u32) << 32 | u64::from(cell.r as u32), word])
}
