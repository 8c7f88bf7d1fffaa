//! The properties that a Tiled project gives to each class.

use std::path::Path;

use serde::Deserialize;

use super::notes::Notes;
use super::properties::Properties;
use crate::formats::{Source, file};

/// How many folders above a map its project is looked for.
const FOLDERS_UP: usize = 3;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Classes {
    property_types: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Class {
    name: String,
    members: Properties,
}

impl Classes {
    /// From the nearest `.tiled-project` file.
    pub fn near(map: &Path, source: Source, notes: &mut Notes) -> Self {
        let folders = (0..=FOLDERS_UP).map(|up| file::beside(map, &("../".repeat(up) + ".")));
        let mut projects = folders.filter_map(|folder| {
            (source.list)(&folder).into_iter().find(|path| file::extension(path) == "tiled-project")
        });
        let Some(path) = projects.next() else { return Self::default() };
        let classes =
            (source.read)(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        classes.unwrap_or_else(|| {
            notes.add("projects whose classes cannot be read", file::name_of(&path));
            Self::default()
        })
    }

    fn named(&self, name: &str) -> Option<&Class> {
        self.property_types.iter().find(|class| !name.is_empty() && class.name == name)
    }

    pub fn count_members(&self, class: &str) -> usize {
        self.named(class).map_or(0, |class| class.members.0.len())
    }

    /// Adds the class's defaults at the end, where they count only if nothing before has their name.
    pub fn hand_down(&self, class: &str, properties: &mut Properties) {
        if let Some(class) = self.named(class) {
            properties.inherit(&class.members);
        }
    }
}
