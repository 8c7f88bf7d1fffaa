//! The whole state of a game in progress.

use std::sync::Arc;

use super::components::{Activity, Body, Name, Orders, Shot, Unit};
use super::fog::Fog;
use super::ground::Ground;
use super::islands::Islands;
use super::piece::Piece;
use super::schedule::{Address, Deadline, Hazards, Holder, Quantity, Schedule};
use super::searches::Searches;
use super::setup::Setup;
use super::story::{Happening, MAX_WAITING, Progress};
use super::turns::{TurnPhase, Turns};
use super::units::{Census, UnitRow, Units, is_quiet};
use crate::hex::Hex;
use crate::level::Level;
use crate::logic::{CounterId, Stat, Tag, TeamId, Value};
use crate::rules::{KindId, Rules};
use crate::sim::carryover::Carryover;
use crate::sim::edition::Edition;
use crate::sim::event::{Outcome, Reports};
use crate::sim::ids::UnitId;
use crate::sorting::Sorting;
use crate::trigger::{Counter, Selector};

/// Whether this is the game itself, or a copy that is tried out and thrown away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum Mode {
    Real,
    /// For a player. No chance comes up in it, so that it cannot tell the future.
    Preview,
    /// For the computer. It has dice of its own, which are not the game's.
    Guess,
}

/// Where a `travel` leads.
#[derive(Clone)]
pub(in crate::sim) struct Door {
    pub place: Selector,
    pub file: String,
}

#[derive(Clone, Default)]
pub(in crate::sim) struct Verdict {
    pub outcome: Option<Outcome>,
    /// What a trigger has decided in this tick.
    pub decreed: Option<Outcome>,
    /// Where a `go to` leads, in place of the level's `next`.
    pub go_to: Option<String>,
    /// While this is set, the game stands still and waits to be given the other level.
    pub door: Option<Arc<Door>>,
    /// A game with nobody to beat is not won, and one with nobody to lose is not lost.
    pub has_had_foes: bool,
    pub has_had_units: bool,
}

#[derive(Clone)]
pub(in crate::sim) struct GameState {
    pub setup: Arc<Setup>,
    pub ground: Ground,
    pub units: Units,
    /// In the order that they were fired.
    pub shots: Vec<Shot>,
    /// Units and things draw their ids from this one count.
    pub ids_given: u32,
    /// The unit whose fall ends the game. It stays in the world even then.
    pub hero: Option<UnitId>,
    pub story: Progress,
    pub schedule: Schedule,
    /// `None` in real time.
    pub turns: Option<Turns>,
    /// One for each human team, if the level has fog.
    pub fogs: Vec<Fog>,
    /// `None` unless the level has endless islands.
    pub islands: Option<Islands>,
    pub searches: Searches,
    pub hazards: Arc<Hazards>,
    /// What came in from the levels before.
    pub carryover: Arc<Carryover>,
    pub rng: fastrand::Rng,
    /// The game's own time. Unlike a recording's, it stands still while the computer thinks, and
    /// goes back with an undo.
    pub ticks: u32,
    pub verdict: Verdict,
    pub reports: Reports,
    pub mode: Mode,
    /// In a trial, whether anything has been left to chance.
    pub has_met_chance: bool,
}

/// A game's state at one moment. Unlike a clone it has no hecs world, so it is small and quick to make.
#[derive(Clone)]
pub(in crate::sim) struct Snapshot {
    /// With no units.
    rest: GameState,
    rows: Vec<UnitRow>,
    census: Census,
}

impl Snapshot {
    /// Roughly the memory that it does not share with others, when it differs from them in a few pieces.
    pub fn bytes(&self) -> usize {
        let story = &self.rest.story;
        let entries = story.holding.len() + story.clock_timers.len() + story.round_timers.len();
        let fog = 8000 * self.rest.fogs.len();
        5000 + 900 * self.rows.len() + 200 * self.rest.ground.things.len() + 60 * entries + fog
    }
}

