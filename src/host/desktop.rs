//! What the window needs from a desktop: files and a data folder.

use std::cell::RefCell;
use std::panic;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use macroquad::miniquad;

use super::window::{self, now};
pub(crate) use crate::formats::file::read_text;
use crate::formats::{Error, Source};

/// Whether a saved file stays where it was saved, so that one which has not changed need not be.
pub(crate) const KEEPS_FILES: bool = true;

pub(crate) const SOURCE: Source = Source::DISK;

/// Tells one version of a file from another.
pub(crate) type Stamp = (SystemTime, u64);

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?.max(SystemTime::UNIX_EPOCH), metadata.len()))
}

pub(crate) fn size(path: &Path) -> usize {
    path.metadata().map_or(0, |it| it.len() as usize)
}

pub(crate) fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    crate::formats::file::write_all(files)
}

/// Small texts that are kept from one run to the next.
#[derive(Clone)]
pub(crate) struct Store {
    pub folder: Option<PathBuf>,
}

impl Store {
    pub fn none() -> Self {
        Self { folder: None }
    }

    pub fn of_user() -> Self {
        Self { folder: dirs::data_local_dir().map(|folder| folder.join("hexisle")) }
    }

    pub fn load(&self, key: &str) -> Option<String> {
        read_text(&self.folder.as_ref()?.join(key)).ok()
    }

    /// Returns whether it was kept. `None` forgets it.
    pub fn keep(&self, key: &str, text: Option<&str>) -> bool {
        let Some(folder) = &self.folder else { return false };
        match text {
            Some(text) => {
                std::fs::create_dir_all(folder).is_ok()
                    && write_all(&[(folder.join(key), text.into())]).is_ok()
            }
            None => std::fs::remove_file(folder.join(key)).is_ok(),
        }
    }
}

/// A desktop finds out at the first touch.
pub(crate) fn has_touch_screen() -> bool {
    false
}

/// Only a page has anyone to tell.
pub(crate) fn announce(_key: &str, _value: &str) {}

/// Opens the window, and returns when `main` does. miniquad panics if it cannot open one, so until
/// it has, a panic is turned into a message.
pub(crate) fn with_window(
    title: &str,
    main: impl Future<Output = Result<(), macroquad::Error>> + 'static,
) -> Result<(), String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = Rc::new(RefCell::new(None));
    let report = outcome.clone();
    let ran = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        macroquad::Window::from_config(window::conf(title), async move {
            panic::set_hook(usual_hook);
            report.replace(Some(Ok(())));
            grow_to_display_scale().await;
            report.replace(Some(main.await));
        });
    }));
    match (ran, outcome.take()) {
        (Err(panic), Some(_)) => panic::resume_unwind(panic),
        (_, Some(result)) => {
            result.map_err(|cause| format!("this display's OpenGL is too old: {cause}"))
        }
        (_, None) => Err("cannot open a window: there is no display, or it has no OpenGL. \
             `hexisle --help` lists the commands that need none"
            .into()),
    }
}

/// X11 takes the window's size as pixels, whatever the display's scale. This waits a moment for the
/// new size, so that the level is fitted to that.
async fn grow_to_display_scale() {
    let scale = window::display_scale();
    let before = window::pixels();
    if cfg!(target_os = "linux") && scale > 1.0 {
        let [width, height] = window::SIZE.map(|points| (points as f32 * scale) as u32);
        miniquad::window::set_window_size(width, height);
        let deadline = now() + 0.5;
        while window::pixels() == before && now() < deadline {
            macroquad::window::next_frame().await;
        }
    }
}
