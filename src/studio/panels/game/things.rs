//! The kinds of thing in the rules, and their triggers.

use egui::{Button, Ui};

use super::lists;
use super::triggers::TriggerList;
use crate::art;
use crate::editor::Named;
use crate::rules::{Color, Look, Owner, ThingKind};
use crate::studio::dialog::{Dialog, Wearer};
use crate::studio::panels::forms::{Forms, color};
use crate::studio::panels::stamps::gallery;
use crate::studio::panels::wardrobe;
use crate::studio::panels::widgets::{choice, field, form, section};
use crate::trigger::{Role, names};

#[derive(Default)]
pub struct Things {
    pub chosen: usize,
    triggers: TriggerList,
}

impl Things {
    pub fn show(&mut self, ui: &mut Ui, forms: &mut Forms<'_>) {
        let rules = forms.rules.clone();
        let all = Vec::from_iter((0..rules.things().len()).map(Owner::Thing));
        self.chosen = self.chosen.min(all.len().saturating_sub(1));
        if let Some(Owner::Thing(index)) =
            gallery(ui, &rules, &all, |it| it == Owner::Thing(self.chosen))
        {
            *self = Self { chosen: index, ..Self::default() };
        }
        let index = self.chosen;
        let owner = Owner::Thing(self.chosen);
        ui.add_enabled_ui(!forms.is_locked, |ui| {
            ui.horizontal(|ui| {
                if ui.button("+ thing").clicked() {
                    let name = names::unused("thing", |name| {
                        forms.vocabulary().meaning(Role::Who, name).is_some()
                    });
                    forms.change(|_, rules| {
                        rules.things.push(ThingKind { name, ..ThingKind::default() })
                    });
                    self.chosen = all.len();
                }
                if ui.add_enabled(!all.is_empty(), Button::new("Remove…")).clicked() {
                    forms.desk.dialog = Some(Dialog::RemoveKind(owner));
                }
            });
        });
        if let Some(stored) = rules.things().get(index) {
            let rows = |ui: &mut Ui, forms: &mut Forms<'_>, thing: &mut ThingKind| {
                form(ui, "thing", |ui| fields(ui, forms, owner, thing))
            };
            forms.edit(ui, owner, stored, rows, |_, rules, thing| rules.things[index] = thing);
            section(ui, "What each one does");
            self.triggers.show(ui, forms, Some(owner), &[]);
        }
        lists::counters(ui, forms, true);
    }
}

fn fields(ui: &mut Ui, forms: &mut Forms<'_>, owner: Owner, thing: &mut ThingKind) {
    field(ui, "Name", "", |ui| forms.name(ui, Named::Kind(owner), 130.0));
    field(ui, "Look", "", |ui| {
        let (mut look, tint) = art::thing_look(Some(thing));
        thing.color = color(ui, tint).map(Color).or(thing.color);
        choice(ui, "look", &mut look, Look::ALL, <&str>::from);
        thing.look = Some(look).filter(|&look| look != thing.look()).or(thing.look);
    });
    wardrobe::sprite(ui, forms.desk, &mut thing.sprite, Wearer::Sprite(owner));
    field(ui, "Solid", "", |ui| drop(ui.checkbox(&mut thing.solid, "no unit enters its cell")));
    field(ui, "Blocks", "", |ui| drop(ui.checkbox(&mut thing.blocks, "sight, blows and shots")));
}
