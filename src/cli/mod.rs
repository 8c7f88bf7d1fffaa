//! The command line.

mod args;
mod balance;
mod commands;
mod convert;
mod info;
mod path;
mod run;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use args::{Action, Args};

/// Why a command ends with exit code 1.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] crate::formats::Error),
    #[error("could not write the result: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Other(String),
}

/// Runs the `hexisle` program on this process's arguments.
pub fn run() -> ExitCode {
    let Args { action, level, rules } = Args::parse();
    if let Some(word) = level.as_ref().filter(|it| it.extension().is_none() && !it.exists()) {
        let message = format!("'{}' is neither a command nor a level file", word.display());
        Args::command().error(ErrorKind::InvalidSubcommand, message).exit();
    }
    let rules = rules.as_deref();
    let out = &mut BufWriter::new(io::stdout().lock());
    let result = match action {
        None => crate::app::edit(level.as_deref(), rules).map_err(Failure::Other),
        Some(Action::Info(args)) => info::run(&args, rules, out),
        Some(Action::Path(args)) => path::run(&args, rules, out),
        Some(Action::Convert(args)) => convert::convert(&args, rules),
        Some(Action::Generate(args)) => convert::generate(&args, rules, out),
        Some(Action::Check { level }) => commands::check(&level, rules, out),
        Some(Action::Replay { file, json }) => commands::replay(&file, json, out),
        Some(Action::Init { folder, template }) => {
            commands::init(&folder, template.as_deref(), out)
        }
        Some(Action::Play { level }) => crate::app::play(&level, rules).map_err(Failure::Other),
        Some(Action::Run(args)) => run::run(&args, rules, out),
        Some(Action::Balance(args)) => balance::run(&args, rules, out),
        Some(Action::Export { level, output }) => commands::export(&level, &output, rules, out),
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

/// Unlike `eprintln!`, it does not panic if stderr is closed.
fn report(label: &str, message: &dyn std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{label}: {message}");
}
