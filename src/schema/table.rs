//! The `table!` macro, and the reading and writing that all tables share.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserializer, Serializer};

use super::key::Key;
use super::value::{Field, KeyValue};

/// A struct that was declared with [`table!`]. Each list here is in the order of its keys.
pub(crate) trait Table: Default {
    const KEYS: &'static [Key];
    const KEY_NAMES: &'static [&'static str];

    fn values(&self) -> Vec<&dyn KeyValue>;
    fn values_mut(&mut self) -> Vec<&mut dyn KeyValue>;
    /// Whether each value differs from its default.
    fn changed(&self) -> Vec<bool>;
    fn read_value<'de, D: Deserializer<'de>>(
        &mut self,
        key: &Key,
        reader: D,
    ) -> Result<(), D::Error>;
    fn write_value<M: SerializeMap>(&self, key: &Key, writer: &mut M) -> Result<(), M::Error>;

    /// Each key with its value, for a form to edit.
    fn fields(&mut self) -> Vec<(&'static Key, Field<'_>)> {
        let fields = self.values_mut().into_iter().map(|value| value.field());
        Self::KEYS.iter().zip(fields).collect()
    }

    /// The first key or sentence in the table that a file in this format cannot hold.
    fn first_feature_beyond(&self, format: u32) -> Option<String> {
        let changed = self.changed();
        for (index, value) in self.values().into_iter().enumerate() {
            let key = &Self::KEYS[index];
            if changed[index] && key.since_format > format {
                return Some(format!("`{}`", key.name));
            }
            if let Some(feature) = value.feature_beyond(format) {
                return Some(feature);
            }
        }
        None
    }
}

/// Declares a struct whose fields are the keys of a table in a file.
///
/// Each field has a doc comment, which is its tip, then its type, its default and its [`Key`]:
///
/// ```text
/// /// How far away it notices a foe.
/// sight_cells: u32 = 6, key("sight_cells").range(0.0, 256.0);
/// ```
macro_rules! table {
    (
        $(#[$attribute:meta])*
        $name:ident {
            $( $(#[doc = $doc:literal])+ $field:ident: $type:ty = $default:expr, $key:expr; )*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name {
            $( $(#[doc = $doc])+ pub $field: $type, )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $( $field: $default, )* }
            }
        }

        impl crate::schema::Table for $name {
            const KEYS: &'static [crate::schema::Key] = &[$(
                crate::schema::Key {
                    // An exported page shows no tips, and is smaller without them.
                    doc: if cfg!(all(target_arch = "wasm32", not(feature = "app"))) {
                        ""
                    } else {
                        concat!($($doc),+)
                    },
                    default: || serde_json::to_value::<$type>($default).unwrap_or_default(),
                    inner_keys: <$type as crate::schema::KeyValue>::inner_keys,
                    ..$key
                },
            )*];
            const KEY_NAMES: &'static [&'static str] = &[$( $key.name, )*];

            fn values(&self) -> Vec<&dyn crate::schema::KeyValue> {
                vec![$( &self.$field, )*]
            }

            fn values_mut(&mut self) -> Vec<&mut dyn crate::schema::KeyValue> {
                vec![$( &mut self.$field, )*]
            }

            fn changed(&self) -> Vec<bool> {
                let default = Self::default();
                vec![$( self.$field != default.$field, )*]
            }

            fn read_value<'de, D: serde::Deserializer<'de>>(
                &mut self,
                key: &crate::schema::Key,
                reader: D,
            ) -> Result<(), D::Error> {
                $(
                    if key.name == const { $key.name } {
                        self.$field = serde::Deserialize::deserialize(reader)?;
                        return Ok(());
                    }
                )*
                Ok(())
            }

            fn write_value<M: serde::ser::SerializeMap>(
                &self,
                key: &crate::schema::Key,
                writer: &mut M,
            ) -> Result<(), M::Error> {
                $(
                    if key.name == const { $key.name } {
                        return writer.serialize_entry(key.name, &self.$field);
                    }
                )*
                Ok(())
            }
        }

        impl crate::schema::KeyValue for $name {
            fn inner_keys() -> &'static [crate::schema::Key] {
                <Self as crate::schema::Table>::KEYS
            }

            fn feature_beyond(&self, format: u32) -> Option<String> {
                crate::schema::Table::first_feature_beyond(self, format)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                crate::schema::read_table(reader)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
                crate::schema::write_table(self, writer)
            }
        }
    };
}

pub(crate) use table;

/// Refuses a key that the table does not have, and a required one that is missing.
pub(crate) fn read_table<'de, T: Table, D: Deserializer<'de>>(reader: D) -> Result<T, D::Error> {
    reader.deserialize_any(TableVisitor(PhantomData))
}

/// Leaves out each key that has its default. With only a shorthand key left, writes just its text.
pub(crate) fn write_table<T: Table + Clone, S: Serializer>(
    table: &T,
    writer: S,
) -> Result<S::Ok, S::Error> {
    let mut written: Vec<&Key> = Vec::new();
    for (key, is_changed) in T::KEYS.iter().zip(table.changed()) {
        if is_changed || key.is_always_written {
            written.push(key);
        }
    }
    if written.iter().all(|key| key.is_shorthand) {
        for (key, field) in table.clone().fields() {
            if let (true, Field::Text(text)) = (key.is_shorthand, field) {
                return writer.serialize_str(text);
            }
        }
    }
    let mut map = writer.serialize_map(Some(written.len()))?;
    for key in written {
        table.write_value(key, &mut map)?;
    }
    map.end()
}

struct TableVisitor<T>(PhantomData<T>);

impl<'de, T: Table> Visitor<'de> for TableVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match T::KEYS.iter().find(|key| key.is_shorthand) {
            Some(key) => write!(f, "a {0}'s name in quotes, or {{ {0} = \"…\" }}", key.name),
            None => f.write_str("a table of keys in { }"),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        let Some(key) = T::KEYS.iter().find(|key| key.is_shorthand) else {
            return Err(E::invalid_type(de::Unexpected::Str(text), &self));
        };
        let mut table = T::default();
        table.read_value(key, text.trim().into_deserializer())?;
        Ok(table)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut table = T::default();
        let mut given: Vec<&str> = Vec::new();
        while let Some(key) = map.next_key_seed(KeySeed::<T>(PhantomData))? {
            map.next_value_seed(ValueSeed { table: &mut table, key })?;
            given.push(key.name);
        }
        match T::KEYS.iter().find(|key| key.is_required && !given.contains(&key.name)) {
            Some(missing) => Err(de::Error::missing_field(missing.name)),
            None => Ok(table),
        }
    }
}

/// Refusing an unknown key while it is being read is what gives the error that key's own line.
struct KeySeed<T>(PhantomData<T>);

impl<'de, T: Table> DeserializeSeed<'de> for KeySeed<T> {
    type Value = &'static Key;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<&'static Key, D::Error> {
        let name: String = de::Deserialize::deserialize(reader)?;
        Key::find(T::KEYS, &name).ok_or_else(|| de::Error::unknown_field(&name, T::KEY_NAMES))
    }
}

struct ValueSeed<'a, T> {
    table: &'a mut T,
    key: &'static Key,
}

impl<'de, T: Table> DeserializeSeed<'de> for ValueSeed<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        self.table.read_value(self.key, reader)
    }
}
