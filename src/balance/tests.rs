use super::report::GameEnd;
use super::*;
use crate::formats::game::Stage;
use crate::formats::templates::Template;
use crate::formats::{replay_from_json, replay_to_json};
use crate::hex::Hex;
use crate::sim::tests::Scene;
use crate::sim::{Outcome, Playback};

fn series(scene: Scene, games: u32) -> Series {
    series_of(scene.stage(), games)
}

fn series_of(stage: Stage, games: u32) -> Series {
    Series { course: Course { stages: vec![stage], is_whole_game: false }.into(), games, seed: 1 }
}

fn play(series: &Series) -> Report {
    series.play(2, |_| {})
}

fn ambush() -> Scene {
    Hex::ZERO
        .ring(3)
        .step_by(3)
        .fold(Scene::new(), |scene, at| scene.foe("imp", at.q, at.r))
        .foe("archer", 0, -6)
        .foe("guard", 0, 6)
}

fn with_goal(mut scene: Scene, q: i32, r: i32) -> Scene {
    scene.level.set_goal(Some(Hex::new(q, r))).unwrap();
    scene.tune("hero", |hero| hero.moves = crate::level::Mover::Walk)
}

#[test]
fn the_win_rate_falls_as_a_foes_damage_rises() {
    for scene in [ambush(), ambush().in_turns().tune("hero", |hero| hero.health = 400)] {
        let usual = scene.stage();
        let vary = "Imp.Damage = 1, 30, 500".parse::<Variation>().unwrap();
        let wins = |value: &String| {
            play(&series_of(
                Stage { rules: vary.apply(&usual.rules, value).unwrap(), ..usual.clone() },
                24,
            ))
            .victories
            .len()
        };
        let wins = Vec::from_iter(vary.values.iter().map(wins));
        assert!(wins[0] >= wins[1] && wins[1] >= wins[2] && wins[0] > wins[2] + 8, "{wins:?}");
    }
}

#[test]
fn a_level_that_cannot_be_won_is_unfinished_and_not_lost() {
    for scene in [Scene::new(), Scene::new().in_turns()] {
        let report =
            play(&series(with_goal(scene.ground("rock", Hex::new(0, 6).ring(1)), 0, 6), 3));
        assert_eq!((report.unfinished.len(), report.games(), report.win_rate().rate), (3, 3, 0.0));
    }
}

#[test]
fn the_result_is_the_same_on_one_thread_and_on_four_and_differs_by_seed() {
    let games = series(ambush(), 12);
    let report = games.play(1, |_| {});
    assert!(report == games.play(4, |_| {}) && report != play(&Series { seed: 2, ..games }));
    assert!(report.victories.first().unwrap().ticks < report.victories.last().unwrap().ticks);
    assert!(
        report.kinds["hero"].damage_dealt > 0
            && report.kinds["imp"].deaths > 0
            && !report.harm.is_empty()
    );
}

#[test]
fn it_fetches_a_key_opens_the_door_and_keeps_off_traps_in_either_pace_and_in_fog() {
    let walled =
        Scene::new().ground("rock", Hex::new(0, 6).ring(2).filter(|&it| it != Hex::new(0, 4)));
    let scene = with_goal(walled, 0, 6)
        .thing("door", 0, 4)
        .thing("key", 0, -7)
        .thing("spikes", 0, -2)
        .thing("spikes", 0, 2);
    for scene in
        [scene.clone(), scene.clone().foggy(), scene.clone().in_turns(), scene.in_turns().foggy()]
    {
        let report = play(&series(scene, 3));
        assert_eq!((report.victories.len(), report.harm.len()), (3, 0));
    }
}

#[test]
fn a_game_that_is_played_again_to_be_watched_is_the_same_and_has_no_superhuman_speed() {
    let games = series(ambush().foe("brute", 2, 0).tune("hero", |hero| hero.health = 50), 6);
    let report = play(&games);
    let GameEnd { ticks, seed } = report.defeats[0];
    let mut game = BotGame::recorded(&games.course, seed);
    while game.advance(7).is_none() {}
    let text = replay_to_json(game.recording());
    let mut playback = Playback::new(replay_from_json(&text).unwrap());
    while playback.tick().is_some() {}
    assert_eq!(
        (playback.divergence(), playback.sim().outcome(), playback.sim().ticks()),
        (None, Some(Outcome::Defeat), ticks)
    );
    assert_eq!(report.falls.values().sum::<u64>(), report.defeats.len() as u64);
    let orders = playback
        .sim()
        .recording()
        .commands
        .iter()
        .filter(|it| !matches!(it.1, crate::sim::Command::Dodge { .. }));
    let ticks = Vec::from_iter([0].into_iter().chain(orders.map(|it| it.0)));
    assert!(ticks.len() > 1 && ticks.windows(2).all(|pair| pair[1] - pair[0] >= 16), "{ticks:?}");
}

