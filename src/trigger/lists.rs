//! How files hold sentences and phrases: as text, which is parsed as it is read.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::forms::{Clause, Slot};
use super::parse::{parse_arg, parse_sentence};
use super::phrase::{Selector, Time, ValuePhrase};
use super::sentence::{Arg, Sentence};
use crate::schema::KeyValue;

/// In one `if` or one `do`.
pub(crate) const MAX_SENTENCES: usize = 64;

/// Declares a list of the sentences of one clause, which can be used as a `Vec`.
macro_rules! sentence_list {
    ($(#[$doc:meta])* $name:ident, $clause:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub Vec<Sentence>);

        impl Deref for $name {
            type Target = Vec<Sentence>;

            fn deref(&self) -> &Vec<Sentence> {
                &self.0
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Vec<Sentence> {
                &mut self.0
            }
        }

        impl<'a> IntoIterator for &'a $name {
            type Item = &'a Sentence;
            type IntoIter = std::slice::Iter<'a, Sentence>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                reader.deserialize_any(ListVisitor($clause)).map(Self)
            }
        }

        impl KeyValue for $name {
            fn feature_beyond(&self, format: u32) -> Option<String> {
                self.0.feature_beyond(format)
            }
        }
    };
}

sentence_list! {
    /// The sentences under an `if`.
    IfList, Clause::If
}

sentence_list! {
    /// The sentences under a `do` or an `else`.
    DoList, Clause::Do
}

/// Declares that a file holds a phrase as text, which is read as this slot.
macro_rules! phrase_as_text {
    ($type:ty, $slot:expr, $variant:path) => {
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                match reader.deserialize_str(PhraseVisitor($slot))? {
                    $variant(phrase) => Ok(phrase),
                    other => Err(de::Error::custom(format!("`{other}` does not belong here"))),
                }
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
                writer.collect_str(self)
            }
        }

        impl KeyValue for $type {}
    };
}

phrase_as_text!(Selector, Slot::Place, Arg::Selector);
phrase_as_text!(ValuePhrase, Slot::Value, Arg::Value);
phrase_as_text!(Time, Slot::Time, Arg::Time);

/// The one sentence that stands outside a list is a trigger's `when`.
impl<'de> Deserialize<'de> for Sentence {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        SentenceVisitor(Clause::When).deserialize(reader)
    }
}

impl Serialize for Sentence {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.collect_str(self)
    }
}

impl KeyValue for Sentence {
    fn feature_beyond(&self, format: u32) -> Option<String> {
        let is_too_new = format < 3 && !self.is_in_format_2();
        is_too_new.then(|| format!("`{self}`"))
    }
}

/// Parsing inside the visitor is what gives an error the line of its own sentence.
struct SentenceVisitor(Clause);

impl<'de> DeserializeSeed<'de> for SentenceVisitor {
    type Value = Sentence;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Sentence, D::Error> {
        reader.deserialize_str(self)
    }
}

impl Visitor<'_> for SentenceVisitor {
    type Value = Sentence;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one sentence in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Sentence, E> {
        parse_sentence(self.0, text).map_err(E::custom)
    }
}

struct PhraseVisitor(Slot);

impl Visitor<'_> for PhraseVisitor {
    type Value = Arg;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Slot::Time => f.write_str("a time in quotes, such as \"2 turns\" or \"3 seconds\""),
            _ => f.write_str("text in quotes"),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Arg, E> {
        parse_arg(self.0, text).map_err(E::custom)
    }
}

/// Reads a list of sentences, or one with no brackets round it.
struct ListVisitor(Clause);

impl<'de> Visitor<'de> for ListVisitor {
    type Value = Vec<Sentence>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of sentences in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![SentenceVisitor(self.0).visit_str(text)?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut sentences = Vec::new();
        while let Some(sentence) = list.next_element_seed(SentenceVisitor(self.0))? {
            if sentences.len() == MAX_SENTENCES {
                return Err(de::Error::custom("past the limit of 64 sentences in a list"));
            }
            sentences.push(sentence);
        }
        Ok(sentences)
    }
}
