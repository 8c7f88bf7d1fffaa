//! The game's letters on a desktop, from the font that the editor's panels use.

use std::sync::LazyLock;

use fontdue::{Font, FontSettings};
use glam::IVec2;

static FONT: LazyLock<Font> = LazyLock::new(|| {
    Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT, FontSettings::default())
        .expect("it is a font")
});

/// As a share of the size.
pub(super) fn advance(letter: char) -> f32 {
    FONT.metrics(letter, 1.0).advance_width + 0.02
}

/// Where its top left is from the pen, its width, and its coverage row by row.
pub(super) fn rasterize(letter: char, pixels: u32) -> (IVec2, usize, Vec<u8>) {
    let (metrics, coverage) = FONT.rasterize(letter, pixels as f32);
    // The font is too thin to stand out from the ground, so each stroke is smeared to the right.
    let smear = pixels as f32 / 28.0;
    let (width, height) = (metrics.width + smear.ceil() as usize, metrics.height);
    let ink = |x: usize, y: usize| {
        let backs = (0..=x.min(smear.ceil() as usize)).filter(|back| x - back < metrics.width);
        let share = |back: usize| {
            f32::from(coverage[y * metrics.width + x - back]) * (smear + 1.0 - back as f32).min(1.0)
        };
        (backs.map(share).sum::<f32>() * 1.2).min(255.0) as u8
    };
    let smeared = (0..height).flat_map(|y| (0..width).map(move |x| ink(x, y))).collect();
    (IVec2::new(metrics.xmin, -metrics.ymin - height as i32), width, smeared)
}
