//! `hexisle path`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::args::PathArgs;
use super::failure::Failure;
use super::opening::open_leniently;
use crate::formats::{Error, file, queries};
use crate::hex::Hex;
use crate::level::{Mover, locate};
use crate::nav::{self, PathError, Pathfinder};
use crate::wilds::{Chart, plots_around};

/// Preparing costs about as much as visiting each cell this many times.
const PREPARATION_VISITS: u64 = 20;

pub(super) fn run(
    args: &PathArgs,
    rules: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let queries = match &args.queries {
        Some(path) => read_queries(path).map_err(|error| error.in_file(path))?,
        None => Vec::from_iter(args.from.zip(args.to)),
    };
    let (level, rules) = open_leniently(&args.level, rules)?;
    let mut chart = Chart::default();
    let mut finder = Pathfinder::new(Mover::ALL[args.mover as usize]);
    let mut visited = 0;
    let mut too_far = None;
    for (done, &(from, to)) in (0_u64..).zip(&queries) {
        // The first few queries show whether the rest are worth preparing for.
        let expected_visits = visited / done.max(1) * (queries.len() as u64 - done);
        if done >= 8 && expected_visits > PREPARATION_VISITS * level.cell_count() as u64 {
            finder.prepare(&level);
        }
        let plots = level.settings.islands.map(|_| plots_between(from, to));
        for plots in plots.iter().flatten() {
            chart.cover(&level, &rules, plots, usize::MAX);
        }
        let answer = match plots {
            None => finder.find(&level, from, to),
            Some(Some(_)) => finder.find(&chart.level, from, to),
            Some(None) => Err(PathError::TooFar),
        };
        visited += u64::from(finder.visited());
        if answer == Err(PathError::TooFar) {
            too_far.get_or_insert((from, to));
        }
        if args.json { print_json(&answer, out) } else { print_text(from, to, &answer, out) }?;
    }
    match too_far {
        Some((from, to)) => Err(Failure::Other(format!(
            "too far: the search from {from} to {to} is past its budget of every painted cell and 4,000,000 more"
        ))),
        None => Ok(()),
    }
}

/// The plots of endless islands that a path half as long again as the straight one could touch.
/// `None` if they are too many.
fn plots_between(from: Hex, to: Hex) -> Option<Vec<Hex>> {
    let ends = [from, to].map(|it| locate(it).0);
    let middle = Hex::at((from + to).center() / 2.0);
    let longest = Some(3 * ends[0].distance(ends[1]) / 2 + 6).filter(|&it| it <= 100)?;
    let is_near = |plot: &Hex| plot.distance(ends[0]) + plot.distance(ends[1]) <= longest;
    Some(plots_around(middle, longest as i32).filter(is_near).collect())
}

/// Queries may come from a pipe, as with `--queries /dev/stdin`.
fn read_queries(path: &Path) -> Result<Vec<(Hex, Hex)>, Error> {
    let bytes = File::open(path).and_then(file::read_stream).map_err(Error::new)?;
    queries::parse(&file::to_text(bytes)?)
}

fn print_json(answer: &Result<nav::Path, PathError>, out: &mut dyn Write) -> io::Result<()> {
    match answer {
        Ok(path) => {
            write!(out, r#"{{"cost": {}, "cells": "#, path.cost)?;
            serde_json::to_writer(&mut *out, &path.cells)?;
            writeln!(out, "}}")
        }
        Err(PathError::NoPath) => writeln!(out, r#"{{"cost": null, "cells": []}}"#),
        Err(PathError::TooFar) => writeln!(out, r#"{{"error": "too far"}}"#),
    }
}

fn print_text(
    from: Hex,
    to: Hex,
    answer: &Result<nav::Path, PathError>,
    out: &mut dyn Write,
) -> io::Result<()> {
    match answer {
        Ok(path) => {
            write!(out, "{from} to {to}: cost {}, {} steps:", path.cost, path.cells.len() - 1)?;
            for cell in &path.cells {
                write!(out, " {cell}")?;
            }
            writeln!(out)
        }
        Err(reason) => writeln!(out, "{from} to {to}: {reason}"),
    }
}
