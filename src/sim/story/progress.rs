//! How far a level's story has got: its counters, its timers, and what is waiting to fire.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::script::{Cue, Line, Operand, Script, Spot, Whom};
use crate::hex::Hex;
use crate::level::{Level, Mover};
use crate::rules::{Owner, Rules};
use crate::sim::components::{Goal, UnitId};
use crate::sim::hash::{Fingerprint, fingerprint, id_bits, text_word};
use crate::sim::roster::{Actor, Piece, Tag};
use crate::sim::{Sim, TICKS_PER_SECOND, spawn};
use crate::trigger::{Counter, Form, Trigger, fill_in};

/// Past this many, further happenings and firings are dropped, which bounds memory.
pub(super) const MAX_WAITING: usize = 200_000;

#[derive(Clone, Copy)]
pub(in crate::sim) enum Happening {
    /// The level's start, or a piece's.
    Start(Option<Piece>),
    Step(UnitId, Hex, Hex),
    Touch(Piece, Piece),
    /// With who did it, if anyone.
    Hit(Piece, Option<Piece>),
    Death(Piece, Option<Piece>),
    Healing(Piece),
    /// It has come, gone or changed sides.
    Recount(Piece),
    Count(usize),
}

/// A trigger that has been set off, and has yet to have its conditions tested.
#[derive(Clone, Copy)]
pub(super) struct Firing {
    pub rule: usize,
    pub this: Option<Piece>,
    pub it: Option<Piece>,
}

/// When it is due, its rule and its owner.
pub(super) type Timer = (u64, usize, Option<UnitId>);

#[derive(Clone, Default)]
pub(in crate::sim) struct Progress {
    pub(super) script: Arc<Script>,
    pub(super) counters: Vec<i64>,
    pub(super) objective: String,
    pub(super) happenings: Vec<Happening>,
    /// How many of those the last tick's actions caused.
    pub(super) carried_over: usize,
    pub(super) firings: VecDeque<Firing>,
    /// The rules that fire only once, and have.
    pub(super) spent: BTreeSet<usize>,
    /// Each rule with no `when` whose conditions held at the last look, with its owner.
    pub(super) holding: BTreeSet<(usize, Option<UnitId>)>,
    /// Each watch, with each seer that has in sight what it watches for.
    pub(super) seeing: BTreeSet<(usize, UnitId)>,
    /// By the clock, and by the round.
    pub(super) timers: [BTreeSet<Timer>; 2],
    /// Ticks since the level began, and any that a short round was made up by.
    pub(super) clock: u64,
    pub(super) round: u32,
    round_began: u64,
    /// Roughly the pieces and cells that triggers have dealt with in this tick.
    pub work: usize,
    /// Stands in for all that has fired in the game's hash.
    pub(super) history: Fingerprint,
}

impl Progress {
    pub fn new(level: &Level, rules: &Rules) -> Self {
        let script = Script::compile(level, rules);
        Self {
            counters: script.vocabulary.counters.iter().map(|counter| counter.start).collect(),
            objective: level.story().objective.clone(),
            happenings: vec![Happening::Start(None)],
            script: Arc::new(script),
            round: 1,
            carried_over: usize::MAX,
            ..Self::default()
        }
    }

    /// Under another script. A trigger that reads as before keeps its timers, and stays fired.
    pub fn revised(
        &self,
        level: &Level,
        rules: &Rules,
        pieces_of: impl Fn(Owner) -> Vec<Piece>,
    ) -> Self {
        let mut new = Self::new(level, rules);
        new.take_counters_from(self);
        (new.clock, new.round, new.round_began) = (self.clock, self.round, self.round_began);
        if self.clock == 0 {
            let owners: BTreeSet<Owner> =
                new.script.rules.iter().filter_map(|rule| rule.owner).collect();
            owners.into_iter().flat_map(pieces_of).for_each(|piece| new.note_birth(piece));
            return new;
        }
        new.happenings.clear();
        let has_set_objective = self
            .script
            .rules
            .iter()
            .flat_map(|it| &it.source.actions)
            .any(|it| it.text() == Some(&self.objective));
        if has_set_objective {
            new.objective.clone_from(&self.objective);
        }
        let script = new.script.clone();
        let mut renumbered = BTreeMap::new();
        for (index, rule) in script.rules.iter().enumerate() {
            let is_twin = |&old: &usize| {
                let twin = &self.script.rules[old];
                !renumbered.contains_key(&old)
                    && twin.source == rule.source
                    && twin.owner == rule.owner
            };
            match (index..self.script.rules.len())
                .chain(0..index.min(self.script.rules.len()))
                .find(is_twin)
            {
                Some(old) => drop(renumbered.insert(old, index)),
                None if rule.when.as_ref().is_some_and(|when| when.form == Form::Start) => {}
                None if !script.listening(Cue::Start(rule.owner)).contains(&index) => {}
                None => match rule.owner {
                    Some(kind) => {
                        pieces_of(kind).into_iter().for_each(|it| new.start(index, Some(it), level))
                    }
                    None => new.start(index, None, level),
                },
            }
        }
        new.spent = self.spent.iter().filter_map(|old| renumbered.get(old).copied()).collect();
        new.holding = self
            .holding
            .iter()
            .filter_map(|&(old, id)| Some((*renumbered.get(&old)?, id)))
            .collect();
        for (timers, old) in new.timers.iter_mut().zip(&self.timers) {
            timers.extend(
                old.iter().filter_map(|&(due, old, id)| Some((due, *renumbered.get(&old)?, id))),
            );
        }
        new
    }

