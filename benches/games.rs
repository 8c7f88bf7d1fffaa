//! What teams, triggers, turns and fog cost.

mod common;

use common::{best_of, meadow, time};
use hexisle::formats::{level_from_toml, level_to_toml, rules_from_toml};
use hexisle::hex::Hex;
use hexisle::level::Level;
use hexisle::rules::Rules;
use hexisle::sim::{Command, Refusal, Sim};

const TICKS: u32 = 600;

/// Nobody falls.
fn rules(sight_cells: u32) -> Rules {
    let text = include_str!("../assets/rules.toml")
        .replace("sight_cells = ", &format!("sight_cells = {sight_cells} # "));
    rules_from_toml(&text.replace("\nhealth = ", "\nhealth = 1000000 # ")).unwrap()
}

/// A meadow with these keys, units on every third cell about a hero, and these tables at its end.
fn level(
    cells: usize,
    keys: &str,
    units: usize,
    team_of: fn(Hex) -> &'static str,
    tables: &str,
) -> Level {
    let kinds = ["imp", "imp", "imp", "guard", "brute"].into_iter().cycle();
    let placed = Hex::ZERO.within(999).step_by(3).skip(1).zip(kinds).take(units);
    let units: String = placed
        .map(|(at, kind)| {
            format!("{{ kind = \"{kind}\", at = [{at}], team = \"{}\" }},", team_of(at))
        })
        .collect();
    let head = format!("format = 2\n{keys}\nunits = [{units} {{ kind = \"hero\", at = [0, 0] }}]");
    let ground = level_to_toml(&meadow(cells)).replace("units = [\n]", "");
    level_from_toml(&(ground.replace("format = 1", &head) + tables)).unwrap()
}

/// The mean tick in milliseconds, with the hero walking to and fro.
fn tick(level: &Level, rules: &Rules) -> f64 {
    let mut sim = Sim::new(level, rules, 1);
    sim.apply(Command::Go(Hex::new(1, 0)));
    sim.tick();
    let seconds = time(|| {
        for tick in 0..TICKS {
            if tick % 60 == 0 {
                sim.apply(Command::Go(Hex::new(0, 4).rotated(tick as i32 / 60)));
            }
            sim.tick();
        }
    });
    assert!(sim.units().any(|unit| unit.health() < unit.max_health()));
    seconds * 1e3 / f64::from(TICKS)
}

/// They take turns, and each keeps its best.
fn compare<const N: usize>(levels: [Level; N], rules: &Rules) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for index in (0..9).flat_map(|_| 0..N) {
        best[index] = best[index].min(tick(&levels[index], rules));
    }
    best
}

fn main() {
    let sides = |cell: Hex| if cell.q < 0 { "player" } else { "enemy" };
    let silent = [
        "hero enters 900,N",
        "serpent dies",
        "imp touches door",
        "after 9N seconds",
        "serpent is hit",
    ];
    let triggers: String = (0..1000)
        .map(|number| match silent.get(number % 6) {
            Some(when) => format!(
                "[[trigger]]\nwhen = \"{}\"\ndo = [\"win\"]\n",
                when.replace('N', &(1000 + number).to_string())
            ),
            None => format!("[[trigger]]\nif = [\"keys > {number}\"]\ndo = [\"win\"]\n"),
        })
        .collect();
    let battles = [
        level(8000, "", 2000, |_| "enemy", ""),
        level(8000, "", 2000, sides, ""),
        level(8000, "", 2000, sides, &triggers),
    ];
    let [one, two, watched] = compare(battles, &rules(250));
    println!(
        "2,000 units: {one:.3} ms a tick against the hero, {two:.3} ms in two teams ({:.2}×)",
        two / one
    );
    println!(
        "with 1,000 triggers that do not fire: {watched:.3} ms ({:+.1}%)",
        100.0 * (watched / two - 1.0)
    );

    let [small, large] = compare(
        [10_000, 1_000_000].map(|cells| level(cells, "fog = true", 40, sides, "")),
        &rules(6),
    );
    println!(
        "fog with 40 units: {small:.4} ms a tick on 10,000 cells, {large:.4} ms on a million ({:.2}×)",
        large / small
    );

    let field = level(
        2000,
        "pace = \"turns\"\nfog = true",
        60,
        |cell| if cell.r % 2 == 0 { "player" } else { "enemy" },
        "",
    );
    let mut longest: f64 = 0.0;
    let turn = best_of(5, || {
        let mut sim = Sim::new(&field, &rules(8), 1);
        sim.tick();
        sim.try_apply(Command::EndTurn).unwrap();
        time(|| {
            while sim.try_apply(Command::TakeBack) == Err(Refusal::NotNow) {
                longest = longest.max(time(|| sim.tick()));
            }
        })
    });
    println!(
        "about 30 foes plan and play a turn against 30: {:.0} ms, and at most {:.1} ms in a tick",
        turn * 1e3,
        longest * 1e3
    );
}
