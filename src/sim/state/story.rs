//! How far a level's story has got: its counters, its timers, and what is waiting to fire.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ground::Crossing;
use super::piece::Piece;
use super::setup::Setup;
use crate::fingerprint::Fingerprint;
use crate::hex::Hex;
use crate::logic::{CounterId, Place, RuleId, TeamId, Text, Value};
use crate::sim::ids::{TICKS_PER_SECOND, UnitId};
use crate::trigger::Per;

/// Past this many, further happenings and firings are dropped, which bounds memory.
pub(in crate::sim) const MAX_WAITING: usize = 200_000;

/// Something that may set triggers off.
#[derive(Clone, Copy)]
pub(in crate::sim) enum Happening {
    /// The level's start, or a piece's.
    Start(Option<Piece>),
    Crossed(Crossing),
    Touched {
        toucher: Piece,
        touched: Piece,
    },
    Bumped {
        piece: Piece,
        cell: Hex,
    },
    Hit {
        victim: Piece,
        by: Option<Piece>,
    },
    /// An attack has played out.
    Attacked {
        attacker: Piece,
        victim: Piece,
    },
    Died {
        victim: Piece,
        by: Option<Piece>,
    },
    Healed(Piece),
    /// It has come, gone, changed or been moved.
    Recounted(Piece),
    CounterChanged(CounterId),
    /// With no unit it is a whole team's turn, and with `with_members` also that of all that it has.
    TurnEdge {
        starts: bool,
        team: TeamId,
        unit: Option<UnitId>,
        with_members: bool,
    },
    /// Something else is no longer as it was.
    Changed,
}

/// What `this`, `it` and `target` stand for while a rule runs.
#[derive(Clone, Copy, Default)]
pub(in crate::sim) struct Context {
    pub this: Option<Piece>,
    pub it: Option<Piece>,
    pub target: Option<Hex>,
    /// The team that is acting, where that does not follow from whose turn it is.
    pub team: Option<TeamId>,
}

/// How far a rule has got.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sim) enum Stage {
    /// It has been set off, and has yet to have its conditions tested.
    Test,
    /// The actions in this range of [`crate::logic::Rule::all_actions`] have yet to be done.
    Run { next: usize, end: usize },
}

#[derive(Clone, Copy)]
pub(in crate::sim) struct Firing {
    pub rule: RuleId,
    pub context: Context,
    pub stage: Stage,
}

/// Timers sort by when they are due.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sim) struct Timer {
    /// By the clock, or else a round.
    pub due: u64,
    pub rule: RuleId,
    pub owner: Option<UnitId>,
}

/// The blow that `before` triggers may still change.
#[derive(Clone, Copy)]
pub(in crate::sim) struct LandingBlow {
    pub damage: i64,
    pub is_cancelled: bool,
}

/// A blow has landed, and the attack that dealt it has yet to play out.
#[derive(Clone, Copy)]
pub(in crate::sim) struct UnfinishedAttack {
    pub attacker: Piece,
    pub victim: UnitId,
    /// The attacker's swing had got this far. One that has not got as far is a later one.
    pub swing_tick: u32,
}

/// A choice that the game is waiting for.
#[derive(Clone)]
pub(in crate::sim) struct Offer {
    pub options: Vec<RuleId>,
    pub context: Context,
}

/// An arrow that shows the player where to go.
#[derive(Clone)]
pub(in crate::sim) struct Pointer {
    pub place: Arc<Place>,
    pub label: String,
    pub context: Context,
    /// One that a `point to` has set goes with the next `objective`. An area's own stays.
    pub is_from_sentence: bool,
}

