//! Sets a scene, and looks at what comes of it.

use super::*;
use crate::level::{Area, Story, Thing};
use crate::rules::RulesData;
use crate::trigger::Counter;
use crate::trigger::tests::trigger;

/// A meadow with the hero in the middle facing north, and whatever else a test adds.
#[derive(Clone)]
pub(crate) struct Scene {
    pub level: Level,
    pub rules: RulesData,
}

impl Scene {
    pub fn new() -> Self {
        Self::empty().unit("hero", 0, 0, Direction::N)
    }

    /// Besides the built-in kinds there is a `post`, which does nothing and lasts, and a counter `n`.
    pub fn empty() -> Self {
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
        rules.counters.push(Counter::new("n".into()));
        Self { level: meadow(12), rules }
    }

    pub fn unit(mut self, kind: &str, q: i32, r: i32, facing: Direction) -> Self {
        self.level.set_unit(Hex::new(q, r), Some(Unit::new(kind, facing))).unwrap();
        self
    }

    pub fn foe(self, kind: &str, q: i32, r: i32) -> Self {
        self.unit(kind, q, r, Direction::S)
    }

    pub fn own(self, kind: &str, q: i32, r: i32) -> Self {
        self.foe(kind, q, r).with(q, r, |unit| unit.team = "player".into())
    }

    pub fn with(mut self, q: i32, r: i32, change: impl FnOnce(&mut Unit)) -> Self {
        change(Arc::make_mut(&mut self.level.units).get_mut(&Hex::new(q, r)).unwrap());
        self
    }

    pub fn post(self, q: i32, r: i32) -> Self {
        self.foe("post", q, r)
    }

    pub fn thing(mut self, kind: &str, q: i32, r: i32) -> Self {
        self.level.set_thing(Hex::new(q, r), Some(Thing::new(kind))).unwrap();
        self
    }

    pub fn ground(mut self, terrain: &str, cells: impl IntoIterator<Item = Hex>) -> Self {
        paint(&mut self.level, cells, terrain);
        self
    }

    pub fn cover(mut self, terrain: &str, cover_percent: u8) -> Self {
        let id = self.level.terrain_named(terrain).unwrap();
        let old = self.level.palette.get(id).unwrap().clone();
        self.level.palette.replace(id, crate::level::Terrain { cover_percent, ..old }).unwrap();
        self
    }

    pub fn story(mut self, change: impl FnOnce(&mut Story)) -> Self {
        change(self.level.story_mut());
        self
    }

    pub fn in_turns(self) -> Self {
        self.story(|it| it.pace = Pace::Turns)
    }

    pub fn foggy(self) -> Self {
        self.story(|it| it.has_fog = true)
    }

    pub fn area(self, name: &str, cells: impl IntoIterator<Item = Hex>) -> Self {
        self.story(|it| {
            it.areas.push(Area {
                name: name.into(),
                cells: Arc::new(cells.into_iter().collect()),
                ..Area::default()
            })
        })
    }

    pub fn team(self, name: &str, allies: &[&str], is_human: bool) -> Self {
        let allies = allies.iter().map(|it| it.to_string()).collect();
        self.story(|it| {
            it.teams.push(crate::level::Team { allies, is_human, ..crate::level::Team::new(name) })
        })
    }

    pub fn once(self, when: &str, conditions: &str, actions: &str) -> Self {
        self.story(|it| it.triggers.push(trigger(when, conditions, actions)))
    }

    pub fn always(self, when: &str, conditions: &str, actions: &str) -> Self {
        self.once(when, conditions, actions)
            .story(|it| it.triggers.last_mut().unwrap().repeat = true)
    }

    pub fn tune(mut self, kind: &str, change: impl FnOnce(&mut Kind)) -> Self {
        change(self.rules.kinds.iter_mut().find(|it| it.name == kind).unwrap());
        self
    }

    pub fn stage(self) -> crate::formats::game::Stage {
        crate::formats::game::Stage {
            path: "one.toml".into(),
            level: self.level,
            rules: Rules::new(self.rules).unwrap(),
            rules_path: None,
            warnings: vec![],
        }
    }

    pub fn start(self) -> Sim {
        Sim::new(&self.level, &Rules::new(self.rules).unwrap(), 1)
    }

    /// After some ticks.
    pub fn played(self, ticks: u32) -> Sim {
        let mut sim = self.start();
        run(&mut sim, ticks);
        sim
    }
}

/// Each event with its tick.
pub(crate) fn run(sim: &mut Sim, ticks: u32) -> Vec<(u32, Event)> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        events.extend(sim.tick().into_iter().map(|event| (sim.ticks(), event)));
    }
    events
}

/// In turns, plays on until a human is wanted.
pub(crate) fn settle(sim: &mut Sim) -> Vec<Event> {
    let mut events = Vec::new();
    let began = sim.ticks();
    while sim.waiting_for().is_none() && !sim.is_over() {
        events.extend(sim.tick());
        assert!(sim.ticks() < began + 20_000, "the turn never comes round");
    }
    events
}

/// Gives a command, and lets it play out: in real time, for five seconds.
#[track_caller]
pub(crate) fn order(sim: &mut Sim, command: Command) -> Vec<Event> {
    if sim.turn().is_none() {
        sim.try_apply(command).unwrap();
        return run(sim, 300).into_iter().map(|it| it.1).collect();
    }
    settle(sim);
    sim.try_apply(command).unwrap();
    settle(sim)
}

pub(crate) fn go(q: i32, r: i32) -> Command {
    Command::Go(Hex::new(q, r))
}

#[track_caller]
pub(crate) fn id_at(sim: &Sim, q: i32, r: i32) -> UnitId {
    sim.unit_at(Hex::new(q, r)).unwrap().id()
}

pub(crate) fn cells_of(sim: &Sim, kind: &str) -> Vec<Hex> {
    let units = sim.units().filter(|it| it.kind() == kind).map(|it| it.cell());
    units.chain(sim.things().filter(|it| it.data.name == kind).map(|it| it.cell)).collect()
}

#[track_caller]
pub(crate) fn counter(sim: &Sim, name: &str) -> i64 {
    sim.counter(name).unwrap()
}

pub(crate) fn position(sim: &Sim) -> glam::DVec2 {
    sim.hero().pose(1.0).position
}

/// A few units a side on rough ground, in turns.
pub(crate) fn skirmish(rng: &mut fastrand::Rng) -> Scene {
    let mut scene = Scene::empty().in_turns().cover("forest", 40);
    for cell in Hex::ZERO.within(12) {
        scene = scene.ground(
            ["grass", "grass", "grass", "grass", "road", "forest", "swamp", "rock"]
                [usize::from(rng.u8(0..8))],
            [cell],
        );
    }
    for index in 0..9 {
        let cell = random_cell(rng, 4);
        let kind = ["imp", "guard", "brute", "archer", "hero"]
            [usize::from(rng.u8(0..4 + u8::from(index == 0)))];
        scene = scene.ground("grass", [cell]).unit(
            kind,
            cell.q,
            cell.r,
            Direction::ALL[usize::from(rng.u8(0..6))],
        );
        scene = scene.with(cell.q, cell.r, |it| {
            it.team = if index % 2 == 0 { "player" } else { "enemy" }.into()
        });
    }
    scene
}
