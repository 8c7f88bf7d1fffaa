//! In a play-test, which triggers have fired, and what stopped those that did not.

use std::collections::VecDeque;

use crate::player::TriedRule;
use crate::sim::Sim;

const MAX_LINES: usize = 2000;
/// A trigger that is among this many last lines is counted there, and gets no new one.
const RECENT_LINES: usize = 4;
/// But only if it was that recent, so that each line has one place on the timeline.
const RECENT_TICKS: u32 = 120;

#[derive(Debug, PartialEq)]
pub(crate) struct LogLine {
    pub first_tick: u32,
    pub last_tick: u32,
    pub trigger: String,
    /// The `if` that stopped it, with the numbers that it compared.
    pub failure: Option<String>,
    pub times: u32,
}

#[derive(Default)]
pub(crate) struct TriggerLog {
    /// The oldest first.
    pub lines: VecDeque<LogLine>,
}

impl TriggerLog {
    pub fn note(&mut self, sim: &Sim, tried: &TriedRule) {
        let Some((rule, owner)) = sim.rule(tried.rule) else { return };
        let trigger = match owner {
            Some(owner) => format!("{owner}: {}", rule.title()),
            None => rule.title(),
        };
        let failure = tried.failure.and_then(|failure| {
            let condition = rule.source.conditions.get(failure.condition)?;
            Some(match failure.numbers {
                Some((left, right)) => format!("{condition}  ({left} against {right})"),
                None => condition.to_string(),
            })
        });
        let mut recent = self.lines.iter_mut().rev().take(RECENT_LINES);
        let is_the_same = |line: &&mut LogLine| {
            line.trigger == trigger
                && line.failure == failure
                && tried.tick <= line.last_tick + RECENT_TICKS
        };
        if let Some(line) = recent.find(is_the_same) {
            line.last_tick = tried.tick;
            line.times += 1;
            return;
        }
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(LogLine {
            first_tick: tried.tick,
            last_tick: tried.tick,
            trigger,
            failure,
            times: 1,
        });
    }

    pub fn forget_after(&mut self, tick: u32) {
        self.lines.retain(|line| line.first_tick <= tick);
    }
}
