//! What each sentence under `do` does. It is done before the next one is read.

use std::sync::Arc;

use super::choices;
use crate::hex::Hex;
use crate::logic::{Action, Amount, Change, CounterRef, Duration, Party, Place, Rule, RuleId, Tag};
use crate::logic::{TeamRef, Text, Value, When, Who};
use crate::rules::KindId;
use crate::sim::evaluate::{Span, evaluate};
use crate::sim::event::{Event, Outcome, Speaker, ViewEvent};
use crate::sim::ids::UnitId;
use crate::sim::spawn::{self, Newcomer};
use crate::sim::state::{
    Context, Deadline, Door, Edge, Firing, GameState, Goal, Holder, Order, Piece, Pointer, Thinker,
    Warning,
};
use crate::sim::{changes, counters, editions, fog, turn_requests};
use crate::sorting::Sorting;

/// More than this in one tick cannot be read, and can come only from triggers that have run away.
const MAX_SAID_PER_TICK: usize = 100;
const MAX_WARNINGS: usize = 1000;

/// What becomes of the rest of the list after one sentence.
pub(super) enum Flow {
    Next,
    /// It goes on once a speech has been read, or a choice made.
    Pause,
    Wait(Deadline),
    /// It goes on after these, which are the actions that a `make` has used.
    Call(Vec<Firing>),
}

pub(super) fn perform(
    game: &mut GameState,
    id: RuleId,
    rule: &Rule,
    context: Context,
    action: &Action,
) -> Flow {
    let mut run = Run { game, context };
    match action {
        Action::Say(text) => run.say(None, text),
        Action::Says { who, text } => {
            let speaker = run.speaker(who);
            run.say(Some(speaker), text);
            run.game.story.is_mid_speech = true;
            return Flow::Pause;
        }
        Action::Objective(text) => run.set_objective(text),
        Action::PointTo { place, label } => run.point_to(place, label),
        Action::Change { counter, change, value, lasts } => {
            run.change(counter, *change, value, lasts.as_ref())
        }
        Action::Spawn { count, kind, place, team } => run.spawn(count, *kind, place, team.as_ref()),
        Action::Remove(who) => run.remove(who),
        Action::Move(who, place) => run.move_to(rule, who, place),
        Action::Push(who, from) => run.push(who, from),
        Action::Send(who, place) => run.send(who, place),
        Action::Stop(who) => run.apply_to(who, changes::halt),
        Action::Face(who, place) => run.face(who, place),
        Action::Heal(who, value) => {
            let amount = run.value(value).max(0);
            run.apply_to(who, |game, id| changes::change_health(game, id, amount));
        }
        Action::Hurt(who, value) => {
            let amount = run.value(value).max(0);
            run.apply_to(who, |game, id| changes::change_health(game, id, -amount));
        }
        Action::Cancel => {
            if let Some(blow) = &mut run.game.story.landing_blow {
                blow.is_cancelled = true;
            }
        }
        Action::Turn(who, kind) => {
            run.apply_to(who, |game, id| changes::transform(game, id, *kind))
        }
        Action::Give(who, team) => {
            if let Some(team) = evaluate(run.game, context, |evaluator| evaluator.team(team)) {
                run.apply_to(who, |game, id| changes::give_to_team(game, id, team));
            }
        }
        Action::Make { who, ability, on } => return run.make(who, ability, on.as_ref()),
        Action::Offer(keys) => {
            if choices::offer(run.game, id, context, keys) {
                return Flow::Pause;
            }
        }
        Action::EndTurn => turn_requests::end_turn_soon(run.game),
        Action::Delay(who) => {
            let chooser = context.this.filter(|_| !rule.is_trigger()).map(|this| this.id);
            run.apply_to(who, |game, id| turn_requests::delay(game, id, chooser == Some(id)));
        }
        Action::Wait(duration) => return run.wait(duration),
        Action::Paint(place, terrain) => {
            let cells = run.cells(place);
            changes::paint(run.game, &cells, *terrain);
        }
        Action::Reveal(place) => {
            let cells = run.cells(place);
            fog::reveal(run.game, &cells);
        }
        Action::Warn { place, lasts } => run.warn(place, lasts),
        Action::LookAt(place) => {
            let cells = run.cells(place);
            if let Some(&middle) = cells.get(cells.len() / 2) {
                run.game.reports.show(ViewEvent::LookAt(middle));
            }
        }
        Action::Shake => run.game.reports.show(ViewEvent::Shake),
        Action::Play(sound) => {
            run.game
                .reports
                .show(ViewEvent::Sound(sound.clone(), context.this.map(|this| this.cell)));
        }
        Action::GoTo(file) => run.decree(Outcome::Victory, Some(file)),
        Action::Travel { place, file } => {
            let door = || Arc::new(Door { place: place.clone(), file: file.clone() });
            run.game.verdict.door.get_or_insert_with(door);
        }
        Action::Win => run.decree(Outcome::Victory, None),
        Action::Lose => run.decree(Outcome::Defeat, None),
    }
    Flow::Next
}

