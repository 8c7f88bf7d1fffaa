//! Writes a sentence so that it reads back as itself.

use std::fmt::{self, Display, Formatter};

use super::forms::Piece;
use super::sentence::{Arg, Place, Sentence, Value, Who};
use super::words;

/// Words that would be taken for part of the sentence if a name were spelt like them.
const RESERVED: [&str; 9] = ["anyone", "it", "this", "count", "health", "of", "in", "to", "at"];

/// A name as a sentence has it: in quotes if it could be misread without.
pub(crate) fn spelt(name: &str) -> String {
    match &words::split(name)[..] {
        [word] if word.is_name() && word.text == name && !RESERVED.iter().any(|it| word.is(it)) => {
            name.to_owned()
        }
        _ => format!("\"{}\"", name.replace('"', "\"\"")),
    }
}

impl Display for Sentence {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mut args, mut words) = (self.args.iter(), Vec::<String>::new());
        for piece in self.form.pieces() {
            match piece {
                Piece::Word("%") => words.last_mut().into_iter().for_each(|it| it.push('%')),
                Piece::Word(plural @ ("seconds" | "turns")) if self.args == [Arg::Number(1.0)] => {
                    words.push(plural.trim_end_matches('s').to_owned());
                }
                Piece::Word(word) => words.push(word.to_owned()),
                Piece::Slot(_) => words.extend(args.next().map(Arg::to_string)),
                Piece::Optional(word, _) => {
                    if let Some(arg) = args.next().filter(|&arg| *arg != Arg::Absent) {
                        words.extend(word.map(str::to_owned).into_iter().chain([arg.to_string()]));
                    }
                }
            }
        }
        f.write_str(&words.join(" "))
    }
}

impl Display for Arg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Who(who) => who.fmt(f),
            Self::Place(place) => place.fmt(f),
            Self::Value(value) => value.fmt(f),
            Self::Name(name) => f.write_str(&spelt(name)),
            Self::Number(number) => number.fmt(f),
            Self::Comparison(comparison) => f.write_str(comparison.sign()),
            Self::Text(text) => f.write_str(text),
            Self::Absent => Ok(()),
        }
    }
}

impl Display for Who {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anyone => f.write_str("anyone"),
            Self::It => f.write_str("it"),
            Self::This => f.write_str("this"),
            Self::Named(name) => f.write_str(&spelt(name)),
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Area(name) => f.write_str(&spelt(name)),
            Self::Cell(cell) => cell.fmt(f),
            Self::It => f.write_str("it"),
            Self::This => f.write_str("this"),
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Counter(name) => f.write_str(&spelt(name)),
            Self::Count(who, None) => write!(f, "count {who}"),
            Self::Count(who, Some(place)) => write!(f, "count {who} in {place}"),
            Self::Health(who) => write!(f, "health of {who}"),
        }
    }
}
