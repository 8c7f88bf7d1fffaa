//! The memory that path searches use, and how much searching a tick may still do.
//!
//! Work is limited by a count of cells and never by time, so that replays hold on any machine.

use std::num::NonZeroU8;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::components::Mobility;
use super::ground::{Ground, OwnCosts};
use crate::hex::Hex;
use crate::level::{Level, Mover, Palette};
use crate::nav::{CostField, PathError, Pathfinder};
use crate::sim::ids::UnitId;

/// The cells that one of the game's searches may visit: enough to cross a level of a million.
pub(crate) const SEARCH_BUDGET: u32 = 2_000_000;
/// The cells that a search under the pointer visits in one frame.
pub(crate) const CELLS_PER_FRAME: u32 = 50_000;
/// The most cells that a search among units or through fog visits.
pub(in crate::sim) const LOCAL_BUDGET: u32 = 40_000;
/// The cells that brains may search in a tick.
const CREDIT_PER_TICK: i64 = 12_000;
/// How many of `Pathfinder`'s cells one of `Explored`'s takes the time of.
const LOCAL_CELL_PRICE: i64 = 8;

/// No result depends on this memory, so clones of a game share it.
#[derive(Default)]
pub(in crate::sim) struct Scratch {
    finders: FxHashMap<Mobility, Pathfinder>,
    palettes: FxHashMap<Mobility, SpecialPalette>,
    /// How far the long search has got. A clone that finds another's here starts again.
    pub voyage: Option<(Pathfinder, VoyageQuestion)>,
    /// The first edition's cost field for each mover, with the level, cell and budget that it is for.
    pub chase_fields: FxHashMap<Mover, (CostField, Level, (Hex, u32))>,
}

/// A palette with a kind's own costs in it, and what it was made from.
struct SpecialPalette {
    palette: Palette,
    base: Palette,
    own_costs: Arc<Vec<OwnCosts>>,
}

/// A search that is too long for one tick.
#[derive(Clone)]
pub(in crate::sim) struct VoyageQuestion {
    pub level: Level,
    /// The way to move on that level, which has any special costs in its palette.
    pub mover: Mover,
    pub from: Hex,
    pub to: Hex,
}

#[derive(Clone)]
pub(in crate::sim) struct Voyage {
    pub question: VoyageQuestion,
    pub mobility: Mobility,
    /// The asker's own goal, which may be a solid thing beside the search's.
    pub goal: Hex,
    pub asker: UnitId,
    pub is_humans: bool,
    pub route_version: u32,
    pub cells_allowed: u32,
}

#[derive(Clone)]
pub(in crate::sim) struct FoundVoyage {
    pub mobility: Mobility,
    pub start: Hex,
    pub end: Hex,
    pub goal: Hex,
    pub cells: Result<Arc<[Hex]>, PathError>,
    pub route_version: u32,
    pub tick: u32,
}

#[derive(Clone, Default)]
pub(in crate::sim) struct Searches {
    scratch: Arc<Mutex<Scratch>>,
    /// The cells that may still be searched. A long search leaves it below 0.
    pub credit: i64,
    pub voyage: Option<Box<Voyage>>,
    pub found_voyage: Option<FoundVoyage>,
    /// For each mover, the cell and budget that the first edition's chasers last asked for.
    pub chase: [Option<(Hex, u32)>; 3],
}

impl Searches {
    pub fn scratch(&self) -> MutexGuard<'_, Scratch> {
        self.scratch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The same memory, with no search going on.
    pub fn for_a_trial(&self) -> Self {
        Self { scratch: self.scratch.clone(), credit: self.credit, ..Self::default() }
    }

    /// Takes another's memory for its own, so that threads need not wait for each other's.
    pub fn share_scratch_with(&mut self, other: &Self) {
        self.scratch = other.scratch.clone();
    }

    /// Lends out a pathfinder, with the level that it should search.
    pub fn with_finder<T>(
        &self,
        ground: &Ground,
        mobility: Mobility,
        task: impl FnOnce(&mut Pathfinder, &Level) -> T,
    ) -> T {
        let special = mobility.special_kind.map(|_| self.passage_for(ground, mobility));
        let (level, mover) = match &special {
            Some((level, mover)) => (level, *mover),
            None => (&*ground.passage, mobility.mover),
        };
        let mut scratch = self.scratch();
        let key = Mobility { mover, ..mobility };
        let finder = scratch.finders.entry(key);
        task(finder.or_insert_with(|| Pathfinder::new(mover).with_budget(SEARCH_BUDGET)), level)
    }

    /// A level and a plain way to move on it, which together cost what a mobility's steps do.
    pub fn passage_for(&self, ground: &Ground, mobility: Mobility) -> (Level, Mover) {
        let mut level = (*ground.passage).clone();
        if mobility.special_kind.is_none() {
            return (level, mobility.mover);
        }
        let mut scratch = self.scratch();
        let is_current = |known: &SpecialPalette| {
            known.base.is_clone_of(&level.palette)
                && Arc::ptr_eq(&known.own_costs, &ground.own_costs)
        };
        if !scratch.palettes.get(&mobility).is_some_and(is_current) {
            let palette = ground.palette_for(mobility);
            let base = level.palette.clone();
            let own_costs = ground.own_costs.clone();
            scratch.palettes.insert(mobility, SpecialPalette { palette, base, own_costs });
        }
        level.palette = scratch.palettes[&mobility].palette.clone();
        match ground.passing_cost(None, mobility).and_then(NonZeroU8::new) {
            Some(sea_cost) => {
                level.settings.sea_cost = sea_cost;
                (level, Mover::Both)
            }
            None => (level, Mover::Walk),
        }
    }

    /// Brains stop searching first, so that a human's orders seldom wait.
    pub fn is_spent(&self, is_own_idea: bool) -> bool {
        let least = if is_own_idea { 0 } else { -2 * CREDIT_PER_TICK };
        self.credit <= least
    }

    /// A brain's way round a crowd mostly fails, so such ways get only the first of a tick's credit.
    pub fn has_little_to_spare(&self) -> bool {
        self.credit <= CREDIT_PER_TICK * 3 / 4
    }

    /// A long search is paid off over the next ticks, but holds the others up for at most ten.
    pub fn renew_credit(&mut self) {
        self.credit = (self.credit + CREDIT_PER_TICK).clamp(-10 * CREDIT_PER_TICK, CREDIT_PER_TICK);
    }

    pub fn pay(&mut self, cost: &SearchCost) {
        self.credit -= cost.cells;
    }
}

/// The work that some searches have done, to be taken off the credit.
#[derive(Default)]
pub(in crate::sim) struct SearchCost {
    pub cells: i64,
    /// The most cells that any one search may visit, if there is such a limit.
    pub cap: Option<u32>,
    pub has_hit_cap: bool,
}

impl SearchCost {
    /// For a search by `Explored`.
    pub fn add_local(&mut self, cells: u32) {
        self.cells += LOCAL_CELL_PRICE * i64::from(cells);
    }
}
