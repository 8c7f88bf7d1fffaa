//! The game's letters on a desktop: the font that the editor's panels use, and then one of the
//! system's for Chinese, Japanese and Korean.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};
use glam::IVec2;

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("it is a font")
});

/// A font file and the face in it. It is looked for only once a letter needs it.
pub(crate) static EASTERN: LazyLock<Option<(Vec<u8>, u32)>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let mut faces = Vec::from_iter(fonts.faces());
    faces.sort_by_key(|face| {
        (
            face.weight != fontdb::Weight::NORMAL,
            face.post_script_name.contains("Serif"),
            face.monospaced,
        )
    });
    faces.into_iter().find_map(|face| {
        fonts.with_face_data(face.id, |data, index| {
            let font = FontRef::try_from_slice_and_index(data, index).ok()?;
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

fn font_for(letter: char) -> &'static FontRef<'static> {
    static PARSED: LazyLock<Option<FontRef<'static>>> = LazyLock::new(|| {
        EASTERN
            .as_ref()
            .and_then(|(data, index)| FontRef::try_from_slice_and_index(data, *index).ok())
    });
    is_eastern(letter).then(|| PARSED.as_ref()).flatten().unwrap_or(&FONT)
}

/// As a share of the size.
pub(super) fn advance(letter: char) -> f32 {
    let font = font_for(letter);
    font.h_advance_unscaled(font.glyph_id(letter)) / font.units_per_em().unwrap_or(1000.0) + 0.02
}

/// Where its top left is from the pen, its width, and its coverage row by row.
pub(super) fn rasterize(letter: char, pixels: u32) -> (IVec2, usize, Vec<u8>) {
    let font = font_for(letter);
    let scale = pixels as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
    let Some(outline) = font.outline_glyph(font.glyph_id(letter).with_scale(scale)) else {
        return (IVec2::ZERO, 0, Vec::new());
    };
    // The usual font is too thin to stand out from the ground, so each stroke is smeared to the right.
    let bounds = outline.px_bounds();
    let smear = if is_eastern(letter) { 0.0 } else { pixels as f32 / 28.0 };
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
