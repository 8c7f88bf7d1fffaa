//! Many games of one level.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;
use std::thread;

use super::report::Report;
use super::trial::Trial;
use crate::level::Level;
use crate::rules::Rules;

#[derive(Clone)]
pub(crate) struct Series {
    pub level: Level,
    pub rules: Rules,
    pub games: u32,
    pub seed: u64,
}

impl Series {
    /// A game follows from its number alone, whoever plays it.
    pub fn trial(&self, number: u32) -> Trial {
        let mixed = fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(number.into());
        Trial::new(&self.level, &self.rules, fastrand::Rng::with_seed(mixed).u64(..))
    }

    /// `on_game` is given the sum so far, each time that a game ends.
    pub fn play(&self, threads: u32, mut on_game: impl FnMut(&Report)) -> Report {
        let next = AtomicU32::new(0);
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads.min(self.games) as usize) {
                let take =
                    || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&it| it < self.games);
                let games =
                    std::iter::from_fn(take).filter_map(|it| self.trial(it).advance(u32::MAX));
                scope.spawn(move || games.into_iter().try_for_each(|game| sender.send(game).ok()));
            }
            results.into_iter().fold(Report::default(), |mut sum, game| {
                sum.add(game);
                on_game(&sum);
                sum
            })
        })
    }
}
