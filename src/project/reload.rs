//! Follows the files as other programs change them.

use super::document::Project;
use super::files::{LevelFile, OnDisk, Tracked};
use crate::editor::LevelId;
use crate::formats::{self, file};
use crate::host::platform::SOURCE;

impl Project {
    /// Takes in each file that has changed, unless the window has changes of its own to it. Returns
    /// what to tell the user.
    pub fn poll(&mut self) -> Option<&'static str> {
        let mut changed = Vec::new();
        for (id, _, level) in self.editor.levels() {
            if let Some(file) = self.files.get_mut(&id)
                && file.tracked.look() == OnDisk::Changed
                && !file.differs_from(level)
            {
                changed.push(id);
            }
        }
        let mut news = None;
        let have_rules_changed = self.rules_file.tracked.look() == OnDisk::Changed;
        if have_rules_changed && !self.rules_file.differs_from(self.rules()) && self.reload_rules()
        {
            news = Some("Rules reloaded.");
        }
        for id in changed {
            if self.reload_level(id) {
                news = Some("Level reloaded.");
            }
        }
        news
    }

    /// As a step that can be undone. Returns whether the file was good. If not, the last good rules stay.
    pub fn reload_rules(&mut self) -> bool {
        let Some(path) = self.rules_file.tracked.path.clone() else { return false };
        self.rules_file.read(&path);
        let is_good = self.rules_file.tracked.fault.is_none();
        if is_good {
            self.revert_rules();
        }
        is_good
    }

    /// As a step that can be undone. Returns whether the file was good.
    pub fn reload_level(&mut self, id: LevelId) -> bool {
        let Some(own) = self.files.get_mut(&id) else { return false };
        let Some(path) = own.tracked.path.clone() else { return false };
        own.tracked = Tracked::at(&path);
        let read = SOURCE.read_text(&path).and_then(|text| {
            let opened =
                formats::level_from_source(&path, &text, Some(self.editor.rules()), SOURCE)?;
            Ok((opened.level, text))
        });
        let (mut level, text) = match read {
            Ok(read) => read,
            Err(error) => {
                own.tracked.fault = Some(error);
                return false;
            }
        };
        let rules_path = formats::rules_path(&level, &path);
        let is_toml = file::extension(&path) == "toml";
        let comments = if is_toml { formats::comments_in(&text) } else { String::new() };
        let name = own.name.clone().unwrap_or_default();
        *own = LevelFile::holding(&name, &mut level, comments, own.tracked.clone());

        // A level that has been read is valid, so neither of these is refused.
        if id == self.editor.open_id() {
            let _ = self.editor.replace(level);
        } else {
            let _ = self.editor.change_game(|game| {
                if let Some(entry) = game.level_mut(id) {
                    entry.level = level;
                }
                Ok(())
            });
        }

        let may_take_other_rules = self.level_count() == 1
            && !self.rules_file.is_pinned
            && !self.rules_file.differs_from(self.rules());
        if may_take_other_rules
            && rules_path.is_some()
            && rules_path != self.rules_file.tracked.path
        {
            self.rules_file.tracked.path = rules_path;
            self.reload_rules();
        }
        true
    }

    /// Lets the next save replace what another program has written.
    pub fn keep_own_level(&mut self, id: LevelId) {
        if let Some(file) = self.files.get_mut(&id)
            && let Some(path) = &file.tracked.path
        {
            file.tracked = Tracked::at(path);
            file.mark_unsaved();
        }
    }
}
