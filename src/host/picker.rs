//! The file dialog.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use egui_file_dialog::{DialogState, FileDialog};

use super::input::{Picked, Wanted};
use crate::formats::file::{self, FONT_ENDINGS, PICTURE_ENDINGS, SOUND_ENDINGS};

const GAME_ENDINGS: [&str; 6] = ["toml", "zip", "tmx", "tmj", "json", "replay"];
const PREVIEW_WIDTH: f32 = 170.0;

/// Shows what a file holds, beside the list.
pub(crate) type Preview<'a> = &'a mut dyn FnMut(&mut egui::Ui, Option<&Path>);

struct OpenDialog {
    dialog: FileDialog,
    since: SystemTime,
}

#[derive(Default)]
pub(crate) struct Picker(Option<OpenDialog>);

impl Picker {
    pub fn show(
        &mut self,
        context: &egui::Context,
        title: &str,
        suggestion: &Path,
        wanted: Wanted,
        preview: Preview<'_>,
    ) -> Picked {
        let open =
            self.0.get_or_insert_with(|| OpenDialog::new(context, title, suggestion, wanted));
        if wanted == Wanted::Art {
            open.dialog.update_with_right_panel_ui(context, &mut |ui, dialog| {
                preview(ui, dialog.selected_entry().map(|entry| entry.as_path()));
            });
        } else {
            open.dialog.update(context);
        }
        let picked = match open.dialog.state() {
            DialogState::Open => {
                if let Some(folder) = open.new_folder().filter(|_| wanted == Wanted::Name) {
                    *open = OpenDialog::new(
                        context,
                        title,
                        &folder.join(file::name_of(suggestion)),
                        wanted,
                    );
                }
                return Picked::NotYet;
            }
            // The dialog has asked about overwriting only the name as it was typed.
            DialogState::Picked(path) if wanted == Wanted::Name && path.extension().is_none() => {
                let whole = path.with_extension(file::extension(suggestion));
                if whole != path && whole.exists() {
                    Picked::TakenName(whole)
                } else {
                    Picked::Path(whole)
                }
            }
            DialogState::Picked(path) => Picked::Path(path),
            _ => Picked::Nothing,
        };
        self.0 = None;
        picked
    }
}

impl OpenDialog {
    fn new(context: &egui::Context, title: &str, suggestion: &Path, wanted: Wanted) -> Self {
        let size = (context.screen_rect().size() * 0.8).min(egui::vec2(780.0, 440.0));
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
            .default_size(size)
            .initial_directory(
                std::path::absolute(file::beside(suggestion, ".")).unwrap_or_default(),
            )
            .default_file_name(&file::name_of(suggestion));
        dialog.set_right_panel_width(PREVIEW_WIDTH);
        match wanted {
            Wanted::Name => dialog.save_file(),
            Wanted::Folder => dialog.pick_directory(),
            Wanted::Level => {
                dialog = picking(dialog, "Games, levels and replays", GAME_ENDINGS.to_vec())
            }
            Wanted::Art => {
                let endings =
                    [&PICTURE_ENDINGS[..], &SOUND_ENDINGS, &FONT_ENDINGS, &["json"]].concat();
                dialog = picking(dialog, "Pictures, sounds and fonts", endings);
            }
        }
        Self { dialog, since: SystemTime::now() }
    }

    /// The dialog only selects a folder that it has made, and a save would then go beside that.
    fn new_folder(&self) -> Option<PathBuf> {
        let path = self.dialog.selected_entry().filter(|entry| entry.is_dir())?.as_path();
        let is_new = path.metadata().and_then(|metadata| metadata.modified()).ok()? > self.since;
        (is_new && file::list(path).is_empty()).then(|| path.to_owned())
    }
}

fn picking(dialog: FileDialog, name: &str, endings: Vec<&'static str>) -> FileDialog {
    let is_listed = Arc::new(move |path: &Path| endings.contains(&file::extension(path).as_str()));
    let mut dialog = dialog.add_file_filter(name, is_listed).default_file_filter(name);
    dialog.pick_file();
    dialog
}
