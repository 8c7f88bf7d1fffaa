use super::*;

/// The tick, target and damage of each hit.
fn hits(sim: &mut Sim, ticks: u32) -> Vec<(u32, u32, u32)> {
    let hit = |(tick, event)| match event {
        Event::Hit { target, damage, .. } => Some((tick, target.0, damage)),
        _ => None,
    };
    run(sim, ticks).into_iter().filter_map(hit).collect()
}

fn strike(sim: &mut Sim, slot: u8) -> Vec<(u32, u32, u32)> {
    sim.apply(Command::Attack { slot, aim_degrees: NORTH });
    hits(sim, 60)
}

fn tiny_post() -> Scene {
    Scene::new().post(0, -1).tune("post", |it| it.hit_boxes[0].radius = 0.01)
}

#[test]
fn a_small_target_that_the_blade_crosses_between_ticks_is_hit_once() {
    let thin = |hero: &mut Kind| {
        hero.attacks[0].width = 0.0;
        hero.attacks[0].active_ticks = 1;
    };
    assert_eq!(strike(&mut tiny_post().tune("hero", thin).start(), 0).len(), 1);
    let rays = tiny_post().tune("hero", thin).tune("hero", |it| it.attacks[0].rays_per_unit = 1.0);
    assert_eq!(strike(&mut rays.start(), 0), [], "rays cut the corner of the arc");
}

#[test]
fn three_targets_in_one_sweep_are_each_hit_once_and_only_in_the_active_ticks() {
    let scene = Scene::new().post(-1, 0).post(0, -1).post(1, -1).post(0, 1);
    let landed = strike(&mut scene.tune("hero", |it| it.attacks[0].hit_stop_ticks = 0).start(), 0);
    assert_eq!(landed.iter().map(|hit| hit.1).collect::<Vec<_>>(), [1, 2, 4]);
    assert!(landed.iter().all(|hit| (6..=11).contains(&hit.0)), "{landed:?}");
}

#[test]
fn a_blade_that_starts_inside_a_hit_box_hits_on_its_first_live_tick() {
    let mut sim = Scene::new().post(0, -1).tune("post", |it| it.hit_boxes[0].radius = 6.0).start();
    assert_eq!(strike(&mut sim, 0), [(6, 1, 10)]);
}

#[test]
fn nothing_is_hit_between_two_swings_made_far_apart() {
    let mut sim = Scene::new().post(1, 3).start();
    assert_eq!(strike(&mut sim, 0), []);
    sim.apply(Command::Go(Hex::new(0, 8)));
    assert_eq!(hits(&mut sim, 200), []);
    assert_eq!(strike(&mut sim, 0), []);
}

#[test]
fn a_wall_stops_a_wide_swing() {
    let long = || Scene::new().post(0, -2).tune("hero", |it| it.attacks[0].length = 4.0);
    assert_eq!(strike(&mut long().start(), 0).len(), 1);
    assert_eq!(strike(&mut long().ground("rock", [Hex::new(0, -1)]).start(), 0), []);
}

#[test]
fn a_shield_saves_the_body_a_stomp_goes_under_it_and_the_back_is_weak() {
    let damage = |facing, slot| {
        let scene = Scene::new().unit("guard", 0, -1, facing);
        let mut sim = scene
            .tune("guard", |it| {
                it.attacks = vec![];
                it.turn_degrees_per_tick = 0.1;
            })
            .start();
        strike(&mut sim, slot).iter().map(|hit| hit.2).collect::<Vec<_>>()
    };
    assert_eq!([0, 1, 2].map(|slot| damage(Direction::S, slot)), [[0], [8], [0]]);
    assert_eq!(damage(Direction::N, 2), [36]);
}

#[test]
fn blows_in_the_same_tick_trade_even_when_both_kill() {
    let mut scene = Scene::new().unit("imp", 0, -1, Direction::S);
    let stomp = scene.rules.kinds[0].attacks[1].clone();
    scene = scene.tune("hero", |it| it.health = 1).tune("imp", |imp| {
        imp.health = 1;
        imp.attacks = vec![crate::rules::Attack { hits: None, ..stomp }];
    });
    let mut scout = Sim::new(&scene.level, &Rules::new(scene.rules.clone()).unwrap(), 1);
    while scout.units().all(|unit| unit.attack().is_none()) {
        scout.tick();
    }
    let mut sim = scene.start();
    run(&mut sim, scout.ticks() - 1);
    assert_eq!(strike(&mut sim, 1).len(), 2);
    assert_eq!((sim.foes_left(), sim.outcome()), (0, Some(Outcome::Defeat)));
}

#[test]
fn a_dodge_switches_the_hit_boxes_off() {
    let health_after = |dodges: bool| {
        let scene = Scene::new().unit("imp", 0, -1, Direction::S);
        let mut sim = scene.tune("hero", |it| it.dodge.as_mut().unwrap().cells = 0).start();
        run(&mut sim, 28);
        if dodges {
            sim.apply(Command::Dodge { aim_degrees: 0 });
        }
        run(&mut sim, 30);
        sim.hero().health()
    };
    assert_eq!([health_after(false), health_after(true)], [94, 100]);
}

#[test]
fn a_press_waits_for_the_end_of_a_swing_but_not_for_long() {
    for (pressed_at, swings) in [(3, 1), (15, 2)] {
        let mut sim = Scene::new().start();
        sim.apply(Command::Attack { slot: 0, aim_degrees: 0 });
        let mut events = run(&mut sim, pressed_at);
        sim.apply(Command::Attack { slot: 0, aim_degrees: 0 });
        events.extend(run(&mut sim, 60));
        assert_eq!(events.len(), 6 * swings);
    }
}

#[test]
fn knock_back_stops_at_a_wall_and_ends_on_a_centre() {
    let scene = Scene::new().post(0, -1).ground("rock", [Hex::new(0, -4)]);
    let mut sim = scene.tune("hero", |it| it.attacks[1].knockback_cells = 9).start();
    strike(&mut sim, 1);
    assert_eq!(sim.units().nth(1).unwrap().pose(1.0).position, Hex::new(0, -3).center());
}

#[test]
fn an_enemy_behind_a_wall_does_not_notice_the_hero() {
    let scene = || Scene::new().unit("imp", 0, -4, Direction::S);
    assert_eq!(run(&mut scene().ground("rock", [Hex::new(0, -2)]).start(), 30), []);
    assert_eq!(run(&mut scene().start(), 10).len(), 1);
}

#[test]
fn engaging_the_last_enemy_wins_a_level_with_no_goal() {
    let mut sim = Scene::new().unit("imp", 6, 3, Direction::S).start();
    sim.apply(Command::Engage(UnitId(1)));
    run(&mut sim, 200);
    assert_eq!((sim.outcome(), sim.entity_count()), (Some(Outcome::Victory), 2));
}
