//! What the pointer and the held keys do on the map.

use glam::{IVec2, Vec2};
use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

use super::actions::{Action, Scope, is_command};
use super::input::{Input, Stroke};
use super::notices::Tone;
use super::session::Session;
use crate::editor::{Button, Tool};
use crate::geom::angle_of;
use crate::hex::Hex;
use crate::sim::{Command, UnitId};

const PAN_POINTS_PER_SECOND: f32 = 700.0;

/// What the button that is held is doing.
#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Pan,
    Tool,
    /// Painting during Play, with the last cell if the next may be joined to it.
    LivePaint(Option<Hex>),
    /// The hero follows the pointer, and was last sent to this cell.
    Lead(Hex),
}

#[derive(Default)]
pub(super) struct Controls {
    /// `None` while it is over a panel.
    pub pointer: Option<Vec2>,
    pub modifiers: KeyMods,
    pub buttons_down: u32,
    pub quiet_seconds: f64,
    last_pointer: Vec2,
    drag: Option<(MouseButton, Drag)>,
    keys: Vec<KeyCode>,
    /// The last steering that the sim was told of.
    steering: IVec2,
}

impl Controls {
    fn heading(&self) -> IVec2 {
        use KeyCode::{A, D, Down, Left, Right, S, Up, W};
        let held = |keys: [KeyCode; 2]| i32::from(keys.iter().any(|key| self.keys.contains(key)));
        let heading =
            IVec2::new(held([D, Right]) - held([A, Left]), held([S, Down]) - held([W, Up]));
        if is_command(self.modifiers) { IVec2::ZERO } else { heading }
    }
}

impl Session {
    pub fn pointed_cell(&self) -> Option<Hex> {
        self.controls.pointer.map(|at| self.camera.cell_at(at))
    }

