//! The built-in scenery, roads, rivers and walls, from far off.

use glam::{DAffine2, DVec2};

use super::camera::cells_between;
use super::painter::Painter;
use super::patches::{Lens, PATCH_PIXELS, Patches};
use crate::art::{self, Lines, Sprite, Stroke};
use crate::hex::Hex;
use crate::level::Level;
use crate::media::{Canvas, Placed};

pub(super) fn draw(painter: &mut Painter, patches: &mut Patches, level: &Level) {
    let (camera, library, lines) = (painter.camera, painter.library.clone(), Lines::of(level));
    let lens = Lens {
        middle: camera.turned(camera.center),
        points_per_unit: DVec2::splat(camera.zoom()),
        half: camera.size / 2.0,
    };
    let place = |cell: Hex| camera.turned(cell.center());
    // A change to a cell changes the lines of those up to two away.
    patches.draw(
        painter,
        level,
        lens,
        &|cell| (place(cell) - 5.0, place(cell) + 5.0),
        &|corner, scale| {
            let mut canvas = Canvas::new(corner, [PATCH_PIXELS; 2], scale);
            let (least, most) = (corner - 1.5, corner + f64::from(PATCH_PIXELS) / scale + 1.5);
            let corners = [least, most, DVec2::new(least.x, most.y), DVec2::new(most.x, least.y)]
                .map(|it| camera.unturned(it));
            let bounds = corners
                .into_iter()
                .fold((corners[0], corners[0]), |(a, b), it| (a.min(it), b.max(it)));
            let (mut strokes, mut scenery) = (Vec::<Stroke>::new(), Vec::new());
            for cell in
                cells_between(bounds).filter(|&cell| !library.has_picture(level.cells.get(cell)))
            {
                let Some(terrain) = level.terrain_at(cell) else { continue };
                match lines.at(cell) {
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
            strokes.sort_by_key(|stroke| stroke.depth);
            strokes.iter().for_each(|it| canvas.line(it.from, it.to, it.width, it.color));
            scenery.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
            let extent = DVec2::splat(art::EXTENT.into());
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
