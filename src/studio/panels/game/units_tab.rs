//! The kinds of unit in the rules, each with its attacks, hit boxes, actions and triggers.

use egui::{Button, Ui};

use super::abilities::AbilityList;
use super::key_rows::{self, Row};
use super::shape_preview::{KindPart, ShapePreview};
use super::triggers::TriggerList;
use super::typing::Typing;
use super::{attack_form, counters};
use crate::editor::{self, Named, Subject};
use crate::rules::{Attack, HitBox, Kind, KindId};
use crate::studio::dialog::{ArtSlot, Dialog, Owner};
use crate::studio::panels::art_fields;
use crate::studio::panels::forms::Forms;
use crate::studio::panels::stamps::gallery;
use crate::studio::panels::widgets::{faint, field, section};
use crate::trigger::{Role, names};

const COMMON_KEYS: [&str; 8] =
    ["name", "health", "speed", "look", "color", "sprite", "fight", "move_points"];
/// What a terrain costs a kind when it is first given a cost of its own. Grass costs this.
const USUAL_COST: u32 = 3;

#[derive(Default)]
pub struct UnitsTab {
    chosen: usize,
    part: KindPart,
    preview: ShapePreview,
    typing: Typing,
    triggers: TriggerList,
    abilities: AbilityList,
}

impl UnitsTab {
    pub fn showing(chosen: usize) -> Self {
        Self { chosen, ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, forms: &mut Forms<'_>) {
        let rules = forms.rules.clone();
        self.show_gallery(ui, forms);
        let index = self.chosen;
        let id = KindId::Unit(index);
        let Some(stored) = rules.kinds().get(index) else { return };
        art_fields::offer(ui, ui.clip_rect(), ArtSlot::Sprite(id));
        self.show_parts(ui, forms, stored);
        self.preview.show(ui, stored, self.part);

        let part = self.part;
        let rows =
            |ui: &mut Ui, forms: &mut Forms<'_>, kind: &mut Kind| self.show_part(ui, forms, kind);
        forms.edit(ui, (id, part), stored, rows, |_, rules, kind| rules.kinds[index] = kind);
        if part == KindPart::Kind {
            section(ui, "Its actions");
            self.abilities.show(ui, forms, Owner::Kind(id));
            section(ui, "What each one does by itself");
            self.triggers.show(ui, forms, Owner::Kind(id));
            section(ui, "Counters that each one has");
            counters::show(ui, forms, Owner::Kind(id));
        }
        // Last, so that no row moves under the pointer when a problem comes or goes.
        forms.show_problems(ui, Subject::Kind(id));
    }

    fn show_gallery(&mut self, ui: &mut Ui, forms: &mut Forms<'_>) {
        let all: Vec<KindId> = (0..forms.rules.kinds().len()).map(KindId::Unit).collect();
        self.chosen = self.chosen.min(all.len().saturating_sub(1));
        if let Some(KindId::Unit(index)) =
            gallery(ui, &forms.rules, &all, |kind| kind == KindId::Unit(self.chosen))
        {
            *self = Self::showing(index);
        }
        ui.horizontal(|ui| {
            let add = ui.add_enabled(!forms.is_locked, Button::new("+ kind"));
            if add.on_hover_text("Add a copy of this kind").clicked()
                && forms.change(|level, rules| editor::add_kind(level, rules, self.chosen))
            {
                *self = Self::showing(all.len());
            }
            if ui.add_enabled(!forms.is_locked && !all.is_empty(), Button::new("Remove…")).clicked()
            {
                forms.workspace.dialog = Some(Dialog::RemoveKind(KindId::Unit(self.chosen)));
            }
        });
    }

    fn show_parts(&mut self, ui: &mut Ui, forms: &mut Forms<'_>, kind: &Kind) {
        let index = self.chosen;
        ui.selectable_value(
            &mut self.part,
            KindPart::Kind,
            egui::RichText::new(&kind.name).heading(),
        );

        let attacks: Vec<&str> = kind.attacks.iter().map(|attack| attack.name.as_str()).collect();
        if self.show_buttons(ui, "Attacks", &attacks, KindPart::Attack) {
            let model = kind.attacks.last().cloned().unwrap_or_else(Attack::example);
            let attack = Attack { name: forms.unused_name("attack", Role::Ability), ..model };
            forms.change(|_, rules| rules.kinds[index].attacks.push(attack));
        }

        let boxes: Vec<&str> = kind.hit_boxes.iter().map(|hit_box| hit_box.name.as_str()).collect();
        if self.show_buttons(ui, "Hit boxes", &boxes, KindPart::HitBox) {
            let model = kind.hit_boxes.first().cloned().unwrap_or_else(|| HitBox::circle("", 0.5));
            let name =
                names::unused("box", |name| boxes.iter().any(|other| names::same(other, name)));
            forms.change(|_, rules| rules.kinds[index].hit_boxes.push(HitBox { name, ..model }));
        }
    }

    /// Returns whether one more is wanted.
    fn show_buttons(
        &mut self,
        ui: &mut Ui,
        title: &str,
        names: &[&str],
        part_at: fn(usize) -> KindPart,
    ) -> bool {
        let past_the_last = part_at(names.len());
        if self.part == past_the_last {
            self.part = KindPart::Kind;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.label(faint(title));
            for (index, name) in names.iter().enumerate() {
                if ui.add(Button::new(*name).selected(self.part == part_at(index))).clicked() {
                    self.part = part_at(index);
                }
            }
            if ui.button("+").on_hover_text("Add one").clicked() {
                self.part = past_the_last;
            }
        });
        self.part == past_the_last
    }

