//! What the studio draws on the map, from the bottom up.

mod answers;
mod edit;
mod story;

use super::board::Board;
use super::preferences::Shown;
use super::workspace::Workspace;
use crate::art;
use crate::player::{Player, Scenery};
use crate::view::{self, Map, Painter, overlays};

pub(super) use answers::heat;

pub(crate) fn draw_edit(
    workspace: &Workspace,
    board: &Board,
    painter: &mut Painter,
    map: &mut Map,
    seconds: f64,
) {
    view::clear(&board.camera, art::VOID);
    view::clip_to((board.area.corner, board.area.end()), &board.camera);
    painter.begin_frame(board.camera, seconds);
    let level = map.charted(workspace.project.level(), workspace.project.rules(), &board.camera);
    map.draw(painter, &level, board.camera.center, workspace.preferences.map_style());
    map.draw_art(painter, &level, seconds, &|_| true);
    view::draw_pieces(painter, &map.chart.pieces, workspace.project.rules(), seconds);
    edit::draw(painter, workspace, board, seconds);
    draw_workings(painter, map, &workspace.shown);
    painter.show_labels(board.area);
    painter.end_frame();
}

/// With a `brush`, the pointer paints.
pub(crate) fn draw_play(
    workspace: &Workspace,
    player: &Player,
    brush: Option<&Board>,
    painter: &mut Painter,
    map: &mut Map,
    seconds: f64,
) {
    let sim = player.play.sim();
    let preferences = &workspace.preferences;
    let shown = &workspace.shown;
    let scenery = Scenery {
        painter,
        map,
        style: preferences.map_style(),
        shakes: preferences.shake,
        seconds,
    };
    player.draw(scenery, |painter, map| {
        if shown.graph {
            let mover = sim.hero().data.moves;
            sim.with_finder(mover, |finder| {
                overlays::graph(painter, sim.level(), mover, |it| finder.touched(it))
            });
        }
        if shown.hit_boxes {
            overlays::hit_boxes(painter, sim, player.play.between_ticks());
        }
        if shown.game_panel {
            story::draw_areas(painter, sim.level(), None);
        }
        edit::draw_brush(painter, &workspace.lit_place.cells, view::GOLD);
        if let Some((board, cell)) = brush.zip(player.pointed_cell()) {
            let cells = cell.within(board.toolbox.radius).collect();
            edit::draw_brush(
                painter,
                &cells,
                edit::terrain_color(workspace.project.level(), &board.toolbox),
            );
        }
        draw_workings(painter, map, shown);
    });
}

fn draw_workings(painter: &mut Painter, map: &Map, shown: &Shown) {
    if shown.coordinates {
        overlays::coordinates(painter);
    }
    if shown.ocean_tiles {
        map.outline_ocean_tiles(painter);
    }
}
