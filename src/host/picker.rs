//! The file dialog.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui_file_dialog::{DialogState, FileDialog};

use super::input::Wanted;
use crate::formats::file;

const OPENS: [&str; 5] = ["toml", "tmx", "tmj", "json", "replay"];
const ART: [&str; 8] = ["png", "jpg", "jpeg", "gif", "bmp", "json", "wav", "ogg"];

pub(crate) enum Picked {
    NotYet,
    Nothing,
    /// With whether the user has yet to be asked about replacing it.
    Path(PathBuf, bool),
}

#[derive(Default)]
pub(crate) struct Picker(Option<FileDialog>);

impl Picker {
    pub fn show(
        &mut self,
        context: &egui::Context,
        title: &str,
        suggestion: &Path,
        wanted: Wanted,
    ) -> Picked {
        let is_saving = wanted == Wanted::Name;
        let dialog = self.0.get_or_insert_with(|| open(context, title, suggestion, wanted));
        let picked = match dialog.update(context).state() {
            DialogState::Open => return Picked::NotYet,
            // The dialog has asked about overwriting only the name as it was typed.
            DialogState::Picked(path) if is_saving && path.extension().is_none() => {
                let path = path.with_extension(file::extension(suggestion));
                Picked::Path(path.clone(), path.exists())
            }
            DialogState::Picked(path) => Picked::Path(path, false),
            _ => Picked::Nothing,
        };
        self.0 = None;
        picked
    }

    /// Only a browser's dialog answers later.
    pub fn opened(&mut self) -> Option<PathBuf> {
        None
    }
}

fn open(context: &egui::Context, title: &str, suggestion: &Path, wanted: Wanted) -> FileDialog {
    let size = (context.screen_rect().size() * 0.8).min(egui::vec2(720.0, 440.0));
    let mut dialog = FileDialog::new()
        .title(title)
        .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
        .default_size(size)
        .initial_directory(std::path::absolute(file::beside(suggestion, ".")).unwrap_or_default())
        .default_file_name(&file::name_of(suggestion));
    let (name, endings) = if wanted == Wanted::Art {
        ("Pictures and sounds", &ART[..])
    } else {
        ("Levels and replays", &OPENS[..])
    };
    match wanted {
        Wanted::Name => dialog.save_file(),
        Wanted::Folder => dialog.pick_directory(),
        Wanted::Level | Wanted::Art => {
            let opens = Arc::new(|path: &Path| endings.contains(&file::extension(path).as_str()));
            dialog = dialog.add_file_filter(name, opens).default_file_filter(name);
            dialog.pick_file();
        }
    }
    dialog
}
