//! What orders could be given, and what would come of them.

use crate::hex::{Hex, HexSet};
use crate::level::{Cell, Mover};
use crate::logic::{RuleId, TeamId};
use crate::nav::{Path, PathError, Pathfinder};
use crate::sim::abilities::{self, Attempt};
use crate::sim::command::Command;
use crate::sim::ids::UnitId;
use crate::sim::obey::{self, Commander};
use crate::sim::preview::{self, Preview};
use crate::sim::refusal::Refusal;
use crate::sim::simulation::Sim;
use crate::sim::state::{Mobility, Orders, SearchCost};
use crate::sim::turns::reach::{self, Reach};
use crate::sim::turns::threats::{self, ThreatQuestion};
use crate::sim::turns::{journey, moves};
use crate::sim::{aim, allowance, changes, routes, shop, touch, usage};

/// The most cells from which one target is shown to be in reach.
const MAX_STRIKE_CELLS: usize = 64;
/// The most stops from which an action's targets are worked out.
const MAX_STOPS: usize = 200;

impl Sim {
    /// The path that [`Command::Go`] would take. In mid-step it starts at the cell ahead, or
    /// at the one behind if turning back is cheaper.
    pub fn route_to(&mut self, goal: Hex) -> Result<Path, PathError> {
        let me =
            self.game.leader().and_then(|id| self.game.units.actor(id)).ok_or(PathError::NoPath)?;
        routes::best_way(&self.game, &me, goal, &mut SearchCost::default())
    }

    /// The same for the pointer, which must not hold up a frame: `None` until it has been asked often
    /// enough to finish.
    pub(crate) fn preview_route(&self, id: UnitId, goal: Hex) -> Option<Result<Path, PathError>> {
        match self.game.units.actor(id) {
            Some(me) => routes::preview(&self.game, &me, goal),
            None => Some(Err(PathError::NoPath)),
        }
    }

    /// In steps, the cells that a far click would walk through, last first.
    pub(crate) fn journey_to(&self, id: UnitId, goal: Hex) -> Result<Vec<Hex>, PathError> {
        journey::route(&self.game, &self.game.units.actor(id).ok_or(PathError::NoPath)?, goal)
    }

    /// Lends out a mover's pathfinder, to show its last search.
    pub(crate) fn with_finder<T>(&self, mover: Mover, task: impl FnOnce(&Pathfinder) -> T) -> T {
        self.game
            .searches
            .with_finder(&self.game.ground, Mobility::plain(mover), |finder, _| task(finder))
    }

    /// The cells that a unit has yet to enter on a human's order, last first.
    pub(crate) fn route(&self, id: UnitId) -> Vec<Hex> {
        let orders = self.game.units.get::<Orders>(id).filter(|orders| !orders.is_own_idea);
        orders.map(|orders| orders.route.clone()).unwrap_or_default()
    }

    /// Whether a way leads from a unit to a cell, whatever fog hides.
    pub(crate) fn can_get_to(&self, id: UnitId, cell: Hex) -> bool {
        self.game.units.actor(id).is_some_and(|me| routes::connects(&self.game, &me, cell))
    }

    /// Tells what a step into each cell costs a unit, if it can be made.
    pub(crate) fn step_costs(&self, id: UnitId) -> Option<impl Fn(Hex) -> Option<u8>> {
        let mobility = self.game.units.actor(id)?.body.mobility;
        Some(move |cell: Hex| self.game.ground.step_cost(cell, mobility))
    }

    /// Where a unit could go with the points that it has left, if no trigger stopped it.
    pub(crate) fn reach_of(&self, id: UnitId) -> Reach {
        self.game.units.actor(id).map_or_else(Reach::default, |me| reach::of(&self.game, &me))
    }

    /// The same, less the cells that a trigger would halt it short of.
    pub(crate) fn lit_range(&self, id: UnitId) -> Reach {
        self.game
            .units
            .actor(id)
            .map_or_else(Reach::default, |me| preview::lit_range(&self.game, &me))
    }

    pub(crate) fn full_move_points(&self, id: UnitId) -> u32 {
        allowance::full_move_points(&self.game, id)
    }

    /// Whether a team may order an attack on a unit or a thing.
    pub(crate) fn may_target(&self, team: TeamId, id: UnitId) -> bool {
        aim::foe_or_thing(&self.game, team, id).is_some()
    }

    /// Whether one piece's walking up to another could set off a trigger.
    pub(crate) fn heeds_touch(&self, toucher: UnitId, touched: UnitId) -> bool {
        touch::is_heeded(&self.game, toucher, touched)
    }

