//! Draws a HUD that has been laid out.

use glam::Vec2;

use super::icon::Icon;
use super::layout::{BUTTON_HEIGHT, CORNER_RADIUS, Hud, Widget};
use super::press::Press;
use crate::art;
use crate::rules::Look;
use crate::view::{Color, INK, Painter, Rect, WHITE, fade, opaque};

/// The buttons that the player is on.
#[derive(Clone, Copy)]
pub(in crate::player) struct Highlights {
    pub hovered: Option<Press>,
    pub held: Option<Press>,
    /// By a gamepad or the arrow keys.
    pub focused: Option<Press>,
}

impl Hud {
    pub fn draw(
        &self,
        painter: &mut Painter,
        highlights: Highlights,
        mut draw_minimap: impl FnMut(&mut Painter, Rect),
    ) {
        for widget in &self.widgets {
            match *widget {
                Widget::Plate { rect, .. } if rect.width() <= 0.0 => {}
                Widget::Plate { rect, radius, color } => painter.plate(rect, radius, 0.0, color),
                Widget::Rim { rect, color } => painter.plate(rect, CORNER_RADIUS, 2.0, color),
                Widget::Text { at, ref line, size, color } => painter.text(line, at, size, color),
                Widget::Icon { rect, ref icon } => draw_icon(painter, rect, icon),
                Widget::Minimap { rect } => draw_minimap(painter, rect),
                Widget::Arrow { at, toward, color } => draw_arrow(painter, at, toward, color),
            }
        }
        let button_of = |press: Option<Press>| {
            let zone = self.zone_of(press?)?;
            (zone.rect.height() <= BUTTON_HEIGHT).then_some(zone.rect)
        };
        if let Some(rect) = button_of(highlights.held) {
            painter.plate(rect, CORNER_RADIUS, 0.0, fade(INK, 0.3));
        } else if let Some(rect) = button_of(highlights.hovered) {
            painter.plate(rect, CORNER_RADIUS, 0.0, fade(WHITE, 0.14));
        }
        if let Some(rect) = button_of(highlights.focused) {
            painter.plate(rect.shrunk(-2.0), CORNER_RADIUS + 2.0, 3.0, self.theme.text);
        }
    }
}

fn draw_icon(painter: &mut Painter, rect: Rect, icon: &Icon) {
    match icon {
        Icon::Picture(name) => {
            painter.named_picture(name, rect.shrunk(0.08 * rect.width().min(40.0)))
        }
        Icon::Figure { sprite: Some(sprite), .. } if painter.own_icon(sprite, rect) => {}
        Icon::Figure { look, color, .. } => {
            // These lie small on their cells, and would be lost in an icon's box.
            let is_small =
                matches!(look, Look::Key | Look::Coin | Look::Gem | Look::Heart | Look::Bomb);
            let rect = Rect::around(rect.center(), rect.size * if is_small { 1.7 } else { 1.0 });
            let rect = if is_small {
                Rect::new(rect.corner - Vec2::Y * 0.06 * rect.height(), rect.size)
            } else {
                rect
            };
            for (sprite, tint) in art::layers(*look, *color) {
                painter.icon(sprite, rect, opaque(tint));
            }
        }
    }
}

fn draw_arrow(painter: &mut Painter, at: Vec2, toward: Vec2, color: Color) {
    let tip = at + toward * 7.0;
    for (width, color) in [(8.0, fade(INK, 0.8)), (4.5, color)] {
        for side in [-9.0, 9.0] {
            painter.stroke(at + toward.rotate(Vec2::new(-4.0, side)), tip, width, color);
        }
    }
}
