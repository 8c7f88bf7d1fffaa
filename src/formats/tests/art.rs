use std::sync::Arc;

use super::*;
use crate::formats::media::Loader;
use crate::level::{Layer, Picture, TerrainId, Tile};
use crate::media::tests::{save, sheet, solid};
use crate::media::{Act, Home};

const LEVEL: &str = r##"format = 2
tile_size = [20, 20]
pixel_art = true
terrains = [
  { key = "g", name = "grass", color = "#8cc063", walk = 3, picture = ['Art\A.PNG', { file = "art/b.png", rect = [0, 0, 20, 20] }] },
  { key = "t", name = "tower", color = "#8cc063", picture = "art/tall.png" },
]
tiles = [{ picture = { file = "art/a.png", flip_x = true, ms = 100, then = [{ file = "art/b.png", ms = 50 }] } }]
rows = ["0,0: g g g g g g g g", "0,1: t"]

[[layer]]
name = "props"
opacity = 0.5
decals = [{ tile = 1, at = [200, 10], size = [20, 20] }]
rows = ["6,-3: 1"]
"##;

fn folder_with_art() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, height, color) in
        [("a", 20, [200, 0, 0]), ("b", 20, [0, 200, 0]), ("tall", 40, [0, 0, 200])]
    {
        save(&folder.path().join(format!("art/{name}.png")), &solid(20, height, color));
    }
    folder
}

fn load(level: &Level, rules: &Rules, folder: &Path) -> Loader {
    Loader::of(level, rules, &Home::new(&folder.join("level.toml"), None), Source::DISK)
}

fn drawn(level: &Level, folder: &Path) -> image::RgbaImage {
    let loader = load(level, &builtin_rules(), folder);
    assert_eq!(loader.faults, []);
    image::load_from_memory(&bare::draw(level, &loader.library).unwrap()).unwrap().into_rgba8()
}

fn with_sprite(sprite: &str) -> Rules {
    rules_from_toml(&format!("format = 2\n[[thing]]\nname = \"jar\"\nsprite = {sprite}")).unwrap()
}

#[test]
fn art_comes_back_from_its_file_and_painting_a_layer_changes_one_line() {
    let mut level = level_from_toml(LEVEL).unwrap();
    let text = level_to_toml(&level);
    for text in &variations(&text) {
        assert_eq!(level_from_toml(text).unwrap(), level);
    }
    level.art_mut().layers[0]
        .cells
        .set_all([(Hex::new(2, -1), Some(TerrainId::from_slot(0)))])
        .unwrap();
    assert_eq!(level_to_toml(&level).lines().zip(text.lines()).filter(|(a, b)| a != b).count(), 1);
    for (from, to, words) in [
        ("format = 2", "format = 1", "needs format = 2"),
        ("[20, 20]\npixel", "[0, 20]\npixel", "tile_size must be"),
        ("6,-3: 1", "6,-3: 2", "line 15"),
        ("tile = 1", "tile = 0", "a decal's tile"),
        ("opacity = 0.5", "opacity = nan", "opacity"),
        ("\"art/tall.png\"", "7", "picture must be a picture's name"),
        ("rect =", "rec =", "the nearest is `rect`"),
    ] {
        assert_refused(level_from_toml(&LEVEL.replace(from, to)), words);
    }
}

#[test]
fn cells_pick_among_variants_and_a_tall_picture_stands_in_front_of_the_cell_behind() {
    let folder = folder_with_art();
    let level = level_from_toml(LEVEL).unwrap();
    let picture = drawn(&level, folder.path());
    assert_eq!(
        (picture.dimensions(), picture[(5, 5)].0, picture[(205, 5)].0),
        ((210, 40), [0, 0, 200, 255], [199, 0, 0, 128])
    );
    let shown = std::collections::BTreeSet::from_iter(
        (1..6).map(|column| picture[(15 * column + 10, 15)].0),
    );
    assert_eq!(Vec::from_iter(shown), [[0, 200, 0, 255], [200, 0, 0, 255]]);
}

#[test]
fn a_missing_broken_or_oversized_file_is_one_fault_and_is_read_again_once_mended() {
    let folder = folder_with_art();
    let level = level_from_toml(LEVEL).unwrap();
    let path = folder.path().join("art/b.png");
    let good = fs::read(folder.path().join("art/a.png")).unwrap();
    let huge = decode::png_of(&solid(8193, 1, [0; 3])).unwrap();
    for (bytes, words) in [
        (None, "b.png"),
        (Some(&good[..50]), "damaged"),
        (Some(b"root:x"), "not a PNG"),
        (Some(&huge), "8,192"),
    ] {
        bytes.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        let mut loader = load(&level, &builtin_rules(), folder.path());
        assert!(
            matches!(&loader.faults[..], [fault] if fault.to_string().contains(words)),
            "{:?}",
            loader.faults
        );
        assert_eq!(loader.library.terrains[1].len(), 1);
        fs::write(&path, &good).unwrap();
        loader.look_for_changes();
        loader.follow(
            &level,
            &builtin_rules(),
            &Home::new(&folder.path().join("level.toml"), None),
        );
        assert_eq!((loader.faults.len(), loader.library.terrains[1].len()), (0, 2));
    }
}

