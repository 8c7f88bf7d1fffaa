//! A player's progress, through the designer's updates and the player's own slips.

use std::fs;

use super::*;

struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn store(&self) -> Store {
        Store { folder: Some(self.0.path().to_owned()) }
    }

    fn open(&self, scenes: &[(&str, Scene)]) -> Table {
        Table::open(files_of(scenes), self.store())
    }

    /// With 7 of `n` from the first level, two cells into the second.
    fn with_a_saved_game() -> Self {
        let home = Self::new();
        let mut table = home.open(&game());
        table.press(Press::Play);
        table.settle();
        table.click(0, 1);
        table.wait(120);
        table.press(Press::NextLevel);
        table.settle();
        table.click(2, 0);
        table.wait(120);
        table.game.keep();
        home
    }

    fn continued(&self, scenes: &[(&str, Scene)]) -> Table {
        let mut table = self.open(scenes);
        table.press(Press::Continue);
        table
    }
}

fn game() -> Vec<(&'static str, Scene)> {
    let level = |title: &str, next: &str| {
        Scene::plain().story(|it| (it.title, it.next) = (title.into(), next.into()))
    };
    vec![
        ("a.toml", level("The gate", "b.toml").once("hero enters 0,1", "", "set n to 7;win")),
        (
            "b.toml",
            level("The yard", "c.toml").ground("sand", [Hex::new(3, 3)]).once(
                "hero enters 5,5",
                "",
                "say Helo;win",
            ),
        ),
        ("c.toml", level("The hall", "").ground("road", [Hex::new(4, 4)])),
    ]
}

