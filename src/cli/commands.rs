//! The short commands, and the way that all of them open a level.

use std::io::Write;
use std::path::Path;

use super::{Failure, report};
use crate::editor;
use crate::formats::templates::Template;
use crate::formats::{self, BUILTIN_LEVELS, BUILTIN_RULES, file, game};
use crate::level::Level;
use crate::rules::Rules;
use crate::ship::{self, Game};
use crate::sim::{Outcome, Playback, Sim};
use crate::trigger::names;

/// Opens a level with its rules. If its own are broken, that is only a warning.
pub(super) fn open(path: &Path, rules: Option<&Path>) -> Result<(Level, Rules), Failure> {
    let chosen = rules.map(formats::open_rules).transpose()?;
    let opened = formats::open_level(path, chosen.as_ref())?;
    for warning in &opened.warnings {
        warn(path, warning);
    }
    let own = || {
        formats::open_rules(formats::rules_path(&opened.level, path)?)
            .map_err(|it| report("warning", &it))
            .ok()
    };
    let rules = chosen.or_else(own).unwrap_or_else(formats::builtin_rules);
    Ok((opened.level, rules))
}

pub(super) fn warn(path: &Path, warning: &str) {
    report("warning", &format!("{}: {warning}", path.display()));
}

pub(super) fn warn_of_unknown_kinds(path: &Path, level: &Level, rules: &Rules) {
    if let Some(warning) = editor::unknown_kinds(level, rules) {
        warn(path, &warning);
    }
}

fn open_game(path: &Path, rules: Option<&Path>) -> Result<Game, Failure> {
    let game =
        Game::open(path, rules.map(formats::open_rules).transpose()?.as_ref(), &file::read_text)?
            .with_rules_at(rules);
    for stage in &game.stages {
        for warning in &stage.warnings {
            warn(&stage.path, warning);
        }
    }
    Ok(game)
}

pub(super) fn check(path: &Path, rules: Option<&Path>, out: &mut dyn Write) -> Result<(), Failure> {
    let game = open_game(path, rules)?;
    let problems = game.problems(game::is_sequel(path));
    if problems.is_empty() {
        return Ok(game
            .stages
            .iter()
            .try_for_each(|stage| writeln!(out, "{}: no problems", stage.path.display()))?);
    }
    // The verdict stands even if nobody reads the list.
    let _ = problems
        .iter()
        .try_for_each(|(level, problem)| writeln!(out, "{}: {problem}", level.display()));
    Err(Failure::Other(format!("{}: problems found: {}", path.display(), problems.len())))
}

pub(super) fn export(
    path: &Path,
    output: &Path,
    rules: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let ship::Packed { bytes, names, warnings } = ship::pack(&open_game(path, rules)?, output)?;
    file::write(output, &bytes)?;
    for warning in &warnings {
        warn(output, warning);
    }
    Ok(writeln!(
        out,
        "{}: {} KB, with {}",
        output.display(),
        bytes.len().div_ceil(1000),
        names.join(", ")
    )?)
}

pub(super) fn outcome_word(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Victory) => "victory",
        Some(Outcome::Defeat) => "defeat",
        None => "unfinished",
    }
}

pub(super) fn hash_of(sim: &Sim) -> String {
    format!("{:016x}", sim.recording().final_hash)
}

pub(super) fn replay(path: &Path, json: bool, out: &mut dyn Write) -> Result<(), Failure> {
    let mut playback = Playback::new(formats::open_replay(path)?);
    while playback.tick().is_some() {}
    let ticks = playback.sim().ticks();
    let hash = hash_of(playback.sim());
    let outcome = outcome_word(playback.sim().outcome());
    let diverged_at = playback.divergence().map(|divergence| divergence.tick);
    if json {
        let result = serde_json::json!({ "ticks": ticks, "hash": hash, "outcome": outcome, "diverged_at": diverged_at });
        writeln!(out, "{result}")?;
    } else {
        writeln!(out, "{outcome} after {ticks} ticks, hash {hash}")?;
    }
    match diverged_at {
        Some(tick) => Err(Failure::Other(format!(
            "{}: the game diverges from its recording at tick {tick}",
            path.display()
        ))),
        None => Ok(()),
    }
}

pub(super) fn init(
    folder: &Path,
    template: Option<&str>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let files = template.map_or_else(builtin_files, template_files)?;
    let files: Vec<_> = files.into_iter().map(|(name, text)| (folder.join(name), text)).collect();
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.exists()) {
        return Err(Failure::Other(format!(
            "{} exists already, so nothing was written",
            taken.display()
        )));
    }
    std::fs::create_dir_all(folder)
        .map_err(|cause| Failure::Other(format!("{}: {cause}", folder.display())))?;
    file::write_all(&files)?;
    Ok(files.iter().try_for_each(|(path, _)| writeln!(out, "{}", path.display()))?)
}

fn builtin_files() -> Result<Vec<(&'static str, String)>, Failure> {
    let mut files = vec![("rules.toml", BUILTIN_RULES.to_owned())];
    for (name, text) in BUILTIN_LEVELS {
        let mut level = formats::level_from_toml(text)?;
        level.settings.rules_file = Some("rules.toml".into());
        files.push((name, formats::level_to_toml(&level)));
    }
    Ok(files)
}

/// Its first level comes first.
fn template_files(name: &str) -> Result<Vec<(&'static str, String)>, Failure> {
    let all = || Vec::from_iter(Template::all().map(Template::name)).join(", ");
    let template = Template::named(&names::key(name).replace([' ', '_'], "-"));
    let template = template.ok_or_else(|| {
        Failure::Other(format!("there is no template called {name:?}; there are {}", all()))
    })?;
    let mut files = Vec::from_iter(template.files().map(|(name, text)| (name, text.to_owned())));
    files.sort_by_key(|(name, _)| *name != template.first_level());
    Ok(files)
}
