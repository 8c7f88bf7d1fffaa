//! Checks the levels of a game together: how each is entered, and whether its doors lead anywhere.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::checker::{Checker, kinds_in_play};
use super::possibilities::Arrival;
use super::problem::{Problem, Subject};
use crate::formats::file;
use crate::formats::game::{Link, Stage};
use crate::logic::{Place, Vocabulary, far_place};
use crate::trigger::names;

/// The ways out of a level, with those of the kinds that could be in it.
pub(crate) fn links_of(stage: &Stage) -> Vec<Link> {
    let all = stage.links(|_| true);
    if all == stage.links(|_| false) {
        return all;
    }
    let kinds = kinds_in_play(&stage.level, &stage.rules);
    stage.links(|kind| kinds.contains(&kind))
}

fn places_by_path(stages: &[Stage]) -> FxHashMap<PathBuf, usize> {
    stages.iter().enumerate().map(|(index, stage)| (file::tidy(&stage.path), index)).collect()
}

/// How the player can come into each level. `links` are those of each.
pub(crate) fn arrivals(stages: &[Stage], links: &[Vec<Link>]) -> Vec<Arrival> {
    let places = places_by_path(stages);
    let mut arrivals = vec![Arrival::default(); stages.len()];
    for (stage, links) in stages.iter().zip(links) {
        for link in links {
            let Some(&index) = places.get(&stage.path_of(&link.file)) else { continue };
            arrivals[index].is_sequel = true;
            arrivals[index].has_party |= stage.level.story().carry.is_some();
            arrivals[index].doors.extend(link.door.clone());
        }
    }
    arrivals
}

/// The doors of each level that lead to a place which the other level does not have.
pub(crate) fn check_doors(stages: &[Stage], links: &[Vec<Link>]) -> Vec<Vec<Problem>> {
    let places = places_by_path(stages);
    let mut vocabularies: FxHashMap<usize, Vocabulary> = FxHashMap::default();
    let mut problems = vec![Vec::new(); stages.len()];
    for (index, stage) in stages.iter().enumerate() {
        for Link { file, door } in &links[index] {
            let Some((place, &other)) = door.as_ref().zip(places.get(&stage.path_of(file))) else {
                continue;
            };
            let level = &stages[other].level;
            let vocabulary = vocabularies
                .entry(other)
                .or_insert_with(|| Vocabulary::of(level, stages[other].rules.data()));
            let fault = match far_place(vocabulary, place) {
                Err(fault) => fault.message,
                Ok(compiled) if is_surely_empty(&stages[other], &compiled) => {
                    format!("{place} has no cells")
                }
                Ok(_) => continue,
            };
            let message = format!("`travel to {place} in {file}`: in that level, {fault}");
            problems[index].push(Problem::new(Subject::Level, message));
        }
    }
    problems
}

fn is_surely_empty(stage: &Stage, place: &Place) -> bool {
    use crate::logic::{Tag, Who};
    match place {
        Place::Area(index) => stage.level.story().areas[*index].cells.is_empty(),
        Place::Of(Who::Tagged(Tag::Kind(kind))) => {
            let units = stage.level.units().map(|(_, unit)| &unit.kind);
            let mut placed = units.chain(stage.level.things.values().map(|thing| &thing.kind));
            !placed.any(|name| names::same(name, stage.rules.data().name_of(*kind)))
        }
        _ => false,
    }
}

/// The problems of the first `count` levels. The rest only tell how those are entered.
pub(crate) fn check_game(stages: &[Stage], count: usize) -> Vec<Vec<Problem>> {
    let links: Vec<Vec<Link>> = stages.iter().map(links_of).collect();
    let mut problems = check_doors(stages, &links);
    problems.truncate(count);
    for ((stage, arrival), doors) in stages.iter().zip(arrivals(stages, &links)).zip(&mut problems)
    {
        let mut own = Checker { arrival, ..Checker::new(&stage.rules) }.check(&stage.level);
        own.append(doors);
        *doors = own;
    }
    if let Some(first) = problems.first_mut() {
        first.extend(unknown_costs(stages));
    }
    problems
}

/// The rules serve many levels, so a terrain in a kind's `costs` need be in only one of them.
pub(crate) fn unknown_costs(stages: &[Stage]) -> Vec<Problem> {
    let rules = &stages[0].rules;
    let mut problems = Vec::new();
    for (index, kind) in rules.kinds().iter().enumerate() {
        for name in kind.costs.keys().filter(|name| !names::same(name, "sea")) {
            if stages.iter().all(|stage| stage.level.terrain_like(name).is_none()) {
                let hint = names::hint(
                    name,
                    stages[0].level.terrains().map(|(_, terrain)| terrain.name.as_str()),
                );
                let message = format!(
                    "in the costs of {}, no level has a terrain called {name:?}{hint}",
                    kind.name
                );
                problems
                    .push(Problem::hint(Subject::Kind(crate::rules::KindId::Unit(index)), message));
            }
        }
    }
    problems
}
