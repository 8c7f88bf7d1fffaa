//! How well a computer plays its turns.

use super::*;

fn after_their_turn(scene: Scene) -> Sim {
    let mut sim = scene.in_turns().start();
    order(&mut sim, Command::EndTurn);
    sim
}

#[test]
fn a_foe_finishes_off_the_weak() {
    let scene =
        Scene::empty()
            .own("post", 0, -1)
            .own("post", 3, 0)
            .foe("imp", 0, 0)
            .with(3, 0, |it| it.name = "weak".into());
    assert_eq!(
        cells_of(&after_their_turn(scene.once("start", "", "hurt weak by 995")), "post"),
        [Hex::new(0, -1)]
    );
}

#[test]
fn an_archer_shoots_from_cover_and_from_as_far_as_it_can() {
    let wood = Hex::new(1, -5);
    let sim = after_their_turn(
        Scene::new().foe("archer", 0, -3).ground("forest", [wood]).cover("forest", 60),
    );
    assert!(sim.hero().health() == 93 && cells_of(&sim, "archer")[0].distance(Hex::ZERO) == 5);
    assert_eq!(cells_of(&sim, "archer"), [wood]);
}

/// Walks to the nearest foe, and strikes it.
fn play_naively(sim: &mut Sim) {
    for id in Vec::from_iter(sim.members(sim.waiting_for().unwrap())) {
        let Some(me) = sim.unit(id).filter(|_| sim.outcome().is_none()) else { continue };
        let Some(foe) = sim
            .units()
            .filter(|it| it.team != me.team)
            .min_by_key(|it| it.cell().distance(me.cell()))
        else {
            continue;
        };
        let reach = sim.reach_of(id);
        let units = vec![id];
        let mut finder = crate::nav::Pathfinder::new(me.data.moves);
        let mut distance =
            |cell: Hex| finder.find(sim.level(), cell, foe.cell()).map_or(u32::MAX, |it| it.cost);
        let command = match sim.strike_cells(id, &reach, foe.id(), None).first() {
            Some(&from) => Command::Fight { units, target: foe.id(), slot: None, from: Some(from) },
            None => Command::Send {
                units,
                to: reach.stops.iter().map(|it| it.1).min_by_key(|&it| distance(it)).unwrap(),
            },
        };
        order(sim, command);
    }
}

/// The ground and the two squads are each other's mirror image, and each side has the first move in half.
#[test]
fn the_brain_beats_one_that_walks_up_and_strikes_in_70_percent_of_mirrored_games() {
    let wins = (0..100).filter(|&game| {
        let mut rng = fastrand::Rng::with_seed(game / 2);
        let is_first = game % 2 == 0;
        let mut scene = Scene::empty().in_turns().team("enemy", &[], true).cover("forest", 40);
        for _ in 0..30 {
            let cell = random_cell(&mut rng, 6);
            scene = scene
                .ground(["forest", "forest", "rock"][usize::from(rng.u8(0..3))], [cell, cell * -1]);
        }
        for place in 0..5 {
            let kind = ["imp", "guard", "brute", "archer", "archer"][usize::from(rng.u8(0..5))];
            let cell = Hex::new(place - 2, rng.i32(5..7));
            scene = scene
                .ground("grass", [cell, cell * -1])
                .own(kind, cell.q, cell.r)
                .with(cell.q, cell.r, |it| it.facing = Direction::N)
                .foe(kind, -cell.q, -cell.r);
        }
        let mut sim = scene.played(1);
        while sim.outcome().is_none() && sim.turn().unwrap().0 < 60 {
            let is_brains = (sim.waiting_for() == Some(TeamId::PLAYER)) == is_first;
            if !is_brains {
                play_naively(&mut sim);
            }
            if sim.outcome().is_none() {
                order(&mut sim, if is_brains { Command::Delegate } else { Command::EndTurn });
            }
        }
        sim.outcome() == Some(if is_first { Outcome::Victory } else { Outcome::Defeat })
    });
    let wins = wins.count();
    println!("the brain won {wins} of 100");
    assert!(wins >= 70, "{wins}");
}
