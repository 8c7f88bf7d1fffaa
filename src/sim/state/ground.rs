//! The level, and what stands where. Every change of cell goes through here.

use std::num::NonZeroU8;
use std::sync::Arc;

use super::components::{Body, Mobility};
use super::things::{Thing, Things};
use crate::fingerprint::{Fingerprint, cell_fingerprint, fingerprint, scrambled};
use crate::hex::{Hex, HexMap};
use crate::level::{Cell, Level, Mover, Palette, Terrain, TerrainId};
use crate::rules::Rules;
use crate::sim::ids::UnitId;
use crate::trigger::names;

/// What any painted cell costs a unit that flies.
const FLIGHT_COST: u8 = 3;

/// A unit or a thing has passed from one cell into another.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Crossing {
    pub piece: UnitId,
    pub from: Hex,
    pub to: Hex,
    pub cause: CrossingCause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum CrossingCause {
    OwnWill,
    /// It was knocked back, pushed or moved.
    Forced,
}

/// A unit or a thing was knocked or pushed toward a cell that it could not enter.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Bump {
    pub piece: UnitId,
    pub cell: Hex,
}

/// A terrain that only [`Ground::passage`] has: a cell's own, with a thing on it.
#[derive(Clone, Copy, PartialEq)]
struct StandIn {
    id: TerrainId,
    own: Cell,
    is_solid: bool,
    blocks: bool,
}

/// A kind's own `costs`. A cost of 0 keeps it out.
pub(super) type OwnCosts = Vec<(Cell, u8)>;

#[derive(Clone)]
pub(in crate::sim) struct Ground {
    pub level: Arc<Level>,
    /// The level with solid and blocking things painted in as terrain, so that paths, sight and
    /// blows need know nothing of things.
    pub passage: Arc<Level>,
    pub things: Arc<Things>,
    stand_ins: Arc<Vec<StandIn>>,
    /// For each kind of unit.
    pub(super) own_costs: Arc<Vec<OwnCosts>>,
    /// A unit holds the cell that it is on or heading for, and the one that it is leaving.
    holders: HexMap<UnitId>,
    /// Since triggers last ran.
    pub crossings: Vec<Crossing>,
    pub bumps: Vec<Bump>,
    /// Rises when routes may no longer hold.
    pub route_version: u32,
    /// Rises when anything that fog remembers has changed.
    pub look_version: u32,
    /// A sum over the cells, which stands in for them in the game's hash.
    pub terrain_checksum: u64,
    /// The same for which terrain each cell has, where two play alike. It counts only changes.
    pub repaint_checksum: u64,
    /// What stood in for the cells in the hashes of the old editions.
    pub strokes: Fingerprint,
}

impl Ground {
    pub fn new(level: &Level, rules: &Rules) -> Self {
        let words = level.palette.table(|cell| terrain_fingerprint(level, cell));
        let mut terrain_checksum: u64 = level.cost_of(None, Mover::Sail).unwrap_or(0).into();
        for (cell, terrain) in level.cells.iter() {
            let word = cell_fingerprint(cell, words[TerrainId::number(Some(terrain))]);
            terrain_checksum = terrain_checksum.wrapping_add(word);
        }
        let mut ground = Self {
            level: Arc::new(level.clone()),
            passage: Arc::new(level.clone()),
            things: Arc::default(),
            stand_ins: Arc::default(),
            own_costs: Arc::default(),
            holders: HexMap::default(),
            crossings: Vec::new(),
            bumps: Vec::new(),
            route_version: 0,
            look_version: 0,
            terrain_checksum,
            repaint_checksum: 0,
            strokes: Fingerprint::default(),
        };
        ground.look_up_own_costs(rules);
        ground
    }

    /// The rules serve many levels, so a kind may name a terrain that this one lacks.
    pub fn look_up_own_costs(&mut self, rules: &Rules) {
        let mut all = Vec::new();
        for kind in rules.kinds() {
            let mut own = OwnCosts::new();
            for (name, &cost) in &kind.costs {
                match self.level.terrain_like(name) {
                    Some(terrain) => own.push((Some(terrain), cost as u8)),
                    None if names::same(name, "sea") && !self.level.settings.is_void => {
                        own.push((None, cost as u8));
                    }
                    None => {}
                }
            }
            all.push(own);
        }
        self.own_costs = Arc::new(all);
    }

