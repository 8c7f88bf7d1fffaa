//! Keeps the names by which a game's files know each other right, as its levels are renamed.

use std::path::{Path, PathBuf};

use crate::editor::GameDraft;
use crate::formats::file;
use crate::formats::moving::{visit_exits_of_level, visit_exits_of_rules};

/// The level that `link` leads to, when the level called `from` has it. All are relative to the game's folder.
pub(super) fn target_of(from: &str, link: &str) -> PathBuf {
    file::tidy(&file::beside(Path::new(from), link))
}

/// The inverse: what the level called `from` has to say, to lead to the one called `to`.
pub(super) fn link_to(from: &str, to: &str) -> String {
    let folder = Path::new(from).parent().unwrap_or(Path::new(""));
    let link = pathdiff::diff_paths(to, folder).unwrap_or_else(|| to.into());
    link.to_string_lossy().replace('\\', "/")
}

/// A level keeps its folder, so only the last part of a name for it changes.
pub(super) fn with_file_name(link: &str, file_name: &str) -> String {
    let folder_length = link.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    format!("{}{file_name}", &link[..folder_length])
}

/// Changes every `next`, `go to`, `travel` and `first` that names the level called `old`.
pub(super) fn rename_links(game: &mut GameDraft, old: &str, new_file_name: &str) {
    let old_path = file::tidy(Path::new(old));
    for entry in &mut game.levels {
        visit_exits_of_level(&mut entry.level, &mut |link| {
            if target_of(&entry.name, link) == old_path {
                *link = with_file_name(link, new_file_name);
            }
        });
    }
    // A name in the rules is read from whichever level they are used in.
    let users: Vec<&str> = game.levels.iter().map(|entry| entry.name.as_str()).collect();
    visit_exits_of_rules(&mut game.rules, &mut |link| {
        if users.iter().any(|user| target_of(user, link) == old_path) {
            *link = with_file_name(link, new_file_name);
        }
    });
    let first = &mut game.rules.game.first;
    if Path::new(&first.replace('\\', "/")).file_name() == old_path.file_name() {
        *first = with_file_name(first, new_file_name);
    }
}
