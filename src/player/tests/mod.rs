mod sound;

use std::path::Path;

use glam::{DVec2, Vec2};

use super::hud::Press;
use super::*;
use crate::formats::rules_edit::rules_to_toml;
use crate::formats::templates::Template;
use crate::formats::{Error, level_to_toml};
use crate::hex::Hex;
use crate::host::platform::Store;
use crate::host::{Button, Code, HeldKeys, Input, Phase};
use crate::level::tests::random_cell;
use crate::rules::Rules;
use crate::sim::tests::{Scene, cells_of, skirmish};
use crate::sim::{Command, Outcome, Team};
use crate::view::{Camera, Minimap, Rect};

struct Table {
    game: Standalone,
}

impl Table {
    fn with_store(scene: Scene, store: Store) -> Self {
        let level = level_to_toml(&scene.level);
        let rules = Rules::new(scene.rules).unwrap();
        let rules = crate::formats::rules_from_toml(&rules_to_toml(&rules, "")).unwrap();
        let read = move |path: &Path| {
            if path == Path::new("a.toml") {
                Ok(level.clone())
            } else {
                Err(Error::new("not found").in_file(path))
            }
        };
        let mut table = Self {
            game: Standalone::open("a.toml".as_ref(), Some(rules), Box::new(read), store).unwrap(),
        };
        table.wait(1);
        table
    }

    /// Past the title.
    fn new(scene: Scene) -> Self {
        let mut table = Self::with_store(scene, Store::none());
        table.press(Press::Go);
        table.wait(2);
        table
    }

    fn sim(&self) -> &crate::sim::Sim {
        self.game.player.play.sim()
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.game.update(1.0 / 60.0, &HeldKeys::default());
        }
    }

    fn send(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.game.player.take(input, true, &HeldKeys::default());
            self.wait(1);
        }
    }

    fn at(&self, q: i32, r: i32) -> Vec2 {
        self.game.player.camera.to_screen(Hex::new(q, r).center())
    }

    fn click_at(&mut self, at: Vec2) {
        self.send([
            Input::Move(at),
            Input::Press(Button::Left, at),
            Input::Release(Button::Left, at),
        ]);
    }

    fn click(&mut self, q: i32, r: i32) {
        self.click_at(self.at(q, r));
    }

    fn tap(&mut self, q: i32, r: i32) {
        self.send(
            [Phase::Started, Phase::Ended].map(|phase| Input::Touch(phase, 1, self.at(q, r))),
        );
    }

    #[track_caller]
    fn press(&mut self, press: Press) {
        self.click_at(
            self.game.player.hud.zones.iter().rfind(|it| it.1 == Some(press)).unwrap().0.center(),
        );
    }

    fn says(&self, words: &str) -> bool {
        self.game.player.hud.texts().any(|it| it.0.contains(words))
    }

    fn commands(&self) -> Vec<Command> {
        self.sim().recording().commands.iter().map(|it| it.1.clone()).collect()
    }
}

#[test]
fn the_huds_attack_buttons_can_be_clicked_and_one_tap_is_one_command() {
    let mut table = Table::new(Scene::new().post(0, -1));
    table.press(Press::Attack(1));
    table.tap(3, 0);
    assert_eq!(
        table.commands(),
        [Command::Attack { slot: 1, aim_degrees: -90 }, Command::Go(Hex::new(3, 0))]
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
    let mut table = Table::new(Scene::new().in_turns());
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
            && table.game.player.outlook.preview.as_ref().unwrap().forecast[0].health == 0
    );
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
    assert!(table.says("gone.toml: not found") && table.game.player.state() == "error");
}

#[test]
fn with_fog_a_curtain_falls_between_two_humans() {
    let mut table =
        Table::new(Scene::new().in_turns().foggy().team("enemy", &[], true).foe("guard", 11, 0));
    table.press(Press::EndTurn);
    assert!(table.game.player.screen == Some(Screen::Curtain) && table.says("enemy's turn"));
    table.press(Press::Go);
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
    assert_eq!(table.sim().waiting_for(), None);
    table.press(Press::SkipTurn);
    let mut frames = 0..;
    assert!(
        frames.find(|_| (table.wait(1), table.sim().waiting_for().is_some()).1).is_some()
            && table.sim().ticks() > 100
    );
}

