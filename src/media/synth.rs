//! The built-in sounds. Each is a few notes, of a tone or of filtered noise, that slide and die away.

use std::f32::consts::TAU;

use super::clip::Samples;
use super::mixer::SAMPLE_RATE;
use crate::trigger::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tune {
    Swing,
    Shot,
    Blow,
    Block,
    Hurt,
    Die,
    Alert,
    Heal,
    PickUp,
    Door,
    Victory,
    Defeat,
}

#[derive(Clone, Copy)]
enum Wave {
    Round,
    Bright,
    /// Its pitch is where the filter cuts off.
    Noise,
}

/// Its wave, its start and length in seconds, its first and last pitch in hertz, and its loudness.
type Note = (Wave, f32, f32, f32, f32, f32);

impl Tune {
    pub const NAMED: [(&str, Self); 12] = [
        ("swing", Self::Swing),
        ("shot", Self::Shot),
        ("blow", Self::Blow),
        ("block", Self::Block),
        ("hurt", Self::Hurt),
        ("die", Self::Die),
        ("alert", Self::Alert),
        ("heal", Self::Heal),
        ("pick-up", Self::PickUp),
        ("door", Self::Door),
        ("victory", Self::Victory),
        ("defeat", Self::Defeat),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let bare = |name: &str| names::key(name).replace(['-', '_', ' '], "");
        Self::NAMED.iter().find(|(own, _)| bare(own) == bare(name)).map(|&(_, tune)| tune)
    }

    #[rustfmt::skip]
    fn notes(self) -> &'static [Note] {
        use Wave::{Bright, Noise, Round};
        match self {
            Self::Swing => &[(Noise, 0.0, 0.14, 700.0, 2600.0, 0.3)],
            Self::Shot => &[(Noise, 0.0, 0.1, 3500.0, 900.0, 0.3), (Round, 0.0, 0.09, 620.0, 260.0, 0.18)],
            Self::Blow => &[(Noise, 0.0, 0.07, 2400.0, 500.0, 0.7), (Round, 0.0, 0.12, 190.0, 70.0, 0.55)],
            Self::Block => &[(Round, 0.0, 0.2, 1320.0, 1300.0, 0.2), (Round, 0.0, 0.14, 2010.0, 1990.0, 0.14), (Noise, 0.0, 0.03, 6000.0, 3000.0, 0.3)],
            Self::Hurt => &[(Bright, 0.0, 0.2, 300.0, 120.0, 0.35), (Noise, 0.0, 0.08, 1500.0, 300.0, 0.6)],
            Self::Die => &[(Bright, 0.03, 0.34, 360.0, 55.0, 0.28), (Noise, 0.03, 0.3, 1200.0, 120.0, 0.5)],
            Self::Alert => &[(Bright, 0.0, 0.06, 520.0, 560.0, 0.12), (Bright, 0.07, 0.1, 740.0, 790.0, 0.12)],
            Self::Heal => &[(Round, 0.0, 0.3, 440.0, 880.0, 0.2), (Round, 0.08, 0.3, 660.0, 1320.0, 0.12)],
            Self::PickUp => &[(Bright, 0.0, 0.08, 988.0, 988.0, 0.18), (Bright, 0.07, 0.26, 1319.0, 1319.0, 0.18)],
            Self::Door => &[(Bright, 0.0, 0.26, 85.0, 140.0, 0.25), (Noise, 0.24, 0.14, 600.0, 120.0, 0.9), (Round, 0.24, 0.16, 100.0, 55.0, 0.5)],
            Self::Victory => &[(Bright, 0.0, 0.2, 523.0, 523.0, 0.2), (Bright, 0.13, 0.2, 659.0, 659.0, 0.2), (Bright, 0.26, 0.2, 784.0, 784.0, 0.2), (Bright, 0.39, 0.9, 1047.0, 1047.0, 0.2), (Round, 0.39, 0.9, 262.0, 262.0, 0.25)],
            Self::Defeat => &[(Bright, 0.0, 0.35, 330.0, 330.0, 0.2), (Bright, 0.28, 0.35, 311.0, 311.0, 0.2), (Bright, 0.56, 1.0, 247.0, 220.0, 0.22), (Round, 0.56, 1.0, 123.0, 110.0, 0.3)],
        }
    }

    pub fn samples(self) -> Samples {
        let rate = SAMPLE_RATE as f32;
        let mut sums = Vec::<f32>::new();
        for &(wave, start, length, from, to, loudness) in self.notes() {
            let first = (start * rate) as usize;
            let count = (length * rate) as usize;
            sums.resize(sums.len().max(first + count), 0.0);
            let mut phase = 0.0;
            let mut hiss = 0.0;
            let mut rng = fastrand::Rng::with_seed(1);
            for (index, sum) in sums[first..first + count].iter_mut().enumerate() {
                let share = index as f32 / count as f32;
                let turn = TAU * (from + (to - from) * share) / rate;
                phase = (phase + turn) % TAU;
                hiss += (rng.f32() * 2.0 - 1.0 - hiss) * turn.min(1.0);
                let value = match wave {
                    Wave::Round => libm::sinf(phase),
                    Wave::Bright => libm::sinf(phase + 0.9 * libm::sinf(2.0 * phase)),
                    Wave::Noise => 2.0 * hiss,
                };
                // A note that began at once would click.
                let swell = (index as f32 / 150.0).min(1.0);
                *sum += value * loudness * swell * (1.0 - share) * (1.0 - share);
            }
        }
        let frames = sums.iter().map(|sum| [(sum * 32767.0) as i16; 2]).collect();
        Samples { per_second: SAMPLE_RATE, frames }
    }
}
