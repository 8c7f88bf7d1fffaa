//! The counters of a level, of the rules or of a kind.

use egui::{Button, Ui};

use super::key_rows::{self, Row};
use crate::editor::Named;
use crate::studio::dialog::{IconOf, Owner};
use crate::studio::panels::art_fields;
use crate::studio::panels::forms::{Forms, MOST_ROWS};
use crate::studio::panels::widgets::{faint, fold_button, number, small_button};
use crate::trigger::{Counter, Role};

const MOST: i64 = 1_000_000_000;

pub fn show(ui: &mut Ui, forms: &mut Forms<'_>, owner: Owner) {
    let counters = owner.counters(&forms.level, forms.rules.data()).to_vec();
    for (index, stored) in counters.iter().enumerate().take(MOST_ROWS) {
        let mut is_removed = false;
        let rows = |ui: &mut Ui, forms: &mut Forms<'_>, counter: &mut Counter| {
            is_removed = show_one(ui, forms, owner, index, counter);
        };
        forms.edit(ui, ("counter", owner, index), stored, rows, |level, rules, new| {
            owner.counters_mut(level, rules)[index] = new;
        });
        if is_removed {
            forms.change(|level, rules| drop(owner.counters_mut(level, rules).remove(index)));
            return;
        }
    }
    if ui.add_enabled(!forms.is_locked, Button::new("+ counter")).clicked() {
        let counter = Counter::new(forms.unused_name("counter", Role::Counter));
        forms.change(|level, rules| owner.counters_mut(level, rules).push(counter));
    }
}

/// Returns whether it is to be removed.
fn show_one(
    ui: &mut Ui,
    forms: &mut Forms<'_>,
    owner: Owner,
    index: usize,
    counter: &mut Counter,
) -> bool {
    let named = match owner {
        Owner::Level => Named::Counter(index),
        Owner::Rules => Named::RulesCounter(index),
        Owner::Kind(kind) => Named::KindCounter(kind, index),
    };
    let mut is_unfolded = false;
    let mut is_removed = false;
    ui.horizontal(|ui| {
        forms.name(ui, named, 110.0);
        ui.label(faint("from"));
        number(ui, &mut counter.start, -MOST..=MOST, 0.2);
        ui.checkbox(&mut counter.show, "shown");
        is_unfolded = fold_button(ui, "Its limits and its icon");
        is_removed = small_button(ui, "✖", "Remove it");
    });
    if is_unfolded {
        ui.indent("more", |ui| {
            key_rows::show(
                ui,
                counter,
                &["name", "start", "show", "per", "least", "most", "icon"],
                |ui, key, counter| match key.name {
                    "name" | "start" | "show" => Row::Done,
                    "per" if owner.kind().is_some() => Row::Done,
                    "least" => key_rows::row(ui, key, |ui| {
                        limit(ui, &mut counter.least, counter.start.min(0))
                    }),
                    "most" => key_rows::row(ui, key, |ui| {
                        limit(ui, &mut counter.most, counter.start.max(10))
                    }),
                    "icon" => key_rows::row(ui, key, |ui| {
                        art_fields::icon(
                            ui,
                            forms.workspace,
                            &mut counter.icon,
                            IconOf::Counter(owner, index),
                        );
                    }),
                    _ => Row::Usual,
                },
            );
        });
    }
    is_removed
}

fn limit(ui: &mut Ui, own: &mut Option<i64>, usual: i64) {
    let mut is_there = own.is_some();
    if ui.checkbox(&mut is_there, "").changed() {
        *own = is_there.then_some(usual);
    }
    if let Some(limit) = own {
        number(ui, limit, -MOST..=MOST, 0.2);
    }
}
