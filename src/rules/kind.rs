use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::color::Color;
use super::spelling::{is_default, pair, word_enum};
use super::sprite::{OwnSprite, Sounds};
use crate::geom::{Pose, Shape, heading};
use crate::level::{HERO, Mover};
use crate::trigger::Trigger;

word_enum! {
    /// What is drawn. Any unit or thing can have any look.
    Look {
        Imp = "imp", Knight = "knight", Guard = "guard", Brute = "brute", Serpent = "serpent",
        Archer = "archer", Villager = "villager", Mage = "mage", Tower = "tower", Ship = "ship",
        Key = "key", Door = "door", Chest = "chest", Coin = "coin", Gem = "gem", Heart = "heart",
        Sign = "sign", Lever = "lever", Barrel = "barrel", Portal = "portal", Spikes = "spikes",
        Stairs = "stairs"
    }
}

impl Look {
    /// Whether it has a face, and holds its weapon.
    pub fn is_creature(self) -> bool {
        use Look::{Archer, Brute, Guard, Imp, Knight, Mage, Serpent, Villager};
        matches!(self, Imp | Knight | Guard | Brute | Serpent | Archer | Villager | Mage)
    }
}

word_enum! {
    /// What the figure holds, and what its shots look like.
    Weapon {
        Sword = "sword", Dagger = "dagger", Spear = "spear", Club = "club", Fang = "fang",
        Bow = "bow", Staff = "staff", Cannon = "cannon", Unarmed = "none"
    }
}
word_enum! {
    /// What a unit does with no foe in sight, and no order or patrol.
    Idle { Stand = "stand", Wander = "wander", Follow = "follow" }
}
word_enum! {
    /// What it does with a foe in sight.
    Fight {
        Chase = "chase", KeepDistance = "keep-distance", Hold = "hold", Flee = "flee",
        Ignore = "ignore"
    }
}
word_enum! {
    BoxShape { Circle = "circle", Capsule = "capsule", Box = "box" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kind {
    pub name: String,
    pub health: u32,
    /// Path cost covered in a second: at 12, four cells that cost 3 each.
    pub speed: f64,
    #[serde(default, with = "mover_word", skip_serializing_if = "is_default")]
    pub moves: Mover,
    #[serde(default = "Kind::usual_turn")]
    pub turn_degrees_per_tick: f64,
    #[serde(default = "Kind::usual_sight")]
    pub sight_cells: u32,
    /// Never stunned or knocked back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steadfast: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Look,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Weapon,
    #[serde(default = "Kind::usual_color")]
    pub color: Color,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprite: Option<OwnSprite>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sounds: Sounds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle: Idle,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: Fight,
    /// The path cost that it may spend in a turn.
    #[serde(
        default = "Kind::usual_move_points",
        skip_serializing_if = "Kind::is_usual_move_points"
    )]
    pub move_points: u32,
    /// Counters and amounts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub price: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dodge: Option<Dodge>,
    #[serde(default, rename = "hit_box", skip_serializing_if = "Vec::is_empty")]
    pub hit_boxes: Vec<HitBox>,
    #[serde(default, rename = "attack", skip_serializing_if = "Vec::is_empty")]
    pub attacks: Vec<Attack>,
    #[serde(default, rename = "trigger", skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<Trigger>,
}

impl Kind {
    /// One that can neither hurt nor be hurt.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            health: 10,
            speed: 10.0,
            moves: Mover::Walk,
            turn_degrees_per_tick: Self::usual_turn(),
            sight_cells: Self::usual_sight(),
            steadfast: false,
            look: Look::Imp,
            weapon: Weapon::Sword,
            color: Self::usual_color(),
            sprite: None,
            sounds: Sounds::default(),
            idle: Idle::Stand,
            fight: Fight::Chase,
            move_points: Self::usual_move_points(),
            price: BTreeMap::new(),
            dodge: None,
            hit_boxes: Vec::new(),
            attacks: Vec::new(),
            triggers: Vec::new(),
        }
    }

    pub(super) fn usual_move_points() -> u32 {
        12
    }

    fn is_usual_move_points(points: &u32) -> bool {
        *points == Self::usual_move_points()
    }

    pub fn can_move(&self) -> bool {
        self.speed > 0.0
    }

    fn usual_turn() -> f64 {
        15.0
    }

    pub(super) fn usual_sight() -> u32 {
        6
    }

    fn usual_color() -> Color {
        Color([0xd9, 0x5b, 0x4a])
    }

    pub fn is_hero(&self) -> bool {
        self.name.eq_ignore_ascii_case(HERO)
    }

    /// The radius of the drawn figure: that of its largest round hit box, so what you see is hit.
    pub fn body_radius(&self) -> f64 {
        let radii = self.hit_boxes.iter().filter(|hit_box| hit_box.shape == BoxShape::Circle);
        radii.map(|hit_box| hit_box.radius).reduce(f64::max).unwrap_or(0.5)
    }
}

/// A dash during which the hit boxes are off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dodge {
    pub ticks: u32,
    pub cells: u32,
    #[serde(default)]
    pub cooldown_ticks: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HitBox {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,
    pub shape: BoxShape,
    /// From the owner's centre: forward, then to the right.
    #[serde(default, deserialize_with = "pair", skip_serializing_if = "is_default")]
    pub offset: DVec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub length: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle_degrees: f64,
    /// 0 makes a shield, and 200 a weak spot.
    #[serde(default = "HitBox::full_damage")]
    pub damage_percent: u32,
    /// Switched off from the moment its owner's attack goes live until it has recovered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub off_while_attacking: bool,
}

impl HitBox {
    pub fn circle(name: &str, radius: f64) -> Self {
        Self {
            name: name.to_owned(),
            layer: None,
            shape: BoxShape::Circle,
            offset: DVec2::ZERO,
            radius,
            length: 0.0,
            width: 0.0,
            angle_degrees: 0.0,
            damage_percent: Self::full_damage(),
            off_while_attacking: false,
        }
    }

    fn full_damage() -> u32 {
        100
    }

    /// The shape, in the frame that [`HitBox::pose`] gives.
    pub fn geometry(&self) -> Shape {
        let shape = match self.shape {
            BoxShape::Circle => Shape::circle(self.radius),
            BoxShape::Capsule => Shape::capsule(self.length, self.radius),
            BoxShape::Box => Shape::rectangle(self.length, self.width),
        };
        shape.centered_at(heading(-self.angle_degrees.to_radians()).rotate(self.offset))
    }

    /// It turns about its owner's centre, so it follows the true arc as the owner turns.
    pub fn pose(&self, owner: Pose) -> Pose {
        Pose::new(owner.position, owner.angle + self.angle_degrees.to_radians())
    }
}

/// Spells a `Mover` in the file, without making serde part of that public type.
mod mover_word {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Mover;

    pub fn serialize<S: Serializer>(mover: &Mover, writer: S) -> Result<S::Ok, S::Error> {
        writer.serialize_str(mover.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(reader: D) -> Result<Mover, D::Error> {
        let word = String::deserialize(reader)?;
        crate::rules::choose(&word, &Mover::ALL, Mover::name).map_err(serde::de::Error::custom)
    }
}
