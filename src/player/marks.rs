//! What is drawn on the ground and over the units to show what can be done, and what a click will do.

use glam::DVec2;

use super::hand::has_squad;
use super::intent::{Intent, Preview};
use super::state::{Drag, Player};
use crate::hex::{Direction, Hex};
use crate::sim::{Forecast, UnitView};
use crate::view::{
    self, BLUE, Figure, GOLD, GREEN, Lettering, Light, Painter, RED, Rect, Sight, WHITE, fade,
    overlays,
};

pub(super) fn draw_under(player: &Player, painter: &mut Painter) {
    let sight = player.play.sight();
    let options = &player.outlook.options;
    let between = player.play.between_ticks();
    let sim = sight.sim;
    let is_live = player.play.playback().is_none();
    let is_ground = |cell: Hex| {
        sight.light(cell) != Light::Unseen
            && sight.level().cost(cell, crate::level::Mover::Both).is_some()
    };
    let in_reach = |cell: Hex| options.reach.cost(cell).is_some() && player.hand.building.is_none();
    let is_threatened = |cell: Hex| options.threats.contains(&cell) && is_ground(cell);
    if options.reach.stops.len() > 1 || player.outlook.shows_threats {
        overlays::tint(painter, |cell| match (in_reach(cell), is_threatened(cell)) {
            (true, false) => Some(fade(WHITE, 0.3)),
            (true, true) => Some(fade(0xff8a5cff, 0.42)),
            (false, true) if player.outlook.shows_threats => Some(fade(RED, 0.3)),
            (false, _) => None,
        });
        overlays::outline(painter, in_reach, fade(WHITE, 0.9));
    }
    if let Some(area) = sim.level().story().build_area().filter(|_| player.hand.building.is_some())
    {
        overlays::tint(painter, |cell| area.cells.contains(&cell).then_some(fade(WHITE, 0.16)));
        overlays::outline(painter, |cell| area.cells.contains(&cell), fade(WHITE, 0.7));
    }
    for &(_, cell, _) in &options.targets {
        overlays::cursor(painter, cell, RED);
    }
    let shows_selection = is_live && (sim.turn().is_some() || has_squad(sim) || !sim.has_hero());
    for unit in player.hand.selected.iter().take(500).filter_map(|&id| sim.unit(id)) {
        let route = sim.route(unit.id());
        overlays::path(painter, &route, fade(GOLD, 0.9));
        if let Some(&goal) = route.first() {
            overlays::cursor(painter, goal, GOLD);
        }
        if shows_selection {
            painter.hexagon(unit.pose(between).position, 1.0, 0.13, GOLD);
        }
    }
    let Some(Preview { intent, way, .. }) = &player.outlook.preview else { return };
    if let Some(Ok((cells, _))) = way {
        overlays::path(painter, cells, fade(WHITE, 0.95));
    }
    let color = if matches!(way, Some(Err(_))) { RED } else { WHITE };
    match *intent {
        Intent::Attack(target, cell, from) => {
            let at = sight.unit(target).map_or(cell.center(), |unit| unit.pose(between).position);
            painter.hexagon(at, 1.05, 0.14, RED);
            if let Some(from) = from {
                overlays::cursor(painter, from, WHITE);
            }
        }
        Intent::Build(ref name, cell) => {
            let kind = sim.rules().kind_named(name);
            let reach = kind
                .iter()
                .flat_map(|kind| &kind.attacks)
                .map(|it| it.reach() + 0.5)
                .fold(0.0, f64::max);
            painter.disc(cell.center(), reach, 0.0, fade(color, 0.1));
            painter.disc(cell.center(), reach, 0.07, fade(color, 0.6));
            overlays::cursor(painter, cell, color);
            Figure { opacity: 0.7, ..Figure::placed(kind, cell, Direction::S, sight.level()) }
                .draw(painter);
        }
        _ => overlays::cursor(painter, intent.cell(sim), color),
    }
}

