//! The ways in which a project starts: empty, from files, or from a template.

use std::path::{Path, PathBuf};

use super::document::{LoadedLevel, Project};
use super::files::{RulesFile, Tracked};
use super::members;
use crate::editor;
use crate::formats::templates::Template;
use crate::formats::{self, Error, LevelFormat, Opened, file, game};
use crate::host::platform::SOURCE;
use crate::level::Level;

const UNTITLED: &str = "my-island.toml";

fn rules_file(own: Option<&Path>, pinned: Option<&Path>) -> RulesFile {
    let mut file = RulesFile::builtin();
    file.is_pinned = pinned.is_some();
    if let Some(path) = pinned.or(own) {
        file.read(path);
    }
    file
}

impl Project {
    /// One level with no file. Its rules are the built-in ones, unless `--rules` has chosen others.
    pub fn new(level: Level, pinned_rules: Option<&Path>) -> Self {
        let level = LoadedLevel::new(UNTITLED, level, String::new(), Tracked::default());
        Self::assemble(None, level, Vec::new(), rules_file(None, pinned_rules))
    }

    /// Opens the game that a level belongs to, or the one in a folder or a zip. A `.toml` that does not
    /// exist yet starts as empty sea. Returns its warnings too.
    pub fn open(path: &Path, pinned_rules: Option<&Path>) -> Result<(Self, Vec<String>), Error> {
        let path = file::tidy(&level_meant_by(path)?);
        let is_toml = LevelFormat::of(&path)? == LevelFormat::Toml;
        let tracked = Tracked::at(&path);
        let pinned = pinned_rules.map(|pinned| rules_file(None, Some(pinned)));
        let mut comments = String::new();
        let mut opened = Opened { level: Level::blank(), warnings: Vec::new() };
        if !is_toml || tracked.version.is_some() {
            let text = SOURCE.read_text(&path)?;
            let rules = pinned.as_ref().map(|file| &file.saved);
            opened = formats::level_from_source(&path, &text, rules, SOURCE)?;
            if is_toml {
                comments = formats::comments_in(&text);
            }
        }
        let Opened { level, mut warnings } = opened;
        let rules = pinned
            .unwrap_or_else(|| rules_file(formats::rules_path(&level, &path).as_deref(), None));
        warnings.extend(editor::unknown_kinds(&level, &rules.saved));

        let mut others = Vec::new();
        if is_toml {
            others = members::other_levels(&path, &level, &rules.saved, rules.is_pinned);
        }
        let open = LoadedLevel::new(&file::name_of(&path), level, comments, tracked);
        let folder = file::tidy(&file::beside(&path, "."));
        Ok((Self::assemble(Some(folder), open, others, rules), warnings))
    }

    pub fn from_template(template: Template) -> Result<Self, Error> {
        let files: Vec<(&str, &str)> = template.files().collect();
        Self::from_texts(&files, &template.first_level())
    }

    /// A game that has no folder yet, given each file's name and text. It is open at `first`.
    pub fn from_texts(files: &[(&str, &str)], first: &str) -> Result<Self, Error> {
        let text_of = |name: &str| {
            let found = files.iter().find(|(other, _)| *other == name);
            let missing = || Error::new("the game has no such file").in_file(Path::new(name));
            found.map(|(_, text)| *text).ok_or_else(missing)
        };
        let load = |name: &str| -> Result<LoadedLevel, Error> {
            let text = text_of(name)?;
            let level = formats::level_from_toml(text).map_err(|it| it.in_file(Path::new(name)))?;
            Ok(LoadedLevel::new(name, level, formats::comments_in(text), Tracked::default()))
        };
        let open = load(first)?;
        let mut rules = RulesFile::builtin();
        rules.planned_name.clone_from(&open.file.rules_name);
        if let Some(name) = &rules.planned_name {
            rules.text = text_of(name)?.to_owned();
            rules.saved =
                formats::rules_from_toml(&rules.text).map_err(|it| it.in_file(Path::new(name)))?;
        }
        let mut others = Vec::new();
        for &(name, _) in files {
            let is_level = name.ends_with(".toml") && Some(name) != rules.planned_name.as_deref();
            if is_level && name != first {
                others.push(load(name)?);
            }
        }
        Ok(Self::assemble(None, open, others, rules))
    }
}

/// A folder or a zip stands for the first level in it.
fn level_meant_by(path: &Path) -> Result<PathBuf, Error> {
    let is_folder = LevelFormat::of(path).is_err() && !(SOURCE.list)(path).is_empty();
    if is_folder || path.is_dir() || file::extension(path) == "zip" {
        return game::first_level_in(path, SOURCE);
    }
    Ok(path.to_owned())
}
