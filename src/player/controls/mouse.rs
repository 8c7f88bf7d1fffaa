//! The mouse, and what it shares with fingers: a button of the HUD acts as it is let go.

use glam::Vec2;

use crate::host::{Button, HeldKeys};
use crate::player::aim::Aim;
use crate::player::device::Device;
use crate::player::gestures::LONG_PRESS_SECONDS;
use crate::player::hud::Press;
use crate::player::pointer::{Drag, Held, Spot};
use crate::player::selection::{has_squad, own_units, steered};
use crate::player::state::Player;
use crate::sim::Command;
use crate::view::{Light, Rect};

/// A press that moves less than this many points is a click.
const SLOP: f32 = 8.0;

impl Player {
    pub(super) fn move_mouse(&mut self, at: Vec2, is_in_game: bool) {
        self.use_device(Device::Mouse);
        let moved = at - std::mem::replace(&mut self.pointer.mouse, at);
        let is_on_map = is_in_game && !self.covers(at);
        self.pointer.is_in_game = is_in_game;
        self.pointer.spot = if is_on_map { Spot::InWindow(at) } else { Spot::None };
        if moved == Vec2::ZERO {
            return;
        }
        self.pointer.still_since = self.now;
        self.pointer.focus = None;
        self.move_on_hud(None, at);
        let cell = self.camera.cell_at(at);
        match &mut self.pointer.drag {
            Some((_, Drag::Pan(distance))) => {
                *distance += moved.length();
                if *distance >= SLOP {
                    self.director.pan(&mut self.camera, -moved);
                }
            }
            Some((_, Drag::Lead(last))) if is_on_map && *last != cell => {
                *last = cell;
                if self.play.sight().light(cell) != Light::Unseen {
                    let _ = self.play.apply(Command::Go(cell));
                }
            }
            _ => {}
        }
    }

    pub(super) fn press_mouse(&mut self, button: Button, at: Vec2) {
        if self.covers(at) {
            if button == Button::Left {
                self.hold_on_hud(None, at);
            }
            return;
        }
        if !self.slips.is_meant_for_map(at, self.now) {
            return;
        }
        let sim = self.play.sim();
        let is_free_to_order = self.play.takes_orders() && self.selection.armed.is_none();
        let has_hero = is_free_to_order && steered(sim).is_some();
        let is_squad = is_free_to_order && sim.turn().is_none() && has_squad(sim, self.play.viewer);
        let drag = match button {
            Button::Left if is_squad => Some(Drag::Box(at)),
            // In real time a hero cannot wait for the button to come up.
            Button::Left if has_hero => self.click_and_lead(),
            Button::Right if has_hero && !sim.hero().data.attacks.is_empty() => {
                self.attack(0, self.aim_at_mouse());
                None
            }
            _ => Some(Drag::Pan(0.0)),
        };
        self.pointer.drag = drag.map(|drag| (button, drag));
    }

    /// After a click on open ground, the hero goes on following the pointer.
    fn click_and_lead(&mut self) -> Option<Drag> {
        self.look_ahead();
        let aim = self.foresight.plan.as_ref()?.aim;
        let is_open_ground = self.play.sight().thing_at(aim.cell()).is_none();
        let is_walking = self.click() && matches!(aim, Aim::Go(_));
        (is_walking && is_open_ground).then_some(Drag::Lead(aim.cell()))
    }

    pub(super) fn release_mouse(&mut self, button: Button, at: Vec2, keys: &HeldKeys) {
        if button == Button::Left {
            self.let_go_on_hud(None, at, keys);
        }
        let Some((_, drag)) = self.pointer.drag.take_if(|(held, _)| *held == button) else {
            return;
        };
        match drag {
            Drag::Box(corner) if corner.distance(at) < SLOP => self.click_by_pointer(at),
            Drag::Box(corner) => self.select_in(Rect::between(corner.min(at), corner.max(at))),
            Drag::Pan(..SLOP) if button == Button::Left => self.click_by_pointer(at),
            Drag::Pan(..SLOP) => self.selection.armed = None,
            Drag::Pan(_) | Drag::Lead(_) => {}
        }
    }

    /// In turns, an order that is given twice by accident costs a turn, so it is not repeated.
    pub(super) fn click_by_pointer(&mut self, at: Vec2) {
        let was_armed = self.selection.armed.is_some();
        if self.click() && (self.play.sim().turn().is_some() || was_armed) {
            self.slips.note_tap(at, self.now);
        }
    }

    fn select_in(&mut self, rect: Rect) {
        let rect = rect.shrunk(-8.0);
        let mut inside = Vec::new();
        for unit in own_units(self.play.sim(), self.play.viewer) {
            if rect.contains(self.camera.to_screen(unit.pose(1.0).position)) {
                inside.push(unit.id());
            }
        }
        self.select(inside);
    }

    /// `finger` is `None` for the mouse, here and below.
    pub(super) fn hold_on_hud(&mut self, finger: Option<u64>, at: Vec2) {
        let press = self.hud.zone_at(at).and_then(|zone| zone.press);
        let press = press.filter(|&press| self.slips.is_meant_for_button(press, at, self.now));
        self.pointer.held.retain(|held| held.finger != finger);
        self.pointer.held.push(Held { finger, at, press, began: self.now });
    }

    /// Dragging on the minimap moves the view along.
    pub(super) fn move_on_hud(&mut self, finger: Option<u64>, at: Vec2) {
        let Some(held) = self.pointer.held.iter_mut().find(|held| held.finger == finger) else {
            return;
        };
        if held.press == Some(Press::Minimap) && held.at.distance(at) > SLOP {
            held.began = f64::INFINITY;
            self.look_on_minimap(at);
        }
    }

    pub(super) fn let_go_on_hud(&mut self, finger: Option<u64>, at: Vec2, keys: &HeldKeys) {
        let Some(index) = self.pointer.held.iter().position(|held| held.finger == finger) else {
            return;
        };
        let held = self.pointer.held.remove(index);
        let Some(zone) = self.hud.zone_at(at).cloned() else { return };
        let was_asking = finger.is_some() && self.now - held.began >= LONG_PRESS_SECONDS;
        let is_only_to_read = finger.is_some() && zone.press.is_none();
        if (was_asking && !zone.tip.is_empty()) || is_only_to_read || zone.why_not.is_some() {
            self.linger_on(&zone);
            return;
        }
        let Some(press) = held.press.filter(|&press| zone.press == Some(press)) else { return };
        let is_a_fight = self.play.sim().turn().is_none()
            && self.selection.first() == steered(self.play.sim())
            && matches!(press, Press::Ability(_) | Press::Dodge);
        if press == Press::Minimap {
            self.look_on_minimap(at);
        }
        self.act_on(press, keys);
        if !press.is_repeatable() && (!is_a_fight || self.selection.armed.is_some()) {
            self.slips.note_tap(at, self.now);
        }
    }
}
