//! Every sprite, baked into one texture at start-up.

use glam::{UVec2, Vec2};
use macroquad::prelude::Texture2D;
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::art::{Canvas, EXTENT, Sprite};

const SLOTS_PER_SIDE: u32 = 10;
const SLOT_PIXELS: u32 = 200;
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

/// The box around what is drawn in a slot, with room for the blur of a smaller size.
fn covered(pixmap: &Pixmap, slot: UVec2) -> (Vec2, Vec2) {
    let rows = (0..SLOT_PIXELS).map(|y| (0..SLOT_PIXELS).map(move |x| slot + UVec2::new(x, y)));
    let drawn =
        rows.flatten().filter(|at| pixmap.pixels()[(at.y * SIDE + at.x) as usize].alpha() > 0);
    let (least, most) = drawn.fold((slot + SLOT_PIXELS, slot), |(a, b), at| (a.min(at), b.max(at)));
    ((least.as_vec2() - 4.0).max(slot.as_vec2()), (most + 5).min(slot + SLOT_PIXELS).as_vec2())
}

fn halved(pixmap: &Pixmap) -> Option<Pixmap> {
    let mut half = Pixmap::new(pixmap.width() / 2, pixmap.height() / 2)?;
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() };
    half.draw_pixmap(0, 0, pixmap.as_ref(), &paint, Transform::from_scale(0.5, 0.5), None);
    Some(half)
}
