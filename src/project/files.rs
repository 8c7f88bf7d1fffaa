//! The files of a game, as they were when they were last read or written.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use crate::editor;
use crate::formats::rules_edit::rules_to_toml;
use crate::formats::{self, BUILTIN_RULES, Error};
use crate::host::platform::SOURCE;
use crate::level::Level;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum OnDisk {
    #[default]
    Same,
    /// By another program.
    Changed,
    Gone,
}

/// Notices when another program changes a file.
#[derive(Clone, Default)]
pub(crate) struct Tracked {
    pub path: Option<PathBuf>,
    /// `None` if there was no such file.
    pub(super) version: Option<u64>,
    /// As of the last look.
    pub on_disk: OnDisk,
    /// Why the file cannot be read as it is now.
    pub fault: Option<Error>,
}

impl Tracked {
    pub(super) fn at(path: &Path) -> Self {
        Self { path: Some(path.to_owned()), version: (SOURCE.version)(path), ..Self::default() }
    }

    pub(super) fn look(&mut self) -> OnDisk {
        self.on_disk = match self.path.as_deref().and_then(SOURCE.version) {
            version if version == self.version => OnDisk::Same,
            None => OnDisk::Gone,
            Some(_) => OnDisk::Changed,
        };
        self.on_disk
    }

    /// Whether saving over it would lose something that did not come from this window.
    pub(super) fn holds_other_work(&mut self) -> bool {
        match self.look() {
            OnDisk::Changed => true,
            OnDisk::Same => self.fault.is_some() && self.version.is_some(),
            OnDisk::Gone => false,
        }
    }
}

#[derive(Default)]
pub(super) struct LevelFile {
    /// It may be a Tiled map, which is never saved over.
    pub tracked: Tracked,
    /// What the level was called then. `None` once its deletion has been saved.
    pub name: Option<String>,
    /// They go at the top when it is saved.
    pub comments: String,
    /// What the file calls its rules. The levels in the editor name none, so that undo cannot change it.
    pub rules_name: Option<String>,
    /// `None` if the level is unsaved, whatever it is like.
    saved: Option<Level>,
    /// The last level that was compared with `saved`, and whether it differed.
    compared: RefCell<Option<(Level, bool)>>,
}

impl LevelFile {
    /// Takes the name of its rules out of `level`.
    pub fn holding(name: &str, level: &mut Level, comments: String, tracked: Tracked) -> Self {
        Self {
            tracked,
            name: Some(name.to_owned()),
            comments,
            rules_name: level.settings.rules_file.take(),
            saved: Some(level.clone()),
            compared: RefCell::default(),
        }
    }

    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    pub fn differs_from(&self, level: &Level) -> bool {
        let Some(saved) = &self.saved else { return true };
        let mut compared = self.compared.borrow_mut();
        if let Some((last, differs)) = &*compared
            && last.is_clone_of(level)
        {
            return *differs;
        }
        let differs = editor::differ(saved, level);
        *compared = Some((level.clone(), differs));
        differs
    }
}

pub(crate) struct RulesFile {
    pub tracked: Tracked,
    /// Whether `--rules` chose it, so that it stays when another level opens.
    pub is_pinned: bool,
    /// What it will be called, in a game that has no folder yet.
    pub(super) planned_name: Option<String>,
    /// Its last good text, and what that means.
    pub(super) text: String,
    pub(super) saved: Rules,
}

impl RulesFile {
    pub(super) fn builtin() -> Self {
        Self {
            tracked: Tracked::default(),
            is_pinned: false,
            planned_name: None,
            text: BUILTIN_RULES.to_owned(),
            saved: formats::builtin_rules(),
        }
    }

    /// If the file is broken, the rules that there were stand in until it is mended.
    pub(super) fn read(&mut self, path: &Path) {
        self.tracked = Tracked::at(path);
        let read =
            SOURCE.read_text(path).and_then(|text| Ok((formats::rules_from_toml(&text)?, text)));
        match read {
            Ok((rules, text)) => {
                self.saved = rules;
                self.text = text;
            }
            Err(error) => self.tracked.fault = Some(error.in_file(path)),
        }
    }

    pub(super) fn differs_from(&self, rules: &Rules) -> bool {
        !rules.is_clone_of(&self.saved) && *rules != self.saved
    }

    /// The file's text, comments and all, with the changes in `rules` worked in.
    pub(super) fn text_for(&self, rules: &Rules) -> String {
        if self.differs_from(rules) { rules_to_toml(rules, &self.text) } else { self.text.clone() }
    }
}
