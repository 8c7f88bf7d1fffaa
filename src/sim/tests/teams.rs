//! Teams, orders, brains and buying.

use super::*;
use crate::hex::HexSet;
use crate::rules::{Fight, Idle};

fn is_hurt(sim: &Sim, id: UnitId) -> bool {
    sim.unit(id).is_none_or(|it| it.health() < it.max_health())
}

#[test]
fn teams_are_foes_unless_either_lists_the_other() {
    for (allies, fights) in [(&[][..], true), (&["enemy"], false)] {
        let scene = Scene::new().team("wolves", allies, false).post(10, 0).foe("imp", 10, -3).with(
            10,
            -3,
            |it| it.team = "Wolves".into(),
        );
        let sim = scene.played(300);
        assert_eq!(is_hurt(&sim, id_at(&sim, 10, 0)), fights);
    }
}

#[test]
fn any_kind_fights_for_the_player_and_with_no_hero_the_last_units_fall_is_defeat() {
    assert_eq!(
        Scene::empty().own("brute", 0, 0).foe("imp", 0, -3).played(600).outcome(),
        Some(Outcome::Victory)
    );
    let sim = Scene::empty().own("imp", 0, 0).foe("brute", 0, -3).played(600);
    assert_eq!((sim.outcome(), cells_of(&sim, "hero")), (Some(Outcome::Defeat), vec![]));
}

#[test]
fn any_of_the_players_units_wins_on_the_goal() {
    let mut scene = Scene::new().own("imp", 2, 0);
    scene.level.set_goal(Some(Hex::new(6, 0))).unwrap();
    let mut sim = scene.start();
    let units = vec![id_at(&sim, 2, 0)];
    order(&mut sim, Command::Send { units, to: Hex::new(6, 0) });
    assert_eq!(sim.outcome(), Some(Outcome::Victory));
}

#[test]
fn a_large_group_files_through_one_gap_and_nobody_gives_up() {
    let wall = Hex::ZERO.within(30).filter(|cell| cell.q == 0 && cell.r != 0);
    let camp = Hex::new(-5, 2).within(4);
    let scene =
        camp.fold(Scene::empty().ground("rock", wall), |scene, it| scene.own("guard", it.q, it.r));
    let mut sim = scene.post(-12, 12).start();
    let units = Vec::from_iter(sim.members(TeamId::PLAYER));
    sim.try_apply(Command::Send { units: units.clone(), to: Hex::new(8, -4) }).unwrap();
    run(&mut sim, 6000);
    let behind = units.iter().filter(|&&id| sim.unit(id).unwrap().cell().q <= 0);
    assert_eq!((units.len(), behind.count()), (61, 0));
    let places = |sim: &Sim| Vec::from_iter(sim.units().map(|unit| unit.cell()));
    let settled = places(&sim);
    run(&mut sim, 100);
    assert_eq!(places(&sim), settled);
}

#[test]
fn a_group_spreads_round_its_goal_and_attacks_together() {
    let mut sim = (1..7).fold(Scene::new().post(0, 12), |scene, q| scene.own("imp", q, 0)).start();
    let units = Vec::from_iter(sim.members(TeamId::PLAYER));
    let to = Hex::new(-3, -4);
    order(&mut sim, Command::Send { units: units.clone(), to });
    let cells: HexSet = units.iter().map(|&id| sim.unit(id).unwrap().cell()).collect();
    assert!(
        cells.len() == 7 && cells.contains(&to) && cells.iter().all(|it| it.distance(to) <= 2),
        "{cells:?}"
    );
    let target = id_at(&sim, 0, 12);
    let mut events = order(&mut sim, Command::Fight { units, target, slot: None, from: None });
    events.extend(run(&mut sim, 200).into_iter().map(|it| it.1));
    let strikers = events
        .iter()
        .filter_map(|it| if let Event::Hit { attacker, .. } = it { Some(attacker) } else { None });
    assert!(std::collections::BTreeSet::from_iter(strikers).len() >= 3);
}

#[test]
fn a_refused_command_says_why_and_changes_nothing() {
    let mut sim =
        Scene::new().post(3, 0).own("tower", 9, 0).ground("rock", [Hex::new(0, 5)]).start();
    let before = sim.hash();
    let send = |q, to| Command::Send { units: vec![id_at(&sim, q, 0)], to };
    let refusals = [
        (send(3, Hex::ZERO), Refusal::NotYours),
        (send(9, Hex::ZERO), Refusal::Immobile),
        (go(0, 5), crate::nav::PathError::NoPath.into()),
        (Command::Engage(id_at(&sim, 9, 0)), Refusal::NoTarget),
        (Command::Attack { slot: 7, aim_degrees: 0 }, Refusal::NoSuchMove),
        (Command::Build { kind: "imp".into(), at: Hex::new(1, 1) }, Refusal::NotForSale),
        (
            Command::Paint { cells: vec![Hex::ZERO], terrain: Some("lava".into()) },
            Refusal::UnknownTerrain,
        ),
        (Command::EndTurn, Refusal::WrongPace),
    ];
    for (command, reason) in refusals {
        assert_eq!((sim.try_apply(command), sim.hash()), (Err(reason), before));
    }
    assert!(sim.recording().commands.is_empty());
}

