//! A bot's games of the level that is being edited, played in the background.

use std::iter;

use crate::balance::{Report, Series, Trial};
use crate::host::Chore;
use crate::level::Level;
use crate::rules::Rules;
use crate::sim::Recording;

pub(super) const GAMES: u32 = 100;
const TICKS_PER_STEP: u32 = 8;
/// How long after an edit it starts again, so that a stroke does not start it in every frame.
const SETTLING_SECONDS: f64 = 0.3;

#[derive(Default)]
pub(crate) struct Study {
    /// Of the games so far.
    pub report: Report,
    series: Option<Series>,
    settled_seconds: f64,
    games: Option<Chore<Report>>,
    /// A game that is being played again, to be watched.
    rerun: Option<Chore<Recording>>,
}

impl Study {
    /// Gives the game that was asked for, once it is ready.
    pub fn update(&mut self, level: &Level, rules: &Rules, seconds: f64) -> Option<Recording> {
        let is_current = |it: &&Series| it.level.is_clone_of(level) && it.rules.is_clone_of(rules);
        let Some(series) = self.series.as_ref().filter(is_current) else {
            let series =
                Series { level: level.clone(), rules: rules.clone(), games: GAMES, seed: 1 };
            *self = Self { series: Some(series), ..Self::default() };
            return None;
        };
        self.settled_seconds += seconds;
        if let Some(rerun) = &mut self.rerun {
            return rerun.harvest().pop().inspect(|_| self.rerun = None);
        } else if self.settled_seconds >= SETTLING_SECONDS {
            let games = self.games.get_or_insert_with(|| Chore::start(steps_of(series.clone())));
            for game in games.harvest() {
                self.report.add(game);
            }
        }
        None
    }

    pub fn is_busy(&self) -> bool {
        self.series.is_some() && (self.report.games() < GAMES as usize || self.rerun.is_some())
    }

    pub fn ask_to_watch(&mut self, seed: u64) {
        let Some(Series { level, rules, .. }) = self.series.clone() else { return };
        let trial = iter::once_with(move || Trial::recorded(&level, &rules, seed));
        let steps =
            trial.flat_map(|it| it.steps(TICKS_PER_STEP, |game, _| game.recording().clone()));
        self.rerun = Some(Chore::start(steps));
    }
}

fn steps_of(series: Series) -> impl Iterator<Item = Option<Report>> {
    (0..series.games).flat_map(move |it| series.trial(it).steps(TICKS_PER_STEP, |_, report| report))
}
