//! Sums a game's state up in one number: all that a player could ever observe, and no cache or budget.
//!
//! Time is measured from now, and not from the start, so an undo gives the same number again. The solver
//! asks for less than that, so that two states which play alike have the same number.

use super::ids::UnitId;
use super::state::{
    Activity, Address, Aim, Body, Brain, Context, Deadline, Doing, Firing, GameState, Goal, Holder,
    Order, Orders, Press, Quantity, Stage, StatusKind, TurnOwner, Turns, Unit,
};
use crate::fingerprint::{
    Fingerprint, fingerprint, packed, packed_cell, scrambled, text_fingerprint,
};
use crate::hex::Hex;
use crate::logic::{CounterId, Stat};
use crate::rules::KindId;
use crate::sim::ids::TICKS_PER_SECOND;

/// What makes no difference to how a game plays, and is left out for the solver.
#[derive(Clone)]
pub(super) struct Irrelevant {
    /// By each counter's id.
    pub counters: Vec<bool>,
    pub facing: bool,
    pub round: bool,
}

/// The hash of a recording, from the third edition on.
pub(super) fn hash(game: &GameState) -> u64 {
    Digest { game, irrelevant: None, hash: Fingerprint::default() }.of_game()
}

/// For a game that waits for an order. Pieces go by their order or their cell, and not by their id.
pub(super) fn key(game: &GameState, irrelevant: &Irrelevant) -> u64 {
    Digest { game, irrelevant: Some(irrelevant), hash: Fingerprint::default() }.of_game()
}

struct Digest<'a> {
    game: &'a GameState,
    irrelevant: Option<&'a Irrelevant>,
    hash: Fingerprint,
}

/// A fingerprint of some entries that does not depend on their order.
fn of_set(entries: impl Iterator<Item = u64>) -> u64 {
    entries.map(scrambled).fold(0, u64::wrapping_add)
}

fn cell_word(cell: Option<Hex>) -> u64 {
    cell.map_or(1 << 63, packed_cell)
}

fn goal_word(goal: Goal) -> u64 {
    match goal {
        Goal::Cell(cell) => packed_cell(cell),
        Goal::Area(index) => 1 << 62 | index as u64,
    }
}

