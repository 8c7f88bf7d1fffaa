//! A game by itself, as its players get it. It goes from level to level, and keeps their progress.

use std::path::Path;

use glam::DVec2;

use super::continuing::{Continued, Levels};
use super::dialogue::Line;
use super::hud::clock;
use super::progress::Progress;
use super::saved_game::{Checkpoint, Identity, Moment, SavedGame};
use super::screen::{FrontEnd, Screen};
use super::state::{Framing, Player, Request};
use crate::formats::bundle::Bundle;
use crate::formats::game::Stage;
use crate::formats::{self, Error, file};
use crate::host::HeldKeys;
use crate::host::platform::{self, Store};
use crate::host::window::now;
use crate::level::Pace;
use crate::rules::Rules;
use crate::sim::{Entrance, Outcome, Recording, Sim, Start, TICKS_PER_SECOND, layout_of};
use crate::view::Camera;

const KEEP_EVERY_SECONDS: f64 = 2.0;
/// In a very large level a save is slow, so it is made less often: it takes at most this share of the time.
const SAVING_SHARE: f64 = 0.02;
/// A replay is saved only while Continue would be quick with it.
const MAX_REPLAY_TICKS: u32 = 60 * TICKS_PER_SECOND;
const MAX_REPLAY_SECONDS: f64 = 0.7;

type Read = Box<dyn Fn(&Path) -> Result<String, Error>>;

pub(crate) struct Standalone {
    pub player: Player,
    first: Stage,
    /// Those that stand in for every level's own.
    rules: Option<Rules>,
    read: Read,
    progress: Progress,
    /// A save from before format 3, until it has been played through.
    old_replay: Option<Recording>,
    is_resuming_old_replay: bool,
    /// The file of the level before this one.
    came_from: String,
    /// Whether anything of this level has been kept yet.
    has_kept_level: bool,
    seconds_to_keep: f64,
    seed: u64,
    announced_state: &'static str,
    announced_round: Option<u32>,
}

impl Standalone {
    pub fn open(
        path: &Path,
        rules: Option<Rules>,
        read: Read,
        store: Store,
    ) -> Result<Self, Error> {
        let seed = 1;
        let first = Stage::open(path, rules.as_ref(), &read)?;
        let sim = Sim::new(&first.level, &first.rules, seed);
        let camera = Camera::new(DVec2::ZERO, Camera::USUAL_ZOOM);
        let progress =
            Progress::new(store, Identity::of(&first.level, &first.rules, &file::name_of(path)));
        let mut game = Self {
            player: Player::new(sim, path.to_owned(), Framing::Alone, camera),
            first,
            rules,
            read,
            old_replay: progress.replay_of_format_2(),
            progress,
            is_resuming_old_replay: false,
            came_from: String::new(),
            has_kept_level: false,
            seconds_to_keep: 0.0,
            seed,
            announced_state: "",
            announced_round: None,
        };
        game.tell_the_front_end();
        Ok(game)
    }

    pub fn of(bundle: Bundle, store: Store) -> Result<Self, Error> {
        let first = bundle.first.clone();
        Self::open(Path::new(&first), None, Box::new(move |path| bundle.read(path)), store)
    }

    pub fn title(&self) -> String {
        self.first.game_title()
    }

