//! What can cover a game. It stands still under any of these.

use crate::sim::Command;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Screen {
    Title,
    /// The levels that the player has reached, to choose from.
    Levels,
    Credits,
    Paused,
    /// Between the turns of two humans who must not see each other's units.
    Curtain,
    /// A recorded game is being played through to where it was left.
    Resuming,
    /// With the screen to go back to if the answer is no.
    Asking(Question, Option<Box<Screen>>),
    /// Something that the player must be told before the game goes on.
    Notice(String),
    /// The next level could not be entered. The text says why, for a designer.
    Broken(String),
}

/// What is asked before anything that could be regretted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    RestartLevel,
    NewGame,
    /// By its place among those reached.
    ChooseLevel(usize),
    EndTurn,
    Delegate,
    /// An action that would hurt the player's own side, and the words that say whom.
    FriendlyFire(Command, String),
}

/// What the title screen knows of the game as a whole, and of the player's progress.
#[derive(Clone, Debug, Default)]
pub(super) struct FrontEnd {
    pub title: String,
    /// Where Continue leads, if there is a saved game.
    pub saved_place: Option<String>,
    /// Whether a new game would erase anything.
    pub has_progress: bool,
    /// Whether leaving the level that the saved game is in would.
    pub has_progress_in_level: bool,
    /// The titles of the levels that the player may choose from.
    pub reached: Vec<String>,
    /// Why the saved game cannot be continued, or progress is not being kept.
    pub warning: Option<String>,
}
