//! What grows in an endless sea.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::schema::{key, table};

table! {
    /// One sort of place that grows in an endless sea.
    IslandKind {
        /// What it is called.
        name: String = "island".into(), key("name").required();
        /// How often it is chosen, against the others.
        weight: u32 = 1, key("weight").always_written().range(0.0, 1e6);
        /// How many cells from 0,0 it first appears.
        from: u32 = 0, key("from");
        /// The least and the most, as in `[3, 6]`.
        radius: [u32; 2] = [3, 6], key("radius").required().range(1.0, Self::MAX_RADIUS as f64);
        /// Terrains by name, from the shore to the summit. Each gets an equal share of the cells.
        ground: Vec<String> = Vec::new(), key("ground").required();
        /// Kinds of unit, each with how many there are on average, as in `{ imp = 2.5 }`.
        foes: BTreeMap<String, f64> = BTreeMap::new(), key("foes").range(0.0, 64.0);
        /// The same for things.
        things: BTreeMap<String, f64> = BTreeMap::new(), key("things").range(0.0, 64.0);
        /// The distance from 0,0 at which there are twice as many of both. They stop growing at four
        /// times.
        doubles_at: u32 = 300, key("doubles_at").always_written().range(1.0, u32::MAX as f64);
    }
}

impl IslandKind {
    pub const MAX_RADIUS: u32 = 14;

    /// The built-in ones, for rules that have none.
    pub(super) fn usual() -> &'static [Self] {
        static ALL: LazyLock<BTreeMap<String, Vec<IslandKind>>> = LazyLock::new(|| {
            let document = toml_edit::Document::parse(include_str!("../../assets/islands.toml"));
            let reader = document.ok().map(toml_edit::de::Deserializer::from);
            reader.and_then(|reader| BTreeMap::deserialize(reader).ok()).unwrap_or_default()
        });
        ALL.get("island").map_or(&[], Vec::as_slice)
    }
}
