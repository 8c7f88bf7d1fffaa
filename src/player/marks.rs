//! What is drawn on the ground and over the units to show what can be done, and what a click will do.

use glam::DVec2;

use super::aim::Aim;
use super::device::Device;
use super::explain;
use super::plan::Plan;
use super::pointer::{Drag, Spot};
use super::selection::{Armed, followed, has_squad};
use super::state::Player;
use crate::hex::{Direction, Hex, HexSet};
use crate::level::{Mover, Pace};
use crate::sim::{Command, Forecast};
use crate::view::{
    self, BLUE, Figure, GOLD, GREEN, INK, Instant, Lettering, Light, PALE_RED, Painter, RED, Rect,
    WHITE, fade, overlays,
};

const MAX_MARKED_UNITS: usize = 500;

pub(super) fn draw_under(player: &Player, painter: &mut Painter, seconds: f64) {
    if player.play.sim().outcome().is_some() {
        return;
    }
    draw_objectives(player, painter, seconds);
    if player.selection.armed.is_some() {
        draw_aims(player, painter);
    } else {
        draw_range(player, painter);
    }
    draw_dangers(player, painter, seconds);
    draw_selection(player, painter);
    if let Some(plan) = &player.foresight.plan {
        draw_plan(player, painter, plan);
    }
}

fn draw_objectives(player: &Player, painter: &mut Painter, seconds: f64) {
    let pulse = 0.5 + 0.5 * (4.0 * seconds).sin();
    for (cells, _) in player.play.sim().pointers() {
        let cells: HexSet = cells.into_iter().collect();
        overlays::tint(painter, |cell| {
            cells.contains(&cell).then_some(fade(GOLD, 0.12 + 0.14 * pulse))
        });
        overlays::outline(painter, |cell| cells.contains(&cell), GOLD);
    }
}

fn draw_aims(player: &Player, painter: &mut Painter) {
    let aims = &player.foresight.options.aims;
    let is_building = matches!(player.selection.armed, Some(Armed::Building(_)));
    let color = if is_building { WHITE } else { BLUE };
    overlays::tint(painter, |cell| aims.contains_key(&cell).then_some(fade(color, 0.36)));
    overlays::outline(painter, |cell| aims.contains_key(&cell), color);
}

fn draw_range(player: &Player, painter: &mut Painter) {
    let options = &player.foresight.options;
    if options.reach.stops.len() > 1 {
        let is_in_reach = |cell: Hex| options.reach.cost(cell).is_some();
        // In steps it comes and goes with every turn, so it is kept faint.
        let is_in_steps = player.play.sim().pace() == Pace::Steps;
        let strength = if is_in_steps { 0.1 } else { 0.3 };
        overlays::tint(painter, |cell| is_in_reach(cell).then_some(fade(WHITE, strength)));
        if !is_in_steps {
            overlays::outline(painter, is_in_reach, fade(WHITE, 0.9));
        }
    }
    for &cell in &options.targets {
        overlays::cursor(painter, cell, RED);
    }
}

fn draw_dangers(player: &Player, painter: &mut Painter, seconds: f64) {
    let sight = player.play.sight();
    let foresight = &player.foresight;
    let options = &foresight.options;
    let is_ground = |cell: Hex| {
        sight.light(cell) != Light::Unseen && sight.level().cost(cell, Mover::Both).is_some()
    };
    let is_of_interest = |cell: Hex| match player.selection.armed {
        _ if foresight.shows_threats => true,
        Some(_) => options.aims.contains_key(&cell) && sight.sim.unit_at(cell).is_none(),
        None => options.reach.cost(cell).is_some(),
    };
    if !foresight.threats_of_foe.is_empty() {
        overlays::danger(
            painter,
            |cell| foresight.threats_of_foe.contains(&cell) && is_ground(cell),
            0.6,
        );
    } else if !options.threats.is_empty() {
        let is_shown =
            |cell: Hex| options.threats.contains(&cell) && is_of_interest(cell) && is_ground(cell);
        overlays::danger(painter, is_shown, 0.5);
    }

    let mut warned: HexSet = sight.sim.warned_cells().into_iter().collect();
    warned.retain(|&cell| sight.shows(cell));
    if !warned.is_empty() {
        let pulse = 0.5 + 0.5 * (6.0 * seconds).sin();
        overlays::tint(painter, |cell| {
            warned.contains(&cell).then_some(fade(0xffb3a0ff, 0.35 + 0.2 * pulse))
        });
        overlays::danger(painter, |cell| warned.contains(&cell), 0.95);
    }
}

fn draw_selection(player: &Player, painter: &mut Painter) {
    let instant = player.play.instant();
    let sim = instant.sight.sim;
    let viewer = instant.sight.team;
    let is_obvious = player.selection.first() == followed(sim, viewer) && !has_squad(sim, viewer);
    for &id in player.selection.units.iter().take(MAX_MARKED_UNITS) {
        let Some(unit) = sim.unit(id) else { continue };
        let route = sim.route(id);
        if let Some(&goal) = route.first().filter(|_| sim.pace() != Pace::Steps) {
            overlays::path(painter, &route, fade(GOLD, 0.9));
            overlays::cursor(painter, goal, GOLD);
        }
        if player.play.is_live() && !is_obvious {
            // It is wider than the cell, to show round the team's ring, and edged, to show on sand.
            let position = instant.position_of(&unit);
            painter.hexagon(position, 1.3, 0.26, fade(INK, 0.55));
            painter.hexagon(position, 1.25, 0.17, GOLD);
        }
    }
}

