//! Previews, games of many levels, and how well the computer plays.

mod common;

use common::{best_of, level_with, time, units_round_the_middle};
use hexisle::formats::{builtin_rules, level_from_toml, rules_from_toml};
use hexisle::hex::Hex;
use hexisle::measures;
use hexisle::rules::Rules;
use hexisle::sim::{Command, Outcome, Sim};

const SKIRMISH: &str = include_str!("../assets/templates/skirmish/skirmish.toml");
const SKIRMISH_RULES: &str = include_str!("../assets/templates/skirmish/rules.toml");
const GAMES: u64 = 200;
/// A game that lasts longer is won by nobody.
const MOST_TURNS: u32 = 60;

fn wait_for_the_player(sim: &mut Sim) {
    while sim.awaited_team().is_none() && sim.outcome().is_none() {
        sim.tick();
    }
}

fn preview() {
    let units = units_round_the_middle(200, &|_| ("imp", "enemy"));
    let trigger = "[[trigger]]\nwhen = \"anyone steps\"\nif = [\"count foe beside it > 5\"]\ndo = [\"stop it\"]\nrepeat = true\n";
    let level = level_with(3000, &format!("pace = \"turns\"\n{units}"), trigger);
    let mut sim = Sim::new(&level, &builtin_rules(), 1);
    wait_for_the_player(&mut sim);
    let goal = Hex::ZERO.ring(3).find(|&cell| measures::preview_walk(&sim, cell) >= 3).unwrap();
    let seconds = best_of(50, || time(|| measures::preview_walk(&sim, goal)));
    println!("the preview of a move among 200 units: {:.2} ms", seconds * 1e3);
}

fn many_levels() {
    let [ten, hundred] = [10, 100].map(|count| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("rules.toml"), include_str!("../assets/rules.toml"))
            .unwrap();
        for number in 1..=count {
            let next = if number < count {
                format!("next = \"{}.toml\"\n", number + 1)
            } else {
                String::new()
            };
            let units = units_round_the_middle(20, &|_| ("imp", "enemy"));
            let level = level_with(600, &format!("rules = \"rules.toml\"\n{next}{units}"), "");
            hexisle::formats::save_level(&level, folder.path().join(format!("{number}.toml")))
                .unwrap();
        }
        let first = folder.path().join("1.toml");
        best_of(5, || time(|| assert_eq!(measures::open_rename_and_check(&first), Some(count))))
    });
    println!(
        "open, rename and check: {:.1} ms for 10 levels, {:.1} ms for 100 ({:.1}×)",
        ten * 1e3,
        hundred * 1e3,
        hundred / ten
    );
}

/// The skirmish's first level, with the same gold for both. A player of skill "random" gives any legal order.
fn winner_of(skills: [&str; 2], rules: &Rules, seed: u64) -> Option<usize> {
    let [player, enemy] = skills;
    let own_skill = if player == "random" { "normal" } else { player };
    let text = SKIRMISH
        .replace("skill = \"easy\"", &format!("skill = {enemy:?}"))
        .replace("name = \"player\",", &format!("name = \"player\", skill = {own_skill:?},"))
        .replace("gold of enemy to 0", "gold of enemy to 20");
    // Villages in other places make each seed another game.
    let villages = "[[trigger]]\nwhen = \"start\"\ndo = [\"spawn village at random grass\", \"spawn village at random grass\"]\n";
    let mut sim = Sim::new(&level_from_toml(&(text + villages)).unwrap(), rules, seed);
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut turns = 0;
    wait_for_the_player(&mut sim);
    while sim.outcome().is_none() && turns < MOST_TURNS {
        let mut command = measures::best_purchase(&sim, dice.u64(..)).unwrap_or(Command::Delegate);
        if player == "random" {
            let mut legal = measures::legal_commands(&sim);
            command = legal.swap_remove(dice.u32(..legal.len() as u32) as usize);
        }
        turns += u32::from(matches!(command, Command::Delegate | Command::EndTurn));
        sim.apply(command);
        wait_for_the_player(&mut sim);
    }
    sim.outcome().map(|outcome| usize::from(outcome != Outcome::Victory))
}

fn skills() {
    let rules = rules_from_toml(SKIRMISH_RULES).unwrap();
    let mut wins = [0, 0];
    for game in 0..GAMES {
        let hard_side = (game % 2) as usize;
        let mut skills = ["normal"; 2];
        skills[hard_side] = "hard";
        if let Some(winner) = winner_of(skills, &rules, game / 2) {
            wins[usize::from(winner != hard_side)] += 1;
        }
    }
    println!("of {GAMES} skirmishes, hard wins {} and normal {}", wins[0], wins[1]);
    let won = (0..GAMES).filter(|&seed| winner_of(["random", "normal"], &rules, seed) == Some(1));
    println!("of {GAMES} against random orders, normal wins {}", won.count());
}

fn planning() {
    let rules = rules_from_toml(&SKIRMISH_RULES.replace("\"captain\"", "\"hero\"")).unwrap();
    for skill in ["normal", "hard"] {
        let units = units_round_the_middle(40, &|cell| {
            let kind = if cell.q % 2 == 0 { "spearman" } else { "bowman" };
            (kind, if cell.center().y > 0.0 { "player" } else { "enemy" })
        });
        let keys = format!(
            "pace = \"turns\"\nteams = [{{ name = \"enemy\", skill = {skill:?} }}]\n{units}"
        );
        let mut sim = Sim::new(&level_with(600, &keys, ""), &rules, 1);
        wait_for_the_player(&mut sim);
        sim.try_apply(Command::EndTurn).unwrap();
        let mut longest: f64 = 0.0;
        let seconds = time(|| {
            while sim.awaited_team().is_none() && sim.outcome().is_none() {
                longest = longest.max(time(|| sim.tick()));
            }
        });
        println!(
            "a {skill} turn, 20 a side: {:.0} ms, and at most {:.1} ms in a tick",
            seconds * 1e3,
            longest * 1e3
        );
    }
}

fn main() {
    preview();
    many_levels();
    planning();
    skills();
}
