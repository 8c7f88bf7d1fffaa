//! Games, summed up. The sum does not depend on the order in which they ended.

use std::collections::BTreeMap;

use crate::hex::{Hex, HexMap};
use crate::sim::{Outcome, TICKS_PER_SECOND};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct KindReport {
    pub damage_dealt: u64,
    pub deaths: u64,
}

/// How many games came to grief in one level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LevelReport {
    pub defeats: usize,
    pub unfinished: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameEnd {
    pub ticks: u32,
    pub seed: u64,
}

/// Shares of all games, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WinRate {
    pub rate: f64,
    /// The ends of its 95% interval.
    pub least: f64,
    pub most: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Report {
    /// Each list is sorted, shortest first.
    pub victories: Vec<GameEnd>,
    pub defeats: Vec<GameEnd>,
    pub unfinished: Vec<GameEnd>,
    pub kinds: BTreeMap<String, KindReport>,
    /// By their place in the course.
    pub levels: BTreeMap<usize, LevelReport>,
    /// Where in the first level the player's units lost health, and how much.
    pub harm: HexMap<u64>,
    /// Where they fell there, and how often.
    pub falls: HexMap<u64>,
}

impl Report {
    pub fn games(&self) -> usize {
        self.victories.len() + self.defeats.len() + self.unfinished.len()
    }

    pub fn add(&mut self, other: Self) {
        insert_in_order(&mut self.victories, other.victories);
        insert_in_order(&mut self.defeats, other.defeats);
        insert_in_order(&mut self.unfinished, other.unfinished);
        for (name, more) in other.kinds {
            let sum = self.kinds.entry(name).or_default();
            sum.damage_dealt += more.damage_dealt;
            sum.deaths += more.deaths;
        }
        for (level, more) in other.levels {
            let sum = self.levels.entry(level).or_default();
            sum.defeats += more.defeats;
            sum.unfinished += more.unfinished;
        }
        for (cell, amount) in other.harm {
            self.note_harm(cell, amount);
        }
        for (cell, count) in other.falls {
            *self.falls.entry(cell).or_default() += count;
        }
    }

    /// The interval is Wilson's, from "Probable Inference, the Law of Succession, and Statistical
    /// Inference", 1927. Unlike the plain one, it still holds near 0 and 1.
    pub fn win_rate(&self) -> WinRate {
        const Z: f64 = 1.96;
        let games = self.games().max(1) as f64;
        let rate = self.victories.len() as f64 / games;
        let pull = Z * Z / games;
        let spread = Z * (rate * (1.0 - rate) / games + pull / (4.0 * games)).sqrt();
        let end = |spread: f64| ((rate + pull / 2.0 + spread) / (1.0 + pull)).clamp(0.0, 1.0);
        WinRate { rate, least: end(-spread), most: end(spread) }
    }

    /// Of the games that ended or, if none did, of how long the bot tried.
    pub fn median_seconds(&self) -> f64 {
        let mut games = [&self.victories[..], &self.defeats].concat();
        if games.is_empty() {
            games.clone_from(&self.unfinished);
        }
        games.sort_unstable();
        let ticks = |index: usize| games.get(index).map_or(0.0, |game| f64::from(game.ticks));
        let middle_two = ticks(games.len().saturating_sub(1) / 2) + ticks(games.len() / 2);
        middle_two / 2.0 / f64::from(TICKS_PER_SECOND)
    }

    /// The seed of the game of middling length, among some.
    pub fn typical_seed(games: &[GameEnd]) -> Option<u64> {
        games.get(games.len() / 2).map(|game| game.seed)
    }

    pub(super) fn note_end(&mut self, outcome: Option<Outcome>, end: GameEnd, level: usize) {
        match outcome {
            Some(Outcome::Victory) => self.victories.push(end),
            Some(Outcome::Defeat) => {
                self.defeats.push(end);
                self.levels.entry(level).or_default().defeats += 1;
            }
            None => {
                self.unfinished.push(end);
                self.levels.entry(level).or_default().unfinished += 1;
            }
        }
    }

    pub(super) fn note_harm(&mut self, cell: Hex, amount: u64) {
        if amount > 0 {
            *self.harm.entry(cell).or_default() += amount;
        }
    }

    pub(super) fn of_kind(&mut self, name: &str) -> &mut KindReport {
        self.kinds.entry(name.to_owned()).or_default()
    }
}

fn insert_in_order(sorted: &mut Vec<GameEnd>, more: Vec<GameEnd>) {
    for game in more {
        let place = sorted.partition_point(|&other| other < game);
        sorted.insert(place, game);
    }
}
