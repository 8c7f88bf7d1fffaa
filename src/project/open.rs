//! What is open, where it came from, and what of it is unsaved.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::tracked::{OnDisk, Tracked};
use crate::editor::{self, Editor};
use crate::formats::bundle::Bundle;
use crate::formats::game::Stage;
use crate::formats::rules_edit::rules_to_toml;
use crate::formats::templates::Template;
use crate::formats::{self, BUILTIN_RULES, Error, LevelFormat, file};
use crate::host::platform;
use crate::level::{Level, Settings, Story};
use crate::media::Home;
use crate::rules::Rules;
use crate::ship::Game;

pub(crate) struct Project {
    pub editor: Editor,
    /// It may be a Tiled map, which is never saved over.
    pub level_file: Tracked,
    pub rules_file: Tracked,
    /// Whether `--rules` chose the rules, so that they stay when another level opens.
    pub has_pinned_rules: bool,
    /// What to call a level that has no file yet.
    pub(super) working_name: String,
    /// The level file's comments, which go at the top when it is saved.
    pub(super) comments: String,
    /// What the level's file holds. `None` if it is unsaved whatever it is like.
    pub(super) saved_level: Option<Level>,
    /// The rules' last good text, and what that means.
    pub(super) saved_rules: (String, Rules),
    /// The other files of a game that has no folder yet, by name. They are saved with the level.
    pub(super) companions: Vec<(String, String)>,
    /// The last two levels that were compared, and whether they differed.
    pub(super) compared: RefCell<Option<([Level; 2], bool)>>,
}

impl Project {
    /// With the built-in rules and no file.
    pub fn new(level: Level) -> Self {
        let rules = formats::builtin_rules();
        Self {
            editor: Editor::new(level.clone(), rules.clone()),
            level_file: Tracked::default(),
            rules_file: Tracked::default(),
            has_pinned_rules: false,
            working_name: "my-island.toml".into(),
            comments: String::new(),
            saved_level: Some(level),
            saved_rules: (BUILTIN_RULES.to_owned(), rules),
            companions: Vec::new(),
            compared: RefCell::default(),
        }
    }

    /// Returns its warnings too. A `.toml` that does not exist yet starts as empty sea.
    pub fn open(path: &Path, pinned_rules: Option<&Path>) -> Result<(Self, Vec<String>), Error> {
        let is_toml = LevelFormat::of(path)? == LevelFormat::Toml;
        let level_file = Tracked::at(Some(path));
        let mut level = Level::blank();
        let text = platform::read_text(path);
        let mut warnings = Vec::new();
        if is_toml && text.is_err() && level_file.stamp.is_none() {
            level.settings.rules_file = pinned_rules.map(|rules| file::name_from(path, rules));
        } else {
            let pinned = pinned_rules
                .and_then(|path| formats::rules_from_toml(&platform::read_text(path).ok()?).ok());
            let opened = formats::level_from_source(
                path,
                text.as_ref().map_err(Error::clone)?,
                pinned.as_ref(),
                platform::SOURCE,
            )?;
            level = opened.level;
            warnings = opened.warnings;
        }
        let comments = text
            .ok()
            .filter(|_| is_toml)
            .map(|text| formats::comments_in(&text))
            .unwrap_or_default();
        let own_rules = formats::rules_path(&level, path);
        let project = Self { level_file, comments, ..Self::new(level) }
            .with_rules(own_rules.as_deref(), pinned_rules);
        warnings.extend(editor::unknown_kinds(project.level(), project.rules()));
        Ok((project, warnings))
    }

    /// If the file is broken, the built-in rules stand in until it is mended.
    pub fn with_rules(mut self, own: Option<&Path>, pinned: Option<&Path>) -> Self {
        self.rules_file = Tracked::at(pinned.or(own));
        self.has_pinned_rules = pinned.is_some();
        self.reload_rules();
        self.editor = Editor::new(self.level().clone(), self.rules().clone());
        self
    }

