//! A level's areas.

use egui::{Button, Ui};

use crate::editor::{Named, Tool, Toolbox};
use crate::level::Area;
use crate::studio::panels::forms::{Forms, MOST_ROWS, text};
use crate::studio::panels::widgets::{faint, fold_button, small_button};
use crate::trigger::Role;

/// There is a toolbox only in Edit.
pub fn show(ui: &mut Ui, forms: &mut Forms<'_>, mut toolbox: Option<&mut Toolbox>) {
    let level = forms.level.clone();
    let areas = &level.story().areas;
    let tool = toolbox.as_ref().map(|toolbox| toolbox.tool());
    let mut new_tool = None;
    for (index, area) in areas.iter().enumerate().take(MOST_ROWS) {
        let is_painting = tool == Some(Tool::Area(index));
        let mut is_unfolded = false;
        let mut is_removed = false;
        ui.push_id(("area", index), |ui| {
            ui.horizontal(|ui| {
                forms.name(ui, Named::Area(index), 140.0);
                if ui
                    .add_enabled(tool.is_some(), Button::new("Paint").selected(is_painting))
                    .clicked()
                {
                    new_tool = Some(if is_painting { Tool::Brush } else { Tool::Area(index) });
                }
                ui.label(faint(format!("{} cells", area.cells.len())));
                is_unfolded = fold_button(ui, "Make it the objective");
                is_removed = small_button(ui, "✖", "Remove it");
            });
            if is_unfolded || !area.objective.is_empty() {
                show_objective(ui, forms, index, area);
            }
        });
        if is_removed && forms.change(|level, _| drop(level.story_mut().areas.remove(index))) {
            new_tool = matches!(tool, Some(Tool::Area(_))).then_some(Tool::Brush);
            break;
        }
    }
    if ui.add_enabled(!forms.is_locked, Button::new("+ area")).clicked() {
        let area = Area { name: forms.unused_name("area", Role::Place), ..Area::default() };
        if forms.change(|level, _| level.story_mut().areas.push(area)) {
            new_tool = Some(Tool::Area(areas.len()));
        }
    }
    if let (Some(toolbox), Some(tool)) = (&mut toolbox, new_tool) {
        toolbox.choose(tool);
    }
}

fn show_objective(ui: &mut Ui, forms: &mut Forms<'_>, index: usize, area: &Area) {
    let mut label = area.objective.clone();
    ui.horizontal(|ui| {
        ui.label(faint("   objective"))
            .on_hover_text("An arrow with this label points the player here.");
        if text(ui, "objective", &mut label, 200.0, "no arrow") {
            forms.change(|level, _| level.story_mut().areas[index].objective = label);
        }
    });
}
