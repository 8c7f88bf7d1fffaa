//! What only an old edition does, kept so that its replays hold. Nothing here may change.
//! `edition.rs` says what was wrong with each.

pub(super) mod first;
mod second_counting;
pub(super) mod second_fog;
pub(super) mod second_hash;
pub(super) mod second_tactics;

pub(super) use second_counting::{counts_in_old_way, old_first_failure, old_value};
