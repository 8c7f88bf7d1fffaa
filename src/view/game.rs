//! A game in progress, between two of its ticks.

use std::f64::consts::TAU;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::effects::{Effect, Effects};
use super::figure::Figure;
use super::painter::{Lettering, Painter};
use super::palette::{GOLD, GREEN, INK, RED, WHITE, fade};
use super::pieces::{Prop, draw_in_order, shows_teams};
use super::sight::Sight;
use super::strikes::{draw_impact, draw_shot, draw_tell, draw_trail};
use crate::art::Sprite;
use crate::geom::{Pose, heading};
use crate::hex::Direction;
use crate::media::Act;
use crate::sim::{TICKS_PER_SECOND, UnitId, UnitView};

/// `between` is how far the units are from their last tick to the next, and `now` the effects' time.
pub(crate) fn draw_game(
    painter: &mut Painter,
    sight: Sight<'_>,
    effects: &Effects,
    between: f64,
    now: f64,
) {
    let sim = sight.sim;
    let camera = painter.camera;
    let units: Vec<UnitView<'_>> =
        sight.units().filter(|it| camera.sees(it.cell().center(), 6.0)).collect();
    let flashes = effects.at(now).filter_map(|(age, effect)| match effect {
        Effect::Hit { target, blocked: false, .. } if age < 8.0 => Some((*target, 1.0 - age / 8.0)),
        _ => None,
    });
    let flashes: FxHashMap<UnitId, f64> = flashes.collect();
    let has_rings = shows_teams(sim.level()) || sim.members(sight.team).len() > 1;
    let ring = |team| sim.team(team).color.filter(|_| has_rings);
    let figure =
        |unit: &UnitView<'_>| (flashes.get(&unit.id()).copied().unwrap_or(0.0), ring(unit.team));
    let figures = units.iter().map(|unit| {
        let (flash, team) = figure(unit);
        let figure = animate(unit, sight, now, between);
        let is_reeling = flash > 0.0 && !matches!(figure.act, Act::Attack { .. } | Act::Die { .. });
        Figure {
            flash,
            team,
            act: if is_reeling { Act::Hurt { share: 1.0 - flash } } else { figure.act },
            ..figure
        }
    });
    let remembered = sight.remembered_units().map(|(cell, kind, team)| Figure {
        team: ring(team),
        ..Figure::placed(Some(kind), cell, Direction::S, sight.level())
    });
    let figures: Vec<Figure<'_>> = figures.chain(remembered).collect();

    for (unit, figure) in units.iter().zip(&figures) {
        if let Some((attack, ticks)) = figure.swing.filter(|_| sight.is_foe(unit)) {
            draw_tell(painter, attack, figure.pose, ticks);
        }
        if figure.in_boat && !camera.is_far() {
            draw_wake(painter, unit, figure, now);
        }
    }
    for (age, effect) in effects.at(now) {
        if let Effect::Trail { sweep, is_friendly } = effect {
            draw_trail(painter, sweep, *is_friendly, age);
        } else if let Effect::Fall { position, kind: Some(kind), .. } = *effect
            && let Some(kind) = sim.rules().kinds().get(kind)
            && age < 45.0
        {
            let dies = kind
                .sprite
                .as_ref()
                .and_then(|it| painter.library.reel(it))
                .is_some_and(|it| it.has("die"));
            let figure = Figure::new(Some(kind), Pose::new(position, 0.0), sight.level());
            if dies {
                Figure { act: Act::Die { share: age / 45.0 }, ..figure }.draw(painter);
            }
        }
    }
    let props = sight.things().filter(|(cell, _)| camera.sees(cell.center(), 3.0));
    let props: Vec<Prop<'_>> = props.map(|(cell, kind)| (cell, Some(kind))).collect();
    draw_in_order(painter, &figures, &props, now / f64::from(TICKS_PER_SECOND));
    for shot in sim.shots(between).filter(|shot| sight.shows_point(shot.pose.position)) {
        draw_shot(painter, shot.shooter, shot.attack, shot.pose, now / f64::from(TICKS_PER_SECOND));
    }
}

