mod art;
mod games;
mod levels;
mod mutants;
mod rules;
mod tiled;
mod tiled_meaning;

use std::fs;
use std::path::Path;

use super::*;
use crate::editor::Island;
use crate::hex::{Direction, Hex};
use crate::level::tests::{meadow, paint, random_cell, random_terrain};
use crate::level::{Level, Terrain, Unit};
use crate::rules::Rules;

/// The same text as people and their editors really save it.
fn variations(text: &str) -> [String; 4] {
    [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.replace('\n', "  \n\n"),
        text.trim_end().to_owned(),
    ]
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &str) {
    let message = result.err().expect("it should be refused").to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

#[test]
fn queries_take_ordinary_variations_and_name_a_bad_line() {
    let text = "0,0 -3,2\n# far\n1 , 1\t2,-2\n";
    let expected = [(Hex::ZERO, Hex::new(-3, 2)), (Hex::new(1, 1), Hex::new(2, -2))];
    for text in &variations(text) {
        assert_eq!(queries::parse(text).unwrap(), expected);
    }
    assert_refused(queries::parse("0,0 1,1\n\n0,0"), "line 3");
    assert_refused(queries::parse("0,0 99999999,1"), "16,777,216");
}

#[test]
fn a_replay_takes_ordinary_variations_and_refuses_damage() {
    let sim = crate::sim::Sim::new(&meadow(1), &builtin_rules(), 4);
    let text = replay_to_json(sim.recording());
    for it in &variations(&text) {
        assert_eq!(&replay_from_json(it).unwrap(), sim.recording());
    }
    assert_refused(replay_from_json(&text[..text.len() / 2]), "cut off");
    assert_refused(
        replay_from_json(&text.replace("\"format\": 3", "\"format\": 4")),
        "newer hexisle",
    );
    assert_refused(
        replay_from_json(&text.replace("\"ticks\": 0", "\"ticks\": 4000000000")),
        "24 hours",
    );
}

#[test]
#[cfg(feature = "app")]
fn a_picture_shows_the_terrain_and_one_too_large_is_refused() {
    let mut level = Level::new();
    let red = level.add_terrain(Terrain::new("red", [200, 10, 10])).ok();
    level.paint([Hex::new(-3, 9)], red).unwrap();
    let png =
        picture::draw(&level, &builtin_rules(), &Default::default(), Some(20.0), true).unwrap();
    let picture = image::load_from_memory(&png).unwrap().into_rgb8();
    assert_eq!(
        (picture.width(), picture[(50, 50)].0, picture[(0, 0)].0),
        (100, [200, 10, 10], crate::art::SEA)
    );
    level.paint([Hex::new(1_000_000, 0)], red).unwrap();
    assert_refused(
        picture::draw(&level, &builtin_rules(), &Default::default(), None, false),
        "too large",
    );
}
