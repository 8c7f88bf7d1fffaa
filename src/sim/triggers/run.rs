//! Tests the conditions of the triggers that have been set off, and runs the lists of those that pass.

use super::actions::{Flow, arriver_of, perform};
use super::binding::{Occurrence, set_off_all};
use super::gather::gather;
use crate::logic::{Action, Rule, When};
use crate::sim::evaluate::{Evaluator, evaluate};
use crate::sim::event::{Failure, ViewEvent};
use crate::sim::ids::UnitId;
use crate::sim::state::{Firing, GameState, LandingBlow, MAX_WAITING, Piece, Setup, Signal, Stage};
use crate::sim::{editions, expiry};

/// Once triggers have dealt with this many pieces and cells, the rest wait for the next tick.
const WORK_PER_TICK: usize = 100_000;
/// Past this much, even a list that has begun is put off.
const MOST_WORK_PER_TICK: usize = 4 * WORK_PER_TICK;
/// What the actions that one blow's `before` triggers use may do, before the rest are put off.
const WORK_PER_BLOW: usize = 2000;

/// The end of a tick.
pub(in crate::sim) fn run(game: &mut GameState) {
    game.story.clock += 1;
    game.story.work = 0;
    game.story.is_mid_speech = false;
    expiry::pass_time(game);
    if !game.setup.has_sentences || game.story.is_off || game.verdict.outcome.is_some() {
        game.story.happenings.clear();
        game.story.unfinished_attacks.clear();
        game.ground.crossings.clear();
        game.ground.bumps.clear();
        game.story.departed.clear();
        return;
    }
    let setup = game.setup.clone();
    game.story.tally.clear();
    gather(game, &setup);
    while game.story.work < WORK_PER_TICK
        && !game.story.is_mid_speech
        && game.story.offer.is_none()
        && let Some(firing) = game.story.firings.pop_front()
    {
        fire(game, &setup, firing);
    }
    game.story.tally.clear();
    game.story.carried_over = game.story.happenings.len();
    forget_what_is_past(game);
}

/// Runs the `before` triggers of a blow that is landing. Returns its damage, or `None` if it misses.
pub(in crate::sim) fn before_hit(
    game: &mut GameState,
    victim: Piece,
    by: Option<Piece>,
    damage: u32,
) -> Option<u32> {
    if !game.setup.listeners.hear_before_hits || game.story.is_off || game.verdict.outcome.is_some()
    {
        return Some(damage);
    }
    let setup = game.setup.clone();
    let others = std::mem::take(&mut game.story.firings);
    game.story.tally.clear();
    game.story.landing_blow = Some(LandingBlow { damage: damage.into(), is_cancelled: false });
    set_off_all(game, &setup, victim.tags().map(Signal::BeforeHit), Occurrence::of(victim, by));

    let mut put_off = Vec::new();
    let most_work = game.story.work + WORK_PER_BLOW;
    while let Some(firing) = game.story.firings.pop_front() {
        let must_wait = game.story.work > most_work || game.story.offer.is_some();
        if must_wait && firing.stage != Stage::Test {
            put_off.push(firing);
        } else {
            fire(game, &setup, firing);
        }
    }
    game.story.firings = others;
    game.story.firings.extend(put_off);
    let blow = game.story.landing_blow.take()?;
    (!blow.is_cancelled).then_some(blow.damage as u32)
}

fn fire(game: &mut GameState, setup: &Setup, firing: Firing) {
    let rule = &setup.book.rules[firing.rule];
    game.story.work += 1;
    let stage = match firing.stage {
        Stage::Test => test(game, rule, &firing),
        running => Some(running),
    };
    if let Some(Stage::Run { next, end }) = stage {
        run_list(game, rule, firing, next, end);
    }
}

