//! Files that a release has saved must open, whole, in every later one. Never edit these samples.

mod common;

use common::{files_in, project};
use hexisle::editor::Island;
use hexisle::formats::{
    builtin_level, builtin_rules, level_to_toml, open_level, open_replay, open_rules,
    replay_to_json,
};
use hexisle::sim::{Outcome, Playback, Sim};
use serde_json::Value;

#[test]
fn recorded_games_keep_their_hashes() {
    let paths = files_in(&project().join("tests/replays"), "replay");
    assert!(paths.len() >= 5);
    for path in paths {
        let mut playback = Playback::new(open_replay(&path).unwrap());
        while playback.tick().is_some() {}
        assert_eq!(playback.divergence(), None, "{path:?}");
        let is_a_win = path.to_string_lossy().ends_with("-win.replay");
        assert_eq!(playback.sim().outcome() == Some(Outcome::Victory), is_a_win, "{path:?}");
    }
}

#[test]
fn a_level_in_each_format_opens_whole() {
    for path in ["level-1.toml", "level-2.toml", "level-3.toml"]
        .map(|name| project().join("tests/samples").join(name))
    {
        assert_eq!(
            level_to_toml(&open_level(&path, None).unwrap().level),
            std::fs::read_to_string(path).unwrap()
        );
    }
}

/// A replay holds its rules written out afresh, so it shows all that was read.
#[test]
fn rules_in_each_format_open_with_every_key_and_value() {
    for path in ["rules-1.toml", "rules-2.toml", "rules-3.toml"]
        .map(|name| project().join("tests/samples").join(name))
    {
        let sim = Sim::new(&builtin_level(), &open_rules(&path).unwrap(), 1);
        let replay: Value = serde_json::from_str(&replay_to_json(sim.recording())).unwrap();
        let [file, read] =
            [&std::fs::read_to_string(&path).unwrap(), replay["rules"].as_str().unwrap()]
                .map(|text| toml_edit::de::from_str::<Value>(text).unwrap());
        assert!(count_kept(&file, &read) > 150);
    }
}

fn count_kept(file: &Value, read: &Value) -> usize {
    match file {
        Value::Object(table) => {
            table.iter().map(|(key, value)| count_kept(value, &read[key])).sum()
        }
        Value::Array(list) => {
            list.iter().enumerate().map(|(index, value)| count_kept(value, &read[index])).sum()
        }
        // The first look and the first weapon are the defaults, which are not written.
        _ if read.is_null() && (file == "imp" || file == "sword") => 0,
        _ => {
            assert_eq!(file, read);
            1
        }
    }
}

#[test]
fn a_seed_gives_the_island_that_it_always_gave() {
    let released = open_rules(project().join("tests/samples/rules-1.toml")).unwrap();
    let mut recipe = Island::new(7, 14);
    for (archipelago, text) in [
        (false, include_str!("samples/generated-island.toml")),
        (true, include_str!("samples/generated-archipelago.toml")),
    ] {
        recipe.archipelago = archipelago;
        for rules in [&released, &builtin_rules()] {
            assert_eq!(level_to_toml(&recipe.generate(rules)), text);
        }
    }
}

#[test]
fn the_random_numbers_are_the_ones_that_games_were_recorded_with() {
    let mut rng = fastrand::Rng::with_seed(7);
    assert_eq!(
        (rng.u64(..), rng.u32(..), rng.u32(0..1000), rng.f64(), rng.get_seed()),
        (14266376187910451857, 1159629856, 402, 0.48112690533948305, 13030663262578008731)
    );
}
