use super::*;
use crate::formats::templates::Template;
use crate::formats::{replay_from_json, replay_to_json, script};
use crate::sim::tests::{Scene, counter, order};
use crate::sim::{Outcome, Playback};

fn open(template: Template) -> impl Fn(&Path) -> Result<Stage, Error> {
    move |path| {
        Stage::open(path, None, &|path| Ok(text_of(template, path.to_str().unwrap()).into()))
    }
}

fn text_of(template: Template, name: &str) -> &'static str {
    template.files().find(|it| it.0 == name).unwrap().1
}

fn play(scene: Scene, text: &str, next: Option<Scene>) -> Rehearsal {
    let mut game = Rehearsal::new(scene.stage(), 1, 36_000);
    game.play(Some(&script::parse(text).unwrap()), &|_| {
        next.clone().map(Scene::stage).ok_or(Error::new("no such file"))
    });
    game
}

#[test]
fn each_template_is_won_by_one_script_and_lost_by_the_other_and_replays_across_levels() {
    assert_eq!(Template::all().count(), 8);
    for template in Template::all() {
        for (name, outcome) in [("win.script", Outcome::Victory), ("lose.script", Outcome::Defeat)]
        {
            let mut game =
                Rehearsal::new(open(template)(template.first_level().as_ref()).unwrap(), 1, 36_000);
            game.play(Some(&script::parse(text_of(template, name)).unwrap()), &open(template));
            assert_eq!(
                (game.sim.outcome(), &game.refusals()[..]),
                (Some(outcome), &[][..]),
                "{} {name}",
                template.name()
            );
            let levels = template.files().filter(|it| it.1.contains("\nrows = ")).count();
            assert!(outcome == Outcome::Defeat || game.levels.len() == levels);
            let mut playback =
                Playback::new(replay_from_json(&replay_to_json(game.sim.recording())).unwrap());
            while playback.tick().is_some() {}
            assert_eq!((playback.divergence(), playback.sim().outcome()), (None, Some(outcome)));
        }
    }
}

#[test]
fn every_shipped_level_can_be_fought_in_turns() {
    let levels = Template::all().flat_map(|it| {
        it.files()
            .filter(|file| file.1.contains("\nrows = "))
            .map(move |file| open(it)(file.0.as_ref()).unwrap())
    });
    let island = Stage { level: crate::formats::builtin_level(), ..Scene::new().stage() };
    // In these the foes are over the water, and the player has to go looking for them.
    let is_peaceful =
        |it: &Stage| ["harbour.toml", "open-sea.toml"].iter().any(|name| it.path.ends_with(name));
    for Stage { mut level, rules, path, .. } in levels.chain([island]).filter(|it| !is_peaceful(it))
    {
        if level.story().takes_turns() {
            continue;
        }
        level.story_mut().pace = crate::level::Pace::Turns;
        level.story_mut().has_fog = false;
        let mut sim = Sim::new(&level, &rules, 1);
        let mut events = Vec::new();
        sim.tick();
        for (kind, at) in level
            .story()
            .for_sale
            .first()
            .zip(level.story().build_area())
            .iter()
            .flat_map(|it| it.1.cells.iter().step_by(9).map(|at| (it.0, *at)))
        {
            sim.apply(Command::Build { kind: kind.clone(), at });
        }
        while sim.outcome().is_none() && sim.turn().unwrap().0 < 25 {
            events.extend(order(&mut sim, Command::Delegate));
        }
        assert!(events.iter().any(|it| matches!(it, Event::Hit { .. })), "{path:?}");
    }
}

#[test]
fn an_order_that_cannot_be_carried_out_is_listed_and_the_script_goes_on() {
    let scene = Scene::new().own("imp", 2, 0).post(9, 0).ground("rock", [Hex::new(0, 3)]);
    let game = play(
        scene,
        "go 0,3\nselect 9,0\n# so far\nattack 5,5\nend\nselect 2,0\ngo 2,-2\nwait 2",
        None,
    );
    assert_eq!(game.refused_lines(), [1, 2, 4, 5]);
    assert!(game.sim.unit_at(Hex::new(2, -2)).is_some() && (200..230).contains(&game.sim.ticks()));
}

#[test]
fn in_turns_go_is_bounded_by_points_and_attack_is_from_where_the_unit_stands() {
    let game = play(
        Scene::new().in_turns().post(0, -8),
        "go 0,-5\ngo 0,-4\nattack 0,-8\nend\ngo 0,-7\nattack 0,-8\nattack 0,-8",
        None,
    );
    assert_eq!(game.refused_lines(), [1, 3, 7]);
    assert_eq!((game.sim.turn().unwrap().0, game.sim.units().nth(1).unwrap().health()), (2, 990));
}

#[test]
fn next_carries_counters_over_and_a_broken_one_ends_the_game_with_its_cause() {
    let first = || {
        Scene::new().story(|it| it.next = "two.toml".into()).once(
            "hero enters 0,1",
            "",
            "add 5 to n;win",
        )
    };
    let game =
        play(first(), "go 0,3\ngo 2,0", Some(Scene::new().once("start", "", "say I have {n}.")));
    assert_eq!(
        (game.levels.len(), &game.said[0][..], counter(&game.sim, "n"), game.sim.hero().cell()),
        (2, "I have 5.", 5, Hex::new(2, 0))
    );
    assert!(play(first(), "go 0,3", None).broken_link.is_some());
}

#[test]
fn levels_that_lead_to_each_other_at_once_stop_at_the_last_tick() {
    let scene = || Scene::new().once("start", "", "go to one.toml");
    let mut game = Rehearsal::new(scene().stage(), 1, 50);
    game.play(None, &|_| Ok(scene().stage()));
    assert_eq!(game.sim.ticks(), 50);
}