    fn show_part(&mut self, ui: &mut Ui, forms: &mut Forms<'_>, kind: &mut Kind) {
        match self.part {
            KindPart::Kind => show_keys(ui, forms, self.chosen, kind),
            KindPart::Attack(slot) => {
                let Some(attack) = kind.attacks.get_mut(slot) else { return };
                attack_form::attack(ui, forms, &mut self.typing, self.chosen, slot, attack);
                ui.add_space(6.0);
                if ui.button("Remove this attack").clicked() {
                    kind.attacks.remove(slot);
                }
            }
            KindPart::HitBox(index) => {
                let Some(hit_box) = kind.hit_boxes.get_mut(index) else { return };
                attack_form::hit_box(ui, forms.rules.data(), hit_box);
                if ui.button("Remove this hit box").clicked() {
                    kind.hit_boxes.remove(index);
                }
            }
        }
    }
}

fn show_keys(ui: &mut Ui, forms: &mut Forms<'_>, index: usize, kind: &mut Kind) {
    let id = KindId::Unit(index);
    key_rows::show(ui, kind, &COMMON_KEYS, |ui, key, kind| match key.name {
        "counters" | "hit_box" | "attack" | "action" | "trigger" => Row::Done,
        "name" => {
            key_rows::row(ui, key, |ui| forms.name(ui, Named::Kind(id), key_rows::TEXT_WIDTH))
        }
        "costs" => {
            key_rows::amounts(ui, key, &mut kind.costs, &forms.names(Role::Terrain), USUAL_COST)
        }
        "price" => key_rows::amounts(ui, key, &mut kind.price, &forms.counter_names(), 1),
        "dodge" if kind.is_hero() || kind.dodge.is_some() => {
            key_rows::optional_table(ui, key, &mut kind.dodge)
        }
        "dodge" => Row::Done,
        "sprite" => {
            art_fields::sprite(ui, forms.workspace, &mut kind.sprite, ArtSlot::Sprite(id));
            Row::Done
        }
        "sounds" => {
            let sounds = [
                ("When hurt", &mut kind.sounds.hurt, ArtSlot::Hurt(index)),
                ("As it falls", &mut kind.sounds.die, ArtSlot::Die(index)),
                ("On alert", &mut kind.sounds.alert, ArtSlot::Alert(index)),
            ];
            for (label, name, slot) in sounds {
                field(ui, label, key.tip(), |ui| {
                    art_fields::file_name(ui, forms.workspace, name, slot)
                });
            }
            Row::Done
        }
        _ => Row::Usual,
    });
}
