//! The chosen terrain's name, look and costs.

use std::num::NonZeroU8;

use egui::{Align2, Context, Ui};

use super::forms::{Forms, color};
use super::theme;
use super::widgets::{choice, faint, field, float, form, number};
use crate::editor::{Named, Toolbox};
use crate::level::{Decoration, Terrain};
use crate::rules::Rules;
use crate::studio::dialog::ArtSlot;

/// Returns whether it stays open.
pub fn show(context: &Context, forms: &mut Forms<'_>, toolbox: &Toolbox) -> bool {
    let level = forms.level.clone();
    let Some((id, stored)) =
        toolbox.terrain(&level).and_then(|id| Some((id, level.palette.get(id)?)))
    else {
        return false;
    };
    let mut is_open = true;
    float(context, "terrain", Align2::LEFT_BOTTOM, 290.0, |ui| {
        theme::card().fill(theme::PANEL).show(ui, |ui| {
            let rows = |ui: &mut Ui, forms: &mut Forms<'_>, terrain: &mut Terrain| {
                form(ui, "terrain", |ui| {
                    field(ui, "Name", "", |ui| forms.name(ui, Named::Terrain(id), 130.0));
                    field(
                        ui,
                        "Picture",
                        "Drop several at once, and each cell shows one of them.",
                        |ui| {
                            let name = terrain.pictures.first().map_or("", |it| &it.file);
                            if super::art_fields::file(
                                ui,
                                forms.workspace,
                                name,
                                ArtSlot::Terrain(id),
                            ) {
                                terrain.pictures.clear();
                            }
                        },
                    );
                    fields(ui, terrain, &forms.rules);
                });
            };
            forms.edit(ui, id, stored, rows, |level, _, terrain| {
                _ = level.palette.replace(id, terrain)
            });
            is_open = !ui.button("Done").clicked();
        });
    });
    is_open
}

fn fields(ui: &mut Ui, terrain: &mut Terrain, rules: &Rules) {
    field(ui, "Look", "", |ui| {
        terrain.color = color(ui, terrain.color).unwrap_or(terrain.color);
        ui.spacing_mut().combo_width = 84.0;
        choice(ui, "decoration", &mut terrain.decoration, &Decoration::ALL, Decoration::name);
    });
    for (label, cost) in [("Walk", &mut terrain.walk), ("Sail", &mut terrain.sail)] {
        field(
            ui,
            label,
            "What it costs to enter a cell. At a speed of 12, a cost of 3 takes a quarter of a second.",
            |ui| {
                let mut is_allowed = cost.is_some();
                if ui
                    .checkbox(&mut is_allowed, if cost.is_some() { "at cost" } else { "no" })
                    .changed()
                {
                    *cost = NonZeroU8::new(3).filter(|_| is_allowed);
                }
                for cost in cost.iter_mut() {
                    number(ui, cost, NonZeroU8::MIN..=NonZeroU8::MAX, 0.1);
                }
            },
        );
    }
    field(ui, "That is", "", |ui| drop(ui.label(faint(super::palette::pace(terrain, rules)))));
    field(ui, "Blocks", "", |ui| drop(ui.checkbox(&mut terrain.blocks, "sight, blows and shots")));
    field(ui, "Cover %", "What comes off the damage to whoever stands on it.", |ui| {
        number(ui, &mut terrain.cover_percent, 0..=100, 0.5);
    });
}
