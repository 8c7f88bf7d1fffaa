//! A game in progress, between two of its ticks.

use std::f64::consts::TAU;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::effects::Effect;
use super::figure::draw_figures;
use super::strikes::{draw_impact, draw_tell, draw_trail};
use super::{Effects, Figure, GOLD, GREEN, INK, Lettering, Painter, RED, WHITE, fade};
use crate::art::Sprite;
use crate::geom::heading;
use crate::sim::{Sim, UnitId, UnitView};

pub(crate) fn draw_game(painter: &mut Painter, sim: &Sim, effects: &Effects, between: f64) {
    let (now, camera, hero) =
        (f64::from(sim.ticks()) - 1.0 + between, painter.camera, sim.hero().id());
    let seen = sim.units().filter(|unit| camera.sees(unit.cell().center(), 6.0));
    let units: Vec<UnitView<'_>> = seen.collect();
    let flashes = effects.at(now).filter_map(|(age, effect)| match effect {
        Effect::Hit { target, blocked: false, .. } if age < 8.0 => Some((*target, 1.0 - age / 8.0)),
        _ => None,
    });
    let flashes: FxHashMap<UnitId, f64> = flashes.collect();
    let figure = |unit| Figure {
        flash: flashes.get(&UnitView::id(unit)).copied().unwrap_or(0.0),
        ..animate(unit, sim, now, between)
    };
    let mut figures: Vec<Figure<'_>> = units.iter().map(figure).collect();

    for (unit, figure) in units.iter().zip(&figures) {
        if let Some((attack, ticks)) = figure.swing.filter(|_| unit.id() != hero) {
            draw_tell(painter, attack, figure.pose, ticks);
        }
        if figure.in_boat && !camera.is_far() {
            draw_wake(painter, unit, figure, now);
        }
    }
    for (age, effect) in effects.at(now) {
        if let Effect::Trail { sweep, by_hero } = effect {
            draw_trail(painter, sweep, *by_hero, age);
        }
    }
    draw_figures(painter, &mut figures);
    for unit in units.iter().filter(|_| !camera.is_far()) {
        draw_health(painter, unit, unit.id() == hero, between);
    }
    for unit in units.iter().filter(|unit| unit.stunned) {
        for star in [0.0, 1.0, 2.0] {
            let orbit = heading(now * 0.15 + star * TAU / 3.0) * DVec2::new(0.5, 0.16);
            painter.sprite(
                Sprite::Star,
                overhead(unit, between) + orbit + DVec2::Y * 0.25,
                0.14,
                GOLD,
            );
        }
    }
    for (age, effect) in effects.at(now) {
        match *effect {
            Effect::Alert(id) if age < 40.0 => {
                let above = sim.unit(id).map(|unit| overhead(&unit, between) - DVec2::Y * 0.3);
                above.into_iter().for_each(|at| painter.label(at, "!", Lettering::Huge, GOLD));
            }
            Effect::Refusal(cell, reason) => {
                let color = fade(RED, 2.0 - age / 25.0);
                painter.hexagon(cell.center(), 1.0, 0.0, fade(color, 0.45));
                painter.label(
                    cell.center() - DVec2::Y * (1.0 + age / 90.0),
                    reason,
                    Lettering::Caption,
                    fade(WHITE, 2.0 - age / 25.0),
                );
            }
            _ => draw_impact(painter, effect, age),
        }
    }
}

fn animate<'a>(unit: &UnitView<'a>, sim: &Sim, now: f64, between: f64) -> Figure<'a> {
    let figure = Figure::new(Some(unit.data), unit.pose(between), sim.level());
    let swing = unit
        .swing
        .map(|(attack, [from, to])| (attack, f64::from(from) + f64::from(to - from) * between));
    let beat = now + 7.0 * f64::from(unit.id().0);
    let walks = is_moving(unit) && !figure.in_boat;
    let hop = if walks { 0.12 * (beat * 0.26).sin().abs() } else { 0.025 * (beat * 0.07).sin() };
    let opacity = if unit.dodging || unit.health() == 0 { 0.45 } else { 1.0 };
    Figure { swing, hop, opacity, ..figure }
}

fn is_moving(unit: &UnitView<'_>) -> bool {
    unit.pose(0.0).position != unit.pose(1.0).position
}

fn overhead(unit: &UnitView<'_>, between: f64) -> DVec2 {
    unit.pose(between).position - DVec2::Y * (unit.data.body_radius() * 1.7 + 0.25)
}

fn draw_wake(painter: &mut Painter, unit: &UnitView<'_>, figure: &Figure<'_>, now: f64) {
    let astern = if is_moving(unit) { -heading(figure.pose.angle) * 2.2 } else { DVec2::ZERO };
    for ring in [0.0, 1.0, 2.0] {
        let share = (now / 60.0 + ring / 3.0).fract();
        let center = figure.pose.position + DVec2::Y * 0.2 + astern * share;
        painter.disc(center, 0.5 + 0.6 * share, 0.07, fade(WHITE, 0.45 * (1.0 - share)));
    }
}

fn draw_health(painter: &mut Painter, unit: &UnitView<'_>, is_hero: bool, between: f64) {
    if unit.health() == unit.max_health() || unit.health() == 0 {
        return;
    }
    let half = DVec2::X * (unit.data.body_radius() + 0.1);
    let (left, right) = (overhead(unit, between) - half, overhead(unit, between) + half);
    let share = f64::from(unit.health()) / f64::from(unit.max_health());
    painter.line(left, right, 0.22, fade(INK, 0.85));
    painter.line(left, left.lerp(right, share), 0.13, if is_hero { GREEN } else { RED });
}
