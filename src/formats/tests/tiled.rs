use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="hexagonal" width="2" height="2" tilewidth="64" tileheight="56" hexsidelength="32" staggeraxis="x" staggerindex="odd">
 <tileset firstgid="1" name="t" tilewidth="64" tileheight="56" tilecount="2">
  <tile id="1" type="bog"><properties><property name="COST" type="float" value="4.4"/></properties></tile>
 </tileset>
 <layer name="ground" width="2" height="2">
  <data encoding="csv">1,2,
0,1</data>
 </layer>
 <objectgroup><object type="Imp" x="80" y="56"/><object name="bush" x="0" y="0"/></objectgroup>
</map>
"#;

fn open(text: &str) -> Result<Opened, Error> {
    level_from_text("map.tmx".as_ref(), text, None)
}

fn with_zlib(bytes: &[u8]) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).unwrap();
    let data = BASE64_STANDARD.encode(packer.finish().unwrap());
    MAP.replace("\"csv\">1,2,\n0,1", &format!("\"base64\" compression=\"zlib\">{data}"))
}

#[test]
fn tiles_become_terrains_and_objects_units() {
    let Opened { level, warnings } = open(MAP).unwrap();
    let bog = level.terrain_at(Hex::new(1, 0)).unwrap();
    assert_eq!((level.cell_count(), bog.name.as_str(), bog.walk.unwrap().get()), (3, "bog", 4));
    assert_eq!(level.units().map(|it| it.0).collect::<Vec<_>>(), [Hex::new(1, 0)]);
    assert!(
        warnings.concat().contains("4.4") && warnings.concat().contains("left out"),
        "{warnings:?}"
    );
}

#[test]
fn each_stagger_layout_puts_the_last_cell_in_its_own_place() {
    let layouts =
        [("x", "odd", 1, 1), ("x", "even", 1, 0), ("y", "odd", 1, 1), ("y", "even", 0, 1)];
    for (axis, index, q, r) in layouts {
        let text =
            MAP.replace("\"x\"", &format!("{axis:?}")).replace("\"odd\"", &format!("{index:?}"));
        let level = open(&text.replace("1,2,", "0,0,")).unwrap().level;
        assert_eq!(level.cells().map(|it| it.0).collect::<Vec<_>>(), [Hex::new(q, r)]);
    }
}

#[test]
fn variations_encodings_and_flags_give_the_same_level() {
    let flagged = with_zlib(&[1, 0x1000_0002, 0, 0xe000_0001_u32].map(u32::to_le_bytes).concat());
    for text in variations(MAP).into_iter().chain([flagged]) {
        assert_eq!(open(&text).unwrap().level, open(MAP).unwrap().level);
    }
}

#[test]
fn wrong_maps_are_refused_by_cause() {
    assert_refused(open(&MAP.replace("hexagonal", "isometric")), "isometric");
    assert_refused(open(&MAP.replace("0,1<", "0<")), "too few cells");
    assert_refused(
        open(&MAP.replace("\"2\" height=\"2\"", "\"50000\" height=\"40000\"")),
        "16,777,216 cells",
    );
    assert_refused(open(&with_zlib(&vec![0; 4 << 20])), "runs past its size");
    let nested = format!("{}{}</map>", "<group>".repeat(5000), "</group>".repeat(5000));
    assert_refused(open(&MAP.replace("</map>", &nested)), "64 levels");
    assert!((0..MAP.trim_end().len()).all(|end| open(&MAP[..end]).is_err()));
}

#[test]
fn a_missing_tileset_warns_and_one_that_is_no_file_is_refused() {
    let before = MAP.split_once("<tileset").unwrap().0;
    let after = MAP.split_once("</tileset>").unwrap().1;
    let naming = |source: &str| {
        open(&format!("{before}<tileset firstgid=\"1\" source=\"{source}\"/>{after}"))
    };
    let opened = naming("absent.tsx").unwrap();
    assert!(opened.level.cell_count() == 3 && opened.warnings.concat().contains("absent.tsx"));
    assert_refused(naming("."), "not a regular file");
}

#[test]
fn an_export_comes_back_equal_with_awkward_names_and_negative_columns() {
    let mut level = Island::new(5, 9).generate(&builtin_rules());
    let odd = Terrain::new(" \"<a&b>\" 'é' 沼 ", [1, 2, 3]).sailable(200);
    level.add_terrain(Terrain::new("unused", [9; 3])).unwrap();
    level.add_terrain(odd.clone()).unwrap();
    paint(&mut level, [Hex::new(-3, -40), Hex::new(900, 7)], &odd.name);
    level.set_unit(Hex::new(-3, -40), Some(Unit::new("<dragon & co>", Direction::NW))).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for name in ["a map.tmx", "a map.TMJ"] {
        for level in [&level, &Level::new()] {
            save_level(level, folder.path().join(name)).unwrap();
            let opened = open_level(folder.path().join(name), None).unwrap();
            assert_eq!(level_to_toml(&opened.level), level_to_toml(level));
        }
    }
}
