//! What a direction does, from a key or a stick: it moves among buttons, steps, or moves a cursor.

use glam::Vec2;

use crate::hex::{Direction, Hex};
use crate::host::HeldKeys;
use crate::level::Pace;
use crate::player::hud::Press;
use crate::player::pointer::Spot;
use crate::player::state::{EarlyKey, Player};
use crate::sim::Outcome;
use crate::sorting::Sorting;

/// The farthest that a key aims an action along its line.
const MAX_LINE_CELLS: usize = 40;

impl Player {
    /// Whether there are only buttons to choose among.
    pub(super) fn is_in_a_menu(&self) -> bool {
        let sim = self.play.sim();
        let has_offer = !self.foresight.options.offer.is_empty() && self.selection.armed.is_none();
        // After a victory in real time the hero may still roam.
        let is_over = sim.outcome().is_some_and(|it| it == Outcome::Defeat || sim.turn().is_some());
        self.screen.is_some() || has_offer || is_over || self.pointer.focus.is_some()
    }

    /// `way` is as on screen, with y down.
    pub(super) fn nudge(&mut self, way: Vec2) {
        if self.is_in_a_menu() {
            self.move_focus(way);
        } else if self.does_direction_step() {
            self.step(way);
        } else {
            self.move_cursor(way);
        }
    }

    pub(super) fn does_direction_step(&self) -> bool {
        let has_cursor = matches!(self.pointer.spot, Spot::OnMap(_));
        self.play.sim().pace() == Pace::Steps && self.selection.armed.is_none() && !has_cursor
    }

    /// The first that there is of Enter's button and the others.
    pub(super) fn focus_on_first_button(&mut self) {
        let mut buttons = self.focusable();
        buttons.retain(|&(press, _)| press != Press::Pause);
        let main = self.hud.main.filter(|&main| buttons.iter().any(|&(press, _)| press == main));
        let first = self.hud.numbered.first().copied().or(buttons.first().map(|&(press, _)| press));
        self.pointer.focus = main.or(first);
        self.pointer.still_since = self.now;
    }

    /// Each button with its middle.
    fn focusable(&self) -> Vec<(Press, Vec2)> {
        let mut buttons = Vec::new();
        for zone in self.hud.zones.iter().filter(|zone| zone.rect != self.area) {
            let press =
                zone.press.filter(|press| !matches!(press, Press::Minimap | Press::NextRemark));
            buttons.extend(press.map(|press| (press, zone.rect.center())));
        }
        buttons
    }

    fn move_focus(&mut self, way: Vec2) {
        let present =
            self.pointer.focus.or(self.hud.main).and_then(|press| self.hud.zone_of(press));
        let Some(from) = present.map(|zone| zone.rect.center()) else {
            self.focus_on_first_button();
            return;
        };
        let next = nearest_that_way(self.focusable(), from, way);
        self.pointer.focus = next.or(self.pointer.focus).or(self.hud.main);
        self.pointer.still_since = self.now;
    }

    /// In steps, does to the next cell that way whatever a click on it would.
    pub(super) fn step(&mut self, way: Vec2) {
        if self.play.sim().is_on_journey() {
            self.stop_journey();
            return;
        }
        if !self.play.takes_orders() {
            self.keep_for_next_turn(EarlyKey::Step(way));
            return;
        }
        self.look_ahead();
        let Some(from) = self.selected_cell() else { return };
        let options = &self.foresight.options;
        let directions = self.directions_for(way, from);
        let cell = if self.selection.armed.is_some() {
            let line = std::iter::successors(Some(from), |cell| Some(cell.neighbor(directions[0])));
            line.skip(1).take(MAX_LINE_CELLS).find(|cell| options.aims.contains_key(cell))
        } else {
            let mut cells = directions.iter().map(|&direction| from.neighbor(direction));
            cells
                .find(|&cell| options.reach.cost(cell).is_some() || options.targets.contains(&cell))
        };
        let spot = self.pointer.spot;
        self.pointer.spot = Spot::OnMap(cell.unwrap_or(from.neighbor(directions[0])).center());
        self.click();
        self.pointer.spot = spot;
    }

