//! Gathers the pictures, sounds and font of a game, under names that tell nothing of their origin.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::formats::{self, Error, Source, file};
use crate::media::Medium;

pub(super) struct Packer {
    source: Source,
    /// Each file that has been packed, with its new name.
    pub names: BTreeMap<PathBuf, String>,
    /// By their new names.
    pub contents: BTreeMap<String, Vec<u8>>,
    pub fault: Option<Error>,
}

impl Packer {
    pub fn new(source: Source) -> Self {
        Self { source, names: BTreeMap::new(), contents: BTreeMap::new(), fault: None }
    }

    /// Returns its new name, whose ending tells the page what it is.
    pub fn add(&mut self, medium: Medium, path: &Path) -> String {
        let path = self.source.find(path);
        if let Some(name) = self.names.get(&path) {
            return name.clone();
        }
        let source = self.source;
        let (ending, bytes) = match medium {
            Medium::Sprite if file::extension(&path) == "json" => {
                let mut add_sheet = |sheet: &Path| self.add(Medium::Picture, sheet);
                ("json", formats::repacked_sprite(&path, source, &mut add_sheet))
            }

            Medium::Sound => ("sound", (source.read)(&path)),
            Medium::Font => ("font", (source.read)(&path)),
            Medium::Sprite | Medium::Picture | Medium::Icon => ("picture", (source.read)(&path)),
        };
        let name = format!("{}.{ending}", self.names.len() + 1);
        match bytes {
            Ok(bytes) => {
                self.contents.insert(name.clone(), bytes);
            }
            Err(error) => self.fault = Some(error),
        }
        self.names.insert(path, name.clone());
        name
    }
}
