//! Opening, saving and closing, and the questions that keep those from losing work.

use std::path::{Path, PathBuf};

use super::actions::Action;
use super::dialog::{ArtSlot, Dialog, FileTask, Next};
use super::notices::Tone;
use super::workspace::{WindowRequest, Workspace};
use crate::formats::templates::Template;
use crate::formats::{self, BUILTIN_LEVELS, Error, file};
use crate::host::platform::{self, SOURCE, Store};
use crate::level::Level;
use crate::project::{GameCheck, Project, SaveError};
use crate::sim::Recording;

/// A save of more files than this gives their number, and not their names.
const MOST_NAMED: usize = 4;

impl Workspace {
    /// What `hexisle [LEVEL] [--rules FILE]` starts with.
    pub fn start(level: Option<&Path>, rules: Option<&Path>, store: Store) -> Result<Self, Error> {
        let mut project = match rules {
            Some(_) => Project::new(formats::builtin_level(), rules),
            None => Project::from_template(Template::first())?,
        };
        if let Some(fault) = project.rules_file.tracked.fault.take() {
            return Err(fault);
        }
        let mut workspace = Self::new(project, store);
        if let Some(path) = level {
            workspace.open(path)?;
        }
        Ok(workspace)
    }

    /// One of the File menu's.
    pub fn perform(&mut self, action: Action) {
        match action {
            Action::New => self.request(Next::New),
            Action::Open => self.ask(FileTask::Open),
            Action::Save => self.save(None),
            Action::SaveAs => self.ask(FileTask::Save(None)),
            Action::Recover if self.autosave.on_offer().is_some() => self.request(Next::Recover),
            Action::Quit => self.request(Next::Quit),
            _ => {}
        }
    }

    /// Goes on, after asking about any unsaved work.
    pub fn request(&mut self, next: Next) {
        self.project.poll();
        #[cfg(target_arch = "wasm32")]
        self.keep_in_browser();
        let is_at_risk = platform::IS_BROWSER && self.autosave.fault.is_some();
        if self.project.is_unsaved() || is_at_risk {
            self.dialog = Some(Dialog::Unsaved(next));
        } else {
            self.proceed(next);
        }
    }

    pub fn proceed(&mut self, next: Next) {
        let done = self.try_to_proceed(next);
        self.notices.check(Tone::Error, done);
    }

    fn try_to_proceed(&mut self, next: Next) -> Result<(), Error> {
        let pinned = self.project.pinned_rules();
        let project = match next {
            Next::New => Some(Project::new(Level::blank(), pinned)),
            Next::Builtin(index) => {
                Some(Project::new(formats::level_from_toml(BUILTIN_LEVELS[index].1)?, pinned))
            }
            Next::Template(name) => {
                Template::named(name).map(Project::from_template).transpose()?
            }
            #[cfg(target_arch = "wasm32")]
            Next::SiteLevel => Some(super::browser_files::site_project()?),
            Next::Recover => self.autosave.recover().transpose()?,
            Next::Open(path) => return self.open(&path),
            Next::Quit => {
                self.autosave.clear();
                self.window_requests.push(WindowRequest::Quit);
                None
            }
        };
        if let Some(project) = project {
            self.replace(project);
        }
        Ok(())
    }

    /// Stores everything that is unsaved, asking for what it needs on the way.
    pub fn save(&mut self, then: Option<Next>) {
        match self.project.own_file() {
            _ if platform::IS_BROWSER => self.finish(FileTask::Save(then), Path::new(""), false),
            Some(path) => self.finish(FileTask::Save(then), &path, false),
            None => self.ask(FileTask::Save(then)),
        }
    }

    pub fn ask(&mut self, task: FileTask) {
        let game_file = self.project.save_suggestion();
        self.picking_for = None;
        let suggestion = match task {
            FileTask::Save(_) if platform::IS_BROWSER => game_file.with_extension("zip"),
            FileTask::Open | FileTask::OpenFolder | FileTask::Save(_) => game_file,
            FileTask::Art(slot) | FileTask::ArtFolder(slot) => {
                self.picking_for = Some(slot);
                self.preferences.last_art.clone().unwrap_or(game_file)
            }
            FileTask::SaveRulesAs => game_file.with_extension("rules.toml"),
            FileTask::Export(extension) => self.project.export_suggestion(extension),
        };
        self.dialog = Some(Dialog::Pick(task, suggestion));
    }

