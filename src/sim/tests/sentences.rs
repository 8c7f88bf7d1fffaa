//! The sentences that format 3 has added, and the faults that format 2 had.

use super::*;

fn said(scene: Scene, orders: &str) -> Vec<String> {
    scene.attempt(orders).said
}

#[test]
fn steps_fires_for_each_cell_by_ones_own_will_and_stop_ends_the_walk() {
    let counting = Scene::plain().always("hero steps", "", "add 1 to n").once(
        "start",
        "",
        "move hero to 1,0;push hero from 2,0",
    );
    for pace in [Pace::RealTime, Pace::Turns, Pace::Steps] {
        assert_eq!(counter(&counting.clone().in_pace(pace).play("go 0,3"), "n"), 3, "{pace:?}");
        let halted = counting
            .clone()
            .in_pace(pace)
            .always("hero steps", "n = 2", "stop it")
            .attempt("go 0,4");
        assert_eq!(halted.sim.hero().cell(), hex(0, 2), "{pace:?}");
    }
}

#[test]
fn attacks_fires_for_one_that_lives_and_kills_for_one_that_does_not() {
    let scene = Scene::plain().post(0, -1).always("hero attacks post", "", "add 1 to n").always(
        "hero kills post",
        "",
        "add 1 to m",
    );
    let sim = scene.play(&"attack 0,-1; end;".repeat(3));
    assert_eq!([counter(&sim, "n"), counter(&sim, "m")], [2, 1]);
}

#[test]
fn before_a_blow_its_damage_can_be_read_set_and_cancelled_but_a_hurt_is_no_blow() {
    let with = |actions: &str| Scene::plain().post(0, -1).always("before post is hit", "", actions);
    assert_eq!(health_at(&with("set damage to damage * 2").play("attack 0,-1"), 0, -1), 2);
    let missed = with("cancel").always("post is hit", "", "add 1 to n").play("attack 0,-1");
    assert_eq!((health_at(&missed, 0, -1), counter(&missed, "n")), (10, 0));
    assert_eq!(
        health_at(&with("cancel").once("start", "", "hurt post in 0,-1 by 3").play(""), 0, -1),
        7
    );
}

#[test]
fn push_moves_units_and_things_and_a_blocked_one_bumps_its_target() {
    let scene =
        Scene::plain().post(0, -1).thing("crate", 1, 0).post(0, 1).ground("rock", [hex(0, 2)]);
    let scene = scene.always("anyone bumps rock", "", "paint target with sand;hurt it by 1");
    let sim =
        scene.once("start", "", "push (post beside hero) from hero;push crate from hero").play("");
    assert_eq!(
        (health_at(&sim, 0, -2), health_at(&sim, 0, 1), cells_of(&sim, "crate")),
        (10, 9, vec![hex(2, 0)])
    );
    assert_eq!(sim.level().terrain_at(hex(0, 2)).unwrap().name, "sand");
}

#[test]
fn a_turn_starts_once_for_a_team_and_once_for_each_unit() {
    let scene = Scene::plain().own("imp", 5, 0).own("imp", 6, 0);
    let scene = scene.always("turn of player starts", "", "add 1 to n").always(
        "turn of imp ends",
        "",
        "add 1 to m",
    );
    let sim = scene.play("end; end");
    assert_eq!([counter(&sim, "n"), counter(&sim, "m")], [3, 4]);
}

#[test]
fn each_condition_holds_when_it_should() {
    let scene = Scene::plain()
        .post(1, 0)
        .thing("crate", 2, 0)
        .thing("coin", 3, 0)
        .ground("rock", [hex(0, 2)]);
    for (condition, holds) in [
        ("leader is hero", true),
        ("leader is imp", false),
        ("leader is player", true),
        ("3,0 is free", true),
        ("2,0 is free", false),
        ("1,0 is free", false),
        ("0,2 is free", false),
        ("beside 5,0 is free", true),
        ("hero is in grass", true),
        ("hero can see 0,-3", true),
        ("hero can see 0,3", false),
        ("not n = 0", false),
        ("n = 1 or m = 0", true),
        ("n = 1 or m = 0 and n = 1", false),
        ("not (n = 1 or m = 1)", true),
    ] {
        assert_eq!(
            said(scene.clone().once("start", condition, "say yes"), "").len(),
            usize::from(holds),
            "{condition}"
        );
    }
}

