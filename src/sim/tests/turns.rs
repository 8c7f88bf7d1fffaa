use super::*;
use crate::formats::{replay_from_json, replay_to_json};
use crate::hex::HexMap;

fn fight(unit: UnitId, target: UnitId, from: Option<Hex>) -> Command {
    Command::Fight { units: vec![unit], target, slot: None, from }
}

#[test]
fn a_unit_spends_its_points_in_any_number_of_moves_and_attacking_ends_its_turn() {
    let mut sim = Scene::new().in_turns().post(0, -4).start();
    order(&mut sim, go(0, -1));
    order(&mut sim, go(0, -3));
    assert_eq!((sim.hero().move_points, sim.try_apply(go(0, -1))), (3, Err(Refusal::OutOfPoints)));
    let target = id_at(&sim, 0, -4);
    order(&mut sim, Command::Engage(target));
    assert_eq!(
        [sim.try_apply(go(0, -2)), sim.try_apply(Command::Engage(target))],
        [Err(Refusal::Spent), Err(Refusal::Spent)]
    );
    order(&mut sim, Command::EndTurn);
    assert_eq!(
        (sim.turn(), sim.hero().move_points, sim.unit(target).unwrap().health()),
        (Some((2, TeamId::PLAYER)), 12, 990)
    );
}

#[test]
fn nothing_acts_outside_its_turn_and_teams_go_in_order() {
    let scene =
        Scene::new().in_turns().team("guests", &[], true).foe("imp", 0, -2).foe("guard", 9, 0);
    let mut sim = scene.with(9, 0, |it| it.team = "guests".into()).played(600);
    assert_eq!((cells_of(&sim, "imp"), sim.hero().health()), (vec![Hex::new(0, -2)], 100));
    order(&mut sim, Command::EndTurn);
    assert_eq!(
        (sim.team(sim.waiting_for().unwrap()).name.clone(), sim.try_apply(go(1, 0))),
        ("guests".into(), Err(Refusal::NotYours))
    );
    order(&mut sim, Command::EndTurn);
    assert_eq!((sim.turn(), sim.hero().health()), (Some((2, TeamId::PLAYER)), 94));
}

/// Relaxes every edge until nothing changes.
fn cheapest_stops(sim: &Sim, unit: &UnitView<'_>) -> Vec<(u32, Hex)> {
    let mut costs = HexMap::from_iter([(unit.cell(), 0)]);
    let step = |cell: Hex| {
        sim.level()
            .cost(cell, unit.data.moves)
            .filter(|_| sim.unit_at(cell).is_none_or(|it| it.team == unit.team))
    };
    for _ in 0..unit.move_points {
        for (cell, paid) in costs.clone() {
            for (next, cost) in cell
                .neighbors()
                .into_iter()
                .filter_map(|it| Some((it, paid + u32::from(step(it)?))))
            {
                if cost <= unit.move_points && costs.get(&next).is_none_or(|&old| cost < old) {
                    costs.insert(next, cost);
                }
            }
        }
    }
    let mut stops = Vec::from_iter(
        costs
            .into_iter()
            .filter(|it| it.0 == unit.cell() || sim.unit_at(it.0).is_none())
            .map(|it| (it.1, it.0)),
    );
    stops.sort();
    stops
}

#[test]
fn the_shown_reach_is_dijkstras_with_units_in_the_way() {
    for seed in 0..500 {
        let sim = skirmish(&mut fastrand::Rng::with_seed(seed)).played(1);
        for unit in sim.members(TeamId::PLAYER).filter_map(|id| sim.unit(id)) {
            assert_eq!(sim.reach_of(unit.id()).stops, cheapest_stops(&sim, &unit), "seed {seed}");
        }
    }
}

