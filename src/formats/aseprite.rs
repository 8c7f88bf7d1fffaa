//! The JSON that Aseprite exports beside a sheet, with its frames as a hash or as an array.

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::error::Error;

#[derive(Serialize, Deserialize)]
pub(super) struct Sheet {
    #[serde(deserialize_with = "in_file_order")]
    pub frames: Vec<Frame>,
    pub meta: Meta,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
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
    from: u32,
    to: u32,
    direction: String,
}

impl Tag {
    /// In the order that they play.
    pub fn frames(&self, count: usize) -> Vec<u32> {
        let mut frames =
            Vec::from_iter((self.from..=self.to).take_while(|&it| (it as usize) < count));
        if self.direction.ends_with("reverse") {
            frames.reverse();
        }
        if self.direction.starts_with("pingpong") && frames.len() > 2 {
            frames.extend(Vec::from_iter(frames[1..frames.len() - 1].iter().rev().copied()));
        }
        frames
    }
}

pub(super) fn parse(bytes: Vec<u8>) -> Result<Sheet, Error> {
    let text = super::file::to_text(bytes)?;
    serde_json::from_str(super::file::without_bom(&text))
        .map_err(|error| Error::new(format!("not Aseprite's JSON: {}", Error::from_json(&error))))
}

/// A hash's keys do not sort: "walk 10" comes after "walk 9".
fn in_file_order<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;
    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Frame>, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Vec<Frame>, A::Error> {
            let entries = std::iter::from_fn(|| hash.next_entry::<String, Frame>().transpose());
            entries.map(|entry| Ok(entry?.1)).collect()
        }
    }
    reader.deserialize_any(Frames)
}
