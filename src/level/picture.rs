//! A designer's picture, as a level or the rules name it.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A value that a file may give as just a file's name, or as a table with `file` and more. The type
/// derives its table form with `#[serde(remote = "Self")]`.
macro_rules! name_or_table {
    ($type:ident) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                struct Either;
                impl<'de> serde::de::Visitor<'de> for Either {
                    type Value = $type;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str("a file's name in quotes, or { file = \"…\" }")
                    }

                    fn visit_str<E>(self, name: &str) -> Result<$type, E> {
                        Ok($type::of(name.trim()))
                    }

                    fn visit_map<A: serde::de::MapAccess<'de>>(
                        self,
                        table: A,
                    ) -> Result<$type, A::Error> {
                        $type::deserialize(serde::de::value::MapAccessDeserializer::new(table))
                    }
                }
                reader.deserialize_any(Either)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
                match *self == Self::of(&self.file) {
                    true => writer.serialize_str(&self.file),
                    false => Self::serialize(self, writer),
                }
            }
        }

        impl $type {
            pub fn of(file: &str) -> Self {
                Self { file: file.to_owned(), ..Self::default() }
            }
        }
    };
}
pub(crate) use name_or_table;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub(crate) struct Picture {
    /// Empty for one that shows nothing.
    pub file: String,
    /// Left, top, width and height of a part of it.
    #[serde(skip_serializing_if = "is_default")]
    pub rect: Option<[u32; 4]>,
    /// A colour that stands for no colour.
    #[serde(skip_serializing_if = "is_default")]
    pub transparent: String,
    /// From the bottom left of its cell's box to its own. With none it is centred, or stands there.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub flip_x: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub flip_y: bool,
    /// Clockwise about its middle, after any flip.
    #[serde(skip_serializing_if = "is_default")]
    pub degrees: i32,
    /// For how long it shows, if there are more frames.
    #[serde(skip_serializing_if = "is_default")]
    pub ms: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub then: Vec<Picture>,
}
name_or_table!(Picture);

impl Picture {
    pub fn frames(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.then)
    }

    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut String> {
        std::iter::once(&mut self.file).chain(self.then.iter_mut().map(|frame| &mut frame.file))
    }
}

/// Reads a list, or one picture as a list of one.
pub(crate) fn one_or_more<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Picture>, D::Error> {
    reader.deserialize_any(OneOrMore(PhantomData))
}

struct OneOrMore<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrMore<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a picture's name in quotes, { file, rect }, or a list of those")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Vec<T>, E> {
        T::deserialize(name.into_deserializer()).map(|one| vec![one])
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Vec<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(|one| vec![one])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}
