//! What a team could do now to set a trigger off, and what would come of it.

use super::script::{Amount, Line, Operand, Rule, Spot, Whom};
use crate::hex::Hex;
use crate::sim::Sim;
use crate::sim::components::{Goal, Team, UnitId};
use crate::sim::roster::{Piece, Tag};
use crate::trigger::Form;

/// From the least wanted to the most, but for `Harm`, which outweighs them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Promise {
    Healing,
    /// Something comes or goes, for better or worse.
    Surprise,
    Progress,
    Victory,
    Harm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bait {
    Touch(UnitId),
    Strike(UnitId),
    /// The place that a trigger, by its number, asks about.
    Place(usize),
    Goal,
}

#[derive(Clone, Debug)]
pub(crate) struct Lure {
    pub bait: Bait,
    /// Any one of them will do.
    pub cells: Vec<Hex>,
    pub promise: Promise,
    /// The unit that could set it off.
    pub seeker: UnitId,
}

impl Sim {
    /// Fog hides none of these. A trigger that only talks is left out, and so is one whose counters
    /// say no.
    pub(crate) fn lures(&self, team: Team) -> Vec<Lure> {
        let movers = self.movers_of(team);
        let rules = self.story.script.rules.iter().enumerate();
        let live = rules.filter(|(index, rule)| {
            !self.story.spent.contains(index) && rule.conditions.iter().all(|it| self.may_hold(it))
        });
        let mut lures = Vec::new();
        for (index, rule) in live {
            let Some(promise) = promise_of(rule) else { continue };
            for (tag, bait, cells) in self.baits_of(index, rule) {
                let seeker = movers.iter().find(|it| it.has(tag));
                lures.extend(seeker.map(|it| Lure { bait, cells, promise, seeker: it.id }));
            }
        }
        let goal = self.level().goal().filter(|_| team == Team::PLAYER).zip(movers.first());
        lures.extend(goal.map(|(cell, seeker)| Lure {
            bait: Bait::Goal,
            cells: vec![cell],
            promise: Promise::Victory,
            seeker: seeker.id,
        }));
        lures
    }

    /// Whether a timer has yet to run out.
    pub(crate) fn awaits_a_timer(&self) -> bool {
        self.story.timers.iter().any(|timers| !timers.is_empty())
    }

    /// The ends of each way that triggers send their spawn along.
    pub(crate) fn spawn_ways(&self) -> Vec<(crate::level::Mover, Hex, Hex)> {
        let middle = |goal: Goal| match goal {
            Goal::Cell(cell) => Some(cell),
            Goal::Area(index) => {
                let cells = &self.level().story().areas[index].cells;
                cells.iter().nth(cells.len() / 2).copied()
            }
        };
        let ways = self.story.ways(self).into_iter();
        ways.filter_map(|(mover, from, to)| Some((mover, middle(from)?, middle(to)?))).collect()
    }

    /// The hero first.
    fn movers_of(&self, team: Team) -> Vec<Piece> {
        let actors = self.members(team).filter_map(|id| self.roster.actor(id));
        let mobile = actors.filter(|it| self.rules.kinds()[it.kind].can_move());
        let mut movers: Vec<Piece> = mobile.filter_map(|it| self.roster.piece(it.id)).collect();
        movers.sort_by_key(|it| Some(it.id) != self.hero);
        movers
    }

    /// Only counters and head counts are looked at. Anything else may yet be true.
    fn may_hold(&self, condition: &Line) -> bool {
        let value = |amount: Amount| match amount {
            Amount::Number(number) => Some(number),
            Amount::Counter(index) => Some(self.story.counters[index]),
            Amount::Count(Whom::Tagged(tag), None) => Some(self.roster.tagged(tag).len() as i64),
            _ => None,
        };
        let [Operand::Amount(left), Operand::Comparison(sign), Operand::Amount(right)] =
            condition.operands[..]
        else {
            return true;
        };
        value(left).zip(value(right)).is_none_or(|(left, right)| sign.holds(left, right))
    }

    /// Each with who would have to go there.
    fn baits_of(&self, index: usize, rule: &Rule) -> Vec<(Tag, Bait, Vec<Hex>)> {
        let pieces = |whom: Whom| {
            let ids = rule.tag_of(whom).into_iter().flat_map(|tag| self.roster.tagged(tag));
            ids.filter_map(|&id| self.roster.piece(id))
        };
        let place = |whom: Whom, spot: Spot| {
            let cells = match spot {
                Spot::Area(area) => {
                    self.level().story().areas[area].cells.iter().copied().collect()
                }
                Spot::Cell(cell) => vec![cell],
                Spot::This | Spot::It => pieces(Whom::This).map(|it| it.cell).collect(),
            };
            Some((rule.tag_of(whom)?, Bait::Place(index), cells))
        };
        match rule.when.as_ref().map(|when| (when.form, &when.operands[..])) {
            Some((Form::Touches, &[Operand::Whom(toucher), Operand::Whom(touched)])) => {
                let bait =
                    |it: Piece| Some((rule.tag_of(toucher)?, Bait::Touch(it.id), vec![it.cell]));
                pieces(touched).filter_map(bait).collect()
            }
            Some((Form::IsHit | Form::Dies, &[Operand::Whom(struck)])) => {
                pieces(struck).map(|it| (Tag::Anyone, Bait::Strike(it.id), vec![it.cell])).collect()
            }
            Some((Form::Enters, &[Operand::Whom(whom), Operand::Spot(spot)])) => {
                Vec::from_iter(place(whom, spot))
            }
            _ => {
                let operands = rule.conditions.iter().flat_map(|line| &line.operands);
                let counted = |operand: &Operand| match *operand {
                    Operand::Amount(Amount::Count(whom, Some(spot))) => place(whom, spot),
                    _ => None,
                };
                operands.filter_map(counted).collect()
            }
        }
    }
}

fn promise_of(rule: &Rule) -> Option<Promise> {
    let does = |forms: &[Form]| rule.actions.iter().any(|action| forms.contains(&action.form));
    let hurts_the_comer = rule.actions.iter().any(|action| {
        let comer = rule.when.as_ref().and_then(|when| when.operands.first());
        match (action.form, action.operands.first(), comer) {
            (Form::Hurt | Form::Remove, Some(Operand::Whom(Whom::It)), _) => true,
            (Form::Hurt, Some(Operand::Whom(whom)), Some(Operand::Whom(comer))) => whom == comer,
            _ => false,
        }
    });
    let ranked = [
        (does(&[Form::Lose]), Promise::Harm),
        (does(&[Form::Win, Form::GoTo]), Promise::Victory),
        (does(&[Form::Set, Form::Add, Form::Turn, Form::Give, Form::Paint]), Promise::Progress),
        (hurts_the_comer, Promise::Harm),
        (does(&[Form::Heal]), Promise::Healing),
        (does(&[Form::Remove, Form::Spawn, Form::Move, Form::Send, Form::Hurt]), Promise::Surprise),
    ];
    ranked.into_iter().find(|&(applies, _)| applies).map(|(_, promise)| promise)
}
