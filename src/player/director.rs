//! Decides where the camera looks, within the part of the window that the HUD leaves free.

use glam::{DVec2, Vec2};
use rustc_hash::FxHashSet;

use super::selection::{followed, own_units};
use crate::hex::Hex;
use crate::logic::TeamId;
use crate::sim::UnitId;
use crate::view::{Camera, Instant, Light, Rect, Sight};

/// A level starts wholly in view if that leaves its cells this large, in points from centre to corner.
/// The less there is to hit with a finger, the smaller they may be.
const LEAST_FIT_WITH_HERO: f64 = 19.0;
const LEAST_FIT_WITH_UNITS: f64 = 15.0;
const LEAST_FIT: f64 = 6.0;
const MOST_FIT: f64 = 54.0;
const MOST_ZOOM: f64 = 110.0;
/// Round the outermost cells' centres, in the world's units.
const MAP_MARGIN: f64 = 1.45;
/// A piece is in view if there is this much round it, in the world's units.
const ELBOW_ROOM: f64 = 3.0;
/// How long a `look at` holds the camera.
const LOOK_SECONDS: f64 = 1.6;
const BOUNDS_SECONDS: f64 = 1.0;
/// In a crowd, new foes are not looked for.
const MAX_WATCHED_FOES: usize = 500;

/// All that the camera's place follows from, in one frame.
pub(super) struct Shot<'a> {
    pub instant: Instant<'a>,
    /// What the studio's panels leave of the window.
    pub area: Rect,
    /// What the HUD leaves of that now.
    pub free: Rect,
    /// The same without what comes and goes, such as a speech.
    pub steady_free: Rect,
    pub selected: Option<UnitId>,
    /// Whether a speech is on show, and where its speaker is.
    pub is_reading: bool,
    pub speaker: Option<Hex>,
    /// Where a gamepad's cursor is. The view follows that in place of the hero.
    pub cursor: Option<DVec2>,
    pub is_dragging: bool,
    /// A designer may zoom out as far as in the editor.
    pub is_test: bool,
}

#[derive(Default)]
pub(super) struct Director {
    /// The area that the level was put in view for. `None` until it has been.
    placed_in: Option<Rect>,
    /// The part of it that has always been free. A level is fitted to this, so that the zoom stays put.
    stage: Rect,
    /// Of the known map, as the picture shows it.
    least: DVec2,
    most: DVec2,
    seconds_to_bounds: f64,
    least_zoom: f64,
    /// Whether the level is too large to start wholly in view.
    pub is_large: bool,
    /// Whether the player has dragged or zoomed.
    is_adjusted: bool,
    /// How far the view has been dragged from the unit that it follows.
    offset: DVec2,
    /// What the view is gliding to.
    target: Option<DVec2>,
    /// What a trigger has it look at, and for how much longer.
    held: Option<(DVec2, f64)>,
    /// What it last saw, to tell what is new.
    selected: Option<UnitId>,
    turn: Option<(u32, TeamId, Option<UnitId>)>,
    foes: FxHashSet<UnitId>,
}

impl Director {
    /// Moves the view by the player's own hand.
    pub fn pan(&mut self, camera: &mut Camera, points: Vec2) {
        let before = camera.center;
        camera.pan(points);
        self.offset += camera.center - before;
        self.target = None;
        self.held = None;
        self.is_adjusted = true;
    }

    pub fn note_zoom(&mut self) {
        self.target = None;
        self.is_adjusted = true;
    }

    /// Puts a place in the middle of the view at once, as a tap on the minimap does.
    pub fn jump_to(&mut self, camera: &mut Camera, point: DVec2) {
        let points = camera.to_screen(point) - self.stage.center();
        self.pan(camera, points);
    }

    /// Has the view go back to the unit that it follows.
    pub fn recenter(&mut self) {
        self.offset = DVec2::ZERO;
        self.held = None;
    }

    pub fn look_at(&mut self, cell: Hex) {
        self.held = Some((cell.center(), LOOK_SECONDS));
    }

    /// Has the view glide to a place, unless that is well in view already.
    pub fn show(&mut self, camera: &Camera, point: DVec2) {
        let point_of_view = self.target.unwrap_or(camera.to_world(self.stage.center()));
        let on_screen = camera.turned(point - point_of_view) * camera.zoom();
        let room = (ELBOW_ROOM * camera.zoom()) as f32;
        let inner = self.stage.shrunk(room.min(0.35 * self.stage.size.min_element()));
        if !inner.contains(self.stage.center() + on_screen.as_vec2()) {
            self.target = Some(self.confined(camera, point));
        }
    }

