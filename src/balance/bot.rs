//! One imagined player, who commands one human team.

use super::errands::{Errand, Errands};
use super::fighting::{Fighting, GLANCE_TICKS};
use super::shopping::Shopping;
use super::temper::Temper;
use super::turns::Turn;
use crate::hex::{Direction, Hex};
use crate::sim::{Bait, Command, News, Sim, TICKS_PER_SECOND, Team, UnitId};

/// How long it lets a unit try to finish one order to walk.
const WALK_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// How far behind the leader a unit may fall before it is called.
const STRAY_CELLS: u32 = 4;

/// An order to walk that has been given.
#[derive(Clone, Copy)]
struct Walk {
    unit: UnitId,
    to: Hex,
    is_last: bool,
    since: u32,
}

pub(super) struct Bot {
    team: Team,
    temper: Temper,
    decides_at: u32,
    walk: Option<Walk>,
    /// Which way it sails when there is nothing in sight among endless islands.
    heading: Direction,
    errands: Errands,
    fighting: Fighting,
    shopping: Shopping,
    turn: Turn,
}

impl Bot {
    pub fn new(team: Team, seed: u64) -> Self {
        let mut temper = Temper::new(seed);
        Self {
            team,
            decides_at: temper.reaction_ticks,
            walk: None,
            heading: Direction::S.rotated(temper.rng.u32(0..6) as i32),
            temper,
            errands: Errands::default(),
            fighting: Fighting::default(),
            shopping: Shopping::default(),
            turn: Turn::default(),
        }
    }

    /// Called before each tick.
    pub fn play(&mut self, sim: &mut Sim) {
        let is_real_time = sim.turn().is_none();
        if sim.last_news().iter().any(|news| matches!(news, News::GaveUp(..))) {
            self.fighting.give_up(sim);
        }
        if is_real_time && self.team == Team::PLAYER && sim.ticks().is_multiple_of(GLANCE_TICKS) {
            self.fighting.glance(sim, &mut self.temper);
        }
        if sim.ticks() < self.decides_at || !(is_real_time || sim.waiting_for() == Some(self.team))
        {
            return;
        }
        self.decides_at = sim.ticks() + self.temper.reaction_ticks + self.temper.rng.u32(0..8);
        let may_buy = !is_real_time || self.team == Team::PLAYER;
        if may_buy && self.shopping.spend(sim, self.team, &mut self.temper).is_some() {
            return;
        }
        if is_real_time {
            self.lead(sim);
        } else {
            self.turn.play(sim, self.team, &mut self.errands, &mut self.temper);
        }
    }

    fn lead(&mut self, sim: &mut Sim) -> Option<()> {
        let is_mobile = |id: &UnitId| sim.unit(*id).is_some_and(|it| it.data.can_move());
        let mut squad: Vec<UnitId> = sim.members(self.team).filter(is_mobile).collect();
        squad.sort_by_key(|&id| Some(id) != sim.lead());
        let leader = sim.unit(*squad.first()?)?;
        let is_armed = !leader.data.attacks.is_empty();
        if let Some(foe) = self.fighting.choose(sim, &leader, &self.temper).filter(|_| is_armed) {
            self.walk = None;
            self.errands.suspend();
            return self.fighting.attack(sim, &squad, foe, &mut self.temper);
        } else if self.is_walking(sim) {
            return None;
        }
        let from = leader.cell();
        let seeker = leader.id();
        match self.errands.choose(sim, self.team, &self.temper) {
            Some(errand) => self.run(sim, &errand),
            None => self.roam(sim, seeker, from),
        };
        squad.retain(|&id| self.walk.is_none_or(|walk| walk.unit != id));
        squad.retain(|&id| sim.unit(id).is_some_and(|it| it.cell().distance(from) > STRAY_CELLS));
        (!squad.is_empty()).then(|| sim.apply(Command::Send { units: squad, to: from }))
    }

    /// Whether the last order to walk is best left as it is. The errand ends with its last one.
    fn is_walking(&mut self, sim: &Sim) -> bool {
        let Some(walk) = self.walk else { return false };
        let is_late = sim.ticks() > walk.since + WALK_TICKS;
        let unit = sim.unit(walk.unit).filter(|it| it.is_busy && !is_late);
        if unit.is_some_and(|it| walk.is_last || it.cell().distance(walk.to) > 2) {
            return true;
        } else if walk.is_last || is_late {
            self.errands.close();
        }
        self.walk = None;
        false
    }

    fn run(&mut self, sim: &mut Sim, errand: &Errand) -> Option<()> {
        let leg = self.errands.next_leg(sim, errand);
        let here = sim.unit(errand.seeker)?.cell();
        let to = match leg.cells.last() {
            Some(&cell) if !leg.is_last => cell,
            // It may have to come in afresh.
            _ if errand.cell == here => *self.temper.pick(&here.neighbors())?,
            _ => errand.cell,
        };
        let is_refused = match errand.bait {
            Bait::Strike(id) if leg.is_last && self.fighting.may_attack(sim, self.team, id) => {
                self.fighting.attack(sim, &[errand.seeker], id, &mut self.temper).is_none()
            }
            _ => sim.try_apply(Command::Send { units: vec![errand.seeker], to }).is_err(),
        };
        let is_last = leg.is_last || is_refused;
        self.walk = Some(Walk { unit: errand.seeker, to, is_last, since: sim.ticks() });
        Some(())
    }

    fn roam(&mut self, sim: &mut Sim, unit: UnitId, from: Hex) -> Option<()> {
        sim.level().settings.islands?;
        let to = (0..16).fold(from, |cell, _| cell.neighbor(self.heading));
        match sim.try_apply(Command::Send { units: vec![unit], to }) {
            Ok(()) => self.walk = Some(Walk { unit, to, is_last: false, since: sim.ticks() }),
            Err(_) => self.heading = self.heading.rotated(1),
        }
        Some(())
    }
}
