//! Opening and saving as they are in a browser, which keeps each game by itself.

use std::path::Path;

use super::dialog::Next;
use super::notices::Tone;
use super::workspace::Workspace;
use crate::formats::templates::Template;
use crate::formats::{self, Error, file};
use crate::host::platform::{SOURCE, Store};
use crate::project::{self, Project};

/// The level that came with the page, or else the built-in campaign.
pub(super) fn site_project() -> Result<Project, Error> {
    let level = SOURCE.read_text("site/level.toml".as_ref()).unwrap_or_default();
    if level.trim().is_empty() {
        return Project::from_template(Template::first());
    }
    let read =
        formats::level_from_toml(&level).map_err(|error| error.in_file("level.toml".as_ref()))?;
    let rules = SOURCE.read_text("site/rules.toml".as_ref()).unwrap_or_default();
    let mut files = vec![("my-game.toml", level.as_str())];
    files.extend(read.settings.rules_file.as_deref().map(|name| (name, rules.as_str())));
    Project::from_texts(&files, "my-game.toml")
}

/// A game that has been picked becomes one of the browser's own, but only if all of it opens.
pub(super) fn open_and_keep(path: &Path) -> Result<(Project, Vec<String>), Error> {
    if file::extension(path) == "zip" {
        project::unzip(path)?;
    }
    let (mut project, warnings) = Project::open(path, None)?;
    if !project.is_kept_in_browser() {
        if let Some(fault) = project.rules_file.tracked.fault.take() {
            return Err(fault);
        }
        project.keep_in_browser()?;
    }
    Ok((project, warnings))
}

impl Workspace {
    /// With the game of the last visit, if there is one.
    pub fn start_on_page() -> Result<Self, Error> {
        let mut workspace = Self::new(site_project()?, Store::of_user());
        let last_game = workspace.autosave.games.first().cloned();
        let own = workspace
            .autosave
            .recover()
            .or_else(|| Some(Project::open(&last_game?, None).map(|it| it.0)));
        if let Some(project) = own.and_then(|own| workspace.notices.check(Tone::Error, own)) {
            workspace.replace(project);
            workspace.notices.post(
                Tone::Warning,
                "This is your own game from last time. File > New starts another.",
            );
        }
        if SOURCE.has("site/game.replay".as_ref()) {
            workspace.proceed(Next::Open("site/game.replay".into()));
        } else {
            workspace.actions.push(super::Action::SwitchMode);
        }
        Ok(workspace)
    }

    pub(super) fn keep_in_browser(&mut self) {
        if self.project.is_unsaved() {
            let kept = self.project.keep_in_browser();
            self.notices.check(Tone::Error, kept);
        }
    }

    /// With an empty `name`, it is called after the game.
    pub(super) fn download_game(&mut self, name: &Path, then: Option<Next>) {
        let downloaded =
            self.project.download_zip(Some(name).filter(|name| !name.as_os_str().is_empty()));
        let Some(name) = self.notices.check(Tone::Error, downloaded) else { return };
        self.report_saved(&[name]);
        if let Some(next) = then {
            self.proceed(next);
        }
    }

    pub fn delete_game(&mut self, folder: &Path) {
        if self.project.path().starts_with(folder) {
            self.proceed(Next::New);
        }
        self.notices.check(Tone::Error, project::delete_game(folder));
    }
}
