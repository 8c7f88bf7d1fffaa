//! The command line.

mod args;
mod balance;
mod check;
mod convert;
mod export;
mod failure;
mod info;
mod init;
mod opening;
mod path;
mod replay;
mod run;
mod solve;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::host::platform;
use crate::{app, ship};
use args::{Action, Args};
use failure::{Failure, report};

/// Runs the `hexisle` program on this process's arguments.
pub fn run() -> ExitCode {
    let out = &mut BufWriter::new(io::stdout().lock());
    let result = match ship::program::own_game() {
        Some(Ok(first_level)) => app::play(&first_level, None).map_err(failure_of_window),
        Some(Err(error)) => Err(error.into()),
        None => run_command(Args::parse(), out),
    };
    match result.and(out.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen all that it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            report("error", &failure);

            ExitCode::FAILURE
        }
    }
}

fn failure_of_window(cause: String) -> Failure {
    platform::show_error_if_no_terminal(&cause);
    Failure::Other(cause)
}

fn run_command(mut args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(word) = args.level.as_ref().filter(|it| it.extension().is_none() && !it.exists()) {
        let message = format!("'{}' is neither a command nor a level file", word.display());
        Args::command().error(ErrorKind::InvalidSubcommand, message).exit();
    }
    if let Some(level) = args.level_mut() {
        *level = opening::level_meant_by(level)?;
    }
    let rules = args.rules.as_deref();
    let Some(action) = args.action else {
        return app::edit(args.level.as_deref(), rules).map_err(failure_of_window);
    };
    match action {
        Action::Play { level } => app::play(&level, rules).map_err(Failure::Other),
        Action::Run(args) => run::run(&args, rules, out),
        Action::Balance(args) => balance::run(&args, rules, out),
        Action::Solve(args) => solve::run(&args, rules, out),
        Action::Export { level, output } => export::run(&level, &output, rules, out),
        Action::Info(args) => info::run(&args, rules, out),
        Action::Path(args) => path::run(&args, rules, out),
        Action::Convert(args) => convert::convert(&args, rules),
        Action::Generate(args) => convert::generate(&args, rules, out),
        Action::Check(args) => check::run(&args, rules, out),
        Action::Replay { file, json } => replay::run(&file, json, out),
        Action::Init { folder, template } => init::run(&folder, template.as_deref(), out),
    }
}
