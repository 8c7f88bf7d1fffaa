//! The sounds that a tick calls for. Nothing is heard that is not seen, so fog does not leak.

use glam::DVec2;

use crate::media::Tune;
use crate::rules::Kind;
use crate::sim::{Event, News, Outcome, UnitId};
use crate::view::Sight;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cue {
    /// The file or built-in name that a designer chose, or empty.
    pub own: String,
    pub usual: Option<Tune>,
    /// `None` for one that is heard wherever the view is.
    pub place: Option<DVec2>,
}

pub(super) fn of_tick(sight: Sight<'_>, events: &[Event]) -> Vec<Cue> {
    let sim = sight.sim;
    let cue = |own: &str, usual: Tune, place: DVec2| {
        sight.shows_point(place).then(|| Cue {
            own: own.to_owned(),
            usual: Some(usual),
            place: Some(place),
        })
    };
    let hurt = |id: UnitId, place: DVec2| {
        let unit = sim.unit(id).filter(|unit| sight.shows(unit.cell()) && unit.health() > 0);
        let usual = if unit.as_ref().is_some_and(|it| it.team == sight.team) {
            Tune::Hurt
        } else {
            Tune::Blow
        };
        cue(unit.map_or("", |it| &it.data.sounds.hurt), usual, place)
    };
    let of_events = events.iter().filter_map(|event| match *event {
        Event::Swung { unit, .. } => {
            let unit = sight.unit(unit)?;
            let (attack, [from, _]) = unit.swing?;
            cue(&attack.sound, Tune::Swing, unit.cell().center())
                .filter(|_| from <= attack.startup_ticks && attack.shot.is_none())
        }
        Event::Hit { blocked: true, point, .. } => cue("", Tune::Block, point),
        Event::Hit { target, point, .. } => hurt(target, point),
        Event::Defeated { ref kind, position, .. } => cue(
            sim.rules().kind_named(kind).map_or("", |it: &Kind| &it.sounds.die),
            Tune::Die,
            position,
        ),
        Event::Alerted(id) => sight
            .unit(id)
            .and_then(|it| cue(&it.data.sounds.alert, Tune::Alert, it.cell().center())),
        Event::Ended(outcome) => {
            let usual =
                Some(if outcome == Outcome::Victory { Tune::Victory } else { Tune::Defeat });
            Some(Cue { own: String::new(), usual, place: None })
        }
        _ => None,
    });
    let of_news = sim.last_news().iter().filter_map(|news| match *news {
        News::Loosed { cell, kind, slot } => {
            cue(&sim.rules().kinds().get(kind)?.attacks.get(slot)?.sound, Tune::Shot, cell.center())
        }
        News::Mended(_, cell, 1..) => cue("", Tune::Heal, cell.center()),
        News::Mended(id, cell, ..=-1) => hurt(id, cell.center()),
        News::Sound(ref name, cell) if cell.is_none_or(|it| sight.shows(it)) => {
            Some(Cue { own: name.clone(), usual: None, place: None })
        }
        _ => None,
    });
    of_events.chain(of_news).take(200).collect()
}
