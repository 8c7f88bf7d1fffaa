//! Puts units and things into the world, and finds room for them.

use std::collections::VecDeque;

use glam::DVec2;
use hecs::Entity;
use rustc_hash::FxHashMap;

use super::components::{Action, Body, Brain, HitBox, Name, Orders, Team, Thing, Unit, UnitId};
use super::ground::Fixture;
use super::hash::text_word;
use super::roster::Tag;
use super::{Sim, fog, islands, systems, turns};
use crate::geom::Pose;
use crate::hex::{Direction, Hex, HexSet};
use crate::level::{self, HERO, Level, MAX_THINGS, MAX_UNITS, Mover};
use crate::nav::Regions;
use crate::rules::{Owner, Rules};
use crate::trigger::names;

/// How far a unit that cannot be where it was placed is moved, before it is left out.
const NUDGE_CELLS: u32 = 3;

/// The hero gets id 0 and the other units the next, so a level's things never renumber them.
pub(super) fn populate(sim: &mut Sim) {
    let (level, rules) = (sim.level().clone(), sim.rules.clone());
    let things = level.things.iter();
    let things = things.filter_map(|(&cell, it)| Some((cell, rules.thing_index(&it.kind)?, it)));
    let things: Vec<(Hex, usize, &level::Thing)> = things.collect();
    for &(cell, kind, _) in &things {
        sim.ground.set_thing(cell, Some(fixture(&rules, UnitId(0), kind)));
    }
    let (hero, is_format_1) = (level.hero(), level.format() == 1);
    add_hero(sim, &level, hero);
    for (cell, unit) in level.units().filter(|&(cell, _)| Some(cell) != hero) {
        let is_spare_hero = is_format_1 && unit.is_hero();
        let is_spelt = |&kind: &usize| {
            sim.edition.reads_names_loosely()
                || rules.kinds()[kind].name.eq_ignore_ascii_case(&unit.kind)
        };
        let Some(kind) = rules.kind_index(&unit.kind).filter(|it| is_spelt(it) && !is_spare_hero)
        else {
            continue;
        };
        let is_free = |&near: &Hex| {
            sim.ground.is_open(near, rules.kinds()[kind].moves)
                && (near == cell || !level.units.contains_key(&near))
        };
        if let Some(cell) = cell.within(NUDGE_CELLS).find(is_free) {
            add_placed(sim, kind, cell, unit);
        }
    }
    for (cell, kind, thing) in things {
        add(sim, Owner::Thing(kind), cell, Team::PLAYER, 0.0, name_from(&thing.name));
    }
    islands::tend(sim);
    // Which cells are joined is worked out now, and not in the first tick that asks.
    let movers = Vec::from_iter(sim.units().map(|unit| unit.data.moves));
    for mover in Mover::ALL.into_iter().filter(|mover| movers.contains(mover)) {
        sim.searches.with_finder(mover, |finder| {
            finder.connects(&sim.ground.passage, Hex::ZERO, Hex::ZERO)
        });
    }
    systems::follow_owners(sim);
    systems::take_stock(sim);
    fog::descend(sim);
    turns::refresh(sim);
}

fn add_hero(sim: &mut Sim, level: &Level, placed: Option<Hex>) {
    let has_others = level.units().any(|(_, unit)| unit.is_players());
    let is_wanted = placed.is_some() || (!has_others && level.story().for_sale.is_empty());
    if let Some(kind) = sim.rules.kind_index(HERO).filter(|_| is_wanted) {
        let start = hero_start(&sim.ground.passage, placed, sim.rules.kinds()[kind].moves);
        let usual = level::Unit::new(HERO, Direction::S);
        add_placed(sim, kind, start, placed.map_or(&usual, |cell| &level.units[&cell]));
    }
}

/// Where the hero was placed or as near as it can be, or else amid the largest walkable region.
fn hero_start(level: &Level, placed: Option<Hex>, mover: Mover) -> Hex {
    let fits = |cell: &Hex| {
        let is_empty = level.units.get(cell).is_none_or(|unit| unit.is_hero());
        is_empty && cell.in_range() && level.cost(*cell, mover).is_some()
    };
    let near = |cell: Hex| cell.within(64).find(fits);
    let heartland =
        || heart_of_largest_region(level, if mover == Mover::Sail { mover } else { Mover::Walk });
    placed.and_then(near).or_else(|| near(heartland().unwrap_or_default())).unwrap_or_default()
}

fn heart_of_largest_region(level: &Level, mover: Mover) -> Option<Hex> {
    let mut regions = Regions::new(mover);
    regions.sync(level);
    let middle = |start: Hex, length: usize| start + Hex::new(length as i32 / 2, 0);
    let mut totals: FxHashMap<u32, (usize, DVec2)> = FxHashMap::default();
    for run in regions.runs() {
        let (size, sum) = totals.entry(run.region).or_default();
        let halfway = run.start.center() + Hex::new(run.length as i32 - 1, 0).center() / 2.0;
        (*size, *sum) = (*size + run.length, *sum + halfway * run.length as f64);
    }
    let (&largest, &(size, sum)) =
        totals.iter().max_by_key(|&(&region, &(size, _))| (size, region))?;
    let heart = Hex::at(sum / size as f64);
    if regions.region(heart) == Some(largest) {
        return Some(heart);
    }
    let runs = regions.runs().filter(|run| run.region == largest);
    runs.map(|run| middle(run.start, run.length)).min_by_key(|cell| cell.distance(heart))
}

