//! What the shaders really draw. A process can open only one window, so this is one test.

use std::sync::{Arc, mpsc};

use glam::DVec2;
use macroquad::prelude as mq;

use crate::editor::Island;
use crate::formats::builtin_rules;
use crate::hex::Hex;
use crate::level::Level;
use crate::level::tests::meadow;
use crate::media::tests::{sheet, solid};
use crate::media::{Bitmap, Frame, Library, TileArt};
use crate::view::{Camera, Map, MapStyle, Painter, WHITE};

type Picture = Vec<[u8; 4]>;

/// Over magenta, with the top row first.
fn render(camera: Camera, draw: impl FnOnce(&mut Painter)) -> Picture {
    let size = camera.size.as_vec2();
    let target = mq::render_target_ex(
        size.x as u32,
        size.y as u32,
        mq::RenderTargetParams { sample_count: 0, depth: true },
    );
    let lens = mq::Camera2D { target: size / 2.0, zoom: 2.0 / size, ..Default::default() };
    mq::set_camera(&mq::Camera2D { render_target: Some(target.clone()), ..lens });
    mq::clear_background(mq::Color::new(1.0, 0.0, 1.0, 1.0));
    let mut painter = Painter::new(camera).unwrap();
    painter.begin_frame(camera, 1.0);
    draw(&mut painter);
    painter.end_frame();
    mq::set_default_camera();
    target.texture.get_texture_data().get_image_data().to_vec()
}

fn camera(center: DVec2, zoom: f64, size: (f64, f64)) -> Camera {
    let mut camera = Camera::new(center, zoom);
    camera.size = size.into();
    camera
}

fn map(level: &Level, camera: Camera) -> Picture {
    let style = MapStyle { blend: true, grid: true };
    render(camera, |painter| Map::default().draw(painter, level, camera.center, style))
}

fn share_that_differs(a: &Picture, b: &Picture) -> f64 {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|it| a[it].abs_diff(b[it]) > 6);
    a.iter().zip(b).filter(differs).count() as f64 / a.len() as f64
}

fn the_ocean_leaves_no_gap() {
    for zoom in [0.37, 1.13, 0.37 * Camera::USUAL_ZOOM, 1.13 * Camera::USUAL_ZOOM] {
        let picture = map(&Level::new(), camera(DVec2::new(123.4, -56.7), zoom, (1023.0, 767.0)));
        assert!(picture.iter().all(|[red, green, ..]| green > red), "magenta at zoom {zoom}");
    }
}

fn five_thousand_polygons_are_all_drawn() {
    let camera = camera(DVec2::ZERO, 10.0, (1600.0, 1000.0));
    assert!(!camera.is_far() && camera.cells_in_view().count() > 5000);
    assert!(map(&meadow(90), camera).iter().all(|[_, green, blue, _]| green > blue));
}

fn both_renderers_draw_the_same_picture(island: &Level) {
    let [near, far] =
        [10.0, 10.0 - 1e-9].map(|zoom| camera(DVec2::new(3.3, 1.7), zoom, (1023.0, 767.0)));
    assert!(far.is_far() && !near.is_far());
    assert!(share_that_differs(&map(island, near), &map(island, far)) < 0.001);
    assert!(share_that_differs(&map(island, near), &map(&Level::new(), far)) > 0.3);
}

/// The shift is a whole number of periods of the water and of the cells' mottling.
fn far_away_looks_the_same(island: &Level) {
    let shift = Hex::new(1_000_000, -499_968);
    let mut moved = Level { cells: Default::default(), ..island.clone() };
    moved.cells.set_all(island.cells.iter().map(|(cell, id)| (cell + shift, Some(id)))).unwrap();
    for zoom in [4.0, 32.0] {
        let [here, there] = [(island, Hex::ZERO), (&moved, shift)]
            .map(|(level, at)| map(level, camera(at.center() + 0.3, zoom, (800.0, 600.0))));
        assert!(share_that_differs(&here, &there) < 0.001, "at zoom {zoom}");
    }
}

