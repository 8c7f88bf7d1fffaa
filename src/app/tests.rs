//! A session driven by input events, with no window.

use std::fs;
use std::path::PathBuf;

use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

use super::actions::{Action, Scope};
use super::files::{Dialog, Errand, Next};
use super::input::{Input, Stroke};
use super::notices::Tone;
use super::session::Session;
use super::snapshot::{Kept, Snapshot};
use crate::formats::{self, BUILTIN_RULES};
use crate::hex::{Direction, Hex};
use crate::level::Unit;
use crate::level::tests::meadow;

const PLAIN: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
const CTRL: KeyMods = KeyMods { ctrl: true, ..PLAIN };
const SHIFT: KeyMods = KeyMods { shift: true, ..PLAIN };

struct User {
    session: Session,
    folder: tempfile::TempDir,
}

impl User {
    /// Editing a meadow with a hero and an imp, and its own rules, with sand in hand.
    fn new() -> Self {
        let (folder, mut level) = (tempfile::tempdir().unwrap(), meadow(6));
        level.set_unit(Hex::ZERO, Some(Unit::new("hero", Direction::S))).unwrap();
        level.set_unit(Hex::new(0, 3), Some(Unit::new("imp", Direction::N))).unwrap();
        level.settings.rules_file = Some("rules.toml".into());
        fs::write(folder.path().join("rules.toml"), BUILTIN_RULES).unwrap();
        let path = folder.path().join("level.toml");
        fs::write(&path, "# Mine.\n".to_owned() + &formats::level_to_toml(&level)).unwrap();
        let mut user = Self { session: Session::start(Some(&path), None).unwrap(), folder };
        user.press(KeyCode::Key3, PLAIN);
        user
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn key(&mut self, key: KeyCode, stroke: Stroke, modifiers: KeyMods) {
        self.session.take(Input::Key(key, stroke, modifiers), true, false);
    }

    fn press(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.key(key, Stroke::Down, modifiers);
        self.key(key, Stroke::Up, PLAIN);
    }

    fn mouse(&mut self, event: impl Fn(glam::Vec2) -> Input, q: i32, r: i32, is_on_map: bool) {
        let at = self.session.camera.to_screen(Hex::new(q, r).center());
        self.session.take(event(at), is_on_map, false);
    }

    fn click(&mut self, q: i32, r: i32) {
        self.mouse(press, q, r, true);
        self.mouse(release, q, r, true);
    }

    fn wait(&mut self, seconds: u32) {
        (0..60 * seconds).for_each(|_| self.session.update(1.0 / 60.0));
    }

    fn sand(&self) -> usize {
        self.session.level().cells().filter(|it| it.1.name == "sand").count()
    }

    fn error(&self) -> &str {
        &self.session.notices.0.iter().find(|it| it.tone == Tone::Error).unwrap().text
    }
}

fn press(at: glam::Vec2) -> Input {
    Input::Press(MouseButton::Left, at)
}

fn release(at: glam::Vec2) -> Input {
    Input::Release(MouseButton::Left, at)
}

#[test]
fn a_stroke_is_not_joined_across_a_panel_or_a_jump_of_the_camera() {
    let mut user = User::new();
    user.mouse(press, -5, 0, true);
    user.mouse(Input::Move, -9, 0, false);
    user.mouse(Input::Move, -5, 5, true);
    user.session.jump_to(Hex::new(60, 0).center());
    user.wait(1);
    user.mouse(release, 55, 5, true);
    assert_eq!(user.sand(), 3);
}

#[test]
fn a_click_on_a_panel_changes_nothing() {
    let mut user = User::new();
    user.mouse(press, 1, 1, false);
    user.mouse(Input::Move, 2, 2, true);
    user.mouse(release, 2, 2, true);
    assert!(!user.session.is_unsaved() && !user.session.document.editor.travel(false));
}

#[test]
fn leaving_play_brings_back_the_enemy_and_the_undo_history() {
    let mut user = User::new();
    user.click(2, 0);
    user.press(KeyCode::Tab, PLAIN);
    user.click(0, 3);
    user.wait(3);
    assert_eq!(user.session.play.as_ref().unwrap().sim().enemies_left(), 0);
    user.press(KeyCode::Tab, PLAIN);
    user.press(KeyCode::Z, CTRL);
    assert_eq!((user.sand(), user.session.level().units().count()), (0, 2));
    assert!(!user.session.is_unsaved());
}

#[test]
fn in_play_shift_paints_live_and_undo_reaches_only_those_strokes() {
    let mut user = User::new();
    user.click(2, 0);
    user.press(KeyCode::Tab, PLAIN);
    user.key(KeyCode::LeftShift, Stroke::Down, SHIFT);
    user.click(-3, 0);
    assert_eq!(user.sand(), 2);
    (0..3).for_each(|_| user.press(KeyCode::Z, CTRL));
    assert_eq!(user.sand(), 1);
    user.press(KeyCode::Y, CTRL);
    user.press(KeyCode::Tab, PLAIN);
    assert_eq!(user.sand(), 2);
}

#[test]
fn keys_held_with_ctrl_do_not_steer() {
    let mut user = User::new();
    user.press(KeyCode::Tab, PLAIN);
    user.key(KeyCode::S, Stroke::Down, CTRL);
    user.wait(1);
    assert_eq!(user.session.play.as_ref().unwrap().sim().hero().cell(), Hex::ZERO);
}

#[test]
fn no_key_has_two_meanings_in_one_mode() {
    for scope in [Scope::Edit, Scope::Play] {
        let bindings = Scope::Always.bindings().iter().chain(scope.bindings());
        let keys: Vec<&str> = bindings.flat_map(|it| it.1.split(" or ")).collect();
        assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
    }
    assert_eq!(
        Action::for_key(KeyCode::Z, KeyMods { shift: true, ..CTRL }, Scope::Edit),
        Some(Action::Redo)
    );
}

#[test]
fn saving_keeps_comments_and_quitting_asks_only_about_unsaved_work() {
    let mut user = User::new();
    user.click(2, 0);
    user.session.perform(Action::Quit);
    assert_eq!(
        (user.session.dialog.take(), user.session.has_quit),
        (Some(Dialog::Unsaved(Next::Quit)), false)
    );
    user.session.save(Some(Next::Quit));
    assert!(user.session.has_quit);
    assert!(fs::read_to_string(user.path("level.toml")).unwrap().starts_with("# Mine.\nformat"));
}

#[test]
fn a_failed_save_or_a_broken_file_leaves_the_edits_open() {
    let mut user = User::new();
    user.click(2, 0);
    user.session.run_errand(Errand::Save(Some(Next::Quit)), &user.path("gone/level.toml"));
    assert!(user.error().contains("its folder does not exist"));
    user.session.notices.0.clear();
    fs::write(user.path("broken.toml"), "format = 1\nterrains = []\nrows = [\"0,0: z\"]").unwrap();
    user.session.proceed(Next::Open(user.path("broken.toml")));
    assert!(user.error().contains("broken.toml, line 3: unknown terrain key"));
    assert!(user.sand() == 1 && user.session.is_unsaved() && !user.session.has_quit);
}

#[test]
fn a_level_changed_on_disk_is_not_overwritten_in_silence() {
    let mut user = User::new();
    user.click(2, 0);
    let theirs = formats::level_to_toml(&meadow(1));
    fs::write(user.path("level.toml"), &theirs).unwrap();
    user.wait(1);
    user.press(KeyCode::S, CTRL);
    assert!(
        user.session.has_changed_on_disk
            && matches!(user.session.dialog, Some(Dialog::Overwrite(..)))
    );
    assert_eq!(fs::read_to_string(user.path("level.toml")).unwrap(), theirs);
}

#[test]
fn saving_an_imported_map_asks_for_a_new_name() {
    let mut user = User::new();
    formats::save_level(&meadow(2), user.path("map.tmx")).unwrap();
    user.session.proceed(Next::Open(user.path("map.tmx")));
    user.press(KeyCode::S, CTRL);
    assert_eq!(user.session.dialog, Some(Dialog::Pick(Errand::Save(None), user.path("map.toml"))));
}

#[test]
fn good_rules_reload_into_the_game_and_broken_ones_leave_the_last_good() {
    let mut user = User::new();
    user.press(KeyCode::Tab, PLAIN);
    for (health, is_broken) in [("2500", false), ("-3", true), ("2500", false)] {
        let text = BUILTIN_RULES.replace("health = 100", &format!("health = {health}"));
        fs::write(user.path("rules.toml"), text).unwrap();
        user.wait(1);
        assert_eq!(
            user.session.rules.fault.as_ref().and_then(|it| it.line()),
            is_broken.then_some(10)
        );
        assert_eq!(user.session.play.as_ref().unwrap().sim().hero().max_health(), 2500);
    }
}

#[test]
fn a_snapshot_brings_back_the_level_and_the_inspectors_changes() {
    let mut user = User::new();
    user.click(2, 0);
    user.session.rules.draft.kinds[0].health = 77;
    user.session.rules.try_draft();
    let json = Kept::default().take_if_changed(&user.session).unwrap().to_json();
    let (document, rules) = serde_json::from_str::<Snapshot>(&json).unwrap().restore().unwrap();
    assert!(document.level() == user.session.level() && document.is_unsaved());
    assert!(rules.rules.hero().health == 77 && rules.is_unsaved());
}

#[test]
fn a_new_level_keeps_the_rules_that_it_was_started_with() {
    let mut user = User::new();
    let path = user.path("new.toml");
    user.session = Session::start(Some(&path), Some(&user.path("rules.toml"))).unwrap();
    user.press(KeyCode::S, CTRL);
    let level = formats::open_level(&path, None).unwrap().level;
    assert_eq!(formats::rules_path(&level, &path), Some(user.path("rules.toml")));
}
