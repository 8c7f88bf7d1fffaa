//! The map, in Edit and in Play.

use glam::Vec2;
use macroquad::miniquad::KeyMods;

use super::*;
use crate::app::window::Program;
use crate::host::Key;
use crate::studio::{Action, Lens, Scope};

#[test]
fn a_stroke_is_not_joined_across_a_panel_or_a_jump_of_the_camera() {
    let mut user = User::new();
    for input in [
        Input::Press(Button::Left, user.at(-5, 0)),
        Input::Move(Vec2::new(50.0, 800.0)),
        Input::Move(user.at(-5, 5)),
    ] {
        user.send(input);
    }
    user.app.board.jump_to(Hex::new(60, 0).center());
    user.frames(2);
    assert_eq!(user.sand(), 3);
}

#[test]
fn no_click_falls_through_a_panel_a_notice_or_the_hud() {
    let mut user = User::new();
    user.press("Ctrl+Z");
    user.click("Nothing to undo.");
    user.click_at(Vec2::new(50.0, 800.0));
    assert!(!user.app.workspace.project.is_unsaved());
    user.press("Tab");
    user.click_at(Vec2::new(60.0, 60.0));
    assert!(user.sim().recording().commands.is_empty());
}

#[test]
fn leaving_play_brings_back_the_enemy_and_the_undo_history() {
    let mut user = User::new();
    user.click_cell(2, 0);
    user.press("Tab");
    user.click_cell(0, 3);
    user.frames(180);
    assert_eq!(user.sim().foes_left(), 0);
    user.press("Tab Ctrl+Z");
    assert_eq!(
        (user.sand(), user.level().units().count(), user.app.workspace.project.is_unsaved()),
        (0, 2, false)
    );
}

#[test]
fn in_play_shift_paints_live_and_undo_reaches_only_those_strokes() {
    let mut user = User::new();
    user.click_cell(2, 0);
    user.press("Tab");
    user.key("LeftShift", Stroke::Down);
    user.click_cell(-3, 0);
    assert_eq!(
        (user.sand(), &*user.sim().level().terrain_at(Hex::new(-3, 0)).unwrap().name),
        (2, "sand")
    );
    user.press("Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(
        (user.sand(), &*user.sim().level().terrain_at(Hex::new(-3, 0)).unwrap().name),
        (1, "grass")
    );
    user.press("Ctrl+Y Tab");
    assert_eq!(user.sand(), 2);
}

#[test]
fn a_held_key_steers_after_a_restart_and_one_held_with_ctrl_does_not() {
    let mut user = User::new();
    user.press("Tab");
    user.key("Ctrl+S", Stroke::Down);
    user.frames(30);
    assert_eq!(user.sim().hero().cell(), Hex::ZERO);
    user.key("A", Stroke::Down);
    user.frames(5);
    user.press("R");
    user.frames(60);
    assert!(user.sim().hero().cell().q < -2 && user.sim().ticks() < 70);
}

#[test]
fn help_and_losing_the_focus_pause_the_game() {
    for input in [Input::press_of(Code::F1), Input::Unfocused] {
        let mut user = User::new();
        user.press("Tab");
        user.send(input);
        let ticks = user.sim().ticks();
        user.frames(30);
        assert_eq!(user.sim().ticks(), ticks);
        user.press("Escape");
        assert!(user.sim().ticks() > ticks);
    }
}

#[test]
fn no_key_has_two_meanings_in_one_mode() {
    for scope in [Scope::Edit, Scope::Play] {
        let bindings =
            Scope::Always.bindings().iter().chain(scope.bindings()).filter(|it| !it.1.is_empty());
        let keys: Vec<&str> = bindings.flat_map(|it| it.1.split(" or ")).collect();
        assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
    }
}

