use super::*;
use crate::media::tests::{save, sheet, solid};

fn drop_on(user: &mut User, text: &str, name: &str) {
    let at = user.find(text);
    user.app.drop_files(&[user.path(name)], Some(at));
    user.frames(3);
}

#[test]
fn a_picture_dropped_on_a_swatch_is_in_the_game_and_follows_its_file() {
    let mut user = User::new();
    save(&user.path("art/dune.png"), &sheet([30, 26], 1, 1, 0));
    drop_on(&mut user, "sand", "art/dune.png");
    user.press("Ctrl+S Tab");
    for key in [
        "picture = \"art/dune.png\"",
        "tile_size = [30, 26]",
        "top = \"pointy\"",
        "pixel_art = true",
    ] {
        assert!(user.file("level.toml").contains(key), "{key}");
    }
    save(&user.path("art/dune.png"), &solid(31, 9, [1, 2, 3]));
    user.frames(30);
    assert_eq!(
        user.app.workspace.media.library.all_tiles().next().unwrap().frames[0].bitmap.width,
        31
    );
    fs::write(user.path("art/dune.png"), "half saved").unwrap();
    user.frames(60);
    assert_eq!(
        user.app
            .workspace
            .notices
            .0
            .iter()
            .filter(|it| it.text.contains("dune.png: not a PNG"))
            .count(),
        1
    );
}

#[test]
fn a_sheet_or_a_folder_fills_the_palette_and_a_sprite_goes_on_its_kind() {
    let mut user = User::new();
    save(&user.path("sheet.png"), &sheet([60, 70], 3, 2, 2));
    drop_on(&mut user, "TERRAINS", "sheet.png");
    user.click("Add 6 tiles (Enter)");
    for name in &["more/lava.png", "more/Grass.png"] {
        save(&user.path(name), &sheet([60, 70], 1, 1, 0));
    }
    drop_on(&mut user, "TERRAINS", "more");
    let pictured =
        user.level().terrains().filter(|it| !it.1.pictures.is_empty()).map(|it| &*it.1.name);
    assert_eq!(
        Vec::from_iter(pictured).join(","),
        "grass,sheet 1,sheet 2,sheet 3,sheet 4,sheet 5,sheet 6,lava"
    );
    save(&user.path("walker.png"), &sheet([16, 16], 4, 5, 0));
    user.press("U");
    drop_on(&mut user, "imp", "walker.png");
    user.press("Ctrl+S");
    let rules = formats::rules_from_toml(&user.file("rules.toml")).unwrap();
    assert_eq!(
        rules.kind_named("imp").unwrap().sprite.as_ref().unwrap().frame_size,
        Some([16, 16])
    );
    assert!(user.app.workspace.media.library.sprites["walker.png"][0].1.has("attack_left"));
}

#[test]
fn a_layer_is_scattered_on_locked_reordered_and_undone() {
    let mut user = User::new();
    save(&user.path("bush.png"), &solid(9, 9, [0, 99, 0]));
    user.press("F2");
    user.click("Art");
    drop_on(&mut user, "Scatter", "bush.png");
    user.click("Paint");
    user.app.board.toolbox.radius = 5;
    user.app.board.toolbox.sprinkle.percent = 30;
    let counts =
        |user: &User| Vec::from_iter(user.level().art().layers.iter().map(|it| it.cells.len()));
    user.click_cell(0, 0);
    let [scattered @ 15..=40] = counts(&user)[..] else { panic!("{:?}", counts(&user)) };
    user.click("Lock");
    user.click_cell(0, 0);
    assert!(user.sees("is locked") && user.sand() == 0);
    user.click("+ layer > ⏶");
    assert_eq!(counts(&user), [0, scattered]);
    user.press("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(counts(&user), [0]);
}
