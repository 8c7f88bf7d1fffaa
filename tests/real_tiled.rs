//! Exports, as Tiled itself reads them.

mod common;

use std::path::Path;
use std::process::Command;

use common::output_of;
use hexisle::formats::{builtin_level, level_to_toml, open_level, save_level};
use hexisle::hex::{Direction, Hex};
use hexisle::level::{Level, Terrain, Unit};

fn run(program: &str, folder: &Path, args: &[&str]) {
    let mut command = Command::new(program);
    command.current_dir(folder).env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", folder);
    output_of(command.args(args));
}

#[test]
#[ignore = "needs Tiled"]
fn an_export_that_tiled_has_saved_again_imports_equal() {
    let folder = tempfile::tempdir().unwrap();
    let mut level = builtin_level();
    let odd = level.add_terrain(Terrain::new("\"<a & b>\" 沼", [1, 2, 3]).sailable(9)).ok();
    level.paint([Hex::new(-33, -40)], odd).unwrap();
    level.set_unit(Hex::new(-33, -40), Some(Unit::new("<dragon>", Direction::NW))).unwrap();
    for ours in ["ours.tmx", "ours.tmj"] {
        save_level(&level, folder.path().join(ours)).unwrap();
        for (format, theirs) in [("tmx", "theirs.tmx"), ("json", "theirs.tmj")] {
            run("tiled", folder.path(), &["--export-map", format, ours, theirs]);
            let back = open_level(folder.path().join(theirs), None).unwrap().level;
            assert_eq!(level_to_toml(&back), level_to_toml(&level), "{ours} to {theirs}");
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_each_cell_in_its_colour() {
    let folder = tempfile::tempdir().unwrap();
    let mut level = Level::new();
    let colors = [[200, 30, 30], [30, 200, 30], [30, 30, 200], [200, 200, 30], [9, 9, 9]];
    let ids = colors.map(|color| level.add_terrain(Terrain::new(format!("{color:?}"), color)).ok());
    for (index, cell) in Hex::ZERO.within(7).enumerate() {
        level.paint([cell], ids[index % 5]).unwrap();
    }
    save_level(&level, folder.path().join("map.tmx")).unwrap();
    run("tmxrasterizer", folder.path(), &["map.tmx", "map.png"]);
    let picture = image::open(folder.path().join("map.png")).unwrap().into_rgba8();
    // The hexagon is symmetric, so the middle of what is drawn is the middle of cell 0,0.
    let drawn = picture.enumerate_pixels().filter(|it| it.2[3] > 0);
    let (count, x, y) = drawn.fold((0, 0, 0), |sum, it| (sum.0 + 1, sum.1 + it.0, sum.2 + it.1));
    for (cell, terrain) in level.cells() {
        let at = ((x / count) as i32 + 48 * cell.q, (y / count) as i32 + 56 * cell.r + 28 * cell.q);
        assert_eq!(picture[(at.0 as u32, at.1 as u32)].0[..3], terrain.color, "{cell}");
    }
}

#[test]
#[cfg(feature = "app")]
#[ignore = "needs Python with pytmx"]
fn pytmx_reads_a_finite_export_with_the_right_tile_in_each_cell() {
    let folder = tempfile::tempdir().unwrap();
    let level = builtin_level();
    save_level(&level, folder.path().join("island.toml")).unwrap();
    output_of(&mut common::hexisle(&folder, "convert --finite island.toml map.tmx"));
    let script = "import pytmx
m = pytmx.TiledMap('map.tmx')
q, r = map(int, m.properties['origin'].split(','))
for x, y, gid in m.layers[0].iter_data():
    if gid: print(f'{q + x},{r + y - x // 2}', m.get_tile_properties_by_gid(gid)['type'])";
    let text = common::text_of(Command::new("python3").current_dir(&folder).args(["-c", script]));
    let expected = level.cells().map(|(cell, terrain)| format!("{cell} {}", terrain.name));
    let read = std::collections::BTreeSet::from_iter(text.lines().map(str::to_owned));
    assert_eq!(read, expected.collect());
}
