//! The few things that a HUD is made of, and how they are drawn.

use glam::Vec2;

use crate::art;
use crate::rules::{Kind, Look, OwnSprite};
use crate::view::text::{self, LINE_HEIGHT};
use crate::view::{Color, GOLD, INK, Painter, Rect, WHITE, fade, opaque};

pub(super) const PANEL: Color = 0x1c2438ec;
pub(super) const WELL: Color = 0x121828ff;
pub(super) const CHOSEN: Color = 0x355c94ff;
pub(super) const TEXT: Color = 0xf2f5faff;
pub(super) const FAINT: Color = 0xb0bcd4ff;
/// The least that a finger can hit.
pub(super) const BUTTON_HEIGHT: f32 = 46.0;
pub(super) const MARGIN: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::player) enum Press {
    /// Takes away the screen that covers the game.
    Go,
    Pause,
    Restart,
    NewGame,
    Resume,
    NextLevel,
    SaveReplay,
    Mute,
    /// By this many steps.
    Louder(i8),
    SkipLine,
    SkipTurn,
    Attack(u8),
    Dodge,
    /// By its place among what is for sale.
    Buy(usize),
    Everyone,
    NextUnit,
    Threats,
    TakeBack,
    Delegate,
    EndTurn,
}

/// A designer's own sprite, and the built-in look that stands in for it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Icon(pub Option<OwnSprite>, pub Look, pub [u8; 3]);

impl Icon {
    pub fn of(kind: &Kind) -> Self {
        Self(kind.sprite.clone(), kind.look, kind.color.0)
    }
}

#[derive(Debug, PartialEq)]
enum Widget {
    Plate(Rect, f32, Color),
    Rim(Rect, Color),
    /// From the middle of its left end, with its size.
    Text(Vec2, String, f32, Color),
    Icon(Rect, Icon),
    Minimap(Rect),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Plain,
    Chosen,
    /// What Enter presses.
    Main,
    Disabled,
}

pub(super) struct Button {
    pub press: Press,
    pub label: String,
    /// Its key, or its price.
    pub note: String,
    pub style: Style,
    pub icon: Option<Icon>,
    /// How far it has cooled down, from 0 to 1.
    pub readiness: f32,
}

impl Button {
    pub fn new(press: Press, label: impl ToString, note: impl ToString) -> Self {
        Self {
            press,
            label: label.to_string(),
            note: note.to_string(),
            style: Style::Plain,
            icon: None,
            readiness: 1.0,
        }
    }

    pub fn styled(self, is_so: bool, style: Style) -> Self {
        Self { style: if is_so { style } else { self.style }, ..self }
    }

    pub fn width(&self) -> f32 {
        let words =
            text::width_of(&self.label, 14.0).max(text::width_of(&self.note, 11.0)).min(150.0);
        (words + 22.0 + if self.icon.is_some() { 34.0 } else { 0.0 }).max(58.0)
    }
}

#[derive(Debug, Default, PartialEq)]
pub(in crate::player) struct Hud {
    /// From the bottom up.
    widgets: Vec<Widget>,
    /// What takes clicks, so that none falls through to the map. Later ones are on top.
    pub(in crate::player) zones: Vec<(Rect, Option<Press>)>,
    pub(super) main: Option<Press>,
    /// The key, from 0, of the first kind that is for sale.
    pub(super) first_ware_key: usize,
}

impl Hud {
    pub fn covers(&self, at: Vec2) -> bool {
        self.zones.iter().any(|(rect, _)| rect.contains(at))
    }

    pub fn press_at(&self, at: Vec2) -> Option<Press> {
        self.zones.iter().rev().find(|(rect, _)| rect.contains(at))?.1
    }

    pub fn offers(&self, press: Press) -> bool {
        self.zones.iter().any(|(_, its)| *its == Some(press))
    }

    pub fn main_press(&self) -> Option<Press> {
        self.main
    }

    pub fn ware_on_key(&self, key: usize) -> Option<Press> {
        Some(Press::Buy(key.checked_sub(self.first_ware_key)?)).filter(|&press| self.offers(press))
    }

