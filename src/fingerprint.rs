//! A hash that is the same on every platform and in every release, unlike the standard library's.
//! Recorded games depend on it, so nothing here may change.

use crate::hex::Hex;

#[derive(Clone, Copy, Default)]
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    pub fn add(&mut self, words: &[u64]) {
        for word in words {
            let mixed = self.0.rotate_left(23) ^ word;
            self.0 = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
        }
    }
}

pub(crate) fn fingerprint(words: &[u64]) -> u64 {
    let mut hash = Fingerprint::default();
    hash.add(words);
    hash.0
}

pub(crate) fn text_fingerprint(text: &str) -> u64 {
    let mut hash = Fingerprint::default();
    for byte in text.bytes() {
        hash.add(&[byte.into()]);
    }
    hash.0
}

/// Two numbers in one word.
pub(crate) fn packed(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

pub(crate) fn packed_cell(cell: Hex) -> u64 {
    packed(cell.q as u32, cell.r as u32)
}

/// Such fingerprints can be added up, and one taken off again, to keep a checksum over many cells.
pub(crate) fn cell_fingerprint(cell: Hex, word: u64) -> u64 {
    fingerprint(&[packed_cell(cell), word])
}

/// Spreads each bit of a word over all the others, as the end of SplitMix64 does. Without this, two
/// pieces that move apart by the same step can leave a sum of fingerprints as it was.
pub(crate) fn scrambled(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
