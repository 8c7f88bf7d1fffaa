//! Writes a sentence so that it reads back as itself.

use std::fmt::{self, Display, Formatter};

use super::forms::{Form, Part, Slot};
use super::phrase::{Amount, CounterPhrase, Selector, Time, ValuePhrase};
use super::sentence::{Arg, Sentence};
use super::words::{self, Signs};

/// Words that could be taken for part of a sentence of format 2, if a name were spelt like them.
const RESERVED_IN_FORMAT_2: [&str; 8] = ["anyone", "it", "this", "count", "of", "in", "to", "at"];
/// The same for what format 3 has added.
const RESERVED_IN_FORMAT_3: [&str; 27] = [
    "nearest", "random", "within", "beside", "ahead", "behind", "beyond", "line", "with", "joined",
    "from", "size", "distance", "is", "not", "or", "and", "for", "on", "use", "says", "as", "by",
    "free", "chance", "before", "turn",
];

/// A name as a sentence has it: in quotes if it could be misread without.
pub(crate) fn spelt(name: &str) -> String {
    Printer { is_format_2: false }.name(name)
}

#[derive(Clone, Copy)]
struct Printer {
    /// A sentence of format 2 needs fewer quotes, and keeps the spelling that it has always had.
    is_format_2: bool,
}

impl Printer {
    fn name(self, name: &str) -> String {
        let signs = if self.is_format_2 { Signs::AsLetters } else { Signs::Apart };
        if let [word] = &words::split(name, signs)[..] {
            let is_among = |reserved: &[&str]| reserved.iter().any(|keyword| word.is(keyword));
            let is_reserved = is_among(&RESERVED_IN_FORMAT_2)
                || (!self.is_format_2 && is_among(&RESERVED_IN_FORMAT_3));
            if word.is_name() && word.text == name && !is_reserved {
                return name.to_owned();
            }
        }
        format!("\"{}\"", name.replace('"', "\"\""))
    }

    fn sentence(self, sentence: &Sentence) -> String {
        if let (Form::Not, [Arg::Condition(denied)]) = (sentence.form, &sentence.args[..])
            && denied.form.parts().get(1) == Some(&Part::Word("is"))
        {
            let mut words = self.words_of(denied);
            words.insert(2, "not".into());
            return words.join(" ");
        }
        self.words_of(sentence).join(" ")
    }

    /// One text for each keyword and each slot.
    fn words_of(self, sentence: &Sentence) -> Vec<String> {
        let mut args = sentence.args.iter().enumerate().peekable();
        let mut words: Vec<String> = Vec::new();
        for part in sentence.form.parts() {
            match *part {
                Part::Word("%") => {
                    let number = words.pop().unwrap_or_default();
                    words.push(number + "%");
                }
                Part::Word(plural @ ("seconds" | "turns")) => {
                    let is_one = *sentence.args == [Arg::Amount(Amount::Fixed(1.0))];
                    words.push(counted(plural, is_one).to_owned());
                }
                Part::Word("in") if starts_with_no_in(args.peek().map(|(_, arg)| *arg)) => {}
                Part::Word(word) => words.push(word.to_owned()),
                Part::Slot(slot) => {
                    if let Some((index, arg)) = args.next() {
                        words.push(self.slot(sentence.form, index, slot, arg));
                    }
                }
                Part::Optional(keyword, slot) => {
                    if let Some((index, arg)) = args.next().filter(|(_, arg)| **arg != Arg::Absent)
                    {
                        words.extend(keyword.map(str::to_owned));
                        words.push(self.slot(sentence.form, index, slot, arg));
                    }
                }
            }
        }
        words
    }

    /// An argument, in brackets if the words round it would otherwise run into it.
    fn slot(self, form: Form, index: usize, slot: Slot, arg: &Arg) -> String {
        let needs_brackets = match (arg, form) {
            (Arg::Condition(inner), Form::Not) => matches!(inner.form, Form::And | Form::Or),
            (Arg::Condition(inner), Form::And) => {
                inner.form == Form::Or || (index == 1 && inner.form == Form::And)
            }
            (Arg::Condition(inner), _) => index == 1 && inner.form == Form::Or,
            (Arg::Selector(place), _) => slot == Slot::FarPlace && !place.is_one_word(),
            _ => false,
        };
        bracketed_if(needs_brackets, self.arg(arg))
    }

    fn arg(self, arg: &Arg) -> String {
        match arg {
            Arg::Selector(selector) => self.selector(selector),
            Arg::Value(value) => self.value(value),
            Arg::Counter(counter) => self.counter(counter),
            Arg::Name(name) => self.name(name),
            Arg::Names(names) => {
                names.iter().map(|name| self.name(name)).collect::<Vec<String>>().join(", ")
            }
            Arg::Amount(amount) => self.amount(amount),
            Arg::Time(Time { amount, unit }) => {
                let unit = counted(unit.plural(), *amount == Amount::Fixed(1.0));
                format!("{} {unit}", self.amount(amount))
            }
            Arg::Comparison(comparison) => comparison.sign().to_owned(),
            Arg::Condition(condition) => self.sentence(condition),
            Arg::Text(text) => text.clone(),
            Arg::Absent => String::new(),
        }
    }

