//! What the studio's window is doing.

use super::lone_game::LoneGame;
use crate::player::Player;
use crate::studio::{PlayTest, Scope};

pub(super) enum Mode {
    Edit,
    Test(Box<PlayTest>),
    Watch(Box<Player>),
    /// The game as its players get it.
    Preview(Box<LoneGame>),
}

impl Mode {
    pub fn player(&self) -> Option<&Player> {
        match self {
            Self::Edit => None,
            Self::Test(test) => Some(&test.player),
            Self::Watch(player) => Some(player),
            Self::Preview(game) => Some(&game.standalone.player),
        }
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        match self {
            Self::Edit => None,
            Self::Test(test) => Some(&mut test.player),
            Self::Watch(player) => Some(player),
            Self::Preview(game) => Some(&mut game.standalone.player),
        }
    }

    /// Whose keys are in force, besides those that always are.
    pub fn scope(&self) -> Scope {
        match self {
            Self::Edit => Scope::Edit,
            Self::Test(_) | Self::Watch(_) => Scope::Play,
            Self::Preview(_) => Scope::Always,
        }
    }
}
