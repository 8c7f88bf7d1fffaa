//! The kinds of thing in the rules, and their triggers.

use egui::{Button, Ui};

use super::abilities::AbilityList;
use super::counters;
use super::key_rows::{self, Row};
use super::triggers::TriggerList;
use crate::art;
use crate::editor::{Named, Subject};
use crate::rules::{KindId, Look, ThingKind};
use crate::schema::{Color, Table};
use crate::studio::dialog::{ArtSlot, Dialog, Owner};
use crate::studio::panels::art_fields;
use crate::studio::panels::forms::{Forms, color};
use crate::studio::panels::stamps::gallery;
use crate::studio::panels::widgets::{choice, section};
use crate::trigger::Role;

#[derive(Default)]
pub struct ThingsTab {
    chosen: usize,
    triggers: TriggerList,
    abilities: AbilityList,
}

impl ThingsTab {
    pub fn showing(chosen: usize) -> Self {
        Self { chosen, ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, forms: &mut Forms<'_>) {
        let rules = forms.rules.clone();
        let all: Vec<KindId> = (0..rules.things().len()).map(KindId::Thing).collect();
        self.chosen = self.chosen.min(all.len().saturating_sub(1));
        if let Some(KindId::Thing(index)) =
            gallery(ui, &rules, &all, |kind| kind == KindId::Thing(self.chosen))
        {
            *self = Self::showing(index);
        }
        let index = self.chosen;
        let kind = KindId::Thing(index);
        ui.horizontal(|ui| {
            if ui.add_enabled(!forms.is_locked, Button::new("+ thing")).clicked() {
                let thing = ThingKind {
                    name: forms.unused_name("thing", Role::Who),
                    ..ThingKind::default()
                };
                forms.change(|_, rules| rules.things.push(thing));
                *self = Self::showing(all.len());
            }
            if ui.add_enabled(!forms.is_locked && !all.is_empty(), Button::new("Remove…")).clicked()
            {
                forms.workspace.dialog = Some(Dialog::RemoveKind(kind));
            }
        });
        let Some(stored) = rules.things().get(index) else { return };
        let rows = |ui: &mut Ui, forms: &mut Forms<'_>, thing: &mut ThingKind| {
            show_keys(ui, forms, kind, thing)
        };
        forms.edit(ui, kind, stored, rows, |_, rules, thing| rules.things[index] = thing);
        section(ui, "What each one does");
        self.triggers.show(ui, forms, Owner::Kind(kind));
        section(ui, "Counters that each one has");
        counters::show(ui, forms, Owner::Kind(kind));
        section(ui, "Actions that its triggers can offer");
        self.abilities.show(ui, forms, Owner::Kind(kind));
        // Last, so that no row moves under the pointer when a problem comes or goes.
        forms.show_problems(ui, Subject::Kind(kind));
    }
}

fn show_keys(ui: &mut Ui, forms: &mut Forms<'_>, kind: KindId, thing: &mut ThingKind) {
    key_rows::show(ui, thing, ThingKind::KEY_NAMES, |ui, key, thing| {
        let (mut look, tint) = art::thing_look(Some(thing));
        match key.name {
            "name" => {
                key_rows::row(ui, key, |ui| forms.name(ui, Named::Kind(kind), key_rows::TEXT_WIDTH))
            }
            "look" => key_rows::row(ui, key, |ui| {
                choice(ui, "look", &mut look, Look::ALL, <&str>::from);
                if look != thing.look() {
                    thing.look = Some(look);
                }
            }),
            "color" => key_rows::row(ui, key, |ui| {
                thing.color = color(ui, tint).map(Color).or(thing.color)
            }),
            "sprite" => {
                art_fields::sprite(ui, forms.workspace, &mut thing.sprite, ArtSlot::Sprite(kind));
                Row::Done
            }
            "counters" | "action" | "trigger" => Row::Done,
            _ => Row::Usual,
        }
    });
}
