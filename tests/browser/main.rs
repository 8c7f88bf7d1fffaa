//! Exported games and the editor, in real browsers. `$HEXISLE` is a program with the web player.
#![cfg(feature = "app")]

#[path = "../common/mod.rs"]
mod common;

use std::path::Path;
use std::process::Command;

use common::*;

fn installed(folder: &Path, args: &str) -> String {
    let program = std::env::var("HEXISLE").expect("$HEXISLE, built with --features web-player");
    text_of(Command::new(program).current_dir(folder).args(args.split(' ')))
}

fn run_in_node(script: &str, folder: &Path) {
    let mut node = Command::new("node");
    // This reporter ends with the cause of each failure, where the tail of a log still has it.
    node.arg("--test-reporter=spec");
    node.arg(project().join("tests/browser").join(script)).current_dir(folder);
    assert!(node.status().unwrap().success(), "{script} failed");
}

fn export_template(folder: &Path, name: &str) {
    installed(folder, &format!("init {name} --template {name}"));
    println!("{}", installed(folder, &format!("export {name} {name}.html")));
    assert!(folder.join(format!("{name}.html")).metadata().unwrap().len() < 1_200_000);
}

/// Its ground is magenta, and its music lasts two seconds.
fn export_a_dressed_game(folder: &Path) {
    let picture = image::RgbImage::from_pixel(32, 28, image::Rgb([255, 0, 255]));
    picture.save(folder.join("ground.png")).unwrap();
    std::fs::write(folder.join("music.wav"), tone(2)).unwrap();
    let level = r##"
        format = 2
        music = "music.wav"
        goal = [4, -2]
        terrains = [{ key = "g", name = "grass", color = "#8cc063", walk = 3, picture = "ground.png" }]
        units = [{ kind = "hero", at = [0, 0] }]
        rows = ["0,0: g g g g g", "0,1: g g g g g"]"##;
    std::fs::write(folder.join("dressed.toml"), level).unwrap();
    installed(folder, "export dressed.toml dressed.html");
}

#[test]
#[ignore = "needs $HEXISLE, unzip, Chromium, Node and `npm install` in tests/browser"]
fn each_template_exports_as_one_small_page_that_plays_and_holds_up() {
    let folder = tempfile::tempdir().unwrap();
    for template in project().join("assets/templates").read_dir().unwrap() {
        export_template(folder.path(), template.unwrap().file_name().to_str().unwrap());
    }
    installed(folder.path(), "export tactics/tactics.toml tactics.zip");
    let unzipped = output_of(
        Command::new("unzip").args(["-p", "tactics.zip", "index.html"]).current_dir(&folder),
    );
    assert!(unzipped == std::fs::read(folder.path().join("tactics.html")).unwrap());
    export_a_dressed_game(folder.path());
    run_in_node("games.js", folder.path());
}

#[test]
#[ignore = "needs $HEXISLE, the wasm32 target, a display, three browsers with their drivers, Node and `npm install`"]
fn the_editor_keeps_work_exports_and_replays_to_the_native_hash_and_runs_in_three_browsers() {
    let site = tempfile::tempdir().unwrap();
    let report = text_of(
        Command::new(project().join("web/build"))
            .arg(project().join("assets/island.toml"))
            .env("OUT", site.path()),
    );
    println!("{report}");
    for name in ["island-win.replay", "tower-defence-2-win.replay", "roguelike-3-win.replay"] {
        std::fs::copy(project().join("tests/replays").join(name), site.path().join(name)).unwrap();
    }
    run_in_node("site.js", site.path());
    export_template(site.path(), "puzzle");
    run_in_node("everywhere.js", site.path());
}
