//! Every sprite, baked into one texture at start-up.

use glam::{UVec2, Vec2};
use macroquad::miniquad::{FilterMode, MipmapFilterMode};
use macroquad::prelude::Texture2D;
use tiny_skia::Pixmap;

use super::with_backend;
use crate::art::{Canvas, EXTENT, Sprite};

const SLOTS_PER_SIDE: u32 = 8;
const SLOT_PIXELS: u32 = 256;
/// WebGL makes mipmaps only for a power of two.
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
    pub texture: Texture2D,
    cutouts: rustc_hash::FxHashMap<Sprite, Cutout>,
}

impl Atlas {
    pub fn bake() -> Self {
        let mut pixmap = Pixmap::new(SIDE, SIDE).expect("the size is not zero");
        let slots = (0..).map(|n| UVec2::new(n % SLOTS_PER_SIDE, n / SLOTS_PER_SIDE) * SLOT_PIXELS);
        let cutouts = Sprite::all().zip(slots).map(|(sprite, slot)| {
            let center = (slot + SLOT_PIXELS / 2).as_vec2();
            sprite.draw(&mut Canvas::new(&mut pixmap, center, PIXELS_PER_UNIT));
            let (least, most) = covered(&pixmap, slot);
            let pixels = [least, Vec2::new(most.x, least.y), most, Vec2::new(least.x, most.y)];
            let corners = pixels.map(|pixel| (pixel - center) / PIXELS_PER_UNIT);
            (sprite, Cutout { corners, uvs: pixels.map(|pixel| pixel / SIDE as f32) })
        });
        let cutouts = cutouts.collect();
        let texture = Texture2D::from_rgba8(SIDE as u16, SIDE as u16, pixmap.data());
        let id = texture.raw_miniquad_id();
        with_backend(|backend| {
            backend.texture_generate_mipmaps(id);
            backend.texture_set_filter(id, FilterMode::Linear, MipmapFilterMode::Nearest);
        });
        Self { texture, cutouts }
    }

    pub fn cutout(&self, sprite: Sprite) -> Cutout {
        self.cutouts[&sprite]
    }
}

/// The box around what is drawn in a slot, with room for the blur of a mipmap.
fn covered(pixmap: &Pixmap, slot: UVec2) -> (Vec2, Vec2) {
    let rows = (0..SLOT_PIXELS).map(|y| (0..SLOT_PIXELS).map(move |x| slot + UVec2::new(x, y)));
    let drawn =
        rows.flatten().filter(|at| pixmap.pixels()[(at.y * SIDE + at.x) as usize].alpha() > 0);
    let (least, most) = drawn.fold((slot + SLOT_PIXELS, slot), |(a, b), at| (a.min(at), b.max(at)));
    ((least.as_vec2() - 4.0).max(slot.as_vec2()), (most + 5).min(slot + SLOT_PIXELS).as_vec2())
}
