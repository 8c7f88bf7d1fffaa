//! Marks on top of the map: the cursor, paths, tints, and the overlays that show how things work.

use glam::{DVec2, Vec4};
use macroquad::prelude::{FilterMode, Texture2D};

use super::gpu::{Brush, vertex};
use super::label::Lettering;
use super::painter::{Painter, SQUARE};
use super::palette::{Color, GOLD, INK, RED, WHITE, fade, with_opacity_of};
use crate::geom::{Pose, Shape};
use crate::hex::{Direction, Hex};
use crate::level::{Level, Mover};
use crate::rules::{Phase, Rules};
use crate::sim::Sim;

/// Zoomed out, a tint is sampled once in this many points each way.
const SAMPLE_POINTS: f64 = 3.0;

pub(crate) fn cursor(painter: &mut Painter, cell: Hex, color: Color) {
    let radius = painter.points(4.0).max(1.0);
    let edge = painter.points(2.2).max(0.07);
    let rim = painter.points(1.0);
    painter.hexagon(cell.center(), radius + rim, edge + 2.0 * rim, fade(INK, 0.35));
    painter.hexagon(cell.center(), radius, edge, color);
}

pub(crate) fn path(painter: &mut Painter, cells: &[Hex], color: Color) {
    let camera = painter.camera;
    let radius = painter.points(if painter.camera.is_far() { 1.5 } else { 3.5 }).max(0.2);
    for center in cells.iter().map(|cell| cell.center()).filter(|&it| camera.sees(it, 1.0)) {
        painter.hexagon(
            center,
            radius + painter.points(1.2),
            0.0,
            fade(with_opacity_of(INK, color), 0.45),
        );
        painter.hexagon(center, radius, 0.0, color);
    }
}

/// Lays a colour over each cell in view that `color_of` gives one for.
pub(crate) fn tint(painter: &mut Painter, color_of: impl Fn(Hex) -> Option<Color>) {
    let camera = painter.camera;
    if !camera.is_far() {
        for (cell, color) in camera.cells_in_view().filter_map(|it| Some((it, color_of(it)?))) {
            painter.hexagon(cell.center(), 0.98, 0.0, color);
        }
        return;
    }
    let size = (camera.size / SAMPLE_POINTS).ceil().as_uvec2();
    let samples =
        (0..size.y).flat_map(|y| (0..size.x).map(move |x| DVec2::new(x.into(), y.into())));
    let texels = samples.map(|sample| {
        let cell = camera.cell_at(((sample + 0.5) * SAMPLE_POINTS).as_vec2());
        let [red, green, blue, alpha] = color_of(cell).unwrap_or(0).to_be_bytes();
        [red, green, blue, 255].map(|it| (u16::from(it) * u16::from(alpha) / 255) as u8)
    });
    let texels: Vec<[u8; 4]> = texels.collect();
    let texture = Texture2D::from_rgba8(size.x as u16, size.y as u16, texels.as_flattened());
    texture.set_filter(FilterMode::Nearest);
    let corners = SQUARE.map(|corner| {
        let uv = (corner.as_vec2() + 1.0) / 2.0;
        vertex(uv * size.as_vec2() * SAMPLE_POINTS as f32, uv, [255; 4], Vec4::ZERO)
    });
    painter.gpu.quad(Brush::Sprite, Some(&texture), corners);
}

/// The border of a set of cells.
pub(crate) fn outline(painter: &mut Painter, holds: impl Fn(Hex) -> bool, color: Color) {
    let camera = painter.camera;
    let width = painter.points(2.0);
    for cell in camera.cells_in_view().take_while(|_| !camera.is_far()).filter(|&it| holds(it)) {
        for side in (0..6).filter(|&side| !holds(cell.neighbor(Direction::ALL[side]))) {
            let [from, to] =
                [side, (side + 1) % 6].map(|it| cell.center() + crate::hex::CORNERS[it]);
            painter.line(from, to, width, color);
        }
    }
}

/// Cube coordinates. As cells get smaller, only every second, fourth… one is labelled.
pub(crate) fn coordinates(painter: &mut Painter) {
    let camera = painter.camera;
    let longest = camera.center.abs().max_element().max(30.0).log10().ceil();
    let every = (painter.points(8.0 + 11.0 * longest)).log2().ceil().exp2().max(1.0);
    let (least, most) = camera.bounds(1.0);
    for coarse in super::camera::cells_between((least / every, most / every)) {
        let cell = coarse * every as i32;
        painter.label(
            cell.center(),
            format!("{},{},{}", cell.q, cell.r, cell.s()),
            Lettering::Small,
            WHITE,
        );
    }
}

