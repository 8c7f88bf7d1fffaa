mod checks;
mod map_making;

use super::*;
use crate::formats::{builtin_rules, level_from_toml, level_to_toml};
use crate::hex::{Direction, Hex, HexSet};
use crate::level::tests::{meadow, paint, random_cell};
use crate::level::{Level, Terrain, Thing, Unit};

struct User {
    editor: Editor,
    tools: Toolbox,
}

impl User {
    fn with(level: Level) -> Self {
        Self {
            editor: Editor::new(("a.toml".into(), level), vec![], builtin_rules()),
            tools: Toolbox::new(),
        }
    }

    fn on_empty_sea() -> Self {
        Self::with(Level::with_standard_terrains())
    }

    fn drag(&mut self, tool: Tool, from: Hex, to: Hex) -> Result<(), Refusal> {
        self.tools.choose(tool);
        let pressed = self.tools.press(&mut self.editor, from, Button::Use);
        pressed.and(self.tools.drag(&mut self.editor, to)).and(self.tools.release(&mut self.editor))
    }

    fn click(&mut self, tool: Tool, cell: Hex) {
        self.drag(tool, cell, cell).unwrap();
    }

    fn paste(&mut self, cell: Hex) {
        self.tools.press(&mut self.editor, cell, Button::Use).unwrap();
    }

    fn cells(&self, terrain: &str) -> HexSet {
        self.editor.level().cells().filter(|it| it.1.name == terrain).map(|it| it.0).collect()
    }

    fn undo_all(&mut self) -> usize {
        std::iter::from_fn(|| self.editor.go(Way::Undo).then_some(())).count()
    }

    fn act_at_random(&mut self, rng: &mut fastrand::Rng) -> Result<(), Refusal> {
        let Self { editor, tools } = self;
        let cell = random_cell(rng, 14);
        let count = editor.level().terrains().count() as u32;
        let mut terrain =
            || editor.level().terrains().nth(rng.u32(0..=count) as usize).map(|it| it.0);
        let (terrain, other) = (terrain(), terrain());
        match rng.u8(0..26) {
            0..4 => tools.choose(
                Tool::ALL
                    .into_iter()
                    .chain([Tool::Area(0), Tool::Patrol])
                    .nth(rng.u8(0..15).into())
                    .unwrap(),
            ),
            4..9 => tools.press(
                editor,
                cell,
                [Button::Use, Button::Use, Button::Add, Button::Erase][rng.u8(0..4) as usize],
            )?,
            9..12 => tools.drag(editor, cell)?,
            12..15 => tools.release(editor)?,
            15 => {
                tools.terrain = terrain;
                tools.radius = rng.u32(0..3);
                tools.symmetry = Symmetry::ALL[rng.u8(0..5) as usize];
            }
            16 => {
                let kind = ["hero", "imp", "no \"such\" kind", "key"][rng.u8(0..4) as usize];
                tools.stamp = if kind == "key" {
                    Stamp::Thing(Thing::new(kind))
                } else {
                    Stamp::Unit(Unit::new(kind, Direction::S))
                };
            }
            17 => tools.copy(editor),
            18 => {
                tools.start_paste(editor.level());
            }
            19 => tools.reorient(editor, rng.bool().then_some(1))?,
            20 => tools.delete_selection(editor)?,
            21 => tools.cancel(editor),
            22 => {
                editor.go(if rng.bool() { Way::Redo } else { Way::Undo });
            }
            23 => terrain.map_or(Ok(()), |id| editor.delete_terrain(id, other))?,
            24 if rng.u8(0..4) == 0 => {
                editor.replace(Island::new(rng.u64(..), 6).generate(&builtin_rules()))?
            }
            _ => editor.step(|level| {
                let new = Terrain::new(level.palette.free_name("<é>"), [rng.u8(..); 3])
                    .walkable(rng.u8(..));
                match terrain {
                    Some(id) => Ok(level
                        .palette
                        .replace(id, Terrain { key: format!("k{}", rng.u8(..)), ..new })?),
                    None => Ok(level.add_terrain(new).map(drop)?),
                }
            })?,
        }
        Ok(())
    }
}

#[test]
fn any_sequence_of_tools_undoes_redoes_and_survives_saving() {
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let first = crate::sim::tests::Scene::empty().area("yard", []).level;
        let mut user = User::with(first.clone());
        for _ in 0..150 {
            let _ = user.act_at_random(&mut rng);
        }
        let _ = user.tools.release(&mut user.editor);
        while user.editor.go(Way::Redo) {}
        let last = user.editor.level().clone();
        assert!(level_from_toml(&level_to_toml(&last)).unwrap() == last, "seed {seed}");
        assert!(user.undo_all() > 0);
        assert!(*user.editor.level() == first, "seed {seed}");
        while user.editor.go(Way::Redo) {}
        assert!(*user.editor.level() == last, "seed {seed}");
    }
}

