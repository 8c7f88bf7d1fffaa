//! A game by itself, in a window or on a page of its own.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;

use super::window::{Program, Window};
use crate::formats::media::Loader;
use crate::host::platform;
use crate::host::window::SIZE;
use crate::host::{HeldKeys, Input};
use crate::media::Library;
use crate::player::{Player, Scenery, Standalone};
use crate::view::{Camera, Map, MapStyle, Painter, Rect};

pub(super) struct LoneGame {
    pub standalone: Standalone,
    /// The file that stands in for each level's own rules.
    pub rules_path: Option<PathBuf>,
    media: Loader,
    keys: HeldKeys,
    /// Whether a press may have changed the screen, which the next event must wait to meet.
    is_settling: bool,
    has_quit: bool,
    quiet_seconds: f64,
}

impl LoneGame {
    pub fn new(standalone: Standalone) -> Self {
        Self {
            standalone,
            rules_path: None,
            media: Loader::new(platform::SOURCE),
            keys: HeldKeys::default(),
            is_settling: true,
            has_quit: false,
            quiet_seconds: 0.0,
        }
    }

    pub fn show(self) -> Result<(), String> {
        let title = self.standalone.title();
        platform::with_window(&title, async move {
            Window::new(self)?.run().await;
            Ok(())
        })
    }
}

impl Program for LoneGame {
    /// On a very large screen everything grows, so that it can still be read.
    fn pixels_per_point(&self, pixels: Vec2, display_scale: f32) -> f32 {
        display_scale.max((pixels / Vec2::from(SIZE.map(|it| it as f32))).min_element() * 0.8)
    }

    fn take(&mut self, input: Input) -> bool {
        if self.is_settling {
            return false;
        }
        self.keys.take(input, false);
        self.standalone.player.take(input, true, &self.keys);
        self.is_settling = input.may_press_a_button();
        self.quiet_seconds = 0.0;
        true
    }

    fn update(&mut self, seconds: f64, window: &Camera) {
        let player = &mut self.standalone.player;
        player.camera = player.camera.in_window_of(window);
        player.area = Rect::new(Vec2::ZERO, window.size.as_vec2());
        self.standalone.update(seconds, &self.keys);
        let is_at_rest = self.standalone.player.is_at_rest();
        self.quiet_seconds = if is_at_rest { self.quiet_seconds + seconds } else { 0.0 };
        self.is_settling = false;
    }

    fn draw(&mut self, painter: &mut Painter, map: &mut Map, seconds: f64) {
        let style = MapStyle { blend: true, grid: true };
        self.standalone
            .player
            .draw(Scenery { painter, map, style, shakes: true, seconds }, |_, _| {});
    }

    fn media(&mut self) -> (Arc<Library>, Option<&mut Player>) {
        let player = &mut self.standalone.player;
        let sim = player.play.sim();
        let home = player.home(self.rules_path.as_deref());
        for fault in &self.media.follow(sim.level(), sim.rules(), &home) {
            let _ = writeln!(std::io::stderr(), "warning: {fault}");
        }
        (self.media.library.clone(), Some(player))
    }

    fn ask_to_quit(&mut self) {
        self.standalone.keep();
        self.has_quit = true;
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn idle_seconds(&self) -> f64 {
        self.quiet_seconds
    }
}

/// Plays the game that an exported page holds.
#[cfg(not(feature = "app"))]
pub fn run() -> std::process::ExitCode {
    use crate::formats::bundle::Bundle;
    let bundle =
        platform::SOURCE.read_text("game.json".as_ref()).and_then(|text| Bundle::from_json(&text));
    let game = bundle.and_then(|bundle| Standalone::of(bundle, platform::Store::of_user()));
    match game.map_err(|error| error.to_string()).and_then(|game| LoneGame::new(game).show()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(cause) => {
            platform::announce("cause", &cause);
            platform::announce("error", "This game is damaged, and cannot be opened.");
            std::process::ExitCode::FAILURE
        }
    }
}
