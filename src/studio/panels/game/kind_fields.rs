//! A field for each key of the rules file.

use egui::Ui;
use glam::DVec2;

use super::lists::toggles;
use crate::level::Mover;
use crate::rules::{
    Attack, AttackShape, BoxShape, Color, Dodge, Fight, HitBox, Idle, Kind, Look, Weapon,
};
use crate::rules::{DEGREES, OFFSET, RulesData, SIZE, Shot, TICKS, TICKS_OR_NONE, Vocabulary};
use crate::studio::panels::forms::{color, text};
use crate::studio::panels::widgets::{choice, faint, field, number};
use crate::trigger::Role;

pub fn kind(ui: &mut Ui, kind: &mut Kind, vocabulary: &Vocabulary) {
    field(ui, "Health", "", |ui| number(ui, &mut kind.health, 1..=1_000_000, 0.5));
    field(ui, "Speed", "Path cost covered in a second. Grass costs 3.", |ui| {
        number(ui, &mut kind.speed, 0.0..=1000.0, 0.1);
        choice(ui, "moves", &mut kind.moves, &Mover::ALL, Mover::name);
    });
    field(ui, "Turning", "Degrees a tick.", |ui| {
        number(ui, &mut kind.turn_degrees_per_tick, 0.1..=180.0, 0.1)
    });
    field(ui, "Sight", "How many cells away it notices a foe, and lifts fog.", |ui| {
        number(ui, &mut kind.sight_cells, 0..=256, 0.1)
    });
    field(ui, "Steadfast", "", |ui| {
        drop(ui.checkbox(&mut kind.steadfast, "no stun or knock-back"))
    });
    field(ui, "Colour", "", |ui| {
        kind.color = color(ui, kind.color.0).map_or(kind.color, Color);
    });
    field(ui, "Figure", "", |ui| {
        ui.spacing_mut().combo_width = 76.0;
        choice(ui, "look", &mut kind.look, Look::ALL, <&str>::from);
        choice(ui, "weapon", &mut kind.weapon, Weapon::ALL, <&str>::from);
    });
    field(ui, "With a foe", "What it does with a foe in sight, and what with none.", |ui| {
        ui.spacing_mut().combo_width = 76.0;
        choice(ui, "fight", &mut kind.fight, Fight::ALL, <&str>::from);
        ui.label(faint("else"));
        choice(ui, "idle", &mut kind.idle, Idle::ALL, <&str>::from);
    });
    field(ui, "In a turn", "The path cost that it may spend. Grass costs 3.", |ui| {
        number(ui, &mut kind.move_points, 0..=10_000, 0.1);
        ui.label(faint("move points"));
    });
    field(ui, "Price", "For a level that has it for sale.", |ui| price(ui, kind, vocabulary));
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

fn price(ui: &mut Ui, kind: &mut Kind, vocabulary: &Vocabulary) {
    ui.horizontal_wrapped(|ui| {
        let mut counters = Vec::from_iter(kind.price.keys().cloned());
        toggles(ui, &mut counters, vocabulary.names(Role::Counter).take(20));
        kind.price = counters
            .into_iter()
            .map(|name| (kind.price.get(&name).copied().unwrap_or(1), name))
            .map(|(amount, name)| (name, amount))
            .collect();
        for amount in kind.price.values_mut() {
            number(ui, amount, 0..=1_000_000_000, 0.2);
        }
    });
}

fn shot(ui: &mut Ui, attack: &mut Attack) {
    field(ui, "Shot", "Its shape flies off as it goes live.", |ui| {
        let mut flies = attack.shot.is_some();
        if ui.checkbox(&mut flies, "").changed() {
            attack.shot = flies.then_some(Shot { speed: 20.0, range_cells: 5, pierce: 0 });
        }
        if let Some(shot) = &mut attack.shot {
            number(ui, &mut shot.range_cells, 1..=256, 0.1);
            ui.label(faint("cells, at speed"));
            number(ui, &mut shot.speed, 0.1..=10_000.0, 0.2);
        }
    });
    if let Some(shot) = &mut attack.shot {
        field(ui, "Pierce", "How many units it passes through.", |ui| {
            number(ui, &mut shot.pierce, 0..=1000, 0.05)
        });
    }
}

pub fn attack(ui: &mut Ui, attack: &mut Attack, layers: &[String]) {
    let shape = attack.shape;
    field(ui, "Name", "", |ui| {
        text(ui, "name", &mut attack.name, 130.0, "");
        ui.spacing_mut().combo_width = 70.0;
        choice(ui, "shape", &mut attack.shape, AttackShape::ALL, <&str>::from);
    });
    let is_blade = attack.shape == AttackShape::Blade;
    let is_circle = attack.shape == AttackShape::Circle;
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
    shot(ui, attack);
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
            let mut hits = attack.hits.clone().unwrap_or(layers.to_vec());
            toggles(ui, &mut hits, layers.iter().map(String::as_str));
            attack.hits = Some(hits).filter(|hits| attack.hits.is_some() || hits != layers);
            ui.checkbox(&mut attack.friendly_fire, "allies too");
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

pub fn hit_box(ui: &mut Ui, hit_box: &mut HitBox, rules: &RulesData) {
    let shape = hit_box.shape;
    field(ui, "Name", "", |ui| {
        text(ui, "name", &mut hit_box.name, 130.0, "");
        ui.spacing_mut().combo_width = 70.0;
        choice(ui, "shape", &mut hit_box.shape, BoxShape::ALL, <&str>::from);
    });
    let is_box = hit_box.shape == BoxShape::Box;
    let is_long = hit_box.shape != BoxShape::Circle;
    if hit_box.shape != shape {
        resize([
            (&mut hit_box.radius, !is_box),
            (&mut hit_box.length, is_long),
            (&mut hit_box.width, is_box),
        ]);
    }
    field(ui, "Layer", "", |ui| {
        let own =
            rules.layers.get(rules.layer_of(hit_box).ilog2() as usize).cloned().unwrap_or_default();
        let mut layer = own.clone();
        choice(ui, "layer", &mut layer, &rules.layers, String::from);
        hit_box.layer = Some(layer).filter(|layer| *layer != own).or(hit_box.layer.take());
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
