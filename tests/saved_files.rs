//! Files that a release has saved must open, whole, in every later one. Never edit these samples.

mod common;

use common::{files_in, project};
use hexisle::formats::{level_to_toml, open_level, open_replay, open_rules};
use hexisle::sim::{Outcome, Playback};

#[test]
fn recorded_games_keep_their_hashes() {
    let paths = files_in(&project().join("tests/replays"), "replay");
    assert!(paths.len() >= 3);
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
