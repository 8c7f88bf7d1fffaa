//! Counters on units, things and teams, the numbers that every unit has, and changes that wear off.

use super::*;

fn team_counter(sim: &Sim, team: usize, name: &str) -> i64 {
    sim.counters(sim.teams().nth(team).unwrap()).find(|it| it.0.name == name).unwrap().1
}

#[test]
fn each_unit_and_thing_has_its_own_and_reading_several_gives_their_sum() {
    let scene = Scene::plain()
        .kind("post", "counters = [{ name = \"rage\", start = 2 }]")
        .post(1, 0)
        .post(2, 0);
    let scene = scene
        .rules("[[thing]]\nname = \"crate\"\ncounters = [{ name = \"load\", start = 5 }]")
        .thing("crate", 0, 3);
    let sim = scene.once("start", "", "add 1 to rage of post in 1,0;take 2 from load of crate;set n to rage of post;set m to load of crate").play("");
    assert_eq!([1, 2].map(|q| own_counter(&sim, id_at(&sim, q, 0), "rage")), [3, 2]);
    assert_eq!([counter(&sim, "n"), counter(&sim, "m")], [7, 3]);
}

#[test]
fn a_bare_name_is_the_units_own_and_then_its_teams_and_so_is_a_price() {
    let scene = Scene::plain().rules("counters = [{ name = \"gold\", per = \"team\", start = 5 }]");
    let scene = scene.kind(
        "hero",
        "action = [{ name = \"spend\", price = { gold = 2 }, do = [\"add 10 to gold of enemy\"] }]",
    );
    let sim = scene.clone().play("use spend");
    assert_eq!([team_counter(&sim, 0, "gold"), team_counter(&sim, 1, "gold")], [3, 15]);

    let sim = scene.kind("hero", "counters = [{ name = \"gold\", start = 9 }]").play("use spend");
    assert_eq!([team_counter(&sim, 0, "gold"), own_counter(&sim, sim.hero().id(), "gold")], [5, 7]);
}

#[test]
fn least_and_most_hold_a_counter_in() {
    let scene = Scene::plain().level("counters = [{ name = \"fuel\", least = 0, most = 9 }]");
    let sim =
        scene.once("start", "", "add 50 to fuel;set n to fuel;subtract 70 from fuel").play("");
    assert_eq!([counter(&sim, "n"), counter(&sim, "fuel")], [9, 0]);
}

#[test]
fn health_moves_acts_speed_and_power_can_be_set() {
    let with =
        |actions: &str| Scene::plain().post(0, -1).always("turn of hero starts", "", actions);
    assert_eq!(with("set health of hero to 3").play("").hero().health(), 3);
    assert_eq!(with("set health of hero to 0").play("").outcome(), Some(Outcome::Defeat));
    assert_eq!(with("set moves of hero to 3").attempt("go 0,2; go 0,1").refused_lines(), [1]);
    assert_eq!(
        health_at(&with("add 1 to acts of hero").play("attack 0,-1; attack 0,-1"), 0, -1),
        2
    );
    assert_eq!(health_at(&with("set power of hero to 150").play("attack 0,-1"), 0, -1), 4);
    assert_eq!(with("set speed of hero to 50").attempt("end; go 0,3; go 0,2").refused_lines(), [2]);

    let reached = |actions| {
        let mut sim = Scene::plain().in_pace(Pace::RealTime).once("start", "", actions).played(1);
        sim.apply(go(0, 12));
        run(&mut sim, 60);
        sim.hero().cell().r
    };
    assert_eq!([reached("set n to 0"), reached("set speed of hero to 50")], [10, 5]);
}

#[test]
fn timed_adds_pile_up_and_a_timed_set_replaces_the_last() {
    let scene = Scene::plain().in_pace(Pace::RealTime).once(
        "start",
        "",
        "add 1 to n for 2 seconds;set m to 5 for 2 seconds",
    );
    let scene =
        scene.once("after 1 second", "", "add 10 to n for 2 seconds;set m to 7 for 2 seconds");
    let at = |ticks| ["n", "m"].map(|name| counter(&scene.clone().played(ticks), name));
    assert_eq!([at(30), at(90), at(150), at(210)], [[1, 5], [11, 7], [10, 7], [0, 0]]);
}

#[test]
fn a_status_lasts_for_its_holders_own_turns_and_is_shown() {
    let scene = Scene::plain().post(0, -1).tune("post", |it| it.health = 99).once(
        "start",
        "",
        "set power of hero to 200 for 2 turns",
    );
    let sim = scene.clone().play("");
    assert_eq!(
        Vec::from_iter(sim.statuses_of(sim.hero().id()).into_iter().map(|it| it.name)),
        ["power"]
    );
    assert_eq!(health_at(&scene.play(&"attack 0,-1; end;".repeat(3)), 0, -1), 99 - 8 - 8 - 4);
}

#[test]
fn a_counter_keeps_its_value_through_a_level_that_does_not_name_it() {
    let with_gold = || Scene::plain().level("counters = [{ name = \"gold\" }]");
    let first = with_gold().once("start", "", "set gold to 7;go to two.toml");
    let others = [
        ("two.toml", Scene::plain().once("start", "", "go to three.toml")),
        ("three.toml", with_gold()),
    ];
    assert_eq!(counter(&first.play_with("", &others), "gold"), 7);
}
