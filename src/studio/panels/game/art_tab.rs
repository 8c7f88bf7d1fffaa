//! A level's own art: the size of its tiles, its music, its layers, and the tiles to paint them with.

use egui::{Button, Ui, vec2};

use crate::editor::{self, Tool, Toolbox};
use crate::level::{Layer, LevelArt};
use crate::studio::dialog::{ArtSlot, FileTask};
use crate::studio::panels::forms::{Forms, color, text};
use crate::studio::panels::widgets::{faint, field, form, number, section, small_button, tile};
use crate::studio::panels::{art_fields, icons, theme};
use crate::trigger::names;

const TILES_PER_ROW: usize = 7;

pub fn show(ui: &mut Ui, forms: &mut Forms<'_>, mut toolbox: Option<&mut Toolbox>) {
    let stored = forms.level.art().clone();
    let grid = forms.workspace.media.library.grid(&forms.level);
    art_fields::offer(ui, ui.clip_rect(), ArtSlot::Tiles);
    ui.label(faint("Drop a picture on a terrain or a unit, or a folder or a sheet on the map."));
    let rows = |ui: &mut Ui, forms: &mut Forms<'_>, level_art: &mut LevelArt| {
        form(ui, "art", |ui| {
            field(
                ui,
                "Terrains",
                "Each picture, or each tile of a sheet, becomes a terrain.",
                |ui| pickers(ui, forms, ArtSlot::Palette),
            );
            field(
                ui,
                "Tile size",
                "The box round one hexagon, in the art's pixels, and then its flat side.",
                |ui| {
                    let mut size = grid.size;
                    let mut side = grid.side;
                    for it in &mut size {
                        number(ui, it, 2..=8192, 0.2);
                    }
                    ui.label(faint("side"));
                    number(ui, &mut side, 0..=size[usize::from(grid.is_pointy)], 0.1);
                    if (size, side) != (grid.size, grid.side) {
                        let side = if side == grid.side { level_art.tile_side } else { Some(side) };
                        level_art.tile_size = Some(size);
                        level_art.tile_side = side.map(|it| it.min(size[0].max(size[1])));
                    }
                },
            );
            field(ui, "Pixel art", "", |ui| {
                ui.checkbox(&mut level_art.is_pixel_art, "keep pixels sharp");
            });
            field(ui, "Music", "It loops while the level is played.", |ui| {
                art_fields::file_name(ui, forms.workspace, &mut level_art.music, ArtSlot::Music);
            });
        });
        section(ui, "Layers, top first");
        layers(ui, &mut level_art.layers, toolbox.as_deref_mut());
    };
    forms.edit(ui, "art", &stored, rows, |level, _, level_art| *level.art_mut() = level_art);
    if let Some(toolbox) = toolbox {
        tiles(ui, forms, toolbox);
    }
}

fn pickers(ui: &mut Ui, forms: &mut Forms<'_>, slot: ArtSlot) {
    for (label, task) in
        [("+ picture…", FileTask::Art(slot)), ("+ folder…", FileTask::ArtFolder(slot))]
    {
        if ui.button(label).clicked() {
            forms.workspace.ask(task);
        }
    }
}

