//! Asks how a sheet is cut into tiles, over a picture of the cuts.

use std::path::Path;

use egui::{Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::prompts::{buttons, is_confirmed};
use super::widgets::{field, form, number};
use super::{icons, theme};
use crate::formats::file;
use crate::media::Slicing;
use crate::studio::desk::Desk;
use crate::studio::dialog::Wearer;

/// Returns whether it has been answered.
pub fn show(
    ui: &mut Ui,
    desk: &mut Desk,
    path: &Path,
    slicing: &mut Slicing,
    wearer: Wearer,
) -> bool {
    let Ok(sheet) = desk.media.shelf.part(path, None, "") else { return true };
    ui.heading(format!("Cut up {}", file::name_of(path)));
    let (room, _) = ui.allocate_exact_size(vec2(380.0, 280.0), Sense::hover());
    ui.painter().rect_filled(room, 5, theme::WELL);
    let shown = icons::bitmap(ui.painter(), room.shrink(4.0), &sheet);
    let scale = shown.width() / sheet.width as f32;
    let rects = Vec::from_iter(slicing.rects(&sheet).take(10_000));
    for [left, top, width, height] in rects.iter().map(|rect| rect.map(|it| it as f32 * scale)) {
        let cut = Rect::from_min_size(shown.min + vec2(left, top), vec2(width, height));
        ui.painter().rect_stroke(cut, 0, Stroke::new(1.0, theme::GOLD), StrokeKind::Middle);
    }
    form(ui, "slicing", |ui| {
        field(ui, "Tile size", "", |ui| {
            for side in &mut slicing.size {
                number(ui, side, 4..=8192, 0.2);
            }
        });
        field(ui, "Margin", "Round the whole sheet.", |ui| {
            number(ui, &mut slicing.margin, 0..=256, 0.05)
        });
        field(ui, "Spacing", "Between two tiles.", |ui| {
            number(ui, &mut slicing.spacing, 0..=256, 0.05)
        });
    });
    let whole = Slicing { size: [sheet.width, sheet.height], margin: 0, spacing: 0 };
    buttons(ui, |ui| {
        let chosen = is_confirmed(ui, &format!("Add {} tiles", rects.len())).then_some(*slicing);
        let chosen = chosen.or(ui.button("It is one picture").clicked().then_some(whole));
        chosen.map(|slicing| desk.add_sheet(path, slicing, wearer)).is_some()
    })
}
