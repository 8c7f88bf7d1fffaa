//! Files each trigger under what could set it off, so that one which does not fire costs a tick nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::hex::{Hex, HexMap};
use crate::level::Level;
use crate::logic::{
    Condition, CounterId, CounterRef, Place, Rule, RuleId, Rulebook, Stat, Tag, Value, When, Who,
};
use crate::rules::KindId;
use crate::trigger::Per;

/// A place that is quick to watch, since it is one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::sim) enum Spot {
    Area(usize),
    Cell(Hex),
    /// The cell of the trigger's owner, which may be anywhere.
    This,
    /// Nothing ever happens there, since there is no `it` until something has.
    It,
}

/// What can set a trigger off, or make the conditions of one with no `when` worth another look.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::sim) enum Signal {
    /// Of the level, or of one unit or thing.
    Start(Option<KindId>),
    Enters(Spot),
    Leaves(Spot),
    /// Someone changes cells, and so may have entered or left a place that is not a [`Spot`].
    Crosses(Tag),
    Steps(Tag),
    /// By whom is touched.
    Touches(Tag),
    Bumps(Tag),
    BeforeHit(Tag),
    Hit(Tag),
    Attacks(Tag),
    Dies(Tag),
    Kills(Tag),
    TurnStarts,
    TurnEnds,
    Counter(CounterId),
    /// One of them has come, gone or changed.
    Census(Tag),
    Health(Tag),
    /// Someone has entered or left.
    Traffic(Spot),
    /// Anything at all has changed.
    AnyChange,
    EachTick,
}

/// Who looks out for whom, for the `sees` of some triggers.
pub(in crate::sim) struct Watch {
    pub seer: Tag,
    pub seen: Tag,
    pub rules: Vec<RuleId>,
    /// Whether its one rule asks more of whoever is seen than the tag.
    pub is_narrowed: bool,
}

#[derive(Default)]
pub(in crate::sim) struct Listeners {
    by_signal: FxHashMap<Signal, Vec<RuleId>>,
    pub watches: Vec<Watch>,
    /// The areas and single cells that a cell is part of, of those that triggers ask about.
    spots: HexMap<Vec<Spot>>,
    /// Whether a change of cell may matter anywhere, and not only at those spots or on a thing.
    pub hear_any_crossing: bool,
    /// Whether any change of cell can set a trigger off.
    pub hear_crossings: bool,
    pub hear_hits: bool,
    pub hear_bumps: bool,
    pub hear_attacks: bool,
    pub hear_before_hits: bool,
    pub hear_any_change: bool,
}

impl Listeners {
    pub fn of(book: &Rulebook, level: &Level) -> Self {
        let mut listeners = Self::default();
        let mut spots = FxHashSet::default();
        for (id, rule) in book.rules.iter().enumerate() {
            if !rule.is_trigger() || rule.is_faulty() {
                continue;
            }
            for signal in signals_of(book, rule) {
                listeners.file(id, signal);
                if let Signal::Enters(spot) | Signal::Leaves(spot) | Signal::Traffic(spot) = signal
                    && spots.insert(spot)
                {
                    listeners.map_out(spot, level);
                }
            }
            if let Some(When::Sees(seer, seen)) = &rule.when {
                listeners.watch(id, rule, seer, seen);
            }
        }
        listeners
    }

    pub fn is_empty(&self) -> bool {
        self.by_signal.is_empty()
    }

    /// In the order of the files.
    pub fn to(&self, signal: Signal) -> &[RuleId] {
        self.by_signal.get(&signal).map_or(&[], Vec::as_slice)
    }

    pub fn hear(&self, signal: Signal) -> bool {
        self.by_signal.contains_key(&signal)
    }

    pub fn spots_at(&self, cell: Hex) -> &[Spot] {
        self.spots.get(&cell).map_or(&[], Vec::as_slice)
    }

    fn file(&mut self, id: RuleId, signal: Signal) {
        let rules = self.by_signal.entry(signal).or_default();
        if rules.last() != Some(&id) {
            rules.push(id);
        }
        use Signal::{AnyChange, BeforeHit, Crosses, Enters, Leaves, Steps, Touches, Traffic};
        self.hear_any_crossing |= matches!(signal, Crosses(_) | Steps(_) | AnyChange);
        self.hear_crossings |= self.hear_any_crossing
            || matches!(signal, Enters(_) | Leaves(_) | Touches(_) | Traffic(_));
        self.hear_hits |= matches!(signal, Signal::Hit(_) | BeforeHit(_));
        self.hear_bumps |= matches!(signal, Signal::Bumps(_));
        self.hear_attacks |= matches!(signal, Signal::Attacks(_));
        self.hear_before_hits |= matches!(signal, BeforeHit(_));
        self.hear_any_change |= signal == AnyChange;
    }

    fn map_out(&mut self, spot: Spot, level: &Level) {
        match spot {
            Spot::Area(index) => {
                for &cell in level.story().areas[index].cells.iter() {
                    self.spots.entry(cell).or_default().push(spot);
                }
            }
            Spot::Cell(cell) => self.spots.entry(cell).or_default().push(spot),
            Spot::This => self.hear_any_crossing = true,
            Spot::It => {}
        }
    }

