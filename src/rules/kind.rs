//! A kind of unit, with its hit boxes and its dodge.

use std::collections::BTreeMap;

use super::attack::Attack;
use super::sprite::{OwnSprite, Sounds};
use crate::geom::{Pose, Shape, heading};
use crate::level::{HERO, Mover};
use crate::schema::{Color, Pair, key, table, word_enum};
use crate::trigger::{Ability, Counter, Price, Trigger};

/// The radius of a unit that has no round hit box, and of a thing.
pub(crate) const USUAL_BODY_RADIUS: f64 = 0.5;
/// How far a thing sees, and a unit whose kind does not say.
pub(crate) const USUAL_SIGHT_CELLS: u32 = 6;

word_enum! {
    /// What is drawn. Any unit or thing can have any look.
    Look {
        Imp = "imp", Knight = "knight", Guard = "guard", Brute = "brute", Serpent = "serpent",
        Archer = "archer", Villager = "villager", Mage = "mage", Tower = "tower", Ship = "ship",
        Key = "key", Door = "door", Chest = "chest", Coin = "coin", Gem = "gem", Heart = "heart",
        Sign = "sign", Lever = "lever", Barrel = "barrel", Portal = "portal", Spikes = "spikes",
        Stairs = "stairs", Crate = "crate", House = "house", Bomb = "bomb", Plate = "plate"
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

table! {
    /// A kind of unit.
    Kind {
        /// What levels and sentences call it.
        name: String = "unit".into(), key("name").required();
        /// Whether the player steers it. A kind called `hero` always is steered.
        is_steered: bool = false, key("hero").since(3);
        /// The health that it starts with.
        health: u32 = 10, key("health").required().range(1.0, 1e6);
        /// The path cost that it covers in a second. At 12 it crosses four cells of cost 3, and at 0
        /// it never moves.
        speed: f64 = 10.0, key("speed").required().range(0.0, 1000.0);
        /// Whether it goes by a terrain's `walk` cost, its `sail` cost, or the cheaper of both.
        moves: Mover = Mover::Walk, key("moves");
        /// Its own cost for terrains by name, as in `{ forest = 9, swamp = 0 }`, where 0 keeps it out.
        costs: BTreeMap<String, u32> = BTreeMap::new(), key("costs").range(0.0, 255.0).since(3);
        /// It passes over units and any painted cell at a cost of 3, and stops only where it could
        /// stand.
        flies: bool = false, key("flies").since(3);
        /// How quickly it turns.
        turn_degrees_per_tick: f64 = 15.0,
            key("turn_degrees_per_tick").always_written().range(0.1, 180.0);
        /// How far away it notices a foe. It gives up a chase 10 cells beyond that.
        sight_cells: u32 = USUAL_SIGHT_CELLS, key("sight_cells").always_written().range(0.0, 256.0);
        /// It is never stunned or knocked back by a blow.
        steadfast: bool = false, key("steadfast");
        /// What is drawn, at the size of its largest round hit box.
        look: Look = Look::Imp, key("look");
        /// What it holds, and what its shots look like. It is only drawn.
        weapon: Weapon = Weapon::Sword, key("weapon");
        /// The colour of its look.
        color: Color = Color([0xd9, 0x5b, 0x4a]), key("color").always_written();
        /// Your own picture, in place of the look.
        sprite: Option<OwnSprite> = None, key("sprite").since(2);
        /// Your own sounds, in place of the usual ones.
        sounds: Sounds = Sounds::default(), key("sounds").since(2);
        /// What it does with no foe in sight, no order and no patrol. With `follow` it keeps near the
        /// hero.
        idle: Idle = Idle::Stand, key("idle").since(2);
        /// What it does with a foe in sight. With `hold` it strikes, but stays where it is.
        fight: Fight = Fight::Chase, key("fight").since(2);
        /// The path cost that it may spend in a turn.
        move_points: u32 = 12, key("move_points").range(0.0, 10_000.0).since(2);
        /// How many attacks and actions it has in a turn. Its turn ends with its last.
        acts: u32 = 1, key("acts").range(0.0, 100.0).since(3);
        /// What it costs to buy, as in `{ gold = 10 }`.
        price: Price = Price::new(), key("price").since(2);
        /// Counters that each unit of this kind has for itself.
        counters: Vec<Counter> = Vec::new(), key("counters").since(3);
        /// The hero's dash, during which nothing can hit it.
        dodge: Option<Dodge> = None, key("dodge");
        /// The shapes in which it can be hit. With none, it cannot be.
        hit_boxes: Vec<HitBox> = Vec::new(), key("hit_box");
        /// Its attacks.
        attacks: Vec<Attack> = Vec::new(), key("attack");
        /// What else it can choose to do.
        abilities: Vec<Ability> = Vec::new(), key("action").since(3);
        /// Triggers that each unit of this kind has.
        triggers: Vec<Trigger> = Vec::new(), key("trigger").since(2);
    }
}

impl Kind {
    /// One that can neither hurt nor be hurt.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn can_move(&self) -> bool {
        self.speed > 0.0
    }

    pub fn is_hero(&self) -> bool {
        self.is_steered || self.name.eq_ignore_ascii_case(HERO)
    }

    /// The radius of the drawn figure: that of its largest round hit box, so what you see is hit.
    pub fn body_radius(&self) -> f64 {
        let circles = self.hit_boxes.iter().filter(|hit_box| hit_box.shape == BoxShape::Circle);
        circles.map(|circle| circle.radius).reduce(f64::max).unwrap_or(USUAL_BODY_RADIUS)
    }
}

table! {
    /// A dash during which the hit boxes are off.
    Dodge {
        /// How long it lasts.
        ticks: u32 = 18, key("ticks").required().range(1.0, 3600.0);
        /// How far it goes.
        cells: u32 = 2, key("cells").required().range(0.0, 16.0);
        /// The wait after it before the next.
        cooldown_ticks: u32 = 0, key("cooldown_ticks").always_written().range(0.0, 3600.0);
    }
}

table! {
    /// A shape in which a unit can be hit.
    HitBox {
        /// What it is called.
        name: String = "body".into(), key("name").required();
        /// One of the rules' `layers`. With none, it is on `body`.
        layer: Option<String> = None, key("layer");
        /// A `circle` needs a radius, a `capsule` a radius and a length, and a `box` a length and a
        /// width.
        shape: BoxShape = BoxShape::Circle, key("shape").required();
        /// From its owner's centre: forward, then to the right.
        offset: Pair = Pair::default(), key("offset").range(-16.0, 16.0);
        /// Of a circle or a capsule.
        radius: f64 = 0.0, key("radius").range(0.01, 16.0);
        /// Of a capsule or a box.
        length: f64 = 0.0, key("length").range(0.01, 16.0);
        /// Of a box.
        width: f64 = 0.0, key("width").range(0.01, 16.0);
        /// How it is turned, clockwise from where its owner faces.
        angle_degrees: f64 = 0.0, key("angle_degrees").range(-720.0, 720.0);
        /// 200 makes a weak spot. 0 makes a shield, which also stops stun and knock-back.
        damage_percent: u32 = 100, key("damage_percent").always_written().range(0.0, 1000.0);
        /// It is off from when its owner's attack goes live until that has recovered.
        off_while_attacking: bool = false, key("off_while_attacking");
    }
}

impl HitBox {
    pub fn circle(name: &str, radius: f64) -> Self {
        Self { name: name.to_owned(), radius, ..Self::default() }
    }

    /// The shape, in the frame that [`HitBox::pose`] gives.
    pub fn geometry(&self) -> Shape {
        let shape = match self.shape {
            BoxShape::Circle => Shape::circle(self.radius),
            BoxShape::Capsule => Shape::capsule(self.length, self.radius),
            BoxShape::Box => Shape::rectangle(self.length, self.width),
        };
        shape.centered_at(heading(-self.angle_degrees.to_radians()).rotate(self.offset.0))
    }

    /// It turns about its owner's centre, so it follows the true arc as the owner turns.
    pub fn pose(&self, owner: Pose) -> Pose {
        Pose::new(owner.position, owner.angle + self.angle_degrees.to_radians())
    }

    /// Whether it covers the same ground whichever way its owner faces.
    pub fn is_all_round(&self) -> bool {
        self.shape == BoxShape::Circle && self.offset == Pair::default()
    }
}
