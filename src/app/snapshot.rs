//! Unsaved work, as the autosave keeps it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::host::Stamp;
use super::rules_file::RulesFile;
use super::session::Session;
use crate::formats::{self, Error};
use crate::level::Level;
use crate::rules::Rules;

/// `L` is a `Level` when taken, which costs next to nothing, and its text once it is written out.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Snapshot<L = String> {
    pub path: Option<PathBuf>,
    stamp: Option<Stamp>,
    comments: String,
    level: L,
    rules_path: Option<PathBuf>,
    /// Only if the inspector has changed them.
    rules: Option<String>,
}

/// Tells when there is something new to keep.
#[derive(Default)]
pub(super) struct Kept(Option<(Level, Rules)>);

impl Kept {
    pub fn take_if_changed(&mut self, session: &Session) -> Option<Snapshot<Level>> {
        let (Session { document, rules, .. }, level) = (session, session.document.level());
        if self
            .0
            .as_ref()
            .is_some_and(|it| it.0.is_clone_of(level) && it.1.is_clone_of(&rules.rules))
        {
            return None;
        }
        self.0 = Some((level.clone(), rules.rules.clone()));
        // The next run may start in another folder, and JSON can hold only a path that is text.
        let lasting = |path: &Option<PathBuf>| {
            let path = path.as_ref()?;
            Some(std::path::absolute(path).unwrap_or(path.clone()))
                .filter(|it| it.to_str().is_some())
        };
        Some(Snapshot {
            path: lasting(&document.path),
            stamp: document.stamp,
            comments: document.comments.clone(),
            level: level.clone(),
            rules_path: lasting(&rules.path),
            rules: (rules.is_unsaved() || cfg!(target_arch = "wasm32")).then(|| rules.text()),
        })
    }
}

impl Snapshot<Level> {
    pub fn to_json(&self) -> String {
        let Self { path, stamp, comments, level, rules_path, rules } = self.clone();
        let level = formats::level_to_toml(&level);
        serde_json::json!(Snapshot { path, stamp, comments, level, rules_path, rules }).to_string()
    }
}

impl Snapshot {
    pub fn restore(&self) -> Result<(Document, RulesFile), Error> {
        let mut document = Document::new(formats::level_from_toml(&self.level)?, self.path.clone());
        (document.stamp, document.comments) = (self.stamp, self.comments.clone());
        document.mark_unsaved();
        let mut rules = self.rules_path.as_deref().map_or_else(RulesFile::builtin, RulesFile::open);
        if let Some(text) = &self.rules {
            rules.draft = formats::rules_from_toml(text)?.data().clone();
            rules.try_draft();
        }
        Ok((document, rules))
    }
}