    pub fn take_counters_from(&mut self, other: &Self) {
        for (counter, &value) in other.script.vocabulary.counters.iter().zip(&other.counters) {
            self.script
                .counter(&counter.name)
                .into_iter()
                .for_each(|index| self.counters[index] = value);
        }
    }

    pub fn note(&mut self, happening: Happening) {
        if !self.script.listeners.is_empty() && self.happenings.len() < MAX_WAITING {
            self.happenings.push(happening);
        }
    }

    pub fn note_birth(&mut self, piece: Piece) {
        if !self.script.listening(Cue::Start(Some(piece.kind))).is_empty() {
            self.happenings.push(Happening::Start(Some(piece)));
        }
    }

    /// For a unit that has become one of another kind.
    pub fn note_new_life(&mut self, piece: Piece) {
        self.work += self.timers.iter().map(BTreeSet::len).sum::<usize>() / 8;
        self.timers.iter_mut().for_each(|timers| timers.retain(|timer| timer.2 != Some(piece.id)));
        self.note_birth(piece);
    }

    /// Sets a rule's timer, or has it fire or be looked at, as its owner or the level starts.
    pub(super) fn start(&mut self, rule: usize, this: Option<Piece>, level: &Level) {
        let script = self.script.clone();
        match script.rules[rule].when.as_ref().and_then(|when| period(when, level)) {
            Some((by_round, length)) => {
                let now = if by_round { self.round.into() } else { self.clock.saturating_sub(1) };
                self.timers[usize::from(by_round)].insert((
                    now + length,
                    rule,
                    this.map(|it| it.id),
                ));
            }
            None => self.queue(Firing { rule, this, it: None }),
        }
    }

    pub(super) fn queue(&mut self, firing: Firing) {
        if self.firings.len() < MAX_WAITING && !self.spent.contains(&firing.rule) {
            self.firings.push_back(firing);
        }
    }

    /// A round takes at least a second, so that timers in seconds come due however little moves.
    pub fn begin_round(&mut self, round: u32) {
        self.clock = self.clock.max(self.round_began + u64::from(TICKS_PER_SECOND));
        (self.round, self.round_began) = (round, self.clock);
    }

    /// Whether the next tick has anything for triggers to do.
    pub fn has_work(&self, sim: &Sim) -> bool {
        let is_due =
            |by_round: usize, now: u64| self.timers[by_round].first().is_some_and(|it| it.0 <= now);
        !(self.happenings.is_empty() && self.firings.is_empty() && sim.ground.steps.is_empty())
            || is_due(0, self.clock)
            || is_due(1, self.round.into())
    }

    pub fn is_won_by_trigger(&self) -> bool {
        self.script.is_won_by_trigger
    }

    pub fn heeds_hits(&self) -> bool {
        self.script.heeds_hits
    }

    /// Only a trigger that speaks of a thing by its name or kind hears of blows to it.
    pub fn heeds_hits_on(&self, thing: Piece) -> bool {
        self.heeds(thing, Cue::Hit)
    }

    pub fn heeds_touches_on(&self, piece: Piece) -> bool {
        self.heeds(piece, Cue::Touches)
    }

    fn heeds(&self, piece: Piece, cue: fn(Tag) -> Cue) -> bool {
        let mut rules = piece
            .tags()
            .filter(|&tag| tag != Tag::Anyone)
            .flat_map(|tag| self.script.listening(cue(tag)));
        rules.any(|rule| !self.spent.contains(rule))
    }

    pub fn counter(&self, name: &str) -> Option<i64> {
        self.script.counter(name).map(|index| self.counters[index])
    }

    pub fn spend(&mut self, name: &str, amount: i64) {
        if let Some(index) = self.script.counter(name) {
            self.set_counter(index, self.counters[index].saturating_sub(amount));
        }
    }

    pub(super) fn set_counter(&mut self, index: usize, value: i64) {
        if std::mem::replace(&mut self.counters[index], value) != value {
            self.note(Happening::Count(index));
        }
    }

    pub(super) fn filled_in(&self, text: &str) -> String {
        fill_in(text, |name| self.counter(name).map(|value| value.to_string()))
    }

