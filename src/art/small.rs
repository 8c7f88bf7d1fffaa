//! Scenery as it is seen from far off.

use std::sync::{Arc, LazyLock};

use glam::Vec2;
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::{Canvas, EXTENT, Sprite};
use crate::level::Terrain;
use crate::media::Bitmap;

const SIDE: u32 = 48;

pub(crate) fn small(sprite: Sprite) -> Option<&'static Arc<Bitmap>> {
    static ALL: LazyLock<FxHashMap<Sprite, Arc<Bitmap>>> = LazyLock::new(|| {
        let standing = Sprite::all()
            .filter(|it| matches!(it, Sprite::Scenery(decoration, _) if decoration.stands()));
        let baked = standing.filter_map(|sprite| {
            let mut pixmap = Pixmap::new(SIDE, SIDE)?;
            let half = SIDE as f32 / 2.0;
            sprite.draw(&mut Canvas::new(&mut pixmap, Vec2::splat(half), half / EXTENT));
            Some((
                sprite,
                Arc::new(Bitmap::from_fn(SIDE, SIDE, |x, y| {
                    pixmap.data().as_chunks().0[(y * SIDE + x) as usize]
                })),
            ))
        });
        baked.collect()
    });
    ALL.get(&sprite)
}

/// What a terrain comes to together with its scenery, where that is too small to draw.
pub(crate) fn color_from_afar(terrain: &Terrain) -> [u8; 3] {
    static COVERS: LazyLock<FxHashMap<Sprite, ([u8; 3], f32)>> = LazyLock::new(|| {
        let cell_pixels = 2.598 * (SIDE as f32 / 2.0 / EXTENT).powi(2);
        let cover = |it: &Bitmap| {
            it.pixels.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>() / cell_pixels
        };
        Sprite::all()
            .filter_map(|sprite| {
                Some((sprite, (small(sprite)?.mean_color()?, cover(small(sprite)?).min(0.9))))
            })
            .collect()
    });
    let scenery =
        COVERS.get(&Sprite::Scenery(terrain.decoration, 0)).filter(|_| terrain.pictures.is_empty());
    let (color, share) = scenery.copied().unwrap_or_default();
    [0, 1, 2].map(|it| {
        (f32::from(terrain.color[it]) * (1.0 - share) + f32::from(color[it]) * share) as u8
    })
}
