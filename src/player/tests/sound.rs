use super::*;
use crate::formats::Source;
use crate::formats::media::Loader;
use crate::host::Speaker;
use crate::media::{Home, Library, Tune};
use crate::sim::Event;

type IsIt = fn(&Event) -> bool;

/// The samples in a sixtieth of a second.
const FRAME: usize = 735;

/// What comes out of the speaker as the game runs, from its left side.
fn listen(table: &mut Table, jukebox: &mut Jukebox, library: &Library, frames: usize) -> Vec<f32> {
    let mut heard = Vec::new();
    for _ in 0..frames {
        table.wait(1);
        jukebox.follow(Some(&mut table.game.player), library);
        let mut out = [[0.0; 2]; FRAME];
        jukebox.speaker.mixer.lock().unwrap().render(&mut out, 44_100);
        heard.extend(out.map(|[left, _]| left));
    }
    heard
}

fn quiet_jukebox() -> Jukebox {
    Jukebox::new(Speaker::default(), Store::none())
}

/// The frame in which a tune starts, if it is there at about its own loudness.
fn start_of(tune: Tune, heard: &[f32]) -> Option<usize> {
    let own =
        Vec::from_iter(tune.samples().frames.iter().map(|it| 0.64 * f32::from(it[0]) / 32768.0));
    let match_at =
        |frame: usize| own.iter().zip(&heard[frame * FRAME..]).map(|(a, b)| a * b).sum::<f32>();
    let best = (0..heard.len() / FRAME).max_by(|&a, &b| match_at(a).total_cmp(&match_at(b)))?;
    (match_at(best) > 0.7 * own.iter().map(|it| it * it).sum::<f32>()).then_some(best)
}

#[test]
fn each_effect_is_in_the_buffer_at_its_event() {
    let struck = |event: &Event| matches!(event, Event::Hit { .. });
    let said = |event: &Event| matches!(event, Event::Said(_));
    let ended = |event: &Event| matches!(event, Event::Ended(_));
    let after = |actions: &str| Scene::new().post(9, 0).once("after 1 second", "", actions);
    let slow = |kind: &mut crate::rules::Kind| {
        for it in &mut kind.attacks {
            it.cooldown_ticks = 999;
        }
    };
    let cases: [(Tune, Scene, IsIt); 6] = [
        (Tune::Blow, Scene::new().own("imp", 3, 0).post(4, 0).tune("imp", slow), struck),
        (Tune::Hurt, Scene::new().foe("imp", 0, 1).tune("imp", slow), struck),
        (Tune::PickUp, after("play Pick-Up; say got it"), said),
        (Tune::Door, after("play door; say open"), said),
        (Tune::Victory, after("win"), ended),
        (Tune::Defeat, after("lose"), ended),
    ];
    for (tune, scene, is_it) in cases {
        let events = crate::sim::tests::run(&mut scene.clone().start(), 200);
        let tick = events.iter().find(|it| is_it(&it.1)).unwrap().0;
        let mut table = Table::new(scene);
        let before = table.sim().ticks();
        let heard = listen(&mut table, &mut quiet_jukebox(), &Library::default(), 200);
        assert_eq!(
            start_of(tune, &heard).map(|frame| before + 1 + frame as u32),
            Some(tick),
            "{tune:?}"
        );
    }
}

#[test]
fn a_fight_in_the_fog_is_not_heard_and_mute_is_kept() {
    let fight = Scene::new()
        .team("red", &[], false)
        .tune("hero", |it| it.sight_cells = 2)
        .foe("imp", 6, 0)
        .foe("imp", 7, 0)
        .with(7, 0, |it| it.team = "red".into());
    let is_heard = |scene: Scene, jukebox: &mut Jukebox| {
        listen(&mut Table::new(scene), jukebox, &Library::default(), 60).iter().any(|&it| it != 0.0)
    };
    assert!(
        is_heard(fight.clone(), &mut quiet_jukebox())
            && !is_heard(fight.clone().foggy(), &mut quiet_jukebox())
    );
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::new(Scene::new());
    let jukebox = || Jukebox::new(Speaker::default(), Store { folder: Some(folder.path().into()) });
    for press in [Press::Pause, Press::Mute] {
        table.press(press);
    }
    listen(&mut table, &mut jukebox(), &Library::default(), 2);
    assert!(table.says("Sound off") && !is_heard(fight, &mut jukebox()));
}

#[test]
fn own_sounds_and_music_play_and_change_no_hash() {
    let folder = tempfile::tempdir().unwrap();
    let plain = Scene::new().foe("imp", 0, 1);
    std::fs::write(folder.path().join("hum.wav"), crate::media::tests::wav(22_050)).unwrap();
    let hurting = plain.clone().tune("hero", |it| it.sounds.hurt = "hum.wav".into());
    let mut musical = plain.clone();
    musical.level.art_mut().music = "hum.wav".into();
    for (scene, loudness, least) in [(hurting, 0.32, 3), (musical, 0.32 * 0.45, 150)] {
        assert_eq!(scene.clone().played(200).hash(), plain.clone().played(200).hash());
        let mut table = Table::new(scene);
        let home = Home::new(&folder.path().join("a.toml"), None);
        let library =
            Loader::of(table.sim().level(), table.sim().rules(), &home, Source::DISK).library;
        for clip in library.sounds.iter().flat_map(|it| it.values()) {
            clip.samples.get_or_init(|| crate::formats::sound::decode(&clip.bytes).unwrap());
        }
        let heard = listen(&mut table, &mut quiet_jukebox(), &library, 200);
        assert!(
            heard
                .chunks(FRAME)
                .filter(|it| (it.iter().sum::<f32>() / FRAME as f32 - loudness).abs() < 0.02)
                .count()
                > least
        );
    }
}
