use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::editor::{Named, Way};
use crate::formats::templates::Template;
use crate::formats::{self, BUILTIN_RULES, file};
use crate::hex::Hex;
use crate::host::platform::Store;
use crate::level::tests::meadow;

fn toughen(project: &mut Project) {
    let mut rules = project.rules().data().clone();
    rules.kinds[0].health = 77;
    project.editor.set_rules(crate::rules::Rules::new(rules).unwrap());
}

fn paint_one(project: &mut Project) {
    project
        .editor
        .step(|level| Ok(level.paint([Hex::new(9, 9)], level.terrain_named("sand"))?))
        .unwrap();
}

fn reopened(path: &Path) -> Project {
    Project::open(path, None).unwrap().0
}

fn names(paths: Vec<PathBuf>) -> Vec<String> {
    paths.iter().map(|it| file::name_of(it)).collect()
}

#[test]
fn one_save_stores_an_untitled_or_imported_level_and_its_changed_rules() {
    let folder = tempfile::tempdir().unwrap();
    formats::save_level(&meadow(2), folder.path().join("map.tmx")).unwrap();
    for (name, mut project) in
        [("a", Project::new(meadow(2), None)), ("b", reopened(&folder.path().join("map.tmx")))]
    {
        let path = folder.path().join(name).with_extension("toml");
        toughen(&mut project);
        paint_one(&mut project);
        assert_eq!(
            names(project.save(&path, None, false).unwrap()),
            [format!("{name}.toml"), format!("{name}.rules.toml")]
        );
        let again = reopened(&path);
        assert!(
            !project.is_unsaved()
                && again.level() == project.level()
                && again.rules().hero().unwrap().health == 77
        );
        assert_eq!(project.save(&path, None, false), Ok(vec![]));
    }
}

#[test]
fn rules_saved_under_a_new_name_become_the_levels() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    let old = folder.path().join("rules.toml");
    fs::write(&old, BUILTIN_RULES).unwrap();
    let mut project = Project::open(&path, Some(&old)).unwrap().0;
    project.save(&path, None, false).unwrap();
    assert_eq!(
        reopened(&path).rules_file.tracked.path,
        Some(old.clone()),
        "a new level keeps the rules that it was started with"
    );
    toughen(&mut project);
    project.save(&path, Some(&folder.path().join("hard.toml")), false).unwrap();
    assert!(
        reopened(&path).rules().hero().unwrap().health == 77
            && fs::read_to_string(old).unwrap() == BUILTIN_RULES
    );
}

#[test]
fn an_export_is_not_offered_the_imported_name_and_one_that_fails_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.tmx");
    formats::save_level(&meadow(2), &map).unwrap();
    let project = reopened(&map);
    assert_eq!(file::name_of(&project.export_suggestion("tmx")), "map.export.tmx");
    fs::create_dir(folder.path().join("out.tmx")).unwrap();
    fs::write(folder.path().join("out.tiles.png"), "mine").unwrap();
    assert!(project.export(&folder.path().join("out.tmx"), false).is_err());
    assert_eq!(fs::read(folder.path().join("out.tiles.png")).unwrap(), b"mine");
}

#[test]
fn a_template_is_saved_whole_and_never_over_another_game() {
    let folder = tempfile::tempdir().unwrap();
    for (template, result) in Template::all().take(2).zip([true, false]) {
        let mut project = Project::from_template(template).unwrap();
        let path = folder.path().join(template.first_level());
        assert_eq!((project.save(&path, None, false).is_ok(), path.exists()), (result, result));
        assert!(
            !result
                || reopened(&path).bundle() == Project::from_template(template).unwrap().bundle()
        );
    }
}

#[test]
fn a_file_that_another_program_changes_is_reloaded_unless_there_are_edits_here() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    formats::save_level(&meadow(1), &path).unwrap();
    let mut project = reopened(&path);
    formats::save_level(&meadow(2), &path).unwrap();
    assert_eq!(
        (project.poll(), project.level().cell_count(), project.is_unsaved()),
        (Some("Level reloaded."), 19, false)
    );
    paint_one(&mut project);
    formats::save_level(&meadow(3), &path).unwrap();
    assert_eq!(
        (project.poll(), project.save(&path, None, false)),
        (None, Err(SaveError::WouldOverwrite(path)))
    );
}

