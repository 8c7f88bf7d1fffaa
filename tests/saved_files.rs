//! Files that a release has saved must open, whole, in every later one. Never edit these samples.

mod common;

use common::{files_in, project};
use hexisle::editor::Island;
use hexisle::formats::{builtin_rules, level_to_toml, open_level, open_replay, open_rules};
use hexisle::sim::{Outcome, Playback};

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
fn a_level_in_format_1_opens_whole() {
    let level = open_level(project().join("tests/samples/level-1.toml"), None).unwrap().level;
    assert_eq!(level_to_toml(&level), include_str!("samples/level-1.toml"));
}

#[test]
fn rules_in_format_1_open() {
    let rules = open_rules(project().join("tests/samples/rules-1.toml")).unwrap();
    assert_eq!(Vec::from_iter(rules.kind_names()), ["hero", "imp", "guard", "brute", "serpent"]);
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
