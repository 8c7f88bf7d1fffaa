//! Renames something wherever it is named: on pieces, in lists and in every sentence.

use std::sync::Arc;

use super::refusal::Refusal;
use crate::hex::Hex;
use crate::level::{ENEMY, Level, PLAYER, Terrain, TerrainId, usual_team};
use crate::rules::{Meaning, Owner, RulesData, Vocabulary};
use crate::trigger::{Role, Trigger, names};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Named {
    Kind(Owner),
    /// The rest are places in the level's lists, but for the counters of the rules.
    Team(usize),
    Area(usize),
    Counter(usize),
    RulesCounter(usize),
    Terrain(TerrainId),
    Unit(Hex),
    Thing(Hex),
}

impl Named {
    fn roles(self) -> &'static [Role] {
        match self {
            Self::Kind(_) => &[Role::Who, Role::Kind],
            Self::Team(_) => &[Role::Who, Role::Team],
            Self::Area(_) => &[Role::Area],
            Self::Counter(_) | Self::RulesCounter(_) => &[Role::Counter],
            Self::Terrain(_) => &[Role::Terrain],
            Self::Unit(_) | Self::Thing(_) => &[Role::Who],
        }
    }

    pub fn name<'a>(self, level: &'a Level, rules: &'a RulesData) -> Option<&'a str> {
        let story = level.story();
        Some(match self {
            Self::Kind(Owner::Kind(index)) => &rules.kinds.get(index)?.name,
            Self::Kind(Owner::Thing(index)) => &rules.things.get(index)?.name,
            Self::Team(index) => &story.teams.get(index)?.name,
            Self::Area(index) => &story.areas.get(index)?.name,
            Self::Counter(index) => &story.counters.get(index)?.name,
            Self::RulesCounter(index) => &rules.counters.get(index)?.name,
            Self::Terrain(id) => &level.palette.get(id)?.name,
            Self::Unit(cell) => &level.units.get(&cell)?.name,
            Self::Thing(cell) => &level.things.get(&cell)?.name,
        })
    }
}

/// A name that would change what a sentence means is refused. Several pieces may share one.
pub(crate) fn rename(
    level: &mut Level,
    rules: &mut RulesData,
    what: Named,
    new: &str,
) -> Result<(), Refusal> {
    let Some(old) = what.name(level, rules).map(str::to_owned) else { return Ok(()) };
    let new = names::tidy(new);
    let is_piece = matches!(what, Named::Unit(_) | Named::Thing(_));
    let before = Vocabulary::of(level, rules);
    let is_taken = |&role: &Role| {
        before.meaning(role, &new).is_some_and(|it| !(is_piece && it == Meaning::Name))
    };
    if new.is_empty() && !is_piece {
        return Err(Refusal::Other("it needs a name".into()));
    } else if matches!(what, Named::Team(_))
        && [PLAYER, ENEMY].iter().any(|it| names::same(it, &old))
    {
        return Err(Refusal::Other(format!("there is always a team called {old:?}")));
    } else if !names::same(&old, &new) && what.roles().iter().any(is_taken) {
        return Err(Refusal::Other(format!("the name {new:?} is in use")));
    }
    set_name(level, rules, what, &old, &new)?;
    // A sentence keeps a name that still stands for something, such as the others that share it.
    let after = Vocabulary::of(level, rules);
    let is_gone = |role: &Role| {
        names::same(&old, &new)
            || after.meaning(*role, &old).is_none()
            || (is_piece && after.meaning(*role, &old) != Some(Meaning::Name))
    };
    let roles: Vec<Role> = what.roles().iter().copied().filter(is_gone).collect();
    if !new.is_empty() && !old.is_empty() {
        let mut triggers = level.story().triggers.clone();
        let sentences =
            triggers.iter_mut().chain(rules.triggers_mut()).flat_map(Trigger::sentences_mut);
        for sentence in sentences {
            sentence.rename(&roles, &old, &new);
        }
        if triggers != level.story().triggers {
            level.story_mut().triggers = triggers;
        }
    }
    Ok(())
}

fn set_name(
    level: &mut Level,
    rules: &mut RulesData,
    what: Named,
    old: &str,
    new: &str,
) -> Result<(), Refusal> {
    let replace = |name: &mut String| {
        if names::same(name, old) {
            new.clone_into(name);
        }
    };
    for island in &mut rules.islands {
        for counts in [&mut island.foes, &mut island.things]
            .into_iter()
            .filter(|_| matches!(what, Named::Kind(_)))
        {
            *counts = std::mem::take(counts)
                .into_iter()
                .map(|(name, it)| (if names::same(&name, old) { new.to_owned() } else { name }, it))
                .collect();
        }
        island
            .ground
            .iter_mut()
            .filter(|_| matches!(what, Named::Terrain(_)) && level.settings.islands.is_some())
            .for_each(replace);
    }
    match what {
        Named::Kind(Owner::Kind(index)) => {
            replace(&mut rules.kinds[index].name);
            for unit in
                Arc::make_mut(&mut level.units).values_mut().filter(|it| names::same(&it.kind, old))
            {
                // It stays on its side, even if it is no longer called `hero`.
                if unit.team() != usual_team(new) {
                    unit.team = unit.team().to_owned();
                }
                replace(&mut unit.kind);
            }
            level.story_mut().for_sale.iter_mut().for_each(replace);
        }
        Named::Kind(Owner::Thing(index)) => {
            // Its look may have come from its name.
            let thing = &mut rules.things[index];
            let look = thing.look();
            replace(&mut thing.name);
            thing.look = Some(look).filter(|&look| look != thing.look()).or(thing.look);
            for thing in Arc::make_mut(&mut level.things).values_mut() {
                replace(&mut thing.kind);
            }
        }
        Named::Team(_) => {
            for team in &mut level.story_mut().teams {
                std::iter::once(&mut team.name).chain(&mut team.allies).for_each(replace);
            }
            for unit in Arc::make_mut(&mut level.units).values_mut() {
                replace(&mut unit.team);
            }
        }
        Named::Area(index) => replace(&mut level.story_mut().areas[index].name),
        Named::Counter(_) | Named::RulesCounter(_) => {
            let story = level.story_mut();
            for it in story.counters.iter_mut().chain(&mut rules.counters) {
                replace(&mut it.name);
            }
            story.objective = crate::trigger::fill_in(&story.objective, |it| {
                names::same(it, old).then(|| format!("{{{new}}}"))
            });
            for kind in &mut rules.kinds {
                let renamed = |(mut counter, amount): (String, u32)| {
                    replace(&mut counter);
                    (counter, amount)
                };
                kind.price = std::mem::take(&mut kind.price).into_iter().map(renamed).collect();
            }
        }
        Named::Terrain(id) => {
            let terrain =
                level.palette.get(id).map(|it| Terrain { name: new.to_owned(), ..it.clone() });
            if let Some(terrain) = terrain {
                level.palette.replace(id, terrain)?;
            }
        }
        Named::Unit(cell) => {
            if let Some(it) = Arc::make_mut(&mut level.units).get_mut(&cell) {
                new.clone_into(&mut it.name);
            }
        }
        Named::Thing(cell) => {
            if let Some(it) = Arc::make_mut(&mut level.things).get_mut(&cell) {
                new.clone_into(&mut it.name);
            }
        }
    }
    Ok(())
}
