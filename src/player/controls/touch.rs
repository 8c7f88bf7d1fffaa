//! Fingers. Where a mouse would hover first, the first tap shows and the second does.

use glam::Vec2;

use crate::host::{HeldKeys, Phase};
use crate::level::Pace;
use crate::player::aim::Aim;
use crate::player::device::Device;
use crate::player::gestures::Gesture;
use crate::player::plan::Plan;
use crate::player::pointer::Spot;
use crate::player::state::Player;
use crate::sim::Command;

impl Player {
    pub(super) fn touch(&mut self, phase: Phase, id: u64, at: Vec2, keys: &HeldKeys) {
        self.use_device(Device::Finger);
        // A finger on a button leaves the other hand free for the map.
        match phase {
            Phase::Started if self.covers(at) => {
                self.hold_on_hud(Some(id), at);
                return;
            }
            Phase::Started => self.pointer.lingering_tip = None,
            Phase::Moved => self.move_on_hud(Some(id), at),
            Phase::Ended => self.let_go_on_hud(Some(id), at, keys),
            Phase::Cancelled => self.pointer.held.retain(|held| held.finger != Some(id)),
        }
        if let Some(at) =
            self.pointer.fingers.long_press(self.now).filter(|_| phase == Phase::Ended)
        {
            self.linger_on_map(at);
        }
        match self.pointer.fingers.take(phase, id, at, self.now) {
            Some(Gesture::Move { by, spread, about }) => {
                self.pointer.leave_map();
                self.director.pan(&mut self.camera, -by);
                self.camera.pinch(spread.into(), about);
            }
            Some(Gesture::Tap(at, began)) if self.slips.is_meant_for_map(at, began) => {
                self.tap_on_map(at, began);
            }
            Some(Gesture::Tap(..)) | None => {}
        }
    }

    fn tap_on_map(&mut self, at: Vec2, began: f64) {
        let shown = self.foresight.plan.as_ref().map(|plan| plan.aim);
        self.pointer.spot = Spot::OnMap(self.camera.to_world(at));
        self.look_ahead();
        if let Some(plan) = self.foresight.plan.as_ref().filter(|plan| self.needs_second_tap(plan))
        {
            if shown != Some(plan.aim) {
                self.slips.note_preview(self.now);
                return;
            }
            // Where one order is a whole turn, a bouncing finger must not give it.
            let sim = self.play.sim();
            let is_whole_turn = sim.pace() == Pace::Steps || sim.solo_unit().is_some();
            if is_whole_turn && self.slips.is_preview_fresh(began) {
                return;
            }
        }
        self.click_by_pointer(at);
        self.pointer.leave_map();
    }

    fn needs_second_tap(&self, plan: &Plan) -> bool {
        if matches!(plan.command, Some(Command::Build { .. })) {
            return true;
        }
        match (self.play.sim().pace(), plan.aim) {
            (Pace::RealTime, _) | (_, Aim::Select(..) | Aim::Deselect(_)) => false,
            (Pace::Turns, _) | (Pace::Steps, Aim::Armed(_) | Aim::Look(_)) => true,
            // A far foe is tapped to see what it threatens, and only then walked up to.
            (Pace::Steps, Aim::Attack(..))
                if matches!(plan.command, Some(Command::Send { .. })) =>
            {
                true
            }
            (Pace::Steps, Aim::Attack(..) | Aim::Go(_)) => !plan.friends_hurt.is_empty(),
        }
    }
}