#[test]
fn a_game_that_is_left_is_continued_where_it_was_in_either_pace() {
    for takes_turns in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let scene =
            || Scene::new().foe("imp", 0, -6).post(9, 0).story(|it| it.takes_turns = takes_turns);
        let open =
            |scene| Table::with_store(scene, Store { folder: Some(folder.path().to_owned()) });
        let mut left = open(scene());
        left.press(Press::Go);
        left.click(2, 0);
        left.wait(100);
        left.game.keep();
        let mut table = open(scene());
        table.press(Press::Resume);
        while table.game.player.state() == "loading" {
            table.wait(1);
        }
        assert_eq!((table.game.player.state(), table.sim().hash()), ("paused", left.sim().hash()));
        assert!(!open(scene().post(8, 0)).says("Continue"), "another game has progress of its own");
    }
}

#[test]
fn moving_a_hidden_unit_changes_nothing_that_the_player_is_shown() {
    let mut compared = 0;
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let scene = skirmish(&mut rng).foggy().story(|it| it.takes_turns = seed % 4 > 0);
        let scene = ["imp", "guard", "brute", "archer", "hero"]
            .iter()
            .fold(scene, |scene, kind| scene.tune(kind, |it| it.sight_cells = 2));
        let pointed = Vec::from_iter((0..12).map(|_| random_cell(&mut rng, 6)));
        let seen = scene.clone().start();
        let is_hidden = |cell: &Hex| {
            cell.within(1).all(|it| {
                !seen.fog_of(Team::PLAYER).unwrap().shows(it) && seen.unit_at(it).is_none()
            })
        };
        let lairs = Vec::from_iter(Hex::ZERO.within(8).filter(|&it| {
            is_hidden(&it) && seen.level().cost(it, crate::level::Mover::Walk).is_some()
        }));
        let shown = [(); 2].map(|()| {
            let lair = lairs[rng.u32(0..lairs.len() as u32) as usize];
            // Units are numbered by their cells, so one that is put in later renumbers nobody.
            let mut table =
                Table::new(scene.clone().once("start", "", &format!("spawn post at {lair}")));
            let pictures = pointed.iter().map(|cell| {
                table.send([Input::Move(table.at(cell.q, cell.r))]);
                let player = &table.game.player;
                let sight = table.game.player.play.sight();
                let options = &player.outlook.options;
                let preview = player.outlook.preview.as_ref();
                let words = format!(
                    "{:?}",
                    (
                        &player.hud,
                        &player.play.effects,
                        preview,
                        preview.map(|it| marks::caption(sight, it)),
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

#[test]
fn each_templates_hud_fits_any_screen_with_buttons_that_a_finger_can_hit() {
    for template in Template::all() {
        for size in
            [(360.0, 640.0), (640.0, 360.0), (400.0, 300.0), (1280.0, 720.0), (3840.0, 2160.0)]
                .map(Vec2::from)
        {
            let read = move |path: &Path| {
                Ok(template.files().find(|it| Path::new(it.0) == path).unwrap().1.to_owned())
            };
            let mut table = Table {
                game: Standalone::open(
                    template.first_level().as_ref(),
                    None,
                    Box::new(read),
                    Store::none(),
                )
                .unwrap(),
            };
            let player = &mut table.game.player;
            player.area = Rect::new(Vec2::ZERO, size);
            player.camera = Camera::new(DVec2::ZERO, 32.0);
            player.pointer.is_finger = true;
            for screen in [Some(Screen::Title), None, Some(Screen::Paused)] {
                table.game.player.screen = screen;
                table.wait(3);
                let hud = &table.game.player.hud;
                let place = format!("{} at {size}", template.name());
                let buttons = Vec::from_iter(hud.zones.iter().filter(|it| it.1.is_some()));
                let fits =
                    |rect: Rect| rect.corner.min_element() >= 0.0 && rect.end().cmple(size).all();
                assert!(hud.texts().all(|it| fits(it.1) && it.1.size.y >= 11.0), "{place}");
                assert!(
                    buttons.iter().all(|it| fits(it.0) && it.0.size.min_element() >= 44.0),
                    "{place}"
                );
                assert!(
                    buttons
                        .iter()
                        .all(|it| it.0.size.y > 50.0 || hud.press_at(it.0.center()) == it.1),
                    "{place}: one is covered"
                );
            }
            assert_ne!(table.sim().outcome(), Some(Outcome::Defeat));
        }
    }
}
