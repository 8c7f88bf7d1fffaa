//! Where the bot goes next when it is not fighting.

use rustc_hash::FxHashMap;

use super::temper::Temper;
use super::ways;
use crate::hex::{Hex, HexSet};
use crate::sim::{Bait, Lure, Promise, Sim, Team, UnitId, range_cells};

/// How much farther away each failed try makes a lure seem.
const CELLS_PER_TRY: u32 = 50;
/// The most cells that it sends a unit along at once, since the game's own path may stray from its plan.
const LEG_CELLS: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub bait: Bait,
    pub cell: Hex,
    pub seeker: UnitId,
}

/// The next part of an errand's way.
pub(super) struct Leg {
    /// In order.
    pub cells: Vec<Hex>,
    /// Whether an order for the errand itself would do.
    pub is_last: bool,
}

#[derive(Default)]
pub(super) struct Errands {
    current: Option<Bait>,
    tries: FxHashMap<Bait, u32>,
    traps: HexSet,
}

impl Errands {
    /// It keeps to the one that it is on, for as long as that can be done.
    pub fn choose(&mut self, sim: &Sim, team: Team, temper: &Temper) -> Option<Errand> {
        let mut lures = sim.lures(team);
        let is_trap = |it: &&Lure| it.promise == Promise::Harm;
        let shunned: Vec<Bait> = lures.iter().filter(is_trap).map(|it| it.bait).collect();
        let stepped_on =
            lures.iter().filter(is_trap).filter(|it| !matches!(it.bait, Bait::Strike(_)));
        self.traps = stepped_on.flat_map(|it| it.cells.iter().copied()).collect();
        lures.extend(foes_as_lures(sim, team));
        lures.retain(|it| !shunned.contains(&it.bait) && is_open_to(sim, team, it));
        let rated = lures.iter().filter_map(|lure| {
            let seeker = sim.unit(lure.seeker)?;
            let cell = nearest_reachable(sim, lure, seeker.cell())?;
            let health_percent = 100 * u64::from(seeker.health()) / u64::from(seeker.max_health());
            let reluctance = match lure.promise {
                Promise::Healing if health_percent < 65 => 0,
                Promise::Healing => 120,
                Promise::Progress => 3,
                Promise::Victory => temper.greed_cells,
                Promise::Surprise | Promise::Harm => 15,
            };
            let tries = self.tries.get(&lure.bait).copied().unwrap_or(0);
            let cells = cell.distance(seeker.cell()) + reluctance + CELLS_PER_TRY * tries;
            let errand = Errand { bait: lure.bait, cell, seeker: lure.seeker };
            Some(((Some(lure.bait) != self.current, cells), errand))
        });
        let errand = rated.min_by_key(|&(rank, _)| rank).map(|(_, errand)| errand);
        self.current = errand.map(|it| it.bait);
        errand
    }

    /// It has been done, or has come to nothing. If its lure is still there, others now come first.
    pub fn close(&mut self) {
        if let Some(bait) = self.current.take() {
            *self.tries.entry(bait).or_default() += 1;
        }
    }

    /// Lets it choose afresh, as after a fight.
    pub fn suspend(&mut self) {
        self.current = None;
    }

    pub fn next_leg(&self, sim: &Sim, errand: &Errand) -> Leg {
        let ends = sim.unit(errand.seeker).map(|it| (it.data.moves, [it.cell(), errand.cell]));
        let way = ends.and_then(|(mover, ends)| ways::plan(sim, mover, ends, &self.traps));
        let mut cells = way.unwrap_or_default();
        let is_by_a_trap = |cell: &Hex| cell.within(1).any(|it| self.traps.contains(&it));
        // In fog the game plans by what it remembers, and a door may have opened since.
        let fog = sim.unit(errand.seeker).and_then(|it| sim.fog_of(it.team));
        let is_doubtful = |cell: &Hex| is_by_a_trap(cell) || fog.is_some_and(|it| !it.shows(*cell));
        let safe = cells.iter().take(LEG_CELLS).position(is_doubtful).unwrap_or(LEG_CELLS).max(1);
        let is_last = cells.len() <= safe;
        cells.truncate(safe);
        Leg { cells, is_last }
    }
}

fn foes_as_lures(sim: &Sim, team: Team) -> Vec<Lure> {
    let is_armed = |id: &UnitId| {
        sim.unit(*id).is_some_and(|it| it.data.can_move() && !it.data.attacks.is_empty())
    };
    let Some(seeker) = sim.members(team).find(is_armed) else { return Vec::new() };
    let promise = if sim.is_won_by_last_foe() { Promise::Progress } else { Promise::Surprise };
    let foes = sim.units().filter(|it| it.health() > 0 && sim.are_foes(team, it.team));
    foes.map(|it| Lure { bait: Bait::Strike(it.id()), cells: vec![it.cell()], promise, seeker })
        .collect()
}

/// It strikes no friend, and does not walk up to itself.
fn is_open_to(sim: &Sim, team: Team, lure: &Lure) -> bool {
    match lure.bait {
        Bait::Strike(id) => sim.unit(id).is_none_or(|it| sim.are_foes(team, it.team)),
        Bait::Touch(id) => id != lure.seeker,
        Bait::Place(_) | Bait::Goal => true,
    }
}

fn nearest_reachable(sim: &Sim, lure: &Lure, from: Hex) -> Option<Hex> {
    let slack = match lure.bait {
        Bait::Strike(_) => range_cells(sim.unit(lure.seeker)?.data).min(6),
        Bait::Touch(id) => {
            let is_solid = |cell: &Hex| sim.thing_at(*cell).is_some_and(|it| it.data.solid);
            u32::from(sim.unit(id).is_some() || lure.cells.iter().any(is_solid))
        }
        Bait::Place(_) | Bait::Goal => 0,
    };
    let is_reachable = |cell: &Hex| cell.within(slack).any(|it| sim.can_get_to(lure.seeker, it));
    lure.cells.iter().copied().filter(is_reachable).min_by_key(|cell| cell.distance(from))
}
