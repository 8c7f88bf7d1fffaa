//! A designer's own picture and sounds for a kind.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::spelling::is_default;
use crate::level::name_or_table;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub(crate) struct OwnSprite {
    /// A picture, or Aseprite's JSON.
    pub file: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rect: Option<[u32; 4]>,
    /// Cuts the picture into a grid of frames, which count from 0 in reading order.
    #[serde(skip_serializing_if = "is_default")]
    pub frame_size: Option<[u32; 2]>,
    /// Each animation's frames.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: BTreeMap<String, Vec<u32>>,
    #[serde(skip_serializing_if = "is_default")]
    pub fps: Option<f64>,
    /// Its longer side, in cell radii.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<f64>,
    /// Whether it turns with its unit, and does not just face left or right.
    #[serde(skip_serializing_if = "is_default")]
    pub turns: bool,
}
name_or_table!(OwnSprite);

/// Each is a file or a built-in name, and empty for the usual one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sounds {
    #[serde(skip_serializing_if = "is_default")]
    pub hurt: String,
    #[serde(skip_serializing_if = "is_default")]
    pub die: String,
    #[serde(skip_serializing_if = "is_default")]
    pub alert: String,
}
