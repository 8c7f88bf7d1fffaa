//! Games whose every rule is a random sentence, played by random orders.

use super::*;
use crate::formats::{replay_from_json, replay_to_json};
use crate::trigger::tests::RandomSentences;
use crate::trigger::{Ability, Clause, DoList, Form, IfList, Role, Sentence, Trigger};

fn name(rng: &mut fastrand::Rng, role: Role) -> String {
    let names: &[&str] = match role {
        Role::Who => {
            &["hero", "imp", "post", "crate", "coin", "player", "enemy", "foe", "ally", "leader"]
        }
        Role::Place => &["yard", "sand", "hero", "imp", "crate", "foe", "anywhere"],
        Role::Counter => &["n", "m", "mood", "health", "moves", "acts", "speed", "power"],
        Role::Kind => &["imp", "post", "crate", "coin"],
        Role::Team => &["player", "enemy"],
        Role::Terrain => &["sand", "rock", "grass"],
        Role::Ability => &["one", "two", "bite"],
    };
    names[rng.u32(..names.len() as u32) as usize].to_owned()
}

fn sentences(random: &mut RandomSentences<'_>, clause: Clause, most: u8) -> Vec<Sentence> {
    let count = random.rng.u8(u8::from(clause == Clause::Do)..=most);
    let mut all = Vec::from_iter((0..count).map(|_| random.any(clause, 1)));
    all.retain(|it| ![Form::GoTo, Form::Travel, Form::Win, Form::Lose].contains(&it.form));
    all
}

fn random_scene(seed: u64) -> Scene {
    let mut random = RandomSentences { rng: fastrand::Rng::with_seed(seed), name: &name };
    let mut scene =
        Scene::plain().area("yard", hex(1, 1).within(1)).ground("sand", hex(-2, 0).within(1));
    scene.level.paint(Hex::ZERO.within(11).filter(|it| it.distance(Hex::ZERO) > 4), None).unwrap();
    for kind in ["imp", "imp", "post", "crate", "crate", "coin"] {
        let Hex { q, r } = Hex::ZERO.on_ring(random.rng.u32(1..4), random.rng.u32(0..6));
        scene = if kind == "crate" || kind == "coin" {
            scene.thing(kind, q, r)
        } else {
            scene.foe(kind, q, r)
        };
    }
    scene = scene.own("imp", 4, 0);
    let trigger = |random: &mut RandomSentences<'_>| Trigger {
        when: Some(random.any(Clause::When, 0)),
        conditions: IfList(sentences(random, Clause::If, 1)),
        actions: DoList(sentences(random, Clause::Do, 3)),
        otherwise: DoList(sentences(random, Clause::Do, 1)),
        repeat: true,
    };
    for kind in &mut scene.rules.kinds {
        kind.health = 30;
        kind.counters.push(crate::trigger::Counter::new("mood".into()));
        kind.triggers.extend([trigger(&mut random), trigger(&mut random)]);
        for name in ["one", "two"] {
            kind.abilities.push(Ability {
                name: name.into(),
                target: random.rng.bool().then(|| random.selector(Role::Place, 1)),
                conditions: IfList(sentences(&mut random, Clause::If, 1)),
                actions: DoList(sentences(&mut random, Clause::Do, 3)),
                ..Ability::default()
            });
        }
    }
    scene.story(|it| {
        it.triggers.extend((0..4).map(|_| trigger(&mut random)));
        it.pace = [Pace::Turns, Pace::Steps, Pace::Turns, Pace::RealTime][seed as usize % 4];
        it.turn_order = if seed % 8 == 2 { "mood".into() } else { String::new() };
        it.can_undo = true;
    })
}

/// Returns whether a human is now wanted.
fn play_out(sim: &mut Sim) -> bool {
    for _ in 0..3000 {
        if sim.waiting_for().is_some() || sim.offer().is_some() {
            return true;
        }
        if sim.is_over() {
            break;
        }
        sim.tick();
    }
    false
}

