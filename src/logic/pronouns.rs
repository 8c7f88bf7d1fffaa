//! Who `this` and `it` are. The game, the design checks and the bot all ask here.

use super::ids::Tag;
use super::phrases::Who;
use super::sentences::When;

/// One of those who have a part in an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    /// Whoever the `when` begins with: the imp in `imp is hit`.
    Subject,
    /// The other one: whoever hit the imp, or the sign in `hero touches sign`. There may be none,
    /// as when a trap does the hurting.
    Other,
    /// Each unit or thing of the kind that owns the trigger. It fires once for each.
    EachOwner,
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pronouns {
    pub this: Party,
    pub it: Party,
}

impl Pronouns {
    /// For a trigger with this `when`, which belongs to a kind or else to the level.
    pub fn of(when: Option<&When>, has_owner: bool) -> Self {
        let owner = if has_owner { Party::EachOwner } else { Party::Nobody };
        let Some((when, subject)) = when.zip(when.and_then(When::subject)) else {
            return Self { this: owner, it: Party::Nobody };
        };
        if *subject.head() == Who::This {
            let it = if has_two_parties(when) { Party::Other } else { Party::Subject };
            return Self { this: Party::Subject, it };
        }
        if when.object().is_some_and(|object| *object.head() == Who::This) {
            return Self { this: Party::Other, it: Party::Subject };
        }
        // A team's turn starts once, and not once for each of its units.
        let is_teams_turn = matches!(when, When::TurnStarts(_) | When::TurnEnds(_))
            && matches!(subject, Who::Tagged(Tag::Team(_)));
        Self { this: owner, it: if is_teams_turn { Party::Nobody } else { Party::Subject } }
    }
}

fn has_two_parties(when: &When) -> bool {
    match when {
        When::Touches(..)
        | When::Bumps(..)
        | When::Sees(..)
        | When::BeforeHit(_)
        | When::IsHit(_)
        | When::Attacks(..)
        | When::Dies(_)
        | When::Kills(..) => true,
        When::Start
        | When::Enters(..)
        | When::Leaves(..)
        | When::Steps(_)
        | When::TurnStarts(_)
        | When::TurnEnds(_)
        | When::After(_)
        | When::Every(_) => false,
    }
}
