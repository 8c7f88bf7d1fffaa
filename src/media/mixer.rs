//! Adds up the sounds that are playing.

use std::sync::Arc;

use super::clip::Clip;

pub(crate) const SAMPLE_RATE: u32 = 44_100;
/// In a great battle the oldest give way.
const MAX_VOICES: usize = 24;

struct Voice {
    clip: Arc<Clip>,
    /// In the clip's own frames.
    position: f64,
    gain: f32,
}

#[derive(Default)]
pub(crate) struct Mixer {
    /// From 0 to 1.
    pub volume: f32,
    voices: Vec<Voice>,
    music: Option<Voice>,
}

impl Mixer {
    pub fn play(&mut self, clip: Arc<Clip>, gain: f32) {
        self.voices.drain(..self.voices.len().saturating_sub(MAX_VOICES - 1));
        self.voices.push(Voice { clip, position: 0.0, gain });
    }

    pub fn set_music(&mut self, clip: Option<Arc<Clip>>, gain: f32) {
        self.music = clip.map(|clip| Voice { clip, position: 0.0, gain });
    }

    /// Fills a buffer of left and right samples, for a device that plays so many of them in a second.
    pub fn render(&mut self, out: &mut [[f32; 2]], per_second: u32) {
        out.fill([0.0; 2]);
        self.voices.retain_mut(|voice| voice.add_to(out, per_second, false));
        self.music.take_if(|voice| !voice.add_to(out, per_second, true));
        for it in out.as_flattened_mut().iter_mut() {
            *it = (*it * self.volume).clamp(-1.0, 1.0);
        }
    }
}

impl Voice {
    /// Returns whether there is more to come. One that is still being decoded waits.
    fn add_to(&mut self, out: &mut [[f32; 2]], per_second: u32, loops: bool) -> bool {
        let Some(samples) = self.clip.samples.get() else { return true };
        let frames = &samples.frames;
        let step = f64::from(samples.per_second) / f64::from(per_second);
        for sum in out {
            let index = self.position as usize;
            let share = self.position.fract() as f32;
            let Some(this) = frames.get(index) else { return false };
            let next = frames.get(index + 1).unwrap_or(this);
            for side in 0..2 {
                let sample = f32::from(this[side]) * (1.0 - share) + f32::from(next[side]) * share;
                sum[side] += sample * self.gain / 32768.0;
            }
            self.position += step;
            if loops {
                self.position %= frames.len() as f64;
            }
        }
        true
    }
}
