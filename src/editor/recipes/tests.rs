//! A scenario for each recipe in the manual, and for each that has an action, the computer's use of it.

use super::*;
use crate::editor::{Checker, Severity};
use crate::formats::rules_edit::rules_to_toml;
use crate::formats::{level_from_toml, level_to_toml, rules_from_toml};
use crate::hex::{Direction, Hex};
use crate::level::Pace;
use crate::logic::TeamId;
use crate::rules::Rules;
use crate::sim::tests::{Scene, cells_of, counter, health_at, hex, own_counter};
use crate::sim::{Outcome, Sim};

fn with(name: &str) -> Scene {
    Scene::plain().recipe(name, &[])
}

fn for_the(kind: &str, placeholder: &str, name: &str) -> Scene {
    Scene::plain().recipe(name, &[(placeholder, kind)])
}

/// The recipe's hero is an imp of the computer's.
fn for_a_foe(name: &str) -> Scene {
    for_the("imp", "hero", name)
}

fn in_real_time(scene: Scene) -> Scene {
    scene.in_pace(Pace::RealTime)
}

fn harmless(scene: Scene, kind: &str) -> Scene {
    scene.tune(kind, |it| it.attacks.clear())
}

fn team_counter(sim: &Sim, team: TeamId, name: &str) -> i64 {
    sim.counters(team).find(|it| it.0.name == name).unwrap().1
}

#[test]
fn every_recipe_goes_into_the_built_in_game_and_is_saved_and_has_a_scenario_here() {
    assert!(Recipe::all().len() >= 45);
    for recipe in Recipe::all() {
        let once = Scene::new().recipe(recipe.name, &[]);
        let Scene { level, rules } = once.clone().recipe(recipe.name, &[]);
        assert!(level == once.level && rules == once.rules, "{} is added twice", recipe.name);
        let rules = Rules::new(rules).unwrap();
        for problem in Checker::new(&rules).check(&level) {
            let is_misworded = problem.severity == Severity::Meaningless
                || problem.to_string().contains(" says `");
            assert!(!is_misworded, "{}: {problem}", recipe.name);
        }
        assert_eq!(rules_from_toml(&rules_to_toml(&rules, "")).unwrap(), rules);
        assert_eq!(level_from_toml(&level_to_toml(&level)).unwrap().story(), level.story());
        assert!(
            include_str!("tests.rs").contains(&format!("{:?}", recipe.name)),
            "{}",
            recipe.name
        );
    }
}

#[test]
fn a_recipes_names_become_the_games_and_a_name_that_is_taken_is_refused() {
    let scene = Scene::new()
        .recipe("Recruiting", &[("gold", "coins"), ("soldier", "guard"), ("keep", "sand")]);
    let text = rules_to_toml(&Rules::new(scene.rules).unwrap(), "");
    assert!(
        text.contains("spawn guard at")
            && text.contains("this is in sand")
            && text.contains("coins = 10")
    );
    assert!(!text.contains("gold") && !text.contains("soldier"));

    let Scene { mut level, mut rules } = Scene::new();
    let recipe = Recipe::all().iter().find(|it| it.name == "Villages").unwrap();
    let mut ingredients = recipe.ingredients(&rules);
    ingredients[0].in_game = "imp".into();
    assert!(
        recipe.apply(&ingredients, &mut level, &mut rules).unwrap_err().to_string().contains("imp")
    );
}

#[test]
fn healing() {
    let wounded = |scene: Scene| scene.once("start", "", "hurt post in 1,0 by 8");
    let game = wounded(for_the("hero", "healer", "Healing").own("post", 1, 0))
        .attempt("use heal 1,0; end; use heal 1,0; end; use heal 1,0");
    assert_eq!((game.refused_lines(), health_at(&game.sim, 1, 0)), (vec![3], 10));

    let scene = Scene::bare().recipe("Healing", &[]).unit("hero", -9, 0, Direction::N);
    let sim = wounded(scene.post(1, 0).foe("healer", 3, 0)).play("end");
    assert_eq!(health_at(&sim, 1, 0), 7);
}

