//! The terms on which an action or an attack is used: its price, its cool-down, its conditions and its
//! target. They are the same in every pace, and for a human, the computer and a `make`.

use super::evaluate::{Evaluator, Span};
use super::event::ViewEvent;
use super::ids::{TICKS_PER_SECOND, UnitId};
use super::refusal::Refusal;
use super::state::{Context, Deadline, Firing, GameState, Happening, Holder, MAX_WAITING, Stage};
use super::{changes, counters, sight};
use crate::hex::Hex;
use crate::logic::{Change, RuleId, TeamId, Usage};

/// Of a larger target, only this many cells are listed: those nearest to the user.
pub(super) const MAX_LISTED_TARGETS: usize = 5000;

/// One use of an action or an attack that is being thought about.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub rule: RuleId,
    /// `this` is the user, if it is not a team's action. `team` is always set.
    pub context: Context,
    /// Where the user would stand, if not where it does now.
    pub from: Option<Hex>,
    /// Whether only cells that the user's team can see may be aimed at.
    pub heeds_fog: bool,
}

impl Attempt {
    pub fn by_piece(game: &GameState, rule: RuleId, user: UnitId) -> Self {
        let this = game.piece(user);
        let context = Context { this, team: this.and_then(|this| this.team), ..Context::default() };
        Self { rule, context, from: None, heeds_fog: true }
    }

    pub fn by_team(rule: RuleId, team: TeamId) -> Self {
        Self {
            rule,
            context: Context { team: Some(team), ..Context::default() },
            from: None,
            heeds_fog: true,
        }
    }

    pub fn aimed_at(mut self, target: Option<Hex>) -> Self {
        self.context.target = target;
        self
    }

    pub fn team(&self) -> TeamId {
        self.context.team.unwrap_or(TeamId::PLAYER)
    }

    /// Whose cool-down it is.
    fn holder(&self) -> Holder {
        self.context.this.map_or(Holder::Team(self.team()), |this| Holder::Piece(this.id))
    }

    fn evaluator<'a>(&self, game: &'a GameState) -> Evaluator<'a> {
        let evaluator = Evaluator::with_steady_dice(game, self.context);
        match self.context.this.zip(self.from) {
            Some((this, from)) => evaluator.assuming(this.id, from),
            None => evaluator,
        }
    }
}

pub(super) fn usage_of(game: &GameState, rule: RuleId) -> &Usage {
    static NONE: std::sync::LazyLock<Usage> = std::sync::LazyLock::new(Usage::default);
    game.setup.book.rules[rule].usage.as_deref().unwrap_or(&NONE)
}

/// Whether it has no price, cool-down or condition, as most attacks have none.
pub(super) fn has_no_terms(game: &GameState, rule: RuleId) -> bool {
    let usage = usage_of(game, rule);
    usage.price.is_empty()
        && usage.cooldown.is_none()
        && game.setup.book.rules[rule].conditions.is_empty()
}

/// Whether it can be used as it is aimed.
pub(super) fn check(game: &GameState, attempt: &Attempt) -> Result<(), Refusal> {
    check_readiness(game, attempt)?;
    let mut evaluator = attempt.evaluator(game);
    if let Some(place) = &usage_of(game, attempt.rule).target {
        let cell = attempt.context.target.ok_or(Refusal::NeedsTarget)?;
        if !may_be_aimed_at(game, attempt, cell) || !evaluator.is_in(place, cell) {
            return Err(Refusal::WrongTarget);
        }
    }
    let rule = &game.setup.book.rules[attempt.rule];
    match evaluator.first_failure(&rule.conditions) {
        Some(failure) => {
            Err(Refusal::ConditionFails(rule.source.conditions[failure.condition].to_string()))
        }
        None => Ok(()),
    }
}

/// Whether it has cooled down and can be paid for, wherever it is aimed.
pub(super) fn check_readiness(game: &GameState, attempt: &Attempt) -> Result<(), Refusal> {
    let rule = &game.setup.book.rules[attempt.rule];
    let usage = usage_of(game, attempt.rule);
    if rule.is_faulty() && rule.attack_slot().is_none() {
        return Err(Refusal::Misworded);
    }
    if let Some(left) = cooldown_left(game, attempt) {
        return Err(Refusal::CoolingDown(left));
    }
    for cost in &usage.price {
        if attempt.evaluator(game).counter(&cost.counter) < cost.amount {
            return Err(Refusal::TooDear(cost.name.clone()));
        }
    }
    Ok(())
}

/// Whether there is any way to use it now.
pub(super) fn check_any_target(game: &GameState, attempt: &Attempt) -> Result<(), Refusal> {
    if usage_of(game, attempt.rule).target.is_none() {
        return check(game, attempt);
    }
    check_readiness(game, attempt)?;
    if targets(game, attempt).is_empty() { Err(Refusal::NothingInReach) } else { Ok(()) }
}

fn cooldown_left(game: &GameState, attempt: &Attempt) -> Option<String> {
    let until = *game.schedule.cooldowns.get(&(attempt.holder(), attempt.rule))?;
    (!until.has_passed(game.story.clock, game.story.round)).then(|| time_left(game, until))
}

