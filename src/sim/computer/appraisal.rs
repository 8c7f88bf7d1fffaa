//! How well a game stands for one team. Scores are whole numbers, in hundredths of a point of health.

use crate::logic::{Condition, CounterRef, RuleId, TeamId};
use crate::rules::{Kind, KindId};
use crate::sim::evaluate::Evaluator;
use crate::sim::event::Outcome;
use crate::sim::ids::UnitId;
use crate::sim::state::{Context, GameState, Piece, Unit};
use crate::sim::{abilities, allowance, shop, trial};
use crate::trigger::Per;

const VICTORY: i64 = 10_000_000;
/// For each point of a team's `wants`.
const WANTED: i64 = 300;
/// For each point by which a comparison under a `win` or a `lose` has yet to change.
const NEARER_THE_END: i64 = 200;
const MAX_DECISIVE_RULES: usize = 16;
/// Money is worth this much of what it buys, so that buying is a gain.
const MONEY_PERCENT: i64 = 60;
/// Of having enough of a counter for one use of an action.
const ONE_USE: i64 = 50;
/// No counter counts for more than this many points, so that no sum overflows.
const MOST_POINTS: i64 = 1_000_000;
/// How many rounds pass after a plan, so that poison, income and a lit fuse have their effect.
const IDLE_ROUNDS: i64 = 2;

pub(super) struct Outlook {
    pub worth: i64,
    /// What it took to find out, in ticks of trials.
    pub work: u32,
}

/// Counters that can be spent, and what a hundred points of each are worth.
#[derive(Clone)]
struct Purse {
    counter: CounterRef,
    context: Context,
    worth_of_hundred: i64,
}

#[derive(Clone)]
pub(super) struct Appraiser {
    pub team: TeamId,
    /// How much its own units count, against 100 for the foes'. Money does too, or it would sell them.
    pub caution_percent: i64,
    /// For how many more rounds it expects an income to last.
    pub income_rounds: i64,
    purses: Vec<Purse>,
}

/// The most damage that a kind deals in a turn. One with no attack is taken to be of some use too.
pub(super) fn menace_of(kind: &Kind) -> i64 {
    let harmful = kind.attacks.iter().filter(|attack| !attack.hits_allies);
    let damage = harmful.map(|attack| i64::from(attack.damage)).max().unwrap_or(0);
    damage * i64::from(kind.acts.min(4))
}

/// A unit strikes at full strength until it falls. So most of its worth goes with its last health, and
/// it pays to finish off the wounded, and to heal them.
pub(super) fn worth_of(kind: &Kind, health: u32, max_health: u32, strength_percent: i64) -> i64 {
    if health == 0 {
        return 0;
    }
    let share = (10_000 * u64::from(health) / u64::from(max_health.max(1))).isqrt() as i64;
    let menace = menace_of(kind).max(i64::from(kind.health) / 10) + 1;
    100 * i64::from(health) + menace * (300 + 4 * share) * strength_percent / 100
}

impl Appraiser {
    /// `user` is the unit whose own counters are worth keeping, if any.
    pub fn new(game: &GameState, team: TeamId, user: Option<Piece>) -> Self {
        let mut appraiser =
            Self { team, caution_percent: 100, income_rounds: 0, purses: Vec::new() };
        let book = &game.setup.book;
        for buyer in game.setup.teams.all() {
            for &kind in &book.teams[buyer.index()].for_sale {
                appraiser.add_prices(game, buyer, game.setup.kind(kind));
            }
        }
        let own = user.map(|user| book.kind(user.kind));
        let own_rules =
            own.into_iter().flat_map(|own| own.attacks.iter().chain(&own.abilities).copied());
        for rule in own_rules.chain(book.abilities_of_team(team)).collect::<Vec<RuleId>>() {
            for cost in &abilities::usage_of(game, rule).price {
                let context = Context { this: user, team: Some(team), ..Context::default() };
                appraiser.add_purse(
                    cost.counter.clone(),
                    context,
                    100 * ONE_USE / cost.amount.max(1),
                );
            }
        }
        appraiser
    }

    fn add_prices(&mut self, game: &GameState, buyer: TeamId, kind: &Kind) {
        let total: i64 = kind.price.values().map(|&amount| i64::from(amount)).sum();
        let worth = MONEY_PERCENT * worth_of(kind, kind.health, kind.health, 100) / total.max(1);
        for name in kind.price.keys() {
            let vocabulary = &game.setup.book.vocabulary;
            let declared = vocabulary.counter(name).and_then(|id| vocabulary.shared_counter(id));
            // What another team could spend counts only if it is that team's own.
            if buyer == self.team || declared.is_some_and(|counter| counter.per == Per::Team) {
                let worth = if game.are_foes(self.team, buyer) { -worth } else { worth };
                self.add_purse(
                    shop::currency(game, name),
                    Context { team: Some(buyer), ..Context::default() },
                    worth,
                );
            }
        }
    }

    fn add_purse(&mut self, counter: CounterRef, context: Context, worth_of_hundred: i64) {
        if !self
            .purses
            .iter()
            .any(|purse| purse.counter == counter && purse.context.team == context.team)
        {
            self.purses.push(Purse { counter, context, worth_of_hundred });
        }
    }