#[test]
fn a_fast_drag_is_thirteen_joined_cells_and_one_step() {
    let mut user = User::on_empty_sea();
    user.drag(Tool::Brush, Hex::ZERO, Hex::new(12, -5)).unwrap();
    assert_eq!(user.cells("grass").len(), 13);
    assert_eq!(
        fill::patch(user.editor.level(), Hex::ZERO, user.editor.selection()).unwrap().len(),
        13
    );
    assert_eq!(user.undo_all(), 1);
}

#[test]
fn a_wide_stroke_covers_what_a_dab_on_each_cell_would() {
    let from = Hex::new(-3, -3);
    let to = Hex::new(9, -5);
    let dabs: HexSet = from.line_to(to).flat_map(|cell| cell.within(3)).collect();
    assert_eq!(thick_line(from, to, 3).collect::<HexSet>(), dabs);
}

#[test]
fn shapes_and_symmetries_cover_the_cells_that_they_name() {
    let covered = |tool, symmetry| {
        let mut user = User::on_empty_sea();
        user.tools.symmetry = symmetry;
        user.drag(tool, Hex::new(9, 1), Hex::new(11, 1)).unwrap();
        user.cells("grass").len()
    };
    assert_eq!(
        [Tool::Line, Tool::Ring, Tool::Hexagon].map(|it| covered(it, Symmetry::Off)),
        [3, 12, 19]
    );
    assert_eq!(Symmetry::ALL.map(|it| covered(Tool::Line, it)), [3, 6, 6, 9, 18]);
}

#[test]
fn a_fill_follows_a_chain_along_each_axis_and_nothing_else() {
    for direction in [Direction::N, Direction::NE, Direction::SE] {
        let chain: HexSet = (0..5).map(|step| direction.step() * step).collect();
        let mut level = meadow(8);
        paint(&mut level, chain.iter().copied().chain([direction.step() * 6]), "sand");
        let mut user = User::with(level);
        user.tools.terrain = user.editor.level().terrain_named("road");
        user.click(Tool::Fill, Hex::ZERO);
        assert_eq!(user.cells("road"), chain);
    }
}

#[test]
fn the_open_sea_refuses_a_fill_and_a_lake_takes_one() {
    let mut user = User::on_empty_sea();
    user.drag(Tool::Ring, Hex::ZERO, Hex::new(70, 0)).unwrap();
    assert_eq!(user.drag(Tool::Fill, Hex::new(71, 0), Hex::ZERO), Err(Refusal::OpenSea));
    user.click(Tool::Fill, Hex::ZERO);
    assert_eq!(user.cells("grass"), Hex::ZERO.within(70).collect());
}

#[test]
fn a_flower_keeps_its_shape_on_odd_and_even_columns() {
    let mut user = User::on_empty_sea();
    let places = [Hex::new(1, 0), Hex::new(6, 0), Hex::new(-7, 3)];
    user.drag(Tool::Hexagon, places[0], Hex::new(2, 0)).unwrap();
    user.click(Tool::Wand, places[0]);
    user.tools.copy(&user.editor);
    for place in &places[1..] {
        user.tools.start_paste(user.editor.level());
        user.paste(*place);
    }
    assert_eq!(user.cells("grass"), places.iter().flat_map(|it| it.within(1)).collect());
}

#[test]
fn a_paste_turns_with_its_units_and_brings_its_terrain_to_another_level() {
    let mut user = User::on_empty_sea();
    user.drag(Tool::Line, Hex::new(0, -1), Hex::new(0, 1)).unwrap();
    user.tools.stamp = Stamp::Unit(Unit::new("imp", Direction::N));
    user.click(Tool::Piece, Hex::new(0, -1));
    user.click(Tool::Wand, Hex::ZERO);
    user.tools.copy(&user.editor);
    user.editor = Editor::new(("a.toml".into(), Level::new()), vec![], builtin_rules());
    user.tools.start_paste(user.editor.level());
    user.tools.reorient(&mut user.editor, Some(1)).unwrap();
    user.paste(Hex::ZERO);
    assert_eq!(user.cells("grass"), Hex::new(1, -1).line_to(Hex::new(-1, 1)).collect());
    assert_eq!(user.editor.level().units[&Hex::new(1, -1)], Unit::new("imp", Direction::NE));
}

#[test]
fn a_move_is_one_step_and_a_cancelled_one_is_none() {
    let mut user = User::with(meadow(1));
    user.click(Tool::Wand, Hex::ZERO);
    user.drag(Tool::Select, Hex::ZERO, Hex::new(5, 0)).unwrap();
    user.tools.press(&mut user.editor, Hex::new(5, 0), Button::Use).unwrap();
    user.tools.cancel(&mut user.editor);
    assert_eq!(user.cells("grass"), Hex::new(5, 0).within(1).collect());
    assert_eq!(user.undo_all(), 1);
}

