//! A kind of thing: a key, a door, a sign.

use super::kind::Look;
use super::sprite::OwnSprite;
use crate::schema::{Color, key, table};
use crate::trigger::{Ability, Counter, Trigger};

table! {
    /// A kind of thing. All that it does is in its triggers.
    ThingKind {
        /// What levels and sentences call it.
        name: String = "thing".into(), key("name").required();
        /// What is drawn. With none, it is the look of the same name, or else a barrel or a gem.
        look: Option<Look> = None, key("look");
        /// The colour of its look.
        color: Option<Color> = None, key("color");
        /// Your own picture, in place of the look.
        sprite: Option<OwnSprite> = None, key("sprite");
        /// No unit enters its cell.
        solid: bool = false, key("solid");
        /// It stops sight, blows and shots.
        blocks: bool = false, key("blocks");
        /// Counters that each thing of this kind has for itself.
        counters: Vec<Counter> = Vec::new(), key("counters").since(3);
        /// Actions for its triggers to `offer`, or to `make` it use.
        abilities: Vec<Ability> = Vec::new(), key("action").since(3);
        /// Triggers that each thing of this kind has.
        triggers: Vec<Trigger> = Vec::new(), key("trigger");
    }
}

impl ThingKind {
    /// With none given, the look that it is named after.
    pub fn look(&self) -> Look {
        let namesake = Look::try_from(self.name.clone()).ok();
        let plain = if self.solid { Look::Barrel } else { Look::Gem };
        self.look.or(namesake).unwrap_or(plain)
    }
}
