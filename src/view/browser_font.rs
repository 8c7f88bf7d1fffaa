//! The game's letters on a page. The browser draws them, from the game's own font or else from its own,
//! which weigh nothing and have every script.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHashMap;
use sapp_jsutils::{JsObject, JsObjectWeak};

#[allow(unsafe_code, reason = "only an extern block can call the page's script")]
unsafe extern "C" {
    /// With no bytes, the browser's own font is used again.
    safe fn hexisle_use_font(bytes: JsObjectWeak);
    /// It changes once a font has been loaded, which takes a moment.
    safe fn hexisle_font_version() -> u32;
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

thread_local! {
    static OWN: RefCell<Option<Arc<[u8]>>> = const { RefCell::new(None) };
    static VERSION: Cell<u32> = const { Cell::new(0) };
    static ADVANCES: RefCell<FxHashMap<char, f32>> = RefCell::default();
}

/// Returns whether the letters have changed.
pub(super) fn use_own(bytes: Option<&Arc<[u8]>>) -> bool {
    if OWN.replace(bytes.cloned()).as_ref().map(Arc::as_ptr) != bytes.map(Arc::as_ptr) {
        hexisle_use_font(JsObject::buffer(bytes.map_or(&[], |bytes| bytes)).weak());
    }
    let version = hexisle_font_version();
    let has_changed = VERSION.replace(version) != version;
    if has_changed {
        ADVANCES.take();
    }
    has_changed
}

/// As a share of the size.
pub(super) fn advance(letter: char) -> f32 {
    ADVANCES.with_borrow_mut(|known| {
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
