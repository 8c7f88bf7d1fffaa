//! Times and counts, for F3 and for the overlays that have some.

use egui::{Align2, Context};

use super::theme;
use super::widgets::{faint, float};
use crate::player::Player;
use crate::studio::board::Board;
use crate::studio::preferences::Shown;

#[derive(Default)]
pub(crate) struct Figures {
    /// A running mean.
    pub frame_seconds: f64,
    /// Cells, ocean tiles, and how often a tile has been recycled.
    pub entities: (usize, usize, u64),
}

pub fn show(
    context: &Context,
    figures: &Figures,
    shown: &Shown,
    player: Option<&Player>,
    board: &Board,
) {
    let (cells, tiles, recycled) = figures.entities;
    let milliseconds = |seconds: f64| format!("{:.2} ms", seconds * 1e3);
    let mut rows: Vec<(&str, String)> = Vec::new();
    if shown.figures {
        rows.push(("Frame", milliseconds(figures.frame_seconds)));
        if let Some(Player { play, .. }) = player {
            rows.push(("Tick", milliseconds(play.tick_seconds)));
            rows.push((
                "Units",
                format!(
                    "{} among {} entities",
                    play.sim().units().count(),
                    play.sim().entity_count()
                ),
            ));
        }
        let is_far = player.map_or(board.camera, |it| it.camera).is_far();
        rows.push((
            "Cell entities",
            if is_far { "none: a shader draws them".into() } else { cells.to_string() },
        ));
    }
    if shown.figures || shown.ocean_tiles {
        rows.push(("Ocean tiles", format!("{tiles}, recycled {recycled} times")));
    }
    if shown.figures || shown.graph {
        let search = match player.map(|it| it.play.sim()) {
            Some(sim) => format!(
                "{} cells",
                sim.with_finder(sim.hero().data.moves, |finder| finder.visited())
            ),
            None if board.toolbox.ruler.is_none() => "drag the ruler (K)".into(),
            None => format!(
                "{} cells in {}",
                board.answers.finder.visited(),
                milliseconds(board.answers.search_seconds)
            ),
        };
        rows.push(("Last search", search));
    }
    if !rows.is_empty() {
        float(context, "figures", Align2::RIGHT_CENTER, 320.0, |ui| {
            theme::card().show(ui, |ui| {
                egui::Grid::new("figures").min_row_height(14.0).show(ui, |ui| {
                    for (name, value) in rows {
                        ui.label(faint(name));
                        ui.label(value);
                        ui.end_row();
                    }
                });
            });
        });
    }
}
