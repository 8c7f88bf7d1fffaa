//! The commands that a human could give now, in turns or in steps. The solver tries them all.

use super::abilities::{self, Attempt, MAX_LISTED_TARGETS};
use super::aim::{can_be_hit, range_cells};
use super::command::Command;
use super::state::{Actor, GameState, Offer, Orders};
use super::turns::journey::is_worth_touching;
use super::turns::reach;
use super::turns::status::waiting_team;
use super::{shop, triggers, usage};
use crate::hex::{Hex, HexSet};
use crate::level::Pace;
use crate::logic::{RuleId, TeamId};
use crate::rules::KindId;

#[derive(Default)]
pub(super) struct Legal {
    /// A few may be refused all the same, where trying is quicker than asking. Ending the turn is not
    /// among them.
    pub commands: Vec<Command>,
    /// Whether there were too many to list.
    pub is_cut_short: bool,
}

/// With `turning_matters` false, an attack is left out that could touch nothing and costs nothing.
pub(super) fn list(game: &GameState, turning_matters: bool) -> Legal {
    let mut lister = Lister { game, turning_matters, legal: Legal::default() };
    if let Some(offer) = &game.story.offer {
        lister.add_choices(offer);
    } else if let Ok(team) = waiting_team(game) {
        for me in game.units.members(team).filter_map(|id| game.units.actor(id)) {
            if game.units.get::<Orders>(me.id).is_some_and(|orders| orders.has_turn) {
                lister.add_walks(&me);
                lister.add_uses(&me);
            }
        }
        lister.add_teams_own(team);
    }
    lister.legal
}

struct Lister<'a> {
    game: &'a GameState,
    turning_matters: bool,
    legal: Legal,
}

impl Lister<'_> {
    /// Each way to aim an action: its cells, or no cell if it has no target.
    fn aims(&mut self, attempt: &Attempt) -> Vec<Option<Hex>> {
        if abilities::usage_of(self.game, attempt.rule).target.is_none() {
            return Vec::from_iter(abilities::check(self.game, attempt).ok().map(|()| None));
        }
        if abilities::check_readiness(self.game, attempt).is_err() {
            return Vec::new();
        }
        let cells = abilities::targets(self.game, attempt);
        self.legal.is_cut_short |= cells.len() >= MAX_LISTED_TARGETS;
        cells.into_iter().map(Some).collect()
    }

    fn name_of(&self, rule: RuleId) -> String {
        abilities::usage_of(self.game, rule).name.clone()
    }

    fn add_choices(&mut self, offer: &Offer) {
        for &option in &offer.options {
            for target in self.aims(&triggers::attempt_of_option(self.game, offer, option)) {
                self.legal.commands.push(Command::Choose { name: self.name_of(option), target });
            }
        }
    }

    fn add_walks(&mut self, me: &Actor) {
        let game = self.game;
        let mut cells: Vec<Hex> = Vec::new();
        if game.setup.pace == Pace::Steps {
            // A click on a neighbour may walk, touch or use an action.
            let may_do_something = |&cell: &Hex| {
                game.ground.can_stand(cell, me.body.mobility)
                    || game.pieces_on(cell).next().is_some()
                    || abilities::on_click(game, me.id, cell).is_some()
            };
            cells.extend(me.body.cell.neighbors().into_iter().filter(may_do_something));
        } else {
            let reach = reach::of(game, me);
            let mut seen: HexSet = reach.cells().collect();
            cells.extend(reach.cells().skip(1));
            let rim = reach.cells().flat_map(|stop| stop.neighbors());
            cells
                .extend(rim.filter(|&cell| seen.insert(cell) && is_worth_touching(game, me, cell)));
        }
        self.legal
            .commands
            .extend(cells.into_iter().map(|to| Command::Send { units: vec![me.id], to }));
    }

    fn add_uses(&mut self, me: &Actor) {
        let game = self.game;
        let own = game.setup.book.kind(KindId::Unit(me.kind));
        for &rule in own.attacks.iter().chain(&own.abilities) {
            let usage = abilities::usage_of(game, rule);
            let is_next_door =
                usage.target.as_ref().and_then(|place| place.radius_round_this()) == Some(1);
            let is_among_walks =
                usage.is_on_click && is_next_door && game.setup.pace == Pace::Steps;
            if usage.is_hidden || is_among_walks || usage::check_user(game, me.id, rule).is_err() {
                continue;
            }
            let aims = match game.setup.book.rules[rule].attack_slot() {
                Some(_) => self.aims_of_attack(me, rule),
                None => self.aims(&Attempt::by_piece(game, rule, me.id)),
            };
            for target in aims {
                self.legal.commands.push(Command::Use {
                    unit: Some(me.id),
                    name: self.name_of(rule),
                    target,
                    from: None,
                });
            }
        }
    }

    fn aims_of_attack(&self, me: &Actor, rule: RuleId) -> Vec<Option<Hex>> {
        let game = self.game;
        let cells: Vec<Hex> =
            me.body.cell.within(range_cells(game.setup.kind(me.kind)) + 1).skip(1).collect();
        let mut pieces = cells.iter().flat_map(|&cell| game.pieces_on(cell));
        let could_touch = pieces.any(|piece| piece.is_unit() || can_be_hit(game, piece));
        if !could_touch && !self.turning_matters && abilities::has_no_terms(game, rule) {
            return Vec::new();
        }
        cells
            .into_iter()
            .map(Some)
            .filter(|&cell| usage::check(game, me, rule, me.body.cell, cell).is_ok())
            .collect()
    }

    fn add_teams_own(&mut self, team: TeamId) {
        let game = self.game;
        let book = &game.setup.book;
        for rule in book.abilities_of_team(team).filter(|&rule| book.rules[rule].can_be_chosen()) {
            for target in self.aims(&Attempt::by_team(rule, team)) {
                self.legal.commands.push(Command::Use {
                    unit: None,
                    name: self.name_of(rule),
                    target,
                    from: None,
                });
            }
        }
        for &kind in &book.teams[team.index()].for_sale {
            if shop::check_price(game, team, kind).is_err() {
                continue;
            }
            let sites = shop::sites(game, team).unwrap_or_else(|| {
                // The open sea has no end.
                self.legal.is_cut_short |=
                    game.ground.level.cost_of(None, game.setup.kind(kind).moves).is_some();
                game.ground
                    .level
                    .cells
                    .iter()
                    .map(|(cell, _)| cell)
                    .take(MAX_LISTED_TARGETS)
                    .collect()
            });
            self.legal.is_cut_short |= sites.len() >= MAX_LISTED_TARGETS;
            let name = &game.setup.kind(kind).name;
            self.legal
                .commands
                .extend(sites.into_iter().map(|at| Command::Build { kind: name.clone(), at }));
        }
    }
}
