//! Many games of one course.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use fastrand::Rng;

use super::bot_game::{BotGame, Course};
use super::report::Report;

#[derive(Clone)]
pub(crate) struct Series {
    pub course: Arc<Course>,
    pub games: u32,
    pub seed: u64,
}

impl Series {
    /// A game follows from its number alone, whichever thread plays it.
    pub fn game(&self, number: u32) -> BotGame {
        let mixed = Rng::with_seed(self.seed).u64(..).wrapping_add(number.into());
        BotGame::new(&self.course, Rng::with_seed(mixed).u64(..))
    }

    /// `on_game` is given the sum so far, each time that a game ends.
    pub fn play(&self, threads: u32, mut on_game: impl FnMut(&Report)) -> Report {
        let next_number = AtomicU32::new(0);
        let (sender, reports) = mpsc::channel();
        let mut sum = Report::default();
        thread::scope(|scope| {
            for _ in 0..threads.min(self.games) {
                let sender = sender.clone();
                let next_number = &next_number;
                scope.spawn(move || self.play_until_none_is_left(next_number, &sender));
            }
            drop(sender);
            for report in reports {
                sum.add(report);
                on_game(&sum);
            }
        });
        sum
    }

    fn play_until_none_is_left(&self, next_number: &AtomicU32, sender: &mpsc::Sender<Report>) {
        loop {
            let number = next_number.fetch_add(1, Ordering::Relaxed);
            if number >= self.games {
                return;
            }
            let report = self.game(number).advance(u32::MAX).unwrap_or_default();
            if sender.send(report).is_err() {
                return;
            }
        }
    }
}
