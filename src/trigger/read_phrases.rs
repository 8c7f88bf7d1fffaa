//! Reads a WHO, a PLACE or a VALUE.
//!
//! A designer may call a counter `count` or an area `random`, so a phrase can often be read in
//! several ways. Each function here returns every reading that starts at a word, with at most one
//! for each word that it could end at. The sentence round it then picks the one that fits.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::forms::{Part, Slot};
use super::phrase::{CounterPhrase, Operator, Selector, ValuePhrase};
use super::words::Word;

/// Only this many words and signs of a sentence are read as phrases. A text may go on beyond them.
pub(super) const MAX_WORDS: usize = 200;

/// The ways to read a phrase, each with the place of the word after it. The best comes first.
pub(super) struct Readings<T>(pub Vec<(T, usize)>);

impl<T> Readings<T> {
    pub fn none() -> Self {
        Self(Vec::new())
    }

    /// Adds a reading, unless there is already one that ends at the same word.
    pub fn add(&mut self, end: usize, make: impl FnOnce() -> T) {
        if self.0.iter().all(|(_, other)| *other != end) {
            self.0.push((make(), end));
        }
    }
}

/// The sorts of selector that the grammar has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SelectorRule {
    /// One word, something in brackets, or a phrase that begins with a word such as `beside`.
    Term,
    /// Terms with `joined to` between them.
    Joined,
    Who,
    Place,
}

/// The sorts of value that the grammar has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ValueRule {
    Factor,
    Product,
    Sum,
}

pub(super) struct PhraseReader {
    pub words: Vec<Word>,
    /// What could have come next where the words ran out.
    pub wanted: Vec<Part>,
    /// Whether a phrase ran past [`MAX_WORDS`].
    pub is_too_long: bool,
    /// Nothing is read twice, which keeps deep brackets quick.
    selectors: FxHashMap<(SelectorRule, usize), Rc<Readings<Selector>>>,
    values: FxHashMap<(ValueRule, usize), Rc<Readings<ValuePhrase>>>,
}

impl PhraseReader {
    pub fn new(words: Vec<Word>) -> Self {
        Self {
            words,
            wanted: Vec::new(),
            is_too_long: false,
            selectors: FxHashMap::default(),
            values: FxHashMap::default(),
        }
    }

    /// The word at a place. If there is none, notes what was wanted there.
    pub fn word(&mut self, at: usize, wanted: Part) -> Option<&Word> {
        if at >= self.words.len() {
            if !self.wanted.contains(&wanted) {
                self.wanted.push(wanted);
            }
            return None;
        }
        if at >= MAX_WORDS {
            self.is_too_long = true;
            return None;
        }
        self.words.get(at)
    }

    /// If these keywords stand at a place, the place after them.
    pub fn after(&mut self, mut at: usize, keywords: &'static str) -> Option<usize> {
        for keyword in keywords.split(' ') {
            let word = self.word(at, Part::Word(keyword))?;
            let synonym = match keyword {
                "seconds" => "second",
                "turns" => "turn",
                "take" => "subtract",
                "toward" => "towards",
                _ => keyword,
            };
            if !word.is(keyword) && !word.is(synonym) {
                return None;
            }
            at += 1;
        }
        Some(at)
    }

    pub fn name(&mut self, at: usize, slot: Slot) -> Option<String> {
        let word = self.word(at, Part::Slot(slot))?;
        word.is_name().then(|| word.text.clone())
    }

    pub fn whos(&mut self, at: usize) -> Rc<Readings<Selector>> {
        if self.word(at, Part::Slot(Slot::Who)).is_none() {
            return Rc::new(Readings::none());
        }
        self.selector(SelectorRule::Who, at)
    }

    pub fn places(&mut self, at: usize) -> Rc<Readings<Selector>> {
        if self.word(at, Part::Slot(Slot::Place)).is_none() {
            return Rc::new(Readings::none());
        }
        self.selector(SelectorRule::Place, at)
    }

    /// Whether a word such as `beside` stands at a place, before which an `in` may be left out.
    pub fn starts_place_with_no_in(&mut self, at: usize) -> bool {
        let starts = ["within", "beside", "ahead", "behind", "beyond", "in line with"];
        starts.into_iter().any(|keywords| self.after(at, keywords).is_some())
    }

    fn selector(&mut self, rule: SelectorRule, at: usize) -> Rc<Readings<Selector>> {
        if let Some(known) = self.selectors.get(&(rule, at)) {
            return known.clone();
        }
        let readings = Rc::new(match rule {
            SelectorRule::Term => self.terms(at),
            SelectorRule::Joined | SelectorRule::Who | SelectorRule::Place => self.chains(rule, at),
        });
        self.selectors.insert((rule, at), readings.clone());
        readings
    }

