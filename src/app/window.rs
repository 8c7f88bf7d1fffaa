//! The loop.

use macroquad::miniquad::conf::{Conf, Icon};
use macroquad::prelude as mq;

use super::actions::Action;
use super::gui::Gui;
use super::host::Host;
use super::input::{Input, InputQueue};
use super::now;
use super::panels::Panels;
use super::scene;
use super::session::Session;
use crate::art::{self, Canvas};
use crate::view::{self, Icons, Map, Painter};

/// The window's size at the start, in points.
pub(super) const SIZE: [i32; 2] = [1280, 720];

pub(super) fn conf() -> Conf {
    let icon = Icon { small: icon(16), medium: icon(32), big: icon(64) };
    let (window_title, icon) = ("hexisle".into(), Some(icon));
    Conf {
        window_title,
        window_width: SIZE[0],
        window_height: SIZE[1],
        high_dpi: true,
        icon,
        ..Conf::default()
    }
}

fn icon<const BYTES: usize>(side: u32) -> [u8; BYTES] {
    let (mut pixmap, half) =
        (tiny_skia::Pixmap::new(side, side).expect("the size is not zero"), side as f32 / 2.0);
    let mut canvas = Canvas::new(&mut pixmap, glam::Vec2::splat(half), half);
    canvas.cell([0x8c, 0xc0, 0x63], false);
    art::draw_unit(
        &mut canvas.at(0.0, 0.1, 1.0),
        Some(crate::formats::builtin_rules().hero()),
        1.0,
    );
    pixmap.data().try_into().unwrap_or([0; BYTES])
}

pub(super) struct Window {
    pub session: Session,
    host: Host,
    inputs: InputQueue,
    gui: Gui,
    panels: Panels,
    painter: Painter,
    map: Map,
    started: f64,
    last_frame: f64,
    /// Frames for which input is held back while the panels catch up.
    settling: u32,
}

impl Window {
    pub fn new(mut session: Session, host: Host) -> Result<Self, macroquad::Error> {
        mq::prevent_quit();
        let (gui, mut painter) = (Gui::new(), Painter::new(session.camera)?);
        let panels = Panels::new(Icons::bake(gui.context(), &mut painter));
        host.greet(&mut session);
        let (inputs, map, started) = (InputQueue::new(), Map::default(), now());
        Ok(Self {
            session,
            host,
            inputs,
            gui,
            panels,
            painter,
            map,
            started,
            last_frame: started,
            settling: 2,
        })
    }

    pub async fn run(mut self) {
        while !self.session.has_quit {
            self.frame();
            mq::next_frame().await;
            self.session.frame_seconds +=
                (now() - self.last_frame - self.session.frame_seconds) / 10.0;
            self.host.rest(self.last_frame, self.session.idle_seconds());
        }
        self.host.close();
    }

    pub fn frame(&mut self) {
        let seconds = now() - std::mem::replace(&mut self.last_frame, now());
        view::fill_window(&mut self.session.camera);
        self.take_input();
        self.session.update(seconds.max(0.0));

        scene::draw(&self.session, &mut self.painter, &mut self.map, now() - self.started);
        let Self { session, host, panels, painter, map, .. } = self;
        self.gui.show(|context| {
            painter.show_labels(&context.layer_painter(egui::LayerId::background()));
            panels.show(context, session, map);
            host.serve(context, session);
        });
    }

    /// Hands out events in order. One that may change the panels holds back the rest until they have
    /// been laid out again, so that however slow the frames, each event meets what the user meant.
    fn take_input(&mut self) {
        self.inputs.gather();
        if mq::is_quit_requested() {
            self.session.perform(Action::Quit);
        }
        self.settling = self.settling.saturating_sub(1);
        while self.settling == 0
            && let Some(input) = self.inputs.next()
        {
            let is_blocked = self.session.dialog.is_some() || self.panels.has_menu_open;
            let is_on_map =
                !is_blocked && input.position().is_some_and(|it| self.gui.is_on_map(it));
            let is_for_panels = self.session.dialog.is_some() || self.gui.is_typing();
            self.gui.take(input, is_for_panels);
            let acted = self.session.take(input, is_on_map, is_for_panels);
            let confirmed =
                matches!(input, Input::Key(mq::KeyCode::Enter | mq::KeyCode::Escape, ..));
            if acted || confirmed || (!is_on_map && matches!(input, Input::Release(..))) {
                self.settling = 2;
            }
        }
    }
}
