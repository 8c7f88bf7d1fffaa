//! A level's own pictures. Near by each is a quad, and further out they go into patches.

use glam::DVec2;

use super::painter::{Painter, Print};
use super::patches::{Lens, PATCH_PIXELS, Patches};
use crate::hex::Hex;
use crate::level::Level;
use crate::media::{Canvas, Collage};

pub(super) fn draw(
    painter: &mut Painter,
    patches: &mut Patches,
    level: &Level,
    seconds: f64,
    is_known: &dyn Fn(Hex) -> bool,
) {
    let camera = painter.camera;
    let library = painter.library.clone();
    if camera.is_distant() || library.all_tiles().next().is_none() {
        return;
    }
    let mut collage = Collage::new(level, &library);
    let per_unit = collage.grid.pixels_per_unit() / DVec2::new(1.0, camera.squash);
    let middle = camera.turned(camera.center) * per_unit + collage.grid.box_size() / 2.0;
    let lens = Lens { middle, points_per_unit: camera.zoom() / per_unit, half: camera.size / 2.0 };
    if camera.is_far() {
        patches.draw(painter, level, lens, &|cell| collage.reach_of(cell), &|corner, scale| {
            let mut canvas = Canvas::new(corner, [PATCH_PIXELS; 2], scale);
            canvas.draw_all(&collage);
            canvas.bitmap
        });
        return;
    }
    let (least, most) = lens.bounds();
    collage.ms = seconds * 1e3;
    collage.each_between(least, most, &mut |placed| {
        let mut corners = placed.corners().map(|pixel| lens.to_screen(pixel));
        if placed.is_ground && !painter.is_pixel_art {
            // Smooth edges would let a thread of what is below show between two tiles.
            let middle = (corners[0] + corners[2]) / 2.0;
            let blur = lens.points_per_unit.x.max(1.0) as f32;
            corners = corners.map(|it| it + (it - middle).signum() * 0.7 * blur);
        }
        let print =
            Print { bitmap: placed.bitmap.clone(), corners, tint: u32::from_be_bytes(placed.tint) };
        if placed.cell.is_none_or(is_known) {
            painter.print(&print, 0.0);
            painter
                .standing
                .extend(placed.foot.map(|y| (lens.to_screen(DVec2::new(0.0, y)).y, print)));
        }
    });
}
