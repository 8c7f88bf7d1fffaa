//! The loop.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use macroquad::prelude as mq;

use crate::host::window::{display_scale, now, pixels};
use crate::host::{FrameLimiter, Input, InputQueue, Speaker, platform};
use crate::media::Library;
use crate::player::{Jukebox, Player};
use crate::view::{self, Camera, Map, Painter};

/// What the loop runs. All but `draw` works with no window.
pub(super) trait Program {
    fn pixels_per_point(&self, pixels: Vec2, display_scale: f32) -> f32;
    /// Returns `false` to be offered the same event again after the next frame.
    fn take(&mut self, input: Input) -> bool;
    /// `window` has the window's size and scale.
    fn update(&mut self, seconds: f64, window: &Camera);
    fn draw(&mut self, painter: &mut Painter, map: &mut Map, seconds: f64);
    /// The art and sounds of what is on show, and the game if it is one.
    fn media(&mut self) -> (Arc<Library>, Option<&mut Player>);
    /// Takes the files that have been dragged onto the window.
    fn look_for_drops(&mut self) {}
    /// Keeps up with files while no frames are drawn. Returns whether there is something new to show.
    fn stirs(&mut self, _seconds: f64) -> bool {
        false
    }
    fn ask_to_quit(&mut self);
    fn has_quit(&self) -> bool;
    /// For how long nothing has moved on screen.
    fn idle_seconds(&self) -> f64;
}

pub(super) struct Window<P> {
    pub program: P,
    inputs: InputQueue,
    painter: Painter,
    map: Map,
    jukebox: Jukebox,
    started: f64,
    last_frame: f64,
}

impl<P: Program> Window<P> {
    pub fn new(program: P) -> Result<Self, macroquad::Error> {
        mq::prevent_quit();
        let painter = Painter::new(Camera::new(DVec2::ZERO, 1.0))?;
        let mut speaker = Speaker::default();
        speaker.connect();
        Ok(Self {
            jukebox: Jukebox::new(speaker, platform::Store::of_user()),
            program,
            inputs: InputQueue::new(),
            painter,
            map: Map::default(),
            started: now(),
            last_frame: now(),
        })
    }

    pub async fn run(mut self) {
        let limiter = FrameLimiter::new();
        let mut woke_at = now();
        while !self.program.has_quit() {
            self.frame();
            mq::next_frame().await;
            // Whatever woke it may take a few frames to settle. Events that have been taken from the window,
            // but not yet by the program, would wake nobody.
            let is_behind = self.inputs.peek().is_some();
            let idle_seconds = if is_behind { 0.0 } else { self.program.idle_seconds() };
            let idle_seconds = idle_seconds.min(now() - woke_at + 1.5);
            let stirs =
                |seconds: f64| self.program.stirs(seconds) || self.inputs.gather_from_gamepads();
            if limiter.rest(self.last_frame, idle_seconds, stirs) {
                woke_at = now();
                self.last_frame = now();
            }
        }
    }

    pub fn frame(&mut self) {
        let seconds = now() - std::mem::replace(&mut self.last_frame, now());
        let scale = self.program.pixels_per_point(pixels(), display_scale());
        let mut window = self.painter.camera;
        view::fill_window(&mut window, pixels(), scale);
        self.inputs.gather(scale);
        while self.inputs.peek().is_some_and(|input| self.program.take(input)) {
            self.inputs.pop();
        }
        if mq::is_quit_requested() {
            self.program.ask_to_quit();
        }
        self.program.look_for_drops();
        self.program.update(seconds.max(0.0), &window);
        let (library, player) = self.program.media();
        self.jukebox.follow(player, &library);
        self.painter.use_library(&library);
        self.program.draw(&mut self.painter, &mut self.map, now() - self.started);
    }
}
