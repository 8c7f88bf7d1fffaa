//! A designer's own picture and sounds for a kind.

use std::collections::BTreeMap;

use crate::schema::{key, table};

table! {
    /// A picture, a grid of frames or Aseprite's JSON. A file may give just its name.
    OwnSprite {
        /// A picture, or Aseprite's JSON.
        file: String = String::new(), key("file").always_written().shorthand();
        /// The part `[x, y, width, height]` of a sheet.
        rect: Option<[u32; 4]> = None, key("rect");
        /// `[width, height]`. It cuts the picture into a grid of frames, which count from 0 in reading
        /// order.
        frame_size: Option<[u32; 2]> = None, key("frame_size");
        /// Each animation's frames, as in `{ idle = [0], walk = [1, 2] }`.
        tags: BTreeMap<String, Vec<u32>> = BTreeMap::new(), key("tags");
        /// Frames a second. With none, a grid has 8, and Aseprite's frames have their own times.
        fps: Option<f64> = None, key("fps").range(0.1, 240.0);
        /// Its longer side, in cell radii.
        size: Option<f64> = None, key("size").range(0.01, 16.0);
        /// Whether it turns with its unit. Otherwise it is mirrored to face left.
        turns: bool = false, key("turns");
    }
}

impl OwnSprite {
    pub fn of(file: &str) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }
}

table! {
    /// Each is a sound file or a built-in name, and empty for the usual one.
    Sounds {
        /// Played when it loses health.
        hurt: String = String::new(), key("hurt");
        /// Played when it falls.
        die: String = String::new(), key("die");
        /// Played when it notices a foe.
        alert: String = String::new(), key("alert");
    }
}