    /// Terms with `in` or `joined to` between them, grouped from the left.
    fn chains(&mut self, rule: SelectorRule, at: usize) -> Readings<Selector> {
        let mut readings = Readings::none();
        for (term, end) in &self.selector(SelectorRule::Term, at).0 {
            if rule != SelectorRule::Who || term.can_be_who() {
                readings.add(*end, || term.clone());
            }
        }
        // `foe in forest joined to hero` means the foes in that patch of forest.
        let after_in =
            if rule == SelectorRule::Who { SelectorRule::Joined } else { SelectorRule::Term };
        let mut index = 0;
        while index < readings.0.len() {
            let (left, end) = readings.0[index].clone();
            index += 1;
            if rule != SelectorRule::Joined {
                let with_no_in = self.starts_place_with_no_in(end).then_some(end);
                for start in [self.after(end, "in"), with_no_in].into_iter().flatten() {
                    for (right, end) in &self.selector(after_in, start).0 {
                        readings.add(*end, || Selector::In(boxed(&left), boxed(right)));
                    }
                }
            }
            if let Some(start) = self.after(end, "joined to") {
                for (right, end) in &self.selector(SelectorRule::Term, start).0 {
                    readings.add(*end, || Selector::JoinedTo(boxed(&left), boxed(right)));
                }
            }
        }
        readings
    }

    fn terms(&mut self, at: usize) -> Readings<Selector> {
        let mut readings = Readings::none();
        let Some(word) = self.word(at, Part::Slot(Slot::Place)) else { return readings };
        if let Some(selector) = one_word_selector(word) {
            readings.add(at + 1, || selector);
        }
        if let Some(start) = self.after(at, "(") {
            for (inner, end) in &self.places(start).0 {
                if let Some(end) = self.after(*end, ")") {
                    readings.add(end, || inner.clone());
                }
            }
        }
        type Wrap = fn(Box<Selector>) -> Selector;
        let prefixes: [(&str, SelectorRule, Wrap); 6] = [
            ("nearest", SelectorRule::Place, Selector::Nearest),
            ("random", SelectorRule::Place, Selector::Random),
            ("beside", SelectorRule::Term, Selector::Beside),
            ("ahead of", SelectorRule::Term, Selector::AheadOf),
            ("behind", SelectorRule::Term, Selector::Behind),
            ("in line with", SelectorRule::Term, Selector::InLineWith),
        ];
        for (keywords, rule, wrap) in prefixes {
            let Some(start) = self.after(at, keywords) else { continue };
            let needs_who = matches!(keywords, "ahead of" | "behind");
            for (inner, end) in &self.selector(rule, start).0 {
                if !needs_who || inner.can_be_who() {
                    readings.add(*end, || wrap(boxed(inner)));
                }
            }
        }
        self.add_within(at, &mut readings);
        self.add_pair(at, ["beyond", "from"], Selector::Beyond, &mut readings);
        self.add_pair(at, ["line from", "to"], Selector::Line, &mut readings);
        readings
    }

    fn add_within(&mut self, at: usize, readings: &mut Readings<Selector>) {
        let Some(start) = self.after(at, "within") else { return };
        for (cells, end) in &self.values(start).0 {
            let Some(start) = self.after(*end, "of") else { continue };
            for (place, end) in &self.selector(SelectorRule::Term, start).0 {
                readings.add(*end, || Selector::Within(boxed(cells), boxed(place)));
            }
        }
    }

