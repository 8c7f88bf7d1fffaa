//! Opening, saving and closing, and the questions that keep those from losing work.

use std::path::{Path, PathBuf};

use super::actions::Action;
use super::desk::{Cue, Desk};
use super::dialog::{Dialog, FileTask, Next};
use super::notices::Tone;
use crate::formats::templates::Template;
use crate::formats::{self, BUILTIN_LEVELS, Error, file};
use crate::host::platform::{self, Store};
use crate::level::Level;
use crate::project::{Project, SaveError};
use crate::sim::Recording;
use crate::trigger::names;

impl Desk {
    /// What `hexisle [LEVEL] [--rules FILE]` starts with.
    pub fn start(level: Option<&Path>, rules: Option<&Path>, store: Store) -> Result<Self, Error> {
        let mut project = match rules {
            Some(_) => Project::new(formats::builtin_level()).with_rules(None, rules),
            None => Project::from_template(Template::first())?,
        };
        project.rules_file.fault.take().map_or(Ok(()), Err)?;
        let mut desk = Self::new(project, store);
        level.map(|path| desk.open(path)).transpose()?;
        Ok(desk)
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
        if self.project.is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(next))
        } else {
            self.proceed(next)
        }
    }

    pub fn proceed(&mut self, next: Next) {
        let pinned = self.project.pinned_rules().map(Path::to_owned);
        let untitled = |level: Level| Project::new(level).with_rules(None, pinned.as_deref());
        let project = match next {
            Next::New => Some(Ok(untitled(Level::blank()))),
            Next::Builtin(index) => {
                Some(formats::level_from_toml(BUILTIN_LEVELS[index].1).map(untitled))
            }
            Next::Template(name) => Template::named(name).map(Project::from_template),
            Next::SiteLevel => Some(Project::of_site()),
            Next::Recover => self.autosave.recover(),
            Next::Open(path) => self.open(&path).err().map(Err),
            Next::Sequel => {
                match file::beside(&self.project.path(), &self.project.level().story().next) {
                    path if platform::read_text(&path).is_ok()
                        || platform::stamp(&path).is_some() =>
                    {
                        self.open(&path).err().map(Err)
                    }
                    path => Some(self.project.sequel(&path)),
                }
            }
            Next::Quit => {
                self.autosave.clear();
                self.cues.push(Cue::Quit);
                return;
            }
        };
        if let Some(project) = project.and_then(|it| self.notices.check(Tone::Error, it)) {
            self.replace(project);
        }
    }

    /// Another level of the same game.
    pub fn go_to_level(&mut self, path: &Path) {
        match self.project.with_companion_open(path) {
            Some(project) => {
                if let Some(it) = self.notices.check(Tone::Error, project) {
                    self.replace(it);
                }
            }
            None if file::tidy(path) == file::tidy(&self.project.path()) => {}
            None => self.request(Next::Open(path.to_owned())),
        }
    }

    /// Saves this level, which is first given a `next` if it has none, and opens that one.
    pub fn go_to_sequel(&mut self) {
        let path = self.project.path();
        if self.project.level().story().next.is_empty() {
            let is_taken = |stem: &str| {
                let other = file::beside(&path, &format!("{stem}.toml"));
                stem == "level" || other == path || self.project.read(&other).is_ok()
            };
            let name = names::unused("level", is_taken) + ".toml";
            self.change(|level, _| {
                level.story_mut().next = name;
                Ok(())
            });
        }
        self.save(Some(Next::Sequel));
    }

    /// Stores everything that is unsaved, asking for what it needs on the way.
    pub fn save(&mut self, then: Option<Next>) {
        match self.project.own_file().map(Path::to_owned) {
            None => self.ask(FileTask::Save(then)),
            Some(path) => self.finish(FileTask::Save(then), &path, false),
        }
    }

    pub fn ask(&mut self, task: FileTask) {
        let level = self.project.path().with_extension("toml");
        let suggestion = match task {
            FileTask::Open | FileTask::Save(_) => level,
            FileTask::Dress(wearer) | FileTask::DressFromFolder(wearer) => {
                self.picking_for = Some(wearer);
                level
            }
            FileTask::SaveRulesAs => level.with_extension("rules.toml"),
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
            FileTask::Open => {
                self.request(Next::Open(path.to_owned()));
                return;
            }
            FileTask::Dress(wearer) | FileTask::DressFromFolder(wearer) => {
                self.take_files(&[path.to_owned()], wearer);
                return;
            }
            FileTask::Save(_) => self.project.save(path, None, may_overwrite),
            FileTask::SaveRulesAs => {
                self.project.save(&self.project.path(), Some(path), may_overwrite)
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

    /// Under a name that is free.
    pub fn save_replay(&mut self, recording: &Recording) {
        let mut names =
            (1..).map(|number| self.project.path().with_extension(format!("{number}.replay")));
        let path = names.find(|path| platform::stamp(path).is_none()).unwrap_or_default();
        let written =
            platform::write_all(&[(path.clone(), formats::replay_to_json(recording).into_bytes())]);
        if let Some(()) = self.notices.check(Tone::Error, written) {
            self.report_saved(std::slice::from_ref(&path));
        }
    }

    fn export(&mut self, path: &Path) -> Result<Vec<PathBuf>, Error> {
        if let Some(warning) = self.project.export(path, self.preferences.grid)? {
            self.notices.post(Tone::Warning, warning);
        }
        Ok(vec![path.to_owned()])
    }

    fn report_saved(&mut self, files: &[PathBuf]) {
        let names: Vec<String> = files.iter().map(|path| file::name_of(path)).collect();
        self.notices.0.retain(|notice| notice.tone != Tone::Error);
        let news = if names.is_empty() {
            "Everything is saved.".into()
        } else {
            format!("Saved {}", names.join(", "))
        };
        self.notices.post(Tone::Info, news);
    }

    fn open(&mut self, path: &Path) -> Result<(), Error> {
        if file::extension(path) == "replay" {
            let recording = formats::replay_from_json(&platform::read_text(path)?)
                .map_err(|it| it.in_file(path))?;
            self.cues.push(Cue::Watch(Box::new(recording), path.to_owned()));
            return Ok(());
        }
        let (project, warnings) = Project::open(path, self.project.pinned_rules())?;
        self.replace(project);
        self.preferences.remember(path);
        for warning in warnings {
            self.notices.post(Tone::Warning, format!("{}: {warning}", file::name_of(path)));
        }
        Ok(())
    }

    fn replace(&mut self, project: Project) {
        self.project = project;
        self.notices.0.clear();
        self.cues.push(Cue::Opened);
    }
}
