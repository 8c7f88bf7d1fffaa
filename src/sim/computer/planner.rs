//! Spreads the computer's thinking over ticks, so that no frame waits for it.

use super::choices::answer_own_offer;
use super::deliberation::Deliberation;
use super::foresight::Foresight;
use super::orders::{buy, carry_out, give, next_thinker};
use super::senses::skill_of;
use super::style::style_of;
use super::thought::{self, Thought, think_about_actions};
use crate::logic::{Tag, TeamId};
use crate::rules::KindId;
use crate::sim::command::Command;
use crate::sim::ids::UnitId;
use crate::sim::state::{GameState, Thinker};
use crate::sim::tick;
use crate::sim::turns::flow;

/// The work that one tick may do, in ticks of trials. In turns the game waits meanwhile.
const WORK_PER_TICK_IN_TURNS: u32 = 2500;
const WORK_PER_TICK_IN_REAL_TIME: u32 = 150;
/// In real time, one unit or team starts to think about its actions once in this many ticks.
const THINK_EVERY_TICKS: u32 = 4;
/// And none does so more often than once in this many.
const LEAST_TICKS_BETWEEN_THOUGHTS: u32 = 32;

/// What the computer is in the middle of thinking. It is no part of the game's state.
#[derive(Clone, Default)]
pub(in crate::sim) struct Planner {
    deliberation: Option<Box<Deliberation>>,
    /// It follows a deliberation that is done, which is kept meanwhile.
    foresight: Option<Box<Foresight>>,
}

/// What has come of a little thinking.
enum Step {
    Worked(u32),
    Decided(Option<Command>),
}

impl Planner {
    /// Thinks for one tick. Returns whether the game has to wait for more of that.
    pub fn think(&mut self, game: &mut GameState) -> bool {
        answer_own_offer(game);
        if game.verdict.outcome.is_some() || tick::is_halted(game) {
            return false;
        }
        if game.turns.is_some() {
            return self.think_in_turns(game);
        }
        self.think_in_real_time(game);
        false
    }

    fn think_in_turns(&mut self, game: &mut GameState) -> bool {
        let mut work = 0;
        while let Some((team, thinker)) = next_thinker(game) {
            if work >= WORK_PER_TICK_IN_TURNS {
                return true;
            }
            if self.deliberation.is_none() {
                work += thought::WORK_TO_BEGIN;
            }
            match self.think_a_little(game, team, thinker) {
                Step::Worked(more) => work += more,
                Step::Decided(command) => {
                    *self = Self::default();
                    if carry_out(game, team, thinker, command) {
                        return false;
                    }
                }
            }
        }
        false
    }

    /// A thinker lists its plans, tries each, and on `hard` plays the best few on through the replies.
    fn think_a_little(&mut self, game: &mut GameState, team: TeamId, thinker: Thinker) -> Step {
        if let Some(foresight) = &mut self.foresight {
            if foresight.is_done() {
                return Step::Decided(foresight.best_command(game));
            }
            return Step::Worked(foresight.advance());
        }
        let style = style_of(skill_of(game, team));
        let Some(deliberation) = &mut self.deliberation else {
            return match thought::begin(game, team, thinker, &style) {
                Thought::Decided(command) => Step::Decided(command),
                Thought::NeedsTrials(deliberation) => {
                    self.deliberation = Some(deliberation);
                    Step::Worked(0)
                }
            };
        };
        if !deliberation.is_done() {
            return Step::Worked(deliberation.advance());
        }
        self.foresight = Foresight::new(game, deliberation, &style).map(Box::new);
        match self.foresight {
            Some(_) => Step::Worked(thought::WORK_TO_BEGIN),
            None => Step::Decided(deliberation.best_command(game)),
        }
    }

    fn think_in_real_time(&mut self, game: &mut GameState) {
        if self.deliberation.is_none()
            && let Some((team, unit)) = real_time_thinker(game)
        {
            match think_about_actions(game, team, unit) {
                Thought::NeedsTrials(deliberation) => self.deliberation = Some(deliberation),
                Thought::Decided(_) if unit.is_none() => drop(buy(game, team)),
                Thought::Decided(_) => {}
            }
        }
        let Some(mut deliberation) = self.deliberation.take() else { return };
        let mut work = 0;
        while work < WORK_PER_TICK_IN_REAL_TIME && !deliberation.is_done() {
            work += deliberation.advance();
        }
        if !deliberation.is_done() {
            self.deliberation = Some(deliberation);
            return;
        }
        let command = deliberation.best_command(game);
        if !give(game, deliberation.team, command) && deliberation.unit.is_none() {
            buy(game, deliberation.team);
        }
    }
}

/// The computer's teams and units that have actions take it in turns to think about them.
fn real_time_thinker(game: &GameState) -> Option<(TeamId, Option<UnitId>)> {
    if !game.ticks.is_multiple_of(THINK_EVERY_TICKS) {
        return None;
    }
    let teams = game
        .setup
        .teams
        .all()
        .filter(|&team| !game.is_human(team) && flow::has_choices_of_its_own(game, team));
    let mut thinkers: Vec<(TeamId, Option<UnitId>)> = teams.map(|team| (team, None)).collect();
    for &kind in &game.setup.kinds_with_actions {
        let units = game.units.tagged(Tag::Kind(KindId::Unit(kind)));
        for team in game.setup.teams.all().filter(|&team| !game.is_human(team)) {
            thinkers.extend(
                units.intersection(game.units.tagged(Tag::Team(team))).map(|&id| (team, Some(id))),
            );
        }
    }
    let turn_count = (thinkers.len() as u32).max(LEAST_TICKS_BETWEEN_THOUGHTS / THINK_EVERY_TICKS);
    thinkers.get((game.ticks / THINK_EVERY_TICKS % turn_count) as usize).copied()
}
