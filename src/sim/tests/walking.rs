use super::*;
use crate::hex::{HexSet, SQRT_3};
use crate::nav::PathError;

/// The tick on which the hero is exactly on a cell's centre.
fn arrival(sim: &mut Sim, goal: Hex) -> u32 {
    while position(sim) != goal.center() {
        sim.tick();
        assert!(sim.ticks() < 5000, "the hero never gets to {goal}");
    }
    sim.ticks()
}

#[test]
fn the_hero_follows_the_previewed_path_through_each_centre_and_stops_on_the_last() {
    let mut sim = Scene::new().ground("swamp", Hex::new(4, -2).within(1)).start();
    let goal = Hex::new(10, -5);
    let path = sim.route_to(goal).unwrap();
    sim.apply(Command::Go(goal));
    let mut trail = vec![position(&sim)];
    while position(&sim) != goal.center() {
        sim.tick();
        trail.push(position(&sim));
        assert!(sim.ticks() < 1000, "the hero never stops on {goal}");
    }
    let mut cells: Vec<Hex> = trail.iter().map(|&point| Hex::at(point)).collect();
    cells.dedup();
    assert_eq!(cells, path.cells);
    assert!(cells.iter().all(|cell| trail.iter().any(|it| it.distance(cell.center()) < 0.07)));
    assert_eq!(sim.ticks(), (f64::from(path.cost) / 13.0 * 60.0).ceil() as u32, "cost is time");
    run(&mut sim, 30);
    assert_eq!(position(&sim), goal.center());
}

#[test]
fn a_click_in_mid_step_never_jumps_or_stalls_and_turns_back_only_if_that_is_cheaper() {
    let stride = 13.0 / 3.0 * SQRT_3 / 60.0;
    for (goal, turns_back) in [(Hex::new(3, -6), false), (Hex::new(0, 5), true)] {
        let mut sim = Scene::new().start();
        sim.apply(Command::Go(Hex::new(0, -8)));
        run(&mut sim, 5);
        sim.apply(Command::Go(goal));
        let clicked_at = position(&sim);
        sim.tick();
        assert_eq!(position(&sim).y > clicked_at.y, turns_back);
        while position(&sim).distance(goal.center()) > stride {
            let before = position(&sim);
            sim.tick();
            let moved = position(&sim).distance(before);
            assert!(moved > 0.8 * stride && moved < 1.001 * stride, "{moved}");
        }
    }
}

#[test]
fn an_unreachable_click_is_answered_in_the_next_tick() {
    let goal = Hex::new(5, 0);
    let mut sim = Scene::new().ground("rock", goal.ring(1)).start();
    for _ in 0..20 {
        sim.apply(Command::Go(goal));
        assert_eq!(sim.tick(), [Event::Unreachable(goal, PathError::NoPath)]);
        assert_eq!(sim.with_finder(Mover::Both, |it| it.visited()), 0);
    }
}

#[test]
fn the_hero_sails_from_any_shore_and_lands_again() {
    let islet = Hex::new(40, -7);
    let mut sim = Scene::new().ground("sand", [islet]).start();
    sim.apply(Command::Go(islet));
    arrival(&mut sim, islet);
    assert_eq!(sim.hero().cell(), islet);
}

#[test]
fn painting_reroutes_a_walker_and_skips_the_cell_under_it() {
    let mut sim = Scene::new().start();
    let goal = Hex::new(0, -8);
    sim.apply(Command::Go(goal));
    run(&mut sim, 3);
    let wall: Vec<Hex> = Hex::new(-2, -3).line_to(Hex::new(2, -5)).collect();
    sim.apply(Command::Paint {
        cells: [&wall[..], &[Hex::ZERO]].concat(),
        terrain: Some("rock".into()),
    });
    assert!(!sim.level().blocks(Hex::ZERO) && sim.level().blocks(Hex::new(0, -4)));
    while position(&sim) != goal.center() {
        sim.tick();
        assert!(!wall.contains(&Hex::at(position(&sim))) && sim.ticks() < 400);
    }
}

#[test]
fn keys_steer_diagonally_and_zigzag_along_a_level_line() {
    for ((x, y), is_on_course) in
        [((1, -1), (|it| it.q == -it.r) as fn(Hex) -> bool), ((1, 0), |it| it.to_offset().1 == 0)]
    {
        let mut sim = Scene::new().start();
        sim.apply(Command::Steer { x, y });
        for _ in 0..100 {
            sim.tick();
            assert!(is_on_course(sim.hero().cell()));
        }
        sim.apply(Command::Steer { x: 0, y: 0 });
        run(&mut sim, 20);
        assert_eq!((sim.hero().cell().q, position(&sim)), (8, sim.hero().cell().center()));
    }
}

