//! Finds the triggers that this tick has set off, in the order of the events and then of the files.

use super::binding::{Occurrence, queue_for_each_owner, set_off, set_off_all};
use super::timers;
use crate::hex::Hex;
use crate::logic::{Party, RuleId, Tag, TeamId, When, Who};
use crate::sim::crowd::Crowd;
use crate::sim::evaluate::Evaluator;
use crate::sim::ids::{TICKS_PER_SECOND, UnitId};
use crate::sim::state::{
    Activity, Context, Crossing, CrossingCause, Doing, GameState, Happening, Piece, Setup, Signal,
    Spot, UnfinishedAttack, Watch,
};

/// In real time, each `sees` is looked at once in this many ticks.
const LOOK_EVERY_TICKS: u64 = 6;

/// Collects the rules with no `when` whose conditions may have come true.
struct Gatherer<'a> {
    setup: &'a Setup,
    stirred: Vec<Signal>,
}

pub(super) fn gather(game: &mut GameState, setup: &Setup) {
    note_finished_attacks(game);
    if game.turns.is_none() {
        note_real_time_turns(game, setup);
    }
    // Within a tick, units move before blows land. What the last tick's actions caused comes first.
    let mut happenings = std::mem::take(&mut game.story.happenings);
    let first_new = game.story.carried_over.min(happenings.len());
    happenings
        .splice(first_new..first_new, game.ground.crossings.drain(..).map(Happening::Crossed));
    for bump in std::mem::take(&mut game.ground.bumps) {
        let piece = game.piece(bump.piece);
        happenings.extend(piece.map(|piece| Happening::Bumped { piece, cell: bump.cell }));
    }

    let mut gatherer = Gatherer { setup, stirred: Vec::new() };
    gatherer.stir(Signal::EachTick);
    if !happenings.is_empty() {
        gatherer.stir(Signal::AnyChange);
    }
    for happening in happenings {
        gatherer.hear(game, happening);
    }
    look(game, setup);
    timers::ring(game, setup);

    let mut stirred = gatherer.stirred;
    let mut seen = rustc_hash::FxHashSet::default();
    stirred.retain(|&signal| seen.insert(signal));
    let listening = stirred.into_iter().flat_map(|signal| setup.listeners.to(signal));
    let mut rules: Vec<RuleId> = listening.copied().collect();
    rules.sort_unstable();
    rules.dedup();
    for rule in rules {
        queue_for_each_owner(game, setup, rule, Context::default());
    }
}

