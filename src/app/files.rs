//! Opening, saving and closing, and the questions that keep those from losing work.

use std::path::{Path, PathBuf};

use super::document::Document;
use super::host;
use super::notices::Tone;
use super::rules_file::RulesFile;
use super::session::Session;
use crate::editor::{self, Island};
use crate::formats::{self, BUILTIN_LEVELS, Error, file, picture};
use crate::level::{Level, TerrainId};

const MAX_RECENT: usize = 8;

/// Something that would replace or close what is open.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Next {
    New,
    Open(PathBuf),
    Builtin(usize),
    Recover,
    Quit,
}

/// What a file is being picked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Errand {
    Open,
    Save(Option<Next>),
    SaveRules(Option<Next>),
    /// With this extension.
    Export(&'static str),
}

/// While one is open, the map takes no input and the game stands still.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Dialog {
    Unsaved(Next),
    /// A file that is about to be saved has been changed by another program.
    Overwrite(Errand, PathBuf),
    /// With the path to suggest.
    Pick(Errand, PathBuf),
    Generate(Island),
    DeleteTerrain(TerrainId),
}

impl Session {
    /// What `hexisle [LEVEL] [--rules FILE]` starts with.
    pub fn start(level: Option<&Path>, rules: Option<&Path>) -> Result<Self, Error> {
        let mut rules = rules.map_or_else(RulesFile::builtin, RulesFile::open);
        rules.is_pinned = rules.path.is_some();
        rules.fault.take().map_or(Ok(()), Err)?;
        let mut session = Self::new(Document::new(formats::builtin_level(), None), rules);
        match level {
            None => session.start_play(None),
            Some(path) if file::extension(path) == "toml" && host::stamp(path).is_none() => {
                let mut level = Level::with_standard_terrains();
                level.settings.rules_file =
                    session.rules.path.as_deref().map(|rules| file::name_from(path, rules));
                session.replace(Document::new(level, Some(path.to_owned())));
            }
            Some(path) => session.open(path)?,
        }
        Ok(session)
    }

    pub fn is_unsaved(&self) -> bool {
        self.document.is_unsaved() || self.rules.is_unsaved()
    }

