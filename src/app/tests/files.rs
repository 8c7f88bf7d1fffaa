//! The questions that keep work from being lost.

use super::*;
use crate::app::window::Program;

#[test]
fn saving_keeps_comments_and_quitting_asks_only_about_unsaved_work() {
    let mut user = User::new();
    user.click_cell(2, 0);
    user.app.ask_to_quit();
    user.frames(3);
    assert!(user.sees("Save level.toml first?") && !user.app.has_quit());
    user.press("Enter");
    assert!(user.app.has_quit() && user.file("level.toml").starts_with("# Mine.\nformat"));
}

#[test]
fn a_failed_save_or_a_broken_file_leaves_the_edits_open() {
    let mut user = User::new();
    user.click_cell(2, 0);
    user.app.workspace.finish(
        FileTask::Save(Some(Next::Quit)),
        &user.path("gone/level.toml"),
        false,
    );
    fs::write(user.path("broken.toml"), "format = 1\nterrains = []\nrows = [\"0,0: z\"]").unwrap();
    user.app.workspace.proceed(Next::Open(user.path("broken.toml")));
    user.frames(3);
    assert!(
        user.sees("its folder does not exist")
            && user.sees("broken.toml, line 3: unknown terrain key")
    );
    assert!(user.sand() == 1 && user.app.workspace.project.is_unsaved() && !user.app.has_quit());
}

#[test]
fn a_level_changed_on_disk_is_not_overwritten_in_silence() {
    let mut user = User::new();
    let theirs = formats::level_to_toml(&meadow(1));
    user.click_cell(2, 0);
    fs::write(user.path("level.toml"), &theirs).unwrap();
    user.press("Ctrl+S");
    assert!(user.sees("Overwrite level.toml?") && user.file("level.toml") == theirs);
    user.click("Overwrite");
    assert!(!user.app.workspace.project.is_unsaved() && user.file("level.toml") != theirs);
}

#[test]
fn if_the_open_file_is_deleted_quitting_asks() {
    let mut user = User::new();
    fs::remove_file(user.path("level.toml")).unwrap();
    user.app.ask_to_quit();
    user.frames(30);
    assert!(!user.app.has_quit() && user.sees("level.toml is no longer there"));
}

#[test]
fn saving_an_imported_map_asks_for_a_new_name() {
    let mut user = User::new();
    formats::save_level(&meadow(2), user.path("map.tmx")).unwrap();
    user.app.workspace.proceed(Next::Open(user.path("map.tmx")));
    user.app.workspace.save(None);
    assert_eq!(
        user.app.workspace.dialog,
        Some(Dialog::Pick(FileTask::Save(None), user.path("map.toml")))
    );
}

#[test]
fn good_rules_and_triggers_reload_into_the_game_and_broken_ones_leave_the_last_good() {
    let mut user = User::new();
    user.press("Tab");
    for (health, is_broken) in [("2500", false), ("-3", true), ("2500", false)] {
        fs::write(
            user.path("rules.toml"),
            BUILTIN_RULES.replace("health = 100", &format!("health = {health}")),
        )
        .unwrap();
        user.frames(20);
        assert_eq!(
            (user.sees("rules.toml, line 11"), user.sim().hero().max_health()),
            (is_broken, 2500)
        );
    }
    let trigger = "[[trigger]]\nwhen = \"after 0.1 seconds\"\ndo = [\"add 3 to keys\"]";
    fs::write(
        user.path("level.toml"),
        user.file("level.toml").replace("format = 1", "format = 2") + trigger,
    )
    .unwrap();
    user.frames(30);
    assert!(crate::sim::tests::counter(user.sim(), "keys") == 3 && user.sim().ticks() > 80);
}

#[test]
fn discarding_the_only_autosave_asks_first() {
    let mut user = User::new();
    fs::create_dir_all(user.path("data/autosave")).unwrap();
    let copy = serde_json::json!({ "comments": "", "level": formats::level_to_toml(&meadow(1)) });
    fs::write(user.path("data/autosave/1.json"), copy.to_string()).unwrap();
    user.app.workspace.autosave = crate::project::Autosave::new(&crate::host::platform::Store {
        folder: Some(user.path("data")),
    });
    user.frames(3);
    user.click("Discard it…");
    user.press("Enter Escape");
    assert!(user.path("data/autosave/1.json").exists());
    user.click("Discard it… > Discard it for good");
    assert!(!user.path("data/autosave/1.json").exists());
}

#[test]
fn a_second_level_is_made_from_the_first_and_played_into() {
    let mut user = User::new();
    user.press("F2");
    user.click("Make one");
    assert_eq!(user.level().cell_count(), 0);
    user.click_cell(0, 0);
    user.press("Ctrl+S");
    assert!(user.file("level.toml").contains("next = \"level2.toml\""));
    assert!(user.file("level2.toml").contains("rules = \"rules.toml\""));
    user.app.workspace.proceed(Next::Open(user.path("level.toml")));
    user.frames(3);
    user.press("Tab");
    user.click_cell(0, 3);
    user.frames(200);
    user.press("Enter");
    assert_eq!((user.sim().level().cell_count(), user.sim().outcome()), (1, None));
}

#[test]
fn file_new_offers_each_template() {
    let mut user = User::new();
    user.click("File > New > tower defence");
    assert!(!user.level().story().for_sale.is_empty() && user.sees("ready to play"));
}