impl Gatherer<'_> {
    fn stir(&mut self, signal: Signal) {
        if self.stirred.last() != Some(&signal) && self.setup.listeners.hear(signal) {
            self.stirred.push(signal);
        }
    }

    fn stir_all(&mut self, piece: Piece, signal: fn(Tag) -> Signal) {
        for tag in piece.tags() {
            self.stir(signal(tag));
        }
    }

    fn hear(&mut self, game: &mut GameState, happening: Happening) {
        let setup = self.setup;
        match happening {
            Happening::Start(piece) => {
                for &rule in setup.listeners.to(Signal::Start(piece.map(|piece| piece.kind))) {
                    timers::start_rule(game, setup, rule, piece);
                }
            }
            Happening::Crossed(crossing) => self.hear_crossing(game, crossing),
            Happening::Touched { toucher, touched } => hear_touch(game, setup, toucher, touched),
            Happening::Bumped { piece, cell } => {
                let other =
                    game.unit_on(cell).or_else(|| Some(game.ground.things.at(cell)?.piece()));
                let occurrence = Occurrence { target: Some(cell), ..Occurrence::of(piece, other) };
                set_off_all(game, setup, piece.tags().map(Signal::Bumps), occurrence);
            }
            Happening::Hit { victim, by } => {
                self.stir_all(victim, Signal::Health);
                set_off_all(
                    game,
                    setup,
                    victim.tags().map(Signal::Hit),
                    Occurrence::of(victim, by),
                );
            }
            Happening::Attacked { attacker, victim } => {
                let occurrence = Occurrence::of(attacker, Some(victim));
                set_off_all(game, setup, attacker.tags().map(Signal::Attacks), occurrence);
            }
            Happening::Died { victim, by } => {
                set_off_all(
                    game,
                    setup,
                    victim.tags().map(Signal::Dies),
                    Occurrence::of(victim, by),
                );
                if let Some(killer) = by {
                    let occurrence = Occurrence::of(killer, Some(victim));
                    set_off_all(game, setup, killer.tags().map(Signal::Kills), occurrence);
                }
            }
            Happening::Healed(piece) => self.stir_all(piece, Signal::Health),
            Happening::Recounted(piece) => {
                self.stir_all(piece, Signal::Census);
                // `count anyone` has always been looked at again when a thing comes or goes.
                self.stir(Signal::Census(Tag::Anyone));
            }
            Happening::CounterChanged(id) => self.stir(Signal::Counter(id)),
            Happening::TurnEdge { starts, team, unit, with_members } => {
                let signal = if starts { Signal::TurnStarts } else { Signal::TurnEnds };
                for &rule in setup.listeners.to(signal) {
                    hear_turn(game, setup, rule, team, unit, with_members);
                }
            }
            Happening::Changed => {}
        }
    }

    fn hear_crossing(&mut self, game: &mut GameState, crossing: Crossing) {
        let setup = self.setup;
        let Crossing { from, to, .. } = crossing;
        let left = setup.listeners.spots_at(from);
        let entered = setup.listeners.spots_at(to);
        let is_plain_ground =
            left.is_empty() && entered.is_empty() && game.ground.things.at(to).is_none();
        if is_plain_ground && !setup.listeners.hear_any_crossing {
            return;
        }
        let Some(piece) = game.piece(crossing.piece) else { return };
        let walker = Piece { cell: to, ..piece };
        let occurrence = Occurrence { crossing: Some((from, to)), ..Occurrence::of(walker, None) };

        self.cross_spots(game, occurrence, from, left, entered, Signal::Leaves);
        self.cross_spots(game, occurrence, to, entered, left, Signal::Enters);
        set_off_all(game, setup, walker.tags().map(Signal::Crosses), occurrence);
        for touched in things_under(game, walker.id, to) {
            hear_touch(game, setup, walker, touched);
        }
        if crossing.cause == CrossingCause::OwnWill {
            set_off_all(game, setup, walker.tags().map(Signal::Steps), occurrence);
        }
    }

    /// Sets off the triggers of the spots that one end of a step is in, and the other end is not.
    fn cross_spots(
        &mut self,
        game: &mut GameState,
        occurrence: Occurrence,
        cell: Hex,
        spots: &[Spot],
        other_ends_spots: &[Spot],
        signal: fn(Spot) -> Signal,
    ) {
        let mut crossed: Vec<Spot> = spots.to_vec();
        crossed.retain(|spot| !other_ends_spots.contains(spot));
        for &spot in &crossed {
            self.stir(Signal::Traffic(spot));
        }
        self.stir(Signal::Traffic(Spot::This));

        let mut things = things_under(game, occurrence.subject.id, cell).into_iter();
        let first_thing = things.next();
        crossed.extend(first_thing.map(|_| Spot::This));
        let signals = crossed.into_iter().map(signal);
        set_off_all(game, self.setup, signals, Occurrence { other: first_thing, ..occurrence });
        for thing in things {
            let signals = std::iter::once(signal(Spot::This));
            set_off_all(game, self.setup, signals, Occurrence { other: Some(thing), ..occurrence });
        }
    }
}

fn things_under(game: &GameState, walker: UnitId, cell: Hex) -> Vec<Piece> {
    let things = game.ground.things.all_at(cell);
    things.filter(|thing| thing.id != walker).map(|thing| thing.piece()).collect()
}

/// As the object of a touch, `anyone` takes in things too.
fn hear_touch(game: &mut GameState, setup: &Setup, toucher: Piece, touched: Piece) {
    let tags = touched.tags().chain((!touched.is_unit()).then_some(Tag::Anyone));
    set_off_all(game, setup, tags.map(Signal::Touches), Occurrence::of(toucher, Some(touched)));
}

