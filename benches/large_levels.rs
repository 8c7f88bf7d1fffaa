//! Time and memory on a million cells, beside a tenth as many.

mod common;

use common::{best_of, time};
use hexisle::editor::Island;
use hexisle::formats::{builtin_rules, open_level, save_level};
use hexisle::hex::Hex;
use hexisle::level::{Level, Mover};
use hexisle::nav::{PathError, Pathfinder};
use hexisle::sim::{Command, Sim};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// What a task leaves allocated, with its result.
fn kept<T>(task: impl FnOnce() -> T) -> (f64, T) {
    let before = HEAP.current_usage();
    let result = task();
    (HEAP.current_usage() as f64 - before as f64, result)
}

/// A task's least seconds, and its most bytes at any one time.
fn cost(mut task: impl FnMut()) -> [f64; 2] {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    [best_of(9, || time(&mut task)), (HEAP.peak_usage() - before) as f64]
}

fn files(small: &Level, large: &Level) {
    let folder = tempfile::tempdir().unwrap();
    for extension in ["toml", "tmx", "tmj"] {
        let path = folder.path().join("level").with_extension(extension);
        let [small, large] = [small, large].map(|level| {
            [
                cost(|| save_level(level, &path).unwrap()),
                cost(|| drop(open_level(&path, None).unwrap())),
            ]
        });
        for (verb, (small, [seconds, bytes])) in
            ["save", "open"].iter().zip(small.iter().zip(large))
        {
            let slower = seconds / small[0];
            let larger = bytes / small[1];
            println!(
                "{verb} .{extension:5}{:4.0} ms ({slower:4.1}×), {:4.1} MB at most ({larger:4.1}×)",
                seconds * 1e3,
                bytes / 1e6
            );
        }
    }
}

fn paths(level: &Level) {
    let hero = level.hero().unwrap();
    let goal = level.goal().unwrap();
    let mut walled = level.clone();
    let islet = Hex::new(2000, 0);
    walled.paint([islet], level.terrain_named("sand")).unwrap();
    for (mover, target, name) in
        [(Mover::Walk, islet, "another island"), (Mover::Both, goal, "a walled-in goal")]
    {
        let mut finder = Pathfinder::new(mover);
        let mut refuse = |level: &Level| {
            time(|| assert_eq!(finder.find(level, hero, target), Err(PathError::NoPath)))
        };
        walled.paint(goal.ring(2), level.terrain_named("rock")).unwrap();
        let [first, again] = [(); 2].map(|()| refuse(&walled) * 1e3);
        let edited = best_of(5, || {
            let spot = goal + Hex::new(5, 0);
            walled
                .paint(
                    [spot],
                    level.terrain_named(if walled.blocks(spot) { "sand" } else { "rock" }),
                )
                .unwrap();
            refuse(&walled) * 1e3
        });
        println!(
            "no path to {name}: {again:.4} ms; {edited:.2} ms after an edit; {first:.1} ms for a new pathfinder"
        );
    }
    let (bytes, _) = kept(|| {
        let mut finder = Pathfinder::new(Mover::Walk);
        finder.prepare(level);
        finder
    });
    println!("prepared path tables: {:.1} bytes a cell", bytes / level.cell_count() as f64);
}

fn play(level: &Level) {
    let rules = builtin_rules();
    println!("entering Play: {:.2} ms", best_of(5, || time(|| Sim::new(level, &rules, 1))) * 1e3);

    let mut sim = Sim::new(&Level::new(), &rules, 1);
    sim.apply(Command::Steer { x: 1, y: 0 });
    let [_, grown] = [10_000, 110_000].map(|column| {
        let sail = || {
            while sim.hero().cell().q < column {
                sim.tick();
            }
        };
        kept(sail).0
    });
    println!("sailing 100,000 cells adds {grown} bytes");
}

fn main() {
    let island = |radius: u32| Island::new(1, radius).generate(&builtin_rules());
    let small = island(264);
    let (bytes, large) = kept(|| island(834));
    let cells = large.cell_count() as f64;
    println!(
        "{cells} cells, {:.1} bytes each; in brackets, against {} cells",
        bytes / cells,
        small.cell_count()
    );
    files(&small, &large);
    paths(&large);
    play(&large);
}
