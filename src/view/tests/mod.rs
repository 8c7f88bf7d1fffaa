#[cfg(target_os = "linux")]
mod rendering;

use glam::{DVec2, Vec2};
use hecs::World;

use super::Camera;
use super::cells::{CellEntities, CellLook};
use super::ocean::{Ocean, OceanTile};
use crate::hex::{Hex, HexMap};
use crate::level::tests::{meadow, paint, random_cell, random_terrain};

fn camera() -> Camera {
    Camera::new(DVec2::ZERO, Camera::USUAL_ZOOM)
}

#[test]
fn a_click_on_a_drawn_centre_picks_that_cell_at_any_zoom_and_scale() {
    for cell in [Hex::ZERO, Hex::new(0, 500), Hex::new(500, -250), Hex::new(1_000_000, 7)] {
        for (zoom, scale) in [(2.0, 1.0), (11.8, 1.5), (36.2, 2.0), (320.0, 1.5)] {
            let camera = Camera::new(cell.center() + DVec2::new(1.3, -0.7), zoom);
            let pixel = (camera.to_screen(cell.center()) * scale).round();
            assert_eq!(camera.cell_at(pixel / scale), cell);
        }
    }
}

#[test]
fn zooming_holds_the_point_under_the_pointer() {
    let mut camera = camera();
    let pointer = Vec2::new(100.0, 600.0);
    let held = camera.to_world(pointer);
    camera.zoom_by(-9.0, Some(pointer));
    for _ in 0..60 {
        camera.glide(1.0 / 60.0);
        assert!(camera.to_world(pointer).distance(held) < 1e-9);
    }
    assert!(camera.is_far());
}

#[test]
fn the_camera_closes_in_without_overshooting_on_slow_frames() {
    let mut camera = camera();
    let target = DVec2::new(9.0, 0.0);
    for _ in 0..5 {
        let before = camera.center.x;
        camera.follow(target, 0.5);
        assert!(before < camera.center.x && camera.center.x <= target.x);
    }
    assert!(camera.center.distance(target) < 1e-3);
}

#[test]
fn painting_refreshes_only_the_cells_within_two_steps() {
    let mut world = World::new();
    let mut cells = CellEntities::default();
    let mut level = meadow(5);
    assert_eq!(cells.sync(&mut world, &level, &camera()), Hex::ZERO.within(6).count());
    for refreshed in [Hex::ZERO.within(2).count(), 0] {
        paint(&mut level, [Hex::ZERO], "sand");
        assert_eq!(cells.sync(&mut world, &level, &camera()), refreshed);
    }
}

#[test]
fn cell_entities_kept_through_edits_and_pans_equal_fresh_ones() {
    let seen = |world: &mut World, camera: &Camera| -> HexMap<CellLook> {
        let all = world.query_mut::<(&Hex, &CellLook)>().into_iter();
        all.filter(|it| camera.sees(it.0.center(), 1.0)).map(|(&cell, &it)| (cell, it)).collect()
    };
    let mut rng = fastrand::Rng::with_seed(1);
    let mut camera = camera();
    let mut world = World::new();
    let mut cells = CellEntities::default();
    let mut level = meadow(9);
    for _ in 0..150 {
        level.paint(random_cell(&mut rng, 20).within(3), random_terrain(&mut rng)).unwrap();
        camera.center = camera.center.lerp(random_cell(&mut rng, 30).center(), 0.2);
        cells.sync(&mut world, &level, &camera);
        let mut fresh = World::new();
        CellEntities::default().sync(&mut fresh, &level, &camera);
        assert!(seen(&mut world, &camera) == seen(&mut fresh, &camera));
        assert_eq!(world.len() as usize, cells.len());
    }
}

#[test]
fn the_same_ocean_tiles_cover_the_view_however_far_the_hero_sails() {
    for (zoom, size) in
        [(11.84, (1023.0, 767.0)), (36.16, (1023.0, 767.0)), (0.05, (3840.0, 600.0))]
    {
        let mut world = World::new();
        let mut ocean = Ocean::default();
        let mut camera = Camera::new(DVec2::ZERO, zoom);
        camera.size = size.into();
        ocean.follow(&mut world, DVec2::ZERO, &camera);
        let count = world.len();
        for step in 0..4000 {
            let hero =
                DVec2::new(37.7, -11.3) * f64::from(step) * if step < 99 { 0.03 } else { 1.0 };
            camera.follow(hero, 0.02);
            ocean.follow(&mut world, hero, &camera);
            let corners: Vec<_> =
                world.query_mut::<&OceanTile>().into_iter().map(|it| ocean.corners(it)).collect();
            let (least, most) = camera.bounds(0.0);
            for point in [least, most] {
                assert!(
                    corners.iter().any(|it| it[0].cmple(point).all() && it[2].cmpge(point).all())
                );
            }
            assert_eq!((world.len(), ocean.len()), (count, count as usize));
        }
        assert!(ocean.recycled > u64::from(count));
    }
}

#[test]
fn the_ocean_rests_until_the_player_has_moved_a_whole_tile() {
    let mut world = World::new();
    let mut ocean = Ocean::default();
    let mut recycled_at = |tiles: f64| {
        let player = DVec2::X * ocean.tile_size * tiles;
        ocean.follow(&mut world, player, &Camera::new(player, 32.0));
        ocean.recycled
    };
    assert_eq!([0.0, -0.9, 0.9].map(&mut recycled_at), [0; 3]);
    assert!(recycled_at(1.1) > 0);
}
