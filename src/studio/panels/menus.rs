//! The bar along the top.

use egui::{Align, Button, Context, Layout, Ui};

use super::widgets::{faint, main_button, section};
use crate::formats::templates::Template;
use crate::formats::{BUILTIN_LEVELS, file};
use crate::host::platform::IS_BROWSER;
use crate::studio::actions::Action;
use crate::studio::dialog::{FileTask, Next};
use crate::studio::workspace::Workspace;

/// Returns whether a menu is open.
pub fn show(context: &Context, workspace: &mut Workspace, is_editing: bool) -> bool {
    let mut is_open = false;
    egui::TopBottomPanel::top("menus").exact_height(32.0).show(context, |ui| {
        ui.add_space(3.0);
        egui::menu::bar(ui, |ui| {
            ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
            is_open |= ui.menu_button("File", |ui| file_menu(ui, workspace)).inner.is_some();
            is_open |=
                ui.menu_button("Edit", |ui| edit_menu(ui, workspace, is_editing)).inner.is_some();
            is_open |=
                ui.menu_button("View", |ui| view_menu(ui, workspace, is_editing)).inner.is_some();
            if is_editing
                && ui.add(Button::new("Levels").selected(workspace.shown.level_list)).clicked()
            {
                workspace.actions.push(Action::LevelList);
            }
            for (title, action) in [("Game  F2", Action::GamePanel), ("Keys  F1", Action::Help)] {
                if ui.button(title).clicked() {
                    workspace.actions.push(action);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let text =
                    if is_editing { "▶  Play  (Tab)" } else { "✏  Edit this level  (Tab)" };
                if ui.add(main_button(text)).clicked() {
                    workspace.actions.push(Action::SwitchMode);
                }
                if !is_editing && workspace.project.is_unsaved() {
                    ui.label(faint("unsaved changes"));
                }
            });
        });
    });
    is_open
}

fn file_menu(ui: &mut Ui, workspace: &mut Workspace) {
    ui.menu_button("New", |ui| new_menu(ui, workspace));
    items(ui, workspace, &[Action::Open]);
    if is_picked(ui, Button::new("Open a folder…"), "") {
        workspace.ask(FileTask::OpenFolder);
    }
    earlier_games_menu(ui, workspace);
    ui.separator();
    items(ui, workspace, &[Action::Save, Action::SaveAs]);
    ui.menu_button("Export", |ui| {
        let mut exports = vec![
            ("The game, as one page (.html)…", "html"),
            ("The game, for itch.io (.zip)…", "zip"),
            ("This level, as a Tiled map (.tmx)…", "tmx"),
            ("This level, as Tiled JSON (.tmj)…", "tmj"),
            ("This level, as a picture (.png)…", "png"),
        ];
        if !IS_BROWSER {
            exports.insert(
                2,
                ("The game, as a program for this system…", std::env::consts::EXE_EXTENSION),
            );
        }
        for (name, extension) in exports {
            if is_picked(ui, Button::new(name), "") {
                workspace.ask(FileTask::Export(extension));
            }
        }
    });
    ui.separator();
    items(ui, workspace, &[Action::Preview, Action::SaveReplay, Action::WatchLastGame]);
    if !IS_BROWSER {
        ui.separator();
        items(ui, workspace, &[Action::Quit]);
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn earlier_games_menu(ui: &mut Ui, workspace: &mut Workspace) {
    ui.add_enabled_ui(!workspace.preferences.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in workspace.preferences.recent.clone() {
                if is_picked(ui, Button::new(file::name_of(&path)), &path.display().to_string()) {
                    workspace.request(Next::Open(path));
                }
            }
        });
    });
}

#[cfg(target_arch = "wasm32")]
fn earlier_games_menu(ui: &mut Ui, workspace: &mut Workspace) {
    ui.menu_button("My games", |ui| {
ui.set_width(260.0);
for folder in workspace.autosave.games.clone() {
ui.horizontal(|ui| {
if is_picked(ui, Button::new("🗑"), "Delete it from this browser") {
workspace.dialog = Some(crate::studio::dialog::Dialog::DeleteGame(folder.clone()));
}
let is_open = workspace.project.path().starts_with(&folder);
if is_picked(ui, Button::new(file::name_of(&folder)).selected(is_open), "") {
workspace.request(Next::Open(folder));
}
});
}
let warning = "This browser keeps each game as you change it. Safari forgets them after a week \
without a visit, so keep a zip too: Ctrl+S.";
ui.add(egui::Label::new(faint(warning).small()).wrap());
});
}

fn new_menu(ui: &mut Ui, workspace: &mut Workspace) {
    items(ui, workspace, &[Action::New]);
    let mut offer = |ui: &mut Ui, name: &str, next: Next| {
        if is_picked(ui, Button::new(name.trim_end_matches(".toml").replace('-', " ")), "") {
            workspace.request(next);
        }
    };
    section(ui, "From a game");
    for template in Template::all() {
        offer(ui, template.name(), Next::Template(template.name()));
    }
    section(ui, "From a level");
    for (index, (name, _)) in BUILTIN_LEVELS.iter().enumerate() {
        offer(ui, name, Next::Builtin(index));
    }
    #[cfg(target_arch = "wasm32")]
    offer(ui, "this site's level", Next::SiteLevel);
}

fn edit_menu(ui: &mut Ui, workspace: &mut Workspace, is_editing: bool) {
    use Action::{Copy, Cut, Delete, Generate, Mirror, Paste, SelectAll, Turn};
    items(ui, workspace, &[Action::Undo, Action::Redo]);
    ui.add_enabled_ui(is_editing, |ui| {
        for group in
            [&[Cut, Copy, Paste, Delete, SelectAll][..], &[Turn(1), Turn(-1), Mirror], &[Generate]]
        {
            ui.separator();
            items(ui, workspace, group);
        }
    });
}

fn view_menu(ui: &mut Ui, workspace: &mut Workspace, is_editing: bool) {
    use Action::{Coordinates, Figures, Graph, HitBoxes, OceanTiles};
    items(ui, workspace, &[Action::Zoom(1), Action::Zoom(-1)]);
    ui.add_enabled_ui(is_editing, |ui| items(ui, workspace, &[Action::Fit]));
    ui.separator();
    ui.checkbox(&mut workspace.preferences.grid, "Grid");
    ui.checkbox(&mut workspace.preferences.blend, "Blend the edges of cells");
    ui.checkbox(&mut workspace.preferences.shake, "Screen shake");
    ui.separator();
    items(ui, workspace, &[Figures, Coordinates, Graph, HitBoxes, OceanTiles]);
}

fn items(ui: &mut Ui, workspace: &mut Workspace, actions: &[Action]) {
    ui.set_min_width(230.0);
    for &action in actions {
        let (name, key) = action.label();
        let is_on = workspace.shown.switch_for(action).is_some_and(|is_on| *is_on);
        if is_picked(ui, Button::new(name).shortcut_text(faint(key)).selected(is_on), "") {
            workspace.actions.push(action);
        }
    }
}

fn is_picked(ui: &mut Ui, button: Button<'_>, tip: &str) -> bool {
    let response = ui.add(button.wrap_mode(egui::TextWrapMode::Extend));
    let response = if tip.is_empty() { response } else { response.on_hover_text(tip) };
    if response.clicked() {
        ui.close_menu();
    }
    response.clicked()
}
