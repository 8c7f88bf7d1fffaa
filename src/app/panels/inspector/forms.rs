//! A field for each key of the rules file.

use egui::Ui;
use glam::DVec2;

use crate::app::panels::widgets::{choice, faint, field, name_box, number};
use crate::level::Mover;
use crate::rules::{Attack, AttackShape, BoxShape, Dodge, HitBox, Kind, Look, Weapon};
use crate::rules::{DEGREES, OFFSET, SIZE, TICKS, TICKS_OR_NONE};

pub fn kind(ui: &mut Ui, kind: &mut Kind) {
    field(ui, "Name", "", |ui| drop(name_box(ui, &mut kind.name)));
    field(ui, "Health", "", |ui| number(ui, &mut kind.health, 1..=1_000_000, 0.5));
    field(ui, "Speed", "Path cost covered in a second. Grass costs 3.", |ui| {
        number(ui, &mut kind.speed, 0.0..=1000.0, 0.1);
        choice(ui, "moves", &mut kind.moves, &Mover::ALL, Mover::name);
    });
    field(ui, "Turning", "Degrees a tick.", |ui| {
        number(ui, &mut kind.turn_degrees_per_tick, 0.1..=180.0, 0.1)
    });
    field(ui, "Sight", "How many cells away it notices the hero.", |ui| {
        number(ui, &mut kind.sight_cells, 0..=256, 0.1)
    });
    field(ui, "Steadfast", "", |ui| {
        drop(ui.checkbox(&mut kind.steadfast, "no stun or knock-back"))
    });
    field(ui, "Look", "", |ui| {
        let mut color = kind.color.0;
        if ui.color_edit_button_srgb(&mut color).changed() {
            kind.color.0 = color;
        }
        ui.spacing_mut().combo_width = 76.0;
        choice(ui, "look", &mut kind.look, Look::ALL, Look::into);
        choice(ui, "weapon", &mut kind.weapon, Weapon::ALL, Weapon::into);
    });
    if kind.is_hero() {
        field(ui, "Dodge", "A dash with the hit boxes off.", |ui| {
            let mut can_dodge = kind.dodge.is_some();
            if ui.checkbox(&mut can_dodge, "").changed() {
                kind.dodge = can_dodge.then_some(Dodge { ticks: 18, cells: 2, cooldown_ticks: 18 });
            }
            if let Some(dodge) = &mut kind.dodge {
                number(ui, &mut dodge.cells, 0..=16, 0.05);
                ui.label(faint("cells in"));
                number(ui, &mut dodge.ticks, TICKS, 0.1);
                ui.label(faint("ticks"));
            }
        });
        if let Some(dodge) = &mut kind.dodge {
            field(ui, "Cooldown", "", |ui| {
                number(ui, &mut dodge.cooldown_ticks, TICKS_OR_NONE, 0.2);
                ui.label(faint("ticks between dodges"));
            });
        }
    }
}

pub fn attack(ui: &mut Ui, attack: &mut Attack, layers: &[String]) {
    let shape = attack.shape;
    field(ui, "Name", "", |ui| {
        name_box(ui, &mut attack.name);
        ui.spacing_mut().combo_width = 70.0;
        choice(ui, "shape", &mut attack.shape, AttackShape::ALL, AttackShape::into);
    });
    let (is_blade, is_circle) =
        (attack.shape == AttackShape::Blade, attack.shape == AttackShape::Circle);
    if attack.shape != shape {
        resize([
            (&mut attack.radius, is_circle),
            (&mut attack.length, !is_circle),
            (&mut attack.width, !is_circle),
        ]);
        attack.rays_per_unit = 0.0;
    }
    field(
        ui,
        "Start-up",
        "Ticks of start-up, then active, then of recovery. 60 make a second.",
        |ui| {
            number(ui, &mut attack.startup_ticks, TICKS, 0.1);
            ui.label(faint("live"));
            number(ui, &mut attack.active_ticks, TICKS, 0.1);
            ui.label(faint("rest"));
            number(ui, &mut attack.recovery_ticks, TICKS, 0.1);
        },
    );
    field(ui, "Damage", "", |ui| {
        number(ui, &mut attack.damage, 0..=1_000_000, 0.2);
        ui.label(faint("cooldown"));
        number(ui, &mut attack.cooldown_ticks, TICKS_OR_NONE, 0.3);
    });
    sizes(
        ui,
        [
            ("Radius", &mut attack.radius, is_circle),
            ("Length", &mut attack.length, !is_circle),
            ("Width", &mut attack.width, !is_circle),
        ],
    );
    field(ui, "Arc", "From and to, in degrees clockwise from straight ahead.", |ui| {
        number(ui, &mut attack.from_degrees, DEGREES, 1.0);
        number(ui, &mut attack.to_degrees, DEGREES, 1.0);
        ui.label(faint("thrust"));
        number(ui, &mut attack.thrust, 0.0..=16.0, 0.01);
    });
    offset(ui, "Origin", &mut attack.origin);
    field(ui, "Hit-stop", "Ticks for which both freeze when it lands.", |ui| {
        number(ui, &mut attack.hit_stop_ticks, 0..=60, 0.1);
        ui.label(faint("stun"));
        number(ui, &mut attack.stun_ticks, TICKS_OR_NONE, 0.2);
    });
    field(ui, "Knock-back", "In cells.", |ui| {
        number(ui, &mut attack.knockback_cells, 0..=16, 0.05)
    });
    field(ui, "Hits", "The layers that it can touch.", |ui| {
        ui.horizontal_wrapped(|ui| {
            for layer in layers {
                let mut is_hit = attack.hits.iter().any(|it| it.eq_ignore_ascii_case(layer));
                if ui.toggle_value(&mut is_hit, layer).changed() {
                    attack.hits.retain(|it| !it.eq_ignore_ascii_case(layer));
                    attack.hits.extend(is_hit.then(|| layer.clone()));
                }
            }
        });
    });
    if is_blade {
        field(
            ui,
            "Rays",
            "Rays for each unit of length, which can miss. 0 is the exact sweep.",
            |ui| {
                number(ui, &mut attack.rays_per_unit, 0.0..=64.0, 0.05);
                ui.label(faint(if attack.rays_per_unit == 0.0 { "exact sweep" } else { "a unit" }));
            },
        );
    }
}