#[test]
fn a_failed_autosave_is_tried_again_and_brings_back_the_level_and_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store { folder: Some(folder.path().to_owned()) };
    let mut project = Project::new(meadow(2), None);
    toughen(&mut project);
    paint_one(&mut project);
    fs::write(folder.path().join("autosave"), "in the way").unwrap();
    let mut autosave = Autosave::new(&store);
    for (now, fails) in [(0.0, true), (100.0, true), (200.0, false)] {
        if !fails {
            fs::remove_file(folder.path().join("autosave")).unwrap();
        }
        autosave.serve(&mut project, now, false);
        autosave.finish();
        assert_eq!(autosave.fault.is_some(), fails);
    }
    assert_eq!(Autosave::new(&store).on_offer(), None, "its window is still open");
    drop(autosave);
    let recovered = Autosave::new(&store).recover().unwrap().unwrap();
    assert!(recovered.level() == project.level() && recovered.rules() == project.rules());
    assert!(
        recovered.is_level_unsaved(recovered.editor.open_id()) && recovered.are_rules_unsaved()
    );
}

/// Each file's name and text.
fn contents(folder: &Path) -> Vec<(String, String)> {
    file::list(folder)
        .iter()
        .map(|it| (file::name_of(it), fs::read_to_string(it).unwrap_or_default()))
        .collect()
}