    pub fn update(&mut self, camera: &mut Camera, shot: &Shot<'_>, seconds: f64) {
        self.seconds_to_bounds -= seconds;
        if self.seconds_to_bounds <= 0.0 {
            self.measure_map(camera, shot.instant.sight);
        }
        self.keep_to_the_stage(camera, shot);
        camera.glide(seconds);
        if !shot.is_test {
            camera.limit_zoom(self.least_zoom, MOST_ZOOM);
        }
        let sight = shot.instant.sight;
        let followed = followed(sight.sim, sight.team).and_then(|id| sight.unit(id));
        let followed = followed.map(|unit| shot.instant.position_of(&unit));
        if followed.is_none() {
            self.notice_what_is_new(camera, shot);
        }
        let goal = self.goal_in_a_scene(camera, shot, seconds).or(match followed {
            Some(position) => Some(self.goal_when_following(camera, position, shot.cursor)),
            None => self.target,
        });
        if let Some(goal) = goal {
            let aside = camera.to_world(self.stage.center()) - camera.center;
            camera.follow(goal - aside, 1.3 * seconds);
        }
        self.keep_map_in_view(camera, shot, followed);
    }

    fn measure_map(&mut self, camera: &Camera, sight: Sight<'_>) {
        let (least, most) = sight.level().bounds();
        let squash = DVec2::new(1.0, camera.squash);
        self.least = least * squash - MAP_MARGIN;
        self.most = most * squash + MAP_MARGIN;
        self.seconds_to_bounds = BOUNDS_SECONDS;
    }

    /// The level is put in view at the start, and again if the window turns or the HUD grows.
    fn keep_to_the_stage(&mut self, camera: &mut Camera, shot: &Shot<'_>) {
        let is_first_frame = self.placed_in.is_none();
        let is_same_area = self.placed_in.replace(shot.area) == Some(shot.area);
        let stage =
            if is_same_area { self.stage.intersection(shot.steady_free) } else { shot.steady_free };
        if stage == self.stage && !is_first_frame {
            return;
        }
        self.stage = stage;
        if is_first_frame || (!self.is_adjusted && (!is_same_area || !self.is_large)) {
            self.place(camera, shot);
        }
    }

    fn place(&mut self, camera: &mut Camera, shot: &Shot<'_>) {
        let sight = shot.instant.sight;
        let sim = sight.sim;
        let fit = (self.stage.size.as_dvec2() / (self.most - self.least)).min_element();
        let least_fit = if followed(sim, sight.team).is_some() && sim.turn().is_none() {
            LEAST_FIT_WITH_HERO
        } else if own_units(sim, sight.team).any(|unit| unit.data.can_move()) {
            LEAST_FIT_WITH_UNITS
        } else {
            LEAST_FIT
        };
        let is_endless = sim.level().settings.islands.is_some();
        self.is_large = fit < least_fit || sight.fog.is_some() || is_endless;

        let usual =
            (f64::from(shot.area.size.min_element()) / 15.0).clamp(22.0, Camera::USUAL_ZOOM);
        let zoom = match (self.is_large, shot.is_test) {
            (false, _) => fit.min(MOST_FIT),
            (true, false) => usual,
            // A play-test keeps some of the zoom that the level was being edited at.
            (true, true) => camera.zoom().clamp(usual, 2.0 * usual),
        };
        camera.pinch(zoom / camera.zoom(), self.stage.center());
        let is_bounded = sight.fog.is_none() && !is_endless;
        self.least_zoom = if is_bounded { 0.7 * fit.min(zoom) } else { 3.0 };

        let home = self.confined(camera, home_of(shot));
        camera.center += home - camera.to_world(self.stage.center());
        self.target = None;
    }

    /// The nearest point of view that shows no more outside the known map than it must. For a
    /// place that is off the map, it is the place itself.
    fn confined(&self, camera: &Camera, point: DVec2) -> DVec2 {
        let in_picture = camera.turned(point);
        if in_picture.clamp(self.least, self.most) != in_picture {
            return point;
        }
        let middle = (self.least + self.most) / 2.0;
        let half_view = self.stage.size.as_dvec2() / 2.0 / camera.zoom();
        let play = (self.most - middle - half_view).max(DVec2::ZERO);
        camera.unturned(in_picture.clamp(middle - play, middle + play))
    }

    fn goal_when_following(
        &self,
        camera: &Camera,
        position: DVec2,
        cursor: Option<DVec2>,
    ) -> DVec2 {
        let position = cursor.unwrap_or(position);
        self.offset + if self.is_large { position } else { self.confined(camera, position) }
    }

