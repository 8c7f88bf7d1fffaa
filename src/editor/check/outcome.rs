//! A level that cannot be won, or is decided at once.

use super::possibilities::Possibilities;
use super::problem::{Problem, Subject};
use crate::logic::{Action, CounterRef, Rule, Stat, When};
use crate::rules::{KindId, Rules};
use crate::sim::{Outcome, Sim};

/// How many ticks are played to see whether a level is decided at once.
const FIRST_TICKS: usize = 3;

pub(super) fn check(possible: &Possibilities<'_>) -> Vec<Problem> {
    let level = possible.level;
    let rules = possible.rules;
    let mut problems = Vec::new();
    let is_carried_in = possible.arrival.has_party || !possible.arrival.doors.is_empty();
    let has_nobody = !level.units().any(|(_, unit)| rules.is_players(unit));
    if has_nobody
        && !level.story().player_can_buy()
        && !is_carried_in
        && possible.book.team_abilities.is_empty()
    {
        problems.push(Problem::new(Subject::Hero, "no hero is placed".into()));
    }
    problems.extend(check_victory(possible));
    let (ours, foes) = sides(possible);
    let is_armed = |&kind: &usize| !rules.kinds()[kind].attacks.is_empty();
    for foe in foes.into_iter().filter(is_armed).filter(|_| ours.iter().any(is_armed)) {
        if ours.iter().all(|&own| !can_hit(rules, own, foe) && !can_hit(rules, foe, own)) {
            let message = format!(
                "a {} can neither hurt nor be hurt: look at its layers",
                rules.kinds()[foe].name
            );
            problems.push(Problem::new(Subject::Kind(KindId::Unit(foe)), message));
        }
    }
    problems.extend(decided_at_once(possible).filter(|_| !is_carried_in));
    problems
}

fn check_victory(possible: &Possibilities<'_>) -> Option<Problem> {
    let level = possible.level;
    if let Some(goal) = level.goal() {
        let message = format!("the goal at {goal} is unreachable for the hero");
        return (!possible.can_reach(goal)).then(|| Problem::new(Subject::Cell(goal), message));
    }
    let any_action = |test: fn(&Action) -> bool| {
        let in_play = possible.book.rules.iter().filter(|rule| possible.is_in_play(rule));
        possible
            .live_rules()
            .flat_map(|rule| &rule.actions)
            .chain(in_play.flat_map(|rule| &rule.otherwise))
            .any(test)
    };
    if any_action(|action| matches!(action, Action::Win | Action::GoTo(_) | Action::Travel { .. }))
    {
        return None;
    }
    let cannot_be_won =
        |why: &str| Some(Problem::new(Subject::Level, format!("the level cannot be won: {why}")));
    let (ours, foes) = sides(possible);
    if possible.book.is_won_by_trigger {
        return cannot_be_won("no trigger that wins it can fire");
    }
    if level.settings.islands.is_some() {
        return None;
    }
    if foes.is_empty() && level.format() == 1 {
        // An island to roam has always been a level.
        return Some(Problem::hint(
            Subject::Level,
            "there is nothing to win: place a goal or a foe".into(),
        ));
    }
    if foes.is_empty() {
        return cannot_be_won("it has no goal, no foe and no `win`");
    }
    let has_third_party = possible.book.teams.len() > 2;
    let attackers =
        if has_third_party { possible.sides.iter().map(|&(kind, _)| kind).collect() } else { ours };
    let is_safe =
        |foe: &usize| !attackers.iter().any(|&attacker| can_hit(possible.rules, attacker, *foe));
    let unbeatable =
        foes.into_iter().find(is_safe).filter(|_| !any_action(could_be_rid_of_a_foe))?;
    cannot_be_won(&format!(
        "no attack of the player's can hit a {}",
        possible.rules.kinds()[unbeatable].name
    ))
}

fn could_be_rid_of_a_foe(action: &Action) -> bool {
    matches!(action, Action::Hurt(..) | Action::Remove(_) | Action::Give(..) | Action::Turn(..))
        || matches!(
            action,
            Action::Change { counter: CounterRef::Named { stat: Some(Stat::Health), .. }, .. }
        )
}

/// The kinds that could be on the player's side, and those that could be against it.
pub(super) fn sides(possible: &Possibilities<'_>) -> (Vec<usize>, Vec<usize>) {
    let teams = possible.level.story().teams_in_order();
    let mut ours = Vec::new();
    let mut foes = Vec::new();
    for &(kind, team) in &possible.sides {
        let side =
            if teams[0].is_allied_with(&teams[team.index()]) { &mut ours } else { &mut foes };
        if side.last() != Some(&kind) {
            side.push(kind);
        }
    }
    (ours, foes)
}

fn can_hit(rules: &Rules, attacker: usize, target: usize) -> bool {
    let mut layers = 0;
    for hit_box in &rules.kinds()[target].hit_boxes {
        layers |= rules.data().layer_of(hit_box);
    }
    let mut attacks = rules.kinds()[attacker].attacks.iter();
    attacks.any(|attack| !attack.hits_allies && rules.data().layers_hit_by(attack) & layers != 0)
}

/// Plays the first few ticks, but only if they could decide anything: a large level takes a while.
fn decided_at_once(possible: &Possibilities<'_>) -> Option<Problem> {
    let level = possible.level;
    let on_goal = level
        .goal()
        .filter(|goal| level.units.get(goal).is_some_and(|unit| possible.rules.is_players(unit)));
    let is_early = |rule: &Rule| {
        rule.is_trigger() && matches!(rule.when, None | Some(When::Start | When::TurnStarts(_)))
    };
    if on_goal.is_none() && !possible.live_rules().any(is_early) {
        return None;
    }
    let mut sim = Sim::new(level, possible.rules, 1);
    sim.stop_recording();
    for _ in 0..FIRST_TICKS {
        sim.tick();
    }
    let (subject, verb) = match sim.outcome()? {
        Outcome::Victory => (on_goal.map_or(Subject::Level, Subject::Cell), "won"),
        Outcome::Defeat => (Subject::Level, "lost"),
    };
    Some(Problem::new(
        subject,
        format!("the level is {verb} at once, before the player has done anything"),
    ))
}
