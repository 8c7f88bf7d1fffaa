//! Looks up the names in a WHO, a PLACE, a VALUE or a text.

use super::ids::{CounterId, Tag, name_tag};
use super::phrases::{
    Amount, CounterRef, Duration, Place, Stat, TeamRef, Text, TextPiece, Value, Who,
};
use super::vocabulary::{Meaning, Vocabulary};
use crate::level::Cell;
use crate::rules::KindId;
use crate::trigger::{
    self, Arg, CounterPhrase, Operator, Role, Selector, Slot, TextPart, Time, TimeUnit,
    ValuePhrase, names, parse_arg, parts_of_text, reread_arg,
};

/// Which words mean something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wording {
    /// For replays of old editions, in which a word such as `leader` was an unknown name.
    Format2,
    Format3,
}

/// Why a sentence has no meaning. A game with such a sentence in it is not run or exported.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub message: String,
    /// Set if the fault is a name that stands for nothing.
    pub unknown_role: Option<Role>,
}

impl Fault {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), unknown_role: None }
    }
}

/// What the sentences of one rule speak of, gathered as they are compiled.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mentions {
    /// Read or changed, outside texts.
    pub counters: Vec<CounterId>,
    /// Those whose values can change how the game goes.
    pub counters_read: Vec<CounterId>,
    /// Areas, single cells and terrains.
    pub fixed_places: Vec<Place>,
    pub it: bool,
    pub this: bool,
    pub facing: bool,
    pub round: bool,
    pub seconds: bool,
    pub chance: bool,
    /// What stands in a text's braces, and is no value.
    pub stray_braces: Vec<String>,
}

/// Whose counter a bare name such as `energy` can be.
#[derive(Clone, Copy)]
pub(super) enum OwnCounters<'a> {
    /// There is no `this`.
    Nobody,
    /// `this` is of a kind that has these. A unit also has every [`Stat`].
    Of { counters: &'a [CounterId], is_unit: bool },
    /// `this` may be of any kind.
    Anyone,
}

/// Compiles the phrases of one rule.
pub(super) struct Compiler<'a> {
    pub vocabulary: &'a Vocabulary,
    pub wording: Wording,
    pub own_counters: OwnCounters<'a>,
    /// Whether `target` stands for anything here.
    pub has_target: bool,
    /// Whether a blow is landing, so that it has a `damage` and can be cancelled.
    pub is_before_hit: bool,
    pub mentions: Mentions,
}

/// The place that a `travel` arrives at, in the level that it leads to.
pub(crate) fn far_place(vocabulary: &Vocabulary, place: &Selector) -> Result<Place, Fault> {
    let mut compiler = Compiler::new(vocabulary, Wording::Format3);
    compiler.place(place)
}

impl<'a> Compiler<'a> {
    pub fn new(vocabulary: &'a Vocabulary, wording: Wording) -> Self {
        Self {
            vocabulary,
            wording,
            own_counters: OwnCounters::Nobody,
            has_target: false,
            is_before_hit: false,
            mentions: Mentions::default(),
        }
    }

    /// Compiles a phrase that stands alone. If a name in it is unknown, that may be a sum that was
    /// written with no spaces, so it is read once more with the names in mind.
    pub fn alone<T>(
        &mut self,
        slot: Slot,
        arg: Arg,
        compile: fn(&mut Self, &Arg) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let fault = match compile(self, &arg) {
            Ok(compiled) => return Ok(compiled),
            Err(fault) => fault,
        };
        let vocabulary = self.vocabulary;
        match reread_arg(slot, &arg, &|name| vocabulary.has_name(name)) {
            Ok(reread) if self.wording == Wording::Format3 => compile(self, &reread).or(Err(fault)),
            _ => Err(fault),
        }
    }

    pub fn unknown(&self, role: Role, name: &str) -> Fault {
        Fault { message: self.vocabulary.unknown(role, name), unknown_role: Some(role) }
    }

    /// The built-in word that a name is, if this wording has such words.
    fn built_in(&self, name: &str) -> String {
        if self.wording == Wording::Format3 { names::key(name) } else { String::new() }
    }

    fn need_target(&self) -> Result<(), Fault> {
        if self.has_target {
            return Ok(());
        }
        Err(Fault::new(
            "`target` is the cell that an action is aimed at, so it can stand only in an action \
             that has a target, in an attack, or under `bumps`",
        ))
    }

