//! Whether an `if` holds.

use super::evaluator::Evaluator;
use crate::hex::Hex;
use crate::level::Mover;
use crate::logic::{Amount, Condition, Place, Tag, Who};
use crate::nav::can_see;
use crate::sim::event::Failure;
use crate::sim::state::{Mobility, Piece};

/// A chance is drawn in millionths, so that it can have a fraction of a percent.
const MILLIONTHS_PER_PERCENT: f64 = 10_000.0;

impl Evaluator<'_> {
    /// The first of some conditions that does not hold. Those after it are not looked at.
    pub fn first_failure(&mut self, conditions: &[Condition]) -> Option<Failure> {
        for (index, condition) in conditions.iter().enumerate() {
            self.last_numbers = None;
            if !self.holds(condition) {
                return Some(Failure { condition: index, numbers: self.last_numbers });
            }
        }
        None
    }

    pub fn holds(&mut self, condition: &Condition) -> bool {
        match condition {
            Condition::Compare(left, comparison, right) => {
                let left = self.value(left);
                let right = self.value(right);
                self.last_numbers = Some((left, right));
                comparison.holds(left, right)
            }
            Condition::Chance(percent) => self.comes_up(percent),
            Condition::IsFree(place) => {
                let cells = self.cells(place);
                !cells.is_empty() && cells.into_iter().all(|cell| self.is_free(cell))
            }
            Condition::IsIn(who, place) => {
                let cells: Vec<Hex> =
                    self.pieces_even_if_gone(who).iter().map(|it| it.cell).collect();
                !self.those_in(place, &cells).is_empty()
            }
            Condition::Is(who, other) => {
                let pieces = self.pieces_even_if_gone(who);
                pieces.into_iter().any(|piece| self.is(piece, other))
            }
            Condition::CanSee(who, place) => self.can_see(who, place),
            Condition::Not(inner) => !self.holds(inner),
            Condition::And(left, right) => self.holds(left) && self.holds(right),
            Condition::Or(left, right) => self.holds(left) || self.holds(right),
        }
    }

    fn comes_up(&mut self, percent: &Amount) -> bool {
        let percent = self.amount(percent);
        if percent <= 0.0 || percent >= 100.0 {
            return percent > 0.0;
        }
        self.roll(1_000_000).is_some_and(|roll| (roll as f64) < percent * MILLIONTHS_PER_PERCENT)
    }

    /// It asks about walking, unless `this` is a unit that can only sail.
    fn is_free(&self, cell: Hex) -> bool {
        let this = self.context.this.and_then(|this| self.game.units.actor(this.id));
        let only_sails = this.is_some_and(|this| this.body.mobility.mover == Mover::Sail);
        let mobility = Mobility::plain(if only_sails { Mover::Sail } else { Mover::Walk });
        self.game.ground.is_open(cell, mobility)
    }

    /// A thing that has been given to a team is that team's, though it is not one of its units.
    fn is(&mut self, piece: Piece, who: &Who) -> bool {
        match who {
            Who::Tagged(Tag::Team(team)) => piece.team == Some(*team),
            _ => self.includes(who, piece),
        }
    }

    /// Whether any of them has any of its cells within sight.
    fn can_see(&mut self, who: &Who, place: &Place) -> bool {
        let seers = self.pieces(who);
        let cells = self.cells(place);
        for seer in seers {
            let sight_cells = self.game.setup.rules.sight_cells_of(seer.kind);
            self.work += cells.len();
            let mut near = cells.iter().filter(|cell| cell.distance(seer.cell) <= sight_cells);
            if near.any(|&cell| can_see(&self.game.ground.passage, seer.cell, cell)) {
                return true;
            }
            if self.room_to_grow() == 0 {
                break;
            }
        }
        false
    }
}
