use serde::{Deserialize, Serialize};

use super::color::Color;
use super::kind::Look;
use super::spelling::is_default;
use super::sprite::OwnSprite;
use crate::trigger::Trigger;

/// A kind of thing: a key, a door, a sign. All that it does is in its triggers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ThingKind {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<Look>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprite: Option<OwnSprite>,
    /// No unit enters its cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub solid: bool,
    /// It stops sight, blows and shots.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocks: bool,
    #[serde(default, rename = "trigger", skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<Trigger>,
}

impl ThingKind {
    /// With none given, the look that it is named after.
    pub fn look(&self) -> Look {
        let namesake = || Look::try_from(self.name.clone()).ok();
        self.look.or_else(namesake).unwrap_or(if self.solid { Look::Barrel } else { Look::Gem })
    }
}
