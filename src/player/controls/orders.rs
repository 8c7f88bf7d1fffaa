//! Gives the game the player's orders, and shows why one is refused.

use glam::{DVec2, IVec2, Vec2};

use crate::geom::{angle_of, heading};
use crate::hex::Hex;
use crate::host::HeldKeys;
use crate::level::Pace;
use crate::player::aim::Aim;
use crate::player::dark;
use crate::player::selection::{Armed, Selection, followed, steered};
use crate::player::state::{DarkWalk, Player};
use crate::sim::{Command, Refusal};
use crate::view::Light;

/// With no pointer to aim by, an attack goes for the nearest foe within this many cells.
const AUTO_AIM_CELLS: u32 = 8;

impl Player {
    /// Does what the plan under the pointer says. Returns whether that gave the game an order.
    pub(super) fn click(&mut self) -> bool {
        if self.play.sim().is_on_journey() {
            self.stop_journey();
            return false;
        }
        self.look_ahead();
        let Some(plan) = self.foresight.plan.take() else { return false };
        let cell = plan.aim.cell();
        match plan.aim {
            Aim::Select(id, _) if self.selection.units != [id] => self.select(vec![id]),
            Aim::Deselect(_) => self.select(Vec::new()),
            _ => {}
        }
        let Some(command) = plan.command else {
            if let Some(refusal) = &plan.refusal {
                self.play.effects.refuse(cell, refusal);
            }
            return false;
        };
        let leg = if let Command::Send { to, .. } = command { Some(to) } else { None };
        if !self.order(command, Some(cell)) {
            return false;
        }
        let is_in_the_dark = self.play.sight().light(cell) == Light::Unseen;
        if let Some(leg) = leg.filter(|_| is_in_the_dark && self.play.sim().turn().is_none()) {
            self.dark_walk = Some(DarkWalk { goal: cell, leg });
        }
        self.disarm_unless_still_building();
        true
    }

    pub(super) fn select(&mut self, units: Vec<crate::sim::UnitId>) {
        self.selection = Selection::of(units);
        self.pages.unit = 0;
    }

    fn disarm_unless_still_building(&mut self) {
        let mut wares = self.play.sim().for_sale(self.play.viewer);
        let can_buy_again = match &self.selection.armed {
            Some(Armed::Building(name)) => {
                wares.any(|(kind, why_not)| kind.name == *name && why_not.is_none())
            }
            _ => false,
        };
        drop(wares);
        // In turns, the next click is more often meant as a move than as a second purchase.
        if !can_buy_again || self.play.sim().turn().is_some() {
            self.selection.armed = None;
        }
    }

    /// Returns whether it was taken. A refusal is shown on `cell`, or else on the selected unit.
    pub(super) fn order(&mut self, command: Command, cell: Option<Hex>) -> bool {
        if let Err(refusal) = self.play.apply(command) {
            self.show_refusal(&refusal, cell);
            return false;
        }
        self.chapter.has_been_played = true;
        self.chapter.orders_in_turn += 1;
        self.put_tips_away();
        self.dark_walk = None;
        self.director.recenter();
        true
    }

    pub(super) fn show_refusal(&mut self, refusal: &Refusal, cell: Option<Hex>) {
        let selected = self.selection.first().and_then(|id| self.play.sim().unit(id));
        let middle = self.camera.cell_at(self.hud.free.center());
        let cell = cell.or(selected.map(|unit| unit.cell())).unwrap_or(middle);
        self.play.effects.refuse(cell, refusal);
    }

    pub(super) fn stop_journey(&mut self) {
        let _ = self.play.apply(Command::Steer { x: 0, y: 0 });
    }

    /// Sends the selected units on as more of their way comes into sight.
    pub(in crate::player) fn walk_on_in_the_dark(&mut self) {
        let Some(walk) = self.dark_walk else { return };
        let Some(unit) = self.selection.first().and_then(|id| self.play.sim().unit(id)) else {
            self.dark_walk = None;
            return;
        };
        if unit.is_busy && unit.cell().distance(walk.leg) > 1 {
            return;
        }
        let is_walking = unit.is_busy;
        let leg = dark::next_leg(self.play.sight(), unit.id(), walk.goal);
        match leg.filter(|&leg| leg != walk.leg) {
            Some(leg) => {
                let send = Command::Send { units: self.selection.units.clone(), to: leg };
                self.dark_walk = self.play.apply(send).ok().map(|()| DarkWalk { leg, ..walk });
            }
            None if is_walking => {}
            None => self.dark_walk = None,
        }
    }

