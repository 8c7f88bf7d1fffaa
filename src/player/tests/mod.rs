mod saves;
mod screens;
mod sound;
mod table;

use std::path::Path;

use glam::Vec2;

use super::hud::Press;
use super::*;
use crate::formats::rules_edit::rules_to_toml;
use crate::formats::templates::Template;
use crate::formats::{Error, level_to_toml};
use crate::hex::Hex;
use crate::host::platform::Store;
use crate::host::{Button, Code, HeldKeys, Input, PadButton, Phase};
use crate::level::Pace;
use crate::level::tests::random_cell;
use crate::logic::TeamId;
use crate::rules::Rules;
use crate::sim::tests::{Scene, cells_of, counter, health_at, skirmish};
use crate::sim::{Command, Sim};
use crate::view::{Minimap, Rect};
use table::{Files, Table, files_of};

fn button_of(table: &Table, name: &str) -> Press {
    let all = table.sim().abilities_of(table.sim().hero().id());
    Press::Ability(all.iter().find(|it| it.name == name).unwrap().rule)
}

#[test]
fn an_action_is_used_by_mouse_by_key_and_by_touch_in_every_pace() {
    for pace in [Pace::RealTime, Pace::Turns, Pace::Steps] {
        for device in ["mouse", "key", "touch"] {
            let mut table = Table::new(Scene::plain().recipe("Leap", &[]).in_pace(pace));
            match device {
                "mouse" => table.press(button_of(&table, "leap")),
                "key" => table.send([Input::press_of(Code::Key2)]),
                _ => table.tap_at(table.place_of(button_of(&table, "leap"))),
            }
            table.settle();
            assert_eq!(table.player().foresight.options.aims.len(), 12, "{pace:?} {device}");
            for _ in 0..2 {
                if table.commands().is_empty() {
                    if device == "touch" {
                        table.tap(0, 2)
                    } else {
                        table.click(0, 2)
                    }
                    table.settle();
                }
            }
            assert_eq!(table.sim().hero().cell(), Hex::new(0, 2), "{pace:?} {device}");
            // In turns it has had its turn, and so is no longer selected.
            assert_eq!(table.says("energy 50/100"), pace != Pace::Turns, "{pace:?} {device}");
        }
    }
}

#[test]
fn a_grey_button_says_why() {
    let mut table =
        Table::new(Scene::plain().recipe("Leap", &[]).once("start", "", "set energy of hero to 0"));
    table.press(button_of(&table, "leap"));
    assert!(table.says("ot enough energy") && table.commands().is_empty());
}

#[test]
fn six_keys_step_the_six_ways() {
    let mut table = Table::new(Scene::plain().in_pace(Pace::Steps));
    let mut ways = std::collections::BTreeSet::new();
    for code in [Code::Q, Code::W, Code::E, Code::A, Code::S, Code::D] {
        let from = table.sim().hero().cell();
        table.send([Input::press_of(code)]);
        table.wait(12);
        ways.insert(table.sim().hero().cell() - from);
    }
    assert_eq!(ways, Hex::ZERO.ring(1).collect());
}

#[test]
fn end_turn_asks_when_no_unit_has_acted() {
    let mut table = Table::new(Scene::plain());
    table.press(Press::EndTurn);
    assert!(table.commands().is_empty());
    table.press(Press::Confirm);
    assert_eq!(table.commands(), [Command::EndTurn]);
}

#[test]
fn a_kind_that_answers_a_touch_does_not_stop_a_click_from_selecting() {
    let scene = Scene::plain()
        .kind("post", "trigger = [{ when = \"this touches player\", do = [\"add 1 to n\"] }]");
    let mut table = Table::new(scene.own("imp", 2, 0));
    table.click(2, 0);
    assert_eq!(
        table.player().selected_unit(),
        table.sim().unit_at(Hex::new(2, 0)).map(|it| it.id())
    );
}

#[test]
fn a_speech_and_an_offer_wait_for_the_reader_while_no_foe_attacks() {
    let scene = Scene::plain().in_pace(Pace::RealTime).foe("imp", 0, -1);
    let scene =
        scene.level("action = [{ name = \"agree\", hidden = true, do = [\"set n to 1\"] }]");
    let mut table = Table::new(scene.once("start", "", "imp says Well?;offer agree"));
    table.wait(300);
    assert!(table.says("Well?") && table.sim().hero().health() == 10);
    if table.offers(Press::NextSpeech) {
        table.press(Press::NextSpeech);
    }
    table.press(Press::Choose(table.sim().offer().unwrap().1[0].rule));
    table.wait(60);
    assert!(counter(table.sim(), "n") == 1 && table.sim().hero().health() < 10);
}

