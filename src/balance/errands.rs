//! Where the bot goes next when it is not fighting.

use rustc_hash::{FxHashMap, FxHashSet};

use super::personality::Personality;
use super::ways;
use crate::hex::{Hex, HexSet};
use crate::logic::TeamId;
use crate::sim::{
    Interaction, Payoff, PointOfInterest, Sim, TICKS_PER_SECOND, UnitId, range_cells,
};

// The bot goes to what seems nearest. Each of these makes a point of interest seem farther away.
const PROGRESS_CELLS: u32 = 3;
/// For a trigger that may do good or harm.
const GAMBLE_CELLS: u32 = 15;
const DOOR_CELLS: u32 = 45;
/// For each time that it has been in the room behind a door.
const CELLS_PER_VISIT: u32 = 100;
const NEEDLESS_HEALING_CELLS: u32 = 120;
/// For each try that has failed.
const CELLS_PER_TRY: u32 = 50;
/// The most cells that it sends a unit along at once, since the game's own path may stray from its plan.
const LEG_CELLS: usize = 10;
/// Of the coins or traps that one trigger is about, it thinks of this many of the nearest.
const MOST_PER_TRIGGER: usize = 16;
/// For how long it forgets a piece that no way leads to, so that farther ones get their turn.
const FORGET_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// Below this share of its health, a unit goes to be healed before anything else.
const HURT_PERCENT: u64 = 65;

#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub interaction: Interaction,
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
    current: Option<Interaction>,
    tries: FxHashMap<Interaction, u32>,
    /// Each with the tick at which it is thought of again.
    forgotten: FxHashMap<Interaction, u32>,
    traps: HexSet,
    /// How often it has gone through a door into each file.
    door_visits: FxHashMap<String, u32>,
}

impl Errands {
    /// What it knows of doors is all that it takes into another level.
    pub fn after_leaving_for(&mut self, file: &str) -> Self {
        let mut door_visits = std::mem::take(&mut self.door_visits);
        *door_visits.entry(file.to_owned()).or_default() += 1;
        Self { door_visits, ..Self::default() }
    }

    /// It keeps to the one that it is on, for as long as that can be done.
    pub fn choose(&mut self, sim: &Sim, team: TeamId, personality: &Personality) -> Option<Errand> {
        let points = self.harmless_points(sim, team);

        let mut best: Option<((bool, u32), Errand)> = None;
        for point in &points {
            let Some(seeker) = sim.unit(point.seeker) else { continue };
            let Some(cell) = nearest_reachable(sim, point, seeker.cell()) else {
                self.forgotten.insert(point.interaction, sim.ticks() + FORGET_TICKS);
                continue;
            };
            let health_percent = 100 * u64::from(seeker.health()) / u64::from(seeker.max_health());
            let visits = self.visits_of(point).unwrap_or(0);

            let reluctance_cells = match point.payoff {
                Payoff::Healing if health_percent < HURT_PERCENT => 0,
                Payoff::Healing => NEEDLESS_HEALING_CELLS,
                Payoff::Progress => PROGRESS_CELLS,
                Payoff::Victory => personality.greed_cells,
                // It finishes a room before it leaves, and then takes the door that it knows least.
                Payoff::Door => DOOR_CELLS + CELLS_PER_VISIT * visits,
                Payoff::Surprise | Payoff::Harm | Payoff::Defeat => GAMBLE_CELLS,
            };
            let tries = self.tries.get(&point.interaction).copied().unwrap_or(0);
            let seeming_cells =
                cell.distance(seeker.cell()) + reluctance_cells + CELLS_PER_TRY * tries;
            let rank = (Some(point.interaction) != self.current, seeming_cells);
            if best.is_none_or(|(best_rank, _)| rank < best_rank) {
                let errand = Errand { interaction: point.interaction, cell, seeker: point.seeker };
                best = Some((rank, errand));
            }
        }
        let errand = best.map(|(_, errand)| errand);
        self.current = errand.map(|errand| errand.interaction);
        errand
    }

    fn visits_of(&self, point: &PointOfInterest) -> Option<u32> {
        let file = point.leads_to.as_ref()?;
        Some(self.door_visits.get(file).copied().unwrap_or(0))
    }

