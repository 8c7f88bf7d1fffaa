//! The sounds that a tick calls for. Nothing is heard that is not seen, so fog does not leak.

use glam::DVec2;

use crate::media::Tune;
use crate::sim::{Event, Outcome, UnitId, ViewEvent};
use crate::view::Sight;

pub(super) const MAX_SOUNDS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sound {
    /// The file or built-in name that a designer chose, or empty.
    pub own: String,
    pub usual: Option<Tune>,
    /// `None` for one that is heard wherever the view is.
    pub place: Option<DVec2>,
}

pub(super) fn of_tick(sight: Sight<'_>, events: &[Event]) -> Vec<Sound> {
    let of_events = events.iter().filter_map(|event| of_event(sight, event));
    let view_events = sight.sim.view_events().iter();
    let of_view_events = view_events.filter_map(|event| of_view_event(sight, event));
    of_events.chain(of_view_events).take(MAX_SOUNDS).collect()
}

fn of_event(sight: Sight<'_>, event: &Event) -> Option<Sound> {
    match *event {
        Event::Swung { unit, .. } => {
            let unit = sight.unit(unit)?;
            let (attack, [tick_before, _]) = unit.swing?;
            let is_first_live_tick = tick_before <= attack.startup_ticks;
            if !is_first_live_tick || attack.shot.is_some() {
                return None;
            }
            if_seen(sight, &attack.sound, Tune::Swing, unit.cell().center())
        }
        Event::Hit { blocked: true, point, .. } => if_seen(sight, "", Tune::Block, point),
        Event::Hit { target, point, .. } => of_harm(sight, target, point),
        Event::Defeated { ref kind, position, .. } => {
            let own = sight.sim.rules().kind_named(kind).map_or("", |kind| &kind.sounds.die);
            if_seen(sight, own, Tune::Die, position)
        }
        Event::Alerted(id) => {
            let unit = sight.unit(id)?;
            if_seen(sight, &unit.data.sounds.alert, Tune::Alert, unit.cell().center())
        }
        Event::Ended(outcome) => {
            let tune = if outcome == Outcome::Victory { Tune::Victory } else { Tune::Defeat };
            Some(Sound { own: String::new(), usual: Some(tune), place: None })
        }
        _ => None,
    }
}

fn of_view_event(sight: Sight<'_>, event: &ViewEvent) -> Option<Sound> {
    match *event {
        ViewEvent::ShotFired { cell, kind, slot } => {
            let attack = sight.sim.rules().kinds().get(kind)?.attacks.get(slot)?;
            if_seen(sight, &attack.sound, Tune::Shot, cell.center())
        }
        ViewEvent::HealthChanged { cell, change: 1.., .. } => {
            if_seen(sight, "", Tune::Heal, cell.center())
        }
        ViewEvent::HealthChanged { unit, cell, change: ..=-1 } => {
            of_harm(sight, unit, cell.center())
        }
        ViewEvent::Sound(ref name, cell) if cell.is_none_or(|cell| sight.shows(cell)) => {
            Some(Sound { own: name.clone(), usual: None, place: None })
        }
        _ => None,
    }
}

fn of_harm(sight: Sight<'_>, id: UnitId, place: DVec2) -> Option<Sound> {
    match sight.unit(id).filter(|unit| unit.health() > 0) {
        Some(unit) => {
            let usual = if unit.team == sight.team { Tune::Hurt } else { Tune::Blow };
            if_seen(sight, &unit.data.sounds.hurt, usual, place)
        }
        None => if_seen(sight, "", Tune::Blow, place),
    }
}

fn if_seen(sight: Sight<'_>, own: &str, usual: Tune, place: DVec2) -> Option<Sound> {
    if !sight.shows_point(place) {
        return None;
    }
    Some(Sound { own: own.to_owned(), usual: Some(usual), place: Some(place) })
}
