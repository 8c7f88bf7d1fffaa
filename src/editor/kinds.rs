//! Adding and removing kinds, and giving a piece a trigger.

use std::sync::Arc;

use super::refusal::Refusal;
use super::rename::{Named, rename};
use crate::level::Level;
use crate::rules::{Attack, HitBox, Kind, Owner, RulesData, Vocabulary};
use crate::trigger::{Clause, Role, Sentence, Trigger, names, spelt};

/// Adds a copy of a kind. A copy of the hero will be its foe, so it swaps sides: it is hit where the
/// hero's blows land, and strikes where the hero can be hit.
pub(crate) fn add_kind(level: &Level, rules: &mut RulesData, model: usize) {
    let vocabulary = Vocabulary::of(level, rules);
    let name = names::unused("kind", |name| vocabulary.meaning(Role::Who, name).is_some());
    let blank = || Kind {
        hit_boxes: vec![HitBox::circle("body", 0.5)],
        attacks: vec![Attack::example()],
        ..Kind::new("")
    };
    let mut kind = rules.kinds.get(model).cloned().unwrap_or_else(blank);
    if kind.is_hero() {
        let mut own_layers: Vec<String> =
            kind.hit_boxes.iter().filter_map(|it| it.layer.clone()).collect();
        own_layers.dedup();
        let struck = kind.attacks.iter().find_map(|attack| attack.hits.as_ref()?.first().cloned());
        for hit_box in kind.hit_boxes.iter_mut().filter(|it| it.layer.is_some() && struck.is_some())
        {
            hit_box.layer.clone_from(&struck);
        }
        for attack in
            kind.attacks.iter_mut().filter(|it| it.hits.is_some() && !own_layers.is_empty())
        {
            attack.hits = Some(own_layers.clone());
        }
        kind.dodge = None;
        kind.color = Kind::new("").color;
    }
    rules.kinds.push(Kind { name, ..kind });
}

pub(crate) struct Uses {
    pub pieces: usize,
    pub sentences: usize,
}

pub(crate) fn uses_of(level: &Level, rules: &RulesData, kind: Owner) -> Uses {
    let is_it = |name: &str| names::same(name, rules.name_of(kind));
    let placed =
        level.units.values().map(|it| &it.kind).chain(level.things.values().map(|it| &it.kind));
    let triggers = rules
        .triggers()
        .filter(|(owner, _)| *owner != kind)
        .map(|it| it.1)
        .chain(&level.story().triggers);
    let names_it = |sentence: &&Sentence| {
        sentence
            .names()
            .iter()
            .any(|(role, name)| matches!(role, Role::Who | Role::Kind) && is_it(name))
    };
    Uses {
        pieces: placed.filter(|it| is_it(it)).count(),
        sentences: triggers.flat_map(Trigger::sentences).filter(names_it).count(),
    }
}

/// With its pieces in this level.
pub(crate) fn remove_kind(
    level: &mut Level,
    rules: &mut RulesData,
    kind: Owner,
) -> Result<(), Refusal> {
    let name = rules.name_of(kind).to_owned();
    match kind {
        Owner::Kind(index) => {
            rules.kinds.remove(index);
            Arc::make_mut(&mut level.units).retain(|_, unit| !names::same(&unit.kind, &name));
            level.story_mut().for_sale.retain(|other| !names::same(other, &name));
        }
        Owner::Thing(index) => {
            rules.things.remove(index);
            Arc::make_mut(&mut level.things).retain(|_, thing| !names::same(&thing.kind, &name));
        }
    }
    Ok(())
}

/// For when the player walks up to one piece, which gets a name if it has none.
pub(crate) fn add_touch_trigger(
    level: &mut Level,
    rules: &mut RulesData,
    piece: Named,
) -> Result<(), Refusal> {
    let kind = match piece {
        Named::Unit(cell) => level.units.get(&cell).map(|unit| unit.kind.clone()),
        Named::Thing(cell) => level.things.get(&cell).map(|thing| thing.kind.clone()),
        _ => None,
    };
    if piece.name(level, rules) == Some("") {
        let vocabulary = Vocabulary::of(level, rules);
        let name = names::unused(&kind.unwrap_or_default(), |name| {
            vocabulary.meaning(Role::Who, name).is_some()
        });
        rename(level, rules, piece, &name)?;
    }
    let when = format!("player touches {}", spelt(piece.name(level, rules).unwrap_or_default()));
    let [when, action] = [(Clause::When, &*when), (Clause::Do, "say Hello!")]
        .map(|(clause, text)| Sentence::parse(clause, text).map_err(Refusal::Other));
    level.story_mut().triggers.push(Trigger {
        when: Some(when?),
        actions: vec![action?],
        repeat: true,
        ..Trigger::default()
    });
    Ok(())
}
