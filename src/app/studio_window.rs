//! The studio's window: its parts, and the switches between its modes.

use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;

use super::lone_game::LoneGame;
use super::mode::Mode;
use super::routing::{Cover, Route, Router};
use super::window::Program;
use crate::editor::Way;
use crate::hex::Hex;
use crate::host::platform::{self, Store};
use crate::host::{Code, Dropped, Drops, Input};
use crate::level::Level;
use crate::media::{Home, Library};
use crate::player::{Framing, Player, Request, Screen, Speed, Standalone};
use crate::rules::Rules;
use crate::sim::Recording;
use crate::studio::{
    Action, ArtSlot, Backend, Board, Figures, FileTask, Gui, OnShow, Panels, PlayTest, Tone,
    WindowRequest, Workspace, scene, slot_at,
};
use crate::view::{Camera, Map, Painter};

/// A smaller window than this many points shrinks its panels.
const LEAST_SIZE: Vec2 = Vec2::new(800.0, 560.0);

pub(super) struct StudioWindow<B> {
    pub mode: Mode,
    pub workspace: Workspace,
    pub board: Board,
    pub gui: Gui<B>,
    panels: Panels,
    router: Router,
    drops: Drops,
    /// With the file of the level that it starts in.
    last_game: Option<(Recording, PathBuf)>,
    /// The same for the replay that is being watched.
    watched_path: PathBuf,
    figures: Figures,
    quiet_seconds: f64,
    has_quit: bool,
}

impl<B: Backend> StudioWindow<B> {
    pub fn new(workspace: Workspace, backend: B) -> Self {
        let mut router = Router::default();
        router.settle();
        Self {
            mode: Mode::Edit,
            board: Board::new(&workspace.project),
            workspace,
            panels: Panels::new(backend.context()),
            gui: Gui::new(backend),
            router,
            drops: Drops::default(),
            last_game: None,
            watched_path: PathBuf::new(),
            figures: Figures::default(),
            quiet_seconds: 0.0,
            has_quit: false,
        }
    }

    pub fn show_panels(&mut self) {
        let mut on_show = match &mut self.mode {
            Mode::Edit => OnShow::Level,
            Mode::Test(test) => {
                let is_painting = test.is_painting(&self.router.keys, &self.workspace);
                OnShow::Test { test, is_painting }
            }
            Mode::Watch(player) => OnShow::Replay(player),
            Mode::Preview(_) => OnShow::Preview,
        };
        let Self { gui, panels, workspace, board, figures, .. } = self;
        gui.show(board.camera.pixels_per_point as f32, |context| {
            panels.show(context, &mut on_show, workspace, board, figures)
        });
        if let Mode::Edit = self.mode {
            self.board.area = self.gui.free;
        }
        self.router.end_frame();
    }

    /// Files that were let go on a point of the window, or that a browser's dialog has come back with.
    pub fn drop_files(&mut self, paths: &[PathBuf], at: Option<Vec2>) {
        let slot = match at {
            Some(at) => slot_at(self.gui.backend.context(), at),
            None => self.workspace.picking_for.take().unwrap_or(ArtSlot::Map),
        };
        self.quiet_seconds = 0.0;
        if self.workspace.dialog.is_none() {
            self.workspace.take_files(paths, slot);
        }
    }

    pub fn start_test(&mut self, start: Option<Hex>) {
        self.enter(Mode::Edit);
        let test = PlayTest::new(&mut self.workspace, start, self.board.camera);
        self.mode = Mode::Test(Box::new(test));
    }

    fn enter(&mut self, mode: Mode) {
        self.board.end_gesture(&mut self.workspace);
        self.workspace.project.editor.set_fenced(false);
        self.last_game = self.latest_game();
        self.mode = mode;
        self.board.follow_open_level(&self.workspace.project);
    }

    /// The game on show, or else the last one.
    fn latest_game(&self) -> Option<(Recording, PathBuf)> {
        let (player, path) = match &self.mode {
            Mode::Edit => return self.last_game.clone(),
            Mode::Test(test) => (&test.player, test.first_path.clone()),
            Mode::Watch(player) => (&**player, self.watched_path.clone()),
            // Its levels have other names there.
            Mode::Preview(game) => (&game.standalone.player, self.workspace.project.path()),
        };
        Some((player.play.recording().clone(), path))
    }

    fn watch(&mut self, recording: Recording, path: PathBuf) {
        let player = Player::watching(recording, path.clone(), Framing::Test, self.board.camera);
        self.enter(Mode::Watch(Box::new(player)));
        self.watched_path = path;
    }

