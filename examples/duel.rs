//! Plays the hero against packs of each kind, with no window, and prints win rates for balancing.
//!
//! `cargo run --release --example duel [-- rules.toml]`

use hexisle::formats::{builtin_rules, open_rules};
use hexisle::hex::{Direction, Hex};
use hexisle::level::{HERO, Level, Unit};
use hexisle::rules::Rules;
use hexisle::sim::{Command, Outcome, Sim, TICKS_PER_SECOND};

const GAMES: u64 = 100;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = std::env::args().nth(1).map_or(Ok(builtin_rules()), open_rules)?;
    for kind in rules.kind_names().filter(|kind| !kind.eq_ignore_ascii_case(HERO)) {
        print!("{kind:12}");
        for pack in [1, 3, 6] {
            let wins = (0..GAMES).filter(|&seed| hero_wins(&rules, kind, pack, seed)).count();
            print!("  against {pack}: {:3}%", 100 * wins as u64 / GAMES);
        }
        println!();
    }
    Ok(())
}

/// The hero is a careless player, who never dodges and now and then presses an attack key.
fn hero_wins(rules: &Rules, kind: &str, pack: usize, seed: u64) -> bool {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut level = Level::with_standard_terrains();
    level.paint(Hex::ZERO.within(8), level.terrain_named("shallows")).unwrap();
    level.set_unit(Hex::ZERO, Some(Unit::new(HERO, Direction::N))).unwrap();
    while level.units().count() <= pack {
        let cell = Hex::new(rng.i32(0..3), -4).rotated(rng.i32(0..6));
        level.set_unit(cell, Some(Unit::new(kind, Direction::S))).unwrap();
    }

    let mut sim = Sim::new(&level, rules, seed);
    while sim.outcome().is_none() && sim.ticks() < 120 * TICKS_PER_SECOND {
        let here = sim.hero().cell();
        let nearest = sim.units().skip(1).min_by_key(|enemy| enemy.cell().distance(here));
        match (rng.u8(0..60), nearest.map(|enemy| enemy.id())) {
            (0..3, Some(enemy)) => sim.apply(Command::Engage(enemy)),
            (3, _) => {
                sim.apply(Command::Attack { slot: rng.u8(0..3), aim_degrees: rng.i16(0..360) })
            }
            _ => {}
        }
        sim.tick();
    }
    sim.outcome() == Some(Outcome::Victory)
}
