//! The questions that stop everything until they are answered.

use egui::{Context, Key, Ui};

use super::generator::Generator;
use super::palette;
use super::prompts::{buttons, is_confirmed};
use super::widgets::faint;
use crate::editor;
use crate::formats::file;
use crate::host::{Picked, Picker};
use crate::level::{Cell, Terrain, TerrainId};
use crate::rules::Owner;
use crate::studio::board::Board;
use crate::studio::desk::Desk;
use crate::studio::dialog::{Dialog, FileTask, Next};
use crate::studio::notices::Tone;

#[derive(Default)]
pub struct Dialogs {
    picker: Picker,
    generator: Generator,
    replacement: Cell,
}

impl Dialogs {
    pub fn show(&mut self, context: &Context, desk: &mut Desk, board: &mut Board) {
        if let Some(path) = self.picker.opened() {
            desk.finish(FileTask::Open, &path, false);
        }
        // An answer may open another dialog, so this one is put back only if it stays open.
        let Some(mut dialog) = desk.dialog.take() else {
            *self = Self::default();
            return;
        };
        let is_over = match &dialog {
            Dialog::Pick(task, suggestion) => {
                match self.picker.show(context, task.title(), suggestion, task.wanted()) {
                    Picked::Path(path, true) => {
                        desk.dialog = Some(Dialog::Overwrite {
                            task: task.clone(),
                            taken: path.clone(),
                            path,
                        });
                        return;
                    }
                    Picked::Path(path, false) => {
                        desk.finish(task.clone(), &path, false);
                        return;
                    }
                    picked => matches!(picked, Picked::Nothing),
                }
            }
            _ => {
                let modal =
                    egui::Modal::new("dialog".into()).frame(egui::Frame::window(&context.style()));
                modal.show(context, |ui| self.ask(ui, &mut dialog, desk, board)).inner
            }
        };
        if !is_over {
            desk.dialog = Some(dialog);
        }
    }

    fn ask(
        &mut self,
        ui: &mut Ui,
        dialog: &mut Dialog,
        desk: &mut Desk,
        board: &mut Board,
    ) -> bool {
        ui.set_width(380.0);
        match dialog {
            Dialog::Unsaved(next) => ask_about_unsaved(ui, desk, next.clone()),
            Dialog::Overwrite { task, path, taken } => {
                ui.heading(format!("Overwrite {}?", file::name_of(taken)));
                ui.label(faint("The file holds something that did not come from this window."));
                let is_rules = desk.project.rules_file.path.as_ref() == Some(taken);
                buttons(ui, |ui| {
                    let overwritten = ui
                        .button("Overwrite")
                        .clicked()
                        .then(|| desk.finish(task.clone(), path, true));
                    let renamed = is_confirmed(ui, "Save as…").then(|| {
                        desk.ask(if is_rules { FileTask::SaveRulesAs } else { task.clone() })
                    });
                    overwritten.or(renamed).is_some()
                })
            }
            Dialog::Slice { path, slicing, wearer } => {
                super::slicer::show(ui, desk, path, slicing, *wearer)
            }
            Dialog::Generate(island) => self.generator.show(ui, island, desk, board),
            Dialog::DeleteTerrain(id) => self.ask_for_replacement(ui, desk, *id),
            Dialog::RemoveKind(kind) => ask_to_remove(ui, desk, *kind),
            Dialog::RevertRules => {
                let words = "The rules go back to how they were last saved. Ctrl+Z undoes it.";
                confirm(ui, "Revert the rules?", words, "Revert", || desk.project.revert_rules())
            }
            Dialog::DiscardAutosave => {
                ui.heading("Discard the work that was kept?");
                ui.label(faint("It is the only copy, and this cannot be undone."));
                buttons(ui, |ui| {
                    ui.button("Discard it for good")
                        .clicked()
                        .then(|| desk.autosave.discard_offer())
                        .is_some()
                })
            }
            Dialog::Pick(..) => false,
        }
    }

    fn ask_for_replacement(&mut self, ui: &mut Ui, desk: &mut Desk, id: TerrainId) -> bool {
        let level = desk.project.level();
        ui.heading(format!("Delete {}", level.palette.get(id).map_or("", |it| &it.name)));
        ui.label(faint("What should its cells become?"));
        ui.radio_value(&mut self.replacement, None, level.outside());
        let others: Vec<(TerrainId, &Terrain)> = level.terrains().filter(|it| it.0 != id).collect();
        let clicked =
            ui.scope(|ui| palette::list(ui, &others, self.replacement, 240.0, false)).inner;
        self.replacement = clicked.map(|index| others[index].0).or(self.replacement);
        let delete = || {
            desk.notices
                .check(Tone::Warning, desk.project.editor.delete_terrain(id, self.replacement))
        };
        buttons(ui, |ui| is_confirmed(ui, "Delete").then(delete).is_some())
    }
}

fn confirm<T>(
    ui: &mut Ui,
    heading: &str,
    words: &str,
    verb: &str,
    act: impl FnOnce() -> T,
) -> bool {
    ui.heading(heading);
    ui.label(faint(words));
    buttons(ui, |ui| is_confirmed(ui, verb).then(act).is_some())
}

fn ask_to_remove(ui: &mut Ui, desk: &mut Desk, kind: Owner) -> bool {
    let level = desk.project.level();
    let rules = desk.project.rules().data();
    if editor::Named::Kind(kind).name(level, rules).is_none() {
        return true;
    }
    let heading = format!("Remove {}?", rules.name_of(kind));
    let uses = editor::uses_of(level, rules, kind);
    let words = format!(
        "This level has {} of them, which go too. Sentences that name it: {}. Other levels that use it will lack it. Ctrl+Z undoes it.",
        uses.pieces, uses.sentences
    );
    confirm(ui, &heading, &words, "Remove", || {
        desk.change(|level, rules| editor::remove_kind(level, rules, kind))
    })
}

fn ask_about_unsaved(ui: &mut Ui, desk: &mut Desk, next: Next) -> bool {
    let unsaved = match (desk.project.is_level_unsaved(), desk.project.are_rules_unsaved()) {
        (true, true) => format!("{} and the rules", desk.project.name()),
        (true, false) => desk.project.name(),
        (false, _) => "the rules".into(),
    };
    ui.heading(format!("Save {unsaved} first?"));
    ui.label(faint("Changes that are not saved will be lost."));
    buttons(ui, |ui| {
        let saved = is_confirmed(ui, "Save").then(|| desk.save(Some(next.clone())));
        let discards = ui.button("Discard (D)").clicked() || ui.input(|it| it.key_pressed(Key::D));
        saved.or_else(|| discards.then(|| desk.proceed(next))).is_some()
    })
}
