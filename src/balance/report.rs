//! Games, summed up. The sum does not depend on the order in which they ended.

use std::collections::BTreeMap;

use crate::hex::{Hex, HexMap};
use crate::sim::{Outcome, TICKS_PER_SECOND};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct KindReport {
    pub damage_dealt: u64,
    pub deaths: u64,
}

/// How long a game took, in ticks, and its seed.
type Game = (u32, u64);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Report {
    /// Each list is sorted.
    pub victories: Vec<Game>,
    pub defeats: Vec<Game>,
    pub unfinished: Vec<Game>,
    /// By their place in the rules.
    pub kinds: BTreeMap<usize, KindReport>,
    /// Where the player's units lost health, and how much.
    pub harm: HexMap<u64>,
    /// Where they fell, and how often.
    pub falls: HexMap<u64>,
}

impl Report {
    pub fn games(&self) -> usize {
        self.victories.len() + self.defeats.len() + self.unfinished.len()
    }

    pub fn add(&mut self, other: Self) {
        let lists = [
            (&mut self.victories, other.victories),
            (&mut self.defeats, other.defeats),
            (&mut self.unfinished, other.unfinished),
        ];
        for (list, more) in lists {
            for it in more {
                list.insert(list.partition_point(|&old| old < it), it);
            }
        }
        for (kind, more) in other.kinds {
            let sum = self.kinds.entry(kind).or_default();
            sum.damage_dealt = sum.damage_dealt + more.damage_dealt;
            sum.deaths = sum.deaths + more.deaths;
        }
        for (cells, more) in [(&mut self.harm, other.harm), (&mut self.falls, other.falls)] {
            for (cell, amount) in more {
                *cells.entry(cell).or_default() += amount;
            }
        }
    }

    /// The share of all games that were won, then the two ends of its 95% interval. That is Wilson's,
    /// from "Probable Inference, the Law of Succession, and Statistical Inference", 1927, which
    /// unlike the plain one still holds near 0 and 1.
    pub fn win_rate(&self) -> [f64; 3] {
        const Z: f64 = 1.96;
        let games = self.games().max(1) as f64;
        let rate = self.victories.len() as f64 / games;
        let pull = Z * Z / games;
        let spread = Z * (rate * (1.0 - rate) / games + pull / (4.0 * games)).sqrt();
        let end = |spread: f64| ((rate + pull / 2.0 + spread) / (1.0 + pull)).clamp(0.0, 1.0);
        [rate, end(-spread), end(spread)]
    }

    /// Of the games that ended or, if none did, of how long the bot tried.
    pub fn median_seconds(&self) -> f64 {
        let mut games = [&self.victories[..], &self.defeats].concat();
        games.extend(games.is_empty().then_some(&self.unfinished).into_iter().flatten());
        games.sort_unstable();
        let ticks = |index: usize| games.get(index).map_or(0.0, |it| f64::from(it.0));
        let middle = ticks(games.len().saturating_sub(1) / 2) + ticks(games.len() / 2);
        middle / 2.0 / f64::from(TICKS_PER_SECOND)
    }

    /// The seed of the game of middling length, among some.
    pub fn typical(games: &[Game]) -> Option<u64> {
        games.get(games.len() / 2).map(|&(_, seed)| seed)
    }

    pub(super) fn note_end(&mut self, outcome: Option<Outcome>, ticks: u32, seed: u64) {
        match outcome {
            Some(Outcome::Victory) => &mut self.victories,
            Some(Outcome::Defeat) => &mut self.defeats,
            None => &mut self.unfinished,
        }
        .push((ticks, seed));
    }

    /// `cell` is given if it is a player's unit that was harmed.
    pub(super) fn note_harm(&mut self, by_kind: Option<usize>, cell: Option<Hex>, damage: u32) {
        if let Some(it) = by_kind {
            self.kinds.entry(it).or_default().damage_dealt += u64::from(damage);
        }
        if let Some(it) = cell.filter(|_| damage > 0) {
            *self.harm.entry(it).or_default() += u64::from(damage);
        }
    }

    pub(super) fn note_fall(&mut self, kind: Option<usize>, cell: Option<Hex>) {
        if let Some(it) = kind {
            self.kinds.entry(it).or_default().deaths += 1;
        }
        if let Some(it) = cell {
            *self.falls.entry(it).or_default() += 1;
        }
    }
}