    fn levels(&self) -> Levels<'_> {
        Levels { first: &self.first, rules: self.rules.as_ref(), read: &*self.read }
    }

    pub fn update(&mut self, seconds: f64, keys: &HeldKeys) {
        for request in std::mem::take(&mut self.player.requests) {
            self.serve(request);
        }
        self.player.update(seconds, keys);
        if self.is_resuming_old_replay && self.player.play.is_live() {
            self.take_over_from_old_replay();
        }
        self.seconds_to_keep -= seconds;
        let state = self.player.state();
        let has_changed = std::mem::replace(&mut self.announced_state, state) != state;
        if has_changed || self.seconds_to_keep <= 0.0 {
            self.keep();
        }
        if has_changed {
            platform::announce("state", state);
        }
        if platform::is_inspected() {
            platform::announce("inspect", &self.player.describe());
        }
        let sim = self.player.play.sim();
        let round = sim.waiting_for().and(sim.round());
        if std::mem::replace(&mut self.announced_round, round) != round {
            platform::announce("turn", &round.map(|round| round.to_string()).unwrap_or_default());
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Open(path) => {
                self.came_from = self.levels().file_of(self.player.level_path());
                self.player.enter(Stage::open(&path, self.rules.as_ref(), &self.read));
            }
            Request::NewGame => {
                self.progress.read();
                let serial = self.progress.saved.serial;
                self.progress.saved = SavedGame { serial, ..SavedGame::default() };
                self.seed += 1;
                let sim = Sim::new(&self.first.level, &self.first.rules, self.seed);
                self.player.start(sim, self.first.path.clone(), true);
            }
            Request::Continue => self.go_on(),
            Request::ChooseLevel(index) => self.choose_level(index),
            Request::SaveReplay | Request::RestartLevel => {}
        }
        self.has_kept_level = false;
        self.seconds_to_keep = 0.0;
    }

    fn go_on(&mut self) {
        self.progress.read();
        let saved = self.progress.saved.clone();
        if let Some(checkpoint) = &saved.level {
            let began = now();
            self.came_from.clone_from(&checkpoint.came_from);
            self.begin(self.levels().go_on(&saved, checkpoint));
            self.player.play.total_tick_seconds = now() - began;
        } else if let Some(recording) = self.old_replay.take() {
            self.player.watch(recording, self.first.path.clone());
            self.player.go_on_from_end();
            self.is_resuming_old_replay = true;
        }
        self.tell_the_front_end();
    }

    fn begin(&mut self, continued: Continued) {
        let Continued { stage, sim, start, explanation } = continued;
        let is_first = file::tidy(&stage.path) == file::tidy(&self.first.path);
        let is_under_way =
            sim.ticks() > 0 || sim.level_start().carryover.entrance == Entrance::Resumed;
        self.player.start(
            sim,
            stage.path,
            is_first && start.carryover.entrance == Entrance::Afresh,
        );
        self.player.chapter.start = start;
        self.player.chapter.first_tick = 0;
        self.player.chapter.has_been_played = is_under_way;
        self.player.show(explanation.map(Screen::Notice));
    }

    /// The old game has been played to its end in its own levels. It goes on in those of today.
    fn take_over_from_old_replay(&mut self) {
        let sim = self.player.play.sim();
        let is_between_orders = sim.checkpoint().is_some() || sim.outcome().is_some();
        if !is_between_orders && !self.player.play.dialogue.waits_for_reader() {
            return;
        }
        self.is_resuming_old_replay = false;
        self.note_progress();
        self.progress.saved.replay = None;
        let saved = self.progress.saved.clone();
        if let Some(checkpoint) = &saved.level {
            self.begin(self.levels().go_on(&saved, checkpoint));
        }
    }

    fn choose_level(&mut self, index: usize) {
        let Some(checkpoint) = self.progress.saved.reached.get(index).cloned() else { return };
        self.progress.read();
        self.came_from.clone_from(&checkpoint.came_from);
        let reached = self.progress.saved.reached.clone();
        self.begin(
            self.levels().go_on(&SavedGame { reached, ..SavedGame::default() }, &checkpoint),
        );
    }

    /// Stores how far the player has got, if that has changed.
    pub fn keep(&mut self) {
        let began = now();
        let player = &self.player;
        let has_begun = player.chapter.seconds > 0.0 && player.play.is_live();
        let is_broken = matches!(player.screen, Some(Screen::Broken(_)));
        let is_mid_speech = player.play.dialogue.waits_for_reader() && self.has_kept_level;
        if !has_begun || is_broken || is_mid_speech || self.is_resuming_old_replay {
            return;
        }
        self.has_kept_level = true;
        let before = self.progress.saved.clone();
        self.note_progress();
        if self.progress.saved != before {
            self.write();
        }
        self.seconds_to_keep = KEEP_EVERY_SECONDS.max((now() - began) / SAVING_SHARE);
    }

    fn write(&mut self) {
        let old_warning = self.progress.warning;
        self.progress.write();
        if let Some(warning) = self.progress.warning.filter(|&it| Some(it) != old_warning) {
            self.player.play.dialogue.remarks.add(Line { speaker: None, text: warning.to_owned() });
        }
        self.old_replay = None;
        self.tell_the_front_end();
    }

    /// A game that is lost is kept as its level began, and one that is won as the next will.
    fn note_progress(&mut self) {
        let sim = self.player.play.sim();
        let chapter = &self.player.chapter;
        let here = self.checkpoint_of(&chapter.path, &chapter.start, &self.came_from);
        let next = self.checkpoint_of_next_level(&here.file);
        let saved = &mut self.progress.saved;
        note_reached(&mut saved.reached, &here);
        if saved.level.as_ref() != Some(&here)
            || sim.outcome().is_some()
            || !chapter.has_been_played
        {
            saved.later = None;
            saved.how_far.clear();
        }
        saved.replay = None;
        saved.level = Some(here);
        if sim.outcome() == Some(Outcome::Victory) && sim.exit().is_none() {
            saved.level = None;
        } else if let Some(next) = next {
            note_reached(&mut saved.reached, &next);
            saved.level = Some(next);
        } else if sim.outcome().is_none() && chapter.has_been_played {
            if let Some(start) = sim.checkpoint() {
                saved.later = Some(moment_of(&start));
                saved.how_far = how_far(sim);
            }
            let is_quick = sim.ticks() <= MAX_REPLAY_TICKS
                && self.player.play.total_tick_seconds <= MAX_REPLAY_SECONDS;
            if is_quick && !sim.exit().is_some_and(|exit| exit.is_door) {
                saved.replay = Some(formats::replay_to_json(sim.recording()));
            }
        }
    }

    fn checkpoint_of(&self, path: &Path, start: &Start, came_from: &str) -> Checkpoint {
        Checkpoint {
            file: self.levels().file_of(path),
            title: start.level.story().title.clone(),
            layout: layout_of(&start.level),
            came_from: came_from.to_owned(),
            start: moment_of(start),
        }
    }

    /// After a victory.
    fn checkpoint_of_next_level(&self, own_file: &str) -> Option<Checkpoint> {
        let sim = self.player.play.sim();
        let exit = sim.exit().filter(|exit| !exit.is_door)?;
        let path = file::tidy(&file::beside(self.player.level_path(), exit.file));
        let stage = Stage::open(&path, self.rules.as_ref(), &self.read).ok()?;
        let sequel = sim.sequel(exit.file, &stage.level, &stage.rules).ok()?;
        Some(self.checkpoint_of(&path, sequel.level_start(), own_file))
    }

    fn tell_the_front_end(&mut self) {
        let saved = &self.progress.saved;
        let is_past_the_start =
            saved.reached.len() > 1 || saved.later.is_some() || saved.replay.is_some();
        let is_in_a_room = saved.level.as_ref().is_some_and(|it| !it.came_from.is_empty());
        let level = saved.level.as_ref().filter(|_| is_past_the_start || is_in_a_room);
        let mut saved_place = level.map(|checkpoint| match saved.how_far.as_str() {
            "" => format!("the start of {}", checkpoint.name()),
            how_far => format!("{}, {how_far}", checkpoint.name()),
        });
        if let Some(recording) = &self.old_replay {
            saved_place = Some(place_of_old_replay(recording));
        }
        let can_choose = self.first.rules.data().game.can_choose_level;
        let reached = saved.reached.iter().filter(|_| can_choose).map(Checkpoint::name);
        self.player.front_end = FrontEnd {
            title: self.title(),
            has_progress: saved_place.is_some()
                || self.progress.is_unreadable
                || (can_choose && saved.reached.len() > 1),
            has_progress_in_level: saved.level.is_some() && saved.later.is_some(),
            saved_place,
            reached: reached.collect(),
            warning: self.progress.warning.map(str::to_owned),
        };
    }
}

