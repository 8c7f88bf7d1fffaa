use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::spelling::is_default;

/// One sort of place that grows in an endless sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct IslandKind {
    pub name: String,
    /// How often it is chosen, against the others.
    #[serde(default = "usual_weight")]
    pub weight: u32,
    /// The least distance from 0,0, in cells.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: u32,
    /// The least and the most.
    pub radius: [u32; 2],
    /// Terrains, from the shore to the summit. Each gets an equal share of the cells.
    pub ground: Vec<String>,
    /// Kinds, each with how many there are on average.
    #[serde(default, skip_serializing_if = "is_default")]
    pub foes: BTreeMap<String, f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub things: BTreeMap<String, f64>,
    /// The distance from 0,0 at which there are twice as many of both.
    #[serde(default = "usual_doubling")]
    pub doubles_at: u32,
}

fn usual_weight() -> u32 {
    1
}

fn usual_doubling() -> u32 {
    300
}

impl IslandKind {
    pub const MAX_RADIUS: u32 = 14;

    /// The built-in ones, for rules that have none.
    pub(super) fn usual() -> &'static [Self] {
        static ALL: LazyLock<BTreeMap<String, Vec<IslandKind>>> = LazyLock::new(|| {
            let document = toml_edit::Document::parse(include_str!("../../assets/islands.toml"));
            let tables = document.ok().map(toml_edit::de::Deserializer::from);
            tables.and_then(|it| BTreeMap::deserialize(it).ok()).unwrap_or_default()
        });
        ALL.get("island").map_or(&[], Vec::as_slice)
    }
}
