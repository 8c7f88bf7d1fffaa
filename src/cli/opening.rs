//! The ways in which the commands open a level.

use std::path::{Path, PathBuf};

use super::failure::{Failure, report, warn};
use crate::editor::{self, Severity};
use crate::formats::game::{Stage, first_level_in};
use crate::formats::{self, Error, Source, file};
use crate::level::Level;
use crate::rules::Rules;
use crate::ship::WholeGame;

/// A game's folder or zip stands for its first level.
pub(super) fn level_meant_by(path: &Path) -> Result<PathBuf, Error> {
    if path.is_dir() || file::extension(path) == "zip" {
        return first_level_in(path, Source::DISK);
    }
    Ok(path.to_owned())
}

/// The rules of `--rules`.
pub(super) fn chosen_rules(path: Option<&Path>) -> Result<Option<Rules>, Error> {
    path.map(formats::open_rules).transpose()
}

/// Opens a level to look at. If its own rules are broken, that is only a warning.
pub(super) fn open_leniently(path: &Path, rules: Option<&Path>) -> Result<(Level, Rules), Failure> {
    let chosen = chosen_rules(rules)?;
    let opened = formats::open_level(path, chosen.as_ref())?;
    for warning in &opened.warnings {
        warn(path, warning);
    }
    let rules = match (chosen, formats::rules_path(&opened.level, path)) {
        (Some(chosen), _) => chosen,
        (None, None) => formats::builtin_rules(),
        (None, Some(own)) => formats::open_rules(own).unwrap_or_else(|error| {
            report("warning", &error);
            formats::builtin_rules()
        }),
    };
    Ok((opened.level, rules))
}

pub(super) fn warn_of_unknown_kinds(path: &Path, level: &Level, rules: &Rules) {
    if let Some(warning) = editor::unknown_kinds(level, rules) {
        warn(path, &warning);
    }
}

/// Opens a level to play. One with a name that stands for nothing is refused, since it would play as
/// some other game.
pub(super) fn open_strictly(path: &Path, rules: Option<&Rules>) -> Result<Stage, Error> {
    let stage = Stage::open(path, rules, &file::read_text)?;
    for warning in &stage.warnings {
        warn(path, warning);
    }
    refuse_if_meaningless(&stage)?;
    Ok(stage)
}

pub(super) fn refuse_if_meaningless(stage: &Stage) -> Result<(), Error> {
    let problems = editor::check(&stage.level, &stage.rules);
    match problems.iter().find(|problem| problem.severity == Severity::Meaningless) {
        Some(problem) => Err(Error::new(problem).in_file(&stage.path)),
        None => Ok(()),
    }
}

/// A level and all that it leads to.
pub(super) fn open_whole_game(path: &Path, rules: Option<&Path>) -> Result<WholeGame, Failure> {
    let game = WholeGame::open(path, chosen_rules(rules)?.as_ref(), &file::read_text)?;
    for stage in &game.stages {
        for warning in &stage.warnings {
            warn(&stage.path, warning);
        }
    }
    Ok(game.with_rules_at(rules))
}
