//! Tries some plans on a copy of the game, a few in each tick, and picks the one that turns out best.

use super::appraisal::Appraiser;
use super::bearings::Bearings;
use super::options::{self, Deed, Plan};
use crate::fingerprint::{fingerprint, packed_cell};
use crate::hex::Hex;
use crate::logic::TeamId;
use crate::sim::command::Command;
use crate::sim::ids::UnitId;
use crate::sim::obey::{Commander, obey};
use crate::sim::state::{Body, GameState, Mode, Snapshot};
use crate::sim::{routes, trial};

/// In a larger game, only this many of the nearest units take part in a trial.
const MAX_UNITS: usize = 32;
/// A plan that leaves anything to chance is tried this often, and judged by the average.
const SAMPLES: u64 = 3;
/// An action has to gain at least this much, or it is kept for a better time.
const ACTION_COST: i64 = 25;
/// For a unit that has got to where a way leads on to its goal, from where none did.
const WAY_OPENED: i64 = 600;
/// How many offers in a row are answered within one trial.
const MAX_OFFERS: usize = 4;

/// How a deliberation is to be done.
#[derive(Clone, Default)]
pub(super) struct Manner {
    /// With none, where the unit ends up does not count.
    pub bearings: Option<Bearings>,
    /// What the best walk gains. A plan that achieves something else is as good as that on top.
    pub best_progress: i64,
    /// A cell that no way leads to from where the unit stands.
    pub cut_off_goal: Option<Hex>,
    /// Whether there are foes about, whose replies are worth playing out.
    pub looks_at_replies: bool,
    /// The most by which it misjudges a plan.
    pub carelessness: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub plan: Plan,
    pub score: i64,
}

#[derive(Clone)]
pub(super) struct Deliberation {
    pub team: TeamId,
    pub unit: Option<UnitId>,
    pub appraiser: Appraiser,
    pub manner: Manner,
    trial: GameState,
    before: Snapshot,
    pub seed: u64,
    /// Last first. Doing nothing is tried first, since the others are measured against it.
    untried: Vec<Plan>,
    worth_of_nothing: Option<i64>,
    pub verdicts: Vec<Verdict>,
    /// In ticks of trials, since it was last asked for.
    work: u32,
}

impl Deliberation {
    /// `center` is where the plans take place. Doing nothing is a choice only if it is among them.
    pub fn new(
        game: &GameState,
        appraiser: Appraiser,
        unit: Option<UnitId>,
        center: Hex,
        mut plans: Vec<Plan>,
        manner: Manner,
    ) -> Self {
        let team = appraiser.team;
        let mut units = trial::units_near(game, team, center, MAX_UNITS);
        units.extend(unit);
        options::add_targets(game, &mut units, &plans);
        let mut trial = trial::imagine(game, team, &units, Mode::Guess);
        plans.reverse();
        Self {
            team,
            unit,
            appraiser,
            manner,
            before: trial.snapshot(),
            trial,
            // It follows from the game alone, and tells nothing of how the game's own dice will fall.
            seed: fingerprint(&[game.rng.get_seed(), packed_cell(center)]),
            untried: plans,
            worth_of_nothing: None,
            verdicts: Vec::new(),
            work: units.len() as u32,
        }
    }

    /// Does a little more. Returns the work that it took.
    pub fn advance(&mut self) -> u32 {
        if self.worth_of_nothing.is_none() {
            self.worth_of_nothing =
                Some(self.worth_of(Plan::NOTHING).map_or(0, |(worth, _)| worth));
        } else if let Some(plan) = self.untried.pop() {
            self.judge(plan);
        }
        std::mem::take(&mut self.work) + 1
    }

    pub fn is_done(&self) -> bool {
        self.untried.is_empty()
    }

    pub fn best_command(&self, game: &GameState) -> Option<Command> {
        best_of(&self.verdicts)?.command(game, self.unit)
    }

    /// Puts the trial back, and plays a plan on it. Returns false if that is refused.
    fn play(&mut self, plan: Plan, sample: u64) -> bool {
        let trial = &mut self.trial;
        trial.restore(&self.before);
        trial.rng.seed(self.seed.wrapping_add(sample));
        self.work += trial.units.all.len() as u32 / 2;
        // If no trigger hears of a step, the walk itself changes nothing, and takes most of the ticks.
        if let Some((id, stop)) =
            self.unit.zip(plan.stop).filter(|_| !trial.setup.listeners.hear_crossings)
            && let Some(body) = trial.units.get_mut::<Body>(id)
        {
            trial.ground.teleport(id, body, stop);
        }
        let commander = Commander::Computer(self.team);
        if plan
            .command(trial, self.unit)
            .is_some_and(|command| obey(trial, commander, &command).is_err())
        {
            return false;
        }
        self.work += trial::play_out(trial, |_| {});
        for _ in 0..MAX_OFFERS {
            let answer = options::first_answer(trial);
            if plan == Plan::NOTHING
                || answer.is_none_or(|answer| obey(trial, commander, &answer).is_err())
            {
                break;
            }
            self.work += trial::play_out(trial, |_| {});
        }
        true
    }

    /// How the game stands after a plan, and where the unit then is. `None` if the plan is refused.
    fn worth_of(&mut self, plan: Plan) -> Option<(i64, Option<Hex>)> {
        let mut total = 0;
        let mut samples = 0;
        let mut end = None;
        while samples == 0 || (samples < SAMPLES && self.trial.has_met_chance) {
            if !self.play(plan, samples) {
                return None;
            }
            end = self.unit.and_then(|id| self.trial.units.living(id)).map(|unit| unit.body.cell);
            let outlook = self.appraiser.outlook(&mut self.trial);
            total += outlook.worth;
            self.work += outlook.work;
            samples += 1;
        }
        Some((total / samples as i64, end))
    }

    fn judge(&mut self, plan: Plan) {
        let Some((worth, end)) = self.worth_of(plan) else { return };
        let gain = worth - self.worth_of_nothing.unwrap_or(0);
        let mut score = gain - if matches!(plan.deed, Deed::Use { .. }) { ACTION_COST } else { 0 };
        if let Some((bearings, end)) = self.manner.bearings.as_ref().zip(end.or(plan.stop)) {
            let has_struck = matches!(plan.deed, Deed::Attack { .. });
            let has_achieved = has_struck || (plan.deed != Deed::Nothing && gain > ACTION_COST);
            let progress = bearings.progress(end);
            score += if has_achieved { progress.max(self.manner.best_progress) } else { progress };
            score += bearings.footing(&self.trial, end, has_struck);
        }
        let unit = self.unit.and_then(|id| self.trial.units.living(id));
        if let Some((goal, unit)) = self.manner.cut_off_goal.zip(unit)
            && routes::connects(&self.trial, &unit, goal)
        {
            score += WAY_OPENED;
        }
        if self.manner.carelessness > 0 {
            let mut dice = fastrand::Rng::with_seed(self.seed ^ self.untried.len() as u64);
            score += dice.i64(0..=self.manner.carelessness);
        }
        self.verdicts.push(Verdict { plan, score });
    }
}

/// Of equals, the one that was listed first.
pub(super) fn best_of(verdicts: &[Verdict]) -> Option<Plan> {
    verdicts.iter().rev().max_by_key(|verdict| verdict.score).map(|verdict| verdict.plan)
}
