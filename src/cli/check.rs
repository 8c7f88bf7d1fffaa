//! `hexisle check`: the design faults of a level and of all that follow it.

use std::io::Write;
use std::path::Path;

use super::args::CheckArgs;
use super::failure::Failure;
use super::opening::open_whole_game;
use super::solve;
use crate::editor::Severity;
use crate::formats::game::{Stage, levels_beside};
use crate::sim::solver::{Answer, DEFAULT_MAX_STATES, Limits};

pub(super) fn run(
    args: &CheckArgs,
    rules: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let game = open_whole_game(&args.level, rules)?;
    let mut lines = Vec::new();
    let mut faults = 0;
    for (level, problem) in game.problems(levels_beside(&args.level)) {
        if problem.severity == Severity::Hint {
            lines.push(format!("{}: hint: {problem}", level.display()));
        } else {
            lines.push(format!("{}: {problem}", level.display()));
            faults += 1;
        }
    }
    if args.solve && faults == 0 {
        for stage in game.stages.iter().filter(|stage| stage.level.story().takes_turns()) {
            let (verdict, is_fault) = verdict_of_solver(stage);
            lines.push(format!("{}: {verdict}", stage.path.display()));
            faults += usize::from(is_fault);
        }
    }
    if faults == 0 {
        for stage in &game.stages {
            lines.push(format!("{}: no problems", stage.path.display()));
        }
        writeln!(out, "{}", lines.join("\n"))?;
        return Ok(());
    }
    // The verdict stands even if nobody reads the list.
    let _ = writeln!(out, "{}", lines.join("\n"));
    Err(Failure::Other(format!("{}: problems found: {faults}", args.level.display())))
}

/// With whether that is a fault.
fn verdict_of_solver(stage: &Stage) -> (String, bool) {
    let limits = Limits { max_states: DEFAULT_MAX_STATES, threads: solve::cores() };
    match solve::search(stage, 1, limits) {
        Ok((Answer::Solved(solution), _)) => (format!("solvable in {}", solution.turns), false),
        Ok((Answer::Impossible, states)) => {
            (format!("it cannot be solved: none of its {states} states is a victory"), true)
        }
        Ok((Answer::Unknown(why), _)) => (format!("not known to be solvable: {why}"), false),
        Err(why) => (format!("not searched: {why}"), false),
    }
}
