//! What an import has to say: one line for each kind of loss.

use std::collections::{BTreeMap, BTreeSet};

const NAMES_SHOWN: usize = 4;

#[derive(Default)]
pub(super) struct Notes(BTreeMap<&'static str, BTreeSet<String>>);

impl Notes {
    /// A name counts once for each kind.
    pub fn add(&mut self, kind: &'static str, name: impl ToString) {
        self.0.entry(kind).or_default().insert(name.to_string());
    }

    pub fn into_warnings(self) -> Vec<String> {
        let line = |(kind, names): (&str, BTreeSet<String>)| {
            let shown = names
                .iter()
                .take(NAMES_SHOWN)
                .map(|name| format!("{name:.200}").replace(char::is_control, " "));
            let more = if names.len() > NAMES_SHOWN { ", …" } else { "" };
            format!("{kind} ({}): {}{more}", names.len(), Vec::from_iter(shown).join(", "))
        };
        self.0.into_iter().map(line).collect()
    }
}
