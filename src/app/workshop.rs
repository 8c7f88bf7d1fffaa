//! The studio's window: its parts, and the switches between its modes.

use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;

use super::game::Game;
use super::mode::Mode;
use super::routing::{Cover, Route, Router};
use super::window::Program;
use crate::hex::Hex;
use crate::host::platform::{self, Store};
use crate::host::{Code, Drops, Input};
use crate::level::Level;
use crate::media::{Home, Library};
use crate::player::{Framing, Player, Request, Screen, Speed, Standalone};
use crate::rules::Rules;
use crate::sim::Recording;
use crate::studio::{
    Action, Backend, Board, Cue, Desk, Figures, Gui, Panels, PlayTest, Subject, Tone, scene,
    wearer_at,
};
use crate::view::{Camera, Map, Painter};

/// A smaller window than this many points shrinks its panels.
const LEAST_SIZE: Vec2 = Vec2::new(800.0, 560.0);

pub(super) struct Workshop<B> {
    pub mode: Mode,
    pub desk: Desk,
    pub board: Board,
    pub gui: Gui<B>,
    panels: Panels,
    router: Router,
    drops: Drops,
    last_game: Option<Recording>,
    figures: Figures,
    quiet_seconds: f64,
    has_quit: bool,
}

impl<B: Backend> Workshop<B> {
    pub fn new(desk: Desk, backend: B) -> Self {
        let mut router = Router::default();
        router.settle();
        Self {
            mode: Mode::Edit,
            board: Board::new(&desk.project),
            desk,
            panels: Panels::new(backend.context()),
            gui: Gui::new(backend),
            router,
            drops: Drops::default(),
            last_game: None,
            figures: Figures::default(),
            quiet_seconds: 0.0,
            has_quit: false,
        }
    }

    pub fn show_panels(&mut self) {
        let subject = match &self.mode {
            Mode::Edit => Subject::Level,
            Mode::Test(test) => {
                Subject::Test { test, is_painting: test.is_painting(&self.router.keys) }
            }
            Mode::Watch(player) => Subject::Replay(player),
            Mode::Game(_) => Subject::Preview,
        };
        let Self { gui, panels, desk, board, figures, .. } = self;
        gui.show(board.camera.pixels_per_point as f32, |context| {
            panels.show(context, subject, desk, board, figures)
        });
        if let Mode::Edit = self.mode {
            self.board.area = self.gui.free;
        }
        self.router.end_frame();
    }

    /// Files that were let go on a point of the window, or that a browser's dialog has come back with.
    pub fn drop_files(&mut self, paths: &[PathBuf], at: Vec2) {
        let picked_for = self.desk.picking_for.take().filter(|_| at.x < 0.0);
        let wearer = picked_for.unwrap_or_else(|| wearer_at(self.gui.backend.context(), at));
        self.quiet_seconds = 0.0;
        if self.desk.dialog.is_none() {
            self.desk.take_files(paths, wearer);
        }
    }

    pub fn start_test(&mut self, start: Option<Hex>) {
        self.enter(Mode::Edit);
        let test = PlayTest::new(&mut self.desk, start, self.board.camera);
        self.mode = Mode::Test(Box::new(test));
    }

    fn enter(&mut self, mode: Mode) {
        self.board.end_gesture(&mut self.desk);
        self.desk.project.editor.set_fenced(false);
        let left = std::mem::replace(&mut self.mode, mode);
        self.last_game =
            left.player().map(|player| player.play.recording().clone()).or(self.last_game.take());
    }

    fn watch(&mut self, recording: Recording, path: PathBuf) {
        self.enter(Mode::Watch(Box::new(Player::watching(
            recording,
            path,
            Framing::Test,
            self.board.camera,
        ))));
    }

    fn preview(&mut self) {
        let game =
            self.desk.project.bundle().and_then(|bundle| Standalone::of(bundle, Store::none()));
        if let Some(game) = self.desk.notices.check(Tone::Error, game) {
            self.enter(Mode::Game(Box::new(Game::new(game))));
            self.desk.notices.post(Tone::Info, "This is what your players get. Tab goes back.");
        }
    }

