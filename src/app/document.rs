//! The level that is open, and the file that it belongs to.

use std::path::{Path, PathBuf};

use super::host::{self, Stamp};
use crate::editor::Editor;
use crate::formats::{self, Error, LevelFormat, file};
use crate::level::Level;
use crate::rules::Rules;

pub(super) struct Document {
    pub editor: Editor,
    /// Where it came from or was last saved. That may be a Tiled map, which is never saved over.
    pub path: Option<PathBuf>,
    /// The file as it was when it was read or written. `None` if there was none.
    pub stamp: Option<Stamp>,
    /// The file's comments, which go at the top when it is saved.
    pub comments: String,
    /// The editor's state that the file holds.
    saved: Option<u64>,
}

impl Document {
    pub fn new(level: Level, path: Option<PathBuf>) -> Self {
        Self {
            editor: Editor::new(level),
            path,
            stamp: None,
            comments: String::new(),
            saved: Some(0),
        }
    }

    /// Returns its warnings too.
    pub fn open(path: &Path, rules: Option<&Rules>) -> Result<(Self, Vec<String>), Error> {
        let format = LevelFormat::of(path)?;
        let (stamp, text) = (host::stamp(path), host::read_text(path)?);
        let opened = formats::level_from_text(path, &text, rules)?;
        let comments =
            if format == LevelFormat::Toml { formats::comments_in(&text) } else { String::new() };
        Ok((
            Self { stamp, comments, ..Self::new(opened.level, Some(path.to_owned())) },
            opened.warnings,
        ))
    }

    pub fn level(&self) -> &Level {
        self.editor.level()
    }

    pub fn name(&self) -> String {
        self.path.as_deref().map_or("untitled".into(), file::name_of)
    }

    /// A path beside this one's, for another kind of file.
    pub fn sibling(&self, extension: &str) -> PathBuf {
        self.path.as_deref().unwrap_or(Path::new("my-island")).with_extension(extension)
    }

    /// The file that Ctrl+S writes.
    pub fn own_file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| file::extension(path) == "toml")
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.is_none() || self.editor.state() != self.saved
    }

    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// Whether another program has written the file since.
    pub fn has_changed_on_disk(&self) -> bool {
        self.path.as_deref().and_then(host::stamp).is_some_and(|stamp| Some(stamp) != self.stamp)
    }

    /// Lets the next save replace what another program has written.
    pub fn overrule_disk(&mut self) {
        self.stamp = self.path.as_deref().and_then(host::stamp);
        self.mark_unsaved();
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        self.editor.settle();
        let is_there = self.path.as_deref() == Some(path)
            && self.stamp.is_some()
            && host::stamp(path) == self.stamp;
        if is_there && !self.is_unsaved() {
            return Ok(());
        }
        let level = self.level_for(path);
        host::write(path, (self.comments.clone() + &formats::level_to_toml(&level)).as_bytes())?;
        self.editor.rename_rules(level.settings.rules_file);
        (self.path, self.stamp, self.saved) =
            (Some(path.to_owned()), host::stamp(path), self.editor.state());
        Ok(())
    }

    /// The level as a file elsewhere must hold it, to name the same rules from there.
    pub fn level_for(&self, path: &Path) -> Level {
        let mut level = self.level().clone();
        level.settings.rules_file = formats::rules_name_from(&level, &self.sibling("toml"), path);
        level
    }

    pub fn rules_path(&self) -> Option<PathBuf> {
        formats::rules_path(self.level(), &self.sibling("toml"))
    }
}