    /// Goes on, after asking about any unsaved work.
    pub fn request(&mut self, next: Next) {
        self.end_gesture();
        if self.is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(next))
        } else {
            self.proceed(next)
        }
    }

    pub fn proceed(&mut self, next: Next) {
        let done = match next {
            Next::New => {
                Ok(Document::new(Level::with_standard_terrains(), None)).map(|it| self.replace(it))
            }
            Next::Open(path) => self.open(&path),
            Next::Builtin(index) => formats::level_from_toml(BUILTIN_LEVELS[index].1)
                .map(|it| self.replace(Document::new(it, None))),
            Next::Recover => self.recover(),
            Next::Quit => return self.has_quit = true,
        };
        self.notices.check(Tone::Error, done);
    }

    /// Saves the rules if they have changed, then the level, asking for what it needs on the way.
    pub fn save(&mut self, then: Option<Next>) {
        self.end_gesture();
        if self.rules.is_unsaved() {
            return self.save_rules(then);
        }
        let errand = Errand::Save(then);
        match self.document.own_file().map(Path::to_owned) {
            None => self.ask(errand),
            Some(path) if self.document.has_changed_on_disk() => {
                self.dialog = Some(Dialog::Overwrite(errand, path))
            }
            Some(path) => self.run_errand(errand, &path),
        }
    }

    pub fn save_rules(&mut self, then: Option<Next>) {
        self.rules.poll();
        let errand = Errand::SaveRules(then);
        match self.rules.path.clone() {
            None => self.ask(errand),
            Some(path) if self.rules.has_conflict || self.rules.fault.is_some() => {
                self.dialog = Some(Dialog::Overwrite(errand, path))
            }
            Some(path) => self.run_errand(errand, &path),
        }
    }

    pub fn ask(&mut self, errand: Errand) {
        self.end_gesture();
        let suggestion = match errand {
            Errand::Open | Errand::Save(_) => self.document.sibling("toml"),
            Errand::SaveRules(_) => self.document.sibling("rules.toml"),
            Errand::Export(extension) => self.document.sibling(extension),
        };
        self.dialog = Some(Dialog::Pick(errand, suggestion));
    }

    pub fn run_errand(&mut self, errand: Errand, path: &Path) {
        let written = match &errand {
            Errand::Open if file::extension(path) == "replay" => {
                return self.proceed(Next::Open(path.to_owned()));
            }
            Errand::Open => return self.request(Next::Open(path.to_owned())),
            Errand::Save(_) if file::extension(path) != "toml" => {
                Err(Error::new("a level's name must end in .toml; Export writes other formats")
                    .in_file(path))
            }
            Errand::Save(_) => self.document.save_as(path).map(|()| self.remember(path)),
            Errand::SaveRules(_) => self.write_rules(path),
            Errand::Export(_) => self.export(path),
        };
        if self.notices.check(Tone::Error, written).is_none() {
            return;
        }
        self.notices.0.retain(|notice| notice.tone != Tone::Error);
        self.notices.post(Tone::Info, format!("Saved {}", path.display()));
        match errand {
            Errand::SaveRules(then)
                if self.document.is_unsaved()
                    && (then.is_some() || self.document.own_file().is_some()) =>
            {
                self.save(then)
            }
            Errand::Save(Some(next)) | Errand::SaveRules(Some(next)) => self.request(next),
            _ => {}
        }
    }

    /// Saves under a name that is free.
    pub fn save_replay(&mut self) {
        let Some(recording) = self.game_so_far() else {
            return self
                .notices
                .post(Tone::Info, "There is no game to save yet. Press Tab to play.");
        };
        let mut names = (1..).map(|number| self.document.sibling(&format!("{number}.replay")));
        let path = names.find(|path| host::stamp(path).is_none()).unwrap_or_default();
        let written = host::write(&path, formats::replay_to_json(recording).as_bytes());
        if self.notices.check(Tone::Error, written).is_some() {
            self.notices.post(Tone::Info, format!("Saved {}", path.display()));
        }
    }

    fn open(&mut self, path: &Path) -> Result<(), Error> {
        if file::extension(path) == "replay" {
            let recording = formats::replay_from_json(&host::read_text(path)?)
                .map_err(|it| it.in_file(path))?;
            self.watch(recording);
            return Ok(());
        }
        let (document, warnings) =
            Document::open(path, self.rules.is_pinned.then_some(&self.rules.rules))?;
        let is_reload = document.path == self.document.path;
        self.replace(document);
        self.wants_fit = !is_reload;
        self.remember(path);
        for warning in warnings
            .into_iter()
            .chain(editor::unknown_kinds(self.document.level(), &self.rules.rules))
        {
            self.notices.post(Tone::Warning, format!("{}: {warning}", file::name_of(path)));
        }
        Ok(())
    }

    fn recover(&mut self) -> Result<(), Error> {
        if let Some((document, rules)) = self.rescued.as_ref().map(|it| it.restore()).transpose()? {
            self.replace(document);
            (self.rules, self.rescued) = (rules, None);
        }
        Ok(())
    }

    fn replace(&mut self, document: Document) {
        self.stop_play();
        if self.rules.is_pinned {
            self.rules.revert();
        } else {
            self.rules =
                document.rules_path().map_or_else(RulesFile::builtin, |it| RulesFile::open(&it));
        }
        self.toolbox.leave_level();
        self.notices.0.clear();
        (self.document, self.has_changed_on_disk, self.wants_fit) = (document, false, true);
    }

    /// Rules that get their first file become the level's own.
    fn write_rules(&mut self, path: &Path) -> Result<(), Error> {
        let is_first = self.rules.path.is_none();
        self.rules.save_as(path)?;
        if is_first {
            self.document
                .editor
                .rename_rules(Some(file::name_from(&self.document.sibling("toml"), path)));
            self.document.mark_unsaved();
        }
        Ok(())
    }

    fn export(&self, path: &Path) -> Result<(), Error> {
        let level = self.document.level_for(path);
        if file::extension(path) == "png" {
            let png = picture::draw(&level, &self.rules.rules, None, self.preferences.grid);
            return host::write(path, &png.map_err(|error| error.in_file(path))?);
        }
        formats::level_files(&level, path)?
            .iter()
            .try_for_each(|(path, bytes)| host::write(path, bytes))
    }

    pub fn remember(&mut self, path: &Path) {
        let (recent, path) =
            (&mut self.preferences.recent, std::path::absolute(path).unwrap_or(path.to_owned()));
        recent.retain(|other| *other != path);
        recent.insert(0, path);
        recent.truncate(MAX_RECENT);
    }
}
