//! A designer's pictures on the GPU. Each is packed onto a shared page as it is first drawn, so a
//! thousand different tiles are still one batch.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use macroquad::prelude::{FilterMode, Image, Texture2D};
use rustc_hash::FxHashMap;

use crate::media::Bitmap;

const SIDE: u32 = 2048;

struct Page {
    texture: Texture2D,
    is_sharp: bool,
    /// Where the next picture goes, and how tall the row that it is in has become.
    pen: UVec2,
    row_height: u32,
}

struct Slot {
    /// Held, so that its address cannot become another's.
    bitmap: Arc<Bitmap>,
    page: usize,
    uvs: [Vec2; 2],
}

#[derive(Default)]
pub(super) struct Pages {
    pages: Vec<Page>,
    slots: FxHashMap<(*const Bitmap, bool), Slot>,
}

impl Pages {
    /// Starts afresh if a picture has gone out of use.
    pub fn sweep(&mut self) {
        let holders = |slot: &Slot| {
            [false, true]
                .iter()
                .filter(|&&it| self.slots.contains_key(&(Arc::as_ptr(&slot.bitmap), it)))
                .count()
        };
        if self.slots.values().any(|slot| Arc::strong_count(&slot.bitmap) == holders(slot)) {
            *self = Self::default();
        }
    }

    /// The texture for a picture whose pixels each cover `scale` of the screen's, and its corners there.
    pub fn get(
        &mut self,
        bitmap: &Arc<Bitmap>,
        scale: f64,
        is_pixel_art: bool,
    ) -> (&Texture2D, [Vec2; 4]) {
        let largest = f64::from(SIDE - 2) / bitmap.size().max_element();
        let bitmap =
            bitmap.shrunk_for(if largest < 1.0 { scale.min(0.59 * largest) } else { scale });
        let key = (Arc::as_ptr(bitmap), is_pixel_art && scale >= 0.99);
        if !self.slots.contains_key(&key) {
            let slot = self.add(bitmap, key.1);
            self.slots.insert(key, slot);
        }
        let Slot { page, uvs: [least, most], .. } = self.slots[&key];
        (
            &self.pages[page].texture,
            [least, Vec2::new(most.x, least.y), most, Vec2::new(least.x, most.y)],
        )
    }

    /// Its edge is repeated once all round, so that no neighbour can bleed into it.
    fn add(&mut self, bitmap: &Arc<Bitmap>, is_sharp: bool) -> Slot {
        let size = (UVec2::new(bitmap.width, bitmap.height) + 2).min(UVec2::splat(SIDE));
        let found = self
            .pages
            .iter_mut()
            .rposition(|page| page.is_sharp == is_sharp && page.make_room(size));
        let index = found.unwrap_or_else(|| {
            self.pages.push(Page::new(is_sharp));
            self.pages.len() - 1
        });
        let page = &mut self.pages[index];
        let padded = Bitmap::from_fn(size.x, size.y, |x, y| bitmap.at(x as i32 - 1, y as i32 - 1));
        let at = page.pen;
        let image = Image {
            bytes: padded.pixels.into_flattened(),
            width: size.x as u16,
            height: size.y as u16,
        };
        page.texture.update_part(&image, at.x as i32, at.y as i32, size.x as i32, size.y as i32);
        page.pen.x = at.x + size.x;
        page.row_height = page.row_height.max(size.y);
        Slot {
            bitmap: bitmap.clone(),
            page: index,
            uvs: [at + 1, at + size - 1].map(|it| it.as_vec2() / SIDE as f32),
        }
    }
}

impl Page {
    fn new(is_sharp: bool) -> Self {
        let texture =
            Texture2D::from_rgba8(SIDE as u16, SIDE as u16, &vec![0; 4 * (SIDE * SIDE) as usize]);
        texture.set_filter(if is_sharp { FilterMode::Nearest } else { FilterMode::Linear });
        Self { texture, is_sharp, pen: UVec2::ZERO, row_height: 0 }
    }

    fn make_room(&mut self, size: UVec2) -> bool {
        if self.pen.x + size.x > SIDE && self.pen.y + self.row_height + size.y <= SIDE {
            self.pen = UVec2::new(0, self.pen.y + self.row_height);
            self.row_height = 0;
        }
        (self.pen + size).max_element() <= SIDE
    }
}
