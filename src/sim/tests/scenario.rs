//! Scenes whose rules are written as a designer would write them, and played by a script.

use super::*;
use crate::editor::Recipe;
use crate::formats::{Error, rules_from_toml, script};
use crate::rehearsal::Rehearsal;

/// Small numbers, and blows that touch one neighbour. A post stands still and never strikes.
const PLAIN_RULES: &str = r#"
format = 3
counters = [{ name = "n" }, { name = "m" }]

[[kind]]
name = "hero"
health = 10
speed = 30.0
hit_box = [{ name = "body", shape = "circle", radius = 0.5 }]
attack = [{ name = "jab", shape = "box", damage = 4, startup_ticks = 4, active_ticks = 2, recovery_ticks = 4, length = 1.6, width = 0.4 }]

[[kind]]
name = "imp"
health = 10
speed = 30.0
hit_box = [{ name = "body", shape = "circle", radius = 0.5 }]
attack = [{ name = "bite", shape = "box", damage = 2, startup_ticks = 4, active_ticks = 2, recovery_ticks = 4, length = 1.6, width = 0.4 }]

[[kind]]
name = "post"
health = 10
speed = 0.0
hit_box = [{ name = "body", shape = "circle", radius = 0.5 }]

[[thing]]
name = "crate"
solid = true

[[thing]]
name = "coin"
"#;

impl Scene {
    /// In turns, with no hero. A post far off keeps the level from being won.
    pub fn bare() -> Self {
        let rules = rules_from_toml(PLAIN_RULES).unwrap().data().clone();
        Self { level: meadow(12), rules }
            .in_turns()
            .post(12, 0)
            .with(12, 0, |it| it.name = "far".into())
    }

    /// The same, with the hero in the middle.
    pub fn plain() -> Self {
        Self::bare().unit("hero", 0, 0, Direction::N)
    }

    pub fn in_pace(self, pace: Pace) -> Self {
        self.story(|it| it.pace = pace)
    }

    #[track_caller]
    fn cooked(mut self, recipe: &Recipe, names: &[(&str, &str)]) -> Self {
        let mut ingredients = recipe.ingredients(&self.rules);
        for (in_recipe, in_game) in names {
            ingredients.iter_mut().find(|it| it.in_recipe == *in_recipe).unwrap().in_game =
                in_game.to_string();
        }
        recipe.apply(&ingredients, &mut self.level, &mut self.rules).unwrap();
        self
    }

    /// With one of the manual's recipes, and some of its names changed.
    #[track_caller]
    pub fn recipe(self, name: &str, names: &[(&str, &str)]) -> Self {
        self.cooked(Recipe::all().iter().find(|it| it.name == name).unwrap(), names)
    }

    /// Adds to the rules, as a recipe would.
    #[track_caller]
    pub fn rules(self, text: &str) -> Self {
        self.cooked(&Recipe { rules_text: text.into(), ..Recipe::default() }, &[])
    }

    /// Adds keys to one kind.
    #[track_caller]
    pub fn kind(self, name: &str, keys: &str) -> Self {
        self.rules(&format!("[[kind]]\nname = {name:?}\n{keys}"))
    }

    #[track_caller]
    pub fn level(self, text: &str) -> Self {
        self.cooked(&Recipe { level_text: text.into(), ..Recipe::default() }, &[])
    }

    /// Gives the cells of an area that exists.
    pub fn fill(self, name: &str, cells: impl IntoIterator<Item = Hex>) -> Self {
        self.story(|it| {
            it.areas.iter_mut().find(|area| area.name == name).unwrap().cells =
                Arc::new(cells.into_iter().collect());
        })
    }

    /// Plays a script, with `;` between its lines. Some of its orders may be refused.
    #[track_caller]
    pub fn attempt(self, orders: &str) -> Rehearsal {
        self.attempt_with(orders, &[])
    }

    /// The same in a game of several levels, given the others by name. This one is "one.toml".
    #[track_caller]
    pub fn attempt_with(self, orders: &str, others: &[(&str, Scene)]) -> Rehearsal {
        let first = self.clone();
        let stage = self.stage();
        for problem in crate::editor::Checker::new(&stage.rules).check(&stage.level) {
            assert!(problem.severity != crate::editor::Severity::Meaningless, "{problem}");
        }
        let open = |path: &std::path::Path| {
            let other = others.iter().find(|it| path.ends_with(it.0)).map(|it| &it.1);
            let scene = other
                .or(path.ends_with("one.toml").then_some(&first))
                .ok_or(Error::new("no such file"))?;
            Ok(crate::formats::game::Stage { path: path.to_owned(), ..scene.clone().stage() })
        };
        let mut game = Rehearsal::new(stage, 1, 36_000);
        game.play(Some(&script::parse(&orders.replace(';', "\n")).unwrap()), &open);
        game
    }

    /// Plays a script, none of whose orders may be refused.
    #[track_caller]
    pub fn play(self, orders: &str) -> Sim {
        self.play_with(orders, &[])
    }

    #[track_caller]
    pub fn play_with(self, orders: &str, others: &[(&str, Scene)]) -> Sim {
        let game = self.attempt_with(orders, others);
        assert_eq!(game.refusals(), [], "{orders}");
        game.sim
    }
}

impl Rehearsal {
    /// Each with its line.
    pub fn refusals(&self) -> Vec<(usize, String)> {
        self.refused.iter().map(|it| (it.line, it.why.to_string())).collect()
    }

    pub fn refused_lines(&self) -> Vec<usize> {
        self.refused.iter().map(|it| it.line).collect()
    }
}

pub(crate) fn hex(q: i32, r: i32) -> Hex {
    Hex::new(q, r)
}

/// 0 if there is nobody.
pub(crate) fn health_at(sim: &Sim, q: i32, r: i32) -> u32 {
    sim.unit_at(hex(q, r)).map_or(0, |it| it.health())
}

#[track_caller]
pub(crate) fn own_counter(sim: &Sim, id: UnitId, name: &str) -> i64 {
    sim.counters_of(id).iter().find(|it| it.declared.name == name).unwrap().value
}
