//! Moves a game on screen along by a frame: its time, its levels, its camera and its previews.

use glam::{DVec2, Vec2};

use super::hand::{Hand, steered};
use super::hud::{self, Situation};
use super::intent::{Intent, Options, Preview};
use super::play::Play;
use super::state::{Chapter, Framing, Gaze, Outlook, Player, Request, Screen, Speech};
use crate::formats::game::Stage;
use crate::formats::{Error, file};
use crate::host::{Code, HeldKeys};
use crate::level::Level;
use crate::sim::{Command, Outcome, Team};
use crate::view::{Camera, Effects, Rect};

const PAN_POINTS_PER_SECOND: f32 = 700.0;
/// A free view that cannot show the whole level at this zoom shows the player's units instead.
const LEAST_FITTED_ZOOM: f64 = 16.0;
/// More lines than this waiting to be read can come only from triggers that have run away.
const MAX_LINES: usize = 50;

impl Player {
    pub fn update(&mut self, seconds: f64, keys: &HeldKeys) {
        self.camera.suit(self.play.sim().level());
        match self.screen {
            Some(Screen::Resuming) => self.resume(),
            None if !self.is_frozen => self.run(seconds, keys),
            _ => self.play.stand_still(),
        }
        self.change_hands();
        self.hand.keep_up(self.play.sim(), self.play.viewer);
        self.aim_camera(seconds, keys);
        self.look_ahead();
        self.hud = hud::lay_out(&self.situation());
        if self.pointer.at.is_some_and(|at| self.hud.covers(at)) && !self.pointer.is_finger {
            self.pointer.at = None;
        }
    }