    pub(super) fn keep_for_next_turn(&mut self, key: EarlyKey) {
        let is_held_up = self.play.dialogue.waits_for_reader() || self.is_in_a_menu();
        if self.play.is_live() && !is_held_up {
            self.steering.early_key = Some(key);
        }
    }

    pub(in crate::player) fn use_early_key(&mut self, keys: &HeldKeys) {
        if self.play.dialogue.waits_for_reader() || self.is_in_a_menu() {
            self.steering.early_key = None;
        }
        match self.steering.early_key.take_if(|_| self.play.takes_orders()) {
            Some(EarlyKey::Step(way)) => self.step(way),
            Some(EarlyKey::Press(press)) => self.press(press, keys),
            None => {}
        }
    }

    /// The side of a cell that faces that way on screen. Toward a corner there are two, which take
    /// turns at coming first, so that a row of steps keeps level.
    fn directions_for(&self, way: Vec2, cell: Hex) -> Vec<Direction> {
        let likeness = |direction: &Direction| {
            let on_screen = self.camera.turned(direction.step().center())
                / glam::DVec2::new(1.0, self.camera.squash);
            on_screen.normalize().dot(way.normalize().as_dvec2())
        };
        let best = Direction::ALL.iter().map(likeness).fold(f64::MIN, f64::max);
        let mut directions = Direction::ALL.to_vec();
        directions.retain(|direction| likeness(direction) > best - 0.01);
        let across = |direction: &Direction| {
            let on_screen = self.camera.turned(direction.step().center());
            if self.camera.is_pointy { on_screen.x } else { on_screen.y }
        };
        directions.sort_with(|a, b| across(a).total_cmp(&across(b)));
        let row = if self.camera.is_pointy { cell.r } else { cell.q };
        if row.rem_euclid(2) == 0 {
            directions.reverse();
        }
        directions
    }

    /// With something armed, it goes from one lit cell to the next.
    pub(super) fn move_cursor(&mut self, way: Vec2) {
        let middle = self.camera.cell_at(self.hud.free.center());
        let cursor =
            if let Spot::OnMap(point) = self.pointer.spot { Some(Hex::at(point)) } else { None };
        let from = cursor.or(self.selected_cell()).unwrap_or(middle);
        let aims = &self.foresight.options.aims;
        let next = if aims.is_empty() {
            Some(from.neighbor(self.directions_for(way, from)[0]))
        } else {
            let mut cells: Vec<Hex> = aims.keys().copied().collect();
            cells.sort_unstable();
            let placed = cells.into_iter().map(|cell| (cell, self.camera.to_screen(cell.center())));
            nearest_that_way(placed.collect(), self.camera.to_screen(from.center()), way)
        };
        self.put_cursor_on(next.unwrap_or(from));
    }

    pub(super) fn put_cursor_on(&mut self, cell: Hex) {
        self.pointer.spot = Spot::OnMap(cell.center());
        self.pointer.still_since = self.now;
        self.director.show(&self.camera, cell.center());
    }
}

/// Of some things on screen, the nearest that lies that way. What is off to the side seems farther.
fn nearest_that_way<T: Copy>(placed: Vec<(T, Vec2)>, from: Vec2, way: Vec2) -> Option<T> {
    let way = way.normalize_or_zero();
    let mut nearest: Option<(f32, T)> = None;
    for (thing, at) in placed {
        let ahead = (at - from).dot(way);
        let aside = (at - from).perp_dot(way).abs();
        let seeming = ahead + 2.0 * aside;
        if ahead > 1.0 && nearest.is_none_or(|(least, _)| seeming < least) {
            nearest = Some((seeming, thing));
        }
    }
    nearest.map(|(_, thing)| thing)
}
