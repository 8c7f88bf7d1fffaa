//! Whose turn it is, and what is left of it.

use std::collections::VecDeque;

use super::components::Position;
use super::teams::Teams;
use crate::hex::Hex;
use crate::logic::TeamId;
use crate::sim::ids::UnitId;

/// Between phases the game waits for triggers to play out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum TurnPhase {
    /// With a `turn_order`, before the round's first unit is picked.
    RoundStarting,
    Playing,
    /// The `turn of … ends` triggers are running.
    Ending,
    /// With a `turn_order`, after the round's last unit.
    RoundEnding,
}

#[derive(Clone)]
pub(in crate::sim) struct Turns {
    /// From 1.
    pub round: u32,
    pub team: TeamId,
    /// The one unit whose turn it is, if it is not the whole team's.
    pub solo: Option<UnitId>,
    pub phase: TurnPhase,
    /// With a `turn_order`, those who have yet to have their turn in this round.
    pub queued: Vec<UnitId>,
    /// Those who go on with their turn at the end of the round, in order.
    pub delayed: Vec<Delayed>,
    /// Whether the solo turn is one of those.
    pub is_resumed: bool,
    /// Whether the turn ends as soon as all has played out.
    pub must_end: bool,
    /// Whether a human has left the rest of the turn to the units themselves.
    pub is_delegated: bool,

    /// Who has yet to decide what to do.
    pub thinkers: VecDeque<Thinker>,
    /// The moves that can still be taken back, oldest first.
    pub moves: Vec<MadeMove>,
    /// In the second edition, the others whom the unit that is walking in fog could see as it set out.
    pub in_view: Vec<UnitId>,
    pub journey: Option<Journey>,
    /// Since anything last moved.
    pub quiet_ticks: u32,
    /// Since anyone last had a choice to make.
    pub unsettled_ticks: u32,
}

#[derive(Clone, Copy)]
pub(in crate::sim) struct Delayed {
    pub unit: UnitId,
    /// The moves and acts that it had left, or `None` if its turn had not begun.
    pub left: Option<(u32, u32)>,
}

#[derive(Clone, Copy)]
pub(in crate::sim) struct Thinker {
    /// `None` stands for the team itself, which has its own actions and can buy units.
    pub unit: Option<UnitId>,
    /// How often it has decided already in this turn.
    pub decisions: u32,
}

#[derive(Clone, Copy)]
pub(in crate::sim) struct MadeMove {
    pub unit: UnitId,
    pub from: Position,
    pub move_points: u32,
    pub acts: u32,
    /// The fog's, before it.
    pub discoveries: u32,
}

/// In steps, a walk that goes on from turn to turn until something happens.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Journey {
    pub unit: UnitId,
    pub goal: Hex,
    /// How many foes the unit could see at its last step. One more ends the journey.
    pub foes_in_sight: usize,
}

impl Turns {
    pub fn first() -> Self {
        Self {
            round: 1,
            team: TeamId::PLAYER,
            solo: None,
            phase: TurnPhase::Playing,
            queued: Vec::new(),
            delayed: Vec::new(),
            is_resumed: false,
            must_end: false,
            is_delegated: false,

            thinkers: VecDeque::new(),
            moves: Vec::new(),
            in_view: Vec::new(),
            journey: None,
            quiet_ticks: 0,
            unsettled_ticks: 0,
        }
    }

    /// Starts the wait for something new to play out.
    pub fn stir(&mut self) {
        self.quiet_ticks = 0;
        self.unsettled_ticks = 0;
    }

    /// Forgets all that belonged to the turn before.
    pub fn hand_to(&mut self, team: TeamId, solo: Option<UnitId>) {
        self.team = team;
        self.solo = solo;
        self.phase = TurnPhase::Playing;
        self.is_resumed = false;
        self.must_end = false;
        self.is_delegated = false;

        self.thinkers.clear();
        self.moves.clear();
        self.in_view.clear();
        self.stir();
    }

    /// Whether the computer gives a team's orders: it is no human's, or this turn has been delegated.
    pub fn is_left_to_computer(&self, team: TeamId, teams: &Teams) -> bool {
        self.is_delegated || !teams.is_human(team)
    }

    /// Whether it is the turn of a unit of a team.
    pub fn includes(&self, unit: UnitId, team: TeamId) -> bool {
        let has_begun = matches!(self.phase, TurnPhase::Playing | TurnPhase::Ending);
        has_begun && self.solo.map_or(self.team == team, |solo| solo == unit)
    }
}
