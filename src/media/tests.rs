use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use super::*;
use crate::hex::Hex;
use crate::level::TileGrid;

pub(crate) fn solid(width: u32, height: u32, [red, green, blue]: [u8; 3]) -> Bitmap {
    Bitmap::from_fn(width, height, |_, _| [red, green, blue, 255])
}

pub(crate) fn save(path: &Path, bitmap: &Bitmap) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, crate::formats::decode::png_of(bitmap).unwrap()).unwrap();
}

/// Pointy hexagons, each redder than the last.
pub(crate) fn sheet([width, height]: [u32; 2], columns: u32, rows: u32, spacing: u32) -> Bitmap {
    let across = width + spacing;
    let down = height + spacing;
    Bitmap::from_fn(columns * across - spacing, rows * down - spacing, |x, y| {
        let point = (DVec2::new((x % across).into(), (y % down).into()) + 0.5)
            / DVec2::new(width.into(), height.into());
        let away = (point - 0.5).abs();
        let is_inside = away.x < 0.5 && away.y + away.x / 2.0 < 0.51 && away.y < 0.5;
        if is_inside {
            [(20 * (y / down * columns + x / across)) as u8, 90, 40, 255]
        } else {
            [0; 4]
        }
    })
}

/// A tenth of a second at half of full loudness.
pub(crate) fn wav(rate: u32) -> Vec<u8> {
    let data = 16_384_i16.to_le_bytes().repeat(rate as usize / 10);
    let words = [16, 1 << 16 | 1, rate, 2 * rate, 16 << 16 | 2].map(u32::to_le_bytes).concat();
    let size = |more: usize| ((data.len() + more) as u32).to_le_bytes();
    [b"RIFF", &size(36)[..], b"WAVEfmt ", &words, b"data", &size(0), &data].concat()
}

#[test]
fn the_grid_puts_each_cell_where_the_world_has_it_and_finds_them_in_reading_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let grid = TileGrid::new(
            [rng.u32(8..99), rng.u32(8..99)],
            Some(rng.u32(0..8)).filter(|_| rng.bool()),
            rng.bool(),
        );
        let turn = if grid.is_pointy { crate::hex::POINTY_TURN } else { DVec2::X };
        let least = DVec2::new(rng.f64(), rng.f64()) * -90.0;
        let mut inside = Vec::from_iter(Hex::ZERO.within(60).filter(|&cell| {
            assert!(
                grid.corner(cell)
                    .abs_diff_eq(turn.rotate(cell.center()) * grid.pixels_per_unit(), 1e-6)
            );
            grid.corner(cell).cmpge(least).all() && grid.corner(cell).cmple(least + 100.0).all()
        }));
        inside.sort_by_key(|&cell| (grid.corner(cell).y as i64, grid.corner(cell).x as i64));
        assert_eq!(Vec::from_iter(grid.cells_between(least, least + 100.0)), inside);
    }
}

#[test]
fn a_sheet_is_cut_where_its_tiles_end_and_one_tile_is_left_whole() {
    for (size, columns, rows, spacing) in
        [([60, 70], 4, 3, 2), ([30, 26], 6, 5, 0), ([32, 32], 5, 1, 0), ([120, 140], 1, 1, 0)]
    {
        let sheet = sheet(size, columns, rows, spacing);
        let slicing = Slicing::guess(&sheet);
        assert_eq!(
            (slicing, slicing.rects(&sheet).count() as u32),
            (Slicing { size, margin: 0, spacing }, columns * rows)
        );
    }
    assert_eq!(Slicing::guess(&solid(64, 64, [9; 3])).size, [64, 64]);
    assert_eq!(Slicing::guess_frames(&sheet([16, 16], 4, 7, 0)), Some([16, 16]));
    assert_eq!(Slicing::guess_frames(&sheet([32, 48], 1, 1, 0)), None);
    assert!(looks_pointy(&sheet([60, 70], 1, 1, 0)) && !looks_pointy(&solid(60, 52, [9; 3])));
}

#[test]
fn a_figure_takes_the_nearest_tag_that_it_has_and_an_attack_fits_its_ticks() {
    let frames = |widths: &[u32]| {
        Vec::from_iter(
            widths.iter().map(|&it| Frame { bitmap: Arc::new(solid(it, 1, [0; 3])), ms: 100 * it }),
        )
    };
    let tags = [
        ("idle", frames(&[1])),
        ("walk_up", frames(&[2])),
        ("walk_right", frames(&[3])),
        ("attack", frames(&[4, 12])),
    ];
    let reel = Reel { animations: tags.map(|(tag, frames)| (tag.to_owned(), frames)).into() };
    let shown = |act, facing| {
        reel.frame(act, facing).map(|(bitmap, is_mirrored)| (bitmap.width, is_mirrored)).unwrap()
    };
    let walk = Act::Walk { seconds: 5.0 };
    assert_eq!(
        [DVec2::NEG_Y, DVec2::X, DVec2::NEG_X].map(|it| shown(walk, it)),
        [(2, false), (3, false), (3, true)]
    );
    assert_eq!(
        [0.0, 0.24, 0.26, 1.0].map(|share| shown(Act::Attack { share }, DVec2::X).0),
        [4, 4, 12, 12]
    );
    assert_eq!(shown(Act::Die { share: 0.5 }, DVec2::NEG_X), (1, true));
}

#[test]
#[cfg(feature = "player")]
fn a_sound_keeps_its_length_at_any_rate_and_music_loops() {
    for rate in [8000, 44_100, 96_000] {
        let samples = crate::formats::sound::decode(&wav(rate)).unwrap().into();
        let clip = Arc::new(Clip { samples, ..Clip::default() });
        let mut out = vec![[0.0; 2]; 20_000];
        let mut mixer = Mixer::default();
        mixer.volume = 0.5;
        mixer.play(clip.clone(), 1.0);
        mixer.render(&mut out, 44_100);
        assert!(out.iter().filter(|&&it| it == [0.25; 2]).count().abs_diff(4410) < 9);
        mixer.set_music(Some(clip), 1.0);
        mixer.render(&mut out, 44_100);
        assert!(out.iter().all(|it| it[0] > 0.24));
    }
}
