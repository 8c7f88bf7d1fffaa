//! What each WHO, PLACE and VALUE stands for.

use super::*;
use crate::trigger::{Arg, Slot, parse_arg};

fn scene() -> Scene {
    Scene::plain()
        .own("post", 1, 0)
        .foe("imp", 0, -1)
        .foe("imp", 0, -4)
        .thing("crate", -2, 0)
        .ground("sand", [hex(0, 1), hex(0, 2), hex(0, 5)])
        .area("yard", [hex(0, -4), hex(0, 2), hex(5, 5)])
}

/// With the hero as `this`.
#[track_caller]
fn cells(place: &str) -> Vec<Hex> {
    let sim = scene().played(1);
    let Ok(Arg::Selector(place)) = parse_arg(Slot::Place, place) else { panic!("{place}") };
    let mut cells = sim.cells_of(&place, Some(sim.hero().id()));
    cells.sort();
    cells
}

#[track_caller]
fn value(phrase: &str) -> i64 {
    let action = format!("action = [{{ name = \"reckon\", do = [\"set n to {phrase}\"] }}]");
    counter(&scene().kind("hero", &action).play("use reckon"), "n")
}

fn sorted(cells: impl IntoIterator<Item = Hex>) -> Vec<Hex> {
    std::collections::BTreeSet::from_iter(cells).into_iter().collect()
}

#[test]
fn each_place_is_the_cells_that_the_manual_says() {
    for (place, expected) in [
        ("leader", vec![Hex::ZERO]),
        ("ally", vec![hex(1, 0)]),
        ("foe beside this", vec![hex(0, -1)]),
        ("foe within 4 of this", vec![hex(0, -4), hex(0, -1)]),
        ("imp in yard", vec![hex(0, -4)]),
        ("nearest foe", vec![hex(0, -1)]),
        ("crate", vec![hex(-2, 0)]),
        ("sand", vec![hex(0, 1), hex(0, 2), hex(0, 5)]),
        ("sand in yard", vec![hex(0, 2)]),
        ("sand joined to this", vec![hex(0, 1), hex(0, 2)]),
        ("ahead of this", vec![hex(0, -1)]),
        ("behind this", vec![hex(0, 1)]),
        ("beyond crate from this", vec![hex(-3, 0)]),
        ("beside this", sorted(Hex::ZERO.ring(1))),
        ("within 2 of crate", sorted(hex(-2, 0).within(2))),
        ("anywhere", sorted(Hex::ZERO.within(12))),
        ("imp in line with 3,-4", vec![hex(0, -4), hex(0, -1)]),
        ("sand in (line from this to 0,3)", vec![hex(0, 1), hex(0, 2)]),
    ] {
        assert_eq!(cells(place), expected, "{place}");
    }
}

#[test]
fn each_value_is_worked_out_in_the_usual_order() {
    for (phrase, expected) in [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("-7 / 2", -3),
        ("7 / 0", 0),
        ("count foe", 3),
        ("health of imp", 20),
        ("health + speed + power", 210),
        ("round", 1),
        ("size of sand", 3),
        ("distance from this to crate", 2),
        ("distance from this to imp", 1),
        ("size of within count ally + 1 of this", 19),
        ("9223372036854775807 + 1 - 9223372036854775800", 7),
    ] {
        assert_eq!(value(phrase), expected, "{phrase}");
    }
}

#[test]
fn random_picks_each_of_its_choices_and_no_other() {
    let scene = scene()
        .tune("imp", |it| it.attacks.clear())
        .tune("imp", |it| it.speed = 0.0)
        .tune("imp", |it| it.health = 99);
    let actions = "paint random sand with road;hurt random imp by 1;say {random 2 to 4}";
    let game = scene.always("turn of player starts", "", actions).attempt(&"end;".repeat(39));
    assert_eq!(
        std::collections::BTreeSet::from_iter(game.said.iter().map(String::as_str)),
        ["2", "3", "4"].into()
    );
    assert!(game.sim.level().cells().all(|it| it.1.name != "sand"));
    let healths = [health_at(&game.sim, 0, -1), health_at(&game.sim, 0, -4)];
    assert!(
        healths[0] + healths[1] == 2 * 99 - 40 && healths.iter().all(|&it| it < 92),
        "{healths:?}"
    );
}

#[test]
fn the_designers_name_wins_over_a_built_in_word() {
    let scene = Scene::plain()
        .area("target", [hex(3, 0)])
        .post(2, 0)
        .with(2, 0, |it| it.name = "leader".into());
    let sim = scene
        .level("counters = [{ name = \"round\", start = 7 }]")
        .once("start", "", "move leader to target;set n to round")
        .play("");
    assert_eq!((health_at(&sim, 3, 0), sim.hero().cell(), counter(&sim, "n")), (10, Hex::ZERO, 7));
}

#[test]
fn the_leader_is_whoever_is_steered_whatever_it_is_called() {
    let scene = Scene::bare().kind("imp", "hero = true").foe("imp", 0, 0);
    let sim = scene.once("start", "", "turn leader into post;hurt leader by 3").play("");
    assert_eq!(
        (sim.hero().kind(), sim.hero().health(), sim.team_of(sim.hero().id())),
        ("post", 7, Some("player"))
    );
}

#[test]
fn a_huge_place_is_cut_short_and_the_tick_ends() {
    let scene = Scene::plain().once(
        "start",
        "",
        "set n to size of within 1000 of within 1000 of anywhere;set m to 1",
    );
    assert_eq!(counter(&scene.play(""), "m"), 1);
}