    /// From where triggers spawn units to where they send them.
    pub fn ways(&self, sim: &Sim) -> Vec<(Mover, Goal, Goal)> {
        let actions = || {
            self.script.rules.iter().flat_map(|rule| rule.actions.iter().map(move |it| (rule, it)))
        };
        let goal = |spot: Spot| match spot {
            Spot::Area(index) => Some(Goal::Area(index)),
            Spot::Cell(cell) => Some(Goal::Cell(cell)),
            Spot::It | Spot::This => None,
        };
        let mut ways = Vec::new();
        for (spawner, line) in actions().filter(|(_, line)| line.form == Form::Spawn) {
            let [_, Operand::Kind(what @ Owner::Kind(kind)), Operand::Spot(spot), ref team] =
                line.operands[..]
            else {
                continue;
            };
            let team =
                if let Operand::Team(team) = *team { team } else { spawn::usual_team(sim, what) };
            let owners = spawner
                .owner
                .filter(|_| spot == Spot::This)
                .map(|it| sim.roster.tagged(Tag::Kind(it)));
            let lairs = owners.into_iter().flatten().filter_map(|&id| sim.roster.piece(id));
            let starts: Vec<Goal> =
                goal(spot).into_iter().chain(lairs.map(|it| Goal::Cell(it.cell))).collect();
            for (sender, line) in actions().filter(|(_, line)| line.form == Form::Send) {
                let [Operand::Whom(whom), Operand::Spot(spot)] = line.operands[..] else {
                    continue;
                };
                let tags = [Tag::Anyone, Tag::Kind(what), Tag::Team(team)];
                if let Some(end) = goal(spot).filter(|_| {
                    whom == Whom::It || sender.tag_of(whom).is_some_and(|it| tags.contains(&it))
                }) {
                    let found =
                        starts.iter().map(|&start| (sim.rules.kinds()[kind].moves, start, end));
                    let new: Vec<(Mover, Goal, Goal)> =
                        found.filter(|way| !ways.contains(way)).collect();
                    ways.extend(new);
                }
            }
        }
        ways
    }

    pub fn word(&self) -> u64 {
        let mut hash = self.history;
        self.counters.iter().for_each(|&value| hash.add(&[value as u64]));
        let lengths = [
            self.happenings.len(),
            self.firings.len(),
            self.spent.len(),
            self.holding.len(),
            self.seeing.len(),
        ];
        hash.add(&lengths.map(|length| length as u64));
        for timers in &self.timers {
            let next = timers
                .first()
                .map_or(0, |&(due, rule, id)| fingerprint(&[due, rule as u64, id_bits(id).into()]));
            hash.add(&[timers.len() as u64, next]);
        }
        hash.add(&[self.clock, self.round_began, text_word(&self.objective)]);
        hash.value()
    }
}

/// A timer's length, and whether that is in rounds. In real time a turn lasts a second.
pub(super) fn period(when: &Line, level: &Level) -> Option<(bool, u64)> {
    let [Operand::Number(number)] = when.operands[..] else { return None };
    let by_round =
        level.story().takes_turns && matches!(when.form, Form::AfterTurns | Form::EveryTurns);
    let ticks = (number * f64::from(TICKS_PER_SECOND)).round().max(1.0);
    Some((by_round, if by_round { number } else { ticks } as u64))
}

impl Sim {
    /// Each counter with its value, those of the rules first.
    pub(crate) fn counters(&self) -> impl Iterator<Item = (&Counter, i64)> {
        self.story.script.vocabulary.counters.iter().zip(self.story.counters.iter().copied())
    }

    /// Whether a trigger of the level's, or of a piece that is in it now, speaks of a counter.
    pub(crate) fn uses_counter(&self, name: &str) -> bool {
        let users = self
            .story
            .script
            .counter(name)
            .map_or(&[][..], |it| &self.story.script.counter_users[it]);
        users
            .iter()
            .any(|owner| owner.is_none_or(|kind| !self.roster.tagged(Tag::Kind(kind)).is_empty()))
    }

    /// With the counters that it shows filled in. Empty if there is none.
    pub(crate) fn objective(&self) -> String {
        self.story.filled_in(&self.story.objective)
    }

    /// A trigger by the number that `News::Tried` gives, with the name of its owner.
    pub(crate) fn trigger(&self, index: usize) -> Option<(&Trigger, Option<&str>)> {
        let rule = self.story.script.rules.get(index)?;
        Some((&rule.source, rule.owner.map(|owner| self.rules.data().name_of(owner))))
    }

    /// Has a unit touch the solid thing or the unit on a cell. Returns whether any trigger cares.
    pub(in crate::sim) fn touch(&mut self, me: &Actor, cell: Hex) -> bool {
        let thing = self.ground.thing_at(cell).filter(|thing| thing.solid).map(|thing| thing.id);
        let touched = thing.or(self.ground.holder(cell)).and_then(|id| self.roster.piece(id));
        let Some((toucher, touched)) = self.roster.piece(me.id).zip(touched) else { return false };
        self.story.note(Happening::Touch(toucher, touched));
        self.story.heeds_touches_on(touched)
    }
}
