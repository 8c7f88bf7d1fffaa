//! Checks a command, and turns it into orders or effects.

use super::command::{Command, Refusal};
use super::components::{Goal, Move, Order, Orders, UnitId};
use super::event::{Event, Outcome};
use super::roster::Actor;
use super::{Sim, effects, reload, routes, shop, turns};
use crate::hex::Hex;
use crate::nav::PathError;

/// How long a press waits for the hero to be free.
const BUFFER_TICKS: u32 = 12;

impl Sim {
    /// Carries out a command at once, between ticks, and records it. One that cannot be carried out
    /// changes nothing: [`Sim::try_apply`] says why.
    pub fn apply(&mut self, command: Command) {
        let goal = if let Command::Go(cell) = command { Some(cell) } else { None };
        if let (Err(Refusal::Path(reason)), Some(goal)) = (self.try_apply(command), goal) {
            self.reports.events.extend(goal.in_range().then_some(Event::Unreachable(goal, reason)));
        }
    }

    /// Like [`Sim::apply`], with the reason if the command is refused.
    ///
    /// ```
    /// use hexisle::formats::{builtin_level, builtin_rules};
    /// use hexisle::sim::{Command, Refusal, Sim};
    ///
    /// let mut sim = Sim::new(&builtin_level(), &builtin_rules(), 1);
    /// assert_eq!(sim.try_apply(Command::Engage(sim.hero().id())), Err(Refusal::NoTarget));
    /// ```
    pub fn try_apply(&mut self, mut command: Command) -> Result<(), Refusal> {
        if let Command::Paint { cells, .. } = &mut command {
            // No level or replay file can name such a cell.
            cells.retain(|cell| cell.in_range());
        }
        self.carry_out(&command)?;
        effects::apply(self);
        self.settle();
        if self.is_recorded {
            self.recording.note_command(command);
            if self.edition.hashes_everything() {
                self.recording.final_hash = self.hash();
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, command: &Command) -> Result<(), Refusal> {
        let lead = Vec::from_iter(self.lead());
        match *command {
            Command::Go(to) => self.send(&lead, to),
            Command::Send { ref units, to } => self.send(units, to),
            Command::Engage(target) => self.fight(&lead, target, None, None),
            Command::Fight { ref units, target, slot, from } => {
                self.fight(units, target, slot, from)
            }
            Command::Steer { x, y } => self.steer(&lead, x.signum(), y.signum()),
            Command::Attack { slot, aim_degrees } => {
                self.press(&lead, Move::Attack(slot.into()), aim_degrees)
            }
            Command::Dodge { aim_degrees } => self.press(&lead, Move::Dodge, aim_degrees),
            Command::Paint { ref cells, ref terrain } => {
                let id = |name| self.level().terrain_named(name).ok_or(Refusal::UnknownTerrain);
                let terrain = terrain.as_deref().map(id).transpose()?;
                self.effects.push(effects::Effect::Paint(cells.clone(), terrain));
                Ok(())
            }
            Command::Build { ref kind, at } => shop::buy(self, kind, at),
            Command::EndTurn => turns::end(self),
            Command::Delegate => turns::delegate(self),
            Command::TakeBack => turns::take_back(self),
            Command::SetRules(ref rules) => {
                reload::revise(self, None, rules);
                Ok(())
            }
            Command::Revise(ref level) => {
                reload::revise(self, Some(level), &self.rules.clone());
                Ok(())
            }
            Command::Enter { ref level, ref rules, .. } => {
                reload::enter(self, level, rules);
                Ok(())
            }
        }
    }

    /// Those of some units that a human may order now. It is an error if that is none.
    pub(super) fn orderable(&self, units: &[UnitId]) -> Result<Vec<Actor>, Refusal> {
        if self.edition.refuses_commands() && self.outcome() == Some(Outcome::Defeat) {
            return Err(Refusal::GameOver);
        }
        let mover = self.turns.as_ref().map(|_| turns::waiting_team(self)).transpose()?;
        let actors = units.iter().filter_map(|&id| self.roster.actor(id));
        let is_theirs =
            |it: &Actor| self.teams.is_human(it.team) && mover.is_none_or(|team| team == it.team);
        let actors: Vec<Actor> = actors.filter(is_theirs).collect();
        if actors.is_empty() { Err(Refusal::NotYours) } else { Ok(actors) }
    }

    fn send(&mut self, units: &[UnitId], to: Hex) -> Result<(), Refusal> {
        let mut group = self.orderable(units)?;
        if !to.in_range() {
            return Err(PathError::TooFar.into());
        } else if self.turns.is_some() {
            return turns::order_move(self, &group[0], to);
        } else if self.edition.refuses_commands() {
            group.retain(|me| self.rules.kinds()[me.kind].can_move());
            if group.is_empty() {
                return Err(Refusal::Immobile);
            }
            group.retain(|me| routes::may_get_to(self, me, to));
            if group.is_empty() {
                return Err(PathError::NoPath.into());
            }
        }
        for (id, cell) in routes::spread(self, &mut group, to) {
            self.give(id, Order::Go(Goal::Cell(cell)));
        }
        Ok(())
    }

    fn fight(
        &mut self,
        units: &[UnitId],
        target: UnitId,
        slot: Option<u8>,
        from: Option<Hex>,
    ) -> Result<(), Refusal> {
        let mut group = self.orderable(units)?;
        if self.edition.refuses_commands() {
            let mark = self.mark_for(group[0].team, target).ok_or(Refusal::NoTarget)?;
            if from.is_some_and(|cell| !cell.in_range()) {
                return Err(PathError::TooFar.into());
            } else if self.turns.is_some() {
                return turns::order_attack(self, &group[0], &mark, slot, from);
            }
            group.retain(|me| self.is_armed_against(me, &mark, slot));
            if group.is_empty() {
                return Err(Refusal::CannotHit);
            }
        }
        group.iter().for_each(|me| self.give(me.id, Order::Attack { target, slot }));
        Ok(())
    }

    fn steer(&mut self, lead: &[UnitId], x: i8, y: i8) -> Result<(), Refusal> {
        let me = self.in_real_time(lead)?;
        let orders = self.roster.get_mut::<Orders>(me.id).ok_or(Refusal::NotYours)?;
        match &mut orders.order {
            _ if (x, y) != (0, 0) => orders.give(Order::Steer { x, y, held: true, seen: false }),
            Order::Steer { held, seen: false, .. } => *held = false,
            Order::Steer { .. } => orders.give(Order::Stand),
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, lead: &[UnitId], wanted: Move, aim_degrees: i16) -> Result<(), Refusal> {
        let me = self.in_real_time(lead)?;
        let kind = &self.rules.kinds()[me.kind];
        let has_it = match wanted {
            Move::Attack(slot) => slot < kind.attacks.len(),
            Move::Dodge => kind.dodge.is_some(),
        };
        if !has_it && self.edition.refuses_commands() {
            return Err(Refusal::NoSuchMove);
        }
        let orders = self.roster.get_mut::<Orders>(me.id).ok_or(Refusal::NotYours)?;
        orders.buffered = Some((wanted, f64::from(aim_degrees).to_radians(), BUFFER_TICKS));
        Ok(())
    }

    fn in_real_time(&self, lead: &[UnitId]) -> Result<Actor, Refusal> {
        if self.turns.is_some() { Err(Refusal::WrongPace) } else { Ok(self.orderable(lead)?[0]) }
    }
}