/// Three levels, of which the second has a door back to the first, and a level of another game.
fn small_game() -> (tempfile::TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    let level = |rest: &str| {
        format!(
            "format = 3\nterrains = []\nrows = []\nrules = \"rules.toml\"\nunits = [{{ kind = \"imp\", at = [1, 0] }}]\n{rest}"
        )
    };
    let door = "[[trigger]]\nwhen = \"imp dies\"\ndo = [\"add 1 to coins\", \"travel to porch in a.toml\"]";
    for (name, text) in [
        (
            "a.toml",
            "# The first.\n".to_owned()
                + &level("next = \"b.toml\"\nareas = [{ name = \"porch\", cells = [[0, 0]] }]"),
        ),
        ("b.toml", level(&format!("next = \"c.toml\"\n{door}"))),
        ("c.toml", level("")),
        ("other.toml", "format = 3\nterrains = []\nrows = []".into()),
        ("rules.toml", BUILTIN_RULES.into()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let project = reopened(&folder.path().join("b.toml"));
    (folder, project)
}

fn order(project: &Project) -> Vec<&str> {
    project.level_list().iter().map(|row| project.name_of(row.id)).collect()
}

fn id(project: &Project, name: &str) -> crate::editor::LevelId {
    project.id_at(&project.path_of(name)).unwrap()
}

fn save(project: &mut Project) -> Vec<String> {
    names(project.save(&project.own_file().unwrap(), None, false).unwrap())
}

#[test]
fn any_level_opens_its_whole_game_which_is_exported_from_its_first() {
    let (folder, project) = small_game();
    assert_eq!(
        (order(&project), project.name()),
        (vec!["a.toml", "b.toml", "c.toml"], "b.toml".into())
    );
    assert_eq!(project.bundle().unwrap().first, "a.toml");
    assert_eq!(reopened(&folder.path().join("other.toml")).level_count(), 1);
    assert_eq!(reopened(folder.path()).name(), "a.toml");
}

#[test]
fn edits_are_kept_as_levels_are_opened_and_undo_opens_the_level_that_it_changes() {
    let (_folder, mut project) = small_game();
    project.editor.step(|level| Ok(level.set_goal(Some(Hex::ZERO))?)).unwrap();
    project.editor.open_level(id(&project, "c.toml"));
    assert!(
        project.is_level_unsaved(id(&project, "b.toml"))
            && !project.is_level_unsaved(id(&project, "c.toml"))
    );
    assert_eq!(save(&mut project), ["b.toml"]);
    assert!(project.editor.go(Way::Undo));
    assert_eq!((project.name(), project.level().goal()), ("b.toml".into(), None));
}

#[test]
fn renaming_a_kind_a_counter_an_area_or_a_level_reaches_every_file_and_is_one_step() {
    let (folder, mut project) = small_game();
    let before = project.bundle().unwrap();
    let imp = project.rules().kind_id("imp").unwrap();
    project.rename(Named::Kind(imp), "goblin").unwrap();
    project.rename(Named::RulesCounter(1), "gold").unwrap();
    project.editor.open_level(id(&project, "a.toml"));
    project.rename(Named::Area(0), "steps").unwrap();
    project.rename_level(id(&project, "a.toml"), " the gate ").unwrap();
    save(&mut project);
    let files = contents(folder.path());
    assert_eq!(
        Vec::from_iter(files.iter().map(|it| &*it.0)),
        ["b.toml", "c.toml", "other.toml", "rules.toml", "the gate.toml"]
    );
    assert!(
        files[0].1.contains("travel to steps in the gate.toml")
            && files[0].1.contains("add 1 to gold")
    );
    assert!(files[1].1.contains("goblin") && files[4].1.starts_with("# The first."));

    for _ in 0..4 {
        assert!(project.editor.go(Way::Undo));
    }
    save(&mut project);
    assert_eq!(reopened(&folder.path().join("c.toml")).bundle().unwrap(), before);
    assert!(!folder.path().join("the gate.toml").exists());
}

#[test]
fn a_level_cannot_take_a_name_that_would_lose_a_file() {
    let (_folder, mut project) = small_game();
    for name in ["A", "other", "rules", "../up", "a:b", "", ".hidden"] {
        assert!(project.rename_level(id(&project, "b.toml"), name).is_err(), "{name}");
    }
}

#[test]
fn levels_are_added_copied_moved_and_deleted_with_their_links() {
    let (folder, mut project) = small_game();
    project.add_level(NewLevel::Sequel).unwrap();
    project.add_level(NewLevel::Copy).unwrap();
    project.add_level(NewLevel::Room).unwrap();
    assert_eq!(
        order(&project),
        ["a.toml", "b.toml", "level2.toml", "level3.toml", "c.toml", "room.toml"]
    );
    project.move_later(id(&project, "a.toml")).unwrap();
    project.delete_level(id(&project, "level2.toml")).unwrap();
    project.delete_level(id(&project, "c.toml")).unwrap();
    save(&mut project);
    let again = reopened(&folder.path().join("room.toml"));
    assert_eq!(order(&again), ["b.toml", "a.toml", "level3.toml", "room.toml"]);
    assert!(!folder.path().join("c.toml").exists() && !again.level_list()[3].is_reached);
}

#[test]
fn a_second_level_of_an_untitled_game_shares_one_rules_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut project = Project::new(meadow(2), None);
    project.add_level(NewLevel::Sequel).unwrap();
    toughen(&mut project);
    assert_eq!(
        names(project.save(&folder.path().join("one.toml"), None, false).unwrap()),
        ["one.toml", "level2.toml", "rules.toml"]
    );
    let again = reopened(&folder.path().join("level2.toml"));
    assert_eq!(
        (order(&again), again.rules().hero().unwrap().health),
        (vec!["one.toml", "level2.toml"], 77)
    );
    assert!(!project.is_unsaved());
}

#[test]
fn a_save_that_cannot_write_one_file_changes_none() {
    let (folder, mut project) = small_game();
    project.rename(Named::Kind(project.rules().kind_id("imp").unwrap()), "goblin").unwrap();
    project.rename_level(id(&project, "a.toml"), "gate").unwrap();
    let mut read_only = fs::metadata(folder.path().join("rules.toml")).unwrap().permissions();
    read_only.set_readonly(true);
    fs::set_permissions(folder.path().join("rules.toml"), read_only).unwrap();
    let before = contents(folder.path());
    assert!(project.save(&project.own_file().unwrap(), None, false).is_err());
    assert!(contents(folder.path()) == before && project.is_unsaved());
}

#[test]
fn save_as_copies_a_whole_game_and_leaves_the_old_one() {
    let (folder, mut project) = small_game();
    let before = contents(folder.path());
    let elsewhere = tempfile::tempdir().unwrap();
    project.save(&elsewhere.path().join("start.toml"), None, false).unwrap();
    assert_eq!(order(&reopened(elsewhere.path())), ["start.toml", "b.toml", "c.toml"]);
    assert!(
        contents(folder.path()) == before
            && fs::read_to_string(elsewhere.path().join("b.toml"))
                .unwrap()
                .contains("in start.toml")
    );
}

#[test]
fn a_game_in_a_zip_is_edited_there_and_holds_its_own_art() {
    let (folder, _) = small_game();
    let files = contents(folder.path())
        .into_iter()
        .map(|(name, text)| (PathBuf::from(name), text.into_bytes()));
    let zip = folder.path().join("game.zip");
    fs::write(&zip, formats::archive::pack(&files.collect()).unwrap()).unwrap();
    let mut project = reopened(&zip);
    toughen(&mut project);
    save(&mut project);
    assert_eq!(
        (reopened(&zip).level_count(), reopened(&zip).rules().hero().unwrap().health),
        (3, 77)
    );

    let picture = folder.path().join("tree.png");
    let copies = ["oak", "oak", "elm"].map(|bytes| {
        fs::write(&picture, bytes).unwrap();
        project.bring_in(std::slice::from_ref(&picture)).unwrap().remove(0)
    });
    assert_eq!(copies, ["art/tree.png", "art/tree.png", "art2/tree.png"].map(|it| zip.join(it)));
    assert!(project.export(&zip, false).is_err());
}

#[test]
fn the_problems_list_is_check_of_the_whole_game() {
    let (folder, mut project) = small_game();
    let mut check = GameCheck::default();
    for change in [0, 1, 2] {
        match change {
            1 => project
                .editor
                .step(|level| {
                    level.story_mut().next = "gone.toml".into();
                    Ok(())
                })
                .unwrap(),
            2 => project
                .editor
                .step(|level| {
                    level.art_mut().music = "gone.ogg".into();
                    Ok(())
                })
                .unwrap(),
            _ => {}
        }
        check.update(&project, &|| true);
        save(&mut project);
        let game =
            crate::ship::WholeGame::open(&folder.path().join("a.toml"), None, &file::read_text)
                .unwrap();
        let expected = game.problems(vec![]);
        assert!(!expected.is_empty());
        for (level, problem) in expected {
            assert!(
                check
                    .problems
                    .iter()
                    .any(|it| it.level == level && it.problem.subject == problem.subject),
                "{problem}"
            );
        }
    }
}

#[test]
fn the_autosave_brings_back_every_level_that_was_changed_added_or_deleted() {
    let (folder, mut project) = small_game();
    let store = Store { folder: Some(folder.path().join("data")) };
    project.add_level(NewLevel::Copy).unwrap();
    project.delete_level(id(&project, "c.toml")).unwrap();
    let mut autosave = Autosave::new(&store);
    autosave.serve(&mut project, 0.0, false);
    autosave.finish();
    drop(autosave);
    let mut recovered = Autosave::new(&store).recover().unwrap().unwrap();
    assert_eq!((recovered.bundle(), recovered.name()), (project.bundle(), project.name()));
    save(&mut recovered);
    assert!(!folder.path().join("c.toml").exists() && folder.path().join("b2.toml").exists());
}

#[test]
fn the_autosaves_of_formats_1_and_2_are_recovered() {
    let level = "format = 2\nterrains = []\nrows = []\nrules = \"rules.toml\"\nnext = \"two.toml\"";
    let changed = BUILTIN_RULES.replace("health = 100", "health = 77");
    let first = serde_json::json!({ "path": null, "stamp": null, "comments": "", "level": "format = 1\nterrains = []\nrows = []", "rules_path": null, "rules": changed });
    let second = serde_json::json!({
        "path": null, "stamp": null, "comments": "# Mine.\n", "level": level, "rules_path": null, "rules": changed,
        "is_level_saved": false, "saved_rules": [BUILTIN_RULES, null], "working_name": "one.toml",
        "companions": [["two.toml", "format = 2\nterrains = []\nrows = []\nrules = \"rules.toml\""], ["win.script", "end"]],
    });
    for (old, levels) in [(first, 1), (second, 2)] {
        let project = snapshot::Snapshot::from_json(&old.to_string()).unwrap().restore().unwrap();
        assert_eq!(
            (project.level_count(), project.rules().hero().unwrap().health, project.is_unsaved()),
            (levels, 77, true)
        );
    }
}
