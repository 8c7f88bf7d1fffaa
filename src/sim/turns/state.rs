//! Whose turn it is, and what is left of it.

use std::collections::VecDeque;

use crate::hex::Hex;
use crate::sim::components::{Action, Body, Brain, Order, Orders, Place, Team, UnitId};
use crate::sim::hash::{cell_bits, fingerprint};
use crate::sim::{Refusal, Sim};

/// How long play waits for triggers that go on setting each other off.
const TRIGGER_PATIENCE_TICKS: u32 = 30;

#[derive(Clone)]
pub(in crate::sim) struct Turns {
    /// From 1.
    pub round: u32,
    pub team: Team,
    /// Whether a human has left the rest of the turn to the units themselves.
    pub is_delegated: bool,
    /// Who has yet to decide what to do, and whether that is a second thought.
    pub thinkers: VecDeque<(UnitId, bool)>,
    /// The moves that can still be taken back, oldest first.
    pub moves: Vec<Move>,
    /// For the unit that is walking in fog, the others that its team could see when it set out.
    pub in_view: Vec<UnitId>,
    /// Since anything last moved.
    pub quiet_ticks: u32,
}

#[derive(Clone, Copy)]
pub(in crate::sim) struct Move {
    pub unit: UnitId,
    pub from: Place,
    pub move_points: u32,
    /// The fog's, before it.
    pub discoveries: u32,
}

impl Turns {
    pub fn first() -> Self {
        Self {
            round: 1,
            team: Team::PLAYER,
            is_delegated: false,
            thinkers: VecDeque::new(),
            moves: Vec::new(),
            in_view: Vec::new(),
            quiet_ticks: 0,
        }
    }

    pub fn word(&self) -> u64 {
        let last: Option<Hex> = self.moves.last().map(|it| it.from.cell);
        let lengths =
            [self.thinkers.len(), self.moves.len(), self.in_view.len()].map(|it| it as u64);
        let clocks = [self.round, self.team.0.into(), self.is_delegated.into(), self.quiet_ticks];
        fingerprint(&[&lengths[..], &clocks.map(u64::from), &[cell_bits(last)]].concat())
    }
}

/// Opens the turn of the team whose turn it is.
pub(in crate::sim) fn refresh(sim: &mut Sim) {
    let Some(team) = sim.turns.as_ref().map(|turns| turns.team) else { return };
    for orders in sim.roster.world.query_mut::<&mut Orders>() {
        (orders.move_points, orders.may_strike) = (0, false);
    }
    let members: Vec<UnitId> = sim.members(team).collect();
    members.iter().for_each(|&id| admit(sim, id));
    let is_sent =
        |id: UnitId| sim.roster.get::<Brain>(id).is_some_and(|brain| brain.errand.is_some());
    let thinkers = members.into_iter().filter(|&id| !sim.teams.is_human(team) || is_sent(id));
    let thinkers = thinkers.map(|id| (id, false)).collect();
    sim.turns =
        sim.turns.take().map(|old| Turns { round: old.round, team, thinkers, ..Turns::first() });
}

/// Lets a unit act in this turn, if it is its team's. Every attack is ready in each turn.
pub(in crate::sim) fn admit(sim: &mut Sim, id: UnitId) {
    if let (Some(turns), Some(parts)) = (&sim.turns, sim.roster.parts(id))
        && *parts.team == turns.team
    {
        let kind = &sim.rules.kinds()[parts.unit.kind];
        parts.orders.move_points = if kind.can_move() { kind.move_points } else { 0 };
        parts.orders.may_strike = true;
    }
}

/// Makes the moves so far final.
pub(in crate::sim) fn commit(sim: &mut Sim) {
    sim.turns.iter_mut().for_each(|turns| turns.moves.clear());
}

pub(in crate::sim) fn rename_teams(sim: &mut Sim, new_team: impl Fn(Team) -> Team) {
    sim.turns.iter_mut().for_each(|turns| turns.team = new_team(turns.team));
    commit(sim);
}

/// The human team that the game is waiting for.
pub(in crate::sim) fn waiting_team(sim: &Sim) -> Result<Team, Refusal> {
    let turns = sim.turns.as_ref().ok_or(Refusal::WrongPace)?;
    if sim.outcome().is_some() {
        return Err(Refusal::GameOver);
    }
    let is_humans =
        sim.teams.is_human(turns.team) && !turns.is_delegated && turns.thinkers.is_empty();
    (is_humans && sim.is_settled()).then_some(turns.team).ok_or(Refusal::NotNow)
}

impl Sim {
    /// The round, from 1, and whose turn it is. `None` in real time.
    pub(crate) fn turn(&self) -> Option<(u32, Team)> {
        self.turns.as_ref().map(|turns| (turns.round, turns.team))
    }

    /// In turns, the human team that must now give an order for anything to happen.
    pub(crate) fn waiting_for(&self) -> Option<Team> {
        waiting_team(self).ok()
    }

    pub(crate) fn is_delegated(&self) -> bool {
        self.turns.as_ref().is_some_and(|turns| turns.is_delegated)
    }

    /// Whether the game is decided, and its last blow has played out.
    pub(crate) fn is_over(&self) -> bool {
        self.outcome().is_some() && self.is_quiet()
    }

    pub(super) fn is_quiet(&self) -> bool {
        let mut units = self.roster.world.query::<(&Body, &Action, &Orders)>();
        self.roster.shots.is_empty()
            && units.iter().all(|(body, action, orders)| {
                body.is_resting()
                    && action.is_free()
                    && action.frozen_ticks == 0
                    && orders.order == Order::Stand
            })
    }

    /// Whether all that has been set going has played out.
    pub(super) fn is_settled(&self) -> bool {
        let has_waited =
            self.turns.as_ref().is_some_and(|it| it.quiet_ticks >= TRIGGER_PATIENCE_TICKS);
        (has_waited || !self.story.has_work(self)) && self.is_quiet()
    }
}
