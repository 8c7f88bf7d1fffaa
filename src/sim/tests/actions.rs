//! Each key of an action, and those that an attack shares with it.

use super::*;

fn with_action(keys: &str) -> Scene {
    Scene::plain().kind("hero", &format!("[[kind.action]]\nname = \"act\"\n{keys}"))
}

fn counting(keys: &str) -> Scene {
    with_action(&format!("do = [\"add 1 to n\"]\n{keys}"))
}

#[test]
fn an_action_works_in_every_pace() {
    for pace in [Pace::RealTime, Pace::Turns, Pace::Steps] {
        let scene =
            with_action("target = \"beside this\"\ndo = [\"spawn coin at target\"]").in_pace(pace);
        assert_eq!(cells_of(&scene.play("use act 1,0"), "coin"), [hex(1, 0)], "{pace:?}");
    }
}

#[test]
fn only_the_cells_of_its_target_for_which_its_if_holds_are_lit_and_can_be_picked() {
    let scene = counting("target = \"beside this\"\nif = [\"target is free\"]")
        .post(1, 0)
        .thing("crate", 0, 1);
    let sim = scene.clone().play("");
    let action = sim.abilities_of(sim.hero().id()).pop().unwrap();
    assert_eq!(sim.targets_of(sim.hero().id(), action.rule, &Reach::default()).len(), 4);
    assert_eq!(
        scene.attempt("use act; use act 1,0; use act 2,0; use act 0,-1").refused_lines(),
        [1, 2, 3]
    );
}

#[test]
fn target_as_a_place_stays_where_it_was_and_as_a_who_is_whoever_is_there_now() {
    let scene = with_action(
        "target = \"beside this\"\ndo = [\"push target from this\", \"move this to target\", \"hurt target by 1\"]",
    );
    let sim = scene.post(0, -1).play("use act 0,-1");
    assert_eq!(
        (sim.hero().cell(), sim.hero().health(), health_at(&sim, 0, -2)),
        (hex(0, -1), 9, 10)
    );
}

#[test]
fn each_refusal_says_why() {
    let why = |keys: &str, orders: &str| counting(keys).attempt(orders).refusals().pop().unwrap().1;
    assert_eq!(why("price = { m = 1 }", "use act"), "not enough m");
    assert_eq!(why("if = [\"m > 0\"]", "use act"), "only if m > 0");
    assert_eq!(why("cooldown = \"2 turns\"", "use act; end; use act"), "ready in 1 turn");
    assert_eq!(why("", "use act; use act"), "it has had its turn");
    assert!(why("", "use atc").contains("atc"));
}

#[test]
fn a_cooldown_is_in_turns_or_in_seconds() {
    let uses = counting("cooldown = \"2 turns\"").attempt("use act; end; use act; end; use act");
    assert_eq!(uses.refused_lines(), [3]);
    let uses = counting("cooldown = \"2 seconds\"")
        .in_pace(Pace::RealTime)
        .attempt("use act; wait 1; use act; wait 1; use act");
    assert_eq!(uses.refused_lines(), [3]);
}

#[test]
fn a_free_action_spends_no_act_and_a_kind_may_have_several_acts() {
    assert_eq!(counter(&counting("free = true").play("use act; use act; go 0,1"), "n"), 2);
    let game =
        counting("").kind("hero", "acts = 2").attempt("use act; go 0,1; use act; go 0,2; use act");
    assert_eq!((counter(&game.sim, "n"), game.refused_lines()), (2, vec![4, 5]));
}

#[test]
fn an_on_click_action_is_used_by_going_or_steering_into_its_cell() {
    let scene =
        counting("on_click = true\ntarget = \"crate beside this\"\ncooldown = \"9 seconds\"")
            .thing("crate", 0, -1);
    assert_eq!(counter(&scene.clone().play("go 0,-1"), "n"), 1);
    let mut sim = scene.in_pace(Pace::RealTime).played(1);
    order(&mut sim, Command::Steer { x: 0, y: -1 });
    assert_eq!(counter(&sim, "n"), 1);
}

#[test]
fn a_hidden_action_can_only_be_made_or_offered() {
    let game = counting("hidden = true")
        .once("hero enters 0,1", "", "make hero use act")
        .attempt("use act; go 0,1");
    assert_eq!((game.refused_lines(), counter(&game.sim, "n")), (vec![1], 1));
}

