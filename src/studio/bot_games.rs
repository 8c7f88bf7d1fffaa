//! A bot's games of the level that is being edited, played in the background.

use std::sync::Arc;

use crate::balance::{BotGame, Course, Report, Series};
use crate::host::{BackgroundJob, WorkStep};
use crate::project::Project;
use crate::sim::Recording;

pub(super) const GAMES: u32 = 100;
const TICKS_PER_STEP: u32 = 8;
/// How long after an edit it starts again, so that a stroke does not start it in every frame.
const SETTLING_SECONDS: f64 = 0.3;

#[derive(Default)]
pub(crate) struct BotGames {
    /// Of the games so far.
    pub report: Report,
    course: Option<Arc<Course>>,
    settled_seconds: f64,
    games: Option<BackgroundJob<Report>>,
    /// A game that is being played again, to be watched.
    rerun: Option<BackgroundJob<Recording>>,
}

impl BotGames {
    /// Gives the game that was asked for, once it is ready.
    pub fn update(&mut self, project: &Project, seconds: f64) -> Option<Recording> {
        let is_current = |course: &Arc<Course>| {
            let first = &course.stages[0];
            first.level.is_clone_of(project.level()) && first.rules.is_clone_of(project.rules())
        };
        let Some(course) = self.course.clone().filter(is_current) else {
            let mut stages = project.stages();
            let open = project.path();
            stages.sort_by_key(|stage| stage.path != open);
            *self = Self {
                course: Some(Arc::new(Course { stages, is_whole_game: false })),
                ..Self::default()
            };
            return None;
        };
        self.settled_seconds += seconds;
        if self.settled_seconds >= SETTLING_SECONDS {
            let games = self
                .games
                .get_or_insert_with(|| play_all(Series { course, games: GAMES, seed: 1 }));
            for game in games.new_results() {
                self.report.add(game);
            }
        }
        let recording = self.rerun.as_mut()?.new_results().pop()?;
        self.rerun = None;
        Some(recording)
    }

    pub fn is_busy(&self) -> bool {
        self.course.is_some() && (self.report.games() < GAMES as usize || self.rerun.is_some())
    }

    pub fn ask_to_watch(&mut self, seed: u64) {
        let Some(course) = self.course.clone() else { return };
        let mut begun = None;
        self.rerun = Some(BackgroundJob::start(move || {
            let game = begun.get_or_insert_with(|| BotGame::recorded(&course, seed));
            match game.advance(TICKS_PER_STEP) {
                Some(_) => WorkStep::Finished(game.recording().clone()),
                None => WorkStep::Busy,
            }
        }));
    }
}

fn play_all(series: Series) -> BackgroundJob<Report> {
    let mut games_over = 0;
    let mut game_in_hand = None;
    BackgroundJob::start(move || {
        let game = game_in_hand.get_or_insert_with(|| series.game(games_over));
        let Some(report) = game.advance(TICKS_PER_STEP) else { return WorkStep::Busy };
        game_in_hand = None;
        games_over += 1;
        if games_over < series.games { WorkStep::Found(report) } else { WorkStep::Finished(report) }
    })
}
