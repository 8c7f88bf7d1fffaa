//! What could ever happen in a level: who could be in it, what its counters could come to, and where
//! the player could get. It errs toward "could", so that what it rules out is a real fault.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::hex::Hex;
use crate::level::{HERO, Level, Mover, Terrain, usual_team};
use crate::nav::Regions;
use crate::rules::{Meaning, Owner, Rules, Vocabulary};
use crate::trigger::{Arg, Comparison, Form, Place, Role, Sentence, Trigger, Value, Who, names};

/// The least and the most that a value could be.
type Span = (i64, i64);

/// Past this many doors behind doors, everything is taken to be possible.
const MAX_ROUNDS: usize = 32;

pub(super) struct Prospects<'a> {
    level: &'a Level,
    rules: &'a Rules,
    vocabulary: &'a Vocabulary,
    /// Those of the rules, then the level's.
    pub triggers: Vec<(Option<Owner>, &'a Trigger)>,
    pub can_fire: Vec<bool>,
    pub kinds: BTreeSet<Owner>,
    /// Each kind of unit with each team that it could be on.
    pub sides: BTreeSet<(usize, usize)>,
    spawned: BTreeSet<Owner>,
    counters: Vec<Span>,
    /// The cells of the placed things, under each one's name and its kind's.
    things: FxHashMap<String, Vec<Hex>>,
    /// The solid things that no trigger has been found to shift.
    walls: BTreeSet<Hex>,
    /// Where the player's units start. `None` once triggers may take them anywhere.
    ground: Option<(&'a mut Regions, Vec<Hex>)>,
}

impl<'a> Prospects<'a> {
    /// Without `regions`, it does not ask where the player could get.
    pub fn of(
        level: &'a Level,
        rules: &'a Rules,
        vocabulary: &'a Vocabulary,
        is_sequel: bool,
        regions: Option<&'a mut Regions>,
    ) -> Self {
        let owned = rules.data().triggers().map(|(owner, trigger)| (Some(owner), trigger));
        let triggers: Vec<_> =
            owned.chain(level.story().triggers.iter().map(|it| (None, it))).collect();
        let span = |start: i64| if is_sequel { (i64::MIN, i64::MAX) } else { (start, start) };
        let mut prospects = Self {
            level,
            rules,
            vocabulary,
            can_fire: vec![false; triggers.len()],
            triggers,
            kinds: BTreeSet::new(),
            sides: BTreeSet::new(),
            spawned: BTreeSet::new(),
            counters: vocabulary.counters.iter().map(|counter| span(counter.start)).collect(),
            things: FxHashMap::default(),
            walls: BTreeSet::new(),
            ground: None,
        };
        prospects.take_in_pieces(regions);
        for round in 0.. {
            prospects.survey();
            let mut has_grown = false;
            for index in 0..prospects.triggers.len() {
                let (owner, trigger) = prospects.triggers[index];
                let is_in_play = owner.is_none_or(|owner| prospects.kinds.contains(&owner));
                if !prospects.can_fire[index]
                    && (round == MAX_ROUNDS
                        || is_in_play && prospects.obstacle_to(owner, trigger).is_none())
                {
                    prospects.can_fire[index] = true;
                    has_grown = true;
                    for action in &trigger.actions {
                        prospects.allow(owner, trigger, action);
                    }
                }
            }
            if !has_grown {
                break;
            }
        }
        prospects
    }

    fn take_in_pieces(&mut self, regions: Option<&'a mut Regions>) {
        let level = self.level;
        let rules = self.rules;
        let mut starts = Vec::new();
        let mut movers = Vec::new();
        for (cell, unit) in level.units() {
            let Some(kind) = rules.kind_index(&unit.kind) else { continue };
            self.admit(Owner::Kind(kind), unit.team());
            let mover = rules.kinds()[kind].moves;
            if unit.is_players() && level.cost(cell, mover).is_some() {
                starts.push(cell);
                movers.push(mover);
            }
        }
        let has_nobody =
            self.sides.iter().all(|&(_, team)| team != 0) && level.story().for_sale.is_empty();
        let added =
            level.story().for_sale.iter().map(String::as_str).chain(has_nobody.then_some(HERO));
        for kind in added.filter_map(|name| rules.kind_index(name)) {
            self.admit(Owner::Kind(kind), crate::level::PLAYER);
            starts.retain(|_| !rules.kinds()[kind].can_move());
            for counter in rules.kinds()[kind].price.keys() {
                self.widen(counter, (0, 0));
            }
        }
        for island in rules.islands().iter().filter(|_| level.settings.islands.is_some()) {
            for kind in island.foes.keys().chain(island.things.keys()) {
                self.bring_in(kind, &[crate::level::ENEMY]);
            }
        }
        for (&cell, thing) in level.things.iter() {
            let Some(kind) = rules.thing_index(&thing.kind) else { continue };
            self.kinds.insert(Owner::Thing(kind));
            if rules.things()[kind].solid {
                self.walls.insert(cell);
            }
            for name in [&thing.kind, &thing.name].into_iter().filter(|name| !name.is_empty()) {
                self.things.entry(names::key(name)).or_default().push(cell);
            }
        }
        let mover = movers.into_iter().reduce(|a, b| if a == b { a } else { Mover::Both });
        self.ground = regions.map(|regions| {
            regions.set_mover(mover.unwrap_or(rules.hero_mover()));
            (regions, starts)
        });
    }

    fn admit(&mut self, kind: Owner, team: &str) {
        self.kinds.insert(kind);
        if let (Owner::Kind(kind), Some(Meaning::Team(team))) =
            (kind, self.vocabulary.meaning(Role::Team, team))
        {
            self.sides.insert((kind, team));
        }
    }

    fn survey(&mut self) {
        let Some((regions, _)) = &mut self.ground else { return };
        let mut level = self.level.clone();
        if !self.walls.is_empty() {
            let wall = level.palette.push_unchecked(Terrain::new("", [0; 3]));
            let _ = level.cells.set_all(self.walls.iter().map(|&cell| (cell, Some(wall))));
        }
        regions.sync(&level);
    }

    /// Whether a unit of the player's could get onto a cell.
    pub fn can_reach(&self, cell: Hex) -> bool {
        self.ground.as_ref().is_none_or(|(regions, starts)| {
            let is_joined = starts.is_empty()
                || starts.iter().take(64).any(|&start| regions.connects(start, cell));
            regions.region(cell).is_some() && (is_joined || starts.len() > 64)
        })
    }

    /// Whether none of a kind's triggers can fire. One of several may be for another level.
    pub fn is_dead_weight(&self, kind: Owner) -> bool {
        let its =
            self.triggers.iter().zip(&self.can_fire).filter(|((owner, _), _)| *owner == Some(kind));
        its.filter(|((_, trigger), _)| !trigger.actions.iter().all(|it| it.form == Form::Say))
            .all(|(_, can_fire)| !can_fire)
    }

    /// Why a trigger can never fire, if it cannot.
    pub fn obstacle_to(&self, owner: Option<Owner>, trigger: &Trigger) -> Option<String> {
        let never = trigger.when.as_ref().and_then(|when| self.obstacle_to_event(owner, when));
        never.or_else(|| {
            let line = trigger.conditions.iter().find(|line| !self.could_hold(line))?;
            Some(format!("nothing in this level makes `{line}` true"))
        })
    }

    fn obstacle_to_event(&self, owner: Option<Owner>, when: &Sentence) -> Option<String> {
        let [Arg::Who(subject), rest @ ..] = &when.args[..] else { return None };
        let object = if let [Arg::Who(object)] = rest { Some(object) } else { None };
        if let Some(absent) =
            std::iter::once(subject).chain(object).find(|who| !self.could_exist(who))
        {
            return Some(format!("no {absent} is placed, spawned or for sale"));
        } else if self.is_thing(owner, subject) && !matches!(when.form, Form::IsHit | Form::Sees) {
            return Some(format!("{subject} is a thing, which never walks or dies"));
        }
        let is_players = self.is_only_players(subject);
        match rest {
            [Arg::Place(place)] if when.form == Form::Enters => {
                let cells = self.cells_of(place)?;
                let is_open = |&cell: &Hex| {
                    self.level.cost(cell, Mover::Both).is_some()
                        && (!is_players || self.can_reach(cell))
                };
                let may_change = self.ground.is_none();
                (cells.is_empty() || !may_change && !cells.iter().any(is_open))
                    .then(|| format!("{subject} cannot get to {place}"))
            }
            [Arg::Who(object)] if when.form == Form::Touches && is_players => {
                let cells = self.placed_things(owner, object)?;
                let is_near = |cell: &Hex| {
                    cell.within(u32::from(self.walls.contains(cell))).any(|it| self.can_reach(it))
                };
                (!cells.iter().any(is_near)).then(|| format!("{subject} cannot get to it"))
            }
            _ => None,
        }
    }

    fn meaning(&self, who: &Who) -> Option<Meaning> {
        if let Who::Named(name) = who { self.vocabulary.meaning(Role::Who, name) } else { None }
    }

    fn could_exist(&self, who: &Who) -> bool {
        match self.meaning(who) {
            Some(Meaning::Kind(kind)) => self.kinds.contains(&kind),
            Some(Meaning::Team(team)) => self.sides.iter().any(|side| side.1 == team),
            _ => true,
        }
    }

    fn is_thing(&self, owner: Option<Owner>, who: &Who) -> bool {
        let kind = if *who == Who::This { owner.map(Meaning::Kind) } else { self.meaning(who) };
        matches!(kind, Some(Meaning::Kind(Owner::Thing(_))))
    }

    fn is_only_players(&self, who: &Who) -> bool {
        match self.meaning(who) {
            Some(Meaning::Kind(Owner::Kind(kind))) => {
                self.sides.iter().all(|side| side.0 != kind || side.1 == 0)
            }
            meaning => meaning == Some(Meaning::Team(0)),
        }
    }

    /// `None` if they may be anywhere.
    fn placed_things(&self, owner: Option<Owner>, who: &Who) -> Option<&[Hex]> {
        let name = match who {
            Who::This => self.rules.data().name_of(owner?),
            Who::Named(name) => name,
            Who::Anyone | Who::It => return None,
        };
        let is_spawned =
            self.rules.thing_index(name).is_some_and(|it| self.spawned.contains(&Owner::Thing(it)));
        self.things.get(&names::key(name)).filter(|_| !is_spawned).map(Vec::as_slice)
    }

    fn cells_of(&self, place: &Place) -> Option<Vec<Hex>> {
        let story = self.level.story();
        match place {
            Place::Area(name) => {
                Some(story.areas[story.area_index(name)?].cells.iter().copied().collect())
            }
            Place::Cell(cell) => Some(vec![*cell]),
            Place::It | Place::This => None,
        }
    }

    fn could_hold(&self, condition: &Sentence) -> bool {
        let [Arg::Value(left), Arg::Comparison(comparison), Arg::Value(right)] =
            &condition.args[..]
        else {
            return condition.args != [Arg::Number(0.0)];
        };
        let left = self.span(left);
        let right = self.span(right);
        match comparison {
            Comparison::Equal => left.0 <= right.1 && right.0 <= left.1,
            Comparison::Unequal => left != right || left.0 != left.1,
            Comparison::Less | Comparison::AtMost => comparison.holds(left.0, right.1),
            Comparison::Greater | Comparison::AtLeast => comparison.holds(left.1, right.0),
        }
    }

    fn span(&self, value: &Value) -> Span {
        match value {
            Value::Number(number) => (*number, *number),
            Value::Counter(name) => match self.vocabulary.meaning(Role::Counter, name) {
                Some(Meaning::Counter(index)) => self.counters[index],
                _ => (i64::MIN, i64::MAX),
            },
            Value::Count(who, _) | Value::Health(who) => {
                (0, if self.could_exist(who) { i64::MAX } else { 0 })
            }
        }
    }

    fn widen(&mut self, counter: &str, (least, most): Span) {
        if let Some(Meaning::Counter(index)) = self.vocabulary.meaning(Role::Counter, counter) {
            let span = &mut self.counters[index];
            *span = (span.0.min(least), span.1.max(most));
        }
    }

    /// Takes in what an action could bring about.
    fn allow(&mut self, owner: Option<Owner>, trigger: &Trigger, action: &Sentence) {
        let number =
            |value: &Value| if let Value::Number(number) = value { Some(*number) } else { None };
        match (action.form, &action.args[..]) {
            (Form::Set, [Arg::Name(counter), Arg::Value(value)]) => {
                self.widen(counter, number(value).map_or((i64::MIN, i64::MAX), |it| (it, it)));
            }
            (Form::Add, [Arg::Value(value), Arg::Name(counter)]) => {
                let (may_fall, may_rise) =
                    number(value).map_or((true, true), |it| (it < 0, it > 0));
                self.widen(
                    counter,
                    (
                        if may_fall { i64::MIN } else { i64::MAX },
                        if may_rise { i64::MAX } else { i64::MIN },
                    ),
                );
            }
            (Form::Spawn, [_, Arg::Name(kind), _, team]) => {
                let team = if let Arg::Name(team) = team { team } else { usual_team(kind) };
                self.bring_in(kind, &[team]);
            }
            (Form::Turn, [_, Arg::Name(kind)]) => {
                let teams = self.level.story().teams_in_order();
                self.bring_in(kind, &Vec::from_iter(teams.iter().map(|team| team.name.as_str())));
            }
            (Form::Give, [_, Arg::Name(team)]) => {
                self.ground = None;
                for kind in self.kinds.clone() {
                    self.admit(kind, team);
                }
            }
            (Form::Move | Form::Paint, _) => self.ground = None,
            _ => {}
        }
        if let (Form::Remove | Form::Turn, [Arg::Who(who), ..]) = (action.form, &action.args[..]) {
            let struck = trigger
                .when
                .as_ref()
                .and_then(|when| when.args.first())
                .filter(|_| *who == Who::It);
            let who = if let Some(Arg::Who(struck)) = struck { struck } else { who };
            let name = if let Who::Named(name) = who {
                Some(name.as_str())
            } else {
                owner.map(|it| self.rules.data().name_of(it))
            };
            for cell in
                name.and_then(|name| self.things.get(&names::key(name))).into_iter().flatten()
            {
                self.walls.remove(cell);
            }
        }
    }

    fn bring_in(&mut self, kind: &str, teams: &[&str]) {
        if let Some(Meaning::Kind(kind)) = self.vocabulary.meaning(Role::Kind, kind) {
            self.spawned.insert(kind);
            for team in teams {
                self.admit(kind, team);
            }
            let joins_player = matches!(kind, Owner::Kind(_))
                && teams.iter().any(|it| names::same(it, crate::level::PLAYER));
            self.ground.take_if(|_| joins_player);
        }
    }
}
