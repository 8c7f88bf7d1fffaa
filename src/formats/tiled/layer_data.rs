//! Decodes a layer's tile ids, never holding more than the layer says it has.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::model::{Data, Layer};
use crate::level::{MAX_CELLS, TOO_MANY_CELLS};

/// The number of cells in a rectangle, if that is within the limit.
pub(super) fn area(width: u64, height: u64) -> Result<usize, String> {
    let area = width.checked_mul(height).filter(|&area| area <= MAX_CELLS as u64);
    area.map(|area| area as usize).ok_or_else(|| format!("{width}×{height} is {TOO_MANY_CELLS}"))
}

pub(super) fn decode(layer: &Layer, data: Data, expected: usize) -> Result<Vec<u32>, String> {
    let gids = match (data, layer.encoding.trim().to_lowercase().as_str()) {
        (Data::Gids(gids), _) => gids,
        (Data::Text(text), "csv" | "") => from_csv(&text, expected)?,
        (Data::Text(text), "base64") => from_base64(&text, &layer.compression, expected)?,
        (_, other) => return Err(format!("unknown encoding {other:?}")),
    };
    match gids.len() {
        count if count < expected => {
            Err(format!("too few cells: {count} where its size needs {expected}"))
        }
        count if count > expected => {
            Err(format!("its data runs past its size of {expected} cells"))
        }
        _ => Ok(gids),
    }
}

fn from_csv(text: &str, expected: usize) -> Result<Vec<u32>, String> {
    let text = text.trim().trim_end_matches(',');
    let fields = text.split_terminator(',').map(str::trim).take(expected + 1).enumerate();
    let gid = |(index, field): (usize, &str)| {
        field
            .parse()
            .map_err(|_| format!("cell {} is \"{field:.20}\", which is not a tile id", index + 1))
    };
    fields.map(gid).collect()
}

fn from_base64(text: &str, compression: &str, expected: usize) -> Result<Vec<u32>, String> {
    let digits: String = text.split_whitespace().collect();
    let packed =
        BASE64_STANDARD.decode(digits).map_err(|cause| format!("not valid base64: {cause}"))?;
    let broken =
        |cause: &dyn std::fmt::Display| format!("its {compression} data is damaged: {cause}");
    let packed = &packed[..];
    let stream: Box<dyn Read> = match compression.trim().to_lowercase().as_str() {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| broken(&cause))?,
        ),
        other => return Err(format!("unknown compression {other:?}")),
    };
    let mut bytes = Vec::new();
    // One id too many is enough to show that it inflates past the layer's size.
    stream
        .take(4 * (expected as u64 + 1))
        .read_to_end(&mut bytes)
        .map_err(|cause| broken(&cause))?;
    match bytes.as_chunks() {
        (ids, []) => Ok(ids.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err("its data ends in the middle of a tile id".to_owned()),
    }
}
