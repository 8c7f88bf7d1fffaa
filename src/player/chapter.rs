//! The level of a game that is on screen.

use std::path::PathBuf;

use crate::sim::Start;

pub(super) struct Chapter {
    pub path: PathBuf,
    /// How it began, to restart it from.
    pub start: Start,
    /// Whether the game was started on it.
    pub is_first: bool,
    pub first_tick: u32,
    /// When it was decided.
    pub last_tick: Option<u32>,
    /// For how long it has been on show.
    pub seconds: f64,
    /// For how long it has been decided.
    pub seconds_over: f64,
    /// Whether there is anything in it that a restart would lose.
    pub has_been_played: bool,
    /// In turns, the orders that the player has given in this one and not taken back.
    pub orders_in_turn: u32,
}

impl Chapter {
    pub fn new(path: PathBuf, start: Start, is_first: bool, first_tick: u32) -> Self {
        Self {
            path,
            start,
            is_first,
            first_tick,
            last_tick: None,
            seconds: 0.0,
            seconds_over: 0.0,
            has_been_played: false,
            orders_in_turn: 0,
        }
    }
}
