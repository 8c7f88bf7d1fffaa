//! The level's pieces, and what the tool in hand would do.

use glam::DVec2;

use crate::app::session::Session;
use crate::editor::{Symmetry, Tool};
use crate::geom::heading;
use crate::hex::{Hex, HexSet};
use crate::view::{
    self, Color, Figure, GOLD, Lettering, Painter, RED, WHITE, fade, opaque, overlays,
};

const SELECTED: Color = 0x7fd4ffff;
/// Of a paste with more cells than this, only a sample is previewed.
const PASTE_PREVIEW_CELLS: usize = 20_000;

pub(super) fn draw(session: &Session, painter: &mut Painter, seconds: f64) {
    let (level, rules, toolbox, answers) =
        (session.level(), &session.rules.rules, &session.toolbox, &session.answers);
    super::answers::draw(painter, answers, level);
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
            Lettering::Caption,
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
        painter.label(
            cell.center() - DVec2::Y * (1.0 + painter.points(10.0)),
            name,
            Lettering::Caption,
            WHITE,
        );
    } else {
        draw_brush(session, painter, toolbox.preview(level, cell));
    }
    overlays::cursor(painter, cell, WHITE);
}

pub(super) fn draw_brush(session: &Session, painter: &mut Painter, cells: HexSet) {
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