#[test]
fn else_runs_when_the_if_fails_and_does_not_use_the_trigger_up() {
    let trigger = "[[trigger]]\nwhen = \"hero steps\"\nif = [\"n = 2\"]\ndo = [\"say now\"]\nelse = [\"add 1 to n\"]";
    let game = Scene::plain().level(trigger).attempt("go 0,4");
    assert_eq!((counter(&game.sim, "n"), game.said), (2, vec!["now".to_owned()]));
}

#[test]
fn make_uses_an_attack_out_of_turn_and_does_nothing_out_of_reach() {
    let scene =
        Scene::plain().foe("imp", 0, -2).always("hero steps", "", "make imp use bite on it");
    assert_eq!(scene.clone().play("go 0,1").hero().health(), 10);
    assert_eq!(scene.clone().play("go 0,-1").hero().health(), 8);
    let passer_by = scene.ground("rock", [hex(1, -1), hex(1, 0)]).play("go 2,-2");
    assert!(passer_by.hero().health() < 10 && passer_by.hero().cell() == hex(2, -2));
}

#[test]
fn end_turn_ends_it_and_face_turns_a_unit() {
    let sim = Scene::plain()
        .once("hero enters 0,1", "", "face hero toward 1,1;paint ahead of hero with sand;end turn")
        .attempt("go 0,1")
        .sim;
    assert_eq!((sim.round(), &*sim.level().terrain_at(hex(1, 1)).unwrap().name), (Some(2), "sand"));
}

#[test]
fn wait_puts_off_the_rest_of_its_list_and_keeps_its_it() {
    let scene = Scene::plain().once(
        "hero enters 0,1",
        "",
        "set n to 1;wait 1 second;hurt it by 3;wait 2 turns;set m to 1",
    );
    let mut sim = scene.clone().in_pace(Pace::RealTime).played(1);
    sim.apply(go(0, 1));
    run(&mut sim, 40);
    assert_eq!((counter(&sim, "n"), sim.hero().health()), (1, 10));
    run(&mut sim, 40);
    assert_eq!(sim.hero().health(), 7);
    assert_eq!(
        ["go 0,1; end", "go 0,1; end; end"].map(|it| counter(&scene.clone().play(it), "m")),
        [0, 1]
    );
}

#[test]
fn says_look_at_shake_warn_and_point_are_only_shown() {
    let actions = "look at 3,3;shake;warn of 1,1 for 1 turn;point to 2,2 as Here;hero says I have {health of hero + 1}.";
    let mut sim = Scene::plain().once("start", "", actions).start();
    sim.tick();
    let events = sim.view_events();
    assert!(events.iter().any(
        |it| matches!(it, ViewEvent::Spoke { speaker: Some(_), text } if text == "I have 11.")
    ));
    assert!(events.iter().any(|it| matches!(it, ViewEvent::LookAt(cell) if *cell == hex(3, 3))));
    assert!(events.iter().any(|it| matches!(it, ViewEvent::Shake)));
    assert_eq!(
        (sim.warned_cells(), sim.pointers()),
        (vec![hex(1, 1)], vec![(vec![hex(2, 2)], "Here")])
    );
}

#[test]
fn an_offer_stops_the_game_until_it_is_answered_and_keeps_its_this_and_it() {
    let scene = Scene::plain().in_pace(Pace::RealTime).thing("coin", 0, 1).always("every 1 second", "", "add 1 to m").rules(
        r#"
        [[thing]]
        name = "coin"
        trigger = [{ when = "hero enters this", do = ["offer take, buy"] }]
        action = [{ name = "take", do = ["remove this", "hurt it by 1"] }, { name = "buy", price = { n = 1 }, do = ["win"] }]
        "#,
    );
    let game = scene.attempt("go 0,1; wait 5; go 0,3; choose buy; choose take; choose take");
    assert_eq!(
        (game.refused_lines(), game.sim.hero().health(), cells_of(&game.sim, "coin")),
        (vec![3, 4, 6], 9, vec![])
    );
    assert_eq!(counter(&game.sim, "m"), 1, "only the second after the script counts");
}