    pub fn from_template(template: Template) -> Result<Self, Error> {
        let files = template.files().map(|(name, text)| (name.to_owned(), text.to_owned()));
        Self::from_files(files.collect(), &template.first_level())
    }

    /// A game that has no folder yet, open at one of its levels.
    pub fn from_files(mut files: Vec<(String, String)>, first: &str) -> Result<Self, Error> {
        let stage = Stage::open(Path::new(first), None, &|path| read_from(&files, path))?;
        let mut take =
            |name: &str| files.extract_if(.., |file| file.0 == name).next().map(|file| file.1);
        let comments = formats::comments_in(&take(first).unwrap_or_default());
        let rules_text = stage.level.settings.rules_file.as_deref().and_then(take);
        Ok(Self {
            editor: Editor::new(stage.level.clone(), stage.rules.clone()),
            working_name: first.to_owned(),
            saved_rules: (rules_text.unwrap_or(BUILTIN_RULES.into()), stage.rules),
            comments,
            companions: files,
            ..Self::new(stage.level)
        })
    }

    /// In a browser, the level that came with the page. It has no file, so no other level gets its rules.
    pub fn of_site() -> Result<Self, Error> {
        let level = platform::read_text("site/level.toml".as_ref())?;
        if level.trim().is_empty() {
            return Self::from_template(Template::first());
        }
        let mut files = vec![("my-game.toml".to_owned(), level)];
        if let Some(name) = formats::level_from_toml(&files[0].1)
            .map_err(|it| it.in_file("level.toml".as_ref()))?
            .settings
            .rules_file
        {
            files.push((name, platform::read_text("site/rules.toml".as_ref())?));
        }
        Self::from_files(files, "my-game.toml")
    }

    /// A level that follows this one, with its terrains, counters, teams and rules, and nothing painted yet.
    pub fn sequel(&self, path: &Path) -> Result<Self, Error> {
        let mut level = Level::new();
        let own = formats::moved(self.level(), &self.path(), path);
        let Story { takes_turns, has_fog, teams, counters, .. } = own.story().clone();
        let story = Story { takes_turns, has_fog, teams, counters, ..Story::default() }.into();
        level.palette = own.palette;
        level.settings = Settings { goal: None, story, ..own.settings };
        let level_file = Tracked::at(Some(path));
        let rules = formats::rules_path(&level, path);
        LevelFormat::of(path)?;
        Ok(Self { level_file, saved_level: None, ..Self::new(level) }
            .with_rules(rules.as_deref(), self.pinned_rules()))
    }

    /// Whether another level seems to lead to this one.
    pub fn is_sequel(&self) -> bool {
        self.level_file.path.as_deref().is_some_and(formats::game::is_sequel)
    }

    /// This level and all that follow it, with whatever is unsaved.
    pub fn game(&self) -> Result<Game, Error> {
        let rules = self.has_pinned_rules.then(|| self.rules());
        let mut game =
            Game::open(&self.path().with_extension("toml"), rules, &|path| self.read(path))?
                .with_rules_at(self.pinned_rules());
        game.stages[0].rules = self.rules().clone();
        game.stages[0].rules_path = Some(self.home().rules);
        Ok(game)
    }

    /// Its pictures and sounds stay where they are.
    pub fn bundle(&self) -> Result<Bundle, Error> {
        Ok(Bundle::of(&self.game()?.stages, &mut |_, path| path.to_string_lossy().into_owned()))
    }

    pub fn home(&self) -> Home {
        Home::new(
            &self.path(),
            self.rules_file.path.clone().or(formats::rules_path(self.level(), &self.path())),
        )
    }

    pub fn level(&self) -> &Level {
        self.editor.level()
    }

    pub fn rules(&self) -> &Rules {
        self.editor.rules()
    }

    pub fn name(&self) -> String {
        self.level_file.path.as_deref().map_or("untitled".into(), file::name_of)
    }

