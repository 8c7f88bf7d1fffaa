//! Gathers the pictures and sounds of a game into its bundle, under names that tell nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::formats::{self, Error, Source, file};
use crate::media::Medium;

pub(super) struct Packer {
    source: Source,
    /// Each file that has been packed, with its new name.
    pub names: BTreeMap<PathBuf, String>,
    /// By their new names, in base 64.
    pub contents: BTreeMap<String, String>,
    pub fault: Option<Error>,
}

impl Packer {
    pub fn new(source: Source) -> Self {
        Self { source, names: BTreeMap::new(), contents: BTreeMap::new(), fault: None }
    }

    /// Returns its new name, whose ending says what it is.
    pub fn add(&mut self, medium: Medium, path: &Path) -> String {
        let path = self.source.find(path);
        if let Some(name) = self.names.get(&path) {
            return name.clone();
        }
        let (ending, bytes) = match medium {
            Medium::Sprite if file::extension(&path) == "json" => {
                let source = self.source;
                (
                    "json",
                    formats::repacked_sprite(&path, source, &mut |sheet| {
                        self.add(Medium::Picture, sheet)
                    }),
                )
            }
            Medium::Sound => ("sound", (self.source.read)(&path)),
            _ => ("picture", (self.source.read)(&path)),
        };
        let name = format!("{}.{ending}", self.names.len() + 1);
        match bytes {
            Ok(bytes) => {
                self.contents.insert(name.clone(), BASE64_STANDARD.encode(bytes));
            }
            Err(error) => self.fault = Some(error),
        }
        self.names.entry(path).or_insert(name).clone()
    }
}
