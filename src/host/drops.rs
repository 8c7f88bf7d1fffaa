//! Files that are dragged onto the window. In a browser, those that are picked come the same way.

use std::path::PathBuf;

use glam::Vec2;

pub(crate) struct Dropped {
    pub paths: Vec<PathBuf>,
    /// The pixel that they were let go on. `None` if they were picked.
    pub at: Option<Vec2>,
}

#[derive(Default)]
pub(crate) struct Drops {
    /// It is opened on the first frame, when there is a window.
    #[cfg(target_os = "linux")]
    zone: std::cell::OnceCell<Option<super::x11_drop::DropZone>>,
}

impl Drops {
    #[cfg(target_os = "linux")]
    pub fn take(&mut self) -> Option<Dropped> {
        let miniquads = macroquad::input::get_dropped_files();
        self.zone.get_or_init(|| super::x11_drop::DropZone::open().ok());
        let (paths, at) = match self.zone.get_mut()? {
            Some(zone) => zone.poll().ok()??,
            // Under Wayland there is only what miniquad reports.
            None if miniquads.is_empty() => return None,
            None => {
                let at =
                    Vec2::from(macroquad::input::mouse_position()) * super::window::display_scale();
                (miniquads.into_iter().filter_map(|file| file.path).collect(), at)
            }
        };
        Some(Dropped { paths, at: Some(at) })
    }

    #[cfg(target_arch = "wasm32")]
    pub fn take(&mut self) -> Option<Dropped> {
        let (paths, at): (Vec<PathBuf>, Option<[f32; 2]>) =
            serde_json::from_str(&super::picker::dropped()?).ok()?;
        Some(Dropped { paths, at: at.map(Vec2::from) })
    }

    #[cfg(windows)]
    pub fn take(&mut self) -> Option<Dropped> {
        super::windows::dropped().map(|(paths, at)| Dropped { paths, at: Some(at) })
    }

    #[cfg(target_os = "macos")]
    pub fn take(&mut self) -> Option<Dropped> {
        super::macos::dropped().map(|(paths, at)| Dropped { paths, at: Some(at) })
    }
}
