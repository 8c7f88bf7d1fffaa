//! The questions that stop everything until they are answered.

use egui::{Context, Key, Ui};

use super::generator::Generator;
use super::palette;
use super::widgets::{faint, main_button};
use crate::app::files::{Dialog, Next};
use crate::app::notices::Tone;
use crate::app::session::Session;
use crate::formats::file;
use crate::level::{Cell, Terrain, TerrainId};
use crate::view::Icons;

#[derive(Default)]
pub struct Dialogs {
    generator: Generator,
    replacement: Cell,
}

impl Dialogs {
    pub fn show(&mut self, context: &Context, session: &mut Session, icons: &Icons) {
        let Some(dialog) = session.dialog.clone().filter(|it| !matches!(it, Dialog::Pick(..)))
        else {
            return *self = Self::default();
        };
        egui::Modal::new("dialog".into()).frame(egui::Frame::window(&context.style())).show(
            context,
            |ui| {
                ui.set_width(380.0);
                match dialog {
                    Dialog::Unsaved(next) => ask_about_unsaved(ui, session, next),
                    Dialog::Overwrite(errand, path) => {
                        ui.heading(format!("Overwrite {}?", file::name_of(&path)));
                        ui.label(faint(
                            "The file holds something that did not come from this window.",
                        ));
                        buttons(ui, session, |ui, session| {
                            if ui.button("Overwrite").clicked() {
                                session.dialog = None;
                                session.run_errand(errand.clone(), &path);
                            }
                            if is_confirmed(ui, "Save as…") {
                                session.ask(errand);
                            }
                        });
                    }
                    Dialog::Generate(island) => self.generator.show(ui, session, island),
                    Dialog::DeleteTerrain(id) => self.ask_for_replacement(ui, session, id, icons),
                    Dialog::Pick(..) => {}
                }
            },
        );
    }

    fn ask_for_replacement(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        id: TerrainId,
        icons: &Icons,
    ) {
        let level = session.document.level();
        ui.heading(format!("Delete {}", level.palette.get(id).map_or("", |it| &it.name)));
        ui.label(faint("What should its cells become?"));
        ui.radio_value(&mut self.replacement, None, "open sea");
        let others: Vec<(TerrainId, &Terrain)> = level.terrains().filter(|it| it.0 != id).collect();
        if let Some(index) =
            ui.scope(|ui| palette::list(ui, &others, self.replacement, icons, 240.0, false)).inner
        {
            self.replacement = Some(others[index].0);
        }
        buttons(ui, session, |ui, session| {
            if is_confirmed(ui, "Delete") {
                let deleted = session.document.editor.delete_terrain(id, self.replacement);
                session.notices.check(Tone::Warning, deleted);
                session.dialog = None;
            }
        });
    }
}

fn ask_about_unsaved(ui: &mut Ui, session: &mut Session, next: Next) {
    let unsaved = match (session.document.is_unsaved(), session.rules.is_unsaved()) {
        (true, true) => format!("{} and the rules", session.document.name()),
        (true, false) => session.document.name(),
        (false, _) => "the rules".into(),
    };
    ui.heading(format!("Save {unsaved} first?"));
    ui.label(faint("Changes that are not saved will be lost."));
    buttons(ui, session, |ui, session| {
        if is_confirmed(ui, "Save") {
            session.dialog = None;
            session.save(Some(next));
        } else if ui.button("Discard (D)").clicked() || ui.input(|it| it.key_pressed(Key::D)) {
            session.dialog = None;
            session.proceed(next);
        }
    });
}

/// A dialog's last row, which always ends with Cancel.
pub fn buttons(ui: &mut Ui, session: &mut Session, add: impl FnOnce(&mut Ui, &mut Session)) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        add(ui, session);
        if ui.button("Cancel (Esc)").clicked() || ui.input(|it| it.key_pressed(Key::Escape)) {
            session.dialog = None;
        }
    });
}

/// Enter presses it too, unless that ends the typing of a number.
pub fn is_confirmed(ui: &mut Ui, text: &str) -> bool {
    let is_typing = ui.ctx().wants_keyboard_input();
    let was_typing =
        ui.data_mut(|it| std::mem::replace(it.get_temp_mut_or_default(ui.id()), is_typing));
    ui.add(main_button(format!("{text} (Enter)"))).clicked()
        || (!was_typing && ui.input(|it| it.key_pressed(Key::Enter)))
}