#[test]
fn sprites_come_from_a_grid_or_from_either_form_of_aseprite_json() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder.path().join("s.png"), &sheet([16, 16], 12, 1, 0));
    let frame = |index: u32| {
        format!(
            r#"{{"frame": {{"x": {}, "y": 0, "w": 16, "h": 16}}, "duration": 100}}"#,
            16 * index
        )
    };
    let meta = r#""meta": {"image": "C:\\art\\s.png", "frameTags": [{"name": "Walk", "from": 9, "to": 11, "direction": "pingpong"}]}"#;
    let list = Vec::from_iter((0..12).map(frame)).join(",");
    let hash =
        Vec::from_iter((0..12).map(|index| format!("\"s {index}\": {}", frame(index)))).join(",");
    fs::write(folder.path().join("list.json"), format!("{{\"frames\": [{list}], {meta}}}"))
        .unwrap();
    fs::write(
        folder.path().join("hash.json"),
        format!("\u{feff}{{\"frames\": {{{hash}}},\r\n{meta}}}"),
    )
    .unwrap();
    for sprite in [
        "'list.json'",
        "'hash.json'",
        "{ file = 's.png', frame_size = [16, 16], fps = 10, tags = { walk = [9, 10, 11, 10] } }",
    ] {
        let rules = with_sprite(sprite);
        let library = load(&Level::new(), &rules, folder.path()).library;
        let again = rules_edit::rules_to_toml(&rules, "");
        let reel = library.reel(rules.things()[0].sprite.as_ref().unwrap()).unwrap();
        let shown = [0.05, 0.15, 0.25, 0.35, 0.45].map(|seconds| {
            reel.frame(Act::Walk { seconds }, crate::DVec2::X).unwrap().0.at(8, 8)[0] / 20
        });
        assert_eq!((shown, rules_from_toml(&again).unwrap()), ([9, 10, 11, 10, 9], rules.clone()));
    }
    for (sprite, words) in [
        ("{ file = 's.png', frame_size = [0, 99] }", "must fit"),
        ("{ file = 's.png', tags = { idle = [4] } }", "frame 4"),
    ] {
        assert!(
            load(&Level::new(), &with_sprite(sprite), folder.path()).faults[0]
                .to_string()
                .contains(words)
        );
    }
}

#[test]
fn a_level_saved_in_another_folder_still_finds_its_art() {
    let folder = folder_with_art();
    let level = level_from_toml(LEVEL).unwrap();
    let elsewhere = folder.path().join("deep");
    fs::create_dir(&elsewhere).unwrap();
    let moved = moving::moved_level(
        &level,
        &folder.path().join("level.toml"),
        &elsewhere.join("level.toml"),
    );
    assert_eq!(drawn(&moved, &elsewhere), drawn(&level, folder.path()));
}

#[test]
fn an_export_of_a_thousand_tiles_and_layers_looks_and_plays_the_same_when_it_comes_back() {
    let folder = folder_with_art();
    let mut rng = fastrand::Rng::with_seed(2);
    save(
        &folder.path().join("many.png"),
        &crate::media::Bitmap::from_fn(4000, 4, |x, y| {
            [(x / 20) as u8, (x % 20 * 9) as u8, 50 * y as u8, 255]
        }),
    );
    for (name, extent, is_pointy) in [
        ("a.tmx", Extent::Finite, false),
        ("b.tmj", Extent::Finite, true),
        ("c.tmj", Extent::Infinite, false),
        ("d.tmx", Extent::Infinite, true),
    ] {
        let mut level = level_from_toml(LEVEL).unwrap();
        level.settings.is_pointy = is_pointy;
        level.paint([Hex::new(-7, -3)], level.terrain_named("grass")).unwrap();
        level
            .set_thing(
                Hex::new(-9, -3),
                Some(crate::level::Thing { kind: "orb".into(), name: "the orb".into() }),
            )
            .unwrap();
        let tile = |index: u32| Tile {
            picture: Picture {
                rect: Some([4 * index, 0, 4, 4]),
                flip_y: index.is_multiple_of(3),
                ..Picture::of("many.png")
            },
            ..Tile::default()
        };
        Arc::make_mut(&mut level.art_mut().tiles).extend((0..1000).map(tile));
        let mut layer = Layer::new("specks");
        layer
            .cells
            .set_all(
                (1..=1000)
                    .map(|slot| (random_cell(&mut rng, 30), Some(TerrainId::from_slot(slot)))),
            )
            .unwrap();
        level.art_mut().layers.push(layer);
        let path = folder.path().join(name);
        file::write_all(&level_files(&level, &path, extent, Source::DISK).unwrap()).unwrap();
        let Opened { level: back, warnings } = open_level(&path, None).unwrap();
        let ground = |level: &Level| {
            Vec::from_iter(level.cells().map(|(cell, it)| (cell, it.name.clone(), it.walk)))
        };
        assert_eq!(
            (ground(&back), &back.things, warnings),
            (ground(&level), &level.things, vec![])
        );
        assert!(drawn(&back, folder.path()) == drawn(&level, folder.path()), "{name}");
    }
}
