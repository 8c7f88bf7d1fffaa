//! The actions of a kind, or those of a team.

use egui::{Button, Ui};

use super::key_rows::{self, Row, tip_of};
use super::rule_cards::{Cards, Rearrangement, Summary, rearranging_buttons};
use super::writer::{Pronouns, Writer};
use crate::editor::Named;
use crate::studio::dialog::{IconOf, Owner};
use crate::studio::panels::forms::Forms;
use crate::studio::panels::widgets::toggles;
use crate::studio::panels::{art_fields, theme};
use crate::trigger::{
    Ability, Clause, DoList, MAX_ABILITIES, Role, Selector, Slot, parse_sentence,
};

#[derive(Default)]
pub struct AbilityList {
    cards: Cards,
}

impl AbilityList {
    pub fn show(&mut self, ui: &mut Ui, forms: &mut Forms<'_>, owner: Owner) {
        let level = forms.level.clone();
        let rules = forms.rules.clone();
        let abilities = owner.abilities(&level, rules.data());
        for (index, ability) in abilities.iter().enumerate() {
            self.cards.card(ui, index, |ui, cards, is_open| {
                if is_open && !forms.is_locked {
                    show_open(ui, forms, cards, owner, index, ability);
                } else {
                    ui.label(summary_of(ability).0);
                }
            });
        }
        let may_add = !forms.is_locked && abilities.len() < MAX_ABILITIES;
        let button = ui.add_enabled(may_add, Button::new("+ action"));
        if button
            .on_hover_text("Something that a player can choose to do, such as to heal or to leap")
            .clicked()
        {
            let ability = Ability {
                name: forms.unused_name("action", Role::Ability),
                actions: DoList(parse_sentence(Clause::Do, "say Done!").into_iter().collect()),
                ..Ability::default()
            };
            forms.change(|level, rules| owner.abilities_mut(level, rules).push(ability));
            self.cards.open(abilities.len());
        }
    }
}

fn show_open(
    ui: &mut Ui,
    forms: &mut Forms<'_>,
    cards: &mut Cards,
    owner: Owner,
    index: usize,
    stored: &Ability,
) {
    let named = match owner {
        Owner::Level => Named::Ability(index),
        Owner::Rules => Named::RulesAbility(index),
        Owner::Kind(kind) => Named::KindAbility(kind, index),
    };
    let mut rearrangement = None;
    let rows = |ui: &mut Ui, forms: &mut Forms<'_>, ability: &mut Ability| {
        ui.horizontal(|ui| {
            ui.colored_label(theme::GOLD, "name");
            forms.name(ui, named, 150.0);
            rearrangement = rearranging_buttons(ui, index);
        });
        let pronouns = Pronouns {
            owner: owner.kind(),
            has_it: ability.target.is_some() || ability.is_hidden,
            has_target: ability.target.is_some(),
            has_damage: false,
        };
        let mut writer = Writer::new(&mut cards.typing, forms, pronouns);
        show_sentences(ui, &mut writer, ability, owner);
        writer.finish(forms);
        key_rows::show(ui, ability, &["text"], |ui, key, ability| match key.name {
            "name" | "target" | "if" | "do" | "cooldown" => Row::Done,
            "icon" => key_rows::row(ui, key, |ui| {
                art_fields::icon(
                    ui,
                    forms.workspace,
                    &mut ability.icon,
                    IconOf::Ability(owner, index),
                );
            }),
            "price" => key_rows::amounts(ui, key, &mut ability.price, &forms.counter_names(), 1),
            "teams" if owner.kind().is_some() => Row::Done,
            "teams" => key_rows::row(ui, key, |ui| {
                ui.horizontal_wrapped(|ui| {
                    toggles(ui, &mut ability.teams, &forms.names(Role::Team))
                });
            }),
            _ => Row::Usual,
        });
    };
    forms.edit(ui, ("action", owner, index), stored, rows, |level, rules, new| {
        owner.abilities_mut(level, rules)[index] = new;
    });
    if let Some(how) = rearrangement {
        let name_of_copy = forms.unused_name(&stored.name, Role::Ability);
        forms.change(|level, rules| {
            let list = owner.abilities_mut(level, rules);
            cards.rearrange(how, list, index);
            if let Rearrangement::Copy = how {
                list[index + 1].name = name_of_copy;
            }
        });
    }
}

fn show_sentences(ui: &mut Ui, writer: &mut Writer<'_>, ability: &mut Ability, owner: Owner) {
    writer.phrase(ui, "target", Slot::Place, &mut ability.target);
    writer.sentences(ui, "if", Clause::If, &mut ability.conditions);
    writer.sentences(ui, "do", Clause::Do, &mut ability.actions);
    writer.phrase(ui, "cooldown", Slot::Time, &mut ability.cooldown);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let had_target = ability.target.is_some();
        writer.phrase_adder(
            ui,
            "target",
            tip_of::<Ability>("target"),
            Slot::Place,
            &mut ability.target,
        );
        if !had_target && ability.target.is_some() {
            let beside_it = Selector::Beside(Box::new(Selector::This));
            ability.target =
                Some(if owner.kind().is_some() { beside_it } else { Selector::named("anywhere") });
        }
        writer.adder(ui, "if", Clause::If, &mut ability.conditions);
        writer.adder(ui, "do", Clause::Do, &mut ability.actions);
        writer.phrase_adder(
            ui,
            "cooldown",
            tip_of::<Ability>("cooldown"),
            Slot::Time,
            &mut ability.cooldown,
        );
    });
}

fn summary_of(ability: &Ability) -> Summary {
    let mut summary = Summary::default();
    summary.line("action", &ability.name, theme::TEXT);
    if let Some(target) = &ability.target {
        summary.line("target", &target.to_string(), theme::TEXT);
    }
    summary.sentences("if", &ability.conditions);
    summary.sentences("do", &ability.actions);
    summary
}
