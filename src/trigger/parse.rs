//! Reads a sentence by trying each form in turn.
//!
//! It is read as format 2 would read it first, so that no old sentence can gain a new meaning.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::advice::nearest_form;
use super::forms::{Clause, Form, Part, Slot};
use super::phrase::{
    Amount, Comparison, MAX_WITHIN_CELLS, PhraseVisitor, Role, Selector, Time, TimeUnit,
    ValuePhrase,
};
use super::read_phrases::{PhraseReader, Readings};
use super::sentence::{Arg, Sentence};
use super::words::{self, Signs};

const MAX_LETTERS: usize = 4000;
const TOO_MANY_LETTERS: &str = "a sentence is past the limit of 4,000 letters";
const TOO_MANY_WORDS: &str = "a sentence is past the limit of 200 words, signs and brackets";
/// The most words in the name of an action that is not in quotes.
const MAX_NAME_WORDS: usize = 8;

/// The error names the nearest form that is valid.
pub(crate) fn parse_sentence(clause: Clause, text: &str) -> Result<Sentence, String> {
    if text.chars().nth(MAX_LETTERS).is_some() {
        return Err(TOO_MANY_LETTERS.into());
    }
    match Reader::new(text, Signs::AsLetters).sentence(clause) {
        Some(sentence) => within_limits(sentence, text),
        None => parse_with(clause, text, Signs::Apart),
    }
}

/// Reads a sentence again once the names are known. `gold-1` was taken for a name, and is a sum
/// if there is no such name.
pub(crate) fn reread_sentence(
    sentence: &Sentence,
    is_name: &dyn Fn(&str) -> bool,
) -> Result<Sentence, String> {
    parse_with(sentence.form.clause(), &sentence.to_string(), Signs::UnlessInName(is_name))
}

/// Reads a phrase that stands alone, such as an action's `target`.
pub(crate) fn parse_arg(slot: Slot, text: &str) -> Result<Arg, String> {
    if text.chars().nth(MAX_LETTERS).is_some() {
        return Err(TOO_MANY_LETTERS.into());
    }
    parse_arg_with(slot, text, Signs::Apart)
}

/// Like [`reread_sentence`], for a phrase.
pub(crate) fn reread_arg(
    slot: Slot,
    arg: &Arg,
    is_name: &dyn Fn(&str) -> bool,
) -> Result<Arg, String> {
    parse_arg_with(slot, &arg.to_string(), Signs::UnlessInName(is_name))
}

/// What could come next after some whole words, in any of a clause's forms.
pub(crate) fn continuations(clause: Clause, text: &str) -> Vec<Part> {
    let mut reader = Reader::new(text, Signs::Apart);
    reader.sentence(clause);
    reader.phrases.wanted
}

fn parse_with(clause: Clause, text: &str, signs: Signs<'_>) -> Result<Sentence, String> {
    let mut reader = Reader::new(text, signs);
    if let Some(sentence) = reader.sentence(clause) {
        return within_limits(sentence, text);
    }
    if reader.phrases.is_too_long {
        return Err(TOO_MANY_WORDS.into());
    }
    let words = &reader.phrases.words;
    let nearest = nearest_form(clause, words).pattern();
    let count = |sign: &str| words.iter().filter(|word| word.is(sign)).count();
    let has_open_bracket = count("(") != count(")");
    let has_spare_words = clause != Clause::If && words.len() > nearest.split(' ').count();

    let mut advice = format!("the nearest form is `{nearest}`");
    if let Some(other) = Clause::ALL.into_iter().find(|&other| reader.sentence(other).is_some()) {
        advice += &format!(", and this one belongs under `{}`", other.key());
    } else if has_open_bracket {
        advice += ", and each ( needs its )";
    } else if has_spare_words {
        advice += ", and a name with spaces goes in double quotes";
    }
    Err(format!("cannot read {:?}: {advice}", text.trim()))
}

