use glam::DVec2;

use super::*;
use crate::geom::heading;
use crate::rules::Shot;

/// The hero's first attack is an arrow.
fn range(speed: f64, range_cells: u32, pierce: u32) -> Scene {
    let arrow = builtin_rules().kind_named("archer").unwrap().attacks[0].clone();
    Scene::new().tune("hero", |it| {
        it.attacks[0] =
            crate::rules::Attack { shot: Some(Shot { speed, range_cells, pierce }), ..arrow }
    })
}

fn shoot(scene: Scene, aim_degrees: i16) -> Vec<(Hex, u32)> {
    let mut sim = scene.start();
    let events = order(&mut sim, Command::Attack { slot: 0, aim_degrees });
    let hit = |event: Event| {
        if let Event::Hit { target, damage, .. } = event {
            Some((sim.unit(target)?.cell(), damage))
        } else {
            None
        }
    };
    events.into_iter().filter_map(hit).collect()
}

/// The oracle is the distance from a point to a line segment, which knows nothing of ticks.
#[test]
fn random_shots_at_any_speed_have_no_missed_and_no_false_hit() {
    let mut hits = 0;
    for seed in 0..1500 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let speed = [6.0, 60.0, 9000.0][seed as usize % 3];
        let cells = rng.u32(1..10);
        let radius = 0.01 + rng.f64().powi(2);
        let target = Hex::new(rng.i32(1..7), rng.i32(-5..2));
        let aim = rng.i16(-40..40);
        let scene = range(speed, cells, 0)
            .post(target.q, target.r)
            .tune("post", |it| it.hit_boxes[0].radius = radius);
        let flight: DVec2 =
            heading(f64::from(aim).to_radians()) * f64::from(cells) * crate::hex::SQRT_3;
        let nearest =
            flight * (target.center().dot(flight) / flight.length_squared()).clamp(0.0, 1.0);
        let gap = nearest.distance(target.center()) - radius - 0.1;
        let landed = shoot(scene, aim).len();
        assert!(
            gap.abs() < 0.002 || landed == usize::from(gap < 0.0),
            "seed {seed}: {landed} hits with a gap of {gap}"
        );
        hits += landed;
    }
    assert!((60..1000).contains(&hits), "{hits}");
}

#[test]
fn a_shot_goes_through_as_many_units_as_it_may_pierce() {
    let struck =
        |pierce| shoot(range(9000.0, 8, pierce).post(0, -2).post(0, -4).post(0, -6), NORTH).len();
    assert_eq!([0, 1, 5].map(struck), [1, 2, 3]);
}

#[test]
fn a_wall_or_a_door_stops_a_shot_and_cover_weakens_it() {
    let lane = || range(9000.0, 8, 0).post(0, -4);
    let between = Hex::new(0, -2);
    let end = Hex::new(0, -4);
    assert_eq!(shoot(lane().ground("rock", [between]), NORTH), []);
    assert_eq!(shoot(lane().thing("door", 0, -2), NORTH), []);
    assert_eq!(shoot(lane().ground("shallows", [between]), NORTH), [(end, 7)]);
    assert_eq!(shoot(lane().ground("forest", [end]).cover("forest", 50), NORTH), [(end, 4)]);
}

#[test]
fn a_brain_leads_a_moving_target() {
    let mut sim = Scene::new()
        .foe("tower", 3, -4)
        .tune("tower", |it| it.attacks[0].shot.as_mut().unwrap().speed = 14.0)
        .start();
    let events = order(&mut sim, go(0, -12));
    assert!(
        events
            .iter()
            .any(|it| matches!(it, Event::Hit { point, .. } if (-18.0..-1.0).contains(&point.y)))
    );
}

#[test]
fn a_brain_does_not_shoot_into_a_wall() {
    let mut sim = Scene::new().foe("tower", 0, -3).played(9);
    sim.apply(Command::Paint { cells: vec![Hex::new(0, -1)], terrain: Some("rock".into()) });
    assert!((0..300).all(|_| (sim.tick(), !sim.has_shots()).1));
}
