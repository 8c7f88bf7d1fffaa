//! The longest tick, with the command before it, where a game is most likely to stall:
//! `cargo bench --bench stalls [-- paths | battle | voyage]`.

mod common;

use common::{meadow, time};
use hexisle::editor::Island;
use hexisle::formats::{RulesBuilder, builtin_rules, level_from_toml};
use hexisle::hex::{Direction, Hex};
use hexisle::level::{Level, Mover, Unit};
use hexisle::rules::Rules;
use hexisle::sim::{Command, Sim};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// Plays a game three times, and keeps each tick's least time: the games are the same, so that
/// takes out the machine's own hiccups and nothing else. `order` is asked before each tick.
fn play(
    name: &str,
    start: impl Fn() -> Sim,
    ticks: u32,
    order: impl Fn(&Sim) -> Option<Command>,
) -> Sim {
    let mut least = vec![f64::MAX; ticks as usize];
    let [.., sim] = [(); 3].map(|()| {
        let mut sim = start();
        for least in &mut least {
            let command = order(&sim);
            *least = least.min(time(|| {
                if let Some(it) = command {
                    sim.apply(it);
                }
                sim.tick()
            }));
        }
        sim
    });
    let mean = least.iter().sum::<f64>() / f64::from(ticks);
    let longest = least.iter().copied().fold(0.0, f64::max);
    println!("{name:44}{:8.3} ms a tick,{:6.2} ms at most", mean * 1e3, longest * 1e3);
    sim
}

fn lasting(rules: &Rules) -> RulesBuilder {
    rules
        .kind_names()
        .fold(rules.into(), |it: RulesBuilder, kind| it.set(&format!("{kind}.health"), 1_000_000))
}

fn million_cells() {
    let rules = lasting(&builtin_rules()).build().unwrap();
    let island = Island::new(1, 834).generate(&rules);
    let hero = island.hero().unwrap();
    let goal = island.goal().unwrap();
    let click = |sim: &Sim| (sim.ticks() == 0).then_some(Command::Go(goal));
    let sim = play(
        "a click on the far shore, as the first query",
        || Sim::new(&island, &rules, 1),
        600,
        click,
    );
    assert!(sim.hero().cell().distance(hero) > 10);

    let mut walled = island.clone();
    walled.paint_named(goal.ring(2), "rock").unwrap();
    play("a walled-in goal", || Sim::new(&walled, &rules, 1), 60, click);

    let mut army = island.clone();
    let ground = hero.within(40).skip(1).filter(|&cell| island.cost(cell, Mover::Walk).is_some());
    for cell in ground.take(200) {
        army.set_unit(cell, Some(Unit::new("guard", Direction::S).on_team("player"))).unwrap();
    }
    let own = |sim: &Sim| {
        Vec::from_iter(
            sim.units().skip(1).map(|it| it.id()).filter(|&id| sim.team_of(id) == Some("player")),
        )
    };
    let march = |sim: &Sim| (sim.ticks() == 0).then(|| Command::Send { units: own(sim), to: goal });
    let sim = play("200 units sent across the map", || Sim::new(&army, &rules, 1), 5400, march);
    let gone = own(&sim).into_iter().filter(|&id| sim.unit(id).unwrap().cell().distance(hero) > 20);
    assert!(gone.count() > 150);
}

fn battle() {
    let far_sighted = |it: RulesBuilder, kind: &str| it.set(&format!("{kind}.sight_cells"), 250);
    let kinds = ["imp", "archer", "imp", "guard", "brute"];
    let rules = kinds.into_iter().fold(lasting(&builtin_rules()), far_sighted).build().unwrap();
    let mut level = meadow(80_000);
    for (cell, kind) in Hex::ZERO.within(999).step_by(3).zip(kinds.into_iter().cycle()).take(20_000)
    {
        let team = if cell.q < 0 { "player" } else { "enemy" };
        level.set_unit(cell, Some(Unit::new(kind, Direction::N).on_team(team))).unwrap();
    }
    let sim = play(
        "20,000 units in two teams, a fifth with bows",
        || Sim::new(&level, &rules, 1),
        600,
        |_| None,
    );
    assert!(sim.units().filter(|unit| unit.health() < unit.max_health()).count() > 100);
}

fn voyage() {
    const CELLS: i32 = 100_000;
    let level: Level =
        level_from_toml("format = 2\noutside = 'islands'\nterrains = []\nrows = []").unwrap();
    let rules = RulesBuilder::from(&builtin_rules())
        .set("hero.health", 1_000_000)
        .set("hero.speed", 120)
        .set("hero.steadfast", true)
        .build()
        .unwrap();
    // It aims a little to one side each time, in case the last place was a rock.
    let onward = |sim: &Sim| {
        let aside = (sim.ticks() / 30 % 7) as i32 - 3;
        sim.ticks().is_multiple_of(30).then(|| Command::Go(sim.hero().cell() + Hex::new(20, aside)))
    };
    let mut sim = Sim::new(&level, &rules, 1);
    let mut commands = 0_usize;
    for mark in (1..=5).map(|it| it * CELLS / 5) {
        while sim.hero().cell().q < mark {
            commands += onward(&sim).map_or(0, |it| sim.try_apply(it).is_ok().into());
            sim.tick();
            assert!(sim.ticks() < 6 * CELLS as u32, "it is stuck at {}", sim.hero().cell());
        }
        let pieces = sim.units().count() + sim.things().count();
        let replay = commands.next_power_of_two() * size_of::<(u32, Command)>();
        let rest = HEAP.current_usage() - replay;
        println!(
            "after {mark} cells of islands: {pieces} pieces, and {:.2} MB besides the replay",
            rest as f64 / 1e6
        );
    }
    play("sailing those cells", || Sim::new(&level, &rules, 1), sim.ticks(), onward);
}

fn main() {
    let wanted = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    for (name, run) in [("paths", million_cells as fn()), ("battle", battle), ("voyage", voyage)] {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            run();
        }
    }
}
