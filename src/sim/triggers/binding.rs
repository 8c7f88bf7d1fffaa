//! Decides whether a trigger's `when` speaks of an event, and who its `this` and `it` then are.

use crate::hex::Hex;
use crate::logic::{Party, Place, Rule, RuleId, Tag, When, Who};
use crate::sim::evaluate::evaluate;
use crate::sim::sight::is_crowded;
use crate::sim::state::{Context, Firing, GameState, Piece, Setup, Signal, Spot, Stage};
use crate::sorting::Sorting;

/// Something that has happened to a piece, or that it has done.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub subject: Piece,
    pub other: Option<Piece>,
    /// The cell that the subject has bumped into.
    pub target: Option<Hex>,
    /// The cell that the subject has left, and the one that it has entered.
    pub crossing: Option<(Hex, Hex)>,
}

impl Occurrence {
    pub fn of(subject: Piece, other: Option<Piece>) -> Self {
        Self { subject, other, target: None, crossing: None }
    }
}

/// Queues each rule that listens for one of some signals and speaks of an event, in the files' order.
pub(super) fn set_off_all(
    game: &mut GameState,
    setup: &Setup,
    signals: impl Iterator<Item = Signal>,
    occurrence: Occurrence,
) {
    let mut rules: Vec<RuleId> =
        signals.flat_map(|signal| setup.listeners.to(signal)).copied().collect();
    rules.sort_unstable();
    for rule in rules {
        set_off(game, setup, rule, occurrence);
    }
}

pub(super) fn set_off(game: &mut GameState, setup: &Setup, id: RuleId, occurrence: Occurrence) {
    let rule = &setup.book.rules[id];
    let Some(when) = &rule.when else { return };
    let subject = occurrence.subject;
    let subject_tag = when.subject().and_then(|who| who.tag(rule.owner));
    if !subject_tag.is_some_and(|tag| subject.has(tag)) || game.story.spent.contains(&id) {
        return;
    }
    let it = match rule.pronouns.it {
        _ if rule.pronouns.this == Party::Subject && !game.edition().it_can_be_nobody() => {
            occurrence.other.or(Some(subject))
        }
        Party::Subject => Some(subject),
        Party::Other => occurrence.other,
        Party::EachOwner | Party::Nobody => None,
    };
    let queue_if_it_fits = |game: &mut GameState, this: Option<Piece>| {
        let context = Context { this, it, target: occurrence.target, team: None };
        if fits(game, when, context, &occurrence) {
            game.story.queue(Firing { rule: id, context, stage: Stage::Test });
        }
    };
    match rule.pronouns.this {
        Party::Subject => queue_if_it_fits(game, Some(subject)),
        Party::Other => {
            if let Some(other) = occurrence.other.filter(|other| Some(other.kind) == rule.owner) {
                queue_if_it_fits(game, Some(other));
            }
        }
        Party::EachOwner => {
            for owner in owners_near(game, rule, when, subject.cell) {
                queue_if_it_fits(game, Some(owner));
            }
        }
        Party::Nobody => queue_if_it_fits(game, None),
    }
}

/// Queues a rule that has no subject: once, or once for each of its kind.
pub(super) fn queue_for_each_owner(
    game: &mut GameState,
    setup: &Setup,
    id: RuleId,
    context: Context,
) {
    let Some(kind) = setup.book.rules[id].owner else {
        game.story.queue(Firing { rule: id, context, stage: Stage::Test });
        return;
    };
    for owner in game.tagged(Tag::Kind(kind)) {
        let context = Context { this: Some(owner), ..context };
        game.story.queue(Firing { rule: id, context, stage: Stage::Test });
    }
}

/// The owners whose trigger an event on a cell could concern. `foe enters beside this` need not be
/// tried for those that are far away.
fn owners_near(game: &GameState, rule: &Rule, when: &When, cell: Hex) -> Vec<Piece> {
    let Some(tag) = rule.owner.map(Tag::Kind) else { return Vec::new() };
    let place_radius = match when {
        // The subject may have just left the place, and be one cell beyond it.
        When::Enters(_, place) | When::Leaves(_, place) | When::Bumps(_, place) => {
            place.radius_round_this().map(|radius| radius + 1)
        }
        _ => None,
    };
    match when.subject().and_then(Who::radius_round_this).or(place_radius) {
        Some(radius) if is_crowded(game.count_tagged(tag) / 8, radius) => {
            let mut owners: Vec<Piece> =
                cell.within(radius).flat_map(|near| game.pieces_on(near)).collect();
            owners.retain(|owner| owner.has(tag));
            owners.sort_on(|owner| (!owner.is_unit()).then_some(owner.cell).ok_or(owner.id));
            owners
        }
        _ => game.tagged(tag),
    }
}

/// Whether the event meets all that its signal does not already promise.
fn fits(game: &mut GameState, when: &When, context: Context, occurrence: &Occurrence) -> bool {
    let is_narrowed = |who: &&Who| !matches!(who, Who::Tagged(_) | Who::This);
    if let Some(who) = when.subject().filter(is_narrowed) {
        // The subject is not its own point of view: `foe dies` does not mean a foe of the one who dies.
        let context = Context { it: None, ..context };
        if !evaluate(game, context, |evaluator| evaluator.includes(who, occurrence.subject)) {
            return false;
        }
    }
    let crossed = |game: &mut GameState, place: &Place, is_entry: bool| {
        let Some((from, to)) = occurrence.crossing.filter(|_| Spot::of(place).is_none()) else {
            return true;
        };
        let inside = evaluate(game, context, |evaluator| evaluator.those_in(place, &[from, to]));
        inside == [if is_entry { to } else { from }]
    };
    match when {
        When::Enters(_, place) => crossed(game, place, true),
        When::Leaves(_, place) => crossed(game, place, false),
        When::Bumps(_, place) => {
            let is_in =
                |cell: Hex| evaluate(game, context, |evaluator| evaluator.is_in(place, cell));
            occurrence.target.is_some_and(is_in)
        }
        When::Touches(_, object) | When::Sees(_, object) if !is_narrowed(&object) => true,
        When::Touches(_, object)
        | When::Sees(_, object)
        | When::Attacks(_, object)
        | When::Kills(_, object) => {
            let includes = |other: Piece| {
                evaluate(game, context, |evaluator| evaluator.includes(object, other))
            };
            occurrence.other.is_some_and(includes)
        }
        When::Start
        | When::Steps(_)
        | When::BeforeHit(_)
        | When::IsHit(_)
        | When::Dies(_)
        | When::TurnStarts(_)
        | When::TurnEnds(_)
        | When::After(_)
        | When::Every(_) => true,
    }
}