#[test]
fn a_blow_that_would_hurt_ones_own_side_is_not_the_default() {
    let wild = r#"attack = [{ name = "whirl", shape = "circle", radius = 2.0, damage = 9, friendly_fire = true, startup_ticks = 2, active_ticks = 2, recovery_ticks = 2 }]"#;
    let mut scene = Scene::plain()
        .kind("hero", wild)
        .post(0, -1)
        .own("post", 1, 0)
        .tune("hero", |it| it.speed = 0.0);
    scene.rules.kinds[0].attacks.reverse();
    let mut table = Table::new(scene);
    table.click(0, -1);
    table.wait(60);
    assert_eq!([health_at(table.sim(), 0, -1), health_at(table.sim(), 1, 0)], [6, 10]);
}

#[test]
fn the_huds_attack_buttons_can_be_clicked_and_one_tap_is_one_command() {
    let mut table = Table::new(Scene::new().post(0, -1));
    table.press(button_of(&table, "stomp"));
    table.tap(3, 0);
    assert_eq!(
        table.commands(),
        [
            Command::Attack { slot: 1, aim_degrees: -90 },
            Command::Send { units: vec![table.sim().hero().id()], to: Hex::new(3, 0) }
        ]
    );
}

#[test]
fn a_box_selects_the_players_own_units_and_a_click_sends_them() {
    let mut table = Table::new(
        Scene::new()
            .own("imp", 2, 0)
            .own("imp", 3, 0)
            .post(3, -1)
            .own("guard", -5, 3)
            .tune("imp", |it| it.sight_cells = 0),
    );
    let from = table.at(1, -2);
    let to = table.at(4, 1);
    table.send([
        Input::Press(Button::Left, from),
        Input::Move(to),
        Input::Release(Button::Left, to),
    ]);
    table.click(-3, -1);
    table.wait(200);
    assert!(cells_of(table.sim(), "imp").iter().all(|it| it.distance(Hex::new(-3, -1)) <= 1));
    assert!(matches!(&table.commands()[..], [Command::Send { units, .. }] if units.len() == 2));
}

#[test]
fn a_pinch_zooms_and_a_drag_pans_and_neither_is_a_command() {
    let mut table = Table::new(Scene::new().in_turns().ground("grass", Hex::ZERO.within(30)));
    let before = table.game.player.camera;
    let touch = |phase, id, x| Input::Touch(phase, id, Vec2::new(x, 300.0));
    table.send([
        touch(Phase::Started, 1, 500.0),
        touch(Phase::Started, 2, 600.0),
        touch(Phase::Moved, 2, 700.0),
    ]);
    table.send([
        touch(Phase::Ended, 2, 700.0),
        touch(Phase::Moved, 1, 300.0),
        touch(Phase::Ended, 1, 300.0),
    ]);
    let after = table.game.player.camera;
    assert!(
        (after.zoom() / before.zoom() - 2.0).abs() < 0.01
            && after.center.x > before.center.x
            && table.commands().is_empty()
    );
}

#[test]
fn in_turns_a_first_tap_shows_and_a_second_does() {
    let mut table = Table::new(Scene::new().in_turns().foe("imp", 0, -3).post(9, 0));
    table.tap(0, -3);
    assert!(
        table.commands().is_empty()
            && table
                .player()
                .foresight
                .plan
                .as_ref()
                .unwrap()
                .preview
                .pieces
                .iter()
                .any(|it| it.health == 0)
    );
    table.settle();
    table.tap(0, -3);
    table.wait(120);
    assert_eq!(cells_of(table.sim(), "imp"), []);
}

#[test]
fn what_is_said_waits_in_a_box_until_it_is_skipped() {
    let mut table = Table::new(Scene::new().once("start", "", "say First.;say Second."));
    assert!(table.says("First.") && !table.says("Second."));
    table.send([Input::press_of(Code::Enter)]);
    assert!(table.says("Second."));
}

#[test]
fn a_next_level_that_is_missing_ends_the_game_with_a_message() {
    let mut table = Table::new(Scene::new().once("start", "", "go to gone.toml"));
    table.wait(60);
    assert_eq!(table.game.player.state(), "victory");
    table.press(Press::NextLevel);
    assert!(
        table.player().state() == "error"
            && table.says("progress is kept")
            && !table.says("not found")
    );
}

