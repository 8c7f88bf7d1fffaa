//! From the bytes of a picture or a sound file to pixels and samples.

use std::io::Cursor;

use image::{ImageError, ImageOutputFormat};

use crate::level::MAX_SIDE;
use crate::media::{Bitmap, Samples};

const MAX_SOUND_SECONDS: usize = 600;

/// Its size is checked before it is decoded. `room` is the most pixels that it may have.
pub(crate) fn picture(bytes: &[u8], room: u64) -> Result<Bitmap, String> {
    let reworded = |error: ImageError| match error {
        ImageError::Unsupported(_) => "not a PNG, JPEG, GIF or BMP picture".to_owned(),
        ImageError::Limits(_) => "past the limit of 8,192 pixels a side".to_owned(),
        error => format!("the picture is damaged ({error})"),
    };
    let format = image::guess_format(bytes).map_err(reworded)?;
    let reader = || image::io::Reader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader().into_dimensions().map_err(reworded)?;
    if width.max(height) > MAX_SIDE || width.min(height) == 0 {
        return Err(format!("it is {width}×{height}, past the limit of 8,192 pixels a side"));
    } else if u64::from(width) * u64::from(height) > room {
        return Err(super::media::TOO_MUCH_ART.into());
    }
    let rgba = reader().decode().map_err(reworded)?.into_rgba8();
    Ok(Bitmap::from_straight(rgba.width(), rgba.height(), &rgba))
}

pub(crate) fn png_of(bitmap: &Bitmap) -> Result<Vec<u8>, ImageError> {
    let mut png = Cursor::new(Vec::new());
    let Bitmap { width, height, .. } = bitmap;
    let rgba = bitmap.to_straight();
    let color = image::ColorType::Rgba8;
    image::write_buffer_with_format(
        &mut png,
        &rgba,
        *width,
        *height,
        color,
        ImageOutputFormat::Png,
    )?;
    Ok(png.into_inner())
}

/// With `is_probe` it reads only as far as it takes to tell that this is a sound.
#[cfg(feature = "player")]
pub(crate) fn sound(bytes: &[u8], is_probe: bool) -> Result<Samples, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("the sound is damaged ({cause})");
    let most =
        |rate: u32| if is_probe { 1 } else { MAX_SOUND_SECONDS * rate.min(192_000) as usize };
    let stereo = |frame: &[i16]| [frame[0], frame[usize::from(frame.len() > 1)]];
    let samples = if bytes.starts_with(b"OggS") {
        let mut ogg = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes))
            .map_err(|it| damaged(&it))?;
        let per_second = ogg.ident_hdr.audio_sample_rate;
        let mut frames = Vec::new();
        while frames.len() < most(per_second)
            && let Ok(Some(packet)) = ogg.read_dec_packet_itl()
        {
            frames.extend(packet.chunks(ogg.ident_hdr.audio_channels.max(1).into()).map(stereo));
        }
        Samples { per_second, frames }
    } else if bytes.starts_with(b"RIFF") {
        let mut wav = hound::WavReader::new(bytes).map_err(|it| damaged(&it))?;
        let spec = wav.spec();
        let channels = usize::from(wav.spec().channels.max(1));
        let all: Box<dyn Iterator<Item = hound::Result<i16>>> = match spec.sample_format {
            hound::SampleFormat::Float => {
                Box::new(wav.samples::<f32>().map(|it| Ok((it? * 32767.0) as i16)))
            }
            hound::SampleFormat::Int => {
                let shift = 32 - spec.bits_per_sample.clamp(1, 32);
                Box::new(wav.samples::<i32>().map(move |it| Ok((it? << shift >> 16) as i16)))
            }
        };
        let all = Vec::from_iter(all.map_while(Result::ok).take(most(spec.sample_rate) * channels));
        Samples { per_second: spec.sample_rate, frames: all.chunks(channels).map(stereo).collect() }
    } else {
        return Err("not a WAV or Ogg Vorbis sound".into());
    };
    if samples.frames.is_empty() { Err(damaged(&"it has no samples")) } else { Ok(samples) }
}
