//! On `hard`, plays out what the nearest units would most likely do after a plan.

use super::bearings::{Bearings, Heading};
use super::options::Options;
use super::senses;
use crate::logic::Who;
use crate::rules::Fight;
use crate::sim::ids::UnitId;
use crate::sim::obey::{Commander, obey};
use crate::sim::state::GameState;
use crate::sim::turns::reach;
use crate::sim::{allowance, trial};

/// The nearest units that one of them thinks of attacking.
const MAX_TARGETS: usize = 6;
/// What working out one unit's attack costs, as a number of a trial's ticks.
const THINKING_TICKS: u32 = 30;

/// Gives each of these a turn, in which it makes the attack that looks best. Returns the work, in ticks.
pub(super) fn play_replies(trial: &mut GameState, units: &[UnitId]) -> u32 {
    let mut work = 0;
    for &id in units {
        let Some(unit) = trial.units.living(id).filter(|_| trial.verdict.outcome.is_none()) else {
            continue;
        };
        let fight = trial.setup.kind(unit.kind).fight;
        let is_humans = trial.is_human(unit.team);
        if matches!(fight, Fight::Flee | Fight::Ignore) && !is_humans {
            continue;
        }
        if let Some(turns) = &mut trial.turns {
            turns.hand_to(unit.team, Some(id));
        }
        allowance::admit(trial, id);
        let targets = senses::nearest_units(trial, &unit, &Who::Foe, MAX_TARGETS);
        let mut stops = reach::of(trial, &unit).stops;
        stops.truncate(if fight == Fight::Hold && !is_humans { 1 } else { usize::MAX });
        let bearings = Bearings::new(trial, &unit, &targets, Heading::Nowhere);
        let options = Options { game: trial, me: &unit, stops: &stops, bearings: &bearings };
        let command =
            options.attacks(&targets, 1).pop().and_then(|plan| plan.command(trial, Some(id)));
        work += THINKING_TICKS;
        if command
            .is_some_and(|command| obey(trial, Commander::Computer(unit.team), &command).is_ok())
        {
            work += trial::play_out(trial, |_| {});
        }
    }
    work
}
