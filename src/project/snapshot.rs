//! A project as the autosave keeps it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::open::Project;
use super::tracked::Tracked;
use crate::editor::Editor;
use crate::formats::{self, BUILTIN_RULES, Error, file};
use crate::host::platform::{self, Stamp};
use crate::level::Level;
use crate::rules::Rules;

/// `L` is a `Level` when taken, which costs next to nothing, and its text once it is written out.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Snapshot<L = String> {
    path: Option<PathBuf>,
    stamp: Option<Stamp>,
    comments: String,
    level: L,
    rules_path: Option<PathBuf>,
    /// Only if they have changed.
    rules: Option<String>,
    #[serde(flatten)]
    rest: Rest,
}

/// What a copy from an earlier release lacks.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Rest {
    is_level_saved: bool,
    saved_rules: Option<(String, Option<Stamp>)>,
    working_name: Option<String>,
    companions: Vec<(String, String)>,
}

/// Tells when there is something new to keep.
#[derive(Default)]
pub(super) struct Kept(Option<(Level, Rules, Option<PathBuf>, [bool; 2])>);

impl Kept {
    pub fn holds(&self, project: &Project) -> bool {
        self.0.as_ref().is_some_and(|(level, rules, path, unsaved)| {
            (level.is_clone_of(project.level()) && rules.is_clone_of(project.rules()))
                && *path == project.level_file.path
                && *unsaved == [project.is_level_unsaved(), project.are_rules_unsaved()]
        })
    }

    pub fn take_if_changed(&mut self, project: &Project) -> Option<Snapshot<Level>> {
        if self.holds(project) {
            return None;
        }
        let level = project.level();
        let rules = project.rules();
        let path = &project.level_file.path;
        let unsaved = [project.is_level_unsaved(), project.are_rules_unsaved()];
        self.0 = Some((level.clone(), rules.clone(), path.clone(), unsaved));
        // The next run may start in another folder, and JSON can hold only a path that is text.
        let lasting = |file: &Tracked| {
            let path = file.path.as_ref()?;
            Some(std::path::absolute(path).unwrap_or(path.clone()))
                .filter(|it| it.to_str().is_some())
        };
        Some(Snapshot {
            path: lasting(&project.level_file),
            stamp: project.level_file.stamp,
            comments: project.comments.clone(),
            level: level.clone(),
            rules_path: lasting(&project.rules_file),
            rules: project.has_rules_changes().then(|| project.rules_text()),
            rest: Rest {
                is_level_saved: !unsaved[0],
                saved_rules: Some((project.saved_rules.0.clone(), project.rules_file.stamp)),
                working_name: Some(project.working_name.clone()),
                companions: project.companions.clone(),
            },
        })
    }
}

impl Snapshot<Level> {
    pub(super) fn into_json(self) -> String {
        let Self { path, stamp, comments, level, rules_path, rules, rest } = self;
        let level = formats::level_to_toml(&level);
        serde_json::json!(Snapshot { path, stamp, comments, level, rules_path, rules, rest })
            .to_string()
    }
}

impl Snapshot {
    pub fn name(&self) -> String {
        self.path.as_deref().map_or("an untitled level".into(), file::name_of)
    }

    /// A file that has changed since shows at the next poll, as it would have in an open window.
    pub fn restore(&self) -> Result<Project, Error> {
        let level = formats::level_from_toml(&self.level)?;
        let on_disk = || {
            let path = self.rules_path.as_deref()?;
            Some((
                platform::read_text(path).ok().filter(|it| formats::rules_from_toml(it).is_ok())?,
                platform::stamp(path),
            ))
        };
        let (text, stamp) =
            self.rest.saved_rules.clone().or_else(on_disk).unwrap_or((BUILTIN_RULES.into(), None));
        let saved = formats::rules_from_toml(&text)?;
        let rules = self.rules.as_deref().map_or(Ok(saved.clone()), formats::rules_from_toml)?;
        let blank = Project::new(Level::new());
        Ok(Project {
            editor: Editor::new(level.clone(), rules),
            level_file: Tracked {
                path: self.path.clone(),
                stamp: self.stamp,
                ..Tracked::default()
            },
            rules_file: Tracked { path: self.rules_path.clone(), stamp, ..Tracked::default() },
            working_name: self.rest.working_name.clone().unwrap_or(blank.working_name.clone()),
            comments: self.comments.clone(),
            saved_level: self.rest.is_level_saved.then_some(level),
            saved_rules: (text, saved),
            companions: self.rest.companions.clone(),
            ..blank
        })
    }
}
