//! How much a level may hold, and why it may refuse a change.

/// Why a level refused a change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The change would pass the limit that is named.
    #[error("past the limit of {0}")]
    Limit(&'static str),
    /// The terrain's name or key is empty, malformed, taken or unknown.
    #[error("{0}")]
    BadTerrain(String),
    /// The id is not one of this level's.
    #[error("the level has no such terrain")]
    UnknownTerrain,
    /// A team, counter or area has no name, or that of another.
    #[error("{0}")]
    BadName(String),
}

/// The newest version of level, rules and replay files.
pub(crate) const NEWEST_FORMAT: u32 = 3;

pub(crate) const MAX_KINDS_FOR_SALE: usize = 32;
pub(crate) const MAX_CELLS: usize = 1 << 24;
pub(crate) const MAX_TERRAINS: usize = 4096;
pub(crate) const MAX_UNITS: usize = 100_000;
pub(crate) const MAX_THINGS: usize = 100_000;
/// With the two that always exist.
pub(crate) const MAX_TEAMS: usize = 32;
pub(crate) const MAX_AREAS: usize = 4096;
/// In all areas together, and again in all patrols.
pub(crate) const MAX_LISTED_CELLS: usize = 100_000;

pub(crate) const OUT_OF_RANGE: LevelError = LevelError::Limit("±16,777,216 for coordinates");
pub(crate) const TOO_MANY_CELLS: LevelError = LevelError::Limit("16,777,216 cells");
pub(crate) const TOO_MANY_UNITS: LevelError = LevelError::Limit("100,000 units");
pub(crate) const TOO_MANY_THINGS: LevelError = LevelError::Limit("100,000 things");
pub(crate) const TOO_MANY_TERRAINS: LevelError = LevelError::Limit("4,096 terrains");
pub(crate) const TOO_MANY_AREAS: LevelError = LevelError::Limit("4,096 areas");
pub(crate) const TOO_MANY_AREA_CELLS: LevelError = LevelError::Limit("100,000 cells in areas");
pub(crate) const TOO_MANY_STOPS: LevelError = LevelError::Limit("100,000 cells in patrols");
