//! Paths beside `pathfinding` and `hexx`: `cargo bench --bench paths [-- FOLDER]`.
//!
//! Without a folder of levels it uses generated ones.

mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::{best_of, geometric_mean, time};
use hexisle::formats;
use hexisle::hex::Hex;
use hexisle::level::{Level, Mover, Terrain};
use hexisle::nav::Pathfinder;

const BATCH: usize = 3000;
/// The peers would take minutes over a whole batch, so all are timed on its first part.
const SAMPLE: usize = 200;

/// The walking costs in one array with a border of walls, which is the best case for the peers.
struct Flat {
    corner: Hex,
    width: i32,
    costs: Vec<u8>,
    least: u32,
}

impl Flat {
    fn of(level: &Level) -> Self {
        let cells = || level.cells().map(|(cell, _)| cell);
        let corner =
            cells().reduce(|a, b| Hex::new(a.q.min(b.q), a.r.min(b.r))).unwrap() - Hex::new(1, 1);
        let far =
            cells().reduce(|a, b| Hex::new(a.q.max(b.q), a.r.max(b.r))).unwrap() + Hex::new(1, 1);
        let all = (corner.r..=far.r).flat_map(|r| (corner.q..=far.q).map(move |q| Hex::new(q, r)));
        let costs: Vec<u8> = all.map(|cell| level.cost(cell, Mover::Walk).unwrap_or(0)).collect();
        let least = costs.iter().copied().filter(|&cost| cost > 0).min().unwrap().into();
        Self { corner, width: far.q - corner.q + 1, costs, least }
    }

    fn cost(&self, q: i32, r: i32) -> Option<u32> {
        let cost = self.costs[((r - self.corner.r) * self.width + q - self.corner.q) as usize];
        (cost > 0).then_some(cost.into())
    }

    fn by_pathfinding(&self, from: Hex, to: Hex) -> u32 {
        let steps = |cell: &Hex| {
            cell.neighbors().into_iter().filter_map(|it| Some((it, self.cost(it.q, it.r)?)))
        };
        let estimate = |cell: &Hex| cell.distance(to) * self.least;
        pathfinding::prelude::astar(&from, steps, estimate, |&cell| cell == to).unwrap().1
    }

    fn by_hexx(&self, from: Hex, to: Hex) -> u32 {
        let [from, to] = [from, to].map(|cell| hexx::hex(cell.q, cell.r));
        let path = hexx::algorithms::a_star(from, to, |_, cell| self.cost(cell.x, cell.y)).unwrap();
        path[1..].iter().filter_map(|cell| self.cost(cell.x, cell.y)).sum()
    }
}

/// Random pairs that a path joins. An unjoined pair would cost the peers a flood and hexisle nothing.
fn queries(level: &Level) -> Vec<(Hex, Hex)> {
    let cells = level.cells().filter(|(_, terrain)| terrain.walk.is_some());
    let cells: Vec<Hex> = cells.map(|(cell, _)| cell).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut scout = Pathfinder::new(Mover::Walk).with_budget(0);
    let mut anywhere = || cells[rng.u32(0..cells.len() as u32) as usize];
    let pairs = std::iter::repeat_with(|| (anywhere(), anywhere()));
    pairs
        .filter(|&(from, to)| scout.find(level, from, to) != Err(hexisle::nav::PathError::NoPath))
        .take(BATCH)
        .collect()
}

/// The whole command, from start to exit, in seconds a query.
fn time_command(path: &Path, queries: &[(Hex, Hex)], scratch: &Path) -> f64 {
    let file = scratch.join("queries");
    std::fs::write(
        &file,
        queries.iter().map(|(from, to)| format!("{from} {to}\n")).collect::<String>(),
    )
    .unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexisle"));
    command
        .arg("path")
        .arg(path)
        .arg("--json")
        .arg("--queries")
        .arg(&file)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    best_of(2, || time(|| assert!(command.status().unwrap().success()))) / queries.len() as f64
}

/// Prints a row, and returns how many times faster hexisle is: unprepared, prepared, and as a command.
fn compare(path: &Path, scratch: &Path) -> [f64; 3] {
    let level = formats::open_level(path, None).unwrap().level;
    let flat = Flat::of(&level);
    let batch = queries(&level);
    let mut totals = Vec::new();
    let mut per_query = |runs: u32, find: &mut dyn FnMut(Hex, Hex) -> u32| {
        let mut total =
            || totals.push(batch[..SAMPLE].iter().map(|&(from, to)| find(from, to)).sum::<u32>());
        best_of(runs, || time(&mut total)) / SAMPLE as f64
    };
    let hexx = per_query(1, &mut |from, to| flat.by_hexx(from, to));
    let pathfinding = per_query(2, &mut |from, to| flat.by_pathfinding(from, to));

    // Before each query a cell turns into a wall or back. It is apart, so the costs stay the same.
    let mut edited = level.clone();
    let mut finder = Pathfinder::new(Mover::Walk);
    let aside = flat.corner;
    let floor = edited.add_terrain(Terrain::new("benchmark floor", [0; 3]).walkable(255)).ok();
    let fresh = per_query(2, &mut |from, to| {
        edited.paint([aside], floor.filter(|_| edited.terrain_at(aside).is_none())).unwrap();
        finder.find(&edited, from, to).unwrap().cost
    });
    let preparing = time(|| finder.prepare(&level));
    let prepared = per_query(2, &mut |from, to| finder.find(&level, from, to).unwrap().cost);
    assert!(totals.iter().all(|&total| total == totals[0]), "the costs differ: {totals:?}");

    let times = [fresh, prepared, time_command(path, &batch, scratch)];
    let ratios = times.map(|seconds| hexx.min(pathfinding) / seconds);
    print!(
        "{:16}{:8.0}{:13.0}",
        path.file_stem().unwrap().display(),
        hexx * 1e6,
        pathfinding * 1e6
    );
    for (seconds, ratio) in times.iter().zip(ratios) {
        print!("{:8.0} {ratio:5.1}×", seconds * 1e6);
    }
    println!("{:10.0}", preparing * 1e3);
    ratios
}

fn generate(folder: &Path) {
    let maps = [
        ("island", "--radius 150"),
        ("large island", "--radius 400"),
        ("archipelago", "--radius 400 --archipelago"),
        ("highlands", "--radius 300 --mountains 250 --rivers 40"),
        ("woods", "--radius 300 --forests 300 --no-roads"),
        ("caves", "--radius 300 --caves"),
        ("rooms", "--radius 300 --rooms"),
    ];
    for (name, flags) in maps {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexisle"));
        command.arg("generate").arg(folder.join(format!("{name}.toml"))).args(flags.split(' '));
        assert!(command.output().unwrap().status.success());
    }
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).map(PathBuf::from);
    let folder = folder.unwrap_or_else(|| {
        generate(scratch.path());
        scratch.path().to_owned()
    });
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| {
        ["toml", "tmx", "tmj"]
            .iter()
            .any(|it| path.extension().is_some_and(|ext| ext.eq_ignore_ascii_case(it)))
    });
    paths.sort();
    println!(
        "µs a query          hexx  pathfinding  after an edit       prepared   3,000 by CLI  prepare ms"
    );
    let rows: Vec<[f64; 3]> = paths.iter().map(|path| compare(path, scratch.path())).collect();
    print!("{:37}", "geometric mean, to the faster peer");
    for column in 0..3 {
        print!("{:14.1}×", geometric_mean(rows.iter().map(|row| row[column])));
    }
    println!();
}