#[test]
fn the_preview_of_an_attack_is_what_then_happens() {
    let mut previews = 0;
    let mut falls = 0;
    let mut shoves = 0;
    for seed in 0..400 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sim = skirmish(&mut rng).thing("spikes", 0, 0).thing("spikes", 2, -1).played(2);
        let foes =
            Vec::from_iter(sim.units().filter(|it| it.team != TeamId::PLAYER).map(|it| it.id()));
        for (id, &target) in
            sim.members(TeamId::PLAYER).flat_map(|id| foes.iter().map(move |it| (id, it)))
        {
            let cells = sim.strike_cells(id, &sim.reach_of(id), target, None);
            let Some(&from) = cells.get(rng.u32(0..4) as usize) else { continue };
            let forecast =
                sim.preview(TeamId::PLAYER, from, &fight(id, target, Some(from))).unwrap().pieces;
            let mut real = sim.clone();
            order(&mut real, fight(id, target, Some(from)));
            for before in sim.units() {
                let now = real.unit(before.id()).filter(|it| it.health() > 0);
                let foreseen = forecast.iter().find(|it| it.piece == before.id());
                assert_eq!(
                    now.as_ref().map_or(0, |it| it.health()),
                    foreseen.map_or(before.health(), |it| it.health),
                    "seed {seed}"
                );
                assert!(
                    foreseen.zip(now).is_none_or(|(it, now)| it.to == now.cell()),
                    "seed {seed}"
                );
            }
            previews += 1;
            falls += forecast.iter().filter(|it| it.health == 0).count();
            shoves += forecast.iter().filter(|it| it.to != it.from && it.piece != id).count();
        }
    }
    assert!(previews > 2000 && falls > 100 && shoves > 100, "{previews} {falls} {shoves}");
}

#[test]
fn a_preview_does_not_tell_what_chance_will_bring() {
    let sim = Scene::new()
        .in_turns()
        .post(0, -1)
        .always("post is hit", "chance 99.9%", "hurt post by 500")
        .played(2);
    let preview =
        sim.preview(TeamId::PLAYER, Hex::ZERO, &Command::Engage(id_at(&sim, 0, -1))).unwrap();
    assert_eq!((preview.pieces[0].health, preview.is_uncertain), (990, true));
}

#[test]
fn a_foe_strikes_only_cells_that_were_shown_as_threatened() {
    for seed in 0..100 {
        let mut scene = skirmish(&mut fastrand::Rng::with_seed(seed));
        std::sync::Arc::make_mut(&mut scene.level.units)
            .retain(|_, unit| !builtin_rules().is_players(unit));
        let mut sim = scene.ground("grass", [Hex::new(6, 0)]).own("post", 6, 0).played(2);
        let question = ThreatQuestion { team: TeamId::PLAYER, victim: None, foe: None };
        let is_threatened = sim.threats(question).contains(&Hex::new(6, 0));
        let is_struck =
            order(&mut sim, Command::EndTurn).iter().any(|it| matches!(it, Event::Hit { .. }));
        assert!(is_threatened || !is_struck, "seed {seed}");
    }
}

#[test]
fn a_move_can_be_taken_back_until_it_has_revealed_fired_or_struck() {
    let plain = || Scene::new().in_turns().post(1, -3);
    let taken_back = |scene: Scene, strikes: bool| {
        let mut sim = scene.start();
        order(&mut sim, go(0, -2));
        if strikes {
            order(&mut sim, Command::Engage(UnitId(1)));
        }
        (
            sim.try_apply(Command::TakeBack).is_ok(),
            sim.hero().cell(),
            sim.hero().move_points,
            counter(&sim, "coins"),
        )
    };
    assert_eq!(taken_back(plain(), false), (true, Hex::ZERO, 12, 0));
    assert_eq!(taken_back(plain().thing("coin", 0, -1), false), (false, Hex::new(0, -2), 6, 1));
    assert!(!taken_back(plain(), true).0 && !taken_back(plain().foggy(), false).0);
}

#[test]
fn a_game_with_a_move_taken_back_is_continued_as_the_same_game() {
    let mut sim = Scene::new().in_turns().foe("imp", 0, -6).start();
    for command in [go(0, -2), Command::TakeBack, go(2, 0)] {
        order(&mut sim, command);
    }
    let mut playback = Playback::new(replay_from_json(&replay_to_json(sim.recording())).unwrap());
    while playback.tick().is_some() {}
    let mut continued = playback.sim().clone();
    assert_eq!(order(&mut continued, Command::EndTurn), order(&mut sim, Command::EndTurn));
    assert_eq!((playback.divergence(), continued.hash()), (None, sim.hash()));
}

#[test]
fn a_trigger_that_only_counts_does_not_stop_a_walk_up_and_strike() {
    let mut sim =
        Scene::new().in_turns().post(0, -4).always("hero enters 0,-1", "", "add 1 to n").start();
    order(&mut sim, fight(UnitId(0), UnitId(1), Some(Hex::new(0, -3))));
    assert_eq!((counter(&sim, "n"), sim.unit(UnitId(1)).unwrap().health()), (1, 990));
}