    fn preview(&mut self) {
        let game = self
            .workspace
            .project
            .bundle()
            .and_then(|bundle| Standalone::of(bundle, Store::none()));
        if let Some(game) = self.workspace.notices.check(Tone::Error, game) {
            self.enter(Mode::Preview(Box::new(LoneGame::new(game))));
            self.workspace
                .notices
                .post(Tone::Info, "This is what your players get. Tab goes back.");
        }
    }

    fn perform(&mut self, action: Action) {
        if let Some(is_on) = self.workspace.shown.switch_for(action) {
            *is_on = !*is_on;
            return;
        }
        let is_editing = matches!(self.mode, Mode::Edit);
        let toolbox = &self.board.toolbox;
        let is_tool_busy = is_editing && (toolbox.is_busy() || toolbox.carried.is_some());
        match action {
            Action::New
            | Action::Open
            | Action::Save
            | Action::SaveAs
            | Action::Recover
            | Action::Quit => {
                self.board.end_gesture(&mut self.workspace);
                self.workspace.perform(action);
            }
            Action::SwitchMode if is_editing => self.start_test(None),
            Action::SwitchMode => self.stop_playing(),
            Action::PlayHere => self.start_test(self.board.pointed_cell()),
            Action::Preview if matches!(self.mode, Mode::Preview(_)) => self.enter(Mode::Edit),
            Action::Preview => self.preview(),
            Action::SaveReplay | Action::WatchLastGame => match self.latest_game() {
                Some((game, path)) if action == Action::SaveReplay => {
                    self.workspace.save_replay(&game, &path)
                }
                Some((game, path)) => self.watch(game, path),
                None => self
                    .workspace
                    .notices
                    .post(Tone::Info, "No game has been played yet. Press Tab to play."),
            },
            Action::Cancel if self.workspace.shown.help => self.workspace.shown.help = false,
            Action::Cancel if self.workspace.notices.has_lasting() && !is_tool_busy => {
                self.workspace.notices.0.clear();
            }
            Action::BrushSize(change) => self.board.resize_brush(change),
            _ => self.perform_in_mode(action),
        }
    }

    /// A play-test keeps the level that it is in open, unless that is of another project.
    fn stop_playing(&mut self) {
        let reached = match &self.mode {
            Mode::Test(test) => test.player.level_path().to_owned(),
            _ => self.workspace.project.path(),
        };
        self.enter(Mode::Edit);
        if reached != self.workspace.project.path() {
            self.workspace.finish(FileTask::Open, &reached, false);
        }
    }

