//! A game by itself, as its players get it. It keeps their progress, as a replay.

use std::path::Path;

use super::state::{Framing, Player, Request, Screen};
use crate::formats::bundle::Bundle;
use crate::formats::game::Stage;
use crate::formats::{self, Error};
use crate::host::HeldKeys;
use crate::host::platform::{self, Store};
use crate::rules::Rules;
use crate::sim::{Outcome, Sim};
use crate::view::Camera;

const KEEP_EVERY_SECONDS: f64 = 3.0;

type Read = Box<dyn Fn(&Path) -> Result<String, Error>>;

pub(crate) struct Standalone {
    pub player: Player,
    first: Stage,
    /// Those that stand in for every level's own.
    rules: Option<Rules>,
    read: Read,
    store: Store,
    /// It follows from what the game is, not from where it is kept or served.
    key: String,
    /// The ticks and commands of the game that is in the store.
    kept: (u32, usize),
    seconds_to_keep: f64,
    seed: u64,
    state: &'static str,
    /// The round in which a human is being waited for.
    turn: Option<u32>,
}

impl Standalone {
    pub fn open(
        path: &Path,
        rules: Option<Rules>,
        read: Read,
        store: Store,
    ) -> Result<Self, Error> {
        let seed = 1;
        let first = Stage::open(path, rules.as_ref(), &read)?;
        let sim = Sim::new(&first.level, &first.rules, seed);
        let text = formats::level_to_toml(&first.level)
            + &formats::rules_edit::rules_to_toml(&first.rules, "");
        let key = format!("game-{:016x}.replay", crate::sim::text_word(&text));
        let camera = Camera::new(glam::DVec2::ZERO, Camera::USUAL_ZOOM);
        let mut player = Player::new(sim, path.to_owned(), Framing::Alone, camera);
        player.has_saved_game = store.load(&key).is_some();
        Ok(Self {
            player,
            first,
            rules,
            read,
            store,
            key,
            kept: (0, 0),
            seconds_to_keep: 0.0,
            seed,
            state: "",
            turn: None,
        })
    }

    pub fn of(bundle: Bundle, store: Store) -> Result<Self, Error> {
        Self::open(
            Path::new(&bundle.first.clone()),
            None,
            Box::new(move |path| bundle.read(path)),
            store,
        )
    }

    pub fn title(&self) -> &str {
        Some(self.first.level.story().title.as_str())
            .filter(|title| !title.is_empty())
            .unwrap_or("hexisle")
    }

    pub fn update(&mut self, seconds: f64, keys: &HeldKeys) {
        for request in std::mem::take(&mut self.player.requests) {
            self.serve(request);
        }
        self.player.update(seconds, keys);
        self.seconds_to_keep -= seconds;
        let has_changed =
            std::mem::replace(&mut self.state, self.player.state()) != self.player.state();
        if has_changed || self.seconds_to_keep <= 0.0 {
            self.keep();
        }
        if has_changed {
            platform::announce("state", self.state);
        }
        let sim = self.player.play.sim();
        let turn = sim.waiting_for().and(sim.turn()).map(|(round, _)| round);
        if std::mem::replace(&mut self.turn, turn) != turn {
            platform::announce("turn", &turn.map(|round| round.to_string()).unwrap_or_default());
        }
    }

    /// A game that is lost is kept as it was when its level began, and one that is won is forgotten.
    pub fn keep(&mut self) {
        self.seconds_to_keep = KEEP_EVERY_SECONDS;
        let sim = self.player.play.sim();
        let start = self.player.chapter.start.as_deref();
        let worth_keeping = match sim.outcome() {
            _ if sim.ticks() == 0 || self.player.play.playback().is_some() => return,
            Some(Outcome::Defeat) => start,
            Some(Outcome::Victory) if sim.next_level().is_none() => None,
            _ => Some(sim),
        };
        let progress =
            worth_keeping.map_or((0, 0), |sim| (sim.ticks(), sim.recording().commands.len()));
        if std::mem::replace(&mut self.kept, progress) != progress {
            let text = worth_keeping.map(|sim| formats::replay_to_json(sim.recording()));
            // Where nothing can be stored, the game goes on all the same.
            self.store.keep(&self.key, text.as_deref());
        }
    }

    fn serve(&mut self, request: Request) {
        let path = self.first.path.clone();
        let camera = self.player.camera;
        let area = self.player.area;
        let is_finger = self.player.pointer.is_finger;
        match request {
            Request::Open(next) => {
                self.player.enter(Stage::open(&next, self.rules.as_ref(), &self.read));
                return;
            }
            Request::SaveReplay => return,
            Request::Restart => {
                self.seed += 1;
                self.player = Player::new(
                    Sim::new(&self.first.level, &self.first.rules, self.seed),
                    path,
                    Framing::Alone,
                    camera,
                );
                self.player.screen = None;
            }
            Request::Resume => {
                match formats::replay_from_json(&self.store.load(&self.key).unwrap_or_default()) {
                    Ok(recording) => {
                        self.player = Player::watching(recording, path, Framing::Alone, camera);
                        self.player.go_on_from_end();
                    }
                    Err(error) => {
                        self.player.screen =
                            Some(Screen::Broken(format!("The saved game cannot be read: {error}")))
                    }
                }
            }
        }
        self.player.area = area;
        self.player.pointer.is_finger = is_finger;
    }
}
