//! Why a rule can never fire, given all that could happen in its level.

use super::possibilities::Possibilities;
use super::values::Bounds;
use crate::hex::Hex;
use crate::level::Mover;
use crate::logic::{Amount, Condition, CounterRef, Place, Rule, Tag, TeamId, Value, When, Who};
use crate::rules::KindId;

impl Possibilities<'_> {
    /// Why a rule can never fire, if it cannot.
    pub fn obstacle_to(&self, rule: &Rule) -> Option<String> {
        self.obstacle_to_event(rule).or_else(|| self.obstacle_in_conditions(rule))
    }

    pub fn obstacle_in_conditions(&self, rule: &Rule) -> Option<String> {
        let index =
            rule.conditions.iter().position(|condition| !self.could_hold(rule, condition))?;
        Some(format!("nothing in this level makes `{}` true", rule.source.conditions[index]))
    }

    pub fn obstacle_to_event(&self, rule: &Rule) -> Option<String> {
        let when = rule.when.as_ref()?;
        let written = &rule.source.when.as_ref()?.args;
        for (who, words) in
            [when.subject(), when.object()].into_iter().flatten().zip(written.iter())
        {
            let is_teams_turn = matches!(when, When::TurnStarts(_) | When::TurnEnds(_))
                && matches!(who, Who::Tagged(Tag::Team(_)));
            if !is_teams_turn && !self.could_exist(rule, who) {
                return Some(format!("no {words} is placed, spawned or for sale"));
            }
        }
        let subject = when.subject()?;
        let words = written.first()?;
        let thing = match subject.tag(rule.owner) {
            Some(Tag::Kind(kind @ KindId::Thing(_))) => Some(kind),
            _ => None,
        };
        let is_never_done = match when {
            When::Steps(_) | When::Dies(_) | When::Attacks(..) | When::Kills(..) => thing.is_some(),
            When::Enters(..) | When::Leaves(..) | When::Touches(..) | When::Bumps(..) => {
                thing.is_some_and(|kind| !self.roaming.contains(&kind))
            }
            When::Start
            | When::Sees(..)
            | When::BeforeHit(_)
            | When::IsHit(_)
            | When::TurnStarts(_)
            | When::TurnEnds(_)
            | When::After(_)
            | When::Every(_) => false,
        };
        if is_never_done {
            return Some(format!("{words} is a thing, which never walks or dies"));
        }
        let is_players = self.is_only_players(rule, subject);
        match when {
            When::Enters(_, place) if !self.could_enter(place, is_players) => {
                Some(format!("{words} cannot get to {}", written.get(1)?))
            }
            When::Touches(_, object) if is_players && !self.could_touch(rule, object) => {
                Some(format!("{words} cannot get to it"))
            }
            _ => None,
        }
    }

    fn could_enter(&self, place: &Place, is_players: bool) -> bool {
        let is_open = |cell: &Hex| {
            self.ground.is_none()
                || (self.level.cost(*cell, Mover::Both).is_some()
                    && (!is_players || self.can_reach(*cell)))
        };
        match place {
            Place::Area(index) => self.level.story().areas[*index].cells.iter().any(is_open),
            Place::Cell(cell) => is_open(cell),
            _ => true,
        }
    }

    fn could_touch(&self, rule: &Rule, object: &Who) -> bool {
        let Some(tag) = object.tag(rule.owner) else { return true };
        let roams = matches!(tag, Tag::Kind(kind) if self.roaming.contains(&kind));
        let Some(cells) = self.things.get(&tag).filter(|_| !roams) else { return true };
        // What stands where nobody can walk is touched from beside it.
        cells.iter().any(|cell| cell.within(1).any(|near| self.can_reach(near)))
    }

    fn could_exist(&self, rule: &Rule, who: &Who) -> bool {
        match who.tag(rule.owner) {
            Some(Tag::Kind(kind)) => self.kinds.contains(&kind),
            Some(Tag::Team(team)) => self.sides.iter().any(|&(_, side)| side == team),
            Some(Tag::Anyone | Tag::Name(_)) | None => true,
        }
    }

    fn is_only_players(&self, rule: &Rule, who: &Who) -> bool {
        match who.tag(rule.owner) {
            _ if *who.head() == Who::Leader => true,
            Some(Tag::Kind(KindId::Unit(kind))) => {
                self.sides.range((kind, TeamId(1))..=(kind, TeamId(u8::MAX))).next().is_none()
            }
            tag => tag == Some(Tag::Team(TeamId::PLAYER)),
        }
    }

    fn could_hold(&self, rule: &Rule, condition: &Condition) -> bool {
        match condition {
            Condition::Compare(left, comparison, right) => {
                self.bounds(rule, left).could_be(*comparison, self.bounds(rule, right))
            }
            Condition::Chance(percent) => *percent != Amount::Fixed(0.0),
            Condition::IsIn(who, _) | Condition::CanSee(who, _) => self.could_exist(rule, who),
            Condition::IsFree(_) | Condition::Is(..) | Condition::Not(_) => true,
            Condition::And(left, right) => {
                self.could_hold(rule, left) && self.could_hold(rule, right)
            }
            Condition::Or(left, right) => {
                self.could_hold(rule, left) || self.could_hold(rule, right)
            }
        }
    }

    fn bounds(&self, rule: &Rule, value: &Value) -> Bounds {
        match value {
            Value::Number(number) => Bounds::exactly(*number),
            Value::Counter(CounterRef::Named { id: Some(id), stat: None, of: None }) => {
                self.counters[id.0]
            }
            Value::Count(who)
            | Value::Counter(CounterRef::Named { id: None, of: Some(who), .. }) => {
                if self.could_exist(rule, who) { Bounds::NOT_NEGATIVE } else { Bounds::exactly(0) }
            }
            Value::Counter(_) => Bounds::ANY,
            Value::Round | Value::SizeOf(_) | Value::Distance(..) => Bounds::NOT_NEGATIVE,
            Value::Random(a, b) => self.bounds(rule, a).with(self.bounds(rule, b)),
            Value::Arithmetic(left, operator, right) => {
                self.bounds(rule, left).after(*operator, self.bounds(rule, right))
            }
        }
    }
}
