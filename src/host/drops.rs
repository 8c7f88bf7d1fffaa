//! Files that are dragged onto the window.

use std::path::PathBuf;

use glam::Vec2;

#[derive(Default)]
pub(crate) struct Drops {
    /// It is opened on the first frame, when there is a window.
    #[cfg(target_os = "linux")]
    zone: std::cell::OnceCell<Option<super::x11_drop::DropZone>>,
}

impl Drops {
    /// With the pixel that they were let go on.
    #[cfg(target_os = "linux")]
    pub fn take(&mut self) -> Option<(Vec<PathBuf>, Vec2)> {
        self.zone.get_or_init(|| super::x11_drop::DropZone::open().ok());
        self.zone.get_mut()?.as_mut()?.poll().ok()?
    }

    #[cfg(target_arch = "wasm32")]
    pub fn take(&mut self) -> Option<(Vec<PathBuf>, Vec2)> {
        let (paths, [x, y]) = serde_json::from_str(&super::picker::dropped()?).ok()?;
        Some((paths, Vec2::new(x, y)))
    }

    #[cfg(not(any(target_os = "linux", target_arch = "wasm32")))]
    pub fn take(&mut self) -> Option<(Vec<PathBuf>, Vec2)> {
        let paths = Vec::from_iter(
            macroquad::input::get_dropped_files().into_iter().filter_map(|it| it.path),
        );
        let at = Vec2::from(macroquad::input::mouse_position()) * super::window::display_scale();
        (!paths.is_empty()).then_some((paths, at))
    }
}
