//! Attacks as they are seen: the tell before, the trail during, and the sparks after.

use std::f64::consts::TAU;

use glam::DVec2;

use super::costume::Costume;
use super::effects::{Effect, LIFE_TICKS};
use super::label::Lettering;
use super::painter::Painter;
use super::palette::{Color, INK, RED, WHITE, fade, opaque};
use crate::art::Sprite;
use crate::geom::{Pose, Shape, Sweep, heading};
use crate::media::Act;
use crate::rules::{Attack, Kind, Weapon};

const TRAIL_TICKS: f64 = 9.0;

/// The ground that a blow will cover, filling up as its start-up runs out.
pub(super) fn draw_tell(painter: &mut Painter, attack: &Attack, owner: Pose, ticks: f64) {
    let share = ticks / f64::from(attack.startup_ticks);
    if share > 1.0 {
        return;
    }
    let sweep = attack.course(owner);
    let pale = fade(RED, 0.22);
    let full = fade(RED, 0.38);
    if attack.shot.is_some() {
        let from = sweep.from.position;
        let width = (2.0 * sweep.shape.reach()).clamp(0.14, 0.6);
        let to = from + (sweep.to.position - from).clamp_length_max(4.5);
        painter.line(from, to, width, pale);
        painter.line(from, from.lerp(to, share), width, full);
    } else if sweep.from.angle == sweep.to.angle || attack.length == 0.0 {
        let middle = sweep.at(0.5);
        let stretch = DVec2::X * attack.thrust / 2.0;
        let area = Shape { half: sweep.shape.half + stretch, ..sweep.shape };
        let filled = Shape { half: area.half * share, radius: area.radius * share, ..area };
        painter.shape(area, middle, 0.0, pale);
        painter.shape(filled, middle, 0.0, full);
        painter.shape(area, middle, 0.05, fade(RED, 0.9));
    } else {
        let reach = sweep.shape.reach();
        draw_fan(painter, &sweep, [0.0, reach], |_| [pale; 2]);
        draw_fan(painter, &sweep, [0.0, reach * share], |_| [full; 2]);
        draw_fan(painter, &sweep, [reach - 0.06, reach], |_| [fade(RED, 0.9); 2]);
    }
}

/// What a turning shape covers between two distances from its pivot. `colors` gives the inner and
/// outer colour at each time.
fn draw_fan(
    painter: &mut Painter,
    sweep: &Sweep,
    span: [f64; 2],
    colors: impl Fn(f64) -> [Color; 2],
) {
    let slices = ((sweep.to.angle - sweep.from.angle).abs() / 0.1).ceil().max(1.0);
    let spoke = |slice: u32| {
        let time = f64::from(slice) / slices;
        [0, 1].map(|end| (sweep.at(time).transform(DVec2::X * span[end]), colors(time)[end]))
    };
    for slice in 0..slices as u32 {
        let [a, b] = spoke(slice);
        let [d, c] = spoke(slice + 1);
        painter.patch([a, b, c, d]);
    }
}

/// `age` counts from the start of the tick that `sweep` was tested in.
pub(super) fn draw_trail(painter: &mut Painter, sweep: &Sweep, is_friendly: bool, age: f64) {
    let color = if is_friendly { WHITE } else { 0xffb08aff };
    let strength = |time: f64| if age < time { 0.0 } else { 1.0 - (age - time) / TRAIL_TICKS };
    let turn = (sweep.to.angle - sweep.from.angle).abs();
    if age > TRAIL_TICKS + 1.0 || !painter.camera.sees(sweep.to.position, sweep.shape.reach()) {
        return;
    }
    if turn > 0.05 && sweep.shape.half.x > 0.0 {
        let colors = |time: f64| [fade(color, 0.0), fade(color, 0.85 * strength(time))];
        draw_fan(painter, sweep, [0.0, sweep.shape.reach()], colors);
    } else {
        let pose = sweep.at(age.min(1.0));
        let left = 1.0 - age / TRAIL_TICKS;
        painter.shape(sweep.shape, pose, 0.0, fade(color, 0.16 * left));
        painter.shape(sweep.shape, pose, 0.07, fade(color, 0.5 * left));
    }
}

