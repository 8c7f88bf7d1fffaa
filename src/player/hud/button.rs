//! Buttons, alone and in rows.

use glam::Vec2;

use super::icon::Icon;
use super::layout::{BUTTON_HEIGHT, CORNER_RADIUS, GAP, Hud, LEAST_BUTTON_WIDTH, page_of};
use super::press::Press;
use crate::view::{Color, Rect, fade, mix, text};

const LABEL_SIZE: f32 = 14.0;
const SMALL_LABEL_SIZE: f32 = 12.0;
const NOTE_SIZE: f32 = 11.0;
const ICON_SIDE: f32 = 34.0;
const MOST_WORDS_WIDTH: f32 = 130.0;
/// When a row is crowded, its buttons shrink to this before some go on another page.
const CROWDED_WIDTH: f32 = 64.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Plain,
    /// It is switched on, or waits for a cell.
    Chosen,
    /// What Enter presses.
    Main,
}

#[derive(Clone)]
pub(super) struct Button {
    pub press: Press,
    pub label: String,
    /// Its key, its price, or how long until it is ready.
    pub note: String,
    /// What it does, in a sentence.
    pub tip: String,
    pub why_not: Option<String>,
    pub style: Style,
    pub icon: Option<Icon>,
    /// How far it has cooled down, from 0 to 1.
    pub readiness: f32,
}

impl Button {
    pub fn new(press: Press, label: &str, note: &str, tip: &str) -> Self {
        Self {
            press,
            label: label.to_owned(),
            note: note.to_owned(),
            tip: tip.to_owned(),
            why_not: None,
            style: Style::Plain,
            icon: None,
            readiness: 1.0,
        }
    }

    pub fn styled_if(mut self, is_so: bool, style: Style) -> Self {
        if is_so {
            self.style = style;
        }
        self
    }

    /// The first reason that is given stands.
    pub fn grey_if(mut self, is_so: bool, why_not: &str) -> Self {
        if is_so && self.why_not.is_none() {
            self.why_not = Some(why_not.to_owned());
        }
        self
    }

    pub fn natural_width(&self) -> f32 {
        let label = text::width_of(&self.label, LABEL_SIZE);
        let words = label.max(text::width_of(&self.note, NOTE_SIZE)).min(MOST_WORDS_WIDTH);
        let icon = if self.icon.is_some() { ICON_SIDE } else { 0.0 };
        (words + icon + 20.0).max(CROWDED_WIDTH)
    }
}

/// Of a row in which each button is as wide as it likes.
pub(super) fn natural_width(buttons: &[Button]) -> f32 {
    let with_gaps: f32 = buttons.iter().map(|button| button.natural_width() + GAP).sum();
    (with_gaps - GAP).max(0.0)
}

struct Paint {
    fill: Color,
    label: Color,
    note: Color,
}

impl Hud {
    pub(super) fn button(&mut self, rect: Rect, button: &Button) {
        let paint = self.paint_of(button);
        let zone = self.card(rect);
        zone.press = Some(button.press);
        zone.why_not.clone_from(&button.why_not);
        zone.tip = format!("{}\n{}", button.label, button.tip);
        let filled = Rect::new(rect.corner, rect.size * Vec2::new(button.readiness, 1.0));
        self.plate(filled, CORNER_RADIUS, paint.fill);
        if button.style == Style::Chosen {
            self.rim(rect, self.theme.accent);
        }
        if button.style == Style::Main && button.why_not.is_none() {
            self.main = Some(button.press);
        }

        let mut room = rect.shrunk(3.0);
        let has_room_for_icon = rect.width() >= button.natural_width() - 12.0;
        if let Some(icon) = button.icon.clone().filter(|_| has_room_for_icon) {
            let middle = Vec2::new(room.left() + ICON_SIDE / 2.0 + 2.0, room.center().y);
            self.icon(Rect::around(middle, Vec2::splat(ICON_SIDE + 4.0)), icon);
            room = Rect::between(room.corner + Vec2::X * ICON_SIDE, room.end());
        }
        let fits = text::width_of(&button.label, LABEL_SIZE) <= room.width();
        let size = if fits { LABEL_SIZE } else { SMALL_LABEL_SIZE };
        let label = text::cut_to(&button.label, size, room.width());
        if button.note.is_empty() {
            self.centered(room.center(), &label, size, paint.label);
            return;
        }
        let note = text::cut_to(&button.note, NOTE_SIZE, room.width());
        self.centered(room.center() - Vec2::Y * 8.0, &label, size, paint.label);
        self.centered(room.center() + Vec2::Y * 10.0, &note, NOTE_SIZE, paint.note);
    }

    fn paint_of(&self, button: &Button) -> Paint {
        let theme = self.theme;
        if button.why_not.is_some() {
            let grey = mix(theme.text, theme.panel, 0.5);
            return Paint { fill: fade(theme.button, 0.15), label: grey, note: grey };
        }
        match button.style {
            Style::Main => Paint {
                fill: theme.accent,
                label: theme.on_accent,
                note: fade(theme.on_accent, 0.7),
            },
            Style::Chosen => {
                let fill = mix(theme.button, theme.accent, 0.2);
                Paint { fill, label: theme.text, note: theme.accent }
            }
            Style::Plain => {
                let label = if button.readiness < 1.0 { theme.faint } else { theme.text };
                Paint { fill: theme.button, label, note: theme.accent }
            }
        }
    }

    /// Buttons of one width, which fill a row.
    pub(super) fn even_row(&mut self, row: Rect, buttons: &[Button]) {
        let pitch = (row.width() + GAP) / buttons.len().max(1) as f32;
        for (index, button) in buttons.iter().enumerate() {
            let left = row.left() + index as f32 * pitch;
            self.button(Rect::at(left, row.top(), pitch - GAP, row.height()), button);
        }
    }

    /// Buttons from the left end of a row. If there are too many, the last slot turns the page.
    pub(super) fn strip(&mut self, row: Rect, buttons: &[Button], more: Press, page: usize) {
        if natural_width(buttons) <= row.width() + 0.01 {
            let mut left = row.left();
            for button in buttons {
                self.button(
                    Rect::at(left, row.top(), button.natural_width(), BUTTON_HEIGHT),
                    button,
                );
                left += button.natural_width() + GAP;
            }
            return;
        }
        let slots_in = |width: f32| (((width + GAP) / (CROWDED_WIDTH + GAP)) as usize).max(1);
        if buttons.len() <= slots_in(row.width()) {
            self.even_row(row, buttons);
            return;
        }
        let room = row.width() - LEAST_BUTTON_WIDTH - GAP;
        let slots = slots_in(room);
        let (shown, pages) = page_of(buttons, slots, page);
        let used = (room + GAP) * shown.len() as f32 / slots as f32 - GAP;
        self.even_row(Rect::new(row.corner, Vec2::new(used, row.height())), &shown);
        let note = format!("{} of {pages}", page % pages + 1);
        let last_slot = Rect::between(row.corner + Vec2::X * (room + GAP), row.end());
        self.button(last_slot, &Button::new(more, "More", &note, "Shows the other buttons."));
    }
}
