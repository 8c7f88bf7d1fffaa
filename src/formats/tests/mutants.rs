//! What each target in `.fuzz` checks, on its seeds and on seeded corruptions of them.

use crate::formats::*;
use crate::hex::{Direction, Hex};
use crate::level::{Level, Unit};
use crate::rules::Rules;
use crate::sim::{Playback, Sim};
use crate::trigger::{Clause, parse_sentence};

/// The text itself, and then copies with a stretch dropped, repeated or replaced.
fn mutants(text: &str, count: usize) -> impl Iterator<Item = String> {
    const ODD: [&str; 10] = ["", "-1", "0", "99999999999", "1e999", "nan", "\"", "[", "\r\n", "é"];
    let letters = Vec::from_iter(text.chars());
    let mut rng = fastrand::Rng::with_seed(1);
    let mutant = move |_| {
        let start = rng.u32(..letters.len() as u32) as usize;
        let end = letters.len().min(start + rng.u32(1..8) as usize);
        let middle = if rng.bool() {
            ODD[rng.u32(..ODD.len() as u32) as usize].into()
        } else {
            String::from_iter(&letters[start..end]).repeat(2)
        };
        String::from_iter(&letters[..start]) + &middle + &String::from_iter(&letters[end..])
    };
    std::iter::once(text.to_owned()).chain((0..count).map(mutant))
}

/// Some must be read and some refused, or the mutants are testing nothing.
fn check<T, E>(seed: &str, count: usize, read: impl Fn(&str) -> Result<T, E>, holds: impl Fn(T)) {
    let accepted = mutants(seed, count).filter_map(|text| read(&text).ok()).map(holds).count();
    assert!((2..count).contains(&accepted), "{accepted} of {seed:.60}");
}

fn saves_and_opens_again(level: Level) {
    assert!(level_from_toml(&level_to_toml(&level)) == Ok(level));
}

fn can_be_played(rules: Rules) {
    let mut level = crate::level::tests::meadow(3);
    for (cell, kind) in Hex::ZERO.within(2).zip(rules.kind_names()) {
        level.set_unit(cell, Some(Unit::new(kind, Direction::N))).unwrap();
    }
    let mut sim = Sim::new(&level, &rules, 1);
    crate::sim::tests::run(&mut sim, 60);
    assert!(sim.units().all(|unit| unit.pose(1.0).position.is_finite()));
}

#[test]
fn levels_and_rules() {
    for (name, text) in templates::Template::all().flat_map(|it| it.files()) {
        if text.contains("\nrows = ") {
            check(text, 100, level_from_toml, saves_and_opens_again);
        } else if name == "rules.toml" {
            check(text, 100, rules_from_toml, can_be_played);
        }
    }
}

#[test]
fn tiled_maps() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["map.tmx", "map.tmj"].map(|name| folder.path().join(name)) {
        save_level(&builtin_level(), &path).unwrap();
        let read = |text: &str| level_from_text(&path, text, None);
        check(&file::read_text(&path).unwrap(), 200, read, |it| saves_and_opens_again(it.level));
    }
}

#[test]
fn replays() {
    let mut sim = crate::sim::tests::Scene::new().foe("imp", 2, 0).played(3);
    sim.apply(crate::sim::tests::go(0, 3));
    crate::sim::tests::run(&mut sim, 30);
    check(&replay_to_json(sim.recording()), 300, replay_from_json, |recording| {
        assert!(replay_from_json(&replay_to_json(&recording)).as_ref() == Ok(&recording));
        let mut playback = Playback::new(recording);
        for _ in 0..40 {
            playback.tick();
        }
    });
}

#[test]
fn scripts_queries_and_sentences() {
    check("select 1,2\ngo 3,-4 # far\nbuild tower 0,0\nwait 1.5\nend", 500, script::parse, drop);
    check("0,0 3,-4\n-7,2 1,1\n", 500, queries::parse, drop);
    let seeds = [
        (Clause::When, "\"Old Tom\" enters 3,-2"),
        (Clause::When, "turn of nearest foe within 2 of this starts"),
        (Clause::If, "count imp in pantry >= health of it"),
        (
            Clause::If,
            "not (beyond target from this is free or size of sand joined to it > random 1 to 6 * 2)",
        ),
        (Clause::Do, "spawn 3 imp at stairs for enemy"),
        (
            Clause::Do,
            "add distance from this to ahead of it - 1 to speed of ally beside this for 2 turns",
        ),
        (Clause::Do, "travel to porch in house.toml"),
    ];
    for (clause, seed) in seeds {
        let read = |text: &str| parse_sentence(clause, text);
        check(seed, 500, read, |sentence| assert_eq!(read(&sentence.to_string()), Ok(sentence)));
    }
}
