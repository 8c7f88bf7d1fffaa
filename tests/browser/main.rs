//! Exported games and the editor's site, in headless Chromium. `$HEXISLE` is an installed program
//! with the web player.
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
    node.arg(project().join("tests/browser").join(script)).current_dir(folder);
    assert!(node.status().unwrap().success(), "{script} failed");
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
    for name in ["dungeon", "sea-battle", "tactics", "tower-defence"] {
        installed(folder.path(), &format!("init {name} --template {name}"));
        let report = installed(folder.path(), &format!("export {name}/{name}.toml {name}.html"));
        println!("{report}");
        assert!(
            report.contains("rules.toml")
                && folder.path().join(format!("{name}.html")).metadata().unwrap().len() < 1_000_000
        );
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
#[ignore = "needs $HEXISLE, the wasm32 target, Chromium, Node and `npm install` in tests/browser"]
fn the_site_is_small_keeps_work_exports_and_replays_to_the_native_hash() {
    let site = tempfile::tempdir().unwrap();
    let report = text_of(
        Command::new(project().join("web/build"))
            .arg(project().join("assets/island.toml"))
            .env("OUT", site.path()),
    );
    let gzipped: u32 = report.split(' ').nth_back(2).unwrap().parse().unwrap();
    assert!(gzipped <= 3_500_000, "{report}");
    for name in ["island-win.replay", "dungeon-win.replay", "tactics-win.replay"] {
        std::fs::copy(project().join("tests/replays").join(name), site.path().join(name)).unwrap();
    }
    run_in_node("site.js", site.path());
}
