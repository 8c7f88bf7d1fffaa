use std::fs;
use std::path::{Path, PathBuf};

use super::*;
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
        [("a", Project::new(meadow(2))), ("b", reopened(&folder.path().join("map.tmx")))]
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
        reopened(&path).rules_file.path,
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
    let mut project = Project::new(meadow(2));
    toughen(&mut project);
    paint_one(&mut project);
    fs::write(folder.path().join("autosave"), "in the way").unwrap();
    let mut autosave = Autosave::new(&store);
    for (now, fails) in [(0.0, true), (100.0, true), (200.0, false)] {
        if !fails {
            fs::remove_file(folder.path().join("autosave")).unwrap();
        }
        autosave.serve(&project, now);
        autosave.finish();
        assert_eq!(autosave.fault.is_some(), fails);
    }
    assert_eq!(Autosave::new(&store).on_offer(), None, "its window is still open");
    drop(autosave);
    let recovered = Autosave::new(&store).recover().unwrap().unwrap();
    assert!(recovered.level() == project.level() && recovered.rules() == project.rules());
    assert!(recovered.is_level_unsaved() && recovered.are_rules_unsaved());
}
