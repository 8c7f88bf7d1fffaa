//! The triggers of a level and its rules, with every name looked up.

use rustc_hash::FxHashMap;

use crate::hex::{Hex, HexMap};
use crate::level::{Cell, Level};
use crate::rules::{Meaning, Owner, Rules, Vocabulary};
use crate::sim::components::Team;
use crate::sim::hash::text_word;
use crate::sim::roster::Tag;
use crate::trigger::{
    Arg, Comparison, Form, Place, Role, Sentence, Slot, Trigger, Value, Who, names,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Whom {
    Tagged(Tag),
    It,
    This,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spot {
    Area(usize),
    Cell(Hex),
    It,
    This,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Amount {
    Number(i64),
    Counter(usize),
    Count(Whom, Option<Spot>),
    Health(Whom),
}

#[derive(Clone)]
pub(super) enum Operand {
    Whom(Whom),
    Spot(Spot),
    Amount(Amount),
    Counter(usize),
    Kind(Owner),
    Team(Team),
    Terrain(Cell),
    Number(f64),
    Comparison(Comparison),
    Text(String),
    Absent,
}

pub(super) struct Line {
    pub form: Form,
    pub operands: Vec<Operand>,
}

pub(super) struct Rule {
    pub source: Trigger,
    /// The kind whose units or things each have it, or `None` for the level's own.
    pub owner: Option<Owner>,
    pub when: Option<Line>,
    pub conditions: Vec<Line>,
    pub actions: Vec<Line>,
    pub repeats: bool,
}

/// What can set a trigger off, or make its conditions worth another look.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cue {
    /// Of the level, or of one unit or thing.
    Start(Option<Owner>),
    Enters(Spot),
    Leaves(Spot),
    /// By whom is touched.
    Touches(Tag),
    Hit(Tag),
    Dies(Tag),
    Counter(usize),
    Census(Tag),
    Health(Tag),
    Traffic(Spot),
    EachTick,
}

#[derive(Default)]
pub(super) struct Script {
    /// Those of the rules, then the level's. One that names what does not exist never fires.
    pub rules: Vec<Rule>,
    pub vocabulary: Vocabulary,
    pub listeners: FxHashMap<Cue, Vec<usize>>,
    /// Each seer and seen that some trigger asks about, with those triggers.
    pub watches: Vec<(Tag, Tag, Vec<usize>)>,
    /// The areas and single cells that a cell is part of, of those that triggers ask about.
    pub spots: HexMap<Vec<Spot>>,
    /// Whether any trigger asks about the cell of its owner, which may be anywhere.
    pub heeds_any_step: bool,
    pub heeds_hits: bool,
    /// For each counter, the owners of the rules that speak of it.
    pub counter_users: Vec<Vec<Option<Owner>>>,
    pub is_won_by_trigger: bool,
}

impl Script {
    pub fn compile(level: &Level, rules: &Rules) -> Self {
        let story = level.story();
        let vocabulary = Vocabulary::of(level, rules.data());
        let counter_users = vec![Vec::new(); vocabulary.counters.len()];
        let mut script = Self { vocabulary, counter_users, ..Self::default() };
        script.is_won_by_trigger = story.triggers.iter().any(Trigger::wins);
        let owned = rules.data().triggers().map(|(owner, trigger)| (Some(owner), trigger));
        for (owner, trigger) in owned.chain(story.triggers.iter().map(|trigger| (None, trigger))) {
            let rule = script.rule(level, owner, trigger);
            let (when, conditions, actions) = (None, Vec::new(), Vec::new());
            rule.iter().for_each(|rule| script.file(rule));
            let dead = || Rule {
                source: trigger.clone(),
                owner,
                when,
                conditions,
                actions,
                repeats: false,
            };
            script.rules.push(rule.unwrap_or_else(dead));
        }
        let mut spots: Vec<Spot> = Vec::new();
        for cue in script.listeners.keys() {
            if let Cue::Enters(spot) | Cue::Leaves(spot) | Cue::Traffic(spot) = *cue {
                spots.push(spot);
            }
        }
        for spot in spots {
            let cells = match spot {
                Spot::Area(index) => story.areas[index].cells.iter().copied().collect(),
                Spot::Cell(cell) => vec![cell],
                Spot::It | Spot::This => Vec::new(),
            };
            script.heeds_any_step |= spot == Spot::This;
            for known in cells {
                let known = script.spots.entry(known).or_default();
                known.extend((!known.contains(&spot)).then_some(spot));
            }
        }
        script
    }

    pub fn listening(&self, cue: Cue) -> &[usize] {
        self.listeners.get(&cue).map_or(&[], Vec::as_slice)
    }

    fn rule(&self, level: &Level, owner: Option<Owner>, trigger: &Trigger) -> Option<Rule> {
        let lines = |list: &[Sentence]| {
            list.iter().map(|it| self.line(level, it)).collect::<Option<Vec<Line>>>()
        };
        let when = lines(trigger.when.as_slice())?.pop();
        let recurs = when
            .as_ref()
            .is_some_and(|it| matches!(it.form, Form::EverySeconds | Form::EveryTurns));
        Some(Rule {
            source: trigger.clone(),
            owner,
            when,
            conditions: lines(&trigger.conditions)?,
            actions: lines(&trigger.actions)?,
            repeats: trigger.repeat || recurs || owner.is_some(),
        })
    }

    fn line(&self, level: &Level, sentence: &Sentence) -> Option<Line> {
        let operands = sentence
            .form
            .slots()
            .zip(&sentence.args)
            .map(|(slot, arg)| self.operand(level, slot, arg));
        Some(Line { form: sentence.form, operands: operands.collect::<Option<_>>()? })
    }

    fn operand(&self, level: &Level, slot: Slot, arg: &Arg) -> Option<Operand> {
        Some(match arg {
            Arg::Who(who) => Operand::Whom(self.whom(who)?),
            Arg::Place(place) => Operand::Spot(self.spot(place)?),
            Arg::Value(value) => Operand::Amount(match value {
                Value::Number(number) => Amount::Number(*number),
                Value::Counter(name) => Amount::Counter(self.counter(name)?),
                Value::Count(who, None) => Amount::Count(self.whom(who)?, None),
                Value::Count(who, Some(place)) => {
                    Amount::Count(self.whom(who)?, Some(self.spot(place)?))
                }
                Value::Health(who) => Amount::Health(self.whom(who)?),
            }),
            Arg::Name(name) => match self.vocabulary.meaning(Role::of(slot)?, name)? {
                Meaning::Counter(index) => Operand::Counter(index),
                Meaning::Kind(kind) => Operand::Kind(kind),
                Meaning::Team(index) => Operand::Team(Team(index as u8)),
                Meaning::Terrain(index) => {
                    Operand::Terrain(level.terrains().nth(index).map(|it| it.0))
                }
                Meaning::Name | Meaning::Area(_) => return None,
            },
            Arg::Number(number) => Operand::Number(*number),
            Arg::Comparison(comparison) => Operand::Comparison(*comparison),
            Arg::Text(text) => Operand::Text(text.clone()),
            Arg::Absent => Operand::Absent,
        })
    }

    fn whom(&self, who: &Who) -> Option<Whom> {
        Some(match who {
            Who::Anyone => Whom::Tagged(Tag::Anyone),
            Who::It => Whom::It,
            Who::This => Whom::This,
            Who::Named(name) => Whom::Tagged(match self.vocabulary.meaning(Role::Who, name)? {
                Meaning::Kind(kind) => Tag::Kind(kind),
                Meaning::Team(index) => Tag::Team(Team(index as u8)),
                _ => Tag::Name(text_word(&names::key(name))),
            }),
        })
    }

    fn spot(&self, place: &Place) -> Option<Spot> {
        match place {
            Place::Area(name) => match self.vocabulary.meaning(Role::Area, name)? {
                Meaning::Area(index) => Some(Spot::Area(index)),
                _ => None,
            },
            Place::Cell(cell) => Some(Spot::Cell(*cell)),
            Place::It => Some(Spot::It),
            Place::This => Some(Spot::This),
        }
    }

    pub fn counter(&self, name: &str) -> Option<usize> {
        let Meaning::Counter(index) = self.vocabulary.meaning(Role::Counter, name)? else {
            return None;
        };
        Some(index)
    }

    /// Files the rule that is about to be added under its cues.
    fn file(&mut self, rule: &Rule) {
        let index = self.rules.len();
        for operand in rule.conditions.iter().chain(&rule.actions).flat_map(|line| &line.operands) {
            if let Operand::Counter(counter) | Operand::Amount(Amount::Counter(counter)) = *operand
            {
                let users = &mut self.counter_users[counter];
                users.extend((users.last() != Some(&rule.owner)).then_some(rule.owner));
            }
        }
        for cue in rule.cues() {
            self.heeds_hits |= matches!(cue, Cue::Hit(_));
            let listeners = self.listeners.entry(cue).or_default();
            listeners.extend((listeners.last() != Some(&index)).then_some(index));
        }
        if let Some(Line { form: Form::Sees, operands }) = &rule.when
            && let [Operand::Whom(seer), Operand::Whom(seen)] = operands[..]
            && let Some((seer, seen)) = rule.tag_of(seer).zip(rule.tag_of(seen))
        {
            match self.watches.iter_mut().find(|watch| (watch.0, watch.1) == (seer, seen)) {
                Some(watch) => watch.2.push(index),
                None => self.watches.push((seer, seen, vec![index])),
            }
        }
    }
}

impl Rule {
    /// What all that a WHO in its `when` can stand for have in common.
    pub fn tag_of(&self, whom: Whom) -> Option<Tag> {
        match whom {
            Whom::Tagged(tag) => Some(tag),
            Whom::This => self.owner.map(Tag::Kind),
            Whom::It => None,
        }
    }

    fn cues(&self) -> Vec<Cue> {
        let Some(when) = &self.when else {
            let conditions = self.conditions.iter().flat_map(|line| self.cues_of_condition(line));
            return conditions.chain([Cue::Start(self.owner)]).collect();
        };
        let cue = match (when.form, &when.operands[..]) {
            (Form::Enters, &[_, Operand::Spot(spot)]) => Some(Cue::Enters(spot)),
            (Form::Leaves, &[_, Operand::Spot(spot)]) => Some(Cue::Leaves(spot)),
            (Form::Touches, &[_, Operand::Whom(whom)]) => self.tag_of(whom).map(Cue::Touches),
            (Form::IsHit, &[Operand::Whom(whom)]) => self.tag_of(whom).map(Cue::Hit),
            (Form::Dies, &[Operand::Whom(whom)]) => self.tag_of(whom).map(Cue::Dies),
            (Form::Sees, _) => None,
            // A timer is set at the start.
            _ => Some(Cue::Start(self.owner)),
        };
        Vec::from_iter(cue)
    }

    fn cues_of_condition(&self, line: &Line) -> Vec<Cue> {
        let mut cues = Vec::from_iter((line.form == Form::Chance).then_some(Cue::EachTick));
        for operand in &line.operands {
            match *operand {
                Operand::Amount(Amount::Counter(index)) => cues.push(Cue::Counter(index)),
                Operand::Amount(Amount::Count(whom, spot)) => {
                    cues.extend(self.tag_of(whom).map(Cue::Census));
                    cues.extend(spot.map(Cue::Traffic));
                }
                Operand::Amount(Amount::Health(whom)) => {
                    cues.extend(
                        self.tag_of(whom)
                            .into_iter()
                            .flat_map(|it| [Cue::Census(it), Cue::Health(it)]),
                    );
                }
                _ => {}
            }
        }
        cues
    }
}
