//! The kinds of unit in the rules, each with its attacks, hit boxes and triggers.

use egui::{Button, Ui};

use super::kind_fields;
use super::stage::{Part, Stage};
use super::triggers::TriggerList;
use crate::editor::{self, Named};
use crate::rules::{Attack, HitBox, Kind, Owner};
use crate::studio::dialog::{Dialog, Wearer};
use crate::studio::panels::forms::Forms;
use crate::studio::panels::stamps::gallery;
use crate::studio::panels::wardrobe;
use crate::studio::panels::widgets::{faint, field, form, section};
use crate::trigger::names;

#[derive(Default)]
pub struct Kinds {
    pub chosen: usize,
    part: Part,
    stage: Stage,
    triggers: TriggerList,
}

impl Kinds {
    pub fn show(&mut self, ui: &mut Ui, forms: &mut Forms<'_>) {
        let rules = forms.rules.clone();
        let all = Vec::from_iter((0..rules.kinds().len()).map(Owner::Kind));
        self.chosen = self.chosen.min(all.len().saturating_sub(1));
        if let Some(Owner::Kind(index)) =
            gallery(ui, &rules, &all, |it| it == Owner::Kind(self.chosen))
        {
            *self = Self { chosen: index, ..Self::default() };
        }
        let index = self.chosen;
        let owner = Owner::Kind(self.chosen);
        ui.horizontal(|ui| {
            if ui
                .add_enabled(!forms.is_locked, Button::new("+ kind"))
                .on_hover_text("Add a copy of this kind")
                .clicked()
            {
                forms.change(|level, rules| editor::add_kind(level, rules, index));
                *self = Self { chosen: all.len(), ..Self::default() };
            }
            if ui.add_enabled(!forms.is_locked && !all.is_empty(), Button::new("Remove…")).clicked()
            {
                forms.desk.dialog = Some(Dialog::RemoveKind(owner));
            }
        });
        let Some(stored) = rules.kinds().get(index).filter(|_| index == self.chosen) else {
            return;
        };
        wardrobe::offer(ui, ui.clip_rect(), Wearer::Sprite(owner));
        self.show_parts(ui, forms, stored);
        self.stage.show(ui, stored, self.part);
        let part = self.part;
        let rows = |ui: &mut Ui, forms: &mut Forms<'_>, kind: &mut Kind| {
            fields(ui, forms, owner, part, kind)
        };
        forms.edit(ui, (owner, part), stored, rows, |_, rules, kind| rules.kinds[index] = kind);
        if part == Part::Kind {
            section(ui, "What each one does");
            self.triggers.show(ui, forms, Some(owner), &[]);
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, forms: &mut Forms<'_>, kind: &Kind) {
        let index = self.chosen;
        ui.selectable_value(&mut self.part, Part::Kind, egui::RichText::new(&kind.name).heading());
        if let Some(name) = self.tabs(
            ui,
            ("Attacks", "attack"),
            kind.attacks.iter().map(|it| &*it.name).collect(),
            Part::Attack,
        ) {
            let like = kind.attacks.last().cloned().unwrap_or_else(Attack::example);
            forms.change(|_, rules| rules.kinds[index].attacks.push(Attack { name, ..like }));
        }
        if let Some(name) = self.tabs(
            ui,
            ("Hit boxes", "box"),
            kind.hit_boxes.iter().map(|it| &*it.name).collect(),
            Part::HitBox,
        ) {
            let like = kind.hit_boxes.first().cloned().unwrap_or_else(|| HitBox::circle("", 0.5));
            forms.change(|_, rules| rules.kinds[index].hit_boxes.push(HitBox { name, ..like }));
        }
    }

    /// Returns a name that is free, if one more is wanted.
    fn tabs(
        &mut self,
        ui: &mut Ui,
        (title, stem): (&str, &str),
        names: Vec<&str>,
        part: fn(usize) -> Part,
    ) -> Option<String> {
        if self.part == part(names.len()) {
            self.part = Part::Kind;
        }
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.label(faint(title));
            for (index, name) in names.iter().enumerate() {
                if ui.add(Button::new(*name).selected(self.part == part(index))).clicked() {
                    self.part = part(index);
                }
            }
            ui.button("+").on_hover_text("Add one").clicked()
        });
        self.part = if row.inner { part(names.len()) } else { self.part };
        row.inner.then(|| names::unused(stem, |name| names.iter().any(|it| names::same(it, name))))
    }
}

fn fields(ui: &mut Ui, forms: &mut Forms<'_>, owner: Owner, part: Part, kind: &mut Kind) {
    let (rules, Owner::Kind(number)) = (forms.rules.clone(), owner) else { return };
    match part {
        Part::Kind => form(ui, "kind", |ui| {
            field(ui, "Name", "", |ui| forms.name(ui, Named::Kind(owner), 130.0));
            kind_fields::kind(ui, kind, &forms.vocabulary());
            wardrobe::sprite(ui, forms.desk, &mut kind.sprite, Wearer::Sprite(owner));
            wardrobe::sound(
                ui,
                forms.desk,
                "When hurt",
                &mut kind.sounds.hurt,
                Wearer::Hurt(number),
            );
            wardrobe::sound(
                ui,
                forms.desk,
                "As it falls",
                &mut kind.sounds.die,
                Wearer::Die(number),
            );
            wardrobe::sound(
                ui,
                forms.desk,
                "On alert",
                &mut kind.sounds.alert,
                Wearer::Alert(number),
            );
        }),
        Part::Attack(index) if index < kind.attacks.len() => {
            form(ui, "attack", |ui| {
                let attack = &mut kind.attacks[index];
                kind_fields::attack(ui, attack, &rules.data().layers);
                wardrobe::sound(
                    ui,
                    forms.desk,
                    "Sound",
                    &mut attack.sound,
                    Wearer::AttackSound(number, index),
                );
                if attack.shot.is_some() {
                    wardrobe::sprite(
                        ui,
                        forms.desk,
                        &mut attack.sprite,
                        Wearer::Shot(number, index),
                    );
                }
            });
            if ui.button("Remove this attack").clicked() {
                kind.attacks.remove(index);
            }
        }
        Part::HitBox(index) if index < kind.hit_boxes.len() => {
            form(ui, "hit box", |ui| {
                kind_fields::hit_box(ui, &mut kind.hit_boxes[index], rules.data())
            });
            if ui.button("Remove this hit box").clicked() {
                kind.hit_boxes.remove(index);
            }
        }
        Part::Attack(_) | Part::HitBox(_) => {}
    }
}
