//! Tests the conditions of the triggers that have been set off, and fires those that pass.

use rustc_hash::FxHashMap;

use super::progress::Firing;
use super::script::{Amount, Line, Operand, Rule, Spot, Whom};
use super::{actions, cues, values};
use crate::sim::{News, Sim, turns};
use crate::trigger::Form;

/// Once triggers have dealt with this many pieces and cells, the rest wait for the next tick.
const WORK_PER_TICK: usize = 100_000;

/// What has been counted since the last action, for the many triggers that ask the same.
type Tally = FxHashMap<Amount, i64>;

pub(in crate::sim) fn run(sim: &mut Sim) {
    let script = sim.story.script.clone();
    (sim.story.clock, sim.story.work) = (sim.story.clock + 1, 0);
    if script.rules.is_empty() || sim.outcome().is_some() {
        sim.story.happenings.clear();
        return sim.ground.steps.clear();
    }
    cues::gather(sim, &script);
    let mut tally = Tally::default();
    while sim.story.work < WORK_PER_TICK
        && let Some(firing) = sim.story.firings.pop_front()
    {
        let rule = &script.rules[firing.rule];
        sim.story.work += 1;
        if passes(sim, rule, &firing, &mut tally) {
            sim.story.spent.extend((!rule.repeats).then_some(firing.rule));
            sim.story.history.add(&[firing.rule as u64, sim.story.clock]);
            sim.story.work += 4 * rule.actions.len();
            turns::commit(sim);
            rule.actions.iter().for_each(|action| actions::perform(sim, &firing, action));
            tally.clear();
        }
    }
    sim.story.carried_over = sim.story.happenings.len();
}

fn passes(sim: &mut Sim, rule: &Rule, firing: &Firing, tally: &mut Tally) -> bool {
    // A coin that two units step on in one tick is picked up once. The dead have their last word.
    let speaks_when_gone =
        rule.when.as_ref().is_some_and(|it| matches!(it.form, Form::Dies | Form::IsHit));
    let is_gone = firing
        .this
        .is_some_and(|it| !sim.roster.is_present(it) && (!speaks_when_gone || it.team.is_none()));
    if is_gone || sim.story.spent.contains(&firing.rule) {
        return false;
    }
    let failed = rule.conditions.iter().position(|line| !holds(sim, line, firing, tally));
    let key = (firing.rule, firing.this.map(|piece| piece.id));
    let is_news = match (&rule.when, failed) {
        (Some(_), _) => true,
        (None, None) => sim.story.holding.insert(key),
        (None, Some(_)) => {
            sim.story.holding.remove(&key);
            false
        }
    };
    if is_news {
        sim.reports.tell(News::Tried { trigger: firing.rule, failed });
    }
    is_news && failed.is_none()
}

fn holds(sim: &mut Sim, line: &Line, firing: &Firing, tally: &mut Tally) -> bool {
    match line.operands[..] {
        [Operand::Amount(left), Operand::Comparison(comparison), Operand::Amount(right)] => {
            let [left, right] = [left, right].map(|amount| match amount {
                Amount::Health(Whom::Tagged(_))
                | Amount::Count(Whom::Tagged(_), Some(Spot::Area(_))) => {
                    *tally.entry(amount).or_insert_with(|| values::amount(sim, firing, amount))
                }
                _ => values::amount(sim, firing, amount),
            });
            comparison.holds(left, right)
        }
        [Operand::Number(percent)] if percent == 0.0 || percent == 100.0 => percent > 0.0,
        // A preview must not tell what chance will bring.
        [Operand::Number(percent)] if !sim.is_trial => {
            turns::commit(sim);
            f64::from(sim.rng.u32(0..1_000_000)) < percent * 10_000.0
        }
        _ => false,
    }
}
