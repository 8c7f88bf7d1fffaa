use super::*;
use crate::formats::{replay_from_json, replay_to_json};
use crate::hex::HexSet;

/// Rough ground, crowded with every kind, about `origin`.
fn melee(rng: &mut fastrand::Rng, origin: Hex) -> Sim {
    let mut level = Level::with_standard_terrains();
    let grounds = ["grass", "grass", "grass", "road", "swamp", "shallows", "rock"];
    for cell in Hex::ZERO.within(8) {
        paint(&mut level, [origin + cell], grounds[rng.u8(0..7) as usize]);
    }
    for kind in ["imp", "guard", "brute", "serpent", "archer", "villager"].repeat(4) {
        let team = ["", "", "player", "crew"][usize::from(rng.u8(0..4))].into();
        level
            .set_unit(
                origin + random_cell(rng, 6),
                Some(Unit { team, ..Unit::new(kind, Direction::N) }),
            )
            .unwrap();
    }
    level.set_unit(origin, Some(Unit::new("hero", Direction::N))).unwrap();
    let mut scene = Scene { level, ..Scene::new() }.tune("hero", |it| it.health = 3000).team(
        "crew",
        &[],
        false,
    );
    for kind in ["key", "door", "spikes", "chest", "barrel", "heart"] {
        let cell = origin + random_cell(rng, 6);
        scene = scene.thing(kind, cell.q, cell.r);
    }
    let scene = scene.story(|it| {
        it.pace = if rng.u8(0..3) == 0 { Pace::Turns } else { Pace::RealTime };
        it.has_fog = rng.bool();
        it.for_sale = vec!["tower".into()];
    });
    (scene.area("pit", (origin + Hex::new(2, 1)).within(1)).always(
        "anyone enters pit",
        "chance 30%",
        "turn it into serpent",
    ))
    .always("imp dies", "", "spawn guard at it for crew;add 9 to coins")
    .always(
        "every 2 seconds",
        "",
        "move archer to pit;send crew to pit;give brute to player;spawn barrel at pit",
    )
    .start()
}

fn random_command(rng: &mut fastrand::Rng, origin: Hex) -> Command {
    let cell = origin + random_cell(rng, 9);
    let aim_degrees = rng.i16(..);
    let units = vec![UnitId(rng.u32(0..24)), UnitId(rng.u32(0..24))];
    match rng.u8(0..56) {
        0..8 => Command::Go(cell),
        8..14 => Command::Engage(UnitId(rng.u32(0..24))),
        14..20 => Command::Steer { x: rng.i8(-1..=1), y: rng.i8(-1..=1) },
        20..28 => Command::Attack { slot: rng.u8(0..4), aim_degrees },
        28..32 => Command::Dodge { aim_degrees },
        32..39 => {
            let terrain = [None, Some("rock"), Some("grass"), Some("road"), Some("lava")]
                [rng.u8(0..5) as usize];
            Command::Paint {
                cells: cell.within(rng.u32(0..3)).collect(),
                terrain: terrain.map(Into::into),
            }
        }
        39..44 => Command::Send { units, to: cell },
        44..48 => Command::Fight {
            units,
            target: UnitId(rng.u32(0..32)),
            slot: None,
            from: rng.bool().then_some(cell),
        },
        48..50 => Command::Build { kind: "tower".into(), at: cell },
        50..55 => [Command::EndTurn, Command::Delegate, Command::TakeBack]
            [usize::from(rng.u8(0..3))]
        .clone(),
        _ => {
            let mut rules = builtin_rules().data().clone();
            rules.kinds[0].health = 3000;
            let kind = &mut rules.kinds[rng.u8(0..5) as usize];
            kind.speed = [0.0, 7.0, 1000.0][rng.u8(0..3) as usize];
            kind.moves = Mover::ALL[rng.u8(0..3) as usize];
            kind.hit_boxes.truncate(rng.u8(0..3).into());
            rules.kinds.truncate(4 + usize::from(rng.u8(0..6)));
            rules.things.reverse();
            Command::SetRules(Rules::new(rules).unwrap())
        }
    }
}

fn play_at_random(seed: u64, origin: Hex, mut after_tick: impl FnMut(&Sim)) -> Sim {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut sim = melee(&mut rng, origin);
    for _ in 0..600 {
        while rng.u8(0..6) == 0 {
            sim.apply(random_command(&mut rng, origin));
        }
        sim.tick();
        after_tick(&sim);
    }
    sim
}

#[test]
fn random_commands_leave_no_unit_in_a_wall_no_nan_and_no_orphan() {
    for seed in 0..60 {
        play_at_random(seed, Hex::ZERO, |sim| {
            let mut cells = HexSet::default();
            for unit in sim.units() {
                let pose = unit.pose(1.0);
                // One whose kind has come to move another way keeps the old way while it needs it.
                let mover = sim.game.units.actor(unit.id()).unwrap().body.mobility.mover;
                assert!(pose.position.is_finite() && pose.angle.is_finite());
                assert!(sim.level().cost(unit.cell(), mover).is_some(), "seed {seed}: in a wall");
                let astray = pose.position.distance(unit.cell().center());
                // Allies who swap places have their new cells at once, and then walk there.
                assert!(astray <= crate::hex::SQRT_3 + 1e-9, "seed {seed}: outside its cell");
                let may_pass = sim.turn().is_some() && sim.waiting_for().is_none();
                assert!(cells.insert(unit.cell()) || may_pass, "seed {seed}: two on one cell");
            }
            let hit_boxes: usize = sim.units().map(|unit| unit.data.hit_boxes.len()).sum();
            assert_eq!(
                sim.game.units.world.len() as usize,
                sim.units().count() + hit_boxes,
                "seed {seed}: an orphan"
            );
        });
    }
}

