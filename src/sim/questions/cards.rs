//! What a unit's card shows: its counters, its statuses, and what it can do.

use crate::hex::Hex;
use crate::logic::{RuleId, TeamId};
use crate::rules::Kind;
use crate::sim::abilities::{self, Attempt};
use crate::sim::evaluate::Evaluator;
use crate::sim::ids::UnitId;
use crate::sim::refusal::Refusal;
use crate::sim::simulation::Sim;
use crate::sim::state::{Holder, Quantity, StatusKind};
use crate::sim::{shop, triggers, usage};
use crate::trigger::{Counter, Role};

pub(crate) struct CounterView<'a> {
    pub declared: &'a Counter,
    pub value: i64,
}

/// A change that is undone after a while.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StatusView {
    /// Of the counter or the stat.
    pub name: String,
    pub is_stat: bool,
    /// What it has been set to or, if not `is_set`, what has been added.
    pub amount: i64,
    pub is_set: bool,
    /// Whether it is lower for it.
    pub is_loss: bool,
    /// As in "2 turns".
    pub time_left: String,
}

/// An action or an attack, for its button.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AbilityView {
    pub rule: RuleId,
    pub name: String,
    pub text: String,
    pub icon: String,
    pub price: Vec<(String, i64)>,
    /// For an attack, its place among its kind's.
    pub attack_slot: Option<usize>,
    pub needs_target: bool,
    pub is_on_click: bool,
    /// Why it cannot be used from where its user stands.
    pub refusal: Option<Refusal>,
}

impl Sim {
    /// One unit's or thing's own counters, shown or not.
    pub(crate) fn counters_of(&self, id: UnitId) -> Vec<CounterView<'_>> {
        let Some(piece) = self.game.piece(id) else { return Vec::new() };
        let declared = self.game.setup.rules.data().counters_of(piece.kind).iter();
        declared
            .zip(self.game.counters_of(id))
            .map(|(declared, value)| CounterView { declared, value })
            .collect()
    }

    pub(crate) fn has_statuses(&self, id: UnitId) -> bool {
        self.game.schedule.statuses_of(Holder::Piece(id)).next().is_some()
    }

    pub(crate) fn statuses_of(&self, id: UnitId) -> Vec<StatusView> {
        let game = &self.game;
        let mut views = Vec::new();
        for (address, statuses) in game.schedule.statuses_of(Holder::Piece(id)) {
            let name = match address.quantity {
                Quantity::Stat(stat) => stat.name(),
                Quantity::Counter(counter) => {
                    game.setup.book.vocabulary.names(Role::Counter).nth(counter.0).unwrap_or("")
                }
                Quantity::Damage => continue,
            };
            for status in statuses {
                let (amount, is_set, is_loss) = match status.kind {
                    StatusKind::Set { value, goes_back_to } => {
                        (value, true, value < goes_back_to || value == 0)
                    }
                    StatusKind::Add { amount } => (amount, false, amount < 0),
                };
                let is_stat = matches!(address.quantity, Quantity::Stat(_));
                let time_left = abilities::time_left(game, status.until);
                views.push(StatusView {
                    name: name.to_owned(),
                    is_stat,
                    amount,
                    is_set,
                    is_loss,
                    time_left,
                });
            }
        }
        views
    }

    /// A unit's attacks, and then its actions but for the hidden ones.
    pub(crate) fn abilities_of(&self, id: UnitId) -> Vec<AbilityView> {
        let game = &self.game;
        let Some(piece) = game.units.piece(id) else { return Vec::new() };
        let own = game.setup.book.kind(piece.kind);
        let mut views = Vec::new();
        for &rule in own.attacks.iter().chain(&own.abilities) {
            if !abilities::usage_of(game, rule).is_hidden {
                let mut view = self.ability_view(&Attempt::by_piece(game, rule, id));
                view.refusal = usage::check_user(game, id, rule).err().or(view.refusal);
                views.push(view);
            }
        }
        views
    }

    pub(crate) fn abilities_of_team(&self, team: TeamId) -> Vec<AbilityView> {
        let shown = self
            .game
            .setup
            .book
            .abilities_of_team(team)
            .filter(|&rule| !abilities::usage_of(&self.game, rule).is_hidden);
        shown.map(|rule| self.ability_view(&Attempt::by_team(rule, team))).collect()
    }

    /// The options of the `offer` that the game is waiting for, with the team that is to choose.
    pub(crate) fn offer(&self) -> Option<(TeamId, Vec<AbilityView>)> {
        let offer = self.game.story.offer.as_ref()?;
        let attempts = offer
            .options
            .iter()
            .map(|&option| triggers::attempt_of_option(&self.game, offer, option));
        Some((offer.context.team?, attempts.map(|attempt| self.ability_view(&attempt)).collect()))
    }

    /// The cells that an option of the offer can be aimed at.
    pub(crate) fn targets_of_option(&self, option: RuleId) -> Vec<Hex> {
        let Some(offer) = &self.game.story.offer else { return Vec::new() };
        abilities::targets(&self.game, &triggers::attempt_of_option(&self.game, offer, option))
    }

    fn ability_view(&self, attempt: &Attempt) -> AbilityView {
        let game = &self.game;
        let usage = abilities::usage_of(game, attempt.rule);
        let attack_slot = game.setup.book.rules[attempt.rule].attack_slot();
        // An attack's conditions are about its target, so they have their say only when it is aimed.
        let check = if attack_slot.is_some() {
            abilities::check_readiness
        } else {
            abilities::check_any_target
        };
        AbilityView {
            rule: attempt.rule,
            name: usage.name.clone(),
            text: Evaluator::without_dice(game, attempt.context).text(&usage.text),
            icon: usage.icon.clone(),
            price: usage.price.iter().map(|cost| (cost.name.clone(), cost.amount)).collect(),
            attack_slot,
            needs_target: usage.target.is_some() || attack_slot.is_some(),
            is_on_click: usage.is_on_click,
            refusal: check(game, attempt).err(),
        }
    }

    /// The kinds that a team may buy, each with why it cannot just now.
    pub(crate) fn for_sale(&self, team: TeamId) -> impl Iterator<Item = (&Kind, Option<Refusal>)> {
        let game = &self.game;
        let kinds = game.setup.book.teams[team.index()].for_sale.iter();
        kinds.map(move |&kind| (game.setup.kind(kind), shop::check_price(game, team, kind).err()))
    }

    /// The cells in which a team may build, or `None` if it may anywhere.
    pub(crate) fn building_sites(&self, team: TeamId) -> Option<Vec<Hex>> {
        shop::sites(&self.game, team)
    }
}