fn add_placed(sim: &mut Sim, kind: usize, cell: Hex, unit: &level::Unit) {
    let (team, name) = (sim.teams.named(unit.team()), name_from(&unit.name));
    let id = add(sim, Owner::Kind(kind), cell, team, unit.facing.angle(), name);
    if let Some(brain) = id.and_then(|id| sim.roster.get_mut::<Brain>(id)) {
        brain.patrol = match unit.patrol[..] {
            [] => None,
            [only] => Some([only, cell].into()),
            ref stops => Some(stops.into()),
        };
    }
}

fn name_from(text: &str) -> Name {
    (!text.is_empty()).then(|| (text.into(), text_word(&names::key(text))))
}

/// Returns `None` at the limit of units or of things. The first hero of the player's is the hero.
pub(super) fn add(
    sim: &mut Sim,
    what: Owner,
    cell: Hex,
    team: Team,
    facing: f64,
    name: Name,
) -> Option<UnitId> {
    if room_for(sim, what) == 0 && sim.edition.refuses_commands() && sim.ticks > 0 {
        return None;
    }
    let id = sim.roster.new_id();
    match what {
        Owner::Thing(kind) => {
            sim.roster.add_thing(Thing { id, kind, cell, name });
            sim.ground.set_thing(cell, Some(fixture(&sim.rules, id, kind)));
        }
        Owner::Kind(kind) => {
            let data = &sim.rules.kinds()[kind];
            let unit = Unit { id, kind, health: data.health, name, hit_boxes: Vec::new() };
            let (body, brain) =
                (Body::new(cell, facing, data.moves), Brain { home: cell, ..Brain::default() });
            let bundle = (unit, team, body, Action::default(), Orders::default(), brain);
            sim.roster.add_unit(bundle, hit_boxes_of(&sim.rules, kind));
            sim.ground.hold(cell, id);
            sim.hero = sim.hero.or((data.is_hero() && team == Team::PLAYER).then_some(id));
            turns::admit(sim, id);
        }
    }
    let piece = sim.recount(id, true)?;
    sim.story.note_birth(piece);
    Some(id)
}

pub(super) fn fixture(rules: &Rules, id: UnitId, kind: usize) -> Fixture {
    let thing = &rules.things()[kind];
    Fixture { id, kind, solid: thing.solid, blocks: thing.blocks }
}

/// They get their owner from the roster, and their place in the next tick.
pub(super) fn hit_boxes_of(rules: &Rules, kind: usize) -> impl Iterator<Item = HitBox> {
    rules.kinds()[kind].hit_boxes.iter().enumerate().map(|(index, data)| HitBox {
        owner: Entity::DANGLING,
        index,
        shape: data.geometry(),
        layer: rules.data().layer_of(data),
        enabled: true,
        motion: [Pose::default(); 2],
        origin: Hex::ZERO,
    })
}

pub(super) fn usual_team(sim: &Sim, kind: Owner) -> Team {
    sim.teams.named(level::usual_team(sim.rules.data().name_of(kind)))
}

/// How many more there may be.
pub(super) fn room_for(sim: &Sim, what: Owner) -> usize {
    match what {
        Owner::Kind(_) => MAX_UNITS.saturating_sub(sim.roster.tagged(Tag::Anyone).len()),
        Owner::Thing(_) => MAX_THINGS.saturating_sub(sim.ground.things.len()),
    }
}

/// Up to `count` free cells, in a place and then as near it as they can be by a way on foot or by
/// boat. Only if there is none does it look beyond walls.
pub(super) fn free_cells(sim: &mut Sim, what: Owner, place: &[Hex], count: usize) -> Vec<Hex> {
    let ground = &sim.ground;
    let (mover, is_thing) = match what {
        Owner::Kind(kind) => (sim.rules.kinds()[kind].moves, false),
        Owner::Thing(_) => (Mover::Both, true),
    };
    let is_free =
        |&cell: &Hex| ground.is_open(cell, mover) && !(is_thing && ground.thing_at(cell).is_some());
    // Enough to get past everyone, but never all of the endless sea.
    let most = place.len() + count + 2 * sim.roster.units.len() + ground.things.len() + 4096;
    let (mut seen, mut queue): (HexSet, VecDeque<Hex>) =
        (place.iter().copied().collect(), place.iter().copied().collect());
    let mut found = Vec::new();
    while let Some(cell) = queue.pop_front().filter(|_| found.len() < count) {
        found.extend(Some(cell).filter(is_free));
        for next in cell.neighbors() {
            if seen.len() < most && ground.cost(next, mover).is_some() && seen.insert(next) {
                queue.push_back(next);
            }
        }
    }
    if let (true, Some(start)) = (found.is_empty(), place.first()) {
        found.extend(start.within(NUDGE_CELLS).filter(is_free).take(count));
    }
    sim.story.work += seen.len();
    found
}