    /// Whether WASD and the arrows move the view, since there is nothing else for them to move.
    pub(in crate::player) fn do_keys_pan(&self) -> bool {
        let sim = self.play.sim();
        let has_other_use = steered(sim).is_some() || sim.pace() == Pace::Steps;
        !has_other_use && !self.is_in_a_menu()
    }

    /// In real time, tells the game which way the keys or the stick point, if that is news to it.
    pub(in crate::player) fn steer(&mut self, keys: &HeldKeys) {
        let sim = self.play.sim();
        let Some(hero) = steered(sim).and_then(|id| sim.unit(id)) else { return };
        let mut wanted = keys.heading();
        if wanted == IVec2::ZERO && self.does_stick_steer() {
            wanted = eight_ways(keys.stick);
        }
        if self.is_in_a_menu() || self.play.dialogue.waits_for_reader() {
            wanted = IVec2::ZERO;
        }
        if self.camera.is_pointy {
            wanted = for_pointy_tops(wanted, hero.positions[1].cell);
        }
        // A play-test that has been dragged back would take any command as the wish to go on from there.
        let has_nothing_to_say = self.is_frozen && wanted == IVec2::ZERO;
        if has_nothing_to_say || std::mem::replace(&mut self.steering.heading, wanted) == wanted {
            return;
        }
        let _ = self.play.apply(Command::Steer { x: wanted.x as i8, y: wanted.y as i8 });
        if wanted != IVec2::ZERO {
            self.chapter.has_been_played = true;
            self.dark_walk = None;
            self.director.recenter();
        }
    }

    pub(super) fn aim_at_mouse(&self) -> f64 {
        let hero = self.play.sim().hero().pose(self.play.between_ticks());
        angle_of(self.camera.to_world(self.pointer.mouse) - hero.position)
    }

    pub(super) fn aim_at_nearest_foe(&self) -> Option<f64> {
        let sight = self.play.sight();
        let hero = sight.sim.hero();
        let mut near =
            hero.cell().within(AUTO_AIM_CELLS).filter_map(|cell| sight.sim.unit_at(cell));
        let foe = near.find(|unit| sight.is_foe(unit) && sight.shows(unit.cell()))?;
        Some(angle_of(foe.pose(1.0).position - hero.pose(1.0).position))
    }

    pub(super) fn attack(&mut self, slot: u8, aim: f64) {
        self.order(Command::Attack { slot, aim_degrees: degrees(aim) }, None);
    }

    /// The way that the keys or the stick steer or, with none held, along `aim`.
    pub(super) fn dodge(&mut self, keys: &HeldKeys, aim: f64) {
        let held = keys.heading().as_dvec2() + keys.stick.as_dvec2();
        let aim = if held == DVec2::ZERO { aim } else { angle_of(self.camera.unturned(held)) };
        let _ = self.play.apply(Command::Dodge { aim_degrees: degrees(aim) });
    }

    /// `about` is the point of the window that stays still, unless the view follows a unit.
    pub(super) fn zoom(&mut self, notches: f64, about: Option<Vec2>) {
        if self.screen.is_none() {
            let is_free = followed(self.play.sim(), self.play.viewer).is_none();
            let about = about.filter(|_| is_free).unwrap_or(self.hud.free.center());
            self.camera.zoom_by(notches, Some(about));
            self.director.note_zoom();
        }
    }
}

/// Each part is -1, 0 or 1.
fn eight_ways(stick: Vec2) -> IVec2 {
    // The sine of 22.5 degrees, which is half way between two of the ways.
    const HALF_WAY: f32 = 0.38;
    let sign = |part: f32| if part.abs() > HALF_WAY { part.signum() as i32 } else { 0 };
    let way = stick.normalize_or_zero();
    IVec2::new(sign(way.x), sign(way.y))
}

/// The game knows only flat tops. Straight up is then a zigzag, so it changes with the row.
fn for_pointy_tops(heading: IVec2, cell: Hex) -> IVec2 {
    let zigzag = if cell.r.rem_euclid(2) == 0 { 1 } else { -1 };
    let x = if heading.x == 0 { zigzag * heading.y.abs() } else { heading.x };
    match heading.y {
        0 => IVec2::splat(x),
        y if y == x => IVec2::new(0, y),
        y => IVec2::new(x, y),
    }
}

/// A facing may have run past many whole turns.
fn degrees(angle: f64) -> i16 {
    angle_of(heading(angle)).to_degrees().round() as i16
}
