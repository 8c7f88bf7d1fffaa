//! The real program in a real window, with real mouse and key events.
#![cfg(all(feature = "app", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod dragger;
mod platforms;

use std::fs;
use std::process::Command;

use common::{files_in, hexisle, output_of};
use desktop::*;
use hexisle::formats::{open_level, open_replay};
use hexisle::hex::Hex;
use hexisle::level::Level;
use hexisle::sim::{Event, Outcome, Playback};

const GRASS: [u8; 3] = [0x8c, 0xc0, 0x63];
const SAND: [u8; 3] = [0xef, 0xdc, 0xa3];
const HEALTH: [u8; 3] = [0x6f, 0xdc, 0x8c];
const MIDDLE: (u32, u32, u32, u32) = (200, 130, 880, 480);
/// Portraits in the list of what to place.
const IMP: (u32, u32) = (73, 360);
const KEY: (u32, u32) = (30, 487);
const DOOR: (u32, u32) = (73, 487);
const CARD: (u32, u32, u32, u32) = (0, 620, 260, 75);
const BANNER: (u32, u32, u32, u32) = (900, 36, 100, 20);

fn is_imp([red, green, blue]: [u8; 3]) -> bool {
    red > 190 && green < 100 && blue < 90
}

fn is_won(screen: &image::RgbImage) -> bool {
    count(screen, (580, 545, 120, 55), like(GOLD)) > 150
}

