//! Who goes on from level to level, and what a level remembers.

use super::*;

fn party() -> Scene {
    let scene =
        Scene::plain().kind("imp", "counters = [{ name = \"skill\" }]").level("carry = \"player\"");
    scene.own("imp", 1, 0).with(1, 0, |it| it.name = "Ash".into()).own("imp", 2, 0)
}

#[test]
fn those_who_are_carried_keep_all_that_they_have_and_take_their_places() {
    let first = party().once(
        "start",
        "",
        "hurt Ash by 4;set skill of Ash to 3;turn hero into imp;go to two.toml",
    );
    let second =
        Scene { rules: first.rules.clone(), ..Scene::bare() }.unit("hero", -5, 0, Direction::N);
    let second =
        second.own("post", 7, 0).with(7, 0, |it| it.name = "Ash".into()).area("start", [hex(0, 9)]);
    let sim = first.play_with("", &[("two.toml", second)]);
    assert_eq!((sim.hero().cell(), sim.hero().kind()), (hex(-5, 0), "imp"));
    assert_eq!((health_at(&sim, 7, 0), own_counter(&sim, id_at(&sim, 7, 0), "skill")), (6, 3));
    assert_eq!((sim.members(TeamId::PLAYER).count(), health_at(&sim, 0, 9)), (3, 10));
}

#[test]
fn a_room_is_as_it_was_left() {
    let first = party().thing("coin", 0, 1).once("start", "", "add 1 to n");
    let first = first
        .always("hero enters 0,1", "", "remove coin;paint 3,3 with sand;spawn crate at 4,4")
        .always("hero enters 0,2", "", "travel to 5,0 in two.toml");
    let second = Scene { rules: first.rules.clone(), ..Scene::bare() }
        .level("carry = \"player\"")
        .always("hero enters 5,1", "", "travel to -3,0 in one.toml");
    let game = first.attempt_with("go 0,2; go 5,1", &[("two.toml", second)]);
    let sim = &game.sim;
    assert_eq!(
        (game.levels.len(), sim.outcome(), sim.hero().cell(), counter(sim, "n")),
        (3, None, hex(-3, 0), 1)
    );
    assert_eq!((cells_of(sim, "coin"), cells_of(sim, "crate")), (vec![], vec![hex(4, 4)]));
    assert_eq!(
        (&*sim.level().terrain_at(hex(3, 3)).unwrap().name, sim.members(TeamId::PLAYER).count()),
        ("sand", 3)
    );

    let mut playback = Playback::new(
        crate::formats::replay_from_json(&crate::formats::replay_to_json(sim.recording())).unwrap(),
    );
    while playback.tick().is_some() {}
    assert_eq!(playback.divergence(), None);
}

#[test]
fn a_door_to_a_missing_place_or_file_says_so() {
    let first = Scene::plain().once("hero enters 0,1", "", "travel to porch in two.toml");
    let broken = |others: &[(&str, Scene)]| {
        first.clone().attempt_with("go 0,1", others).broken_link.unwrap().to_string()
    };
    assert!(
        broken(&[("two.toml", Scene::plain())]).contains("porch")
            && broken(&[]).contains("no such file")
    );
}
