//! The names in a recipe, and what each is to be in the game that it is put into.

use std::collections::BTreeMap;

use super::book::{Parts, Recipe};
use crate::level::{HERO, Level};
use crate::rules::RulesData;
use crate::trigger::{Role, names};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum IngredientSort {
    Unit,
    Thing,
    Counter,
    Terrain,
    Area,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ingredient {
    pub sort: IngredientSort,
    pub in_recipe: String,
    /// If the game has none of this name, one is added.
    pub in_game: String,
}

impl IngredientSort {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Unit => "unit",
            Self::Thing => "thing",
            Self::Counter => "counter",
            Self::Terrain => "terrain",
            Self::Area => "area",
        }
    }

    /// Those that a game has. Of counters, only the ones that are not a kind's.
    pub fn names_in(self, level: &Level, rules: &RulesData) -> Vec<String> {
        let story = level.story();
        match self {
            Self::Unit => rules.kinds.iter().map(|kind| kind.name.clone()).collect(),
            Self::Thing => rules.things.iter().map(|thing| thing.name.clone()).collect(),
            Self::Counter => {
                rules.counters.iter().chain(&story.counters).map(|it| it.name.clone()).collect()
            }
            Self::Terrain => level.terrains().map(|(_, terrain)| terrain.name.clone()).collect(),
            Self::Area => story.areas.iter().map(|area| area.name.clone()).collect(),
        }
    }
}

impl Recipe {
    /// Each name stands for itself at first, but for the hero, who may be called anything.
    pub fn ingredients(&self, rules: &RulesData) -> Vec<Ingredient> {
        use IngredientSort::{Area, Counter, Terrain, Thing, Unit};
        let Ok(parts) = self.parts() else { return Vec::new() };
        let hero = rules.kinds.iter().find(|kind| kind.is_hero());
        let mut ingredients = Vec::new();
        for sort in [Unit, Thing, Counter, Terrain, Area] {
            for in_recipe in sort.names_in(&parts.level, &parts.rules) {
                let own_hero = hero.filter(|_| in_recipe == HERO).map(|hero| hero.name.clone());
                ingredients.push(Ingredient {
                    sort,
                    in_game: own_hero.unwrap_or(in_recipe.clone()),
                    in_recipe,
                });
            }
        }
        ingredients
    }
}

impl Parts {
    /// No recipe uses one name for two things, so a name's role need not be looked at.
    pub(super) fn rename(&mut self, ingredients: &[Ingredient]) {
        let rename = |name: &mut String| {
            if let Some(ingredient) = ingredients.iter().find(|it| names::same(&it.in_recipe, name))
            {
                *name = names::tidy(&ingredient.in_game);
            }
        };
        let rename_keys = |table: &mut BTreeMap<String, u32>| {
            for (mut name, amount) in std::mem::take(table) {
                rename(&mut name);
                table.insert(name, amount);
            }
        };
        let mut visit = |role: Role, name: &mut String| {
            if role != Role::Ability {
                rename(name);
            }
        };

        for worded in self.rules.worded_mut() {
            worded.visit_names(&mut visit);
        }
        for kind in &mut self.rules.kinds {
            rename(&mut kind.name);
            rename_keys(&mut kind.price);
            rename_keys(&mut kind.costs);
        }
        for thing in &mut self.rules.things {
            rename(&mut thing.name);
        }
        for counter in &mut self.rules.counters {
            rename(&mut counter.name);
        }

        let story = self.level.story_mut();
        for worded in story.worded_mut() {
            worded.visit_names(&mut visit);
        }
        if let Some(carried) = &mut story.carry {
            carried.visit_names(Role::Who, &mut visit);
        }
        let areas = story.areas.iter_mut().map(|area| &mut area.name);
        let counters = story.counters.iter_mut().map(|counter| &mut counter.name);
        for name in areas.chain(counters).chain(&mut story.for_sale) {
            rename(name);
        }
        for team in &mut story.teams {
            for kind in team.for_sale.iter_mut().flatten() {
                rename(kind);
            }
            if let Some(place) = &mut team.builds_in {
                place.visit_names(Role::Place, &mut visit);
            }
            if let Some(wanted) = &mut team.wants {
                wanted.visit_names(&mut visit);
            }
        }
        let terrains: Vec<_> =
            self.level.terrains().map(|(id, terrain)| (id, terrain.clone())).collect();
        for (id, mut terrain) in terrains {
            rename(&mut terrain.name);
            self.level.palette.set(id, Some(terrain));
        }
    }
}