#[test]
fn a_teams_action_is_free_and_belongs_to_the_humans_or_to_its_teams() {
    let scene = Scene::plain().level("action = [{ name = \"pray\", do = [\"add 1 to n\"] }]");
    assert_eq!(counter(&scene.clone().play("use pray; use pray; go 0,1; end"), "n"), 2);
    let theirs = scene.story(|it| it.abilities[0].teams = vec!["enemy".into()]);
    assert_eq!(theirs.attempt("use pray").refused_lines(), [1]);
}

#[test]
fn an_attack_has_an_if_a_price_a_cooldown_and_a_do() {
    let with = |keys: &str| {
        Scene::plain()
            .post(0, -1)
            .kind("hero", &format!("[[kind.attack]]\nname = \"attack\"\n{keys}"))
    };
    assert_eq!(with("if = [\"health of it < 10\"]").attempt("attack 0,-1").refused_lines(), [1]);
    let paid = with("price = { n = 1 }")
        .once("start", "", "set n to 1")
        .attempt("attack 0,-1; end; attack 0,-1");
    assert_eq!(paid.refused_lines(), [3]);
    assert_eq!(
        with("cooldown = \"2 turns\"")
            .attempt("attack 0,-1; end; attack 0,-1; end; attack 0,-1")
            .refused_lines(),
        [3]
    );
    let sim = with("do = [\"hurt it by 1\", \"hurt this by 2\"]").play("attack 0,-1");
    assert_eq!((health_at(&sim, 0, -1), sim.hero().health()), (5, 8));
}

#[test]
fn an_attack_for_allies_touches_only_them_and_any_attack_can_be_aimed_at_an_empty_cell() {
    let scene = Scene::plain()
        .own("post", 0, -1)
        .post(1, 0)
        .kind("hero", "attack = [{ name = \"attack\", hits_allies = true }]");
    let game = scene.attempt("use jab 1,0; end; use jab 0,-1; end; use jab 0,1");
    assert_eq!([health_at(&game.sim, 1, 0), health_at(&game.sim, 0, -1)], [10, 6]);
    assert!(!game.refused_lines().contains(&5));
}

#[test]
fn an_attack_that_fires_sideways_hits_what_it_is_aimed_at() {
    let broadside =
        |it: &mut Kind| (it.attacks[0].from_degrees, it.attacks[0].to_degrees) = (90.0, 90.0);
    let mut sim =
        Scene::plain().in_pace(Pace::RealTime).tune("hero", broadside).post(0, -1).played(1);
    order(&mut sim, Command::Attack { slot: 0, aim_degrees: NORTH });
    assert_eq!(health_at(&sim, 0, -1), 6);
}

#[test]
fn threats_go_by_the_size_of_who_is_threatened() {
    let is_threatened = |radius| {
        let scene = Scene::plain().foe("imp", 0, -2).tune("imp", |it| it.speed = 0.0);
        let sim = scene.tune("hero", |it| it.hit_boxes[0].radius = radius).play("");
        sim.threats(ThreatQuestion {
            team: TeamId::PLAYER,
            victim: Some(sim.hero().id()),
            foe: None,
        })
        .contains(&Hex::ZERO)
    };
    assert_eq!([0.5, 2.0].map(is_threatened), [false, true]);
}

#[test]
fn a_preview_shows_a_walk_that_is_halted_and_where_a_push_leaves_everyone() {
    let sim = Scene::plain().recipe("Zone of control", &[("soldier", "hero")]).post(1, -2).play("");
    assert_eq!(sim.preview(TeamId::PLAYER, Hex::ZERO, &go(0, -4)).unwrap().walk, [hex(0, -1)]);

    let scene = Scene::plain()
        .recipe("Artillery", &[("mortar", "hero")])
        .post(1, -4)
        .thing("crate", -1, -4);
    let sim = scene.play("");
    let unit = Some(sim.hero().id());
    let command = Command::Use { unit, name: "lob".into(), target: Some(hex(0, -4)), from: None };
    let preview = sim.preview(TeamId::PLAYER, Hex::ZERO, &command).unwrap();
    assert!(preview.pieces.iter().any(|it| (it.from, it.to) == (hex(1, -4), hex(2, -4))));
}
