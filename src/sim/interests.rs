//! Where a unit could go to set a trigger off, and what would come of it. The bot and the computer pick
//! far goals from these, since a trial looks only one order ahead.

use super::evaluate::Evaluator;
use super::ids::UnitId;
use super::state::{Context, GameState, Piece};
use crate::hex::Hex;
use crate::logic::{
    Action, Change, Condition, CounterRef, Party, Place, Rule, RuleId, Stat, Tag, TeamId, Value,
    When, Who,
};

/// Of a large place, the cells this near the seeker are enough, if it has any there.
const NEAR_CELLS: i64 = 24;

/// What a trigger does for whoever sets it off. If it does several of these, the last one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Payoff {
    /// Something comes or goes, for better or worse.
    Surprise,
    Healing,
    Harm,
    Progress,
    /// It leads to another level.
    Door,
    Victory,
    Defeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Interaction {
    Touch(UnitId),
    Strike(UnitId),
    /// The place that a trigger asks about, with that trigger's owner.
    Enter(RuleId, Option<UnitId>),
    ReachGoal,
}

#[derive(Clone, Debug)]
pub(crate) struct PointOfInterest {
    pub interaction: Interaction,
    /// Any one of them will do.
    pub cells: Vec<Hex>,
    pub payoff: Payoff,
    /// The unit that could set it off.
    pub seeker: UnitId,
    /// For a door, the file that it leads to.
    pub leads_to: Option<String>,
}

pub(super) struct Search<'a> {
    pub game: &'a GameState,
    /// Each trigger is for the first of these that it speaks of.
    pub seekers: &'a [Piece],
    /// Of the many coins that one trigger is about, only this many of the nearest are listed.
    pub most_per_trigger: usize,
    pub is_wanted: &'a dyn Fn(Interaction) -> bool,
}