    /// A phrase with two places in it, each after its keywords.
    fn add_pair(
        &mut self,
        at: usize,
        keywords: [&'static str; 2],
        make: fn(Box<Selector>, Box<Selector>) -> Selector,
        readings: &mut Readings<Selector>,
    ) {
        let Some(start) = self.after(at, keywords[0]) else { return };
        for (first, end) in &self.places(start).0 {
            let Some(start) = self.after(*end, keywords[1]) else { continue };
            for (second, end) in &self.selector(SelectorRule::Term, start).0 {
                readings.add(*end, || make(boxed(first), boxed(second)));
            }
        }
    }

    pub fn counters(&mut self, at: usize) -> Readings<CounterPhrase> {
        let mut readings = Readings::none();
        let Some(name) = self.name(at, Slot::Counter) else { return readings };
        readings.add(at + 1, || CounterPhrase::named(&name));
        if let Some(start) = self.after(at + 1, "of") {
            for (who, end) in &self.whos(start).0 {
                readings.add(*end, || CounterPhrase { name: name.clone(), of: Some(who.clone()) });
            }
        }
        readings
    }

    pub fn values(&mut self, at: usize) -> Rc<Readings<ValuePhrase>> {
        self.value(ValueRule::Sum, at)
    }

    fn value(&mut self, rule: ValueRule, at: usize) -> Rc<Readings<ValuePhrase>> {
        if let Some(known) = self.values.get(&(rule, at)) {
            return known.clone();
        }
        let readings = Rc::new(match rule {
            ValueRule::Factor => self.factors(at),
            ValueRule::Product => {
                self.arithmetic(at, ValueRule::Factor, [Operator::Times, Operator::DividedBy])
            }
            ValueRule::Sum => {
                self.arithmetic(at, ValueRule::Product, [Operator::Plus, Operator::Minus])
            }
        });
        self.values.insert((rule, at), readings.clone());
        readings
    }

    /// Operands with some operators between them, grouped from the left.
    fn arithmetic(
        &mut self,
        at: usize,
        operand: ValueRule,
        operators: [Operator; 2],
    ) -> Readings<ValuePhrase> {
        let mut readings = Readings(self.value(operand, at).0.clone());
        let mut index = 0;
        while index < readings.0.len() {
            let (left, end) = readings.0[index].clone();
            index += 1;
            for operator in operators {
                let Some(start) = self.after(end, operator.sign()) else { continue };
                for (right, end) in &self.value(operand, start).0 {
                    let make = || ValuePhrase::Arithmetic(boxed(&left), operator, boxed(right));
                    readings.add(*end, make);
                }
            }
        }
        readings
    }

    /// A number with any sign before it, and the place after it.
    pub fn number<T: std::str::FromStr>(&mut self, at: usize) -> Option<(T, usize)> {
        let first = self.word(at, Part::Slot(Slot::Value))?;
        let (mut text, mut end) = (first.text.clone(), at + 1);
        let mut digits = first;
        if first.is_sign {
            digits = self.words.get(end)?;
            text += &digits.text;
            end += 1;
        }
        if digits.is_quoted || digits.is_name() {
            return None;
        }
        Some((text.parse().ok()?, end))
    }

    fn factors(&mut self, at: usize) -> Readings<ValuePhrase> {
        let mut readings = Readings::none();
        if self.word(at, Part::Slot(Slot::Value)).is_none() {
            return readings;
        }
        if let Some((number, end)) = self.number(at) {
            readings.add(end, || ValuePhrase::Number(number));
        }
        if let Some(start) = self.after(at, "count") {
            for (who, end) in &self.whos(start).0 {
                readings.add(*end, || ValuePhrase::Count(who.clone()));
            }
        }
        if let Some(start) = self.after(at, "size of") {
            for (place, end) in &self.places(start).0 {
                readings.add(*end, || ValuePhrase::SizeOf(place.clone()));
            }
        }
        if let Some(start) = self.after(at, "(") {
            for (inner, end) in &self.values(start).0 {
                if let Some(end) = self.after(*end, ")") {
                    readings.add(end, || inner.clone());
                }
            }
        }
        if let Some(start) = self.after(at, "-") {
            for (inner, end) in &self.value(ValueRule::Factor, start).0 {
                readings.add(*end, || ValuePhrase::Negated(boxed(inner)));
            }
        }
        self.add_distance(at, &mut readings);
        self.add_random_number(at, &mut readings);
        for (counter, end) in self.counters(at).0 {
            readings.add(end, || ValuePhrase::Counter(counter));
        }
        readings
    }

    fn add_distance(&mut self, at: usize, readings: &mut Readings<ValuePhrase>) {
        let Some(start) = self.after(at, "distance from") else { return };
        for (from, end) in &self.places(start).0 {
            let Some(start) = self.after(*end, "to") else { continue };
            for (to, end) in &self.places(start).0 {
                readings.add(*end, || ValuePhrase::Distance(from.clone(), to.clone()));
            }
        }
    }

    fn add_random_number(&mut self, at: usize, readings: &mut Readings<ValuePhrase>) {
        let Some(start) = self.after(at, "random") else { return };
        for (least, end) in &self.values(start).0 {
            let Some(start) = self.after(*end, "to") else { continue };
            for (most, end) in &self.value(ValueRule::Factor, start).0 {
                readings.add(*end, || ValuePhrase::Random(boxed(least), boxed(most)));
            }
        }
    }
}

fn one_word_selector(word: &Word) -> Option<Selector> {
    if word.is("anyone") {
        Some(Selector::Anyone)
    } else if word.is("it") {
        Some(Selector::It)
    } else if word.is("this") {
        Some(Selector::This)
    } else if word.is_name() {
        Some(Selector::named(&word.text))
    } else {
        word.text.parse().ok().map(Selector::Cell)
    }
}

fn boxed<T: Clone>(phrase: &T) -> Box<T> {
    Box::new(phrase.clone())
}
