//! A whole game as one value: every level that can be reached, and their rules.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::Error;
use super::game::Stage;
use super::rules_edit::rules_to_toml;
use super::{file, level_to_toml};
use crate::media::{self, Medium};
use crate::trigger::{Arg, Form, Trigger, names};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bundle {
    pub first: String,
    /// By name. There are no folders, so that nothing is told of the machine that it was made on.
    pub files: BTreeMap<String, String>,
    /// Pictures and sounds by name, in base 64. The page reads them, and not the program.
    #[serde(skip_deserializing)]
    pub media: BTreeMap<String, String>,
}

impl Bundle {
    /// The game starts with the first stage. Comments stay behind, and a Tiled map becomes a level.
    /// `place` gives the name by which a picture or a sound will be found.
    pub fn of(stages: &[Stage], place: &mut dyn FnMut(Medium, &Path) -> String) -> Self {
        let mut new_names: Vec<(PathBuf, String)> = Vec::new();
        for stage in stages {
            let stem = stage.path.file_stem().unwrap_or_default().to_string_lossy();
            let is_taken =
                |stem: &str| new_names.iter().any(|(_, name)| *name == format!("{stem}.toml"));
            new_names.push((file::tidy(&stage.path), names::unused(&stem, is_taken) + ".toml"));
        }
        let mut files: BTreeMap<String, String> =
            new_names.iter().map(|it| (it.1.clone(), String::new())).collect();
        for (stage, (_, own_name)) in stages.iter().zip(&new_names) {
            let rename = |name: &mut String| {
                let path = file::tidy(&file::beside(&stage.path, name));
                if let Some(new) = new_names
                    .iter()
                    .filter(|it| it.0 == path && !name.is_empty())
                    .map(|it| it.1.clone())
                    .next()
                {
                    *name = new;
                }
            };
            let mut level = stage.level.clone();
            let mut rules = stage.rules.data().clone();
            rename(&mut level.story_mut().next);
            rename_exits(level.story_mut().triggers.iter_mut().chain(rules.triggers_mut()), rename);
            let home = stage.home();
            media::visit_level(&mut level, &mut |it, name| {
                *name = place(it, &file::beside(&home.level, name))
            });
            media::visit_rules(&mut rules, &mut |it, name| {
                *name = place(it, &file::beside(&home.rules, name))
            });
            let rules =
                rules_to_toml(&crate::rules::Rules::new(rules).unwrap_or(stage.rules.clone()), "");
            let twin = files.iter().find(|(_, text)| **text == rules).map(|(name, _)| name.clone());
            let rules_name = twin.unwrap_or_else(|| {
                names::unused("rules", |it| files.contains_key(&format!("{it}.toml"))) + ".toml"
            });
            level.settings.rules_file = Some(rules_name.clone());
            files.extend([(rules_name, rules), (own_name.clone(), level_to_toml(&level))]);
        }
        Self {
            first: new_names.first().map(|it| it.1.clone()).unwrap_or_default(),
            files,
            media: BTreeMap::new(),
        }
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

fn rename_exits<'a>(triggers: impl Iterator<Item = &'a mut Trigger>, rename: impl Fn(&mut String)) {
    for action in triggers.flat_map(|it| &mut it.actions).filter(|it| it.form == Form::GoTo) {
        if let [Arg::Text(name)] = &mut action.args[..] {
            rename(name);
        }
    }
}
