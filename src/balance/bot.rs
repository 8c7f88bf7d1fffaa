//! One imagined player, who commands one human team.

use super::errands::{Errand, Errands};
use super::fighting::{Fighting, GLANCE_TICKS};
use super::personality::Personality;
use super::turns::TurnTaker;
use crate::hex::{Direction, Hex};
use crate::logic::TeamId;
use crate::sim::{Command, Interaction, Sim, TICKS_PER_SECOND, UnitId, ViewEvent};

/// How long it lets a unit try to finish one order to walk.
const WALK_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// How far behind the leader a unit may fall before it is called.
const STRAY_CELLS: u32 = 4;
/// How far it sails at a time among endless islands.
const ROAM_CELLS: i32 = 16;

/// An order to walk that has been given.
#[derive(Clone, Copy)]
struct Walk {
    unit: UnitId,
    to: Hex,
    /// Whether the errand ends with it.
    is_last: bool,
    since_tick: u32,
}

pub(super) struct Bot {
    team: TeamId,
    personality: Personality,
    decides_at_tick: u32,
    decisions: usize,
    walk: Option<Walk>,
    /// Which way it sails when there is nothing in sight among endless islands.
    heading: Direction,
    errands: Errands,
    fighting: Fighting,
    turn_taker: TurnTaker,
}

impl Bot {
    pub fn new(team: TeamId, seed: u64) -> Self {
        let mut personality = Personality::new(seed);
        Self {
            team,
            decides_at_tick: personality.reaction_ticks,
            decisions: 0,
            walk: None,
            heading: Direction::S.rotated(personality.rng.u32(0..6) as i32),
            personality,
            errands: Errands::default(),
            fighting: Fighting::default(),
            turn_taker: TurnTaker::default(),
        }
    }

    /// Takes over what the bot of the level before knew. That one left by the way to `file`.
    pub fn take_over_from(&mut self, earlier: &mut Self, file: &str) {
        self.errands = earlier.errands.after_leaving_for(file);
    }

    /// Called before each tick.
    pub fn play(&mut self, sim: &mut Sim) {
        let is_real_time = sim.turn().is_none();
        if sim.view_events().iter().any(|event| matches!(event, ViewEvent::GaveUp(..))) {
            self.fighting.give_up(sim);
        }
        if is_real_time && self.team == TeamId::PLAYER && sim.ticks().is_multiple_of(GLANCE_TICKS) {
            self.fighting.watch_for_blows(sim, &mut self.personality);
        }
        if sim.ticks() < self.decides_at_tick {
            return;
        }
        if sim.is_halted() {
            self.answer_offer(sim);
            return;
        }
        if !is_real_time && sim.waiting_for() != Some(self.team) {
            return;
        }
        let thinking_ticks = self.personality.reaction_ticks + self.personality.rng.u32(0..8);
        self.decides_at_tick = sim.ticks() + thinking_ticks;
        self.decisions += 1;

        // In real time, only the first human team can buy and use a team's actions.
        let speaks_for_team = !is_real_time || self.team == TeamId::PLAYER;
        if speaks_for_team && (self.buy(sim) || self.use_action(sim, None)) {
            return;
        }
        if !is_real_time {
            self.turn_taker.play(sim, self.team, &mut self.errands, &mut self.personality);
        } else if !self.use_action_of_a_unit(sim) {
            self.lead(sim);
        }
    }

    fn answer_offer(&self, sim: &mut Sim) {
        if let Some(choice) = sim.best_choice() {
            sim.apply(choice);
        }
    }

    /// Returns whether it bought something.
    fn buy(&self, sim: &mut Sim) -> bool {
        let purchase =
            sim.best_purchase(self.team, self.personality.taste, self.personality.skill_percent);
        purchase.is_some_and(|command| sim.try_apply(command).is_ok())
    }

    /// Returns whether it used one.
    fn use_action(&mut self, sim: &mut Sim, unit: Option<UnitId>) -> bool {
        if !self.personality.chance(self.personality.skill_percent) {
            return false;
        }
        sim.best_action(self.team, unit).is_some_and(|command| sim.try_apply(command).is_ok())
    }

