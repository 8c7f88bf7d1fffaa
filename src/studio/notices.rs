//! Messages that show for a while, or for an error, until dismissed.

use std::fmt::Display;

const MAX_SHOWN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Info,
    Warning,
    Error,
}

pub(crate) struct Notice {
    pub tone: Tone,
    pub text: String,
    seconds_left: f64,
}

#[derive(Default)]
pub(crate) struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn post(&mut self, tone: Tone, text: impl Display) {
        let text = text.to_string();
        self.0.retain(|old| old.text != text && old.tone != Tone::Info);
        self.0.drain(..self.0.len().saturating_sub(MAX_SHOWN - 1));
        let seconds_left = match tone {
            Tone::Info => 3.5,
            Tone::Warning => 10.0,
            Tone::Error => f64::INFINITY,
        };
        self.0.push(Notice { tone, text, seconds_left });
    }

    /// Posts the error, if there is one.
    pub fn check<T>(&mut self, tone: Tone, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.post(tone, error)).ok()
    }

    pub fn has_lasting(&self) -> bool {
        self.0.iter().any(|notice| notice.tone != Tone::Info)
    }

    pub fn age(&mut self, seconds: f64) {
        for notice in &mut self.0 {
            notice.seconds_left -= seconds;
        }
        self.0.retain(|notice| notice.seconds_left > 0.0);
    }
}