/// A thing's turn is its team's, or with no team the player's.
fn hear_turn(
    game: &mut GameState,
    setup: &Setup,
    id: RuleId,
    team: TeamId,
    unit: Option<UnitId>,
    with_members: bool,
) {
    let rule = &setup.book.rules[id];
    let Some(who) = rule.when.as_ref().and_then(When::subject) else { return };
    if let Who::Tagged(Tag::Team(named)) = who {
        if *named == team && unit.is_none() {
            queue_for_each_owner(
                game,
                setup,
                id,
                Context { team: Some(team), ..Context::default() },
            );
        }
        return;
    }
    let subjects = match (unit, who.tag(rule.owner)) {
        (Some(unit), _) => game.units.piece(unit).into_iter().collect(),
        (None, Some(tag)) => {
            let mut pieces = game.tagged(tag);
            pieces.retain(|it| {
                it.team.unwrap_or(TeamId::PLAYER) == team && (with_members || !it.is_unit())
            });
            pieces
        }
        (None, None) => Vec::new(),
    };
    for subject in subjects {
        set_off(game, setup, id, Occurrence::of(subject, None));
    }
}

/// In real time, everyone's turn is each second.
fn note_real_time_turns(game: &mut GameState, setup: &Setup) {
    let starts = match game.story.clock % u64::from(TICKS_PER_SECOND) {
        0 => false,
        1 => true,
        _ => return,
    };
    if setup.listeners.hear(if starts { Signal::TurnStarts } else { Signal::TurnEnds }) {
        for team in setup.teams.all() {
            game.note(Happening::TurnEdge { starts, team, unit: None, with_members: true });
        }
    }
    // `round` has changed.
    if !starts {
        game.note(Happening::Changed);
    }
}

fn note_finished_attacks(game: &mut GameState) {
    for attack in std::mem::take(&mut game.story.unfinished_attacks) {
        let Some(victim) = game.units.living(attack.victim) else { continue };
        if victim.body.shove.is_some() || is_still_swinging(game, &attack) {
            game.story.unfinished_attacks.push(attack);
        } else if let Some(victim) = game.units.piece(victim.id) {
            let attacker = game.piece(attack.attacker.id).unwrap_or(attack.attacker);
            game.note(Happening::Attacked { attacker, victim });
        }
    }
}

fn is_still_swinging(game: &GameState, attack: &UnfinishedAttack) -> bool {
    let activity = game.units.get::<Activity>(attack.attacker.id);
    activity.is_some_and(
        |it| matches!(&it.doing, Doing::Attacking(swing) if swing.tick >= attack.swing_tick),
    )
}

/// `sees` fires when a unit begins to have in sight any of those that it names.
fn look(game: &mut GameState, setup: &Setup) {
    let every = if game.turns.is_some() { 1 } else { LOOK_EVERY_TICKS };
    let first = ((game.story.clock + every - 1) % every) as usize;
    for (index, watch) in
        setup.listeners.watches.iter().enumerate().skip(first).step_by(every as usize)
    {
        let is_spent = watch.rules.iter().all(|rule| game.story.spent.contains(rule));
        if is_spent || game.count_tagged(watch.seer) == 0 {
            continue;
        }
        let crowd =
            Crowd::of(game.tagged(watch.seen).into_iter().map(|piece| (piece.id, piece.cell)));
        let mut sightings: Vec<(Piece, UnitId)> = Vec::new();
        for seer in game.tagged(watch.seer) {
            match nearest_seen(game, watch, &crowd, seer) {
                Some(seen) if game.story.seeing.insert((index, seer.id)) => {
                    sightings.push((seer, seen))
                }
                Some(_) => {}
                None => {
                    game.story.seeing.remove(&(index, seer.id));
                }
            }
        }
        for (seer, seen) in sightings {
            for &rule in &watch.rules {
                set_off(game, setup, rule, Occurrence::of(seer, game.piece(seen)));
            }
        }
    }
}

fn nearest_seen(game: &GameState, watch: &Watch, crowd: &Crowd, seer: Piece) -> Option<UnitId> {
    let rule = &game.setup.book.rules[watch.rules[0]];
    let wanted = rule.when.as_ref().and_then(When::object).filter(|_| watch.is_narrowed);
    let is_wanted = |id: UnitId| {
        let Some((who, seen)) = wanted.and_then(|who| Some((who, game.piece(id)?))) else {
            return id != seer.id;
        };
        let this = match rule.pronouns.this {
            Party::Subject => Some(seer),
            Party::Other => Some(seen),
            Party::EachOwner | Party::Nobody => None,
        };
        let context = Context { this, it: Some(seer), ..Context::default() };
        id != seer.id && Evaluator::without_dice(game, context).includes(who, seen)
    };
    let sight_cells = game.setup.rules.sight_cells_of(seer.kind);
    crowd.nearest_in_sight(&game.ground.passage, seer.cell, sight_cells, is_wanted)
}
