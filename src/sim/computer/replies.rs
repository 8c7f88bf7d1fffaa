//! On `hard`, plays out what the nearest foes would most likely do about a plan.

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

/// The nearest units that a foe thinks of attacking.
const MAX_TARGETS: usize = 6;
/// What working out one foe's attack costs, as a number of a trial's ticks.
const THINKING_TICKS: u32 = 30;

/// Gives each foe a turn, in which it makes the attack that looks best. Returns the work, in ticks.
pub(super) fn play_replies(trial: &mut GameState, foes: &[UnitId]) -> u32 {
    let mut work = 0;
    for &id in foes {
        let Some(foe) = trial.units.living(id).filter(|_| trial.verdict.outcome.is_none()) else {
            continue;
        };
        let fight = trial.setup.kind(foe.kind).fight;
        let is_humans = trial.is_human(foe.team);
        if matches!(fight, Fight::Flee | Fight::Ignore) && !is_humans {
            continue;
        }
        if let Some(turns) = &mut trial.turns {
            turns.hand_to(foe.team, Some(id));
        }
        allowance::admit(trial, id);
        let targets = senses::nearest_units(trial, &foe, &Who::Foe, MAX_TARGETS);
        let mut stops = reach::of(trial, &foe).stops;
        stops.truncate(if fight == Fight::Hold && !is_humans { 1 } else { usize::MAX });
        let bearings = Bearings::new(trial, &foe, &targets, Heading::Nowhere);
        let options = Options { game: trial, me: &foe, stops: &stops, bearings: &bearings };
        let command =
            options.attacks(&targets, 1).pop().and_then(|plan| plan.command(trial, Some(id)));
        work += THINKING_TICKS;
        if command
            .is_some_and(|command| obey(trial, Commander::Computer(foe.team), &command).is_ok())
        {
            work += trial::play_out(trial, |_| {});
        }
    }
    work
}
