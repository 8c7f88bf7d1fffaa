//! What the pointer, fingers and keys do in a game.

use glam::{DVec2, IVec2, Vec2};

use super::hand::{has_squad, next_ready, own_units, steered};
use super::hud::Press;
use super::intent::Intent;
use super::play::Speed;
use super::state::{Drag, Framing, Player, Request, Screen};
use super::touch::Gesture;
use super::volume::Volume;
use crate::formats::file;
use crate::geom::{angle_of, heading};
use crate::host::{Button, Code, HeldKeys, Input, Key, Phase};
use crate::sim::{Command, Outcome};
use crate::view::Rect;

/// A press that moves less than this many points is a click.
const SLOP: f32 = 6.0;

impl Player {
    /// `is_on_map` is false for a pointer that is over one of the studio's panels.
    pub fn take(&mut self, input: Input, is_on_map: bool, keys: &HeldKeys) {
        match input {
            Input::Move(at) => self.move_pointer(at, is_on_map),
            Input::Press(button, at) => {
                self.move_pointer(at, is_on_map);
                if is_on_map {
                    self.press(button, at, keys);
                }
            }
            Input::Release(button, at) => self.release(button, at),
            Input::Wheel(notches, at) if is_on_map && self.screen.is_none() => {
                self.camera
                    .zoom_by(notches.y.into(), steered(self.play.sim()).is_none().then_some(at));
            }
            Input::Touch(phase, id, at) => self.touch(phase, id, at, keys),
            Input::Key(key) => {
                self.steer(keys);
                if key.is_plain_press() {
                    self.key(key, keys);
                }
            }
            Input::Unfocused => self.pause(),
            Input::Wheel(..) | Input::Char(_) => {}
        }
    }

    /// A replay needs nobody's attention, and a game that is decided can wait by itself.
    pub fn pause(&mut self) {
        self.pointer.drag = None;
        if self.screen.is_none()
            && !self.is_frozen
            && self.play.playback().is_none()
            && self.play.sim().outcome().is_none()
        {
            self.screen = Some(Screen::Paused);
        }
    }

    /// Whether a point of the window is on the HUD.
    pub fn covers(&self, at: Vec2) -> bool {
        self.hud.covers(at)
    }

    fn move_pointer(&mut self, at: Vec2, is_on_map: bool) {
        let moved = at - std::mem::replace(&mut self.pointer.last, at);
        self.pointer.at = (is_on_map && !self.hud.covers(at)).then_some(at);
        self.pointer.is_finger = false;
        match (&mut self.pointer.drag, self.pointer.at.map(|at| self.camera.cell_at(at))) {
            (Some((_, Drag::Pan(distance))), _) => {
                *distance += moved.length();
                self.pan(-moved);
            }
            (Some((_, Drag::Lead(last))), Some(cell)) if moved != Vec2::ZERO && *last != cell => {
                *last = cell;
                let _ = self.play.apply(Command::Go(cell));
            }
            _ => {}
        }
    }

    fn pan(&mut self, points: Vec2) {
        let before = self.camera.center;
        self.camera.pan(points);
        self.gaze.offset = self.gaze.offset + self.camera.center - before;
        self.gaze.target = None;
    }

    fn press(&mut self, button: Button, at: Vec2, keys: &HeldKeys) {
        if self.hud.covers(at) {
            if let Some(it) = self.hud.press_at(at).filter(|_| button == Button::Left) {
                self.act_on(it, keys);
            }
            return;
        }
        let sim = self.play.sim();
        let is_live = self.play.playback().is_none();
        let is_steered = steered(sim).is_some();
        let drag = match button {
            Button::Left
                if is_live
                    && sim.turn().is_none()
                    && has_squad(sim)
                    && self.hand.building.is_none() =>
            {
                Drag::Box(at)
            }
            Button::Left if is_live => match self.click() {
                Some(Intent::Go(cell))
                    if is_steered && self.play.sight().thing_at(cell).is_none() =>
                {
                    Drag::Lead(cell)
                }
                _ => return,
            },
            Button::Right if is_live && is_steered && self.hand.building.is_none() => {
                self.attack(0, self.aim_at_pointer());
                return;
            }
            _ => Drag::Pan(0.0),
        };
        self.pointer.drag = Some((button, drag));
    }

