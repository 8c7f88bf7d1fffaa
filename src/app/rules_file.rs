//! The rules in force, the inspector's changes to them, and the file that they follow.

use std::path::{Path, PathBuf};

use super::host::{self, Stamp};
use crate::formats::{self, BUILTIN_RULES, Error, rules_edit::rules_to_toml};
use crate::rules::{Rules, RulesData};

pub(super) struct RulesFile {
    /// The last rules that were good.
    pub rules: Rules,
    /// What the inspector shows, which may not be valid yet.
    pub draft: RulesData,
    pub draft_fault: Option<String>,
    pub path: Option<PathBuf>,
    /// Whether `--rules` chose it, so that it stays when another level opens.
    pub is_pinned: bool,
    /// Why the file cannot be read as it is now.
    pub fault: Option<Error>,
    /// Whether the file has changed while the inspector holds changes too.
    pub has_conflict: bool,
    /// The file's last good text and what that means.
    saved: (String, Rules),
    stamp: Option<Stamp>,
}

impl RulesFile {
    pub fn builtin() -> Self {
        Self::holding(BUILTIN_RULES.to_owned(), formats::builtin_rules(), None)
    }

    /// If the file is broken, the built-in rules stand in until it is mended.
    pub fn open(path: &Path) -> Self {
        let mut file = Self { path: Some(path.to_owned()), ..Self::builtin() };
        file.reload();
        file
    }

    fn holding(text: String, rules: Rules, path: Option<PathBuf>) -> Self {
        let (draft, saved) = (rules.data().clone(), (text, rules.clone()));
        let (draft_fault, is_pinned, fault, has_conflict, stamp) = Default::default();
        Self { rules, draft, draft_fault, path, is_pinned, fault, has_conflict, saved, stamp }
    }

    pub fn is_unsaved(&self) -> bool {
        !self.rules.is_clone_of(&self.saved.1)
    }

    /// Follows the file, and returns whether that brought new rules.
    pub fn poll(&mut self) -> bool {
        let stamp = self.path.as_deref().and_then(host::stamp);
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return false;
        }
        self.has_conflict = self.is_unsaved();
        !self.has_conflict && self.reload()
    }

    pub fn reload(&mut self) -> bool {
        let Some(path) = self.path.clone() else { return false };
        (self.stamp, self.has_conflict) = (host::stamp(&path), false);
        let read =
            host::read_text(&path).and_then(|text| Ok((formats::rules_from_toml(&text)?, text)));
        match read {
            Ok((rules, text)) => {
                *self = Self {
                    is_pinned: self.is_pinned,
                    stamp: self.stamp,
                    ..Self::holding(text, rules, Some(path))
                }
            }
            Err(error) => self.fault = Some(error.in_file(&path)),
        }
        self.fault.is_none()
    }

    /// Puts the draft in force, if it is valid.
    pub fn try_draft(&mut self) {
        let checked = Rules::new(self.draft.clone());
        self.draft_fault = checked.as_ref().err().map(|fault| fault.message.clone());
        if let Ok(rules) = checked {
            self.rules = if rules == self.saved.1 { self.saved.1.clone() } else { rules };
        }
    }

    pub fn revert(&mut self) {
        self.draft = self.saved.1.data().clone();
        self.try_draft();
    }

    /// The file's text, with its comments, and the changes worked in.
    pub fn text(&self) -> String {
        if self.is_unsaved() {
            rules_to_toml(&self.rules, &self.saved.0)
        } else {
            self.saved.0.clone()
        }
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        let text = self.text();
        host::write(path, text.as_bytes())?;
        (self.saved, self.path, self.stamp) =
            ((text, self.rules.clone()), Some(path.to_owned()), host::stamp(path));
        (self.fault, self.has_conflict) = (None, false);
        Ok(())
    }
}
