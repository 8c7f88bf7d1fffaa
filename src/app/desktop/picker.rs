//! The file dialog.

use std::path::Path;
use std::sync::Arc;

use egui_file_dialog::{DialogState, FileDialog};

use crate::app::files::{Dialog, Errand};
use crate::app::session::Session;
use crate::formats::file;

const OPENS: [&str; 5] = ["toml", "tmx", "tmj", "json", "replay"];

#[derive(Default)]
pub(super) struct Picker(Option<FileDialog>);

impl Picker {
    pub fn serve(&mut self, context: &egui::Context, session: &mut Session) {
        let Some(Dialog::Pick(errand, suggestion)) = session.dialog.clone() else {
            return self.0 = None;
        };
        let dialog = self.0.get_or_insert_with(|| open(context, &errand, &suggestion));
        let state = dialog.update(context).state();
        if state != DialogState::Open {
            (self.0, session.dialog) = (None, None);
        }
        if let DialogState::Picked(mut path) = state {
            // The dialog has asked about overwriting only the name as it was typed.
            if errand != Errand::Open && path.extension().is_none() {
                path.set_extension(file::extension(&suggestion));
                if path.exists() {
                    return session.dialog = Some(Dialog::Overwrite(errand, path));
                }
            }
            session.run_errand(errand, &path);
        }
    }
}

fn open(context: &egui::Context, errand: &Errand, suggestion: &Path) -> FileDialog {
    let title = match errand {
        Errand::Open => "Open a level, a Tiled map or a replay",
        Errand::Save(_) => "Save the level",
        Errand::SaveRules(_) => "Save the rules",
        Errand::Export(_) => "Export",
    };
    let size = (context.screen_rect().size() * 0.8).min(egui::vec2(720.0, 440.0));
    let mut dialog = FileDialog::new()
        .title(title)
        .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
        .default_size(size)
        .initial_directory(std::path::absolute(file::beside(suggestion, ".")).unwrap_or_default())
        .default_file_name(&file::name_of(suggestion));
    if *errand == Errand::Open {
        let opens = Arc::new(|path: &Path| OPENS.contains(&file::extension(path).as_str()));
        dialog = dialog
            .add_file_filter("Levels and replays", opens)
            .default_file_filter("Levels and replays");
        dialog.pick_file();
    } else {
        dialog.save_file();
    }
    dialog
}
