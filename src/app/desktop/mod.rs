//! What the window needs from a desktop: files, a file dialog, a data folder and sleep.

mod autosave;
mod picker;

use std::cell::RefCell;
use std::panic;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use macroquad::miniquad;

use super::now;
use super::session::{Preferences, Session};
use super::window::{self, Window};
pub(super) use crate::formats::file::{read_text, write};
use autosave::Autosave;
use picker::Picker;

/// Tells one version of a file from another.
pub(super) type Stamp = (SystemTime, u64);

pub(super) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?.max(SystemTime::UNIX_EPOCH), metadata.len()))
}

/// Opens the window, and returns when it closes.
pub(crate) fn launch(level: Option<&Path>, rules: Option<&Path>) -> Result<(), String> {
    let session = Session::start(level, rules).map_err(|error| error.to_string())?;
    let data = dirs::data_local_dir().map(|folder| folder.join("hexisle"));
    with_window(async move {
        grow_to_display_scale().await;
        Window::new(session, Host::new(data))?.run().await;
        Ok(())
    })
}

/// X11 takes the window's size as pixels, whatever the display's scale. This waits a moment for the
/// new size, so that the level is fitted to that.
async fn grow_to_display_scale() {
    let (scale, before) = (miniquad::window::dpi_scale(), miniquad::window::screen_size());
    if cfg!(target_os = "linux") && scale > 1.0 {
        let [width, height] = window::SIZE.map(|points| (points as f32 * scale) as u32);
        miniquad::window::set_window_size(width, height);
        let deadline = now() + 0.5;
        while miniquad::window::screen_size() == before && now() < deadline {
            macroquad::window::next_frame().await;
        }
    }
}

/// miniquad panics if it cannot open a window. Until it has one, a panic is turned into a message.
pub(super) fn with_window(
    main: impl Future<Output = Result<(), macroquad::Error>> + 'static,
) -> Result<(), String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = Rc::new(RefCell::new(None));
    let report = outcome.clone();
    let ran = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        macroquad::Window::from_config(window::conf(), async move {
            panic::set_hook(usual_hook);
            report.replace(Some(Ok(())));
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

pub(super) struct Host {
    autosave: Option<Autosave>,
    picker: Picker,
    preferences_path: Option<PathBuf>,
    /// As they are in that file.
    preferences: Preferences,
}

impl Host {
    /// With no data folder, nothing is kept from one run to the next.
    pub fn new(data: Option<PathBuf>) -> Self {
        let preferences_path = data.as_ref().map(|data| data.join("preferences.json"));
        let text = preferences_path.as_deref().and_then(|path| read_text(path).ok());
        let preferences =
            text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let autosave = data.map(|data| Autosave::new(data.join("autosave")));
        Self { autosave, picker: Picker::default(), preferences_path, preferences }
    }

    /// Hands over what earlier runs have left.
    pub fn greet(&self, session: &mut Session) {
        let opened = std::mem::replace(&mut session.preferences, self.preferences.clone()).recent;
        opened.iter().for_each(|path| session.remember(path));
    }

    pub fn serve(&mut self, context: &egui::Context, session: &mut Session) {
        self.picker.serve(context, session);
        self.autosave.iter_mut().for_each(|autosave| autosave.serve(session, now()));
        if let Some(path) =
            self.preferences_path.as_ref().filter(|_| session.preferences != self.preferences)
        {
            self.preferences = session.preferences.clone();
            // Losing these is not worth interrupting anyone for.
            let _ = path.parent().map(std::fs::create_dir_all);
            let _ = serde_json::to_vec(&self.preferences).map(|json| write(path, &json));
        }
    }

    /// Not every display holds the loop to its own rate, and an idle editor needs less than that.
    pub fn rest(&self, frame_began: f64, idle_seconds: f64) {
        let spent = now() - frame_began;
        let frame_seconds = match idle_seconds {
            ..1.0 => 1.0 / 240.0,
            // Frames this slow are drawn with no GPU.
            _ if spent > 0.02 => (spent * 5.0).min(0.25),
            _ => 1.0 / 30.0,
        };
        std::thread::sleep(Duration::from_secs_f64((frame_seconds - spent).clamp(0.0, 0.25)));
    }

    /// The user has saved their work, or chosen not to.
    pub fn close(&mut self) {
        self.autosave.iter_mut().for_each(Autosave::clear);
    }
}