    /// The same ground with no unit on it.
    pub fn deserted(&self) -> Self {
        Self {
            level: self.level.clone(),
            passage: self.passage.clone(),
            things: self.things.clone(),
            stand_ins: self.stand_ins.clone(),
            own_costs: self.own_costs.clone(),
            holders: HexMap::default(),
            crossings: Vec::new(),
            bumps: Vec::new(),
            ..*self
        }
    }

    pub fn holder(&self, cell: Hex) -> Option<UnitId> {
        self.holders.get(&cell).copied()
    }

    /// What it costs to stand on a terrain, things aside. `None` if that cannot be done.
    pub fn terrain_cost(&self, terrain: Cell, mobility: Mobility) -> Option<u8> {
        if let Some(kind) = mobility.special_kind {
            let mut own_costs = self.own_costs[usize::from(kind)].iter();
            if let Some(&(_, cost)) = own_costs.find(|(named, _)| *named == terrain) {
                return NonZeroU8::new(cost).map(NonZeroU8::get);
            }
        }
        self.level.cost_of(terrain, mobility.mover)
    }

    /// What it costs to stand on a cell that has this terrain in a passage: this one, or fog's copy.
    pub fn passage_cost(&self, terrain: Cell, mobility: Mobility) -> Option<u8> {
        if mobility.special_kind.is_none() {
            return self.passage.cost_of(terrain, mobility.mover);
        }
        match self.stand_in(terrain) {
            Some(stand_in) if stand_in.is_solid => None,
            Some(stand_in) => self.terrain_cost(stand_in.own, mobility),
            None => self.terrain_cost(terrain, mobility),
        }
    }

    /// The same for passing through, which differs only for a unit that flies.
    pub fn passing_cost(&self, terrain: Cell, mobility: Mobility) -> Option<u8> {
        if mobility.flies && self.stand_in(terrain).map_or(terrain, |it| it.own).is_some() {
            return Some(FLIGHT_COST);
        }
        self.passage_cost(terrain, mobility)
    }

    fn stand_in(&self, terrain: Cell) -> Option<&StandIn> {
        self.stand_ins.iter().find(|stand_in| Some(stand_in.id) == terrain)
    }

    /// Whether a unit could stay on a cell, if no other were there.
    pub fn can_stand(&self, cell: Hex, mobility: Mobility) -> bool {
        cell.in_range() && self.passage_cost(self.passage.cells.get(cell), mobility).is_some()
    }

    /// What a step into a cell costs, if it can be made.
    pub fn step_cost(&self, cell: Hex, mobility: Mobility) -> Option<u8> {
        self.passing_cost(self.passage.cells.get(cell), mobility).filter(|_| cell.in_range())
    }

    /// What a step costs that has begun already, whatever thing has come onto its cell since.
    pub fn cost_of_step_in_progress(&self, cell: Hex, mobility: Mobility) -> Option<u8> {
        match self.level.cells.get(cell) {
            Some(_) if mobility.flies => Some(FLIGHT_COST),
            terrain => self.terrain_cost(terrain, mobility),
        }
    }

    /// The least that any step can cost.
    pub fn least_cost(&self, mobility: Mobility) -> u32 {
        if mobility.special_kind.is_none() {
            return self.passage.least_cost(mobility.mover);
        }
        let costs = self.passage.palette.table(|terrain| self.passing_cost(terrain, mobility));
        costs.into_iter().flatten().min().unwrap_or(1).into()
    }

    /// The passage's palette with a special kind's costs in it, as costs to walk.
    pub(super) fn palette_for(&self, mobility: Mobility) -> Palette {
        let mut palette = self.passage.palette.clone();
        for (id, _) in self.passage.terrains() {
            let cost = self.passing_cost(Some(id), mobility).unwrap_or(0);
            palette.set(id, Some(Terrain::new("", [0; 3]).walkable(cost)));
        }
        palette
    }

    /// Whether a unit could stay on a cell now.
    pub fn is_open(&self, cell: Hex, mobility: Mobility) -> bool {
        self.holder(cell).is_none() && self.can_stand(cell, mobility)
    }