/// Returns which of the rule's lists is to be run, if either.
fn test(game: &mut GameState, rule: &Rule, firing: &Firing) -> Option<Stage> {
    if has_lost_its_owner(game, rule, firing) || game.story.spent.contains(&firing.rule) {
        return None;
    }
    if would_bounce_back(game, rule, firing) {
        return None;
    }
    let failure: Option<Failure> = if editions::counts_in_old_way(game) {
        editions::old_first_failure(game, firing.context, &rule.conditions)
    } else {
        evaluate(game, firing.context, |evaluator| evaluator.first_failure(&rule.conditions))
    };
    // With no `when`, only a change from false to true counts, or for its `else` the other way.
    let key = (firing.rule, firing.context.this.map(|this| this.id));
    let has_changed = match (&rule.when, failure) {
        (Some(_), _) => true,
        (None, None) => game.story.holding.insert(key),
        (None, Some(_)) => game.story.holding.remove(&key) && !rule.otherwise.is_empty(),
    };
    if !has_changed {
        return None;
    }
    game.reports.show(ViewEvent::Tried { rule: firing.rule, failure });
    let do_count = rule.actions.len();
    if failure.is_some() {
        if rule.otherwise.is_empty() {
            return None;
        }
        game.commit_moves();
        return Some(Stage::Run { next: do_count, end: do_count + rule.otherwise.len() });
    }
    if !rule.repeats {
        game.story.spent.insert(firing.rule);
    }
    game.story.history.add(&[firing.rule as u64, game.story.clock]);
    game.story.work += 4 * do_count;
    game.commit_moves();
    Some(Stage::Run { next: 0, end: do_count })
}

/// A coin that two units step on in one tick is picked up once. But a unit has its last word.
fn has_lost_its_owner(game: &GameState, rule: &Rule, firing: &Firing) -> bool {
    let Some(this) = firing.context.this else { return false };
    let speaks_when_gone =
        matches!(rule.when, Some(When::Dies(_) | When::IsHit(_) | When::Kills(..)));
    let has_last_word = speaks_when_gone && this.is_unit();
    !game.is_present(this) && !has_last_word
}

/// Whether a unit that a portal has just moved would be moved back to where it has been.
fn would_bounce_back(game: &GameState, rule: &Rule, firing: &Firing) -> bool {
    if game.story.portal_trails.is_empty() {
        return false;
    }
    let Some(arriver) = arriver_of(rule, firing.context) else { return false };
    let Some(trail) = game.story.portal_trails.get(&arriver.id) else { return false };
    let mut evaluator = Evaluator::without_dice(game, firing.context);
    rule.actions.iter().any(|action| match action {
        Action::Move(who, place) => {
            evaluator.includes(who, arriver) && !evaluator.those_in(place, trail).is_empty()
        }
        _ => false,
    })
}

/// Runs the actions from `next` up to `end`, or until one of them has the rest wait.
fn run_list(game: &mut GameState, rule: &Rule, firing: Firing, mut next: usize, end: usize) {
    for action in rule.all_actions().take(end).skip(next) {
        next += 1;
        let mut flow = perform(game, firing.rule, rule, firing.context, action);
        if editions::counts_in_old_way(game) {
            game.story.tally.clear();
        } else if matches!(flow, Flow::Next) && game.story.work > MOST_WORK_PER_TICK {
            flow = Flow::Pause;
        }
        if matches!(flow, Flow::Next) {
            continue;
        }
        // The turn may have passed by the time that the rest is run.
        let mut rest = Firing { stage: Stage::Run { next, end }, ..firing };
        rest.context.team = Some(Evaluator::without_dice(game, firing.context).acting_team());
        let has_rest =
            next < end && game.story.firings.len() + game.schedule.waits.len() < MAX_WAITING;
        match flow {
            Flow::Wait(until) if has_rest => {
                game.schedule.waits.push((until, rest));
                game.schedule.expect(until);
            }
            Flow::Next | Flow::Wait(_) => {}
            Flow::Pause | Flow::Call(_) if has_rest => game.story.firings.push_front(rest),
            Flow::Pause | Flow::Call(_) => {}
        }
        if let Flow::Call(callees) = flow {
            let room = MAX_WAITING.saturating_sub(game.story.firings.len());
            for callee in callees.into_iter().take(room).rev() {
                game.story.firings.push_front(callee);
            }
        }
        return;
    }
}

fn forget_what_is_past(game: &mut GameState) {
    let story = &mut game.story;
    // A trail lasts until the arrival that it ends in has been heard.
    let crossings = &game.ground.crossings;
    story.portal_trails.retain(|id, _| crossings.iter().any(|crossing| crossing.piece == *id));

    if story.departed.is_empty() || !story.happenings.is_empty() || story.offer.is_some() {
        return;
    }
    let mut spoken_of: rustc_hash::FxHashSet<UnitId> = Default::default();
    for firing in story.firings.iter().chain(game.schedule.waits.iter().map(|(_, firing)| firing)) {
        spoken_of
            .extend([firing.context.this, firing.context.it].into_iter().flatten().map(|it| it.id));
    }
    story.departed.retain(|id, _| spoken_of.contains(id));
}
