//! The hero, the goal, roads and enemies.

use crate::hex::{Direction, Hex};
use crate::level::{HERO, Level, LevelError, Mover, PLAYER, Unit};
use crate::nav::{Pathfinder, Regions};
use crate::rules::{Fight, Kind, Rules};
use crate::wilds::Noise;

/// No enemy starts this near the hero, so that the player has time to look about.
const SAFE_CELLS: u32 = 8;

pub(super) fn settle(
    level: &mut Level,
    rules: &Rules,
    has_roads: bool,
    rng: &mut fastrand::Rng,
) -> Result<(), LevelError> {
    let is_dry = |level: &Level, cell: Hex| {
        level.terrain_at(cell).is_some_and(|it| it.walk.is_some() && it.sail.is_none())
    };
    let dry = level.cells.iter().map(|(cell, _)| cell).filter(|&cell| is_dry(level, cell));
    let dry: Vec<Hex> = dry.collect();
    let mut anywhere = || dry[rng.u32(0..dry.len() as u32) as usize];
    let spots: Vec<Hex> = (0..200).map(|_| anywhere()).collect();

    // The hero and the goal are far apart, in the region that most of the land belongs to.
    let mut regions = Regions::new(rules.hero_mover());
    regions.sync(level);
    let company =
        |&spot: &Hex| spots.iter().filter(|&&other| regions.connects(spot, other)).count();
    let heartland = spots.iter().copied().max_by_key(company).unwrap_or_default();
    let farthest = |from: Hex| {
        let joined = spots.iter().copied().filter(|&spot| regions.connects(heartland, spot));
        joined.max_by_key(|spot| spot.distance(from)).unwrap_or(from)
    };
    let hero = farthest(heartland);
    let goal = farthest(hero);
    let lead = rules.hero().or(rules.kinds().first()).map_or(HERO, |kind| &kind.name);
    let team = if rules.hero().is_some() { "" } else { PLAYER }.to_owned();
    level.set_unit(
        hero,
        Some(Unit {
            team,
            ..Unit::new(if rules.hero().is_some() { HERO } else { lead }, Direction::S)
        }),
    )?;
    level.set_goal((goal != hero).then_some(goal))?;

    let mut towns = vec![hero, goal];
    towns.extend((0..(dry.len() / 250).clamp(1, dry.len().isqrt() / 3 + 1)).map(|_| anywhere()));
    let mut finder = Pathfinder::new(Mover::Walk);
    let road = level.terrain_named("road");
    let river = level.terrain_named("river").or(road);
    // Roads wind because they are planned around bogs that are not really there.
    let mut survey = level.clone();
    let bumps = Noise { seed: hero.q as u64, wavelength: 7.0 };
    let bogs = dry.iter().copied().filter(|cell| bumps.at(cell.center()) > 0.15);
    survey.paint(bogs.filter(|_| has_roads), level.terrain_named("swamp"))?;
    for (index, &town) in towns.iter().enumerate().skip(1).filter(|_| has_roads) {
        let nearest = towns[..index].iter().copied().min_by_key(|other| other.distance(town));
        let way =
            nearest.and_then(|other| finder.find(&survey, town, other).ok()).map(|path| path.cells);
        let paved: Vec<Hex> = way
            .into_iter()
            .flatten()
            .filter(|&cell| is_dry(level, cell) || level.cells.get(cell) == river)
            .collect();
        survey.paint(paved.iter().copied(), road)?;
        level.paint(paved, road)?;
    }

    let is_prowler = |kind: &&Kind| !kind.is_hero() && kind.fight == Fight::Chase;
    let kinds: Vec<&Kind> = rules.kinds().iter().filter(is_prowler).collect();
    let camps = (0..(dry.len() / 70).clamp(2, 400)).map(|_| anywhere());
    let safe_cells = SAFE_CELLS.min(hero.distance(goal) / 2);
    for (camp, kind) in std::iter::once(goal).chain(camps).zip(kinds.iter().cycle()) {
        // The frail come in packs.
        let pack =
            (rules.hero().map_or(100, |hero| hero.health) / (3 * kind.health)).clamp(1, 3) as usize;
        let fits = |&cell: &Hex| {
            let is_free = cell != goal
                && cell.distance(hero) > safe_cells
                && !level.units.contains_key(&cell);
            is_free && level.cost(cell, kind.moves).is_some()
        };
        for cell in camp.within(4).filter(fits).take(pack).collect::<Vec<Hex>>() {
            level.set_unit(
                cell,
                Some(Unit::new(&kind.name, Direction::S.rotated(cell.q - cell.r))),
            )?;
        }
    }
    Ok(())
}