    fn release(&mut self, button: Button, at: Vec2) {
        match self.pointer.drag.take_if(|(held, _)| *held == button).map(|(_, drag)| drag) {
            Some(Drag::Box(corner)) if corner.distance(at) < SLOP => {
                self.click();
            }
            Some(Drag::Box(corner)) => {
                let sim = self.play.sim();
                let area = Rect::around((corner + at) / 2.0, (corner - at).abs() + 16.0);
                let units = own_units(sim, self.play.viewer).filter_map(|id| sim.unit(id));
                let inside =
                    units.filter(|it| area.contains(self.camera.to_screen(it.pose(1.0).position)));
                self.hand.select(inside.map(|unit| unit.id()).collect());
            }
            Some(Drag::Pan(..SLOP)) => self.hand.building = None,
            _ => {}
        }
    }

    /// Does what the preview shows, and returns that if it was not refused.
    fn click(&mut self) -> Option<Intent> {
        self.look_ahead();
        let intent = self.outlook.preview.as_ref()?.intent.clone();
        match (&intent, intent.command(self.play.sim(), &self.hand)) {
            (Intent::Select(id), _) => self.hand.select(vec![*id]),
            (_, command) => self.order(command?, Some(intent.cell(self.play.sim())))?,
        }
        self.gaze.offset = DVec2::ZERO;
        let sim = self.play.sim();
        self.hand.building.take_if(|name| {
            sim.rules().kind_named(name).is_none_or(|kind| sim.may_afford(kind).is_err())
        });
        Some(intent)
    }

    /// A refusal is shown on `cell`, or else on the selected unit.
    fn order(&mut self, command: Command, cell: Option<crate::hex::Hex>) -> Option<()> {
        let Err(refusal) = self.play.apply(command) else { return Some(()) };
        let selected = self
            .hand
            .selected
            .first()
            .and_then(|&id| self.play.sim().unit(id))
            .map(|unit| unit.cell());
        self.play.effects.refuse(cell.or(selected)?, &refusal);
        None
    }

    fn touch(&mut self, phase: Phase, id: u64, at: Vec2, keys: &HeldKeys) {
        if !std::mem::replace(&mut self.pointer.is_finger, true) {
            self.pointer.at = None;
        }
        // A button acts as the finger comes down, and leaves the other hand free for the map.
        if phase == Phase::Started && self.hud.covers(at) {
            if let Some(press) = self.hud.press_at(at) {
                self.act_on(press, keys);
            }
            return;
        }
        match self.pointer.fingers.take(phase, id, at) {
            Some(Gesture::Move { by, spread, about }) => {
                self.pointer.at = None;
                self.pan(-by);
                self.camera.pinch(spread.into(), about);
            }
            Some(Gesture::Tap(at)) => {
                let shown = self.outlook.preview.take().map(|preview| preview.intent);
                self.pointer.at = Some(at);
                self.look_ahead();
                let intent = self.outlook.preview.as_ref().map(|preview| &preview.intent);
                let is_weighty =
                    matches!(intent, Some(Intent::Build(..))) || self.play.sim().turn().is_some();
                // Where a mouse would hover first, the first tap shows and the second does.
                if matches!(intent, Some(Intent::Select(_)))
                    || !is_weighty
                    || intent == shown.as_ref()
                {
                    self.click();
                    self.pointer.at = None;
                }
            }
            None => {}
        }
    }

