//! The window's pixels as points.

use glam::Vec2;
use macroquad::miniquad::window;
use macroquad::prelude as mq;

use super::Camera;

/// The points that the panels need.
const LEAST_SIZE: Vec2 = Vec2::new(800.0, 560.0);

/// The display's scale, or less where the window is too small for the panels at that. It goes in
/// steps, since the fonts are rasterised anew for each.
pub(super) fn scale_for(pixels: Vec2, display_scale: f32) -> f32 {
    let roomy = ((pixels / LEAST_SIZE).min_element() * 8.0).floor() / 8.0;
    display_scale.min(roomy.max(0.5))
}

pub(crate) fn pixels_per_point() -> f32 {
    scale_for(window::screen_size().into(), window::dpi_scale())
}

/// Gives the camera the window's size, and has what follows drawn in its points.
pub(crate) fn fill_window(camera: &mut Camera) {
    let size = Vec2::from(window::screen_size()).max(Vec2::ONE) / pixels_per_point();
    (camera.size, camera.pixels_per_point) = (size.as_dvec2(), pixels_per_point().into());
    mq::set_camera(&mq::Camera2D { target: size / 2.0, zoom: 2.0 / size, ..Default::default() });
}