#[test]
fn with_fog_a_curtain_falls_between_two_humans() {
    let mut table =
        Table::new(Scene::new().in_turns().foggy().team("enemy", &[], true).foe("guard", 11, 0));
    table.press(Press::EndTurn);
    table.press(Press::Confirm);
    assert!(table.player().screen == Some(Screen::Curtain) && table.says("nemy"));
    table.press(Press::Play);
    assert_eq!(
        Vec::from_iter(table.game.player.play.sight().units().map(|it| it.kind())),
        ["guard"]
    );
}

#[test]
fn the_computers_turn_can_be_skipped() {
    let mut table =
        Table::new((0..6).fold(Scene::new().in_turns(), |scene, q| scene.foe("guard", q, -5)));
    table.press(Press::EndTurn);
    table.press(Press::Confirm);
    assert_eq!(table.sim().waiting_for(), None);
    table.settle();
    let ticks = table.sim().ticks();
    table.click_at(table.place_of(Press::SkipTurn));
    table.wait(10);
    assert!(table.sim().waiting_for().is_some() && table.sim().ticks() > ticks + 20);
}

#[test]
fn a_game_that_is_left_is_continued_where_it_was_in_either_pace() {
    for pace in [Pace::RealTime, Pace::Turns] {
        let folder = tempfile::tempdir().unwrap();
        let scene = || Scene::new().foe("imp", 0, -6).post(9, 0).in_pace(pace);
        let open =
            |scene| Table::with_store(scene, Store { folder: Some(folder.path().to_owned()) });
        let mut left = open(scene());
        left.press(Press::Play);
        left.settle();
        left.click(2, 0);
        left.wait(100);
        left.game.keep();
        let mut table = open(scene());
        table.press(Press::Continue);
        left.wait(table.sim().ticks() - left.sim().ticks());
        assert_eq!((table.player().state(), table.sim().hash()), ("playing", left.sim().hash()));
        assert!(
            !open(Scene::plain().ground("sand", Hex::ZERO.within(3))).says("Continue"),
            "another game has progress of its own"
        );
    }
}

#[test]
fn moving_a_hidden_unit_changes_nothing_that_the_player_is_shown() {
    let mut compared = 0;
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let scene = skirmish(&mut rng).foggy().in_pace(if seed % 4 > 0 {
            Pace::Turns
        } else {
            Pace::RealTime
        });
        let scene = ["imp", "guard", "brute", "archer", "hero"]
            .iter()
            .fold(scene, |scene, kind| scene.tune(kind, |it| it.sight_cells = 2));
        let pointed = Vec::from_iter((0..12).map(|_| random_cell(&mut rng, 6)));
        let seen = scene.clone().start();
        let is_hidden = |cell: &Hex| {
            cell.within(1).all(|it| {
                !seen.fog_of(TeamId::PLAYER).unwrap().shows(it) && seen.unit_at(it).is_none()
            })
        };
        let lairs = Vec::from_iter(Hex::ZERO.within(8).filter(|&it| {
            is_hidden(&it) && seen.level().cost(it, crate::level::Mover::Walk).is_some()
        }));
        let shown = [(); 2].map(|()| {
            let lair = lairs[rng.u32(0..lairs.len() as u32) as usize];
            // Units are numbered by their cells, so one that is put in later renumbers nobody.
            let mut table = Table::with_store(
                scene.clone().once("start", "", &format!("spawn post at {lair}")),
                Store::none(),
            );
            table.press(Press::Play);
            let pictures = pointed.iter().map(|cell| {
                table.send([Input::Move(table.at(cell.q, cell.r))]);
                let player = &table.game.player;
                let sight = table.game.player.play.sight();
                let options = &player.foresight.options;
                let preview = player.foresight.plan.as_ref();
                let words = format!(
                    "{:?}",
                    (
                        &player.hud,
                        &player.play.effects,
                        preview,
                        preview.map(|it| explain::caption(sight, it, player.selected_unit())),
                        player.camera
                    )
                );
                let units = Vec::from_iter(sight.units().map(|it| (it.cell(), it.health())));
                (
                    words,
                    units,
                    options.reach.stops.clone(),
                    options.targets.clone(),
                    options.threats.clone(),
                    Minimap::of_game(sight, Vec2::splat(40.0)).pixels,
                )
            });
            Vec::from_iter(pictures)
        });
        assert!(shown[0] == shown[1], "seed {seed}");
        compared += shown[0].iter().filter(|it| it.0.contains("Preview")).count();
    }
    assert!(compared > 300, "{compared}");
}