    fn key(&mut self, key: Key, keys: &HeldKeys) {
        let sim = self.play.sim();
        let is_replay = self.play.playback().is_some();
        let is_modifier = matches!(
            key.code,
            Code::LeftShift | Code::RightShift | Code::LeftAlt | Code::RightAlt | Code::Tab
        );
        let letter = key.letter.filter(|_| !key.steers() && key.slot().is_none());
        let press = match (key.code, letter, key.slot()) {
            _ if is_modifier => return,
            (_, Some('m'), _) => {
                self.act_on(Press::Mute, keys);
                return;
            }
            (_, Some('r'), _)
                if self.framing == Framing::Test || self.hud.offers(Press::Restart) =>
            {
                Press::Restart
            }
            (_, Some('n'), _) if self.hud.offers(Press::NewGame) => Press::NewGame,
            (Code::Escape, ..) | (_, Some('p'), _) if self.screen == Some(Screen::Paused) => {
                Press::Go
            }
            _ if self.screen == Some(Screen::Title) => {
                if let Some(it) = self.hud.main_press() {
                    self.act_on(it, keys);
                }
                return;
            }
            (Code::Enter | Code::KpEnter, ..) => {
                if let Some(it) = self.hud.main_press() {
                    self.act_on(it, keys);
                }
                return;
            }
            (Code::Space, ..) if self.screen == Some(Screen::Curtain) => Press::Go,
            _ if self.screen.is_some() => return,
            (_, Some('f'), _) if is_replay => {
                self.play.speed =
                    if self.play.speed == Speed::Fast { Speed::Usual } else { Speed::Fast };
                return;
            }
            (_, Some('c'), _) if is_replay => {
                self.go_on_from_end();
                return;
            }
            (Code::Escape, ..) if self.hand.building.is_some() => {
                self.hand.building = None;
                return;
            }
            (Code::Escape, ..) | (_, Some('p'), _) => Press::Pause,
            (.., Some(slot)) if self.hud.offers(Press::Attack(slot as u8)) => {
                Press::Attack(slot as u8)
            }
            (.., Some(slot)) => {
                if let Some(it) = self.hud.ware_on_key(slot) {
                    self.act_on(it, keys);
                }
                return;
            }
            (Code::Space, ..) if sim.turn().is_none() => {
                self.dodge(keys, self.aim_at_pointer());
                return;
            }
            (Code::Backspace, ..) | (_, Some('u'), _) => Press::TakeBack,
            (_, Some('n'), _) => Press::NextUnit,
            (_, Some('e'), _) if sim.turn().is_some() => Press::EndTurn,
            (_, Some('e'), _) => Press::Everyone,
            (_, Some('g'), _) => Press::Delegate,
            (_, Some('t'), _) => Press::Threats,
            _ => return,
        };
        match press {
            Press::Attack(slot) if self.play.sim().turn().is_none() => {
                self.attack(slot, self.aim_at_pointer())
            }
            Press::Restart | Press::Pause => self.act_on(press, keys),
            _ if self.hud.offers(press) => self.act_on(press, keys),
            _ => {}
        }
    }

