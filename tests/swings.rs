//! Swept contact against parry2d's static distances, densely sampled.
//!
//! `SWINGS=1000000 cargo test --release --test swings -- --nocapture` gives the full figures.

use std::f64::consts::TAU;

use hexisle::DVec2;
use hexisle::geom::{Pose, Shape, Sweep, TOLERANCE};
use parry2d_f64::math::{Isometry, Point, Vector};
use parry2d_f64::query;
use parry2d_f64::shape::SharedShape;

const SAMPLES: u32 = 200;
const RAYS_PER_UNIT: [f64; 3] = [1.0, 4.0, 16.0];
/// parry's iterative distances are good to about this.
const ORACLE_ERROR: f64 = 1e-6;

/// One moving shape, as both libraries know it.
struct Mover {
    sweep: Sweep,
    twin: SharedShape,
    center: DVec2,
}

impl Mover {
    /// Form 0 is a blade, which turns about its hilt; then a circle, a box and a capsule.
    fn random(rng: &mut fastrand::Rng, form: u8, start: DVec2, most_turn: f64) -> Self {
        let length = 0.2 + 2.3 * rng.f64();
        let width = 0.04 + 0.8 * rng.f64().powi(2);
        let capsule =
            |radius| (Shape::capsule(length, radius), SharedShape::capsule_x(length / 2.0, radius));
        let (shape, twin) = match form {
            0 => capsule(if rng.bool() { 0.0 } else { width / 8.0 }),
            1 => (Shape::circle(width), SharedShape::ball(width)),
            2 => (Shape::rectangle(length, width), SharedShape::cuboid(length / 2.0, width / 2.0)),
            _ => capsule(width / 2.0),
        };
        let center = if form == 0 { DVec2::X * length / 2.0 } else { scatter(rng, 0.6) };
        let from = Pose::new(start, rng.f64() * TAU);
        let to =
            Pose::new(start + scatter(rng, 0.8), from.angle + (2.0 * rng.f64() - 1.0) * most_turn);
        Self { sweep: Sweep::new(shape.centered_at(center), from, to), twin, center }
    }

    fn at(&self, time: f64) -> Isometry<f64> {
        let from = self.sweep.from;
        let to = self.sweep.to;
        let position = from.position + (to.position - from.position) * time;
        let angle = from.angle + (to.angle - from.angle) * time;
        Isometry::new(Vector::new(position.x, position.y), angle)
            * Isometry::translation(self.center.x, self.center.y)
    }

    fn gap(&self, other: &Self, time: f64) -> f64 {
        let contact =
            query::contact(&self.at(time), &*self.twin, &other.at(time), &*other.twin, 100.0);
        contact.unwrap().map_or(f64::MAX, |contact| contact.dist)
    }

    fn touches(&self, other: &Self, time: f64) -> bool {
        query::intersection_test(&self.at(time), &*self.twin, &other.at(time), &*other.twin)
            .unwrap()
    }
}

fn scatter(rng: &mut fastrand::Rng, span: f64) -> DVec2 {
    (DVec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0) * span
}

#[test]
fn random_swings_have_no_missed_and_no_false_hit() {
    let swings: u64 = std::env::var("SWINGS").map_or(6000, |count| count.parse().unwrap());
    let mut hits = 0;
    let mut blade_hits = 0;
    let mut ray_misses = [0; 3];
    for seed in 0..swings {
        let mut rng = fastrand::Rng::with_seed(seed);
        let form = rng.u8(0..3);
        let target_form = rng.u8(1..4);
        let place = scatter(&mut rng, 2.5);
        let attack = Mover::random(&mut rng, form, DVec2::ZERO, 2.6);
        let target = Mover::random(&mut rng, target_form, place, 1.0);
        let contact = attack.sweep.first_contact(&target.sweep);
        let mut times = (0..=SAMPLES).map(|sample| f64::from(sample) / f64::from(SAMPLES));
        if let Some(touched) = times.find(|&time| attack.touches(&target, time)) {
            assert!(
                contact.is_some_and(|it| it.time <= touched + ORACLE_ERROR),
                "swing {seed} missed, or late"
            );
            hits += 1;
            blade_hits += u32::from(form == 0);
            for (misses, density) in ray_misses.iter_mut().zip(RAYS_PER_UNIT).filter(|_| form == 0)
            {
                *misses +=
                    u32::from(attack.sweep.first_ray_contact(&target.sweep, density).is_none());
            }
        }
        if let Some(contact) = contact {
            let slack = TOLERANCE + ORACLE_ERROR;
            assert!(attack.gap(&target, contact.time) <= slack, "swing {seed} is a false hit");
            let point = Point::new(contact.point.x, contact.point.y);
            for mover in [&attack, &target] {
                let off = mover.twin.distance_to_point(&mover.at(contact.time), &point, true);
                assert!(off <= slack, "swing {seed} has its point {off} away");
            }
        }
    }
    assert!(hits > swings / 10 && hits < swings * 9 / 10, "the swings should be a mix");
    println!("{swings} swings, {hits} true hits, none missed, none false");
    for (misses, density) in ray_misses.into_iter().zip(RAYS_PER_UNIT) {
        let percent = 100.0 * f64::from(misses) / f64::from(blade_hits);
        println!("{density} rays a unit miss {percent:.1}% of {blade_hits} true blade hits");
    }
}

#[test]
fn a_blade_or_a_ray_that_starts_inside_hits_at_once() {
    let blade = Shape::capsule(1.0, 0.0).centered_at(DVec2::X / 2.0);
    let swing = Sweep::new(blade, Pose::new(DVec2::ZERO, 0.0), Pose::new(DVec2::ZERO, 0.1));
    let around = Sweep::still(Shape::rectangle(9.0, 9.0), Pose::default());
    assert_eq!(swing.first_contact(&around).map(|it| it.time), Some(0.0));
    assert_eq!(swing.first_ray_contact(&around, 2.0).map(|it| it.time), Some(0.0));
}

#[test]
fn absurd_numbers_end_without_a_hit() {
    let sweep_to = |number: f64| {
        Sweep::new(Shape::capsule(2.0, 0.0), Pose::default(), Pose::new(DVec2::X * number, number))
    };
    let post = |x, y| Sweep::still(Shape::circle(1.0), Pose::new(DVec2::new(x, y), 0.0));
    assert!(sweep_to(9.0).first_contact(&post(5.0, 0.0)).is_some(), "it is in the way");
    for number in [f64::NAN, f64::INFINITY] {
        assert_eq!(sweep_to(number).first_contact(&post(5.0, 0.0)), None);
    }
    // Within reach of the journey, so the search has to walk the whole of it.
    assert_eq!(sweep_to(1e9).first_contact(&post(5e8, 1e5)), None);
}
