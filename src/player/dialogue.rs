//! What has been said, and has yet to be read.

use std::collections::VecDeque;

use crate::sim::Speaker;

/// More lines than this waiting to be read can come only from triggers that have run away.
const MAX_LINES: usize = 50;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub speaker: Option<Speaker>,
    pub text: String,
}

/// Lines that are shown one after another. A long one is shown a page at a time.
#[derive(Default)]
pub(super) struct Queue {
    lines: VecDeque<Line>,
    /// Of the first line, from 0.
    pub page: usize,
    /// For how long that page has been on show.
    pub seconds: f64,
}

impl Queue {
    pub fn first(&self) -> Option<&Line> {
        self.lines.front()
    }

    /// A line that is waiting already is not queued again.
    pub fn add_once(&mut self, line: Line) {
        if !self.lines.iter().any(|waiting| waiting.text == line.text) {
            self.add(line);
        }
    }

    pub fn add(&mut self, line: Line) {
        if self.lines.len() < MAX_LINES {
            self.lines.push_back(line);
        }
    }

    /// Goes to the next page or, after the last of `pages`, to the next line. Returns a line that is done.
    pub fn go_on(&mut self, pages: usize) -> Option<Line> {
        self.seconds = 0.0;
        self.page += 1;
        if self.page < pages {
            return None;
        }
        self.page = 0;
        self.lines.pop_front()
    }
}

#[derive(Default)]
pub(super) struct Dialogue {
    /// Of `says`. The game waits for these.
    pub speeches: Queue,
    /// Of `say`. These go by on their own.
    pub remarks: Queue,
    /// The speech that was read last, and the tick at which it was. An offer that follows shows it again.
    pub last_speech: Option<(Line, u32)>,
}

impl Dialogue {
    pub fn waits_for_reader(&self) -> bool {
        self.speeches.first().is_some()
    }
}