    /// Whether a click on a cell would use one of a unit's `on_click` actions, or why it would not.
    pub(crate) fn click_action(&self, id: UnitId, cell: Hex) -> Option<Result<RuleId, Refusal>> {
        Some(abilities::on_click(&self.game, id, cell)?.map(|attempt| attempt.rule))
    }

    /// The stops from which a unit could hit a target, cheapest first.
    pub(crate) fn strike_cells(
        &self,
        id: UnitId,
        reach: &Reach,
        target: UnitId,
        slot: Option<u8>,
    ) -> Vec<Hex> {
        let game = &self.game;
        let Some(me) = game.units.actor(id) else { return Vec::new() };
        let Some(target) = aim::target_of_order(game, &me, target) else { return Vec::new() };
        let can_hit = |&cell: &Hex| aim::opening(game, &me, cell, &target, slot).is_ok();
        moves::stops_to_act_from(game, &me, reach).filter(can_hit).take(MAX_STRIKE_CELLS).collect()
    }

    /// The cells that a unit's action or attack can be aimed at, each with the cheapest stop to use it
    /// from. An empty cell counts only from where the unit stands.
    pub(crate) fn targets_of(&self, id: UnitId, rule: RuleId, reach: &Reach) -> Vec<(Hex, Hex)> {
        let game = &self.game;
        let Some(me) = game.units.actor(id) else { return Vec::new() };
        let range = aim::range_cells(game.setup.kind(me.kind)) + 1;
        let mut seen = HexSet::default();
        let mut targets = Vec::new();
        let others = moves::stops_to_act_from(game, &me, reach).skip(1).take(MAX_STOPS);
        for stop in std::iter::once(me.body.cell).chain(others) {
            let is_occupied = |cell: Hex| {
                let is_shown = game.fog_of(me.team).is_none_or(|fog| fog.shows(cell));
                is_shown && game.pieces_on(cell).any(|piece| piece.id != id)
            };
            let is_new =
                |cell: &Hex| !seen.contains(cell) && (stop == me.body.cell || is_occupied(*cell));
            let cells: Vec<Hex> = if game.setup.book.rules[rule].attack_slot().is_some() {
                let near = stop.within(range).skip(1).filter(is_new);
                near.filter(|&cell| usage::check(game, &me, rule, stop, Some(cell)).is_ok())
                    .collect()
            } else {
                abilities::targets(game, &usage::attempt_from(game, &me, rule, stop))
                    .into_iter()
                    .filter(is_new)
                    .collect()
            };
            seen.extend(&cells);
            targets.extend(cells.into_iter().map(|cell| (cell, stop)));
        }
        targets
    }

    pub(crate) fn targets_of_team_action(&self, team: TeamId, rule: RuleId) -> Vec<Hex> {
        abilities::targets(&self.game, &Attempt::by_team(rule, team))
    }

    /// Plays a human's command out on a copy, triggers and all. `center` is where it happens.
    pub(crate) fn preview(
        &self,
        team: TeamId,
        center: Hex,
        command: &Command,
    ) -> Result<Preview, Refusal> {
        if self.game.turns.is_some() && self.game.story.offer.is_none() {
            obey::commanding_team(&self.game, Commander::Human)?;
        }
        preview::preview(&self.game, team, center, command)
    }

    /// The cells that the foes in a team's sight could strike in their next turn.
    pub(crate) fn threats(&self, question: ThreatQuestion) -> HexSet {
        threats::threatened_cells(&self.game, question)
    }

    pub(crate) fn may_build(&self, name: &str, cell: Hex) -> Result<(), Refusal> {
        let team = obey::commanding_team(&self.game, Commander::Human)?;
        shop::check(&self.game, team, shop::kind_for_sale(&self.game, team, name)?, cell)
    }

    pub(crate) fn may_paint(&self, cell: Hex, terrain: Cell) -> bool {
        changes::may_paint(&self.game, cell, terrain)
    }

    /// Whose move [`Command::TakeBack`] would undo, in a level with no `undo`.
    pub(crate) fn last_mover(&self) -> Option<UnitId> {
        moves::move_to_take_back(&self.game).map(|made| made.unit)
    }

    pub(crate) fn can_take_back(&self) -> bool {
        if self.level().story().can_undo {
            return !self.undo_points.is_empty();
        }
        self.waiting_for().is_some() && self.last_mover().is_some()
    }
}