#[test]
fn for_and_give_take_a_who() {
    let sim = Scene::plain()
        .post(5, 0)
        .once("start", "", "spawn imp at 0,5 for hero;give post in 5,0 to leader")
        .play("");
    assert_eq!(sim.members(TeamId::PLAYER).count(), 3);
}

#[test]
fn the_first_of_win_and_lose_in_a_tick_stands() {
    let outcomes =
        ["win;lose", "lose;win"].map(|it| Scene::plain().once("start", "", it).play("").outcome());
    assert_eq!(outcomes, [Some(Outcome::Victory), Some(Outcome::Defeat)]);
}

#[test]
fn portals_that_lead_to_each_other_do_not_throw_one_back() {
    let scene = Scene::plain().always("anyone enters 0,1", "", "move it to 5,5").always(
        "anyone enters 5,5",
        "",
        "move it to 0,1",
    );
    for pace in [Pace::RealTime, Pace::Turns] {
        assert_eq!(
            scene.clone().in_pace(pace).attempt("go 0,1; wait 1").sim.hero().cell(),
            hex(5, 5)
        );
    }
}

#[test]
fn with_no_attacker_it_is_nobody() {
    let thorny = Scene::plain()
        .kind("hero", "trigger = [{ when = \"this is hit\", do = [\"hurt it by 3\"] }]");
    assert_eq!(thorny.once("start", "", "hurt hero by 1").play("").hero().health(), 9);
}

#[test]
fn it_is_the_other_party_and_a_thing_that_is_hurt_is_hit() {
    let scene = Scene::plain()
        .kind("hero", "trigger = [{ when = \"this touches crate\", do = [\"remove it\"] }]");
    assert_eq!(cells_of(&scene.thing("crate", 0, 2).play("go 0,2"), "crate"), []);

    let scene = Scene::plain().rules("[[thing]]\nname = \"crate\"\ntrigger = [{ when = \"this is hit\", do = [\"remove this\"] }]");
    assert_eq!(
        cells_of(
            &scene.thing("crate", 0, 2).once("start", "", "hurt crate by 1").play(""),
            "crate"
        ),
        []
    );
}

#[test]
fn turn_into_gives_the_new_kinds_move_points() {
    let scene =
        Scene::plain().tune("imp", |it| it.move_points = 3).once("start", "", "turn hero into imp");
    assert_eq!(scene.attempt("end; go 0,2; go 0,1").refused_lines(), [2]);
}

#[test]
fn an_ally_on_ground_that_one_cannot_walk_on_is_touched_from_beside_it() {
    let scene = Scene::plain()
        .ground("shallows", [hex(0, 3)])
        .tune("post", |it| it.moves = Mover::Both)
        .own("post", 0, 3);
    for pace in [Pace::RealTime, Pace::Turns] {
        assert_eq!(
            said(scene.clone().in_pace(pace).once("hero touches post", "", "say hello"), "go 0,3"),
            ["hello"]
        );
    }
}

#[test]
fn going_onto_a_foe_that_cannot_be_hurt_ends() {
    let scene =
        Scene::plain().in_pace(Pace::RealTime).tune("post", |it| it.hit_boxes.clear()).post(0, 3);
    assert!(scene.attempt("go 0,3").sim.ticks() < 600);
}

#[test]
fn triggers_that_set_each_other_off_for_ever_do_not_hang_a_tick() {
    let scene = Scene::plain()
        .post(3, 0)
        .always("post is hit", "", "heal it by 1;hurt it by 1")
        .once("start", "", "hurt post by 1");
    for pace in [Pace::RealTime, Pace::Turns] {
        assert_eq!(scene.clone().in_pace(pace).played(20).ticks(), 20);
    }
}
