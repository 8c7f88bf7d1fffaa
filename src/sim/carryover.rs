//! What goes on from one level to the next.
//!
//! It is all by name, and not by number, so that it still makes sense after the designer has changed
//! the game. A saved game holds it as JSON, so a field may be added here but never renamed.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::hex::Hex;

/// Values by the key of their counter's name.
pub(crate) type CounterValues = BTreeMap<String, i64>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Carryover {
    /// The file of the level that is being entered, from the folder of the game's first level.
    pub level: String,
    pub counters: SharedCounters,
    /// The units that are carried. The hero is the first, if it is among them.
    pub party: Vec<UnitRecord>,
    pub entrance: Entrance,
    /// Each level that has been left, by its file.
    pub rooms: BTreeMap<String, Arc<Room>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SharedCounters {
    pub of_game: CounterValues,
    /// By the key of each team's name.
    pub of_teams: BTreeMap<String, CounterValues>,
}

impl SharedCounters {
    /// Takes over another's values, and keeps those of its own that the other lacks.
    pub fn update(&mut self, newer: Self) {
        self.of_game.extend(newer.of_game);
        for (team, values) in newer.of_teams {
            self.of_teams.entry(team).or_default().extend(values);
        }
    }
}

/// How a level is entered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entrance {
    /// As its file has it.
    #[default]
    Afresh,
    /// By a `travel` to this PLACE. If the level is among the rooms, it is as it was left.
    Door(String),
    /// A saved game goes on in the middle of the level, which is among the rooms.
    Resumed,
}

/// A level as it was left. What lasts only moments, such as a swing or a status, is not kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Room {
    /// A fingerprint of the cells and pieces in the level's file. If those change, the room is no use.
    pub layout: u64,
    /// The cells that differ from the file's, each with its terrain's name.
    pub painted: Vec<(Hex, Option<String>)>,
    pub units: Vec<UnitRecord>,
    pub things: Vec<ThingRecord>,
    /// The triggers that fire only once, and have. Here and below, a rule goes by a fingerprint.
    pub spent: Vec<u64>,
    /// The level's own triggers that have a timer running, or whose `if` holds.
    pub triggers: Vec<TriggerRecord>,
    /// The rule that set the objective last, with the place of that action in it.
    pub objective: Option<(u64, usize)>,
    /// The same for the `point to` that stands.
    pub pointer: Option<(u64, usize)>,
    /// For each human team by name, the cells that it has seen: each run's first cell and its length.
    pub seen: BTreeMap<String, Vec<(Hex, u32)>>,
    /// For each plot of endless islands, a bit for each piece that is gone for good.
    pub taken: Vec<(Hex, u64)>,
    pub round: u32,
    /// Whose turn it was.
    pub team: String,
    /// Whether the level had had any foe, so that the fall of the last one can still win it.
    pub has_had_foes: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct UnitRecord {
    pub kind: String,
    pub name: String,
    pub team: String,
    pub is_hero: bool,
    pub at: Hex,
    /// A place in `Direction::ALL`.
    pub facing: u8,
    pub health: u32,
    /// What has been added to its kind's health, speed and power, or taken from them.
    pub extra_health: i64,
    pub extra_speed: i64,
    pub extra_power: i64,
    pub counters: CounterValues,
    pub patrol: Vec<Hex>,
    pub errand: Option<ErrandRecord>,
    /// If its turn was not over, the moves and acts that it had left.
    pub turn: Option<(u32, u32)>,
    /// Whether it had yet to have its turn in this round.
    pub is_queued: bool,
    pub triggers: Vec<TriggerRecord>,
}

/// Where a trigger had sent a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ErrandRecord {
    Cell(Hex),
    Area(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ThingRecord {
    pub kind: String,
    pub name: String,
    /// Empty if it has none.
    pub team: String,
    pub at: Hex,
    pub counters: CounterValues,
    pub triggers: Vec<TriggerRecord>,
}

/// How far one trigger has got, for the level or for one unit or thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TriggerRecord {
    Holds {
        rule: u64,
    },
    TicksLeft {
        rule: u64,
        ticks: u64,
    },
    RoundsLeft {
        rule: u64,
        rounds: u64,
    },
    /// It is in a `wait`, and goes on at this place among its actions. Its `it` is not kept.
    Waits {
        rule: u64,
        next_action: usize,
        ticks: u64,
        turns: u32,
    },
}