#[test]
fn the_hero_steps_round_a_unit_in_the_way() {
    let mut sim = Scene::new().post(0, -2).start();
    sim.apply(Command::Go(Hex::new(0, -5)));
    assert!(arrival(&mut sim, Hex::new(0, -5)) < 100);
}

#[test]
fn ten_chasers_queue_over_a_bridge_one_cell_wide() {
    let bridge: Vec<Hex> = Hex::new(0, -13).line_to(Hex::new(0, -17)).collect();
    let far_side = Hex::new(0, -20);
    let mut scene = Scene::new().ground("road", bridge.clone()).ground("grass", far_side.within(2));
    for cell in far_side.within(2).take(10) {
        scene = scene.unit("imp", cell.q, cell.r, Direction::S);
    }
    let mut sim =
        scene.tune("imp", |it| it.sight_cells = 40).tune("hero", |it| it.health = 100_000).start();
    for _ in 0..900 {
        sim.tick();
        let cells: HexSet = sim.units().map(|unit| unit.cell()).collect();
        assert_eq!(cells.len(), 11);
        assert!(cells.iter().all(|&cell| sim.level().terrain_at(cell).is_some()));
    }
    assert!(sim.units().all(|unit| unit.cell().distance(Hex::ZERO) <= 3));
}

#[test]
fn a_level_with_no_hero_gets_one_on_its_largest_region() {
    let mut level = meadow(1);
    paint(&mut level, Hex::new(50, 0).within(3), "sand");
    assert_eq!(Sim::new(&level, &builtin_rules(), 1).hero().cell(), Hex::new(50, 0));
    assert_eq!(Sim::new(&Level::new(), &builtin_rules(), 1).hero().cell(), Hex::ZERO);
}

/// Rock everywhere but on some cells.
fn cave(cells: impl IntoIterator<Item = Hex>) -> Scene {
    Scene::new().ground("rock", Hex::ZERO.within(12)).ground("grass", cells)
}

fn corridor() -> impl Iterator<Item = Hex> {
    Hex::ZERO.line_to(Hex::new(0, -8))
}

#[test]
fn a_walker_goes_round_a_plugged_corridor_or_a_line_of_units() {
    let ring = cave(corridor().chain(Hex::new(0, -4).ring(3))).own("post", 0, -4);
    for scene in [ring, Scene::new().own("post", -1, -3).own("post", 0, -4).own("post", 1, -4)] {
        let mut sim = scene.start();
        sim.apply(go(0, -8));
        assert!(arrival(&mut sim, Hex::new(0, -8)) < 300);
    }
}

#[test]
fn in_a_corridor_allies_swap_and_a_foe_is_fought() {
    for scene in [cave(corridor()).own("guard", 0, -4), cave(corridor()).foe("imp", 0, -4)] {
        let mut sim = scene.start();
        sim.apply(go(0, -8));
        assert!(arrival(&mut sim, Hex::new(0, -8)) < 300);
    }
}

#[test]
fn a_short_blade_is_swung_and_so_is_one_at_a_target_just_offshore() {
    let short = Scene::new()
        .post(0, -4)
        .tune("hero", |it| (it.attacks.truncate(1), it.attacks[0].length = 1.35).1);
    let offshore = Scene::new()
        .foe("serpent", 0, -13)
        .tune("serpent", |it| it.speed = 0.0)
        .tune("hero", |it| it.moves = Mover::Walk);
    for scene in [short, offshore] {
        let events = order(&mut scene.start(), Command::Engage(UnitId(1)));
        assert!(events.iter().any(|it| matches!(it, Event::Hit { attacker: UnitId(0), .. })));
    }
}

#[test]
fn a_chaser_from_far_away_comes_round_a_pit() {
    let mut scene = Scene::new()
        .ground("grass", Hex::ZERO.within(60))
        .foe("imp", 0, -50)
        .tune("imp", |it| it.sight_cells = 60);
    scene.level.paint(Hex::new(-3, -46).line_to(Hex::new(3, -49)), None).unwrap();
    assert!(scene.played(1300).hero().health() < 100);
}