#[test]
fn poison() {
    let scene = with("Poison").foe("snake", 0, -1).once("turn of enemy ends", "", "remove snake");
    let healths =
        [1, 2, 3, 4].map(|turns| scene.clone().play(&"end;".repeat(turns)).hero().health());
    assert_eq!(healths, [5, 3, 1, 1]);
}

#[test]
fn slowing() {
    let scene = in_real_time(for_the("hero", "frost mage", "Slowing")).post(0, -1);
    let speed_after = |orders| {
        let scene = scene.clone().once("every 0.1 seconds", "", "set n to speed of post in 0,-1");
        counter(&scene.play(orders), "n")
    };
    assert_eq!([speed_after("use jab 0,-1"), speed_after("use jab 0,-1; wait 2")], [50, 100]);
}

#[test]
fn villages() {
    let scene = with("Villages").thing("village", 0, 2).thing("village", 5, 0).once(
        "start",
        "",
        "hurt hero by 9",
    );
    let sim = scene.play("go 0,2; end; end");
    let gold = [TeamId::PLAYER, TeamId(1)].map(|team| team_counter(&sim, team, "gold"));
    assert_eq!((gold, sim.hero().health()), ([4, 0], 9));
}

#[test]
fn recruiting() {
    let castle = |scene: Scene, at: Hex| scene.ground("castle", at.ring(1)).ground("keep", [at]);
    let scene = castle(with("Recruiting"), Hex::ZERO).ground("castle", [hex(5, 0)]);
    let game =
        scene.attempt("use recruit 5,0; use recruit 1,0; select 1,0; go 0,1; use recruit -1,0");
    assert_eq!(
        (game.refused_lines(), cells_of(&game.sim, "soldier")),
        (vec![1, 4, 5], vec![hex(1, 0)])
    );

    let sim = castle(for_a_foe("Recruiting"), hex(8, -4)).foe("imp", 8, -4).play("end");
    assert_eq!(cells_of(&sim, "soldier").len(), 2);
}

#[test]
fn zone_of_control() {
    let game = for_the("hero", "soldier", "Zone of control")
        .post(1, -2)
        .attempt("go 0,-4; go 0,0; attack 1,-2");
    assert_eq!((game.sim.hero().cell(), health_at(&game.sim, 1, -2)), (hex(0, -1), 6));
    assert!(game.refused_lines().contains(&2));
}

#[test]
fn strike_back() {
    let scene =
        for_the("hero", "soldier", "Strike back").recipe("Strike back", &[("soldier", "imp")]);
    let sim = scene.foe("imp", 0, -1).play("attack 0,-1");
    assert_eq!((sim.hero().health(), health_at(&sim, 0, -1)), (8, 6));
}

#[test]
fn dodging_in_cover() {
    let scene = for_the("post", "soldier", "Dodging in cover")
        .tune("post", |it| it.health = 1000)
        .post(0, -1);
    let hits =
        |scene: Scene| (1000 - health_at(&scene.play(&"attack 0,-1; end;".repeat(200)), 0, -1)) / 4;
    assert!((60..100).contains(&hits(scene.clone().ground("forest", [hex(0, -1)]))));
    assert_eq!(hits(scene), 200);
}

#[test]
fn experience() {
    let scene = for_the("hero", "soldier", "Experience")
        .tune("post", |it| it.health = 1)
        .post(0, -1)
        .post(1, 0);
    assert_eq!(scene.clone().play("attack 0,-1; end").hero().kind(), "hero");
    let sim = scene.play("attack 0,-1; end; attack 1,0");
    assert_eq!((sim.hero().kind(), sim.hero().health()), ("veteran", 20));
}

#[test]
fn day_and_night() {
    let scene = for_the("hero", "ghoul", "Day and night").post(0, -1);
    let damage_in = |round: usize| {
        10 - health_at(&scene.clone().play(&("end;".repeat(round) + "attack 0,-1")), 0, -1)
    };
    assert_eq!([0, 2, 3, 5, 6].map(damage_in), [3, 3, 5, 5, 3]);
}