fn parse_arg_with(slot: Slot, text: &str, signs: Signs<'_>) -> Result<Arg, String> {
    let mut reader = Reader::new(text, signs);
    let word_count = reader.phrases.words.len();
    let whole = reader.args(slot, 0).0.into_iter().find(|(_, end)| *end == word_count);
    let Some((mut arg, _)) = whole else {
        let example = match slot {
            _ if reader.phrases.is_too_long => return Err(TOO_MANY_WORDS.into()),
            Slot::Who => "a WHO, such as `player` or `ally within 2 of leader`",
            Slot::Time => "a time, such as `2 turns` or `1.5 seconds`",
            Slot::Value => "a VALUE, such as `gold` or `count village * 2`",
            _ => "a PLACE, such as `forest`, `foe beside this` or `within 2 of this`",
        };
        return Err(format!("cannot read {:?}: the nearest form is {example}", text.trim()));
    };
    match objection_to_arg(slot, &mut arg) {
        Some(objection) => Err(format!("in {:?}, {objection}", text.trim())),
        None => Ok(arg),
    }
}

fn within_limits(mut sentence: Sentence, text: &str) -> Result<Sentence, String> {
    match objection_to(&mut sentence) {
        Some(objection) => {
            let pattern = sentence.form.pattern();
            Err(format!("in {:?}, {objection}; the form is `{pattern}`", text.trim()))
        }
        None => Ok(sentence),
    }
}

fn objection_to(sentence: &mut Sentence) -> Option<&'static str> {
    let form = sentence.form;
    for (slot, arg) in form.slots().zip(sentence.args_mut()) {
        let objection = match arg {
            Arg::Amount(Amount::Fixed(number)) => form.objection_to(*number),
            Arg::Condition(condition) => objection_to(condition),
            _ => objection_to_arg(slot, arg),
        };
        if objection.is_some() {
            return objection;
        }
    }
    None
}

fn objection_to_arg(slot: Slot, arg: &mut Arg) -> Option<&'static str> {
    let mut objection = if let Arg::Time(time) = arg { time.objection() } else { None };
    let mut check_within = |_: Role, selector: &mut Selector| {
        if let Selector::Within(cells, _) = selector
            && let ValuePhrase::Number(cells) = **cells
            && cells > MAX_WITHIN_CELLS
        {
            objection = Some("`within` is past the limit of 1,000 cells");
        }
    };
    arg.visit(slot, &mut PhraseVisitor { name: &mut |_, _| {}, selector: &mut check_within });
    objection
}

/// The sorts of condition that the grammar has, from the tightest to the loosest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ConditionRule {
    Single,
    And,
    Or,
}

