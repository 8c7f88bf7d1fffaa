//! A scenario for each sentence.

use super::*;
use crate::trigger::tests::trigger;

fn said(events: &[Event]) -> Vec<&str> {
    events
        .iter()
        .filter_map(|it| if let Event::Said(text) = it { Some(&**text) } else { None })
        .collect()
}

/// With a post at 3,0, some ticks after `actions` were done at the start.
fn after(actions: &str) -> Sim {
    Scene::new()
        .post(3, 0)
        .area("yard", Hex::new(0, 5).within(1))
        .team("crew", &["player"], false)
        .once("start", "", actions)
        .played(3)
}

#[test]
fn start_say_and_objective_show_counters() {
    let mut sim = Scene::new()
        .once("start", "", "set n to 4;say I have {N} {none}.;objective Spend {n}")
        .start();
    assert_eq!(said(&sim.tick()), ["I have 4 {none}."]);
    assert_eq!((said(&sim.tick()).len(), sim.objective(TeamId::PLAYER)), (0, "Spend 4".into()));
}

#[test]
fn enters_and_leaves_fire_at_an_areas_edge_once_or_every_time() {
    let scene = Scene::new().area("yard", Hex::new(0, -4).within(1)).once(
        "hero enters yard",
        "",
        "add 1 to n",
    );
    let mut sim = scene
        .always("player leaves yard", "", "add 10 to n")
        .always("anyone enters 0,-7", "", "add 100 to n")
        .start();
    let counts =
        [go(0, -4), go(0, -7), go(0, 0)].map(|it| (order(&mut sim, it), counter(&sim, "n")).1);
    assert_eq!(counts, [1, 111, 121]);
}

#[test]
fn enters_fires_once_for_a_unit_that_is_too_fast_knocked_back_or_moved() {
    let watched = |scene: Scene| {
        scene.area("line", [Hex::new(0, -2)]).always("anyone enters line", "", "add 1 to n")
    };
    let mut fast = watched(Scene::new()).tune("hero", |it| it.speed = 1000.0).start();
    order(&mut fast, go(0, -9));
    let mut knocked = watched(Scene::new().post(0, -1))
        .tune("hero", |it| it.attacks[1].knockback_cells = 3)
        .start();
    order(&mut knocked, Command::Attack { slot: 1, aim_degrees: NORTH });
    let moved = watched(Scene::new()).once("start", "", "move hero to line").played(9);
    assert_eq!([fast, knocked, moved].map(|sim| counter(&sim, "n")), [1; 3]);
}

#[test]
fn a_key_is_touched_by_stepping_on_it_and_a_door_by_being_sent_to_it() {
    let door = Hex::new(0, -4);
    let mut sim = Scene::new().thing("key", 3, 0).thing("door", 0, -4).start();
    assert_eq!(said(&order(&mut sim, Command::Go(door))), ["It is locked."]);
    assert_eq!(sim.hero().cell().distance(door), 1);
    order(&mut sim, go(3, 0));
    assert_eq!((counter(&sim, "keys"), cells_of(&sim, "key")), (1, vec![]));
    order(&mut sim, go(0, -6));
    assert_eq!(cells_of(&sim, "door"), [door], "walking past is not touching");
    order(&mut sim, Command::Go(door));
    assert_eq!((counter(&sim, "keys"), cells_of(&sim, "door")), (0, vec![]));
}

#[test]
fn a_unit_is_touched_by_walking_up_to_it() {
    let scene = Scene::new().own("post", 0, -3).with(0, -3, |it| it.name = "Old Tom".into());
    let mut sim = scene.once("hero touches \"old tom\"", "", "say Hello.").start();
    assert_eq!(said(&order(&mut sim, go(0, -3))), ["Hello."]);
}

#[test]
fn sees_needs_a_clear_line_which_a_thing_can_block() {
    let scene =
        Scene::new().post(0, -4).thing("door", 0, -2).once("hero sees post", "", "add 1 to n");
    let mut sim = scene.once("after 1 second", "", "remove door").played(55);
    assert_eq!(counter(&sim, "n"), 0);
    run(&mut sim, 20);
    assert_eq!(counter(&sim, "n"), 1);
}

