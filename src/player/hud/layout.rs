//! The few things that a HUD is made of, and what lies where.

use glam::Vec2;

use super::icon::Icon;
use super::press::Press;
use super::theme::Theme;
use crate::view::text::{self, LINE_HEIGHT};
use crate::view::{Color, Rect};

/// A finger needs at least 44 points each way.
pub(super) const BUTTON_HEIGHT: f32 = 50.0;
pub(super) const LEAST_BUTTON_WIDTH: f32 = 48.0;
/// From the edge of the window.
pub(super) const MARGIN: f32 = 8.0;
pub(super) const GAP: f32 = 5.0;
pub(super) const CORNER_RADIUS: f32 = 9.0;

#[derive(Debug)]
pub(super) enum Widget {
    Plate {
        rect: Rect,
        radius: f32,
        color: Color,
    },
    Rim {
        rect: Rect,
        color: Color,
    },
    /// `at` is the middle of its left end.
    Text {
        at: Vec2,
        line: String,
        size: f32,
        color: Color,
    },
    Icon {
        rect: Rect,
        icon: Icon,
    },
    Minimap {
        rect: Rect,
    },
    /// At the edge of the view, toward something outside it.
    Arrow {
        at: Vec2,
        toward: Vec2,
        color: Color,
    },
}

impl Widget {
    fn top(&self) -> f32 {
        match self {
            Self::Plate { rect, .. } | Self::Rim { rect, .. } => rect.top(),
            Self::Icon { rect, .. } | Self::Minimap { rect } => rect.center().y,
            Self::Text { at, .. } | Self::Arrow { at, .. } => at.y,
        }
    }
}

/// A part of the HUD. It takes clicks, so that none falls through to the map.
#[derive(Clone, Debug, Default)]
pub(in crate::player) struct Zone {
    pub rect: Rect,
    pub press: Option<Press>,
    /// Why its button is grey, if it is.
    pub why_not: Option<String>,
    /// What a hover or a long press tells. Its first line is a heading.
    pub tip: String,
}

impl Zone {
    /// What pressing it does now.
    pub fn live_press(&self) -> Option<Press> {
        self.press.filter(|_| self.why_not.is_none())
    }
}

#[derive(Debug, Default)]
pub(in crate::player) struct Hud {
    pub(super) theme: Theme,
    /// From the bottom up.
    pub(super) widgets: Vec<Widget>,
    /// Later ones are on top.
    pub zones: Vec<Zone>,
    /// What the studio's panels leave of the window.
    pub(super) area: Rect,
    /// The part of that in which the map can be seen and played.
    pub free: Rect,
    /// The same without what comes and goes, such as a speech.
    pub steady_free: Rect,
    /// What Enter presses.
    pub main: Option<Press>,
    /// What the keys 1 to 9 press.
    pub numbered: Vec<Press>,
    /// How many pages the speech, and the remark, that are on show take.
    pub speech_pages: usize,
    pub remark_pages: usize,
    /// Whether the remark is at the top of the view. It changes sides only to keep off the hero.
    pub is_remark_on_top: bool,
}

impl Hud {
    pub(super) fn new(area: Rect, theme: Theme) -> Self {
        Self { theme, area, free: area, steady_free: area, ..Self::default() }
    }

    pub fn zone_at(&self, at: Vec2) -> Option<&Zone> {
        self.zones.iter().rev().find(|zone| zone.rect.contains(at))
    }

    /// The button for a press, grey or not.
    pub fn zone_of(&self, press: Press) -> Option<&Zone> {
        self.zones.iter().rev().find(|zone| zone.press == Some(press))
    }

    pub fn offers(&self, press: Press) -> bool {
        self.zone_of(press).is_some_and(|zone| zone.why_not.is_none())
    }

    /// Every line, with its box.
    #[cfg(test)]
    pub fn texts(&self) -> Vec<(&str, Rect)> {
        let mut texts = Vec::new();
        for widget in &self.widgets {
            if let Widget::Text { at, line, size, .. } = widget {
                let width = text::width_of(line, *size);
                texts.push((line.as_str(), Rect::at(at.x, at.y - size / 2.0, width, *size)));
            }
        }
        texts
    }

    /// Takes away all that has been laid out, but leaves the map its place.
    pub(super) fn clear(&mut self) {
        self.clear_below(f32::MIN);
    }

