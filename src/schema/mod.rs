//! How the tables of a rules file are declared.
//!
//! The [`table!`] macro states each key once, with its default, its range and its tip. Reading,
//! writing, validating, the editor's forms and the manual's tables all follow from that.

mod color;
mod key;
mod table;
mod value;
mod words;

pub(crate) use color::Color;
pub(crate) use key::{Key, key};
pub(crate) use table::{Table, read_table, table, write_table};
pub(crate) use value::{Field, KeyValue, Pair, WordValue};
pub(crate) use words::{choose, word_enum};
