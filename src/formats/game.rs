//! A level together with its rules, and the levels that it leads to.

use std::path::{Path, PathBuf};

use super::error::Error;
use super::{builtin_rules, file, level_from_text, rules_from_toml, rules_path};
use crate::level::Level;
use crate::media::Home;
use crate::rules::Rules;
use crate::trigger::Form;

/// The most levels that one game is followed through.
const MAX_LEVELS: usize = 1000;

/// Gives the text of a file, from wherever a game's files are kept.
pub(crate) type Read<'a> = &'a dyn Fn(&Path) -> Result<String, Error>;

#[derive(Clone)]
pub(crate) struct Stage {
    pub path: PathBuf,
    pub level: Level,
    pub rules: Rules,
    /// Where the rules are, if not where the level says.
    pub rules_path: Option<PathBuf>,
    pub warnings: Vec<String>,
}

impl Stage {
    /// `rules` stand in for the level's own.
    pub fn open(path: &Path, rules: Option<&Rules>, read: Read<'_>) -> Result<Self, Error> {
        let opened = level_from_text(path, &read(path)?, rules)?;
        let rules = match (rules, rules_path(&opened.level, path)) {
            (Some(rules), _) => rules.clone(),
            (None, Some(path)) => rules_from_toml(&read(&path)?).map_err(|it| it.in_file(&path))?,
            (None, None) => builtin_rules(),
        };
        Ok(Self {
            path: path.to_owned(),
            level: opened.level,
            rules,
            rules_path: None,
            warnings: opened.warnings,
        })
    }

    pub fn home(&self) -> Home {
        Home::new(&self.path, self.rules_path.clone().or(rules_path(&self.level, &self.path)))
    }

    /// Each file that `next` or a `go to` names, as it is spelt. A kind's triggers count only if
    /// the kind `is_used` in this level.
    pub fn exits(&self, is_used: impl Fn(crate::rules::Owner) -> bool) -> Vec<&str> {
        let owned =
            self.rules.data().triggers().filter(|(owner, _)| is_used(*owner)).map(|(_, it)| it);
        let actions =
            owned.chain(&self.level.story().triggers).flat_map(|trigger| &trigger.actions);
        let named = actions.filter(|action| action.form == Form::GoTo).filter_map(|it| it.text());
        let mut exits: Vec<&str> =
            named.chain([self.level.story().next.as_str()]).filter(|it| !it.is_empty()).collect();
        exits.sort_unstable();
        exits.dedup();
        exits
    }

    /// Every level that can be reached from this one, itself first. One that does not open is an
    /// error, with the level that names it.
    pub fn with_sequels(
        self,
        rules: Option<&Rules>,
        read: Read<'_>,
        exits: impl Fn(&Self) -> Vec<String>,
    ) -> (Vec<Self>, Vec<(PathBuf, Error)>) {
        let mut seen = vec![file::tidy(&self.path)];
        let mut stages = vec![self];
        let mut faults = Vec::new();
        let mut next = 0;
        while let Some(stage) = stages.get(next) {
            let from = stage.path.clone();
            for path in exits(stage).iter().map(|name| file::tidy(&file::beside(&from, name))) {
                if seen.len() == MAX_LEVELS {
                    faults.push((from, Error::new("past the limit of 1,000 levels in a game")));
                    return (stages, faults);
                } else if !seen.contains(&path) {
                    match Self::open(&path, rules, read) {
                        Ok(stage) => stages.push(stage),
                        Err(error) => faults.push((from.clone(), error)),
                    }
                    seen.push(path);
                }
            }
            next += 1;
        }
        (stages, faults)
    }
}

/// Whether a level beside this one seems to lead to it, so that counters may carry over into it.
pub(crate) fn is_sequel(path: &Path) -> bool {
    let name = file::name_of(path);
    let folder = std::fs::read_dir(file::beside(path, "."));
    let others = folder.into_iter().flatten().flatten().take(MAX_LEVELS);
    let small =
        others.filter(|it| it.metadata().is_ok_and(|it| it.len() < 1 << 20)).map(|it| it.path());
    let mut levels = small.filter(|it| file::extension(it) == "toml" && file::name_of(it) != name);
    let leads_here = |line: &str| {
        (line.contains("next") || line.to_lowercase().contains("go to")) && line.contains(&name)
    };
    levels.any(|other| file::read_text(&other).is_ok_and(|text| text.lines().any(leads_here)))
}