fn draw_plan(player: &Player, painter: &mut Painter, plan: &Plan) {
    let instant = player.play.instant();
    let sight = instant.sight;
    let cell = plan.aim.cell();
    let color = if plan.refusal.is_some() { RED } else { WHITE };
    overlays::path(painter, &plan.path, fade(WHITE, 0.95));
    if let Some(&stop) =
        plan.path.last().filter(|&&stop| stop != cell && sight.sim.turn().is_some())
    {
        overlays::cursor(painter, stop, if plan.is_halted { GOLD } else { WHITE });
    }
    if let Aim::Attack(target, _) = plan.aim {
        let at = sight.unit(target).map_or(cell.center(), |unit| instant.position_of(&unit));
        painter.hexagon(at, 1.05, 0.14, RED);
        return;
    }
    overlays::cursor(painter, cell, if plan.is_halted { fade(WHITE, 0.4) } else { color });
    if let Some(Command::Build { kind, .. }) = &plan.command {
        let kind = sight.sim.rules().kind_named(kind);
        let attacks = kind.iter().filter(|kind| !kind.can_move()).flat_map(|kind| &kind.attacks);
        let reach = attacks.map(|attack| attack.reach() + 0.5).fold(0.0, f64::max);
        painter.disc(cell.center(), reach, 0.0, fade(color, 0.1));
        painter.disc(cell.center(), reach, 0.07, fade(color, 0.6));
        let mut figure = Figure::placed(kind, cell, Direction::S, sight.level());
        figure.opacity = 0.7;
        figure.draw(painter);
    }
}

pub(super) fn draw_over(player: &Player, painter: &mut Painter) {
    let instant = player.play.instant();
    if instant.sight.sim.outcome().is_none() {
        label_objectives(player, painter);
    }
    if let Some((_, Drag::Box(corner))) = player.pointer.drag {
        let mouse = player.pointer.mouse;
        let rect = Rect::between(corner.min(mouse), corner.max(mouse));
        if rect.size.length() > 6.0 {
            painter.plate(rect, 2.0, 0.0, fade(BLUE, 0.2));
            painter.plate(rect, 2.0, 1.5, WHITE);
            return;
        }
    }
    let Some(plan) = &player.foresight.plan else { return };
    for forecast in &plan.preview.pieces {
        draw_forecast(
            painter,
            instant,
            plan,
            forecast,
            player.selection.first() == Some(forecast.piece),
        );
    }
    for &cell in &plan.preview.appearances {
        painter.hexagon(cell.center(), 0.6, 0.1, fade(WHITE, 0.8));
    }
    draw_caption(player, painter, plan);
}

fn label_objectives(player: &Player, painter: &mut Painter) {
    let camera = painter.camera;
    for (cells, label) in player.play.sim().pointers() {
        let in_view = cells.iter().map(|cell| cell.center());
        let in_view = in_view.filter(|&point| player.hud.free.contains(camera.to_screen(point)));
        let highest =
            in_view.min_by(|a, b| camera.to_screen(*a).y.total_cmp(&camera.to_screen(*b).y));
        if let Some(point) = highest.filter(|_| !label.is_empty()) {
            painter.label(
                point - painter.down(1.0 + painter.points(12.0)),
                label,
                Lettering::Caption,
                GOLD,
            );
        }
    }
}

fn draw_caption(player: &Player, painter: &mut Painter, plan: &Plan) {
    let sight = player.play.sight();
    let mut caption = explain::caption(sight, plan, player.selection.first());
    let waits_for_second_tap = player.device == Device::Finger
        && matches!(player.pointer.spot, Spot::OnMap(_))
        && plan.command.is_some()
        && plan.refusal.is_none();
    if waits_for_second_tap {
        caption += if caption.is_empty() { "tap again" } else { " · tap again" };
    }
    // It goes below the cell, since numbers and bars go above.
    let mut at = plan.aim.cell().center() + painter.down(0.95 + painter.points(10.0));
    if !caption.is_empty() {
        painter.label(at, caption, Lettering::Caption, WHITE);
        at += painter.down(painter.points(23.0));
    }
    if let Some(warning) = explain::friendly_fire(sight, plan) {
        painter.label(at, warning, Lettering::Caption, PALE_RED);
    }
}

fn draw_forecast(
    painter: &mut Painter,
    instant: Instant<'_>,
    plan: &Plan,
    forecast: &Forecast,
    is_actor: bool,
) {
    let sight = instant.sight;
    let walks_to = plan.path.last().copied().filter(|_| is_actor).unwrap_or(forecast.from);
    if forecast.to != walks_to {
        overlays::arrow(painter, walks_to, forecast.to, GOLD);
    }
    if forecast.is_gone && forecast.team.is_some() {
        for slant in [DVec2::new(0.4, 0.4), DVec2::new(0.4, -0.4)] {
            let slant = painter.camera.unturned(slant);
            painter.line(forecast.to.center() - slant, forecast.to.center() + slant, 0.14, RED);
        }
    }
    let Some(unit) = sight.unit(forecast.piece) else { return };
    let change = i64::from(forecast.health) - i64::from(forecast.health_before);
    let words = match change {
        0 if forecast.blocks => "blocked".to_owned(),
        0 => return,
        _ if forecast.health == 0 => format!("{change} falls"),
        _ => format!("{change:+}"),
    };
    let above = view::overhead(painter, &unit, instant.position_of(&unit));
    let kept = forecast.health.min(unit.health());
    view::draw_health(painter, above, &unit, kept, view::health_color(sight, &unit));
    let color = match (change > 0, sight.is_foe(&unit)) {
        (true, _) => GREEN,
        (false, true) => GOLD,
        (false, false) => PALE_RED,
    };
    let words = if plan.preview.is_uncertain { format!("{words}?") } else { words };
    painter.label(above - painter.down(painter.points(15.0)), words, Lettering::Large, color);
}
