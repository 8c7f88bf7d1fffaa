//! Starts the studio on a page.

use std::process::ExitCode;

use super::window::Window;
use super::workshop::Workshop;
use crate::host::platform::{self, Store};
use crate::project::Project;
use crate::studio::{Action, Desk, Next, OnScreen, Tone};

/// Runs the game and the editor on the page's canvas, with any work from an earlier visit.
pub fn run() -> ExitCode {
    let mut desk = match Project::of_site() {
        Ok(project) => Desk::new(project, Store::of_user()),
        Err(error) => {
            platform::announce("error", &format!("hexisle cannot start: {error}"));
            return ExitCode::FAILURE;
        }
    };
    if desk.autosave.on_offer().is_some() {
        desk.proceed(Next::Recover);
        desk.notices.post(
            Tone::Warning,
            "This is your own work from last time. File > New has this site's level.",
        );
    }
    if platform::read_text("site/game.replay".as_ref()).is_ok() {
        desk.proceed(Next::Open("site/game.replay".into()));
    } else {
        desk.actions.push(Action::SwitchMode);
    }
    let shown = platform::with_window("hexisle", async move {
        platform::announce("state", "editing");
        Window::new(Workshop::new(desk, OnScreen::new()))?.run().await;
        Ok(())
    });
    if shown.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
