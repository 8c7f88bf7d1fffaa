//! Rules as a file or a form holds them, before they are validated.

use super::attack::Attack;
use super::game::GameInfo;
use super::island::IslandKind;
use super::kind::{HitBox, Kind};
use super::sprite::OwnSprite;
use super::thing::ThingKind;
use crate::level::NEWEST_FORMAT;
use crate::schema::{Table, key, table};
use crate::trigger::{Ability, Counter, Trigger, Worded, names};

/// The one layer of rules that list none.
const BODY: &str = "body";

table! {
    /// A whole rules file.
    RulesData {
        /// The version of the file's format: 1, 2 or 3.
        format: u32 = NEWEST_FORMAT, key("format").required();
        /// What hit boxes can be on, so that an attack can touch some and not others.
        layers: Vec<String> = vec![BODY.into()], key("layers");
        /// Counters that every level has.
        counters: Vec<Counter> = Vec::new(), key("counters").since(2);
        /// How the whole game presents itself.
        game: GameInfo = GameInfo::default(), key("game").since(3);
        /// The kinds of unit.
        kinds: Vec<Kind> = Vec::new(), key("kind");
        /// The kinds of thing.
        things: Vec<ThingKind> = Vec::new(), key("thing").since(2);
        /// Actions that belong to a team, in every level.
        abilities: Vec<Ability> = Vec::new(), key("action").since(3);
        /// What grows in an endless sea. With none, the built-in islands do.
        islands: Vec<IslandKind> = Vec::new(), key("island").since(2);
    }
}

/// A kind of unit or of thing, by its place in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum KindId {
    Unit(usize),
    Thing(usize),
}

