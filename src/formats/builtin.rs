//! The rules and the levels that hexisle ships with.

use std::sync::LazyLock;

use super::level_read::level_from_toml;
use super::rules_toml::rules_from_toml;
use crate::level::Level;
use crate::rules::Rules;

pub(crate) const BUILTIN_RULES: &str =
    concat!(include_str!("../../assets/rules.toml"), include_str!("../../assets/islands.toml"));
/// File name and text.
pub(crate) const BUILTIN_LEVELS: [(&str, &str); 2] = [
    ("island.toml", include_str!("../../assets/island.toml")),
    ("three-isles.toml", include_str!("../../assets/three-isles.toml")),
];

/// The rules that the game ships with.
pub fn builtin_rules() -> Rules {
    static RULES: LazyLock<Rules> =
        LazyLock::new(|| rules_from_toml(BUILTIN_RULES).expect("a test reads the built-in rules"));
    RULES.clone()
}

/// A small island with a hero, foes and a goal.
pub fn builtin_level() -> Level {
    level_from_toml(BUILTIN_LEVELS[0].1).expect("a test reads the built-in levels")
}
