//! The browser's own file dialog. A file that is saved is simply downloaded.

use std::path::{Path, PathBuf};

use sapp_jsutils::JsObject;

use super::input::Wanted;
use super::platform::text_of;

#[allow(unsafe_code, reason = "only an extern block can call the page's script")]
unsafe extern "C" {
    safe fn hexisle_pick(is_folder: u32);
    safe fn hexisle_take_dropped() -> JsObject;
    safe fn hexisle_take_picked() -> JsObject;
}

pub(crate) enum Picked {
    NotYet,
    Nothing,
    /// With whether the user has yet to be asked about replacing it.
    Path(PathBuf, bool),
}

/// As JSON: their names, and the pixel that they were let go on, which is negative if they were picked.
pub(super) fn dropped() -> Option<String> {
    text_of(hexisle_take_dropped())
}

#[derive(Default)]
pub(crate) struct Picker {
    name: Option<String>,
}

impl Picker {
    pub fn show(
        &mut self,
        context: &egui::Context,
        title: &str,
        suggestion: &Path,
        wanted: Wanted,
    ) -> Picked {
        if wanted != Wanted::Name {
            hexisle_pick((wanted == Wanted::Folder).into());
            return Picked::Nothing;
        }
        let is_new = self.name.is_none();
        let name = self.name.get_or_insert_with(|| crate::formats::file::name_of(suggestion));
        let mut picked = Picked::NotYet;
        egui::Modal::new("name".into()).show(context, |ui| {
            ui.heading(title);
            let field = ui.text_edit_singleline(name);
            if is_new {
                field.request_focus();
            }
            let pressed = |ui: &egui::Ui, key| ui.input(|input| input.key_pressed(key));
            ui.horizontal(|ui| {
                if (ui.button("Download (Enter)").clicked() || pressed(ui, egui::Key::Enter))
                    && !name.trim().is_empty()
                {
                    let path = PathBuf::from(name.trim());
                    let extension = path.extension().or(suggestion.extension()).unwrap_or_default();
                    picked = Picked::Path(path.with_extension(extension), false);
                } else if ui.button("Cancel (Esc)").clicked() || pressed(ui, egui::Key::Escape) {
                    picked = Picked::Nothing;
                }
            });
        });
        self.name.take_if(|_| !matches!(picked, Picked::NotYet));
        picked
    }

    /// A file that the user has picked or dropped since the last call.
    pub fn opened(&mut self) -> Option<PathBuf> {
        text_of(hexisle_take_picked()).map(PathBuf::from)
    }
}