fn stages_of(template: Template) -> Vec<Stage> {
    let read = |path: &std::path::Path| {
        Ok(template.files().find(|it| path.ends_with(it.0)).unwrap().1.into())
    };
    let names = template.files().filter(|it| it.1.contains("\nrows = ")).map(|it| it.0);
    names.map(|name| Stage::open(name.as_ref(), None, &read).unwrap()).collect()
}

#[test]
fn the_bot_does_not_go_to_and_fro_through_a_door_that_is_nearer_than_the_way_out() {
    let mut stages = stages_of(Template::named("dungeon").unwrap());
    stages.sort_by_key(|stage| !stage.path.ends_with("dungeon.toml"));
    let course = Course { stages, is_whole_game: false }.into();
    assert_eq!(play(&Series { course, games: 10, seed: 1 }).unfinished.len(), 0);
}

#[test]
fn the_bot_wins_every_level_of_every_template_at_least_sometimes() {
    for template in Template::all() {
        let stages = stages_of(template);
        // The puzzles are for the solver.
        for first in stages.iter().filter(|_| template.name() != "puzzle") {
            let stages = Vec::from_iter([first].into_iter().chain(&stages).cloned());
            let games = Series {
                course: Course { stages, is_whole_game: false }.into(),
                games: 40,
                seed: 1,
            };
            let is_won =
                |number| !games.game(number).advance(u32::MAX).unwrap().victories.is_empty();
            assert!((0..games.games).any(is_won), "{:?}", first.path);
        }
    }
}

#[test]
fn the_interval_is_wilsons_and_the_median_leaves_out_unfinished_games() {
    let report = |won: u32, lost: u32| Report {
        victories: (0..won).map(|it| GameEnd { ticks: 60 * it, seed: 0 }).collect(),
        defeats: vec![GameEnd { ticks: 6000, seed: 0 }; lost as usize],
        unfinished: vec![GameEnd { ticks: 1, seed: 0 }],
        ..Report::default()
    };
    // Newcombe's worked examples, in "Two-sided confidence intervals for the single proportion", 1998.
    let rounded = |report: Report| {
        let wins = report.win_rate();
        [wins.rate, wins.least, wins.most].map(|it| (it * 1e4).round() as u32)
    };
    assert_eq!(
        [rounded(report(81, 181)), rounded(report(0, 19))],
        [[3080, 2553, 3662], [0, 0, 1611]]
    );
    assert_eq!([report(4, 1).median_seconds(), report(3, 1).median_seconds()], [2.0, 1.5]);
}

#[test]
fn a_variation_reaches_any_key_and_names_a_mistake() {
    let rules = crate::formats::builtin_rules();
    let vary = |text: &str| {
        let vary: Variation = text.parse()?;
        vary.apply(&rules, &vary.values[0])
    };
    let hero = |text: &str| vary(text).unwrap().hero().unwrap().clone();
    let damages = |text: &str| Vec::from_iter(hero(text).attacks.iter().map(|it| it.damage));
    assert_eq!(
        [damages("hero.damage=3"), damages("hero.stomp.damage=3")],
        [[3, 3, 3], [10, 3, 18]]
    );
    assert_eq!(
        (hero("hero.speed=7").speed, hero("hero.dodge.cells=4").dodge.unwrap().cells),
        (7.0, 4)
    );
    assert!(hero("hero.fight=flee").fight == crate::rules::Fight::Flee);
    let price = vary("tower.price.COINS=4").unwrap().kind_named("tower").unwrap().price.clone();
    assert_eq!(
        Vec::from_iter(price.into_values()),
        [4],
        "a name in another case is the same counter"
    );
    for (text, cause) in [
        ("hro.speed=1", "nearest is \"hero\""),
        ("hero.sped=1", "nearest is `speed`"),
        ("hero.health=-1", "whole number"),
        ("hero", "KIND.KEY"),
        ("hero.speed=,", "no values"),
    ] {
        assert!(vary(text).unwrap_err().contains(cause), "{text}: {:?}", vary(text).err());
    }
}
