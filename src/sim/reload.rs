//! Changes a running game's rules or triggers, or moves it on to another level.

use std::sync::Arc;

use super::components::{Brain, Goal, Order, Orders, Team, Thing, UnitId};
use super::roster::Tag;
use super::teams::Teams;
use super::{Sim, effects, fog, spawn, systems, turns};
use crate::level::{Level, Story};
use crate::rules::Rules;
use crate::trigger::names;

/// Kinds, teams, areas and counters are matched by name. The pace and the fog stay as they are.
pub(super) fn revise(sim: &mut Sim, level: Option<&Level>, rules: &Rules) {
    let units: Vec<UnitId> = sim.roster.units.iter().map(|&(id, _)| id).collect();
    let things: Vec<UnitId> = sim.ground.things.values().map(|thing| thing.id).collect();
    for &id in units.iter().chain(&things) {
        sim.roster.count(id, false);
    }
    let old_story = sim.level().settings.story.clone();
    if let Some(level) = level {
        let Story { takes_turns, has_fog, .. } = *old_story;
        *sim.ground.level.story_mut() = Story { takes_turns, has_fog, ..level.story().clone() };
    }
    let old_rules = std::mem::replace(&mut sim.rules, rules.clone());
    let old_teams = std::mem::replace(&mut sim.teams, Arc::new(Teams::of(&sim.ground.level)));
    let teams = sim.teams.clone();
    let story = sim.level().settings.story.clone();
    let new_team = |team: Team| {
        let name = &old_teams.get(team).name;
        let is_gone = !story.teams.iter().any(|it| names::same(&it.name, name));
        let index =
            renamed(&old_story.teams, &story.teams, |it| &it.name, name).filter(|_| is_gone);
        teams.named(index.map_or(name, |index| &story.teams[index].name))
    };
    for id in units {
        let kept = rekind(sim, id, &old_rules).and_then(|()| {
            let team = sim.roster.get_mut::<Team>(id)?;
            *team = new_team(*team);
            follow_areas(sim, id, &old_story)
        });
        if kept.is_none() {
            effects::remove(sim, id);
        } else if sim.roster.living(id).is_some() {
            sim.roster.count(id, true);
        }
    }
    for id in things {
        if rething(sim, id, &old_rules).is_none() {
            effects::remove(sim, id);
        }
    }
    sim.roster.shots.clone().into_iter().for_each(|shot| sim.roster.despawn(shot));
    sim.ground.version += 1;
    sim.story = sim.story.revised(&sim.ground.level, rules, |kind| {
        sim.roster.tagged(Tag::Kind(kind)).iter().filter_map(|&id| sim.roster.piece(id)).collect()
    });
    turns::rename_teams(sim, new_team);
    sim.fogs.iter_mut().for_each(|fog| fog.team = new_team(fog.team));
    fog::descend(sim);
    systems::follow_owners(sim);
}

fn rekind(sim: &mut Sim, id: UnitId, old_rules: &Rules) -> Option<()> {
    let old = &old_rules.kinds()[sim.roster.actor(id)?.kind];
    let is_spelt = |&kind: &usize| {
        sim.edition.reads_names_loosely()
            || sim.rules.kinds()[kind].name.eq_ignore_ascii_case(&old.name)
    };
    let renamed = || renamed(old_rules.kinds(), sim.rules.kinds(), |it| &it.name, &old.name);
    let kind = sim.rules.kind_index(&old.name).filter(is_spelt);
    let kind = kind.or_else(|| renamed().filter(|_| sim.edition.follows_renames()))?;
    effects::refit(sim, id, old.health, kind)
}

fn rething(sim: &mut Sim, id: UnitId, old_rules: &Rules) -> Option<()> {
    let thing = sim.roster.get_mut::<Thing>(id)?;
    let name = &old_rules.things()[thing.kind].name;
    let renamed = || renamed(old_rules.things(), sim.rules.things(), |it| &it.name, name);
    thing.kind = sim.rules.thing_index(name).or_else(renamed)?;
    let cell = thing.cell;
    sim.ground.set_thing(cell, Some(spawn::fixture(&sim.rules, id, thing.kind)));
    sim.roster.count(id, true);
    effects::make_way(sim, cell);
    Some(())
}

/// A name that is gone has been changed, if a new one stands in its place in a list of the same length.
fn renamed<T>(old: &[T], new: &[T], name_of: fn(&T) -> &String, name: &str) -> Option<usize> {
    let place = |name: &str| old.iter().position(|it| names::same(name_of(it), name));
    place(name).filter(|&index| old.len() == new.len() && place(name_of(&new[index])).is_none())
}

/// Keeps a unit on its way to an area of the same name, if there still is one.
fn follow_areas(sim: &mut Sim, id: UnitId, old: &Story) -> Option<()> {
    let story = sim.ground.level.story();
    let renumbered = |goal: Goal| match goal {
        Goal::Area(index) => story.area_index(&old.areas[index].name).map(Goal::Area),
        cell => Some(cell),
    };
    let brain = sim.roster.get_mut::<Brain>(id)?;
    brain.errand = brain.errand.and_then(renumbered);
    let orders = sim.roster.get_mut::<Orders>(id)?;
    if let Order::Go(goal) = orders.order {
        orders.order = renumbered(goal).map_or(Order::Stand, Order::Go);
    }
    Some(())
}

pub(super) fn enter(sim: &mut Sim, level: &Level, rules: &Rules) {
    let mut next = Sim::unpeopled(sim.edition, level, rules, sim.rng.get_seed());
    next.story.take_counters_from(&sim.story);
    spawn::populate(&mut next);
    *sim = Sim {
        ticks: sim.ticks,
        recording: sim.recording.clone(),
        is_recorded: sim.is_recorded,
        ..next
    };
}
