//! A card with a heading, some words and rows of buttons. Every screen is one of these.

use glam::Vec2;

use super::button::Button;
use super::dock::{HINT_HEIGHT, add_line_of_hints, width_of_hints};
use super::layout::{BUTTON_HEIGHT, GAP, Hud, height_of, page_of, paragraph};
use super::press::Press;
use super::situation::Hint;
use crate::view::{Color, Rect, text};

const MOST_WIDTH: f32 = 440.0;
const PADDING: f32 = 14.0;
const WORDS_SIZE: f32 = 15.0;
const BYLINE_SIZE: f32 = 13.0;

#[derive(Default)]
pub(super) struct Sheet {
    pub heading: String,
    pub heading_color: Color,
    /// A small line under the heading.
    pub byline: String,
    /// If they do not fit, they are shown a page at a time.
    pub words: String,
    /// They are left out if there is no room for them.
    pub hints: Vec<Hint>,
    pub rows: Vec<Vec<Button>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Middle,
    Bottom,
}

impl Sheet {
    /// Returns its card.
    pub fn add(mut self, hud: &mut Hud, area: Rect, anchor: Anchor, page: usize) -> Rect {
        let width = area.width().min(MOST_WIDTH);
        let inner = width - 2.0 * PADDING;
        let is_tight = area.height() < 420.0 || anchor == Anchor::Bottom;
        let space = if is_tight { 6.0 } else { 12.0 };
        let heading_size = if is_tight || width < 400.0 { 24.0 } else { 30.0 };
        let heading = paragraph(&self.heading, heading_size, inner, 2);
        let byline = paragraph(&self.byline, BYLINE_SIZE, inner, 3);
        let head_height =
            height_of(heading.len(), heading_size) + height_of(byline.len(), BYLINE_SIZE);

        let all_words = text::wrapped(&self.words, WORDS_SIZE, inner);
        let room_for = |rows: usize| {
            area.height()
                - head_height
                - rows as f32 * (BUTTON_HEIGHT + GAP)
                - 4.0 * space
                - PADDING
        };
        let lines_in = |room: f32| ((room / height_of(1, WORDS_SIZE)) as usize).max(1);
        if all_words.len() > lines_in(room_for(self.rows.len())) {
            let more = Button::new(Press::NextPage, "Read on", "", "Shows the next page.");
            match self.rows.last_mut() {
                Some(row) if row.len() < 3 => row.push(more),
                _ => self.rows.push(vec![more]),
            }
        }
        let room = room_for(self.rows.len());
        let (words, pages) = page_of(&all_words, lines_in(room), page);
        // Every page is as high as the first, so that the buttons stay put.
        let words_lines = if pages > 1 { lines_in(room) } else { words.len() };
        let words_height = height_of(words_lines, WORDS_SIZE);
        let mut hint_lines = in_lines(&self.hints, inner);
        hint_lines.truncate(((room - words_height) / HINT_HEIGHT) as usize);

        let mut height = space + head_height + space + PADDING - GAP;
        height += self.rows.len() as f32 * (BUTTON_HEIGHT + GAP);
        for part_height in [words_height, hint_lines.len() as f32 * HINT_HEIGHT] {
            height += if part_height > 0.0 { part_height + space } else { 0.0 };
        }
        let top = match anchor {
            Anchor::Middle => area.center().y - height / 2.0,
            Anchor::Bottom => area.bottom() - height,
        };
        let card = Rect::at(area.center().x - width / 2.0, top.max(area.top()), width, height);
        hud.card(card);

        let mut pen = Vec2::new(card.center().x, card.top() + space);
        pen.y += hud.centered_lines(pen, &heading, heading_size, self.heading_color);
        pen.y += hud.centered_lines(pen, &byline, BYLINE_SIZE, hud.theme.faint) + space;
        if words_height > 0.0 {
            hud.centered_lines(pen, &words, WORDS_SIZE, hud.theme.text);
            pen.y += words_height + space;
        }
        for line in &hint_lines {
            add_line_of_hints(hud, pen + Vec2::Y * HINT_HEIGHT / 2.0, line);
            pen.y += HINT_HEIGHT;
        }
        pen.y += if hint_lines.is_empty() { 0.0 } else { space };
        for row in &self.rows {
            hud.even_row(Rect::at(card.left() + PADDING, pen.y, inner, BUTTON_HEIGHT), row);
            pen.y += BUTTON_HEIGHT + GAP;
        }
        card
    }
}

/// As many to a line as fit, and at least one.
fn in_lines(hints: &[Hint], width: f32) -> Vec<Vec<Hint>> {
    let mut lines: Vec<Vec<Hint>> = Vec::new();
    for hint in hints {
        let mut line = lines.pop().unwrap_or_default();
        line.push(hint.clone());
        if line.len() > 1 && width_of_hints(&line) > width {
            line.pop();
            lines.push(line);
            line = vec![hint.clone()];
        }
        lines.push(line);
    }
    lines
}