    pub fn who(&mut self, selector: &Selector) -> Result<Who, Fault> {
        Ok(match selector {
            Selector::Anyone => Who::Tagged(Tag::Anyone),
            Selector::It => {
                self.mentions.it = true;
                Who::It
            }
            Selector::This => {
                self.mentions.this = true;
                Who::This
            }
            Selector::Named(name) => self.named_who(Role::Who, name)?,
            Selector::In(who, place) => Who::In(Box::new(self.who(who)?), self.inner_place(place)?),
            Selector::JoinedTo(who, _) => {
                Who::In(Box::new(self.who(who)?), self.inner_place(selector)?)
            }
            Selector::Nearest(who) => Who::Nearest(Box::new(self.who(who)?)),
            Selector::Random(who) => {
                self.mentions.chance = true;
                Who::Random(Box::new(self.who(who)?))
            }
            Selector::Cell(_)
            | Selector::Within(..)
            | Selector::Beside(_)
            | Selector::AheadOf(_)
            | Selector::Behind(_)
            | Selector::Beyond(..)
            | Selector::InLineWith(_)
            | Selector::Line(..) => {
                return Err(Fault::new(format!(
                    "`{selector}` is a place, and not a unit or thing"
                )));
            }
        })
    }

    /// `role` is what an error says that the name should have been.
    fn named_who(&mut self, role: Role, name: &str) -> Result<Who, Fault> {
        match self.vocabulary.meaning(Role::Who, name) {
            Some(Meaning::Kind(kind)) => return Ok(Who::Tagged(Tag::Kind(kind))),
            Some(Meaning::Team(team)) => return Ok(Who::Tagged(Tag::Team(team))),
            Some(_) => return Ok(Who::Tagged(Tag::Name(name_tag(name)))),
            None => {}
        }
        match self.built_in(name).as_str() {
            "leader" => Ok(Who::Leader),
            "foe" => Ok(Who::Foe),
            "ally" => Ok(Who::Ally),
            "target" => self.need_target().map(|()| Who::Target),
            _ => Err(self.unknown(role, name)),
        }
    }

    fn inner_place(&mut self, selector: &Selector) -> Result<Box<Place>, Fault> {
        self.place(selector).map(Box::new)
    }

    pub fn place(&mut self, selector: &Selector) -> Result<Place, Fault> {
        let place = match selector {
            Selector::Anyone | Selector::It | Selector::This => Place::Of(self.who(selector)?),
            Selector::Named(name) => self.named_place(name)?,
            Selector::Cell(cell) => Place::Cell(*cell),
            Selector::In(a, b) => Place::Both(self.inner_place(a)?, self.inner_place(b)?),
            Selector::JoinedTo(a, b) => Place::JoinedTo(self.inner_place(a)?, self.inner_place(b)?),
            Selector::Nearest(place) => Place::Nearest(self.inner_place(place)?),
            Selector::Random(place) => {
                self.mentions.chance = true;
                Place::Random(self.inner_place(place)?)
            }
            Selector::Within(cells, place) => {
                Place::Within(Box::new(self.value(cells)?), self.inner_place(place)?)
            }
            Selector::Beside(place) => Place::Beside(self.inner_place(place)?),
            Selector::AheadOf(who) => {
                self.mentions.facing = true;
                Place::AheadOf(self.who(who)?)
            }
            Selector::Behind(who) => {
                self.mentions.facing = true;
                Place::Behind(self.who(who)?)
            }
            Selector::Beyond(a, b) => Place::Beyond(self.inner_place(a)?, self.inner_place(b)?),
            Selector::InLineWith(place) => Place::InLineWith(self.inner_place(place)?),
            Selector::Line(a, b) => Place::Line(self.inner_place(a)?, self.inner_place(b)?),
        };
        if matches!(place, Place::Area(_) | Place::Cell(_) | Place::Terrain(_)) {
            self.mentions.fixed_places.push(place.clone());
        }
        Ok(place)
    }

    fn named_place(&mut self, name: &str) -> Result<Place, Fault> {
        match self.vocabulary.meaning(Role::Place, name) {
            Some(Meaning::Area(index)) => Ok(Place::Area(index)),
            _ if self.wording == Wording::Format2 => Err(self.unknown(Role::Place, name)),
            Some(Meaning::Terrain(terrain)) => Ok(Place::Terrain(terrain)),
            None if names::same(name, "anywhere") => Ok(Place::Anywhere),
            None if names::same(name, "target") => self.need_target().map(|()| Place::Target),
            _ => self.named_who(Role::Place, name).map(Place::Of),
        }
    }