fn the_hexagon_shader_fills_and_outlines_with_smooth_edges() {
    for (edge, share) in [(0.0, 1.0), (0.866 / 2.0, 0.75)] {
        let camera = camera(DVec2::ZERO, 80.0, (200.0, 200.0));
        let picture = render(camera, |painter| painter.hexagon(DVec2::ZERO, 1.0, edge, WHITE));
        let area: f64 = picture.iter().map(|pixel| f64::from(pixel[1]) / 255.0).sum();
        assert!((area / (2.598 * 80.0 * 80.0) - share).abs() < 0.01);
        assert!(picture.iter().any(|pixel| (60..200).contains(&pixel[1])));
    }
}

/// With its ground left out, so that a gap between two pictures would show.
fn dressed(level: &Level, library: &Arc<Library>, camera: Camera) -> Picture {
    let mut map = Map::default();
    render(camera, |painter| {
        painter.use_library(library);
        // From far off, the patches are made a few at a time.
        for _ in 0..if camera.is_far() { 20 } else { 1 } {
            painter.begin_frame(camera, 0.0);
            map.draw_art(painter, level, 0.0, &|_| true);
        }
        crate::view::draw_pieces(painter, level, &builtin_rules(), 0.0);
    })
}

fn art_of(bitmap: Bitmap) -> TileArt {
    TileArt { frames: vec![Frame { bitmap: Arc::new(bitmap), ms: 0 }], ..TileArt::default() }
}

fn a_thousand_tiles_leave_no_seam_and_do_not_bleed() {
    let mut level = meadow(90);
    level.settings.is_pointy = true;
    level.art_mut().tile_size = Some([60, 70]);
    let variants = Vec::from_iter((0..1000).map(|_| art_of(sheet([60, 70], 1, 1, 0))));
    let library = Arc::new(Library { terrains: vec![vec![], variants], ..Library::default() });
    for (zoom, is_pixel_art) in
        [(6.0, false), (11.3, false), (34.6, false), (34.6, true), (150.0, false), (150.0, true)]
    {
        let mut camera = camera(DVec2::new(0.3, 0.1), zoom, (500.0, 400.0));
        camera.suit(&level);
        level.art_mut().is_pixel_art = is_pixel_art;
        let magenta = dressed(&level, &library, camera).iter().map(|pixel| pixel[0]).max().unwrap();
        assert!(magenta < 70, "{magenta} at zoom {zoom}");
    }
}

fn a_tall_picture_hides_who_is_behind_it_and_not_who_is_in_front() {
    let mut level = Level::with_standard_terrains();
    level.paint([Hex::ZERO], level.terrain_named("grass")).unwrap();
    let library = Arc::new(Library {
        terrains: vec![vec![], vec![art_of(solid(64, 150, [0, 200, 0]))]],
        ..Library::default()
    });
    let green = [-1, 0].map(|r| {
        let mut level = level.clone();
        level
            .set_unit(Hex::new(0, r), Some(crate::level::Unit::new("imp", Default::default())))
            .unwrap();
        let picture = dressed(&level, &library, camera(DVec2::ZERO, 32.0, (300.0, 300.0)));
        picture.iter().filter(|pixel| pixel[..3] == [0, 200, 0]).count()
    });
    assert!(green[0] > 9500 && green[1] < 8800, "{green:?}");
}

#[test]
#[ignore = "needs a display"]
fn the_gpu_draws_what_it_should() {
    let (done, has_finished) = mpsc::channel();
    macroquad::Window::new("render test", async move {
        let island = Island::new(4, 30).generate(&builtin_rules());
        the_ocean_leaves_no_gap();
        five_thousand_polygons_are_all_drawn();
        both_renderers_draw_the_same_picture(&island);
        far_away_looks_the_same(&island);
        the_hexagon_shader_fills_and_outlines_with_smooth_edges();
        a_thousand_tiles_leave_no_seam_and_do_not_bleed();
        a_tall_picture_hides_who_is_behind_it_and_not_who_is_in_front();
        done.send(()).unwrap();
    });
    has_finished.try_recv().unwrap();
}
