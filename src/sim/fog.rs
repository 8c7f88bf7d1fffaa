//! What each human team sees and remembers. Its cost follows the units' sight, not the level's size.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Sim;
use super::components::{Team, UnitId};
use super::ground::cell_word;
use super::roster::{Actor, Tag};
use crate::hex::{Hex, HexMap};
use crate::level::{Cells, Level, Mover, TerrainId};
use crate::nav::{can_see, field_of_view};
use crate::rules::Owner;

/// However keen its eyes, a unit lifts the fog no further than this.
pub(super) const MAX_SIGHT_CELLS: u32 = 64;

/// A thing, or a unit that never moves, as it was last seen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sighting {
    pub kind: Arc<str>,
    /// `None` for a thing.
    pub team: Option<Team>,
    is_solid: bool,
}

#[derive(Clone)]
struct Eye {
    at: Hex,
    sight_cells: u32,
    sees: Arc<[Hex]>,
}

#[derive(Clone)]
pub(crate) struct Fog {
    pub(super) team: Team,
    /// The level as it was last seen. An unseen cell beside a seen one copies it, so that the edge
    /// of the known world is not drawn as a coast.
    pub known: Level,
    /// The same for `Ground::passage`.
    pub(super) passage: Level,
    /// Painted wherever the team has ever seen.
    seen: Cells,
    /// How many eyes are on each cell. One that a trigger has revealed has an eye for good.
    watched: Arc<HexMap<u32>>,
    eyes: BTreeMap<UnitId, Eye>,
    pub sightings: Arc<BTreeMap<Hex, Sighting>>,
    /// The ground's `look` at the last update.
    look: u32,
    /// What an unseen cell is taken to cost each mover: the least that it could.
    hopes: [u8; 3],
    /// Rises whenever the team learns something about the ground.
    pub(super) discoveries: u32,
    pub(super) checksum: u64,
}

impl Fog {
    fn new(team: Team, level: &Level) -> Self {
        let (units, things) = (Arc::default(), Arc::default());
        let blank = Level { cells: Cells::default(), units, things, ..level.clone() };
        Self {
            team,
            passage: blank.clone(),
            known: blank,
            seen: Cells::default(),
            watched: Arc::default(),
            eyes: BTreeMap::new(),
            sightings: Arc::default(),
            look: u32::MAX,
            hopes: Mover::ALL.map(|mover| level.least_cost(mover) as u8),
            discoveries: 0,
            checksum: 0,
        }
    }