fn layers(ui: &mut Ui, layers: &mut Vec<Layer>, mut toolbox: Option<&mut Toolbox>) {
    let mut chosen = toolbox
        .as_ref()
        .and_then(|it| if let Tool::Art(index) = it.tool() { Some(index) } else { None });
    let was_chosen = chosen;
    let count = layers.len();
    let mut removed = None;
    let mut raised = None;
    for (index, layer) in layers.iter_mut().enumerate().rev() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                text(ui, "name", &mut layer.name, 84.0, "");
                let brush = Button::new(if layer.is_ground { "Erase" } else { "Paint" })
                    .selected(chosen == Some(index));
                if ui.add_enabled(toolbox.is_some(), brush).clicked() {
                    chosen = Some(index).filter(|_| chosen != Some(index));
                }
                if ui.add(Button::new("Hide").selected(layer.is_hidden)).clicked() {
                    layer.is_hidden = !layer.is_hidden;
                }
                if ui.add(Button::new("Lock").selected(layer.is_locked)).clicked() {
                    layer.is_locked = !layer.is_locked;
                }
                if small_button(ui, "⏶", "Bring it up") {
                    raised = Some(index);
                }
                if small_button(ui, "⏷", "Send it down") {
                    raised = index.checked_sub(1);
                }
                if !layer.is_locked && small_button(ui, "✖", "Remove it") {
                    removed = Some(index);
                }
            })
        });
        if chosen == Some(index) {
            ui.horizontal(|ui| {
                ui.label(faint("   opacity"));
                number(ui, &mut layer.opacity, 0.0..=1.0, 0.005);
                ui.label(faint("tint"));
                layer.tint = color(ui, layer.tint).unwrap_or(layer.tint);
            });
        }
    }
    if let Some(lower) = raised.filter(|&it| it < count - 1) {
        layers.swap(lower, lower + 1);
        if chosen == Some(lower) {
            chosen = Some(lower + 1);
        } else if chosen == Some(lower + 1) {
            chosen = Some(lower);
        }
    } else if let Some(index) = removed {
        layers.remove(index);
        chosen = None;
    }
    if ui.button("+ layer").clicked() {
        let name = names::unused("layer", |name| layers.iter().any(|it| it.name == name));
        chosen = Some(layers.len());
        layers.push(Layer::new(&name));
    }
    if let Some(toolbox) = toolbox.as_mut().filter(|_| chosen != was_chosen) {
        toolbox.choose(chosen.map_or(Tool::Brush, Tool::Art));
    }
}

fn tiles(ui: &mut Ui, forms: &mut Forms<'_>, toolbox: &mut Toolbox) {
    section(ui, "Tiles to paint them with");
    ui.horizontal(|ui| {
        pickers(ui, forms, ArtSlot::Tiles);
        if ui.add_enabled(!forms.level.art().tiles.is_empty(), Button::new("Remove")).clicked() {
            forms.try_change(|level, _| editor::remove_tiles(level, &toolbox.sprinkle.tiles));
        }
    });
    ui.horizontal(|ui| {
        ui.label(faint("Scatter")).on_hover_text(
            "The share of cells that the brush fills. Choose several tiles to mix them.",
        );
        ui.add(egui::Slider::new(&mut toolbox.sprinkle.percent, 1..=100).suffix("%"));
    });
    let library = forms.workspace.media.library.clone();
    let level_art = forms.level.art();
    let slots = Vec::from_iter(
        (0..level_art.tiles.len()).filter(|&slot| level_art.tiles[slot].terrain.is_empty()),
    );
    for row in slots.chunks(TILES_PER_ROW) {
        ui.horizontal(|ui| {
            for &slot in row {
                ui.spacing_mut().item_spacing.x = 2.0;
                let chosen = &mut toolbox.sprinkle.tiles;
                let response = tile(ui, vec2(44.0, 44.0), chosen.contains(&slot), theme::WELL);
                let frame = library.tiles.get(slot).and_then(|art| art.frames.first());
                if let Some(frame) = frame.filter(|_| ui.is_rect_visible(response.rect)) {
                    icons::bitmap(ui.painter(), response.rect.shrink(3.0), &frame.bitmap);
                }
                if response
                    .on_hover_text(format!(
                        "{}\nShift-click to mix it in",
                        level_art.tiles[slot].picture.file
                    ))
                    .clicked()
                {
                    chosen.retain(|&other| other != slot && ui.input(|it| it.modifiers.shift));
                    chosen.push(slot);
                    let top = level_art.layers.iter().rposition(|layer| !layer.is_ground);
                    if let Some(it) = top.filter(|_| !matches!(toolbox.tool(), Tool::Art(_))) {
                        toolbox.choose(Tool::Art(it));
                    }
                }
            }
        });
    }
}
