//! How good a cell is for a unit to end its turn on: how far it has come, and how exposed it is there.
//! Scores are those of `appraisal.rs`.

use super::appraisal::menace_of;
use crate::hex::Hex;
use crate::level::Pace;
use crate::rules::Fight;
use crate::sim::aim::range_cells;
use crate::sim::allowance::{full_move_points, price_of_step};
use crate::sim::state::{Actor, GameState};

/// For each cell of the way that is left.
const PROGRESS: i64 = 60;
/// For each cell between a unit that keeps its distance, or flees, and the nearest foe.
const DISTANCE: i64 = 150;
/// For a cell on which a unit could be felled, if its fall would end the game.
const MORTAL_DANGER: i64 = 20_000;
/// Only this much of a long way is looked at.
const MAX_WAY_CELLS: usize = 48;

/// Where a unit is making for.
#[derive(Clone)]
pub(super) enum Heading {
    Nowhere,
    /// From its own cell on.
    Along(Vec<Hex>),
    /// No way leads there, so it goes as near as it can.
    Toward(Hex),
    AwayFromFoes,
}

#[derive(Clone, Copy)]
struct Threat {
    cell: Hex,
    /// How far it can strike in its next turn, walls aside.
    radius: u32,
    damage: i64,
}

#[derive(Clone)]
pub(super) struct Bearings {
    heading: Heading,
    threats: Vec<Threat>,
    keeps_distance: bool,
    /// How much of the damage that it could be dealt counts against a cell.
    pub wariness_percent: i64,
    /// Its health, if the game ends when it falls.
    pub vital_health: Option<u32>,
}

impl Bearings {
    pub fn new(game: &GameState, me: &Actor, foes: &[Actor], mut heading: Heading) -> Self {
        if let Heading::Along(way) = &mut heading {
            way.truncate(MAX_WAY_CELLS);
        }
        let threats = foes.iter().map(|foe| threat_of(game, foe)).collect();
        let keeps_distance = game.setup.kind(me.kind).fight == Fight::KeepDistance;
        Self { heading, threats, keeps_distance, wariness_percent: 0, vital_health: None }
    }

    /// It is 0 at best, or for one that flees at worst.
    pub fn progress(&self, cell: Hex) -> i64 {
        match &self.heading {
            Heading::Nowhere => 0,
            Heading::Toward(goal) => -PROGRESS * i64::from(cell.distance(*goal)),
            Heading::AwayFromFoes => DISTANCE * i64::from(self.distance_to_foes(cell)),
            Heading::Along(way) => {
                let mut least = i64::MAX;
                for (index, on_way) in way.iter().enumerate() {
                    // A wall may lie between the way and a cell that is not next to it.
                    let gap = i64::from(cell.distance(*on_way));
                    let detour = if gap <= 1 { gap } else { 3 * gap };
                    least = least.min((way.len() - 1 - index) as i64 + detour);
                }
                // Of two that are as far along, the one nearer the end is more likely on a straight way.
                let straight = way.last().map_or(0, |end| i64::from(cell.distance(*end)));
                -PROGRESS * least - straight
            }
        }
    }

    /// In hundredths of a point of damage.
    pub fn danger(&self, game: &GameState, cell: Hex) -> i64 {
        let in_range =
            self.threats.iter().filter(|threat| threat.cell.distance(cell) <= threat.radius);
        in_range.map(|threat| threat.damage).sum::<i64>() * (100 - cover_percent(game, cell))
    }

    /// All that counts of a cell but progress. A unit that has struck from there likes to be far off.
    pub fn footing(&self, game: &GameState, cell: Hex, has_struck: bool) -> i64 {
        let distance = if self.keeps_distance && has_struck {
            i64::from(self.distance_to_foes(cell))
        } else {
            0
        };
        let cover = if self.threats.is_empty() { 0 } else { cover_percent(game, cell) };
        let danger = self.danger(game, cell);
        let is_mortal = self.vital_health.is_some_and(|health| danger >= 100 * i64::from(health));
        let fear = danger * self.wariness_percent / 100 + if is_mortal { MORTAL_DANGER } else { 0 };
        cover - fear + DISTANCE * distance
    }

    fn distance_to_foes(&self, cell: Hex) -> u32 {
        self.threats.iter().map(|threat| threat.cell.distance(cell)).min().unwrap_or(0)
    }
}

fn threat_of(game: &GameState, foe: &Actor) -> Threat {
    let kind = game.setup.kind(foe.kind);
    let step_cost = game.ground.step_cost(foe.body.cell, foe.body.mobility).unwrap_or(1);
    let steps = match game.setup.pace {
        Pace::Steps => kind.acts.saturating_sub(1),
        Pace::Turns | Pace::RealTime => {
            full_move_points(game, foe.id) / price_of_step(game, step_cost.into())
        }
    };
    Threat { cell: foe.body.cell, radius: steps + range_cells(kind), damage: menace_of(kind) }
}

fn cover_percent(game: &GameState, cell: Hex) -> i64 {
    game.ground.level.terrain_at(cell).map_or(0, |terrain| terrain.cover_percent.into())
}
