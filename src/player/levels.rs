//! How a game on screen goes from level to level.

use std::path::PathBuf;

use super::chapter::Chapter;
use super::dialogue::Dialogue;
use super::director::Director;
use super::foresight::Foresight;
use super::play::Play;
use super::screen::Screen;
use super::selection::Selection;
use super::state::{Framing, Pages, Player, Request, Steering};
use crate::formats::game::Stage;
use crate::formats::{Error, file};
use crate::logic::TeamId;
use crate::sim::{Command, Edition, Recording, Sim, Start};
use crate::view::Effects;

/// The most of a frame that is spent on playing a recording through to its end.
const RESUMING_SECONDS: f64 = 0.05;

impl Player {
    /// Asks for the level that this one leads to, if it has come to its way out.
    pub(super) fn ask_for_next_level(&mut self) {
        let Some(exit) = self.play.sim().exit() else { return };
        let request = Request::Open(file::tidy(&file::beside(&self.chapter.path, exit.file)));
        if self.play.is_live() && !self.requests.contains(&request) {
            self.requests.push(request);
        }
    }

    /// Goes on to the level that a `Request::Open` asked for, or ends the game with the reason why not.
    pub fn enter(&mut self, stage: Result<Stage, Error>) {
        if let Err(error) = stage.and_then(|stage| self.try_to_enter(stage)) {
            self.show(Some(Screen::Broken(error.to_string())));
        }
    }

    fn try_to_enter(&mut self, stage: Stage) -> Result<(), Error> {
        let Stage { path, level, rules, .. } = stage;
        let Some(exit) = self.play.sim().exit() else { return Ok(()) };
        let name = exit.file.to_owned();
        // What was said at a door is read on its other side.
        let is_door = exit.is_door;
        let remarks = std::mem::take(&mut self.play.dialogue.remarks);
        let refused = |why| Error::new(why).in_file(&path);
        match self.framing {
            // A play-test is one recording, from its first level on.
            Framing::Test => {
                let enter = Command::Enter { name, level: Box::new(level), rules };
                self.play.apply(enter).map_err(refused)?;
            }
            Framing::Alone => {
                self.play =
                    Play::live(self.play.sim().sequel(&name, &level, &rules).map_err(refused)?);
            }
        }
        self.begin_chapter(path, false);
        if is_door {
            self.play.dialogue.remarks = remarks;
        }
        Ok(())
    }

    /// The level that it is on. A play-test's is the studio's to start, since it may have been edited.
    pub fn restart(&mut self) {
        if !self.play.is_live() {
            self.requests.push(Request::NewGame);
            return;
        }
        if self.framing == Framing::Test {
            self.requests.push(Request::RestartLevel);
            return;
        }
        let start = self.chapter.start.clone();
        let start = Start { edition: Edition::NEWEST, seed: start.seed.wrapping_add(1), ..start };
        self.start(Sim::from_start(start), self.chapter.path.clone(), self.chapter.is_first);
    }

    /// Puts another game in place of this one.
    pub(super) fn start(&mut self, sim: Sim, path: PathBuf, is_first: bool) {
        self.play = Play::live(sim);
        self.begin_chapter(path, is_first);
    }

    pub(super) fn watch(&mut self, recording: Recording, path: PathBuf) {
        self.play = Play::watching(recording);
        self.begin_chapter(path, true);
    }

    /// Goes on from an earlier moment of the same play-test, in the level at `path`.
    pub fn go_back_to(&mut self, sim: Sim, path: PathBuf) {
        let director = (path == self.chapter.path).then(|| std::mem::take(&mut self.director));
        let is_first = sim.levels_entered() == 0;
        self.start(sim, path, is_first);
        self.chapter.seconds = f64::MAX;
        self.director = director.unwrap_or_default();
    }

    fn begin_chapter(&mut self, path: PathBuf, is_first: bool) {
        let sim = self.play.sim();
        self.chapter = Chapter::new(path, sim.level_start().clone(), is_first, sim.ticks());
        self.play.viewer = TeamId::PLAYER;
        self.show(None);
        self.forget_the_view();
    }

    /// For a new level, or another player's eyes.
    pub(super) fn forget_the_view(&mut self) {
        self.play.effects = Effects::default();
        self.play.dialogue = Dialogue::default();
        // No key gives this heading, so the game is told afresh which are held.
        let heading = glam::IVec2::MAX;
        self.steering = Steering { heading, early_key: None, ..self.steering };
        self.selection = Selection::default();
        self.foresight = Foresight::default();
        self.director = Director::default();
        self.pages = Pages::default();
        self.dark_walk = None;
        self.pointer.leave_map();
    }

    /// A replay enters its levels by itself. `entered` is how many it had before.
    pub(super) fn follow_replay(&mut self, entered: u32) {
        let sim = self.play.sim();
        if sim.levels_entered() == entered {
            return;
        }
        let mut path = self.chapter.path.clone();
        let names = sim.commands().iter().filter_map(|(_, command)| match command {
            Command::Enter { name, .. } => Some(name),
            _ => None,
        });
        for name in names.skip(entered as usize) {
            path = file::tidy(&file::beside(&path, name));
        }
        let screen = self.screen.take();
        self.begin_chapter(path, false);
        self.screen = screen;
    }

    /// Plays a replay through to its end, unseen, and hands the game over there.
    pub fn go_on_from_end(&mut self) {
        if !self.play.is_live() {
            self.show(Some(Screen::Resuming));
        }
    }

    pub(super) fn resume(&mut self) {
        let entered = self.play.sim().levels_entered();
        self.play.rush_replay(RESUMING_SECONDS);
        self.follow_replay(entered);
        if self.play.playback().is_some_and(|playback| !playback.is_over()) {
            return;
        }
        let mut sim = self.play.sim().clone();
        if sim.level_start().edition != Edition::NEWEST {
            sim.apply(Command::Upgrade { edition: Edition::NEWEST as u32 });
        }
        self.play = Play::live(sim);
        self.chapter.has_been_played = true;
        self.forget_the_view();
        self.show((self.framing == Framing::Test).then_some(Screen::Paused));
    }
}
