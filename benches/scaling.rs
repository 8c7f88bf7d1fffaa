//! What rules of one's own cost, and how that grows with ten times the size.

mod common;

use common::{best_of, level_with, time, units_round_the_middle};
use hexisle::editor::check;
use hexisle::formats::rules_from_toml;
use hexisle::hex::Hex;
use hexisle::level::Level;
use hexisle::rules::Rules;
use hexisle::sim::{Command, Sim};

const TICKS: u32 = 300;

/// A hero, and walkers with these keys and these tables. Nobody falls.
fn rules_text(keys: &str, tables: &str) -> String {
    let common = r#"health = 1000000
speed = 12.0
hit_box = [{ name = "body", shape = "circle", radius = 0.5 }]
attack = [{ name = "jab", shape = "box", damage = 1, startup_ticks = 9, active_ticks = 3, recovery_ticks = 9, length = 1.6, width = 0.4 }]"#;
    format!(
        "format = 3\ncounters = [{{ name = \"n\" }}]\n[[kind]]\nname = \"hero\"\n{common}\n[[kind]]\nname = \"walker\"\n{common}\n{keys}\n{tables}"
    )
}

fn rules(keys: &str, tables: &str) -> Rules {
    rules_from_toml(&rules_text(keys, tables)).unwrap()
}

fn crowd(count: usize, keys: &str) -> Level {
    let side = |cell: Hex| ("walker", if cell.q < 0 { "player" } else { "enemy" });
    level_with(4 * count, &format!("{keys}\n{}", units_round_the_middle(count, &side)), "")
}

fn tick(level: &Level, rules: &Rules) -> f64 {
    best_of(5, || {
        let mut sim = Sim::new(level, rules, 1);
        sim.tick();
        time(|| (0..TICKS).map(|_| sim.tick().len()).sum::<usize>()) / f64::from(TICKS)
    })
}

/// As many units as areas, and a trigger for each area.
fn with_areas(count: usize) -> Level {
    let mut areas = String::new();
    let mut triggers = String::new();
    for (number, cell) in Hex::ZERO.within(999).step_by(3).skip(1).take(count).enumerate() {
        areas += &format!("{{ name = \"a{number}\", cells = [[{cell}]] }},");
        triggers += &format!(
            "[[trigger]]\nwhen = \"anyone enters a{number}\"\nif = [\"count walker in a{number} > 1\"]\ndo = [\"add 1 to n\"]\n"
        );
    }
    let units = units_round_the_middle(count, &|_| ("walker", "enemy"));
    level_with(4 * count, &format!("areas = [{areas}]\n{units}"), &triggers)
}

fn turn(level: &Level, rules: &Rules) -> f64 {
    best_of(2, || {
        let mut sim = Sim::new(level, rules, 1);
        sim.tick();
        sim.try_apply(Command::EndTurn).unwrap();
        time(|| {
            while sim.awaited_team().is_none() {
                sim.tick();
            }
        })
    })
}

/// The whole command, for a level that is won by picking up every coin.
#[cfg(feature = "app")]
fn bot_among_coins(count: usize) -> f64 {
    let mut things = String::new();
    for cell in Hex::ZERO.within(999).step_by(3).skip(1).take(count) {
        things += &format!("{{ kind = \"coin\", at = [{cell}] }},");
    }
    let keys = format!("units = [{{ kind = \"hero\", at = [0, 0] }}]\nthings = [{things}]");
    let level =
        level_with(4 * count, &keys, "[[trigger]]\nif = [\"count coin = 0\"]\ndo = [\"win\"]\n");
    let folder = tempfile::tempdir().unwrap();
    hexisle::formats::save_level(&level, folder.path().join("coins.toml")).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hexisle"));
    command.args(["balance", "coins.toml", "--games", "10", "--threads", "1"]).current_dir(&folder);
    best_of(3, || time(|| assert!(command.output().unwrap().status.success())))
}

/// The whole command, which also reads the level and its rules.
#[cfg(feature = "app")]
fn check_command(count: usize, rules_text: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    hexisle::formats::save_level(&with_areas(count), folder.path().join("areas.toml")).unwrap();
    std::fs::write(folder.path().join("rules.toml"), rules_text).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hexisle"));
    command.args(["check", "areas.toml", "--rules", "rules.toml"]).current_dir(&folder);
    best_of(9, || time(|| assert!(command.output().unwrap().status.success())))
}

fn report(what: &str, size: usize, measure: &dyn Fn(usize) -> f64) {
    let small = measure(size);
    let large = measure(10 * size);
    println!(
        "{what}: {:.3} ms with {size}, {:.3} ms with {} ({:.1}×)",
        small * 1e3,
        large * 1e3,
        10 * size,
        large / small
    );
}

fn main() {
    let wanders = "idle = \"wander\"";
    let plain = rules(wanders, "");
    let with_statuses = rules(
        &format!("{wanders}\ncounters = [{{ name = \"walked\" }}]"),
        r#"[[kind.trigger]]
when = "this steps"
do = ["add 1 to walked"]
[[kind.trigger]]
when = "start"
do = ["set power to 150 for 1000 seconds"]"#,
    );
    let [without, with] = [&plain, &with_statuses].map(|rules| tick(&crowd(2000, ""), rules));
    println!(
        "2,000 units with a counter, a status and a `steps` trigger: {:.3} ms a tick, {:.2}× a plain one",
        with * 1e3,
        with / without
    );

    #[cfg(feature = "app")]
    report("hexisle check with many areas", 300, &|count| {
        check_command(count, &rules_text(wanders, ""))
    });
    report("the checks alone", 300, &|count| {
        let level = with_areas(count);
        best_of(5, || time(|| check(&level, &plain)))
    });
    report("a tick with them", 300, &|count| tick(&with_areas(count), &plain));
    let counting = rules(
        wanders,
        "[[kind.trigger]]\nif = [\"count walker within 2 of this > 9\"]\ndo = [\"add 1 to n\"]",
    );
    report("a tick of units that each count", 200, &|count| tick(&crowd(count, ""), &counting));
    #[cfg(feature = "app")]
    report("the bot among coins", 60, &bot_among_coins);
    report("a turn", 300, &|count| turn(&crowd(count, "pace = \"turns\""), &plain));
    report("a turn in fog", 300, &|count| {
        turn(&crowd(count, "pace = \"turns\"\nfog = true"), &plain)
    });
}