/// The nodes that a mover can enter and the links between them, over the cells of the last search.
pub(crate) fn graph(
    painter: &mut Painter,
    level: &Level,
    mover: Mover,
    searched: impl Fn(Hex) -> bool,
) {
    tint(painter, |cell| searched(cell).then_some(0xff9f1c70));
    let camera = painter.camera;
    let is_node = |cell: &Hex| level.cost(*cell, mover).is_some();
    for cell in camera.cells_in_view().take_while(|_| !camera.is_far()).filter(is_node) {
        for next in cell.neighbors().into_iter().take(3).filter(is_node) {
            painter.line(cell.center(), next.center(), painter.points(1.0), fade(WHITE, 0.35));
        }
        painter.disc(cell.center(), 0.11, 0.0, fade(WHITE, 0.9));
    }
}

/// Every hit box, and every attack that is live.
pub(crate) fn hit_boxes(painter: &mut Painter, sim: &Sim, between: f64) {
    for (shape, pose, enabled) in sim.hit_boxes(between) {
        hit_shape(painter, shape, pose, RED, enabled);
    }
    for shot in sim.shots(between) {
        hit_shape(painter, shot.attack.geometry(), shot.pose, GOLD, true);
    }
    for unit in sim.units() {
        let Some((attack, ticks)) = unit.swing else { continue };
        if attack.phase(ticks[1]) == Phase::Active && attack.shot.is_none() {
            let sweep = attack.sweep([unit.pose(0.0), unit.pose(1.0)], ticks);
            hit_shape(painter, sweep.shape, sweep.from, GOLD, false);
            hit_shape(painter, sweep.shape, sweep.at(between), GOLD, true);
        }
    }
}

/// The hit boxes that the placed units will start with.
pub(crate) fn placed_hit_boxes(painter: &mut Painter, level: &Level, rules: &Rules) {
    for (cell, unit) in level.units() {
        let owner = Pose::new(cell.center(), unit.facing.angle());
        for hit_box in rules.kind_named(&unit.kind).iter().flat_map(|kind| &kind.hit_boxes) {
            hit_shape(painter, hit_box.geometry(), hit_box.pose(owner), RED, true);
        }
    }
}

fn hit_shape(painter: &mut Painter, shape: Shape, pose: Pose, color: Color, is_on: bool) {
    if painter.camera.sees(pose.position, shape.reach()) {
        // A bare edge has no inside to show.
        let shape = Shape { radius: shape.radius.max(painter.points(0.7)), ..shape };
        painter.shape(shape, pose, 0.0, fade(color, if is_on { 0.45 } else { 0.0 }));
        painter.shape(shape, pose, painter.points(1.3), fade(color, if is_on { 1.0 } else { 0.5 }));
    }
}

/// Stripes and a border, since a plain red tint turns to mud on green ground.
pub(crate) fn danger(painter: &mut Painter, holds: impl Fn(Hex) -> bool, strength: f64) {
    /// How far each stripe is from the middle of its cell, and half its length.
    const STRIPES: [(f64, f64); 3] = [(-0.45, 0.5), (0.0, 0.72), (0.45, 0.5)];
    let camera = painter.camera;
    if camera.is_far() {
        tint(painter, |cell| holds(cell).then_some(fade(RED, 0.6)));
        return;
    }
    let along = camera.unturned(DVec2::new(1.0, -1.0)).normalize();
    for cell in camera.cells_in_view().filter(|&cell| holds(cell)) {
        for (aside, half) in STRIPES {
            let middle = cell.center() + along.perp() * aside;
            painter.line(middle - along * half, middle + along * half, 0.13, fade(RED, strength));
        }
    }
    outline(painter, holds, RED);
}

/// From the middle of one cell nearly to that of another.
pub(crate) fn arrow(painter: &mut Painter, from: Hex, to: Hex, color: Color) {
    let back = (from.center() - to.center()).normalize_or_zero();
    let tip = to.center() + back * 0.2;
    let tail = from.center() - back * 0.6;
    let wings = [0.3, -0.3].map(|side| tip + back.rotate(DVec2::new(0.36, side)));
    for (width, color) in [(0.24, fade(INK, 0.7)), (0.13, color)] {
        for end in [tail, wings[0], wings[1]] {
            painter.line(end, tip, width, color);
        }
    }
}
