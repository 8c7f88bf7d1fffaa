//! The built-in scenery, roads, rivers and walls, from far off.

use glam::{DAffine2, DVec2};

use super::camera::cells_between;
use super::painter::Painter;
use super::patches::{Lens, PATCH_PIXELS, Patches};
use crate::art::{self, Lines, Sprite, Stroke};
use crate::hex::Hex;
use crate::level::Level;
use crate::media::{Canvas, Placed};
use crate::sorting::Sorting;

/// Where a cell's own scenery would be a speck, one symbol of about this radius stands for several.
const SYMBOL_PIXELS: f64 = 6.0;

pub(super) fn draw(painter: &mut Painter, patches: &mut Patches, level: &Level) {
    let camera = painter.camera;
    let library = painter.library.clone();
    let lines = Lines::of(level);
    let lens = Lens {
        middle: camera.turned(camera.center),
        points_per_unit: DVec2::splat(camera.zoom()),
        half: camera.size / 2.0,
    };
    let place = |cell: Hex| camera.turned(cell.center());
    // A change to a cell changes the lines of those up to two away, and maybe a wide symbol.
    let reach = 5.0 + 2.0 * SYMBOL_PIXELS / camera.zoom();
    patches.draw(
        painter,
        level,
        lens,
        &|cell| (place(cell) - reach, place(cell) + reach),
        &|corner, scale| {
            let mut canvas = Canvas::new(corner, [PATCH_PIXELS; 2], scale);
            let stride = if scale < 4.0 { (SYMBOL_PIXELS / scale).round() } else { 1.0 };
            let [least, most] =
                [corner / stride - 1.5, (corner + f64::from(PATCH_PIXELS) / scale) / stride + 1.5];
            let corners = [least, most, DVec2::new(least.x, most.y), DVec2::new(most.x, least.y)]
                .map(|it| camera.unturned(it));
            let bounds = corners
                .into_iter()
                .fold((corners[0], corners[0]), |(a, b), it| (a.min(it), b.max(it)));
            let mut strokes = Vec::<Stroke>::new();
            let mut scenery = Vec::new();
            for cell in cells_between(bounds)
                .map(|cell| cell * stride as i32)
                .filter(|&cell| !library.has_picture(level.cells.get(cell)))
            {
                let Some(terrain) = level.terrain_at(cell) else { continue };
                let is_alike = |step: &Hex| {
                    level.cells.get(cell + *step * (stride as i32 / 2)) == level.cells.get(cell)
                };
                match lines.at(cell) {
                    _ if Hex::ZERO.ring(1).filter(is_alike).count() < 4 => {}
                    Some(_) if stride > 1.0 => {}
                    Some(line) => line.strokes(camera.unturned(DVec2::Y), &mut |it| {
                        strokes.push(Stroke {
                            from: camera.turned(cell.center() + it.from),
                            to: camera.turned(cell.center() + it.to),
                            ..it
                        });
                    }),
                    None if terrain.decoration.stands() => scenery.extend(
                        Sprite::decorating(terrain.decoration, cell).map(|it| (place(cell), it)),
                    ),
                    None => {}
                }
            }
            strokes.sort_on(|stroke| stroke.depth);
            for it in &strokes {
                canvas.line(it.from, it.to, it.width, it.color);
            }
            scenery.sort_with(|a, b| a.0.y.total_cmp(&b.0.y));
            let extent = DVec2::splat(f64::from(art::EXTENT) * stride);
            for (at, bitmap) in
                scenery.into_iter().filter_map(|(at, sprite)| Some((at, art::small(sprite)?)))
            {
                let transform =
                    DAffine2::from_scale_angle_translation(2.0 * extent, 0.0, at - extent);
                canvas.draw(&Placed {
                    bitmap,
                    transform,
                    tint: [255; 4],
                    foot: None,
                    cell: None,
                    is_ground: false,
                });
            }
            canvas.bitmap
        },
    );
}
