//! All that ends or goes on after a while: statuses, cool-downs, waits and warnings.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::story::{Context, Firing};

use crate::logic::{CounterId, Place, RuleId, Stat, TeamId};
use crate::sim::ids::UnitId;

/// Whose a counter or a cool-down is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sim) enum Holder {
    Piece(UnitId),
    Team(TeamId),
    Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sim) enum Quantity {
    Stat(Stat),
    Counter(CounterId),
    /// Of the blow that is landing. The game holds it.
    Damage,
}

/// One number in the game that can be read and set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sim) struct Address {
    pub holder: Holder,
    pub quantity: Quantity,
}

/// Whose turns are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum TurnOwner {
    Unit(UnitId),
    Team(TeamId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum Edge {
    Start,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum Deadline {
    /// When the story's clock gets to this.
    Clock(u64),
    /// When this round begins.
    Round(u32),
    /// When this many more of someone's turns have started, or have ended.
    Turns { owner: TurnOwner, edge: Edge, left: u32 },
}

impl Deadline {
    pub fn has_passed(self, clock: u64, round: u32) -> bool {
        match self {
            Self::Clock(due) => due <= clock,
            Self::Round(due) => due <= round,
            Self::Turns { left, .. } => left == 0,
        }
    }
}

/// A `set` or an `add` that is undone after a while.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Status {
    pub kind: StatusKind,
    pub until: Deadline,
}

#[derive(Clone, Copy)]
pub(in crate::sim) enum StatusKind {
    Set { value: i64, goes_back_to: i64 },
    Add { amount: i64 },
}

/// Cells that are drawn as dangerous. The place is worked out anew as its pieces move.
#[derive(Clone)]
pub(in crate::sim) struct Warning {
    pub place: Arc<Place>,
    pub context: Context,
    pub until: Deadline,
}

#[derive(Clone, Default)]
pub(in crate::sim) struct Schedule {
    /// Each list is oldest first, and has at most one `Set`.
    pub statuses: BTreeMap<Address, Vec<Status>>,
    pub cooldowns: BTreeMap<(Holder, RuleId), Deadline>,
    /// The rest of each list that has come to a `wait`, oldest first.
    pub waits: Vec<(Deadline, Firing)>,
    pub warnings: Vec<Warning>,
    /// No deadline by the clock comes before this, so until then there is nothing to look at.
    pub next_due: u64,
}

impl Schedule {
    pub fn is_empty(&self) -> bool {
        self.statuses.is_empty()
            && self.cooldowns.is_empty()
            && self.waits.is_empty()
            && self.warnings.is_empty()
    }

    /// To be called for each deadline that is added.
    pub fn expect(&mut self, deadline: Deadline) {
        match deadline {
            Deadline::Clock(due) => self.next_due = self.next_due.min(due),
            Deadline::Turns { left: 0, .. } => self.next_due = 0,
            Deadline::Round(_) | Deadline::Turns { .. } => {}
        }
    }

    /// Of all that has any effect on play, and so not of warnings.
    pub fn deadlines(&self) -> impl Iterator<Item = Deadline> {
        let statuses = self.statuses.values().flatten().map(|status| status.until);
        let waits = self.waits.iter().map(|&(deadline, _)| deadline);
        statuses.chain(self.cooldowns.values().copied()).chain(waits)
    }

    pub fn deadlines_mut(&mut self) -> impl Iterator<Item = &mut Deadline> {
        let statuses = self.statuses.values_mut().flatten().map(|status| &mut status.until);
        let waits = self.waits.iter_mut().map(|(deadline, _)| deadline);
        let warnings = self.warnings.iter_mut().map(|warning| &mut warning.until);
        statuses.chain(self.cooldowns.values_mut()).chain(waits).chain(warnings)
    }

    pub fn statuses_of(&self, holder: Holder) -> impl Iterator<Item = (&Address, &Vec<Status>)> {
        let first = Address { holder, quantity: Quantity::Stat(Stat::Health) };
        self.statuses.range(first..=Address { holder, quantity: Quantity::Damage })
    }

    /// Drops all that was a piece's own, once it has gone. A wait goes on without it.
    pub fn forget(&mut self, piece: UnitId, team: TeamId) {
        if self.is_empty() {
            return;
        }
        let holder = Holder::Piece(piece);
        let addresses: Vec<Address> =
            self.statuses_of(holder).map(|(address, _)| *address).collect();
        for address in addresses {
            self.statuses.remove(&address);
        }
        let cooling = self.cooldowns.range((holder, 0)..=(holder, RuleId::MAX));
        for key in cooling.map(|(key, _)| *key).collect::<Vec<(Holder, RuleId)>>() {
            self.cooldowns.remove(&key);
        }
        self.warnings.retain(|warning| warning.context.this.is_none_or(|this| this.id != piece));
        for (deadline, _) in &mut self.waits {
            if let Deadline::Turns { owner, .. } = deadline
                && *owner == TurnOwner::Unit(piece)
            {
                *owner = TurnOwner::Team(team);
            }
        }
    }
}

/// What the computer has found out by trying cells: the health that a kind of a team loses on a sort of
/// cell. `dangers.rs` tells the sorts apart.
pub(in crate::sim) type Hazards = rustc_hash::FxHashMap<(usize, TeamId, u64), u32>;
