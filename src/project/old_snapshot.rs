//! Reads what the autosave of formats 1 and 2 kept, which was one level with its rules.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Deserialize;
use serde_json::Value;

use super::snapshot::{KeptFile, KeptLevel, KeptRules, Snapshot};
use crate::formats::{self, BUILTIN_RULES, file};
use crate::host::platform::SOURCE;

#[derive(Deserialize)]
struct OldSnapshot {
    path: Option<PathBuf>,
    /// On a desktop, the file's time and length.
    #[serde(default)]
    stamp: Value,
    comments: String,
    level: String,
    rules_path: Option<PathBuf>,
    /// Only if they have changed.
    rules: Option<String>,
    // Format 1 has none of the rest.
    #[serde(default)]
    is_level_saved: bool,
    saved_rules: Option<(String, Value)>,
    working_name: Option<String>,
    /// The name and text of each other file of a game that had no folder yet.
    #[serde(default)]
    companions: Vec<(String, String)>,
}

fn version_in(stamp: &Value) -> Option<u64> {
    let (modified, length): (SystemTime, u64) = serde_json::from_value(stamp.clone()).ok()?;
    Some(file::version_of(modified, length))
}

impl Snapshot {
    /// Of any release.
    pub fn from_json(text: &str) -> Option<Self> {
        let old = || serde_json::from_str(text).ok().map(OldSnapshot::into_new);
        serde_json::from_str(text).ok().or_else(old)
    }
}

impl OldSnapshot {
    fn into_new(self) -> Snapshot {
        let rules_name =
            formats::level_from_toml(&self.level).ok().and_then(|it| it.settings.rules_file);
        let rules = KeptRules {
            planned_name: rules_name.filter(|_| self.rules_path.is_none()),
            changed: self.rules.clone(),
            ..self.saved_rules()
        };
        let name = self.path.as_deref().map(file::name_of).or(self.working_name);
        let mut levels = vec![KeptLevel {
            name: name.unwrap_or("my-island.toml".into()),
            file: KeptFile { path: self.path.clone(), version: version_in(&self.stamp) },
            comments: self.comments,
            rules_name: None,
            level: Some(self.level),
            is_saved: self.is_level_saved,
        }];
        for (name, text) in self.companions {
            if formats::level_from_toml(&text).is_ok() {
                let comments = formats::comments_in(&text);
                let file = KeptFile::default();
                levels.push(KeptLevel {
                    name,
                    file,
                    comments,
                    rules_name: None,
                    level: Some(text),
                    is_saved: true,
                });
            }
        }
        let folder = self.path.as_deref().and_then(Path::parent).map(Path::to_owned);
        Snapshot { folder, levels, deleted: Vec::new(), rules }
    }

    fn saved_rules(&self) -> KeptRules {
        let on_disk = || {
            let path = self.rules_path.as_deref()?;
            let text = SOURCE
                .read_text(path)
                .ok()
                .filter(|text| formats::rules_from_toml(text).is_ok())?;
            Some((text, (SOURCE.version)(path)))
        };
        let kept = self.saved_rules.as_ref().map(|(text, stamp)| (text.clone(), version_in(stamp)));
        let (saved, version) = kept.or_else(on_disk).unwrap_or((BUILTIN_RULES.to_owned(), None));
        let file = KeptFile { path: self.rules_path.clone(), version };
        KeptRules { file, planned_name: None, saved, changed: None }
    }
}
