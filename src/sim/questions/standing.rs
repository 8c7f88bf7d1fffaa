//! How the game stands: its teams, its turn, its counters and its objective.

use crate::hex::Hex;
use crate::level::{Level, Pace, Team};
use crate::logic::{CounterId, Rule, RuleId, Tag, TeamId, far_place};
use crate::rules::Rules;
use crate::sim::evaluate::{self, Evaluator};
use crate::sim::event::{Outcome, ViewEvent};
use crate::sim::ids::UnitId;
use crate::sim::simulation::Sim;
use crate::sim::state::{Context, Fog};
use crate::sim::systems::judge;
use crate::sim::turns::{flow, status};
use crate::sim::{obey, tick};
use crate::trigger::{Counter, Per, Selector};

/// The way out of a level that the game has come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exit<'a> {
    /// As the level spells it.
    pub file: &'a str,
    /// A door has no victory screen.
    pub is_door: bool,
}

impl Sim {
    pub(crate) fn rules(&self) -> &Rules {
        &self.game.setup.rules
    }

    /// The level with solid and blocking things painted in as terrain.
    pub(crate) fn passage(&self) -> &Level {
        &self.game.ground.passage
    }

    pub(crate) fn pace(&self) -> Pace {
        self.game.setup.pace
    }

    /// The lesser events of the last tick.
    pub(crate) fn view_events(&self) -> &[ViewEvent] {
        &self.view_events
    }

    pub(crate) fn has_hero(&self) -> bool {
        self.game.hero.is_some()
    }

    /// The hero, or else the player's first unit.
    pub(crate) fn leader(&self) -> Option<UnitId> {
        self.game.leader()
    }

    /// Whom a command that names no unit goes to. With a `turn_order`, that is whoever's turn it is.
    pub(crate) fn unit_in_command(&self) -> Option<UnitId> {
        obey::unit_in_command(&self.game)
    }

    /// The living, in the order of their ids.
    pub(crate) fn members(&self, team: TeamId) -> impl ExactSizeIterator<Item = UnitId> {
        self.game.units.members(team)
    }

    pub(crate) fn team(&self, team: TeamId) -> &Team {
        self.game.setup.teams.get(team)
    }

    pub(crate) fn teams(&self) -> impl Iterator<Item = TeamId> + use<> {
        self.game.setup.teams.all()
    }

    /// The name of a unit's team.
    pub fn team_of(&self, unit: UnitId) -> Option<&str> {
        self.game.units.actor(unit).map(|unit| self.team(unit.team).name.as_str())
    }

    pub(crate) fn human_teams(&self) -> impl Iterator<Item = TeamId> {
        self.game.setup.teams.humans()
    }

    pub(crate) fn are_foes(&self, a: TeamId, b: TeamId) -> bool {
        self.game.are_foes(a, b)
    }

    /// How many of the player's foes are alive.
    pub(crate) fn foes_left(&self) -> usize {
        self.game.foes_left()
    }

    pub(crate) fn fog_of(&self, team: TeamId) -> Option<&Fog> {
        self.game.fog_of(team)
    }

    /// In turns, the round, from 1.
    pub fn round(&self) -> Option<u32> {
        self.turn().map(|(round, _)| round)
    }

    /// The round, and whose turn it is. `None` in real time.
    pub(crate) fn turn(&self) -> Option<(u32, TeamId)> {
        self.game.turns.as_ref().map(|turns| (turns.round, turns.team))
    }

    /// The one unit whose turn it is, if it is not a whole team's.
    pub(crate) fn solo_unit(&self) -> Option<UnitId> {
        self.game.turns.as_ref()?.solo
    }

    /// With a `turn_order`, those who have yet to go in this round, and then the order of the next.
    pub(crate) fn turn_queue(&self) -> Option<[Vec<UnitId>; 2]> {
        self.game.setup.book.turn_order.as_ref()?;
        let everyone: Vec<UnitId> = self.game.units.tagged(Tag::Anyone).iter().copied().collect();
        Some([flow::queue(&self.game), flow::in_turn_order(&self.game, &everyone)])
    }

    /// In turns, the name of the human team that must give an order for anything to happen.
    pub fn awaited_team(&self) -> Option<&str> {
        self.waiting_for().map(|team| self.team(team).name.as_str())
    }

    pub(crate) fn waiting_for(&self) -> Option<TeamId> {
        status::waiting_team(&self.game).ok()
    }

    pub(crate) fn is_delegated(&self) -> bool {
        self.game.turns.as_ref().is_some_and(|turns| turns.is_delegated)
    }

    /// In steps, whether a unit is on a long walk.
    pub(crate) fn is_on_journey(&self) -> bool {
        self.game.turns.as_ref().is_some_and(|turns| turns.journey.is_some())
    }

    /// Whether a short `wait` or a row of speeches is playing out, which a player should get to watch.
    pub(crate) fn is_in_a_scene(&self) -> bool {
        status::is_in_a_scene(&self.game)
    }

