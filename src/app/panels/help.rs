//! Every key, on one card.

use egui::{Align2, Context, RichText, Ui};

use super::theme;
use super::widgets::section;
use crate::app::actions::Scope;
use crate::app::session::Session;

/// What is held or aimed, and so is not in the table of actions.
const IN_EDIT: &[(&str, &str)] = &[
    ("Left button", "Use the tool"),
    ("Right button", "Erase to sea"),
    ("1 to 9", "Choose a terrain"),
    ("WASD or arrows", "Pan"),
    ("Middle or Space+drag", "Pan"),
    ("Wheel", "Zoom at the pointer"),
];
const IN_PLAY: &[(&str, &str)] = &[
    ("Left button", "Go there, or attack an enemy"),
    ("Right button", "Main attack"),
    ("1 to 9", "That attack"),
    ("Space", "Dodge"),
    ("WASD or arrows", "Steer"),
    ("Shift+left", "Paint, live"),
    ("Shift+1 to 9", "Choose a terrain"),
    ("Wheel", "Zoom"),
];

pub fn show(context: &Context, session: &mut Session) {
    let room = context.screen_rect().size() - egui::vec2(40.0, 90.0);
    let window = egui::Window::new("Keys")
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .order(egui::Order::Foreground);
    window.collapsible(false).auto_sized().open(&mut session.shown.help).show(context, |ui| {
        egui::ScrollArea::both()
            .max_height(room.y)
            .min_scrolled_height(room.y)
            .max_width(room.x)
            .show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    column(ui, "Play", IN_PLAY, Scope::Play);
                    column(ui, "Edit", IN_EDIT, Scope::Edit);
                    column(ui, "Always", &[], Scope::Always);
                });
            });
    });
}

fn column(ui: &mut Ui, title: &str, held: &[(&str, &str)], scope: Scope) {
    ui.vertical(|ui| {
        section(ui, title);
        egui::Grid::new(title).spacing([8.0, 0.0]).min_row_height(14.0).show(ui, |ui| {
            let bound = scope.bindings().iter().map(|&(action, _, name)| (action.label().1, name));
            for (keys, name) in held.iter().copied().chain(bound) {
                ui.label(RichText::new(keys).size(12.5).color(theme::GOLD));
                ui.label(RichText::new(name).size(12.5));
                ui.end_row();
            }
        });
    });
}
