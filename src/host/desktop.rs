//! What the window needs from a desktop: files and a data folder.

use std::cell::RefCell;
use std::panic;
use std::path::PathBuf;
use std::rc::Rc;

use macroquad::miniquad;

use super::window::{self, now};
use crate::formats::{Error, Source, file};

/// Whether games are kept in a store of the page's own, and not in the user's folders.
pub(crate) const IS_BROWSER: bool = false;
pub(crate) const SOURCE: Source = Source::DISK;

/// Writes some files and removes others, or else changes nothing.
pub(crate) fn write_and_remove(
    files: &[(PathBuf, Vec<u8>)],
    removed: &[PathBuf],
) -> Result<(), Error> {
    file::write_and_remove(files, removed)
}

/// Gives the user files of their own, such as an export.
pub(crate) fn hand_over(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    file::write_all(files)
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

    /// One that is not real keeps nothing, on purpose.
    pub fn is_real(&self) -> bool {
        self.folder.is_some()
    }

    pub fn keys(&self) -> Vec<String> {
        let paths = self.folder.as_deref().map(file::list).unwrap_or_default();
        paths.iter().map(|path| file::name_of(path)).collect()
    }

    pub fn load(&self, key: &str) -> Option<String> {
        file::read_text(&self.folder.as_ref()?.join(key)).ok()
    }

    /// Returns whether it was kept. `None` forgets it.
    pub fn keep(&self, key: &str, text: Option<&str>) -> bool {
        let Some(folder) = &self.folder else { return false };
        match text {
            Some(text) => {
                std::fs::create_dir_all(folder).is_ok()
                    && file::write(&folder.join(key), text.as_bytes()).is_ok()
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

pub(crate) fn is_inspected() -> bool {
    false
}

/// For a window that could not open. One that was started by a double click has no terminal to say so in.
pub(crate) fn show_error_if_no_terminal(message: &str) {
    #[cfg(windows)]
    super::windows::show_error_if_no_terminal(message);
    #[cfg(not(windows))]
    let _ = message;
}

/// Opens the window, and returns when `main` does. miniquad panics if it cannot open one, so until
/// it has, a panic is turned into a message.
pub(crate) fn with_window(
    title: &str,
    main: impl Future<Output = Result<(), macroquad::Error>> + 'static,
) -> Result<(), String> {
    #[cfg(windows)]
    super::windows::close_own_console();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = Rc::new(RefCell::new(None));
    let report = outcome.clone();
    let ran = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        macroquad::Window::from_config(window::conf(title), async move {
            panic::set_hook(usual_hook);
            report.replace(Some(Ok(())));
            #[cfg(windows)]
            super::windows::adopt_window();
            #[cfg(target_os = "macos")]
            super::macos::adopt_window();
            window::allow_input_method(false);
            grow_to_display_scale().await;
            report.replace(Some(main.await));
        });
    }));
    match (ran, outcome.take()) {
        (Err(panic), Some(_)) => panic::resume_unwind(panic),
        (_, Some(result)) => {
            result.map_err(|cause| format!("this display's OpenGL is too old: {cause}"))
        }
        (ran, None) => {
            let detail = match ran.err().and_then(|panic| message_of(&*panic)) {
                Some(message) => format!(" ({message})"),
                None => String::new(),
            };
            Err(format!(
                "cannot open a window: there is no display, or it has no OpenGL{detail}. \
                 `hexisle --help` lists the commands that need none"
            ))
        }
    }
}

/// A panic carries its message as a `String` if that was formatted, and else as a `&str`.
fn message_of(panic: &dyn std::any::Any) -> Option<String> {
    if let Some(message) = panic.downcast_ref::<String>() {
        return Some(message.clone());
    }
    panic.downcast_ref::<&str>().map(|message| message.to_string())
}

/// X11 and Windows take the window's size as pixels, whatever the display's scale. This waits a moment for the
/// new size, so that the level is fitted to that.
async fn grow_to_display_scale() {
    let scale = window::display_scale();
    let before = window::pixels();
    if !cfg!(target_os = "macos") && !window::is_wayland() && scale > 1.0 {
        let [width, height] = window::SIZE.map(|points| (points as f32 * scale) as u32);
        miniquad::window::set_window_size(width, height);
        let deadline = now() + 0.5;
        while window::pixels() == before && now() < deadline {
            macroquad::window::next_frame().await;
        }
    }
}
