//! Reads and writes levels, rules, replays, Tiled maps and pictures.
//!
//! No input makes a reader panic, an error names its file, place and cause, and a save that fails
//! leaves the old file whole.

pub(crate) mod archive;
mod aseprite;
pub(crate) mod bare;
mod builtin;
pub(crate) mod bundle;
pub(crate) mod decode;
mod error;
pub(crate) mod file;
pub(crate) mod game;
mod level_format;
mod level_layers;
mod level_read;
mod level_rows;
mod level_write;
pub(crate) mod media;
pub(crate) mod moving;
mod open;
#[cfg(feature = "app")]
pub(crate) mod picture;
pub(crate) mod queries;
mod replay;
mod rules_builder;
pub(crate) mod rules_edit;
mod rules_toml;
pub(crate) mod script;
mod shelf;
#[cfg(feature = "player")]
pub(crate) mod sound;
mod sprites;
pub(crate) mod templates;
#[cfg(test)]
mod tests;
mod tiled;
mod toml_split;
mod toml_text;
mod wording;

pub(crate) use builtin::{BUILTIN_LEVELS, BUILTIN_RULES};
pub use builtin::{builtin_level, builtin_rules};
pub use error::Error;
pub use game::open_game;
pub use level_format::Opened;
pub(crate) use level_format::{LevelFormat, rules_path};
pub use level_read::level_from_toml;
pub(crate) use level_write::comments_in;
pub use level_write::level_to_toml;
pub(crate) use open::{level_files, level_from_source};
pub use open::{level_from_text, open_level, open_replay, open_rules, save_level, save_replay};
#[cfg(fuzzing)]
pub use queries::parse as queries_from_text;
pub(crate) use replay::replay_of_any_length;
pub use replay::{replay_from_json, replay_to_json};
pub use rules_builder::RulesBuilder;
pub use rules_toml::rules_from_toml;
#[cfg(fuzzing)]
pub use script::parse as script_from_text;
pub(crate) use shelf::{Shelf, Source};
pub(crate) use sprites::repacked as repacked_sprite;
pub(crate) use tiled::Extent;
