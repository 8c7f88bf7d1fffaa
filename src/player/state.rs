//! The state of a game on screen.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use glam::{DVec2, IVec2, Vec2};

use super::hand::Hand;
use super::hud::Hud;
use super::intent::{Options, Preview};
use super::play::Play;
use super::touch::Fingers;
use super::volume::Volume;
use crate::hex::Hex;
use crate::host::{Button, platform};
use crate::media::Home;
use crate::sim::{Recording, Sim};
use crate::view::{Camera, Rect};

/// What a game is shown inside.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Framing {
    /// The studio, where nothing may stand between Tab and playing.
    Test,
    Alone,
}

/// What covers the game. It stands still under any of these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Screen {
    Title,
    Paused,
    /// Between the turns of two humans who must not see each other's units.
    Curtain,
    /// A saved game is being played through to where it was left.
    Resuming,
    /// The next level could not be opened.
    Broken(String),
}

/// What only whoever holds the files can do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    /// The game, from its first level.
    Restart,
    Open(PathBuf),
    Resume,
    SaveReplay,
}

/// What the button that is held is doing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drag {
    /// Choosing units in a box from this corner, or just clicking there.
    Box(Vec2),
    /// The hero follows the pointer, and was last sent to this cell.
    Lead(Hex),
    /// With how far it has moved.
    Pan(f32),
}

#[derive(Default)]
pub(super) struct Pointer {
    /// `None` while it is over a panel, or no finger has chosen a cell.
    pub at: Option<Vec2>,
    pub last: Vec2,
    pub drag: Option<(Button, Drag)>,
    pub fingers: Fingers,
    pub is_finger: bool,
}

/// What has been worked out for the pointer, each with the state of the game that it is for.
#[derive(Default)]
pub(super) struct Outlook {
    pub options: Options,
    pub options_for: Option<(Moment, Option<crate::sim::UnitId>, Option<u8>)>,
    pub preview: Option<Preview>,
    pub preview_for: Option<Moment>,
    pub shows_threats: bool,
}

/// The tick, or a coarser measure of time, and the number of commands.
pub(super) type Moment = (u32, usize);

/// Where the view is going.
#[derive(Default)]
pub(super) struct Gaze {
    /// Whether it has yet to be put on the level.
    pub is_lost: bool,
    /// How far it has been dragged from the unit that it follows.
    pub offset: DVec2,
    /// What a free view is gliding to.
    pub target: Option<DVec2>,
}

/// Which level of a game it is.
pub(super) struct Chapter {
    pub path: PathBuf,
    /// The game as this level began, unless it is the first.
    pub start: Option<Box<Sim>>,
    pub first_tick: u32,
    pub last_tick: Option<u32>,
    /// For how long it has been on show.
    pub seconds: f64,
    /// For how long it has been decided.
    pub seconds_over: f64,
}

#[derive(Default)]
pub(super) struct Speech {
    pub lines: VecDeque<String>,
    /// For how long the first has been on show.
    pub seconds: f64,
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
    pub(super) volume: Volume,
    /// What the player has just asked for.
    pub(super) wanted_volume: Option<Volume>,
    pub(super) framing: Framing,
    pub(super) has_saved_game: bool,
    pub(super) chapter: Chapter,
    pub(super) hand: Hand,
    pub(super) pointer: Pointer,
    pub(super) outlook: Outlook,
    pub(super) gaze: Gaze,
    pub(super) speech: Speech,
    pub(super) hud: Hud,
    /// The last steering that the game was told of.
    pub(super) steering: IVec2,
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
            play,
            camera,
            area: Rect::new(Vec2::ZERO, camera.size.as_vec2()),
            screen: None,
            is_frozen: false,
            requests: Vec::new(),
            volume: Volume::USUAL,
            wanted_volume: None,
            framing,
            has_saved_game: false,
            chapter: Chapter::new(path, None, 0),
            hand: Hand::default(),
            pointer: Pointer { is_finger: platform::has_touch_screen(), ..Pointer::default() },
            outlook: Outlook::default(),
            gaze: Gaze { is_lost: true, ..Gaze::default() },
            speech: Speech::default(),
            hud: Hud::default(),
            steering: IVec2::ZERO,
            is_skipping: false,
        }
    }

    /// Whether it is still the level that the game was started on.
    pub fn is_on_first_level(&self) -> bool {
        self.chapter.start.is_none()
    }

    pub fn level_path(&self) -> &Path {
        &self.chapter.path
    }

    /// Where the level that it is on looks for its art. `rules` is the file that stands in for its own.
    pub fn home(&self, rules: Option<&Path>) -> Home {
        let own = crate::formats::rules_path(self.play.sim().level(), &self.chapter.path);
        Home::new(&self.chapter.path, rules.map(Path::to_owned).or(own))
    }

    /// Where the pointer is, unless it is over the HUD.
    pub fn pointed_cell(&self) -> Option<Hex> {
        self.pointer.at.map(|at| self.camera.cell_at(at))
    }
}

impl Chapter {
    pub fn new(path: PathBuf, start: Option<Box<Sim>>, first_tick: u32) -> Self {
        Self { path, start, first_tick, last_tick: None, seconds: 0.0, seconds_over: 0.0 }
    }
}
