//! Opens the window on a desktop, and returns when it closes.

use std::path::Path;

use super::lone_game::LoneGame;
use super::studio_window::StudioWindow;
use super::window::Window;
use crate::formats::{self, file};
use crate::host::platform::{self, Store};
use crate::player::Standalone;
use crate::studio::{Action, OnScreen, Workspace};

/// With no level, the built-in campaign opens in Play.
pub(crate) fn edit(level: Option<&Path>, rules: Option<&Path>) -> Result<(), String> {
    let mut workspace =
        Workspace::start(level, rules, Store::of_user()).map_err(|error| error.to_string())?;
    if level.is_none() {
        workspace.actions.push(Action::SwitchMode);
    }
    platform::with_window("hexisle", async move {
        Window::new(StudioWindow::new(workspace, OnScreen::new()))?.run().await;
        Ok(())
    })
}

pub(crate) fn play(level: &Path, rules_path: Option<&Path>) -> Result<(), String> {
    let rules =
        rules_path.map(formats::open_rules).transpose().map_err(|error| error.to_string())?;
    let game = Standalone::open(level, rules, Box::new(file::read_text), Store::of_user());
    let mut game = LoneGame::new(game.map_err(|error| error.to_string())?);
    game.rules_path = rules_path.map(Path::to_owned);
    game.show()
}