    /// How the game is going, as an exported page tells whoever embeds it.
    pub fn state(&self) -> &'static str {
        match (&self.screen, self.play.sim().outcome()) {
            (Some(Screen::Title), _) => "title",
            (Some(Screen::Resuming), _) => "loading",
            (Some(Screen::Broken(_)), _) => "error",
            (_, Some(Outcome::Victory)) => "victory",
            (_, Some(Outcome::Defeat)) => "defeat",
            (Some(Screen::Paused), _) => "paused",
            (Some(Screen::Curtain) | None, None) => "playing",
        }
    }

    /// Goes on to the level that a `Request::Open` asked for, or ends the game with the reason why not.
    pub fn enter(&mut self, stage: Result<Stage, Error>) {
        match stage {
            Ok(Stage { path, level, rules, .. }) => {
                let name = self.play.sim().next_level().unwrap_or_default().to_owned();
                let _ = self.play.apply(Command::Enter { name, level: Box::new(level), rules });
                self.begin_chapter(path);
                self.screen = (self.framing == Framing::Alone).then_some(Screen::Title);
            }
            Err(error) => self.screen = Some(Screen::Broken(error.to_string())),
        }
    }

    /// The level that it is on. The first is the owner's to start, since it may have been edited.
    pub fn restart(&mut self) {
        let Some(start) = self.chapter.start.take().filter(|_| self.play.playback().is_none())
        else {
            self.requests.push(Request::Restart);
            return;
        };
        self.play = Play::live(*start);
        self.screen = None;
        self.begin_chapter(self.chapter.path.clone());
    }

    /// Plays a replay through to its end, unseen, and hands the game over there.
    pub fn go_on_from_end(&mut self) {
        self.screen = self.play.playback().map(|_| Screen::Resuming);
    }

    fn begin_chapter(&mut self, path: std::path::PathBuf) {
        let sim = self.play.sim();
        self.chapter = Chapter::new(path, Some(Box::new(sim.clone())), sim.ticks());
        self.play.effects = Effects::default();
        self.play.viewer = Team::PLAYER;
        self.steering = glam::IVec2::ZERO;
        self.hand = Hand::default();
        self.outlook = Outlook::default();
        self.speech = Speech::default();
        self.gaze = Gaze { is_lost: true, ..Gaze::default() };
    }

    /// A replay enters its levels by itself.
    fn follow_replay(&mut self, commands_before: usize) {
        let given = self.play.sim().recording().commands.clone();
        for (_, command) in given.iter().skip(commands_before) {
            if let Command::Enter { name, .. } = command {
                self.begin_chapter(file::beside(&self.chapter.path, name));
            }
        }
    }

    fn resume(&mut self) {
        let commands = self.play.sim().recording().commands.clone();
        let is_in_same_level = |play: &Play| {
            let mut new = play.sim().recording().commands.iter().skip(commands.len());
            !new.any(|(_, command)| matches!(command, Command::Enter { .. }))
        };
        self.play
            .rush(|play| play.playback().is_some_and(|it| !it.is_over()) && is_in_same_level(play));
        self.follow_replay(commands.len());
        let Some(playback) = self.play.playback().filter(|playback| playback.is_over()) else {
            return;
        };
        self.screen = Some(match playback.divergence() {
            Some(_) => {
                Screen::Broken("The saved game was made with another version of this game.".into())
            }
            None => Screen::Paused,
        });
        self.play.take_over();
        self.play.effects = Effects::default();
        self.gaze.is_lost = true;
        self.steering = glam::IVec2::MAX;
        self.play.said.clear();
        self.play.cues.clear();
    }

    fn run(&mut self, seconds: f64, keys: &HeldKeys) {
        self.steer(keys);
        let commands = self.play.sim().recording().commands.len();
        let mover = self.play.sim().turn();
        let is_computers = move |play: &Play| {
            let sim = play.sim();
            let is_live = play.playback().is_none();
            is_live
                && sim.outcome().is_none()
                && sim
                    .turn()
                    .is_some_and(|(_, team)| !sim.team(team).is_human || sim.is_delegated())
        };
        // What nobody can see takes no time, which also keeps its length a secret.
        let is_unseen =
            |play: &Play| !play.sight().units().any(|it| it.is_active()) && !play.sim().has_shots();
        let is_skipping = self.is_skipping;
        self.play.rush(|play| {
            is_computers(play) && (is_skipping || is_unseen(play)) && play.sim().turn() == mover
        });
        self.is_skipping &= is_computers(&self.play);
        let hurry = if mover.is_some() && keys.has(Code::Space) {
            5
        } else {
            1 + u32::from(is_computers(&self.play))
        };
        if self.play.sim().turn() == mover {
            self.play.advance(seconds, hurry);
        }
        if self.play.playback().is_some() {
            self.follow_replay(commands);
        }
        self.chapter.seconds += seconds;
        if self.play.sim().outcome().is_some() {
            self.chapter.last_tick.get_or_insert(self.play.sim().ticks());
            self.chapter.seconds_over += seconds;
        }
        let room = MAX_LINES - self.speech.lines.len();
        self.speech.lines.extend(self.play.said.drain(..).take(room));
        self.speech.seconds += if self.speech.lines.is_empty() { 0.0 } else { seconds };
        if self
            .speech
            .lines
            .front()
            .is_some_and(|line| self.speech.seconds > 3.0 + 0.07 * line.chars().count() as f64)
        {
            self.skip_line();
        }
    }

    pub(super) fn skip_line(&mut self) {
        self.speech.lines.pop_front();
        self.speech.seconds = 0.0;
    }

    /// The view passes to a human whose turn has come, behind a curtain if there is fog.
    fn change_hands(&mut self) {
        let sim = self.play.sim();
        let mover = sim
            .turn()
            .map(|(_, team)| team)
            .filter(|&team| sim.team(team).is_human && sim.outcome().is_none());
        let viewer = mover.unwrap_or(if sim.human_teams().any(|it| it == self.play.viewer) {
            self.play.viewer
        } else {
            Team::PLAYER
        });
        let has_secrets = sim.level().story().has_fog && self.play.playback().is_none();
        if std::mem::replace(&mut self.play.viewer, viewer) != viewer {
            self.hand = Hand::default();
            self.outlook = Outlook::default();
            if has_secrets {
                self.play.effects = Effects::default();
                self.speech = Speech::default();
                self.gaze.is_lost = true;
                self.screen = Some(Screen::Curtain);
            }
        }
    }

    fn aim_camera(&mut self, seconds: f64, keys: &HeldKeys) {
        let sight = self.play.sight();
        let between = self.play.between_ticks();
        let position = |id| sight.unit(id).map(|unit| unit.pose(between).position);
        let followed = steered(sight.sim).and_then(position);
        if std::mem::take(&mut self.gaze.is_lost) {
            let own = sight.sim.members(sight.team).next().and_then(position);
            let fitted = fitted(self.camera, sight.sim.level(), self.area);
            match followed
                .or(own.filter(|_| fitted.zoom() < LEAST_FITTED_ZOOM + 0.01 || sight.fog.is_some()))
            {
                None => self.camera = fitted,
                Some(unit) => {
                    let usual = (f64::from(self.area.size.min_element()) / 16.0)
                        .clamp(20.0, Camera::USUAL_ZOOM);
                    // A play-test keeps some of the zoom that the level was being edited at.
                    let most = if self.framing == Framing::Test { 2.0 * usual } else { usual };
                    self.camera.pinch(
                        self.camera.zoom().clamp(usual, most) / self.camera.zoom(),
                        self.area.center(),
                    );
                    self.camera.center = unit - aside_of(&self.camera, self.area);
                }
            }
        }
        let aside = aside_of(&self.camera, self.area);
        self.camera.glide(seconds);
        let heading = keys.heading().as_vec2();
        if let Some(position) = followed {
            self.camera.follow(position + self.gaze.offset - aside, seconds);
            return;
        } else if heading != Vec2::ZERO && self.screen.is_none() {
            self.gaze.target = None;
            self.camera.pan(heading.normalize() * PAN_POINTS_PER_SECOND * seconds.min(0.25) as f32);
        }
        let inner = self.area.shrunk(self.area.size.min_element() * 0.18);
        let actor = sight.units().find(|unit| sight.sim.turn().is_some() && unit.is_active());
        let strayed = actor
            .map(|unit| unit.pose(between).position)
            .filter(|&at| !inner.contains(self.camera.to_screen(at)));
        self.gaze.target = strayed.or(self.gaze.target).filter(|&at| {
            !inner.shrunk(inner.size.min_element() * 0.3).contains(self.camera.to_screen(at))
        });
        if let Some(target) = self.gaze.target {
            self.camera.follow(target - aside, seconds / 2.0);
        }
    }

    /// Works things out again only when something that they depend on has changed.
    pub(super) fn look_ahead(&mut self) {
        let sight = self.play.sight();
        let outlook = &mut self.outlook;
        let sim = sight.sim;
        let commands = sight.sim.recording().commands.len();
        let is_waiting = sim.waiting_for() == Some(sight.team) && self.play.playback().is_none();
        let wanted = is_waiting.then_some((
            (sim.ticks(), commands),
            self.hand.selected.first().copied(),
            self.hand.slot,
        ));
        if std::mem::replace(&mut outlook.options_for, wanted) != wanted {
            outlook.options =
                if is_waiting { Options::of(sight, &self.hand) } else { Options::default() };
            outlook.preview = None;
        }
        let may_act = self.screen.is_none()
            && self.play.playback().is_none()
            && sim.outcome() != Some(Outcome::Defeat);
        let point = self
            .pointer
            .at
            .filter(|_| may_act && (is_waiting || sim.turn().is_none()))
            .map(|at| self.camera.to_world(at));
        let intent = point.and_then(|it| {
            Intent::at(it, sight, self.play.between_ticks(), &self.hand, &outlook.options)
        });
        if let Some(Intent::Go(cell)) = intent {
            self.hand.stance = Some(cell);
        }
        // In real time a route is looked at again as its unit reaches each cell, and twice a second.
        let walker =
            self.hand.selected.first().and_then(|&id| sim.unit(id)).map(|unit| unit.places[1].cell);
        let moment = (
            walker.map_or(0, |it| (it.q + 7 * it.r) as u32).wrapping_add(sim.ticks() / 30 * 1000),
            commands,
        );
        let is_current =
            |preview: &Preview| Some(&preview.intent) == intent.as_ref() && preview.way.is_some();
        if outlook.preview_for.replace(moment) != Some(moment)
            || !outlook.preview.as_ref().is_some_and(is_current)
        {
            let preview =
                intent.map(|intent| Preview::of(intent, sim, &self.hand, &outlook.options));
            // An old answer stays on show while a long search is done again.
            let keeps_old = |new: &Preview| {
                new.way.is_none()
                    && outlook
                        .preview
                        .as_ref()
                        .is_some_and(|old| old.intent == new.intent && old.way.is_some())
            };
            if preview.as_ref().is_some_and(keeps_old) {
                outlook.preview_for = None;
            } else {
                outlook.preview = preview;
            }
        }
    }

    fn situation(&self) -> Situation<'_> {
        let sim = self.play.sim();
        Situation {
            play: &self.play,
            area: self.area,
            cover: self.screen.as_ref().map(|screen| match screen {
                Screen::Title => hud::Cover::Title { can_resume: self.has_saved_game },
                Screen::Paused => hud::Cover::Paused,
                Screen::Curtain => hud::Cover::Curtain,
                Screen::Resuming => hud::Cover::Resuming,
                Screen::Broken(message) => hud::Cover::Broken(message),
            }),
            hand: &self.hand,
            line: self.speech.lines.front().map(String::as_str),
            is_test: self.framing == Framing::Test,
            is_first_level: self.is_on_first_level(),
            is_finger: self.pointer.is_finger,
            is_frozen: self.is_frozen,
            volume: self.volume,
            shows_threats: self.outlook.shows_threats,
            seconds: self.chapter.seconds,
            seconds_over: self.chapter.seconds_over,
            ticks_played: self
                .chapter
                .last_tick
                .unwrap_or(sim.ticks())
                .saturating_sub(self.chapter.first_tick),
        }
    }
}

/// The whole level between the parts of the HUD, or its middle if that would be too small to play.
fn fitted(mut camera: Camera, level: &Level, area: Rect) -> Camera {
    camera.fit(level, (area.corner + Vec2::new(8.0, 70.0), area.end() - Vec2::new(8.0, 76.0)));
    camera.pinch((LEAST_FITTED_ZOOM / camera.zoom()).max(1.0), area.center());
    camera
}

/// From the middle of the window to that of the map, since a panel may cover one side.
fn aside_of(camera: &Camera, area: Rect) -> DVec2 {
    camera.unturned(DVec2::X) * (f64::from(area.center().x) - camera.size.x / 2.0) / camera.zoom()
}