    fn amount(self, amount: &Amount) -> String {
        match amount {
            Amount::Fixed(number) => number.to_string(),
            Amount::Computed(value) => self.operand(value),
        }
    }

    fn selector(self, selector: &Selector) -> String {
        match selector {
            Selector::Anyone => "anyone".into(),
            Selector::It => "it".into(),
            Selector::This => "this".into(),
            Selector::Named(name) => self.name(name),
            Selector::Cell(cell) => cell.to_string(),
            Selector::In(first, place) => {
                let is_chain = matches!(**first, Selector::In(..) | Selector::JoinedTo(..));
                let first = if is_chain { self.selector(first) } else { self.term(first) };
                let keyword = if place.needs_no_in() { "" } else { " in" };
                format!("{first}{keyword} {}", self.term(place))
            }
            Selector::JoinedTo(first, second) => {
                format!("{} joined to {}", self.term(first), self.term(second))
            }
            Selector::Nearest(inner) => format!("nearest {}", self.selector(inner)),
            Selector::Random(inner) => format!("random {}", self.selector(inner)),
            Selector::Within(cells, place) => {
                format!("within {} of {}", self.operand(cells), self.term(place))
            }
            Selector::Beside(place) => format!("beside {}", self.term(place)),
            Selector::AheadOf(who) => format!("ahead of {}", self.term(who)),
            Selector::Behind(who) => format!("behind {}", self.term(who)),
            Selector::Beyond(first, second) => {
                format!("beyond {} from {}", self.term(first), self.term(second))
            }
            Selector::InLineWith(place) => format!("in line with {}", self.term(place)),
            Selector::Line(from, to) => {
                format!("line from {} to {}", self.term(from), self.term(to))
            }
        }
    }

    /// A selector inside another, in brackets if its last word could take more after it.
    fn term(self, selector: &Selector) -> String {
        use Selector::{In, JoinedTo, Nearest, Random};
        let is_open_ended = matches!(selector, In(..) | JoinedTo(..) | Nearest(_) | Random(_));
        bracketed_if(is_open_ended, self.selector(selector))
    }

    fn counter(self, counter: &CounterPhrase) -> String {
        match &counter.of {
            Some(who) => format!("{} of {}", self.name(&counter.name), self.selector(who)),
            None => self.name(&counter.name),
        }
    }

    fn value(self, value: &ValuePhrase) -> String {
        match value {
            ValuePhrase::Number(number) => number.to_string(),
            ValuePhrase::Counter(counter) => self.counter(counter),
            ValuePhrase::Count(who) => format!("count {}", self.selector(who)),
            ValuePhrase::SizeOf(place) => format!("size of {}", self.selector(place)),
            ValuePhrase::Distance(from, to) => {
                format!("distance from {} to {}", self.selector(from), self.selector(to))
            }
            ValuePhrase::Random(least, most) => {
                format!("random {} to {}", self.operand(least), self.operand(most))
            }
            ValuePhrase::Negated(inner) => format!("- ({})", self.value(inner)),
            ValuePhrase::Arithmetic(left, operator, right) => {
                let is_looser = |inner: &ValuePhrase, or_equal: bool| match inner {
                    ValuePhrase::Arithmetic(_, other, _) if or_equal => {
                        operator.binds_tightly() || !other.binds_tightly()
                    }
                    ValuePhrase::Arithmetic(_, other, _) => {
                        operator.binds_tightly() && !other.binds_tightly()
                    }
                    _ => false,
                };
                let left = bracketed_if(is_looser(left, false), self.value(left));
                let right = bracketed_if(is_looser(right, true), self.value(right));
                format!("{left} {} {right}", operator.sign())
            }
        }
    }

    /// A value that other words follow closely, in brackets unless it is one word.
    fn operand(self, value: &ValuePhrase) -> String {
        let is_one_word = matches!(
            value,
            ValuePhrase::Number(_) | ValuePhrase::Counter(CounterPhrase { of: None, .. })
        );
        bracketed_if(!is_one_word, self.value(value))
    }
}

/// Whether a place begins with a word such as `beside`, before which `in` is left out.
fn starts_with_no_in(arg: Option<&Arg>) -> bool {
    let Some(Arg::Selector(place)) = arg else { return false };
    let mut first = place;
    while let Selector::In(inner, _) | Selector::JoinedTo(inner, _) = first {
        if matches!(first, Selector::JoinedTo(..)) {
            return inner.needs_no_in();
        }
        first = inner;
    }
    first.needs_no_in()
}

fn counted(plural: &'static str, is_one: bool) -> &'static str {
    if is_one { plural.trim_end_matches('s') } else { plural }
}

fn bracketed_if(needs_brackets: bool, text: String) -> String {
    if needs_brackets { format!("({text})") } else { text }
}

impl Display for Sentence {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer { is_format_2: self.is_in_format_2() }.sentence(self))
    }
}

impl Display for Arg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer { is_format_2: false }.arg(self))
    }
}

impl Display for Selector {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer { is_format_2: false }.selector(self))
    }
}

impl Display for ValuePhrase {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer { is_format_2: false }.value(self))
    }
}

impl Display for Time {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Arg::Time(self.clone()).fmt(f)
    }
}
