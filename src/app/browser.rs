//! What the window needs from a browser. `web/hexisle.js` is the other half.
//!
//! There, reading a file gets one that the page has fetched or the user has picked, writing one
//! downloads it, and the work itself is kept in local storage.

use std::path::Path;
use std::process::ExitCode;

use sapp_jsutils::{JsObject, JsObjectWeak};

use super::document::Document;
use super::files::{Dialog, Errand, Next};
use super::notices::Tone;
use super::now;
use super::rules_file::RulesFile;
use super::session::{Preferences, Session};
use super::snapshot::Kept;
use super::window::{self, Window};
use crate::formats::{self, Error, file};

const KEEP_EVERY_SECONDS: f64 = 0.5;

#[allow(unsafe_code, reason = "only an extern block can call the page's script")]
unsafe extern "C" {
    safe fn hexisle_read(name: JsObjectWeak) -> JsObject;
    safe fn hexisle_download(name: JsObjectWeak, bytes: JsObjectWeak);
    safe fn hexisle_pick();
    safe fn hexisle_take_picked() -> JsObject;
    safe fn hexisle_load(key: JsObjectWeak) -> JsObject;
    safe fn hexisle_store(key: JsObjectWeak, text: JsObjectWeak) -> u32;
}

fn text_of(object: JsObject) -> Option<String> {
    let mut text = String::new();
    // The loader passes null as undefined too.
    (!object.is_undefined()).then(|| object.to_string(&mut text))?;
    Some(text)
}

fn load<T: serde::de::DeserializeOwned>(key: &str) -> Option<T> {
    serde_json::from_str(&text_of(hexisle_load(JsObject::string(key).weak()))?).ok()
}

fn store(key: &str, text: &str) -> bool {
    hexisle_store(JsObject::string(key).weak(), JsObject::string(text).weak()) != 0
}

/// No other program can change a file here.
pub(super) type Stamp = bool;

pub(super) fn stamp(_: &Path) -> Option<Stamp> {
    None
}

pub(super) fn read_text(path: &Path) -> Result<String, Error> {
    let text = text_of(hexisle_read(JsObject::string(&file::name_of(path)).weak()));
    text.ok_or_else(|| {
        Error::new("pick this file too, along with the level that names it").in_file(path)
    })
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    hexisle_download(JsObject::string(&file::name_of(path)).weak(), JsObject::buffer(bytes).weak());
    Ok(())
}

/// Runs the game and the editor on the page's canvas.
pub fn run() -> ExitCode {
    macroquad::Window::from_config(window::conf(), async {
        match start().and_then(|it| Window::new(it, Host::default()).map_err(Error::new)) {
            Ok(window) => window.run().await,
            Err(error) => macroquad::logging::error!("{}", error),
        }
    });
    ExitCode::SUCCESS
}

/// The page's own level and rules, unless there is work from an earlier visit.
fn start() -> Result<Session, Error> {
    let level = formats::level_from_toml(&read_text(Path::new("level.toml"))?)?;
    let mut rules = RulesFile::open(Path::new("rules.toml"));
    rules.is_pinned = true;
    let mut session = Session::new(Document::new(level, None), rules);
    session.rescued = load("work");
    session.proceed(Next::Recover);
    if read_text(Path::new("game.replay")).is_ok() {
        session.proceed(Next::Open("game.replay".into()));
    } else {
        session.start_play(None);
    }
    Ok(session)
}

#[derive(Default)]
pub(super) struct Host {
    kept: Kept,
    due: f64,
    /// Until then, a visit stores no work, so the next one gets the page's newest level.
    has_been_edited: bool,
    preferences: Preferences,
    has_reported: bool,
}

impl Host {
    pub fn greet(&self, session: &mut Session) {
        session.preferences = load("preferences").unwrap_or_default();
    }

    pub fn serve(&mut self, _: &egui::Context, session: &mut Session) {
        match session.dialog.take_if(|dialog| matches!(dialog, Dialog::Pick(..))) {
            Some(Dialog::Pick(Errand::Open, _)) => hexisle_pick(),
            Some(Dialog::Pick(errand, suggestion)) => session.run_errand(errand, &suggestion),
            _ => {}
        }
        if let Some(name) = text_of(hexisle_take_picked()) {
            session.rules.is_pinned = false;
            session.run_errand(Errand::Open, Path::new(&name));
        }
        self.keep(session);
        // For whoever wants to compare a replay here with `hexisle replay`.
        let ended = session.play.as_ref().filter(|play| play.is_over());
        if let Some(play) = ended.filter(|_| !self.has_reported) {
            macroquad::logging::info!("replay ended with hash {:016x}", play.sim().hash());
        }
        self.has_reported = ended.is_some();
    }

    /// The browser sets the pace.
    pub fn rest(&self, _frame_began: f64, _idle_seconds: f64) {}

    pub fn close(&mut self) {}

    fn keep(&mut self, session: &mut Session) {
        // A file cannot be opened again by its name.
        session.preferences.recent.clear();
        if session.preferences != self.preferences {
            self.preferences = session.preferences.clone();
            store("preferences", &serde_json::json!(self.preferences).to_string());
        }
        self.has_been_edited |= session.is_unsaved() || session.document.path.is_some();
        if self.has_been_edited
            && now() >= self.due
            && let Some(snapshot) = self.kept.take_if_changed(session)
        {
            self.due = now() + KEEP_EVERY_SECONDS;
            if !store("work", &snapshot.to_json()) {
                session.notices.post(
                    Tone::Warning,
                    "This browser has no room to keep the level. Save it with Ctrl+S.",
                );
            }
        }
    }
}
