//! The name, team and patrol of the unit or thing that has been clicked.

use egui::{Align2, Context, Ui};

use super::forms::Forms;
use super::theme;
use super::widgets::{choice, faint, field, float, form};
use crate::editor::{self, Named, Subject, Tool, Toolbox};
use crate::hex::{Direction, Hex};
use crate::level::{Level, Unit};
use crate::rules::Rules;
use crate::trigger::names;

/// Returns a trigger that it has added.
pub fn show(
    context: &Context,
    forms: &mut Forms<'_>,
    toolbox: &mut Toolbox,
    cell: Hex,
) -> Option<Subject> {
    let level = forms.level.clone();
    let mut added = None;
    let unit = level.units.get(&cell);
    let thing = level.things.get(&cell);
    toolbox.picked.take_if(|_| unit.is_none() && thing.is_none());
    float(context, "piece", Align2::LEFT_BOTTOM, 270.0, |ui| {
        theme::card().fill(theme::PANEL).show(ui, |ui| {
            if let Some(stored) = unit {
                ui.heading(&stored.kind);
                let rows = |ui: &mut Ui, forms: &mut Forms<'_>, unit: &mut Unit| {
                    form(ui, "unit", |ui| unit_fields(ui, forms, toolbox, cell, unit))
                };
                forms.edit(ui, cell, stored, rows, |level, _, unit| {
                    _ = level.set_unit(cell, Some(unit))
                });
            }
            if let Some(thing) = thing {
                ui.heading(&thing.kind);
                form(ui, "thing", |ui| {
                    field(ui, "Name", NAME_TIP, |ui| forms.name(ui, Named::Thing(cell), 150.0))
                });
            }
            ui.horizontal(|ui| {
                if ui.button("Done").clicked() {
                    toolbox.picked = None;
                }
                let piece = if unit.is_some() { Named::Unit(cell) } else { Named::Thing(cell) };
                let is_wanted = ui
                    .button("Give it a trigger")
                    .on_hover_text("For when the player walks up to it")
                    .clicked();
                if is_wanted
                    && forms
                        .try_change(|level, rules| editor::add_touch_trigger(level, rules, piece))
                {
                    added = Some(Subject::Trigger(level.story().triggers.len()));
                }
            });
        });
    });
    if toolbox.picked.is_none() && toolbox.tool() == Tool::Patrol {
        toolbox.choose(Tool::Piece);
    }
    added
}

const NAME_TIP: &str = "What triggers call it. Several pieces may share a name.";

fn unit_fields(
    ui: &mut Ui,
    forms: &mut Forms<'_>,
    toolbox: &mut Toolbox,
    cell: Hex,
    unit: &mut Unit,
) {
    field(ui, "Name", NAME_TIP, |ui| forms.name(ui, Named::Unit(cell), 150.0));
    field(ui, "Team", "Game (F2) has the list of teams.", |ui| {
        team_and_facing(ui, &forms.level, &forms.rules, unit);
    });
    field(ui, "Patrol", "It walks from stop to stop, round and round.", |ui| {
        let is_adding = toolbox.tool() == Tool::Patrol;
        if ui.add(egui::Button::new("Add stops").selected(is_adding)).clicked() {
            toolbox.choose(if is_adding { Tool::Piece } else { Tool::Patrol });
        }
        if unit.patrol.is_empty() {
            ui.label(faint("none"));
        } else if ui.button(format!("Clear {}", unit.patrol.len())).clicked() {
            unit.patrol.clear();
        }
    });
}

pub fn team_and_facing(ui: &mut Ui, level: &Level, rules: &Rules, unit: &mut Unit) {
    let teams: Vec<String> =
        level.story().teams_in_order().into_iter().map(|team| team.name).collect();
    let mut team = rules.team_of(unit).to_owned();
    ui.spacing_mut().combo_width = 90.0;
    choice(ui, "team", &mut team, &teams, String::from);
    if team != rules.team_of(unit) {
        unit.team =
            if names::same(&team, rules.usual_team(&unit.kind)) { String::new() } else { team };
    }
    ui.spacing_mut().combo_width = 50.0;
    choice(ui, "facing", &mut unit.facing, &Direction::ALL, Direction::name);
}
