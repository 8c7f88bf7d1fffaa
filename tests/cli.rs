//! The commands that need no window, as a script would use them.
#![cfg(feature = "app")]

mod common;

use std::fs;
use std::io::Read;
use std::process::Stdio;

use common::*;
use serde_json::json;
use tempfile::TempDir;

const STRIP: &str = r##"format = 1
terrains = [{ key = "g", name = "grass", color = "#8cc063", walk = 3 }]
rows = ["-2,1: g g g . g"]
"##;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("strip.toml"), STRIP).unwrap();
    folder
}

#[test]
fn info_lists_the_cells() {
    let info = json_of(&mut hexisle(&folder(), "info strip.toml --json --cells"));
    assert_eq!((&info["cell_count"], &info["terrains"][0]["cell_count"]), (&json!(4), &json!(4)));
    assert!(info["cells"].as_array().unwrap().contains(&json!([-2, 1, "grass"])));
}

#[test]
fn path_takes_negative_cells_and_no_path_is_an_answer() {
    let path = |args: &str| {
        json_of(&mut hexisle(&folder(), &format!("path strip.toml --json --from -2,1 {args}")))
    };
    assert_eq!(path("--to 0,0"), json!({ "cost": 6, "cells": [[-2, 1], [-1, 1], [0, 0]] }));
    assert_eq!(path("--to 2,-1"), json!({ "cost": null, "cells": [] }));
    assert_eq!(path("--to 2,-1 --mover both")["cost"], 13);
}

#[test]
fn a_search_past_its_budget_is_too_far_and_fails() {
    let args = "path strip.toml --mover both --from 0,0 --to 16000000,0";
    assert_fails(&mut hexisle(&folder(), args), 1, "too far");
}

