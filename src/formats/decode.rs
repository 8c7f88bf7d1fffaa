//! From the bytes of a picture's or a font's file to what can be drawn.

use std::io::Cursor;
use std::sync::Arc;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    AnimationDecoder, DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError,
    ImageReader,
};

use crate::level::MAX_SIDE;
use crate::media::{Bitmap, Frame};

pub(super) const TOO_MUCH_ART: &str = "past the limit of 160 million pixels for a level's art";
pub(super) const MAX_FRAMES: usize = 4096;
const MAX_FONT_BYTES: usize = 32 << 20;
/// Browsers show a GIF's frame for this long if it asks for next to no time, and artists count on it.
const USUAL_GIF_MS: u32 = 100;

fn reworded(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(_) => "not a PNG, JPEG, GIF or BMP picture".to_owned(),
        ImageError::Limits(_) => "past the limit of 8,192 pixels a side".to_owned(),
        error => format!("the picture is damaged ({error})"),
    }
}

/// `room` is the most pixels that it may have.
fn check_size((width, height): (u32, u32), room: u64) -> Result<(), String> {
    if width.max(height) > MAX_SIDE || width.min(height) == 0 {
        return Err(format!("it is {width}×{height}, past the limit of 8,192 pixels a side"));
    }
    if u64::from(width) * u64::from(height) > room {
        return Err(TOO_MUCH_ART.into());
    }
    Ok(())
}

/// A photo is turned as its EXIF says. `room` is the most pixels that it may have.
pub(crate) fn picture(bytes: &[u8], room: u64) -> Result<Bitmap, String> {
    let format = image::guess_format(bytes).map_err(reworded)?;
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(reworded)?;
    check_size(decoder.dimensions(), room)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(reworded)?;
    picture.apply_orientation(orientation);
    let rgba = picture.into_rgba8();
    Ok(Bitmap::from_straight(rgba.width(), rgba.height(), &rgba))
}

/// Each frame of a GIF, or none for any other picture. `room` is for all their pixels together.
pub(super) fn gif_frames(bytes: &[u8], mut room: u64) -> Result<Vec<Frame>, String> {
    if !bytes.starts_with(b"GIF8") {
        return Ok(Vec::new());
    }
    let decoder = GifDecoder::new(Cursor::new(bytes)).map_err(reworded)?;
    let (width, height) = decoder.dimensions();
    check_size((width, height), room)?;
    let mut frames = Vec::new();
    for frame in decoder.into_frames() {
        if frames.len() == MAX_FRAMES {
            return Err("past the limit of 4,096 frames".into());
        }
        let frame = frame.map_err(reworded)?;
        room = room.checked_sub(u64::from(width) * u64::from(height)).ok_or(TOO_MUCH_ART)?;
        let ms = std::time::Duration::from(frame.delay()).as_millis() as u32;
        frames.push(Frame {
            bitmap: Arc::new(Bitmap::from_straight(width, height, frame.buffer())),
            ms: if ms <= 10 { USUAL_GIF_MS } else { ms },
        });
    }
    Ok(frames)
}

/// Checks that some bytes are a font that can be drawn with.
pub(crate) fn font(bytes: Vec<u8>) -> Result<Arc<[u8]>, String> {
    if bytes.len() > MAX_FONT_BYTES {
        return Err("past the limit of 32 MiB for a font".into());
    }
    #[cfg(all(feature = "player", not(target_arch = "wasm32")))]
    ab_glyph::FontRef::try_from_slice(&bytes).map_err(|_| "not a TrueType or OpenType font")?;
    Ok(bytes.into())
}

pub(crate) fn png_of(bitmap: &Bitmap) -> Result<Vec<u8>, ImageError> {
    let mut png = Vec::new();
    let rgba = bitmap.to_straight();
    let encoder = PngEncoder::new(&mut png);
    encoder.write_image(&rgba, bitmap.width, bitmap.height, ExtendedColorType::Rgba8)?;
    Ok(png)
}