struct Reader<'a> {
    text: &'a str,
    phrases: PhraseReader,
    is_format_2: bool,
    conditions: FxHashMap<(ConditionRule, usize), Rc<Readings<Sentence>>>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, signs: Signs<'_>) -> Self {
        Self {
            text,
            phrases: PhraseReader::new(words::split(text, signs)),
            is_format_2: matches!(signs, Signs::AsLetters),
            conditions: FxHashMap::default(),
        }
    }

    /// The first reading that takes in every word.
    fn sentence(&mut self, clause: Clause) -> Option<Sentence> {
        let word_count = self.phrases.words.len();
        if clause == Clause::If && !self.is_format_2 {
            let readings = self.condition(ConditionRule::Or, 0);
            let whole = readings.0.iter().find(|(_, end)| *end == word_count);
            return whole.map(|(sentence, _)| sentence.clone());
        }
        for form in clause.forms() {
            if self.is_format_2 && form.since_format() > 2 {
                continue;
            }
            for (args, end) in self.fit(form.parts(), 0).0 {
                if end == word_count {
                    return Some(Sentence::new(form, args));
                }
            }
        }
        None
    }

    /// Each way to match some parts to the words from a place on.
    fn fit(&mut self, parts: &[Part], at: usize) -> Readings<Vec<Arg>> {
        let mut so_far = Readings(vec![(Vec::new(), at)]);
        for &part in parts {
            let mut next = Readings::none();
            for (args, at) in so_far.0 {
                for (arg, end) in self.read_part(part, at).0 {
                    next.add(end, || args.iter().cloned().chain(arg).collect());
                }
            }
            so_far = next;
        }
        so_far
    }

    /// A reading of a keyword has no `Arg`.
    fn read_part(&mut self, part: Part, at: usize) -> Readings<Option<Arg>> {
        let mut readings = Readings::none();
        let (start, slot) = match part {
            Part::Word(keyword) => {
                if let Some(end) = self.phrases.after(at, keyword) {
                    readings.add(end, || None);
                }
                if keyword == "in" && self.phrases.starts_place_with_no_in(at) {
                    readings.add(at, || None);
                }
                return readings;
            }
            Part::Slot(slot) | Part::Optional(None, slot) => (Some(at), slot),
            Part::Optional(Some(keyword), slot) => (self.phrases.after(at, keyword), slot),
        };
        if let Some(start) = start {
            for (arg, end) in self.args(slot, start).0 {
                if !self.is_format_2 || arg.is_in_format_2() {
                    readings.add(end, || Some(arg));
                }
            }
        }
        if matches!(part, Part::Optional(..)) {
            readings.add(at, || Some(Arg::Absent));
        }
        readings
    }

    /// Each way to fill a slot from a place on.
    fn args(&mut self, slot: Slot, at: usize) -> Readings<Arg> {
        let Some(word) = self.phrases.word(at, Part::Slot(slot)) else { return Readings::none() };
        let sign = if word.is("==") { "=".to_owned() } else { word.text.clone() };
        let is_quoted = word.is_quoted;
        let one = |arg: Option<Arg>| Readings(arg.map(|arg| (arg, at + 1)).into_iter().collect());
        match slot {
            Slot::Who | Slot::Team => as_args(&self.phrases.whos(at), Arg::Selector),
            Slot::Place | Slot::FarPlace => as_args(&self.phrases.places(at), Arg::Selector),
            Slot::Value => as_args(&self.phrases.values(at), Arg::Value),
            Slot::Counter => as_args(&self.phrases.counters(at), Arg::Counter),
            Slot::Kind | Slot::Terrain => one(self.phrases.name(at, slot).map(Arg::Name)),
            Slot::Ability => as_args(&self.ability_names(at), Arg::Name),
            Slot::Abilities => as_args(&self.ability_lists(at), Arg::Names),
            Slot::Amount => as_args(&self.amounts(at), Arg::Amount),
            Slot::Time => as_args(&self.times(at), Arg::Time),
            Slot::Comparison => {
                let comparison = Comparison::ALL.into_iter().find(|it| it.sign() == sign);
                one(comparison.filter(|_| !is_quoted).map(Arg::Comparison))
            }
            Slot::Condition => {
                let conditions = self.condition(ConditionRule::Single, at);
                as_args(&conditions, |condition| Arg::Condition(Box::new(condition)))
            }
            Slot::Text | Slot::Sound | Slot::File => {
                let text = Arg::Text(self.rest_of_text(slot, at).to_owned());
                Readings(vec![(text, self.phrases.words.len())])
            }
        }
    }

    /// A file's or a sound's name may be in quotes. Those round something said are part of it.
    fn rest_of_text(&self, slot: Slot, at: usize) -> &str {
        let start = at.checked_sub(1).map_or(0, |before| self.phrases.words[before].end);
        let rest = self.text[start..].trim();
        match rest.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
            Some(inner) if slot != Slot::Text => {
                let is_plain = !inner.is_empty() && !inner.contains('"') && inner.trim() == inner;
                if is_plain { inner } else { rest }
            }
            _ => rest,
        }
    }

    fn amounts(&mut self, at: usize) -> Readings<Amount> {
        let mut readings = Readings::none();
        if let Some((number, end)) = self.phrases.number(at) {
            readings.add(end, || Amount::Fixed(number));
        }
        for (value, end) in &self.phrases.values(at).0 {
            readings.add(*end, || match value {
                ValuePhrase::Number(number) => Amount::Fixed(*number as f64),
                _ => Amount::Computed(value.clone()),
            });
        }
        readings
    }

    fn times(&mut self, at: usize) -> Readings<Time> {
        let mut readings = Readings::none();
        for (amount, end) in self.amounts(at).0 {
            for unit in TimeUnit::ALL {
                if let Some(end) = self.phrases.after(end, unit.plural()) {
                    readings.add(end, || Time { amount: amount.clone(), unit });
                }
            }
        }
        readings
    }

    /// An action's name needs no quotes round its spaces. The shortest reading comes first.
    fn ability_names(&mut self, at: usize) -> Readings<String> {
        let mut readings = Readings::none();
        let mut name_words: Vec<String> = Vec::new();
        for index in at..at + MAX_NAME_WORDS {
            let has_word = index == at || index < self.phrases.words.len();
            let word = if has_word { self.phrases.name(index, Slot::Ability) } else { None };
            let Some(word) = word else { break };
            name_words.push(word);
            readings.add(index + 1, || name_words.join(" "));
        }
        readings
    }

    fn ability_lists(&mut self, mut at: usize) -> Readings<Vec<String>> {
        let mut names = Vec::new();
        while let Some((name, end)) = self.ability_names(at).0.pop() {
            names.push(name);
            match self.phrases.after(end, ",") {
                Some(next) => at = next,
                None => return Readings(vec![(names, end)]),
            }
        }
        Readings::none()
    }

    fn condition(&mut self, rule: ConditionRule, at: usize) -> Rc<Readings<Sentence>> {
        if let Some(known) = self.conditions.get(&(rule, at)) {
            return known.clone();
        }
        let readings = Rc::new(match rule {
            ConditionRule::Single => self.single_conditions(at),
            ConditionRule::And => {
                self.condition_chains(at, ConditionRule::Single, "and", Form::And)
            }
            ConditionRule::Or => self.condition_chains(at, ConditionRule::And, "or", Form::Or),
        });
        self.conditions.insert((rule, at), readings.clone());
        readings
    }

    /// Conditions with `and` or `or` between them, grouped from the left.
    fn condition_chains(
        &mut self,
        at: usize,
        operand: ConditionRule,
        keyword: &'static str,
        form: Form,
    ) -> Readings<Sentence> {
        let mut readings = Readings(self.condition(operand, at).0.clone());
        let mut index = 0;
        while index < readings.0.len() {
            let (left, end) = readings.0[index].clone();
            index += 1;
            let Some(start) = self.phrases.after(end, keyword) else { continue };
            for (right, end) in &self.condition(operand, start).0 {
                readings.add(*end, || Sentence::new(form, vec![nested(&left), nested(right)]));
            }
        }
        readings
    }

    fn single_conditions(&mut self, at: usize) -> Readings<Sentence> {
        let mut readings = Readings::none();
        // `not` comes first, or `not -n > 0` would take `n` from a counter called "not".
        let others =
            Clause::If.forms().filter(|form| !matches!(form, Form::Not | Form::And | Form::Or));
        for form in [Form::Not].into_iter().chain(others) {
            let parts = form.parts();
            for (args, end) in self.fit(parts, at).0 {
                readings.add(end, || Sentence::new(form, args));
            }
            // `it is not cleric` is another way to write `not it is cleric`.
            if parts.get(1) == Some(&Part::Word("is")) {
                let mut denied = parts.to_vec();
                denied.insert(2, Part::Word("not"));
                for (args, end) in self.fit(&denied, at).0 {
                    let args = vec![nested(&Sentence::new(form, args))];
                    readings.add(end, || Sentence::new(Form::Not, args));
                }
            }
        }
        if let Some(start) = self.phrases.after(at, "(") {
            for (inner, end) in &self.condition(ConditionRule::Or, start).0 {
                if let Some(end) = self.phrases.after(*end, ")") {
                    readings.add(end, || inner.clone());
                }
            }
        }
        readings
    }
}

fn nested(condition: &Sentence) -> Arg {
    Arg::Condition(Box::new(condition.clone()))
}

fn as_args<T: Clone>(readings: &Readings<T>, make: impl Fn(T) -> Arg) -> Readings<Arg> {
    Readings(readings.0.iter().map(|(phrase, end)| (make(phrase.clone()), *end)).collect())
}
