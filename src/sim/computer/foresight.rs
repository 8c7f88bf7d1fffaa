//! On `hard`, a unit plays each of its best few plans on to its next turn before it chooses. In that
//! copy of the game its allies and its foes all play as the computer does on `normal`.

use std::cmp::Reverse;

use super::appraisal::Appraiser;
use super::deliberation::{Deliberation, Verdict, best_of};
use super::options::{self, Deed, Plan};
use super::orders::{buy, carry_out, give, next_thinker};
use super::style::{Style, style_of};
use super::thought::{self, Thought};
use crate::level::Skill;
use crate::logic::TeamId;
use crate::sim::command::Command;
use crate::sim::ids::UnitId;
use crate::sim::state::{GameState, Mode, Snapshot, Thinker};
use crate::sim::trial;
use crate::sim::turns::{flow, status};
use crate::sorting::Sorting;

/// Only this many of the nearest units take part, since each of them has to think.
const MAX_UNITS: usize = 12;
/// The same attack or action is tried from no more cells than this, to leave room for another.
const MAX_PLANS_PER_DEED: usize = 2;
/// One line of play may be luck, so this much of a plan's first score still counts.
const FIRST_SCORE_PERCENT: i64 = 50;
/// A line of play is judged as it stands after this much work, in ticks of trials.
const MAX_WORK_PER_PLAN: u32 = 30_000;
/// What it costs to give an order, or to put the trial back.
const WORK_PER_ORDER: u32 = 10;

/// A plan that is being played on.
#[derive(Clone, Default)]
struct Line {
    work: u32,
    /// Of whoever is thinking in the trial.
    deliberation: Option<Box<Deliberation>>,
}

#[derive(Clone)]
pub(super) struct Foresight {
    thinker: Thinker,
    round: u32,
    appraiser: Appraiser,
    trial: GameState,
    before: Snapshot,
    /// Those before `played` have their final scores.
    verdicts: Vec<Verdict>,
    played: usize,
    line: Option<Line>,
}

impl Foresight {
    /// Goes on from a deliberation that is done. `None` if there is nothing to foresee.
    pub fn new(game: &GameState, done: &Deliberation, style: &Style) -> Option<Self> {
        if !done.manner.looks_at_replies {
            return None;
        }
        let verdicts = shortlist(&done.verdicts, style.plans_foreseen);
        if verdicts.len() < 2 {
            return None;
        }
        let me = game.units.living(done.unit?)?;
        let turns = game.turns.as_ref()?;

        let mut units = trial::units_near(game, me.team, me.body.cell, MAX_UNITS);
        let plans: Vec<Plan> = verdicts.iter().map(|verdict| verdict.plan).collect();
        options::add_targets(game, &mut units, &plans);
        let is_foe = |id: &UnitId| {
            game.units.living(*id).is_some_and(|unit| game.are_foes(me.team, unit.team))
        };
        if !units.iter().any(is_foe) {
            return None;
        }

        let mut trial = trial::imagine(game, me.team, &units, Mode::Guess);
        trial.rng.seed(done.seed);
        let mut thinkers = turns.thinkers.clone();
        thinkers.retain(|thinker| thinker.unit.is_none_or(|id| units.contains(&id)));
        trial.turns.as_mut()?.thinkers = thinkers;
        Some(Self {
            thinker: *turns.thinkers.front()?,
            round: turns.round,
            appraiser: done.appraiser.clone(),
            before: trial.snapshot(),
            trial,
            verdicts,
            played: 0,
            line: None,
        })
    }

    pub fn is_done(&self) -> bool {
        self.played == self.verdicts.len()
    }

    pub fn best_command(&self, game: &GameState) -> Option<Command> {
        best_of(&self.verdicts)?.command(game, self.thinker.unit)
    }

    /// Does a little more. Returns the work that it took.
    pub fn advance(&mut self) -> u32 {
        let Some(mut line) = self.line.take() else { return self.begin_line() };
        if line.work >= MAX_WORK_PER_PLAN || self.has_come_round() {
            return self.judge_line();
        }
        let work = play_on(&mut self.trial, &mut line.deliberation);
        line.work += work;
        self.line = Some(line);
        work
    }

    fn begin_line(&mut self) -> u32 {
        self.trial.restore(&self.before);
        let command = self.verdicts[self.played].plan.command(&self.trial, self.thinker.unit);
        carry_out(&mut self.trial, self.appraiser.team, self.thinker, command);
        self.line = Some(Line::default());
        WORK_PER_ORDER
    }

    fn judge_line(&mut self) -> u32 {
        let outlook = self.appraiser.outlook(&mut self.trial);
        let verdict = &mut self.verdicts[self.played];
        verdict.score = outlook.worth + verdict.score * FIRST_SCORE_PERCENT / 100;
        self.played += 1;
        outlook.work
    }

    /// Whether the trial is over, or is back at the unit's own turn.
    fn has_come_round(&self) -> bool {
        let trial = &self.trial;
        let Some(turns) = &trial.turns else { return true };
        if trial.verdict.outcome.is_some() || trial.verdict.door.is_some() {
            return true;
        }
        let is_own_turn = if flow::goes_by_units(trial) {
            turns.solo == self.thinker.unit
        } else {
            turns.team >= self.appraiser.team
        };
        // A unit that has fallen has no more turns.
        let is_past = turns.round > self.round + 1;
        is_past || (turns.round > self.round && is_own_turn && status::is_settled(trial))
    }
}

/// The best plans that are not much alike, best first.
fn shortlist(verdicts: &[Verdict], most: usize) -> Vec<Verdict> {
    let mut ranked = verdicts.to_vec();
    ranked.sort_on(|verdict| Reverse(verdict.score));
    let mut kept: Vec<Verdict> = Vec::new();
    for verdict in ranked {
        let deed = verdict.plan.deed;
        let alike = kept.iter().filter(|other| other.plan.deed == deed).count();
        if kept.len() < most && (deed == Deed::Nothing || alike < MAX_PLANS_PER_DEED) {
            kept.push(verdict);
        }
    }
    kept
}

/// Does the next small thing that a trial waits for. Returns the work that it took, which is never 0.
fn play_on(trial: &mut GameState, thinking: &mut Option<Box<Deliberation>>) -> u32 {
    if let Some(offer) = &trial.story.offer {
        let team = offer.context.team.unwrap_or(TeamId::PLAYER);
        let answer = options::first_answer(trial);
        if !give(trial, team, answer) {
            trial.story.offer = None;
        }
        return WORK_PER_ORDER;
    }
    if let Ok(human) = status::waiting_team(trial) {
        if !buy(trial, human) {
            flow::delegate(trial);
        }
        return WORK_PER_ORDER;
    }
    let Some((team, thinker)) = next_thinker(trial) else {
        let work = trial::play_out(trial, |_| {});
        flow::advance(trial);
        return work + 1;
    };
    let Some(deliberation) = thinking else {
        match thought::begin(trial, team, thinker, &style_of(Skill::Normal)) {
            Thought::NeedsTrials(deliberation) => *thinking = Some(deliberation),
            Thought::Decided(command) => drop(carry_out(trial, team, thinker, command)),
        }
        return thought::WORK_TO_BEGIN;
    };
    if !deliberation.is_done() {
        return deliberation.advance();
    }
    let command = deliberation.best_command(trial);
    *thinking = None;
    carry_out(trial, team, thinker, command);
    WORK_PER_ORDER
}
