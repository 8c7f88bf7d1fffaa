//! The level's pieces, and what the tool in hand would do.

use glam::DVec2;

use super::{answers, story};
use crate::editor::{Editor, Stamp, Symmetry, Tool, Toolbox, rectangle_size};
use crate::geom::heading;
use crate::hex::{Hex, HexSet};
use crate::level::{Level, Unit};
use crate::studio::answers::Answers;
use crate::studio::board::Board;
use crate::studio::workspace::Workspace;
use crate::view::{
    self, BLUE, Color, Figure, GOLD, Lettering, Painter, Prop, RED, WHITE, fade, opaque, overlays,
};

/// Of a paste with more cells than this, only a sample is previewed.
const PASTE_PREVIEW_CELLS: usize = 20_000;

pub(super) fn draw(painter: &mut Painter, workspace: &Workspace, board: &Board, seconds: f64) {
    let editor = &workspace.project.editor;
    let shown = &workspace.shown;
    let level = editor.level();
    let rules = editor.rules();
    let selected = editor.selection().cells();
    let Board { toolbox, answers, .. } = board;
    answers::draw(painter, answers, workspace);
    if shown.graph {
        overlays::graph(painter, level, answers.question.mover, |it| answers.finder.touched(it));
    }
    story::draw_areas(
        painter,
        level,
        if let Tool::Area(index) = toolbox.tool() { Some(index) } else { None },
    );
    if !selected.is_empty() {
        draw_brush(painter, selected, fade(BLUE, 0.65));
    }
    draw_brush(painter, &workspace.lit_place.cells, GOLD);
    for cell in workspace.check.of_open_level().filter_map(|problem| problem.cell()).take(500) {
        overlays::cursor(painter, cell, RED);
    }
    story::draw_names_and_patrols(painter, level, toolbox.picked);
    view::draw_pieces(painter, level, rules, seconds);
    if shown.hit_boxes {
        overlays::placed_hit_boxes(painter, level, rules);
    }
    draw_symmetry(painter, toolbox.symmetry, toolbox.symmetry_center.center());
    if let Some(ends) = toolbox.ruler {
        draw_ruler(painter, ends, answers);
    }
    for &ends in &editor.selection().boxes {
        draw_marquee(painter, ends, 0.07);
    }
    if let Some((tool, from, to)) = toolbox.dragged() {
        draw_size(painter, level, tool, from, to);
    }
    if let Some(cell) = board.pointed_cell() {
        draw_tool(painter, editor, toolbox, cell);
    }
}

fn draw_ruler(painter: &mut Painter, (from, to): (Hex, Hex), answers: &Answers) {
    painter.line(from.center(), to.center(), painter.points(2.0), fade(WHITE, 0.8));
    for path in answers.ruler.iter().flatten() {
        overlays::path(painter, &path.cells, GOLD);
    }
    let way = match &answers.ruler {
        Some(Ok(path)) => format!("path cost {}", path.cost),
        Some(Err(reason)) => reason.to_string(),
        None => "…".into(),
    };
    caption(painter, to, &format!("{} cells apart, {way}", from.distance(to)));
}

/// Of the shape that is being dragged out.
fn draw_size(painter: &mut Painter, level: &Level, tool: Tool, from: Hex, to: Hex) {
    let steps = from.distance(to);
    let [columns, rows] = rectangle_size(from, to, level.settings.is_pointy);
    if tool == Tool::Select {
        draw_marquee(painter, (from, to), 0.2);
    }
    match tool {
        Tool::Line => caption(painter, to, &format!("{} long", steps + 1)),
        Tool::Ring | Tool::Hexagon => {
            caption(painter, to, &format!("radius {steps}, {} across", 2 * steps + 1))
        }
        Tool::Rectangle | Tool::Select => caption(painter, to, &format!("{columns} × {rows}")),
        _ => {}
    }
}

