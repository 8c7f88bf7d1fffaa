//! What a form shows is what is stored.

use super::*;
use crate::sim::Outcome;

const RELEASED_RULES: &str = include_str!("../../../tests/samples/rules-1.toml");

fn cost(user: &User, terrain: &str) -> Option<u8> {
    user.level().terrains().find(|it| it.1.name == terrain).unwrap().1.walk.map(Into::into)
}

#[test]
fn a_number_goes_to_the_terrain_that_it_was_typed_for_and_into_a_save() {
    let mut user = User::new();
    user.click("Edit");
    user.click_beside("Walk", 1);
    user.write("44");
    user.click("road");
    assert_eq!([cost(&user, "sand"), cost(&user, "road")], [Some(44), Some(2)]);
    user.click_beside("Walk", 1);
    user.write("55");
    user.press("Ctrl+S");
    assert!(user.file("level.toml").contains("walk = 55"));
    user.press("Ctrl+Z");
    assert_eq!([cost(&user, "sand"), cost(&user, "road")], [Some(44), Some(2)]);
}

#[test]
fn a_name_that_is_in_use_is_refused_whole_and_said() {
    let mut user = User::new();
    user.click("Edit");
    user.click_beside("Name", 0);
    user.write("grass");
    user.press("Enter F2");
    user.click("Done > Units > imp");
    user.click_beside("Name", 0);
    user.write("guard");
    user.press("Ctrl+S");
    assert!(user.sees("\"grass\" is in use") && user.sees("\"guard\" is in use"));
    assert!(cost(&user, "sand").is_some() && user.file("rules.toml") == BUILTIN_RULES);
}

#[test]
fn renaming_a_kind_in_play_keeps_its_units_and_its_sentences() {
    let scene = Scene::new().foe("imp", 9, 0).once("imp dies", "", "spawn imp at 1,1");
    let mut user = User::editing(scene.level, BUILTIN_RULES);
    user.press("Tab F2");
    user.click("Units > imp");
    user.click_beside("Name", 0);
    user.write("g");
    assert_eq!(user.sim().foes_left(), 1);
    user.add("nome king");
    user.press("Enter");
    assert_eq!(
        (user.sim().outcome(), user.sim().units().nth(1).unwrap().kind()),
        (None, "gnome king")
    );
    assert_eq!(user.sentences(), ["\"gnome king\" dies", "spawn \"gnome king\" at 1,1"]);
    user.press("Ctrl+Z");
    assert_eq!((user.sim().outcome(), user.sim().units().nth(1).unwrap().kind()), (None, "imp"));
}

#[test]
fn a_new_kind_can_hurt_and_be_hurt() {
    let mut user = User::editing(Scene::new().level, RELEASED_RULES);
    user.press("F2");
    user.click("Units > + kind");
    user.press("F2 U");
    user.click("kind");
    user.click_cell(0, 2);
    user.press("Tab");
    user.frames(60);
    assert!(user.sim().hero().health() < 100);
    let rules = user.app.workspace.project.rules().data();
    assert!(
        rules.layers_hit_by(&rules.kinds[0].attacks[0])
            & rules.layer_of(&rules.kinds[5].hit_boxes[0])
            != 0
    );
}

#[test]
fn removing_a_kind_and_reverting_ask_first_and_can_be_undone() {
    let mut user = User::new();
    let state = |user: &User| {
        (
            user.app.workspace.project.rules().kind_named("imp").is_some(),
            user.level().units().count(),
        )
    };
    user.press("F2");
    user.click("Units > imp > Remove…");
    assert!(user.sees("The game has 1 of them") && state(&user) == (true, 2));
    user.press("Enter");
    user.click("Revert…");
    assert_eq!(state(&user), (false, 1));
    let states = ["Enter", "Ctrl+Z", "Ctrl+Z"].map(|keys| (user.press(keys), state(&user)).1);
    assert_eq!(states, [(true, 1), (false, 1), (true, 2)]);
}

#[test]
fn a_replay_shows_its_own_rules_which_cannot_be_changed() {
    let mut user = User::new();
    formats::save_replay(
        Scene::new().tune("hero", |it| it.health = 777).played(99).recording(),
        user.path("a.replay"),
    )
    .unwrap();
    user.app.workspace.proceed(Next::Open(user.path("a.replay")));
    user.press("F2");
    user.click("Units > + kind > 777");
    user.write("5");
    user.press("Enter");
    assert!(user.sees("777") && !user.app.workspace.project.is_unsaved());
}

