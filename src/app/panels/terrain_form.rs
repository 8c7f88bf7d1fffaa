//! The chosen terrain's name, look and costs.

use std::num::NonZeroU8;

use egui::{Align2, Context, Ui};

use super::theme;
use super::widgets::{choice, field, float, form, name_box, number};
use crate::app::session::Session;
use crate::level::{Decoration, Terrain, TerrainId};

#[derive(Default)]
pub struct TerrainForm {
    pub is_open: bool,
    /// What is typed but cannot be used, and why.
    refused: Option<(TerrainId, Terrain, String)>,
    /// Whether a drag or a word is under way, which will be one step to undo.
    is_changing: bool,
}

impl TerrainForm {
    pub fn show(&mut self, context: &Context, session: &mut Session) {
        let editor = &mut session.document.editor;
        let is_busy = context.wants_keyboard_input() || context.input(|it| it.pointer.any_down());
        if !is_busy && std::mem::take(&mut self.is_changing) {
            editor.settle();
        }
        let level = editor.level();
        let Some((id, old)) =
            session.toolbox.terrain(level).and_then(|id| Some((id, level.palette.get(id)?)))
        else {
            return;
        };
        if !self.is_open {
            return self.refused = None;
        }
        let refused = self.refused.take().filter(|refused| refused.0 == id);
        let mut terrain = refused.as_ref().map_or(old, |refused| &refused.1).clone();
        let mut sea_cost = level.settings.sea_cost;
        float(context, "terrain", Align2::LEFT_BOTTOM, true, 250.0, |ui| {
            theme::card().fill(theme::PANEL).show(ui, |ui| {
                form(ui, "terrain", |ui| fields(ui, &mut terrain, &mut sea_cost));
                if let Some((.., reason)) = &refused {
                    ui.colored_label(theme::RED, reason);
                }
                self.is_open = !ui.button("Done").clicked();
            });
        });
        if terrain != *old || sea_cost != level.settings.sea_cost {
            let changed = editor.change(|level| {
                level.settings.sea_cost = sea_cost;
                Ok(level.palette.replace(id, terrain.clone())?)
            });
            self.is_changing |= changed.is_ok();
            self.refused = changed.err().map(|reason| (id, terrain, reason.to_string()));
        }
    }
}

fn fields(ui: &mut Ui, terrain: &mut Terrain, sea_cost: &mut NonZeroU8) {
    field(ui, "Name", "", |ui| drop(name_box(ui, &mut terrain.name)));
    field(ui, "Look", "", |ui| {
        let mut color = terrain.color;
        if ui.color_edit_button_srgb(&mut color).changed() {
            terrain.color = color;
        }
        ui.spacing_mut().combo_width = 84.0;
        choice(ui, "decoration", &mut terrain.decoration, &Decoration::ALL, Decoration::name);
    });
    for (label, cost) in [("Walk", &mut terrain.walk), ("Sail", &mut terrain.sail)] {
        field(ui, label, "What it costs to enter a cell. Costly ground is slow.", |ui| {
            let mut is_allowed = cost.is_some();
            if ui.checkbox(&mut is_allowed, if cost.is_some() { "at cost" } else { "no" }).changed()
            {
                *cost = NonZeroU8::new(3).filter(|_| is_allowed);
            }
            cost.iter_mut().for_each(|cost| number(ui, cost, NonZeroU8::MIN..=NonZeroU8::MAX, 0.1));
        });
    }
    field(ui, "Blocks", "", |ui| drop(ui.checkbox(&mut terrain.blocks, "sight and blows")));
    field(ui, "Open sea", "What it costs to sail into a cell that is not painted.", |ui| {
        ui.label("costs");
        number(ui, sea_cost, NonZeroU8::MIN..=NonZeroU8::MAX, 0.1);
    });
}