    /// Every line, with its box.
    #[cfg(test)]
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.widgets.iter().filter_map(|widget| match widget {
            Widget::Text(at, line, size, _) => Some((
                line.as_str(),
                Rect::new(
                    *at - Vec2::Y * *size / 2.0,
                    Vec2::new(text::width_of(line, *size), *size),
                ),
            )),
            _ => None,
        })
    }

    pub(super) fn plate(&mut self, rect: Rect, radius: f32, color: Color) {
        self.widgets.push(Widget::Plate(rect, radius, color));
    }

    pub(super) fn card(&mut self, rect: Rect, press: Option<Press>) {
        self.plate(rect, 9.0, PANEL);
        self.zones.push((rect, press));
    }

    pub(super) fn rim(&mut self, rect: Rect, color: Color) {
        self.widgets.push(Widget::Rim(rect, color));
    }

    pub(super) fn text(&mut self, at: Vec2, line: impl Into<String>, size: f32, color: Color) {
        self.widgets.push(Widget::Text(at, line.into(), size, color));
    }

    pub(super) fn centered(&mut self, at: Vec2, line: &str, size: f32, color: Color) {
        self.text(at - Vec2::X * text::width_of(line, size) / 2.0, line, size, color);
    }

    /// From their top left, or the middle of their top. Returns the height that they take.
    pub(super) fn lines(
        &mut self,
        at: Vec2,
        lines: &[String],
        size: f32,
        color: Color,
        is_centered: bool,
    ) -> f32 {
        for (index, line) in lines.iter().enumerate() {
            let at = at + Vec2::Y * (index as f32 + 0.5) * size * LINE_HEIGHT;
            if is_centered {
                self.centered(at, line, size, color)
            } else {
                self.text(at, line, size, color)
            }
        }
        lines.len() as f32 * size * LINE_HEIGHT
    }

    pub(super) fn icon(&mut self, rect: Rect, icon: Icon) {
        self.widgets.push(Widget::Icon(rect, icon));
    }

    pub(super) fn minimap(&mut self, rect: Rect) {
        self.card(rect, None);
        self.widgets.push(Widget::Minimap(rect.shrunk(4.0)));
    }

    pub(super) fn bar(&mut self, rect: Rect, share: f32, color: Color) {
        self.plate(rect, 5.0, WELL);
        self.plate(
            Rect::new(rect.corner, rect.size * Vec2::new(share.clamp(0.0, 1.0), 1.0)),
            5.0,
            color,
        );
    }

    pub(super) fn button(&mut self, rect: Rect, button: &Button) {
        let (fill, ink, note) = match button.style {
            Style::Main => (GOLD, INK, fade(INK, 0.7)),
            Style::Chosen => (0x4a7cc4ff, WHITE, GOLD),
            Style::Plain => (CHOSEN, if button.readiness < 1.0 { FAINT } else { TEXT }, GOLD),
            Style::Disabled => (PANEL, fade(FAINT, 0.7), fade(FAINT, 0.7)),
        };
        self.card(rect, Some(button.press).filter(|_| button.style != Style::Disabled));
        self.plate(Rect::new(rect.corner, rect.size * Vec2::new(button.readiness, 1.0)), 9.0, fill);
        if button.style == Style::Chosen {
            self.rim(rect, GOLD);
        }
        self.main = if button.style == Style::Main { Some(button.press) } else { self.main };
        let mut room = rect.shrunk(4.0);
        if let Some(icon) = button.icon.clone() {
            self.icon(Rect::new(room.corner, Vec2::splat(room.size.y)), icon);
            room = Rect::new(room.corner + Vec2::X * 34.0, room.size - Vec2::X * 34.0);
        }
        let lift = if button.note.is_empty() { 0.0 } else { 8.0 };
        self.centered(
            room.center() - Vec2::Y * lift,
            &text::cut_to(&button.label, 14.0, room.size.x),
            14.0,
            ink,
        );
        self.centered(
            room.center() + Vec2::Y * 10.0,
            &text::cut_to(&button.note, 11.0, room.size.x),
            11.0,
            note,
        );
    }

    /// Rows of buttons across `width`, from the middle of their top edge.
    pub(super) fn buttons(&mut self, at: Vec2, width: f32, buttons: &[Button]) {
        for (row, buttons) in rows(buttons, width).into_iter().enumerate() {
            let total: f32 = buttons.iter().map(|button| button.width() + GAP).sum();
            let mut corner =
                at + Vec2::new((GAP - total) / 2.0, row as f32 * (BUTTON_HEIGHT + GAP));
            for button in buttons {
                self.button(Rect::new(corner, Vec2::new(button.width(), BUTTON_HEIGHT)), button);
                corner.x += button.width() + GAP;
            }
        }
    }

    /// Keys and what they do, in as many centred lines as it takes. Returns the height.
    pub(super) fn hints(&mut self, at: Vec2, width: f32, hints: &[(&str, &str)]) -> f32 {
        let lines = hint_lines(hints, width);
        for (index, line) in lines.iter().enumerate() {
            let mut pen = at + Vec2::new(-hints_width(line) / 2.0, (index as f32 + 0.5) * 19.0);
            for (key, effect) in *line {
                self.text(pen, *key, 12.5, GOLD);
                self.text(pen + Vec2::X * (text::width_of(key, 12.5) + 5.0), *effect, 12.5, TEXT);
                pen.x += hints_width(&[(key, effect)]) + 14.0;
            }
        }
        19.0 * lines.len() as f32
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        pointer: Option<Vec2>,
        mut minimap: impl FnMut(&mut Painter, Rect),
    ) {
        for widget in &self.widgets {
            match *widget {
                Widget::Plate(rect, radius, color) if rect.size.x > 0.0 => {
                    painter.plate(rect, radius, 0.0, color)
                }
                Widget::Plate(..) => {}
                Widget::Rim(rect, color) => painter.plate(rect, 9.0, 2.0, color),
                Widget::Text(at, ref line, size, color) => painter.text(line, at, size, color),
                Widget::Icon(rect, Icon(Some(ref own), ..)) if painter.own_icon(own, rect) => {}
                Widget::Icon(rect, Icon(_, look, color)) => {
                    for (sprite, tint) in art::layers(look, color) {
                        painter.icon(sprite, rect, opaque(tint));
                    }
                }
                Widget::Minimap(rect) => minimap(painter, rect),
            }
        }
        let hovered =
            self.zones.iter().rev().find(|(rect, _)| pointer.is_some_and(|at| rect.contains(at)));
        if let Some(&(rect, Some(_))) = hovered.filter(|(rect, _)| rect.size.y <= BUTTON_HEIGHT) {
            painter.plate(rect, 9.0, 0.0, fade(WHITE, 0.14));
        }
    }
}