#[test]
fn a_unit_gets_a_name_a_team_and_a_patrol_by_clicking_it() {
    let mut user = User::new();
    user.press("U F2");
    user.click("+ team");
    user.click_cell(0, 3);
    user.click_beside("Name", 0);
    user.write("Old Tom");
    user.click_beside("Team", 0);
    user.click("team > Add stops");
    user.click_cell(3, 0);
    user.click("Give it a trigger");
    let unit = &user.level().units[&Hex::new(0, 3)];
    assert_eq!(
        (&*unit.name, &*unit.team, &unit.patrol[..]),
        ("Old Tom", "team", &[Hex::new(3, 0)][..])
    );
    assert_eq!(user.sentences(), ["player touches \"Old Tom\"", "say Hello!"]);
}

#[test]
fn a_healing_action_is_made_through_the_forms_and_used() {
    let scene = Scene::plain().own("post", 0, 1).once("start", "", "hurt post by 6");
    let rules = crate::rules::Rules::new(scene.rules).unwrap();
    let mut user = User::editing(scene.level, &formats::rules_edit::rules_to_toml(&rules, ""));
    user.press("F2");
    user.click("Units > + action");
    user.click_beside("name", 0);
    user.add("mend");
    user.press("Enter");
    user.click("+ target > do ⏷ > heal WHO by VALUE");
    let action = user.app.workspace.project.rules().hero().unwrap().abilities[0].clone();
    assert_eq!(
        (action.name.as_str(), action.actions[0].to_string()),
        ("mend", "heal target by 1".into())
    );

    user.press("F2 Tab");
    user.frames(60);
    user.press("2");
    user.click_cell(0, 1);
    user.frames(30);
    assert_eq!(user.sim().unit_at(Hex::new(0, 1)).unwrap().health(), 5);
}

#[test]
fn a_play_test_is_dragged_back_changed_and_goes_on_with_a_recording_that_holds() {
    let mut user = User::editing(Scene::new().level, BUILTIN_RULES);
    user.press("Tab");
    user.click_cell(0, -4);
    user.frames(300);
    let clock = user.find("0:05");
    user.click_at(clock + glam::Vec2::X * 45.0);
    user.frames(30);
    let earlier = user.sim().ticks();
    assert!(earlier < 60 && user.sim().hero().cell() != Hex::new(0, -4), "{earlier}");
    user.click_at(clock + glam::Vec2::X * 140.0);
    assert_eq!(user.sim().hero().cell(), Hex::new(0, -4), "what came later is still there");
    user.click_at(clock + glam::Vec2::X * 45.0);
    let tough = formats::rules_from_toml(&BUILTIN_RULES.replace("health = 100", "health = 777"));
    user.app.workspace.project.editor.set_rules(tough.unwrap());
    user.frames(3);
    assert_eq!(user.sim().ticks(), earlier);
    user.click("▶ Go on from here");
    user.frames(200);
    assert_eq!((user.sim().hero().max_health(), user.sim().hero().cell()), (777, Hex::new(0, -4)));
    let mut playback = crate::sim::Playback::new(user.sim().recording().clone());
    while playback.tick().is_some() {}
    assert_eq!((playback.divergence(), playback.sim().hash()), (None, user.sim().hash()));
}

#[test]
fn drop_downs_and_typing_make_the_same_sentences_and_the_log_says_which_if_failed() {
    let mut user = User::editing(Scene::new().thing("key", 2, 0).level, BUILTIN_RULES);
    user.press("F2");
    user.click("+ area");
    user.click_cell(0, -2);
    user.click(
        "Triggers > + trigger > when ⏷ > WHO enters PLACE > do ⏷ > win > + if > VALUE = VALUE",
    );
    user.click_beside("if ⏷", 5);
    user.write("ke");
    user.press("Tab");
    user.click(">=");
    user.add("one two");
    user.press("Enter");
    assert!(user.sees("the nearest form is `VALUE = VALUE`") && user.sentences()[1] == "1 >= 1");
    user.click("keys >= one two");
    user.write(" keys>=1");
    user.press("Enter");
    assert_eq!(user.sentences(), ["player enters area", "keys >= 1", "win"]);
    user.press("F2 Tab");
    for (q, r) in [(0, -2), (2, 0), (0, -2)] {
        assert_eq!(user.sim().outcome(), None);
        user.click_cell(q, r);
        user.frames(90);
        if (q, r) == (0, -2) {
            assert_eq!(
                user.sees("but not: keys >= 1  (0 against 1)"),
                user.sim().outcome().is_none()
            );
        }
    }
    assert_eq!(user.sim().outcome(), Some(Outcome::Victory));
}
