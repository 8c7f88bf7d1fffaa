//! From the world to the window's points, and back.

use glam::{DVec2, Vec2};

use crate::hex::{Hex, POINTY_TURN, SQRT_3};
use crate::level::Level;

/// Far enough out for the largest level, and near enough for one cell to fill the window.
const ZOOMS: (f64, f64) = (0.05, 320.0);
const ZOOM_PER_NOTCH: f64 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The point of the world in the middle of the window.
    pub center: DVec2,
    /// The window, in points.
    pub size: DVec2,
    pub pixels_per_point: f64,
    /// Whether the picture is turned so that a corner of each cell is on top.
    pub is_pointy: bool,
    /// How tall the picture is against a regular hexagon's, to fit a level's art.
    pub squash: f64,
    /// Points from a cell's centre to its corner.
    zoom: f64,
    wanted_zoom: f64,
    /// What stays still while the zoom changes, in points from the middle.
    pivot: DVec2,
}

impl Camera {
    pub const USUAL_ZOOM: f64 = 32.0;

    pub fn new(center: DVec2, zoom: f64) -> Self {
        let size = DVec2::new(1280.0, 720.0);
        let pivot = DVec2::ZERO;
        Self {
            center,
            size,
            pixels_per_point: 1.0,
            is_pointy: false,
            squash: 1.0,
            zoom,
            wanted_zoom: zoom,
            pivot,
        }
    }

    /// The same view, in a window that may have changed since.
    pub fn in_window_of(self, other: &Self) -> Self {
        Self { size: other.size, pixels_per_point: other.pixels_per_point, ..self }
    }