/// Health bars, sparks and numbers, which go on top of any fog.
pub(crate) fn draw_signs(
    painter: &mut Painter,
    sight: Sight<'_>,
    effects: &Effects,
    between: f64,
    now: f64,
) {
    let camera = painter.camera;
    for unit in sight.units().filter(|it| !camera.is_far() && camera.sees(it.cell().center(), 3.0))
    {
        let above = overhead(painter, &unit, between);
        if unit.health() > 0 && (unit.health() < unit.max_health() || sight.sim.turn().is_some()) {
            draw_health(
                painter,
                above,
                &unit,
                unit.health(),
                if sight.is_foe(&unit) { RED } else { GREEN },
            );
        }
        for star in [0.0, 1.0, 2.0].into_iter().filter(|_| unit.stunned) {
            let orbit = heading(now * 0.15 + star * TAU / 3.0) * DVec2::new(0.5, 0.16);
            painter.sprite(Sprite::Star, above + orbit + painter.down(0.25), 0.14, GOLD);
        }
    }
    for (age, effect) in effects.at(now) {
        match effect {
            Effect::Alert(id) if age < 40.0 => {
                let above = sight
                    .unit(*id)
                    .map(|unit| overhead(painter, &unit, between) - painter.down(0.3));
                if let Some(at) = above {
                    painter.label(at, "!", Lettering::Huge, GOLD);
                }
            }
            Effect::Refusal(cell, reason) => {
                let strength = 3.0 - age / 20.0;
                painter.hexagon(cell.center(), 1.0, 0.0, fade(fade(RED, strength), 0.45));
                let above = cell.center()
                    - painter.down(1.0 + age / 90.0)
                    - painter.down(painter.points(28.0));
                painter.label(above, reason, Lettering::Caption, fade(WHITE, strength));
            }
            _ => draw_impact(painter, effect, age),
        }
    }
}

fn animate<'a>(unit: &UnitView<'a>, sight: Sight<'_>, now: f64, between: f64) -> Figure<'a> {
    let figure = Figure::new(Some(unit.data), unit.pose(between), sight.level());
    let swing = unit
        .swing
        .map(|(attack, [from, to])| (attack, f64::from(from) + f64::from(to - from) * between));
    let beat = now + 7.0 * f64::from(unit.id().0);
    let is_spent = sight.sim.turn().is_some_and(|(_, team)| team == unit.team)
        && !unit.may_strike
        && swing.is_none();
    let hop = match is_moving(unit) && !figure.in_boat {
        true => 0.12 * (beat * 0.26).sin().abs(),
        false if is_spent || !unit.data.can_move() => 0.0,
        false => 0.025 * (beat * 0.07).sin(),
    };
    let opacity = if unit.dodging || unit.health() == 0 { 0.45 } else { 1.0 };
    let seconds = beat / f64::from(TICKS_PER_SECOND);
    let act = match swing {
        _ if unit.health() == 0 => Act::Die { share: 1.0 },
        Some((attack, ticks)) => Act::Attack { share: ticks / f64::from(attack.total_ticks()) },
        None if is_moving(unit) => Act::Walk { seconds },
        None => Act::Idle { seconds },
    };
    Figure { swing, hop, opacity, is_spent, act, ..figure }
}

fn is_moving(unit: &UnitView<'_>) -> bool {
    unit.pose(0.0).position != unit.pose(1.0).position
}

pub(crate) fn overhead(painter: &Painter, unit: &UnitView<'_>, between: f64) -> DVec2 {
    let height = if unit.data.look.is_creature() { 1.7 } else { 2.3 };
    unit.pose(between).position - painter.down(unit.data.body_radius() * height + 0.25)
}

fn draw_wake(painter: &mut Painter, unit: &UnitView<'_>, figure: &Figure<'_>, now: f64) {
    let astern = if is_moving(unit) { -heading(figure.pose.angle) * 2.2 } else { DVec2::ZERO };
    for ring in [0.0, 1.0, 2.0] {
        let share = (now / 60.0 + ring / 3.0).fract();
        let center = figure.pose.position + painter.down(0.2) + astern * share;
        painter.disc(center, 0.5 + 0.6 * share, 0.07, fade(WHITE, 0.45 * (1.0 - share)));
    }
}

/// What the unit has above `kept` is drawn pale, as about to be lost.
pub(crate) fn draw_health(
    painter: &mut Painter,
    at: DVec2,
    unit: &UnitView<'_>,
    kept: u32,
    color: u32,
) {
    let half = painter.down(unit.data.body_radius() + 0.1).perp();
    let left = at + half;
    let right = at - half;
    painter.line(left, right, 0.22, fade(INK, 0.85));
    for (health, color) in [(unit.health(), WHITE), (kept, color)].into_iter().filter(|it| it.0 > 0)
    {
        painter.line(
            left,
            left.lerp(right, f64::from(health) / f64::from(unit.max_health())),
            0.13,
            color,
        );
    }
}
