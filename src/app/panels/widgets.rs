//! Small parts that several panels use.

use egui::{Align2, Area, Button, Color32, Context, Rect, Response, RichText, Sense, Ui, vec2};

use super::theme;
use crate::app::actions::Action;
use crate::app::session::Session;

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::FAINT)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(
        RichText::new(title.to_uppercase()).small().color(theme::GOLD).extra_letter_spacing(1.0),
    );
}

/// The button that a newcomer should press.
pub fn main_button(text: impl Into<String>) -> Button<'static> {
    Button::new(RichText::new(text).color(theme::WELL)).fill(theme::GOLD)
}

/// A button that does what a key does, and names that key when hovered.
pub fn action_button(ui: &mut Ui, session: &mut Session, text: &str, action: Action) {
    let (name, key) = action.label();
    if ui.button(text).on_hover_text(format!("{name} ({key})")).clicked() {
        session.perform(action);
    }
}

/// Keys, each followed by what it does.
pub fn hints(pairs: &[(&str, &str)]) -> egui::text::LayoutJob {
    let mut job = egui::text::LayoutJob::default();
    let format = |color: Color32| egui::TextFormat::simple(egui::FontId::proportional(13.0), color);
    for (index, (key, effect)) in pairs.iter().enumerate() {
        job.append(key, if index == 0 { 0.0 } else { 14.0 }, format(theme::GOLD));
        job.append(effect, 4.0, format(theme::TEXT));
    }
    job
}

/// Floats something at an edge of the map, no wider than `width`. Clicks go through it to the map
/// unless it `takes_clicks`.
pub fn float(
    context: &Context,
    name: &str,
    at: Align2,
    takes_clicks: bool,
    width: f32,
    add: impl FnOnce(&mut Ui),
) {
    let map = context.available_rect().shrink(10.0);
    let area = Area::new(egui::Id::new(name)).pivot(at).fixed_pos(at.pos_in_rect(&map));
    area.interactable(takes_clicks).show(context, |ui| {
        ui.set_max_width(width.min(map.width()).max(50.0));
        add(ui);
    });
}

/// Claims a space that is drawn by hand and can be chosen, and paints its backing.
pub fn tile(ui: &mut Ui, size: egui::Vec2, is_chosen: bool, resting: Color32) -> Response {
    let response = ui.allocate_response(size, Sense::CLICK);
    let hovered = ui.visuals().widgets.hovered.bg_fill;
    let fill = if is_chosen {
        theme::CHOSEN
    } else if response.hovered() {
        hovered
    } else {
        resting
    };
    ui.painter().rect_filled(response.rect, 5, fill);
    response
}

pub fn text(
    painter: &egui::Painter,
    at: egui::Pos2,
    align: Align2,
    text: impl ToString,
    size: f32,
    color: Color32,
) -> Rect {
    painter.text(at, align, text, egui::FontId::proportional(size), color)
}

pub fn bar(ui: &mut Ui, width: f32, share: f32, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 10.0), Sense::hover());
    ui.painter().rect_filled(rect, 5, theme::WELL);
    ui.painter().rect_filled(rect.split_left_right_at_fraction(share.clamp(0.0, 1.0)).0, 5, color);
}

/// A drop-down list.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    id: &str,
    value: &mut T,
    options: &[T],
    name: impl Fn(T) -> &'static str,
) {
    egui::ComboBox::from_id_salt(id).selected_text(name(*value)).height(400.0).show_ui(ui, |ui| {
        for &option in options {
            ui.selectable_value(value, option, name(option));
        }
    });
}

/// One row of a two-column form.
pub fn field(ui: &mut Ui, label: &str, tip: &str, add: impl FnOnce(&mut Ui)) {
    let label = ui.label(faint(label));
    if !tip.is_empty() {
        label.on_hover_text(tip);
    }
    ui.horizontal(add);
    ui.end_row();
}

pub fn form(ui: &mut Ui, id: &str, add: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id).num_columns(2).spacing([10.0, 4.0]).show(ui, add);
}

pub fn name_box(ui: &mut Ui, name: &mut String) -> Response {
    ui.add(egui::TextEdit::singleline(name).desired_width(130.0).char_limit(200))
}

pub fn number<T: egui::emath::Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    per_point: f64,
) {
    // Showing a value must never change it.
    let drag = egui::DragValue::new(value).range(range).clamp_existing_to_range(false);
    ui.add(drag.speed(per_point).update_while_editing(false));
}
