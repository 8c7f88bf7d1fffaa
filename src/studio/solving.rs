//! Searches a level in steps for a victory, in the background, while it is being painted.

use std::path::PathBuf;

use crate::formats::game::Stage;
use crate::host::{BackgroundJob, WorkStep};
use crate::level::{Level, Pace};
use crate::rehearsal;
use crate::rules::Rules;
use crate::sim::Recording;
use crate::sim::solver::{Answer, Limits, Search};

/// Lower than that of `hexisle solve`, so that the editor stays small.
const MAX_STATES: usize = 500_000;
/// A browser has no threads, so a step has to fit in a frame.
const STATES_PER_STEP: usize = 8;
/// How long after an edit it starts again, so that a stroke does not start it in every frame.
const SETTLING_SECONDS: f64 = 0.2;
const SEED: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Verdict {
    #[default]
    NotInSteps,
    Searching {
        states: usize,
    },
    Found(Answer),
    /// With the reason.
    Unsearchable(String),
}

#[derive(Default)]
pub(crate) struct Solving {
    pub verdict: Verdict,
    subject: Option<(Level, Rules)>,
    settled_seconds: f64,
    job: Option<BackgroundJob<Verdict>>,
}

impl Solving {
    pub fn update(&mut self, level: &Level, rules: &Rules, seconds: f64) {
        if level.story().pace != Pace::Steps {
            *self = Self::default();
            return;
        }
        if !self
            .subject
            .as_ref()
            .is_some_and(|own| own.0.is_clone_of(level) && own.1.is_clone_of(rules))
        {
            let subject = Some((level.clone(), rules.clone()));
            *self = Self { verdict: Verdict::Searching { states: 0 }, subject, ..Self::default() };
            return;
        }
        self.settled_seconds += seconds;
        if self.is_busy() && self.settled_seconds >= SETTLING_SECONDS {
            let job = self.job.get_or_insert_with(|| start_search(level.clone(), rules.clone()));
            if let Some(newest) = job.new_results().pop() {
                self.verdict = newest;
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.verdict, Verdict::Searching { .. })
    }

    /// A game in which the solution is played, slowly enough to follow.
    pub fn solution_to_watch(&self, path: PathBuf) -> Option<Recording> {
        let Verdict::Found(Answer::Solved(solution)) = &self.verdict else { return None };
        let (level, rules) = self.subject.clone()?;
        let stage = Stage { path, level, rules, rules_path: None, warnings: Vec::new() };
        Some(rehearsal::record_solution(&stage, SEED, &solution.commands))
    }
}

fn start_search(level: Level, rules: Rules) -> BackgroundJob<Verdict> {
    let mut begun = None;
    BackgroundJob::start(move || {
        let limits = Limits { max_states: MAX_STATES, threads: 1 };
        let search = match begun.get_or_insert_with(|| Search::new(&level, &rules, SEED, limits)) {
            Ok(search) => search,
            Err(why) => return WorkStep::Finished(Verdict::Unsearchable(why.clone())),
        };
        match search.advance(STATES_PER_STEP).cloned() {
            Some(answer) => WorkStep::Finished(Verdict::Found(answer)),
            None => WorkStep::Found(Verdict::Searching { states: search.states() }),
        }
    })
}
