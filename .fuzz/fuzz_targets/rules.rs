//! Whatever passes validation must be playable.
#![no_main]

use hexisle::hex::{Direction, Hex};
use hexisle::level::{Level, Unit};
use hexisle::sim::{Command, Sim};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rules) = hexisle::formats::rules_from_toml(text) else { return };
    let mut level = Level::with_standard_terrains();
    level.paint(Hex::ZERO.within(3), level.terrain_named("shallows")).unwrap();
    for (cell, kind) in Hex::ZERO.within(2).zip(rules.kind_names()) {
        level.set_unit(cell, Some(Unit::new(kind, Direction::N))).unwrap();
    }
    let mut sim = Sim::new(&level, &rules, 1);
    for tick in 0..90 {
        sim.apply(Command::Attack { slot: tick / 30, aim_degrees: 270 });
        sim.tick();
    }
    assert!(sim.units().all(|unit| unit.pose(1.0).position.is_finite()));
});
