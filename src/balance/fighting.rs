//! The bot's fights in real time: whom to attack, with what, and when to dodge.

use rustc_hash::FxHashMap;

use super::temper::Temper;
use crate::geom::angle_of;
use crate::nav::can_see;
use crate::sim::{Command, Sim, TICKS_PER_SECOND, Team, UnitId, UnitView, range_cells};

/// How long it goes on attacking a foe that takes no harm, and how long it then leaves that foe alone.
const PATIENCE_TICKS: u32 = 8 * TICKS_PER_SECOND;
const SULK_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// How often it looks for a blow that is coming.
pub(super) const GLANCE_TICKS: u32 = 4;

#[derive(Clone, Copy)]
struct Bout {
    target: UnitId,
    slot: Option<u8>,
    /// The target's, and the tick since which it has been so.
    health: (u32, u32),
}

#[derive(Default)]
pub(super) struct Fighting {
    bout: Option<Bout>,
    /// Until which tick.
    shunned: FxHashMap<UnitId, u32>,
    /// When it means to dodge, and whose blow.
    dodge: Option<(u32, UnitId)>,
}

impl Fighting {
    /// The foe that it is fighting, or else the nearest that is a threat.
    pub fn choose(&mut self, sim: &Sim, leader: &UnitView<'_>, temper: &Temper) -> Option<UnitId> {
        if self.bout.is_some_and(|bout| sim.ticks() > bout.health.1 + PATIENCE_TICKS) {
            self.give_up(sim);
        }
        let distance = |foe: &UnitView<'_>| foe.cell().distance(leader.cell());
        let is_current = |foe: &UnitView<'_>| self.bout.is_some_and(|it| it.target == foe.id());
        let is_threat = |foe: &UnitView<'_>| {
            let range = temper.alert_cells.max(range_cells(foe.data));
            !foe.data.attacks.is_empty()
                && distance(foe) <= range
                && can_see(sim.passage(), leader.cell(), foe.cell())
        };
        let foes = sim.units().filter(|foe| self.may_attack(sim, leader.team, foe.id()));
        let threats = foes.filter(|foe| is_current(foe) || is_threat(foe));
        let target = threats.min_by_key(|foe| distance(foe) + if is_current(foe) { 0 } else { 2 });
        let target = target.map(|foe| foe.id());
        self.bout.take_if(|bout| Some(bout.target) != target);
        target
    }

    pub fn may_attack(&self, sim: &Sim, team: Team, id: UnitId) -> bool {
        sim.may_target(team, id) && self.shunned.get(&id).is_none_or(|&until| until <= sim.ticks())
    }

    /// Sets a squad, whose leader comes first, on a target. Returns `None` if that is refused.
    pub fn attack(
        &mut self,
        sim: &mut Sim,
        squad: &[UnitId],
        target: UnitId,
        temper: &mut Temper,
    ) -> Option<()> {
        let leader = sim.unit(*squad.first()?)?;
        let foe = sim.unit(target);
        let health = foe.as_ref().map_or(0, UnitView::health);
        let is_ready = |&slot: &u8| leader.cooldowns[usize::from(slot)] == 0;
        let ready: Vec<u8> = (1..leader.data.attacks.len() as u8).filter(is_ready).collect();
        let is_fancy = squad.len() == 1 && foe.is_some() && temper.chance(temper.skill_percent / 2);
        let slot = temper.pick(&ready).copied().filter(|_| is_fancy);
        let old = self.bout.filter(|bout| bout.target == target);
        let health =
            old.map(|it| it.health).filter(|it| it.0 == health).unwrap_or((health, sim.ticks()));
        self.bout = Some(Bout { target, slot, health });
        let is_under_way = leader.is_busy && old.is_some_and(|bout| bout.slot == slot);
        let order = Command::Fight { units: squad.to_vec(), target, slot, from: None };
        if !is_under_way && sim.try_apply(order).is_err() {
            self.give_up(sim);
        }
        self.bout.map(|_| ())
    }

    pub fn give_up(&mut self, sim: &Sim) {
        self.shunned.extend(self.bout.take().map(|bout| (bout.target, sim.ticks() + SULK_TICKS)));
    }

    /// Notices each blow at the player's lead unit once, a reaction time after its tell began.
    pub fn glance(&mut self, sim: &mut Sim, temper: &mut Temper) -> Option<()> {
        let me = sim.unit(sim.lead()?).filter(|it| it.data.dodge.is_some())?;
        if let Some((_, attacker)) = self.dodge.take_if(|(due, _)| *due <= sim.ticks()) {
            let from = sim.unit(attacker).filter(|it| !it.stunned)?.cell();
            let away = angle_of((me.cell() - from).center()).to_degrees();
            let aim_degrees = away as i16 + *temper.pick(&[-90, -60, 60, 90])?;
            return sim.try_apply(Command::Dodge { aim_degrees }).ok();
        }
        let ticks_to_impact = |foe: UnitView<'_>| {
            let (attack, [before, tick]) = foe.swing.filter(|_| sim.are_foes(me.team, foe.team))?;
            let apart = (foe.cell() - me.cell()).center().length();
            let flight =
                attack.shot.map_or(0.0, |it| apart / it.speed * f64::from(TICKS_PER_SECOND));
            let is_news = before < tick
                && (temper.reaction_ticks..temper.reaction_ticks + GLANCE_TICKS).contains(&tick);
            let is_coming =
                is_news && apart <= attack.reach() + 1.0 && sim.may_target(me.team, foe.id());
            Some((
                (attack.startup_ticks + flight as u32).checked_sub(tick).filter(|_| is_coming)?,
                foe.id(),
            ))
        };
        let (ticks, attacker) = sim.units().filter_map(ticks_to_impact).min()?;
        let early = temper.rng.u32(GLANCE_TICKS..=14);
        if self.dodge.is_none() && temper.chance(temper.skill_percent) {
            self.dodge = Some((sim.ticks() + ticks.saturating_sub(early), attacker));
        }
        Some(())
    }
}
