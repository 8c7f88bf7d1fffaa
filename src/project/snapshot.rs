//! A project's unsaved work, as the autosave keeps it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::document::{LoadedLevel, Project};
use super::files::{LevelFile, RulesFile, Tracked};
use crate::formats::{self, Error, file};
use crate::host::platform::SOURCE;
use crate::level::Level;
use crate::rules::Rules;

/// `L` is a `Level` when it is taken, which costs next to nothing, and its text once it is written out.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Snapshot<L = String> {
    pub folder: Option<PathBuf>,
    /// The open one comes first.
    pub levels: Vec<KeptLevel<L>>,
    /// The files of levels that have been deleted.
    pub deleted: Vec<KeptFile>,
    pub rules: KeptRules,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct KeptFile {
    pub path: Option<PathBuf>,
    pub version: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct KeptLevel<L> {
    pub name: String,
    pub file: KeptFile,
    pub comments: String,
    pub rules_name: Option<String>,
    /// `None` if its file holds it.
    pub level: Option<L>,
    pub is_saved: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct KeptRules {
    pub file: KeptFile,
    pub planned_name: Option<String>,
    pub saved: String,
    /// Only if they have changed.
    pub changed: Option<String>,
}

/// The next run may start in another folder, and JSON can hold only a path that is text.
fn lasting(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path.join(".")).unwrap_or_else(|_| path.to_owned());
    path.to_str().is_some().then(|| file::tidy(&path))
}

impl KeptFile {
    fn of(tracked: &Tracked) -> Self {
        Self { path: tracked.path.as_deref().and_then(lasting), version: tracked.version }
    }

    fn tracked(&self) -> Tracked {
        Tracked { path: self.path.clone(), version: self.version, ..Tracked::default() }
    }
}

impl Snapshot<Level> {
    pub fn of(project: &Project) -> Self {
        let folder = project.folder().and_then(lasting);
        let no_file = LevelFile::default();
        let mut levels = Vec::new();
        for (id, name, level) in project.editor.levels() {
            let own = project.files.get(&id).unwrap_or(&no_file);
            let is_saved = !project.differs_from_its_file(id, name, level);
            let is_in_its_file = is_saved && folder.is_some() && own.tracked.version.is_some();
            let is_open = id == project.editor.open_id();
            let kept = KeptLevel {
                name: name.to_owned(),
                file: KeptFile::of(&own.tracked),
                comments: own.comments.clone(),
                rules_name: own.rules_name.clone(),
                level: (is_open || !is_in_its_file).then(|| level.clone()),
                is_saved,
            };
            levels.insert(if is_open { 0 } else { levels.len() }, kept);
        }
        let mut deleted = Vec::new();
        for (&id, own) in &project.files {
            if own.name.is_some() && project.name_of(id).is_empty() {
                deleted.push(KeptFile::of(&own.tracked));
            }
        }
        let rules_file = &project.rules_file;
        let rules = KeptRules {
            file: KeptFile::of(&rules_file.tracked),
            planned_name: rules_file.planned_name.clone(),
            saved: rules_file.text.clone(),
            changed: rules_file
                .differs_from(project.rules())
                .then(|| rules_file.text_for(project.rules())),
        };
        Self { folder, levels, deleted, rules }
    }

    pub fn into_json(self) -> String {
        let Self { folder, levels, deleted, rules } = self;
        let written = |kept: KeptLevel<Level>| {
            let KeptLevel { name, file, comments, rules_name, level, is_saved } = kept;
            let level = level.as_ref().map(formats::level_to_toml);
            KeptLevel { name, file, comments, rules_name, level, is_saved }
        };
        let levels = levels.into_iter().map(written).collect();
        serde_json::json!(Snapshot { folder, levels, deleted, rules }).to_string()
    }
}

impl Snapshot {
    pub fn name(&self) -> String {
        match (&self.folder, self.levels.first()) {
            (Some(_), Some(open)) => open.name.clone(),
            _ => "an untitled level".into(),
        }
    }

    /// A file that has changed since shows at the next poll, as it would have in an open window.
    pub fn restore(&self) -> Result<Project, Error> {
        let mut levels = Vec::new();
        for kept in &self.levels {
            levels.extend(kept.restore()?);
        }
        if levels.is_empty() {
            return Err(Error::new("the autosave has no level in it"));
        }
        let open = levels.remove(0);
        // A deleted level is put in and deleted again, so that the next save removes its file.
        let kept_count = 1 + levels.len();
        for file in &self.deleted {
            let name = file.path.as_deref().map(file::name_of).unwrap_or_default();
            levels.push(LoadedLevel::new(&name, Level::new(), String::new(), file.tracked()));
        }
        let rules_file = RulesFile {
            tracked: self.rules.file.tracked(),
            is_pinned: false,
            planned_name: self.rules.planned_name.clone(),
            text: self.rules.saved.clone(),
            saved: formats::rules_from_toml(&self.rules.saved)?,
        };
        let changed: Option<Rules> =
            self.rules.changed.as_deref().map(formats::rules_from_toml).transpose()?;

        let mut project = Project::assemble(self.folder.clone(), open, levels, rules_file);
        let deleting = project.editor.change_game(|game| {
            game.levels.truncate(kept_count);
            Ok(())
        });
        deleting.map_err(Error::new)?;
        if let Some(rules) = changed {
            project.editor.set_rules(rules);
        }
        project.editor.forget_history();
        Ok(project)
    }
}

impl KeptLevel<String> {
    /// `None` for a level that had no unsaved work, and whose file is gone or broken now.
    fn restore(&self) -> Result<Option<LoadedLevel>, Error> {
        let Some(text) = &self.level else {
            let Some(path) = &self.file.path else { return Ok(None) };
            let text = SOURCE.read_text(path).unwrap_or_default();
            let level = formats::level_from_source(path, &text, None, SOURCE).ok();
            let comments = formats::comments_in(&text);
            return Ok(
                level.map(|it| LoadedLevel::new(&self.name, it.level, comments, Tracked::at(path)))
            );
        };
        let level = formats::level_from_toml(text)?;
        let mut loaded =
            LoadedLevel::new(&self.name, level, self.comments.clone(), self.file.tracked());
        loaded.file.rules_name = self.rules_name.clone().or(loaded.file.rules_name);
        if !self.is_saved {
            loaded.file.mark_unsaved();
        }
        Ok(Some(loaded))
    }
}
