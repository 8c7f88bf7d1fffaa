//! The types that a key's value can have.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Deserializer, Serialize};

use super::color::Color;
use super::key::Key;

/// A value, lent to a form so that the form can show the right control for it.
pub(crate) enum Field<'a> {
    Whole(&'a mut u32),
    Signed(&'a mut i64),
    Number(&'a mut f64),
    Flag(&'a mut bool),
    Text(&'a mut String),
    Word(&'a mut dyn WordValue),
    Color(&'a mut Color),
    Pair(&'a mut DVec2),
    /// A list, a table or a sentence, which has a form of its own.
    Other,
}

/// A value that is one of a few words.
pub(crate) trait WordValue {
    fn words(&self) -> Vec<&'static str>;
    fn word(&self) -> &'static str;
    /// A word that is not one of [`WordValue::words`] changes nothing.
    fn set_word(&mut self, word: &str);
}

/// What the code that handles any table needs to know about a value.
pub(crate) trait KeyValue {
    /// The keys inside it, if it is a table or a list of tables.
    fn inner_keys() -> &'static [Key]
    where
        Self: Sized,
    {
        &[]
    }

    /// The numbers in it that its key's range applies to.
    fn numbers(&self) -> Vec<f64> {
        Vec::new()
    }

    fn field(&mut self) -> Field<'_> {
        Field::Other
    }

    /// Something in it that a file in this format cannot hold, in words for an error.
    fn feature_beyond(&self, _format: u32) -> Option<String> {
        None
    }
}

/// A point that a file gives as `[forward, right]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Pair(pub DVec2);

/// Reads exactly two numbers. Left to itself, the TOML reader would ignore a third.
impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        match Vec::<f64>::deserialize(reader)?[..] {
            [x, y] => Ok(Self(DVec2::new(x, y))),
            _ => Err(serde::de::Error::custom("expected two numbers: [forward, right]")),
        }
    }
}

impl KeyValue for Pair {
    fn numbers(&self) -> Vec<f64> {
        vec![self.0.x, self.0.y]
    }

    fn field(&mut self) -> Field<'_> {
        Field::Pair(&mut self.0)
    }
}

impl KeyValue for u32 {
    fn numbers(&self) -> Vec<f64> {
        vec![f64::from(*self)]
    }

    fn field(&mut self) -> Field<'_> {
        Field::Whole(self)
    }
}

impl KeyValue for i64 {
    fn field(&mut self) -> Field<'_> {
        Field::Signed(self)
    }
}

impl KeyValue for f64 {
    fn numbers(&self) -> Vec<f64> {
        vec![*self]
    }

    fn field(&mut self) -> Field<'_> {
        Field::Number(self)
    }
}

impl KeyValue for bool {
    fn field(&mut self) -> Field<'_> {
        Field::Flag(self)
    }
}

impl KeyValue for String {
    fn field(&mut self) -> Field<'_> {
        Field::Text(self)
    }
}

impl KeyValue for Color {
    fn field(&mut self) -> Field<'_> {
        Field::Color(self)
    }
}

impl<const LENGTH: usize> KeyValue for [u32; LENGTH] {
    fn numbers(&self) -> Vec<f64> {
        self.iter().copied().map(f64::from).collect()
    }
}

impl<T: KeyValue> KeyValue for Option<T> {
    fn inner_keys() -> &'static [Key] {
        T::inner_keys()
    }

    fn numbers(&self) -> Vec<f64> {
        self.as_ref().map(T::numbers).unwrap_or_default()
    }

    fn feature_beyond(&self, format: u32) -> Option<String> {
        self.as_ref()?.feature_beyond(format)
    }
}

impl<T: KeyValue> KeyValue for Vec<T> {
    fn inner_keys() -> &'static [Key] {
        T::inner_keys()
    }

    fn feature_beyond(&self, format: u32) -> Option<String> {
        self.iter().find_map(|item| item.feature_beyond(format))
    }
}

impl<T: KeyValue> KeyValue for BTreeMap<String, T> {
    fn numbers(&self) -> Vec<f64> {
        self.values().flat_map(T::numbers).collect()
    }
}