#[test]
fn each_kind_of_change_undoes_exactly_and_no_change_adds_no_step() {
    let mut user = User::with(meadow(3));
    let mut history = vec![user.editor.level().clone()];
    for cell in [Hex::ZERO, Hex::new(1, 0)] {
        user.click(Tool::Piece, cell);
        user.click(Tool::Piece, cell);
        user.click(Tool::Brush, cell);
        history.push(user.editor.level().clone());
    }
    assert_eq!(user.editor.level().units().count(), 1, "the hero moves");
    user.editor.replace(Island::new(3, 12).generate(&builtin_rules())).unwrap();
    while let Some(earlier) = history.pop() {
        assert!(user.editor.go(Way::Undo) && *user.editor.level() == earlier);
    }
    assert_eq!(user.undo_all(), 0);
}

#[test]
fn a_step_holds_only_the_cells_that_changed() {
    let mut user = User::with(meadow(200));
    user.click(Tool::Eraser, Hex::ZERO);
    assert_eq!(user.editor.cells_of_next_step(Way::Undo).len(), 1);
}

#[test]
fn check_names_each_problem_and_its_place() {
    let mut level = meadow(5);
    let goal = Hex::new(3, 0);
    let wall = Hex::new(2, 0);
    paint(&mut level, goal.ring(1), "rock");
    level.set_goal(Some(goal)).unwrap();
    assert_eq!(check(&level, &builtin_rules())[0].to_string(), "no hero is placed");
    for (cell, kind) in [(Hex::ZERO, "Hero"), (wall, "imp"), (Hex::new(0, 1), "dragon")] {
        level.set_unit(cell, Some(Unit::new(kind, Direction::S))).unwrap();
    }
    let places: Vec<_> = check(&level, &builtin_rules()).iter().map(Problem::cell).collect();
    assert_eq!(places, [Hex::new(0, 1), goal, wall].map(Some));
}

#[test]
fn every_generated_level_passes_check_and_follows_from_its_seed() {
    let rules = builtin_rules();
    for seed in 0..240 {
        let radius = [3, 4, 7, 12, 20, 45][seed as usize % 6];
        let island = Island { archipelago: seed % 12 > 5, ..Island::new(seed, radius) };
        let level = island.generate(&rules);
        assert_eq!(check(&level, &rules), [], "{island:?}");
        assert!(level.goal().is_some() && (radius < 12 || level.units().count() > 1), "{island:?}");
        assert!(level == island.generate(&rules));
    }
}

#[test]
fn a_radius_of_600_paints_half_a_million_cells() {
    assert!(Island::new(9, 600).generate(&builtin_rules()).cell_count() >= 500_000);
}

/// A strip across an island that has a unit beside it.
fn strip_selected() -> User {
    let mut user = User::with(
        crate::sim::tests::Scene::new()
            .foe("imp", 3, -3)
            .ground("road", Hex::new(0, -5).line_to(Hex::new(0, 5)))
            .level,
    );
    user.click(Tool::Wand, Hex::ZERO);
    user
}

#[test]
fn a_selection_floats_until_it_is_put_down_and_undo_brings_it_back() {
    let mut user = strip_selected();
    let before = user.editor.level().clone();
    for turns in [1, -1] {
        user.tools.reorient(&mut user.editor, Some(turns)).unwrap();
    }
    assert!(*user.editor.level() == before);
    user.tools.reorient(&mut user.editor, Some(1)).unwrap();
    let turned = user.editor.level().clone();
    user.editor.go(Way::Undo);
    assert_eq!(*user.editor.selection().cells(), user.cells("road"));
    user.tools.reorient(&mut user.editor, Some(1)).unwrap();
    assert!(*user.editor.level() == turned);
}

#[test]
fn a_paste_moves_neither_the_goal_nor_the_hero() {
    let mut user = strip_selected();
    user.click(Tool::Goal, Hex::new(0, 2));
    user.tools.copy(&user.editor);
    user.tools.start_paste(user.editor.level());
    user.paste(Hex::new(30, 0));
    let level = user.editor.level();
    assert_eq!(
        (level.goal(), level.hero(), user.cells("road").len()),
        (Some(Hex::new(0, 2)), Some(Hex::ZERO), 22)
    );
}

#[test]
fn undo_history_and_previews_have_limits() {
    let mut user = User::with(meadow(1));
    for step in 0..history::MAX_STEPS as i32 + 9 {
        user.click(Tool::Goal, Hex::new(step, 0));
    }
    assert_eq!(user.undo_all(), history::MAX_STEPS);
    for tool in [Tool::Line, Tool::Ring, Tool::Hexagon, Tool::Rectangle] {
        user.tools.choose(tool);
        user.tools.press(&mut user.editor, Hex::ZERO, Button::Use).unwrap();
        let cells = user.tools.preview(&user.editor, Hex::new(2_000_000, 0)).len();
        assert!((1000..=toolbox::PREVIEW_CELLS).contains(&cells), "{cells}");
        user.tools.cancel(&mut user.editor);
    }
}