    pub fn appraise(&self, game: &GameState) -> i64 {
        let mut score = self.of_units(game) + self.of_money(game) * self.caution_percent / 100;
        if let Some(wants) = &game.setup.book.teams[self.team.index()].wants {
            score += WANTED * self.evaluator(game).value(wants).clamp(-MOST_POINTS, MOST_POINTS);
        }
        let for_the_player = match game.verdict.outcome {
            Some(Outcome::Victory) => VICTORY,
            Some(Outcome::Defeat) => -VICTORY,
            None => 0,
        } + self.nearness_of_victory(game);
        score
            + if game.are_foes(self.team, TeamId::PLAYER) {
                -for_the_player
            } else {
                for_the_player
            }
    }

    /// Lets some rounds pass in a trial. A status that soon wears off counts only before that, and a
    /// slow poison only after.
    pub fn outlook(&self, trial: &mut GameState) -> Outlook {
        let now = self.appraise(trial);
        if !trial.setup.has_delayed_effects {
            return Outlook { worth: now, work: 0 };
        }
        let money_now = self.of_money(trial);
        let mut work = 0;
        for _ in 0..IDLE_ROUNDS {
            work += trial::idle_for_a_round(trial);
        }
        let later = self.appraise(trial);
        let income = (self.of_money(trial) - money_now) / IDLE_ROUNDS;
        let average = (now + 2 * later) / 3;
        Outlook { worth: average + self.income_rounds * income, work }
    }

    fn evaluator<'a>(&self, game: &'a GameState) -> Evaluator<'a> {
        Evaluator::without_dice(game, Context { team: Some(self.team), ..Context::default() })
    }

    fn of_units(&self, game: &GameState) -> i64 {
        let mut score = 0;
        for unit in &mut game.units.world.query::<&Unit>() {
            let worth = worth_of(
                game.setup.kind(unit.kind),
                unit.health,
                unit.max_health,
                strength_percent(game, unit),
            );
            let worth = if game.hero == Some(unit.id) { 2 * worth } else { worth };
            score += if game.are_foes(self.team, unit.team) {
                -worth
            } else {
                worth * self.caution_percent / 100
            };
        }
        score
    }

    fn of_money(&self, game: &GameState) -> i64 {
        let mut score = 0;
        for purse in &self.purses {
            let amount = Evaluator::without_dice(game, purse.context).counter(&purse.counter);
            score += amount.clamp(-MOST_POINTS, MOST_POINTS) * purse.worth_of_hundred / 100;
        }
        score
    }

    /// It rises as the player comes nearer to a `win`, and falls with the nearness of a `lose`.
    fn nearness_of_victory(&self, game: &GameState) -> i64 {
        let mut evaluator = Evaluator::without_dice(
            game,
            Context { team: Some(TeamId::PLAYER), ..Context::default() },
        );
        let mut score = 0;
        for &(id, wins) in game.setup.decisive_rules.iter().take(MAX_DECISIVE_RULES) {
            for condition in &game.setup.book.rules[id].conditions {
                let Condition::Compare(left, comparison, right) = condition else { continue };
                let left = evaluator.value(left);
                let right = evaluator.value(right);
                let gap = if comparison.holds(left, right) {
                    0
                } else {
                    left.abs_diff(right).min(1000) as i64 + 1
                };
                score += NEARER_THE_END * if wins { -gap } else { gap };
            }
        }
        score
    }
}

/// How a unit compares with a fresh one of its kind, once its power, its speed and its acts are counted.
fn strength_percent(game: &GameState, unit: &Unit) -> i64 {
    let kind = game.setup.kind(unit.kind);
    let has_statuses = game.turns.is_some() && !game.schedule.statuses.is_empty();
    let cannot_move = |id: UnitId| kind.can_move() && allowance::full_move_points(game, id) == 0;
    let speed = if has_statuses && cannot_move(unit.id) {
        0
    } else {
        i64::from(unit.speed_percent.min(200))
    };
    let acts =
        if has_statuses { allowance::full_acts(game, unit.id, unit.kind) } else { kind.acts };
    let acts =
        if kind.acts == 0 { 100 } else { (100 * i64::from(acts) / i64::from(kind.acts)).min(200) };
    i64::from(unit.power_percent.min(1000)) * (60 + 40 * speed / 100) * (40 + 60 * acts / 100)
        / 10_000
}

/// Whether a kind has anything to do but walk.
pub(super) fn is_useful(game: &GameState, kind: usize) -> bool {
    let data = game.setup.kind(kind);
    let has_actions = !game.setup.book.kind(KindId::Unit(kind)).abilities.is_empty();
    !data.attacks.is_empty() || !data.triggers.is_empty() || has_actions
}

/// How well a whole game stands for a team, with how near its units are to the goal or to a foe.
pub(in crate::sim) fn standing_of(game: &GameState, team: TeamId) -> i64 {
    const NEARER_BY_A_CELL: i64 = 30;
    let cell_of = |id: UnitId| game.piece(id).map(|piece| piece.cell);
    let foes = game
        .setup
        .teams
        .foes_of(team)
        .flat_map(|foes| game.units.members(foes))
        .filter_map(cell_of);
    let ends: Vec<crate::hex::Hex> =
        game.ground.level.goal().map_or_else(|| foes.take(32).collect(), |goal| vec![goal]);
    let mut score = Appraiser::new(game, team, None).appraise(game);
    for cell in game.units.members(team).filter_map(cell_of).take(32) {
        score -= NEARER_BY_A_CELL
            * i64::from(ends.iter().map(|end| end.distance(cell)).min().unwrap_or(0));
    }
    score
}