    pub(crate) fn has_shots(&self) -> bool {
        !self.game.shots.is_empty()
    }

    /// Whether time stands still until an offer is answered or a door is gone through.
    pub(crate) fn is_halted(&self) -> bool {
        tick::is_halted(&self.game)
    }

    /// Whether the game is decided, and its last blow has played out.
    pub(crate) fn is_over(&self) -> bool {
        self.outcome().is_some() && self.game.is_quiet()
    }

    /// Whether a timer or a `wait` has yet to run out.
    pub(crate) fn awaits_a_timer(&self) -> bool {
        let story = &self.game.story;
        !(story.clock_timers.is_empty()
            && story.round_timers.is_empty()
            && self.game.schedule.waits.is_empty())
    }

    /// Whether ticks change anything while the game waits for an order.
    pub(crate) fn is_timed_by_clock(&self) -> bool {
        self.game.is_timed_by_clock()
            || self.game.setup.listeners.hear(crate::sim::state::Signal::EachTick)
    }

    /// Whether anything could come of letting a turn go by. In most puzzles nothing can.
    pub(crate) fn is_worth_passing(&self) -> bool {
        let setup = &self.game.setup;
        setup.rules.kinds().len() > 1 || setup.level.units.len() > 1 || setup.has_delayed_effects
    }

    pub(crate) fn is_won_by_last_foe(&self) -> bool {
        judge::is_won_by_last_foe(&self.game)
    }

    /// After a victory or at a door, where the game goes on.
    pub(crate) fn exit(&self) -> Option<Exit<'_>> {
        let verdict = &self.game.verdict;
        if let Some(door) = &verdict.door {
            return Some(Exit { file: &door.file, is_door: true });
        }
        let file = verdict.go_to.as_deref().unwrap_or(&self.level().story().next);
        (verdict.outcome == Some(Outcome::Victory) && !file.is_empty())
            .then_some(Exit { file, is_door: false })
    }

    /// The value of a counter. For one that each team has, it is the player's.
    pub fn counter(&self, name: &str) -> Option<i64> {
        let id = self.game.setup.book.vocabulary.counter(name)?;
        let counter = self.game.setup.book.vocabulary.shared_counter(id)?;
        Some(self.game.story.counter(id, (counter.per == Per::Team).then_some(TeamId::PLAYER)))
    }

    /// Each counter of the game's or of a team's with its value, those of the rules first.
    pub(crate) fn counters(&self, team: TeamId) -> impl Iterator<Item = (&Counter, i64)> {
        let counters = self.game.setup.book.vocabulary.shared_counters.iter().enumerate();
        counters.map(move |(index, counter)| {
            (
                counter,
                self.game
                    .story
                    .counter(CounterId(index), (counter.per == Per::Team).then_some(team)),
            )
        })
    }

    /// Whether a rule of the level's, or of a piece that is in it now, speaks of a counter.
    pub(crate) fn uses_counter(&self, name: &str) -> bool {
        let book = &self.game.setup.book;
        let Some(id) = book.vocabulary.counter(name) else { return false };
        let mut users = book.rules.iter().filter(|rule| rule.mentions.counters.contains(&id));
        users.any(|rule| rule.owner.is_none_or(|kind| self.game.count_tagged(Tag::Kind(kind)) > 0))
    }

    /// With the values that it shows filled in. Empty if there is none.
    pub(crate) fn objective(&self, team: TeamId) -> String {
        let story = &self.game.story;
        Evaluator::without_dice(&self.game, Context { team: Some(team), ..story.objective_context })
            .text(&story.objective)
    }

    /// Each place that the player is pointed to, with its label.
    pub(crate) fn pointers(&self) -> Vec<(Vec<Hex>, &str)> {
        let mut pointers = Vec::new();
        for pointer in &self.game.story.pointers {
            let cells = Evaluator::without_dice(&self.game, pointer.context).cells(&pointer.place);
            pointers.push((cells, pointer.label.as_str()));
        }
        pointers
    }

    pub(crate) fn warned_cells(&self) -> Vec<Hex> {
        evaluate::warned_cells(&self.game)
    }

    /// The cells that a PLACE stands for now, with `this` and `it` as some unit or thing.
    pub(crate) fn cells_of(&self, place: &Selector, this: Option<UnitId>) -> Vec<Hex> {
        let Ok(place) = far_place(&self.game.setup.book.vocabulary, place) else {
            return Vec::new();
        };
        let this = this.and_then(|id| self.game.piece(id));
        Evaluator::without_dice(&self.game, Context { this, it: this, ..Context::default() })
            .cells(&place)
    }

    /// A trigger or an action by the number that a [`ViewEvent`] gives, with the name of its owner.
    pub(crate) fn rule(&self, id: RuleId) -> Option<(&Rule, Option<&str>)> {
        let rule = self.game.setup.book.rules.get(id)?;
        Some((rule, rule.owner.map(|owner| self.rules().data().name_of(owner))))
    }
}
