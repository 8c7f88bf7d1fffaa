//! What could ever happen in a level: who could be in it, what its counters could come to, and where
//! the player could get. It errs toward "could", so that what it rules out is a real fault.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::values::Bounds;
use crate::hex::Hex;
use crate::level::{ENEMY, Level, Mover, Terrain};
use crate::logic::{
    Action, Change, CounterRef, Meaning, Party, Rule, Rulebook, Tag, TeamId, TeamRef, Value, When,
    Who, name_tag,
};
use crate::nav::Regions;
use crate::rules::{KindId, Rules};
use crate::trigger::{Role, Selector};

/// Past this many doors behind doors, everything is taken to be possible.
const MAX_ROUNDS: usize = 32;
/// With more units than this, the player is taken to get anywhere that can be walked.
const MAX_STARTS: usize = 64;

/// How the player can come into a level from others.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Arrival {
    /// Whether another level leads here, so that the counters could start at anything.
    pub is_sequel: bool,
    /// Whether units are carried in, so that the player could have any.
    pub has_party: bool,
    /// The places that a `travel` arrives at.
    pub doors: Vec<Selector>,
}

pub(super) struct Possibilities<'a> {
    pub level: &'a Level,
    pub rules: &'a Rules,
    pub book: &'a Rulebook,
    pub arrival: &'a Arrival,
    /// For each of the book's rules.
    pub can_fire: Vec<bool>,
    pub kinds: BTreeSet<KindId>,
    /// Each kind of unit with each team that it could be on.
    pub sides: BTreeSet<(usize, TeamId)>,
    /// The kinds that could turn up anywhere, and not only where they are placed.
    pub roaming: BTreeSet<KindId>,
    /// By each counter's id.
    pub counters: Vec<Bounds>,
    /// The cells of the placed things, under each one's name and its kind.
    pub things: FxHashMap<Tag, Vec<Hex>>,
    /// The solid things that no sentence has been found to shift.
    walls: BTreeSet<Hex>,
    /// `None` once sentences may take the player's units anywhere.
    pub ground: Option<Ground<'a>>,
}

pub(super) struct Ground<'a> {
    regions: &'a mut Regions,
    /// Where the player's units start. With none, that could be anywhere.
    starts: Vec<Hex>,
}

impl<'a> Possibilities<'a> {
    /// Without `regions`, it does not ask where the player could get.
    pub fn of(
        level: &'a Level,
        rules: &'a Rules,
        book: &'a Rulebook,
        arrival: &'a Arrival,
        regions: Option<&'a mut Regions>,
    ) -> Self {
        let mut possible = Self {
            level,
            rules,
            book,
            arrival,
            can_fire: vec![false; book.rules.len()],
            kinds: BTreeSet::new(),
            sides: BTreeSet::new(),
            roaming: BTreeSet::new(),
            counters: starting_bounds(book, rules, arrival),
            things: FxHashMap::default(),
            walls: BTreeSet::new(),
            ground: regions.map(|regions| Ground { regions, starts: Vec::new() }),
        };
        possible.take_in_things();
        possible.take_in_units();
        let mut has_run_else = vec![false; book.rules.len()];
        for round in 0..=MAX_ROUNDS {
            possible.survey();
            let mut has_grown = false;
            for (id, rule) in book.rules.iter().enumerate() {
                if possible.can_fire[id] {
                    continue;
                }
                let is_set_off = round == MAX_ROUNDS
                    || (possible.is_in_play(rule) && possible.obstacle_to_event(rule).is_none());
                if is_set_off && !std::mem::replace(&mut has_run_else[id], true) {
                    has_grown |= !rule.otherwise.is_empty();
                    possible.allow_all(rule, &rule.otherwise);
                }
                if is_set_off
                    && (round == MAX_ROUNDS || possible.obstacle_in_conditions(rule).is_none())
                {
                    possible.can_fire[id] = true;
                    has_grown = true;
                    possible.allow_all(rule, &rule.actions);
                }
            }
            if !has_grown {
                break;
            }
        }
        possible
    }

    fn take_in_things(&mut self) {
        for (&cell, thing) in self.level.things.iter() {
            let Some(index) = self.rules.thing_index(&thing.kind) else { continue };
            self.kinds.insert(KindId::Thing(index));
            if self.rules.things()[index].solid {
                self.walls.insert(cell);
            }
            self.things.entry(Tag::Kind(KindId::Thing(index))).or_default().push(cell);
            if !thing.name.is_empty() {
                self.things.entry(Tag::Name(name_tag(&thing.name))).or_default().push(cell);
            }
        }
        let enemy = self.team_named(ENEMY);
        for island in self.rules.islands().iter().filter(|_| self.level.settings.islands.is_some())
        {
            for kind in island
                .foes
                .keys()
                .chain(island.things.keys())
                .filter_map(|name| self.rules.kind_id(name))
            {
                self.bring_in(kind, enemy);
            }
        }
    }

