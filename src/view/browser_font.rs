//! The game's letters on a page, from the browser's own fonts: they weigh nothing, and have every script.

use std::cell::RefCell;

use glam::IVec2;
use rustc_hash::FxHashMap;
use sapp_jsutils::JsObject;

#[allow(unsafe_code, reason = "only an extern block can call the page's script")]
unsafe extern "C" {
    safe fn hexisle_advance(letter: u32) -> f32;
    safe fn hexisle_rasterize(
        letter: u32,
        pixels: u32,
        width: u32,
        height: u32,
        x: i32,
        y: i32,
    ) -> JsObject;
}

/// As a share of the size.
pub(super) fn advance(letter: char) -> f32 {
    thread_local!(static KNOWN: RefCell<FxHashMap<char, f32>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        *known.entry(letter).or_insert_with(|| hexisle_advance(letter.into()))
    })
}

/// Where its top left is from the pen, its width, and its coverage row by row.
pub(super) fn rasterize(letter: char, pixels: u32) -> (IVec2, usize, Vec<u8>) {
    let pen = IVec2::new(pixels as i32 / 5, pixels as i32);
    let mut coverage = Vec::new();
    let width = ((advance(letter).min(3.0) + 0.4) * pixels as f32) as u32 + 1;
    hexisle_rasterize(letter.into(), pixels, width, pixels * 4 / 3 + 1, pen.x, pen.y)
        .to_byte_buffer(&mut coverage);
    (-pen, width as usize, coverage)
}