#[test]
fn initiative() {
    let scene = with("Initiative").foe("imp", 0, -1);
    assert_eq!(scene.clone().play("").hero().health(), 10);
    let sim = scene.play("use wait");
    assert_eq!((sim.hero().health(), sim.round()), (8, Some(1)));
}

#[test]
fn one_step_at_a_time() {
    let sim = with("One step at a time").foe("imp", 0, -5).play("go 0,-1");
    assert_eq!((cells_of(&sim, "imp"), sim.round()), (vec![hex(0, -4)], Some(2)));
}

#[test]
fn stab_and_lunge() {
    let sim = with("Stab and lunge").post(1, -1).post(0, -2).post(1, -2).post(0, 1).play("go 0,-1");
    assert_eq!(
        [(1, -1), (0, -2), (1, -2), (0, 1)].map(|(q, r)| health_at(&sim, q, r)),
        [5, 5, 10, 10]
    );
}

#[test]
fn shove_into_lava() {
    let sim =
        with("Shove into lava").ground("lava", [hex(0, -2)]).post(0, -1).play("use shove 0,-1");
    assert_eq!(cells_of(&sim, "post"), [hex(12, 0)]);

    let scene = for_a_foe("Shove into lava").foe("imp", 0, -3);
    assert_eq!(
        scene.clone().ground("lava", [hex(0, 1)]).play("end").outcome(),
        Some(Outcome::Defeat)
    );
    let sim = scene.ground("lava", [hex(0, -2), hex(0, -1)]).play("end");
    assert_eq!((cells_of(&sim, "imp").len(), sim.hero().health()), (1, 8), "it goes round");
}

#[test]
fn throw_and_fetch() {
    let scene = with("Throw and fetch").post(0, -3);
    let game = scene.attempt("use throw 0,-3; end; use throw 2,0; go 0,-3; use throw 0,-1");
    assert_eq!((game.refused_lines(), cells_of(&game.sim, "spear")), (vec![3], vec![hex(0, -1)]));

    assert_eq!(
        for_a_foe("Throw and fetch").foe("imp", 0, -5).play("end").outcome(),
        Some(Outcome::Defeat)
    );
}

#[test]
fn leap() {
    let walled = |scene: Scene, at: Hex| scene.ground("rock", at.ring(1));
    let game =
        walled(with("Leap"), Hex::ZERO).attempt("use leap 0,3; use leap 0,2; go 0,3; end; go 0,3");
    let energy = own_counter(&game.sim, game.sim.hero().id(), "energy");
    assert_eq!((game.refused_lines(), game.sim.hero().cell(), energy), (vec![1, 3], hex(0, 3), 60));

    let moat = for_a_foe("Leap").ground("shallows", hex(0, -4).ring(1)).foe("imp", 0, -4);
    assert!(moat.play("end; end; end").hero().health() < 10);
}

#[test]
fn shooting_along_lines() {
    let scene = for_the("hero", "bowman", "Shooting along lines")
        .post(0, -4)
        .post(1, 0)
        .post(2, 1)
        .post(-3, 0);
    let game = scene
        .ground("rock", [hex(-2, 0)])
        .attempt("use shoot 1,0; use shoot 2,1; use shoot -3,0; use shoot 0,-4");
    assert_eq!((game.refused_lines(), health_at(&game.sim, 0, -4)), (vec![1, 2, 3], 7));

    assert_eq!(with("Shooting along lines").foe("bowman", 2, 3).play("end").hero().health(), 7);
}

#[test]
fn wounds_that_last() {
    let first = with("Wounds that last").once("start", "", "hurt hero by 3;go to two.toml");
    let game = first.attempt_with("", &[("two.toml", Scene::plain())]);
    assert_eq!((game.levels.len(), game.sim.hero().health()), (2, 7));
}