    /// A number that differs whenever what is seen or remembered does.
    pub fn stamp(&self) -> u64 {
        let eyes = self.eyes.values().map(|eye| cell_word(eye.at, eye.sees.len() as u64));
        eyes.fold(self.checksum ^ self.watched.len() as u64, u64::wrapping_add)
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

    pub(super) fn cost(&self, cell: Hex, mover: Mover) -> Option<u8> {
        if self.has_seen(cell) {
            self.passage.cost(cell, mover)
        } else {
            Some(self.hopes[mover as usize])
        }
    }

    pub(super) fn remembers_solid(&self, cell: Hex) -> bool {
        self.sightings.get(&cell).is_some_and(|sighting| sighting.is_solid)
    }

    fn update(&mut self, sim: &Sim) {
        let has_changed = std::mem::replace(&mut self.look, sim.ground.look) != sim.ground.look;
        let members = sim.roster.tagged(Tag::Team(self.team));
        // A fallen hero keeps its eye, so that the player can see what happened.
        let is_kept =
            |id: &UnitId| members.contains(id) || (sim.hero == Some(*id) && self.eyes.len() == 1);
        let lost: Vec<UnitId> = self.eyes.keys().copied().filter(|id| !is_kept(id)).collect();
        let mut closed: Vec<Eye> = lost.iter().filter_map(|id| self.eyes.remove(id)).collect();
        let mut opened = Vec::new();
        for unit in members.iter().filter_map(|&id| sim.roster.actor(id)) {
            let at = unit.body.standing_on();
            let sight_cells = sim.rules.kinds()[unit.kind].sight_cells.min(MAX_SIGHT_CELLS);
            let is_same = |eye: &Eye| (eye.at, eye.sight_cells) == (at, sight_cells);
            if has_changed || !self.eyes.get(&unit.id).is_some_and(is_same) {
                let sees: Arc<[Hex]> =
                    field_of_view(at, sight_cells, |cell| sim.ground.passage.blocks(cell)).into();
                closed
                    .extend(self.eyes.insert(unit.id, Eye { at, sight_cells, sees: sees.clone() }));
                opened.push(sees);
            }
        }
        if !has_changed && opened.is_empty() && closed.is_empty() {
            return;
        }
        let (watched, mut fresh) = (Arc::make_mut(&mut self.watched), Vec::new());
        for &cell in opened.iter().flat_map(|cells| cells.iter()) {
            let eyes = watched.entry(cell).or_default();
            fresh.extend((*eyes == 0).then_some(cell));
            *eyes += 1;
        }
        for cell in closed.iter().flat_map(|eye| eye.sees.iter()) {
            if watched.get_mut(cell).is_some_and(|eyes| std::mem::replace(eyes, *eyes - 1) == 1) {
                watched.remove(cell);
            }
        }
        if has_changed {
            fresh = watched.keys().copied().collect();
            fresh.sort_unstable();
        }
        self.look_at(sim, &fresh);
    }

    fn reveal(&mut self, sim: &Sim, cells: &[Hex]) {
        let watched = Arc::make_mut(&mut self.watched);
        // Its own bit, so that revealing a cell again and again changes nothing.
        cells.iter().for_each(|&cell| *watched.entry(cell).or_default() |= 1 << 31);
        self.look_at(sim, cells);
    }

    /// Brings the memory of some cells up to date.
    fn look_at(&mut self, sim: &Sim, cells: &[Hex]) {
        let (level, passage) = (&sim.ground.level, &sim.ground.passage);
        self.passage.palette = passage.palette.clone();
        for &cell in cells.iter().filter(|cell| cell.in_range()) {
            let (terrain, way, sighting) =
                (level.cells.get(cell), passage.cells.get(cell), sighting_at(sim, cell));
            let is_new = !self.has_seen(cell);
            let remembered = (
                self.known.cells.get(cell),
                self.passage.cells.get(cell),
                self.sightings.get(&cell),
            );
            if !is_new && remembered == (terrain, way, sighting.as_ref()) {
                continue;
            }
            self.discoveries += 1;
            self.checksum = self.checksum.wrapping_add(cell_word(cell, is_new.into()));
            let _ = self.seen.set_all([(cell, Some(TerrainId::from_slot(0)))]);
            let unseen = cell.neighbors().into_iter().filter(|&next| self.seen.get(next).is_none());
            let copies: Vec<(Hex, Option<TerrainId>)> =
                unseen.map(|next| (next, terrain)).collect();
            let _ = self.known.cells.set_all([(cell, terrain)].into_iter().chain(copies.clone()));
            let _ = self.passage.cells.set_all([(cell, way)].into_iter().chain(copies));
            match sighting {
                _ if self.sightings.get(&cell) == sighting.as_ref() => None,
                Some(sighting) => Arc::make_mut(&mut self.sightings).insert(cell, sighting),
                None => Arc::make_mut(&mut self.sightings).remove(&cell),
            };
        }
    }
}

fn sighting_at(sim: &Sim, cell: Hex) -> Option<Sighting> {
    let name = |kind: Owner| sim.rules.data().name_of(kind).into();
    let unit = sim.ground.holder(cell).and_then(|id| sim.roster.living(id));
    match unit.filter(|unit| !sim.rules.kinds()[unit.kind].can_move() && unit.body.cell == cell) {
        Some(unit) => Some(Sighting {
            kind: name(Owner::Kind(unit.kind)),
            team: Some(unit.team),
            is_solid: false,
        }),
        None => sim.ground.thing_at(cell).map(|thing| Sighting {
            kind: name(Owner::Thing(thing.kind)),
            team: None,
            is_solid: thing.solid,
        }),
    }
}

/// Gives each human team its fog, if the level has any. A place to build on is never hidden.
pub(super) fn descend(sim: &mut Sim) {
    let (level, teams) = (sim.level().clone(), sim.teams.clone());
    let mut old = std::mem::take(&mut sim.fogs);
    for team in teams.all().filter(|&team| level.story().has_fog && teams.is_human(team)) {
        let kept = old.extract_if(.., |fog| fog.team == team).next();
        sim.fogs.push(Fog { look: u32::MAX, ..kept.unwrap_or_else(|| Fog::new(team, &level)) });
    }
    update(sim);
    if let Some(area) = level.story().build_area().filter(|_| !level.story().for_sale.is_empty()) {
        reveal(sim, &Vec::from_iter(area.cells.iter().copied()));
    }
}

pub(super) fn update(sim: &mut Sim) {
    each_fog(sim, Fog::update);
}

pub(super) fn reveal(sim: &mut Sim, cells: &[Hex]) {
    each_fog(sim, |fog, sim| fog.reveal(sim, cells));
}

fn each_fog(sim: &mut Sim, change: impl Fn(&mut Fog, &Sim)) {
    let mut fogs = std::mem::take(&mut sim.fogs);
    fogs.iter_mut().for_each(|fog| change(fog, sim));
    sim.fogs = fogs;
}

impl Sim {
    /// `None` with no fog, and for a computer's team, which knows the lie of the land.
    pub(crate) fn fog_of(&self, team: Team) -> Option<&Fog> {
        self.fogs.iter().find(|fog| fog.team == team)
    }

    /// Whether fog lets a team know where a unit is.
    pub(super) fn is_seen_by(&self, team: Team, unit: &Actor) -> bool {
        if unit.team == team || !self.level().story().has_fog {
            return true;
        }
        let cell = unit.body.standing_on();
        self.fog_of(team).map_or_else(|| self.is_watched_by(team, cell), |fog| fog.shows(cell))
    }

    /// Whether any unit of a team has a cell in sight.
    pub(super) fn is_watched_by(&self, team: Team, cell: Hex) -> bool {
        let mut members =
            self.roster.tagged(Tag::Team(team)).iter().filter_map(|&id| self.roster.actor(id));
        members.any(|member| self.has_in_sight(&member, cell))
    }

    pub(super) fn has_in_sight(&self, unit: &Actor, cell: Hex) -> bool {
        let from = unit.body.standing_on();
        from.distance(cell) <= self.rules.kinds()[unit.kind].sight_cells
            && can_see(&self.ground.passage, from, cell)
    }
}