    /// The points that are worth going to. The harmful ones become `traps`.
    fn harmless_points(&mut self, sim: &Sim, team: TeamId) -> Vec<PointOfInterest> {
        let is_mobile = |id: &UnitId| sim.unit(*id).is_some_and(|unit| unit.data.can_move());
        let mut seekers: Vec<UnitId> = sim.members(team).filter(is_mobile).collect();
        seekers.sort_by_key(|&id| Some(id) != sim.leader());
        let is_wanted = |interaction: Interaction| {
            let is_piece = matches!(interaction, Interaction::Touch(_) | Interaction::Strike(_));
            !is_piece || self.forgotten.get(&interaction).is_none_or(|&until| until <= sim.ticks())
        };
        let mut points = sim.points_of_interest(&seekers, MOST_PER_TRIGGER, &is_wanted);

        let mut harmful = FxHashSet::default();
        self.traps.clear();
        for point in &points {
            if matches!(point.payoff, Payoff::Harm | Payoff::Defeat) {
                harmful.insert(point.interaction);
                if !matches!(point.interaction, Interaction::Strike(_)) {
                    self.traps.extend(&point.cells);
                }
            }
        }
        points.extend(foes_as_points(sim, team, &seekers));
        points.retain(|point| !harmful.contains(&point.interaction));
        points.retain(|point| !strikes_a_friend(sim, team, point));
        points
    }

    /// The errand has been done, or has come to nothing. If it can be done again, others come first.
    pub fn close(&mut self) {
        if let Some(interaction) = self.current.take() {
            *self.tries.entry(interaction).or_default() += 1;
        }
    }

    /// Lets it choose afresh, as after a fight.
    pub fn suspend(&mut self) {
        self.current = None;
    }

    pub fn next_leg(&self, sim: &Sim, errand: &Errand) -> Leg {
        let mut cells =
            ways::plan(sim, errand.seeker, errand.cell, &self.traps).unwrap_or_default();
        let fog = sim.unit(errand.seeker).and_then(|unit| sim.fog_of(unit.team));
        let needs_care = |cell: &Hex| {
            let is_by_a_trap = cell.within(1).any(|near| self.traps.contains(&near));
            // In fog the game plans by what it remembers, and a door may have opened since.
            is_by_a_trap || fog.is_some_and(|fog| !fog.shows(*cell))
        };
        let safe_cells = cells.iter().take(LEG_CELLS).position(needs_care).unwrap_or(LEG_CELLS);
        let leg_cells = safe_cells.max(1);
        let is_last = cells.len() <= leg_cells;
        cells.truncate(leg_cells);
        Leg { cells, is_last }
    }
}

fn foes_as_points(sim: &Sim, team: TeamId, seekers: &[UnitId]) -> Vec<PointOfInterest> {
    let is_armed = |id: &&UnitId| sim.unit(**id).is_some_and(|unit| !unit.data.attacks.is_empty());
    let Some(&seeker) = seekers.iter().find(is_armed) else { return Vec::new() };
    let payoff = if sim.is_won_by_last_foe() { Payoff::Progress } else { Payoff::Surprise };
    let mut points = Vec::new();
    for foe in sim.units() {
        if foe.health() > 0 && sim.are_foes(team, foe.team) {
            let interaction = Interaction::Strike(foe.id());
            let cells = vec![foe.cell()];
            points.push(PointOfInterest { interaction, cells, payoff, seeker, leads_to: None });
        }
    }
    points
}

fn strikes_a_friend(sim: &Sim, team: TeamId, point: &PointOfInterest) -> bool {
    let Interaction::Strike(id) = point.interaction else { return false };
    sim.unit(id).is_some_and(|unit| !sim.are_foes(team, unit.team))
}

fn nearest_reachable(sim: &Sim, point: &PointOfInterest, from: Hex) -> Option<Hex> {
    let near_enough_cells = match point.interaction {
        Interaction::Strike(_) => range_cells(sim.unit(point.seeker)?.data).min(6),
        Interaction::Touch(id) => {
            let is_solid = sim.thing(id).is_none_or(|thing| thing.data.solid);
            u32::from(is_solid)
        }
        Interaction::Enter(..) | Interaction::ReachGoal => 0,
    };
    let is_reachable =
        |cell: &Hex| cell.within(near_enough_cells).any(|near| sim.can_get_to(point.seeker, near));
    point.cells.iter().copied().filter(is_reachable).min_by_key(|cell| cell.distance(from))
}
