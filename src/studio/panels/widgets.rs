//! Small parts that several panels use.

use std::hash::Hash;

use egui::{Align2, Area, Button, Color32, Context, Id, Rect, Response, RichText, Sense, Ui};

use super::theme;
use crate::studio::actions::Action;
use crate::trigger::names;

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
pub fn action_button(ui: &mut Ui, actions: &mut Vec<Action>, text: &str, action: Action) {
    let (name, key) = action.label();
    if ui.button(text).on_hover_text(format!("{name} ({key})")).clicked() {
        actions.push(action);
    }
}

/// Returns whether it was clicked.
pub fn small_button(ui: &mut Ui, text: &str, tip: &str) -> bool {
    ui.add(Button::new(faint(text)).frame(false).min_size(egui::Vec2::splat(18.0)))
        .on_hover_text(tip)
        .clicked()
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

/// Floats something at an edge of the map, no wider than `width`. No click goes through it.
pub fn float(context: &Context, name: &str, at: Align2, width: f32, add: impl FnOnce(&mut Ui)) {
    let map = context.available_rect().shrink(10.0);
    Area::new(Id::new(name)).pivot(at).fixed_pos(at.pos_in_rect(&map)).show(context, |ui| {
        ui.set_max_width(width.min(map.width()).max(50.0));
        add(ui);
    });
}

/// Claims a space that is drawn by hand and can be chosen, and paints its backing.
pub fn tile(ui: &mut Ui, size: egui::Vec2, is_chosen: bool, resting: Color32) -> Response {
    let response = ui.allocate_response(size, Sense::CLICK);
    let unchosen = if response.hovered() { ui.visuals().widgets.hovered.bg_fill } else { resting };
    ui.painter().rect_filled(response.rect, 5, if is_chosen { theme::CHOSEN } else { unchosen });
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

/// A drop-down list.
pub fn choice<T: Clone + PartialEq, S: Into<egui::WidgetText>>(
    ui: &mut Ui,
    id: impl Hash,
    value: &mut T,
    options: &[T],
    name: impl Fn(T) -> S,
) {
    egui::ComboBox::from_id_salt(id).selected_text(name(value.clone())).height(400.0).show_ui(
        ui,
        |ui| {
            for option in options {
                ui.selectable_value(value, option.clone(), name(option.clone()));
            }
        },
    );
}

/// Buttons side by side, of which one is down.
pub fn one_of<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for &(option, name) in options {
        if ui.add(Button::new(name).selected(*value == option)).clicked() {
            *value = option;
        }
    }
}

/// A button for each name that could be in a list. One that is there but unknown gets one too.
pub fn toggles(ui: &mut Ui, list: &mut Vec<String>, known: &[String]) {
    let mut all = known.to_vec();
    all.extend(
        list.iter().filter(|name| !known.iter().any(|other| names::same(name, other))).cloned(),
    );
    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
    for name in all {
        let is_in = list.iter().any(|other| names::same(other, &name));
        if ui
            .add(Button::new(&name).selected(is_in).wrap_mode(egui::TextWrapMode::Extend))
            .clicked()
        {
            list.retain(|other| !names::same(other, &name));
            if !is_in {
                list.push(name);
            }
        }
    }
}

/// A button that shows or hides more of a row. Returns whether that is on show.
pub fn fold_button(ui: &mut Ui, tip: &str) -> bool {
    let id = ui.id().with("is unfolded");
    let mut is_unfolded: bool = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    if small_button(ui, if is_unfolded { "⏶" } else { "⏷" }, tip) {
        is_unfolded = !is_unfolded;
        ui.data_mut(|data| data.insert_temp(id, is_unfolded));
    }
    is_unfolded
}

/// Showing a colour must never change it, which the picker's round trip through hue could.
pub fn swatch(ui: &mut Ui, shown: [u8; 3]) -> Option<[u8; 3]> {
    let mut color = shown;
    ui.color_edit_button_srgb(&mut color).changed().then_some(color)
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

pub fn form(ui: &mut Ui, id: impl Hash, add: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id).num_columns(2).spacing([10.0, 4.0]).show(ui, add);
}

pub fn number<T: egui::emath::Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    per_point: f64,
) {
    // Showing a value must never change it.
    let drag = egui::DragValue::new(value).range(range).clamp_existing_to_range(false);
    let finite =
        |text: &str| text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite());
    ui.add(drag.speed(per_point).update_while_editing(false).custom_parser(finite));
}
