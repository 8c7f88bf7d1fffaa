use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::island::IslandKind;
use super::kind::{Fight, HitBox, Idle, Kind};
use super::sprite::{OwnSprite, Sounds};
use super::thing::ThingKind;
use crate::trigger::{Counter, Trigger, names};

/// The one layer of rules that list none.
const BODY: &str = "body";

/// Rules as a file or the inspector holds them, before validation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RulesData {
    pub format: u32,
    #[serde(default = "usual_layers", skip_serializing_if = "are_usual_layers")]
    pub layers: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<Counter>,
    #[serde(default, rename = "kind", skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<Kind>,
    #[serde(default, rename = "thing", skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<ThingKind>,
    #[serde(default, rename = "island", skip_serializing_if = "Vec::is_empty")]
    pub islands: Vec<IslandKind>,
}

fn usual_layers() -> Vec<String> {
    vec![BODY.into()]
}

fn are_usual_layers(layers: &[String]) -> bool {
    layers == [BODY]
}

/// A kind of unit or of thing, by its place in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Owner {
    Kind(usize),
    Thing(usize),
}

/// Format 1 told apart names that differ in spacing, or in the case of other letters than A to Z.
pub(super) fn position<'a>(all: impl Iterator<Item = &'a str>, name: &str) -> Option<usize> {
    let mut alike = all.enumerate().filter(|(_, other)| names::same(other, name)).peekable();
    let first = alike.peek().copied();
    alike.find(|(_, other)| other.eq_ignore_ascii_case(name)).or(first).map(|(index, _)| index)
}

impl RulesData {
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        position(self.layers.iter().map(String::as_str), name)
    }

    /// The layer's bit. A hit box that names none is on `body`, or else on the first.
    pub fn layer_of(&self, hit_box: &HitBox) -> u32 {
        1 << self.layer_index(hit_box.layer.as_deref().unwrap_or(BODY)).unwrap_or(0)
    }

    /// A bit for each layer that an attack touches.
    pub fn layers_hit_by(&self, attack: &Attack) -> u32 {
        let Some(hits) = &attack.hits else { return u32::MAX };
        hits.iter().filter_map(|name| self.layer_index(name)).fold(0, |mask, it| mask | 1 << it)
    }

    pub fn name_of(&self, owner: Owner) -> &str {
        match owner {
            Owner::Kind(index) => &self.kinds[index].name,
            Owner::Thing(index) => &self.things[index].name,
        }
    }

    /// Those of kinds, and then those of things.
    pub fn triggers(&self) -> impl Iterator<Item = (Owner, &Trigger)> {
        let kinds = self.kinds.iter().enumerate().map(|(at, it)| (Owner::Kind(at), &it.triggers));
        let things =
            self.things.iter().enumerate().map(|(at, it)| (Owner::Thing(at), &it.triggers));
        kinds.chain(things).flat_map(|(owner, list)| list.iter().map(move |it| (owner, it)))
    }

    pub fn triggers_mut(&mut self) -> impl Iterator<Item = &mut Trigger> {
        let kinds = self.kinds.iter_mut().flat_map(|kind| &mut kind.triggers);
        kinds.chain(self.things.iter_mut().flat_map(|thing| &mut thing.triggers))
    }

    pub fn attacks_mut(&mut self) -> impl Iterator<Item = &mut Attack> {
        self.kinds.iter_mut().flat_map(|kind| &mut kind.attacks)
    }

    pub fn sprites_mut(&mut self) -> impl Iterator<Item = &mut OwnSprite> {
        let kinds = self.kinds.iter_mut().flat_map(|Kind { sprite, attacks, .. }| {
            attacks.iter_mut().map(|attack| &mut attack.sprite).chain([sprite])
        });
        kinds.chain(self.things.iter_mut().map(|thing| &mut thing.sprite)).flatten()
    }

    pub fn sprite_of(&self, owner: Owner) -> Option<&OwnSprite> {
        match owner {
            Owner::Kind(index) => self.kinds.get(index)?.sprite.as_ref(),
            Owner::Thing(index) => self.things.get(index)?.sprite.as_ref(),
        }
    }

    /// Something that it says and format 1 cannot.
    pub fn feature_of_format_2(&self) -> Option<&'static str> {
        let any_kind = |is: fn(&Kind) -> bool| self.kinds.iter().any(is);
        let any_attack =
            |is: fn(&Attack) -> bool| self.kinds.iter().flat_map(|it| &it.attacks).any(is);
        let features = [
            ("`counters`", !self.counters.is_empty()),
            ("`thing`", !self.things.is_empty()),
            ("`island`", !self.islands.is_empty()),
            ("`idle`", any_kind(|kind| kind.idle != Idle::Stand)),
            ("`fight`", any_kind(|kind| kind.fight != Fight::Chase)),
            ("`move_points`", any_kind(|kind| kind.move_points != Kind::usual_move_points())),
            ("`price`", any_kind(|kind| !kind.price.is_empty())),
            ("`trigger`", any_kind(|kind| !kind.triggers.is_empty())),
            (
                "`sprite`",
                any_kind(|it| it.sprite.is_some()) || any_attack(|it| it.sprite.is_some()),
            ),
            ("`sounds`", any_kind(|kind| kind.sounds != Sounds::default())),
            ("`sound`", any_attack(|attack| !attack.sound.is_empty())),
            ("`shot`", any_attack(|attack| attack.shot.is_some())),
            ("`friendly_fire`", any_attack(|attack| !attack.friendly_fire)),
            ("an attack with no `hits`", any_attack(|attack| attack.hits.is_none())),
            (
                "a hit box with no `layer`",
                any_kind(|it| it.hit_boxes.iter().any(|it| it.layer.is_none())),
            ),
            ("having no kind named \"hero\"", !any_kind(Kind::is_hero)),
        ];
        features.into_iter().find(|&(_, is_used)| is_used).map(|(feature, _)| feature)
    }
}