    /// Whether a unit could step into a cell now. One that flies passes over others.
    pub fn may_enter(&self, cell: Hex, mobility: Mobility) -> bool {
        if mobility.flies {
            self.step_cost(cell, mobility).is_some()
        } else {
            self.is_open(cell, mobility)
        }
    }

    /// A unit that passes through or over another leaves that one's cell with it.
    pub fn hold(&mut self, cell: Hex, unit: UnitId) {
        self.holders.entry(cell).or_insert(unit);
    }

    pub fn release(&mut self, unit: UnitId, body: &Body) {
        self.let_go(body.cell, unit);
        self.let_go(body.standing_on(), unit);
    }

    fn let_go(&mut self, cell: Hex, unit: UnitId) {
        if self.holder(cell) == Some(unit) {
            self.holders.remove(&cell);
        }
    }

    /// Heads a body for its own cell or a neighbour, from wherever in its cell it is. That line
    /// stays within the two cells, since a hexagon's sides point at its neighbours' centres.
    pub fn head_for(&mut self, unit: UnitId, body: &mut Body, cell: Hex) {
        let here = body.standing_on();
        self.release(unit, body);
        self.hold(here, unit);
        self.hold(cell, unit);
        body.offset += (body.cell - cell).center();
        body.cell = cell;
        body.leaving = (cell != here).then_some(here);
    }

    /// Lets go of the cell behind a body once its centre is over the border. Returns whether it did.
    pub fn cross_border(&mut self, unit: UnitId, body: &mut Body) -> bool {
        let Some(behind) = body.leaving else { return false };
        let to_behind = body.offset.distance_squared((behind - body.cell).center());
        if body.offset.length_squared() > to_behind {
            return false;
        }
        let is_knocked = body.shove.is_some_and(|shove| shove.is_knockback);
        let cause = if is_knocked { CrossingCause::Forced } else { CrossingCause::OwnWill };
        self.let_go(behind, unit);
        self.crossings.push(Crossing { piece: unit, from: behind, to: body.cell, cause });
        body.leaving = None;
        true
    }

    /// Makes a cell a unit's own at once, and leaves its body to walk there.
    pub fn hand_over(&mut self, unit: UnitId, body: &mut Body, cell: Hex, cause: CrossingCause) {
        let from = body.standing_on();
        self.release(unit, body);
        self.holders.insert(cell, unit);
        if from != cell {
            self.crossings.push(Crossing { piece: unit, from, to: cell, cause });
        }
        body.offset += (body.cell - cell).center();
        body.cell = cell;
        body.leaving = None;
        body.next = None;
    }

    pub fn teleport(&mut self, unit: UnitId, body: &mut Body, cell: Hex) {
        self.hand_over(unit, body, cell, CrossingCause::Forced);
        *body = Body::new(cell, body.facing, body.mobility);
    }

    /// Returns whether any cell changed.
    pub fn paint(&mut self, cells: &[Hex], terrain: Cell) -> bool {
        let cost = self.level.cost_of(terrain, Mover::Both).unwrap_or(0);
        let mut has_changed = false;
        for &cell in cells {
            self.strokes.add(&[cell.q as u64, cell.r as u64, cost.into()]);
            has_changed |= self.set_terrain(cell, terrain);
        }
        has_changed
    }

    /// Raises or sinks an island, or brings a room's ground back.
    pub fn reshape(&mut self, cells: &[(Hex, Cell)]) {
        let mut has_changed = false;
        for &(cell, terrain) in cells {
            has_changed |= self.set_terrain(cell, terrain);
        }
        self.route_version += u32::from(has_changed);
    }

    /// At the level's size limit a stroke just ends early, as it does in the editor.
    fn set_terrain(&mut self, cell: Hex, terrain: Cell) -> bool {
        let old = self.level.cells.get(cell);
        if old == terrain || Arc::make_mut(&mut self.level).paint([cell], terrain).is_err() {
            return false;
        }
        let level = &self.level;
        let by_play =
            |it: Cell| it.map_or(0, |_| cell_fingerprint(cell, terrain_fingerprint(level, it)));
        let by_name = |it: Cell| scrambled(cell_fingerprint(cell, name_fingerprint(level, it)));
        self.terrain_checksum =
            self.terrain_checksum.wrapping_sub(by_play(old)).wrapping_add(by_play(terrain));
        self.repaint_checksum =
            self.repaint_checksum.wrapping_sub(by_name(old)).wrapping_add(by_name(terrain));
        self.update_passage(cell);
        true
    }

