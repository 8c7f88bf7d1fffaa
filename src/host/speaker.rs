//! A desktop's sound: the mixer, fed to whatever device there is. With none it is silent.

use std::sync::{Arc, Mutex};

use super::sound_device::{self, SoundDevice};
use crate::formats::sound;
use crate::media::{Clip, Library, Mixer};

#[derive(Default)]
pub(crate) struct Speaker {
    pub mixer: Arc<Mutex<Mixer>>,
    device: Option<SoundDevice>,
    /// Those that have been handed to a thread to decode.
    begun: Vec<std::sync::Weak<Clip>>,
}

impl Speaker {
    pub fn connect(&mut self) {
        self.device = sound_device::open(self.mixer.clone());
    }

    /// Only a browser has anything to keep up with.
    pub fn keep_up(&mut self, _library: &Library) {}

    pub fn set_volume(&mut self, volume: f32) {
        self.with_mixer(|mixer| mixer.volume = volume);
    }

    pub fn play(&mut self, clip: &Arc<Clip>, gain: f32) {
        self.decode(clip);
        self.with_mixer(|mixer| mixer.play(clip.clone(), gain));
    }

    pub fn set_music(&mut self, clip: Option<&Arc<Clip>>, gain: f32) {
        if let Some(clip) = clip {
            self.decode(clip);
        }
        self.with_mixer(|mixer| mixer.set_music(clip.cloned(), gain));
    }

    fn with_mixer(&self, change: impl FnOnce(&mut Mixer)) {
        if let Ok(mut mixer) = self.mixer.lock() {
            change(&mut mixer);
        }
    }

    fn decode(&mut self, clip: &Arc<Clip>) {
        self.begun.retain(|it| it.strong_count() > 0);
        if clip.samples.get().is_none()
            && !self.begun.iter().any(|it| it.as_ptr() == Arc::as_ptr(clip))
        {
            self.begun.push(Arc::downgrade(clip));
            let clip = clip.clone();
            std::thread::spawn(move || {
                clip.samples.get_or_init(|| sound::decode(&clip.bytes).unwrap_or_default());
            });
        }
    }
}