impl Digest<'_> {
    fn of_game(mut self) -> u64 {
        let game = self.game;
        let verdict = &game.verdict;
        let outcome = verdict.outcome.map_or(0, |outcome| outcome as u64 + 1);
        self.hash.add(&[
            outcome,
            verdict.has_had_foes.into(),
            verdict.has_had_units.into(),
            game.rng.get_seed(),
        ]);
        self.hash.add(&[
            game.ground.terrain_checksum,
            game.ground.repaint_checksum,
            cell_word(game.ground.level.goal()),
        ]);
        self.hash.add(&[self.id_word(game.hero), self.things_word()]);
        let view = game.units.world.view::<(&Unit, &Body, &Activity, &Orders, &Brain)>();
        for (unit, body, activity, orders, brain) in
            game.units.all.iter().filter_map(|&(_, it)| view.get(it))
        {
            self.add_unit(unit, body);
            self.add_activity(activity);
            self.add_orders(orders);
            self.add_brain(brain);
        }
        for shot in &game.shots {
            let [_, pose] = shot.motion;
            self.hash.add(&[
                packed(shot.striker.id.0, shot.striker.slot as u32),
                packed_cell(shot.origin),
            ]);
            self.hash.add(
                &[pose.position.x, pose.position.y, pose.angle, shot.distance_left]
                    .map(f64::to_bits),
            );
        }
        self.add_story();
        self.add_schedule();
        match &game.turns {
            Some(turns) => self.add_turns(turns),
            // Units think, and turns pass, on ticks that follow from this.
            None => self.hash.add(&[game.ticks.into()]),
        }
        for fog in &game.fogs {
            self.hash.add(&[fog.checksum, fog.revealed_checksum]);
        }
        self.hash.add(&[game.islands.as_ref().map_or(0, |islands| islands.checksum)]);
        scrambled(self.hash.0)
    }

    fn id_word(&self, id: Option<UnitId>) -> u64 {
        let Some(id) = id else { return u64::MAX };
        if self.irrelevant.is_none() {
            return id.0.into();
        }
        match self.game.units.all.binary_search_by_key(&id, |&(id, _)| id) {
            Ok(rank) => rank as u64,
            Err(_) => self
                .game
                .ground
                .things
                .get(id)
                .map_or(1 << 62, |it| fingerprint(&[packed_cell(it.cell), it.kind as u64])),
        }
    }

    fn matters(&self, counter: CounterId) -> bool {
        self.irrelevant.is_none_or(|irrelevant| !irrelevant.counters[counter.0])
    }

    fn counters_word(&self, kind: KindId, values: &[i64]) -> u64 {
        let mut hash = Fingerprint::default();
        for (&id, &value) in self.game.setup.book.kind(kind).counters.iter().zip(values) {
            if self.matters(id) {
                hash.add(&[value as u64]);
            }
        }
        hash.0
    }

    fn things_word(&self) -> u64 {
        let things = &self.game.ground.things;
        if self.irrelevant.is_none_or(|irrelevant| !irrelevant.counters.contains(&true)) {
            return things.details_checksum;
        }
        of_set(things.iter().map(|thing| {
            let team = thing.team.map_or(u32::MAX, |team| team.0.into());
            let name = thing.name.as_ref().map_or(0, |name| name.tag);
            let counters = self.counters_word(KindId::Thing(thing.kind), &thing.counters);
            fingerprint(&[packed_cell(thing.cell), packed(thing.kind as u32, team), name, counters])
        }))
    }

    fn add_unit(&mut self, unit: &Unit, body: &Body) {
        self.hash.add(&[
            if self.irrelevant.is_none() {
                unit.id.0.into()
            } else {
                unit.name.as_ref().map_or(0, |name| name.tag)
            },
            packed(unit.kind as u32, unit.team.0.into()),
            packed(unit.health, unit.max_health),
            packed(unit.speed_percent, unit.power_percent),
            self.counters_word(KindId::Unit(unit.kind), &unit.counters),
            packed_cell(body.cell),
        ]);
        match self.irrelevant {
            None => {
                self.hash.add(&[body.offset.x, body.offset.y, body.facing].map(f64::to_bits));
                self.hash.add(&[body
                    .shove
                    .map_or(0, |shove| packed(shove.direction as u32 + 1, shove.cells_left))]);
            }
            Some(irrelevant) if irrelevant.facing => {}
            // A facing is never wrapped, so a whole turn more is the same one.
            Some(_) => {
                self.hash.add(&[(body.facing.to_degrees().round() as i64).rem_euclid(360) as u64])
            }
        }
    }

    fn add_activity(&mut self, activity: &Activity) {
        let doing = match &activity.doing {
            Doing::Nothing => 0,
            Doing::Dodging { ticks_left } => packed(1, *ticks_left),
            Doing::Stunned { ticks_left } => packed(2, *ticks_left),
            Doing::Attacking(swing) => packed(3 + swing.slot as u32, swing.tick),
        };
        self.hash.add(&[doing, activity.frozen_ticks.into()]);
        // In turns, every attack is ready in each turn.
        if self.game.turns.is_none() {
            let mut cooldowns = u64::from(activity.dodge_cooldown_ticks);
            for &ticks in &activity.cooldown_ticks {
                cooldowns = cooldowns.rotate_left(7) ^ u64::from(ticks);
            }
            self.hash.add(&[cooldowns]);
        }
    }

    fn add_orders(&mut self, orders: &Orders) {
        let (order, detail) = match orders.order {
            Order::Stand => (0, 0),
            Order::Go(goal) => (1, goal_word(goal)),
            Order::Attack { target, slot } => {
                (2, packed(target.0, slot.map_or(u32::MAX, u32::from)))
            }
            Order::Use { rule, target } => (3, fingerprint(&[rule as u64, cell_word(target)])),
            Order::Steer { x, y, is_held, .. } => {
                (4, u32::from_le_bytes([x as u8, y as u8, is_held.into(), 0]).into())
            }
        };
        self.hash.add(&[
            packed(order, orders.has_turn.into()),
            detail,
            packed(orders.move_points, orders.acts),
        ]);
        if let Some(buffered) = orders.buffered {
            let slot =
                if let Press::Attack(slot) = buffered.press { slot as u64 } else { u64::MAX };
            self.hash.add(&[slot, buffered.angle.to_bits()]);
        }
        for strike in &orders.strikes {
            let aim = match strike.aim {
                Aim::Ahead => 0,
                Aim::Cell(cell) => packed_cell(cell),
                Aim::Piece(id) => self.id_word(Some(id)),
            };
            self.hash.add(&[strike.slot as u64, aim]);
        }
    }

    fn add_brain(&mut self, brain: &Brain) {
        self.hash
            .add(&[self.id_word(brain.foe), packed(brain.next_stop as u32, brain.hesitations)]);
        if brain.errand.is_some() || brain.last_seen.is_some() {
            self.hash.add(&[brain.errand.map_or(1 << 61, goal_word), cell_word(brain.last_seen)]);
        }
    }

    fn context_word(&self, context: Context) -> u64 {
        let [this, it] =
            [context.this, context.it].map(|piece| self.id_word(piece.map(|piece| piece.id)));
        fingerprint(&[
            this,
            it,
            cell_word(context.target),
            context.team.map_or(u64::MAX, |team| team.0.into()),
        ])
    }

    fn firing_word(&self, firing: &Firing) -> u64 {
        let next = if let Stage::Run { next, .. } = firing.stage { next as u64 } else { u64::MAX };
        fingerprint(&[firing.rule as u64, next, self.context_word(firing.context)])
    }

    fn add_story(&mut self) {
        let game = self.game;
        let story = &game.story;
        for id in (0..game.setup.book.vocabulary.shared_counters.len()).map(CounterId) {
            for &value in story
                .values_of(id)
                .iter()
                .filter(|_| self.irrelevant.is_none_or(|it| !it.counters[id.0]))
            {
                self.hash.add(&[value as u64]);
            }
        }
        let entry = |rule: usize, owner: Option<UnitId>, left: u64| {
            fingerprint(&[rule as u64, self.id_word(owner), left])
        };
        let round = u64::from(story.round);
        let sets = [
            of_set(story.spent.iter().map(|&rule| rule as u64 + 1)),
            of_set(story.holding.iter().map(|&(rule, owner)| entry(rule, owner, 0))),
            of_set(story.seeing.iter().map(|&(watch, seer)| entry(watch, Some(seer), 0))),
            of_set(
                story
                    .clock_timers
                    .iter()
                    .map(|it| entry(it.rule, it.owner, it.due.saturating_sub(story.clock))),
            ),
            of_set(
                story
                    .round_timers
                    .iter()
                    .map(|it| entry(it.rule, it.owner, it.due.saturating_sub(round))),
            ),
        ];
        self.hash.add(&sets);
        for firing in &story.firings {
            self.hash.add(&[self.firing_word(firing)]);
        }
        if let Some(offer) = &story.offer {
            self.hash.add(&[
                self.context_word(offer.context),
                of_set(offer.options.iter().map(|&it| it as u64 + 1)),
            ]);
        }
        // A short round is made up to a second, which brings every timer nearer.
        if game.turns.is_some() && game.is_timed_by_clock() {
            self.hash.add(&[(story.clock - story.round_began).min(TICKS_PER_SECOND.into())]);
        }
        if self.irrelevant.is_none() {
            self.hash
                .add(&[text_fingerprint(&story.objective.source), story.happenings.len() as u64]);
        }
    }

    fn holder_word(&self, holder: Holder) -> u64 {
        match holder {
            Holder::Piece(id) => self.id_word(Some(id)),
            Holder::Team(team) => 1 << 61 | u64::from(team.0),
            Holder::Game => 1 << 60,
        }
    }

    fn deadline_word(&self, deadline: Deadline) -> u64 {
        let story = &self.game.story;
        fingerprint(&match deadline {
            Deadline::Clock(due) => [0, 0, due.saturating_sub(story.clock)],
            Deadline::Round(due) => [1, 0, due.saturating_sub(story.round).into()],
            Deadline::Turns { owner: TurnOwner::Unit(id), edge, left } => {
                [2 + edge as u64, self.id_word(Some(id)), left.into()]
            }
            Deadline::Turns { owner: TurnOwner::Team(team), edge, left } => {
                [4 + edge as u64, team.0.into(), left.into()]
            }
        })
    }

    fn add_schedule(&mut self) {
        let schedule = &self.game.schedule;
        if schedule.is_empty() {
            return;
        }
        let matters = |address: &Address| !matches!(address.quantity, Quantity::Counter(id) if !self.matters(id));
        let statuses = schedule.statuses.iter().filter(|(address, _)| matters(address)).map(
            |(address, statuses)| {
                let mut hash = Fingerprint(self.holder_word(address.holder));
                hash.add(&[match address.quantity {
                    Quantity::Stat(stat) => stat as u64,
                    Quantity::Counter(id) => (Stat::ALL.len() + id.0) as u64,
                    Quantity::Damage => u64::MAX,
                }]);
                for status in statuses {
                    let numbers = match status.kind {
                        StatusKind::Set { value, goes_back_to } => [value, goes_back_to],
                        StatusKind::Add { amount } => [amount, i64::MIN],
                    };
                    hash.add(&[
                        numbers[0] as u64,
                        numbers[1] as u64,
                        self.deadline_word(status.until),
                    ]);
                }
                hash.0
            },
        );
        let is_running =
            |until: &Deadline| !until.has_passed(self.game.story.clock, self.game.story.round);
        let cooldowns = schedule.cooldowns.iter().filter(|(_, until)| is_running(until));
        let cooldowns = cooldowns.map(|(&(holder, rule), &until)| {
            fingerprint(&[self.holder_word(holder), rule as u64, self.deadline_word(until)])
        });
        let sets = [of_set(statuses), of_set(cooldowns)];
        self.hash.add(&sets);
        for (until, firing) in &schedule.waits {
            self.hash.add(&[self.deadline_word(*until), self.firing_word(firing)]);
        }
    }

    fn add_turns(&mut self, turns: &Turns) {
        let round = if self.irrelevant.is_some_and(|irrelevant| irrelevant.round) {
            0
        } else {
            turns.round
        };
        let flags = u32::from_le_bytes([
            turns.team.0,
            turns.phase as u8,
            turns.is_delegated.into(),
            turns.is_resumed.into(),
        ]);
        self.hash.add(&[packed(round, flags), self.id_word(turns.solo), turns.must_end.into()]);
        self.hash
            .add(&[of_set(turns.queued.iter().map(|&id| self.id_word(Some(id)).wrapping_add(1)))]);
        for delayed in &turns.delayed {
            let left =
                delayed.left.map_or(u64::MAX, |(move_points, acts)| packed(move_points, acts));
            self.hash.add(&[self.id_word(Some(delayed.unit)), left]);
        }
        if self.irrelevant.is_none() {
            let journey = cell_word(turns.journey.map(|journey| journey.goal));
            self.hash.add(&[turns.moves.len() as u64, turns.thinkers.len() as u64, journey]);
        }
    }
}
