//! From the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file to samples.

use std::fmt::Display;
use std::io::Cursor;

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

use crate::media::Samples;

const MAX_SECONDS: u64 = 600;
const MAX_FRAMES_PER_SECOND: u32 = 192_000;
const TOO_LONG: &str = "past the limit of 10 minutes for a sound";
const UNKNOWN: &str = "not a WAV, Ogg Vorbis, MP3 or FLAC sound";

/// Reads only as far as it takes to tell that this is a sound.
pub(super) fn probe(bytes: &[u8]) -> Result<(), String> {
    read(bytes, 1).map(|_| ())
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Samples, String> {
    read(bytes, usize::MAX)
}

fn damaged(cause: impl Display) -> String {
    format!("the sound is damaged ({cause})")
}

fn reworded(error: Error) -> String {
    match error {
        Error::Unsupported(_) => UNKNOWN.to_owned(),
        error => damaged(error),
    }
}

struct Stream<'a> {
    packets: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    track_id: u32,
    frames_per_second: u32,
}

fn open(bytes: &[u8]) -> Result<Stream<'_>, String> {
    let source =
        MediaSourceStream::new(Box::new(Cursor::new(bytes)), MediaSourceStreamOptions::default());
    let packets = symphonia::default::get_probe()
        .probe(&Hint::new(), source, FormatOptions::default(), MetadataOptions::default())
        .map_err(reworded)?;
    let track = packets.default_track(TrackType::Audio).ok_or(UNKNOWN)?;
    let parameters = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or(UNKNOWN)?;
    let frames_per_second = parameters.sample_rate.unwrap_or(0);
    if !(1..=MAX_FRAMES_PER_SECOND).contains(&frames_per_second) {
        return Err("a sound must have from 1 to 192,000 samples a second".into());
    }
    let decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &AudioDecoderOptions::default())
        .map_err(reworded)?;
    Ok(Stream { track_id: track.id, packets, decoder, frames_per_second })
}

fn read(bytes: &[u8], enough_frames: usize) -> Result<Samples, String> {
    let mut stream = open(bytes)?;
    let mut samples = Samples { per_second: stream.frames_per_second, frames: Vec::new() };
    let mut interleaved: Vec<i16> = Vec::new();
    // As in any player, a file that is cut off plays as far as it goes, and a bad packet is skipped.
    while samples.frames.len() < enough_frames
        && let Ok(Some(packet)) = stream.packets.next_packet()
    {
        if packet.track_id != stream.track_id {
            continue;
        }
        let Ok(decoded) = stream.decoder.decode(&packet) else { continue };
        let channels = decoded.num_planes().max(1);
        decoded.copy_to_vec_interleaved(&mut interleaved);
        for frame in interleaved.chunks_exact(channels) {
            let right = if channels > 1 { frame[1] } else { frame[0] };
            samples.frames.push([frame[0], right]);
        }
        if samples.frames.len() as u64 > MAX_SECONDS * u64::from(samples.per_second) {
            return Err(TOO_LONG.into());
        }
    }
    if samples.frames.is_empty() {
        return Err(damaged("it has no samples"));
    }
    Ok(samples)
}