#[test]
fn is_hit_and_dies_name_the_unit_as_it_and_remove_is_no_death() {
    let scene = Scene::new().post(0, -1).post(5, 0).tune("post", |it| it.health = 30).always(
        "post is hit",
        "",
        "add 1 to n",
    );
    let scene = scene.always("post dies", "", "add 100 to n;spawn coin at it;remove post").once(
        "hero dies",
        "",
        "win",
    );
    let mut sim = scene.start();
    let target = id_at(&sim, 0, -1);
    order(&mut sim, Command::Engage(target));
    assert_eq!(
        (counter(&sim, "n"), cells_of(&sim, "coin"), cells_of(&sim, "post")),
        (103, vec![Hex::new(0, -1)], vec![])
    );
}

#[test]
fn timers_in_seconds_come_due_on_their_tick() {
    let scene = Scene::new().once("after 1.5 seconds", "", "say once").once(
        "every 1 second",
        "",
        "say again",
    );
    let ticks = Vec::from_iter(run(&mut scene.start(), 200).into_iter().map(|it| it.0));
    assert_eq!(ticks, [60, 90, 120, 180]);
}

#[test]
fn after_2_turns_fires_as_the_third_begins() {
    let scene = Scene::new().in_turns().once("after 2 turns", "", "add 10 to n").once(
        "every 1 turn",
        "",
        "add 1 to n",
    );
    let mut sim = scene.start();
    let rounds = [(); 3].map(|()| {
        (order(&mut sim, Command::EndTurn), (sim.turn().unwrap().0, counter(&sim, "n"))).1
    });
    assert_eq!(rounds, [(2, 1), (3, 12), (4, 13)]);
}

#[test]
fn each_comparison_and_each_value_is_what_it_says() {
    let holds = |condition: &str| {
        let scene = Scene::new()
            .post(3, 0)
            .post(0, 5)
            .thing("coin", 1, 1)
            .area("yard", Hex::new(0, 5).within(1));
        counter(&scene.once("start", condition, "add 1 to n").played(2), "n") == 1
    };
    let truths = "1 = 1;1 != 2;-1 < 0;2 <= 2;3 > 2;2 >= 2;n = 0;count post = 2;count enemy in yard = 1;count coin = 1;health of hero = 100;chance 100%";
    let lies =
        "1 = 2;1 != 1;1 < 1;3 <= 2;2 > 2;1 >= 2;count player in 3,0 = 1;count imp > 0;chance 0%";
    assert!(truths.split(';').all(holds) && !lies.split(';').any(holds));
}

#[test]
fn chance_follows_the_seed() {
    let sim = Scene::new().once("every 0.01 seconds", "chance 25%", "add 1 to n").played(2000);
    assert!((430..570).contains(&counter(&sim, "n")));
}

#[test]
fn a_failed_if_does_not_use_a_trigger_up_and_with_no_when_it_fires_as_its_if_comes_true() {
    let scene = Scene::new().once("hero enters 0,-1", "keys = 1", "say in").always(
        "",
        "keys = 1",
        "add 1 to n",
    );
    let mut sim = scene.thing("key", 0, -3).start();
    assert_eq!(said(&order(&mut sim, go(0, -3))), [""; 0]);
    assert_eq!((said(&order(&mut sim, go(0, 0))), counter(&sim, "n")), (vec!["in"], 1));
}

#[test]
fn set_and_add_take_any_value_and_stop_at_the_limits() {
    assert_eq!(
        counter(&after("set n to health of post;add count anyone to n;add -5 to n"), "n"),
        997
    );
    assert_eq!(counter(&after("set n to 9223372036854775807;add n to n"), "n"), i64::MAX);
}

#[test]
fn spawn_takes_the_nearest_free_cells_for_units_and_things() {
    let sim = after("spawn 9 post at yard for crew;spawn 2 coin at 3,0;spawn imp at 3,0");
    let crew = Vec::from_iter(
        sim.units()
            .filter(|it| sim.team(it.team).name == "crew")
            .map(|it| it.cell().distance(Hex::new(0, 5))),
    );
    assert_eq!(
        (crew.len(), crew.iter().filter(|&&it| it <= 1).count(), crew.iter().max()),
        (9, 7, Some(&2))
    );
    assert!(
        cells_of(&sim, "coin")
            .iter()
            .chain(&cells_of(&sim, "imp"))
            .all(|it| it.distance(Hex::new(3, 0)) <= 1)
    );
    assert_eq!((cells_of(&sim, "coin").len(), sim.foes_left()), (2, 2));
}

#[test]
fn move_is_at_once_and_send_is_on_foot() {
    assert_eq!(after("move hero to 7,0").hero().cell(), Hex::new(7, 0));
    let mut sim = after("send hero to yard");
    assert_eq!(sim.hero().cell(), Hex::ZERO);
    run(&mut sim, 100);
    assert_eq!(sim.hero().cell(), Hex::new(0, 4));
}

