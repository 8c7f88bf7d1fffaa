//! `hexisle balance`: how often a bot wins a level, or a whole game.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::args::BalanceArgs;
use super::failure::{Failure, show_progress};
use super::opening::{chosen_rules, open_strictly, refuse_if_meaningless};
use super::solve::cores;
use crate::balance::{Course, Report, Series, Variation};
use crate::editor;
use crate::formats::file;
use crate::formats::game::Stage;

/// One line of the table: the course under one of the values of `--vary`, or as it is.
struct Row<'a> {
    value: Option<&'a str>,
    course: Course,
}

pub(super) fn run(
    args: &BalanceArgs,
    rules: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let course = open_course(args, rules)?;
    // Every value is checked before the first game is played.
    let rows = match &args.vary {
        Some(variation) => varied_rows(&course, variation).map_err(Failure::Other)?,
        None => vec![Row { value: None, course }],
    };
    let key = args.vary.as_ref().map_or("", |variation| &variation.key);
    let labels = rows.iter().filter_map(|row| row.value).chain([key]);
    let width = labels.map(|label| label.chars().count()).max().unwrap_or(0);
    if !args.json {
        writeln!(out, "{key:width$}  games  won  95% interval   lost  unfinished    median")?;
    }

    let total_games = rows.len() * args.games as usize;
    let mut has_unfinished = false;
    for (rows_done, Row { value, course }) in rows.into_iter().enumerate() {
        out.flush()?;
        let series = Series { course: Arc::new(course), games: args.games, seed: args.seed };
        let report = series.play(args.threads.unwrap_or(cores() as u32), |sum| {
            let games_done = rows_done * args.games as usize + sum.games();
            show_progress(&format!("game {games_done} of {total_games}"));
        });
        show_progress("");
        has_unfinished |= !report.unfinished.is_empty();
        if args.json {
            writeln!(out, "{}", to_json(value, &report, &series.course))?;
            continue;
        }
        writeln!(out, "{:width$}{}", value.unwrap_or(""), summary(&report))?;
        if value.is_none() {
            print_levels(&report, &series.course, out)?;
            print_kinds(&report, &series.course, out)?;
        }
    }
    if has_unfinished && !args.json {
        let why = "the bot found nothing more to try, or played a level for 20 minutes";
        writeln!(out, "\nIn an unfinished game {why}.")?;
    }
    Ok(())
}

fn open_course(args: &BalanceArgs, rules: Option<&Path>) -> Result<Course, Failure> {
    let rules = chosen_rules(rules)?;
    let links = |stage: &Stage| {
        let mut links = editor::links_of(stage);
        links.retain(|link| args.whole_game || link.door.is_some());
        links
    };
    let first = open_strictly(&args.level, rules.as_ref())?;
    let (stages, broken_links) = first.with_sequels(
        &|from, path| from.open_sequel(path, rules.as_ref(), &file::read_text),
        links,
    );
    if let Some((_, error)) = broken_links.into_iter().next() {
        return Err(error.into());
    }
    for stage in &stages[1..] {
        refuse_if_meaningless(stage)?;
    }
    Ok(Course { stages, is_whole_game: args.whole_game })
}

fn varied_rows<'a>(course: &Course, variation: &'a Variation) -> Result<Vec<Row<'a>>, String> {
    let mut rows = Vec::new();
    for value in &variation.values {
        let mut varied = course.clone();
        varied.stages[0].rules = variation.apply(&course.stages[0].rules, value)?;
        for stage in &mut varied.stages[1..] {
            // A later level may have rules of its own, with no such kind.
            if let Ok(rules) = variation.apply(&stage.rules, value) {
                stage.rules = rules;
            }
        }
        rows.push(Row { value: Some(value), course: varied });
    }
    Ok(rows)
}

fn summary(report: &Report) -> String {
    let wins = report.win_rate();
    let [rate, least, most] =
        [wins.rate, wins.least, wins.most].map(|share| format!("{:.0}%", 100.0 * share));
    let games = report.games();
    let lost = report.defeats.len();
    let unfinished = report.unfinished.len();
    let seconds = report.median_seconds();
    format!("{games:7} {rate:>4}  {least:>4} to {most:>4} {lost:6} {unfinished:11} {seconds:7.1} s")
}

fn print_levels(report: &Report, course: &Course, out: &mut dyn Write) -> io::Result<()> {
    if course.stages.len() == 1 {
        return Ok(());
    }
    writeln!(out, "\n  lost  unfinished  in the level")?;
    for (index, stage) in course.stages.iter().enumerate() {
        let sum = report.levels.get(&index).copied().unwrap_or_default();
        writeln!(out, "{:6} {:11}  {}", sum.defeats, sum.unfinished, file::name_of(&stage.path))?;
    }
    Ok(())
}

/// In the order of the rules, each once.
fn kind_names(course: &Course) -> Vec<&str> {
    let mut names = Vec::new();
    for stage in &course.stages {
        for name in stage.rules.kind_names() {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    names
}

fn print_kinds(report: &Report, course: &Course, out: &mut dyn Write) -> io::Result<()> {
    let games = report.games() as f64;
    writeln!(out, "\n  damage dealt  deaths  in a game")?;
    for name in kind_names(course) {
        if let Some(sum) = report.kinds.get(name) {
            let damage = sum.damage_dealt as f64 / games;
            let deaths = sum.deaths as f64 / games;
            writeln!(out, "{damage:14.1} {deaths:7.2}  {name}")?;
        }
    }
    Ok(())
}

fn to_json(value: Option<&str>, report: &Report, course: &Course) -> Value {
    let mut kinds = Map::new();
    for name in kind_names(course) {
        let sum = report.kinds.get(name).copied().unwrap_or_default();
        kinds
            .insert(name.into(), json!({ "damage_dealt": sum.damage_dealt, "deaths": sum.deaths }));
    }
    let mut levels = Map::new();
    for (index, stage) in course.stages.iter().enumerate() {
        let sum = report.levels.get(&index).copied().unwrap_or_default();
        let entry = json!({ "defeats": sum.defeats, "unfinished": sum.unfinished });
        levels.insert(file::name_of(&stage.path), entry);
    }
    json!({
        "value": value.map(|text| text.parse().unwrap_or_else(|_| Value::from(text))),
        "games": report.games(),
        "victories": report.victories.len(),
        "defeats": report.defeats.len(),
        "unfinished": report.unfinished.len(),
        "median_seconds": report.median_seconds(),
        "kinds": kinds,
        "levels": levels,
    })
}
