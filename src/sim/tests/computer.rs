//! The computer follows rules that it has never seen. Its use of each recipe is tested with the recipes.

use super::*;

#[test]
fn it_takes_what_its_team_wants() {
    let coin = "[[thing]]\nname = \"coin\"\ntrigger = [{ when = \"enemy enters this\", do = [\"add 1 to n\", \"remove this\"] }]";
    let scene = Scene::bare()
        .unit("hero", -11, 0, Direction::N)
        .rules(coin)
        .foe("imp", 5, 0)
        .thing("coin", 5, 6);
    assert_eq!(counter(&scene.clone().play("end; end; end"), "n"), 0);
    assert_eq!(
        counter(
            &scene.level("teams = [{ name = \"enemy\", wants = \"n\" }]").play("end; end; end"),
            "n"
        ),
        1
    );
}

#[test]
fn it_buys_units_and_puts_them_where_it_may() {
    let scene = Scene::plain()
        .kind("imp", "price = { n = 2 }")
        .once("start", "", "set n to 5")
        .area("camp", hex(8, 0).within(1));
    let sim = scene
        .level("teams = [{ name = \"enemy\", for_sale = [\"imp\"], builds_in = \"camp\" }]")
        .play("end");
    assert_eq!((cells_of(&sim, "imp").len(), counter(&sim, "n")), (2, 1));
}

#[test]
fn in_real_time_it_heals_and_keeps_out_of_what_kills() {
    let scene = Scene::bare()
        .unit("hero", -11, 0, Direction::N)
        .recipe("Healing", &[])
        .in_pace(Pace::RealTime);
    let sim = scene
        .post(5, 0)
        .foe("healer", 6, 0)
        .once("start", "", "hurt post in 5,0 by 4")
        .play("wait 3");
    assert_eq!(health_at(&sim, 5, 0), 10);

    let lava = Scene::plain()
        .recipe("Shove into lava", &[])
        .in_pace(Pace::RealTime)
        .ground("lava", [hex(0, -2), hex(1, -3)]);
    let sim = lava.foe("imp", 0, -4).play("wait 1");
    assert!(cells_of(&sim, "imp").len() == 1 && sim.hero().health() < 10);
}

#[test]
fn it_does_not_aim_at_what_fog_hides() {
    let scene = Scene::plain()
        .recipe("Artillery", &[])
        .tune("mortar", |it| (it.sight_cells, it.speed) = (2, 0.0))
        .foe("mortar", 0, -5);
    assert_eq!(scene.foggy().play("end; end").hero().health(), 10);
}

#[test]
fn rules_that_pay_or_spawn_for_ever_do_not_hang_its_turn() {
    let endless = r#"action = [
        { name = "breed", free = true, target = "beside this", if = ["target is free"], do = ["spawn imp at target"] },
        { name = "mint", free = true, do = ["add 1 to n", "add 1 to acts"] },
    ]"#;
    for skill in ["easy", "normal", "hard"] {
        let team = format!("teams = [{{ name = \"enemy\", wants = \"n\", skill = {skill:?} }}]");
        let scene = Scene::plain()
            .kind("imp", endless)
            .level(&team)
            .foe("imp", 0, -9)
            .tune("hero", |it| it.health = 9999);

        assert_eq!(scene.play("end").round(), Some(2), "{skill}");
    }
}

fn with_skill(scene: Scene, skill: &str) -> Scene {
    scene.level(&format!("teams = [{{ name = \"enemy\", skill = {skill:?} }}]"))
}

#[test]
fn on_hard_it_foresees_a_reply_that_is_an_action() {
    let strikes_from_where_it_is = |skill, start: Hex| {
        let scene = Scene::plain()
            .recipe("Shove into lava", &[])
            .ground("lava", [hex(0, -2)])
            .tune("hero", |it| it.speed = 0.0)
            .foe("imp", start.q, start.r);
        let sim = with_skill(scene, skill).play("end");
        assert!(sim.hero().health() < 10, "{skill} strikes");
        cells_of(&sim, "imp") == [start]
    };
    let (before_the_lava, safe) = (hex(0, -1), hex(0, 1));
    assert!(strikes_from_where_it_is("normal", before_the_lava));
    assert!(!strikes_from_where_it_is("hard", before_the_lava));
    assert!(strikes_from_where_it_is("hard", safe));
}

#[test]
fn on_hard_its_turn_ends_in_every_pace_and_order_and_through_offers() {
    let offers = r#"action = [
        { name = "rest", hidden = true, do = ["heal this by 1"] },
        { name = "ponder", do = ["offer rest"] },
    ]"#;
    let duel =
        Scene::plain().foe("imp", 0, -2).foe("imp", 2, -2).tune("hero", |it| it.health = 999);
    let scenes = [
        duel.clone().in_pace(Pace::Steps),
        duel.clone().level("turn_order = \"health\""),
        duel.clone().foggy(),
        duel.kind("imp", offers),
    ];
    for (index, scene) in scenes.into_iter().enumerate() {
        let sim = with_skill(scene, "hard").play("end; end; end");
        assert!(sim.round() >= Some(4) && sim.hero().health() < 999, "scene {index}");
    }
}

#[test]
fn no_skill_waits_for_ever_for_a_stronger_foe_that_stands_still() {
    for pace in [Pace::Turns, Pace::Steps] {
        for skill in ["easy", "normal", "hard"] {
            let scene = Scene::plain().in_pace(pace).foe("imp", 0, -5).tune("hero", |it| {
                it.health = 999;
                it.attacks[0].damage = 99;
            });
            let sim = with_skill(scene, skill).play(&["end"; 12].join(";"));
            assert!(sim.hero().health() < 999, "{skill} in {pace:?}");
        }
    }
}
