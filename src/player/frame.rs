//! Moves a game on screen along by a frame: its time, its camera, its previews and its HUD.

use glam::Vec2;

use super::device::Device;
use super::director::Shot;
use super::hud::{self, Hud, Situation};
use super::play::Haste;
use super::pointer::Spot;
use super::screen::Screen;
use super::selection::Selection;
use super::state::{Framing, Player};
use crate::host::{Code, HeldKeys};
use crate::level::Pace;
use crate::logic::TeamId;

/// The most that one frame adds to the clock that taps are timed by.
const MAX_FRAME_SECONDS: f64 = 0.1;
const PAN_POINTS_PER_SECOND: f32 = 700.0;
/// A remark stays for this long, and a little longer for each letter.
const REMARK_SECONDS: f64 = 3.0;
const SECONDS_PER_LETTER: f64 = 0.07;

impl Player {
    pub fn update(&mut self, seconds: f64, keys: &HeldKeys) {
        self.now += seconds.min(MAX_FRAME_SECONDS);
        self.camera.suit(self.play.sim().level());
        self.follow_stick(keys);
        self.steer(keys);
        match self.screen {
            Some(Screen::Resuming) => self.resume(),
            None if !self.is_frozen => self.run(seconds, keys),
            _ => self.play.stand_still(),
        }
        self.change_hands();
        self.selection.keep_up(self.play.sim(), self.play.viewer);
        self.look_ahead();
        self.use_early_key(keys);

        let mut hud = hud::lay_out(&self.situation());
        self.aim_camera(&hud, seconds, keys);
        let tip = self.tip(&hud);
        hud::add_floating(&mut hud, &self.situation(), &self.camera, tip.as_ref());
        self.hud = hud;
        self.keep_up_with_the_hud();
    }

    fn run(&mut self, seconds: f64, keys: &HeldKeys) {
        let entered = self.play.sim().levels_entered();
        let haste = if self.is_skipping || self.steering.early_key.is_some() {
            Haste::Skipping
        } else if keys.has(Code::Space) && self.play.sim().pace() == Pace::Turns {
            Haste::Hurried
        } else {
            Haste::Patient
        };
        self.play.advance(seconds, haste);
        self.is_skipping &= self.play.is_computers_turn();
        self.follow_replay(entered);
        self.walk_on_in_the_dark();

        self.chapter.seconds += seconds;
        let sim = self.play.sim();
        if sim.outcome().is_some() {
            self.chapter.last_tick.get_or_insert(sim.ticks());
            self.chapter.seconds_over += seconds;
        } else {
            self.chapter.last_tick = None;
            self.chapter.seconds_over = 0.0;
        }
        if !self.play.dialogue.waits_for_reader() {
            if sim.exit().is_some_and(|exit| exit.is_door) {
                self.ask_for_next_level();
            }
            self.let_remarks_go_by(seconds);
        }
    }

    fn let_remarks_go_by(&mut self, seconds: f64) {
        let pages = self.hud.remark_pages.max(1);
        let remarks = &mut self.play.dialogue.remarks;
        let Some(line) = remarks.first() else { return };
        let letters = line.text.chars().count() / pages;
        remarks.seconds += seconds;
        if remarks.seconds > REMARK_SECONDS + SECONDS_PER_LETTER * letters as f64 {
            remarks.go_on(pages);
        }
    }

    /// The view passes to a human whose turn has come, behind a curtain if there is fog.
    fn change_hands(&mut self) {
        let sim = self.play.sim();
        let is_human = |team: &TeamId| sim.human_teams().any(|human| human == *team);
        let mover = sim.turn().map(|(_, team)| team).filter(|_| sim.outcome().is_none());
        let candidates = mover.into_iter().chain([self.play.viewer]);
        let viewer = candidates.into_iter().find(is_human).unwrap_or(TeamId::PLAYER);
        // What was said in one player's turn is read before the next one looks.
        if viewer == self.play.viewer || self.play.dialogue.waits_for_reader() {
            return;
        }
        let has_secrets = sim.level().story().has_fog && self.play.is_live();
        self.play.viewer = viewer;
        self.play.revision += 1;
        self.selection = Selection::default();
        if has_secrets {
            self.forget_the_view();
            self.show(Some(Screen::Curtain));
        }
    }

    pub(super) fn look_ahead(&mut self) {
        let point = self.pointer.point(&self.camera).filter(|_| self.screen.is_none());
        self.foresight.update(&self.play, &mut self.selection, point);
    }

    fn aim_camera(&mut self, hud: &Hud, seconds: f64, keys: &HeldKeys) {
        let heading = keys.heading().as_vec2();
        if heading != Vec2::ZERO && self.do_keys_pan() {
            let points = heading.normalize() * PAN_POINTS_PER_SECOND * seconds.min(0.25) as f32;
            self.director.pan(&mut self.camera, points);
        }
        if let Some(cell) = self.play.look_at.take() {
            self.director.look_at(cell);
        }
        let speech = self.play.dialogue.speeches.first();
        let shot = Shot {
            instant: self.play.instant(),
            area: self.area,
            free: hud.free,
            steady_free: hud.steady_free,
            selected: self.selection.first(),
            is_reading: speech.is_some(),
            speaker: speech.and_then(|line| line.speaker.as_ref()?.cell),
            cursor: self.pointer.point(&self.camera).filter(|_| self.device == Device::Gamepad),
            is_dragging: self.pointer.is_dragging() || heading != Vec2::ZERO,
            is_test: self.framing == Framing::Test,
        };
        self.director.update(&mut self.camera, &shot, seconds);
    }

    fn keep_up_with_the_hud(&mut self) {
        let sim = self.play.sim();
        let turn = sim.turn().map(|(round, team)| (round, team, sim.solo_unit()));
        let is_new_turn = std::mem::replace(&mut self.turn, turn) != turn;
        if is_new_turn {
            self.chapter.orders_in_turn = 0;
        }
        self.slips.note_layout(&self.hud, is_new_turn, self.now);
        self.pointer.focus.take_if(|press| self.hud.zone_of(*press).is_none());
        if self.pointer.is_in_game && !matches!(self.pointer.spot, Spot::OnMap(_)) {
            let is_covered = self.covers(self.pointer.mouse);
            self.pointer.spot =
                if is_covered { Spot::None } else { Spot::InWindow(self.pointer.mouse) };
        }
    }

    fn situation(&self) -> Situation<'_> {
        Situation {
            play: &self.play,
            area: self.area,
            screen: self.screen.as_ref(),
            front_end: &self.front_end,
            chapter: &self.chapter,
            selection: &self.selection,
            options: &self.foresight.options,
            device: self.device,
            volume: self.volume,
            is_test: self.framing == Framing::Test,
            is_frozen: self.is_frozen,
            shows_threats: self.foresight.shows_threats,
            is_large: self.director.is_large,
            was_remark_on_top: self.hud.is_remark_on_top,
            screen_page: self.pages.screen,
            unit_page: self.pages.unit,
            team_page: self.pages.team,
        }
    }
}
