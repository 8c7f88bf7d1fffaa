mod combat;
mod determinism;
mod walking;

use super::*;
use crate::formats::builtin_rules;
use crate::hex::{Direction, Hex};
use crate::level::Unit;
use crate::level::tests::{meadow, paint};
use crate::rules::{Kind, RulesData};

const NORTH: i16 = -90;

/// A meadow with the hero in the middle facing north, and whatever else a test adds.
struct Scene {
    level: Level,
    rules: RulesData,
}

impl Scene {
    /// Besides the built-in kinds there is a `post`, which does nothing and lasts.
    fn new() -> Self {
        let mut rules = builtin_rules().data().clone();
        let imp = builtin_rules().kind_named("imp").unwrap().clone();
        rules.kinds.push(Kind {
            name: "post".into(),
            health: 1000,
            speed: 0.0,
            sight_cells: 0,
            attacks: vec![],
            ..imp
        });
        Self { level: meadow(12), rules }.unit("hero", 0, 0, Direction::N)
    }

    fn unit(mut self, kind: &str, q: i32, r: i32, facing: Direction) -> Self {
        self.level.set_unit(Hex::new(q, r), Some(Unit::new(kind, facing))).unwrap();
        self
    }

    fn post(self, q: i32, r: i32) -> Self {
        self.unit("post", q, r, Direction::S)
    }

    fn ground(mut self, terrain: &str, cells: impl IntoIterator<Item = Hex>) -> Self {
        paint(&mut self.level, cells, terrain);
        self
    }

    fn tune(mut self, kind: &str, change: impl FnOnce(&mut Kind)) -> Self {
        change(self.rules.kinds.iter_mut().find(|it| it.name == kind).unwrap());
        self
    }

    fn start(self) -> Sim {
        Sim::new(&self.level, &Rules::new(self.rules).unwrap(), 1)
    }
}

/// Each event with its tick.
fn run(sim: &mut Sim, ticks: u32) -> Vec<(u32, Event)> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        events.extend(sim.tick().into_iter().map(|event| (sim.ticks(), event)));
    }
    events
}

fn position(sim: &Sim) -> glam::DVec2 {
    sim.hero().pose(1.0).position
}
