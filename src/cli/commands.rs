//! The short commands, and the way that all of them open a level.

use std::io::Write;
use std::path::Path;

use super::args::{ConvertArgs, GenerateArgs};
use super::{Failure, report};
use crate::editor::{self, Island};
use crate::formats::{self, BUILTIN_LEVELS, BUILTIN_RULES, LevelFormat, file, picture};
use crate::level::Level;
use crate::rules::Rules;
use crate::sim::{Outcome, Playback};

/// Opens a level with its rules. Unless they are `needed`, a level's own broken rules only warn.
pub(super) fn open(
    path: &Path,
    rules: Option<&Path>,
    needed: bool,
) -> Result<(Level, Rules), Failure> {
    let chosen = rules.map(formats::open_rules).transpose()?;
    let opened = formats::open_level(path, chosen.as_ref())?;
    for warning in &opened.warnings {
        report("warning", &format!("{}: {warning}", path.display()));
    }
    let own = || formats::rules_path(&opened.level, path).map(formats::open_rules);
    let rules = match chosen.map(Ok).or_else(own) {
        Some(Err(error)) if !needed => {
            report("warning", &error);
            None
        }
        found => found.transpose()?,
    };
    Ok((opened.level, rules.unwrap_or_else(formats::builtin_rules)))
}

pub(super) fn warn_of_unknown_kinds(path: &Path, level: &Level, rules: &Rules) {
    if let Some(warning) = editor::unknown_kinds(level, rules) {
        report("warning", &format!("{}: {warning}", path.display()));
    }
}

fn check_output_name(path: &Path) -> Result<(), Failure> {
    if file::extension(path) == "png" || LevelFormat::of(path).is_ok() {
        return Ok(());
    }
    Err(Failure::Other(format!(
        "{}: the name must end in .toml, .tmx, .tmj or .png",
        path.display()
    )))
}

fn write(
    level: &Level,
    rules: &Rules,
    path: &Path,
    cell_size: Option<u32>,
    grid: bool,
) -> Result<(), Failure> {
    if file::extension(path) != "png" {
        return Ok(formats::save_level(level, path)?);
    }
    let png = picture::draw(level, rules, cell_size.map(f64::from), grid)
        .map_err(|error| error.in_file(path))?;
    Ok(file::write(path, &png)?)
}

pub(super) fn convert(args: &ConvertArgs, rules: Option<&Path>) -> Result<(), Failure> {
    check_output_name(&args.output)?;
    let (mut level, rules) = open(&args.input, rules, false)?;
    warn_of_unknown_kinds(&args.input, &level, &rules);
    level.settings.rules_file = formats::rules_name_from(&level, &args.input, &args.output);
    write(&level, &rules, &args.output, args.cell_size, args.grid)
}

pub(super) fn generate(
    args: &GenerateArgs,
    rules_path: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    check_output_name(&args.output)?;
    let rules = rules_path.map_or_else(|| Ok(formats::builtin_rules()), formats::open_rules)?;
    let mut level = Island { seed: args.seed, radius: args.radius, archipelago: args.archipelago }
        .generate(&rules);
    level.settings.rules_file = rules_path.map(|rules| file::name_from(&args.output, rules));
    write(&level, &rules, &args.output, None, false)?;
    let (cells, units) = (level.cell_count(), level.units.len());
    Ok(writeln!(out, "{}: {cells} cells, {units} units", args.output.display())?)
}

pub(super) fn check(path: &Path, rules: Option<&Path>, out: &mut dyn Write) -> Result<(), Failure> {
    let (level, rules) = open(path, rules, true)?;
    let problems = editor::check(&level, &rules);
    if problems.is_empty() {
        return Ok(writeln!(out, "{}: no problems", path.display())?);
    }
    // The verdict stands even if nobody reads the list.
    let _ = problems.iter().try_for_each(|problem| writeln!(out, "{}: {problem}", path.display()));
    Err(Failure::Other(format!("{}: problems found: {}", path.display(), problems.len())))
}

pub(super) fn replay(path: &Path, json: bool, out: &mut dyn Write) -> Result<(), Failure> {
    let mut playback = Playback::new(formats::open_replay(path)?);
    while playback.tick().is_some() {}
    let (ticks, hash) = (playback.sim().ticks(), format!("{:016x}", playback.sim().hash()));
    let outcome = match playback.sim().outcome() {
        Some(Outcome::Victory) => "victory",
        Some(Outcome::Defeat) => "defeat",
        None => "unfinished",
    };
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

pub(super) fn init(folder: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let mut files = vec![(folder.join("rules.toml"), BUILTIN_RULES.to_owned())];
    for (name, text) in BUILTIN_LEVELS {
        let mut level = formats::level_from_toml(text)?;
        level.settings.rules_file = Some("rules.toml".into());
        files.push((folder.join(name), formats::level_to_toml(&level)));
    }
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.exists()) {
        return Err(Failure::Other(format!(
            "{} exists already, so nothing was written",
            taken.display()
        )));
    }
    std::fs::create_dir_all(folder)
        .map_err(|cause| Failure::Other(format!("{}: {cause}", folder.display())))?;
    files.iter().try_for_each(|(path, text)| file::write(path, text.as_bytes()))?;
    Ok(files.iter().try_for_each(|(path, _)| writeln!(out, "{}", path.display()))?)
}