    /// Where a `look at` or a speech needs the view to be.
    fn goal_in_a_scene(&mut self, camera: &Camera, shot: &Shot<'_>, seconds: f64) -> Option<DVec2> {
        let mut subject = None;
        if let Some((point, seconds_left)) = &mut self.held {
            *seconds_left -= seconds;
            subject = Some(*point);
            if *seconds_left <= 0.0 && !shot.is_reading {
                self.held = None;
                self.selected = None;
            }
        } else if shot.free != shot.steady_free {
            let speaker = shot.speaker.filter(|&cell| shot.instant.sight.shows(cell));
            subject = Some(speaker.map_or(home_of(shot), Hex::center));
        }
        let subject = subject?;
        // The view moves no farther than it must to have the subject clear of the card.
        let room = shot.free.shrunk((ELBOW_ROOM * camera.zoom()) as f32);
        let on_screen = camera.to_screen(subject);
        let stray = on_screen - room.nearest_to(on_screen);
        if self.target.is_none() && !self.is_large && stray != Vec2::ZERO {
            self.target = Some(self.confined(camera, home_of(shot)));
        }
        Some(camera.to_world(self.stage.center() + stray))
    }

    /// Later ones win: a unit that acts, a foe that has just been seen, and the player's own unit.
    fn notice_what_is_new(&mut self, camera: &Camera, shot: &Shot<'_>) {
        let sight = shot.instant.sight;
        let sim = sight.sim;
        let selected = shot.selected.and_then(|id| sight.unit(id));
        if sim.turn().is_some()
            && let Some(actor) = sight.units().find(|unit| unit.is_active())
        {
            self.show(camera, shot.instant.position_of(&actor));
        }
        if let Some(foe) = self.newly_seen_foe(sight) {
            self.show(camera, foe.center());
        }
        let turn = sim.turn().map(|(round, team)| (round, team, sim.solo_unit()));
        let is_own_turn = sim.waiting_for() == Some(sight.team);
        let has_begun = is_own_turn && std::mem::replace(&mut self.turn, turn) != turn;
        if self.held.is_none() && (has_begun || self.selected != shot.selected) {
            self.selected = shot.selected;
            if let Some(unit) = selected {
                self.show(camera, unit.cell().center());
            }
        }
    }

    fn newly_seen_foe(&mut self, sight: Sight<'_>) -> Option<Hex> {
        sight.fog?;
        let mut newest = None;
        let mut foes = FxHashSet::default();
        for foe in sight.units().filter(|unit| sight.is_foe(unit)).take(MAX_WATCHED_FOES) {
            foes.insert(foe.id());
            if !self.foes.contains(&foe.id()) {
                newest = Some(foe.cell());
            }
        }
        self.foes = foes;
        newest
    }

    /// No drag or zoom can lose the map.
    fn keep_map_in_view(&mut self, camera: &mut Camera, shot: &Shot<'_>, followed: Option<DVec2>) {
        if self.held.is_some() {
            return;
        }
        let home = home_of(shot);
        let in_picture = camera.turned(camera.to_world(self.stage.center()));
        let around_home = self.stage.size.as_dvec2() * 0.4 / camera.zoom();
        let least = self.least.min(camera.turned(home) - around_home);
        let most = self.most.max(camera.turned(home) + around_home);
        let correction = camera.unturned(in_picture.clamp(least, most) - in_picture);
        camera.center += correction;
        if followed.is_some() && self.offset != DVec2::ZERO {
            self.offset += correction;
        }
        let shows_something =
            self.stage.contains(camera.to_screen(home)) || self.shows_ground(camera, shot);
        if !shows_something && !shot.is_dragging {
            self.offset = DVec2::ZERO;
            self.target = Some(self.confined(camera, home));
        }
    }

    fn shows_ground(&self, camera: &Camera, shot: &Shot<'_>) -> bool {
        const SAMPLES: u16 = 8;
        let sight = shot.instant.sight;
        for column in 0..SAMPLES {
            for row in 0..SAMPLES {
                let share = (Vec2::new(column.into(), row.into()) + 0.5) / f32::from(SAMPLES);
                let cell = camera.cell_at(self.stage.corner + share * self.stage.size);
                let is_ground = sight.level().cells.get(cell).is_some();
                let is_ship = sight.shows(cell) && sight.sim.unit_at(cell).is_some();
                if sight.light(cell) != Light::Unseen && (is_ground || is_ship) {
                    return true;
                }
            }
        }
        false
    }
}

/// The selected unit, or else any of the player's, or else some place on the map.
fn home_of(shot: &Shot<'_>) -> DVec2 {
    let sight = shot.instant.sight;
    let id = shot.selected.or(followed(sight.sim, sight.team));
    let unit = id.and_then(|id| sight.unit(id)).or_else(|| own_units(sight.sim, sight.team).next());
    if let Some(unit) = unit {
        return shot.instant.position_of(&unit);
    }
    let sites = sight.level().story().build_area().and_then(|area| area.cells.first().copied());
    let any_cell = || sight.level().cells.iter().next().map(|(cell, _)| cell);
    sites.or(sight.goal()).or_else(any_cell).unwrap_or_default().center()
}
