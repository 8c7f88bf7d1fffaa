//! A ZIP archive of one file, as PKWARE's APPNOTE.TXT lays it out in 4.3.

use std::io::Read;

use flate2::{Compression, CrcReader, read::DeflateEncoder};

pub(super) fn of_one_file(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(CrcReader::new(bytes), Compression::default());
    let mut packed = Vec::new();
    // Reading from memory into memory cannot fail.
    let _ = encoder.read_to_end(&mut packed);
    let short = |values: &[u16]| values.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>();
    let long = |values: &[u32]| values.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>();
    let version = 20;
    let deflate = 8;
    let first_of_1980 = 0x21;
    let description = [
        short(&[version, 0, deflate, 0, first_of_1980]),
        long(&[encoder.get_ref().crc().sum(), packed.len() as u32, bytes.len() as u32]),
        short(&[name.len() as u16, 0]),
    ]
    .concat();
    let entry = [b"PK\x03\x04", &description[..], name.as_bytes(), &packed].concat();
    let directory =
        [b"PK\x01\x02", &short(&[version])[..], &description, &[0; 14], name.as_bytes()].concat();
    let end = [
        &b"PK\x05\x06"[..],
        &short(&[0, 0, 1, 1]),
        &long(&[directory.len() as u32, entry.len() as u32]),
        &[0; 2],
    ]
    .concat();
    [entry, directory, end].concat()
}
