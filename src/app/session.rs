//! All of the window's state, and the switch between Edit and Play.

use std::path::PathBuf;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::answers::Answers;
use super::controls::Controls;
use super::document::Document;
use super::files::Dialog;
use super::notices::{Notices, Tone};
use super::play::Play;
use super::rules_file::RulesFile;
use super::snapshot::Snapshot;
use crate::editor::{self, Toolbox};
use crate::hex::{Direction, Hex};
use crate::level::{HERO, Level, Unit};
use crate::sim::{Command, Recording, Sim};
use crate::view::Camera;

/// How often the open files are compared with the disk.
const POLL_SECONDS: f64 = 0.25;

/// What is remembered from one run to the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    pub grid: bool,
    pub blend: bool,
    pub shake: bool,
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { grid: true, blend: true, shake: true, recent: Vec::new() }
    }
}

/// The overlays and windows that are open.
#[derive(Default)]
pub(super) struct Shown {
    pub help: bool,
    pub inspector: bool,
    pub figures: bool,
    pub coordinates: bool,
    pub graph: bool,
    pub hit_boxes: bool,
    pub ocean_tiles: bool,
}

pub(super) struct Session {
    pub document: Document,
    pub rules: RulesFile,
    pub toolbox: Toolbox,
    pub answers: Answers,
    /// `None` in Edit.
    pub play: Option<Play>,
    pub last_game: Option<Recording>,
    pub camera: Camera,
    /// The corners of what the panels leave of the window.
    pub map_area: (Vec2, Vec2),
    /// Whether to show the whole level, once the panels have been laid out.
    pub wants_fit: bool,
    pub controls: Controls,
    pub preferences: Preferences,
    pub shown: Shown,
    pub notices: Notices,
    pub dialog: Option<Dialog>,
    /// Work that an earlier run did not save.
    pub rescued: Option<Snapshot>,
    pub has_changed_on_disk: bool,
    pub has_quit: bool,
    /// A running mean, without the time that an idle editor sleeps.
    pub frame_seconds: f64,
    /// Where Edit was looking when Play began.
    edit_camera: Option<Camera>,
    seconds_to_poll: f64,
}

impl Session {
    pub fn new(document: Document, rules: RulesFile) -> Self {
        Self {
            answers: Answers::new(&rules.rules),
            document,
            rules,
            toolbox: Toolbox::new(),
            play: None,
            last_game: None,
            camera: Camera::new(DVec2::ZERO, Camera::USUAL_ZOOM),
            map_area: (Vec2::ZERO, Vec2::ZERO),
            wants_fit: true,
            controls: Controls::default(),
            preferences: Preferences::default(),
            shown: Shown::default(),
            notices: Notices::default(),
            dialog: None,
            rescued: None,
            has_changed_on_disk: false,
            has_quit: false,
            frame_seconds: 0.0,
            edit_camera: None,
            seconds_to_poll: 0.0,
        }
    }

    /// The level that is on show.
    pub fn level(&self) -> &Level {
        self.play.as_ref().map_or(self.document.level(), |play| play.sim().level())
    }

    /// The game in progress, or else the last one.
    pub fn game_so_far(&self) -> Option<&Recording> {
        self.play.as_ref().map(Play::recording).or(self.last_game.as_ref())
    }

    pub fn is_watching(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.playback().is_some())
    }

    /// How long the editor has been left alone.
    pub fn idle_seconds(&self) -> f64 {
        if self.play.is_some() { 0.0 } else { self.controls.quiet_seconds }
    }

    pub fn update(&mut self, seconds: f64) {
        self.notices.age(seconds);
        self.watch_files(seconds);
        self.camera.glide(seconds);
        if let Some(play) = &mut self.play {
            // A slider's every step would be a copy of the rules in the recording.
            if !play.sim().rules().is_clone_of(&self.rules.rules) && self.controls.buttons_down == 0
            {
                play.apply(Command::SetRules(self.rules.rules.clone()));
            }
            play.advance(if self.dialog.is_some() { 0.0 } else { seconds });
            // The inspector may cover one side of the window.
            let covered = (self.camera.size.x - f64::from(self.map_area.1.x)).max(0.0);
            let aside = if self.shown.inspector { covered / 2.0 / self.camera.zoom() } else { 0.0 };
            self.camera.follow(play.hero_position() + DVec2::X * aside, seconds);
        } else if self.map_area.1 != Vec2::ZERO && std::mem::take(&mut self.wants_fit) {
            self.camera.fit(self.document.level().bounds(), self.map_area);
            self.toolbox.lift();
        }
        self.follow_held_controls(seconds);

        let pointed = self.pointed_cell();
        match &mut self.play {
            Some(play) => play.point_at(pointed.filter(|_| !self.controls.modifiers.shift)),
            None => {
                let question = &mut self.answers.question;
                question.ruler = self.toolbox.ruler;
                if let Some(cell) =
                    pointed.filter(|_| question.lens.has_origin() && !self.answers.is_pinned)
                {
                    question.origin = cell;
                }
                self.answers.update(self.document.level(), &self.rules.rules, seconds);
            }
        }
    }

    /// Starts a play-test, with the hero on `start` if that is given.
    pub fn start_play(&mut self, start: Option<Hex>) {
        self.end_gesture();
        let mut level = self.document.level().clone();
        if let Some(cell) = start {
            let placed = editor::place_unit(&mut level, cell, Unit::new(HERO, Direction::S));
            self.notices.check(Tone::Warning, placed);
        }
        self.enter(Play::live(Sim::new(&level, &self.rules.rules, 1), start));
    }

    pub fn watch(&mut self, recording: Recording) {
        self.end_gesture();
        self.enter(Play::watching(recording));
    }

    pub fn stop_play(&mut self) {
        self.end_gesture();
        self.document.editor.set_fenced(false);
        if let Some(play) = self.play.take() {
            self.last_game = Some(play.recording().clone());
            self.camera =
                self.edit_camera.take().map_or(self.camera, |it| it.in_window_of(&self.camera));
        }
    }

    pub fn jump_to(&mut self, point: DVec2) {
        self.camera.center = point;
        self.toolbox.lift();
    }

    fn enter(&mut self, play: Play) {
        self.document.editor.set_fenced(true);
        if std::mem::take(&mut self.wants_fit) {
            self.camera.center = play.hero_position();
        } else if self.play.is_none() {
            self.edit_camera = Some(self.camera);
            self.camera
                .zoom_to(self.camera.zoom().clamp(Camera::USUAL_ZOOM, 2.0 * Camera::USUAL_ZOOM));
        }
        self.play = Some(play);
    }

    fn watch_files(&mut self, seconds: f64) {
        self.seconds_to_poll -= seconds;
        if self.seconds_to_poll <= 0.0 {
            self.seconds_to_poll = POLL_SECONDS;
            self.has_changed_on_disk = self.document.has_changed_on_disk();
            if self.rules.poll() {
                self.notices.post(Tone::Info, "Rules reloaded.");
            }
        }
    }
}