impl GameState {
    /// A level with no unit or thing in it yet.
    pub fn empty(edition: Edition, level: &Level, rules: &Rules, seed: u64) -> Self {
        let setup = Setup::new(edition, level, rules);
        let takes_turns = level.story().takes_turns();
        let mut turns = Turns::first();
        if setup.book.turn_order.is_some() {
            turns.phase = TurnPhase::RoundStarting;
        }
        Self {
            ground: Ground::new(&crate::wilds::with_terrains(level, rules), rules),
            units: Units::new(takes_turns),
            shots: Vec::new(),
            ids_given: 0,
            hero: None,
            story: Progress::new(&setup),
            schedule: Schedule::default(),
            turns: takes_turns.then_some(turns),
            fogs: Vec::new(),
            islands: level.settings.islands.map(|_| Islands::default()),
            searches: Searches::default(),
            hazards: Arc::default(),
            carryover: Arc::default(),
            rng: fastrand::Rng::with_seed(seed),
            ticks: 0,
            verdict: Verdict::default(),
            reports: Reports::default(),
            mode: Mode::Real,
            has_met_chance: false,
            setup: Arc::new(setup),
        }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let units = std::mem::take(&mut self.units);
        let mut rest = self.clone();
        rest.reports = Reports::default();
        rest.story.tally.clear();
        let rows = units.ids().filter_map(|id| units.row(id)).collect();
        let census = units.census.clone();
        self.units = units;
        Snapshot { rest, rows, census }
    }

