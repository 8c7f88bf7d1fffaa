//! What is remembered from one run to the next, and what is on show in this one.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::actions::Action;
use crate::host::platform::{self, Store};
use crate::view::MapStyle;

const KEY: &str = "preferences.json";
const MAX_RECENT: usize = 8;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub grid: bool,
    pub blend: bool,
    pub shake: bool,
    pub recent: Vec<PathBuf>,
    /// The picker of pictures and sounds opens in its folder.
    pub last_art: Option<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { grid: true, blend: true, shake: true, recent: Vec::new(), last_art: None }
    }
}

impl Preferences {
    pub fn load(store: &Store) -> Self {
        store.load(KEY).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// Losing these is not worth interrupting anyone for.
    pub fn keep(&self, store: &Store) {
        store.keep(KEY, serde_json::to_string(self).ok().as_deref());
    }

    /// A browser has a list of its own games instead.
    pub fn remember(&mut self, path: &Path) {
        if platform::IS_BROWSER {
            return;
        }
        let path = std::path::absolute(path).unwrap_or(path.to_owned());
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }

    pub fn map_style(&self) -> MapStyle {
        MapStyle { blend: self.blend, grid: self.grid }
    }
}

/// The overlays and panels that are open.
#[derive(Default)]
pub(crate) struct Shown {
    pub help: bool,
    pub game_panel: bool,
    pub level_list: bool,
    pub figures: bool,
    pub coordinates: bool,
    pub graph: bool,
    pub hit_boxes: bool,
    pub ocean_tiles: bool,
}

impl Shown {
    /// The flag that an action turns on and off.
    pub fn switch_for(&mut self, action: Action) -> Option<&mut bool> {
        match action {
            Action::Help => Some(&mut self.help),
            Action::GamePanel => Some(&mut self.game_panel),
            Action::LevelList => Some(&mut self.level_list),
            Action::Figures => Some(&mut self.figures),
            Action::Coordinates => Some(&mut self.coordinates),
            Action::Graph => Some(&mut self.graph),
            Action::HitBoxes => Some(&mut self.hit_boxes),
            Action::OceanTiles => Some(&mut self.ocean_tiles),
            _ => None,
        }
    }
}
