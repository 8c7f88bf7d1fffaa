//! Text for the game, which has no egui: measured anywhere, and drawn from an atlas of its glyphs.

use glam::{Vec2, Vec4};
use macroquad::prelude::{FilterMode, Image, Texture2D};
use rustc_hash::FxHashMap;

use super::font;
use super::gpu::{Brush, Gpu, vertex};

const ATLAS_SIDE: usize = 1024;
/// From one line to the next, as a share of the size.
pub(crate) const LINE_HEIGHT: f32 = 1.3;

/// In points, for a size in points.
pub(crate) fn width_of(text: &str, size: f32) -> f32 {
    text.chars().map(|letter| advance(letter, size)).sum()
}

fn advance(letter: char, size: f32) -> f32 {
    font::advance(letter) * size
}

/// Breaks between words, and inside one only if it is too long for a line.
pub(crate) fn wrapped(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        let mut used = 0.0;
        for word in paragraph.split_whitespace() {
            let space = if line.is_empty() { 0.0 } else { advance(' ', size) };
            if !line.is_empty() && used + space + width_of(word, size) > width {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            for letter in (!line.is_empty()).then_some(' ').into_iter().chain(word.chars()) {
                if !line.is_empty() && used + advance(letter, size) > width + 0.01 {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.push(letter);
                used += advance(letter, size);
            }
        }
        lines.push(line);
    }
    lines
}

/// With "…" in place of what does not fit.
pub(crate) fn cut_to(text: &str, size: f32, width: f32) -> String {
    if width_of(text, size) <= width {
        return text.to_owned();
    }
    let mut room = width - advance('…', size);
    let fits = |letter: &char| {
        room -= advance(*letter, size);
        room >= 0.0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

#[derive(Clone, Copy)]
struct Glyph {
    /// In pixels, from the pen to its top left.
    offset: Vec2,
    size: Vec2,
    in_atlas: Vec2,
}

pub(super) struct Typesetter {
    texture: Texture2D,
    /// By letter and height in pixels.
    glyphs: FxHashMap<(char, u32), Glyph>,
    /// Where the next glyph goes, and how tall its row is so far.
    pen: (usize, usize, usize),
}

impl Typesetter {
    pub fn new() -> Self {
        let texture = Texture2D::from_rgba8(
            ATLAS_SIDE as u16,
            ATLAS_SIDE as u16,
            &vec![0; 4 * ATLAS_SIDE * ATLAS_SIDE],
        );
        texture.set_filter(FilterMode::Nearest);
        Self { texture, glyphs: FxHashMap::default(), pen: (0, 0, 0) }
    }

    /// `at` is the left end of the line's middle, in points.
    pub fn draw(
        &mut self,
        gpu: &mut Gpu,
        text: &str,
        at: Vec2,
        size: f32,
        scale: f32,
        color: [u8; 4],
    ) {
        let mut pen = Vec2::new(at.x, at.y + 0.35 * size);
        for letter in text.chars().filter(|letter| !letter.is_control()) {
            let glyph = self.glyph(letter, (size * scale).round().min(200.0) as u32);
            let corner = (pen * scale).round() + glyph.offset;
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|it| {
                let uv = (glyph.in_atlas + it * glyph.size) / ATLAS_SIDE as f32;
                vertex((corner + it * glyph.size) / scale, uv, color, Vec4::ZERO)
            });
            gpu.quad(Brush::Sprite, Some(&self.texture), corners);
            pen.x += advance(letter, size);
        }
    }

    fn glyph(&mut self, letter: char, pixels: u32) -> Glyph {
        if let Some(&glyph) = self.glyphs.get(&(letter, pixels)) {
            return glyph;
        }
        let (offset, width, coverage) = font::rasterize(letter, pixels);
        let height = coverage.len() / width.max(1);
        if self.pen.0 + width > ATLAS_SIDE {
            self.pen = (0, self.pen.1 + self.pen.2, 0);
        }
        if self.pen.1 + height > ATLAS_SIDE {
            *self = Self::new();
        }
        let (x, y, row) = self.pen;
        if width * height > 0 {
            let bytes = coverage.into_iter().flat_map(|ink| [ink; 4]).collect();
            let image = Image { bytes, width: width as u16, height: height as u16 };
            self.texture.update_part(&image, x as i32, y as i32, width as i32, height as i32);
        }
        self.pen = (x + width + 1, y, row.max(height + 1));
        let offset = offset.as_vec2();
        let glyph = Glyph {
            offset,
            size: Vec2::new(width as f32, height as f32),
            in_atlas: Vec2::new(x as f32, y as f32),
        };
        *self.glyphs.entry((letter, pixels)).or_insert(glyph)
    }
}
