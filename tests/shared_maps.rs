//! Other people's maps, which stay outside the project in `../shared`.
#![cfg(feature = "app")]

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::*;
use image::RgbaImage;

#[test]
#[ignore = "needs ../shared"]
fn each_public_tiled_map_has_the_listed_cells() {
    let folder = project().join("../shared/tiled");
    let list = fs::read_to_string(folder.join("MAPS.tsv")).unwrap();
    assert!(list.lines().count() > 20);
    for fields in list.lines().skip(1).map(|line| Vec::from_iter(line.split('\t'))) {
        let info = json_of(hexisle(&folder, "info --json --cells").arg(fields[0]));
        let sum = |axis: usize| {
            info["cells"].as_array().unwrap().iter().map(|it| it[axis].as_i64().unwrap()).sum()
        };
        let found: [i64; 3] = [info["cell_count"].as_i64().unwrap(), sum(0), sum(1)];
        assert_eq!(found.map(|it| it.to_string()), fields[5..8], "{}", fields[0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_benchmark_query_has_the_listed_cost() {
    let maps = files_in(&project().join("../shared/grids"), "tmx");
    assert_eq!(maps.len(), 8);
    for map in maps {
        let lines = text_of(
            hexisle(".", "path --json --queries").arg(map.with_extension("queries")).arg(&map),
        );
        let costs = lines.lines().map(|line| {
            serde_json::from_str::<serde_json::Value>(line).unwrap()["cost"].to_string()
        });
        let listed = fs::read_to_string(map.with_extension("costs")).unwrap();
        assert_eq!(Vec::from_iter(costs), Vec::from_iter(listed.lines()), "{map:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_case_of_play_has_the_listed_outcome() {
    let folder = project().join("../shared/cases/play");
    let list = fs::read_to_string(folder.join("../README.md")).unwrap();
    let scripts = files_in(&folder, "script");
    assert!(scripts.len() >= 6);
    for script in scripts {
        let game = json_of(
            hexisle(".", "run --json --script").arg(&script).arg(script.with_extension("toml")),
        );
        let row = list
            .lines()
            .find(|line| {
                line.starts_with(&format!("| `{}`", script.file_stem().unwrap().display()))
            })
            .unwrap();
        assert!(row.ends_with(&format!("| {} |", game["outcome"].as_str().unwrap())), "{row}");
    }
}

/// The largest share of Tiled's pixels that ours match, each channel within 8, at any margin.
fn likeness(ours: &RgbaImage, theirs: &RgbaImage) -> f64 {
    let all = Vec::from_iter(theirs.enumerate_pixels());
    let share = |(left, top): (i32, i32), step: usize| {
        let alike = all.iter().step_by(step).filter(|&&(x, y, their)| {
            let our = ours
                .get_pixel_checked((x as i32 + left) as u32, (y as i32 + top) as u32)
                .map_or([0; 4], |it| it.0);
            our[3].max(their[3]) <= 8 || our.iter().zip(their.0).all(|(a, b)| a.abs_diff(b) <= 8)
        });
        alike.count() as f64 / all.len().div_ceil(step) as f64
    };
    let step = (all.len() / 500) | 1;
    let margins = (-40..=40).flat_map(|left| (-40..=90).map(move |top| (left, top)));
    let mut likely = Vec::from_iter(margins.map(|margin| (share(margin, step), margin)));
    likely.sort_by(|a, b| b.0.total_cmp(&a.0));
    likely[..5].iter().map(|&(_, margin)| share(margin, 1)).fold(0.0, f64::max)
}

#[test]
#[ignore = "needs ../shared and Tiled"]
fn each_map_with_art_looks_as_in_tiled_also_as_a_level_and_exported_again() {
    let maps = project().join("../shared/maps");
    let folder = tempfile::tempdir().unwrap();
    let maps = ["cherry-jam", "layered"].map(|name| files_in(&maps.join(name), "tmx")).concat();
    assert_eq!(maps.len(), 4);
    let picture = |command: &mut Command| {
        output_of(command.arg("out.png"));
        image::open(folder.path().join("out.png")).unwrap().into_rgba8()
    };
    let by_tiled = |map: &Path| {
        picture(
            Command::new("tmxrasterizer")
                .current_dir(&folder)
                .env("QT_QPA_PLATFORM", "offscreen")
                .arg(map),
        )
    };
    for map in maps {
        output_of(hexisle(&folder, "convert").arg(&map).arg("level.toml"));
        output_of(&mut hexisle(&folder, "convert --finite level.toml again.tmx"));
        let [ours, level, again] = [&map, Path::new("level.toml"), Path::new("again.tmx")]
            .map(|it| picture(hexisle(&folder, "convert --bare").arg(it)));
        let shares = [&map, Path::new("again.tmx")].map(|it| likeness(&ours, &by_tiled(it)));
        println!("{map:?}: {shares:?}");
        assert!(
            shares.iter().all(|&share| share >= 0.99)
                && level == ours
                && likeness(&again, &ours) > 0.999,
            "{map:?}: {shares:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_case_of_tiled_has_the_listed_result() {
    let folder = project().join("../shared/cases/tiled");
    let costs = [
        ("tree-over-swamp.tmx", "6"),
        ("hidden-collision.tmx", "null"),
        ("layer-property.tmx", "null"),
        ("unused-property.tmx", "2"),
        ("old.json", "6"),
    ];
    for (map, cost) in costs {
        let output = hexisle(&folder, "path --json --from 0,0 --to 0,2").arg(map).output().unwrap();
        assert_eq!(
            serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["cost"]
                .to_string(),
            cost,
            "{map}"
        );
        assert_eq!(
            String::from_utf8_lossy(&output.stderr).contains("moveCost"),
            map.starts_with("unused")
        );
    }
    let level = hexisle::formats::open_level(folder.join("template.tmx"), None).unwrap().level;
    assert_eq!(
        Vec::from_iter(
            level.units().map(|(cell, it)| format!("{} {cell} {:?}", it.kind, it.facing))
        ),
        ["imp 0,2 NW"]
    );
}

#[test]
#[ignore = "needs ../shared"]
fn a_game_in_public_art_has_no_problem_and_the_same_hash() {
    let folder = tempfile::tempdir().unwrap();
    let art = project().join("../shared/art");
    output_of(&mut hexisle(&folder, "init --template dungeon"));
    let hash = || {
        json_of(&mut hexisle(&folder, "run dungeon.toml --script win.script --json"))["hash"]
            .clone()
    };
    let plain = hash();
    let art = art.display();
    let edit = |name: &str, after: &str, more: String| {
        let path = folder.path().join(name);
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(text.contains(after));
        fs::write(path, text.replace(after, &format!("{after}{more}"))).unwrap();
    };
    edit(
        "dungeon.toml",
        "format = 3\n",
        format!("top = 'pointy'\ntile_size = [120, 140]\nmusic = '{art}/music.ogg'\n"),
    );
    edit(
        "dungeon.toml",
        ", walk = 3",
        format!(
            ", picture = {{ file = '{art}/hexagonTerrain_sheet.png', rect = [0, 0, 120, 140] }}"
        ),
    );
    edit(
        "rules.toml",
        "[[kind]]\n",
        format!(
            "sprite = {{ file = '{art}/ninja.png', frame_size = [16, 16] }}\nsounds = {{ hurt = '{art}/effect.wav', die = '{art}/effect.ogg' }}\n"
        ),
    );
    edit("rules.toml", "[[thing]]\n", format!("sprite = '{art}/16x16Deliveryman.json'\n"));
    edit("rules.toml", "[[kind.attack]]\n", format!("sound = '{art}/click.wav'\n"));
    output_of(&mut hexisle(&folder, "check dungeon.toml"));
    assert_eq!(hash(), plain);
}

#[test]
#[ignore = "needs ../shared"]
fn each_trigger_case_passes_check_and_plays_as_it_should() {
    let folder = project().join("../shared/cases/triggers");
    let play = |name: &str| {
        output_of(&mut hexisle(&folder, &format!("check {name}.toml")));
        json_of(&mut hexisle(&folder, &format!("run {name}.toml --script {name}.script --json")))
    };
    for name in ["portal-pair", "thorns-on-spikes", "remove-it", "boat-for-sale", "hurt-a-thing"] {
        assert_eq!(play(name)["outcome"], "victory", "{name}");
    }
    assert!(play("thorns-on-spikes")["units"][0]["health"].as_i64().unwrap() >= 94);
    assert_eq!(play("lost-counter")["counters"]["gold"], 7);
}
