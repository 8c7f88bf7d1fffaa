//! A designer's picture, as a level names it.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::schema::{KeyValue, key, table};

impl KeyValue for i32 {}
impl KeyValue for [i32; 2] {}

table! {
    /// A picture, or a part of one. A file may give just its name.
    #[derive(Eq, Hash)]
    Picture {
        /// A PNG, JPEG, GIF or BMP. It is empty for a picture that shows nothing.
        file: String = String::new(), key("file").always_written().shorthand();
        /// The part `[x, y, width, height]` of a sheet.
        rect: Option<[u32; 4]> = None, key("rect");
        /// A colour that stands for none.
        transparent: String = String::new(), key("transparent");
        /// From the bottom left of its cell's box to its own. With none it is centred, or stands there.
        offset: Option<[i32; 2]> = None, key("offset");
        /// Whether it is mirrored from left to right.
        flip_x: bool = false, key("flip_x");
        /// Whether it is upside down.
        flip_y: bool = false, key("flip_y");
        /// How far it is turned clockwise about its middle, after any flip.
        degrees: i32 = 0, key("degrees");
        /// For how many milliseconds it shows, if there are more frames.
        ms: u32 = 0, key("ms");
        /// The frames that come after it, as a list of pictures.
        then: Vec<Picture> = Vec::new(), key("then");
    }
}

impl Picture {
    pub fn of(file: &str) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }

    pub fn frames(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.then)
    }

    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut String> {
        std::iter::once(&mut self.file).chain(self.then.iter_mut().map(|frame| &mut frame.file))
    }
}

/// Reads a list, or one picture as a list of one.
pub(crate) fn one_or_more<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Picture>, D::Error> {
    reader.deserialize_any(OneOrMore)
}

struct OneOrMore;

impl<'de> Visitor<'de> for OneOrMore {
    type Value = Vec<Picture>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a picture's name in quotes, { file, rect }, or a list of those")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Vec<Picture>, E> {
        Ok(vec![Picture::deserialize(name.into_deserializer())?])
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Vec<Picture>, A::Error> {
        Ok(vec![Picture::deserialize(MapAccessDeserializer::new(table))?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<Picture>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}
