//! Finds a game's save in the store, and writes it without ever overwriting a newer one.

use super::saved_game::{FORMAT, Header, Identity, SavedGame};
use crate::formats;
use crate::host::platform::Store;
use crate::sim::Recording;

const UNREADABLE: &str = "Your saved game cannot be read. A new game will put it aside.";
const FROM_THE_FUTURE: &str =
    "Your saved game is from a newer version of this game. A new game will put it aside.";
const OVERTAKEN: &str = "Another window has saved this game since, so this one is not saving.";
const CANNOT_STORE: &str = "Your progress cannot be saved here, so it will be lost when you leave.";

pub(super) struct Progress {
    store: Store,
    identity: Identity,
    key: String,
    /// As this window last read or wrote it.
    pub saved: SavedGame,
    /// Whether the store holds a save of this game that cannot be used.
    pub is_unreadable: bool,
    /// Why there is nothing to continue, or nothing is being kept.
    pub warning: Option<&'static str>,
}

impl Progress {
    pub fn new(store: Store, identity: Identity) -> Self {
        let mut progress = Self {
            store,
            key: identity.key(),
            identity,
            saved: SavedGame::default(),
            is_unreadable: false,
            warning: None,
        };
        progress.read();
        progress
    }

    /// Takes in whatever the store holds now.
    pub fn read(&mut self) {
        let mut best = 0;
        for key in self.store.keys().into_iter().filter(|key| is_save(key)) {
            let likeness = self.header_of(&key).game.likeness(&self.identity);
            if likeness > best {
                best = likeness;
                self.key = key;
            }
        }
        self.saved = SavedGame { serial: self.header_of(&self.key).serial, ..SavedGame::default() };
        self.warning = None;
        if let Some(text) = self.store.load(&self.key) {
            match serde_json::from_str::<SavedGame>(&text) {
                Ok(saved) if saved.format == FORMAT => self.saved = saved,
                Ok(saved) if saved.format > FORMAT => self.warning = Some(FROM_THE_FUTURE),
                _ => self.warning = Some(UNREADABLE),
            }
        }
        self.is_unreadable = self.warning.is_some();
    }

    fn header_of(&self, key: &str) -> Header {
        let text = self.store.load(key).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    /// Before format 3, a save was one replay of the whole game. It counts until there is a newer save.
    pub fn replay_of_format_2(&self) -> Option<Recording> {
        if self.store.load(&self.key).is_some() {
            return None;
        }
        let mut best: Option<((u8, u32), Recording)> = None;
        for key in self.store.keys() {
            if !(key.starts_with("game-") && key.ends_with(".replay")) {
                continue;
            }
            let text = self.store.load(&key).unwrap_or_default();
            let Ok(recording) = formats::replay_of_any_length(&text) else { continue };
            let start = &recording.start;
            let likeness = self.identity.likeness_to_replay(&start.level, &start.rules);
            let rank = (likeness, recording.ticks());
            if likeness > 0 && best.as_ref().is_none_or(|(best_rank, _)| rank > *best_rank) {
                best = Some((rank, recording));
            }
        }
        best.map(|(_, recording)| recording)
    }

    /// Stores `saved`, unless another window has saved since this one last did.
    pub fn write(&mut self) {
        if self.header_of(&self.key).serial != self.saved.serial {
            self.warning = Some(OVERTAKEN);
            return;
        }
        if self.is_unreadable {
            let old = self.store.load(&self.key);
            self.is_unreadable = !self.store.keep(&format!("{}.old", self.key), old.as_deref());
        }
        let saved = SavedGame {
            format: FORMAT,
            game: self.identity.clone(),
            serial: self.saved.serial + 1,
            ..self.saved.clone()
        };
        // A store that is nearly full may still have room for a save with no replay.
        let without_replay = SavedGame { replay: None, ..saved.clone() };
        if !self.is_unreadable && (self.keep(&saved) || self.keep(&without_replay)) {
            self.saved = saved;
            self.warning = None;
        } else if self.store.is_real() {
            self.warning = Some(CANNOT_STORE);
        }
    }

    fn keep(&self, saved: &SavedGame) -> bool {
        serde_json::to_string(saved).is_ok_and(|text| self.store.keep(&self.key, Some(&text)))
    }
}

fn is_save(key: &str) -> bool {
    key.starts_with("save-") && key.ends_with(".json")
}
