//! What each button does.

use crate::logic::RuleId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::player) enum Press {
    /// Takes away the screen that covers the game.
    Play,
    /// Goes on with the saved game.
    Continue,
    Pause,
    Restart,
    NewGame,
    NextLevel,
    SaveReplay,
    ShowLevels,
    ShowCredits,
    /// By its place among those reached.
    ChooseLevel(usize),
    /// Of a screen with more on it than fits.
    NextPage,
    /// Answers a question with yes.
    Confirm,
    /// Answers it with no, or leaves a screen for the one before.
    Back,
    Mute,
    /// By this many steps.
    Louder(i8),

    NextSpeech,
    NextRemark,
    /// An option of an offer.
    Choose(RuleId),
    /// Puts down whatever waits for a cell.
    Disarm,
    Minimap,

    /// One of the selected unit's attacks or actions.
    Ability(RuleId),
    TeamAbility(RuleId),
    Dodge,
    Touch,
    /// By its place among what is for sale.
    Buy(usize),
    /// The next page of the unit's buttons, or of the team's.
    MoreOfUnit,
    MoreOfTeam,
    Everyone,

    TakeBack,
    NextUnit,
    Threats,
    Delegate,
    EndTurn,
    SkipTurn,
}

impl Press {
    /// Whether people press it several times in a row on purpose, and nothing is lost if they did not.
    pub fn is_repeatable(self) -> bool {
        matches!(self, Self::Louder(_) | Self::NextUnit | Self::TakeBack | Self::Minimap)
    }
}