#[test]
fn a_saved_game_plays_back_the_same_at_4_60_and_240_frames_a_second() {
    for seed in 0..6 {
        let game = play_at_random(seed, Hex::ZERO, |_| {});
        let recording = replay_from_json(&replay_to_json(game.recording())).unwrap();
        for rate in [4, 60, 240] {
            let mut playback = Playback::new(recording.clone());
            let mut clock = Clock::default();
            for _ in 0..=10 * rate {
                for _ in 0..clock.advance(1.0 / f64::from(rate)) {
                    playback.tick();
                }
            }
            assert_eq!((playback.divergence(), playback.sim().hash()), (None, game.hash()));
        }
    }
}

#[test]
fn a_changed_command_diverges_at_the_next_tick_and_plays_on() {
    let mut sim = Scene::new().start();
    run(&mut sim, 40);
    sim.apply(Command::Go(Hex::new(0, 4)));
    run(&mut sim, 40);
    let mut recording = sim.recording().clone();
    Arc::make_mut(&mut recording.commands)[0].1 = Command::Go(Hex::new(4, 0));
    let mut playback = Playback::new(recording);
    while playback.tick().is_some() {}
    assert_eq!(
        (playback.divergence(), playback.sim().ticks()),
        (Some(Divergence { tick: 41 }), 80)
    );
}

#[test]
fn a_game_a_million_cells_away_is_the_same_game() {
    let story = |origin: Hex| {
        let mut states = Vec::new();
        play_at_random(7, origin, |sim| {
            states.extend(
                sim.units().map(|it| (it.cell() - origin, it.positions[1].offset, it.health())),
            );
        });
        states
    };
    assert!(story(Hex::ZERO) == story(Hex::new(1_000_000, -333_333)));
}

#[test]
fn a_long_game_keeps_a_bounded_number_of_hashes() {
    let mut sim = Scene::new().start();
    run(&mut sim, 9000);
    assert!(sim.recording().hashes.len() <= 2048);
    let mut playback = Playback::new(sim.recording().clone());
    while playback.tick().is_some() {}
    assert_eq!(playback.divergence(), None);
}

#[test]
fn after_a_stall_the_clock_catches_up_by_a_bounded_number_of_ticks() {
    let mut clock = Clock::default();
    assert_eq!([clock.advance(3600.0), clock.advance(0.02)], [16, 1]);
}

#[test]
fn a_clone_plays_on_exactly_as_its_original_does() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut sim = melee(&mut rng, Hex::ZERO);
        let mut clone = sim.clone();
        for tick in 0..600 {
            if tick % 97 == 0 {
                // Another clone goes its own way, with the searches' memory that they all share.
                let mut stray = sim.clone();
                stray.apply(random_command(&mut rng, Hex::ZERO));
                run(&mut stray, 5);
                clone = sim.clone();
            }
            while rng.u8(0..6) == 0 {
                let command = random_command(&mut rng, Hex::ZERO);
                assert_eq!(clone.try_apply(command.clone()), sim.try_apply(command), "seed {seed}");
            }
            assert_eq!((clone.tick(), clone.hash()), (sim.tick(), sim.hash()), "seed {seed}");
        }
    }
}

#[test]
fn the_hash_covers_walls_cool_downs_and_orders() {
    let wall = Command::Paint { cells: vec![Hex::new(9, 0)], terrain: Some("rock".into()) };
    let hashes = [None, Some(wall), Some(go(5, 0)), Some(go(6, 0))].map(|command| {
        let mut sim = Scene::new().start();
        if let Some(it) = command {
            sim.apply(it);
        }
        sim.hash()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), 4);

    let after_a_stomp = |cooldown_ticks| {
        let mut sim =
            Scene::new().tune("hero", |it| it.attacks[1].cooldown_ticks = cooldown_ticks).start();
        sim.apply(Command::Attack { slot: 1, aim_degrees: NORTH });
        run(&mut sim, 60);
        sim.hash()
    };
    assert_ne!(after_a_stomp(100), after_a_stomp(200));
}

#[test]
fn a_command_on_the_last_tick_is_in_the_replay() {
    let mut sim = Scene::new().played(10);
    sim.apply(Command::Paint { cells: vec![Hex::new(9, 0)], terrain: Some("rock".into()) });
    let mut playback = Playback::new(replay_from_json(&replay_to_json(sim.recording())).unwrap());
    while playback.tick().is_some() {}
    assert!(playback.divergence().is_none() && playback.sim().level().blocks(Hex::new(9, 0)));
}