    pub fn add_thing(&mut self, thing: Thing) {
        self.replace_thing(None, thing);
    }

    /// Puts a thing in the place of another on the same cell.
    pub fn replace_thing(&mut self, old: Option<UnitId>, thing: Thing) {
        let things = Arc::make_mut(&mut self.things);
        let was_solid = old.and_then(|id| things.remove(id)).is_some_and(|old| old.is_solid);
        let cell = thing.cell;
        self.route_version += u32::from(was_solid || thing.is_solid);
        things.insert(thing);
        self.update_passage(cell);
    }

    pub fn remove_thing(&mut self, id: UnitId) -> Option<Thing> {
        let thing = Arc::make_mut(&mut self.things).remove(id)?;
        self.route_version += u32::from(thing.is_solid);
        self.update_passage(thing.cell);
        Some(thing)
    }

    pub fn move_thing(&mut self, id: UnitId, to: Hex) {
        let Some(thing) = self.things.get(id) else { return };
        let from = thing.cell;
        // Once for the cell that is left, and once for the one that is entered.
        self.route_version += 2 * u32::from(thing.is_solid);
        Arc::make_mut(&mut self.things).update(id, |thing| thing.cell = to);
        self.update_passage(from);
        self.update_passage(to);
    }

    /// For a change of its team or its counters.
    pub fn update_thing(&mut self, id: UnitId, change: impl FnOnce(&mut Thing)) {
        Arc::make_mut(&mut self.things).update(id, change);
    }

    /// Works out one cell of `passage` afresh.
    fn update_passage(&mut self, cell: Hex) {
        let own = self.level.cells.get(cell);
        let is_solid = self.things.has_solid_at(cell);
        let blocks = self.things.all_at(cell).any(|thing| thing.blocks);
        let terrain =
            if is_solid || blocks { Some(self.stand_in_for(own, is_solid, blocks)) } else { own };
        if self.passage.cells.get(cell) != terrain {
            let _ = Arc::make_mut(&mut self.passage).cells.set_all([(cell, terrain)]);
        }
        self.look_version += 1;
    }

    fn stand_in_for(&mut self, own: Cell, is_solid: bool, blocks: bool) -> TerrainId {
        let is_wanted =
            |it: &&StandIn| it.own == own && it.is_solid == is_solid && it.blocks == blocks;
        if let Some(stand_in) = self.stand_ins.iter().find(is_wanted) {
            return stand_in.id;
        }
        let cost =
            |mover: Mover| if is_solid { 0 } else { self.level.cost_of(own, mover).unwrap_or(0) };
        let own_terrain = own.and_then(|id| self.level.palette.get(id));
        let mut terrain =
            Terrain::new("", [0; 3]).walkable(cost(Mover::Walk)).sailable(cost(Mover::Sail));
        terrain.blocks = blocks || own_terrain.is_some_and(|terrain| terrain.blocks);
        let id = Arc::make_mut(&mut self.passage).palette.push_unchecked(terrain);
        Arc::make_mut(&mut self.stand_ins).push(StandIn { id, own, is_solid, blocks });
        id
    }
}

/// All that movement and blows take from a terrain. Its id will not do, since saving may renumber it.
fn terrain_fingerprint(level: &Level, cell: Cell) -> u64 {
    let terrain = cell.and_then(|id| level.palette.get(id));
    let cost = |mover: Mover| u64::from(level.cost_of(cell, mover).unwrap_or(0));
    let blocks = terrain.is_some_and(|terrain| terrain.blocks);
    let cover_percent = terrain.map_or(0, |terrain| terrain.cover_percent);
    fingerprint(&[cost(Mover::Walk), cost(Mover::Sail), blocks.into(), cover_percent.into()])
}

fn name_fingerprint(level: &Level, cell: Cell) -> u64 {
    let terrain = cell.and_then(|id| level.palette.get(id));
    terrain.map_or(0, |terrain| crate::fingerprint::text_fingerprint(&terrain.name))
}
