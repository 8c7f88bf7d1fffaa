//! Every sprite, baked into one texture at start-up.

use glam::{UVec2, Vec2};
use macroquad::prelude::Texture2D;
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::art::{Canvas, EXTENT, Sprite};

/// Together they stay within 2,048 pixels, which every graphics card takes.
const SLOTS_PER_SIDE: u32 = 11;
const SLOT_PIXELS: u32 = 184;
const SIDE: u32 = SLOTS_PER_SIDE * SLOT_PIXELS;
const PIXELS_PER_UNIT: f32 = SLOT_PIXELS as f32 / (2.0 * EXTENT);

/// A sprite's corners, cropped to what it covers since empty pixels cost as much to draw as any.
#[derive(Clone, Copy)]
pub(super) struct Cutout {
    /// From its centre, in its own units.
    pub corners: [Vec2; 4],
    pub uvs: [Vec2; 4],
}

pub(super) struct Atlas {
    /// At full size, half size and so on.
    textures: Vec<Texture2D>,
    cutouts: rustc_hash::FxHashMap<Sprite, Cutout>,
}

impl Atlas {
    pub fn bake() -> Self {
        let mut pixmap = Pixmap::new(SIDE, SIDE).expect("the size is not zero");
        let mut cutouts = rustc_hash::FxHashMap::default();
        for (index, sprite) in (0..).zip(Sprite::all()) {
            let slot = UVec2::new(index % SLOTS_PER_SIDE, index / SLOTS_PER_SIDE) * SLOT_PIXELS;
            let center = (slot + SLOT_PIXELS / 2).as_vec2();
            sprite.draw(&mut Canvas::new(&mut pixmap, center, PIXELS_PER_UNIT));
            let pixels = outline(&pixmap, slot);
            let corners = pixels.map(|pixel| (pixel - center) / PIXELS_PER_UNIT);
            let uvs = pixels.map(|pixel| pixel / SIDE as f32);
            cutouts.insert(sprite, Cutout { corners, uvs });
        }
        let halvings = std::iter::successors(Some(pixmap), halved).take(4);
        let upload =
            |it: Pixmap| Texture2D::from_rgba8(it.width() as u16, it.height() as u16, it.data());
        Self { textures: halvings.map(upload).collect(), cutouts }
    }

    /// The size that suits pixels this large. Without a GPU, choosing here for a whole frame is far
    /// quicker than mipmaps, which choose for each pixel.
    pub fn texture(&self, pixel: f64) -> &Texture2D {
        let halvings = (pixel * f64::from(PIXELS_PER_UNIT)).log2() + 0.25;
        &self.textures[(halvings as usize).min(self.textures.len() - 1)]
    }

    pub fn cutout(&self, sprite: Sprite) -> Cutout {
        self.cutouts[&sprite]
    }
}

/// A tight trapezium round what is drawn in a slot, clockwise from the top left.
fn outline(pixmap: &Pixmap, slot: UVec2) -> [Vec2; 4] {
    /// Room for the blur of a smaller size.
    const MARGIN: f32 = 4.0;
    let row_ends = |y: u32| {
        let is_drawn =
            |x: &u32| pixmap.pixels()[((slot.y + y) * SIDE + slot.x + x) as usize].alpha() > 0;
        let ends = [(0..SLOT_PIXELS).find(is_drawn), (0..SLOT_PIXELS).rfind(is_drawn)];
        ends.into_iter().flatten().map(move |x| UVec2::new(x, y).as_vec2() + 0.5)
    };
    let points = Vec::from_iter((0..SLOT_PIXELS).flat_map(row_ends));
    let size = SLOT_PIXELS as f32;
    let top = (points.first().map_or(0.0, |it| it.y) - MARGIN).max(0.0);
    let bottom = (points.last().map_or(0.0, |it| it.y) + MARGIN).min(size);
    // Where a side meets the top and the bottom, for the slant that leaves the least inside.
    let side = |outward: f32| {
        let at_slant = |slant: f32| {
            let reach =
                points.iter().map(|it| outward * it.x - slant * it.y).fold(-2.0 * size, f32::max);
            [top, bottom].map(|y| outward * (reach + MARGIN * (1.0 + slant.abs()) + slant * y))
        };
        let slanted = (-4..=4).map(|step| at_slant(step as f32 / 8.0));
        let inside = slanted.filter(|ends| ends.iter().all(|x| (0.0..=size).contains(x)));
        let tightest = inside.min_by_key(|[upper, lower]| (outward * (upper + lower)) as i32);
        tightest.unwrap_or([size * outward.max(0.0); 2])
    };
    let left = side(-1.0);
    let right = side(1.0);
    [(left[0], top), (right[0], top), (right[1], bottom), (left[1], bottom)]
        .map(|it| slot.as_vec2() + Vec2::from(it))
}

fn halved(pixmap: &Pixmap) -> Option<Pixmap> {
    let mut half = Pixmap::new(pixmap.width() / 2, pixmap.height() / 2)?;
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() };
    half.draw_pixmap(0, 0, pixmap.as_ref(), &paint, Transform::from_scale(0.5, 0.5), None);
    Some(half)
}

#[cfg(test)]
#[test]
fn every_sprite_has_a_slot_and_none_is_cut_off_by_its_outline() {
    assert!(Sprite::all().count() as u32 <= SLOTS_PER_SIDE * SLOTS_PER_SIDE);
    let mut pixmap = Pixmap::new(SIDE, SLOT_PIXELS).unwrap();
    for sprite in Sprite::all() {
        pixmap.data_mut().fill(0);
        sprite.draw(&mut Canvas::new(
            &mut pixmap,
            Vec2::splat(SLOT_PIXELS as f32 / 2.0),
            PIXELS_PER_UNIT,
        ));
        let corners = outline(&pixmap, UVec2::ZERO);
        for (x, y) in (0..SLOT_PIXELS).flat_map(|x| (0..SLOT_PIXELS).map(move |y| (x, y))) {
            let at = UVec2::new(x, y).as_vec2() + 0.5;
            let is_inside = |side: usize| {
                (corners[(side + 1) % 4] - corners[side]).perp_dot(at - corners[side]) >= 0.0
            };
            assert!(pixmap.pixel(x, y).unwrap().alpha() == 0 || (0..4).all(is_inside));
        }
    }
}
