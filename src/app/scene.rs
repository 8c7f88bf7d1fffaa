//! What is drawn on the map in each mode, from the bottom up.

use glam::{DVec2, Vec2};

use super::answers::{Answers, Lens};
use super::play::Play;
use super::session::Session;
use crate::editor::{Symmetry, Tool};
use crate::geom::heading;
use crate::hex::{Hex, HexSet};
use crate::level::Level;
use crate::view::{
    self, Color, Figure, GOLD, GREEN, INK, Map, MapStyle, Painter, RED, WHITE, fade, opaque,
    overlays,
};

const SELECTED: Color = 0x7fd4ffff;
/// Of a paste with more cells than this, only a sample is previewed.
const PASTE_PREVIEW_CELLS: usize = 20_000;

pub(super) fn draw(session: &Session, painter: &mut Painter, map: &mut Map, seconds: f64) {
    let (mut camera, preferences) = (session.camera, &session.preferences);
    if let Some(play) = session.play.as_ref().filter(|it| preferences.shake && !it.is_paused) {
        let now = f64::from(play.sim().ticks()) - 1.0 + play.between_ticks();
        camera.center += play.effects.shake(now) / camera.zoom();
    }
    macroquad::prelude::clear_background(macroquad::color::Color::from_hex(INK >> 8));
    if session.play.is_none() {
        view::clip_to(session.map_area);
    }
    painter.begin_frame(camera, seconds);
    let player = session.play.as_ref().map_or(camera.center, Play::hero_position);
    map.draw(
        painter,
        session.level(),
        player,
        MapStyle { blend: preferences.blend, grid: preferences.grid },
    );
    match &session.play {
        Some(play) => draw_play(session, play, painter, seconds),
        None => draw_edit(session, painter, seconds),
    }
    if session.shown.coordinates {
        overlays::coordinates(painter);
    }
    if session.shown.ocean_tiles {
        map.outline_ocean_tiles(painter);
    }
    painter.end_frame();
}

fn draw_play(session: &Session, play: &Play, painter: &mut Painter, seconds: f64) {
    let (sim, between) = (play.sim(), play.between_ticks());
    if session.shown.graph {
        overlays::graph(painter, sim.level(), sim.rules().hero().moves, |it| {
            sim.finder().touched(it)
        });
    }
    view::draw_goal(painter, sim.level(), seconds);
    overlays::path(painter, sim.route(), fade(GOLD, 0.9));
    sim.route().first().into_iter().for_each(|&goal| overlays::cursor(painter, goal, GOLD));
    if let Some(cell) =
        session.pointed_cell().filter(|_| !session.is_watching() && sim.hero().health() > 0)
    {
        match (session.pointed_enemy().and_then(|id| sim.unit(id)), &play.preview) {
            (_, None) => {
                draw_brush(session, painter, cell.within(session.toolbox.radius).collect())
            }
            (Some(enemy), _) => {
                let at = enemy.pose(between).position;
                painter.hexagon(at, 1.05, 0.1, RED);
                painter.label(
                    at + DVec2::Y * (0.9 + painter.points(10.0)),
                    format!("attack {}", enemy.kind()),
                    14,
                    WHITE,
                );
            }
            (None, Some(preview)) => {
                let above = cell.center() - DVec2::Y * (0.9 + painter.points(10.0));
                overlays::cursor(
                    painter,
                    cell,
                    if matches!(preview.answer, Some(Err(_))) { RED } else { WHITE },
                );
                match &preview.answer {
                    None => painter.label(above, "…", 14, WHITE),
                    Some(Ok(path)) if path.cost == 0 => {}
                    Some(Ok(path)) => {
                        overlays::path(painter, &path.cells[1..], fade(WHITE, 0.9));
                        painter.label(above, format!("cost {}", path.cost), 14, WHITE);
                    }
                    Some(Err(reason)) => painter.label(above, reason, 14, WHITE),
                }
            }
        }
    }
    view::draw_game(painter, sim, &play.effects, between);
    if session.shown.hit_boxes {
        overlays::hit_boxes(painter, sim, between);
    }
    if let Some(goal) = sim.level().goal().filter(|_| sim.outcome().is_none()) {
        let area = (
            session.map_area.0 + Vec2::new(36.0, 36.0),
            session.map_area.1 - Vec2::new(36.0, 100.0),
        );
        overlays::signpost(painter, goal.center(), area, "goal");
    }
}

