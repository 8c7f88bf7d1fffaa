//! Every way in which the game's logic has changed since a release.
//!
//! A recording names the edition that made it, and plays back in that one, so it keeps its hash.
//! What only the first edition does is in `systems/first_edition.rs`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    /// That of replays in format 1.
    First = 1,
    Second = 2,
}

impl Edition {
    pub const ALL: [Self; 2] = [Self::First, Self::Second];
    pub const NEWEST: Self = Self::Second;

    /// Walkers go round units, swap with allies and fight through foes. They used only to side-step.
    pub(super) fn walks_round_units(self) -> bool {
        self >= Self::Second
    }

    /// A unit strikes when the attack's shape would touch. It used to go by distance alone.
    pub(super) fn strikes_by_shape(self) -> bool {
        self >= Self::Second
    }

    /// Brains give orders, and each finds its own route. They used to step down one shared cost
    /// field, and stuck at the first obstacle beyond its edge.
    pub(super) fn brains_give_orders(self) -> bool {
        self >= Self::Second
    }

    /// A command that cannot be carried out changes nothing. It used to end the order before it.
    pub(super) fn refuses_commands(self) -> bool {
        self >= Self::Second
    }

    /// Spacing and the case of any letter do not count in a unit's kind. Only A to Z used not to.
    pub(super) fn reads_names_loosely(self) -> bool {
        self >= Self::Second
    }

    /// Under new rules, the units of a kind that has been renamed stay. They used to vanish.
    pub(super) fn follows_renames(self) -> bool {
        self >= Self::Second
    }

    /// A long search is spread over ticks, and a group shares it. It used to hold up its tick.
    pub(super) fn spreads_searches(self) -> bool {
        self >= Self::Second
    }

    /// The hash covers all state. It used to leave out walls, cool-downs and orders.
    pub(super) fn hashes_everything(self) -> bool {
        self >= Self::Second
    }
}
