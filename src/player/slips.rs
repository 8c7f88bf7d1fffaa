//! Tells a tap that was meant from one that was not: the second half of a double tap, or one that was
//! meant for a button which has just gone.

use glam::Vec2;

use super::hud::{Hud, Press};
use crate::view::Rect;

/// A button that takes another's place is deaf for this long.
pub(super) const NEW_BUTTON_SECONDS: f64 = 0.5;
/// A tap this soon after another, and this many points from it, is the same tap.
const DOUBLE_TAP_SECONDS: f64 = 0.35;
const DOUBLE_TAP_POINTS: f32 = 36.0;

struct Shown {
    press: Press,
    rect: Rect,
    deaf_until: f64,
}

#[derive(Default)]
pub(super) struct Slips {
    shown: Vec<Shown>,
    /// Where buttons have just been, each with the time until which the map under it is deaf.
    vacated: Vec<(Rect, f64)>,
    /// The last tap that must not be repeated by accident, and when it ended.
    last_tap: Option<(Vec2, f64)>,
    /// When a finger's first tap last showed what a second would do.
    previewed_at: f64,
}

impl Slips {
    /// With `is_new_turn`, the buttons that give a turn away count as new.
    pub fn note_layout(&mut self, hud: &Hud, is_new_turn: bool, now: f64) {
        let before = std::mem::take(&mut self.shown);
        for zone in &hud.zones {
            let Some(press) = zone.press else { continue };
            let is_renewed = is_new_turn && matches!(press, Press::EndTurn | Press::Delegate);
            let mut under = before.iter().filter(|old| old.rect.overlaps(zone.rect));
            let same = under.clone().find(|old| old.press == press);
            let deaf_until = match same {
                Some(_) if is_renewed => now + DOUBLE_TAP_SECONDS,
                Some(same) => same.deaf_until,
                None if under.next().is_some() => now + NEW_BUTTON_SECONDS,
                // It has come up over the map, where the player may have been about to tap.
                None if !before.is_empty() => now + DOUBLE_TAP_SECONDS,
                None => now,
            };
            self.shown.push(Shown { press, rect: zone.rect, deaf_until });
        }
        self.vacated.retain(|&(_, until)| now < until);
        for old in before.iter().filter(|old| hud.zone_of(old.press).is_none()) {
            self.vacated.push((old.rect, now + DOUBLE_TAP_SECONDS));
        }
    }

    pub fn note_tap(&mut self, at: Vec2, now: f64) {
        self.last_tap = Some((at, now));
    }

    pub fn note_preview(&mut self, now: f64) {
        self.previewed_at = now;
    }

    /// Whether a second tap comes too soon for what the first showed to have been seen.
    pub fn is_preview_fresh(&self, now: f64) -> bool {
        now - self.previewed_at < DOUBLE_TAP_SECONDS
    }

    /// Whether a button has been there long enough to have been seen.
    pub fn has_settled(&self, press: Press, now: f64) -> bool {
        self.shown.iter().filter(|shown| shown.press == press).all(|shown| now >= shown.deaf_until)
    }

    /// `began` is when the finger or the mouse button came down.
    pub fn is_meant_for_button(&self, press: Press, at: Vec2, began: f64) -> bool {
        self.has_settled(press, began) && !self.is_double(at, began)
    }

    pub fn is_meant_for_map(&self, at: Vec2, began: f64) -> bool {
        let was_a_button =
            self.vacated.iter().any(|&(rect, until)| began < until && rect.contains(at));
        !was_a_button && !self.is_double(at, began)
    }

    /// Whether a tap would count wherever it fell.
    pub fn takes_any_tap(&self, now: f64) -> bool {
        let is_tap_recent =
            self.last_tap.is_some_and(|(_, ended)| now - ended < DOUBLE_TAP_SECONDS);
        !is_tap_recent
            && !self.is_preview_fresh(now)
            && self.shown.iter().all(|shown| now >= shown.deaf_until)
            && self.vacated.iter().all(|&(_, until)| now >= until)
    }

    fn is_double(&self, at: Vec2, began: f64) -> bool {
        self.last_tap.is_some_and(|(last_at, ended)| {
            began - ended < DOUBLE_TAP_SECONDS && at.distance(last_at) < DOUBLE_TAP_POINTS
        })
    }
}