    fn take_in_units(&mut self) {
        let rules = self.rules;
        let mut starts = Vec::new();
        for (cell, unit) in self.level.units() {
            let Some(kind) = rules.kind_index(&unit.kind) else { continue };
            self.admit(KindId::Unit(kind), self.team_named(rules.team_of(unit)));
            if rules.is_players(unit) && self.level.cost(cell, rules.kinds()[kind].moves).is_some()
            {
                starts.push(cell);
            }
        }
        for (team, own) in self.book.teams.iter().enumerate() {
            for &kind in &own.for_sale {
                self.admit(KindId::Unit(kind), Some(TeamId(team as u8)));
                // A unit that can be bought could start anywhere.
                starts.retain(|_| team != 0 || !rules.kinds()[kind].can_move());
                for name in rules.kinds()[kind].price.keys() {
                    let id = self.book.vocabulary.counter(name);
                    self.widen(&CounterRef::Named { id, stat: None, of: None }, Bounds::exactly(0));
                }
            }
        }
        if self.sides.iter().all(|&(_, team)| team != TeamId::PLAYER)
            || !self.arrival.doors.is_empty()
        {
            self.admit_all(rules.hero_index().map(KindId::Unit), &[TeamId::PLAYER]);
            starts.clear();
        }
        if self.arrival.has_party {
            self.admit_all(
                rules.data().kind_ids().filter(|kind| matches!(kind, KindId::Unit(_))),
                &[TeamId::PLAYER],
            );
            starts.clear();
        }
        self.choose_mover(starts);
    }

    fn choose_mover(&mut self, starts: Vec<Hex>) {
        let players = self.sides.iter().filter(|(_, team)| *team == TeamId::PLAYER);
        let kinds: Vec<&crate::rules::Kind> =
            players.map(|&(kind, _)| &self.rules.kinds()[kind]).collect();
        let movers = kinds.iter().filter(|kind| kind.can_move()).map(|kind| kind.moves);
        let mover = movers.reduce(|a, b| if a == b { a } else { Mover::Both });
        self.ground.take_if(|_| kinds.iter().any(|kind| kind.flies || !kind.costs.is_empty()));
        if let Some(ground) = &mut self.ground {
            ground.regions.set_mover(mover.unwrap_or(self.rules.hero_mover()));
            ground.starts = starts;
        }
    }

    fn team_named(&self, name: &str) -> Option<TeamId> {
        match self.book.vocabulary.meaning(Role::Team, name) {
            Some(Meaning::Team(team)) => Some(team),
            _ => None,
        }
    }

    fn all_teams(&self) -> Vec<TeamId> {
        (0..self.book.teams.len() as u8).map(TeamId).collect()
    }

    fn admit(&mut self, kind: KindId, team: Option<TeamId>) {
        self.kinds.insert(kind);
        if let (KindId::Unit(kind), Some(team)) = (kind, team) {
            self.sides.insert((kind, team));
        }
    }

    fn admit_all(&mut self, kinds: impl IntoIterator<Item = KindId>, teams: &[TeamId]) {
        for kind in kinds {
            for &team in teams {
                self.admit(kind, Some(team));
            }
        }
    }

    /// For one that a sentence or an island puts into the level.
    fn bring_in(&mut self, kind: KindId, team: Option<TeamId>) {
        self.roaming.insert(kind);
        self.admit(kind, team);
        self.ground.take_if(|_| matches!(kind, KindId::Unit(_)) && team == Some(TeamId::PLAYER));
    }

    fn survey(&mut self) {
        let Some(ground) = &mut self.ground else { return };
        let mut level = self.level.clone();
        if !self.walls.is_empty() {
            let wall = level.palette.push_unchecked(Terrain::new("", [0; 3]));
            let _ = level.cells.set_all(self.walls.iter().map(|&cell| (cell, Some(wall))));
        }
        ground.regions.sync(&level);
    }

    /// Whether a unit of the player's could get onto a cell.
    pub fn can_reach(&self, cell: Hex) -> bool {
        let Some(Ground { regions, starts }) = &self.ground else { return true };
        let could_start_there = starts.is_empty() || starts.len() > MAX_STARTS;
        regions.region(cell).is_some()
            && (could_start_there || starts.iter().any(|&start| regions.connects(start, cell)))
    }

    pub fn is_in_play(&self, rule: &Rule) -> bool {
        rule.owner.is_none_or(|owner| self.kinds.contains(&owner))
    }

