//! `hexisle balance`: how often a bot wins a level.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::Failure;
use super::args::BalanceArgs;
use super::run::open;
use crate::balance::{Report, Series};
use crate::formats;
use crate::rules::Rules;

pub(super) fn run(
    args: &BalanceArgs,
    rules: Option<&Path>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let stage = open(&args.level, rules.map(formats::open_rules).transpose()?.as_ref())?;
    // Every value is checked before the first game is played.
    let rows: Vec<(Option<&str>, Rules)> = match &args.vary {
        Some(vary) => {
            let rows =
                vary.values.iter().map(|it| Ok((Some(it.as_str()), vary.apply(&stage.rules, it)?)));
            rows.collect::<Result<_, String>>().map_err(Failure::Other)?
        }
        None => vec![(None, stage.rules.clone())],
    };
    let cores = || std::thread::available_parallelism().map_or(1, |it| it.get() as u32);
    let threads = args.threads.unwrap_or_else(cores);
    let total = rows.len() * args.games as usize;
    let key = args.vary.as_ref().map_or("", |it| &it.key);
    let width = rows.iter().filter_map(|row| row.0).chain([key]).map(|it| it.chars().count()).max();
    let width = width.unwrap_or(0);
    let mut has_unfinished = false;
    if !args.json {
        writeln!(out, "{key:width$}  games  won  95% interval   lost  unfinished    median")?;
    }
    for (done, (value, rules)) in rows.into_iter().enumerate() {
        out.flush()?;
        let series =
            Series { level: stage.level.clone(), rules, games: args.games, seed: args.seed };
        let report = series
            .play(threads, |sum| show_progress(done * args.games as usize + sum.games(), total));
        show_progress(0, total);
        has_unfinished |= !report.unfinished.is_empty();
        if args.json {
            writeln!(out, "{}", to_json(value, &report, &series.rules))?;
            continue;
        }
        writeln!(out, "{:width$}{}", value.unwrap_or(""), row(&report))?;
        value.is_none().then(|| print_kinds(&report, &series.rules, out)).transpose()?;
    }
    if has_unfinished && !args.json {
        writeln!(
            out,
            "\nIn an unfinished game the bot found nothing more to try, or played for 20 minutes."
        )?;
    }
    Ok(())
}

/// Only on a terminal. With nothing `done`, it wipes the line.
fn show_progress(done: usize, total: usize) {
    let text = if done > 0 { format!("game {done} of {total}") } else { String::new() };
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{text:32}\r");
    }
}

fn row(report: &Report) -> String {
    let [rate, least, most] = report.win_rate().map(|it| format!("{:.0}%", 100.0 * it));
    let games = report.games();
    let lost = report.defeats.len();
    let unfinished = report.unfinished.len();
    let seconds = report.median_seconds();
    format!("{games:7} {rate:>4}  {least:>4} to {most:>4} {lost:6} {unfinished:11} {seconds:7.1} s")
}

fn print_kinds(report: &Report, rules: &Rules, out: &mut impl Write) -> io::Result<()> {
    let games = report.games() as f64;
    writeln!(out, "\n  damage dealt  deaths  in a game")?;
    report.kinds.iter().try_for_each(|(&kind, sum)| {
        let damage = sum.damage_dealt as f64 / games;
        let deaths = sum.deaths as f64 / games;
        writeln!(out, "{damage:14.1} {deaths:7.2}  {}", rules.kinds()[kind].name)
    })
}

fn to_json(value: Option<&str>, report: &Report, rules: &Rules) -> Value {
    let kinds = rules.kind_names().enumerate().map(|(index, name)| {
        let sum = report.kinds.get(&index).copied().unwrap_or_default();
        (name, json!({ "damage_dealt": sum.damage_dealt, "deaths": sum.deaths }))
    });
    json!({
        "value": value.map(|text| text.parse().unwrap_or_else(|_| Value::from(text))),
        "games": report.games(),
        "victories": report.victories.len(),
        "defeats": report.defeats.len(),
        "unfinished": report.unfinished.len(),
        "median_seconds": report.median_seconds(),
        "kinds": Value::from_iter(kinds),
    })
}
