//! A whole game as one value, as it is exported: every level that can be reached, and their rules.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::error::Error;
use super::file;
use super::game::Stage;
use super::level_write::level_to_toml;
use super::moving::{visit_exits_of_level, visit_exits_of_rules};
use super::rules_edit::rules_to_toml;
use crate::media::{self, Medium};
use crate::rules::Rules;
use crate::trigger::names;

/// Gives the name by which a picture, a sound or a font will be found.
type PlaceMedium<'a> = &'a mut dyn FnMut(Medium, &Path) -> String;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bundle {
    pub first: String,
    /// By name. There are no folders, so that nothing is told of the machine that it was made on.
    pub files: BTreeMap<String, String>,
}

/// Gives each file of a bundle a name of its own.
#[derive(Default)]
struct Namer {
    taken: FxHashSet<String>,
    of_levels: FxHashMap<PathBuf, String>,
}

impl Namer {
    fn unused(&mut self, stem: &str) -> String {
        let stem = names::unused(stem, |stem| self.taken.contains(&stem.to_lowercase()));
        self.taken.insert(stem.to_lowercase());
        format!("{stem}.toml")
    }

    /// Changes what a stage calls another level to that one's name in the bundle.
    fn rename_exit(&self, stage: &Stage, name: &mut String) {
        if let Some(new_name) = self.of_levels.get(&stage.path_of(name)) {
            name.clone_from(new_name);
        }
    }
}

impl Bundle {
    /// The game starts with the first stage. Comments stay behind, and a Tiled map becomes a level.
    pub fn of(stages: &[Stage], place: PlaceMedium<'_>) -> Self {
        let mut namer = Namer::default();
        for stage in stages {
            let name = namer.unused(&stage.path.file_stem().unwrap_or_default().to_string_lossy());
            namer.of_levels.insert(file::tidy(&stage.path), name);
        }
        let mut bundle = Self::default();
        let mut names_of_rules: FxHashMap<String, String> = FxHashMap::default();
        for stage in stages {
            let rules_text = bundled_rules(stage, &namer, place);
            let rules_name =
                names_of_rules.entry(rules_text).or_insert_with(|| namer.unused("rules"));

            let mut level = stage.level.clone();
            level.settings.rules_file = Some(rules_name.clone());
            visit_exits_of_level(&mut level, &mut |name| namer.rename_exit(stage, name));
            media::visit_level(&mut level, &mut |medium, name| {
                *name = place(medium, &file::beside(&stage.path, name));
            });
            let name = namer.of_levels[&file::tidy(&stage.path)].clone();
            if bundle.first.is_empty() {
                bundle.first.clone_from(&name);
            }
            bundle.files.insert(name, level_to_toml(&level));
        }
        for (text, name) in names_of_rules {
            bundle.files.insert(name, text);
        }
        bundle
    }

    pub fn read(&self, path: &Path) -> Result<String, Error> {
        let text = self.files.get(&*file::tidy(path).to_string_lossy());
        text.cloned().ok_or_else(|| Error::new("the game has no such file").in_file(path))
    }

    #[cfg(any(test, not(feature = "app")))]
    pub fn from_json(text: &str) -> Result<Self, Error> {
        serde_json::from_str(text).map_err(|error| Error::from_json(&error))
    }
}

fn bundled_rules(stage: &Stage, namer: &Namer, place: PlaceMedium<'_>) -> String {
    let rules_path = stage.home().rules;
    let mut data = stage.rules.data().clone();
    data.game.first.clear();
    visit_exits_of_rules(&mut data, &mut |name| namer.rename_exit(stage, name));
    media::visit_rules(&mut data, &mut |medium, name| {
        *name = place(medium, &file::beside(&rules_path, name));
    });
    rules_to_toml(&Rules::new(data).unwrap_or(stage.rules.clone()), "")
}
