//! The few things that are worth trying, out of all that a unit or a team could do.

use std::cmp::Reverse;

use super::appraisal::worth_of;
use super::bearings::Bearings;
use crate::hex::Hex;
use crate::level::Pace;
use crate::logic::{RuleId, TeamId};
use crate::rules::KindId;
use crate::sim::abilities::{self, Attempt};
use crate::sim::command::Command;
use crate::sim::ids::UnitId;
use crate::sim::state::{Actor, GameState, Orders};
use crate::sim::{aim, dangers, triggers, usage};
use crate::sorting::Sorting;

/// The most attacks that are checked for whether they would land.
const MAX_CHECKS: usize = 300;
/// A foe has six sides to be struck or pushed from.
const MAX_PER_TARGET: usize = 6;
/// The most cells from which an action's targets are worked out.
const MAX_ACTION_STOPS: usize = 40;
/// Of an action's cells that have nothing on them, this many are tried.
const MAX_EMPTY_TARGETS: usize = 6;

/// A walk, and then something else.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Plan {
    /// `None` for a team's own action.
    pub stop: Option<Hex>,
    pub deed: Deed,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Nothing,
    Attack {
        target: UnitId,
        slot: u8,
    },
    /// `piece` is whoever is on the target. In real time they may have moved on by the time it is used.
    Use {
        rule: RuleId,
        target: Option<Hex>,
        piece: Option<UnitId>,
    },
    Choose {
        rule: RuleId,
        target: Option<Hex>,
    },
}

impl Plan {
    pub const NOTHING: Self = Self { stop: None, deed: Deed::Nothing };

    /// The living unit that it is aimed at.
    fn target_unit(self, game: &GameState) -> Option<UnitId> {
        let id = match self.deed {
            Deed::Attack { target, .. } => target,
            Deed::Use { piece, .. } => piece?,
            Deed::Nothing | Deed::Choose { .. } => return None,
        };
        game.units.living(id).map(|unit| unit.id)
    }

    /// `None` if there is nothing to do.
    pub fn command(self, game: &GameState, unit: Option<UnitId>) -> Option<Command> {
        let name_of = |rule: RuleId| abilities::usage_of(game, rule).name.clone();
        let from = self.stop;
        Some(match self.deed {
            Deed::Nothing => {
                let here = game.units.actor(unit?)?.body.cell;
                Command::Send { units: vec![unit?], to: from.filter(|&stop| stop != here)? }
            }
            Deed::Attack { target, slot } => {
                Command::Fight { units: vec![unit?], target, slot: Some(slot), from }
            }
            Deed::Use { rule, target, piece } => {
                let followed = piece.and_then(|id| game.piece(id)).map(|piece| piece.cell);
                let target = followed.filter(|_| game.turns.is_none()).or(target);
                Command::Use { unit, name: name_of(rule), target, from }
            }
            Deed::Choose { rule, target } => Command::Choose { name: name_of(rule), target },
        })
    }
}

/// Adds whoever the plans are aimed at to the units of a trial, and puts them in the order of their ids.
pub(super) fn add_targets(game: &GameState, units: &mut Vec<UnitId>, plans: &[Plan]) {
    for plan in plans {
        units.extend(plan.target_unit(game));
    }
    units.sort_unstable();
    units.dedup();
}

/// One unit in its turn, or in real time just where it stands.
pub(super) struct Options<'a> {
    pub game: &'a GameState,
    pub me: &'a Actor,
    /// With their costs, cheapest first.
    pub stops: &'a [(u32, Hex)],
    pub bearings: &'a Bearings,
}

