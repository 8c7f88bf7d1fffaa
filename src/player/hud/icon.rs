//! The small pictures on cards and buttons.

use crate::art;
use crate::rules::{Kind, KindId, Look, OwnSprite, Rules, ThingKind};
use crate::trigger::{Counter, names};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Icon {
    /// A designer's own sprite, and the built-in look that stands in for it.
    Figure { sprite: Option<OwnSprite>, look: Look, color: [u8; 3] },
    /// By the name of its file.
    Picture(String),
}

impl Icon {
    pub fn of_unit(kind: &Kind) -> Self {
        Self::Figure { sprite: kind.sprite.clone(), look: kind.look, color: kind.color.0 }
    }

    fn of_thing(kind: &ThingKind) -> Self {
        let (look, color) = art::thing_look(Some(kind));
        Self::Figure { sprite: kind.sprite.clone(), look, color }
    }

    pub fn of_kind(rules: &Rules, kind: KindId) -> Option<Self> {
        match kind {
            KindId::Unit(index) => rules.kinds().get(index).map(Self::of_unit),
            KindId::Thing(index) => rules.things().get(index).map(Self::of_thing),
        }
    }

    /// From an `icon` key, which names a look or a picture.
    pub fn named(name: &str) -> Option<Self> {
        if name.is_empty() {
            return None;
        }
        Some(match Look::try_from(name.to_owned()) {
            Ok(look) => Self::Figure { sprite: None, look, color: art::usual_color(look) },
            Err(_) => Self::Picture(name.to_owned()),
        })
    }

    /// With none of its own, a counter such as `keys` has the look of the small thing that it counts.
    pub fn of_counter(rules: &Rules, counter: &Counter) -> Option<Self> {
        if let Some(own) = Self::named(&counter.icon) {
            return Some(own);
        }
        let singular = counter.name.trim_end_matches('s');
        let thing = rules.things().iter().find(|thing| names::same(singular, &thing.name))?;
        let is_small = matches!(thing.look(), Look::Key | Look::Coin | Look::Gem | Look::Heart);
        (is_small || thing.sprite.is_some()).then(|| Self::of_thing(thing))
    }
}
