//! The sound device of Windows and macOS, through cpal.

use std::sync::{Arc, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::media::Mixer;

/// It plays for as long as it lives.
pub(super) type SoundDevice = cpal::Stream;

/// Both systems mix in 32-bit floats, at a rate and with channels of their own choosing.
pub(super) fn open(mixer: Arc<Mutex<Mixer>>) -> Option<SoundDevice> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let channels = usize::from(config.channels).max(1);
    let frames_per_second = config.sample_rate;
    let mut stereo = Vec::new();
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        out.fill(0.0);
        let Ok(mut mixer) = mixer.lock() else { return };
        stereo.resize(out.len() / channels, [0.0; 2]);
        mixer.render(&mut stereo, frames_per_second);
        for (frame, sides) in out.chunks_mut(channels).zip(&stereo) {
            for (sample, side) in frame.iter_mut().zip(sides) {
                *sample = *side;
            }
        }
    };
    let stream = device.build_output_stream(config, fill, |_error| {}, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