#[test]
fn shown_attacks() {
    let scene = with("Shown attacks").recipe("Shove into lava", &[]).foe("beetle", 0, -1);
    let aimed = scene.clone().play("end");
    assert_eq!((aimed.warned_cells(), aimed.hero().health()), (vec![Hex::ZERO], 10));
    assert_eq!(scene.clone().play("end; end").hero().health(), 6);
    assert_eq!(scene.clone().play("end; use shove 0,-1").warned_cells(), [hex(0, -1)]);
    assert_eq!(scene.play("end; go 0,1; end").hero().health(), 10);
}

#[test]
fn blows_that_push() {
    assert_eq!(health_at(&with("Blows that push").foe("imp", 0, -1).play("attack 0,-1"), 0, -2), 6);
}

#[test]
fn collisions() {
    let sim = with("Collisions")
        .recipe("Blows that push", &[])
        .foe("imp", 0, -1)
        .post(0, -2)
        .play("attack 0,-1");
    assert_eq!([health_at(&sim, 0, -1), health_at(&sim, 0, -2)], [5, 9]);
}

#[test]
fn buildings_to_protect() {
    let scene = with("Buildings to protect").own("building", 0, -9).foe("imp", 0, -10);
    assert_eq!(counter(&scene.clone().play("end; end"), "grid"), 1);
    assert_eq!(scene.play("end; end; end").outcome(), Some(Outcome::Defeat));
}

#[test]
fn burrows() {
    let sim = with("Burrows").thing("burrow", 0, 0).thing("burrow", 0, -11).play("end; end");
    assert_eq!((cells_of(&sim, "beetle").len(), sim.hero().health()), (1, 9));
}

#[test]
fn artillery() {
    let scene = for_the("hero", "mortar", "Artillery")
        .ground("rock", [hex(0, -2)])
        .post(0, -4)
        .foe("imp", 1, -4);
    let sim = scene.play("use lob 0,-4");
    assert_eq!([health_at(&sim, 0, -4), health_at(&sim, 2, -4)], [6, 10]);

    assert_eq!(with("Artillery").foe("mortar", 0, -5).play("end").hero().health(), 6);
}

#[test]
fn hold_out() {
    let outcomes = [3, 4].map(|turns| with("Hold out").play(&"end;".repeat(turns)).outcome());
    assert_eq!(outcomes, [None, Some(Outcome::Victory)]);
}

#[test]
fn waves_bounty_and_lives() {
    let scene = in_real_time(Scene::bare()).recipe("Waves, bounty and lives", &[]);
    let scene =
        scene.fill("gate", [hex(0, -6)]).fill("home", [hex(0, 6)]).fill("build", [hex(1, 0)]);
    let scene = scene.tune("creep", |it| it.health = 1);
    assert_eq!(scene.clone().play("wait 30").outcome(), Some(Outcome::Defeat));
    let game = scene.attempt("build tower 3,3; build tower 1,0; wait 9");
    assert!(game.refused_lines() == [1] && counter(&game.sim, "gold") > 10);
}

#[test]
fn barracks() {
    let scene = in_real_time(with("Barracks")).own("barracks", -6, 0).own("barracks", 0, 6);
    let sim = scene.play("wait 20");
    assert_eq!((cells_of(&sim, "soldier").len(), sim.members(TeamId::PLAYER).count()), (4, 7));
}

#[test]
fn upgrade_and_sell() {
    let scene = in_real_time(with("Upgrade and sell")).own("tower", 3, 0);
    let scene = scene.once("every 0.1 seconds", "count tower > 0", "set n to power of tower");
    let game = scene.attempt("select 3,0; use upgrade; use upgrade; wait 1; use sell");
    assert_eq!(
        (game.refused_lines(), counter(&game.sim, "n"), counter(&game.sim, "gold")),
        (vec![3], 150, 10)
    );
    assert_eq!(cells_of(&game.sim, "tower"), []);

    let scene = for_the("imp", "tower", "Upgrade and sell")
        .ground("shallows", hex(0, -4).ring(1))
        .foe("imp", 0, -4);
    let sim = scene.once("every 1 turn", "", "set n to power of imp").play("end");
    assert_eq!(counter(&sim, "n"), 150);
}

