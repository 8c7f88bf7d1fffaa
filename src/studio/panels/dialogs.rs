//! The questions that stop everything until they are answered.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Key, Sense, Ui};

use super::generator::Generator;
use super::prompts::{buttons, is_confirmed};
use super::recipes::RecipeChooser;
use super::widgets::faint;
use super::{icons, palette, slicer, theme};
use crate::editor::{self, LevelId};
use crate::formats::file;
use crate::host::platform::SOURCE;
use crate::host::{Picked, Picker};
use crate::level::{Cell, Level, Terrain, TerrainId};
use crate::media::Bitmap;
use crate::rules::KindId;
use crate::studio::board::Board;
use crate::studio::dialog::{Dialog, FileTask, Next};
use crate::studio::workspace::Workspace;

/// A larger picture gets no preview, since decoding it would hold up the window.
const MOST_PREVIEW_PIXELS: u64 = 17_000_000;

#[derive(Default)]
pub struct Dialogs {
    picker: Picker,
    preview: Preview,
    generator: Generator,
    recipes: RecipeChooser,
    replacement: Cell,
}

/// The file that is selected in the picker.
#[derive(Default)]
struct Preview {
    path: Option<PathBuf>,
    picture: Option<Arc<Bitmap>>,
}

impl Dialogs {
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace, board: &mut Board) {
        // An answer may open another dialog, so this one is put back only if it stays open.
        let Some(mut dialog) = workspace.dialog.take() else {
            *self = Self::default();
            return;
        };
        let is_over = match &dialog {
            Dialog::Pick(task, suggestion) => self.pick(context, workspace, task, suggestion),
            _ => {
                let modal =
                    egui::Modal::new("dialog".into()).frame(egui::Frame::window(&context.style()));
                modal.show(context, |ui| self.ask(ui, &mut dialog, workspace, board)).inner
            }
        };
        if !is_over {
            workspace.dialog = Some(dialog);
        }
    }

    /// This and those below return whether the dialog is over.
    fn pick(
        &mut self,
        context: &Context,
        workspace: &mut Workspace,
        task: &FileTask,
        suggestion: &Path,
    ) -> bool {
        let mut preview = |ui: &mut Ui, path: Option<&Path>| self.preview.show(ui, path);
        match self.picker.show(context, task.title(), suggestion, task.wanted(), &mut preview) {
            Picked::NotYet => return false,
            Picked::Nothing => {}
            Picked::Path(path) => workspace.finish(task.clone(), &path, false),
            Picked::TakenName(path) => {
                workspace.dialog =
                    Some(Dialog::Overwrite { task: task.clone(), taken: path.clone(), path });
            }
        }
        true
    }

    fn ask(
        &mut self,
        ui: &mut Ui,
        dialog: &mut Dialog,
        workspace: &mut Workspace,
        board: &mut Board,
    ) -> bool {
        ui.set_width(380.0);
        match dialog {
            Dialog::Unsaved(next) => ask_about_unsaved(ui, workspace, next),
            Dialog::Overwrite { task, path, taken } => {
                ask_to_overwrite(ui, workspace, task, path, taken)
            }
            Dialog::Slice(sheet) => slicer::show(ui, workspace, sheet),
            Dialog::Generate(island) => self.generator.show(ui, island, workspace, board),
            Dialog::AddRecipe => self.recipes.show(ui, workspace),
            Dialog::DeleteTerrain(id) => self.ask_for_replacement(ui, workspace, *id),
            Dialog::DeleteLevel(id) => ask_to_delete_level(ui, workspace, *id),
            #[cfg(target_arch = "wasm32")]
            Dialog::DeleteGame(folder) => {
                let heading = format!("Delete {} from this browser?", file::name_of(folder));
                confirm_for_good(ui, &heading, "Delete it for good", || {
                    workspace.delete_game(folder)
                })
            }
            Dialog::RemoveKind(kind) => ask_to_remove(ui, workspace, *kind),
            Dialog::RevertRules => {
                let words = "The rules go back to how they were last saved. Ctrl+Z undoes it.";
                confirm(ui, "Revert the rules?", words, "Revert", || {
                    workspace.project.revert_rules()
                })
            }
            Dialog::DiscardAutosave => {
                let discard = || workspace.autosave.discard_offer();
                confirm_for_good(
                    ui,
                    "Discard the work that was kept?",
                    "Discard it for good",
                    discard,
                )
            }
            Dialog::Pick(..) => false,
        }
    }

    fn ask_for_replacement(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        id: TerrainId,
    ) -> bool {
        let level = workspace.project.level();
        ui.heading(format!("Delete {}", level.palette.get(id).map_or("", |terrain| &terrain.name)));
        ui.label(faint("What should its cells become?"));
        ui.radio_value(&mut self.replacement, None, level.outside());
        let others: Vec<(TerrainId, &Terrain)> =
            level.terrains().filter(|(other, _)| *other != id).collect();
        if let Some(index) =
            ui.scope(|ui| palette::list(ui, &others, self.replacement, 240.0, false)).inner
        {
            self.replacement = Some(others[index].0);
        }
        button_that_does(ui, "Delete", || {
            workspace.change_project(|project| project.editor.delete_terrain(id, self.replacement));
        })
    }
}

