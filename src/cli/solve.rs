//! `hexisle solve`: searches a level for a victory.

use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::args::SolveArgs;
use super::failure::{Failure, show_progress};
use super::opening::{chosen_rules, open_strictly};
use crate::formats::game::Stage;
use crate::formats::{Error, file};
use crate::rehearsal::transcribe;
use crate::sim::solver::{Answer, Limits, Search, Solution};

/// The states that are expanded between two looks at the progress.
const STATES_PER_BATCH: usize = 4096;

pub(super) fn run(
    args: &SolveArgs,
    rules: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let stage = open_strictly(&args.level, chosen_rules(rules)?.as_ref())?;
    let limits = Limits {
        max_states: args.max_states as usize,
        threads: args.threads.map_or_else(cores, |threads| threads as usize),
    };
    let (answer, states) = search(&stage, args.seed, limits)
        .map_err(|why| Error::new(format!("cannot be searched: {why}")).in_file(&args.level))?;

    let (result, turns, why) = match &answer {
        Answer::Solved(solution) => ("solved", Some(solution.turns), None),
        Answer::Impossible => ("impossible", None, None),
        Answer::Unknown(why) => ("unknown", None, Some(why)),
    };
    if let (Answer::Solved(solution), Some(path)) = (&answer, &args.script) {
        write_script(&stage, args.seed, solution, path)?;
    }
    if args.json {
        let line = json!({ "result": result, "turns": turns, "states": states, "why": why });
        writeln!(out, "{line}")?;
        return Ok(());
    }
    writeln!(out, "result: {result}")?;
    if let Some(why) = why {
        writeln!(out, "why: {why}")?;
    }
    writeln!(out, "turns: {}", turns.map_or("none".to_owned(), |turns| turns.to_string()))?;
    writeln!(out, "states: {states}")?;
    Ok(())
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get())
}

/// The answer, with how many states were seen. The error says why the level cannot be searched.
pub(super) fn search(stage: &Stage, seed: u64, limits: Limits) -> Result<(Answer, usize), String> {
    let mut search = Search::new(&stage.level, &stage.rules, seed, limits)?;
    loop {
        if let Some(answer) = search.advance(STATES_PER_BATCH).cloned() {
            show_progress("");
            return Ok((answer, search.states()));
        }
        show_progress(&format!("{} states, {} turns deep", search.states(), search.depth()));
    }
}

fn write_script(stage: &Stage, seed: u64, solution: &Solution, path: &Path) -> Result<(), Error> {
    let orders = transcribe(stage, seed, &solution.commands).ok_or_else(|| {
        Error::new("the solution cannot be written as a script's orders").in_file(path)
    })?;
    let level = file::name_of(&stage.path).replace(['\n', '\r'], " ");
    let mut text = format!("# Wins {level} in {} turns, with --seed {seed}.\n", solution.turns);
    for order in orders {
        text.push_str(&format!("{order}\n"));
    }
    file::write(path, text.as_bytes())
}