/// The place of a name in a list.
///
/// Format 1 told apart names that differ in spacing, or in the case of other letters than A to Z.
/// So a name that matches by that stricter rule is preferred.
pub(super) fn position<'a>(all: impl Iterator<Item = &'a str>, name: &str) -> Option<usize> {
    let mut first_alike = None;
    for (index, other) in all.enumerate() {
        if other.eq_ignore_ascii_case(name) {
            return Some(index);
        }
        if first_alike.is_none() && names::same(other, name) {
            first_alike = Some(index);
        }
    }
    first_alike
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
        let mut mask = 0;
        for index in hits.iter().filter_map(|name| self.layer_index(name)) {
            mask |= 1 << index;
        }
        mask
    }

    /// The kinds of unit, and then those of thing.
    pub fn kind_ids(&self) -> impl Iterator<Item = KindId> + use<> {
        let units = (0..self.kinds.len()).map(KindId::Unit);
        units.chain((0..self.things.len()).map(KindId::Thing))
    }

    pub fn name_of(&self, kind: KindId) -> &str {
        match kind {
            KindId::Unit(index) => &self.kinds[index].name,
            KindId::Thing(index) => &self.things[index].name,
        }
    }

    pub fn counters_of(&self, kind: KindId) -> &[Counter] {
        match kind {
            KindId::Unit(index) => &self.kinds[index].counters,
            KindId::Thing(index) => &self.things[index].counters,
        }
    }

    pub fn triggers_of(&self, kind: KindId) -> &[Trigger] {
        match kind {
            KindId::Unit(index) => &self.kinds[index].triggers,
            KindId::Thing(index) => &self.things[index].triggers,
        }
    }

    pub fn abilities_of(&self, kind: KindId) -> &[Ability] {
        match kind {
            KindId::Unit(index) => &self.kinds[index].abilities,
            KindId::Thing(index) => &self.things[index].abilities,
        }
    }

    pub fn attacks_of(&self, kind: KindId) -> &[Attack] {
        match kind {
            KindId::Unit(index) => &self.kinds[index].attacks,
            KindId::Thing(_) => &[],
        }
    }

    pub fn sprite_of(&self, kind: KindId) -> Option<&OwnSprite> {
        match kind {
            KindId::Unit(index) => self.kinds.get(index)?.sprite.as_ref(),
            KindId::Thing(index) => self.things.get(index)?.sprite.as_ref(),
        }
    }

    /// Those of the kinds of unit, and then those of things.
    pub fn triggers(&self) -> Vec<(KindId, &Trigger)> {
        let mut all = Vec::new();
        for kind in self.kind_ids() {
            all.extend(self.triggers_of(kind).iter().map(|trigger| (kind, trigger)));
        }
        all
    }

    /// Every trigger, action and attack.
    pub fn worded_mut(&mut self) -> Vec<&mut dyn Worded> {
        let mut all: Vec<&mut dyn Worded> = Vec::new();
        for kind in &mut self.kinds {
            all.extend(kind.triggers.iter_mut().map(|trigger| trigger as &mut dyn Worded));
            all.extend(kind.abilities.iter_mut().map(|ability| ability as &mut dyn Worded));
            all.extend(kind.attacks.iter_mut().map(|attack| attack as &mut dyn Worded));
        }
        for thing in &mut self.things {
            all.extend(thing.triggers.iter_mut().map(|trigger| trigger as &mut dyn Worded));
            all.extend(thing.abilities.iter_mut().map(|ability| ability as &mut dyn Worded));
        }
        all.extend(self.abilities.iter_mut().map(|ability| ability as &mut dyn Worded));
        all
    }

    pub fn attacks_mut(&mut self) -> impl Iterator<Item = &mut Attack> {
        self.kinds.iter_mut().flat_map(|kind| &mut kind.attacks)
    }

    pub fn sprites_mut(&mut self) -> Vec<&mut OwnSprite> {
        let mut all = Vec::new();
        for kind in &mut self.kinds {
            for attack in &mut kind.attacks {
                all.extend(&mut attack.sprite);
            }
            all.extend(&mut kind.sprite);
        }
        for thing in &mut self.things {
            all.extend(&mut thing.sprite);
        }
        all
    }

    /// The `icon` of every counter, action and attack.
    pub fn icons_mut(&mut self) -> Vec<&mut String> {
        let mut counters: Vec<&mut Counter> = self.counters.iter_mut().collect();
        let mut abilities: Vec<&mut Ability> = self.abilities.iter_mut().collect();
        let mut icons = Vec::new();
        for kind in &mut self.kinds {
            counters.extend(&mut kind.counters);
            abilities.extend(&mut kind.abilities);
            icons.extend(kind.attacks.iter_mut().map(|attack| &mut attack.icon));
        }
        for thing in &mut self.things {
            counters.extend(&mut thing.counters);
            abilities.extend(&mut thing.abilities);
        }
        icons.extend(counters.into_iter().map(|counter| &mut counter.icon));
        icons.extend(abilities.into_iter().map(|ability| &mut ability.icon));
        icons
    }

    /// The oldest format that can hold these rules.
    pub fn needed_format(&self) -> u32 {
        (1..NEWEST_FORMAT)
            .find(|&format| self.too_new_for(format).is_none())
            .unwrap_or(NEWEST_FORMAT)
    }

    /// Something that the rules say and a file in this format cannot, in words for an error.
    pub fn too_new_for(&self, format: u32) -> Option<String> {
        if let Some(feature) = self.first_feature_beyond(format) {
            return Some(feature);
        }
        if format > 1 {
            return None;
        }
        // Format 1 also required some things that are now optional.
        let mut attacks = self.kinds.iter().flat_map(|kind| &kind.attacks);
        let mut hit_boxes = self.kinds.iter().flat_map(|kind| &kind.hit_boxes);
        let feature = if attacks.clone().any(|attack| !attack.friendly_fire) {
            "`friendly_fire`"
        } else if attacks.any(|attack| attack.hits.is_none()) {
            "an attack with no `hits`"
        } else if hit_boxes.any(|hit_box| hit_box.layer.is_none()) {
            "a hit box with no `layer`"
        } else if !self.kinds.iter().any(Kind::is_hero) {
            "having no kind named \"hero\""
        } else {
            return None;
        };
        Some(feature.into())
    }
}