/// In a player's words, as in "2 turns".
pub(super) fn time_left(game: &GameState, until: Deadline) -> String {
    let (count, unit) = match until {
        Deadline::Clock(due) => {
            (due.saturating_sub(game.story.clock).div_ceil(TICKS_PER_SECOND.into()), "second")
        }
        Deadline::Round(due) => (due.saturating_sub(game.story.round).into(), "turn"),
        Deadline::Turns { left, .. } => (left.into(), "turn"),
    };
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

fn may_be_aimed_at(game: &GameState, attempt: &Attempt, cell: Hex) -> bool {
    let level = &game.ground.level;
    let is_void = level.settings.is_void && level.cells.get(cell).is_none();
    cell.in_range()
        && !is_void
        && (!attempt.heeds_fog || sight::is_shown_to(game, attempt.team(), cell))
}

/// The cells of an action's target for which its conditions hold, in the order of the cells.
pub(super) fn targets(game: &GameState, attempt: &Attempt) -> Vec<Hex> {
    let Some(place) = &usage_of(game, attempt.rule).target else { return Vec::new() };
    let mut cells = attempt.evaluator(game).cells(place);
    if cells.len() > MAX_LISTED_TARGETS {
        let leader = game.leader().and_then(|id| game.piece(id));
        let center = attempt.context.this.or(leader).map_or(Hex::ZERO, |piece| piece.cell);
        cells.select_nth_unstable_by_key(MAX_LISTED_TARGETS, |cell| (cell.distance(center), *cell));
        cells.truncate(MAX_LISTED_TARGETS);
        cells.sort_unstable();
    }
    let conditions = &game.setup.book.rules[attempt.rule].conditions;
    cells.retain(|&cell| {
        may_be_aimed_at(game, attempt, cell)
            && attempt.aimed_at(Some(cell)).evaluator(game).first_failure(conditions).is_none()
    });
    cells
}

/// Takes its price, and starts its cool-down.
pub(super) fn pay(game: &mut GameState, attempt: &Attempt) {
    let setup = game.setup.clone();
    let Some(usage) = &setup.book.rules[attempt.rule].usage else { return };
    for cost in &usage.price {
        for address in attempt.evaluator(game).addresses(&cost.counter) {
            counters::change(game, address, Change::Take, cost.amount, None);
        }
    }
    if let Some(cooldown) = &usage.cooldown {
        let until = match attempt.evaluator(game).span(cooldown) {
            Span::Ticks(ticks) => Deadline::Clock(game.story.clock + ticks),
            Span::Turns(turns) => Deadline::Round(game.story.round + turns),
        };
        game.schedule.cooldowns.insert((attempt.holder(), attempt.rule), until);
        game.schedule.expect(until);
    }
}

/// Pays for an action that has passed [`check`], and returns the firing that carries it out.
pub(super) fn begin(game: &mut GameState, attempt: &Attempt) -> Firing {
    pay(game, attempt);
    let Context { this, target, .. } = attempt.context;
    if let Some((this, target)) = this.zip(target) {
        changes::face(game, this.id, target);
    }
    if let Some(cell) = this.map(|this| this.cell).or(target) {
        game.reports.show(ViewEvent::Used { cell, rule: attempt.rule, target });
    }
    game.commit_moves();
    game.note(Happening::Changed);
    let end = game.setup.book.rules[attempt.rule].actions.len();
    Firing { rule: attempt.rule, context: attempt.context, stage: Stage::Run { next: 0, end } }
}

/// Uses an action. Its sentences run with the next triggers.
pub(super) fn use_action(game: &mut GameState, attempt: &Attempt) -> Result<(), Refusal> {
    check(game, attempt)?;
    if game.story.firings.len() < MAX_WAITING {
        let firing = begin(game, attempt);
        game.story.firings.push_back(firing);
    }
    Ok(())
}

/// The action that a click on a cell uses, of a unit's own or else of its team's.
pub(super) fn on_click(
    game: &GameState,
    user: UnitId,
    cell: Hex,
) -> Option<Result<Attempt, Refusal>> {
    let piece = game.units.piece(user)?;
    let book = &game.setup.book;
    let own =
        book.kind(piece.kind).abilities.iter().map(|&rule| Attempt::by_piece(game, rule, user));
    let team = piece.team?;
    let shared = book.abilities_of_team(team).map(|rule| Attempt::by_team(rule, team));
    let mut refusal = None;
    for attempt in own.chain(shared) {
        let usage = usage_of(game, attempt.rule);
        if !usage.is_on_click || usage.is_hidden {
            continue;
        }
        let attempt = attempt.aimed_at(Some(cell));
        let is_its_cell =
            usage.target.as_ref().is_some_and(|it| attempt.evaluator(game).is_in(it, cell));
        match check(game, &attempt) {
            Ok(()) => return Some(Ok(attempt)),
            Err(reason) if is_its_cell => refusal = refusal.or(Some(reason)),
            Err(_) => {}
        }
    }
    refusal.map(Err)
}