#[test]
fn fliers_and_armour() {
    let damage = |own: &str, kind: &str| {
        let sim = for_the("hero", own, "Fliers and armour").foe(kind, 0, -1).play("attack 0,-1");
        10 - health_at(&sim, 0, -1)
    };
    assert_eq!([damage("bowman", "bat"), damage("mage", "bat")], [4, 0]);
    assert_eq!([damage("bowman", "tortoise"), damage("mage", "tortoise")], [1, 4]);
}

#[test]
fn rain_of_fire() {
    let scene = in_real_time(with("Rain of fire")).post(8, -8).post(9, -8).post(10, -8);
    let game = scene.attempt("use rain of fire 8,-8; use rain of fire 10,-8");
    assert_eq!(
        (game.refused_lines(), [8, 9, 10].map(|q| health_at(&game.sim, q, -8))),
        (vec![2], [2, 2, 10])
    );

    let mut scene = with("Rain of fire").foe("imp", 0, -5).tune("imp", |it| it.speed = 0.0);
    scene.rules.abilities[0].teams = vec!["enemy".into()];
    assert_eq!(scene.play("end").hero().health(), 2);
}

#[test]
fn calling_a_wave_early() {
    let scene = in_real_time(with("Calling a wave early")).fill("gate", [hex(-11, 0)]);
    let sim = scene.play("wait 10.5; use call the wave; wait 1");
    assert_eq!((counter(&sim, "gold"), cells_of(&sim, "creep").len()), (20, 3));
}

#[test]
fn back_from_the_dead() {
    let scene =
        in_real_time(with("Back from the dead")).fill("home", [hex(-5, 0)]).own("champion", 2, 0);
    let scene = scene.once("start", "", "hurt champion by 99");
    assert_eq!(cells_of(&scene.clone().play("wait 8"), "champion"), []);
    assert_eq!(cells_of(&scene.play("wait 10"), "champion"), [hex(-5, 0)]);
}

#[test]
fn pushing_crates() {
    let scene = with("Pushing crates").thing("crate", 0, -1).ground("rock", [hex(0, -3)]);
    let game = scene.attempt("go 0,-1; go 0,-2");
    assert_eq!((game.refused_lines(), game.sim.hero().cell()), (vec![2], hex(0, -1)));
    assert_eq!(cells_of(&game.sim, "crate"), [hex(0, -2)]);
}

#[test]
fn kicking_boulders() {
    let scene = with("Kicking boulders")
        .thing("boulder", 0, -1)
        .thing("boulder", 1, 0)
        .thing("boulder", 2, 0);
    let sim = scene.play("go 0,-1; go 1,0");
    assert_eq!(
        (sim.hero().cell(), cells_of(&sim, "boulder")),
        (Hex::ZERO, vec![hex(0, -2), hex(1, 0), hex(2, 0)])
    );
}

#[test]
fn every_crate_on_a_spot() {
    let scene = with("Every crate on a spot")
        .recipe("Pushing crates", &[])
        .fill("spots", [hex(0, -3)])
        .thing("crate", 0, -1);
    assert_eq!(scene.clone().play("go 0,-1").outcome(), None);
    assert_eq!(scene.play("go 0,-1; go 0,-2").outcome(), Some(Outcome::Victory));
}

#[test]
fn undo() {
    let scene = with("Undo").recipe("Pushing crates", &[]).thing("crate", 0, -1).always(
        "hero enters 0,-2",
        "",
        "lose",
    );
    let sim = scene.play("go 0,-1; go 0,-2; undo; undo");
    assert_eq!(
        (sim.outcome(), sim.hero().cell(), cells_of(&sim, "crate")),
        (None, Hex::ZERO, vec![hex(0, -1)])
    );
}

#[test]
fn counting_moves() {
    assert_eq!(counter(&with("Counting moves").play("go 0,1; go 0,4; end"), "turns taken"), 5);
}

#[test]
fn a_pack_of_levels() {
    let first = with("A pack of levels").once("hero enters 0,1", "", "win");
    assert!(first.rules.game.can_choose_level);
    assert_eq!(first.attempt_with("go 0,1", &[("level2.toml", Scene::plain())]).levels.len(), 2);
}

