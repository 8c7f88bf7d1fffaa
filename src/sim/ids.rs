//! The units of the game: of identity, and of time.

/// Names a unit or a thing for the whole of one level. No id is ever used twice there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(crate) u32);

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u32 = 60;
