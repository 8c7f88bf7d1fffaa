//! The real program in a real window, with real mouse and key events.
#![cfg(all(feature = "app", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;
mod desktop;

use std::fs;

use common::{files_in, hexisle, output_of};
use desktop::*;
use hexisle::formats::{open_level, open_replay};
use hexisle::hex::Hex;
use hexisle::level::Level;
use hexisle::sim::{Event, Playback};

const GRASS: [u8; 3] = [0x8c, 0xc0, 0x63];
const SAND: [u8; 3] = [0xef, 0xdc, 0xa3];
const HEALTH: [u8; 3] = [0x6f, 0xdc, 0x8c];
const MIDDLE: (u32, u32, u32, u32) = (200, 130, 880, 480);
const BANNER: (u32, u32, u32, u32) = (900, 36, 100, 20);

fn saved(desktop: &Desktop, name: &str) -> Level {
    eventually("the file is saved", || desktop.path(name).exists());
    open_level(desktop.path(name), None).unwrap().level
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn paint_undo_save_walk_fight_and_sail() {
    let mut desktop = Desktop::new();
    desktop.launch("new.toml");
    desktop.drag(&[desktop.cell(-6, 3), desktop.cell(6, -3)]);
    desktop.act("key 3");
    desktop.drag(&[desktop.cell(0, -3), desktop.cell(3, -4)]);
    desktop.sees("sand", |screen| ground_is(screen, desktop.cell(0, -3), SAND));
    desktop.act("key ctrl+z key u");
    desktop.click(desktop.cell(-6, 3));
    // The second portrait under the tools is the imp's.
    desktop.click((62, 258));
    desktop.click(desktop.cell(4, -2));
    desktop.act("key ctrl+s");
    let level = saved(&desktop, "new.toml");
    assert_eq!(
        (level.cell_count(), level.hero(), level.units().count()),
        (13, Some(Hex::new(-6, 3)), 2)
    );
    assert!(level.cells().all(|(_, terrain)| terrain.name == "grass"));
    desktop.sees("no sand", |screen| count(screen, MIDDLE, like(SAND)) < 50);

    desktop.act("key Tab");
    desktop.origin = (640.0 + 6.0 * 48.0, 360.0);
    let is_imp = |[red, green, blue]: [u8; 3]| red > 190 && green < 100 && blue < 90;
    desktop.sees("the camera on the hero", |screen| {
        let (x, y) = desktop.cell(4, -2);
        count(screen, (x - 12, y - 12, 24, 24), is_imp) > 100
            && count(screen, (0, 60, 240, 30), like(HEALTH)) > 900
    });
    desktop.click(desktop.cell(4, -2));
    desktop.sees("victory", |screen| count(screen, (500, 45, 280, 45), like(GOLD)) > 150);
    desktop.act("keydown s");
    desktop.sees("a boat on the open sea", |screen| {
        let is_wood = |[red, green, blue]: [u8; 3]| {
            red > green && green > blue && red < 200 && red - blue > 50
        };
        count(screen, MIDDLE, like(GRASS)) == 0 && count(screen, (600, 330, 80, 110), is_wood) > 200
    });
    desktop.act("keyup s key F8");

    eventually("a replay is saved", || desktop.path("new.1.replay").exists());
    let mut playback = Playback::new(open_replay(desktop.path("new.1.replay")).unwrap());
    let events: Vec<Event> = std::iter::from_fn(|| playback.tick()).flatten().collect();
    assert!(
        events.iter().any(|event| matches!(event, Event::Defeated { kind, .. } if kind == "imp"))
    );
    assert!(
        playback.divergence().is_none() && level.terrain_at(playback.sim().hero().cell()).is_none()
    );
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn panels_and_dialogs_take_no_paint_and_closing_asks_about_unsaved_work() {
    let mut desktop = Desktop::new();
    desktop.launch("new.toml");
    desktop.click((100, 440));
    desktop.drag(&[desktop.cell(-8, 2), (100, 650), desktop.cell(-8, 8)]);
    desktop.sees("sand", |screen| ground_is(screen, desktop.cell(-8, 2), SAND));
    desktop.ask_to_close();
    let has_dialog =
        |screen: &image::RgbImage| count(screen, (440, 360, 200, 60), |it| it == GOLD) > 500;
    desktop.sees("a question", has_dialog);
    desktop.click((690, 393));
    desktop.sees("Cancel closes it", |screen| !has_dialog(screen));
    desktop.ask_to_close();
    desktop.sees("the question again", has_dialog);
    desktop.act("key Return");
    eventually("it quits", || desktop.has_quit());
    let level = saved(&desktop, "new.toml");
    assert_eq!(Vec::from_iter(level.cells().map(|it| it.0)), [Hex::new(-8, 2), Hex::new(-8, 8)]);
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn rules_reload_when_saved_and_broken_ones_leave_the_last_good() {
    let mut desktop = Desktop::new();
    output_of(&mut hexisle(&desktop.path(""), "init"));
    let rules = fs::read_to_string(desktop.path("rules.toml")).unwrap();
    desktop.launch("--rules rules.toml");
    let hero_is_purple = |screen: &image::RgbImage| {
        count(screen, (615, 335, 50, 50), |[red, green, blue]| {
            red > 150 && green < 60 && blue > 150
        }) > 60
    };
    let has_fault =
        |screen: &image::RgbImage| count(screen, BANNER, like([0x6b, 0x20, 0x24])) > 1500;
    desktop.sees("the usual hero", |screen| !hero_is_purple(screen) && !has_fault(screen));
    fs::write(desktop.path("rules.toml"), rules.replace("#3f7fe0", "#ff00ff")).unwrap();
    desktop.sees("the new colour", hero_is_purple);
    fs::write(desktop.path("rules.toml"), rules.replace("health = 100", "helth = 100")).unwrap();
    desktop.sees("the fault, and the last good rules", |screen| {
        has_fault(screen) && hero_is_purple(screen)
    });
    fs::write(desktop.path("rules.toml"), rules).unwrap();
    desktop.sees("the mended rules", |screen| !has_fault(screen) && !hero_is_purple(screen));
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn unsaved_work_is_recovered_after_a_kill() {
    let mut desktop = Desktop::new();
    desktop.launch("lost.toml");
    desktop.click(desktop.cell(2, 1));
    let copies = desktop.path("data/hexisle/autosave");
    eventually("an autosave", || copies.exists() && !files_in(&copies, "json").is_empty());
    desktop.launch("");
    desktop.sees("an offer", |screen| count(screen, BANNER, like([0x4a, 0x3d, 0x1c])) > 1500);
    desktop.act("key ctrl+r key ctrl+s");
    assert_eq!(
        Vec::from_iter(saved(&desktop, "lost.toml").cells().map(|it| it.0)),
        [Hex::new(2, 1)]
    );
    eventually("the copy goes once it is saved", || files_in(&copies, "json").is_empty());
}