#[test]
fn heal_stops_at_full_health_and_hurt_can_kill() {
    let health = |actions| after(actions).hero().health();
    assert_eq!(
        [health("hurt hero by 30;heal hero by 10"), health("hurt hero by 1;heal player by 50")],
        [80, 100]
    );
    assert_eq!(after("hurt hero by 100").outcome(), Some(Outcome::Defeat));
}

#[test]
fn turn_give_and_paint_change_kind_team_and_ground() {
    assert_eq!(cells_of(&after("turn post into barrel"), "barrel"), [Hex::new(3, 0)]);
    assert_eq!(
        after("hurt post by 500;turn post into brute")
            .units()
            .nth(1)
            .map(|it| (it.kind(), it.health())),
        Some(("brute", 45))
    );
    assert_eq!(after("give post to crew").outcome(), Some(Outcome::Victory));
    let sim = after("paint yard with rock;paint 0,0 with rock;paint 5,5 with sea");
    assert!(
        sim.level().blocks(Hex::new(0, 6))
            && !sim.level().blocks(Hex::ZERO)
            && sim.level().terrain_at(Hex::new(5, 5)).is_none()
    );
}

#[test]
fn reveal_lifts_the_fog_and_play_is_heard() {
    let mut sim = Scene::new().foggy().once("start", "", "reveal 11,0;play bell").start();
    sim.tick();
    assert!(
        sim.fog_of(TeamId::PLAYER)
            .is_some_and(|it| it.shows(Hex::new(11, 0)) && !it.has_seen(Hex::new(10, 0)))
    );
    assert!(
        sim.view_events()
            .iter()
            .any(|it| matches!(it, ViewEvent::Sound(name, _) if name == "bell"))
    );
}

#[test]
fn win_lose_and_go_to_end_the_level() {
    assert_eq!(
        ["win", "lose"].map(|it| after(it).outcome()),
        [Some(Outcome::Victory), Some(Outcome::Defeat)]
    );
    assert_eq!(after("go to crypt.toml").exit().map(|it| it.file), Some("crypt.toml"));
    let guarded =
        Scene::new().post(3, 0).once("hero enters 5,5", "", "win").once("start", "", "remove post");
    assert_eq!(
        guarded.played(9).outcome(),
        None,
        "with a win of its own, the last foe does not end it"
    );
}

#[test]
fn a_name_comes_before_a_kind_and_a_kind_before_a_team() {
    let scene = Scene::new()
        .post(3, 0)
        .post(4, 0)
        .foe("tower", 9, 0)
        .with(9, 0, |it| it.name = "post".into());
    assert_eq!(cells_of(&scene.once("start", "", "remove post").played(2), "post").len(), 2);
}

#[test]
fn each_owner_has_its_kinds_triggers_which_run_before_the_levels() {
    let scene = Scene::new().post(3, 0).post(5, 0).once("after 1 second", "", "add n to n");
    let scene = scene.tune("post", |it| {
        it.triggers = vec![trigger("every 1 second", "", "add 1 to n;hurt this by 7")]
    });
    let sim = scene.played(125);
    assert_eq!((counter(&sim, "n"), sim.units().nth(2).unwrap().health()), (6, 986));
}

#[test]
fn what_an_action_sets_off_runs_in_the_next_tick() {
    let scene = Scene::new().post(3, 0).always(
        "post is hit",
        "",
        "heal post by 1;hurt post by 1;add 1 to n",
    );
    assert_eq!(counter(&scene.once("start", "", "hurt post by 1").played(50), "n"), 49);
}

#[test]
fn spawning_for_ever_stops_at_the_limit_of_units() {
    let scene = Scene::new().tune("post", |it| {
        it.moves = Mover::Both;
        it.triggers = vec![trigger("start", "", "spawn 40000 post at this")];
    });
    let sim = scene.post(3, 0).played(12);
    assert_eq!(sim.units().count(), crate::level::MAX_UNITS);
}

#[test]
fn a_trigger_that_is_edited_in_play_starts_afresh_and_the_others_stay_fired() {
    let scene = Scene::new().once("after 0.1 seconds", "", "add 1 to n");
    let mut sim = scene.clone().played(30);
    order(
        &mut sim,
        Command::Revise(Box::new(scene.once("after 1 second", "", "add 10 to n").level)),
    );
    assert_eq!(counter(&sim, "n"), 11);
}