/// The game, and the pronouns of the rule that is running.
struct Run<'a> {
    game: &'a mut GameState,
    context: Context,
}

impl Run<'_> {
    fn pieces(&mut self, who: &Who) -> Vec<Piece> {
        evaluate(self.game, self.context, |evaluator| evaluator.pieces(who))
    }

    fn cells(&mut self, place: &Place) -> Vec<Hex> {
        evaluate(self.game, self.context, |evaluator| evaluator.cells(place))
    }

    fn value(&mut self, value: &Value) -> i64 {
        if editions::counts_in_old_way(self.game) {
            return editions::old_value(self.game, self.context, value);
        }
        evaluate(self.game, self.context, |evaluator| evaluator.value(value))
    }

    fn apply_to(&mut self, who: &Who, change: impl Fn(&mut GameState, UnitId)) {
        for piece in self.pieces(who) {
            change(self.game, piece.id);
        }
    }

    /// A span that is counted in the turns of `this`, or else of the acting team.
    fn own_deadline(&mut self, duration: &Duration) -> Deadline {
        let (span, acting) =
            evaluate(self.game, self.context, |it| (it.span(duration), it.acting_team()));
        let holder = self.context.this.map_or(Holder::Game, |this| Holder::Piece(this.id));
        counters::deadline(self.game, span, holder, acting)
    }

    fn say(&mut self, speaker: Option<Speaker>, text: &Text) {
        let events = self.game.reports.events.iter().rev().take(2 * MAX_SAID_PER_TICK);
        if events.filter(|event| matches!(event, Event::Said(_))).count() >= MAX_SAID_PER_TICK {
            return;
        }
        let text = evaluate(self.game, self.context, |evaluator| evaluator.text(text));
        self.game.reports.events.push(Event::Said(text.clone()));
        self.game.reports.show(ViewEvent::Spoke { speaker, text });
        self.game.interrupt_journey();
    }

    /// The first of them, by its own name or else its kind's.
    fn speaker(&mut self, who: &Who) -> Speaker {
        let pieces =
            evaluate(self.game, self.context, |evaluator| evaluator.pieces_even_if_gone(who));
        let game = &*self.game;
        let piece = pieces.first();
        let kind = match (piece, who) {
            (Some(piece), _) => Some(piece.kind),
            (None, Who::Tagged(Tag::Kind(kind))) => Some(*kind),
            (None, _) => None,
        };
        let own_name = piece.and_then(|piece| game.name_of(piece.id));
        let name = match (own_name, kind) {
            (Some(name), _) => name.text.to_string(),
            (None, Some(kind)) => game.setup.rules.data().name_of(kind).to_owned(),
            (None, None) => String::new(),
        };
        Speaker { name, kind, cell: piece.map(|piece| piece.cell) }
    }

    fn set_objective(&mut self, text: &Arc<Text>) {
        let story = &mut self.game.story;
        story.objective = text.clone();
        story.objective_context = self.context;
        story.pointers.retain(|pointer| !pointer.is_from_sentence);
    }

    fn point_to(&mut self, place: &Arc<Place>, label: &Text) {
        let label = evaluate(self.game, self.context, |evaluator| evaluator.text(label));
        let pointer =
            Pointer { place: place.clone(), label, context: self.context, is_from_sentence: true };
        self.game.story.pointers = vec![pointer];
    }

    fn change(
        &mut self,
        counter: &CounterRef,
        change: Change,
        value: &Value,
        lasts: Option<&Duration>,
    ) {
        let amount = self.value(value);
        let (addresses, span, acting) = evaluate(self.game, self.context, |evaluator| {
            let span = lasts.map(|duration| evaluator.span(duration));
            (evaluator.addresses(counter), span, evaluator.acting_team())
        });
        for address in addresses {
            let is_gone =
                matches!(address.holder, Holder::Piece(id) if self.game.piece(id).is_none());
            if !is_gone {
                let until =
                    span.map(|span| counters::deadline(self.game, span, address.holder, acting));
                counters::change(self.game, address, change, amount, until);
            }
        }
    }

    fn spawn(&mut self, count: &Amount, kind: KindId, place: &Place, team: Option<&TeamRef>) {
        let (count, team) = evaluate(self.game, self.context, |evaluator| {
            (evaluator.amount(count), team.and_then(|team| evaluator.team(team)))
        });
        let cells = self.cells(place);
        let count = (count.max(0.0) as usize).min(spawn::room_for(self.game, kind));
        for cell in spawn::free_cells(self.game, kind, &cells, count) {
            if spawn::add(self.game, Newcomer::new(kind, cell, team)).is_some() {
                self.game.reports.show(ViewEvent::Appeared(cell));
            }
        }
    }

    fn remove(&mut self, who: &Who) {
        for piece in self.pieces(who) {
            if let Some(removed) = changes::remove(self.game, piece.id) {
                self.game.reports.show(ViewEvent::Vanished(removed.cell, removed.kind));
            }
        }
    }

    /// Kind by kind, since each needs other ground. Those that are there already stay.
    fn move_to(&mut self, rule: &Rule, who: &Who, place: &Place) {
        let mut pieces = self.pieces(who);
        let cells = self.cells(place);
        pieces.retain(|piece| cells.binary_search(&piece.cell).is_err());
        pieces.sort_on(|piece| piece.kind);
        let arriver =
            arriver_of(rule, self.context).filter(|_| self.game.edition().portals_do_not_bounce());
        for group in pieces.chunk_by(|a, b| a.kind == b.kind) {
            let free_cells = spawn::free_cells(self.game, group[0].kind, &cells, group.len());
            for (piece, cell) in group.iter().zip(free_cells) {
                changes::relocate(self.game, piece.id, cell);
                if arriver.is_some_and(|arriver| arriver.id == piece.id) {
                    self.game.story.portal_trails.entry(piece.id).or_default().push(piece.cell);
                }
            }
        }
    }

    /// The farthest goes first, so that a row of them moves together.
    fn push(&mut self, who: &Who, from: &Place) {
        let pieces = self.pieces(who);
        let sources = self.cells(from);
        let mut pushes = Vec::new();
        evaluate(self.game, self.context, |evaluator| {
            for piece in pieces {
                let distance = sources.iter().map(|source| source.distance(piece.cell)).min();
                let away = evaluator.away_from(&sources, piece.cell);
                pushes.extend(away.map(|away| (distance, piece.id, away)));
            }
        });
        pushes.sort_on(|&(distance, _, _)| std::cmp::Reverse(distance));
        for (_, id, away) in pushes {
            changes::push(self.game, id, away);
        }
    }

    fn send(&mut self, who: &Who, place: &Place) {
        let cells = if matches!(place, Place::Area(_)) { Vec::new() } else { self.cells(place) };
        for piece in self.pieces(who) {
            self.game.story.work += cells.len() / 16;
            let goal = match place {
                Place::Area(index) => Some(Goal::Area(*index)),
                _ => nearest_of(&cells, piece.cell).map(Goal::Cell),
            };
            if let Some(goal) = goal {
                send_unit(self.game, piece.id, goal);
            }
        }
    }

    fn face(&mut self, who: &Who, place: &Place) {
        let cells = self.cells(place);
        for piece in self.pieces(who) {
            self.game.story.work += cells.len() / 16;
            if let Some(cell) = nearest_of(&cells, piece.cell) {
                changes::face(self.game, piece.id, cell);
            }
        }
    }

    fn make(&mut self, who: &Who, key: &str, on: Option<&Place>) -> Flow {
        let mut firings = Vec::new();
        for user in self.pieces(who) {
            self.game.story.work += 16;
            firings.extend(choices::make_use(self.game, self.context, user, key, on));
        }
        if firings.is_empty() { Flow::Next } else { Flow::Call(firings) }
    }

    /// A wait in turns ends as one of its owner's turns starts.
    fn wait(&mut self, duration: &Duration) -> Flow {
        let (span, acting) =
            evaluate(self.game, self.context, |it| (it.span(duration), it.acting_team()));
        let holder = self.context.this.map_or(Holder::Game, |this| Holder::Piece(this.id));
        match span {
            Span::Turns(0) => Flow::Next,
            Span::Turns(left) => {
                let owner = counters::turn_owner(self.game, holder, acting);
                Flow::Wait(Deadline::Turns { owner, edge: Edge::Start, left })
            }
            Span::Ticks(ticks) => Flow::Wait(Deadline::Clock(self.game.story.clock + ticks)),
        }
    }

    fn warn(&mut self, place: &Arc<Place>, lasts: &Duration) {
        let until = self.own_deadline(lasts);
        if self.game.schedule.warnings.len() < MAX_WARNINGS {
            self.game.schedule.warnings.push(Warning {
                place: place.clone(),
                context: self.context,
                until,
            });
            self.game.schedule.expect(until);
        }
    }

    /// Of a `win` and a `lose` in one tick, the first stands.
    fn decree(&mut self, outcome: Outcome, go_to: Option<&String>) {
        let verdict = &mut self.game.verdict;
        if verdict.decreed.is_none() {
            verdict.decreed = Some(outcome);
            verdict.go_to = go_to.cloned();
        }
    }
}

