use super::*;
use crate::nav::can_see;

fn fog(sim: &Sim) -> &Fog {
    sim.fog_of(TeamId::PLAYER).unwrap()
}

#[test]
fn a_team_sees_just_what_its_units_have_a_line_to_and_remembers_the_rest() {
    for seed in 0..40 {
        let mut sim = skirmish(&mut fastrand::Rng::with_seed(seed)).foggy().played(1);
        let first = Vec::from_iter(Hex::ZERO.within(16).filter(|&it| fog(&sim).shows(it)));
        order(&mut sim, Command::Delegate);
        let eyes = Vec::from_iter(sim.members(TeamId::PLAYER).filter_map(|id| sim.unit(id)));
        for cell in Hex::ZERO.within(16).filter(|_| sim.outcome().is_none()) {
            let is_seen = eyes.iter().any(|it| {
                it.cell().distance(cell) <= it.data.sight_cells
                    && can_see(sim.level(), it.cell(), cell)
            });
            assert_eq!(fog(&sim).shows(cell), is_seen, "seed {seed}, {cell}");
        }
        assert!(first.iter().all(|&cell| fog(&sim).has_seen(cell)));
    }
}

#[test]
fn a_hidden_foe_changes_no_range_or_path_and_a_move_stops_when_it_is_seen() {
    let dark = || {
        Scene::new().in_turns().foggy().post(11, 0).tune("hero", |it| {
            it.sight_cells = 2;
            it.move_points = 30;
        })
    };
    let empty = dark().played(1);
    let mut sim = dark().post(0, -5).played(1);
    let [with, without] = [&sim, &empty].map(|sim| sim.reach_of(UnitId(0)));
    assert_eq!(
        (&with.stops, with.route_to(Hex::new(0, -7))),
        (&without.stops, without.route_to(Hex::new(0, -7)))
    );
    order(&mut sim, go(0, -7));
    assert_eq!((sim.hero().cell(), sim.hero().move_points), (Hex::new(0, -3), 21));
}

#[test]
fn a_door_that_opens_or_a_tower_that_falls_out_of_sight_is_remembered_as_it_was() {
    let scene =
        Scene::new()
            .foggy()
            .thing("door", 0, -3)
            .post(2, -3)
            .post(-11, 0)
            .with(2, -3, |it| it.name = "keep".into());
    let mut sim =
        scene.once("hero enters 0,9", "", "remove door;remove keep;paint 0,-2 with sand").start();
    let remembered = |sim: &Sim| {
        (fog(sim).sightings.len(), fog(sim).known.terrain_at(Hex::new(0, -2)).unwrap().name.clone())
    };
    order(&mut sim, go(0, 9));
    assert_eq!((cells_of(&sim, "door"), remembered(&sim)), (vec![], (2, "grass".into())));
    order(&mut sim, go(0, 0));
    assert_eq!(remembered(&sim), (0, "sand".into()));
}

#[test]
fn moving_a_hidden_unit_changes_nothing_that_a_foe_who_cannot_see_it_decides() {
    let mut compared = 0;
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let scene = skirmish(&mut rng).foggy();
        let outcomes = [(); 2].map(|()| {
            let cell = Hex::ZERO.on_ring(rng.u32(7..10), rng.u32(0..42));
            let mut sim = scene.clone().own("post", cell.q, cell.r).played(1);
            let id = sim.units().find(|it| it.kind() == "post")?.id();
            let foes = sim.teams().last()?;
            let is_hidden =
                |sim: &Sim| !sight::is_watched_by(&sim.game, foes, sim.unit(id).unwrap().cell());
            let mut stays_hidden = is_hidden(&sim);
            sim.try_apply(Command::EndTurn).ok()?;
            while sim.waiting_for().is_none() && !sim.is_over() {
                sim.tick();
                stays_hidden &= is_hidden(&sim);
            }
            let others = sim.units().filter(|it| it.id() != id).map(|it| (it.cell(), it.health()));
            stays_hidden.then(|| std::collections::BTreeSet::from_iter(others))
        });
        if let [Some(first), Some(second)] = outcomes {
            assert_eq!(first, second, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 15, "{compared}");
}
