//! The browser's own file dialog, whose files come later, as dropped ones do. A file that is saved is
//! simply downloaded.

use std::path::{Path, PathBuf};

use sapp_jsutils::JsObject;

use super::input::{Picked, Wanted};
use super::platform::text_of;
use crate::formats::file;

#[allow(unsafe_code, reason = "only an extern block can call the page's script")]
unsafe extern "C" {
    safe fn hexisle_pick(is_folder: u32);
    safe fn hexisle_take_dropped() -> JsObject;
}

/// As JSON: their paths, and the pixel that they were let go on, or `null` if they were picked.
pub(super) fn dropped() -> Option<String> {
    text_of(hexisle_take_dropped())
}

#[derive(Default)]
pub(crate) struct Picker {
    name: Option<String>,
}

impl Picker {
    /// The browser's dialog shows its own previews.
    pub fn show(
        &mut self,
        context: &egui::Context,
        title: &str,
        suggestion: &Path,
        wanted: Wanted,
        _preview: &mut dyn FnMut(&mut egui::Ui, Option<&Path>),
    ) -> Picked {
        if wanted != Wanted::Name {
            hexisle_pick((wanted == Wanted::Folder).into());
            return Picked::Nothing;
        }
        let is_new = self.name.is_none();
        let name = self.name.get_or_insert_with(|| file::name_of(suggestion));
        let mut picked = Picked::NotYet;
        egui::Modal::new("name".into()).show(context, |ui| {
            ui.heading(title);
            let field = ui.text_edit_singleline(name);
            if is_new {
                field.request_focus();
            }
            let is_pressed =
                |ui: &egui::Ui, key: egui::Key| ui.input(|input| input.key_pressed(key));
            ui.horizontal(|ui| {
                let is_confirmed =
                    ui.button("Download (Enter)").clicked() || is_pressed(ui, egui::Key::Enter);
                if is_confirmed && !name.trim().is_empty() {
                    let path = PathBuf::from(name.trim());
                    let extension = path.extension().or(suggestion.extension()).unwrap_or_default();
                    picked =
                        Picked::Path(suggestion.with_file_name(path.with_extension(extension)));
                }
                if ui.button("Cancel (Esc)").clicked() || is_pressed(ui, egui::Key::Escape) {
                    picked = Picked::Nothing;
                }
            });
        });
        if !matches!(picked, Picked::NotYet) {
            self.name = None;
        }
        picked
    }
}
