//! The panel that makes a map a game: its settings, triggers, units and things. All of it can be
//! changed while the game runs.

mod abilities;
mod areas;
mod art_tab;
mod attack_form;
mod counters;
mod game_tab;
mod key_rows;
mod level_tab;
mod menu;
mod phrase_menus;
mod rule_cards;
mod sentence_menus;
mod shape_preview;
mod teams;
mod things_tab;
mod triggers;
mod typing;
mod units_tab;
mod writer;

use egui::{Button, Context, Ui, vec2};

use super::forms::Forms;
use super::widgets::{faint, main_button, section, small_button};
use crate::editor::{Stamp, Subject, Tool, Toolbox};
use crate::hex::Direction;
use crate::level::{HERO, Unit};
use crate::rules::KindId;
use crate::studio::actions::Action;
use crate::studio::board::Board;
use crate::studio::dialog::{Dialog, FileTask, Owner};
use crate::studio::workspace::Workspace;

const WIDTH: f32 = 370.0;
/// It leaves room for the margins and the scroll bar.
const INNER_WIDTH: f32 = WIDTH - 26.0;

#[derive(Clone, Copy, Default, Hash, PartialEq)]
enum Tab {
    #[default]
    Level,
    Triggers,
    Units,
    Things,
    Art,
    Game,
}

const TABS: [(Tab, &str); 6] = [
    (Tab::Level, "Level"),
    (Tab::Triggers, "Triggers"),
    (Tab::Units, "Units"),
    (Tab::Things, "Things"),
    (Tab::Art, "Art"),
    (Tab::Game, "Game"),
];

#[derive(Default)]
pub struct GamePanel {
    tab: Tab,
    level: level_tab::LevelTab,
    triggers: triggers::TriggerList,
    abilities: abilities::AbilityList,
    units: units_tab::UnitsTab,
    things: things_tab::ThingsTab,
    game: game_tab::GameTab,
}

impl GamePanel {
    /// There is a toolbox only in Edit.
    pub fn show(
        &mut self,
        context: &Context,
        forms: &mut Forms<'_>,
        toolbox: Option<&mut Toolbox>,
    ) {
        if !forms.workspace.shown.game_panel {
            return;
        }
        egui::SidePanel::right("game").exact_width(WIDTH).resizable(false).show(context, |ui| {
            ui.add_space(6.0);
            self.show_tabs(ui, forms.workspace);
            if forms.is_locked {
                ui.label(faint("These are the replay's own, and cannot be changed."));
            } else if matches!(self.tab, Tab::Units | Tab::Things | Tab::Game) {
                show_rules_file(ui, forms.workspace);
            }
            ui.separator();
            egui::ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| {
                ui.set_width(INNER_WIDTH);
                // What is half typed in one level's form must not turn up in another's.
                ui.push_id(forms.workspace.project.editor.open_id(), |ui| {
                    self.show_tab(ui, forms, toolbox)
                });
            });
        });
    }

    fn show_tabs(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (tab, name) in TABS {
                if ui
                    .add(Button::new(name).selected(self.tab == tab).min_size(vec2(46.0, 26.0)))
                    .clicked()
                {
                    self.tab = tab;
                }
            }
            if small_button(ui, "✖", "Close (F2)") {
                workspace.shown.game_panel = false;
            }
        });
    }

    fn show_tab(&mut self, ui: &mut Ui, forms: &mut Forms<'_>, toolbox: Option<&mut Toolbox>) {
        match self.tab {
            Tab::Level => self.level.show(ui, forms, toolbox),
            Tab::Triggers => {
                self.triggers.show(ui, forms, Owner::Level);
                section(ui, "The player's actions in this level");
                self.abilities.show(ui, forms, Owner::Level);
                show_recipe_button(ui, forms);
            }
            Tab::Units => self.units.show(ui, forms),
            Tab::Things => self.things.show(ui, forms),
            Tab::Art => art_tab::show(ui, forms, toolbox),
            Tab::Game => self.game.show(ui, forms),
        }
    }

    /// Shows where something can be changed.
    pub fn go_to(&mut self, subject: Subject, workspace: &mut Workspace, board: &mut Board) {
        match subject {
            Subject::Cell(cell) => {
                board.wants_fit = false;
                board.jump_to(cell.center());
                board.camera.zoom_to(board.camera.zoom().max(24.0));
                return;
            }
            Subject::Hero => {
                let kind = workspace.project.rules().hero().map_or(HERO, |kind| &kind.name);
                board.toolbox.stamp = Stamp::Unit(Unit::new(kind, Direction::S));
                board.toolbox.choose(Tool::Piece);
                return;
            }
            Subject::Level => self.tab = Tab::Level,
            Subject::Trigger(index) => {
                self.tab = Tab::Triggers;
                self.triggers.open(index);
            }
            Subject::TeamAction if workspace.project.level().story().abilities.is_empty() => {
                self.tab = Tab::Game
            }
            Subject::TeamAction => self.tab = Tab::Triggers,
            Subject::Kind(KindId::Unit(index)) => {
                self.tab = Tab::Units;
                self.units = units_tab::UnitsTab::showing(index);
            }
            Subject::Kind(KindId::Thing(index)) => {
                self.tab = Tab::Things;
                self.things = things_tab::ThingsTab::showing(index);
            }
        }
        workspace.shown.game_panel = true;
    }
}

fn show_recipe_button(ui: &mut Ui, forms: &mut Forms<'_>) {
    section(ui, "Rules from other games");
    ui.add_enabled_ui(!forms.is_locked, |ui| recipe_button(ui, forms.workspace));
}

fn recipe_button(ui: &mut Ui, workspace: &mut Workspace) {
    let button = ui
        .button("Add recipe…")
        .on_hover_text("A ready-made rule, such as poison or a zone of control");
    if button.clicked() {
        workspace.dialog = Some(Dialog::AddRecipe);
    }
}

fn show_rules_file(ui: &mut Ui, workspace: &mut Workspace) {
    let is_unsaved = workspace.project.are_rules_unsaved();
    ui.horizontal(|ui| {
        recipe_button(ui, workspace);
        // A browser keeps each change as it is made.
        if crate::host::platform::IS_BROWSER {
            return;
        }
        let save = ui.add(if is_unsaved { main_button("Save") } else { Button::new("Save") });
        if save.on_hover_text("The rules and the levels (Ctrl+S)").clicked() {
            workspace.actions.push(Action::Save);
        }
        let save_as = ui.add_enabled(workspace.project.own_file().is_some(), Button::new("As…"));
        if save_as.on_hover_text("Give the game a copy of the rules").clicked() {
            workspace.ask(FileTask::SaveRulesAs);
        }
        if ui.add_enabled(is_unsaved, Button::new("Revert…")).clicked() {
            workspace.dialog = Some(Dialog::RevertRules);
        }
        ui.add(egui::Label::new(faint(workspace.project.rules_name())).truncate());
    });
}