/// It looks as its shooter's weapon says: an arrow, a ball, or else a bolt of its owner's colour.
pub(super) fn draw_shot(
    painter: &mut Painter,
    shooter: &Kind,
    attack: &Attack,
    pose: Pose,
    seconds: f64,
) {
    let shape = attack.geometry();
    let color = opaque(shooter.color.0);
    let at = pose.transform(shape.center);
    let size = (shape.radius + shape.half.min_element()).max(0.12);
    let costume =
        Costume { sprite: &attack.sprite, size: 0.9, act: Act::Idle { seconds }, turns: true };
    if !painter.camera.sees(at, 3.0) || costume.draw(painter, Pose::new(at, pose.angle), WHITE, 0.0)
    {
        return;
    }
    painter.line(at, at - heading(pose.angle) * 1.1, size * 1.2, fade(WHITE, 0.22));
    match shooter.weapon {
        Weapon::Bow | Weapon::Spear => {
            let pose = Pose::new(at - heading(pose.angle) * 0.3, pose.angle);
            painter.posed_sprite(Sprite::Arrow, pose, DVec2::splat(0.45), WHITE, 0.0);
        }
        Weapon::Cannon => {
            painter.disc(at, size + 0.04, 0.0, INK);
            painter.disc(at - DVec2::splat(size * 0.3), size * 0.3, 0.0, fade(WHITE, 0.6));
        }
        _ => {
            painter.shape(
                Shape { radius: shape.radius + 0.16, ..shape },
                pose,
                0.0,
                fade(color, 0.6),
            );
            painter.shape(Shape { radius: shape.radius.max(0.08), ..shape }, pose, 0.0, WHITE);
        }
    }
}

/// Sparks and numbers for a hit, and the burst of a unit that falls.
pub(super) fn draw_impact(painter: &mut Painter, effect: &Effect, age: f64) {
    let rays = |count: u32| {
        (0..count).map(move |ray| heading(0.4 + TAU * f64::from(ray) / f64::from(count)))
    };
    match *effect {
        Effect::Hit { point, is_blocked, .. } if age < 12.0 && painter.camera.sees(point, 2.0) => {
            let share = age / 12.0;
            let color = if is_blocked { 0xbfe3ffff } else { 0xfff3c4ff };
            let scale = DVec2::splat(0.6 * (1.0 - share));
            painter.posed_sprite(Sprite::Star, Pose::new(point, share), scale, color, 0.0);
            for ray in rays(6) {
                painter.sprite(
                    Sprite::Star,
                    point + ray * share.sqrt(),
                    0.18 * (1.0 - share),
                    color,
                );
            }
        }
        Effect::Number(ref number) => {
            let rise = painter.down(0.9 + painter.points(14.0) * (age / LIFE_TICKS).sqrt());
            let shift = painter.camera.unturned(number.shift.as_dvec2()) * painter.points(1.0);
            let lettering = if number.is_health { Lettering::Huge } else { Lettering::Caption };
            let color = fade(number.color, (LIFE_TICKS - age) / 12.0);
            painter.label(number.from - rise + shift, &number.text, lettering, color);
        }
        Effect::Ripple(point) if age < 20.0 => {
            let share = age / 20.0;
            painter.hexagon(point, 0.5 + 0.7 * share, 0.14, fade(WHITE, 1.0 - share));
        }
        Effect::Spark(point) if age < 10.0 => {
            painter.sprite(Sprite::Star, point, 0.35 * (1.0 - age / 10.0), 0xfff3c4ff)
        }
        Effect::Puff(point) if age < 24.0 => {
            let share = age / 24.0;
            for ray in rays(7) {
                painter.disc(
                    point + ray * (0.3 + 0.6 * share),
                    0.26 * (1.0 - share),
                    0.0,
                    fade(WHITE, 0.8),
                );
            }
        }
        Effect::Fall { position, color, .. } if age < 30.0 => {
            let share = age / 30.0;
            painter.disc(
                position,
                0.5 + share.sqrt(),
                0.14 * (1.0 - share) + 0.01,
                fade(WHITE, 1.0 - share),
            );
            for ray in rays(8) {
                let at = position + ray * 1.3 * share.sqrt() + painter.down(share * share * 0.5);
                painter.disc(at, 0.22 * (1.0 - share), 0.0, opaque(color));
            }
        }
        _ => {}
    }
}