#[test]
fn shortcuts_go_by_letter_and_steering_by_place() {
    let action = |code, typed, held| {
        Action::for_key(Key::new(code, Some(typed), Stroke::Down, held), Scope::Edit)
    };
    let plain = KeyMods::default();
    let ctrl = KeyMods { ctrl: true, ..KeyMods::default() };
    assert_eq!(
        [action(Code::Y, 'z', ctrl), action(Code::W, 'z', ctrl), action(Code::Z, 'я', ctrl)],
        [Some(Action::Undo); 3]
    );
    assert_eq!(
        [action(Code::W, 'z', plain), action(Code::Key6, '-', plain)],
        [None; 2],
        "on AZERTY these steer and choose"
    );
    assert_eq!(action(Code::X, 'x', KeyMods { logo: true, ..plain }), Some(Action::Cut));
    assert_eq!(action(Code::Key8, '[', KeyMods { alt: true, ..ctrl }), None);
}

#[test]
fn travel_time_reaches_a_far_island() {
    let mut user = User::editing(
        Scene { level: meadow(2), ..Scene::new() }.ground("sand", Hex::new(69, 0).within(1)).level,
        BUILTIN_RULES,
    );
    user.app.board.answers.question.lens = Lens::TravelTime;
    user.app.board.answers.is_pinned = true;
    user.frames(600);
    assert!(user.app.board.answers.field.cost(Hex::new(69, 0)).is_some());
}

#[test]
fn the_editor_shows_what_a_unit_would_see_in_fog() {
    let scene = Scene::new().foggy().thing("door", 0, -1).ground("rock", [Hex::new(2, 0)]);
    let mut user = User::editing(scene.level.clone(), BUILTIN_RULES);
    let sim = scene.start();
    user.app.board.answers.question.lens = Lens::Sight;
    user.app.board.answers.is_pinned = true;
    user.frames(600);
    let fog = sim.fog_of(crate::logic::TeamId::PLAYER).unwrap();
    assert_eq!(
        user.app.board.answers.seen,
        Hex::ZERO.within(12).filter(|&it| fog.shows(it)).collect()
    );
}

#[test]
fn a_small_window_is_scaled_down_to_fit_the_panels() {
    let user = User::new();
    let scale =
        |width, height, display| user.app.pixels_per_point(Vec2::new(width, height), display);
    assert_eq!(
        [scale(800.0, 600.0, 1.0), scale(1920.0, 1080.0, 1.0), scale(2560.0, 1440.0, 2.0)],
        [1.0, 1.0, 2.0]
    );
    assert_eq!(
        [scale(1280.0, 700.0, 2.0), scale(600.0, 480.0, 1.0), scale(0.0, 0.0, 1.0)],
        [1.25, 0.75, 0.5]
    );
}

#[test]
fn f9_plays_the_unsaved_game_as_its_players_get_it() {
    let mut user = User::new();
    user.click_cell(2, 0);
    user.press("F9 Enter");
    assert!(
        matches!(user.app.mode, Mode::Preview(_)) && !user.sees("File") && user.sim().ticks() > 0
    );
    assert_eq!(user.sim().level().terrain_at(Hex::new(2, 0)).unwrap().name, "sand");
}

#[test]
fn a_bot_plays_the_level_again_after_each_edit_and_a_loss_can_be_watched() {
    let scene = Hex::ZERO.ring(2).fold(Scene::new(), |it, at| it.foe("brute", at.q, at.r));
    let mut user = User::editing(scene.level, &BUILTIN_RULES.replace("health = 100", "health = 9"));
    let wait = |user: &mut User, is_done: fn(&User) -> bool| {
        while !is_done(user) {
            user.frames(1);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        user.frames(2);
    };
    let has_played = |user: &User| user.app.board.answers.bot_games.report.games() == 100;
    user.click("How a bot fares");
    wait(&mut user, has_played);
    assert!(user.sees("Wins 0%") && !user.app.board.answers.bot_games.report.falls.is_empty());
    user.app
        .workspace
        .project
        .editor
        .step(|level| Ok(level.set_goal(Some(Hex::new(9, 0)))?))
        .unwrap();
    user.frames(2);
    assert!(!has_played(&user));
    wait(&mut user, has_played);
    user.click("loss");
    wait(&mut user, |user| user.app.mode.player().is_some());
    user.frames(3000);
    assert_eq!(user.sim().outcome(), Some(crate::sim::Outcome::Defeat));
}
