//! The JSON that Aseprite exports beside a sheet, with its frames as a hash or as an array.

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::error::Error;
use super::file;

const MAX_TAGS: usize = 256;

#[derive(Serialize, Deserialize)]
pub(super) struct Sheet {
    #[serde(deserialize_with = "in_file_order")]
    pub frames: Vec<Frame>,
    pub meta: Meta,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    /// As in "hero 12.aseprite", with the frame's number.
    #[serde(default, skip_serializing)]
    filename: String,
    pub frame: Rect,
    /// Where a trimmed frame goes in the whole one.
    pub sprite_source_size: Option<Rect>,
    pub source_size: Option<Rect>,
    pub duration: Option<u32>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Rect {
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta {
    pub image: String,
    pub frame_tags: Vec<Tag>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tag {
    pub name: String,
    /// Places in the list of frames, once the sheet has been parsed. With `to` below `from` it has none.
    from: i64,
    to: i64,
    direction: String,
}

impl Tag {
    /// In the order that they play.
    pub fn frames(&self, count: usize) -> Vec<u32> {
        let last = self.to.min(count as i64 - 1);
        let mut frames: Vec<u32> = (self.from.max(0)..=last).map(|place| place as u32).collect();
        if self.direction.ends_with("reverse") {
            frames.reverse();
        }
        if self.direction.starts_with("pingpong") && frames.len() > 2 {
            let mut way_back = frames[1..frames.len() - 1].to_vec();
            way_back.reverse();
            frames.extend(way_back);
        }
        frames
    }
}

pub(super) fn parse(bytes: Vec<u8>) -> Result<Sheet, Error> {
    let text = file::to_text(bytes)?;
    let mut sheet: Sheet = serde_json::from_str(file::without_bom(&text)).map_err(|error| {
        Error::new(format!("not Aseprite's JSON: {}", Error::from_json(&error)))
    })?;
    sheet.meta.frame_tags.truncate(MAX_TAGS);
    if let Some(numbers) = numbers_that_tags_count_by(&sheet) {
        for tag in &mut sheet.meta.frame_tags {
            tag.from = numbers.partition_point(|&number| number < tag.from) as i64;
            tag.to = numbers.partition_point(|&number| number <= tag.to) as i64 - 1;
        }
    }
    Ok(sheet)
}

/// Ignore Empty leaves frames out of the list. Some versions of Aseprite then renumber the tags, and
/// others go on counting the missing frames. For the latter, this gives the number of each frame.
fn numbers_that_tags_count_by(sheet: &Sheet) -> Option<Vec<i64>> {
    let mut numbers = Vec::new();
    for frame in &sheet.frames {
        numbers.push(number_in(&frame.filename)?);
    }
    if !numbers.is_sorted_by(|earlier, later| earlier < later) {
        return None;
    }
    let tags = &sheet.meta.frame_tags;
    let last_place = numbers.len() as i64 - 1;
    let last_tagged = tags.iter().map(|tag| tag.to).max()?;
    let has_gaps = numbers.last()? - numbers.first()? > last_place;
    let looks_renumbered = last_tagged == last_place || tags.iter().any(|tag| tag.to < tag.from);
    (last_tagged > last_place || (has_gaps && !looks_renumbered)).then_some(numbers)
}

/// The digits that a name ends with, before its extension.
fn number_in(filename: &str) -> Option<i64> {
    let stem = filename.rsplit_once('.').map_or(filename, |(stem, _)| stem);
    let before_digits = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem[before_digits.len()..].parse().ok()
}

/// A hash's keys do not sort: "walk 10" comes after "walk 9".
fn in_file_order<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Frame>, D::Error> {
    reader.deserialize_any(FramesVisitor)
}

struct FramesVisitor;

impl<'de> Visitor<'de> for FramesVisitor {
    type Value = Vec<Frame>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Frame>, A::Error> {
        let mut frames = Vec::new();
        while let Some(frame) = list.next_element()? {
            frames.push(frame);
        }
        Ok(frames)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Vec<Frame>, A::Error> {
        let mut frames = Vec::new();
        while let Some((filename, frame)) = hash.next_entry::<String, Frame>()? {
            frames.push(Frame { filename, ..frame });
        }
        Ok(frames)
    }
}