fn draw_edit(session: &Session, painter: &mut Painter, seconds: f64) {
    let (level, rules, toolbox, answers) =
        (session.level(), &session.rules.rules, &session.toolbox, &session.answers);
    draw_answer(painter, answers, level);
    if session.shown.graph {
        overlays::graph(painter, level, answers.question.mover, |it| answers.finder.touched(it));
    }
    if !toolbox.selection.is_empty() {
        overlays::tint(painter, |cell| {
            toolbox.selection.contains(&cell).then_some(fade(SELECTED, 0.35))
        });
        overlays::outline(painter, |cell| toolbox.selection.contains(&cell), WHITE);
    }
    for cell in answers.problems.iter().filter_map(|problem| problem.cell()).take(500) {
        overlays::cursor(painter, cell, RED);
    }
    view::draw_pieces(painter, level, rules, seconds);
    if session.shown.hit_boxes {
        overlays::placed_hit_boxes(painter, level, rules);
    }
    draw_symmetry(painter, toolbox.symmetry, toolbox.symmetry_center.center());
    if let Some((from, to)) = toolbox.ruler {
        painter.line(from.center(), to.center(), painter.points(2.0), fade(WHITE, 0.8));
        answers.ruler.iter().flatten().for_each(|path| overlays::path(painter, &path.cells, GOLD));
        let way = match &answers.ruler {
            Some(Ok(path)) => format!("path cost {}", path.cost),
            Some(Err(reason)) => reason.to_string(),
            None => "…".into(),
        };
        painter.label(
            to.center() - DVec2::Y * (1.0 + painter.points(10.0)),
            format!("{} cells apart, {way}", from.distance(to)),
            14,
            WHITE,
        );
    }
    if let Some((a, c)) = toolbox.marquee().map(|(from, to)| (from.center(), to.center())) {
        let (least, most) = (a.min(c) - 0.5, a.max(c) + 0.5);
        let corners = [least, DVec2::new(most.x, least.y), most, DVec2::new(least.x, most.y)];
        painter.patch(corners.map(|corner| (corner, fade(SELECTED, 0.2))));
        (0..4).for_each(|side| {
            painter.line(corners[side], corners[(side + 1) % 4], painter.points(1.5), WHITE)
        });
    }
    if let Some(cell) = session.pointed_cell() {
        draw_tool(session, painter, cell);
    }
}

/// What a click would do.
fn draw_tool(session: &Session, painter: &mut Painter, cell: Hex) {
    let (level, toolbox) = (session.level(), &session.toolbox);
    let ghost = |painter: &mut Painter, cell: Hex, unit: &crate::level::Unit| {
        let figure =
            Figure::placed(session.rules.rules.kind_named(&unit.kind), cell, unit.facing, level);
        let figure = Figure { opacity: 0.65, ..figure };
        figure.draw_footing(painter);
        figure.draw(painter);
    };
    if let Some(clip) = &toolbox.carried {
        let camera = painter.camera;
        let sample = clip.cells_at(cell).step_by(1 + clip.len() / PASTE_PREVIEW_CELLS);
        for (cell, terrain) in sample.filter(|(cell, _)| camera.sees(cell.center(), 1.0)) {
            painter.hexagon(
                cell.center(),
                painter.points(1.0).max(0.96),
                0.0,
                fade(opaque(terrain.color), 0.8),
            );
        }
        clip.units_at(cell).take(500).for_each(|(cell, unit)| ghost(painter, cell, unit));
    } else if toolbox.tool() == Tool::Unit && !toolbox.is_busy() {
        ghost(painter, cell, &toolbox.unit);
    } else if toolbox.tool() == Tool::Goal {
        painter.sprite(crate::art::Sprite::Goal, cell.center(), 1.0, fade(WHITE, 0.65));
    } else if toolbox.tool() == Tool::Eyedropper {
        let name = level.terrain_at(cell).map_or("open sea", |terrain| &terrain.name);
        painter.label(cell.center() - DVec2::Y * (1.0 + painter.points(10.0)), name, 14, WHITE);
    } else {
        draw_brush(session, painter, toolbox.preview(level, cell));
    }
    overlays::cursor(painter, cell, WHITE);
}

