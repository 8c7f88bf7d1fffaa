use glam::DVec2;
use pathfinding::prelude::dijkstra_all;

use super::*;
use crate::hex::{Hex, HexMap};
use crate::level::tests::{meadow, paint, random_cell, random_terrain};
use crate::level::{Level, Mover, Terrain};

/// Dijkstra's costs from the `pathfinding` crate, within `radius` of the origin.
fn oracle(level: &Level, mover: Mover, from: Hex, radius: u32) -> HexMap<u32> {
    let steps = |cell: &Hex| {
        let near = cell.neighbors().into_iter().filter(|next| next.distance(Hex::ZERO) <= radius);
        near.filter_map(|next| Some((next, u32::from(level.cost(next, mover)?))))
            .collect::<Vec<_>>()
    };
    let costs = dijkstra_all(&from, steps).into_iter().map(|(cell, (_, cost))| (cell, cost));
    costs.chain([(from, 0)]).collect()
}

fn assert_cheapest(finder: &mut Pathfinder, level: &Level, mover: Mover, rng: &mut fastrand::Rng) {
    let from = random_cell(rng, 20);
    let costs = oracle(level, mover, from, 48);
    for _ in 0..12 {
        let to = random_cell(rng, 20);
        let expected = level.cost(from, mover).and(costs.get(&to).copied());
        let found = finder.find(level, from, to);
        assert_eq!(found.clone().map(|path| path.cost), expected.ok_or(PathError::NoPath));
        match found {
            Ok(path) => {
                assert_eq!((path.cells[0], path.cells[path.cells.len() - 1]), (from, to));
                assert!(path.cells.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
                let paid =
                    path.cells[1..].iter().map(|&cell| u32::from(level.cost(cell, mover).unwrap()));
                assert_eq!(paid.sum::<u32>(), path.cost);
            }
            Err(_) => assert_eq!(finder.visited(), 0, "regions alone should say no"),
        }
    }
}

#[test]
fn paths_match_dijkstra_on_random_maps_through_edits_and_preparation() {
    for seed in 0..18 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mover = Mover::ALL[seed as usize % 3];
        let mut level = Level::with_standard_terrains();
        let dear = level.add_terrain(Terrain::new("tar", [0; 3]).walkable(255).sailable(200)).ok();
        for cell in Hex::ZERO.within(40) {
            level
                .paint([cell], if rng.u8(0..9) == 0 { dear } else { random_terrain(&mut rng) })
                .unwrap();
        }
        let mut finder = Pathfinder::new(mover);
        for _ in 0..10 {
            let stroke = random_cell(&mut rng, 17).ring(rng.u32(0..8));
            level.paint(stroke, random_terrain(&mut rng)).unwrap();
            assert_cheapest(&mut finder, &level, mover, &mut rng);
            if rng.bool() {
                finder.prepare(&level);
                assert_cheapest(&mut finder, &level, mover, &mut rng);
            }
        }
    }
}

#[test]
fn prepared_paths_stay_cheapest_where_lengths_pass_sixteen_bits() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut level = Level::new();
    let ids = [255, 180].map(|cost| {
        level.add_terrain(Terrain::new(format!("t{cost}"), [0; 3]).walkable(cost)).ok()
    });
    for cell in (0..900).flat_map(|q| (0..4).map(move |r| Hex::new(q, r))) {
        level.paint([cell], ids[usize::from(rng.bool())]).unwrap();
    }
    let mut finder = Pathfinder::new(Mover::Walk);
    finder.prepare(&level);
    let from = Hex::new(300, 1);
    for (to, cost) in oracle(&level, Mover::Walk, from, 1000).into_iter().step_by(40) {
        assert_eq!(finder.find(&level, from, to).unwrap().cost, cost);
    }
}

#[test]
fn a_longer_road_beats_six_steps_of_grass_both_ways() {
    let mut level = meadow(8);
    let west = Hex::new(-3, 0);
    let east = Hex::new(3, 0);
    paint(&mut level, Hex::new(-2, -1).line_to(Hex::new(3, -1)), "road");
    let mut finder = Pathfinder::new(Mover::Walk);
    for (from, to) in [(west, east), (east, west)] {
        let path = finder.find(&level, from, to).unwrap();
        assert_eq!((path.cost, path.cells.len()), (15, 8));
    }
}

#[test]
fn a_changed_cost_drops_the_prepared_tables() {
    let mut level = meadow(8);
    let mut finder = Pathfinder::new(Mover::Walk);
    finder.prepare(&level);
    let grass = level.terrain_named("grass").unwrap();
    level.palette.replace(grass, level.palette.get(grass).unwrap().clone().walkable(1)).unwrap();
    assert_eq!(finder.find(&level, Hex::new(-8, 0), Hex::new(8, 0)).unwrap().cost, 16);
}

