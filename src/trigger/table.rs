//! A trigger and a counter, as both levels and rules hold them.

use std::fmt;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::forms::{Clause, Form};
use super::sentence::Sentence;

/// In a level, and again in its rules.
pub(crate) const MAX_TRIGGERS: usize = 4096;
pub(crate) const MAX_COUNTERS: usize = 1024;
/// In one `if` or one `do`.
pub(crate) const MAX_SENTENCES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trigger {
    /// With none, it fires when its conditions become true.
    #[serde(default, deserialize_with = "when", skip_serializing_if = "Option::is_none")]
    pub when: Option<Sentence>,
    #[serde(rename = "if", default, deserialize_with = "conditions")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Sentence>,
    #[serde(rename = "do", deserialize_with = "actions")]
    pub actions: Vec<Sentence>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeat: bool,
}

impl Trigger {
    pub fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        self.when.iter().chain(&self.conditions).chain(&self.actions)
    }

    pub fn sentences_mut(&mut self) -> impl Iterator<Item = &mut Sentence> {
        self.when.iter_mut().chain(&mut self.conditions).chain(&mut self.actions)
    }

    /// Whether it ends the level in a victory.
    pub fn wins(&self) -> bool {
        self.actions.iter().any(|action| matches!(action.form, Form::Win | Form::GoTo))
    }

    /// The sentence that it is best known by.
    pub fn title(&self) -> String {
        self.sentences().next().map_or("nothing".into(), Sentence::to_string)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Counter {
    pub name: String,
    #[serde(default, skip_serializing_if = "Counter::is_zero")]
    pub start: i64,
    #[serde(default = "Counter::is_usually_shown", skip_serializing_if = "Clone::clone")]
    pub show: bool,
}

impl Counter {
    pub fn new(name: String) -> Self {
        Self { name, start: 0, show: true }
    }

    fn is_zero(start: &i64) -> bool {
        *start == 0
    }

    fn is_usually_shown() -> bool {
        true
    }
}

impl Serialize for Sentence {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.collect_str(self)
    }
}

fn when<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<Sentence>, D::Error> {
    One(Clause::When).deserialize(reader).map(Some)
}

fn conditions<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Sentence>, D::Error> {
    reader.deserialize_any(List(Clause::If))
}

fn actions<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Sentence>, D::Error> {
    reader.deserialize_any(List(Clause::Do))
}

/// Parsing inside the visitor is what gives an error the line of its own sentence.
struct One(Clause);

impl<'de> DeserializeSeed<'de> for One {
    type Value = Sentence;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Sentence, D::Error> {
        reader.deserialize_str(self)
    }
}

impl Visitor<'_> for One {
    type Value = Sentence;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one sentence in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Sentence, E> {
        Sentence::parse(self.0, text).map_err(E::custom)
    }
}

/// A list of sentences, or one with no brackets round it.
struct List(Clause);

impl<'de> Visitor<'de> for List {
    type Value = Vec<Sentence>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of sentences in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![One(self.0).visit_str(text)?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut sentences = Vec::new();
        while let Some(sentence) = list.next_element_seed(One(self.0))? {
            if sentences.len() == MAX_SENTENCES {
                return Err(de::Error::custom("past the limit of 64 sentences in a list"));
            }
            sentences.push(sentence);
        }
        Ok(sentences)
    }
}
