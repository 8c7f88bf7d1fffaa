//! What a click would do, in full. The preview under the pointer and the click itself both come from here.

use super::aim::Aim;
use super::dark;
use super::options::Options;
use super::selection::{Armed, Selection};
use crate::hex::Hex;
use crate::level::Pace;
use crate::nav::PathError;
use crate::sim::{Command, Preview, Refusal, UnitId};
use crate::sorting::Sorting;
use crate::view::{Light, Sight};

/// The most ways to attack that are tried, in search of one that spares the player's own side.
const MAX_TRIES: usize = 24;

#[derive(Debug)]
pub(super) struct Plan {
    pub aim: Aim,
    /// `None` if the click gives no order.
    pub command: Option<Command>,
    pub refusal: Option<Refusal>,
    /// The cells that the unit will enter, in order.
    pub path: Vec<Hex>,
    /// In turns, the move points that they cost.
    pub cost: Option<u32>,
    /// Whether a trigger will stop the unit short of where it is sent.
    pub is_halted: bool,
    /// Whether the search for the path is still going on.
    pub is_pending: bool,
    pub preview: Preview,
    /// Those of the player's own side that it would hurt, apart from the unit that acts.
    pub friends_hurt: Vec<UnitId>,
}

pub(super) struct Planner<'a> {
    pub sight: Sight<'a>,
    pub selection: &'a Selection,
    pub options: &'a Options,
}

