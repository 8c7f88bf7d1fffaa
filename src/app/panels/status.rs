//! The editor's status line, and a first step for an empty level.

use egui::{Align, Align2, Context, Label, Layout};

use super::widgets::{faint, float, hints};
use super::{palette, theme, tools};
use crate::app::session::Session;

pub fn show(context: &Context, session: &Session) {
    egui::TopBottomPanel::bottom("status").exact_height(26.0).show(context, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let level = session.document.level();
            let text = match session.pointed_cell() {
                None => format!("{} cells, {} units", level.cell_count(), level.units.len()),
                Some(cell) => {
                    let sea = || format!("open sea: sail {}", level.settings.sea_cost);
                    let ground = level
                        .terrain_at(cell)
                        .map_or_else(sea, |it| format!("{}: {}", it.name, palette::costs(it)));
                    let unit = level.units.get(&cell).map(|unit| format!("{} on ", unit.kind));
                    format!("{}{ground}   cell {cell}", unit.unwrap_or_default())
                }
            };
            ui.add(Label::new(text).truncate());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(session.document.name()).truncate());
                if session.is_unsaved() {
                    ui.colored_label(theme::GOLD, "• unsaved");
                }
                ui.separator();
                let advice = match session.toolbox.carried {
                    Some(_) => "Click to put it down. R turns it, X mirrors it, Esc drops it.",
                    None => tools::how_to_use(session.toolbox.tool()),
                };
                ui.add(Label::new(faint(advice)).truncate());
            });
        });
    });
}

pub fn show_first_step(context: &Context, session: &Session) {
    if session.document.level().cell_count() == 0 {
        float(context, "first step", Align2::CENTER_BOTTOM, false, 600.0, |ui| {
            let steps =
                [("Drag", "to paint an island"), ("Ctrl+G", "generates one"), ("Tab", "plays it")];
            theme::card().show(ui, |ui| ui.label(hints(&steps)));
        });
    }
}