    /// The enemy under the pointer: on its figure, or else in its cell.
    pub fn pointed_enemy(&self) -> Option<UnitId> {
        let (play, point) = (self.play.as_ref()?, self.camera.to_world(self.controls.pointer?));
        let enemies = play.sim().units().skip(1).filter_map(|unit| {
            let gap =
                unit.pose(play.between_ticks()).position.distance(point) - unit.data.body_radius();
            (gap < 0.3 || unit.cell() == Hex::at(point)).then_some((gap, unit.id()))
        });
        enemies.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// Handles one event, and returns whether it was the key of an action.
    pub fn take(&mut self, input: Input, is_on_map: bool, keys_are_taken: bool) -> bool {
        self.controls.quiet_seconds = 0.0;
        if let Some(at) = input.position() {
            self.move_pointer(at, is_on_map);
        }
        match input {
            Input::Press(button, _) => {
                self.controls.buttons_down += 1;
                if is_on_map {
                    self.press(button);
                }
            }
            Input::Release(button, _) => {
                self.controls.buttons_down = self.controls.buttons_down.saturating_sub(1);
                if self.controls.drag.is_some_and(|(held, _)| held == button) {
                    self.end_gesture();
                }
            }
            Input::Wheel(notches, at) if is_on_map => {
                self.camera.zoom_by(notches.y.into(), self.play.is_none().then_some(at));
            }
            Input::Key(key, stroke, modifiers) => {
                return self.key(key, stroke, modifiers, keys_are_taken);
            }
            Input::Strayed => self.move_pointer(self.controls.last_pointer, false),
            Input::Unfocused => {
                (self.controls.keys, self.controls.modifiers) = Default::default();
                self.steer();
            }
            _ => {}
        }
        false
    }

    /// Pans with the keys, and carries a stroke on as the map moves under a still pointer.
    pub fn follow_held_controls(&mut self, seconds: f64) {
        self.controls.quiet_seconds += seconds;
        let heading = self.controls.heading().as_vec2();
        if self.play.is_none() && heading != Vec2::ZERO {
            self.controls.quiet_seconds = 0.0;
            self.camera.pan(heading.normalize() * PAN_POINTS_PER_SECOND * seconds.min(0.25) as f32);
        }
        if !matches!(self.controls.drag, Some((_, Drag::Lead(_)))) {
            self.drag();
        }
    }

    /// Finishes whatever the held button was doing.
    pub fn end_gesture(&mut self) {
        if matches!(self.controls.drag.take(), Some((_, Drag::LivePaint(_)))) {
            self.document.editor.settle();
        }
        let done = self.toolbox.release(&mut self.document.editor);
        self.notices.check(Tone::Warning, done);
    }

    fn move_pointer(&mut self, at: Vec2, is_on_map: bool) {
        let moved = at - std::mem::replace(&mut self.controls.last_pointer, at);
        self.controls.pointer = is_on_map.then_some(at);
        match self.controls.drag {
            Some((_, Drag::Pan)) => self.camera.pan(-moved),
            Some((_, Drag::Lead(_))) if moved == Vec2::ZERO => {}
            _ => self.drag(),
        }
    }

    fn press(&mut self, button: MouseButton) {
        let Some(cell) = self.pointed_cell() else { return };
        self.end_gesture();
        let (is_left, is_shifted) = (button == MouseButton::Left, self.controls.modifiers.shift);
        let drag = match button {
            _ if self.is_watching() => return,
            MouseButton::Left if self.play.is_some() && is_shifted => Drag::LivePaint(None),
            MouseButton::Left if self.play.is_some() => match self.pointed_enemy() {
                Some(enemy) => return self.command(Command::Engage(enemy)),
                None => {
                    self.command(Command::Go(cell));
                    Drag::Lead(cell)
                }
            },
            MouseButton::Right if self.play.is_some() => return self.attack(0),
            _ if self.play.is_some() => return,
            _ if button == MouseButton::Middle || self.controls.keys.contains(&KeyCode::Space) => {
                Drag::Pan
            }
            _ => {
                let role = if !is_left {
                    Button::Erase
                } else if is_shifted {
                    Button::Add
                } else {
                    Button::Use
                };
                let done = self.toolbox.press(&mut self.document.editor, cell, role);
                self.notices.check(Tone::Warning, done);
                Drag::Tool
            }
        };
        self.controls.drag = Some((button, drag));
        self.drag();
    }

    fn drag(&mut self) {
        let Some((button, drag)) = self.controls.drag else { return };
        match (drag, self.pointed_cell()) {
            (Drag::Tool, None) => self.toolbox.lift(),
            (Drag::Tool, Some(cell)) => {
                let done = self.toolbox.drag(&mut self.document.editor, cell);
                self.notices.check(Tone::Warning, done);
            }
            (Drag::LivePaint(last), cell) if last != cell => {
                cell.into_iter().for_each(|cell| self.paint_live(last.unwrap_or(cell), cell));
                self.controls.drag = Some((button, Drag::LivePaint(cell)));
            }
            (Drag::Lead(last), Some(cell)) if last != cell => {
                self.command(Command::Go(cell));
                self.controls.drag = Some((button, Drag::Lead(cell)));
            }
            _ => {}
        }
    }

    fn key(&mut self, key: KeyCode, stroke: Stroke, modifiers: KeyMods, is_taken: bool) -> bool {
        self.controls.modifiers = modifiers;
        let is_plain = stroke == Stroke::Down && !is_taken && !is_command(modifiers);
        self.controls.keys.retain(|&held| held != key || stroke == Stroke::Repeat);
        self.controls.keys.extend(is_plain.then_some(key));
        self.steer();
        let digits = [
            KeyCode::Key1,
            KeyCode::Key2,
            KeyCode::Key3,
            KeyCode::Key4,
            KeyCode::Key5,
            KeyCode::Key6,
            KeyCode::Key7,
            KeyCode::Key8,
            KeyCode::Key9,
        ];
        match digits.iter().position(|&digit| digit == key).filter(|_| is_plain) {
            Some(slot) if self.play.is_some() && !modifiers.shift => self.attack(slot as u8),
            Some(index) => self.choose_terrain(index),
            None if is_plain && key == KeyCode::Space => self.dodge(),
            None => {}
        }
        let scope = if self.play.is_some() { Scope::Play } else { Scope::Edit };
        let action = Action::for_key(key, modifiers, scope).filter(|&action| {
            let is_free = !is_taken || (action == Action::Save && self.dialog.is_none());
            is_free && (stroke == Stroke::Down || (stroke == Stroke::Repeat && action.repeats()))
        });
        action.into_iter().for_each(|action| self.perform(action));
        action.is_some_and(|action| !action.repeats())
    }

    pub fn choose_terrain(&mut self, index: usize) {
        let Some((id, _)) = self.document.level().terrains().nth(index) else { return };
        self.toolbox.terrain = Some(id);
        if !self.toolbox.tool().paints() {
            self.toolbox.choose(Tool::Brush);
        }
    }

    fn command(&mut self, command: Command) {
        self.play.iter_mut().for_each(|play| play.apply(command.clone()));
    }

    fn steer(&mut self) {
        let heading = self.controls.heading();
        if std::mem::replace(&mut self.controls.steering, heading) != heading {
            self.command(Command::Steer { x: heading.x as i8, y: heading.y as i8 });
        }
    }

    /// Toward the pointer, wherever it is.
    fn aim_degrees(&self) -> i16 {
        let hero = self.play.as_ref().map(|play| play.hero_position()).unwrap_or_default();
        angle_of(self.camera.to_world(self.controls.last_pointer) - hero).to_degrees().round()
            as i16
    }

    fn attack(&mut self, slot: u8) {
        self.command(Command::Attack { slot, aim_degrees: self.aim_degrees() });
    }

    /// The way that the keys steer or, with none held, toward the pointer.
    fn dodge(&mut self) {
        let aim_degrees = match self.controls.heading() {
            IVec2::ZERO => self.aim_degrees(),
            heading => angle_of(heading.as_dvec2()).to_degrees().round() as i16,
        };
        self.command(Command::Dodge { aim_degrees });
    }
}
