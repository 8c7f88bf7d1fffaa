//! The numbers that stand for names once they have been looked up.

use crate::fingerprint::text_fingerprint;
use crate::rules::KindId;
use crate::trigger::names;

/// A team, by its place in the order of turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TeamId(pub u8);

impl TeamId {
    pub const PLAYER: Self = Self(0);

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A counter's name. The game's and the teams' counters come first, in the order of the files, and
/// then the names that only kinds have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CounterId(pub usize);

/// A place in [`super::Rulebook::rules`].
pub(crate) type RuleId = usize;

/// Something that units or things have in common, by which a sentence speaks of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tag {
    /// Every unit.
    Anyone,
    /// See [`name_tag`].
    Name(u64),
    Kind(KindId),
    /// The units of a team.
    Team(TeamId),
}

/// The number that all the spellings of a unit's or a thing's own name share.
pub(crate) fn name_tag(name: &str) -> u64 {
    text_fingerprint(&names::key(name))
}