#[test]
fn each_fight_does_as_it_says() {
    let outcome = |fight| {
        let sim =
            Scene::new().foe("archer", 0, -2).tune("archer", |it| it.fight = fight).played(400);
        (cells_of(&sim, "archer")[0].distance(Hex::ZERO), sim.hero().health() < 100)
    };
    assert_eq!(
        [Fight::Hold, Fight::Ignore, Fight::KeepDistance].map(outcome),
        [(2, true), (2, false), (3, true)]
    );
    assert!(matches!(outcome(Fight::Flee), (7.., false)));
    let chased = |fight| {
        Scene::new()
            .foe("imp", 0, -4)
            .tune("imp", |it| it.fight = fight)
            .played(200)
            .hero()
            .health()
            < 100
    };
    assert_eq!([Fight::Chase, Fight::Hold].map(chased), [true, false]);
}

#[test]
fn each_idle_does_as_it_says_and_a_patrol_goes_round() {
    let trail = |scene: Scene| {
        let mut sim = scene.start();
        sim.apply(go(-9, 0));
        HexSet::from_iter((0..1500).map(|_| (sim.tick(), cells_of(&sim, "villager")[0]).1))
    };
    let idling = |idle| Scene::new().own("villager", 3, 0).tune("villager", |it| it.idle = idle);
    assert_eq!(trail(idling(Idle::Stand)).len(), 1);
    let wandered = trail(idling(Idle::Wander));
    assert!(wandered.len() > 4 && wandered.iter().all(|it| it.distance(Hex::new(3, 0)) <= 4));
    assert!(trail(idling(Idle::Follow)).iter().any(|it| it.distance(Hex::new(-9, 0)) <= 2));
    let stops = [Hex::new(3, 3), Hex::new(7, 0)];
    let patrolled = trail(idling(Idle::Stand).with(3, 0, |it| it.patrol = stops.into()));
    assert!(stops.iter().all(|it| patrolled.contains(it)));
}

#[test]
fn a_blow_touches_allies_only_with_friendly_fire() {
    for friendly_fire in [false, true] {
        let mut sim = Scene::new()
            .own("post", 0, -1)
            .tune("hero", |it| it.attacks[0].friendly_fire = friendly_fire)
            .start();
        order(&mut sim, Command::Attack { slot: 0, aim_degrees: NORTH });
        assert_eq!(is_hurt(&sim, id_at(&sim, 0, -1)), friendly_fire);
    }
}

fn market() -> Scene {
    Scene::empty().story(|it| it.for_sale = vec!["tower".into()]).once(
        "start",
        "",
        "set coins to 12",
    )
}

fn build(sim: &mut Sim, q: i32, r: i32) -> Result<(), Refusal> {
    sim.try_apply(Command::Build { kind: "Tower".into(), at: Hex::new(q, r) })
}

#[test]
fn what_is_for_sale_costs_its_price_and_goes_only_on_free_cells_of_the_build_area() {
    let mut sim =
        market().area("build", Hex::ZERO.within(2)).ground("rock", [Hex::new(1, 0)]).played(2);
    let results =
        [(0, 0), (0, 0), (1, 0), (5, 0), (0, 1), (0, 2)].map(|(q, r)| build(&mut sim, q, r).err());
    let too_dear = Refusal::TooDear("coins".into());
    assert_eq!(
        results,
        [
            None,
            Some(Refusal::NoRoom),
            Some(Refusal::NoRoom),
            Some(Refusal::OutsideBuildArea),
            None,
            Some(too_dear)
        ]
    );
    assert_eq!((counter(&sim, "coins"), sim.units().count(), sim.outcome()), (2, 2, None));
}

#[test]
fn creeps_go_round_a_new_tower_and_one_that_would_seal_their_way_is_refused() {
    let wall = Hex::new(-12, 0).line_to(Hex::new(12, 0)).filter(|it| it.q != 0 && it.q != 5);
    let scene = market().ground("rock", wall).once(
        "after 1 second",
        "",
        "spawn villager at 0,-6;send villager to 0,6",
    );
    let mut sim = scene
        .tune("villager", |it| {
            it.fight = Fight::Ignore;
            it.idle = Idle::Stand;
            it.health = 9999;
        })
        .played(90);
    assert_eq!([build(&mut sim, 0, 0), build(&mut sim, 5, 0)], [Ok(()), Err(Refusal::WouldSeal)]);
    run(&mut sim, 900);
    assert_eq!(cells_of(&sim, "villager"), [Hex::new(0, 6)]);
}

#[test]
fn nothing_enters_the_void() {
    let mut scene = Scene::new();
    scene.level.settings.is_void = true;
    assert!(
        scene.start().try_apply(go(13, 0)).is_err()
            && Scene::new().start().try_apply(go(13, 0)).is_ok()
    );
}
