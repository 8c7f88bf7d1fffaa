use super::*;
use crate::editor::check;
use crate::formats::builtin_rules;
use crate::hex::Hex;
use crate::level::Mover;
use crate::nav::{Pathfinder, Regions};

fn count(level: &Level, name: &str) -> usize {
    level.cells().filter(|(_, terrain)| terrain.name == name).count()
}

#[test]
fn for_a_hundred_seeds_of_each_generator_check_passes_and_the_goal_can_be_reached() {
    let rules = builtin_rules();
    let mut rng = fastrand::Rng::with_seed(1);
    for (seed, shape) in
        (0..100).flat_map(|seed| [Shape::Islands, Shape::Caves, Shape::Rooms].map(|it| (seed, it)))
    {
        let recipe = Island {
            shape,
            islands: Some(rng.u32(0..30)).filter(|_| rng.bool()),
            land_percent: rng.u32(0..100),
            mountain_percent: rng.u32(0..500),
            forest_percent: rng.u32(0..500),
            rivers: rng.u32(0..9),
            roads: rng.bool(),
            ..Island::new(seed, rng.u32(0..40))
        };
        let level = recipe.generate(&rules);
        assert_eq!(check(&level, &rules), [], "{recipe:?}");
        let way = Pathfinder::new(Mover::Both).find(
            &level,
            level.hero().unwrap(),
            level.goal().expect("a goal"),
        );
        assert!(way.is_ok() && level.settings.is_void == (shape != Shape::Islands), "{recipe:?}");
    }
}

#[test]
fn each_dial_changes_what_it_names() {
    let usual = Island::new(3, 80);
    let rules = builtin_rules();
    let made = |recipe: Island| recipe.generate(&rules);
    for (name, less, more) in [
        (
            "rock",
            Island { mountain_percent: 0, ..usual },
            Island { mountain_percent: 300, ..usual },
        ),
        ("forest", Island { forest_percent: 0, ..usual }, Island { forest_percent: 200, ..usual }),
        ("road", Island { roads: false, ..usual }, usual),
        ("river", usual, Island { rivers: 3, ..usual }),
    ] {
        assert!(
            count(&made(less), name) == 0
                && count(&made(more), name) >= count(&made(usual), name).max(20),
            "{name}"
        );
    }
    assert!(2 * made(Island { land_percent: 20, ..usual }).cell_count() < made(usual).cell_count());
    for wanted in [1, 4, 12, 30] {
        let level = made(Island { islands: Some(wanted), mountain_percent: 0, ..usual });
        let mut regions = Regions::new(Mover::Walk);
        regions.sync(&level);
        let mut sizes = std::collections::BTreeMap::<u32, usize>::new();
        for run in regions.runs() {
            *sizes.entry(run.region).or_default() += run.length;
        }
        let found = sizes.values().filter(|&&size| size > 30).count() as u32;
        assert!(found.abs_diff(wanted) <= wanted / 4, "{found} for {wanted}");
    }
}

#[test]
fn a_river_runs_without_a_break_from_high_ground_to_the_sea() {
    for seed in 0..20 {
        let (level, rivers) = land::raise(
            &Island { rivers: 4, ..Island::new(seed, 40) },
            &mut fastrand::Rng::with_seed(seed),
        )
        .unwrap();
        let is_water = |cell: Hex| level.cost(cell, Mover::Sail).is_some();
        for river in &rivers {
            let mouth = river[river.len() - 1];
            let (spring, _) = river[0];
            assert!(
                river.windows(2).all(|pair| pair[0].0.distance(pair[1].0) == 1)
                    && river[0].1 >= mouth.1
            );
            assert!(
                is_water(spring)
                    && Pathfinder::new(Mover::Sail).find(&level, spring, Hex::new(99, 0)).is_ok()
            );
        }
        assert!(rivers.len() >= 3);
    }
}
