//! The state of a game on screen.

use std::path::{Path, PathBuf};

use glam::{IVec2, Vec2};

use super::chapter::Chapter;
use super::device::Device;
use super::director::Director;
use super::foresight::Foresight;
use super::hud::{Hud, Press};
use super::play::Play;
use super::pointer::Pointer;
use super::screen::{FrontEnd, Screen};
use super::selection::Selection;
use super::slips::Slips;
use super::volume::Volume;
use crate::formats::rules_path;
use crate::hex::Hex;
use crate::host::platform;
use crate::logic::TeamId;
use crate::media::Home;
use crate::sim::{Outcome, Recording, Sim, UnitId};
use crate::view::{Camera, Rect};

/// What a game is shown inside.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Framing {
    /// The studio, where nothing may stand between Tab and playing.
    Test,
    Alone,
}

/// What only whoever holds the files can do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    /// The game, from its first level.
    NewGame,
    /// Only a play-test asks for this. A game by itself restarts its own level.
    RestartLevel,
    /// The level that this one leads to.
    Open(PathBuf),
    Continue,
    /// By its place among those reached.
    ChooseLevel(usize),
    SaveReplay,
}

/// In steps, a key that was pressed while the last turn was still playing out.
#[derive(Clone, Copy)]
pub(super) enum EarlyKey {
    /// The way that it points on screen.
    Step(Vec2),
    Press(Press),
}

/// A walk toward a cell in the dark.
#[derive(Clone, Copy)]
pub(super) struct DarkWalk {
    pub goal: Hex,
    /// As far as it has been sent.
    pub leg: Hex,
}

/// What the keys and the stick have set going.
#[derive(Default)]
pub(super) struct Steering {
    /// The last that the game was told of, in real time.
    pub heading: IVec2,
    pub early_key: Option<EarlyKey>,
    /// When a key or a stick that is held may next repeat.
    pub repeats_at: f64,
    pub is_stick_held: bool,
}

/// Which page is on show: of a screen or an offer, of the unit's buttons and of the team's.
#[derive(Clone, Copy, Default)]
pub(super) struct Pages {
    pub screen: usize,
    pub unit: usize,
    pub team: usize,
}

pub(crate) struct Player {
    pub play: Play,
    pub camera: Camera,
    /// What panels leave of the window.
    pub area: Rect,
    pub screen: Option<Screen>,
    /// Stopped for a closer look, with nothing over it.
    pub is_frozen: bool,
    pub requests: Vec<Request>,
    pub(super) framing: Framing,
    pub(super) front_end: FrontEnd,
    pub(super) chapter: Chapter,
    pub(super) volume: Volume,
    /// What the player has just asked for.
    pub(super) wanted_volume: Option<Volume>,
    /// In seconds. A slow frame adds only a little, so that it cannot turn a tap into a long press.
    pub(super) now: f64,
    pub(super) device: Device,
    pub(super) pointer: Pointer,
    pub(super) steering: Steering,
    pub(super) slips: Slips,
    pub(super) selection: Selection,
    pub(super) foresight: Foresight,
    pub(super) dark_walk: Option<DarkWalk>,
    pub(super) director: Director,
    pub(super) hud: Hud,
    pub(super) pages: Pages,
    /// The round, the team and the unit whose turn it was in the last frame.
    pub(super) turn: Option<(u32, TeamId, Option<UnitId>)>,
    /// Whether the rest of the computer's turn is being skipped.
    pub(super) is_skipping: bool,
}

impl Player {
    /// `path` is the level's file, beside which the next is looked for.
    pub fn new(sim: Sim, path: PathBuf, framing: Framing, camera: Camera) -> Self {
        let screen = (framing == Framing::Alone).then_some(Screen::Title);
        Self { screen, ..Self::of(Play::live(sim), path, framing, camera) }
    }

    pub fn watching(recording: Recording, path: PathBuf, framing: Framing, camera: Camera) -> Self {
        Self::of(Play::watching(recording), path, framing, camera)
    }

    fn of(play: Play, path: PathBuf, framing: Framing, camera: Camera) -> Self {
        Self {
            chapter: Chapter::new(path, play.sim().level_start().clone(), true, 0),
            play,
            camera,
            area: Rect::new(Vec2::ZERO, camera.size.as_vec2()),
            screen: None,
            is_frozen: false,
            requests: Vec::new(),
            framing,
            front_end: FrontEnd::default(),
            volume: Volume::USUAL,
            wanted_volume: None,
            now: 0.0,
            device: if platform::has_touch_screen() { Device::Finger } else { Device::Mouse },
            pointer: Pointer::default(),
            steering: Steering::default(),
            slips: Slips::default(),
            selection: Selection::default(),
            foresight: Foresight::default(),
            dark_walk: None,
            director: Director::default(),
            hud: Hud::default(),
            pages: Pages::default(),
            turn: None,
            is_skipping: false,
        }
    }

    /// Whether it is still the level that the game was started on.
    pub fn is_on_first_level(&self) -> bool {
        self.chapter.is_first
    }

    pub fn level_path(&self) -> &Path {
        &self.chapter.path
    }

    /// Where the level that it is on looks for its art. `rules` is the file that stands in for its own.
    pub fn home(&self, rules: Option<&Path>) -> Home {
        let own = rules_path(self.play.sim().level(), &self.chapter.path);
        Home::new(&self.chapter.path, rules.map(Path::to_owned).or(own))
    }

    /// Where the pointer is, unless it is over the HUD.
    pub fn pointed_cell(&self) -> Option<Hex> {
        self.pointer.point(&self.camera).map(Hex::at)
    }

    pub fn selected_unit(&self) -> Option<UnitId> {
        self.selection.first()
    }

    /// Whether a point of the window is on the HUD.
    pub fn covers(&self, at: Vec2) -> bool {
        self.hud.zone_at(at).is_some()
    }

    /// Whether nothing will change until the player does something, so that the window may sleep.
    pub fn is_at_rest(&self) -> bool {
        let is_held = !self.pointer.held.is_empty() || self.steering.is_stick_held;
        let is_covered = self.screen.as_ref().is_some_and(|screen| *screen != Screen::Resuming);
        is_covered && !is_held && self.requests.is_empty()
    }

    /// How the game is going, as an exported page tells whoever embeds it.
    pub fn state(&self) -> &'static str {
        let mut screen = self.screen.as_ref();
        if let Some(Screen::Asking(_, behind)) = screen {
            screen = behind.as_deref();
        }
        match (screen, self.play.sim().outcome()) {
            (Some(Screen::Title | Screen::Notice(_)), _) => "title",
            (Some(Screen::Resuming), _) => "loading",
            (Some(Screen::Broken(_)), _) => "error",
            (_, Some(Outcome::Victory)) => "victory",
            (_, Some(Outcome::Defeat)) => "defeat",
            (Some(Screen::Levels | Screen::Credits), None) if self.play.sim().ticks() == 0 => {
                "title"
            }
            (Some(Screen::Paused | Screen::Levels | Screen::Credits), None) => "paused",
            (Some(Screen::Curtain | Screen::Asking(..)) | None, None) => "playing",
        }
    }

    pub(super) fn show(&mut self, screen: Option<Screen>) {
        self.screen = screen;
        self.pages.screen = 0;
        self.pointer.focus = None;
        self.pointer.drag = None;
    }
}
