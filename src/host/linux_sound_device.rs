//! Linux's sound device, through miniaudio.

use std::path::Path;
use std::sync::{Arc, Mutex};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::media::Mixer;

/// It plays for as long as it lives.
pub(super) type SoundDevice = Device<f32>;

pub(super) fn open(mixer: Arc<Mutex<Mixer>>) -> Option<SoundDevice> {
    let mut backends = vec![Backend::PulseAudio];
    // Asked for a card that is not there, ALSA fills the terminal with complaints.
    let has_alsa = Path::new("/dev/snd").exists()
        || std::env::var_os("ALSA_CONFIG_PATH").is_some()
        || dirs::home_dir().is_some_and(|home| home.join(".asoundrc").exists());
    if has_alsa {
        backends.push(Backend::Alsa);
    }
    let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, out: &mut [f32]| match mixer.lock() {
            Ok(mut mixer) => mixer.render(out.as_chunks_mut().0, 44_100),
            Err(_) => out.fill(0.0),
        })
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}
