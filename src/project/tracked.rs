//! One file, as it was when it was last read or written.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::formats::Error;
use crate::host::platform::{self, Stamp};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum OnDisk {
    #[default]
    Same,
    /// By another program.
    Changed,
    Gone,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tracked {
    pub path: Option<PathBuf>,
    /// `None` if there was no such file.
    pub(super) stamp: Option<Stamp>,
    /// As of the last look.
    #[serde(skip)]
    pub on_disk: OnDisk,
    /// Why the file cannot be read as it is now.
    #[serde(skip)]
    pub fault: Option<Error>,
}

impl Tracked {
    pub(super) fn at(path: Option<&Path>) -> Self {
        Self {
            path: path.map(Path::to_owned),
            stamp: path.and_then(platform::stamp),
            ..Self::default()
        }
    }

    pub(super) fn look(&mut self) -> OnDisk {
        self.on_disk = match self.path.as_deref().and_then(platform::stamp) {
            stamp if stamp == self.stamp => OnDisk::Same,
            None => OnDisk::Gone,
            Some(_) => OnDisk::Changed,
        };
        self.on_disk
    }

    /// Whether saving over it would lose something that did not come from this window.
    pub(super) fn holds_other_work(&mut self) -> bool {
        self.look() == OnDisk::Changed
            || (self.fault.is_some() && self.stamp.is_some() && self.on_disk == OnDisk::Same)
    }
}