    pub fn value(&mut self, phrase: &ValuePhrase) -> Result<Value, Fault> {
        Ok(match phrase {
            ValuePhrase::Number(number) => Value::Number(*number),
            ValuePhrase::Counter(counter) if self.is_built_in(counter, "round") => {
                self.mentions.round = true;
                Value::Round
            }
            ValuePhrase::Counter(counter) => Value::Counter(self.counter_to_read(counter)?),
            ValuePhrase::Count(who) => Value::Count(self.who(who)?),
            ValuePhrase::SizeOf(place) => Value::SizeOf(self.place(place)?),
            ValuePhrase::Distance(from, to) => Value::Distance(self.place(from)?, self.place(to)?),
            ValuePhrase::Random(least, most) => {
                self.mentions.chance = true;
                Value::Random(Box::new(self.value(least)?), Box::new(self.value(most)?))
            }
            ValuePhrase::Negated(value) => {
                let zero = Box::new(Value::Number(0));
                Value::Arithmetic(zero, Operator::Minus, Box::new(self.value(value)?))
            }
            ValuePhrase::Arithmetic(left, operator, right) => {
                let left = Box::new(self.value(left)?);
                Value::Arithmetic(left, *operator, Box::new(self.value(right)?))
            }
        })
    }

    fn is_built_in(&self, counter: &CounterPhrase, word: &str) -> bool {
        counter.of.is_none()
            && self.built_in(&counter.name) == word
            && self.vocabulary.counter(&counter.name).is_none()
    }

    pub fn counter_to_read(&mut self, phrase: &CounterPhrase) -> Result<CounterRef, Fault> {
        let counter = self.counter(phrase)?;
        if let CounterRef::Named { id: Some(id), .. } = counter {
            self.mentions.counters_read.push(id);
        }
        Ok(counter)
    }

    pub fn counter(&mut self, phrase: &CounterPhrase) -> Result<CounterRef, Fault> {
        let name = &phrase.name;
        if self.is_built_in(phrase, "round") {
            return Err(Fault::new("`round` can be read, but not changed"));
        }
        if self.is_built_in(phrase, "damage") {
            let reason = "`damage` is that of the blow that is landing, so it can stand only in \
                          a trigger whose `when` is `before WHO is hit`";
            return if self.is_before_hit {
                Ok(CounterRef::Damage)
            } else {
                Err(Fault::new(reason))
            };
        }
        let of = phrase.of.as_ref().map(|who| self.who(who)).transpose()?;
        // `health of WHO` has always been a unit's health, even beside a counter of that name.
        if of.is_some() && names::same(name, Stat::Health.name()) {
            return Ok(CounterRef::Named { id: None, stat: Some(Stat::Health), of });
        }
        let id = self.vocabulary.counter(name);
        let word = self.built_in(name);
        let stat = Stat::ALL.into_iter().find(|stat| stat.name() == word);
        if id.is_none() && stat.is_none() {
            return Err(self.unknown(Role::Counter, name));
        }
        if of.is_none() && !self.can_be_bare(id, stat) {
            let name = trigger::spelt(name);
            return Err(Fault::new(format!("say whose `{name}` is meant, as in `{name} of it`")));
        }
        self.mentions.counters.extend(id);
        Ok(CounterRef::Named { id, stat, of })
    }

    /// Whether a name with no `of` after it could reach any counter.
    fn can_be_bare(&self, id: Option<CounterId>, stat: Option<Stat>) -> bool {
        if id.is_some_and(|id| self.vocabulary.shared_counter(id).is_some()) {
            return true;
        }
        match self.own_counters {
            OwnCounters::Nobody => false,
            OwnCounters::Of { counters, is_unit } => {
                id.is_some_and(|id| counters.contains(&id)) || (is_unit && stat.is_some())
            }
            OwnCounters::Anyone => true,
        }
    }

    pub fn amount(&mut self, amount: &trigger::Amount) -> Result<Amount, Fault> {
        match amount {
            trigger::Amount::Fixed(number) => Ok(Amount::Fixed(*number)),
            trigger::Amount::Computed(value) => self.value(value).map(Amount::Computed),
        }
    }

