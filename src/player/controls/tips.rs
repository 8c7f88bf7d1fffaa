//! When a tip is shown, and about what.

use glam::Vec2;

use crate::hex::Hex;
use crate::player::aim;
use crate::player::device::Device;
use crate::player::explain;
use crate::player::gestures::LONG_PRESS_SECONDS;
use crate::player::hud::{Hud, Tip, Zone};
use crate::player::pointer::Spot;
use crate::player::state::Player;
use crate::view::Rect;

/// How long the pointer must rest on a button, or on the map, before it is explained.
const BUTTON_SECONDS: f64 = 0.5;
const MAP_SECONDS: f64 = 0.9;
/// A mouse that has rested longer than this on the map has just been left there.
const FORGOTTEN_SECONDS: f64 = 7.0;
const LINGER_SECONDS: f64 = 2.5;

impl Player {
    pub(in crate::player) fn tip(&self, hud: &Hud) -> Option<Tip> {
        let pointer = &self.pointer;
        let is_long = |began: f64| self.now - began >= LONG_PRESS_SECONDS;
        if let Some(held) =
            pointer.held.iter().find(|held| held.finger.is_some() && is_long(held.began))
        {
            return hud.zone_at(held.at).map(tip_of);
        }
        if let Some(at) = pointer.fingers.long_press(self.now) {
            return Some(self.tip_on_map(at));
        }
        if let Some((tip, _)) =
            pointer.lingering_tip.as_ref().filter(|(_, until)| self.now < *until)
        {
            return Some(tip.clone());
        }
        let still_seconds = self.now - pointer.still_since;
        let is_hovering =
            self.device == Device::Mouse && pointer.is_in_game && pointer.drag.is_none();
        let zone = match pointer.focus {
            Some(press) => hud.zone_of(press),
            None => hud.zone_at(pointer.mouse).filter(|_| is_hovering),
        };
        if let Some(zone) = zone {
            // On a screen, each button says enough by itself.
            let is_due = (BUTTON_SECONDS..FORGOTTEN_SECONDS).contains(&still_seconds);
            return (is_due && self.screen.is_none()).then(|| tip_of(zone));
        }
        let at = match pointer.spot {
            Spot::InWindow(at) if is_hovering => at,
            Spot::OnMap(point) if self.device != Device::Finger => self.camera.to_screen(point),
            _ => return None,
        };
        let is_due = (MAP_SECONDS..FORGOTTEN_SECONDS).contains(&still_seconds);
        let is_calm = self.screen.is_none() && self.play.sim().outcome().is_none();
        (is_due && is_calm).then(|| self.tip_on_map(at))
    }

    fn tip_on_map(&self, at: Vec2) -> Tip {
        let point = self.camera.to_world(at);
        let cell =
            aim::unit_at(point, self.play.instant()).map_or(Hex::at(point), |unit| unit.cell());
        Tip {
            words: explain::about_cell(self.play.sight(), cell, self.selection.first()),
            why_not: String::new(),
            subject: Rect::around(at, Vec2::splat(70.0)),
            is_about_map: self.device != Device::Finger,
        }
    }

    pub(super) fn linger_on(&mut self, zone: &Zone) {
        self.pointer.lingering_tip = Some((tip_of(zone), self.now + LINGER_SECONDS));
    }

    pub(super) fn linger_on_map(&mut self, at: Vec2) {
        self.pointer.lingering_tip = Some((self.tip_on_map(at), self.now + LINGER_SECONDS));
    }

    /// After an order, a mouse that has not moved is no longer asking about anything.
    pub(super) fn put_tips_away(&mut self) {
        self.pointer.lingering_tip = None;
        self.pointer.still_since = f64::MIN;
    }
}

fn tip_of(zone: &Zone) -> Tip {
    Tip {
        words: zone.tip.clone(),
        why_not: zone.why_not.clone().unwrap_or_default(),
        subject: zone.rect,
        is_about_map: false,
    }
}