/// The game so far, saved with F8 and played to its end.
fn replayed(desktop: &Desktop, name: &str) -> (Playback, Vec<Event>) {
    desktop.act("key F8");
    eventually("a replay is saved", || desktop.path(name).exists());
    let mut playback = Playback::new(open_replay(desktop.path(name)).unwrap());
    let events = std::iter::from_fn(|| playback.tick()).flatten().collect();
    assert_eq!(playback.divergence(), None);
    (playback, events)
}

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
    desktop.click(IMP);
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
    desktop.sees("the hero's card", |screen| count(screen, CARD, like(HEALTH)) > 500);
    desktop.click(desktop.finds("the imp", is_imp));
    desktop.sees("victory", is_won);
    desktop.act("keydown s");
    desktop.sees("a boat on the open sea", |screen| {
        let is_wood = |[red, green, blue]: [u8; 3]| {
            red > green && green > blue && red < 200 && red - blue > 50
        };
        count(screen, MIDDLE, like(GRASS)) == 0 && count(screen, MIDDLE, is_wood) > 200
    });
    desktop.act("keyup s");
    let (playback, events) = replayed(&desktop, "new.1.replay");
    assert!(
        events.iter().any(|event| matches!(event, Event::Defeated { kind, .. } if kind == "imp"))
    );
    assert!(level.terrain_at(playback.sim().hero().cell()).is_none());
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
        count(screen, (615, 335, 50, 70), |[red, green, blue]| {
            red > 150 && green < 60 && blue > 150
        }) > 60
    };
    let has_fault =
        |screen: &image::RgbImage| count(screen, BANNER, like([0x6b, 0x20, 0x24])) > 1000;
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

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn a_key_and_door_level_is_built_through_the_forms_and_won() {
    let mut desktop = Desktop::new();
    desktop.launch("new.toml");
    desktop.drag(&[desktop.cell(-6, 3), desktop.cell(2, -1)]);
    desktop.act("key u");
    for at in [desktop.cell(-4, 2), KEY, desktop.cell(-6, 3), DOOR, desktop.cell(-2, 1)] {
        desktop.click(at);
    }
    desktop.act("key F2");
    // Outside is void; + area, on the last cell; Triggers, + trigger, when, enters; and the pencil of `do`.
    let void = (1050, 197);
    let add_area = (944, 300);
    let triggers = (1001, 52);
    for at in [
        void,
        add_area,
        desktop.cell(2, -1),
        triggers,
        (952, 130),
        (950, 97),
        (1000, 150),
        (1211, 127),
    ] {
        desktop.click(at);
    }
    desktop.act("type wi");
    desktop.act("key Tab key Return key ctrl+s");
    saved(&desktop, "new.toml");
    let text = fs::read_to_string(desktop.path("new.toml")).unwrap();
    assert!(
        text.contains("outside = \"void\"")
            && text.contains("when = \"player enters area\"\ndo = [\"win\"]"),
        "{text}"
    );

    desktop.act("key F2 key Tab");
    // The level is wholly in view.
    let [key, door, area] = [316, 640, 964].map(|x| (x, 310));
    desktop.click(key);
    desktop.sees("the hero where the key was", |screen| {
        count(screen, (key.0 - 40, key.1 - 40, 80, 80), like([0x3f, 0x7f, 0xe0])) > 100
    });
    desktop.click(door);
    let is_wood = |[red, green, blue]: [u8; 3]| {
        red > green.saturating_add(30) && green > blue.saturating_add(20) && red < 200
    };
    desktop
        .sees("no door", |screen| count(screen, (door.0 - 15, door.1 - 15, 30, 30), is_wood) < 20);
    desktop.click(area);
    desktop.sees("victory", is_won);
    assert_eq!(replayed(&desktop, "new.1.replay").0.sim().outcome(), Some(Outcome::Victory));
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn a_healing_action_is_made_through_the_forms_and_used() {
    let mut desktop = Desktop::new();
    let level = r##"format = 3
pace = "turns"
terrains = [{ key = "g", name = "grass", color = "#8cc063", walk = 3 }]
units = [{ kind = "hero", at = [-2, 1] }, { kind = "guard", at = [-1, 1], team = "player" }, { kind = "imp", at = [4, -2] }]
rows = ["-4,2: g g g g g g g g g"]
trigger = [{ when = "start", do = ["hurt guard by 6"] }]"##;
    fs::write(desktop.path("camp.toml"), level).unwrap();
    desktop.launch("camp.toml");
    desktop.act("key F2");
    let [units, add_action, name] = [(1060, 53), (950, 579), (1050, 586)];
    desktop.click(units);
    desktop.scroll_panel_to_end();
    desktop.click(add_action);
    desktop.click(name);
    desktop.act("type mend");
    desktop.act("key Return");
    desktop.scroll_panel_to_end();
    let [add_target, do_menu, heal] = [(957, 491), (943, 491), (930, 614)];
    for at in [add_target, do_menu, heal] {
        desktop.click(at);
    }

    desktop.act("key F2 key Tab");
    desktop.sees("the hero's card", |screen| count(screen, CARD, like(HEALTH)) > 500);
    desktop.act("key 4");
    desktop.sees("mend in hand", |screen| count(screen, (458, 632, 68, 8), like(GOLD)) > 40);
    desktop.click((558, 370));
    let mut saves = 1..;
    eventually("the guard is healed by 1", || {
        let (playback, _) = replayed(&desktop, &format!("camp.{}.replay", saves.next().unwrap()));
        playback.sim().unit_at(Hex::new(-1, 1)).unwrap().health() == 31
    });
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn in_turns_a_unit_is_selected_moved_taken_back_and_attacks_and_the_turn_ends() {
    let mut desktop = Desktop::new();
    let level = r##"format = 2
pace = "turns"
terrains = [{ key = "g", name = "grass", color = "#8cc063", walk = 3 }]
units = [{ kind = "hero", at = [-4, 2] }, { kind = "guard", at = [-2, 1], team = "player" }, { kind = "brute", at = [2, -1] }]
rows = ["-4,2: g g g g g g g g g"]"##;
    fs::write(desktop.path("duel.toml"), level).unwrap();
    desktop.launch("duel.toml");
    desktop.act("key Tab");
    desktop.origin = (640.0, 316.0);
    desktop.zoom = 54.0;
    let is_guard_on = |q: i32, r: i32| {
        let (x, y) = desktop.cell(q, r);
        move |screen: &image::RgbImage| {
            count(screen, (x - 14, y - 20, 28, 40), |pixel| {
                let [red, green, blue] = pixel.map(u32::from);
                blue > red + 25 && red > green + 15
            }) > 40
        }
    };
    let portrait = (15, 640, 40, 45);
    let holds_hero =
        |screen: &image::RgbImage| count(screen, portrait, like([0x3f, 0x7f, 0xe0])) > 10;
    desktop.sees("the hero in hand", holds_hero);
    desktop.click(desktop.cell(-2, 1));
    desktop.sees("the guard in hand", |screen| !holds_hero(screen));
    desktop.click(desktop.cell(0, 0));
    // Undo is then as bright as Threats.
    let may_take_back = |screen: &image::RgbImage| screen[(920, 675)] == screen[(1070, 675)];
    desktop.sees("the move", |screen| is_guard_on(0, 0)(screen) && may_take_back(screen));
    desktop.act("key u");
    desktop.sees("the move taken back", is_guard_on(-2, 1));
    desktop.click(desktop.cell(2, -1));
    desktop.sees("the blow, and the next unit", holds_hero);
    desktop.act("key e");
    let mut saves = 1..;
    eventually("the brute's answer", || {
        let (playback, events) =
            replayed(&desktop, &format!("duel.{}.replay", saves.next().unwrap()));
        let hits = events.iter().filter(|event| matches!(event, Event::Hit { .. })).count();
        hits == 2 && playback.sim().units().map(|unit| unit.health()).eq([100, 10, 76])
    });
    assert!(fs::read_to_string(desktop.path("duel.1.replay")).unwrap().contains("take_back"));
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn shortcuts_go_by_letter_and_slots_by_place_on_any_layout() {
    // The X11 numbers of the keys that type S and Z, or stand where those would.
    for (layout, s, z) in [("fr", 39, 25), ("de", 39, 29), ("ru", 39, 52)] {
        let mut desktop = Desktop::new();
        desktop.use_layout(layout);
        desktop.launch("new.toml");
        desktop.act("key 12");
        desktop.click(desktop.cell(0, 0));
        desktop.click(desktop.cell(2, 0));
        desktop.act(&format!("key ctrl+{z} key ctrl+{s}"));
        let level = saved(&desktop, "new.toml");
        assert_eq!(
            Vec::from_iter(level.cells().map(|it| (it.0, &*it.1.name))),
            [(Hex::ZERO, "sand")],
            "{layout}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn a_button_that_is_let_go_outside_the_window_is_up() {
    let mut desktop = Desktop::new();
    desktop.launch("new.toml");
    desktop.act("key F2");
    desktop.click((1060, 52));
    desktop.act("sleep 0.5");
    desktop.point((1081, 443));
    desktop.act("sleep 0.5 mousedown 1 sleep 0.5");
    for x in [1100, 1125, 1150] {
        desktop.point((x, 443));
        desktop.act("sleep 0.3");
    }
    desktop.act("mousemove 1399 899 mouseup 1");
    for at in [(1200, 442), (300, 442)] {
        desktop.point(at);
    }
    desktop.act("key ctrl+s");
    saved(&desktop, "new.toml");
    let rules = fs::read_to_string(desktop.path("new.rules.toml")).unwrap();
    let health: u32 =
        rules.lines().find_map(|line| line.strip_prefix("health = ")).unwrap().parse().unwrap();
    assert!(health > 100, "{health}");
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and ImageMagick"]
fn a_folder_dragged_in_dresses_the_level_and_saving_a_picture_shows_at_once() {
    let mut desktop = Desktop::new();
    fs::create_dir(desktop.path("my art")).unwrap();
    let picture = desktop.path("my art/grass.png");
    let draw =
        |color: [u8; 3]| image::RgbImage::from_pixel(64, 56, color.into()).save(&picture).unwrap();
    draw([200, 0, 200]);
    desktop.launch("new.toml");
    desktop.drag(&[desktop.cell(-2, 1), desktop.cell(2, -1)]);
    desktop.drop_file("my art", (900, 200));
    desktop.sees("the picture", |screen| count(screen, MIDDLE, like([200, 0, 200])) > 10_000);
    desktop.act("key Tab");
    draw([250, 120, 0]);
    desktop.sees("the new picture", |screen| count(screen, MIDDLE, like([250, 120, 0])) > 8000);
}