fn nearest_of(cells: &[Hex], from: Hex) -> Option<Hex> {
    cells.iter().copied().min_by_key(|cell| cell.distance(from))
}

/// For a trigger that an arrival sets off, as a portal's is, who has arrived.
pub(super) fn arriver_of(rule: &Rule, context: Context) -> Option<Piece> {
    match (&rule.when, rule.pronouns.this) {
        (Some(When::Enters(..) | When::Touches(..)), Party::Subject) => context.this,
        (Some(When::Enters(..) | When::Touches(..)), _) => context.it,
        _ => None,
    }
}

/// A human's unit goes as if the human had sent it. Any other stops to fight as its kind says.
fn send_unit(game: &mut GameState, id: UnitId, goal: Goal) {
    let Some(parts) = game.units.parts(id) else { return };
    if !game.setup.kind(parts.unit.kind).can_move() || parts.brain.errand == Some(goal) {
        return;
    }
    parts.brain.errand = Some(goal);
    let is_humans = game.setup.teams.is_human(parts.unit.team);
    match &mut game.turns {
        Some(turns) if is_humans && turns.includes(id, parts.unit.team) => {
            turns.thinkers.push_back(Thinker { unit: Some(id), decisions: 1 });
        }
        None if is_humans || parts.brain.foe.is_none() => {
            parts.orders.give(Order::Go(goal));
            parts.orders.is_own_idea = !is_humans;
        }
        Some(_) | None => {}
    }
}