impl Options<'_> {
    /// Those that leave it an act. In steps, each step takes one.
    fn stops_to_act_from(&self) -> impl Iterator<Item = (u32, Hex)> {
        let acts = self.game.units.get::<Orders>(self.me.id).map_or(0, |orders| orders.acts);
        let is_in_steps = self.game.setup.pace == Pace::Steps;
        self.stops.iter().copied().filter(move |&(cost, _)| !is_in_steps || cost < acts.max(1))
    }

    /// The attacks that seem best by their damage alone, of those that would land.
    pub fn attacks(&self, targets: &[Actor], most: usize) -> Vec<Plan> {
        let game = self.game;
        let mut guesses: Vec<(Reverse<i64>, Hex, UnitId, u8)> = Vec::new();
        for (slot, attack) in aim::attacks_of(game, self.me, None) {
            let rule = game.setup.book.attack(self.me.kind, slot);
            if usage::check_user(game, self.me.id, rule).is_err() {
                continue;
            }
            for target in targets
                .iter()
                .filter(|it| game.are_foes(self.me.team, it.team) != attack.hits_allies)
            {
                let kind = game.setup.kind(target.kind);
                let worth_at =
                    |health: u32| worth_of(kind, health, kind.health.max(target.health), 100);
                let gain = if attack.hits_allies {
                    worth_at(kind.health) - worth_at(target.health)
                } else {
                    worth_at(target.health) - worth_at(target.health.saturating_sub(attack.damage))
                };
                let range = attack.reach() + 2.0 * kind.body_radius() + 0.5;
                for (cost, from) in self.stops_to_act_from() {
                    if (target.body.cell - from).center().length() <= range {
                        let footing = self.bearings.footing(game, from, true) - i64::from(cost);
                        guesses.push((Reverse(gain + footing), from, target.id, slot as u8));
                    }
                }
            }
        }
        guesses.sort_unstable();
        self.first_that_land(guesses, most)
    }

    fn first_that_land(
        &self,
        guesses: Vec<(Reverse<i64>, Hex, UnitId, u8)>,
        most: usize,
    ) -> Vec<Plan> {
        let mut plans: Vec<Plan> = Vec::new();
        let mut checks = 0;
        for (_, from, target, slot) in guesses {
            if plans.len() == most || checks == MAX_CHECKS {
                break;
            }
            // Without sentences or knock-back, one side of a foe is much like another.
            let attack = &self.game.setup.kind(self.me.kind).attacks[usize::from(slot)];
            let sides = if self.game.setup.has_sentences || attack.knockback_cells > 0 {
                MAX_PER_TARGET
            } else {
                3
            };
            let deed = Deed::Attack { target, slot };
            if plans.iter().filter(|plan| plan.deed == deed).count() >= sides.min(most.div_ceil(2))
            {
                continue;
            }
            checks += 1;
            let aimed = aim::target_of_order(self.game, self.me, target);
            if aimed.is_some_and(|aimed| {
                aim::opening(self.game, self.me, from, &aimed, Some(slot)).is_ok()
            }) {
                plans.push(Plan { stop: Some(from), deed });
            }
        }
        plans
    }

    /// Up to `most` ways to use each of its actions.
    pub fn actions(&self, most: usize) -> Vec<Plan> {
        let game = self.game;
        let book = &game.setup.book;
        let mut plans = Vec::new();
        for &rule in &book.kind(KindId::Unit(self.me.kind)).abilities {
            let is_ready = book.rules[rule].can_be_chosen()
                && usage::check_user(game, self.me.id, rule).is_ok()
                && abilities::check_readiness(game, &Attempt::by_piece(game, rule, self.me.id))
                    .is_ok();
            if is_ready {
                plans.extend(self.uses_of(rule, most));
            }
        }
        plans
    }

    fn uses_of(&self, rule: RuleId, most: usize) -> Vec<Plan> {
        let game = self.game;
        let mut ranked: Vec<(i64, Plan)> = Vec::new();
        for (cost, stop) in self.stops_for_actions() {
            let attempt = usage::attempt_from(game, self.me, rule, stop);
            let footing = self.bearings.footing(game, stop, false) - i64::from(cost);
            for target in aims_of(game, &attempt) {
                let piece =
                    target.and_then(|cell| game.pieces_on(cell).next()).map(|piece| piece.id);
                // An empty cell is most likely one to go to, or to put something on.
                let rank = if piece.is_some() {
                    footing
                } else {
                    footing + self.bearings.progress(target.unwrap_or(stop))
                };
                let stop = game.turns.is_some().then_some(stop);
                ranked.push((rank, Plan { stop, deed: Deed::Use { rule, target, piece } }));
            }
        }
        pick_varied(game, ranked, most)
    }

    /// Its own cell, then those beside anything, and then the rest.
    fn stops_for_actions(&self) -> Vec<(u32, Hex)> {
        let is_lonely = |cell: Hex| {
            let mut near = cell.neighbors().into_iter().flat_map(|near| self.game.pieces_on(near));
            near.all(|piece| piece.id == self.me.id)
        };
        let mut stops: Vec<(u32, Hex)> = self.stops_to_act_from().collect();
        stops.sort_on(|&(cost, cell)| {
            (cost > 0, is_lonely(cell), Reverse(self.bearings.progress(cell)))
        });
        stops.truncate(MAX_ACTION_STOPS);
        stops
    }

    /// The stops that seem best, best first.
    pub fn best_stops(&self, most: usize) -> Vec<Hex> {
        let mut stops: Vec<Hex> = self.stops.iter().map(|&(_, cell)| cell).collect();
        let score = |cell: Hex| {
            self.bearings.progress(cell) + self.bearings.footing(self.game, cell, false)
        };
        stops.sort_on(|&cell| Reverse(score(cell)));
        stops.truncate(most);
        stops
    }

    /// The stops at which a trigger may have something to say, nearest first.
    pub fn eventful_stops(&self, most: usize) -> Vec<Hex> {
        let game = self.game;
        let is_eventful = |&cell: &Hex| {
            game.ground.things.at(cell).is_some() || !game.setup.listeners.spots_at(cell).is_empty()
        };
        self.stops.iter().map(|&(_, cell)| cell).filter(is_eventful).take(most).collect()
    }

    /// The best stop that no trigger which can kill speaks of, and that no warning is drawn on.
    pub fn safest_stop(&self, warned: &[Hex]) -> Option<Hex> {
        let is_safe =
            |cell: &Hex| dangers::sort_of(self.game, *cell).is_none() && !warned.contains(cell);
        self.best_stops(usize::MAX).into_iter().find(is_safe)
    }
}