    fn watch(&mut self, id: RuleId, rule: &Rule, seer: &Who, seen: &Who) {
        let is_narrowed = !is_one_word(seen);
        let Some((seer, seen)) = seer.tag(rule.owner).zip(seen.tag(rule.owner)) else { return };
        self.hear_crossings = true;
        let is_shared = |watch: &&mut Watch| {
            !is_narrowed && !watch.is_narrowed && watch.seer == seer && watch.seen == seen
        };
        match self.watches.iter_mut().find(is_shared) {
            Some(watch) => watch.rules.push(id),
            None => self.watches.push(Watch { seer, seen, rules: vec![id], is_narrowed }),
        }
    }
}

fn is_one_word(who: &Who) -> bool {
    matches!(who, Who::Tagged(_) | Who::It | Who::This)
}

impl Spot {
    pub fn of(place: &Place) -> Option<Self> {
        match *place {
            Place::Area(index) => Some(Self::Area(index)),
            Place::Cell(cell) => Some(Self::Cell(cell)),
            Place::Of(Who::This) => Some(Self::This),
            Place::Of(Who::It) => Some(Self::It),
            _ => None,
        }
    }
}

fn signals_of(book: &Rulebook, rule: &Rule) -> Vec<Signal> {
    let Some(when) = &rule.when else {
        let mut signals = vec![Signal::Start(rule.owner)];
        for condition in &rule.conditions {
            add_signals_of_condition(book, rule, condition, &mut signals);
        }
        return signals;
    };
    let about = |who: &Who, signal: fn(Tag) -> Signal| who.tag(rule.owner).map(signal);
    let signal = match when {
        // A timer is set at the start.
        When::Start | When::After(_) | When::Every(_) => Some(Signal::Start(rule.owner)),
        When::Enters(who, place) => {
            Spot::of(place).map(Signal::Enters).or(about(who, Signal::Crosses))
        }
        When::Leaves(who, place) => {
            Spot::of(place).map(Signal::Leaves).or(about(who, Signal::Crosses))
        }
        When::Steps(who) => about(who, Signal::Steps),
        When::Touches(_, touched) => about(touched, Signal::Touches),
        When::Bumps(who, _) => about(who, Signal::Bumps),
        When::Sees(..) => None,
        When::BeforeHit(who) => about(who, Signal::BeforeHit),
        When::IsHit(who) => about(who, Signal::Hit),
        When::Attacks(who, _) => about(who, Signal::Attacks),
        When::Dies(who) => about(who, Signal::Dies),
        When::Kills(who, _) => about(who, Signal::Kills),
        When::TurnStarts(_) => Some(Signal::TurnStarts),
        When::TurnEnds(_) => Some(Signal::TurnEnds),
    };
    signal.into_iter().collect()
}

fn add_signals_of_condition(
    book: &Rulebook,
    rule: &Rule,
    condition: &Condition,
    signals: &mut Vec<Signal>,
) {
    match condition {
        Condition::Compare(left, _, right) => {
            add_signals_of_value(book, rule, left, signals);
            add_signals_of_value(book, rule, right, signals);
        }
        Condition::Chance(_) => signals.push(Signal::EachTick),
        Condition::IsFree(_) | Condition::IsIn(..) | Condition::Is(..) | Condition::CanSee(..) => {
            signals.push(Signal::AnyChange);
        }
        Condition::Not(inner) => add_signals_of_condition(book, rule, inner, signals),
        Condition::And(left, right) | Condition::Or(left, right) => {
            add_signals_of_condition(book, rule, left, signals);
            add_signals_of_condition(book, rule, right, signals);
        }
    }
}

fn add_signals_of_value(book: &Rulebook, rule: &Rule, value: &Value, signals: &mut Vec<Signal>) {
    let census_of = |who: &Who| who.tag(rule.owner).map(Signal::Census);
    match value {
        Value::Number(_) => {}
        Value::Counter(CounterRef::Named { id: Some(id), stat: None, of: None })
            if book.vocabulary.shared_counter(*id).is_none_or(|it| it.per == Per::Game) =>
        {
            signals.push(Signal::Counter(*id));
        }
        Value::Counter(CounterRef::Named { id: Some(id), stat: Some(_), of: None })
            if book.vocabulary.shared_counter(*id).is_some_and(|it| it.per == Per::Game) =>
        {
            signals.push(Signal::Counter(*id));
        }
        Value::Counter(CounterRef::Named { id: None, stat: Some(Stat::Health), of: Some(who) })
            if is_one_word(who) =>
        {
            signals.extend(census_of(who));
            signals.extend(who.tag(rule.owner).map(Signal::Health));
        }
        Value::Count(who) if is_one_word(who) => signals.extend(census_of(who)),
        Value::Count(Who::In(who, place)) if is_one_word(who) && Spot::of(place).is_some() => {
            signals.extend(census_of(who));
            signals.extend(Spot::of(place).map(Signal::Traffic));
        }
        Value::Arithmetic(left, _, right) => {
            add_signals_of_value(book, rule, left, signals);
            add_signals_of_value(book, rule, right, signals);
        }
        Value::Random(..) => signals.push(Signal::EachTick),
        Value::Counter(_)
        | Value::Round
        | Value::Count(_)
        | Value::SizeOf(_)
        | Value::Distance(..) => {
            signals.push(Signal::AnyChange);
        }
    }
}
