//! A designer's own pictures and sounds, once they are read: what there is, and where it goes.
//!
//! It touches no file, window or sound device. `formats` fills a [`Library`], and `view`, `host` and
//! the picture export draw or play from it.

mod bitmap;
mod clip;
mod compose;
mod library;
mod mentions;
mod mixer;
mod reel;
mod slicing;
mod synth;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use bitmap::Bitmap;
pub(crate) use clip::{Clip, Samples};
pub(crate) use compose::{Canvas, Collage, Placed};
pub(crate) use library::{Home, Library, TileArt};
pub(crate) use mentions::{Medium, visit_level, visit_rules};
pub(crate) use mixer::Mixer;
pub(crate) use reel::{Act, Frame, Reel};
pub(crate) use slicing::{Slicing, looks_pointy};
pub(crate) use synth::Tune;