impl Search<'_> {
    /// Fog hides none of these. A trigger that only talks is left out, and so is one whose counters say no.
    pub fn run(&self) -> Vec<PointOfInterest> {
        let game = self.game;
        let mut all = Vec::new();
        for (id, rule) in game.setup.book.rules.iter().enumerate() {
            let is_live = rule.is_trigger() && !game.story.spent.contains(&id);
            let Some(payoff) = payoff_of(rule).filter(|_| is_live) else { continue };
            if rule
                .conditions
                .iter()
                .any(|condition| self.is_known_to_hold(condition) == Some(false))
            {
                continue;
            }
            let leads_to = rule.actions.iter().find_map(|action| match action {
                Action::Travel { file, .. } => Some(file),
                _ => None,
            });
            for (seeker, interaction, cells) in self.sites_of(id, rule) {
                all.push(PointOfInterest {
                    interaction,
                    cells,
                    payoff,
                    seeker,
                    leads_to: leads_to.cloned(),
                });
            }
        }
        let seeker = self.seekers.first().filter(|seeker| seeker.team == Some(TeamId::PLAYER));
        if let Some((goal, seeker)) = game.ground.level.goal().zip(seeker) {
            let (interaction, payoff) = (Interaction::ReachGoal, Payoff::Victory);
            all.push(PointOfInterest {
                interaction,
                cells: vec![goal],
                payoff,
                seeker: seeker.id,
                leads_to: None,
            });
        }
        all
    }

    /// `None` if it depends on who sets the trigger off, or on where anyone goes.
    fn is_known_to_hold(&self, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::Compare(left, comparison, right) => {
                Some(comparison.holds(self.known(left)?, self.known(right)?))
            }
            Condition::Not(inner) => Some(!self.is_known_to_hold(inner)?),
            Condition::And(left, right) => {
                Some(self.is_known_to_hold(left)? && self.is_known_to_hold(right)?)
            }
            Condition::Or(left, right) => {
                Some(self.is_known_to_hold(left)? || self.is_known_to_hold(right)?)
            }
            Condition::Chance(_)
            | Condition::IsFree(_)
            | Condition::IsIn(..)
            | Condition::Is(..)
            | Condition::CanSee(..) => None,
        }
    }

    fn known(&self, value: &Value) -> Option<i64> {
        let is_known = match value {
            Value::Number(_) | Value::Round | Value::Count(Who::Tagged(_)) => true,
            Value::Counter(CounterRef::Named { id: Some(id), of: None, .. }) => {
                self.game.setup.book.vocabulary.shared_counter(*id).is_some()
            }
            Value::Arithmetic(left, operator, right) => {
                return Some(operator.apply(self.known(left)?, self.known(right)?));
            }
            Value::Counter(_)
            | Value::Count(_)
            | Value::SizeOf(_)
            | Value::Distance(..)
            | Value::Random(..) => false,
        };
        let context = Context {
            team: self.seekers.first().and_then(|seeker| seeker.team),
            ..Context::default()
        };
        is_known.then(|| Evaluator::without_dice(self.game, context).value(value))
    }

    fn seeker_for(&self, rule: &Rule, who: &Who) -> Option<Piece> {
        let tag = who.tag(rule.owner)?;
        self.seekers.iter().copied().find(|seeker| seeker.has(tag))
    }

    /// Each with who would have to go there.
    fn sites_of(&self, id: RuleId, rule: &Rule) -> Vec<(UnitId, Interaction, Vec<Hex>)> {
        let Some(when) = &rule.when else { return self.places_in_conditions(id, rule) };
        match when {
            When::Touches(toucher, touched) => {
                self.pieces(rule, toucher, touched, Interaction::Touch)
            }
            When::IsHit(struck) | When::BeforeHit(struck) | When::Dies(struck) => {
                self.pieces(rule, &Who::Tagged(Tag::Anyone), struck, Interaction::Strike)
            }
            When::Attacks(striker, struck) | When::Kills(striker, struck) => {
                self.pieces(rule, striker, struck, Interaction::Strike)
            }
            When::Enters(who, place) => self.place(id, rule, who, place),
            When::Start
            | When::Leaves(..)
            | When::Steps(_)
            | When::Bumps(..)
            | When::Sees(..)
            | When::TurnStarts(_)
            | When::TurnEnds(_)
            | When::After(_)
            | When::Every(_) => self.places_in_conditions(id, rule),
        }
    }

    fn pieces(
        &self,
        rule: &Rule,
        doer: &Who,
        whom: &Who,
        interaction: fn(UnitId) -> Interaction,
    ) -> Vec<(UnitId, Interaction, Vec<Hex>)> {
        let Some((seeker, tag)) = self.seeker_for(rule, doer).zip(whom.tag(rule.owner)) else {
            return Vec::new();
        };
        let is_wanted =
            |piece: Piece| piece.id != seeker.id && (self.is_wanted)(interaction(piece.id));
        let near = self.nearest(tag, seeker.cell, &is_wanted);
        near.into_iter().map(|piece| (seeker.id, interaction(piece.id), vec![piece.cell])).collect()
    }

    fn nearest(&self, tag: Tag, from: Hex, is_wanted: &dyn Fn(Piece) -> bool) -> Vec<Piece> {
        let mut evaluator = Evaluator::without_dice(self.game, Context::default());
        evaluator.nearest_pieces(&Who::Tagged(tag), from, self.most_per_trigger, is_wanted)
    }

    fn place(
        &self,
        id: RuleId,
        rule: &Rule,
        who: &Who,
        place: &Place,
    ) -> Vec<(UnitId, Interaction, Vec<Hex>)> {
        let Some(seeker) = self.seeker_for(rule, who) else { return Vec::new() };
        let is_wanted = |owner: Option<UnitId>| (self.is_wanted)(Interaction::Enter(id, owner));
        let owners: Vec<Option<Piece>> = match rule.owner.filter(|_| !place.is_absolute()) {
            Some(kind) => {
                let near =
                    self.nearest(Tag::Kind(kind), seeker.cell, &|owner| is_wanted(Some(owner.id)));
                near.into_iter().map(Some).collect()
            }
            None if is_wanted(None) => vec![None],
            None => Vec::new(),
        };
        let nearby =
            Place::Within(Box::new(Value::Number(NEAR_CELLS)), Box::new(Place::Cell(seeker.cell)));
        let near_part = Place::Both(Box::new(place.clone()), Box::new(nearby));
        let mut sites = Vec::new();
        for this in owners {
            let mut evaluator =
                Evaluator::without_dice(self.game, Context { this, ..Context::default() });
            let mut cells = evaluator.cells(&near_part);
            if cells.is_empty() {
                cells = evaluator.cells(place);
            }
            sites.push((seeker.id, Interaction::Enter(id, this.map(|this| this.id)), cells));
        }
        sites
    }

    fn places_in_conditions(
        &self,
        id: RuleId,
        rule: &Rule,
    ) -> Vec<(UnitId, Interaction, Vec<Hex>)> {
        let mut wishes = Vec::new();
        for condition in &rule.conditions {
            add_wishes(condition, &mut wishes);
        }
        wishes.into_iter().flat_map(|(who, place)| self.place(id, rule, who, place)).collect()
    }
}