    fn act_on(&mut self, press: Press, keys: &HeldKeys) {
        let sim = self.play.sim();
        let viewer = self.play.viewer;
        match press {
            Press::Go => self.screen = None,
            Press::Pause if sim.outcome() == Some(Outcome::Defeat) => {}
            Press::Pause => self.screen = Some(Screen::Paused),
            Press::Restart => self.restart(),
            Press::NewGame => self.requests.push(Request::Restart),
            Press::Resume => self.requests.push(Request::Resume),
            Press::SaveReplay => self.requests.push(Request::SaveReplay),
            Press::NextLevel => {
                self.requests.extend(
                    sim.next_level()
                        .map(|name| Request::Open(file::beside(&self.chapter.path, name))),
                );
            }
            Press::Mute => {
                self.wanted_volume = Some(Volume { is_muted: !self.volume.is_muted, ..self.volume })
            }
            Press::Louder(steps) => self.wanted_volume = Some(self.volume.changed(steps)),
            Press::SkipLine => self.skip_line(),
            Press::SkipTurn => self.is_skipping = true,
            Press::Attack(slot) if sim.turn().is_some() => {
                self.hand.slot = Some(slot).filter(|_| self.hand.slot != Some(slot))
            }
            Press::Attack(slot) => {
                self.attack(slot, self.aim_at_nearest_foe().unwrap_or(sim.hero().pose(1.0).angle))
            }
            Press::Dodge => {
                let facing = sim.hero().pose(1.0).angle;
                let away = self
                    .aim_at_nearest_foe()
                    .filter(|_| !sim.hero().is_active())
                    .map(|it| it + std::f64::consts::PI);
                self.dodge(keys, away.unwrap_or(facing));
            }
            Press::Buy(index) => {
                let kind = sim.for_sale().nth(index).map(|kind| kind.name.clone());
                self.hand.building = kind.filter(|kind| Some(kind) != self.hand.building.as_ref());
            }
            Press::Everyone => self.hand.select(own_units(sim, viewer).collect()),
            Press::NextUnit => {
                let next = next_ready(sim, viewer, self.hand.selected.first().copied());
                self.gaze.target =
                    next.and_then(|id| sim.unit(id)).map(|unit| unit.cell().center());
                self.hand.select(Vec::from_iter(next));
            }
            Press::Threats => self.outlook.shows_threats ^= true,
            Press::TakeBack => {
                let mover = sim.last_mover();
                if let Some(()) = self.order(Command::TakeBack, None) {
                    self.hand.select(Vec::from_iter(mover));
                }
            }
            Press::EndTurn | Press::Delegate => {
                self.order(
                    if press == Press::EndTurn { Command::EndTurn } else { Command::Delegate },
                    None,
                );
                self.hand.select(Vec::new());
            }
        }
        self.pointer.at.take_if(|_| self.pointer.is_finger);
    }

    /// Tells the game which way the keys point, if that is news to it.
    pub(super) fn steer(&mut self, keys: &HeldKeys) {
        let Some(hero) = steered(self.play.sim()).and_then(|id| self.play.sim().unit(id)) else {
            return;
        };
        let mut wanted = if self.screen.is_some() { IVec2::ZERO } else { keys.heading() };
        if self.camera.is_pointy {
            // The game knows only flat tops. Straight up is a zigzag, so it changes with the row.
            let zigzag = if hero.places[1].cell.r.rem_euclid(2) == 0 { 1 } else { -1 };
            wanted =
                match (if wanted.x == 0 { zigzag * wanted.y.abs() } else { wanted.x }, wanted.y) {
                    (x, 0) => IVec2::splat(x),
                    (x, y) if x == y => IVec2::new(0, y),
                    (x, y) => IVec2::new(x, y),
                };
        }
        if std::mem::replace(&mut self.steering, wanted) != wanted {
            self.gaze.offset = DVec2::ZERO;
            let _ = self.play.apply(Command::Steer { x: wanted.x as i8, y: wanted.y as i8 });
        }
    }

    fn aim_at_pointer(&self) -> f64 {
        angle_of(
            self.camera.to_world(self.pointer.last)
                - self.play.sim().hero().pose(self.play.between_ticks()).position,
        )
    }

    /// A button has no pointer to aim with.
    fn aim_at_nearest_foe(&self) -> Option<f64> {
        let sight = self.play.sight();
        let hero = self.play.sim().hero();
        let near = hero.cell().within(8).filter_map(|cell| sight.sim.unit_at(cell));
        let foe = near.into_iter().find(|unit| sight.is_foe(unit) && sight.shows(unit.cell()))?;
        Some(angle_of(foe.pose(1.0).position - hero.pose(1.0).position))
    }

    fn attack(&mut self, slot: u8, aim: f64) {
        let _ = self.play.apply(Command::Attack { slot, aim_degrees: degrees(aim) });
    }

    /// The way that the keys steer or, with none held, along `aim`.
    fn dodge(&mut self, keys: &HeldKeys, aim: f64) {
        let held = Some(keys.heading().as_dvec2()).filter(|it| *it != DVec2::ZERO);
        let aim_degrees = degrees(held.map_or(aim, |held| angle_of(self.camera.unturned(held))));
        let _ = self.play.apply(Command::Dodge { aim_degrees });
    }
}

/// A facing may have run past many whole turns.
fn degrees(angle: f64) -> i16 {
    angle_of(heading(angle)).to_degrees().round() as i16
}
