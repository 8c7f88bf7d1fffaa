use super::*;
use crate::editor::rename::rename;
use crate::rules::Rules;
use crate::sim::tests::Scene;
use crate::trigger::Worded;

#[track_caller]
fn assert_finds(scene: Scene, words: &str) {
    let problems = check(&scene.level, &Rules::new(scene.rules).unwrap());
    assert!(problems.iter().any(|it| it.to_string().contains(words)), "{problems:?}");
}

fn sound() -> Scene {
    Scene::new().foe("imp", 5, 0).area("pantry", [Hex::new(1, 1)])
}

#[test]
fn an_unknown_name_is_named_with_the_nearest() {
    assert_finds(
        sound().once("hero enters pantri", "", "win"),
        "no area, terrain, unit or thing called \"pantri\"; the nearest is \"pantry\"",
    );
    assert_finds(sound().once("start", "key > 1", "say Hi"), "the nearest is \"keys\"");
    assert_finds(sound().once("start", "", "spawn ipm at 0,0 for enemy"), "the nearest is \"imp\"");
    assert_finds(sound().with(5, 0, |it| it.team = "enemi".into()), "unknown team \"enemi\"");
    assert_finds(sound().team("crew", &["playr"], false), "the nearest is \"player\"");
    assert_finds(sound().thing("dor", 1, 0), "the nearest is \"door\"");
    assert_finds(sound().story(|it| it.for_sale = vec!["towr".into()]), "the nearest is \"tower\"");
}

#[test]
fn a_trigger_that_can_never_fire_is_found() {
    for (when, condition) in [
        ("guard dies", ""),
        ("after 1 second", "n >= 3"),
        ("start", "chance 0%"),
        ("hero enters 9,0", ""),
    ] {
        assert_finds(
            sound().ground("rock", [Hex::new(9, 0)]).once(when, condition, "say Hi"),
            "can never fire",
        );
    }
    let Scene { level, rules } = sound()
        .once("imp dies", "", "spawn guard at pantry;add 3 to n")
        .once("guard dies", "n >= 3", "win");
    assert_eq!(check(&level, &Rules::new(rules).unwrap()), []);
}

#[test]
fn a_level_that_cannot_be_won_or_is_won_at_once_is_found() {
    assert_finds(sound().once("guard dies", "", "win"), "cannot be won");
    assert_finds(sound().once("", "count guard = 0", "win"), "won at once");
    assert_finds(
        sound().tune("imp", |it| it.hit_boxes.clear()),
        "no attack of the player's can hit",
    );
    let mut locked = sound()
        .ground("rock", Hex::new(0, 8).ring(1))
        .ground("grass", [Hex::new(0, 7)])
        .thing("door", 0, 7);
    locked.level.set_goal(Some(Hex::new(0, 8))).unwrap();
    assert_finds(locked.clone(), "unreachable");
    let Scene { level, rules } = locked.thing("key", 3, 0);
    assert_eq!(check(&level, &Rules::new(rules).unwrap()), []);
}

#[test]
fn a_rename_reaches_every_sentence_and_list_and_a_clash_is_refused() {
    let scene = sound().team("crew", &[], false).with(5, 0, |it| {
        it.team = "crew".into();
        it.name = "Bo".into();
    });
    let Scene { mut level, mut rules } =
        scene.once("bo enters pantry", "keys > count crew", "paint pantry with sand;say {keys}");
    let sand = level.terrain_named("sand").unwrap();
    let new = [
        (Named::Area(0), "a"),
        (Named::Team(0), "b"),
        (Named::RulesCounter(0), "c"),
        (Named::Terrain(sand), "d"),
        (Named::Unit(Hex::new(5, 0)), "e"),
    ];
    for (what, name) in new {
        rename(&mut level, &mut rules, what, name).unwrap();
    }
    let sentences =
        Vec::from_iter(level.story().triggers[0].sentences().into_iter().map(ToString::to_string));
    assert_eq!(sentences, ["e enters a", "c > count b", "paint a with d", "say {c}"]);
    assert!(rename(&mut level, &mut rules, Named::Team(0), "IMP").is_err());
    assert!(
        check(&level, &Rules::new(rules).unwrap())
            .iter()
            .all(|it| it.severity != Severity::Meaningless)
    );
}

#[test]
fn every_form_starts_as_a_sentence_with_names_that_exist() {
    let Scene { level, rules } = sound();
    let vocabulary = crate::logic::Vocabulary::of(&level, &rules);
    let choices = Choices {
        vocabulary: &vocabulary,
        levels: &[],
        has_this: false,
        has_it: false,
        has_target: false,
        has_damage: true,
    };
    for &form in crate::trigger::Form::ALL {
        let mut sentence = choices.fresh(form, None).unwrap();
        sentence.visit_names(&mut |role, name| {
            assert!(choices.names(role).contains(name), "{form:?}: {name}")
        });
        assert_eq!(
            crate::trigger::parse_sentence(form.clause(), &sentence.to_string()),
            Ok(sentence)
        );
    }
    assert_eq!(
        choices.completions(crate::trigger::Clause::Do, "spawn imp at Pa"),
        ("spawn imp at ", vec!["pantry".into()])
    );
}