/// Collects who a condition would like to be where.
fn add_wishes<'a>(condition: &'a Condition, wishes: &mut Vec<(&'a Who, &'a Place)>) {
    match condition {
        Condition::Compare(left, _, right) => {
            for value in [left, right] {
                if let Value::Count(Who::In(who, place)) = value {
                    wishes.push((who, place));
                }
            }
        }
        Condition::IsIn(who, place) => wishes.push((who, place)),
        Condition::And(left, right) | Condition::Or(left, right) => {
            add_wishes(left, wishes);
            add_wishes(right, wishes);
        }
        Condition::Chance(_)
        | Condition::IsFree(_)
        | Condition::Is(..)
        | Condition::CanSee(..)
        | Condition::Not(_) => {}
    }
}

/// `None` for a trigger that changes nothing.
fn payoff_of(rule: &Rule) -> Option<Payoff> {
    rule.actions.iter().filter_map(|action| payoff_of_action(rule, action)).max()
}

fn payoff_of_action(rule: &Rule, action: &Action) -> Option<Payoff> {
    Some(match action {
        Action::Lose => Payoff::Defeat,
        Action::Win | Action::GoTo(_) => Payoff::Victory,
        Action::Travel { .. } => Payoff::Door,
        Action::Hurt(who, _) | Action::Remove(who) if is_the_seeker(rule, who) => Payoff::Harm,
        Action::Change {
            counter: CounterRef::Named { stat: Some(Stat::Health), id: None, .. },
            change,
            ..
        } => {
            if *change == Change::Take {
                Payoff::Harm
            } else {
                Payoff::Healing
            }
        }
        Action::Change { .. }
        | Action::Turn(..)
        | Action::Give(..)
        | Action::Paint(..)
        | Action::Offer(_) => Payoff::Progress,
        Action::Heal(..) => Payoff::Healing,
        Action::Hurt(..)
        | Action::Remove(_)
        | Action::Spawn { .. }
        | Action::Move(..)
        | Action::Push(..)
        | Action::Send(..)
        | Action::Make { .. } => Payoff::Surprise,
        Action::Say(_)
        | Action::Says { .. }
        | Action::Objective(_)
        | Action::PointTo { .. }
        | Action::Stop(_)
        | Action::Face(..)
        | Action::Cancel
        | Action::EndTurn
        | Action::Delay(_)
        | Action::Wait(_)
        | Action::Reveal(_)
        | Action::Warn { .. }
        | Action::LookAt(_)
        | Action::Shake
        | Action::Play(_) => return None,
    })
}

/// Whether a WHO in a trigger's `do` stands for whoever has come and set it off.
fn is_the_seeker(rule: &Rule, who: &Who) -> bool {
    let is_struck = matches!(rule.when, Some(When::IsHit(_) | When::BeforeHit(_) | When::Dies(_)));
    let seeker = if is_struck { Party::Other } else { Party::Subject };
    match who {
        Who::It => rule.pronouns.it == seeker,
        Who::This => rule.pronouns.this == seeker,
        _ => {
            !is_struck
                && rule
                    .when
                    .as_ref()
                    .and_then(When::subject)
                    .is_some_and(|subject| subject.head() == who.head())
        }
    }
}