impl Planner<'_> {
    pub fn plan(&self, aim: Aim) -> Plan {
        match (aim, &self.selection.armed, self.selection.first()) {
            (Aim::Armed(cell), Some(armed), _) => self.use_armed(armed, cell),
            (Aim::Go(cell), _, Some(id)) => self.go(id, cell),
            (Aim::Attack(target, cell), _, Some(id)) => self.attack(id, target, cell),
            _ => Plan::idle(aim),
        }
    }

    /// Plays an order out on a copy of the game.
    pub fn try_out(&self, aim: Aim, command: Command) -> Plan {
        let sim = self.sight.sim;
        let mut plan = Plan::idle(aim);
        match sim.preview(self.sight.team, aim.cell(), &command) {
            Ok(preview) => plan.preview = preview,
            Err(refusal) => plan.refusal = Some(refusal),
        }
        plan.path.clone_from(&plan.preview.walk);
        plan.cost = plan.path.last().and_then(|&stop| self.options.reach.cost(stop));
        for forecast in &plan.preview.pieces {
            let is_friend = forecast.team.is_some_and(|team| !sim.are_foes(self.sight.team, team));
            let is_actor = Some(forecast.piece) == self.selection.first();
            if is_friend && !is_actor && forecast.health < forecast.health_before {
                plan.friends_hurt.push(forecast.piece);
            }
        }
        plan.command = Some(command);
        plan
    }

    fn use_armed(&self, armed: &Armed, cell: Hex) -> Plan {
        let aim = Aim::Armed(cell);
        let target = Some(cell);
        match armed.clone() {
            Armed::Ability { unit, name, .. } => {
                let from = self.options.aims.get(&cell).copied().flatten();
                self.try_out(aim, Command::Use { unit, name, target, from })
            }
            Armed::Choice { name, .. } => self.try_out(aim, Command::Choose { name, target }),
            Armed::Building(kind) => Plan {
                refusal: self.sight.sim.may_build(&kind, cell).err(),
                command: Some(Command::Build { kind, at: cell }),
                ..Plan::idle(aim)
            },
            Armed::Touch => match self.selection.first() {
                Some(id) if self.options.aims.contains_key(&cell) => {
                    Plan { aim, ..self.go(id, cell) }
                }
                _ => Plan::refused(aim, Refusal::WrongTarget),
            },
        }
    }

    fn go(&self, id: UnitId, clicked: Hex) -> Plan {
        let sim = self.sight.sim;
        let aim = Aim::Go(clicked);
        let mut to = clicked;
        if self.sight.light(clicked) == Light::Unseen && sim.pace() != Pace::Turns {
            let Some(leg) = dark::next_leg(self.sight, id, clicked) else {
                return Plan::refused(aim, PathError::NoPath.into());
            };
            to = leg;
        }
        let command = Command::Send { units: self.selection.units.clone(), to };
        let is_far = sim.unit(id).is_some_and(|unit| unit.cell().distance(to) > 1);
        let has_click_action = matches!(sim.click_action(id, to), Some(Ok(_)));
        let path = match sim.pace() {
            Pace::RealTime if !has_click_action => {
                let path = sim.preview_route(id, to);
                path.map(|found| found.map(|path| path.cells[1..].to_vec()))
            }
            Pace::Steps if is_far && !has_click_action => {
                Some(sim.journey_to(id, to).map(|cells| cells.into_iter().rev().collect()))
            }
            _ => {
                let mut plan = self.try_out(aim, command);
                let is_free = self.sight.thing_at(to).is_none() && sim.unit_at(to).is_none();
                plan.is_halted = is_free && plan.path.last().is_some_and(|&stop| stop != to);
                return plan;
            }
        };
        let mut plan = Plan { command: Some(command), ..Plan::idle(aim) };
        match path {
            Some(Ok(cells)) => plan.path = cells,
            Some(Err(error)) => plan.refusal = Some(error.into()),
            None => plan.is_pending = true,
        }
        plan
    }

    /// In turns, the first way to do it that hurts none of the player's own, or else the first of all.
    fn attack(&self, id: UnitId, target: UnitId, cell: Hex) -> Plan {
        let aim = Aim::Attack(target, cell);
        let fight = |slot: Option<u8>, from: Option<Hex>| Command::Fight {
            units: self.selection.units.clone(),
            target,
            slot,
            from,
        };
        if self.sight.sim.turn().is_none() {
            return Plan { command: Some(fight(None, None)), ..Plan::idle(aim) };
        }
        let mut fallback: Option<Plan> = None;
        for (slot, from) in self.ways_to_attack(id, target, cell).into_iter().take(MAX_TRIES) {
            let mut plan = self.try_out(aim, fight(Some(slot), Some(from)));
            plan.is_halted = plan.path.last().is_some_and(|&stop| stop != from);
            if plan.refusal.is_none() && plan.friends_hurt.is_empty() {
                return plan;
            }
            if fallback.as_ref().is_none_or(|first| first.refusal.is_some()) {
                fallback = Some(plan);
            }
        }
        fallback.unwrap_or_else(|| self.approach(id, aim))
    }

    /// In steps, a click on a foe that is out of reach walks toward it.
    fn approach(&self, id: UnitId, aim: Aim) -> Plan {
        let sim = self.sight.sim;
        let is_far = sim.unit(id).is_some_and(|unit| unit.cell().distance(aim.cell()) > 1);
        if sim.pace() == Pace::Steps && is_far {
            return Plan { aim, ..self.go(id, aim.cell()) };
        }
        Plan::refused(aim, Refusal::CannotHit)
    }

    /// Each attack with each cell to make it from, likeliest first.
    fn ways_to_attack(&self, id: UnitId, target: UnitId, cell: Hex) -> Vec<(u8, Hex)> {
        let sim = self.sight.sim;
        let Some(unit) = sim.unit(id) else { return Vec::new() };
        let reach = &self.options.reach;
        let mut ways = Vec::new();
        for slot in 0..unit.data.attacks.len() as u8 {
            let cells = sim.strike_cells(id, reach, target, Some(slot));
            ways.extend(cells.into_iter().map(|from| (slot, from)));
        }
        // It stays where it is if it can. Otherwise it comes from the side that the pointer came from.
        let stance = self.selection.stance.filter(|stance| stance.distance(cell) == 1);
        ways.sort_on(|&(slot, from)| {
            (from != unit.cell(), Some(from) != stance, reach.cost(from), slot)
        });
        ways
    }
}

impl Plan {
    fn idle(aim: Aim) -> Self {
        Self {
            aim,
            command: None,
            refusal: None,
            path: Vec::new(),
            cost: None,
            is_halted: false,
            is_pending: false,
            preview: Preview::default(),
            friends_hurt: Vec::new(),
        }
    }

    fn refused(aim: Aim, refusal: Refusal) -> Self {
        Self { refusal: Some(refusal), ..Self::idle(aim) }
    }
}
