//! A player's progress as it is stored. It goes by names, so that it outlives an update of the game.
//!
//! It is JSON that later releases must read, so a field may be added here but never renamed.

use serde::{Deserialize, Serialize};

use crate::fingerprint::{fingerprint, text_fingerprint};
use crate::formats::game::Stage;
use crate::level::Level;
use crate::rules::Rules;
use crate::sim::{Carryover, layout_of};
use crate::trigger::names;

pub(super) const FORMAT: u32 = 3;
/// Two titles that are this alike, from 0 to 1, may differ by a mended typo.
const ALIKE: f64 = 0.75;

/// What tells one game from another. It follows from what the game is, not from where it is served.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Identity {
    id: String,
    title: String,
    /// A fingerprint of the first level's cells and pieces.
    first_layout: u64,
    /// The first level's file, and a fingerprint of the names in its rules, for a game with no title.
    first_file: String,
    kinds: u64,
    /// Whether the title is that of `[game]`, and not the first level's.
    #[serde(skip)]
    has_own_title: bool,
}

impl Identity {
    pub fn of(first: &Level, rules: &Rules, first_file: &str) -> Self {
        let game = &rules.data().game;
        let title = if game.title.trim().is_empty() { &first.story().title } else { &game.title };
        let kinds: Vec<u64> = rules.kind_names().map(text_fingerprint).collect();
        Self {
            id: game.id.trim().to_owned(),
            title: names::key(title),
            first_layout: layout_of(first),
            first_file: first_file.to_lowercase(),
            kinds: fingerprint(&kinds),
            has_own_title: !game.title.trim().is_empty(),
        }
    }

    /// How sure it is that another is the same game, before or after an update. At 0 it is not.
    pub fn likeness(&self, other: &Self) -> u8 {
        if !self.id.is_empty() && !other.id.is_empty() {
            return if self.id == other.id { 4 } else { 0 };
        }
        let has_same_map = self.first_layout == other.first_layout;

        let has_same_name = self.first_file == other.first_file;
        let has_same_kinds = self.kinds == other.kinds;
        let is_same = if self.title.is_empty() || other.title.is_empty() {
            has_same_map || (has_same_name && has_same_kinds && self.title == other.title)
        } else if self.title == other.title {
            has_same_map || has_same_name || has_same_kinds
        } else {
            has_same_map
                && strsim::normalized_damerau_levenshtein(&self.title, &other.title) >= ALIKE
        };
        if is_same { 1 + u8::from(has_same_map) + u8::from(self.title == other.title) } else { 0 }
    }

    /// The same for the game that a replay starts with, which names no file and has no `[game]`.
    pub fn likeness_to_replay(&self, level: &Level, rules: &Rules) -> u8 {
        let other = Self::of(level, rules, "");
        let has_same_start = self.first_layout == other.first_layout && self.kinds == other.kinds;
        self.likeness(&other).max(u8::from(has_same_start && self.has_own_title))
    }

    /// The name that a game's first save is stored under.
    pub fn key(&self) -> String {
        let parts = match self.id.as_str() {
            "" => vec![text_fingerprint(&self.title), self.first_layout, self.kinds],
            id => vec![text_fingerprint(id)],
        };
        format!("save-{:016x}.json", fingerprint(&parts))
    }
}

/// A moment from which a level can be started again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Moment {
    pub seed: u64,
    pub carryover: Carryover,
}

/// A level as it began.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Checkpoint {
    /// From the folder of the game's first level.
    pub file: String,
    /// By these three it is found again if its file has been renamed.
    pub title: String,
    pub layout: u64,
    pub came_from: String,
    pub start: Moment,
}

impl Checkpoint {
    /// How sure it is that a level is this one. `file` is the level's own.
    pub fn likeness(&self, stage: &Stage, file: &str) -> u8 {
        let title = &stage.level.story().title;
        3 * u8::from(file.eq_ignore_ascii_case(&self.file))
            + 3 * u8::from(layout_of(&stage.level) == self.layout)
            + u8::from(!title.is_empty() && *title == self.title)
    }

    /// What a player knows the level by.
    pub fn name(&self) -> String {
        if !self.title.trim().is_empty() {
            return self.title.clone();
        }
        let stem = std::path::Path::new(&self.file).file_stem().unwrap_or_default();
        names::capitalized(&stem.to_string_lossy().replace(['-', '_'], " "))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedGame {
    pub format: u32,
    pub game: Identity,
    /// It goes up with each save, so that a window can tell that another has saved since.
    pub serial: u64,
    /// The level that the player is in. `None` once the game has been won.
    pub level: Option<Checkpoint>,
    /// How far they have got in it. It holds unless the level's cells or pieces are changed.
    pub later: Option<Moment>,
    /// The same in words, as in "round 3".
    pub how_far: String,
    /// A recording that leads to that very tick, while it is short. It holds unless anything is changed.
    pub replay: Option<String>,
    /// Each level that has been begun from its start, in order.
    pub reached: Vec<Checkpoint>,
}

/// The part of a save that is read to find out whose it is, and how new.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Header {
    pub game: Identity,
    pub serial: u64,
}