    fn perform(&mut self, action: Action) {
        let desk = &mut self.desk;
        let is_editing = matches!(self.mode, Mode::Edit);
        if let Some(is_on) = desk.shown.switch_for(action) {
            *is_on = !*is_on;
            return;
        } else if matches!(
            action,
            Action::New
                | Action::Open
                | Action::Save
                | Action::SaveAs
                | Action::Recover
                | Action::Quit
        ) {
            self.board.end_gesture(desk);
            desk.perform(action);
            return;
        }
        let game =
            self.mode.player().map(|player| player.play.recording()).or(self.last_game.as_ref());
        let is_tool_busy =
            is_editing && (self.board.toolbox.is_busy() || self.board.toolbox.carried.is_some());
        match (action, game) {
            (Action::SwitchMode, _) if is_editing => self.start_test(None),
            (Action::SwitchMode, _) => {
                let reached = if let Mode::Test(test) = &self.mode {
                    Some(test.player.level_path().to_owned())
                } else {
                    None
                };
                self.enter(Mode::Edit);
                if let Some(path) = reached {
                    self.desk.go_to_level(&path);
                }
            }
            (Action::PlayHere, _) => self.start_test(self.board.pointed_cell()),
            (Action::Preview, _) if matches!(self.mode, Mode::Game(_)) => self.enter(Mode::Edit),
            (Action::Preview, _) => self.preview(),
            (Action::SaveReplay, Some(game)) => desk.save_replay(game),
            (Action::WatchLastGame, Some(game)) => {
                self.watch(game.clone(), self.desk.project.path())
            }
            (Action::SaveReplay | Action::WatchLastGame, None) => {
                desk.notices.post(Tone::Info, "No game has been played yet. Press Tab to play.");
            }
            (Action::Cancel, _) if desk.shown.help => desk.shown.help = false,
            (Action::Cancel, _) if desk.notices.has_lasting() && !is_tool_busy => {
                desk.notices.0.clear()
            }
            (Action::BrushSize(change), _) => self.board.resize_brush(change),
            _ => self.perform_in_mode(action),
        }
    }

    fn perform_in_mode(&mut self, action: Action) {
        if let (Mode::Test(test), Action::Undo | Action::Redo) = (&mut self.mode, action) {
            test.travel(action == Action::Redo, &mut self.desk);
            return;
        }
        let Some(player) = self.mode.player_mut() else {
            let done = self.board.perform(action, &mut self.desk);
            self.desk.notices.check(Tone::Warning, done).unwrap_or_default();
            return;
        };
        match action {
            Action::Zoom(notches) => player.camera.zoom_by(notches.into(), None),
            Action::Cancel => player.take(Input::press_of(Code::Escape), true, &self.router.keys),
            Action::Freeze if player.screen == Some(Screen::Paused) => player.screen = None,
            Action::Freeze => player.is_frozen ^= true,
            Action::Step => {
                player.is_frozen = true;
                player.play.tick();
            }
            Action::SlowMotion => {
                player.play.speed =
                    if player.play.speed == Speed::Slow { Speed::Usual } else { Speed::Slow }
            }
            _ => {}
        }
    }

    fn follow_desk(&mut self) {
        for cue in std::mem::take(&mut self.desk.cues) {
            match (cue, &mut self.mode) {
                (Cue::Opened, _) => {
                    self.board.change_level(&self.desk.project);
                    self.enter(Mode::Edit);
                }
                (Cue::Repainted, Mode::Test(test)) => test.restart(&mut self.desk),
                (Cue::Repainted, _) => {}
                (Cue::Watch(recording, path), _) => self.watch(*recording, path),
                (Cue::Quit, _) => self.has_quit = true,
            }
        }
    }

    fn serve_replay(&mut self) {
        let Mode::Watch(player) = &mut self.mode else { return };
        if let Some(playback) = player.play.playback().filter(|playback| playback.is_over()) {
            // For whoever wants to compare a replay on a page with `hexisle replay`.
            platform::announce("hash", &format!("{:016x}", playback.sim().recording().final_hash));
        }
        match player.requests.pop() {
            Some(Request::Restart) => self.desk.actions.push(Action::WatchLastGame),
            Some(Request::SaveReplay) => self.desk.actions.push(Action::SaveReplay),
            Some(Request::Open(path)) => player.enter(self.desk.project.stage(&path)),
            Some(Request::Resume) | None => {}
        }
    }
}

impl<B: Backend> Program for Workshop<B> {
    fn pixels_per_point(&self, pixels: Vec2, display_scale: f32) -> f32 {
        display_scale.min((pixels / LEAST_SIZE).min_element().max(0.5))
    }