/// Each way to aim an action that is ready.
fn aims_of(game: &GameState, attempt: &Attempt) -> Vec<Option<Hex>> {
    match abilities::usage_of(game, attempt.rule).target {
        Some(_) => abilities::targets(game, attempt).into_iter().map(Some).collect(),
        None => Vec::from_iter(abilities::check(game, attempt).ok().map(|()| None)),
    }
}

/// The best-ranked uses, with every target tried once before any is tried again. Units come before
/// things, and both before empty cells.
fn pick_varied(game: &GameState, mut ranked: Vec<(i64, Plan)>, most: usize) -> Vec<Plan> {
    ranked.sort_on(|&(rank, _)| Reverse(rank));
    let mut picked: Vec<(usize, u8, Plan)> = Vec::new();
    let mut counts: rustc_hash::FxHashMap<Option<UnitId>, usize> = Default::default();
    for (_, plan) in ranked {
        let piece = if let Deed::Use { piece, .. } = plan.deed { piece } else { None };
        let count = counts.entry(piece).or_default();
        if *count < if piece.is_some() { MAX_PER_TARGET } else { MAX_EMPTY_TARGETS } {
            let interest = piece
                .and_then(|id| game.piece(id))
                .map_or(1, |piece| if piece.is_unit() { 0 } else { 2 });
            picked.push((*count, interest, plan));
            *count += 1;
        }
    }
    picked.sort_on(|&(repeat, interest, _)| (repeat, interest));
    picked.into_iter().take(most).map(|(_, _, plan)| plan).collect()
}

/// Up to `most` ways to use each of a team's own actions. `center` is where the fighting is.
pub(super) fn team_actions(game: &GameState, team: TeamId, center: Hex, most: usize) -> Vec<Plan> {
    let book = &game.setup.book;
    let mut plans = Vec::new();
    for rule in book.abilities_of_team(team).filter(|&rule| book.rules[rule].can_be_chosen()) {
        let attempt = Attempt::by_team(rule, team);
        if abilities::check_readiness(game, &attempt).is_err() {
            continue;
        }
        let mut ranked = Vec::new();
        for target in aims_of(game, &attempt) {
            let piece = target.and_then(|cell| game.pieces_on(cell).next()).map(|piece| piece.id);
            let rank = -i64::from(target.map_or(0, |cell| cell.distance(center)));
            ranked.push((rank, Plan { stop: None, deed: Deed::Use { rule, target, piece } }));
        }
        plans.extend(pick_varied(game, ranked, most));
    }
    plans
}

/// Up to `most` ways to take each option of the offer that is waiting.
pub(super) fn answers(game: &GameState, most: usize) -> Vec<Plan> {
    let Some(offer) = &game.story.offer else { return Vec::new() };
    let mut plans = Vec::new();
    for &rule in &offer.options {
        let attempt = triggers::attempt_of_option(game, offer, rule);
        if abilities::check_readiness(game, &attempt).is_ok() {
            let mut aims = aims_of(game, &attempt);
            aims.sort_on(|target| target.and_then(|cell| game.pieces_on(cell).next()).is_none());
            plans.extend(
                aims.into_iter()
                    .take(most)
                    .map(|target| Plan { stop: None, deed: Deed::Choose { rule, target } }),
            );
        }
    }
    plans
}

/// In a trial, an offer is answered with no thought.
pub(super) fn first_answer(trial: &GameState) -> Option<Command> {
    answers(trial, 1).first()?.command(trial, None)
}
