//! The window's size, scale, icon and clock.

use glam::Vec2;
use macroquad::miniquad::conf::{Conf, Icon, LinuxBackend, Platform, WaylandDecorations};
use macroquad::miniquad::window;

use crate::art::{self, Canvas};

/// The window's size at the start, in points.
pub(crate) const SIZE: [i32; 2] = [1280, 720];

/// What a Linux desktop knows the window by.
pub(super) const CLASS: &str = "hexisle";

/// Seconds on the wall clock, which unlike `Instant` works in a browser.
pub(crate) fn now() -> f64 {
    macroquad::miniquad::date::now()
}

pub(crate) fn pixels() -> Vec2 {
    window::screen_size().into()
}

/// The pixels in one of the display's own points.
pub(crate) fn display_scale() -> f32 {
    window::dpi_scale()
}

/// miniquad calls its Wayland support unstable, so XWayland is used wherever there is one.
pub(super) fn is_wayland() -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(target_os = "linux") && !is_set("DISPLAY") && is_set("WAYLAND_DISPLAY")
}

/// On Windows an input method would otherwise take the game's keys, so it is on only for a text field.
pub(crate) fn allow_input_method(is_allowed: bool) {
    if cfg!(windows) {
        window::set_ime_enabled(is_allowed);
    }
}

pub(super) fn conf(title: &str) -> Conf {
    let linux_backend =
        if is_wayland() { LinuxBackend::WaylandOnly } else { LinuxBackend::X11Only };
    Conf {
        window_title: title.replace('\0', ""),
        window_width: SIZE[0],
        window_height: SIZE[1],
        high_dpi: true,
        platform: Platform {
            linux_wm_class: CLASS,
            linux_backend,
            // By default miniquad loads libdecor, and panics if that has been installed with no plugin.
            wayland_decorations: WaylandDecorations::ServerOnly,
            ..Platform::default()
        },
        icon: (!cfg!(target_arch = "wasm32")).then(|| Icon {
            small: icon(16),
            medium: icon(32),
            big: icon(64),
        }),
        ..Conf::default()
    }
}

fn icon<const BYTES: usize>(side: u32) -> [u8; BYTES] {
    let Some(mut pixmap) = tiny_skia::Pixmap::new(side, side) else { return [0; BYTES] };
    let mut canvas = Canvas::new(&mut pixmap, Vec2::splat(side as f32 / 2.0), side as f32 / 2.0);
    canvas.cell([0x8c, 0xc0, 0x63], false);
    art::draw_unit(&mut canvas.at(0.0, 0.1, 1.0), crate::formats::builtin_rules().hero(), 1.0);
    pixmap.data().try_into().unwrap_or([0; BYTES])
}
