//! Finds the other levels of a game, given one of them.
//!
//! They are the levels beside it that name the same rules file, and those that links join to it. A
//! level with other rules, or a Tiled map, stays outside: it is played, checked and exported from its file.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::LoadedLevel;
use super::files::Tracked;
use crate::formats::game::{MAX_LEVELS, Stage};
use crate::formats::{self, file};
use crate::host::platform::SOURCE;
use crate::level::Level;
use crate::rules::Rules;

/// A larger file is opened only if a link leads to it.
const SMALL_BYTES: u64 = 1 << 20;

struct Candidate {
    level: Level,
    comments: String,
    tracked: Tracked,
    leads_to: Vec<PathBuf>,
}

fn rules_path(level: &Level, path: &Path) -> Option<PathBuf> {
    formats::rules_path(level, path).map(|rules| file::tidy(&rules))
}

fn leads_to(path: &Path, level: &Level, rules: &Rules) -> Vec<PathBuf> {
    let stage = Stage {
        path: path.to_owned(),
        level: level.clone(),
        rules: rules.clone(),
        rules_path: None,
        warnings: Vec::new(),
    };
    stage.links(|_| true).iter().map(|link| stage.path_of(&link.file)).collect()
}

fn read_candidate(path: &Path, rules: &Rules) -> Option<Candidate> {
    if file::extension(path) != "toml" {
        return None;
    }
    let tracked = Tracked::at(path);
    let text = SOURCE.read_text(path).ok()?;
    let level = formats::level_from_toml(&text).ok()?;
    let leads_to = leads_to(path, &level, rules);
    Some(Candidate { level, comments: formats::comments_in(&text), tracked, leads_to })
}

/// `is_pinned` says that `rules` stand in for each level's own.
pub(super) fn other_levels(
    path: &Path,
    level: &Level,
    rules: &Rules,
    is_pinned: bool,
) -> Vec<LoadedLevel> {
    let own_rules = rules_path(level, path);
    let mut waiting = leads_to(path, level, rules);
    let mut neighbours: FxHashMap<PathBuf, Candidate> = FxHashMap::default();
    let mut led_to_from: FxHashMap<PathBuf, Vec<PathBuf>> = FxHashMap::default();
    for other in (SOURCE.list)(&file::beside(path, ".")) {
        let is_large = other.metadata().is_ok_and(|metadata| metadata.len() > SMALL_BYTES);
        if other == path || is_large || neighbours.len() >= MAX_LEVELS {
            continue;
        }
        let Some(candidate) = read_candidate(&other, rules) else { continue };
        if own_rules.is_some() && rules_path(&candidate.level, &other) == own_rules {
            waiting.push(other.clone());
        }
        for sequel in &candidate.leads_to {
            led_to_from.entry(sequel.clone()).or_default().push(other.clone());
        }
        neighbours.insert(other, candidate);
    }
    waiting.extend(led_to_from.remove(path).unwrap_or_default());

    let mut seen = FxHashSet::from_iter([path.to_owned()]);
    let mut members = Vec::new();
    while let Some(other) = waiting.pop() {
        if !seen.insert(other.clone()) || members.len() + 1 >= MAX_LEVELS {
            continue;
        }
        let candidate = neighbours.remove(&other).or_else(|| read_candidate(&other, rules));
        let Some(Candidate { level, comments, tracked, leads_to }) = candidate else { continue };
        if is_pinned || rules_path(&level, &other) == own_rules {
            waiting.extend(leads_to);
            waiting.extend(led_to_from.remove(&other).unwrap_or_default());
            members.push(LoadedLevel::new(
                &file::name_from(path, &other),
                level,
                comments,
                tracked,
            ));
        }
    }
    members.sort_by(|a, b| a.name.cmp(&b.name));
    members
}
