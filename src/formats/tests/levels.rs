use super::*;

const SMALL: &str = r##"format = 1
terrains = [{ key = "g", name = "grass", color = "#8cc063", walk = 3 }]
units = [{ kind = "hero", at = [0, 0] }]
rows = ["0,0: g g . g"]
"##;

#[test]
fn the_built_in_levels_are_sound_and_save_to_the_same_bytes() {
    for (name, text) in BUILTIN_LEVELS {
        let level = level_from_toml(text).unwrap();
        assert_eq!(crate::editor::check(&level, &builtin_rules()), [], "{name}");
        assert_eq!(level_to_toml(&level), text.replace("\r\n", "\n"), "{name}");
    }
}

#[test]
fn a_row_is_one_run_from_west_to_east_across_chunks() {
    let text = level_to_toml(&meadow(70));
    assert!(!text.contains('|') && !text.contains(" . "));
}

#[test]
fn painting_one_cell_changes_one_line() {
    let mut rng = fastrand::Rng::with_seed(8);
    let mut level = Island::new(2, 25).generate(&builtin_rules());
    for _ in 0..200 {
        let before = level_to_toml(&level);
        level.paint([random_cell(&mut rng, 40)], random_terrain(&mut rng)).unwrap();
        let after = level_to_toml(&level);
        for (one, other) in [(&before, &after), (&after, &before)] {
            assert!(one.lines().filter(|line| !other.lines().any(|it| it == *line)).count() <= 1);
        }
        assert!(level_from_toml(&after).unwrap() == level);
    }
}

#[test]
fn ordinary_variations_give_the_same_level() {
    let typed = SMALL
        .replace("0,0: g g . g", " 0, 0 :G  g\\t. G ")
        .replace("8cc063", "8CC063")
        .replace("= 3", "= 3.0");
    for text in variations(SMALL).into_iter().chain([typed]) {
        assert_eq!(level_from_toml(&text), level_from_toml(SMALL));
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let faults = [
        ("format = 1", "format = 4", "line 1: this level is in format 4, from a newer hexisle"),
        ("walk = 3", "walk = 0", "line 2: a cost is a whole number from 1 to 255"),
        ("walk", "wlak", "line 2: unknown key `wlak`: the nearest is `walk`"),
        ("[0, 0]", "[0, 99999999]", "16,777,216"),
        (". g", ". z", "line 4: unknown terrain key \"z\" at 3,-1"),
        (". g", ". g | 0,0: g", "line 4: the run from 0,0 covers a cell"),
        ("0,0:", "16777215,0:", "16,777,216"),
    ];
    for (good, bad, words) in faults {
        assert_refused(level_from_toml(&SMALL.replace(good, bad)), words);
    }
    assert_refused(level_from_toml(&format!("{SMALL}x = {}", "[".repeat(100_000))), "line 5");
}

#[test]
fn a_level_that_is_cut_off_anywhere_is_refused() {
    let text = level_to_toml(&meadow(1));
    assert!((0..text.trim_end().len()).all(|end| level_from_toml(&text[..end]).is_err()));
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Île au trésor.TOML");
    save_level(&meadow(1), &path).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_refused(save_level(&meadow(2), &path), "read-only");
    assert_eq!(open_level(&path, None).unwrap().level, meadow(1));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_past_the_size_limit_or_not_text_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    fs::File::create(&path).unwrap().set_len(257 << 20).unwrap();
    assert_refused(open_level(&path, None), "256 MiB");
    fs::write(&path, b"format = 1\n# \xe9").unwrap();
    assert_refused(open_level(&path, None), "level.toml, line 2: not UTF-8");
}

#[test]
fn a_persons_comments_are_found_wherever_they_are_and_the_legend_is_not() {
    let text = level_to_toml(&meadow(1)).replace("sea_cost = 4", "# One\nsea_cost = 4 # two");
    assert_eq!(comments_in(&format!("\u{feff}{text}")), "# One\n# two\n");
}

/// Fuzzing found these, which an older TOML parser panicked on.
#[test]
fn a_table_under_a_broken_value_is_an_error() {
    for text in ["==\r[.", "=={\n."] {
        assert_refused(level_from_toml(text), "line 1");
        assert_refused(rules_from_toml(text), "line 1");
    }
}
