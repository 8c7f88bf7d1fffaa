//! What a VALUE comes to, and which numbers in the game a counter's name stands for.

use super::evaluator::Evaluator;
use super::sets::PieceSet;
use crate::level::Pace;
use crate::logic::{
    Amount, CounterId, CounterRef, Duration, Place, Stat, Tag, Text, TextPiece, Value, Who,
};
use crate::sim::ids::TICKS_PER_SECOND;
use crate::sim::state::{Address, Holder, Piece, Quantity};
use crate::trigger::{Per, TimeUnit};

/// The distance to a place that has no cells.
const FAR_AWAY: i64 = 1_000_000;
/// The most seconds or turns that anything is timed for.
const LONGEST_TIME: f64 = 1e6;

/// A length of time in the game's own units.
#[derive(Clone, Copy)]
pub(in crate::sim) enum Span {
    Ticks(u64),
    Turns(u32),
}

impl Evaluator<'_> {
    pub fn value(&mut self, value: &Value) -> i64 {
        let is_worth_keeping = match value {
            Value::Count(who @ Who::In(..))
            | Value::Counter(CounterRef::Named { of: Some(who), .. }) => who.is_absolute(),
            Value::SizeOf(place) => place.is_absolute(),
            Value::Distance(from, to) => from.is_absolute() && to.is_absolute(),
            _ => false,
        };
        if !is_worth_keeping {
            return self.work_out(value);
        }
        if let Some(&known) = self.tally.get(value) {
            return known;
        }
        let number = self.work_out(value);
        self.tally.insert(value.clone(), number);
        number
    }

    fn work_out(&mut self, value: &Value) -> i64 {
        match value {
            Value::Number(number) => *number,
            Value::Counter(counter) => self.counter(counter),
            Value::Round => match &self.game.turns {
                Some(turns) => turns.round.into(),
                None => 1 + (self.game.story.clock / u64::from(TICKS_PER_SECOND)) as i64,
            },
            Value::Count(who) => self.count(who) as i64,
            Value::SizeOf(Place::Anywhere) => self.game.ground.level.cell_count() as i64,
            Value::SizeOf(place) => self.cells(place).len() as i64,
            Value::Distance(from, to) => self.distance(from, to).map_or(FAR_AWAY, i64::from),
            Value::Random(a, b) => {
                let a = self.value(a);
                let b = self.value(b);
                let count = a.abs_diff(b).saturating_add(1);
                let roll = if count > 1 { self.roll(count).unwrap_or((count - 1) / 2) } else { 0 };
                a.min(b).saturating_add_unsigned(roll)
            }
            Value::Arithmetic(left, operator, right) => {
                let left = self.value(left);
                operator.apply(left, self.value(right))
            }
        }
    }

    fn count(&mut self, who: &Who) -> usize {
        let set = self.piece_set(who);
        match set {
            PieceSet::Tagged(_) | PieceSet::Listed(_) => self.most_pieces(&set),
            PieceSet::Side { of, are_foes, but } => {
                let everyone = PieceSet::Side { of, are_foes, but: None };
                let left_out = but.and_then(|id| self.game.piece(id));
                let has_left_out = left_out
                    .is_some_and(|it| self.game.is_present(it) && self.has_piece(&everyone, it));
                self.most_pieces(&set) - usize::from(has_left_out)
            }
            PieceSet::In(..) => self.list_pieces(&set).len(),
        }
    }

    /// Between the nearest two of their cells.
    fn distance(&mut self, from: &Place, to: &Place) -> Option<u32> {
        let mut smaller = self.cell_set(from);
        let mut larger = self.cell_set(to);
        if self.most_cells(&smaller) > self.most_cells(&larger) {
            std::mem::swap(&mut smaller, &mut larger);
        }
        let mut least: Option<u32> = None;
        for cell in self.list_cells(&smaller) {
            let distance = self.distance_to(cell, &larger)?;
            least = Some(least.map_or(distance, |least| least.min(distance)));
            if distance == 0 || self.room_to_grow() == 0 {
                break;
            }
        }
        least
    }

    /// The sum, if it stands for several.
    pub fn counter(&mut self, counter: &CounterRef) -> i64 {
        let mut sum: i64 = 0;
        for address in self.addresses(counter) {
            let number = self.read_departed(address).unwrap_or_else(|| self.game.read(address));
            sum = sum.saturating_add(number);
        }
        sum
    }

    /// `this` or `it` may have died, and its counters can still be read.
    fn read_departed(&self, address: Address) -> Option<i64> {
        let Address { holder: Holder::Piece(piece), quantity: Quantity::Counter(id) } = address
        else {
            return None;
        };
        let values = self.game.story.departed.get(&piece)?;
        let mut pronouns = [self.context.this, self.context.it].into_iter().flatten();
        let kind = pronouns.find(|pronoun| pronoun.id == piece)?.kind;
        values.get(self.game.own_counter(kind, id)?.0).copied()
    }

    pub fn addresses(&mut self, counter: &CounterRef) -> Vec<Address> {
        match counter {
            CounterRef::Damage => {
                vec![Address { holder: Holder::Game, quantity: Quantity::Damage }]
            }
            CounterRef::Named { id, stat, of: None } => {
                self.bare_address(*id, *stat).into_iter().collect()
            }
            CounterRef::Named { id, stat, of: Some(who) } => self.addresses_of(who, *id, *stat),
        }
    }

    /// `this`'s own counter, or else its team's or the acting team's, or else the game's.
    fn bare_address(&self, id: Option<CounterId>, stat: Option<Stat>) -> Option<Address> {
        let this = self.this();
        if let Some(id) = id {
            let holder = match (this, self.per(id)) {
                (Some(this), _) if self.game.own_counter(this.kind, id).is_some() => {
                    Some(Holder::Piece(this.id))
                }
                (_, Some(Per::Team)) => Some(Holder::Team(
                    this.and_then(|this| this.team).unwrap_or(self.acting_team()),
                )),
                (_, Some(Per::Game)) => Some(Holder::Game),
                (_, None) => None,
            };
            if let Some(holder) = holder {
                return Some(Address { holder, quantity: Quantity::Counter(id) });
            }
        }
        stat_address(this?, stat?)
    }

    fn addresses_of(
        &mut self,
        who: &Who,
        id: Option<CounterId>,
        stat: Option<Stat>,
    ) -> Vec<Address> {
        let per = id.and_then(|id| self.per(id));
        let counter_of =
            |holder: Holder| id.map(|id| Address { holder, quantity: Quantity::Counter(id) });
        if let (Who::Tagged(Tag::Team(team)), Some(Per::Team)) = (who, per) {
            return counter_of(Holder::Team(*team)).into_iter().collect();
        }
        let mut addresses = Vec::new();
        // Many pieces may lead to one counter of their team's or the game's, which counts once.
        let mut shared = Vec::new();
        for piece in self.pieces_even_if_gone(who) {
            let has_own = id.is_some_and(|id| self.game.own_counter(piece.kind, id).is_some());
            match (per, piece.team, stat) {
                _ if has_own => addresses.extend(counter_of(Holder::Piece(piece.id))),
                (Some(Per::Team), Some(team), _) => shared.extend(counter_of(Holder::Team(team))),
                (_, _, Some(stat)) => addresses.extend(stat_address(piece, stat)),
                (Some(Per::Game), _, None) => shared.extend(counter_of(Holder::Game)),
                (Some(Per::Team) | None, _, None) => {}
            }
        }
        shared.sort_unstable();
        shared.dedup();
        if addresses.is_empty() { shared } else { addresses }
    }

    /// `None` for a counter that only kinds have.
    fn per(&self, id: CounterId) -> Option<Per> {
        self.game.setup.book.vocabulary.shared_counter(id).map(|counter| counter.per)
    }

    pub fn amount(&mut self, amount: &Amount) -> f64 {
        match amount {
            Amount::Fixed(number) => *number,
            Amount::Computed(value) => self.value(value) as f64,
        }
    }

    /// In real time a turn lasts a second.
    pub fn span(&mut self, duration: &Duration) -> Span {
        let amount = self.amount(&duration.amount).clamp(0.0, LONGEST_TIME);
        if duration.unit == TimeUnit::Turns && self.game.setup.pace != Pace::RealTime {
            return Span::Turns(amount as u32);
        }
        Span::Ticks((amount * f64::from(TICKS_PER_SECOND)).round().max(1.0) as u64)
    }

    pub fn text(&mut self, text: &Text) -> String {
        let mut filled = String::new();
        for piece in &text.pieces {
            match piece {
                TextPiece::Plain(plain) => filled += plain,
                TextPiece::Value(value) => filled += &self.value(value).to_string(),
            }
        }
        filled
    }
}

fn stat_address(piece: Piece, stat: Stat) -> Option<Address> {
    let address = Address { holder: Holder::Piece(piece.id), quantity: Quantity::Stat(stat) };
    piece.is_unit().then_some(address)
}
