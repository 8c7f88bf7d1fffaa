//! A level that cannot be won, or is decided at once.

use super::problem::{Problem, Subject};
use super::prospects::Prospects;
use crate::level::Level;
use crate::rules::{Kind, Owner, Rules};
use crate::sim::{Outcome, Sim};
use crate::trigger::{Form, Trigger};

pub(super) fn check(level: &Level, rules: &Rules, prospects: &Prospects<'_>) -> Vec<Problem> {
    let story = level.story();
    let mut problems = Vec::new();
    if !level.units().any(|(_, unit)| unit.is_players()) && story.for_sale.is_empty() {
        problems.push(Problem::new(Subject::Hero, "no hero is placed".into()));
    }
    let live =
        || prospects.triggers.iter().zip(&prospects.can_fire).filter(|it| *it.1).map(|it| it.0.1);
    let does = |forms: &[Form]| {
        live().flat_map(|it| &it.actions).any(|action| forms.contains(&action.form))
    };
    let is_won_by_trigger = story.triggers.iter().any(Trigger::wins);
    let (ours, foes) = sides(level, prospects);
    let mut cannot_be_won = |why: String| {
        if !does(&[Form::Win, Form::GoTo]) {
            problems.push(Problem::new(Subject::Level, format!("the level cannot be won: {why}")));
        }
    };
    let can_hurt = |attackers: &[usize], target: usize| {
        attackers
            .iter()
            .any(|&it| is_armed_against(rules, &rules.kinds()[it], &rules.kinds()[target]))
    };
    match level.goal() {
        Some(goal) if !prospects.can_reach(goal) => {
            problems.push(Problem::new(
                Subject::Cell(goal),
                format!("the goal at {goal} is unreachable for the hero"),
            ));
        }
        Some(_) => {}
        None if is_won_by_trigger => cannot_be_won("no trigger that wins it can fire".into()),
        None if level.settings.islands.is_some() => {}
        // An island to roam, with nothing to win, has always been a level.
        None if foes.is_empty() && level.format() == 1 => {}
        None if foes.is_empty() => cannot_be_won("it has no goal, no foe and no `win`".into()),
        None if does(&[Form::Hurt, Form::Remove, Form::Give, Form::Turn]) => {}
        None => {
            let everyone: Vec<usize> = prospects.sides.iter().map(|&(kind, _)| kind).collect();
            let has_third_party = story.teams_in_order().len() > 2;
            if let Some(&foe) = foes
                .iter()
                .find(|&&foe| !can_hurt(if has_third_party { &everyone } else { &ours }, foe))
            {
                cannot_be_won(format!(
                    "no attack of the player's can hit a {}",
                    rules.kinds()[foe].name
                ));
            }
        }
    }
    let is_armed = |&kind: &usize| !rules.kinds()[kind].attacks.is_empty();
    for foe in foes.iter().copied().filter(is_armed).filter(|_| ours.iter().any(is_armed)) {
        if !can_hurt(&ours, foe) && !ours.iter().any(|&it| can_hurt(&[foe], it)) {
            let name = &rules.kinds()[foe].name;
            let message = format!("a {name} can neither hurt nor be hurt: look at its layers");
            problems.push(Problem::new(Subject::Kind(Owner::Kind(foe)), message));
        }
    }
    problems.extend(decided_at_once(level, rules, live()));
    problems
}

/// The kinds that could be on the player's side, and those that could be against it.
fn sides(level: &Level, prospects: &Prospects<'_>) -> (Vec<usize>, Vec<usize>) {
    let teams = level.story().teams_in_order();
    let kinds = |are_allies: bool| {
        let sides = prospects
            .sides
            .iter()
            .filter(|&&(_, team)| teams[0].is_allied_with(&teams[team]) == are_allies);
        let mut kinds: Vec<usize> = sides.map(|&(kind, _)| kind).collect();
        kinds.dedup();
        kinds
    };
    (kinds(true), kinds(false))
}

fn is_armed_against(rules: &Rules, attacker: &Kind, target: &Kind) -> bool {
    let layers = target.hit_boxes.iter().fold(0, |mask, it| mask | rules.data().layer_of(it));
    attacker.attacks.iter().any(|attack| rules.data().layers_hit_by(attack) & layers != 0)
}

/// Plays the first few ticks, but only if they could decide anything: a large level takes a while.
fn decided_at_once<'a>(
    level: &Level,
    rules: &Rules,
    mut live: impl Iterator<Item = &'a Trigger>,
) -> Option<Problem> {
    let is_on_goal =
        level.goal().and_then(|goal| level.units.get(&goal)).is_some_and(|it| it.is_players());
    let is_early =
        |trigger: &Trigger| trigger.when.as_ref().is_none_or(|when| when.form == Form::Start);
    let mut sim = (is_on_goal || live.any(is_early)).then(|| Sim::new(level, rules, 1))?;
    let outcome = (0..3).find_map(|_| {
        sim.tick();
        sim.outcome()
    })?;
    let (subject, verb) = match outcome {
        Outcome::Victory => {
            (level.goal().filter(|_| is_on_goal).map_or(Subject::Level, Subject::Cell), "won")
        }
        Outcome::Defeat => (Subject::Level, "lost"),
    };
    Some(Problem::new(
        subject,
        format!("the level is {verb} at once, before the player has done anything"),
    ))
}
