//! Puts units and their hit boxes into the world, and takes them out.

use glam::DVec2;
use hecs::Entity;
use rustc_hash::FxHashMap;

use super::components::{Action, Body, HitBox, Unit};
use super::{Sim, UnitId, systems};
use crate::hex::{Direction, Hex};
use crate::level::{Level, Mover};
use crate::nav::Regions;
use crate::rules::Rules;

/// How far an enemy that cannot be where it was placed is moved, before it is left out.
const ENEMY_NUDGE_CELLS: u32 = 3;

pub(super) fn populate(sim: &mut Sim) {
    let level = sim.level().clone();
    let mover = sim.rules.hero().moves;
    let placed = level.hero();
    let start = hero_start(&level, placed, mover);
    let facing = placed.map_or(Direction::S, |cell| level.units[&cell].facing);
    sim.hero = spawn(sim, sim.rules.hero_index(), start, facing);

    let enemies = level.units().filter(|(_, unit)| !unit.is_hero());
    let enemies = enemies
        .filter_map(|(cell, unit)| Some((cell, sim.rules.kind_index(&unit.kind)?, unit.facing)));
    for (cell, kind, facing) in enemies.collect::<Vec<_>>() {
        let mover = sim.rules.kinds()[kind].moves;
        let is_free = |&near: &Hex| {
            sim.ground.is_open(near, mover) && (near == cell || !level.units.contains_key(&near))
        };
        if let Some(cell) = cell.within(ENEMY_NUDGE_CELLS).find(is_free) {
            spawn(sim, kind, cell, facing);
        }
    }
    systems::follow_owners(sim);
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

fn spawn(sim: &mut Sim, kind: usize, cell: Hex, facing: Direction) -> Entity {
    let data = &sim.rules.kinds()[kind];
    let id = UnitId(sim.roster.len() as u32);
    let unit = Unit { id, kind, health: data.health, alert: false, hit_boxes: Vec::new() };
    let entity =
        sim.world.spawn((unit, Body::new(cell, facing.angle(), data.moves), Action::default()));
    sim.ground.hold(cell, entity);
    sim.roster.push(entity);
    fit_hit_boxes(sim, entity, kind);
    entity
}

/// Gives a unit the hit boxes of its kind, in place of any that it had.
fn fit_hit_boxes(sim: &mut Sim, owner: Entity, kind: usize) {
    let fitted = sim.rules.kinds()[kind].hit_boxes.iter().enumerate().map(|(index, data)| {
        let (shape, layer) =
            (data.geometry(), sim.rules.layer_mask(std::slice::from_ref(&data.layer)));
        let (motion, origin) = Default::default();
        sim.world.spawn((HitBox { owner, index, shape, layer, enabled: true, motion, origin },))
    });
    let fitted = fitted.collect();
    replace_hit_boxes(sim, owner, fitted);
}

fn replace_hit_boxes(sim: &mut Sim, owner: Entity, with: Vec<Entity>) {
    let Ok(unit) = sim.world.query_one_mut::<&mut Unit>(owner) else { return };
    for old in std::mem::replace(&mut unit.hit_boxes, with) {
        let _ = sim.world.despawn(old);
    }
}

pub(super) fn despawn(sim: &mut Sim, units: &[Entity]) {
    for &unit in units {
        replace_hit_boxes(sim, unit, Vec::new());
        if let Some(body) = sim.body(unit) {
            sim.ground.release(&body);
        }
        let _ = sim.world.despawn(unit);
    }
    if !units.is_empty() {
        sim.roster.retain(|&unit| sim.world.contains(unit));
    }
}

pub(super) fn change_rules(sim: &mut Sim, rules: &Rules) {
    let old_rules = std::mem::replace(&mut sim.rules, rules.clone());
    let mut gone = Vec::new();
    for entity in sim.roster.clone() {
        let parts = sim.world.query_one_mut::<(&mut Unit, &mut Body, &mut Action)>(entity);
        let Ok((unit, body, action)) = parts else { continue };
        let old = &old_rules.kinds()[unit.kind];
        let Some(kind) = rules.kind_index(&old.name) else {
            gone.push(entity);
            continue;
        };
        let new = &rules.kinds()[kind];
        let health = (u64::from(unit.health) * u64::from(new.health)).div_ceil(old.health.into());
        (unit.kind, unit.health, *action) = (kind, health as u32, Action::default());
        // A unit that the change would strand keeps its old way of moving until the game restarts.
        let cells = [body.cell, body.standing_on()];
        if cells.iter().all(|&cell| sim.ground.level.cost(cell, new.moves).is_some()) {
            body.mover = new.moves;
        }
        fit_hit_boxes(sim, entity, kind);
    }
    despawn(sim, &gone);
    sim.finder = Sim::finder_for(sim.hero_body().mover);
    sim.pilot.reroute();
    systems::follow_owners(sim);
}