#[test]
fn clear_the_room() {
    let scene = harmless(with("Clear the room"), "slime")
        .tune("slime", |it| it.health = 5)
        .fill("room", Hex::ZERO.within(4));
    let scene = scene.tune("slime", |it| it.speed = 0.0).foe("slime", 0, -1).thing("bars", 3, 0);
    assert_eq!(cells_of(&scene.clone().play("attack 0,-1"), "bars").len(), 1);
    let sim = scene.play("attack 0,-1; end; attack 0,-1");
    assert_eq!((cells_of(&sim, "bars"), cells_of(&sim, "coin")), (vec![], vec![hex(0, -1)]));
}

#[test]
fn lock_and_key() {
    let scene = in_real_time(with("Lock and key"))
        .thing("gate key", 0, 3)
        .thing("gate", 0, -2)
        .thing("gate", 3, -3);
    let game = scene.attempt("go 0,-2; go 0,3; go 0,-2; go 3,-3");
    assert_eq!(
        (cells_of(&game.sim, "gate"), game.said),
        (vec![hex(3, -3)], vec!["It is locked.".to_owned(); 2])
    );
}

#[test]
fn rooms_that_are_remembered() {
    let first = with("Rooms that are remembered").fill("exit", [hex(0, 2)]).post(0, -1);
    let room = Scene::plain().area("entrance", [hex(3, 3)]).always(
        "hero enters 3,4",
        "",
        "travel to 0,1 in one.toml",
    );
    let game = first.attempt_with("attack 0,-1; end; go 0,2; go 3,4", &[("room.toml", room)]);
    assert_eq!(
        (game.levels.len(), game.sim.hero().cell(), health_at(&game.sim, 0, -1)),
        (3, hex(0, 1), 6)
    );
}

#[test]
fn a_shop() {
    let scene = in_real_time(with("A shop")).thing("merchant", 0, -2).once(
        "start",
        "",
        "set coins to 7;hurt hero by 9",
    );
    let game =
        scene.attempt("go 0,-2; choose potion; go 0,1; go 0,-2; choose potion; choose leave");
    assert_eq!(
        (game.refused_lines(), game.sim.hero().health(), counter(&game.sim, "coins")),
        (vec![5], 10, 2)
    );
}

#[test]
fn a_question() {
    let scene = with("A question").thing("elder", 0, -2);
    let game = scene.clone().attempt("go 0,-2; choose yes");
    assert_eq!((counter(&game.sim, "quests"), game.said.len()), (1, 2));
    assert_eq!(counter(&scene.play("go 0,-2; choose no"), "quests"), 0);
}

#[test]
fn items_that_teach() {
    let first = with("Items that teach").thing("amulet", 0, 1).once(
        "hero enters 0,2",
        "",
        "go to two.toml",
    );
    let game = first.attempt_with(
        "use blink 3,0; go 0,2; use blink 3,0",
        &[("two.toml", with("Items that teach"))],
    );
    assert_eq!(
        (game.refused_lines(), game.levels.len(), game.sim.hero().cell()),
        (vec![1], 2, hex(3, 0))
    );

    let moat =
        for_a_foe("Items that teach").ground("shallows", hex(0, -4).ring(1)).foe("imp", 0, -4);
    assert!(moat.once("start", "", "set amulets to 1").play("end; end; end").hero().health() < 10);
}

#[test]
fn bombs_and_cracked_walls() {
    let scene = in_real_time(with("Bombs and cracked walls")).thing("cracked wall", 0, -2).thing(
        "cracked wall",
        0,
        3,
    );
    let sim = scene.play("use drop a bomb 0,-1; wait 1");
    assert_eq!((cells_of(&sim, "cracked wall"), cells_of(&sim, "bomb")), (vec![hex(0, 3)], vec![]));

    let sim = harmless(for_a_foe("Bombs and cracked walls"), "imp").foe("imp", 0, -3).play("end");
    assert_eq!(sim.outcome(), Some(Outcome::Defeat));
}
