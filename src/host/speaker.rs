//! A desktop's sound: the mixer, fed to whatever device miniaudio finds. With none it is silent.

use std::path::Path;
use std::sync::{Arc, Mutex};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::media::{Clip, Mixer};

#[derive(Default)]
pub(crate) struct Speaker {
    pub mixer: Arc<Mutex<Mixer>>,
    device: Option<Device<f32>>,
    /// Those that have been handed to a thread to decode.
    begun: Vec<std::sync::Weak<Clip>>,
}

impl Speaker {
    pub fn connect(&mut self) {
        self.device = open(self.mixer.clone()).ok();
    }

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
                clip.samples.get_or_init(|| {
                    crate::formats::decode::sound(&clip.bytes, false).unwrap_or_default()
                });
            });
        }
    }
}

fn open(mixer: Arc<Mutex<Mixer>>) -> maudio::MaResult<Device<f32>> {
    // Asked for a card that is not there, ALSA fills the terminal with complaints.
    let has_alsa = Path::new("/dev/snd").exists()
        || std::env::var_os("ALSA_CONFIG_PATH").is_some()
        || dirs::home_dir().is_some_and(|home| home.join(".asoundrc").exists());
    let backends = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
    let backends = backends.into_iter().chain(has_alsa.then_some(Backend::Alsa));
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, out: &mut [f32]| match mixer.lock() {
            Ok(mut mixer) => mixer.render(out.as_chunks_mut().0),
            Err(_) => out.fill(0.0),
        })?;
    device.device_start().map(|()| device)
}
