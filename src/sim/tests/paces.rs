//! Steps, the order of turns, undo, and how a kind moves.

use super::*;

fn in_steps() -> Scene {
    Scene::plain().in_pace(Pace::Steps)
}

#[test]
fn in_steps_a_turn_is_one_step_or_one_act_of_one_unit() {
    let sim = in_steps().foe("imp", 0, -2).own("post", 5, 0).play("go 1,-1; attack 0,-1");
    assert_eq!((sim.round(), health_at(&sim, 0, -1), sim.hero().health()), (Some(3), 6, 8));
}

#[test]
fn a_far_click_goes_on_until_something_happens() {
    assert_eq!(in_steps().play("go 0,6").round(), Some(7));
    let warned = in_steps().once("hero enters 0,3", "", "say Look out!").attempt("go 0,6");
    assert_eq!(warned.sim.hero().cell(), hex(0, 3));
}

#[test]
fn with_a_turn_order_units_go_one_at_a_time_whatever_their_team() {
    let quick = |start: u32| format!("counters = [{{ name = \"pep\", start = {start} }}]");
    let scene =
        Scene::plain().kind("hero", &quick(2)).kind("imp", &quick(3)).kind("post", &quick(1));
    let scene = scene.level("turn_order = \"pep\"").foe("imp", 9, 0).own("post", 5, 0).always(
        "turn of anyone starts",
        "",
        "say {pep of it}",
    );
    let game = scene.attempt("end; end");
    assert_eq!(game.said, ["3", "2", "1", "1", "3", "2"]);
    assert_eq!(game.sim.turn_queue().unwrap().map(|round| round.len()), [2, 4]);
}

#[test]
fn undo_goes_back_through_turns_and_dice_to_the_same_state() {
    let scene = in_steps().level("undo = true").foe("imp", 0, -3).always(
        "hero steps",
        "",
        "set n to random 1 to 1000",
    );
    let once = scene.clone().play("go 0,-1");
    let again = scene.clone().play("go 0,-1; attack 0,-2; go 1,-1; undo; undo; undo; go 0,-1");
    assert_eq!((again.hash(), counter(&again, "n")), (once.hash(), counter(&once, "n")));
    assert_eq!(scene.attempt("undo").refused_lines(), [1]);
}

#[test]
fn a_kind_has_its_own_costs_and_zero_keeps_it_out() {
    let scene = Scene::plain()
        .kind("hero", "costs = { grass = 6, road = 0, rock = 1 }")
        .ground("road", [hex(1, 0)])
        .ground("rock", [hex(0, 1)]);
    assert_eq!(scene.attempt("go 1,0; go 0,-3; go 0,2").refused_lines(), [1, 2]);
}

#[test]
fn a_flier_passes_over_anything_and_stops_only_where_it_could_stand() {
    let scene =
        Scene::plain().kind("hero", "flies = true").ground("rock", Hex::ZERO.ring(1)).post(0, 2);
    for pace in [Pace::RealTime, Pace::Turns] {
        let game = scene.clone().in_pace(pace).attempt("go 0,1; go 0,4");
        assert_eq!(
            (game.refused_lines(), game.sim.hero().cell()),
            (vec![1], hex(0, 4)),
            "{pace:?}"
        );
    }
}

#[test]
fn a_team_has_its_own_goods_and_its_own_place_for_them() {
    let scene = Scene::plain().level("for_sale = [\"post\"]\nteams = [{ name = \"player\", for_sale = [\"imp\"], builds_in = \"beside leader\" }]");
    assert_eq!(
        scene.attempt("build post 1,0; build imp 2,0; build imp 1,0").refused_lines(),
        [1, 2]
    );
}
