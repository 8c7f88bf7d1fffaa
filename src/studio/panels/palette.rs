//! The level's terrains, as a list that costs the same with seven or with thousands.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Rect, Ui, vec2};

use super::widgets::{section, text, tile};
use super::{art_fields, icons, theme};
use crate::level::{Level, Mover, Terrain, TerrainId};
use crate::rules::Rules;
use crate::studio::board::Board;
use crate::studio::dialog::{ArtSlot, Dialog};
use crate::studio::workspace::Workspace;

const ROW_HEIGHT: f32 = 30.0;
/// With more terrains than this, there is a box to search them.
const FEW: usize = 12;

pub fn show(ui: &mut Ui, workspace: &mut Workspace, board: &mut Board, is_form_open: &mut bool) {
    art_fields::offer(ui, ui.clip_rect(), ArtSlot::Palette);
    section(ui, "Terrains");
    let chosen = board.toolbox.terrain(workspace.project.level());
    ui.horizontal(|ui| {
        if ui.button("Add").on_hover_text("Add a terrain to this level").clicked() {
            *is_form_open = add_terrain(workspace, board);
        }
        ui.add_enabled_ui(chosen.is_some(), |ui| {
            let edit = ui.add(egui::Button::new("Edit").selected(*is_form_open));
            if edit.on_hover_text("Its name, colour and costs").clicked() {
                *is_form_open = !*is_form_open;
            }
            if ui.button("Delete…").clicked() {
                workspace.dialog = chosen.map(Dialog::DeleteTerrain);
            }
        });
    });
    choose(ui, workspace.project.level(), board, f32::INFINITY);
}

/// The list, for choosing what to paint with.
pub fn choose(ui: &mut Ui, level: &Level, board: &mut Board, height: f32) {
    let terrains: Vec<(TerrainId, &Terrain)> = level.terrains().collect();
    if let Some(index) = list(ui, &terrains, board.toolbox.terrain(level), height, true) {
        board.choose_terrain(level, index);
    }
}

/// Returns the index of the row that was clicked.
pub fn list(
    ui: &mut Ui,
    terrains: &[(TerrainId, &Terrain)],
    chosen: Option<TerrainId>,
    height: f32,
    has_keys: bool,
) -> Option<usize> {
    let (mut sought, last_chosen): (String, Option<TerrainId>) =
        ui.data(|it| it.get_temp(ui.id())).unwrap_or_default();
    if terrains.len() > FEW {
        ui.add(egui::TextEdit::singleline(&mut sought).hint_text("Search"));
    } else {
        sought.clear();
    }
    let lower = sought.trim().to_lowercase();
    let is_sought =
        |&index: &usize| lower.is_empty() || terrains[index].1.name.to_lowercase().contains(&lower);
    let rows: Vec<usize> = (0..terrains.len()).filter(is_sought).collect();
    ui.data_mut(|it| it.insert_temp(ui.id(), (sought, chosen)));

    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().max_height(height).show_rows(
        ui,
        ROW_HEIGHT,
        rows.len(),
        |ui, shown| {
            // A terrain that was chosen by a key, by the dropper or by adding it comes into view.
            let newly_chosen =
                rows.iter().position(|&it| Some(terrains[it].0) == chosen && chosen != last_chosen);
            if let Some(row) = newly_chosen {
                let down = vec2(0.0, (row as f32 - shown.start as f32) * ROW_HEIGHT);
                let rect = Rect::from_min_size(ui.cursor().min + down, vec2(1.0, ROW_HEIGHT));
                ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
            }
            for &index in &rows[shown] {
                let (id, terrain) = terrains[index];
                if row(
                    ui,
                    (has_keys && index < 9).then_some(index + 1),
                    (id, terrain),
                    Some(id) == chosen,
                ) {
                    clicked = Some(index);
                }
            }
        },
    );
    clicked
}

/// What it takes to enter, in words.
pub fn costs(terrain: &Terrain) -> String {
    let cost = |mover: Mover| Some(format!("{} {}", mover.name(), terrain.cost(mover)?));
    let mut facts: Vec<String> = [Mover::Walk, Mover::Sail].into_iter().filter_map(cost).collect();
    if facts.is_empty() {
        facts.push("impassable".into());
    }
    if terrain.blocks {
        facts.push("blocks sight".into());
    }
    if terrain.cover_percent > 0 {
        facts.push(format!("{}% cover", terrain.cover_percent));
    }
    facts.join(", ")
}

/// What a cost comes to for the hero, or else for the first kind that can move.
pub fn pace(terrain: &Terrain, rules: &Rules) -> String {
    let Some(kind) = rules.hero().into_iter().chain(rules.kinds()).find(|it| it.can_move()) else {
        return String::new();
    };
    match terrain.cost(kind.moves) {
        Some(cost) => format!(
            "for {}, {:.2} s a cell,\nor {} cells in a turn",
            kind.name,
            f64::from(cost) / kind.speed,
            kind.move_points / u32::from(cost)
        ),
        None => format!("closed to {}", kind.name),
    }
}

fn row(
    ui: &mut Ui,
    key: Option<usize>,
    (id, terrain): (TerrainId, &Terrain),
    is_chosen: bool,
) -> bool {
    let response =
        tile(ui, vec2(ui.available_width(), ROW_HEIGHT), is_chosen, egui::Color32::TRANSPARENT);
    let rect = response.rect;
    art_fields::offer(ui, rect, ArtSlot::Terrain(id));
    icons::swatch(
        ui.painter(),
        Rect::from_min_size(rect.min + vec2(3.0, 0.0), vec2(30.0, 30.0)),
        id,
        terrain,
    );
    let mut is_cut = false;
    let lines = [
        (terrain.name.clone(), 0.0, 14.0, theme::TEXT),
        (costs(terrain), 16.0, 10.5, theme::FAINT),
    ];
    for (words, top, size, color) in lines {
        let mut line = LayoutJob::simple_singleline(words, egui::FontId::proportional(size), color);
        line.wrap = TextWrapping::truncate_at_width(rect.width() - 52.0);
        let line = ui.painter().layout_job(line);
        is_cut |= line.elided;
        ui.painter().galley(rect.min + vec2(39.0, top), line, color);
    }
    if let Some(key) = key {
        text(
            ui.painter(),
            rect.right_center() - vec2(7.0, 0.0),
            Align2::RIGHT_CENTER,
            key,
            11.0,
            theme::GOLD,
        );
    }
    if is_cut {
        response.clone().on_hover_text(format!("{}\n{}", terrain.name, costs(terrain)));
    }
    response.clicked()
}

/// Returns whether there was room for it.
fn add_terrain(workspace: &mut Workspace, board: &mut Board) -> bool {
    let count = workspace.project.level().terrains().count();
    let added = workspace.change(|level, _| {
        // Hues a golden angle apart stay unlike their neighbours in the list.
        let hue = (count as f32 * 0.381_966).fract();
        let color = egui::ecolor::Hsva::new(hue, 0.7, 0.55, 1.0).to_srgb();
        level
            .add_terrain(Terrain::new(level.palette.free_name("new terrain"), color).walkable(3))?;
        Ok(())
    });
    board.choose_terrain(workspace.project.level(), count);
    added
}
