//! The solver, against a plain search that knows only how crates are pushed.

use std::collections::{BTreeSet, VecDeque};

use super::*;
use crate::rehearsal::transcribe;
use crate::sim::solver::{Answer, Limits, Search};

fn solve(scene: Scene, threads: usize) -> Answer {
    let stage = scene.stage();
    let mut search =
        Search::new(&stage.level, &stage.rules, 1, Limits { max_states: 200_000, threads })
            .unwrap();
    loop {
        if let Some(answer) = search.advance(64) {
            if let Answer::Solved(solution) = answer {
                assert!(
                    transcribe(&stage, 1, &solution.commands).is_some(),
                    "its script does not win"
                );
            }
            return answer.clone();
        }
    }
}

fn turns_to_solve(scene: Scene) -> Option<u32> {
    match solve(scene, 1) {
        Answer::Solved(solution) => Some(solution.turns),
        Answer::Impossible => None,
        Answer::Unknown(why) => panic!("{why}"),
    }
}

/// In steps, on nothing but these cells, with the hero in the middle.
fn room(floor: impl IntoIterator<Item = Hex>) -> Scene {
    let mut scene = Scene::bare().in_pace(Pace::Steps);
    scene.level =
        Level { settings: scene.level.settings.clone(), ..Level::with_standard_terrains() };
    scene.level.settings.is_void = true;
    scene.ground("grass", floor).unit("hero", 0, 0, Direction::N)
}

fn fewest_pushing_steps(
    floor: &[Hex],
    crates: BTreeSet<Hex>,
    goals: &BTreeSet<Hex>,
) -> Option<u32> {
    let mut seen = BTreeSet::from([(Hex::ZERO, crates.clone())]);
    let mut waiting = VecDeque::from([(Hex::ZERO, crates, 0)]);
    while let Some((at, crates, steps)) = waiting.pop_front() {
        if crates == *goals {
            return Some(steps);
        }
        for to in at.ring(1).filter(|it| floor.contains(it)) {
            let beyond = to + (to - at);
            let mut crates = crates.clone();
            let is_blocked =
                crates.remove(&to) && (!floor.contains(&beyond) || !crates.insert(beyond));
            if !is_blocked && seen.insert((to, crates.clone())) {
                waiting.push_back((to, crates, steps + 1));
            }
        }
    }
    None
}

#[test]
fn random_rooms_take_as_many_steps_as_a_plain_search_finds_or_are_impossible() {
    let mut impossible = 0;
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let floor =
            Vec::from_iter(Hex::ZERO.within(2).filter(|&it| it == Hex::ZERO || rng.u8(0..7) > 0));
        let mut two_cells = |radius| {
            let mut cells = BTreeSet::new();
            while cells.len() < 2 {
                cells.extend(
                    Some(random_cell(&mut rng, radius))
                        .filter(|it| floor.contains(it) && *it != Hex::ZERO),
                );
            }
            cells
        };
        let (crates, goals) = (two_cells(1), two_cells(2));
        let mut scene = room(floor.clone())
            .recipe("Pushing crates", &[])
            .recipe("Every crate on a spot", &[])
            .fill("spots", goals.clone());
        for cell in &crates {
            scene = scene.thing("crate", cell.q, cell.r);
        }
        let expected = fewest_pushing_steps(&floor, crates, &goals);
        assert_eq!(turns_to_solve(scene.clone()), expected, "seed {seed}");
        assert_eq!(solve(scene.clone(), 3), solve(scene, 1), "seed {seed}");
        impossible += u32::from(expected.is_none());
    }
    assert!((10..50).contains(&impossible), "{impossible}");
}

#[test]
fn states_that_look_alike_but_play_otherwise_are_kept_apart() {
    let corridor = || room(Hex::ZERO.line_to(hex(0, 2)));
    let by_a_timer = corridor().once("after 5 turns", "", "set n to 1").always(
        "hero enters 0,1",
        "n = 1",
        "win",
    );
    let by_a_counter = corridor().always("hero steps", "", "add 1 to n").once("", "n = 7", "win");
    let by_facing =
        corridor().always("hero steps", "hero is in 0,1;size of (ahead of hero) in 0,0 = 1", "win");
    let by_a_status =
        corridor().once("start", "", "set n to 1 for 4 turns").always("hero steps", "n = 0", "win");
    assert_eq!(
        [by_a_timer, by_a_counter, by_facing, by_a_status].map(turns_to_solve),
        [Some(6), Some(7), Some(3), Some(5)]
    );
}

#[test]
fn a_counter_that_nothing_reads_does_not_keep_it_from_proving_a_level_impossible() {
    let scene =
        room(Hex::ZERO.within(1)).recipe("Counting moves", &[]).once("hero enters 5,5", "", "win");
    assert_eq!(turns_to_solve(scene), None);
}

#[test]
fn it_plays_against_the_computers_replies_in_steps_and_in_turns() {
    let duel = |health| {
        room(Hex::ZERO.line_to(hex(0, 3))).foe("imp", 0, 1).tune("hero", |it| it.health = health)
    };
    assert_eq!([5, 4].map(|health| turns_to_solve(duel(health))), [Some(3), None]);
    assert!(turns_to_solve(duel(5).in_turns()).is_some());
}

#[test]
fn it_stops_at_its_limit_and_says_why_a_level_cannot_be_searched() {
    let endless = room(Hex::ZERO.within(1))
        .always("hero steps", "", "add 1 to n")
        .once("", "n < 0", "win")
        .stage();
    let limits = Limits { max_states: 500, threads: 1 };
    let mut search = Search::new(&endless.level, &endless.rules, 1, limits).unwrap();
    while search.advance(64).is_none() {}
    assert!(matches!(search.advance(1), Some(Answer::Unknown(_))) && search.states() == 500);

    for (scene, words) in
        [(Scene::new(), "real time"), (Scene::plain().team("enemy", &[], true), "human")]
    {
        let stage = scene.stage();
        assert!(Search::new(&stage.level, &stage.rules, 1, limits).err().unwrap().contains(words));
    }
}