pub(super) fn draw_over(player: &Player, painter: &mut Painter) {
    let sight = player.play.sight();
    if let Some((_, Drag::Box(corner))) = player.pointer.drag {
        let rect = Rect::around(
            (corner + player.pointer.last) / 2.0,
            (corner - player.pointer.last).abs(),
        );
        if rect.size.length() > 6.0 {
            painter.plate(rect, 2.0, 0.0, fade(BLUE, 0.2));
            painter.plate(rect, 2.0, 1.5, WHITE);
            return;
        }
    }
    let Some(preview) = &player.outlook.preview else { return };
    for forecast in &preview.forecast {
        if let Some(unit) = sight.unit(forecast.unit) {
            draw_forecast(painter, sight, &unit, forecast);
        }
    }
    let mut caption = caption(sight, preview);
    if player.pointer.is_finger && matches!(preview.way, Some(Ok(_))) {
        caption += if caption.is_empty() { "tap again" } else { " · tap again" };
    }
    let is_on_unit = matches!(preview.intent, Intent::Attack(..) | Intent::Select(_));
    let side = if is_on_unit { 1.0 } else { -1.0 };
    if !caption.is_empty() {
        let at = preview.intent.cell(sight.sim).center()
            + painter.down(side * (0.95 + painter.points(10.0)));
        painter.label(at, caption, Lettering::Caption, WHITE);
    }
}

pub(super) fn caption(sight: Sight<'_>, preview: &Preview) -> String {
    let sim = sight.sim;
    let takes_turns = sight.sim.turn().is_some();
    let about = |unit: UnitView<'_>| {
        format!(
            "{} {}/{}",
            unit.name.as_deref().unwrap_or(unit.kind()),
            unit.health(),
            unit.max_health()
        )
    };
    let cover = |cell: Hex| {
        let terrain = sight
            .level()
            .terrain_at(cell)
            .filter(|it| it.cover_percent > 0 && sight.light(cell) != Light::Unseen);
        terrain.map(|terrain| format!(" · {}% cover", terrain.cover_percent)).unwrap_or_default()
    };
    match (&preview.intent, &preview.way) {
        (_, None) => "…".into(),
        (&Intent::Attack(id, cell, _), Some(way)) => {
            let target = sight
                .unit(id)
                .map(about)
                .or(sight.thing_at(cell).map(|it| it.name.clone()))
                .unwrap_or_default();
            match way {
                Err(_) => format!("{target} · out of reach"),
                Ok(_) if takes_turns => format!("{target}{}", cover(cell)),
                Ok(_) => format!("attack {target}"),
            }
        }
        (_, Some(Err(refusal))) => refusal.to_string(),
        (&Intent::Select(id), _) => sight.unit(id).map(about).unwrap_or_default(),
        (&Intent::Go(cell), Some(Ok((_, cost)))) => {
            let speaker =
                sim.unit_at(cell).filter(|it| sight.shows(cell) && sim.heeds_touch(it.id()));
            let speaker = speaker.map(|it| it.name.as_deref().unwrap_or(it.kind()).to_owned());
            match speaker.or(sight.thing_at(cell).map(|thing| thing.name.clone())) {
                Some(name) => name,
                None if *cost == 0 => String::new(),
                None => format!("cost {cost}{}", cover(cell)),
            }
        }
        (Intent::Build(..), _) => String::new(),
    }
}

fn draw_forecast(
    painter: &mut Painter,
    sight: Sight<'_>,
    unit: &UnitView<'_>,
    forecast: &Forecast,
) {
    let above = view::overhead(painter, unit, 1.0);
    view::draw_health(
        painter,
        above,
        unit,
        forecast.health.min(unit.health()),
        if sight.is_foe(unit) { RED } else { GREEN },
    );
    let change = i64::from(forecast.health) - i64::from(forecast.health_before);
    let text = match change {
        0 if forecast.blocks => "blocked".into(),
        _ if forecast.health == 0 => format!("{change} falls"),
        _ => format!("{change:+}"),
    };
    painter.label(
        above - painter.down(painter.points(15.0)),
        text,
        Lettering::Large,
        if sight.is_foe(unit) { GOLD } else { 0xff8d7eff },
    );
    if forecast.to != forecast.from && forecast.health > 0 {
        let from = forecast.from.center();
        let to = forecast.to.center();
        let back = (from - to).normalize();
        for end in [
            from - back * 0.7,
            to + back.rotate(DVec2::new(0.35, 0.3)),
            to + back.rotate(DVec2::new(0.35, -0.3)),
        ] {
            painter.line(end, to, 0.14, GOLD);
        }
    }
}