    /// Goes back to a snapshot of the same level. It keeps its own hecs world and search memory.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let mut restored = snapshot.rest.clone();
        restored.searches.share_scratch_with(&self.searches);
        std::mem::swap(&mut restored.units, &mut self.units);
        restored.units.refill(snapshot.rows.iter().cloned(), snapshot.census.clone());
        *self = restored;
    }

    pub fn edition(&self) -> Edition {
        self.setup.edition
    }

    pub fn is_trial(&self) -> bool {
        self.mode != Mode::Real
    }

    pub fn new_id(&mut self) -> UnitId {
        self.ids_given += 1;
        UnitId(self.ids_given - 1)
    }

    /// Whom a command that names no unit goes to: the hero, or else the player's first unit.
    pub fn leader(&self) -> Option<UnitId> {
        self.hero.or_else(|| self.units.members(TeamId::PLAYER).next())
    }

    pub fn are_foes(&self, a: TeamId, b: TeamId) -> bool {
        self.setup.teams.are_foes(a, b)
    }

    pub fn is_human(&self, team: TeamId) -> bool {
        self.setup.teams.is_human(team)
    }

    /// How many of the player's foes are alive.
    pub fn foes_left(&self) -> usize {
        let foes = self.setup.teams.foes_of(TeamId::PLAYER);
        foes.map(|team| self.units.count(Tag::Team(team))).sum()
    }

    /// `None` with no fog, and for a computer's team, which knows the lie of the land.
    pub fn fog_of(&self, team: TeamId) -> Option<&Fog> {
        self.fogs.iter().find(|fog| fog.team == team)
    }

    pub fn piece(&self, id: UnitId) -> Option<Piece> {
        self.units.piece(id).or_else(|| Some(self.ground.things.get(id)?.piece()))
    }

    /// Whether it is a thing that is still there, or a unit that is alive, and of that kind still.
    pub fn is_present(&self, piece: Piece) -> bool {
        match piece.kind {
            KindId::Unit(_) => self.units.tagged(Tag::Kind(piece.kind)).contains(&piece.id),
            KindId::Thing(_) => self.ground.things.get(piece.id).is_some(),
        }
    }

    /// The living units and the things that have a tag: the units first.
    pub fn tagged(&self, tag: Tag) -> Vec<Piece> {
        let units = self.units.tagged(tag).iter().filter_map(|&id| self.units.piece(id));
        let mut pieces: Vec<Piece> = units.collect();
        let unit_count = pieces.len();
        let things = &self.ground.things;
        pieces.extend(things.tagged(tag).iter().filter_map(|&id| Some(things.get(id)?.piece())));
        if self.edition().things_take_part() {
            pieces[unit_count..].sort_on(|thing| (thing.cell, thing.kind));
        } else {
            pieces.sort_on(|piece| piece.id);
        }
        pieces
    }

    pub fn count_tagged(&self, tag: Tag) -> usize {
        self.units.count(tag) + self.ground.things.tagged(tag).len()
    }

    /// What the designer has called one unit or thing.
    pub fn name_of(&self, id: UnitId) -> Option<Name> {
        match self.units.get::<Unit>(id) {
            Some(unit) => unit.name.clone(),
            None => self.ground.things.get(id)?.name.clone(),
        }
    }

    /// The values of one unit's or thing's own counters, in the order that its kind lists them.
    pub fn counters_of(&self, id: UnitId) -> Vec<i64> {
        match self.units.get::<Unit>(id) {
            Some(unit) => unit.counters.clone(),
            None => self.ground.things.get(id).map_or(Vec::new(), |thing| thing.counters.clone()),
        }
    }

    /// The living unit whose centre is in a cell.
    pub fn unit_on(&self, cell: Hex) -> Option<Piece> {
        let is_there = |id: UnitId| {
            self.units.piece(id).filter(|&unit| unit.cell == cell && self.is_present(unit))
        };
        self.ground.holder(cell).and_then(is_there)
    }

    /// The unit on a cell, and then the things there.
    pub fn pieces_on(&self, cell: Hex) -> impl Iterator<Item = Piece> {
        let things = self.ground.things.all_at(cell).map(|thing| thing.piece());
        self.unit_on(cell).into_iter().chain(things)
    }

    /// Tells the triggers of something, if there are any.
    pub fn note(&mut self, happening: Happening) {
        if !self.story.tally.is_empty() {
            match happening {
                Happening::CounterChanged(_) => {
                    self.story.tally.retain(|value, _| !matches!(value, Value::Counter(_)));
                }
                _ => self.story.tally.clear(),
            }
        }
        let is_heard = match happening {
            Happening::Changed => self.setup.listeners.hear_any_change,
            _ => !self.setup.listeners.is_empty(),
        };
        if is_heard && !self.story.is_off && self.story.happenings.len() < MAX_WAITING {
            self.story.happenings.push(happening);
        }
    }

    /// Makes the moves of this turn final, so that they cannot be taken back.
    pub fn commit_moves(&mut self) {
        if let Some(turns) = &mut self.turns {
            turns.moves.clear();
        }
    }

    /// In steps, ends a long walk because something has happened.
    pub fn interrupt_journey(&mut self) {
        if let Some(turns) = &mut self.turns {
            turns.journey = None;
        }
    }

    /// Whether anything is waiting for a number of seconds to pass.
    pub fn is_timed_by_clock(&self) -> bool {
        !self.story.clock_timers.is_empty()
            || self.schedule.deadlines().any(|it| matches!(it, Deadline::Clock(_)))
    }

    /// Whether nothing is walking, striking or flying.
    pub fn is_quiet(&self) -> bool {
        let view = self.units.world.view::<(&Body, &Activity, &Orders)>();
        let is_unit_quiet = |&(_, entity): &(UnitId, hecs::Entity)| {
            view.get(entity).is_none_or(|(body, activity, orders)| is_quiet(body, activity, orders))
        };
        self.shots.is_empty() && self.units.awake().iter().all(is_unit_quiet)
    }

    /// Where a kind keeps one of its own counters, and how that is declared.
    pub fn own_counter(&self, kind: KindId, id: CounterId) -> Option<(usize, &Counter)> {
        let index = self.setup.book.kind(kind).counters.iter().position(|&own| own == id)?;
        Some((index, &self.setup.rules.data().counters_of(kind)[index]))
    }

    /// The number at an address. It is 0 if its holder has gone.
    pub fn read(&self, address: Address) -> i64 {
        let value = match (address.holder, address.quantity) {
            (Holder::Piece(piece), Quantity::Stat(stat)) => self.read_stat(piece, stat),
            (Holder::Piece(piece), Quantity::Counter(id)) => self.read_own_counter(piece, id),
            (Holder::Team(team), Quantity::Counter(id)) => Some(self.story.counter(id, Some(team))),
            (Holder::Game, Quantity::Counter(id)) => Some(self.story.counter(id, None)),
            (_, Quantity::Damage) => self.story.landing_blow.map(|blow| blow.damage),
            (Holder::Team(_) | Holder::Game, Quantity::Stat(_)) => None,
        };
        value.unwrap_or(0)
    }

    fn read_stat(&self, id: UnitId, stat: Stat) -> Option<i64> {
        let value = match stat {
            Stat::Health => self.units.get::<Unit>(id)?.health,
            Stat::MaxHealth => self.units.get::<Unit>(id)?.max_health,
            Stat::Speed => self.units.get::<Unit>(id)?.speed_percent,
            Stat::Power => self.units.get::<Unit>(id)?.power_percent,
            Stat::Moves => self.units.get::<Orders>(id)?.move_points,
            Stat::Acts => self.units.get::<Orders>(id)?.acts,
        };
        Some(value.into())
    }

    fn read_own_counter(&self, piece: UnitId, id: CounterId) -> Option<i64> {
        if let Some(unit) = self.units.get::<Unit>(piece) {
            let (index, _) = self.own_counter(KindId::Unit(unit.kind), id)?;
            return Some(unit.counters[index]);
        }
        let thing = self.ground.things.get(piece)?;
        let (index, _) = self.own_counter(KindId::Thing(thing.kind), id)?;
        Some(thing.counters[index])
    }
}