fn random_order(sim: &Sim, rng: &mut fastrand::Rng) -> Command {
    let mut legal = sim.legal_commands();
    if legal.is_empty() {
        let target = Some(random_cell(rng, 3));
        legal = vec![
            Command::Go(random_cell(rng, 4)),
            Command::Use {
                unit: sim.units().next().map(|it| it.id()),
                name: "one".into(),
                target,
                from: None,
            },
        ];
    }
    legal.swap_remove(rng.u32(..legal.len() as u32) as usize)
}

#[test]
fn each_replays_to_its_hash() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut sim = random_scene(seed).start();
        for _ in 0..15 {
            run(&mut sim, 25);
            let command =
                if rng.u8(0..6) == 0 { Command::TakeBack } else { random_order(&sim, &mut rng) };
            sim.apply(command);
        }
        let mut playback =
            Playback::new(replay_from_json(&replay_to_json(sim.recording())).unwrap());
        while playback.tick().is_some() {}
        assert_eq!(
            (playback.divergence(), playback.sim().hash()),
            (None, sim.hash()),
            "seed {seed}"
        );
    }
}

#[test]
fn undo_restores_the_hash() {
    let mut undone = 0;
    for seed in (0..48).filter(|it| it % 4 < 3) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut sim = random_scene(seed).played(1);
        let mut hashes = Vec::new();
        while hashes.len() < 8 && play_out(&mut sim) && sim.offer().is_none() {
            let hash = sim.hash();
            if sim.try_apply(random_order(&sim, &mut rng)).is_ok() {
                hashes.push(hash);
            }
        }
        if !play_out(&mut sim) && !sim.is_over() {
            continue;
        }
        while let Some(hash) = hashes.pop() {
            sim.try_apply(Command::TakeBack).unwrap();
            assert_eq!(sim.hash(), hash, "seed {seed}");
            undone += 1;
        }
    }
    assert!(undone > 100, "{undone}");
}

#[test]
fn a_preview_is_what_then_happens() {
    let mut compared = 0;
    for seed in (0..240).step_by(4) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut sim = random_scene(seed).played(1);
        for _ in 0..10 {
            if !play_out(&mut sim) {
                break;
            }
            let before = sim.clone();
            let command = random_order(&sim, &mut rng);
            let preview = sim.preview(TeamId::PLAYER, Hex::ZERO, &command);
            assert_eq!(sim.hash(), before.hash());
            let is_taken = sim.try_apply(command.clone()).is_ok();
            let is_same_turn = play_out(&mut sim)
                && sim.round() == before.round()
                && command != Command::EndTurn
                && before.offer().is_none();
            let Some(preview) = preview.ok().filter(|it| !it.is_uncertain && is_same_turn) else {
                continue;
            };
            assert!(is_taken, "seed {seed}: {command:?}");
            for unit in before.units().filter(|it| it.health() > 0) {
                let now = sim
                    .unit(unit.id())
                    .filter(|it| it.health() > 0)
                    .map(|it| (it.cell(), it.health()));
                let foreseen = match preview.pieces.iter().find(|it| it.piece == unit.id()) {
                    Some(it) => (it.health > 0 && !it.is_gone).then_some((it.to, it.health)),
                    None => Some((unit.cell(), unit.health())),
                };
                assert_eq!(now, foreseen, "seed {seed}: {command:?}");
            }
            compared += 1;
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn a_hard_team_finishes_its_turns() {
    let mut turns_ended = 0;
    for seed in (0..12).filter(|it| it % 4 < 3) {
        let scene = random_scene(seed).level("teams = [{ name = \"enemy\", skill = \"hard\" }]");
        let mut sim = scene.played(1);
        for _ in 0..2 {
            // A rule may end each of the player's turns at once.
            let round = sim.round();
            assert!(play_out(&mut sim) || sim.is_over() || sim.round() > round, "seed {seed}");
            turns_ended += u32::from(sim.try_apply(Command::EndTurn).is_ok());
        }
    }
    assert!(turns_ended > 6, "{turns_ended}");
}
