//! The drop-down that every part of a sentence has.

use egui::{Button, Color32, Response, RichText, Ui};

use crate::view::text::cut_to;

/// A longer list is for typing to complete.
pub const MOST_OPTIONS: usize = 300;
const HEIGHT: f32 = 420.0;

/// A button, with lists under it while it is open. Any click there closes them.
pub fn drop_down(
    ui: &mut Ui,
    title: &str,
    color: Color32,
    lists: impl FnOnce(&mut Ui),
) -> Response {
    let title = RichText::new(cut_to(title, 14.0, 200.0)).color(color);
    let button = ui.add(Button::new(title).wrap_mode(egui::TextWrapMode::Extend));
    let id = button.id.with("menu");
    if button.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(id));
    }
    egui::popup_below_widget(ui, id, &button, egui::PopupCloseBehavior::CloseOnClick, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing = egui::vec2(14.0, 0.0);
        ui.horizontal_top(lists);
    });
    button
}

/// One of the lists of a drop-down, which stand side by side.
pub fn list(ui: &mut Ui, name: &str, options: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        egui::ScrollArea::vertical()
            .id_salt(name)
            .max_height(HEIGHT)
            .min_scrolled_height(HEIGHT)
            .show(ui, options);
    });
}

/// A drop-down of plain words. Returns the place of the one that is clicked.
pub fn pick(
    ui: &mut Ui,
    title: &str,
    color: Color32,
    options: &[impl AsRef<str>],
) -> Option<usize> {
    let mut picked = None;
    drop_down(ui, title, color, |ui| {
        list(ui, "options", |ui| {
            for (index, option) in options.iter().enumerate().take(MOST_OPTIONS) {
                if ui.selectable_label(false, option.as_ref()).clicked() {
                    picked = Some(index);
                }
            }
        });
    });
    picked
}
