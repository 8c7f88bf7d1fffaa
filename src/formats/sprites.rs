//! Cuts a sprite's file into frames.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::decode::MAX_FRAMES;
use super::error::Error;
use super::shelf::{Shelf, Source};
use super::{aseprite, file};
use crate::media::{Bitmap, Frame, Reel};
use crate::rules::OwnSprite;
use crate::trigger::names;

const USUAL_FPS: f64 = 8.0;

type Tags = Vec<(String, Vec<u32>)>;

pub(super) fn reel(shelf: &mut Shelf, sprite: &OwnSprite, path: &Path) -> Result<Reel, Error> {
    let (mut frames, mut tags) = match file::extension(path).as_str() {
        "json" => from_aseprite(shelf, path)?,
        _ => from_grid(shelf, sprite, path)?,
    };
    if let Some(fps) = sprite.fps {
        for frame in &mut frames {
            frame.ms = (1e3 / fps) as u32;
        }
    }
    if !sprite.tags.is_empty() {
        tags = sprite.tags.clone().into_iter().collect();
    }
    let frame = |&index: &u32| {
        let cause = || format!("a tag names frame {index}, but there are {}, from 0", frames.len());
        frames.get(index as usize).cloned().ok_or_else(|| Error::new(cause()).in_file(path))
    };
    let animation = |(tag, indices): &(String, Vec<u32>)| {
        Ok((
            names::key(tag).replace([' ', '-'], "_"),
            indices.iter().map(frame).collect::<Result<_, _>>()?,
        ))
    };
    let animations = tags.iter().filter(|tag| !tag.1.is_empty()).map(animation);
    Ok(Reel { animations: animations.collect::<Result<_, Error>>()? })
}

/// The picture that goes with Aseprite's JSON. Old versions name it by its whole path.
fn sheet_of(source: Source, json: &Path, named: &str) -> PathBuf {
    let own = file::beside(json, named);
    let beside = file::beside(json, &file::name_of(&own));
    let found = [own, beside]
        .into_iter()
        .find(|path| !named.is_empty() && (source.version)(&source.find(path)).is_some());
    found.unwrap_or_else(|| json.with_extension("png"))
}

/// Aseprite's JSON with only what is read from it, and the name that `rename` gives its picture.
pub(crate) fn repacked(
    path: &Path,
    source: Source,
    rename: &mut dyn FnMut(&Path) -> String,
) -> Result<Vec<u8>, Error> {
    let mut sheet = aseprite::parse((source.read)(path)?).map_err(|error| error.in_file(path))?;
    sheet.meta.image = rename(&sheet_of(source, path, &sheet.meta.image));
    serde_json::to_vec(&sheet).map_err(Error::new)
}

fn from_aseprite(shelf: &mut Shelf, path: &Path) -> Result<(Vec<Frame>, Tags), Error> {
    let sheet = aseprite::parse(shelf.bytes(path)?).map_err(|error| error.in_file(path))?;
    let picture = sheet_of(shelf.source, path, &sheet.meta.image);
    let count = sheet.frames.len();
    if !(1..=MAX_FRAMES).contains(&count) {
        return Err(Error::new("a sprite must have from 1 to 4,096 frames").in_file(path));
    }
    let frames = sheet.frames.iter().map(|frame| {
        let aseprite::Rect { x, y, w, h } = frame.frame;
        let mut bitmap = shelf.part(&picture, Some([x, y, w, h]), "")?;
        if let (Some(at), Some(whole)) = (frame.sprite_source_size, frame.source_size)
            && whole.w >= w
            && whole.h >= h
            && (whole.w, whole.h) != (w, h)
        {
            shelf.spend(whole.w, whole.h).map_err(|error| error.in_file(path))?;
            bitmap = Arc::new(Bitmap::from_fn(whole.w, whole.h, |x, y| {
                let x = x.wrapping_sub(at.x);
                let y = y.wrapping_sub(at.y);
                if x < w && y < h { bitmap.at(x as i32, y as i32) } else { [0; 4] }
            }));
        }
        Ok(Frame { bitmap, ms: frame.duration.unwrap_or(100) })
    });
    let frames = frames.collect::<Result<_, Error>>()?;
    let mut tags = Tags::new();
    for tag in &sheet.meta.frame_tags {
        tags.push((tag.name.clone(), tag.frames(count)));
    }
    tags.retain(|(_, frames)| !frames.is_empty());
    if tags.is_empty() {
        tags.push(("idle".to_owned(), (0..count as u32).collect()));
    }
    Ok((frames, tags))
}

fn from_grid(
    shelf: &mut Shelf,
    sprite: &OwnSprite,
    path: &Path,
) -> Result<(Vec<Frame>, Tags), Error> {
    let whole = shelf.part(path, sprite.rect, "")?;
    if sprite.rect.is_none() && sprite.frame_size.is_none() {
        let frames = shelf.animation(path)?;
        if !frames.is_empty() {
            let all = (0..frames.len() as u32).collect();
            return Ok((frames, vec![("idle".to_owned(), all)]));
        }
    }
    let [width, height] = sprite.frame_size.unwrap_or([whole.width, whole.height]);
    let columns = whole.width / width.max(1);
    let rows = whole.height / height.max(1);
    if !(1..=MAX_FRAMES).contains(&((columns * rows) as usize)) {
        let cause = format!(
            "frames of {width}×{height} must fit from 1 to 4,096 times in its {}×{}",
            whole.width, whole.height
        );
        return Err(Error::new(cause).in_file(path));
    }
    let [left, top, ..] = sprite.rect.unwrap_or_default();
    let frames = (0..columns * rows).map(|index| {
        let rect = [left + index % columns * width, top + index / columns * height, width, height];
        Ok(Frame { bitmap: shelf.part(path, Some(rect), "")?, ms: (1e3 / USUAL_FPS) as u32 })
    });
    Ok((frames.collect::<Result<_, Error>>()?, usual_tags(columns, rows)))
}

/// Four columns are the four directions, with a walk in the first four rows and an attack in the fifth.
fn usual_tags(columns: u32, rows: u32) -> Tags {
    if columns != 4 || rows < 4 {
        return vec![("idle".into(), vec![0]), ("walk".into(), (0..columns).collect())];
    }
    let mut tags = Tags::new();
    for (column, way) in (0..).zip(["down", "up", "left", "right"]) {
        for (name, its_rows) in [("idle", 0..1), ("walk", 0..4), ("attack", 4..rows.min(5))] {
            let frames = its_rows.map(|row| 4 * row + column).collect();
            tags.push((format!("{name}_{way}"), frames));
        }
    }
    tags
}