    /// The rules that could fire.
    pub fn live_rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a, '_> {
        self.book
            .rules
            .iter()
            .zip(&self.can_fire)
            .filter(|(_, can_fire)| **can_fire)
            .map(|(rule, _)| rule)
    }

    fn widen(&mut self, counter: &CounterRef, bounds: Bounds) {
        if let CounterRef::Named { id: Some(id), .. } = counter {
            self.counters[id.0] = self.counters[id.0].with(bounds);
        }
    }

    fn allow_all(&mut self, rule: &Rule, actions: &[Action]) {
        for cost in rule.usage.iter().flat_map(|usage| &usage.price) {
            self.widen(&cost.counter, Bounds::exactly(0));
        }
        for action in actions {
            self.allow(rule, action);
        }
    }

    /// Takes in what an action could bring about.
    fn allow(&mut self, rule: &Rule, action: &Action) {
        match action {
            Action::Change { counter, change, value, .. } => {
                self.widen(counter, bounds_of_change(*change, value))
            }
            Action::Spawn { kind, team, .. } => {
                let teams = match team {
                    Some(TeamRef::Named(team)) => vec![*team],
                    Some(TeamRef::Of(_)) => self.all_teams(),
                    None => Vec::from_iter(
                        self.team_named(self.rules.usual_team(self.rules.data().name_of(*kind))),
                    ),
                };
                for team in teams {
                    self.bring_in(*kind, Some(team));
                }
            }
            Action::Turn(who, kind) => {
                self.shift_things(rule, who);
                for team in self.all_teams() {
                    self.bring_in(*kind, Some(team));
                }
            }
            Action::Give(_, team) => {
                self.ground = None;
                let teams =
                    if let TeamRef::Named(team) = team { vec![*team] } else { self.all_teams() };
                self.admit_all(self.kinds.clone(), &teams);
            }
            Action::Remove(who) | Action::Push(who, _) => self.shift_things(rule, who),
            Action::Move(who, _) => {
                self.shift_things(rule, who);
                self.ground = None;
            }
            Action::Paint(..) => self.ground = None,
            // The actions that these use are rules of their own, and are taken in as such.
            Action::Make { .. } | Action::Offer(_) => {}
            Action::Say(_)
            | Action::Says { .. }
            | Action::Objective(_)
            | Action::PointTo { .. }
            | Action::Send(..)
            | Action::Stop(_)
            | Action::Face(..)
            | Action::Heal(..)
            | Action::Hurt(..)
            | Action::Cancel
            | Action::EndTurn
            | Action::Delay(_)
            | Action::Wait(_)
            | Action::Reveal(_)
            | Action::Warn { .. }
            | Action::LookAt(_)
            | Action::Shake
            | Action::Play(_)
            | Action::GoTo(_)
            | Action::Travel { .. }
            | Action::Win
            | Action::Lose => {}
        }
    }

    /// Takes it that the things which a WHO could stand for may leave their cells.
    fn shift_things(&mut self, rule: &Rule, who: &Who) {
        let when = rule.when.as_ref();
        let tag = match (who.head(), rule.pronouns.it) {
            (Who::It, Party::Subject) => {
                when.and_then(When::subject).and_then(|who| who.tag(rule.owner))
            }
            (Who::It, Party::Other) => when
                .and_then(When::object)
                .and_then(|who| who.tag(rule.owner))
                .filter(|&tag| tag != Tag::Anyone),
            (who, _) => who.tag(rule.owner),
        };
        match tag {
            Some(tag) => {
                for cell in self.things.get(&tag).into_iter().flatten() {
                    self.walls.remove(cell);
                }
                self.roaming.extend(if let Tag::Kind(kind) = tag { Some(kind) } else { None });
            }
            // It is `target`, or whoever happens to set the trigger off.
            None => {
                self.walls.clear();
                self.roaming.extend(self.kinds.clone());
            }
        }
    }
}

/// A counter that a kind has for itself is not followed, and so could be anything.
fn starting_bounds(book: &Rulebook, rules: &Rules, arrival: &Arrival) -> Vec<Bounds> {
    let mut bounds = vec![Bounds::ANY; book.vocabulary.counter_count];
    for (index, counter) in
        book.vocabulary.shared_counters.iter().enumerate().filter(|_| !arrival.is_sequel)
    {
        bounds[index] = Bounds::exactly(counter.clamp(counter.start));
    }
    for id in rules.data().kind_ids().flat_map(|kind| &book.kind(kind).counters) {
        bounds[id.0] = Bounds::ANY;
    }
    bounds
}

/// What a counter's bounds have to take in. An `add` may be done any number of times.
fn bounds_of_change(change: Change, value: &Value) -> Bounds {
    let Value::Number(number) = *value else { return Bounds::ANY };
    let step = match change {
        Change::Set => return Bounds::exactly(number),
        Change::Add => number.signum(),
        Change::Take => -number.signum(),
    };
    Bounds {
        least: if step < 0 { i64::MIN } else { i64::MAX },
        most: if step > 0 { i64::MAX } else { i64::MIN },
    }
}
