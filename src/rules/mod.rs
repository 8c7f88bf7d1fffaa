//! Unit kinds, with their attacks and hit boxes, as validated data.
//!
//! Rules come from [`crate::formats`]. `docs/rules.md` describes each key of the file.

mod attack;
mod color;
mod kind;
mod spelling;
mod validate;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use attack::{Attack, AttackShape, Phase};
pub(crate) use color::Color;
pub(crate) use kind::{BoxShape, Dodge, HitBox, Kind, Look, Weapon};
pub(crate) use spelling::choose;
pub(crate) use validate::{DEGREES, Fault, OFFSET, SIZE, Step, TICKS, TICKS_OR_NONE};

/// A set of unit kinds that has passed validation. Clones share their data.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    data: Arc<RulesData>,
}

/// Rules as a file or the inspector holds them, before validation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RulesData {
    pub format: u32,
    pub layers: Vec<String>,
    #[serde(rename = "kind")]
    pub kinds: Vec<Kind>,
}

impl RulesData {
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.eq_ignore_ascii_case(name))
    }
}

impl Rules {
    pub(crate) fn new(data: RulesData) -> Result<Self, Fault> {
        validate::check(&data)?;
        Ok(Self { data: Arc::new(data) })
    }

    /// The name of each kind, in the order of the file.
    pub fn kind_names(&self) -> impl Iterator<Item = &str> {
        self.kinds().iter().map(|kind| kind.name.as_str())
    }

    pub(crate) fn data(&self) -> &RulesData {
        &self.data
    }

    pub(crate) fn kinds(&self) -> &[Kind] {
        &self.data.kinds
    }

    pub(crate) fn kind_index(&self, name: &str) -> Option<usize> {
        self.kind_names().position(|kind| kind.eq_ignore_ascii_case(name))
    }

    pub(crate) fn kind_named(&self, name: &str) -> Option<&Kind> {
        self.kind_index(name).map(|index| &self.kinds()[index])
    }

    /// Validation makes sure that there is one.
    pub(crate) fn hero_index(&self) -> usize {
        self.kinds().iter().position(Kind::is_hero).unwrap_or_default()
    }

    pub(crate) fn hero(&self) -> &Kind {
        &self.kinds()[self.hero_index()]
    }

    /// One bit for each of the named layers.
    pub(crate) fn layer_mask(&self, names: &[String]) -> u32 {
        let indices = names.iter().filter_map(|name| self.data.layer_index(name));
        indices.fold(0, |mask, index| mask | 1 << index)
    }

    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
    }
}
