//! The panel that makes a map a game: its settings, triggers, units and things. All of it can be
//! changed while the game runs.

mod art;
mod kind_fields;
mod kinds;
mod lists;
mod sentences;
mod settings;
mod stage;
mod things;
mod triggers;
mod typing;

use egui::{Button, Context, Ui};

use super::forms::Forms;
use super::widgets::{faint, main_button};
use crate::editor::{Stamp, Subject, Tool};
use crate::hex::Direction;
use crate::level::{HERO, Unit};
use crate::rules::Owner;
use crate::studio::actions::Action;
use crate::studio::board::Board;
use crate::studio::desk::Desk;
use crate::studio::dialog::{Dialog, FileTask};

#[derive(Clone, Copy, Default, Hash, PartialEq)]
enum Tab {
    #[default]
    Level,
    Triggers,
    Units,
    Things,
    Art,
}

#[derive(Default)]
pub struct GamePanel {
    tab: Tab,
    triggers: triggers::TriggerList,
    kinds: kinds::Kinds,
    things: things::Things,
}

impl GamePanel {
    /// There is a board only in Edit.
    pub fn show(&mut self, context: &Context, forms: &mut Forms<'_>, board: Option<&mut Board>) {
        if !forms.desk.shown.game_panel {
            return;
        }
        egui::SidePanel::right("game").exact_width(350.0).resizable(false).show(context, |ui| {
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for (tab, name) in [
                    (Tab::Level, "Level"),
                    (Tab::Triggers, "Triggers"),
                    (Tab::Units, "Units"),
                    (Tab::Things, "Things"),
                    (Tab::Art, "Art"),
                ] {
                    if ui
                        .add(
                            Button::new(name)
                                .selected(self.tab == tab)
                                .min_size(egui::vec2(52.0, 26.0)),
                        )
                        .clicked()
                    {
                        self.tab = tab;
                    }
                }
                forms.desk.shown.game_panel = !ui
                    .add(Button::new(faint("Close")).frame(false).min_size(egui::vec2(40.0, 26.0)))
                    .clicked();
            });
            if matches!(self.tab, Tab::Units | Tab::Things) || forms.is_locked {
                show_rules_file(ui, forms);
            }
            ui.separator();
            egui::ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| {
                ui.set_width(324.0);
                match self.tab {
                    Tab::Level => settings::show(ui, forms, board.map(|it| &mut it.toolbox)),
                    Tab::Triggers => self.triggers.show(
                        ui,
                        forms,
                        None,
                        board.map_or(&[], |it| &it.answers.problems),
                    ),
                    Tab::Units => self.kinds.show(ui, forms),
                    Tab::Art => art::show(ui, forms, board.map(|it| &mut it.toolbox)),
                    Tab::Things => self.things.show(ui, forms),
                }
            });
        });
    }

    /// Shows where something can be changed.
    pub fn go_to(&mut self, subject: Subject, desk: &mut Desk, board: &mut Board) {
        match subject {
            Subject::Cell(cell) => {
                board.jump_to(cell.center());
                board.camera.zoom_to(board.camera.zoom().max(24.0));
                return;
            }
            Subject::Hero => {
                board.toolbox.stamp = Stamp::Unit(Unit::new(HERO, Direction::S));
                board.toolbox.choose(Tool::Piece);
                return;
            }
            Subject::Level => self.tab = Tab::Level,
            Subject::Trigger(index) => {
                self.tab = Tab::Triggers;
                self.triggers.open = Some(index);
            }
            Subject::Kind(Owner::Kind(index)) => {
                self.tab = Tab::Units;
                self.kinds.chosen = index;
            }
            Subject::Kind(Owner::Thing(index)) => {
                self.tab = Tab::Things;
                self.things.chosen = index;
            }
        }
        desk.shown.game_panel = true;
    }
}

fn show_rules_file(ui: &mut Ui, forms: &mut Forms<'_>) {
    if forms.is_locked {
        drop(ui.label(faint("These are the replay's own, and cannot be changed.")));
        return;
    }
    let is_unsaved = forms.desk.project.are_rules_unsaved();
    let desk = &mut *forms.desk;
    ui.horizontal(|ui| {
        let save = ui.add(if is_unsaved { main_button("Save") } else { Button::new("Save") });
        if save.on_hover_text("The rules and the level (Ctrl+S)").clicked() {
            desk.actions.push(Action::Save);
        }
        if ui
            .add_enabled(desk.project.own_file().is_some(), Button::new("As…"))
            .on_hover_text("Give the level a copy of the rules")
            .clicked()
        {
            desk.ask(FileTask::SaveRulesAs);
        }
        if ui.add_enabled(is_unsaved, Button::new("Revert…")).clicked() {
            desk.dialog = Some(Dialog::RevertRules);
        }
        ui.add(egui::Label::new(faint(desk.project.rules_name())).truncate());
    });
}