    pub fn rules_name(&self) -> String {
        let own = self.level().settings.rules_file.clone();
        self.rules_file
            .path
            .as_deref()
            .map(file::name_of)
            .or(own)
            .unwrap_or("built-in rules".into())
    }

    /// The level's file, or what it would be called.
    pub fn path(&self) -> PathBuf {
        self.level_file.path.clone().unwrap_or_else(|| self.working_name.clone().into())
    }

    /// The file that Ctrl+S writes.
    pub fn own_file(&self) -> Option<&Path> {
        self.level_file.path.as_deref().filter(|path| file::extension(path) == "toml")
    }

    pub fn pinned_rules(&self) -> Option<&Path> {
        self.rules_file.path.as_deref().filter(|_| self.has_pinned_rules)
    }

    /// Another level of the same game. It gets the open rules, saved or not, if it names their file.
    pub fn stage(&self, path: &Path) -> Result<Stage, Error> {
        Stage::open(path, self.has_pinned_rules.then(|| self.rules()), &|path| self.read(path))
    }

    /// One of the game's files, with whatever of it is unsaved.
    pub fn read(&self, path: &Path) -> Result<String, Error> {
        let is = |other: Option<PathBuf>| {
            other.is_some_and(|other| file::tidy(&other) == file::tidy(path))
        };
        if is(Some(self.path().with_extension("toml"))) {
            Ok(formats::level_to_toml(self.level()))
        } else if is(self
            .rules_file
            .path
            .clone()
            .or(formats::rules_path(self.level(), &self.path())))
        {
            Ok(self.rules_text())
        } else {
            read_from(&self.companions, path).or_else(|_| platform::read_text(path))
        }
    }

    pub fn is_level_unsaved(&self) -> bool {
        self.level_file.on_disk == OnDisk::Gone || self.has_level_changes()
    }

    pub fn are_rules_unsaved(&self) -> bool {
        self.rules_file.on_disk == OnDisk::Gone || self.has_rules_changes()
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_level_unsaved() || self.are_rules_unsaved()
    }

    pub(super) fn has_level_changes(&self) -> bool {
        let Some(saved) = &self.saved_level else { return true };
        let mut compared = self.compared.borrow_mut();
        compared.take_if(|([a, b], _)| !a.is_clone_of(saved) || !b.is_clone_of(self.level()));
        compared
            .get_or_insert_with(|| {
                ([saved.clone(), self.level().clone()], editor::differ(saved, self.level()))
            })
            .1
    }

    pub(super) fn has_rules_changes(&self) -> bool {
        !self.rules().is_clone_of(&self.saved_rules.1) && *self.rules() != self.saved_rules.1
    }

    /// The rules file's text, with its comments, and the changes worked in.
    pub(super) fn rules_text(&self) -> String {
        let saved = &self.saved_rules.0;
        if self.has_rules_changes() { rules_to_toml(self.rules(), saved) } else { saved.clone() }
    }

    /// As a step that can be undone.
    pub fn revert_rules(&mut self) {
        self.editor.settle();
        self.editor.set_rules(self.saved_rules.1.clone());
        self.editor.settle();
    }

    /// Returns whether the file was good. If not, the last good rules stay.
    pub fn reload_rules(&mut self) -> bool {
        let Some(path) = self.rules_file.path.clone() else { return false };
        self.rules_file = Tracked::at(Some(&path));
        match platform::read_text(&path)
            .and_then(|text| Ok((formats::rules_from_toml(&text)?, text)))
        {
            Ok((rules, text)) => self.saved_rules = (text, rules),
            Err(error) => self.rules_file.fault = Some(error.in_file(&path)),
        }
        if self.rules_file.fault.is_none() {
            self.revert_rules();
        }
        self.rules_file.fault.is_none()
    }
}

fn read_from(files: &[(String, String)], path: &Path) -> Result<String, Error> {
    let found = files.iter().find(|(name, _)| Path::new(name) == file::tidy(path));
    found
        .map(|(_, text)| text.clone())
        .ok_or_else(|| Error::new("the game has no such file").in_file(path))
}
