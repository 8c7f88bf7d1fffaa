//! Times and counts, for F3 and for the overlays that have some.

use egui::{Align2, Context};

use super::theme;
use super::widgets::{faint, float};
use crate::app::session::Session;
use crate::view::Map;

pub fn show(context: &Context, session: &Session, map: &Map) {
    let (shown, (cells, tiles, recycled)) = (&session.shown, map.counts());
    let milliseconds = |seconds: f64| format!("{:.2} ms", seconds * 1e3);
    let mut rows: Vec<(&str, String)> = Vec::new();
    if shown.figures {
        rows.push(("Frame", milliseconds(session.frame_seconds)));
        if let Some(play) = &session.play {
            let (units, entities) =
                (play.sim().enemies_left() + 1, play.sim().entity_count() as usize);
            rows.push(("Tick", milliseconds(play.tick_seconds)));
            rows.push(("Units", format!("{units}, with {} hit boxes", entities - units)));
        }
        let far = session.camera.is_far().then(|| "none: a shader draws them".into());
        rows.push(("Cell entities", far.unwrap_or(cells.to_string())));
    }
    if shown.figures || shown.ocean_tiles {
        rows.push(("Ocean tiles", format!("{tiles}, recycled {recycled} times")));
    }
    if shown.figures || shown.graph {
        let (finder, seconds) = match &session.play {
            Some(play) => (play.sim().finder(), play.search_seconds),
            None => (&session.answers.finder, session.answers.search_seconds),
        };
        let search = match finder.visited() {
            0 if session.play.is_none() && session.toolbox.ruler.is_none() => {
                "drag the ruler (K)".into()
            }
            visited => format!("{visited} cells in {}", milliseconds(seconds)),
        };
        rows.push(("Last search", search));
    }
    if !rows.is_empty() {
        float(context, "figures", Align2::RIGHT_CENTER, false, 320.0, |ui| {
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
