use std::path::PathBuf;
use std::sync::OnceLock;

/// A sound file that has been found to be one.
#[derive(Debug, Default)]
pub(crate) struct Clip {
    /// A browser decodes the file itself, and knows it by this.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Filled in by another thread, since music takes a while.
    pub samples: OnceLock<Samples>,
}

#[derive(Debug, Default)]
pub(crate) struct Samples {
    pub per_second: u32,
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
}
