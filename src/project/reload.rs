//! Follows the files as other programs change them.

use super::open::Project;
use super::tracked::{OnDisk, Tracked};
use crate::formats;
use crate::host::platform;

impl Project {
    /// Takes in a file that has changed, unless the window has changes of its own to it. Returns
    /// what to tell the user.
    pub fn poll(&mut self) -> Option<&'static str> {
        let level = self.level_file.look();
        let rules = self.rules_file.look();
        let has_level =
            level == OnDisk::Changed && !self.has_level_changes() && self.reload_level();
        let has_rules =
            rules == OnDisk::Changed && !self.has_rules_changes() && self.reload_rules();
        has_level.then_some("Level reloaded.").or(has_rules.then_some("Rules reloaded."))
    }

    /// As a step that can be undone. Returns whether the file was good.
    pub fn reload_level(&mut self) -> bool {
        let path = self.path();
        self.level_file = Tracked::at(Some(&path));
        let read = platform::read_text(&path).and_then(|text| {
            Ok((
                formats::level_from_source(&path, &text, Some(self.rules()), platform::SOURCE)?
                    .level,
                text,
            ))
        });
        let Ok((level, text)) = read.map_err(|error| self.level_file.fault = Some(error)) else {
            return false;
        };
        let rules_name = level.settings.rules_file.clone();
        let rules_path = formats::rules_path(&level, &path);
        let _ = self.editor.replace(level);
        self.editor.rename_rules(rules_name);
        self.saved_level = Some(self.level().clone());
        if self.own_file().is_some() {
            self.comments = formats::comments_in(&text);
        }
        if rules_path.is_some()
            && rules_path != self.rules_file.path
            && !self.has_pinned_rules
            && !self.has_rules_changes()
        {
            self.rules_file.path = rules_path;
            self.reload_rules();
        }
        true
    }

    /// Lets the next save replace what another program has written.
    pub fn keep_own_level(&mut self) {
        self.level_file = Tracked::at(self.level_file.path.as_deref());
        self.saved_level = None;
    }
}
