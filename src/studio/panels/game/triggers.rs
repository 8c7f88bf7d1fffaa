//! The triggers of a level or of a kind.

use egui::{Button, Ui};

use super::key_rows::tip_of;

use super::rule_cards::{Cards, Summary, rearranging_buttons};
use super::writer::{Pronouns, Writer};
use crate::editor::Subject;

use crate::studio::dialog::Owner;
use crate::studio::panels::forms::Forms;
use crate::studio::panels::theme;
use crate::studio::panels::widgets::faint;
use crate::trigger::{Clause, DoList, Form, Slot, Trigger, parse_sentence};

#[derive(Default)]
pub struct TriggerList {
    cards: Cards,
}

impl TriggerList {
    pub fn open(&mut self, index: usize) {
        self.cards.open(index);
    }

    pub fn show(&mut self, ui: &mut Ui, forms: &mut Forms<'_>, owner: Owner) {
        let level = forms.level.clone();
        let rules = forms.rules.clone();
        let triggers = owner.triggers(&level, rules.data());
        for index in self.cards.page(ui, triggers.len()) {
            self.cards.card(ui, index, |ui, cards, is_open| {
                if is_open && !forms.is_locked {
                    show_open(ui, forms, cards, owner, index, &triggers[index]);
                } else {
                    ui.label(summary_of(&triggers[index]).0);
                }
                if owner == Owner::Level {
                    forms.show_problems(ui, Subject::Trigger(index));
                }
            });
        }
        if triggers.is_empty() && owner == Owner::Level {
            ui.label(faint(
                "A trigger does something when something happens: when player enters cellar, spawn 3 imp at stairs.",
            ));
        }
        if ui.add_enabled(!forms.is_locked, Button::new("+ trigger")).clicked() {
            let when = if owner == Owner::Level { "start" } else { "player touches this" };
            let trigger = Trigger {
                when: parse_sentence(Clause::When, when).ok(),
                actions: DoList(parse_sentence(Clause::Do, "say Hello!").into_iter().collect()),
                ..Trigger::default()
            };
            forms.change(|level, rules| owner.triggers_mut(level, rules).push(trigger));
            self.cards.open(triggers.len());
        }
    }
}

fn pronouns_in(trigger: &Trigger, owner: Owner) -> Pronouns {
    let form = trigger.when.as_ref().map(|when| when.form);
    Pronouns {
        owner: owner.kind(),
        has_it: form.is_some_and(|form| form.slots().any(|slot| slot == Slot::Who)),
        has_target: form == Some(Form::Bumps),
        has_damage: form == Some(Form::BeforeHit),
    }
}

fn show_open(
    ui: &mut Ui,
    forms: &mut Forms<'_>,
    cards: &mut Cards,
    owner: Owner,
    index: usize,
    stored: &Trigger,
) {
    let mut rearrangement = None;
    let rows = |ui: &mut Ui, forms: &mut Forms<'_>, trigger: &mut Trigger| {
        let mut writer = Writer::new(&mut cards.typing, forms, pronouns_in(stored, owner));
        let mut when = Vec::from_iter(trigger.when.take());
        let has_else = !trigger.conditions.is_empty() || !trigger.otherwise.is_empty();
        let mut lists = vec![
            ("when", Clause::When, &mut when),
            ("if", Clause::If, &mut trigger.conditions),
            ("do", Clause::Do, &mut trigger.actions),
        ];
        if has_else {
            lists.push(("else", Clause::Do, &mut trigger.otherwise));
        }
        for (key, clause, list) in &mut lists {
            writer.sentences(ui, key, *clause, list);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (key, clause, list) in lists {
                writer.adder(ui, key, clause, list);
            }
            if owner == Owner::Level {
                ui.checkbox(&mut trigger.repeat, "repeat")
                    .on_hover_text(tip_of::<Trigger>("repeat"));
            }
            rearrangement = rearranging_buttons(ui, index);
        });
        trigger.when = when.pop();
        writer.finish(forms);
    };
    forms.edit(ui, (owner, index), stored, rows, |level, rules, new| {
        owner.triggers_mut(level, rules)[index] = new;
    });
    if let Some(how) = rearrangement {
        forms.change(|level, rules| cards.rearrange(how, owner.triggers_mut(level, rules), index));
    }
}

fn summary_of(trigger: &Trigger) -> Summary {
    let mut summary = Summary::default();
    summary.sentences("when", trigger.when.as_slice());
    summary.sentences("if", &trigger.conditions);
    summary.sentences("do", &trigger.actions);
    summary.sentences("else", &trigger.otherwise);
    if summary.0.is_empty() {
        summary.line("", "nothing", theme::FAINT);
    } else if trigger.repeat {
        summary.line("", "every time", theme::FAINT);
    }
    summary
}
