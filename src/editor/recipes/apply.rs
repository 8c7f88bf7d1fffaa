//! Puts a recipe into a game. What the game has already is kept, and added to.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::book::{FIRST_ATTACK, GivenKeys, Recipe};
use super::ingredients::{Ingredient, IngredientSort};
use crate::editor::refusal::Refusal;
use crate::level::{Level, Pace, Story};
use crate::logic::Vocabulary;
use crate::rules::{Kind, RulesData};
use crate::trigger::{Role, Worded, names};

/// A recipe gives these only so that a kind which is new looks and plays right.
const ONLY_FOR_NEW_KINDS: [&str; 6] = ["name", "health", "speed", "look", "weapon", "color"];

impl Recipe {
    pub fn apply(
        &self,
        ingredients: &[Ingredient],
        level: &mut Level,
        rules: &mut RulesData,
    ) -> Result<(), Refusal> {
        refuse_bad_names(ingredients, level, rules)?;
        let mut parts = self.parts().map_err(Refusal::Other)?;
        parts.rename(ingredients);

        let (unit_keys, thing_keys) = parts.given_keys.split_at(parts.rules.kinds.len());
        for (new, keys) in parts.rules.kinds.into_iter().zip(unit_keys) {
            match rules.kinds.iter_mut().find(|own| names::same(&own.name, &new.name)) {
                Some(own) => add_to_kind(own, new, keys)?,
                None => rules.kinds.push(new),
            }
        }
        for (new, keys) in parts.rules.things.into_iter().zip(thing_keys) {
            match rules.things.iter_mut().find(|own| names::same(&own.name, &new.name)) {
                Some(own) => *own = merged(own, &new, &keys.of_kind)?,
                None => rules.things.push(new),
            }
        }
        let own_counters = IngredientSort::Counter.names_in(level, rules);
        let is_new = |name: &str| !own_counters.iter().any(|own| names::same(own, name));
        rules
            .counters
            .extend(parts.rules.counters.into_iter().filter(|counter| is_new(&counter.name)));
        add_missing(&mut rules.abilities, parts.rules.abilities, |ability| &ability.name);
        rules.game.can_choose_level |= parts.rules.game.can_choose_level;
        add_missing(&mut rules.layers, parts.rules.layers, |layer| layer);

        for (_, terrain) in parts.level.terrains() {
            if level.terrain_like(&terrain.name).is_none() {
                level.add_terrain(terrain.clone())?;
            }
        }
        let mut story = parts.level.story().clone();
        story.counters.retain(|counter| is_new(&counter.name));
        add_story(level.story_mut(), story);
        Ok(())
    }
}

fn refuse_bad_names(
    ingredients: &[Ingredient],
    level: &Level,
    rules: &RulesData,
) -> Result<(), Refusal> {
    let vocabulary = Vocabulary::of(level, rules);
    for Ingredient { sort, in_recipe, in_game } in ingredients {
        if names::tidy(in_game).is_empty() {
            return Err(Refusal::Other(format!("the recipe's {in_recipe} needs a name")));
        }
        let is_there = sort.names_in(level, rules).iter().any(|own| names::same(own, in_game));
        let role = match sort {
            IngredientSort::Unit | IngredientSort::Thing => Role::Who,
            IngredientSort::Counter => Role::Counter,
            IngredientSort::Terrain => Role::Terrain,
            IngredientSort::Area => Role::Place,
        };
        if !is_there && vocabulary.meaning(role, in_game).is_some() {
            let noun = sort.noun();
            return Err(Refusal::Other(format!(
                "a new {noun} cannot be called {in_game}, since something else is"
            )));
        }
    }
    Ok(())
}

fn add_missing<T>(own: &mut Vec<T>, new: Vec<T>, name_of: fn(&T) -> &String) {
    for item in new {
        if !own.iter().any(|other| names::same(name_of(other), name_of(&item))) {
            own.push(item);
        }
    }
}

fn add_to_kind(own: &mut Kind, mut new: Kind, keys: &GivenKeys) -> Result<(), Refusal> {
    let stand_in = new.attacks.iter().position(|attack| attack.name == FIRST_ATTACK);
    if let (Some(first), Some(index)) = (own.attacks.first_mut(), stand_in) {
        *first = merged(first, &new.attacks.remove(index), &keys.of_first_attack)?;
        for trigger in &mut new.triggers {
            trigger.visit_names(&mut |role, name| {
                if role == Role::Ability && name == FIRST_ATTACK {
                    name.clone_from(&first.name);
                }
            });
        }
    }
    *own = merged(own, &new, &keys.of_kind)?;
    Ok(())
}

/// A kind or an attack of the game's, with the keys that a recipe gives for it. Lists and tables are added to.
fn merged<T: Serialize + DeserializeOwned>(
    own: &T,
    new: &T,
    keys: &[String],
) -> Result<T, Refusal> {
    let refused = |error: serde_json::Error| Refusal::Other(error.to_string());
    let mut table = serde_json::to_value(own).map_err(refused)?;
    let new = serde_json::to_value(new).map_err(refused)?;
    for key in keys.iter().filter(|key| !ONLY_FOR_NEW_KINDS.contains(&key.as_str())) {
        // A key that holds its default is not written out.
        let Some(value) = new.get(key) else { continue };
        match (&mut table[key], value.clone()) {
            (Value::Array(own), Value::Array(new)) => add_to_list(own, new),
            (Value::Object(own), Value::Object(new)) => own.extend(new),
            (own, new) => *own = new,
        }
    }
    serde_json::from_value(table).map_err(refused)
}

/// An attack, action or counter replaces one of its name. A trigger that is there is not added again.
fn add_to_list(own: &mut Vec<Value>, new: Vec<Value>) {
    for item in new {
        let is_namesake = |other: &Value| match (other["name"].as_str(), item["name"].as_str()) {
            (Some(a), Some(b)) => names::same(a, b),
            _ => *other == item,
        };
        match own.iter().position(is_namesake) {
            Some(index) => own[index] = item,
            None => own.push(item),
        }
    }
}

fn add_story(own: &mut Story, new: Story) {
    // A rule for turns works in steps too, so it leaves that pace as it is.
    if new.pace == Pace::Steps || own.pace == Pace::RealTime {
        own.pace = new.pace;
    }
    if own.next.is_empty() {
        own.next = new.next;
    }
    own.can_undo |= new.can_undo;
    own.carry = new.carry.or(own.carry.take());
    if !new.turn_order.is_empty() {
        own.turn_order = new.turn_order;
    }
    for trigger in new.triggers {
        if !own.triggers.contains(&trigger) {
            own.triggers.push(trigger);
        }
    }
    for team in new.teams {
        match own.teams.iter_mut().find(|other| names::same(&other.name, &team.name)) {
            Some(other) => {
                other.for_sale = team.for_sale.or(other.for_sale.take());
                other.builds_in = team.builds_in.or(other.builds_in.take());
                other.wants = team.wants.or(other.wants.take());
            }
            None => own.teams.push(team),
        }
    }
    add_missing(&mut own.abilities, new.abilities, |ability| &ability.name);
    add_missing(&mut own.areas, new.areas, |area| &area.name);
    add_missing(&mut own.counters, new.counters, |counter| &counter.name);
    add_missing(&mut own.for_sale, new.for_sale, |kind| kind);
}
