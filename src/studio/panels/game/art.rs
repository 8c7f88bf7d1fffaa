//! A level's own art: the size of its tiles, its music, its layers, and the tiles to paint them with.

use egui::{Button, Ui, vec2};

use crate::editor::{self, Tool, Toolbox};
use crate::level::{Dress, Layer};
use crate::studio::dialog::{FileTask, Wearer};
use crate::studio::panels::forms::{Forms, color, text};
use crate::studio::panels::widgets::{faint, field, form, number, section, small_button, tile};
use crate::studio::panels::{icons, theme, wardrobe};
use crate::trigger::names;

const TILES_PER_ROW: usize = 7;

pub fn show(ui: &mut Ui, forms: &mut Forms<'_>, mut toolbox: Option<&mut Toolbox>) {
    let stored = forms.level.dress().clone();
    let grid = forms.desk.media.library.grid(&forms.level);
    wardrobe::offer(ui, ui.clip_rect(), Wearer::Tiles);
    ui.label(faint("Drop a picture on a terrain or a unit, or a folder or a sheet on the map."));
    let rows = |ui: &mut Ui, forms: &mut Forms<'_>, dress: &mut Dress| {
        form(ui, "art", |ui| {
            field(
                ui,
                "Terrains",
                "Each picture, or each tile of a sheet, becomes a terrain.",
                |ui| pickers(ui, forms, Wearer::Palette),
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
                        let side = if side == grid.side { dress.tile_side } else { Some(side) };
                        dress.tile_size = Some(size);
                        dress.tile_side = side.map(|it| it.min(size[0].max(size[1])));
                    }
                },
            );
            field(ui, "Pixel art", "", |ui| {
                drop(ui.checkbox(&mut dress.is_pixel_art, "keep pixels sharp"))
            });
            wardrobe::sound(ui, forms.desk, "Music", &mut dress.music, Wearer::Music);
        });
        section(ui, "Layers, top first");
        layers(ui, &mut dress.layers, toolbox.as_deref_mut());
    };
    forms.edit(ui, "art", &stored, rows, |level, _, dress| *level.dress_mut() = dress);
    if let Some(toolbox) = toolbox {
        tiles(ui, forms, toolbox);
    }
}

fn pickers(ui: &mut Ui, forms: &mut Forms<'_>, wearer: Wearer) {
    for (label, task) in
        [("+ picture…", FileTask::Dress(wearer)), ("+ folder…", FileTask::DressFromFolder(wearer))]
    {
        if ui.button(label).clicked() {
            forms.desk.ask(task);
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
                layer.is_hidden ^= ui.add(Button::new("Hide").selected(layer.is_hidden)).clicked();
                layer.is_locked ^= ui.add(Button::new("Lock").selected(layer.is_locked)).clicked();
                raised = small_button(ui, "⏶", "Bring it up").then_some(index).or(raised);
                raised =
                    small_button(ui, "⏷", "Send it down").then(|| index.wrapping_sub(1)).or(raised);
                removed = (!layer.is_locked && small_button(ui, "✖", "Remove it"))
                    .then_some(index)
                    .or(removed);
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
        chosen = chosen
            .map(|it| if (lower..=lower + 1).contains(&it) { 2 * lower + 1 - it } else { it });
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
        pickers(ui, forms, Wearer::Tiles);
        if ui.add_enabled(!forms.level.dress().tiles.is_empty(), Button::new("Remove")).clicked() {
            forms.try_change(|level, _| editor::remove_tiles(level, &toolbox.sprinkle.tiles));
        }
    });
    ui.horizontal(|ui| {
        ui.label(faint("Scatter")).on_hover_text(
            "The share of cells that the brush fills. Choose several tiles to mix them.",
        );
        ui.add(egui::Slider::new(&mut toolbox.sprinkle.percent, 1..=100).suffix("%"));
    });
    let library = forms.desk.media.library.clone();
    let dress = forms.level.dress();
    let slots =
        Vec::from_iter((0..dress.tiles.len()).filter(|&slot| dress.tiles[slot].terrain.is_empty()));
    for row in slots.chunks(TILES_PER_ROW) {
        ui.horizontal(|ui| {
            for &slot in row {
                ui.spacing_mut().item_spacing.x = 2.0;
                let chosen = &mut toolbox.sprinkle.tiles;
                let response = tile(ui, vec2(44.0, 44.0), chosen.contains(&slot), theme::WELL);
                let frame = library.tiles.get(slot).and_then(|art| art.frames.first());
                frame
                    .filter(|_| ui.is_rect_visible(response.rect))
                    .map(|it| icons::bitmap(ui.painter(), response.rect.shrink(3.0), &it.bitmap));
                if response
                    .on_hover_text(format!(
                        "{}\nShift-click to mix it in",
                        dress.tiles[slot].picture.file
                    ))
                    .clicked()
                {
                    chosen.retain(|&other| other != slot && ui.input(|it| it.modifiers.shift));
                    chosen.push(slot);
                    let top = dress.layers.iter().rposition(|layer| !layer.is_ground);
                    if let Some(it) = top.filter(|_| !matches!(toolbox.tool(), Tool::Art(_))) {
                        toolbox.choose(Tool::Art(it));
                    }
                }
            }
        });
    }
}