    pub fn duration(&mut self, time: &Time) -> Result<Duration, Fault> {
        self.mentions.seconds |= time.unit == TimeUnit::Seconds;
        Ok(Duration { amount: self.amount(&time.amount)?, unit: time.unit })
    }

    /// A team's own name comes first, even if it is spelt like a kind or a pronoun.
    pub fn team(&mut self, selector: &Selector) -> Result<TeamRef, Fault> {
        let name = match selector {
            Selector::Named(name) => name.clone(),
            _ => selector.to_string(),
        };
        if let Some(Meaning::Team(team)) = self.vocabulary.meaning(Role::Team, &name) {
            return Ok(TeamRef::Named(team));
        }
        match selector {
            _ if self.wording == Wording::Format2 => Err(self.unknown(Role::Team, &name)),
            Selector::Named(name) => self.named_who(Role::Team, name).map(TeamRef::Of),
            _ => self.who(selector).map(TeamRef::Of),
        }
    }

    pub fn kind(&self, name: &str) -> Result<KindId, Fault> {
        match self.vocabulary.meaning(Role::Kind, name) {
            Some(Meaning::Kind(kind)) => Ok(kind),
            _ => Err(self.unknown(Role::Kind, name)),
        }
    }

    pub fn terrain(&self, name: &str) -> Result<Cell, Fault> {
        match self.vocabulary.meaning(Role::Terrain, name) {
            Some(Meaning::Terrain(terrain)) => Ok(terrain),
            _ => Err(self.unknown(Role::Terrain, name)),
        }
    }

    /// The key of an action's or an attack's name.
    pub fn ability(&self, name: &str) -> Result<String, Fault> {
        match self.vocabulary.meaning(Role::Ability, name) {
            Some(_) => Ok(names::key(name)),
            None => Err(self.unknown(Role::Ability, name)),
        }
    }

    /// Braces that hold no value stay in the text as they are.
    pub fn text(&mut self, source: &str) -> Text {
        // A text only shows what it names, so that has no bearing on how the game goes.
        let mentions = self.mentions.clone();
        let mut stray_braces = Vec::new();
        let mut pieces = Vec::new();
        for part in parts_of_text(source) {
            pieces.push(match part {
                TextPart::Plain(plain) => TextPiece::Plain(plain.to_owned()),
                TextPart::Braced(braced) => match self.braced_value(braced) {
                    Some(value) => TextPiece::Value(value),
                    None => {
                        stray_braces.push(braced.to_owned());
                        TextPiece::Plain(format!("{{{braced}}}"))
                    }
                },
            });
        }
        self.mentions = Mentions { chance: self.mentions.chance, ..mentions };
        self.mentions.stray_braces.extend(stray_braces);
        Text { source: source.to_owned(), pieces }
    }

    fn braced_value(&mut self, braced: &str) -> Option<Value> {
        // A counter's name needs no quotes here, whatever it has in it.
        if self.vocabulary.counter(braced).is_some() {
            return self.value(&ValuePhrase::Counter(CounterPhrase::named(braced))).ok();
        }
        if self.wording == Wording::Format2 {
            return None;
        }
        let arg = parse_arg(Slot::Value, braced).ok()?;
        self.alone(Slot::Value, arg, Self::value_arg).ok()
    }

    pub fn who_arg(&mut self, arg: &Arg) -> Result<Who, Fault> {
        match arg {
            Arg::Selector(selector) => self.who(selector),
            _ => Err(misfit(arg)),
        }
    }

    pub fn place_arg(&mut self, arg: &Arg) -> Result<Place, Fault> {
        match arg {
            Arg::Selector(selector) => self.place(selector),
            _ => Err(misfit(arg)),
        }
    }

    pub fn value_arg(&mut self, arg: &Arg) -> Result<Value, Fault> {
        match arg {
            Arg::Value(value) => self.value(value),
            _ => Err(misfit(arg)),
        }
    }

    pub fn time_arg(&mut self, arg: &Arg) -> Result<Duration, Fault> {
        match arg {
            Arg::Time(time) => self.duration(time),
            _ => Err(misfit(arg)),
        }
    }
}

/// The parser and the forms fill each slot with its own sort of `Arg`, so no user should see this.
pub(super) fn misfit(arg: &Arg) -> Fault {
    Fault::new(format!("`{arg}` does not fit there"))
}
