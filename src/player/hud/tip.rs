//! The card that explains a button, a unit or a terrain. It takes no clicks.

use glam::Vec2;

use super::layout::{CORNER_RADIUS, GAP, Hud, MARGIN, height_of, paragraph, widest_of};
use crate::view::{Rect, fade};

const MOST_WIDTH: f32 = 300.0;
const PADDING: f32 = 9.0;
const HEADING_SIZE: f32 = 14.0;
const WORDS_SIZE: f32 = 12.5;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::player) struct Tip {
    /// Its first line is a heading.
    pub words: String,
    /// Why a button is grey.
    pub why_not: String,
    /// What it is about, which it keeps clear of.
    pub subject: Rect,
    /// One about the map goes in a corner of the view, where it hides least.
    pub is_about_map: bool,
}

pub(super) fn add(hud: &mut Hud, tip: &Tip) {
    let area = hud.area.shrunk(MARGIN);
    let room = area.width().min(MOST_WIDTH) - 2.0 * PADDING;
    let (heading, words) = tip.words.split_once('\n').unwrap_or((&tip.words, ""));
    let heading = paragraph(heading, HEADING_SIZE, room, 2);
    let most_lines = ((area.height() / 2.0 / height_of(1, WORDS_SIZE)) as usize).max(3);
    let words = paragraph(words, WORDS_SIZE, room, most_lines);
    let why_not = paragraph(&tip.why_not, WORDS_SIZE, room, 3);
    if heading.is_empty() {
        return;
    }
    let width = widest_of(&heading, HEADING_SIZE)
        .max(widest_of(&words, WORDS_SIZE))
        .max(widest_of(&why_not, WORDS_SIZE));
    let height =
        height_of(heading.len(), HEADING_SIZE) + height_of(words.len() + why_not.len(), WORDS_SIZE);
    let size = Vec2::new(width, height) + 2.0 * PADDING;

    let corner = if tip.is_about_map {
        in_a_corner(hud.free, tip.subject, size)
    } else {
        beside(area, tip.subject, size)
    };
    let card = Rect::new(corner.min(area.end() - size).max(area.corner), size);
    hud.plate(card, CORNER_RADIUS, hud.theme.panel | 255);
    hud.rim(card, fade(hud.theme.faint, 0.5));
    let mut pen = card.corner + PADDING;
    pen.y += hud.lines(pen, &heading, HEADING_SIZE, hud.theme.accent);
    pen.y += hud.lines(pen, &words, WORDS_SIZE, hud.theme.text);
    hud.lines(pen, &why_not, WORDS_SIZE, hud.theme.warning);
}

/// Above it if there is room, since a finger hides what is below.
fn beside(area: Rect, subject: Rect, size: Vec2) -> Vec2 {
    let above = subject.top() - GAP - size.y;
    let top = if above >= area.top() { above } else { subject.bottom() + GAP };
    Vec2::new(subject.center().x - size.x / 2.0, top)
}

fn in_a_corner(free: Rect, subject: Rect, size: Vec2) -> Vec2 {
    let top_left = free.corner + MARGIN;
    if !Rect::new(top_left, size).overlaps(subject.shrunk(-30.0)) {
        return top_left;
    }
    Vec2::new(top_left.x, free.bottom() - size.y)
}
