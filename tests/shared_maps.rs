//! Other people's maps, which stay outside the project in `../shared`.
#![cfg(feature = "app")]

mod common;

use std::fs;

use common::*;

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
    let (list, scripts) =
        (fs::read_to_string(folder.join("../README.md")).unwrap(), files_in(&folder, "script"));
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
