//! The game, and the path or target under the pointer.

use glam::{DVec2, Vec2};

use super::edit::draw_brush;
use crate::app::play::Play;
use crate::app::session::Session;
use crate::view::{self, GOLD, Lettering, Painter, RED, WHITE, fade, overlays};

pub(super) fn draw(session: &Session, play: &Play, painter: &mut Painter, seconds: f64) {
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
                    Lettering::Caption,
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
                    None => painter.label(above, "…", Lettering::Caption, WHITE),
                    Some(Ok(path)) if path.cost == 0 => {}
                    Some(Ok(path)) => {
                        overlays::path(painter, &path.cells[1..], fade(WHITE, 0.9));
                        painter.label(
                            above,
                            format!("cost {}", path.cost),
                            Lettering::Caption,
                            WHITE,
                        );
                    }
                    Some(Err(reason)) => painter.label(above, reason, Lettering::Caption, WHITE),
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
