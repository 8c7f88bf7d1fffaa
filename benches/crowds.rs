//! The cost of a tick, as a crowd that chases and fights grows tenfold.

mod common;

use common::{meadow, time};
use hexisle::formats::rules_from_toml;
use hexisle::hex::{Direction, Hex};
use hexisle::level::Unit;
use hexisle::sim::{Command, Sim};

const TICKS: u32 = 600;

/// The mean and the longest tick, in seconds.
fn play(enemies: usize) -> [f64; 2] {
    // All see the hero, and nobody falls.
    let text =
        include_str!("../assets/rules.toml").replace("sight_cells = ", "sight_cells = 250 # ");
    let rules = rules_from_toml(&text.replace("\nhealth = ", "\nhealth = 1000000 # ")).unwrap();
    let mut level = meadow(4 * enemies);
    let kinds = ["imp", "imp", "imp", "guard", "brute"].into_iter().cycle();
    let kinds = std::iter::once("hero").chain(kinds.take(enemies));
    for (cell, kind) in Hex::ZERO.within(999).step_by(3).zip(kinds) {
        level.set_unit(cell, Some(Unit::new(kind, Direction::N))).unwrap();
    }
    let mut sim = Sim::new(&level, &rules, 1);
    let ticks = (0..TICKS).map(|tick| {
        match tick % 60 {
            0 => sim.apply(Command::Go(Hex::new(0, 4).rotated(tick as i32 / 60))),
            40 => {
                sim.apply(Command::Attack { slot: (tick / 60 % 3) as u8, aim_degrees: tick as i16 })
            }
            _ => {}
        }
        time(|| sim.tick())
    });
    let (total, longest) =
        ticks.fold((0.0, 0.0_f64), |(total, longest), it| (total + it, longest.max(it)));
    assert!(sim.units().count() == enemies + 1 && sim.hero().health() < sim.hero().max_health());
    [total / f64::from(TICKS), longest]
}

fn main() {
    let mut smaller = None;
    for enemies in [200, 2000, 20_000] {
        let runs = [(); 5].map(|()| play(enemies));
        let [mean, longest] =
            [0, 1].map(|figure| runs.iter().map(|run| run[figure]).fold(f64::MAX, f64::min));
        print!("{enemies:6} enemies: {:.3} ms a tick, {:.3} ms at most", mean * 1e3, longest * 1e3);
        if let Some(it) = smaller.replace(mean) {
            print!(", {:.1}× a tenth as many", mean / it);
        }
        println!();
    }
}