pub fn hit_box(ui: &mut Ui, hit_box: &mut HitBox, layers: &[String]) {
    let shape = hit_box.shape;
    field(ui, "Name", "", |ui| {
        name_box(ui, &mut hit_box.name);
        ui.spacing_mut().combo_width = 70.0;
        choice(ui, "shape", &mut hit_box.shape, BoxShape::ALL, BoxShape::into);
    });
    let (is_box, is_long) = (hit_box.shape == BoxShape::Box, hit_box.shape != BoxShape::Circle);
    if hit_box.shape != shape {
        resize([
            (&mut hit_box.radius, !is_box),
            (&mut hit_box.length, is_long),
            (&mut hit_box.width, is_box),
        ]);
    }
    field(ui, "Layer", "", |ui| {
        egui::ComboBox::from_id_salt("layer").selected_text(&hit_box.layer).show_ui(ui, |ui| {
            layers.iter().for_each(|layer| {
                drop(ui.selectable_value(&mut hit_box.layer, layer.clone(), layer))
            });
        });
    });
    sizes(
        ui,
        [
            ("Radius", &mut hit_box.radius, !is_box),
            ("Length", &mut hit_box.length, is_long),
            ("Width", &mut hit_box.width, is_box),
        ],
    );
    offset(ui, "Offset", &mut hit_box.offset);
    field(ui, "Angle", "In degrees.", |ui| number(ui, &mut hit_box.angle_degrees, DEGREES, 1.0));
    field(ui, "Damage %", "0 makes a shield, and 200 a weak spot.", |ui| {
        number(ui, &mut hit_box.damage_percent, 0..=1000, 1.0)
    });
    field(ui, "Off", "", |ui| {
        drop(ui.checkbox(&mut hit_box.off_while_attacking, "while attacking"))
    });
}

pub fn new_attack(layers: &[String]) -> Attack {
    let timed =
        Attack { startup_ticks: 20, active_ticks: 6, recovery_ticks: 15, ..Attack::default() };
    Attack {
        hits: layers.to_vec(),
        damage: 10,
        length: 2.0,
        from_degrees: -60.0,
        to_degrees: 60.0,
        ..timed
    }
}

pub fn new_hit_box(layers: &[String]) -> HitBox {
    let (name, shape, offset, length, width, angle_degrees, off_while_attacking) =
        Default::default();
    let layer = layers.first().cloned().unwrap_or_default();
    HitBox {
        name,
        layer,
        shape,
        offset,
        radius: 0.5,
        length,
        width,
        angle_degrees,
        damage_percent: 100,
        off_while_attacking,
    }
}

/// A new shape must have just the sizes that it uses.
fn resize(sizes: [(&mut f64, bool); 3]) {
    for (size, is_used) in sizes.into_iter().filter(|(size, is_used)| *is_used == (**size == 0.0)) {
        *size = if is_used { 0.5 } else { 0.0 };
    }
}

fn sizes(ui: &mut Ui, sizes: [(&str, &mut f64, bool); 3]) {
    for (name, size, _) in sizes.into_iter().filter(|it| it.2) {
        field(ui, name, "The next cell's centre is 1.73 away.", |ui| number(ui, size, SIZE, 0.01));
    }
}

fn offset(ui: &mut Ui, label: &str, offset: &mut DVec2) {
    field(ui, label, "From the unit's centre: forward, then to the right.", |ui| {
        number(ui, &mut offset.x, OFFSET, 0.01);
        number(ui, &mut offset.y, OFFSET, 0.01);
    });
}