impl Preview {
    fn show(&mut self, ui: &mut Ui, path: Option<&Path>) {
        if self.path.as_deref() != path {
            self.path = path.map(Path::to_owned);
            let path =
                path.filter(|path| file::PICTURE_ENDINGS.contains(&file::extension(path).as_str()));
            self.picture = path
                .and_then(|path| (SOURCE.picture)(path, MOST_PREVIEW_PIXELS).ok())
                .map(Arc::new);
        }
        ui.add_space(6.0);
        let (room, _) = ui.allocate_exact_size(egui::Vec2::splat(160.0), Sense::hover());
        ui.painter().rect_filled(room, 5, theme::WELL);
        match &self.picture {
            Some(picture) => {
                icons::bitmap(ui.painter(), room.shrink(4.0), picture);
                ui.label(faint(format!("{} × {} pixels", picture.width, picture.height)));
            }
            None => drop(ui.label(faint("Click a picture to see it."))),
        }
    }
}

fn button_that_does(ui: &mut Ui, verb: &str, act: impl FnOnce()) -> bool {
    buttons(ui, |ui| {
        let is_pressed = is_confirmed(ui, verb);
        if is_pressed {
            act();
        }
        is_pressed
    })
}

fn confirm(ui: &mut Ui, heading: &str, words: &str, verb: &str, act: impl FnOnce()) -> bool {
    ui.heading(heading);
    ui.label(faint(words));
    button_that_does(ui, verb, act)
}

/// Enter does not press its button.
fn confirm_for_good(ui: &mut Ui, heading: &str, verb: &str, act: impl FnOnce()) -> bool {
    ui.heading(heading);
    ui.label(faint("It may be the only copy, and this cannot be undone."));
    buttons(ui, |ui| {
        let is_pressed = ui.button(verb).clicked();
        if is_pressed {
            act();
        }
        is_pressed
    })
}

fn ask_to_overwrite(
    ui: &mut Ui,
    workspace: &mut Workspace,
    task: &FileTask,
    path: &Path,
    taken: &Path,
) -> bool {
    ui.heading(format!("Overwrite {}?", file::name_of(taken)));
    ui.label(faint("The file holds something that did not come from this window."));
    let is_rules = workspace.project.rules_path() == taken;
    buttons(ui, |ui| {
        if ui.button("Overwrite").clicked() {
            workspace.finish(task.clone(), path, true);
            return true;
        }
        let wants_another_name = is_confirmed(ui, "Save as…");
        if wants_another_name {
            workspace.ask(if is_rules { FileTask::SaveRulesAs } else { task.clone() });
        }
        wants_another_name
    })
}

fn ask_to_delete_level(ui: &mut Ui, workspace: &mut Workspace, id: LevelId) -> bool {
    let heading = format!("Delete {}?", workspace.project.name_of(id));
    let words = "The level before it will lead to the one after. Its file goes when you save. Ctrl+Z undoes it.";
    confirm(ui, &heading, words, "Delete", || {
        workspace.change_project(|project| project.delete_level(id));
    })
}

fn ask_to_remove(ui: &mut Ui, workspace: &mut Workspace, kind: KindId) -> bool {
    let project = &workspace.project;
    let rules = project.rules().data();
    let Some(name) = editor::Named::Kind(kind).name(project.level(), rules) else { return true };
    let heading = format!("Remove {name}?");
    let levels: Vec<&Level> = project.editor.levels().map(|(.., level)| level).collect();
    let uses = editor::uses_of(&levels, rules, kind);
    let words = format!(
        "The game has {} of them, which go too. Sentences that name it: {}. Ctrl+Z undoes it.",
        uses.pieces, uses.sentences
    );
    confirm(ui, &heading, &words, "Remove", || {
        workspace.change_project(|project| {
            project.editor.change_game(|game| {
                editor::remove_kind(game, kind);
                Ok(())
            })
        });
    })
}

fn ask_about_unsaved(ui: &mut Ui, workspace: &mut Workspace, next: &Next) -> bool {
    let project = &workspace.project;
    let unsaved =
        match (project.is_level_unsaved(project.editor.open_id()), project.are_rules_unsaved()) {
            _ if project.level_count() > 1 => "the game".into(),
            (true, true) => format!("{} and the rules", project.name()),
            (false, true) => "the rules".into(),
            (_, false) => project.name(),
        };
    ui.heading(format!("Save {unsaved} first?"));
    ui.label(faint("Changes that are not saved will be lost."));
    buttons(ui, |ui| {
        if is_confirmed(ui, "Save") {
            workspace.save(Some(next.clone()));
            return true;
        }
        let discards =
            ui.button("Discard (D)").clicked() || ui.input(|input| input.key_pressed(Key::D));
        if discards {
            workspace.proceed(next.clone());
        }
        discards
    })
}