#[derive(Clone, Default)]
pub(in crate::sim) struct Progress {
    /// By each shared counter's id: one value, or one for each team.
    counters: Vec<i64>,
    /// Where each shared counter's values begin.
    counter_offsets: Arc<[usize]>,
    pub objective: Arc<Text>,
    pub objective_context: Context,
    pub pointers: Vec<Pointer>,
    pub happenings: Vec<Happening>,
    /// How many of those the last tick's actions caused.
    pub carried_over: usize,
    pub firings: VecDeque<Firing>,
    /// The rules that fire only once, and have.
    pub spent: BTreeSet<RuleId>,
    /// Each rule with no `when` whose conditions held at the last look, with its owner.
    pub holding: BTreeSet<(RuleId, Option<UnitId>)>,
    /// Each watch, with each seer that has in sight what it watches for.
    pub seeing: BTreeSet<(usize, UnitId)>,
    pub clock_timers: BTreeSet<Timer>,
    pub round_timers: BTreeSet<Timer>,
    /// Ticks since the level began, and any that a short round was made up by.
    pub clock: u64,
    pub round: u32,
    pub round_began: u64,
    pub landing_blow: Option<LandingBlow>,
    pub unfinished_attacks: Vec<UnfinishedAttack>,
    pub offer: Option<Offer>,
    /// Whether a `says` has stopped this tick's triggers, so that it can be read before the rest.
    pub is_mid_speech: bool,
    /// The counters of pieces that have gone, for as long as some rule still speaks of them.
    pub departed: BTreeMap<UnitId, Vec<i64>>,
    /// For each unit that portals have just moved, the cells that they took it from.
    pub portal_trails: BTreeMap<UnitId, Vec<Hex>>,
    /// What has been counted since anything last changed, for the many triggers that ask the same.
    pub tally: FxHashMap<Value, i64>,
    /// Roughly the pieces and cells that triggers have dealt with in this tick.
    pub work: usize,
    /// Stands in for all that has fired, in the second edition's hash.
    pub history: Fingerprint,
    /// For a trial in which no trigger runs.
    pub is_off: bool,
}

impl Progress {
    pub fn new(setup: &Setup) -> Self {
        let mut counters = Vec::new();
        let mut counter_offsets = Vec::new();
        for counter in &setup.book.vocabulary.shared_counters {
            let count = if counter.per == Per::Team { setup.teams.all().len() } else { 1 };
            counter_offsets.push(counters.len());
            counters.extend(std::iter::repeat_n(counter.clamp(counter.start), count));
        }
        let mut pointers = Vec::new();
        for (index, area) in setup.level.story().areas.iter().enumerate() {
            if !area.objective.is_empty() {
                let place = Arc::new(Place::Area(index));
                let label = area.objective.clone();
                pointers.push(Pointer {
                    place,
                    label,
                    context: Context::default(),
                    is_from_sentence: false,
                });
            }
        }
        Self {
            counters,
            counter_offsets: counter_offsets.into(),
            objective: setup.book.objective.clone(),
            pointers,
            happenings: vec![Happening::Start(None)],
            carried_over: usize::MAX,
            round: 1,
            ..Self::default()
        }
    }

    /// The same counters and time, with no trigger running and nothing waiting.
    pub fn switched_off(&self) -> Self {
        Self {
            counters: self.counters.clone(),
            counter_offsets: self.counter_offsets.clone(),
            clock: self.clock,
            round: self.round,
            is_off: true,
            ..Self::default()
        }
    }

    /// `team` is given for a counter that each team has, and for no other.
    pub fn counter(&self, id: CounterId, team: Option<TeamId>) -> i64 {
        self.counters[self.counter_offsets[id.0] + team.map_or(0, TeamId::index)]
    }

    pub fn counter_mut(&mut self, id: CounterId, team: Option<TeamId>) -> &mut i64 {
        &mut self.counters[self.counter_offsets[id.0] + team.map_or(0, TeamId::index)]
    }

    /// One value, or one for each team.
    pub fn values_of(&self, id: CounterId) -> &[i64] {
        let end = self.counter_offsets.get(id.0 + 1).copied().unwrap_or(self.counters.len());
        &self.counters[self.counter_offsets[id.0]..end]
    }

    pub fn queue(&mut self, firing: Firing) {
        if self.firings.len() < MAX_WAITING && !self.spent.contains(&firing.rule) {
            self.firings.push_back(firing);
        }
    }

    /// A round takes at least a second, so that timers in seconds come due however little moves.
    pub fn begin_round(&mut self, round: u32) {
        self.clock = self.clock.max(self.round_began + u64::from(TICKS_PER_SECOND));
        self.round = round;
        self.round_began = self.clock;
    }

    pub fn has_timer_due(&self) -> bool {
        let is_due =
            |timers: &BTreeSet<Timer>, now: u64| timers.first().is_some_and(|it| it.due <= now);
        is_due(&self.clock_timers, self.clock) || is_due(&self.round_timers, self.round.into())
    }
}