    fn take(&mut self, input: Input) -> bool {
        self.quiet_seconds = 0.0;
        let cover =
            Cover { has_dialog: self.desk.dialog.is_some(), has_menu: self.panels.has_menu_open };
        match (self.router.route(input, &mut self.gui, self.mode.scope(), cover), &mut self.mode) {
            (Route::Later, _) => return false,
            (Route::Panels, _) => {}
            (Route::Action(action), _) => self.perform(action),
            (Route::Map(input, is_on_map), Mode::Edit) => {
                self.board.take(input, is_on_map, &self.router.keys, &mut self.desk)
            }
            (Route::Map(input, is_on_map), Mode::Test(test)) => {
                test.take(input, is_on_map, &self.router.keys, &mut self.desk, &mut self.board);
            }
            (Route::Map(input, is_on_map), Mode::Watch(player)) => {
                player.take(input, is_on_map, &self.router.keys)
            }
            (Route::Map(input, _), Mode::Game(game)) => return game.take(input),
        }
        true
    }

    fn update(&mut self, seconds: f64, window: &Camera) {
        self.follow_desk();
        for action in std::mem::take(&mut self.desk.actions) {
            self.perform(action);
        }
        self.desk.update(seconds, self.router.is_dragging());
        self.follow_desk();
        self.serve_replay();
        self.figures.frame_seconds += (seconds - self.figures.frame_seconds) / 10.0;
        let keys = &self.router.keys;
        let is_held_up = self.desk.dialog.is_some() || self.desk.shown.help;
        let is_still = match self.mode.player() {
            Some(player) => player.screen.is_some() || player.is_frozen || is_held_up,
            None => {
                keys.heading() == glam::IVec2::ZERO
                    && !self.board.answers.is_busy(self.desk.project.level())
            }
        };
        self.quiet_seconds = if is_still { self.quiet_seconds + seconds } else { 0.0 };
        self.board.camera = self.board.camera.in_window_of(window);
        if let Some(player) = self.mode.player_mut() {
            player.camera = player.camera.in_window_of(window);
            player.area =
                if self.gui.free.size == Vec2::ZERO { player.area } else { self.gui.free };
        }
        let game_seconds = if is_held_up { 0.0 } else { seconds };
        match &mut self.mode {
            Mode::Edit => self.board.update(seconds, keys, &mut self.desk),
            Mode::Test(test) => test.update(
                game_seconds,
                keys,
                self.router.is_dragging(),
                &mut self.desk,
                &self.board,
            ),
            Mode::Watch(player) => player.update(game_seconds, keys),
            Mode::Game(game) => game.update(game_seconds, window),
        }
    }

    fn draw(&mut self, painter: &mut Painter, map: &mut Map, seconds: f64) {
        match &mut self.mode {
            Mode::Edit => scene::draw_edit(&self.desk, &self.board, painter, map, seconds),
            Mode::Test(test) => {
                let brush = test.is_painting(&self.router.keys).then_some(&self.board);
                scene::draw_play(&self.desk, &test.player, brush, painter, map, seconds);
            }
            Mode::Watch(player) => {
                scene::draw_play(&self.desk, player, None, painter, map, seconds)
            }
            Mode::Game(game) => game.draw(painter, map, seconds),
        }
        self.figures.entities = map.counts();
        self.show_panels();
    }

    fn media(&mut self) -> (Arc<Library>, Option<&mut Player>) {
        let project = &self.desk.project;
        let (level, rules, home) = match &self.mode {
            Mode::Edit | Mode::Game(_) => (project.level(), project.rules(), project.home()),
            Mode::Test(test) if test.player.is_on_first_level() => {
                (test.player.play.sim().level(), project.rules(), project.home())
            }
            Mode::Test(test) => shown_by(&test.player, project.pinned_rules()),
            Mode::Watch(player) => shown_by(player, project.pinned_rules()),
        };
        let faults = self.desk.media.follow(level, rules, &home);
        self.desk.warn_of(&faults);
        match &mut self.mode {
            Mode::Game(game) => game.media(),
            mode => (self.desk.media.library.clone(), mode.player_mut()),
        }
    }

    fn look_for_drops(&mut self) {
        if let Some((paths, at)) = self.drops.take() {
            self.drop_files(&paths, at / self.board.camera.pixels_per_point as f32);
        }
    }

    fn stirs(&mut self, seconds: f64) -> bool {
        self.look_for_drops();
        self.desk.update(seconds, self.router.is_dragging()) || self.quiet_seconds == 0.0
    }

    fn ask_to_quit(&mut self) {
        // What is half typed counts as unsaved too, so it is committed first.
        self.gui.end_typing();
        self.show_panels();
        self.perform(Action::Quit);
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn idle_seconds(&self) -> f64 {
        self.quiet_seconds
    }
}

fn shown_by<'a>(
    player: &'a Player,
    rules: Option<&std::path::Path>,
) -> (&'a Level, &'a Rules, Home) {
    (player.play.sim().level(), player.play.sim().rules(), player.home(rules))
}