    pub(super) fn clear_below(&mut self, y: f32) {
        self.widgets.retain(|widget| widget.top() < y);
        self.zones.retain(|zone| zone.rect.top() < y);
        self.main = None;
        self.numbered.clear();
    }

    pub(super) fn take_from_top(&mut self, y: f32) {
        self.free = Rect::between(self.free.corner.max(Vec2::new(f32::MIN, y)), self.free.end());
    }

    pub(super) fn take_from_bottom(&mut self, y: f32) {
        self.free = Rect::between(self.free.corner, self.free.end().min(Vec2::new(f32::MAX, y)));
    }

    pub(super) fn take_from_right(&mut self, x: f32) {
        self.free = Rect::between(self.free.corner, self.free.end().min(Vec2::new(x, f32::MAX)));
    }

    pub(super) fn plate(&mut self, rect: Rect, radius: f32, color: Color) {
        self.widgets.push(Widget::Plate { rect, radius, color });
    }

    pub(super) fn rim(&mut self, rect: Rect, color: Color) {
        self.widgets.push(Widget::Rim { rect, color });
    }

    /// A panel that takes clicks. Returns its zone, to be given a press or a tip.
    pub(super) fn card(&mut self, rect: Rect) -> &mut Zone {
        self.plate(rect, CORNER_RADIUS, self.theme.panel);
        self.zone(rect)
    }

    pub(super) fn zone(&mut self, rect: Rect) -> &mut Zone {
        let index = self.zones.len();
        self.zones.push(Zone { rect, ..Zone::default() });
        &mut self.zones[index]
    }

    /// From the middle of its left end.
    pub(super) fn text(&mut self, at: Vec2, line: impl Into<String>, size: f32, color: Color) {
        self.widgets.push(Widget::Text { at, line: line.into(), size, color });
    }

    pub(super) fn centered(&mut self, at: Vec2, line: &str, size: f32, color: Color) {
        self.text(at - Vec2::X * text::width_of(line, size) / 2.0, line, size, color);
    }

    /// From their top left. Returns the height that they take.
    pub(super) fn lines(&mut self, at: Vec2, lines: &[String], size: f32, color: Color) -> f32 {
        for (index, line) in lines.iter().enumerate() {
            self.text(at + Vec2::Y * (index as f32 + 0.5) * size * LINE_HEIGHT, line, size, color);
        }
        height_of(lines.len(), size)
    }

    /// From the middle of their top. Returns the height that they take.
    pub(super) fn centered_lines(
        &mut self,
        at: Vec2,
        lines: &[String],
        size: f32,
        color: Color,
    ) -> f32 {
        for (index, line) in lines.iter().enumerate() {
            let middle = at + Vec2::Y * (index as f32 + 0.5) * size * LINE_HEIGHT;
            self.centered(middle, line, size, color);
        }
        height_of(lines.len(), size)
    }

    pub(super) fn icon(&mut self, rect: Rect, icon: Icon) {
        self.widgets.push(Widget::Icon { rect, icon });
    }

    pub(super) fn bar(&mut self, rect: Rect, share: f32, color: Color) {
        let filled = Rect::new(rect.corner, rect.size * Vec2::new(share.clamp(0.0, 1.0), 1.0));
        self.plate(rect, 5.0, self.theme.well);
        self.plate(filled, 5.0, color);
    }
}

pub(super) fn height_of(lines: usize, size: f32) -> f32 {
    lines as f32 * size * LINE_HEIGHT
}

pub(super) fn widest_of(lines: &[String], size: f32) -> f32 {
    lines.iter().map(|line| text::width_of(line, size)).fold(0.0, f32::max)
}

/// Wrapped, and cut short with "…" after `most` lines.
pub(super) fn paragraph(words: &str, size: f32, width: f32, most: usize) -> Vec<String> {
    let mut lines = text::wrapped(words, size, width);
    if lines.len() > most {
        lines.truncate(most);
        if let Some(last) = lines.last_mut() {
            *last = text::cut_to(&format!("{last} ……"), size, width);
        }
    }
    lines
}

/// One page of some lines, with how many pages there are. Past the last page, it is the first again.
pub(super) fn page_of<T: Clone>(all: &[T], per_page: usize, page: usize) -> (Vec<T>, usize) {
    let pages: Vec<&[T]> = all.chunks(per_page.max(1)).collect();
    let shown = pages.get(page % pages.len().max(1));
    (shown.map_or(Vec::new(), |shown| shown.to_vec()), pages.len().max(1))
}
