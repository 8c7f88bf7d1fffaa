//! `hexisle run`: a game with no window, played by a script.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::args::RunArgs;
use super::commands::{hash_of, outcome_word};
use super::{Failure, report};
use crate::editor;
use crate::formats::game::Stage;
use crate::formats::{self, Error, file, script};
use crate::rehearsal::Rehearsal;
use crate::rules::Rules;
use crate::sim::Team;

pub(super) fn run(
    args: &RunArgs,
    rules: Option<&Path>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let read_script =
        |path: &Path| script::parse(&file::read_text(path)?).map_err(|error| error.in_file(path));
    let orders = args.script.as_deref().map(read_script).transpose()?;
    let rules = rules.map(formats::open_rules).transpose()?;
    let mut game = Rehearsal::new(open(&args.level, rules.as_ref())?, args.seed, args.ticks);
    game.play(orders.as_deref(), &|path| open(path, rules.as_ref()));
    if let Some(path) = &args.record {
        formats::save_replay(game.sim.recording(), path)?;
    }
    if let Some(error) = &game.broken_link {
        report("warning", &format!("the game cannot go on: {error}"));
    }
    Ok(if args.json { writeln!(out, "{}", to_json(&game)) } else { print_text(&game, out) }?)
}

/// A level with a name that stands for nothing is refused, since it would play as some other game.
pub(super) fn open(path: &Path, rules: Option<&Rules>) -> Result<Stage, Error> {
    let stage = Stage::open(path, rules, &file::read_text)?;
    for warning in &stage.warnings {
        report("warning", &format!("{}: {warning}", path.display()));
    }
    match editor::check(&stage.level, &stage.rules)
        .into_iter()
        .find(|problem| problem.is_unknown_name)
    {
        Some(problem) => Err(Error::new(problem).in_file(path)),
        None => Ok(stage),
    }
}

fn to_json(game: &Rehearsal) -> Value {
    let sim = &game.sim;
    let units = sim.units().filter(|unit| unit.health() > 0).map(|unit| {
        let name = unit.name.as_deref();
let team = &sim.team(unit.team).name;
        json!({ "kind": unit.kind(), "name": name, "team": team, "at": unit.cell(), "health": unit.health() })
    });
    let things = sim
        .things()
        .map(|it| json!({ "kind": it.data.name, "name": it.name.as_deref(), "at": it.cell }));
    json!({
        "outcome": outcome_word(sim.outcome()),
        "ticks": sim.ticks(),
        "turn": sim.turn().map_or(0, |(round, _)| round),
        "hash": hash_of(sim),
        "levels": Vec::from_iter(game.levels.iter().map(|path| file::name_of(path))),
        "counters": Value::from_iter(sim.counters().map(|(counter, value)| (counter.name.clone(), value))),
        "said": game.said,
        "units": Value::from_iter(units),
        "things": Value::from_iter(things),
        "seen": sim.fog_of(Team::PLAYER).map(|fog| fog.count_seen(sim.level())),
        "refused": Vec::from_iter(game.refused.iter().map(|(line, _)| line)),
    })
}

fn print_text(game: &Rehearsal, out: &mut impl Write) -> io::Result<()> {
    let sim = &game.sim;
    for text in &game.said {
        writeln!(out, "said: {text}")?;
    }
    for (line, reason) in &game.refused {
        writeln!(out, "line {line} was refused: {reason}")?;
    }
    for (counter, value) in sim.counters() {
        writeln!(out, "{} = {value}", counter.name)?;
    }
    let level = game.levels.last().map(|path| file::name_of(path)).unwrap_or_default();
    let round = sim.turn().map(|(round, _)| format!(", round {round}")).unwrap_or_default();
    writeln!(
        out,
        "{} in {level} after {} ticks{round}, hash {}",
        outcome_word(sim.outcome()),
        sim.ticks(),
        hash_of(sim)
    )
}