    fn perform_in_mode(&mut self, action: Action) {
        if let (Mode::Test(test), Action::Undo | Action::Redo) = (&mut self.mode, action) {
            let way = if action == Action::Redo { Way::Redo } else { Way::Undo };
            test.undo_or_redo(way, &mut self.workspace);
            return;
        }
        let Some(player) = self.mode.player_mut() else {
            let done = self.board.perform(action, &mut self.workspace);
            self.workspace.notices.check(Tone::Warning, done);
            self.board.follow_open_level(&self.workspace.project);
            return;
        };
        match action {
            Action::Zoom(notches) => player.camera.zoom_by(notches.into(), None),
            Action::Cancel => player.take(Input::press_of(Code::Escape), true, &self.router.keys),
            Action::Freeze if player.screen == Some(Screen::Paused) => player.screen = None,
            Action::Freeze => player.is_frozen = !player.is_frozen,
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

    fn follow_workspace(&mut self) {
        for request in std::mem::take(&mut self.workspace.window_requests) {
            match (request, &mut self.mode) {
                (WindowRequest::Opened, _) => {
                    self.board.change_level(&self.workspace.project);
                    self.enter(Mode::Edit);
                }
                (WindowRequest::Repainted, Mode::Test(test)) => test.restart(&mut self.workspace),
                (WindowRequest::Repainted, _) => {}
                (WindowRequest::Watch(recording, path), _) => self.watch(*recording, path),
                (WindowRequest::Quit, _) => self.has_quit = true,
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
            Some(Request::NewGame | Request::RestartLevel) => {
                self.workspace.actions.push(Action::WatchLastGame)
            }
            Some(Request::SaveReplay) => self.workspace.actions.push(Action::SaveReplay),
            Some(Request::Open(path)) => player.enter(self.workspace.project.stage(&path)),
            Some(Request::Continue | Request::ChooseLevel(_)) | None => {}
        }
    }
}

impl<B: Backend> Program for StudioWindow<B> {
    fn pixels_per_point(&self, pixels: Vec2, display_scale: f32) -> f32 {
        display_scale.min((pixels / LEAST_SIZE).min_element().max(0.5))
    }

    fn take(&mut self, input: Input) -> bool {
        self.quiet_seconds = 0.0;
        let cover = Cover {
            has_dialog: self.workspace.dialog.is_some(),
            has_menu: self.panels.has_menu_open,
        };
        match (self.router.route(input, &mut self.gui, self.mode.scope(), cover), &mut self.mode) {
            (Route::Later, _) => return false,
            (Route::Panels, _) => {}
            (Route::Action(action), _) => self.perform(action),
            (Route::Map(input, is_on_map), Mode::Edit) => {
                self.board.take(input, is_on_map, &self.router.keys, &mut self.workspace)
            }
            (Route::Map(input, is_on_map), Mode::Test(test)) => {
                test.take(
                    input,
                    is_on_map,
                    &self.router.keys,
                    &mut self.workspace,
                    &mut self.board,
                );
            }
            (Route::Map(input, is_on_map), Mode::Watch(player)) => {
                player.take(input, is_on_map, &self.router.keys)
            }
            (Route::Map(input, _), Mode::Preview(game)) => return game.take(input),
        }
        true
    }

    fn update(&mut self, seconds: f64, window: &Camera) {
        self.follow_workspace();
        for action in std::mem::take(&mut self.workspace.actions) {
            self.perform(action);
        }
        self.workspace.update(seconds, self.router.is_dragging());
        self.follow_workspace();
        self.board.follow_open_level(&self.workspace.project);
        self.serve_replay();
        self.figures.frame_seconds += (seconds - self.figures.frame_seconds) / 10.0;
        let keys = &self.router.keys;
        let is_held_up = self.workspace.dialog.is_some() || self.workspace.shown.help;
        let is_still = match self.mode.player() {
            Some(player) => player.is_at_rest() || player.is_frozen || is_held_up,
            None => {
                keys.heading() == glam::IVec2::ZERO
                    && !self.board.answers.is_busy(&self.workspace.project, &self.workspace.check)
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
            Mode::Edit => self.board.update(seconds, keys, &mut self.workspace),
            Mode::Test(test) => {
                test.update(
                    game_seconds,
                    keys,
                    self.router.is_dragging(),
                    &mut self.workspace,
                    &self.board,
                );
                self.workspace
                    .lit_place
                    .follow_game(test.player.play.sim(), test.player.selected_unit());
            }
            Mode::Watch(player) => player.update(game_seconds, keys),
            Mode::Preview(game) => game.update(game_seconds, window),
        }
    }

    fn draw(&mut self, painter: &mut Painter, map: &mut Map, seconds: f64) {
        match &mut self.mode {
            Mode::Edit => scene::draw_edit(&self.workspace, &self.board, painter, map, seconds),
            Mode::Test(test) => {
                let brush =
                    test.is_painting(&self.router.keys, &self.workspace).then_some(&self.board);
                scene::draw_play(&self.workspace, &test.player, brush, painter, map, seconds);
            }
            Mode::Watch(player) => {
                scene::draw_play(&self.workspace, player, None, painter, map, seconds)
            }
            Mode::Preview(game) => game.draw(painter, map, seconds),
        }
        self.figures.entities = map.counts();
        self.show_panels();
    }

    fn media(&mut self) -> (Arc<Library>, Option<&mut Player>) {
        let project = &self.workspace.project;
        let (level, rules, home) = match &self.mode {
            Mode::Edit | Mode::Preview(_) => (project.level(), project.rules(), project.home()),
            Mode::Test(test) if test.player.level_path() == project.path() => {
                (test.player.play.sim().level(), project.rules(), project.home())
            }
            Mode::Test(test) => shown_by(&test.player, project.pinned_rules()),
            Mode::Watch(player) => shown_by(player, project.pinned_rules()),
        };
        let faults = self.workspace.media.follow(level, rules, &home);
        self.workspace.warn_of(&faults);
        match &mut self.mode {
            Mode::Preview(game) => game.media(),
            mode => (self.workspace.media.library.clone(), mode.player_mut()),
        }
    }

    fn look_for_drops(&mut self) {
        if let Some(Dropped { paths, at }) = self.drops.take() {
            self.drop_files(&paths, at.map(|at| at / self.board.camera.pixels_per_point as f32));
        }
    }

    fn stirs(&mut self, seconds: f64) -> bool {
        self.look_for_drops();
        self.workspace.update(seconds, self.router.is_dragging()) || self.quiet_seconds == 0.0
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
