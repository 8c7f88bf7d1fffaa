//! The bar along the top.

use std::path::PathBuf;

use egui::{Align, Button, Context, Id, Layout, Ui};

use super::widgets::{faint, main_button};
use crate::formats::templates::Template;
use crate::formats::{BUILTIN_LEVELS, file};
use crate::studio::actions::Action;
use crate::studio::desk::Desk;
use crate::studio::dialog::{FileTask, Next};

const IS_IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// Returns whether a menu is open.
pub fn show(context: &Context, desk: &mut Desk, is_editing: bool) -> bool {
    let mut is_open = false;
    egui::TopBottomPanel::top("menus").exact_height(32.0).show(context, |ui| {
        ui.add_space(3.0);
        egui::menu::bar(ui, |ui| {
            ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
            is_open |= ui.menu_button("File", |ui| file_menu(ui, desk)).inner.is_some();
            is_open |= ui.menu_button("Edit", |ui| edit_menu(ui, desk, is_editing)).inner.is_some();
            is_open |= ui.menu_button("View", |ui| view_menu(ui, desk, is_editing)).inner.is_some();
            if is_editing {
                let menu = ui.menu_button("Levels", |ui| levels_menu(ui, desk)).inner;
                is_open |= menu.is_some();
                // The list is read from the disk as the menu opens.
                menu.unwrap_or_else(|| ui.data_mut(|it| it.remove::<Vec<PathBuf>>(Id::NULL)));
            }
            for (title, action) in [("Game  F2", Action::GamePanel), ("Keys  F1", Action::Help)] {
                if ui.button(title).clicked() {
                    desk.actions.push(action);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let text =
                    if is_editing { "▶  Play  (Tab)" } else { "✏  Edit this level  (Tab)" };
                if ui.add(main_button(text)).clicked() {
                    desk.actions.push(Action::SwitchMode);
                }
                if !is_editing && desk.project.is_unsaved() {
                    ui.label(faint("unsaved changes"));
                }
            });
        });
    });
    is_open
}

fn file_menu(ui: &mut Ui, desk: &mut Desk) {
    ui.menu_button("New", |ui| new_menu(ui, desk));
    items(ui, desk, &[Action::Open]);
    ui.add_enabled_ui(!desk.preferences.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in desk.preferences.recent.clone() {
                if is_picked(ui, Button::new(file::name_of(&path)), &path.display().to_string()) {
                    desk.request(Next::Open(path));
                }
            }
        });
    });
    ui.separator();
    items(ui, desk, &[Action::Save, Action::SaveAs]);
    ui.menu_button("Export", |ui| {
        for (name, extension) in [
            ("The game, as one page (.html)…", "html"),
            ("The game, for itch.io (.zip)…", "zip"),
            ("Tiled map (.tmx)…", "tmx"),
            ("Tiled JSON (.tmj)…", "tmj"),
            ("Picture (.png)…", "png"),
        ] {
            if is_picked(ui, Button::new(name), "") {
                desk.ask(FileTask::Export(extension));
            }
        }
    });
    ui.separator();
    items(ui, desk, &[Action::Preview, Action::SaveReplay, Action::WatchLastGame]);
    if !IS_IN_BROWSER {
        ui.separator();
        items(ui, desk, &[Action::Quit]);
    }
}

fn new_menu(ui: &mut Ui, desk: &mut Desk) {
    items(ui, desk, &[Action::New]);
    let games = Template::all().map(|it| (it.name().replace('-', " "), Next::Template(it.name())));
    let islands = BUILTIN_LEVELS.iter().enumerate().map(|(index, it)| {
        (it.0.trim_end_matches(".toml").replace('-', " "), Next::Builtin(index))
    });
    let site = IS_IN_BROWSER.then(|| ("this site's level".to_owned(), Next::SiteLevel));
    for (title, choices) in
        [("From a game", Vec::from_iter(games)), ("From a level", islands.chain(site).collect())]
    {
        super::widgets::section(ui, title);
        for (name, next) in choices {
            if is_picked(ui, Button::new(name), "") {
                desk.request(next);
            }
        }
    }
}

fn levels_menu(ui: &mut Ui, desk: &mut Desk) {
    let levels = ui
        .data_mut(|it| it.get_temp_mut_or_insert_with(Id::NULL, || desk.project.levels()).clone());
    egui::ScrollArea::vertical().max_height(480.0).show(ui, |ui| {
        for path in levels {
            if is_picked(
                ui,
                Button::new(file::name_of(&path)).selected(path == desk.project.path()),
                "",
            ) {
                desk.go_to_level(&path);
            }
        }
    });
    ui.separator();
    if desk.project.level().story().next.is_empty()
        && is_picked(ui, Button::new("+ a level after this one"), "")
    {
        desk.go_to_sequel();
    }
}

fn edit_menu(ui: &mut Ui, desk: &mut Desk, is_editing: bool) {
    use Action::{Copy, Cut, Delete, Generate, Mirror, Paste, SelectAll, Turn};
    items(ui, desk, &[Action::Undo, Action::Redo]);
    ui.add_enabled_ui(is_editing, |ui| {
        for group in
            [&[Cut, Copy, Paste, Delete, SelectAll][..], &[Turn(1), Turn(-1), Mirror], &[Generate]]
        {
            ui.separator();
            items(ui, desk, group);
        }
    });
}

fn view_menu(ui: &mut Ui, desk: &mut Desk, is_editing: bool) {
    use Action::{Coordinates, Figures, Graph, HitBoxes, OceanTiles};
    items(ui, desk, &[Action::Zoom(1), Action::Zoom(-1)]);
    ui.add_enabled_ui(is_editing, |ui| items(ui, desk, &[Action::Fit]));
    ui.separator();
    ui.checkbox(&mut desk.preferences.grid, "Grid");
    ui.checkbox(&mut desk.preferences.blend, "Blend the edges of cells");
    ui.checkbox(&mut desk.preferences.shake, "Screen shake");
    ui.separator();
    items(ui, desk, &[Figures, Coordinates, Graph, HitBoxes, OceanTiles]);
}

fn items(ui: &mut Ui, desk: &mut Desk, actions: &[Action]) {
    ui.set_min_width(230.0);
    for &action in actions {
        let (name, key) = action.label();
        let is_on = desk.shown.switch_for(action).is_some_and(|is_on| *is_on);
        if is_picked(ui, Button::new(name).shortcut_text(faint(key)).selected(is_on), "") {
            desk.actions.push(action);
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