#[test]
fn bad_usage_exits_with_2_and_a_bad_file_with_1() {
    let folder = folder();
    assert_fails(&mut hexisle(&folder, "inti"), 2, "neither a command nor a level");
    assert_fails(&mut hexisle(&folder, "path strip.toml --from 0,0"), 2, "--to");
    assert_fails(&mut hexisle(&folder, "info absent.toml"), 1, "absent.toml");
    assert_fails(&mut hexisle(&folder, "check strip.toml"), 1, "problems found: 1");
    assert_fails(&mut hexisle(&folder, "--rules strip.toml"), 1, "strip.toml, line 2");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so() {
    assert_fails(&mut hexisle(&folder(), ""), 1, "there is no display");
}

#[test]
fn a_failed_convert_leaves_the_output_as_it_was() {
    let folder = folder();
    fs::write(folder.path().join("cut.toml"), &STRIP[..STRIP.len() - 6]).unwrap();
    assert_fails(&mut hexisle(&folder, "convert cut.toml strip.toml"), 1, "cut.toml, line 3");
    assert_eq!(fs::read_to_string(folder.path().join("strip.toml")).unwrap(), STRIP);
}

#[test]
fn init_and_generate_give_levels_that_pass_check_through_every_format() {
    let folder = folder();
    let steps = [
        "init game",
        "generate a.toml --seed 5",
        "convert a.toml b.TMX",
        "convert b.TMX c.tmj",
        "convert c.tmj d.toml",
        "convert d.toml e.png",
        "check d.toml",
        "check game/three-isles.toml",
    ];
    for step in steps {
        output_of(&mut hexisle(&folder, step));
    }
    let [first, last] =
        ["a.toml", "d.toml"].map(|it| fs::read_to_string(folder.path().join(it)).unwrap());
    assert_eq!(first, last);
    assert_fails(&mut hexisle(&folder, "init game"), 1, "exists already");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = folder();
    output_of(&mut hexisle(&folder, "generate big.toml --radius 150"));
    for args in ["info big.toml --cells", "info big.toml --cells --json"] {
        let mut child =
            hexisle(&folder, args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 9]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn a_kill_during_a_save_leaves_the_old_file_or_the_new() {
    let folder = folder();
    output_of(&mut hexisle(&folder, "generate big.toml --radius 400"));
    let new = fs::read(folder.path().join("big.toml")).unwrap();
    for _ in 0..5 {
        let out = tempfile::tempdir().unwrap();
        let path = out.path().join("level.toml");
        fs::write(&path, STRIP).unwrap();
        let mut child = hexisle(&folder, "convert big.toml").arg(&path).spawn().unwrap();
        // The kill comes at the first sign of writing, be it to another file or to this one.
        let is_untouched = || {
            out.path().read_dir().unwrap().count() == 1
                && path.metadata().unwrap().len() == STRIP.len() as u64
        };
        while is_untouched() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let found = fs::read(&path).unwrap();
        assert!(found == STRIP.as_bytes() || found == new);
    }
}

#[test]
fn replay_reports_the_outcome_and_the_first_tick_that_diverges() {
    let folder = folder();
    let win = project().join("tests/replays/island-win.replay");
    let mut game: serde_json::Value = serde_json::from_slice(&fs::read(&win).unwrap()).unwrap();
    let report = json_of(hexisle(&folder, "replay --json").arg(&win));
    assert_eq!(
        [&report["outcome"], &report["ticks"], &report["hash"]],
        [&json!("victory"), &game["ticks"], &game["hash"]]
    );
    game["seed"] = json!(99);
    fs::write(folder.path().join("other.replay"), game.to_string()).unwrap();
    assert_fails(&mut hexisle(&folder, "replay other.replay"), 1, "at tick 0");
}

#[test]
fn generate_and_convert_keep_what_they_replace_and_a_levels_comments() {
    let (folder, read) = (folder(), |folder: &TempDir, name: &str| {
        fs::read_to_string(folder.path().join(name)).unwrap()
    });
    fs::write(folder.path().join("mine.toml"), format!("# By hand.\n{STRIP}")).unwrap();
    assert_fails(&mut hexisle(&folder, "convert mine.toml strip.toml"), 0, "now in strip.old.toml");
    assert_fails(&mut hexisle(&folder, "generate strip.toml"), 0, "now in strip.old2.toml");
    assert!(
        read(&folder, "strip.old.toml") == STRIP
            && read(&folder, "strip.old2.toml").starts_with("# By hand.\n")
    );
}

#[test]
fn each_template_passes_check_and_its_win_is_recorded() {
    let folder = folder();
    assert_fails(&mut hexisle(&folder, "init --template dungoen"), 1, "there are campaign, ");
    for name in ["campaign", "dungeon", "sea-battle", "tactics", "tower-defence"] {
        output_of(&mut hexisle(&folder, &format!("init {name} --template {name}")));
        output_of(&mut hexisle(&folder, &format!("check {name}/{name}.toml")));
        let game = json_of(&mut hexisle(
            &folder,
            &format!("run {name}/{name}.toml --script {name}/win.script --record a.replay --json"),
        ));
        let replay = json_of(&mut hexisle(&folder, "replay a.replay --json"));
        assert_eq!(
            [&game["outcome"], &game["hash"], &game["ticks"]],
            [&json!("victory"), &replay["hash"], &replay["ticks"]]
        );
    }
    fs::remove_file(folder.path().join("dungeon/warden.toml")).unwrap();
    assert_fails(&mut hexisle(&folder, "check dungeon/dungeon.toml"), 1, "problems found: 1");
}

#[test]
fn run_prints_the_whole_state_and_refuses_an_unknown_name() {
    let folder = folder();
    let rest = "fog = true\nthings = [{ kind = \"key\", at = [-1, 1] }, { kind = \"sign\", at = [2, -1], name = \"far\" }]\n";
    let level = STRIP.replace("format = 1", "format = 2")
        + rest
        + "units = [{ kind = \"hero\", at = [-2, 1] }]\n[[trigger]]\nif = [\"keys = 1\"]\ndo = [\"say {keys}!\"]";
    fs::write(folder.path().join("a.toml"), &level).unwrap();
    fs::write(folder.path().join("a.script"), "go 0,0\n\nend").unwrap();
    let mut game = json_of(&mut hexisle(&folder, "run a.toml --script a.script --json"));
    assert_eq!(game["hash"].take().as_str().unwrap().len(), 16);
    let expected = json!({
        "outcome": "unfinished", "ticks": 90, "turn": 0, "hash": null, "levels": ["a.toml"], "counters": { "coins": 0, "keys": 1 },
        "said": ["1!"], "seen": 4, "refused": [3], "things": [{ "kind": "sign", "name": "far", "at": [2, -1], "counters": {} }],
        "refusals": [{ "line": 3, "why": "not at this pace" }], "team_counters": {},
        "units": [{ "kind": "hero", "name": null, "team": "player", "at": [0, 0], "health": 100, "counters": {} }],
    });
    assert_eq!(game, expected);
    assert_eq!(json_of(&mut hexisle(&folder, "run a.toml --ticks 7 --json"))["ticks"], 7);
    fs::write(folder.path().join("a.toml"), level.replace("keys = 1", "kees = 1")).unwrap();
    assert_fails(&mut hexisle(&folder, "run a.toml"), 1, "the nearest is \"keys\"");
}

#[test]
#[cfg(not(feature = "web-player"))]
fn without_the_web_player_export_says_how_to_get_it_and_leaves_the_old_file() {
    let folder = folder();
    output_of(&mut hexisle(&folder, "init"));
    fs::write(folder.path().join("game.html"), "old").unwrap();
    assert_fails(&mut hexisle(&folder, "export island.toml game.html"), 1, "--features web-player");
    assert_eq!(fs::read(folder.path().join("game.html")).unwrap(), b"old");
}

#[test]
fn balance_gives_a_row_for_each_value_and_refuses_a_key_that_does_not_exist() {
    let folder = folder();
    let run = |args: &str| hexisle(&folder, args).output().unwrap();
    assert!(run("init --template campaign").status.success());
    let rows = run("balance campaign.toml --games 4 --vary imp.damage=0,900 --json").stdout;
    let rows: Vec<serde_json::Value> =
        serde_json::Deserializer::from_slice(&rows).into_iter().flatten().collect();
    assert_eq!((rows.len(), &rows[1]["value"], &rows[0]["victories"]), (2, &json!(900), &json!(4)));
    assert_eq!(rows[0]["kinds"]["imp"], json!({ "damage_dealt": 0, "deaths": 32 }));
    assert!(
        String::from_utf8_lossy(&run("balance campaign.toml --games 4").stdout)
            .contains("51% to 100%")
    );
    let typo = run("balance campaign.toml --vary imp.helth=1");
    assert!(!typo.status.success() && String::from_utf8_lossy(&typo.stderr).contains("`health`"));
}

#[test]
fn solve_writes_a_script_that_wins_and_says_what_it_cannot_do() {
    let folder = folder();
    output_of(&mut hexisle(&folder, "init game --template puzzle"));
    let answer = json_of(&mut hexisle(&folder, "solve game/pair.toml --script pair.script --json"));
    assert_eq!((&answer["result"], &answer["turns"]), (&json!("solved"), &json!(11)));
    let game = json_of(&mut hexisle(&folder, "run game/pair.toml --script pair.script --json"));
    assert_eq!(game["levels"].as_array().unwrap().len(), 2);
    let cut_short = json_of(&mut hexisle(&folder, "solve game/pair.toml --max-states 5 --json"));
    assert_eq!(cut_short["result"], "unknown");
    assert_fails(&mut hexisle(&folder, "solve strip.toml"), 1, "real time");
}

#[test]
fn check_solves_each_level_of_the_puzzle_and_fails_for_one_that_is_impossible() {
    let folder = folder();
    output_of(&mut hexisle(&folder, "init game --template puzzle"));
    let report = text_of(&mut hexisle(&folder, "check game --solve"));
    assert_eq!(report.matches("solvable in").count(), 8, "{report}");
    let path = folder.path().join("game/puzzle.toml");
    let cornered = fs::read_to_string(&path)
        .unwrap()
        .replace("\"crate\", at = [0, 0]", "\"crate\", at = [1, 1]");
    fs::write(path, cornered).unwrap();
    assert_fails(&mut hexisle(&folder, "check game --solve"), 1, "problems found: 1");
}
