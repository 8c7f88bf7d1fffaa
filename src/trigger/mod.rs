//! The sentences of triggers and actions, such as `hero enters pantry` and `add 1 to rats`.
//!
//! One table, in `forms`, says what can be written. The parser, the printer, the editor's
//! drop-downs and the manual all follow it. Here a name is still just text: `crate::logic` looks
//! the names up, and gives each sentence its meaning.

mod advice;
mod forms;
mod lists;
pub(crate) mod names;
mod parse;
mod phrase;
mod print;
mod read_phrases;
mod sentence;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod words;

pub(crate) use forms::{Clause, Form, Part, Slot};
pub(crate) use lists::{DoList, IfList, MAX_SENTENCES};
pub(crate) use parse::{continuations, parse_arg, parse_sentence, reread_arg, reread_sentence};
pub(crate) use phrase::{
    Amount, Comparison, CounterPhrase, MAX_WITHIN_CELLS, Operator, Role, Selector, Time, TimeUnit,
    ValuePhrase, VisitName,
};
pub(crate) use print::spelt;
pub(crate) use sentence::{Arg, Sentence};
pub(crate) use tables::{
    Ability, Counter, MAX_ABILITIES, MAX_COUNTERS, MAX_TRIGGERS, Per, Price, Trigger, Worded,
};
pub(crate) use text::{TextPart, parts_of_text, visit_names_in_text};
