//! A form for any table of a file, with a row for each key. Its name, tip and range are the key's own.
//!
//! So a new key that holds a number, a word or a text gets its row with no change here. A list or a
//! table needs a row of its own from whoever shows the form.

use egui::{Button, Ui};

use crate::schema::{Color, Field, Key, Table};
use crate::studio::panels::forms::{color, text};
use crate::studio::panels::widgets::{choice, faint, field, form, number, toggles};
use crate::trigger::{Price, names};

const MOST_NUMBER: f64 = 1e9;
pub const TEXT_WIDTH: f32 = 170.0;

/// What became of a key that was offered to the owner of a form.
#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    /// It is to get the row that its type has.
    Usual,
    /// It has been given a row of its own, or has its place elsewhere.
    Done,
}

pub fn tip_of<T: Table>(name: &str) -> &'static str {
    Key::find(T::KEYS, name).map_or("", Key::tip)
}

/// A row under a key's name and tip.
pub fn row(ui: &mut Ui, key: &Key, add: impl FnOnce(&mut Ui)) -> Row {
    field(ui, &names::capitalized(&key.name.replace('_', " ")), key.tip(), add);
    Row::Done
}

/// The `common` keys are always shown. Any other is behind "More", while it holds its default.
/// `own_row` is offered each key first.
pub fn show<T: Table>(
    ui: &mut Ui,
    table: &mut T,
    common: &[&str],
    mut own_row: impl FnMut(&mut Ui, &'static Key, &mut T) -> Row,
) {
    let id = ui.id().with(T::KEY_NAMES);
    let shows_all: bool = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let is_changed = table.changed();
    // A row that is being dragged past its default must not vanish.
    let mut on_show: Vec<bool> = ui.data(|data| data.get_temp(id)).unwrap_or(is_changed.clone());
    form(ui, id, |ui| {
        for (index, key) in T::KEYS.iter().enumerate() {
            on_show[index] |= is_changed[index] || common.contains(&key.name);
            if (on_show[index] || shows_all) && own_row(ui, key, table) == Row::Usual {
                let (_, value) = table.fields().swap_remove(index);
                debug_assert!(!matches!(value, Field::Other), "`{}` has no row", key.name);
                row(ui, key, |ui| control(ui, key, value));
            }
        }
    });
    if on_show.contains(&false) {
        let title = if shows_all { "⏶ Less" } else { "⏷ More" };
        if ui.add(Button::new(faint(title)).frame(false)).clicked() {
            ui.data_mut(|data| data.insert_temp(id, !shows_all));
        }
    }
    ui.data_mut(|data| data.insert_temp(id, on_show));
}

fn control(ui: &mut Ui, key: &Key, value: Field<'_>) {
    let (least, most) = key.range.unwrap_or((-MOST_NUMBER, MOST_NUMBER));
    match value {
        Field::Whole(whole) => number(ui, whole, least.max(0.0) as u32..=most as u32, 0.2),
        Field::Signed(signed) => number(ui, signed, least as i64..=most as i64, 0.2),
        Field::Number(own) => number(ui, own, least..=most, drag_speed(most)),
        Field::Flag(flag) => drop(ui.checkbox(flag, "")),
        Field::Text(own) => drop(text(ui, key.name, own, TEXT_WIDTH, "")),
        Field::Word(word) => {
            let mut chosen = word.word();
            choice(ui, key.name, &mut chosen, &word.words(), |word| word);
            word.set_word(chosen);
        }
        Field::Color(own) => {
            if let Some(new) = ui.push_id(key.name, |ui| color(ui, own.0)).inner {
                *own = Color(new);
            }
        }
        Field::Pair(pair) => {
            number(ui, &mut pair.x, least..=most, drag_speed(most));
            number(ui, &mut pair.y, least..=most, drag_speed(most));
        }
        Field::Other => {}
    }
}

/// Lengths are small numbers, and are set finely.
fn drag_speed(most: f64) -> f64 {
    if most <= 16.0 { 0.01 } else { 0.2 }
}

/// A tick for whether there is a table, as for a dodge. Its keys then get rows below.
pub fn optional_table<T: Table>(ui: &mut Ui, key: &Key, own: &mut Option<T>) -> Row {
    row(ui, key, |ui| {
        let mut is_there = own.is_some();
        if ui.checkbox(&mut is_there, "").changed() {
            *own = is_there.then(T::default);
        }
    });
    if let Some(table) = own {
        inner_rows(ui, table);
    }
    Row::Done
}

/// The keys of a table inside another, as rows of the outer one's form.
pub fn inner_rows(ui: &mut Ui, table: &mut impl Table) -> Row {
    for (key, value) in table.fields() {
        field(ui, &format!("   {}", key.name.replace('_', " ")), key.tip(), |ui| {
            control(ui, key, value)
        });
    }
    Row::Done
}

/// A number for each of some names, as in a price. One that is switched on starts at `usual`.
pub fn amounts(ui: &mut Ui, key: &Key, own: &mut Price, names: &[String], usual: u32) -> Row {
    let most = key.range.map_or(MOST_NUMBER, |(_, most)| most) as u32;
    row(ui, key, |ui| {
        ui.vertical(|ui| {
            let mut chosen: Vec<String> = own.keys().cloned().collect();
            ui.horizontal_wrapped(|ui| toggles(ui, &mut chosen, names));
            own.retain(|name, _| chosen.contains(name));
            for name in chosen {
                ui.horizontal(|ui| {
                    number(ui, own.entry(name.clone()).or_insert(usual), 0..=most, 0.2);
                    ui.label(faint(name));
                });
            }
            if names.is_empty() && own.is_empty() {
                ui.label(faint("The game has no counter yet.").small());
            }
        });
    })
}