    /// Like a person, it looks at one unit's card at a time.
    fn use_action_of_a_unit(&mut self, sim: &mut Sim) -> bool {
        let has_actions =
            |id: &UnitId| sim.unit(*id).is_some_and(|unit| !unit.data.abilities.is_empty());
        let units: Vec<UnitId> = sim.members(self.team).filter(has_actions).collect();
        if units.is_empty() {
            return false;
        }
        self.use_action(sim, Some(units[self.decisions % units.len()]))
    }

    /// In real time: fights, or runs an errand with the others in tow.
    fn lead(&mut self, sim: &mut Sim) {
        let is_mobile = |id: &UnitId| sim.unit(*id).is_some_and(|unit| unit.data.can_move());
        let mut squad: Vec<UnitId> = sim.members(self.team).filter(is_mobile).collect();
        squad.sort_by_key(|&id| Some(id) != sim.leader());
        let Some(leader) = squad.first().and_then(|&id| sim.unit(id)) else { return };

        let foe = self.fighting.choose_foe(sim, &leader, &self.personality);
        if let Some(foe) = foe.filter(|_| !leader.data.attacks.is_empty()) {
            self.walk = None;
            self.errands.suspend();
            self.fighting.attack(sim, &squad, foe, &mut self.personality);
            return;
        }
        if self.is_still_walking(sim) {
            return;
        }
        let leaders_cell = leader.cell();
        let leaders_id = leader.id();
        match self.errands.choose(sim, self.team, &self.personality) {
            Some(errand) => self.run(sim, &errand),
            None => self.roam(sim, leaders_id, leaders_cell),
        }

        let has_strayed = |id: &UnitId| {
            let is_on_errand = self.walk.is_some_and(|walk| walk.unit == *id);
            let cell = sim.unit(*id).map_or(leaders_cell, |unit| unit.cell());
            !is_on_errand && cell.distance(leaders_cell) > STRAY_CELLS
        };
        squad.retain(has_strayed);
        if !squad.is_empty() {
            sim.apply(Command::Send { units: squad, to: leaders_cell });
        }
    }

    /// Whether the last order to walk is best left as it is.
    fn is_still_walking(&mut self, sim: &Sim) -> bool {
        let Some(walk) = self.walk else { return false };
        let is_late = sim.ticks() > walk.since_tick + WALK_TICKS;
        let walker = sim.unit(walk.unit).filter(|unit| unit.is_busy && !is_late);
        // The next leg is ordered a little before this one ends, so that the unit does not stop.
        if walker.is_some_and(|unit| walk.is_last || unit.cell().distance(walk.to) > 2) {
            return true;
        }
        if walk.is_last || is_late {
            self.errands.close();
        }
        self.walk = None;
        false
    }

    fn run(&mut self, sim: &mut Sim, errand: &Errand) {
        let leg = self.errands.next_leg(sim, errand);
        let Some(here) = sim.unit(errand.seeker).map(|unit| unit.cell()) else { return };
        let to = match leg.cells.last() {
            Some(&cell) if !leg.is_last => cell,
            // It may have to come in afresh.
            _ if errand.cell == here => self.personality.pick(&here.neighbors()).unwrap_or(here),
            _ => errand.cell,
        };
        let is_taken = match errand.interaction {
            Interaction::Strike(id)
                if leg.is_last && self.fighting.may_attack(sim, self.team, id) =>
            {
                self.fighting.attack(sim, &[errand.seeker], id, &mut self.personality)
            }
            _ => sim.try_apply(Command::Send { units: vec![errand.seeker], to }).is_ok(),
        };
        let is_last = leg.is_last || !is_taken;
        self.walk = Some(Walk { unit: errand.seeker, to, is_last, since_tick: sim.ticks() });
    }

    fn roam(&mut self, sim: &mut Sim, unit: UnitId, from: Hex) {
        if sim.level().settings.islands.is_none() {
            return;
        }
        let mut to = from;
        for _ in 0..ROAM_CELLS {
            to = to.neighbor(self.heading);
        }
        match sim.try_apply(Command::Send { units: vec![unit], to }) {
            Ok(()) => self.walk = Some(Walk { unit, to, is_last: false, since_tick: sim.ticks() }),
            Err(_) => self.heading = self.heading.rotated(1),
        }
    }
}
