use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::spelling::{is_default, pair, word_enum};
use super::{Attack, Color};
use crate::geom::{Pose, Shape, heading};
use crate::level::Mover;

word_enum! {
    /// Which figure is drawn.
    Look { Imp = "imp", Knight = "knight", Guard = "guard", Brute = "brute", Serpent = "serpent" }
}
word_enum! {
    /// What the figure holds.
    Weapon { Sword = "sword", Dagger = "dagger", Spear = "spear", Club = "club", Fang = "fang" }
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
    pub dodge: Option<Dodge>,
    #[serde(default, rename = "hit_box", skip_serializing_if = "Vec::is_empty")]
    pub hit_boxes: Vec<HitBox>,
    #[serde(default, rename = "attack", skip_serializing_if = "Vec::is_empty")]
    pub attacks: Vec<Attack>,
}

impl Kind {
    fn usual_turn() -> f64 {
        15.0
    }

    fn usual_sight() -> u32 {
        6
    }

    fn usual_color() -> Color {
        Color([0xd9, 0x5b, 0x4a])
    }

    pub fn is_hero(&self) -> bool {
        self.name.eq_ignore_ascii_case("hero")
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
    pub layer: String,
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