fn draw_marquee(painter: &mut Painter, (from, to): (Hex, Hex), strength: f64) {
    let camera = painter.camera;
    let [a, c] = [from, to].map(|cell| camera.turned(cell.center()));
    let least = a.min(c) - 0.5;
    let most = a.max(c) + 0.5;
    let corners = [least, DVec2::new(most.x, least.y), most, DVec2::new(least.x, most.y)]
        .map(|it| camera.unturned(it));
    painter.patch(corners.map(|corner| (corner, fade(BLUE, strength))));
    for side in 0..4 {
        painter.line(corners[side], corners[(side + 1) % 4], painter.points(1.5), WHITE)
    }
}

/// What a click would do.
fn draw_tool(painter: &mut Painter, editor: &Editor, toolbox: &Toolbox, cell: Hex) {
    let level = editor.level();
    let rules = editor.rules();
    let ghost = |painter: &mut Painter, cell: Hex, unit: &Unit| {
        let figure = Figure {
            opacity: 0.65,
            ..Figure::placed(rules.kind_named(&unit.kind), cell, unit.facing, level)
        };
        figure.draw_footing(painter);
        figure.draw(painter);
    };
    let is_taken = level.units.contains_key(&cell) || level.things.contains_key(&cell);
    match (&toolbox.carried, toolbox.tool(), &toolbox.stamp) {
        (Some(clip), ..) => {
            let camera = painter.camera;
            let radius = painter.points(1.0).max(0.96);
            let sample = clip.cells_at(cell).step_by(1 + clip.len() / PASTE_PREVIEW_CELLS);
            for (cell, terrain) in sample.filter(|(cell, _)| camera.sees(cell.center(), 1.0)) {
                painter.hexagon(cell.center(), radius, 0.0, fade(opaque(terrain.color), 0.8));
            }
            for (at, thing) in clip.things.iter().take(500) {
                view::draw_thing(
                    painter,
                    Prop::new(cell + *at, rules.thing_named(&thing.kind)),
                    0.0,
                    0.65,
                );
            }
            for (cell, unit) in clip.units_at(cell).take(500) {
                ghost(painter, cell, unit);
            }
        }
        (_, Tool::Piece, _) if toolbox.is_busy() => {}
        (_, Tool::Piece, _) if is_taken && toolbox.picked != Some(cell) => {
            caption(painter, cell, "click for its name and more")
        }
        (_, Tool::Piece, _) if is_taken => {}
        (_, Tool::Piece, Stamp::Unit(unit)) => ghost(painter, cell, unit),
        (_, Tool::Piece, Stamp::Thing(thing)) => {
            view::draw_thing(painter, Prop::new(cell, rules.thing_named(&thing.kind)), 0.0, 0.65)
        }
        (_, Tool::Goal, _) => {
            painter.sprite(crate::art::Sprite::Goal, cell.center(), 1.0, fade(WHITE, 0.65))
        }
        (_, Tool::Eyedropper, _) => {
            caption(painter, cell, level.terrain_at(cell).map_or(level.outside(), |it| &it.name))
        }
        (_, tool, _) => {
            let color = match tool {
                Tool::Eraser => opaque(crate::art::outside_color(level)),
                Tool::Wand | Tool::Art(_) => BLUE,
                Tool::Area(index) => story::area_color(index),
                _ => terrain_color(level, toolbox),
            };
            draw_brush(painter, &toolbox.preview(editor, cell), color);
        }
    }
    overlays::cursor(painter, cell, WHITE);
}

fn caption(painter: &mut Painter, cell: Hex, text: &str) {
    painter.label(
        cell.center() - painter.down(1.0 + painter.points(10.0)),
        text,
        Lettering::Caption,
        WHITE,
    );
}

pub(super) fn terrain_color(level: &Level, toolbox: &Toolbox) -> Color {
    toolbox
        .terrain(level)
        .and_then(|id| level.palette.get(id))
        .map_or(WHITE, |terrain| opaque(terrain.color))
}

pub(super) fn draw_brush(painter: &mut Painter, cells: &HexSet, color: Color) {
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
