//! Starts the studio on a page.

use std::process::ExitCode;

use super::studio_window::StudioWindow;
use super::window::Window;
use crate::host::platform;
use crate::studio::{OnScreen, Workspace};

/// Runs the game and the editor on the page's canvas, with any work from an earlier visit.
pub fn run() -> ExitCode {
    let workspace = match Workspace::start_on_page() {
        Ok(workspace) => workspace,
        Err(error) => {
            platform::announce("error", &format!("hexisle cannot start: {error}"));
            return ExitCode::FAILURE;
        }
    };
    let shown = platform::with_window("hexisle", async move {
        platform::announce("state", "editing");
        Window::new(StudioWindow::new(workspace, OnScreen::new()))?.run().await;
        Ok(())
    });
    if shown.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
