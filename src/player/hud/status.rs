//! The top of the HUD: health, the objective, counters, whose turn it is, and the pause button.

use glam::Vec2;

use super::situation::Situation;
use super::widgets::{BUTTON_HEIGHT, FAINT, Hud, Icon, MARGIN, Press, TEXT, paragraph};
use crate::art;
use crate::player::hand::steered;
use crate::player::play::Speed;
use crate::rules::Look;
use crate::sim::{Outcome, Sim};
use crate::trigger::names;
use crate::view::text::{self, LINE_HEIGHT};
use crate::view::{GOLD, GREEN, Rect, opaque};

/// Returns how far down the left of the window it reaches.
pub(super) fn add(hud: &mut Hud, now: &Situation<'_>) -> f32 {
    let area = now.area.shrunk(MARGIN);
    let sim = now.sim();
    let pause = Rect::new(
        Vec2::new(area.end().x - BUTTON_HEIGHT, area.corner.y),
        Vec2::splat(BUTTON_HEIGHT),
    );
    // In the studio a key does it, and a newcomer has buttons enough.
    if !now.is_test || now.is_finger {
        hud.card(pause, Some(Press::Pause));
        for x in [-5.0, 5.0] {
            hud.plate(Rect::around(pause.center() + Vec2::X * x, Vec2::new(5.0, 18.0)), 2.0, TEXT)
        }
    }
    if now.play.sight().fog.is_some() && area.size.min_element() > 300.0 {
        let size = Vec2::new(150.0, 110.0) * (area.size.min_element() / 600.0).clamp(0.6, 1.0);
        hud.minimap(Rect::new(Vec2::new(area.end().x - size.x, pause.end().y + 6.0), size));
    }
    let width = (area.size.x - BUTTON_HEIGHT - MARGIN).min(290.0);
    let bottom = add_card(hud, now, area.corner, width);
    let mut chips: Vec<Chip> = Vec::new();
    if let Some((round, team)) = sim.turn() {
        let team = sim.team(team);
        let whose =
            if sim.human_teams().count() == 1 && team.is_human { "your turn" } else { &team.name };
        chips.push((
            format!("Round {round}: {whose}"),
            None,
            team.color.map_or(TEXT, |it| opaque(it.map(|it| it / 2 + 127))),
        ));
    }
    let counters = sim
        .counters()
        .filter(|&(counter, value)| counter.show && (value != 0 || matters(sim, &counter.name)));
    chips.extend(counters.take(12).map(|(counter, value)| {
        (format!("{} {value}", counter.name), icon_of(sim, &counter.name), TEXT)
    }));
    let pace = match now.play.speed {
        _ if now.is_frozen => format!("Stopped at tick {}: P goes on, . steps", sim.ticks()),
        Speed::Slow => "Slow motion: , ends it".into(),
        Speed::Fast => "Fast-forward: F ends it".into(),
        Speed::Usual => String::new(),
    };
    if !pace.is_empty() {
        chips.push((pace, None, GOLD));
    }
    add_chips(
        hud,
        &chips,
        Vec2::new(area.corner.x, bottom + 5.0),
        width.max(area.size.x / 2.0 - 100.0),
    )
}

fn add_card(hud: &mut Hud, now: &Situation<'_>, corner: Vec2, width: f32) -> f32 {
    let sim = now.sim();
    let shown = now
        .hand
        .selected
        .first()
        .copied()
        .filter(|_| now.hand.selected.len() == 1)
        .or(steered(sim));
    let unit = shown
        .or(sim.lead().filter(|_| sim.has_hero() && now.play.viewer == crate::sim::Team::PLAYER))
        .and_then(|id| sim.unit(id));
    let indent = if unit.is_some() { 62.0 } else { 12.0 };
    let is_won = sim.outcome() == Some(Outcome::Victory);
    let task = paragraph(
        &if is_won { "Well done!".into() } else { now.objective() },
        12.5,
        width - indent - 10.0,
        3,
    );
    let used = task
        .iter()
        .map(|line| text::width_of(line, 12.5))
        .fold(if unit.is_some() { 150.0 } else { 0.0 }, f32::max);
    let top = if unit.is_some() { 42.0 } else { 8.0 };
    let width = width.min(indent + used + 12.0);
    let card =
        Rect::new(corner, Vec2::new(width, top + task.len() as f32 * 12.5 * LINE_HEIGHT + 8.0));
    hud.card(card, None);
    if let Some(unit) = unit {
        let share = unit.health() as f32 / unit.max_health() as f32;
        let health = format!("{} / {}", unit.health(), unit.max_health());
        let room = width - indent - 12.0;
        hud.icon(Rect::new(corner + Vec2::new(7.0, 9.0), Vec2::splat(48.0)), Icon::of(unit.data));
        hud.text(corner + Vec2::new(indent, 16.0), &health, 13.0, TEXT);
        let name = text::cut_to(
            unit.name.as_deref().unwrap_or(unit.kind()),
            12.0,
            room - text::width_of(&health, 13.0) - 8.0,
        );
        hud.text(
            corner + Vec2::new(indent + room - text::width_of(&name, 12.0), 16.0),
            name,
            12.0,
            FAINT,
        );
        hud.bar(
            Rect::new(corner + Vec2::new(indent, 28.0), Vec2::new(room, 10.0)),
            share,
            if share > 0.3 { GREEN } else { 0xff8073ff },
        );
    }
    hud.lines(corner + Vec2::new(indent, top), &task, 12.5, GOLD, false);
    card.end().y
}

/// Words, an icon and the words' colour.
type Chip = (String, Option<Icon>, u32);

fn add_chips(hud: &mut Hud, chips: &[Chip], corner: Vec2, width: f32) -> f32 {
    let mut pen = corner;
    for (words, icon, color) in chips {
        let indent = if icon.is_some() { 32.0 } else { 10.0 };
        let words = text::cut_to(words, 14.0, width - indent - 10.0);
        let size = Vec2::new(indent + text::width_of(&words, 14.0) + 10.0, 28.0);
        if pen.x > corner.x && pen.x + size.x > corner.x + width {
            pen = Vec2::new(corner.x, pen.y + 32.0);
        }
        hud.card(Rect::new(pen, size), None);
        if let Some(icon) = icon {
            hud.icon(Rect::around(pen + Vec2::new(17.0, 12.0), Vec2::splat(42.0)), icon.clone())
        }
        hud.text(pen + Vec2::new(indent, 14.0), words, 14.0, *color);
        pen.x += size.x + 4.0;
    }
    pen.y + if chips.is_empty() { 0.0 } else { 32.0 }
}

/// Rules serve many levels, so one of their counters shows at 0 only in a level that has a use for it.
fn matters(sim: &Sim, counter: &str) -> bool {
    sim.level().story().counters.iter().any(|own| names::same(&own.name, counter))
        || sim.for_sale().flat_map(|kind| kind.price.keys()).any(|name| names::same(name, counter))
        || sim.uses_counter(counter)
}

/// A counter such as `keys` has the look of the thing that it counts.
fn icon_of(sim: &Sim, counter: &str) -> Option<Icon> {
    let things = sim.rules().things().iter();
    let thing =
        things.into_iter().find(|thing| names::same(counter.trim_end_matches('s'), &thing.name))?;
    let (look, color) = art::thing_look(Some(thing));
    let is_small =
        thing.sprite.is_some() || matches!(look, Look::Key | Look::Coin | Look::Gem | Look::Heart);
    is_small.then(|| Icon(thing.sprite.clone(), look, color))
}
