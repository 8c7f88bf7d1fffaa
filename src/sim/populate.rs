//! Puts a level's own units and things into a new game.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::ids::UnitId;
use super::spawn::{self, NUDGE_CELLS, Newcomer};
use super::state::{Brain, GameState, Mobility, name_from};
use crate::hex::{Direction, Hex};
use crate::level::{self, Level, Mover};
use crate::nav::Regions;
use crate::rules::KindId;

/// How far from where it was placed a hero may be put.
const HERO_NUDGE_CELLS: u32 = 64;

/// The hero gets id 0 and the other units the next, so a level's things never renumber them. The
/// things' cells are kept for them meanwhile, since no unit may be put on a solid one.
pub(super) fn populate(game: &mut GameState) {
    let level = (*game.ground.level).clone();
    let rules = game.setup.rules.clone();
    let mut things = Vec::new();
    for (&cell, thing) in level.things.iter() {
        let Some(kind) = rules.thing_index(&thing.kind) else { continue };
        let placeholder = UnitId(u32::MAX - 1 - things.len() as u32);
        game.ground.add_thing(spawn::new_thing(&rules, placeholder, kind, cell));
        let newcomer = Newcomer {
            name: name_from(&thing.name),
            ..Newcomer::new(KindId::Thing(kind), cell, None)
        };
        things.push((placeholder, newcomer));
    }

    let hero_cell = rules.hero_in(&level);
    add_hero(game, &level, hero_cell);
    let has_one_hero_only = level.format() == 1;
    for (cell, unit) in level.units() {
        if Some(cell) != hero_cell && !(has_one_hero_only && rules.is_hero(unit)) {
            add_near(game, &level, cell, unit);
        }
    }
    for (placeholder, newcomer) in things {
        spawn::add_in_place_of(game, newcomer, Some(placeholder));
    }
}

/// A unit of an unknown kind, or with no free cell nearby, is left out.
fn add_near(game: &mut GameState, level: &Level, cell: Hex, unit: &level::Unit) {
    let Some(index) = game.setup.rules.kind_index(&unit.kind) else { return };
    let kind = game.setup.kind(index);
    if !game.edition().reads_names_loosely() && !kind.name.eq_ignore_ascii_case(&unit.kind) {
        return;
    }
    let is_free = |&near: &Hex| {
        game.ground.is_open(near, Mobility::of(index, kind))
            && (near == cell || !level.units.contains_key(&near))
    };
    if let Some(free) = cell.within(NUDGE_CELLS).find(is_free) {
        add_placed(game, index, free, unit);
    }
}

fn add_hero(game: &mut GameState, level: &Level, placed: Option<Hex>) {
    let rules = game.setup.rules.clone();
    let has_others = level.units().any(|(_, unit)| rules.is_players(unit));
    let unit = match (placed, rules.hero()) {
        (Some(cell), _) => level.units[&cell].clone(),
        (None, Some(kind)) if !has_others && !level.story().player_can_buy() => {
            level::Unit::new(&kind.name, Direction::S)
        }
        (None, _) => return,
    };
    let Some(kind) = rules.kind_index(&unit.kind) else { return };
    let mobility = Mobility::of(kind, &rules.kinds()[kind]);
    let fits = |cell: &Hex| {
        level.units.get(cell).is_none_or(|other| rules.is_hero(other))
            && game.ground.can_stand(*cell, mobility)
    };
    let near = |cell: Hex| cell.within(HERO_NUDGE_CELLS).find(fits);
    let start = placed.and_then(near).or_else(|| near(heartland(game, mobility.mover)));
    add_placed(game, kind, start.unwrap_or_default(), &unit);
}

fn add_placed(game: &mut GameState, kind: usize, cell: Hex, unit: &level::Unit) {
    let team = game.setup.teams.named(game.setup.rules.team_of(unit));
    let newcomer = Newcomer {
        facing: unit.facing,
        name: name_from(&unit.name),
        ..Newcomer::new(KindId::Unit(kind), cell, Some(team))
    };
    if let Some(brain) = spawn::add(game, newcomer).and_then(|id| game.units.get_mut::<Brain>(id)) {
        brain.patrol = match unit.patrol[..] {
            [] => None,
            [only] => Some([only, cell].into()),
            ref stops => Some(stops.into()),
        };
    }
}

/// A cell amid the largest region that can be walked, or for a boat sailed.
pub(super) fn heartland(game: &GameState, mover: Mover) -> Hex {
    let mut regions = Regions::new(if mover == Mover::Sail { mover } else { Mover::Walk });
    regions.sync(&game.ground.passage);
    let mut totals: FxHashMap<u32, (usize, DVec2)> = FxHashMap::default();
    for run in regions.runs() {
        let (size, sum) = totals.entry(run.region).or_default();
        let halfway = run.start.center() + Hex::new(run.length as i32 - 1, 0).center() / 2.0;
        *size += run.length;
        *sum += halfway * run.length as f64;
    }
    let largest = totals.iter().max_by_key(|&(&region, &(size, _))| (size, region));
    let Some((&largest, &(size, sum))) = largest else { return Hex::ZERO };
    let heart = Hex::at(sum / size as f64);
    if regions.region(heart) == Some(largest) {
        return heart;
    }
    let runs = regions.runs().filter(|run| run.region == largest);
    let middles = runs.map(|run| run.start + Hex::new(run.length as i32 / 2, 0));
    middles.min_by_key(|cell| cell.distance(heart)).unwrap_or_default()
}
