//! Plays a game's sounds and music, at the volume that its player has chosen.

use std::sync::Arc;

use super::screen::Screen;
use super::sounds::Sound;
use super::state::Player;
use super::volume::Volume;
use crate::host::Speaker;
use crate::host::platform::Store;
use crate::media::{Clip, Library, Tune};

const KEY: &str = "volume";
const MUSIC_GAIN: f32 = 0.45;
/// More than these at once are only noise.
const SOUNDS_PER_FRAME: usize = 4;

pub(crate) struct Jukebox {
    pub speaker: Speaker,
    volume: Volume,
    store: Store,
    music: Option<Arc<Clip>>,
    tunes: Vec<(Tune, Arc<Clip>)>,
}

impl Jukebox {
    pub fn new(speaker: Speaker, store: Store) -> Self {
        // A muted volume is kept as a negative step.
        let kept = store.load(KEY).and_then(|text| text.trim().parse::<i8>().ok());
        let volume = kept.map_or(Volume::USUAL, |it| Volume {
            step: it.unsigned_abs().clamp(1, 5),
            is_muted: it < 0,
        });
        let mut jukebox = Self { speaker, volume, store, music: None, tunes: Vec::new() };
        jukebox.speaker.set_volume(volume.gain());
        jukebox
    }

    /// With no player, as in Edit, all is quiet.
    pub fn follow(&mut self, player: Option<&mut Player>, library: &Library) {
        let is_playing = |player: &&Player| {
            matches!(player.screen, None | Some(Screen::Curtain | Screen::Asking(_, None)))
        };
        let playing = player.as_deref().filter(is_playing);
        let music = playing.and_then(|it| library.sound(&it.play.sim().level().art().music, false));
        if music.map(Arc::as_ptr) != self.music.as_ref().map(Arc::as_ptr) {
            self.speaker.set_music(music, MUSIC_GAIN);
            self.music = music.cloned();
        }
        self.speaker.keep_up(library);
        let Some(player) = player else { return };
        if let Some(volume) = player.wanted_volume.take() {
            self.volume = volume;
            self.speaker.set_volume(volume.gain());
            self.store.keep(
                KEY,
                Some(&format!("{}{}", if volume.is_muted { "-" } else { "" }, volume.step)),
            );
        }
        player.volume = self.volume;
        let mut clips: Vec<Arc<Clip>> = Vec::new();
        for sound in std::mem::take(&mut player.play.sounds) {
            let is_heard = match sound.place {
                Some(place) => player.camera.sees(place, 3.0) && clips.len() < SOUNDS_PER_FRAME,
                None => true,
            };
            if let Some(clip) = self.clip_for(&sound, library)
                && is_heard
                && !clips.iter().any(|other| Arc::ptr_eq(&clip, other))
            {
                clips.push(clip);
            }
        }
        for clip in &clips {
            self.speaker.play(clip, 1.0);
        }
    }

    fn clip_for(&mut self, sound: &Sound, library: &Library) -> Option<Arc<Clip>> {
        // Only a trigger, which has no usual sound, can be the level's.
        let in_level = library.sound(&sound.own, false).filter(|_| sound.usual.is_none());
        if let Some(own) = in_level.or(library.sound(&sound.own, true)) {
            return Some(own.clone());
        }
        let tune = Tune::named(&sound.own).or(sound.usual)?;
        if !self.tunes.iter().any(|(known, _)| *known == tune) {
            self.tunes
                .push((tune, Arc::new(Clip { samples: tune.samples().into(), ..Clip::default() })));
        }
        self.tunes.iter().find(|(known, _)| *known == tune).map(|(_, clip)| clip.clone())
    }
}