    /// Does what a file was picked for.
    pub fn finish(&mut self, task: FileTask, path: &Path, may_overwrite: bool) {
        let written = match task {
            FileTask::Open if file::extension(path) == "replay" => {
                self.proceed(Next::Open(path.to_owned()));
                return;
            }
            FileTask::Open | FileTask::OpenFolder => {
                self.request(Next::Open(path.to_owned()));
                return;
            }
            FileTask::Art(slot) | FileTask::ArtFolder(slot) => {
                self.preferences.last_art = Some(path.to_owned());
                self.take_files(&[path.to_owned()], slot);
                return;
            }
            #[cfg(target_arch = "wasm32")]
            FileTask::Save(ref then) => {
                self.download_game(path, then.clone());
                return;
            }
            #[cfg(not(target_arch = "wasm32"))]
            FileTask::Save(_) => self.project.save(path, None, may_overwrite),
            FileTask::SaveRulesAs => {
                self.project.save(&self.project.save_suggestion(), Some(path), may_overwrite)
            }
            FileTask::Export(_) => self.export(path).map_err(SaveError::Failed),
        };
        match written {
            Ok(files) => self.report_saved(&files),
            Err(SaveError::Failed(error)) => {
                self.notices.post(Tone::Error, error);
                return;
            }
            Err(SaveError::WouldOverwrite(taken)) => {
                self.dialog = Some(Dialog::Overwrite { task, path: path.to_owned(), taken });
                return;
            }
        }
        if let FileTask::Save(then) = task {
            self.preferences.remember(path);
            if let Some(next) = then {
                self.request(next);
            }
        }
    }

    /// Files that have been dropped on something, or picked for it.
    pub fn take_files(&mut self, paths: &[PathBuf], slot: ArtSlot) {
        match game_among(paths).filter(|_| slot == ArtSlot::Map) {
            Some(game) => self.finish(FileTask::Open, &game, false),
            None => self.take_art(paths, slot),
        }
    }

    /// Under a name that is free.
    pub fn save_replay(&mut self, recording: &Recording, first_level: &Path) {
        let mut names = (1..).map(|number| first_level.with_extension(format!("{number}.replay")));
        let path = names.find(|path| !SOURCE.has(path)).unwrap_or_default();
        let written =
            platform::hand_over(&[(path.clone(), formats::replay_to_json(recording).into_bytes())]);
        if self.notices.check(Tone::Error, written).is_some() {
            self.report_saved(&[path]);
        }
    }

    fn export(&mut self, path: &Path) -> Result<Vec<PathBuf>, Error> {
        let warnings = self.project.export(path, self.preferences.grid)?;
        if !warnings.is_empty() {
            self.notices.post(Tone::Warning, warnings.join("\n"));
        }
        Ok(vec![path.to_owned()])
    }

    pub(super) fn report_saved(&mut self, files: &[PathBuf]) {
        let names: Vec<String> = files.iter().map(|path| file::name_of(path)).collect();
        let news = match names.len() {
            0 => "Everything is saved.".into(),
            1..=MOST_NAMED => format!("Saved {}", names.join(", ")),
            count => format!("Saved {} and {} more files", names[0], count - 1),
        };
        self.notices.0.retain(|notice| notice.tone != Tone::Error);
        self.notices.post(Tone::Info, news);
    }

    fn open(&mut self, path: &Path) -> Result<(), Error> {
        if file::extension(path) == "replay" {
            let recording = formats::replay_from_json(&SOURCE.read_text(path)?);
            let recording = Box::new(recording.map_err(|error| error.in_file(path))?);
            self.window_requests.push(WindowRequest::Watch(recording, path.to_owned()));
            return Ok(());
        }
        #[cfg(target_arch = "wasm32")]
        let (project, warnings) = super::browser_files::open_and_keep(path)?;
        #[cfg(not(target_arch = "wasm32"))]
        let (project, warnings) = Project::open(path, self.project.pinned_rules())?;
        self.replace(project);
        self.preferences.remember(path);
        for warning in warnings {
            self.notices.post(Tone::Warning, format!("{}: {warning}", file::name_of(path)));
        }
        Ok(())
    }

    pub(super) fn replace(&mut self, project: Project) {
        self.project = project;
        self.check = GameCheck::default();
        self.notices.0.clear();
        self.window_requests.push(WindowRequest::Opened);
    }
}

/// What to open, if some files hold a game and not just art.
fn game_among(paths: &[PathBuf]) -> Option<PathBuf> {
    let is_level = |path: &PathBuf| match file::extension(path).as_str() {
        "toml" | "tmx" | "tmj" => true,
        // Aseprite's sheets have that ending too.
        "json" => SOURCE.read_text(path).is_ok_and(|text| text.contains("\"orientation\"")),
        _ => false,
    };
    let levels: Vec<&PathBuf> = paths.iter().filter(|path| is_level(path)).collect();
    // A browser puts the files that were picked together into a folder of their own.
    if platform::IS_BROWSER && levels.len() > 1 {
        return levels[0].parent().map(Path::to_owned);
    }
    let is_whole = |path: &&PathBuf| {
        matches!(file::extension(path).as_str(), "zip" | "replay")
            || (SOURCE.list)(path).iter().any(is_level)
    };
    levels.first().copied().or(paths.iter().find(is_whole)).cloned()
}