    pub fn suit(&mut self, level: &Level) {
        let per_unit = level.tile_grid().map_or(DVec2::ONE, |grid| grid.pixels_per_unit());
        self.is_pointy = level.settings.is_pointy;
        self.squash = (per_unit.y / per_unit.x).clamp(0.25, 4.0);
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The size of a pixel in the world.
    pub fn pixel(&self) -> f64 {
        1.0 / (self.zoom * self.pixels_per_point)
    }

    /// Whether cells are too small and many to draw one by one.
    pub fn is_far(&self) -> bool {
        self.zoom < 10.0
    }

    /// Whether cells are too small even to show their shape, or the sea its waves.
    pub fn is_distant(&self) -> bool {
        self.pixel() > 0.32
    }

    /// From a vector in the world to the same in the picture.
    pub fn turned(&self, vector: DVec2) -> DVec2 {
        let turned = if self.is_pointy { POINTY_TURN.rotate(vector) } else { vector };
        turned * DVec2::new(1.0, self.squash)
    }

    /// The inverse of [`Camera::turned`].
    pub fn unturned(&self, vector: DVec2) -> DVec2 {
        let vector = vector / DVec2::new(1.0, self.squash);
        if self.is_pointy { (POINTY_TURN * DVec2::new(1.0, -1.0)).rotate(vector) } else { vector }
    }

    /// The angle in the world that looks level.
    pub fn level_angle(&self) -> f64 {
        if self.is_pointy { std::f64::consts::FRAC_PI_6 } else { 0.0 }
    }

    /// It subtracts before it narrows, so a place far from the origin is as exact as any.
    pub fn to_screen(self, world: DVec2) -> Vec2 {
        (self.turned(world - self.center) * self.zoom + self.size / 2.0).as_vec2()
    }

    pub fn to_world(self, screen: Vec2) -> DVec2 {
        self.center + self.unturned(screen.as_dvec2() - self.size / 2.0) / self.zoom
    }

    pub fn cell_at(&self, screen: Vec2) -> Hex {
        Hex::at(self.to_world(screen))
    }

    /// The corners of a box in the world round the view, grown by a margin.
    pub fn bounds(&self, margin: f64) -> (DVec2, DVec2) {
        let [a, b] =
            [self.size, self.size * DVec2::new(1.0, -1.0)].map(|it| self.unturned(it).abs());
        let half = a.max(b) / 2.0 / self.zoom + margin;
        (self.center - half, self.center + half)
    }

    pub fn sees(&self, point: DVec2, margin: f64) -> bool {
        self.turned(point - self.center)
            .abs()
            .cmple(self.size / 2.0 / self.zoom + margin * self.squash.max(1.0))
            .all()
    }

    /// All cells from the view's left edge to its right, as a range for maps that are sorted by cell.
    pub fn columns_in_view(&self, margin: f64) -> std::ops::RangeInclusive<Hex> {
        let (least, most) = self.bounds(margin);
        Hex::new(Hex::at(least).q, i32::MIN)..=Hex::new(Hex::at(most).q, i32::MAX)
    }

    pub fn cells_in_view(&self) -> impl Iterator<Item = Hex> + use<> {
        let camera = *self;
        cells_between(self.bounds(1.0))
            .filter(move |cell| !camera.is_pointy || camera.sees(cell.center(), 1.0))
    }

    pub fn pan(&mut self, points: Vec2) {
        let limit = DVec2::splat(3.0 * f64::from(Hex::LIMIT));
        self.center =
            (self.center + self.unturned(points.as_dvec2()) / self.zoom).clamp(-limit, limit);
    }

    /// Starts a zoom about a point of the window, or about its middle.
    pub fn zoom_by(&mut self, notches: f64, about: Option<Vec2>) {
        self.zoom_to(self.wanted_zoom * ZOOM_PER_NOTCH.powf(notches));
        self.pivot =
            about.map_or(DVec2::ZERO, |point| self.unturned(point.as_dvec2() - self.size / 2.0));
    }

    pub fn zoom_to(&mut self, zoom: f64) {
        self.wanted_zoom = zoom.clamp(ZOOMS.0, ZOOMS.1);
        self.pivot = DVec2::ZERO;
    }

    /// Zooms at once, about a point of the window.
    pub fn pinch(&mut self, factor: f64, about: Vec2) {
        let held = self.to_world(about);
        self.zoom_to(self.zoom * factor);
        self.zoom = self.wanted_zoom;
        self.center += held - self.to_world(about);
    }

    /// Keeps the zoom, and any zoom in progress, between two limits.
    pub fn limit_zoom(&mut self, least: f64, most: f64) {
        self.wanted_zoom = self.wanted_zoom.min(most).max(least);
        self.zoom = self.zoom.min(most).max(least);
    }

    /// Carries on with a zoom in progress.
    pub fn glide(&mut self, seconds: f64) {
        let held = self.center + self.pivot / self.zoom;
        let left = (self.zoom / self.wanted_zoom).powf((-18.0 * seconds).exp());
        self.zoom = self.wanted_zoom * if (left - 1.0).abs() < 1e-3 { 1.0 } else { left };
        self.center = held - self.pivot / self.zoom;
    }

    /// Closes a share of the gap that grows with the time but never passes 1, so it cannot overshoot.
    pub fn follow(&mut self, target: DVec2, seconds: f64) {
        let gap = (self.center - target).clamp_length_max(self.size.length() / self.zoom);
        self.center = target + gap * (-7.0 * seconds).exp();
    }

    /// Shows a whole level in a box of the window, no nearer than the usual zoom.
    pub fn fit(&mut self, level: &Level, area: (Vec2, Vec2)) {
        self.fit_however_far(level, area);
        self.pinch(1.0, (area.0 + area.1) / 2.0);
    }

    /// The same, even if that is further out than the window may zoom.
    pub fn fit_however_far(&mut self, level: &Level, area: (Vec2, Vec2)) {
        self.suit(level);
        let [least, most] =
            <[DVec2; 2]>::from(level.bounds()).map(|it| it * DVec2::new(1.0, self.squash));
        let room = (area.1 - area.0).as_dvec2() / ((most - least) * 1.04 + 5.0);
        self.zoom = room.min_element().clamp(1e-9, Self::USUAL_ZOOM);
        self.wanted_zoom = self.zoom;
        self.pivot = DVec2::ZERO;
        self.center += self.unturned((least + most) / 2.0) - self.to_world((area.0 + area.1) / 2.0);
    }
}

/// The cells whose centres are in a box, column by column.
pub(super) fn cells_between((least, most): (DVec2, DVec2)) -> impl Iterator<Item = Hex> {
    let whole = |from: f64, to: f64| from.ceil() as i32..=to.floor() as i32;
    whole(least.x / 1.5, most.x / 1.5).flat_map(move |q| {
        let row = |y: f64| y / SQRT_3 - f64::from(q) / 2.0;
        whole(row(least.y), row(most.y)).map(move |r| Hex::new(q, r))
    })
}