#[test]
fn a_movement_range_is_exactly_the_cells_within_budget() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut level = meadow(0);
    for cell in Hex::ZERO.within(12).skip(1) {
        level.paint([cell], random_terrain(&mut rng)).unwrap();
    }
    let mut field = CostField::new(Mover::Both);
    for budget in [0, 5, 30] {
        field.fill(&level, Hex::ZERO, budget);
        let mut expected = oracle(&level, Mover::Both, Hex::ZERO, 20);
        expected.retain(|_, cost| *cost <= budget);
        assert_eq!(field.cells().collect::<HexMap<_>>(), expected);
    }
}

#[test]
fn a_walled_in_cell_is_refused_without_a_search_however_large_the_lagoon() {
    for radius in [1, 200] {
        let mut level = meadow(0);
        paint(&mut level, Hex::ZERO.ring(radius), "rock");
        let outside = Hex::new(400, -90);
        paint(&mut level, [outside], "grass");
        for mover in [Mover::Walk, Mover::Both] {
            let mut finder = Pathfinder::new(mover);
            assert_eq!(finder.find(&level, outside, Hex::ZERO), Err(PathError::NoPath));
            assert_eq!(finder.visited(), 0);
        }
        level.paint([Hex::new(0, radius as i32)], None).unwrap();
        assert!(Pathfinder::new(Mover::Both).find(&level, outside, Hex::ZERO).is_ok());
    }
}

#[test]
fn past_its_budget_a_search_says_too_far() {
    let mut finder = Pathfinder::new(Mover::Both).with_budget(500);
    assert_eq!(finder.find(&meadow(2), Hex::ZERO, Hex::new(300, 0)), Err(PathError::TooFar));
    assert_eq!(finder.visited(), 500);
    assert_eq!(finder.find(&meadow(2), Hex::ZERO, Hex::new(i32::MAX, 0)), Err(PathError::TooFar));
}

fn rocky_meadow(rng: &mut fastrand::Rng) -> Level {
    let mut level = meadow(6);
    paint(&mut level, Hex::ZERO.within(6).filter(|_| rng.u8(0..4) == 0), "rock");
    level
}

#[test]
fn sight_is_symmetric_among_walls() {
    let level = rocky_meadow(&mut fastrand::Rng::with_seed(4));
    let pairs = Hex::ZERO.within(6).flat_map(|a| a.within(6).map(move |b| (a, b)));
    let seen: Vec<_> = pairs.map(|(a, b)| (can_see(&level, a, b), can_see(&level, b, a))).collect();
    assert!(seen.iter().all(|(there, back)| there == back));
    assert!(seen.contains(&(true, true)) && seen.contains(&(false, false)));
}

#[test]
fn a_segment_is_blocked_when_a_point_of_it_is_in_a_wall() {
    let mut rng = fastrand::Rng::with_seed(6);
    let level = rocky_meadow(&mut rng);
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| (DVec2::new(rng.f64(), rng.f64()) - 0.5) * 8.0);
        let cells = (0..=5000).map(|step| Hex::at(from.lerp(to, f64::from(step) / 5000.0)));
        let blocked = cells.filter(|&cell| cell != Hex::at(from)).any(|cell| level.blocks(cell));
        assert_eq!(is_clear_between(&level, Hex::ZERO, from, to), !blocked);
    }
}

#[test]
fn a_search_in_slices_gives_the_same_path_and_starts_again_after_an_edit() {
    let mut rng = fastrand::Rng::with_seed(9);
    let mut level = meadow(40);
    let mut sliced = Pathfinder::new(Mover::Both);
    for _ in 0..60 {
        let from = random_cell(&mut rng, 40);
        let to = random_cell(&mut rng, 40);
        sliced.find_a_little(&level, from, to, 30);
        level.paint(from.line_to(to).skip(2).take(9), random_terrain(&mut rng)).unwrap();
        let answer = (0..).find_map(|_| sliced.find_a_little(&level, from, to, 7)).unwrap();
        assert_eq!(answer, Pathfinder::new(Mover::Both).find(&level, from, to));
    }
}

#[test]
fn a_path_by_the_callers_costs_matches_dijkstra_and_says_why_there_is_none() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut level = Level::with_standard_terrains();
    for cell in Hex::ZERO.within(14) {
        level.paint([cell], random_terrain(&mut rng)).unwrap();
    }
    let costs = oracle(&level, Mover::Walk, Hex::ZERO, 14);
    for to in Hex::ZERO.within(15) {
        let path = find_path(Hex::ZERO, to, 9999, |cell| level.cost(cell, Mover::Walk));
        assert_eq!(path.map(|it| it.cost), costs.get(&to).copied().ok_or(PathError::NoPath));
    }
    assert!(costs.len() > 100);
    assert_eq!(find_path(Hex::ZERO, Hex::new(99, 0), 9, |_| Some(0)), Err(PathError::TooFar));
}
