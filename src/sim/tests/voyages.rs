//! Endless islands, and ways that are too long to search in a tick.

use super::*;
use crate::level::locate;
use crate::wilds::Site;

const PLOT: Hex = Hex::new(3, -1);

fn at_sea() -> Scene {
    let mut scene = Scene::new().tune("hero", |it| {
        it.speed = 240.0;
        it.health = 100_000;
    });
    scene.level.settings.islands = Some(1);
    scene
}

fn sail(sim: &mut Sim, to: Hex) {
    let began = sim.ticks();
    sim.try_apply(Command::Go(to)).unwrap();
    while sim.hero().is_busy {
        sim.tick();
        assert!(sim.ticks() < began + 20_000);
    }
    assert!(sim.hero().cell().distance(to) <= 1, "{} is not {to}", sim.hero().cell());
    run(sim, 8);
}

/// Its cells, its things and the kinds of its units.
fn island(sim: &Sim) -> (Vec<(Hex, crate::level::TerrainId)>, Vec<Hex>, Vec<String>) {
    let things = sim.things().map(|it| it.cell).filter(|&cell| locate(cell).0 == PLOT);
    let units =
        sim.units().skip(1).filter(|it| locate(it.cell()).0 == PLOT).map(|it| it.kind().to_owned());
    (sim.level().cells.painted_in(PLOT).collect(), things.collect(), units.collect())
}

fn blind(scene: Scene) -> Scene {
    ["imp", "guard", "brute", "serpent", "archer"]
        .into_iter()
        .fold(scene, |scene, kind| scene.tune(kind, |it| it.sight_cells = 0))
}

#[test]
fn an_island_is_the_same_by_two_routes_and_the_voyage_replays() {
    let [a, b] = [[Hex::new(0, -160), Hex::new(192, -192)], [Hex::new(0, 128), Hex::new(288, 32)]]
        .map(|stops| {
            let mut sim = blind(at_sea()).start();
            for stop in stops.into_iter().chain([PLOT * 32]) {
                sail(&mut sim, stop);
            }
            let mut playback = Playback::new(
                crate::formats::replay_from_json(&crate::formats::replay_to_json(sim.recording()))
                    .unwrap(),
            );
            while playback.tick().is_some() {}
            assert_eq!((playback.divergence(), sim.outcome()), (None, None));
            island(&sim)
        });
    assert!(a == b && a.0.len() > 10 && !a.1.is_empty() && !a.2.is_empty());
}

#[test]
fn what_was_taken_or_slain_stays_so_and_what_is_left_behind_is_dropped() {
    let mut sim = blind(at_sea()).start();
    sail(&mut sim, PLOT * 32);
    let before = island(&sim);
    let foe = sim.units().skip(1).find(|it| locate(it.cell()).0 == PLOT).unwrap().id();
    order(&mut sim, Command::Engage(foe));
    let thing = island(&sim).1[0];
    order(&mut sim, Command::Go(thing));
    let after = island(&sim);
    sail(&mut sim, Hex::new(3200, 0));
    assert!(
        island(&sim).0.is_empty()
            && sim.level().cells.chunk_count() <= 29
            && sim.entity_count() < 2000
    );
    sail(&mut sim, PLOT * 32);
    assert!(after.2.len() < before.2.len() && after.1 != before.1);
    assert_eq!(island(&sim), after);
}

#[test]
fn painted_cells_win_and_fog_hides_an_island_until_it_is_near() {
    let scene = at_sea().foggy();
    let site = Site::of(PLOT, &scene.level, &Rules::new(scene.rules.clone()).unwrap()).unwrap();
    let mut sim = blind(scene).ground("road", site.pieces.iter().map(|it| it.0)).start();
    sail(&mut sim, PLOT * 32);
    let (cells, things, units) = island(&sim);
    let fog = sim.fog_of(TeamId::PLAYER).unwrap();
    assert!(cells.len() == site.cells.len() && things.is_empty() && units.is_empty());
    assert!(cells.iter().any(|&(cell, _)| !fog.has_seen(cell)));
    assert_eq!(sim.level().terrain_at(site.pieces[0].0).unwrap().name, "road");
}

/// A wall that hides the far side, so that a search has to look at most of the level.
fn wide() -> Scene {
    let mut scene = Scene::new()
        .tune("hero", |it| {
            it.speed = 600.0;
            it.moves = Mover::Walk;
        })
        .tune("imp", |it| it.speed = 600.0);
    scene = scene.ground("grass", Hex::ZERO.within(200));
    scene.ground("rock", Hex::new(20, -200).line_to(Hex::new(20, 170)))
}

#[test]
fn a_long_search_is_spread_over_ticks_and_a_clone_ends_it_on_the_same_one() {
    let mut sim = wide().start();
    let goal = Hex::new(60, -150);
    let cheapest = sim.route_to(goal).unwrap().cost;
    sim.apply(Command::Go(goal));
    run(&mut sim, 2);
    let mut twin = sim.clone();
    let mut paid = 0;
    let mut last = Hex::ZERO;
    assert_eq!(sim.hero().cell(), Hex::ZERO);
    while sim.hero().is_busy {
        for it in [&mut sim, &mut twin] {
            it.tick();
        }
        assert_eq!(sim.hash(), twin.hash());
        paid += 3 * std::mem::replace(&mut last, sim.hero().cell()).distance(last);
    }
    assert_eq!((last, paid), (goal, cheapest));
}

#[test]
fn a_group_shares_one_long_search() {
    let scene =
        Hex::new(-9, 0).within(3).fold(wide(), |scene, cell| scene.own("imp", cell.q, cell.r));
    let mut sim = scene.start();
    let to = Hex::new(60, -150);
    sim.apply(Command::Send { units: sim.members(TeamId::PLAYER).skip(1).collect(), to });
    run(&mut sim, 15);
    assert!(sim.members(TeamId::PLAYER).skip(1).all(|id| sim.route(id).len() > 300));
    run(&mut sim, 2500);
    assert!(cells_of(&sim, "imp").iter().all(|cell| cell.distance(to) <= 6));
}
