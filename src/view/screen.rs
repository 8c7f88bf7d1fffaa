//! The window's pixels as points.

use glam::Vec2;
use macroquad::prelude as mq;

use super::camera::Camera;

/// Gives the camera the window's size, and has what follows drawn in its points.
pub(crate) fn fill_window(camera: &mut Camera, pixels: Vec2, pixels_per_point: f32) {
    let size = pixels.max(Vec2::ONE) / pixels_per_point;
    camera.size = size.as_dvec2();
    camera.pixels_per_point = pixels_per_point.into();
}

/// Starts a frame on a plain ground.
pub(crate) fn clear(camera: &Camera, [red, green, blue]: [u8; 3]) {
    let size = camera.size.as_vec2();
    mq::set_camera(&mq::Camera2D { target: size / 2.0, zoom: 2.0 / size, ..Default::default() });
    mq::clear_background(mq::Color::from_rgba(red, green, blue, 255));
}
