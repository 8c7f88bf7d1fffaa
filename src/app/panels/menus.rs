//! The bar along the top.

use egui::{Align, Button, Context, Layout, Ui};

use super::widgets::{faint, main_button};
use crate::app::actions::Action;
use crate::app::files::{Errand, Next};
use crate::app::session::Session;
use crate::formats::{BUILTIN_LEVELS, file};

/// Returns whether a menu is open.
pub fn show(context: &Context, session: &mut Session) -> bool {
    let mut is_open = false;
    egui::TopBottomPanel::top("menus").exact_height(32.0).show(context, |ui| {
        ui.add_space(3.0);
        egui::menu::bar(ui, |ui| {
            ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
            for (title, menu) in
                ["File", "Edit", "View"].into_iter().zip([file_menu, edit_menu, view_menu])
            {
                is_open |= ui.menu_button(title, |ui| menu(ui, session)).inner.is_some();
            }
            for (title, action) in [("Rules  F2", Action::Inspector), ("Keys  F1", Action::Help)] {
                if ui.button(title).clicked() {
                    session.perform(action);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| mode_switch(ui, session));
        });
    });
    is_open
}

fn mode_switch(ui: &mut Ui, session: &mut Session) {
    let text =
        if session.play.is_some() { "✏  Edit this island  (Tab)" } else { "▶  Play  (Tab)" };
    if ui.add(main_button(text)).clicked() {
        session.perform(Action::SwitchMode);
    }
    if session.play.is_some() && session.is_unsaved() {
        ui.label(faint("unsaved changes"));
    }
}

fn file_menu(ui: &mut Ui, session: &mut Session) {
    items(ui, session, &[Action::New, Action::Open]);
    ui.add_enabled_ui(!session.preferences.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in session.preferences.recent.clone() {
                if is_picked(ui, Button::new(file::name_of(&path)), &path.display().to_string()) {
                    session.request(Next::Open(path));
                }
            }
        });
    });
    ui.menu_button("Built-in levels", |ui| {
        for (index, (name, _)) in BUILTIN_LEVELS.iter().enumerate() {
            if is_picked(ui, Button::new(*name), "") {
                session.request(Next::Builtin(index));
            }
        }
    });
    ui.separator();
    items(ui, session, &[Action::Save, Action::SaveAs]);
    ui.menu_button("Export", |ui| {
        for (name, extension) in [
            ("Tiled map (.tmx)…", "tmx"),
            ("Tiled JSON (.tmj)…", "tmj"),
            ("Picture (.png)…", "png"),
        ] {
            if is_picked(ui, Button::new(name), "") {
                session.ask(Errand::Export(extension));
            }
        }
    });
    ui.separator();
    items(ui, session, &[Action::SaveReplay]);
    ui.add_enabled_ui(session.game_so_far().is_some(), |ui| {
        if is_picked(ui, Button::new("Watch the last game"), "")
            && let Some(recording) = session.game_so_far().cloned()
        {
            session.watch(recording);
        }
    });
    if !cfg!(target_arch = "wasm32") {
        ui.separator();
        items(ui, session, &[Action::Quit]);
    }
}

fn edit_menu(ui: &mut Ui, session: &mut Session) {
    use Action::{Copy, Cut, Delete, Generate, Mirror, Paste, SelectAll, Turn};
    items(ui, session, &[Action::Undo, Action::Redo]);
    ui.add_enabled_ui(session.play.is_none(), |ui| {
        for group in
            [&[Cut, Copy, Paste, Delete, SelectAll][..], &[Turn(1), Turn(-1), Mirror], &[Generate]]
        {
            ui.separator();
            items(ui, session, group);
        }
    });
}

fn view_menu(ui: &mut Ui, session: &mut Session) {
    use Action::{Coordinates, Figures, Graph, HitBoxes, OceanTiles};
    items(ui, session, &[Action::Zoom(1), Action::Zoom(-1)]);
    ui.add_enabled_ui(session.play.is_none(), |ui| items(ui, session, &[Action::Fit]));
    ui.separator();
    ui.checkbox(&mut session.preferences.grid, "Grid");
    ui.checkbox(&mut session.preferences.blend, "Blend the edges of cells");
    ui.checkbox(&mut session.preferences.shake, "Screen shake");
    ui.separator();
    items(ui, session, &[Figures, Coordinates, Graph, HitBoxes, OceanTiles]);
}

fn items(ui: &mut Ui, session: &mut Session, actions: &[Action]) {
    ui.set_min_width(230.0);
    for &action in actions {
        let (name, key) = action.label();
        let is_on = session.switch_for(action).is_some_and(|is_on| *is_on);
        if is_picked(ui, Button::new(name).shortcut_text(faint(key)).selected(is_on), "") {
            session.perform(action);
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
