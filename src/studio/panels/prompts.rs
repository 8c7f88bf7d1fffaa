//! The buttons of a dialog.

use egui::{Key, Ui};

use super::widgets::main_button;

/// A dialog's last row, which always ends with Cancel. Returns whether the dialog is over, which
/// `add` says for its own buttons.
pub fn buttons(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> bool) -> bool {
    ui.add_space(8.0);
    let is_cancelled = |ui: &mut Ui| {
        ui.button("Cancel (Esc)").clicked() || ui.input(|it| it.key_pressed(Key::Escape))
    };
    ui.horizontal(|ui| add(ui) | is_cancelled(ui)).inner
}

/// Enter presses it too, unless that ends the typing of a number.
pub fn is_confirmed(ui: &mut Ui, text: &str) -> bool {
    let is_typing = ui.ctx().wants_keyboard_input();
    let was_typing =
        ui.data_mut(|it| std::mem::replace(it.get_temp_mut_or_default(ui.id()), is_typing));
    ui.add(main_button(format!("{text} (Enter)"))).clicked()
        || (!was_typing && ui.input(|it| it.key_pressed(Key::Enter)))
}
