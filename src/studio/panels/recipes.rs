//! Asks which recipe to add, and what its names are to be in this game.

use egui::{RichText, Ui, vec2};

use super::prompts::{buttons, is_confirmed};
use super::theme;
use super::widgets::{faint, field, form, section};
use crate::editor::{Ingredient, Recipe};
use crate::studio::notices::Tone;
use crate::studio::workspace::Workspace;

const LIST_WIDTH: f32 = 210.0;
const PAGE_WIDTH: f32 = 440.0;

#[derive(Default)]
pub struct RecipeChooser {
    chosen: usize,
    /// `None` until they have been worked out for the chosen one.
    ingredients: Option<Vec<Ingredient>>,
}

impl RecipeChooser {
    /// Returns whether it has been answered.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let height = (ui.ctx().screen_rect().height() - 170.0).clamp(120.0, 460.0);
        ui.set_width(LIST_WIDTH + PAGE_WIDTH + 20.0);
        ui.heading("Add a recipe");
        ui.horizontal_top(|ui| {
            column(ui, "list", vec2(LIST_WIDTH, height), |ui| self.show_list(ui));
            column(ui, "page", vec2(PAGE_WIDTH, height), |ui| self.show_page(ui, workspace));
        });
        let Some((recipe, ingredients)) =
            Recipe::all().get(self.chosen).zip(self.ingredients.as_ref())
        else {
            return buttons(ui, |_| false);
        };
        buttons(ui, |ui| {
            let is_added = is_confirmed(ui, "Add it")
                && workspace.change(|level, rules| recipe.apply(ingredients, level, rules));
            if is_added {
                workspace.notices.post(
                    Tone::Info,
                    format!("Added \"{}\". Ctrl+Z takes it out again.", recipe.name),
                );
            }
            is_added
        })
    }

    fn show_list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut group = "";
        for (index, recipe) in Recipe::all().iter().enumerate() {
            if recipe.group != group {
                group = recipe.group;
                section(ui, group);
            }
            if ui.selectable_label(index == self.chosen, recipe.name).clicked() {
                *self = Self { chosen: index, ingredients: None };
            }
        }
    }

    fn show_page(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let Some(recipe) = Recipe::all().get(self.chosen) else { return };
        let level = workspace.project.level();
        let rules = workspace.project.rules().data();
        ui.label(RichText::new(recipe.name).size(17.0).strong());
        ui.label(&recipe.about);
        let ingredients = self.ingredients.get_or_insert_with(|| recipe.ingredients(rules));
        if !ingredients.is_empty() {
            section(ui, "In your game");
        }
        form(ui, "ingredients", |ui| {
            for ingredient in ingredients {
                let label = format!("The {} {}", ingredient.sort.noun(), ingredient.in_recipe);
                let own_names = ingredient.sort.names_in(level, rules);
                field(ui, &label, "", |ui| show_ingredient(ui, ingredient, &own_names));
            }
        });
        for (title, text) in
            [("In the rules", &recipe.rules_text), ("In the level", &recipe.level_text)]
        {
            if !text.is_empty() {
                section(ui, title);
                theme::card().fill(theme::WELL).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.label(faint(text.trim_end()).monospace().size(12.0));
                });
            }
        }
    }
}

fn column(ui: &mut Ui, name: &str, size: egui::Vec2, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(size, egui::Layout::top_down_justified(egui::Align::Min), |ui| {
        egui::ScrollArea::vertical()
            .id_salt(name)
            .min_scrolled_height(size.y)
            .auto_shrink(false)
            .show(ui, contents);
    });
}

fn show_ingredient(ui: &mut Ui, ingredient: &mut Ingredient, own_names: &[String]) {
    let is_new = !own_names.contains(&ingredient.in_game);
    let shown = if is_new { "a new one, called" } else { &ingredient.in_game };
    egui::ComboBox::from_id_salt(&ingredient.in_recipe)
        .selected_text(shown)
        .width(130.0)
        .height(400.0)
        .show_ui(ui, |ui| {
            if ui.selectable_label(is_new, "a new one").clicked() {
                ingredient.in_game = crate::trigger::names::unused(&ingredient.in_recipe, |name| {
                    own_names.iter().any(|own| own == name)
                });
            }
            for name in own_names {
                ui.selectable_value(&mut ingredient.in_game, name.clone(), name);
            }
        });
    if is_new {
        super::forms::text(ui, &ingredient.in_recipe, &mut ingredient.in_game, 110.0, "");
    }
}