fn moment_of(start: &Start) -> Moment {
    Moment { seed: start.seed, carryover: (*start.carryover).clone() }
}

/// A room that is entered by a door is no level to choose. The rooms are left out, to keep a save small.
fn note_reached(reached: &mut Vec<Checkpoint>, checkpoint: &Checkpoint) {
    if checkpoint.start.carryover.entrance != Entrance::Afresh {
        return;
    }
    let mut checkpoint = checkpoint.clone();
    checkpoint.start.carryover.rooms.clear();
    let is_same = |old: &&mut Checkpoint| {
        old.file == checkpoint.file
            || (old.layout, &old.title) == (checkpoint.layout, &checkpoint.title)
    };
    match reached.iter_mut().find(is_same) {
        Some(old) => *old = checkpoint,
        None => reached.push(checkpoint),
    }
}

fn how_far(sim: &Sim) -> String {
    match (sim.round(), sim.pace()) {
        (Some(round), Pace::Steps) => format!("turn {round}"),
        (Some(round), _) => format!("round {round}"),
        (None, _) => "where you left off".to_owned(),
    }
}

fn place_of_old_replay(recording: &Recording) -> String {
    let mut level = &recording.start.level;
    for (_, command) in recording.commands.iter() {
        if let crate::sim::Command::Enter { level: entered, .. } = command {
            level = entered;
        }
    }
    match level.story().title.as_str() {
        "" => format!("{} into your game", clock(recording.ticks())),
        title => format!("{title}, where you left off"),
    }
}