const GAP: f32 = 5.0;

fn rows(buttons: &[Button], width: f32) -> Vec<&[Button]> {
    lines_of(buttons, |row| {
        row.iter().map(|button| button.width() + GAP).sum::<f32>() - GAP <= width
    })
}

pub(super) fn height_of_buttons(buttons: &[Button], width: f32) -> f32 {
    rows(buttons, width).len() as f32 * (BUTTON_HEIGHT + GAP)
}

pub(super) fn hints_width(hints: &[(&str, &str)]) -> f32 {
    hints
        .iter()
        .map(|(key, effect)| text::width_of(key, 12.5) + text::width_of(effect, 12.5) + 19.0)
        .sum::<f32>()
        - 14.0
}

pub(super) fn hint_lines<'a>(
    hints: &'a [(&'a str, &'a str)],
    width: f32,
) -> Vec<&'a [(&'a str, &'a str)]> {
    lines_of(hints, |line| hints_width(line) <= width)
}

/// As many to a line as fit, and at least one.
fn lines_of<T>(mut items: &[T], fits: impl Fn(&[T]) -> bool) -> Vec<&[T]> {
    let mut lines = Vec::new();
    while !items.is_empty() {
        let count =
            (2..=items.len()).take_while(|&count| fits(&items[..count])).last().unwrap_or(1);
        let (line, rest) = items.split_at(count);
        lines.push(line);
        items = rest;
    }
    lines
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
