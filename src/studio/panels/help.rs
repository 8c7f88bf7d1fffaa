//! Every key, on one card.

use egui::{Align2, Context, RichText, Ui};

use super::theme;
use super::widgets::section;
use crate::studio::actions::{Action, Scope};

/// Keys, and what they do.
type Row = (&'static str, &'static str);

/// What is held or aimed, and so is not in the table of actions.
const IN_EDIT: &[Row] = &[
    ("Left button", "Use the tool"),
    ("Right button", "Erase to sea"),
    ("B, E, L…", "Tools, as on their buttons"),
    ("1 to 9", "Choose a terrain"),
    ("WASD, arrows", "Pan"),
    ("Space+drag", "Pan (or middle drag)"),
    ("Wheel", "Zoom at the pointer"),
];
const IN_PLAY: &[Row] = &[
    ("Left button", "Select, go or attack"),
    ("Right button", "Main attack"),
    ("1 to 9", "An attack, action or build"),
    ("Space", "Dodge"),
    ("WASD, arrows", "Steer"),
    ("Shift+left", "Paint, live"),
    ("Shift+1 to 9", "Choose a terrain"),
    ("Wheel", "Zoom"),
    ("Esc", "Pause"),
    ("R", "Restart"),
    ("F", "Fast-forward a replay"),
];
const IN_TURNS: &[Row] = &[
    ("E", "End the turn"),
    ("N", "Next unit"),
    ("U or Z", "Undo"),
    ("T", "Show all threats"),
    ("G", "Let them act alone"),
];

const IN_STEPS: &[Row] = &[("Q W E, A S D", "Step the six ways"), ("Space", "Wait a turn")];

pub fn show(context: &Context, is_open: &mut bool) {
    let rows = |scope: Scope| {
        let actions = scope
            .bindings()
            .iter()
            .filter(|binding| !binding.1.is_empty())
            .map(|binding| binding.0);
        let wanted = actions.filter(|it| !matches!(it, Action::Choose(_)));
        wanted.map(|action| (action.label().1, action.label().0))
    };
    let height = (context.screen_rect().height() - 90.0).max(50.0);
    let window = egui::Window::new("Keys")
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .order(egui::Order::Foreground);
    window.collapsible(false).resizable(false).open(is_open).show(context, |ui| {
        ui.set_width(744.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                ui.columns_const(|[left, middle, right]| {
                    table(left, "Play", IN_PLAY.iter().copied().chain(rows(Scope::Play)));
                    table(left, "Turns", IN_TURNS.iter().copied());
                    table(left, "Steps", IN_STEPS.iter().copied());
                    table(middle, "Edit", IN_EDIT.iter().copied().chain(rows(Scope::Edit)));
                    table(right, "Always", rows(Scope::Always));
                });
            },
        );
    });
}

fn table(ui: &mut Ui, title: &str, rows: impl Iterator<Item = Row>) {
    section(ui, title);
    egui::Grid::new(title).spacing([8.0, 0.0]).min_col_width(84.0).min_row_height(17.0).show(
        ui,
        |ui| {
            for (keys, name) in rows {
                ui.label(RichText::new(keys).size(13.0).color(theme::GOLD));
                ui.label(RichText::new(name).size(13.0));
                ui.end_row();
            }
        },
    );
}