fn draw_brush(session: &Session, painter: &mut Painter, cells: HexSet) {
    let (level, toolbox) = (session.document.level(), &session.toolbox);
    let terrain = toolbox.terrain(level).and_then(|id| level.palette.get(id));
    let color = match toolbox.tool() {
        Tool::Eraser if session.play.is_none() => opaque(crate::art::SEA),
        Tool::Wand if session.play.is_none() => SELECTED,
        _ => terrain.map_or(WHITE, |terrain| opaque(terrain.color)),
    };
    if !cells.is_empty() {
        overlays::tint(painter, |cell| cells.contains(&cell).then_some(fade(color, 0.55)));
        overlays::outline(painter, |cell| cells.contains(&cell), fade(WHITE, 0.85));
    }
}

fn draw_symmetry(painter: &mut Painter, symmetry: Symmetry, center: DVec2) {
    if symmetry == Symmetry::Off {
        return;
    }
    for spoke in 0..symmetry.count() {
        let angle = std::f64::consts::TAU * (f64::from(spoke) / f64::from(symmetry.count()) - 0.25);
        painter.line(
            center,
            center + heading(angle) * painter.points(2000.0),
            painter.points(1.2),
            fade(WHITE, 0.45),
        );
    }
    painter.disc(center, painter.points(5.0), painter.points(2.0), WHITE);
}

fn draw_answer(painter: &mut Painter, answers: &Answers, level: &Level) {
    let (question, field) = (answers.question, &answers.field);
    match question.lens {
        Lens::Off => {}
        Lens::TravelTime => overlays::tint(painter, |cell| {
            let share = f64::from(field.cost(cell)?) / f64::from(answers.farthest);
            let is_painted = level.cells.get(cell).is_some();
            (share <= 1.0).then(|| fade(heat(share), if is_painted { 0.75 } else { 0.25 }))
        }),
        Lens::Range => {
            overlays::tint(painter, |cell| field.cost(cell).map(|_| fade(GREEN, 0.35)));
            overlays::outline(painter, |cell| field.cost(cell).is_some(), WHITE);
        }
        Lens::Sight => {
            overlays::tint(painter, |cell| {
                (!answers.seen.contains(&cell)).then_some(fade(INK, 0.55))
            });
            overlays::outline(painter, |cell| answers.seen.contains(&cell), GOLD);
        }
        Lens::Unreachable => {
            overlays::tint(painter, |cell| answers.is_cut_off(cell).then_some(fade(RED, 0.6)))
        }
    }
    if question.lens.has_origin() {
        overlays::cursor(painter, question.origin, GOLD);
    }
    if matches!(question.lens, Lens::TravelTime | Lens::Range) && painter.camera.zoom() >= 19.0 {
        let painted =
            painter.camera.cells_in_view().filter(|&cell| level.cells.get(cell).is_some());
        for (cell, cost) in painted.filter_map(|cell| Some((cell, field.cost(cell)?))) {
            painter.label(cell.center(), cost, 11, WHITE);
        }
    }
}

/// From pale yellow through red to deep violet, which also reads in shades of grey.
pub(super) fn heat(share: f64) -> Color {
    let stops =
        [[255.0, 245.0, 170.0], [250.0, 150.0, 50.0], [200.0, 50.0, 100.0], [60.0, 20.0, 120.0]];
    let (stops, along) = (stops.map(glam::DVec3::from), share.clamp(0.0, 0.999) * 3.0);
    let color = stops[along as usize].lerp(stops[along as usize + 1], along.fract());
    opaque(color.to_array().map(|it| it as u8))
}
