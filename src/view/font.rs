//! The game's letters on a desktop: from its own font, then from the one that the editor's panels use,
//! and then from one of the system's for Chinese, Japanese and Korean.

use crate::sorting::Sorting;
use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use ab_glyph::{Font, FontArc};
use glam::IVec2;

static USUAL: LazyLock<FontArc> = LazyLock::new(|| {
    FontArc::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("it is a font")
});

thread_local! {
    /// The game's own font, with the bytes that it was made from.
    static OWN: RefCell<Option<(Arc<[u8]>, FontArc)>> = const { RefCell::new(None) };
}

/// Returns whether the letters have changed.
pub(super) fn use_own(bytes: Option<&Arc<[u8]>>) -> bool {
    OWN.with_borrow_mut(|own| {
        if own.as_ref().map(|(bytes, _)| Arc::as_ptr(bytes)) == bytes.map(Arc::as_ptr) {
            return false;
        }
        let font = bytes.and_then(|bytes| FontArc::try_from_vec(bytes.to_vec()).ok());
        *own = bytes.cloned().zip(font);
        true
    })
}

/// A font file and the face in it. It is looked for only once a letter needs it.
pub(crate) static EASTERN: LazyLock<Option<(Vec<u8>, u32)>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let mut faces = Vec::from_iter(fonts.faces());
    faces.sort_on(|face| {
        (
            face.weight != fontdb::Weight::NORMAL,
            face.post_script_name.contains("Serif"),
            face.monospaced,
        )
    });
    faces.into_iter().find_map(|face| {
        fonts.with_face_data(face.id, |data, index| {
            let font = ab_glyph::FontRef::try_from_slice_and_index(data, index).ok()?;
            ['島', '岛', 'の']
                .iter()
                .all(|&it| font.glyph_id(it).0 != 0)
                .then(|| (data.to_vec(), index))
        })?
    })
});

pub(crate) fn is_eastern(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{d7af}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}')
}

/// With whether it is the usual font, which is thin.
fn font_for(letter: char) -> (FontArc, bool) {
    static PARSED_EASTERN: LazyLock<Option<FontArc>> = LazyLock::new(|| {
        let (data, index) = EASTERN.as_ref()?;
        Some(FontArc::new(ab_glyph::FontRef::try_from_slice_and_index(data, *index).ok()?))
    });
    let own = OWN.with_borrow(|own| own.as_ref().map(|(_, font)| font.clone()));
    if let Some(own) = own.filter(|font| font.glyph_id(letter).0 != 0) {
        return (own, false);
    }
    if is_eastern(letter)
        && let Some(eastern) = &*PARSED_EASTERN
    {
        return (eastern.clone(), false);
    }
    (USUAL.clone(), true)
}

/// As a share of the size.
pub(super) fn advance(letter: char) -> f32 {
    let (font, is_thin) = font_for(letter);
    let units = font.h_advance_unscaled(font.glyph_id(letter));
    units / font.units_per_em().unwrap_or(1000.0) + if is_thin { 0.02 } else { 0.0 }
}

/// Where its top left is from the pen, its width, and its coverage row by row.
pub(super) fn rasterize(letter: char, pixels: u32) -> (IVec2, usize, Vec<u8>) {
    let (font, is_thin) = font_for(letter);
    let scale = pixels as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
    let Some(outline) = font.outline_glyph(font.glyph_id(letter).with_scale(scale)) else {
        return (IVec2::ZERO, 0, Vec::new());
    };
    // The usual font is too thin to stand out from the ground, so each stroke is smeared to the right.
    let bounds = outline.px_bounds();
    let smear = if is_thin { pixels as f32 / 28.0 } else { 0.0 };
    // A damaged font may claim a letter of any size.
    if bounds.width().max(bounds.height()) > 4.0 * pixels as f32 {
        return (IVec2::ZERO, 0, Vec::new());
    }
    let width = bounds.width() as usize + smear.ceil() as usize;
    let mut ink = vec![0.0; width * bounds.height() as usize];
    outline.draw(|x, y, coverage| {
        let smeared =
            ink.iter_mut().skip(y as usize * width + x as usize).take(smear.ceil() as usize + 1);
        for (ahead, it) in smeared.enumerate() {
            *it += coverage * (smear + 1.0 - ahead as f32).min(1.0);
        }
    });
    (
        IVec2::new(bounds.min.x as i32, bounds.min.y as i32),
        width,
        ink.into_iter().map(|it: f32| (it * 306.0) as u8).collect(),
    )
}
