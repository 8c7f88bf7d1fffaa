//! Every way in which the game's logic has changed since a release.
//!
//! A recording names the edition that made it, and plays back in that one, so it keeps its hash.
//! What only an old edition does is in `editions/`.

use crate::logic::Wording;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    /// That of replays in format 1.
    First = 1,
    Second = 2,
    Third = 3,
}

impl Edition {
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Third];
    pub const NEWEST: Self = Self::Third;

    pub fn numbered(number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|&edition| edition as u32 == number)
    }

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

    /// A recording's last hash takes in the commands after its last tick.
    pub(super) fn hashes_last_commands(self) -> bool {
        self >= Self::Second
    }

    /// Words such as `leader` and `anywhere` mean something. They used to be unknown names.
    pub(super) fn wording(self) -> Wording {
        if self >= Self::Third { Wording::Format3 } else { Wording::Format2 }
    }

    /// When `this` is hit by nobody, `it` is nobody. It used to be `this` itself.
    pub(super) fn it_can_be_nobody(self) -> bool {
        self >= Self::Third
    }

    /// A unit that a portal has moved is not sent straight back by the portal that it arrives on.
    pub(super) fn portals_do_not_bounce(self) -> bool {
        self >= Self::Third
    }

    /// Things can be hurt, be given to a team, and enter places. They are dealt with in the order of
    /// their cells, so that two of a kind are interchangeable.
    pub(super) fn things_take_part(self) -> bool {
        self >= Self::Third
    }

    /// Whatever stands on ground that the toucher cannot enter is touched from beside it, and only a
    /// trigger that speaks of the toucher counts. Only solid things used to be touched so.
    pub(super) fn touches_from_beside(self) -> bool {
        self >= Self::Third
    }

    /// A walker gives up on a foe in its way whom its blows do not hurt. It used to strike for ever.
    pub(super) fn gives_up_on_unhurt_foes(self) -> bool {
        self >= Self::Third
    }

    /// A key aims where an attack goes off. It used to aim its owner's face, so a broadside missed.
    pub(super) fn keys_aim_the_blow(self) -> bool {
        self >= Self::Third
    }

    /// A unit that turns into another kind gets that kind's move points. It used to keep its own.
    pub(super) fn new_kind_has_own_moves(self) -> bool {
        self >= Self::Third
    }

    /// No unit crosses two cells before the triggers of the first have run.
    pub(super) fn triggers_hear_each_step(self) -> bool {
        self >= Self::Third
    }

    /// Counters are kept through a level that does not name them, and so are rooms. A level's time
    /// starts at 0, so that it plays the same from a checkpoint.
    pub(super) fn carries_over(self) -> bool {
        self >= Self::Third
    }

    /// The computer tries its plans with triggers, uses actions, buys units and avoids deadly cells.
    /// It used to weigh its attacks alone.
    pub(super) fn computer_reads_rules(self) -> bool {
        self >= Self::Third
    }

    /// Fog forgets open sea that is far behind, and notes who has just come into view.
    pub(super) fn fog_is_bounded(self) -> bool {
        self >= Self::Third
    }
}