fn updated(change: impl FnOnce(&mut Vec<(&'static str, Scene)>)) -> Vec<(&'static str, Scene)> {
    let mut scenes = game();
    change(&mut scenes);
    scenes
}

#[track_caller]
fn assert_is_at(table: &Table, title: &str, q: i32) {
    let sim = table.sim();
    assert_eq!(
        (&*sim.level().story().title, sim.counter("n"), sim.hero().cell()),
        (title, Some(7), Hex::new(q, 0))
    );
}

#[test]
fn the_title_says_where_continue_leads_and_continue_simply_goes_on() {
    let home = Home::with_a_saved_game();
    assert!(home.open(&game()).says("The yard"));
    let table = home.continued(&game());
    assert_is_at(&table, "The yard", 2);
    assert_eq!(table.player().state(), "playing");
}

#[test]
fn progress_survives_a_mended_typo_new_rules_a_changed_later_level_and_a_renamed_one() {
    let typo = updated(|it| {
        it[1].1 = it[1].1.clone().story(|it| it.triggers.clear()).once(
            "hero enters 5,5",
            "",
            "say Hello;win",
        )
    });
    let rules = updated(|it| it[0].1.rules.kinds[1].health = 3);
    let later = updated(|it| it[2].1 = it[2].1.clone().foe("imp", 3, 0));
    let renamed = updated(|it| {
        it[0].1.level.story_mut().next = "yard.toml".into();
        it[1].0 = "yard.toml";
    });
    let first_renamed = updated(|it| it[0].0 = "gate.toml");
    for scenes in [typo, rules, later, renamed, first_renamed] {
        assert_is_at(&Home::with_a_saved_game().continued(&scenes), "The yard", 2);
    }
}

#[test]
fn a_level_that_has_been_repainted_or_taken_out_starts_again_with_a_word_of_explanation() {
    let repainted = updated(|it| it[1].1 = it[1].1.clone().ground("rock", [Hex::new(2, 0)]));
    let table = Home::with_a_saved_game().continued(&repainted);
    assert_is_at(&table, "The yard", 0);
    assert!(table.says("has been updated"));

    let taken_out = updated(|it| {
        it.truncate(1);
        it[0].1.level.story_mut().next.clear();
    });
    let table = Home::with_a_saved_game().continued(&taken_out);
    assert_is_at(&table, "The gate", 0);
    assert!(table.says("no longer in it"));
}

#[test]
fn restart_and_new_game_ask_first() {
    let home = Home::with_a_saved_game();
    let mut table = home.open(&game());
    table.press(Press::NewGame);
    assert!(table.offers(Press::Confirm));
    table.press(Press::Back);
    table.press(Press::Continue);
    table.press(Press::Pause);
    table.press(Press::Restart);
    assert_is_at(&table, "The yard", 2);
    table.press(Press::Confirm);
    assert_is_at(&table, "The yard", 0);
}

#[test]
fn an_older_window_does_not_overwrite_a_newer_save() {
    let home = Home::with_a_saved_game();
    let mut older = home.continued(&game());
    let mut newer = home.continued(&game());
    for (table, q) in [(&mut newer, 4), (&mut older, 1)] {
        table.settle();
        table.click(q, 0);
        table.wait(150);
        table.game.keep();
    }
    older.wait(2);
    assert!(older.says("Another window"));
    assert_is_at(&home.continued(&game()), "The yard", 4);
}

#[test]
fn a_save_that_cannot_be_read_is_put_aside_and_a_store_that_cannot_be_written_says_so() {
    let home = Home::with_a_saved_game();
    let save =
        home.0.path().join(home.store().keys().iter().find(|it| it.starts_with("save-")).unwrap());
    fs::write(&save, "{ half").unwrap();
    let mut table = home.open(&game());
    assert!(table.says("cannot be read"));
    table.press(table.player().hud.main.unwrap());
    if table.offers(Press::Confirm) {
        table.press(Press::Confirm);
    }
    table.wait(200);
    assert!(home.store().keys().iter().any(|it| home.store().load(it).unwrap() == "{ half"));

    let mut table =
        Table::open(files_of(&game()), Store { folder: Some(save.join("inside a file")) });
    table.press(Press::Play);
    table.wait(20);
    assert!(table.says("cannot be saved"));
}

#[test]
fn a_long_game_is_continued_without_being_played_again() {
    let home = Home::new();
    let scenes = [(
        "a.toml",
        Scene::plain().in_pace(Pace::RealTime).always("every 1 second", "", "add 1 to n"),
    )];
    let mut table = home.open(&scenes);
    table.press(Press::Play);
    table.settle();
    table.click(2, 0);
    table.wait(90 * 60);
    table.game.keep();
    let table = home.continued(&scenes);
    assert!(
        table.sim().ticks() < 60
            && table.sim().counter("n") == Some(90)
            && table.sim().hero().cell() == Hex::new(2, 0)
    );
}

#[test]
fn a_game_that_format_2_saved_is_continued_in_the_newest_edition() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/saved-game-2");
    let home = Home::new();
    let name = "game-3ceeaa9024bb8eec.replay";
    fs::copy(sample.join(name), home.0.path().join(name)).unwrap();
    let files = Files::from(
        ["first.toml", "second.toml"]
            .map(|it| (it.into(), fs::read_to_string(sample.join(it)).unwrap())),
    );
    for _visit in 0..2 {
        let mut table = Table::open(files.clone(), home.store());
        table.press(Press::Continue);
        table.wait(60);
        assert_eq!(
            (table.player().state(), table.player().level_path()),
            ("playing", Path::new("second.toml"))
        );
        assert_eq!(
            (table.sim().counter("coins"), table.sim().level_start().edition),
            (Some(2), crate::sim::Edition::NEWEST)
        );
        table.game.keep();
    }
}

#[test]
fn a_game_that_was_saved_in_format_3_goes_on() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/saved-game-3");
    let home = Home::new();
    let mut files = Files::new();
    for path in crate::formats::file::list(&sample) {
        let name = crate::formats::file::name_of(&path);
        fs::copy(&path, home.0.path().join(&name)).unwrap();
        files.push((name, fs::read_to_string(path).unwrap()));
    }
    let mut table = Table::open(files, home.store());
    table.press(Press::Continue);
    assert_eq!(
        (table.player().state(), table.player().level_path()),
        ("playing", Path::new("b.toml"))
    );
    assert_eq!((counter(table.sim(), "n"), table.sim().hero().cell()), (7, Hex::new(2, 0)));
}

#[test]
fn the_title_screen_lists_the_levels_that_have_been_reached() {
    let scenes = updated(|it| it[0].1.rules.game.can_choose_level = true);
    let mut table = Home::with_a_saved_game().open(&scenes);
    table.press(Press::ShowLevels);
    assert!(table.says("The gate") && table.says("The yard") && !table.says("The hall"));
}
