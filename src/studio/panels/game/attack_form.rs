//! The forms of one attack and of one hit box.

use egui::Ui;

use super::key_rows::{self, Row, tip_of};
use super::typing::Typing;
use super::writer::{Pronouns, Writer};
use crate::editor::Named;
use crate::rules::{Attack, AttackShape, BoxShape, HitBox, KindId, RulesData};
use crate::studio::dialog::{ArtSlot, IconOf};
use crate::studio::panels::art_fields;
use crate::studio::panels::forms::Forms;
use crate::studio::panels::widgets::{choice, section, toggles};
use crate::trigger::{Clause, Slot};

const COMMON_ATTACK_KEYS: [&str; 14] = [
    "name",
    "shape",
    "damage",
    "startup_ticks",
    "active_ticks",
    "recovery_ticks",
    "cooldown_ticks",
    "length",
    "width",
    "radius",
    "from_degrees",
    "to_degrees",
    "knockback_cells",
    "shot",
];
const COMMON_HIT_BOX_KEYS: [&str; 7] =
    ["name", "shape", "offset", "radius", "length", "width", "damage_percent"];

/// Which sizes a shape has.
#[derive(Clone, Copy, PartialEq)]
struct Sizes {
    radius: bool,
    length: bool,
    width: bool,
}

impl Sizes {
    fn of_attack(shape: AttackShape) -> Self {
        let is_circle = shape == AttackShape::Circle;
        Self { radius: is_circle, length: !is_circle, width: !is_circle }
    }

    fn of_hit_box(shape: BoxShape) -> Self {
        Self {
            radius: shape != BoxShape::Box,
            length: shape != BoxShape::Circle,
            width: shape == BoxShape::Box,
        }
    }

    fn lacks(self, key: &str) -> bool {
        (key == "radius" && !self.radius)
            || (key == "length" && !self.length)
            || (key == "width" && !self.width)
    }
}

/// A new shape must have just the sizes that it uses.
fn fit(size: &mut f64, is_used: bool) {
    if !is_used {
        *size = 0.0;
    } else if *size == 0.0 {
        *size = 0.5;
    }
}

/// `kind` and `slot` are its places in the rules.
pub fn attack(
    ui: &mut Ui,
    forms: &mut Forms<'_>,
    typing: &mut Typing,
    kind: usize,
    slot: usize,
    attack: &mut Attack,
) {
    let old_shape = attack.shape;
    key_rows::show(ui, attack, &COMMON_ATTACK_KEYS, |ui, key, attack| match key.name {
        name if Sizes::of_attack(attack.shape).lacks(name) => Row::Done,
        "if" | "do" | "cooldown" => Row::Done,
        "rays_per_unit" if attack.shape != AttackShape::Blade => Row::Done,
        "name" => key_rows::row(ui, key, |ui| {
            forms.name(ui, Named::Attack(kind, slot), key_rows::TEXT_WIDTH)
        }),
        "icon" => key_rows::row(ui, key, |ui| {
            art_fields::icon(ui, forms.workspace, &mut attack.icon, IconOf::Attack(kind, slot));
        }),
        "hits" => key_rows::row(ui, key, |ui| layers_hit(ui, attack, &forms.rules.data().layers)),
        "shot" => key_rows::optional_table(ui, key, &mut attack.shot),
        "sprite" => {
            if attack.shot.is_some() {
                art_fields::sprite(
                    ui,
                    forms.workspace,
                    &mut attack.sprite,
                    ArtSlot::Shot(kind, slot),
                );
            }
            Row::Done
        }
        "sound" => key_rows::row(ui, key, |ui| {
            art_fields::file_name(
                ui,
                forms.workspace,
                &mut attack.sound,
                ArtSlot::AttackSound(kind, slot),
            );
        }),
        "price" => key_rows::amounts(ui, key, &mut attack.price, &forms.counter_names(), 1),
        _ => Row::Usual,
    });
    if attack.shape != old_shape {
        let sizes = Sizes::of_attack(attack.shape);
        fit(&mut attack.radius, sizes.radius);
        fit(&mut attack.length, sizes.length);
        fit(&mut attack.width, sizes.width);
        attack.rays_per_unit = 0.0;
    }

    section(ui, "When it may be made, and what else it does");
    let pronouns =
        Pronouns { owner: Some(KindId::Unit(kind)), has_it: true, ..Pronouns::default() };
    let mut writer = Writer::new(typing, forms, pronouns);
    writer.sentences(ui, "if", Clause::If, &mut attack.conditions);
    writer.sentences(ui, "do", Clause::Do, &mut attack.actions);
    writer.phrase(ui, "cooldown", Slot::Time, &mut attack.cooldown);
    ui.horizontal(|ui| {
        writer.adder(ui, "if", Clause::If, &mut attack.conditions);
        writer.adder(ui, "do", Clause::Do, &mut attack.actions);
        writer.phrase_adder(
            ui,
            "cooldown",
            tip_of::<Attack>("cooldown"),
            Slot::Time,
            &mut attack.cooldown,
        );
    });
    writer.finish(forms);
}

fn layers_hit(ui: &mut Ui, attack: &mut Attack, layers: &[String]) {
    let old = attack.hits.clone().unwrap_or(layers.to_vec());
    let mut hits = old.clone();
    ui.horizontal_wrapped(|ui| toggles(ui, &mut hits, layers));
    if hits != old {
        attack.hits = Some(hits);
    }
}

pub fn hit_box(ui: &mut Ui, rules: &RulesData, hit_box: &mut HitBox) {
    let old_shape = hit_box.shape;
    key_rows::show(ui, hit_box, &COMMON_HIT_BOX_KEYS, |ui, key, hit_box| match key.name {
        name if Sizes::of_hit_box(hit_box.shape).lacks(name) => Row::Done,
        "layer" => key_rows::row(ui, key, |ui| {
            let index = rules.layer_of(hit_box).trailing_zeros() as usize;
            let old = rules.layers.get(index).cloned().unwrap_or_default();
            let mut layer = old.clone();
            choice(ui, "layer", &mut layer, &rules.layers, String::from);
            if layer != old {
                hit_box.layer = Some(layer);
            }
        }),
        _ => Row::Usual,
    });
    if hit_box.shape != old_shape {
        let sizes = Sizes::of_hit_box(hit_box.shape);
        fit(&mut hit_box.radius, sizes.radius);
        fit(&mut hit_box.length, sizes.length);
        fit(&mut hit_box.width, sizes.width);
    }
}
