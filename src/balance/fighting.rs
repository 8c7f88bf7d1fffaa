//! The bot's fights in real time: whom to attack, with what, and when to dodge.

use rustc_hash::FxHashMap;

use super::personality::Personality;
use crate::geom::angle_of;
use crate::logic::TeamId;
use crate::nav::can_see;
use crate::sim::{Command, Sim, TICKS_PER_SECOND, UnitId, UnitView, range_cells};

/// How long it goes on attacking a foe that takes no harm.
const PATIENCE_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// How long it then leaves that foe alone.
const IGNORE_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// How often it looks for a blow that is coming.
pub(super) const GLANCE_TICKS: u32 = 4;
/// A new foe has to be this much nearer than the present one for it to switch.
const SWITCH_CELLS: u32 = 2;

#[derive(Clone, Copy)]
struct Fight {
    target: UnitId,
    slot: Option<u8>,
    target_health: u32,
    /// The tick since which the target's health has not changed.
    unhurt_since: u32,
}

#[derive(Clone, Copy)]
struct PlannedDodge {
    tick: u32,
    attacker: UnitId,
}

#[derive(Default)]
pub(super) struct Fighting {
    fight: Option<Fight>,
    ignored_until: FxHashMap<UnitId, u32>,
    dodge: Option<PlannedDodge>,
}

impl Fighting {
    /// The foe that it is fighting, or else the nearest that is a threat.
    pub fn choose_foe(
        &mut self,
        sim: &Sim,
        leader: &UnitView<'_>,
        personality: &Personality,
    ) -> Option<UnitId> {
        if self.fight.is_some_and(|fight| sim.ticks() > fight.unhurt_since + PATIENCE_TICKS) {
            self.give_up(sim);
        }
        let present = self.fight.map(|fight| fight.target);
        let mut nearest: Option<(u32, UnitId)> = None;
        for foe in sim.units() {
            let distance = foe.cell().distance(leader.cell());
            let is_present = present == Some(foe.id());
            let is_threat = !foe.data.attacks.is_empty()
                && distance <= personality.alert_cells.max(range_cells(foe.data))
                && can_see(sim.passage(), leader.cell(), foe.cell());
            let seeming = if is_present { distance } else { distance + SWITCH_CELLS };
            if (is_present || is_threat)
                && nearest.is_none_or(|(least, _)| seeming < least)
                && self.may_attack(sim, leader.team, foe.id())
            {
                nearest = Some((seeming, foe.id()));
            }
        }
        let target = nearest.map(|(_, id)| id);
        if target != present {
            self.fight = None;
        }
        target
    }

    pub fn may_attack(&self, sim: &Sim, team: TeamId, id: UnitId) -> bool {
        let is_ignored = self.ignored_until.get(&id).is_some_and(|&until| sim.ticks() < until);
        !is_ignored && sim.may_target(team, id)
    }

    /// Sets a squad, whose leader comes first, on a target. Returns whether the order was taken.
    pub fn attack(
        &mut self,
        sim: &mut Sim,
        squad: &[UnitId],
        target: UnitId,
        personality: &mut Personality,
    ) -> bool {
        let Some(leader) = squad.first().and_then(|&id| sim.unit(id)) else { return false };
        let foe = sim.unit(target);
        let target_health = foe.as_ref().map_or(0, UnitView::health);
        let tries_special =
            squad.len() == 1 && foe.is_some() && personality.chance(personality.skill_percent / 2);
        let slot = if tries_special { personality.pick(&ready_specials(&leader)) } else { None };

        let same_fight = self.fight.filter(|fight| fight.target == target);
        let unhurt_since = match same_fight {
            Some(fight) if fight.target_health == target_health => fight.unhurt_since,
            _ => sim.ticks(),
        };
        self.fight = Some(Fight { target, slot, target_health, unhurt_since });

        let is_under_way = leader.is_busy && same_fight.is_some_and(|fight| fight.slot == slot);
        let order = Command::Fight { units: squad.to_vec(), target, slot, from: None };
        if !is_under_way && sim.try_apply(order).is_err() {
            self.give_up(sim);
        }
        self.fight.is_some()
    }

    pub fn give_up(&mut self, sim: &Sim) {
        if let Some(fight) = self.fight.take() {
            self.ignored_until.insert(fight.target, sim.ticks() + IGNORE_TICKS);
        }
    }

    /// Notices each blow at the leader once, a reaction time after its wind-up began, and may dodge it.
    pub fn watch_for_blows(&mut self, sim: &mut Sim, personality: &mut Personality) {
        let Some(me) = sim.leader().and_then(|id| sim.unit(id)) else { return };
        if me.data.dodge.is_none() {
            return;
        }
        if let Some(dodge) = self.dodge.take_if(|dodge| dodge.tick <= sim.ticks()) {
            let Some(attacker) = sim.unit(dodge.attacker).filter(|it| !it.is_stunned) else {
                return;
            };
            let away_degrees = angle_of((me.cell() - attacker.cell()).center()).to_degrees();
            let sideways = personality.pick(&[-90, -60, 60, 90]).unwrap_or(90);
            sim.apply(Command::Dodge { aim_degrees: away_degrees as i16 + sideways });
            return;
        }
        let blows = sim.units().filter_map(|foe| {
            Some((ticks_to_impact(sim, &me, &foe, personality.reaction_ticks)?, foe.id()))
        });
        let Some((ticks_left, attacker)) = blows.min() else { return };
        let early_ticks = personality.rng.u32(GLANCE_TICKS..=14);
        if self.dodge.is_none() && personality.chance(personality.skill_percent) {
            let tick = sim.ticks() + ticks_left.saturating_sub(early_ticks);
            self.dodge = Some(PlannedDodge { tick, attacker });
        }
    }
}

/// The slots of a unit's attacks, past its first, that have cooled down.
fn ready_specials(unit: &UnitView<'_>) -> Vec<u8> {
    let slots = 1..unit.data.attacks.len() as u8;
    slots.filter(|&slot| unit.cooldown_ticks[usize::from(slot)] == 0).collect()
}

/// `None` unless the foe's blow could reach `me`, and this is the glance at which it is noticed.
fn ticks_to_impact(
    sim: &Sim,
    me: &UnitView<'_>,
    foe: &UnitView<'_>,
    reaction_ticks: u32,
) -> Option<u32> {
    let (attack, [tick_before, tick]) = foe.swing?;
    let is_noticed_now =
        tick_before < tick && (reaction_ticks..reaction_ticks + GLANCE_TICKS).contains(&tick);
    let apart = (foe.cell() - me.cell()).center().length();
    if !is_noticed_now || apart > attack.reach() + 1.0 || !sim.may_target(me.team, foe.id()) {
        return None;
    }
    let flight_seconds = attack.shot.map_or(0.0, |shot| apart / shot.speed);
    let flight_ticks = (flight_seconds * f64::from(TICKS_PER_SECOND)) as u32;
    (attack.startup_ticks + flight_ticks).checked_sub(tick)
}
