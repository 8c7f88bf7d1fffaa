//! The selected unit's card: its face, name, health, counters and statuses.

use glam::Vec2;

use super::icon::Icon;
use super::layout::{BUTTON_HEIGHT, Hud};
use super::situation::Situation;
use crate::level::Pace;
use crate::player::explain::{about_unit, status_in_words};
use crate::sim::UnitView;
use crate::trigger::names;
use crate::view::{Color, GREEN, RED, Rect, text};

pub(super) const WIDTH: f32 = 240.0;
pub(super) const LEAST_WIDTH: f32 = 170.0;
const FACE_WIDTH: f32 = 48.0;
const FACT_SIZE: f32 = 11.5;
const FACT_ROW_HEIGHT: f32 = 15.0;
const MAX_FACT_ROWS: usize = 3;
/// At this share of its health or below, a unit's is shown as low.
pub(in crate::player) const LOW_HEALTH: f32 = 0.3;

/// One short thing that the card says, such as "energy 40".
struct Fact {
    words: String,
    icon: Option<Icon>,
    color: Color,
}

impl Fact {
    fn width(&self) -> f32 {
        text::width_of(&self.words, FACT_SIZE) + if self.icon.is_some() { 16.0 } else { 0.0 }
    }
}

/// A unit that has nothing but one point of health needs no card, as in most puzzles.
pub(super) fn is_needed(hud: &Hud, now: &Situation<'_>, unit: &UnitView<'_>) -> bool {
    unit.max_health() > 1 || !facts_of(hud, now, unit).is_empty()
}

fn facts_of(hud: &Hud, now: &Situation<'_>, unit: &UnitView<'_>) -> Vec<Fact> {
    let sim = now.sim();
    let theme = hud.theme;
    let plain = |words: String| Fact { words, icon: None, color: theme.faint };
    let mut facts = Vec::new();
    if now.selection.units.len() > 1 {
        facts.push(plain(format!("and {} more", now.selection.units.len() - 1)));
    }
    if sim.pace() == Pace::Turns && unit.data.can_move() {
        facts.push(plain(format!(
            "moves {}/{}",
            unit.move_points,
            sim.full_move_points(unit.id())
        )));
    }
    if sim.turn().is_some() && unit.data.acts > 1 {
        facts.push(plain(format!("acts {}/{}", unit.acts, unit.data.acts)));
    }
    for counter in sim.counters_of(unit.id()).iter().filter(|counter| counter.declared.show) {
        let most = counter.declared.most.map_or(String::new(), |most| format!("/{most}"));
        let words = format!("{} {}{most}", counter.declared.name, counter.value);
        facts.push(Fact { words, icon: Icon::named(&counter.declared.icon), color: theme.text });
    }
    for status in sim.statuses_of(unit.id()) {
        let color = if status.is_loss { theme.warning } else { theme.accent };
        facts.push(Fact { words: status_in_words(&status), icon: None, color });
    }
    facts
}

/// `slot` is as high as a button. With many facts, the card grows upward. Returns its top.
pub(super) fn add(hud: &mut Hud, now: &Situation<'_>, unit: &UnitView<'_>, slot: Rect) -> f32 {
    let room = slot.width() - FACE_WIDTH - 10.0;
    let rows = in_rows(facts_of(hud, now, unit), room);
    let height = BUTTON_HEIGHT + rows.len().saturating_sub(1) as f32 * FACT_ROW_HEIGHT;
    let card = Rect::at(slot.left(), slot.bottom() - height, slot.width(), height);
    hud.card(card).tip = about_unit(now.play.sight(), unit);
    let face = Vec2::new(card.left() + FACE_WIDTH / 2.0 + 1.0, card.center().y);
    hud.icon(Rect::around(face, Vec2::splat(44.0)), Icon::of_unit(unit.data));

    let left = card.left() + FACE_WIDTH + 2.0;
    let top = card.top() + if rows.is_empty() { 7.0 } else { 0.0 };
    let share = unit.health() as f32 / unit.max_health() as f32;
    let is_low = share <= LOW_HEALTH;
    let health = format!("{}/{}", unit.health(), unit.max_health());
    let health_width = text::width_of(&health, 13.0);
    let name = names::capitalized(unit.name().unwrap_or(unit.kind()));
    let name = text::cut_to(&name, 13.0, room - health_width - 6.0);
    let health_color = if is_low { hud.theme.warning } else { hud.theme.text };
    hud.text(Vec2::new(left, top + 12.0), name, 13.0, hud.theme.text);
    hud.text(Vec2::new(left + room - health_width, top + 12.0), health, 13.0, health_color);
    hud.bar(Rect::at(left, top + 22.0, room, 7.0), share, if is_low { RED } else { GREEN });
    if is_low {
        hud.rim(card, RED);
    }

    for (index, row) in rows.into_iter().enumerate() {
        let mut pen = Vec2::new(left, top + 39.0 + index as f32 * FACT_ROW_HEIGHT);
        for fact in row {
            let end = pen.x + fact.width();
            if let Some(icon) = fact.icon {
                hud.icon(Rect::around(pen + Vec2::X * 7.0, Vec2::splat(16.0)), icon);
                pen.x += 16.0;
            }
            let words = text::cut_to(&fact.words, FACT_SIZE, left + room - pen.x + 0.01);
            hud.text(pen, words, FACT_SIZE, fact.color);
            pen.x = end + 9.0;
        }
    }
    card.top()
}

/// What does not fit is left to the card's tip.
fn in_rows(facts: Vec<Fact>, room: f32) -> Vec<Vec<Fact>> {
    let mut rows: Vec<Vec<Fact>> = Vec::new();
    let mut used = f32::INFINITY;
    for fact in facts {
        if used + fact.width() > room {
            rows.push(Vec::new());
            used = 0.0;
        }
        used += fact.width() + 9.0;
        let last = rows.len() - 1;
        rows[last].push(fact);
    }
    rows.truncate(MAX_FACT_ROWS);
    rows
}
