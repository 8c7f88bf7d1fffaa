//! Words that belong to a place in the world: how they are lettered, and where they end up.

use glam::Vec2;

use super::palette::Color;
use super::rect::Rect;
use super::text;

/// Between the words and the edge of their box, in points.
pub(super) const SIDE_PADDING: f32 = 6.0;
const TOP_PADDING: f32 = 4.0;

/// The size of a label, and what sets it off from the ground. There are few, and none follows the
/// zoom, since each size has to be rasterised.
#[derive(Clone, Copy)]
pub(crate) enum Lettering {
    /// With a shadow, and small enough to put on every cell.
    Small,
    /// On a dark plate.
    Caption,
    /// A caption that must be read, and so keeps clear of the HUD.
    Notice,
    /// Outlined, as is `Huge`.
    Large,
    Huge,
}

impl Lettering {
    pub(super) fn points(self) -> f32 {
        match self {
            Self::Small => 10.5,
            Self::Caption | Self::Notice => 13.0,
            Self::Large => 18.0,
            Self::Huge => 26.0,
        }
    }

    pub(super) fn has_plate(self) -> bool {
        matches!(self, Self::Caption | Self::Notice)
    }

    /// The words are first drawn dark, once at each of these.
    pub(super) fn shadow_offsets(self) -> &'static [(f32, f32)] {
        match self {
            Self::Small => &[(1.0, 1.0)],
            Self::Caption | Self::Notice => &[],
            Self::Large | Self::Huge => {
                &[(1.5, 1.5), (-1.5, 1.5), (1.5, -1.5), (-1.5, -1.5), (0.0, 2.5)]
            }
        }
    }
}

pub(super) struct Label {
    /// Where in the window its middle should be.
    pub at: Vec2,
    pub text: String,
    pub lettering: Lettering,
    pub color: Color,
}

impl Label {
    /// Its box. `free` is the part of the window that nothing covers.
    pub fn place(&self, window: Rect, free: Rect) -> Rect {
        let points = self.lettering.points();
        let words = Vec2::new(text::width_of(&self.text, points), points);
        let size = words + 2.0 * Vec2::new(SIDE_PADDING, TOP_PADDING);
        let bounds = match self.lettering {
            Lettering::Caption => window,
            Lettering::Notice => free,
            Lettering::Small | Lettering::Large | Lettering::Huge => {
                return Rect::around(self.at, size);
            }
        };
        // Not `clamp`, which panics if the label is wider than its bounds. Its start then stays in view.
        let middle = self.at.min(bounds.end() - size / 2.0).max(bounds.corner + size / 2.0);
        Rect::around(middle, size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(at: Vec2, text: &str, lettering: Lettering) -> Rect {
        let label = Label { at, text: text.into(), lettering, color: 0 };
        label.place(Rect::at(0.0, 0.0, 360.0, 640.0), Rect::at(0.0, 90.0, 360.0, 400.0))
    }

    #[test]
    fn a_notice_keeps_clear_of_the_hud_and_a_caption_inside_the_window() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let at = Vec2::new(rng.f32() * 500.0, rng.f32() * 800.0) - 70.0;
            for (lettering, top, bottom) in
                [(Lettering::Notice, 90.0, 490.0), (Lettering::Caption, 0.0, 640.0)]
            {
                let rect = place(at, "That is too far", lettering);
                assert!(rect.top() > top - 0.01 && rect.bottom() < bottom + 0.01, "{at}");
                assert!(rect.left() > -0.01 && rect.right() < 360.01, "{at}");
            }
            assert!(place(at, "-5", Lettering::Large).center().distance(at) < 0.01);
        }
    }

    #[test]
    fn a_notice_moves_only_if_it_must_and_shows_its_start_if_it_is_too_long() {
        let at = Vec2::new(180.0, 300.0);
        assert!(place(at, "No way there", Lettering::Notice).center().distance(at) < 0.01);
        assert!(place(at, &"long ".repeat(40), Lettering::Notice).left().abs() < 0.01);
    }
}
