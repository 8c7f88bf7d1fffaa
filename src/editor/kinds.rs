//! Adding and removing kinds, and giving a piece a trigger.

use std::sync::Arc;

use super::draft::{GameDraft, NamedLevel};
use super::refusal::Refusal;
use super::rename::{Named, rename};
use crate::level::Level;
use crate::logic::Vocabulary;
use crate::rules::{Attack, HitBox, Kind, KindId, RulesData};
use crate::trigger::{Clause, DoList, Role, Trigger, Worded, names, parse_sentence, spelt};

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
        kind.is_steered = false;
        kind.color = Kind::new("").color;
    }
    rules.kinds.push(Kind { name, ..kind });
}

pub(crate) struct Uses {
    pub pieces: usize,
    pub sentences: usize,
}

/// In all of a game's levels, and in the rules of its other kinds.
pub(crate) fn uses_of(levels: &[&Level], rules: &RulesData, kind: KindId) -> Uses {
    let name = rules.name_of(kind);
    let mut other_rules = rules.clone();
    remove_from_rules(&mut other_rules, kind);
    let mut uses = Uses { pieces: 0, sentences: count_sentences(other_rules.worded_mut(), name) };
    for level in levels {
        let unit_kinds = level.units.values().map(|unit| &unit.kind);
        let thing_kinds = level.things.values().map(|thing| &thing.kind);
        uses.pieces += unit_kinds.chain(thing_kinds).filter(|it| names::same(it, name)).count();
        uses.sentences += count_sentences(level.story().clone().worded_mut(), name);
    }
    uses
}

fn count_sentences(all: Vec<&mut dyn Worded>, kind_name: &str) -> usize {
    let mut count = 0;
    for sentence in all.into_iter().flat_map(|worded| worded.sentences_mut()) {
        let mut names_it = false;
        sentence.visit_names(&mut |role, name| {
            let may_be_a_kind = matches!(role, Role::Who | Role::Place | Role::Kind);
            names_it |= may_be_a_kind && names::same(name, kind_name);
        });
        count += usize::from(names_it);
    }
    count
}

fn remove_from_rules(rules: &mut RulesData, kind: KindId) {
    match kind {
        KindId::Unit(index) => drop(rules.kinds.remove(index)),
        KindId::Thing(index) => drop(rules.things.remove(index)),
    }
}

/// With its pieces in every level.
pub(crate) fn remove_kind(game: &mut GameDraft, kind: KindId) {
    let name = game.rules.name_of(kind).to_owned();
    let is_another = |other: &String| !names::same(other, &name);
    remove_from_rules(&mut game.rules, kind);
    for NamedLevel { level, .. } in &mut game.levels {
        if let KindId::Thing(_) = kind {
            Arc::make_mut(&mut level.things).retain(|_, thing| is_another(&thing.kind));
            continue;
        }
        Arc::make_mut(&mut level.units).retain(|_, unit| is_another(&unit.kind));
        let story = level.story_mut();
        story.for_sale.retain(is_another);
        for for_sale in story.teams.iter_mut().flat_map(|team| &mut team.for_sale) {
            for_sale.retain(is_another);
        }
    }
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
        .map(|(clause, text)| parse_sentence(clause, text).map_err(Refusal::Other));
    level.story_mut().triggers.push(Trigger {
        when: Some(when?),
        actions: DoList(vec![action?]),
        repeat: true,
        ..Trigger::default()
    });
    Ok(())
}
