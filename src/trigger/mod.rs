//! The sentences of triggers, such as `hero enters pantry` and `add 1 to rats`.
//!
//! One table, in `forms`, says what can be written. The parser, the printer, the editor's
//! drop-downs and the manual all follow it. What a sentence does is the sim's business.

mod forms;
pub(crate) mod names;
mod parse;
mod print;
mod sentence;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod words;

pub(crate) use forms::{Clause, Form, Piece, Slot};
pub(crate) use print::spelt;
pub(crate) use sentence::{Arg, Comparison, Place, Role, Sentence, Value, Who, fill_in};
pub(crate) use table::{Counter, MAX_COUNTERS, MAX_SENTENCES, MAX_TRIGGERS, Trigger};
