//! How long a unit in turns holds back from a fight, and how it then grows bolder.

use super::senses;
use super::style::Style;
use crate::level::Pace;
use crate::sim::state::{Actor, Brain, GameState};

/// A unit that has held back this often goes in, so that no fight stalls. One whose fall would end the
/// game still minds the danger.
const MAX_HESITATIONS: u32 = 4;
/// How much its own side's health counts. Once its patience has run out that is far less, or two sides
/// would each wait for ever for the other to strike first.
const PATIENT_CAUTION_PERCENT: i64 = 90;
const RASH_CAUTION_PERCENT: i64 = 40;

/// How careful a unit is in this turn.
pub(super) struct Nerve {
    /// How much of the damage that it could be dealt counts against a cell.
    pub wariness_percent: i64,
    /// How much its own side's health counts against the foe's.
    pub caution_percent: i64,
    /// Its health, if it knows that the game ends when it falls.
    pub vital_health: Option<u32>,
    /// Whether it is worth seeing how the foe would answer a plan.
    pub minds_replies: bool,
}

impl Nerve {
    pub fn of(game: &GameState, me: &Actor, style: &Style) -> Self {
        let hesitations = game.units.get::<Brain>(me.id).map_or(0, |brain| brain.hesitations);
        let is_in_steps = game.setup.pace == Pace::Steps;
        let patience = if is_in_steps { style.patience / 2 } else { style.patience };
        let is_vital = style.patience > 0 && senses::is_vital(game, me);

        let wariness_percent = if hesitations < patience {
            style.wariness_percent
        } else if hesitations < MAX_HESITATIONS {
            style.wariness_percent / 10
        } else {
            0
        };
        let is_patient = hesitations <= patience;
        Self {
            wariness_percent,
            caution_percent: if is_patient {
                PATIENT_CAUTION_PERCENT
            } else {
                RASH_CAUTION_PERCENT
            },
            vital_health: is_vital.then_some(me.health),
            minds_replies: hesitations < MAX_HESITATIONS || is_vital,
        }
    }
}

/// The count goes back to 0 when the unit strikes.
pub(super) fn note_hesitation(game: &mut GameState, me: &Actor) {
    if let Some(brain) = game.units.get_mut::<Brain>(me.id) {
        brain.hesitations = (brain.hesitations + 1).min(MAX_HESITATIONS);
    }
}
