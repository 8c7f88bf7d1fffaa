//! Asks how a sheet is cut into tiles, which of them to take, and what to call those.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Color32, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::forms::text;
use super::prompts::{buttons, is_confirmed};
use super::widgets::{faint, field, form, number, small_button};
use super::{icons, theme};
use crate::formats::file;
use crate::level::MAX_TILES;
use crate::media::{Bitmap, Slicing};
use crate::studio::dialog::{ArtSlot, SheetChoice};
use crate::studio::workspace::Workspace;

const SHEET: egui::Vec2 = vec2(440.0, 320.0);
const LIST_WIDTH: f32 = 210.0;
const ROW_HEIGHT: f32 = 34.0;

/// Returns whether it has been answered.
pub fn show(ui: &mut Ui, workspace: &mut Workspace, sheet: &mut SheetChoice) -> bool {
    let Ok(picture) = workspace.media.shelf.part(&sheet.path, None, "") else { return true };
    let rects: Vec<[u32; 4]> = sheet.slicing.rects(&picture).take(MAX_TILES).collect();
    ui.set_width(SHEET.x + LIST_WIDTH + 10.0);
    ui.heading(format!("Choose tiles from {}", file::name_of(&sheet.path)));
    ui.horizontal_top(|ui| {
        show_sheet(ui, sheet, &picture, &rects);
        ui.vertical(|ui| show_chosen(ui, sheet, &picture, &rects));
    });
    let old_slicing = sheet.slicing;
    form(ui, "slicing", |ui| show_slicing(ui, &mut sheet.slicing));
    if sheet.slicing != old_slicing {
        sheet.chosen.clear();
    }

    buttons(ui, |ui| {
        let count = sheet.chosen.len();
        let title = format!("Add {count} tile{}", if count == 1 { "" } else { "s" });
        let is_confirmed =
            ui.add_enabled_ui(count > 0, |ui| is_confirmed(ui, &title)).inner && count > 0;
        let is_one_picture = ui.button("It is one picture").clicked();
        if is_one_picture {
            sheet.slicing =
                Slicing { size: [picture.width, picture.height], margin: 0, spacing: 0 };
            let name = sheet.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            sheet.chosen = BTreeMap::from([(0, name)]);
        }
        if is_confirmed || is_one_picture {
            workspace.add_sheet(sheet);
        }
        is_confirmed || is_one_picture
    })
}

/// A click on a tile chooses it, or leaves it out again.
fn show_sheet(ui: &mut Ui, sheet: &mut SheetChoice, picture: &Arc<Bitmap>, rects: &[[u32; 4]]) {
    let (room, response) = ui.allocate_exact_size(SHEET, Sense::CLICK);
    let painter = ui.painter();
    painter.rect_filled(room, 5, theme::WELL);
    let shown = icons::bitmap(painter, room.shrink(4.0), picture);
    let scale = shown.width() / picture.width as f32;
    for (index, rect) in rects.iter().enumerate() {
        let [left, top, width, height] = rect.map(|pixels| pixels as f32 * scale);
        let cut = Rect::from_min_size(shown.min + vec2(left, top), vec2(width, height));
        let is_pointed_at = response.hover_pos().is_some_and(|at| cut.contains(at));
        if is_pointed_at && response.clicked() && sheet.chosen.remove(&index).is_none() {
            sheet.chosen.insert(index, sheet.name_for_tile(index));
        }
        let stroke = if sheet.chosen.contains_key(&index) {
            Stroke::new(2.0, theme::GOLD)
        } else if is_pointed_at {
            Stroke::new(2.0, Color32::WHITE)
        } else {
            Stroke::new(1.0, Color32::from_white_alpha(40))
        };
        painter.rect_stroke(cut, 0, stroke, StrokeKind::Inside);
    }
}

fn show_chosen(ui: &mut Ui, sheet: &mut SheetChoice, picture: &Arc<Bitmap>, rects: &[[u32; 4]]) {
    ui.horizontal(|ui| {
        if ui.button(format!("All {}", rects.len())).clicked() {
            sheet.choose_all(rects.len());
        }
        if ui.button("None").clicked() {
            sheet.chosen.clear();
        }
    });
    let become_terrains = matches!(sheet.slot, ArtSlot::Map | ArtSlot::Palette);
    if sheet.chosen.is_empty() {
        ui.label(faint("Click the tiles that you want."));
    } else if become_terrains {
        ui.label(faint("Tiles with one name are one terrain.").small());
    }
    let mut left_out = None;
    let count = sheet.chosen.len();
    egui::ScrollArea::vertical().max_height(SHEET.y - 50.0).show_rows(
        ui,
        ROW_HEIGHT,
        count,
        |ui, rows| {
            for (&index, name) in sheet.chosen.iter_mut().skip(rows.start).take(rows.len()) {
                let Some(&rect) = rects.get(index) else { continue };
                ui.horizontal(|ui| {
                    let (room, _) =
                        ui.allocate_exact_size(egui::Vec2::splat(ROW_HEIGHT), Sense::hover());
                    icons::part_of_bitmap(ui.painter(), room, picture, rect);
                    if become_terrains {
                        text(ui, index, name, 120.0, "");
                    }
                    if small_button(ui, "✖", "Leave it out") {
                        left_out = Some(index);
                    }
                });
            }
        },
    );
    if let Some(index) = left_out {
        sheet.chosen.remove(&index);
    }
}

fn show_slicing(ui: &mut Ui, slicing: &mut Slicing) {
    field(ui, "Tile size", "", |ui| {
        for side in &mut slicing.size {
            number(ui, side, 4..=8192, 0.2);
        }
        ui.label(faint("  margin")).on_hover_text("Round the whole sheet.");
        number(ui, &mut slicing.margin, 0..=256, 0.05);
        ui.label(faint("  spacing")).on_hover_text("Between two tiles.");
        number(ui, &mut slicing.spacing, 0..=256, 0.05);
    });
}
