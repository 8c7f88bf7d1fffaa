//! A page's sound, which the browser decodes and mixes. `web/sound.js` is the other half.

use std::sync::Arc;

use sapp_jsutils::{JsObject, JsObjectWeak};

use super::platform::text_of;
use crate::formats::sound;
use crate::media::{Clip, Library};

#[allow(unsafe_code, reason = "only an extern block can call the page's script")]
unsafe extern "C" {
    safe fn hexisle_volume(volume: f32);
    /// The name of a file that the browser could not decode, if there is one.
    safe fn hexisle_take_undecoded() -> JsObject;
    /// Left and right in turn, as 16-bit numbers.
    safe fn hexisle_decoded(name: JsObjectWeak, samples: JsObjectWeak, per_second: u32);
    safe fn hexisle_sound(name: JsObjectWeak, samples: JsObjectWeak, gain: f32, is_music: u32);
}

#[derive(Default)]
pub(crate) struct Speaker {}

impl Speaker {
    /// The page does that at the first click or key, before which a browser plays nothing.
    pub fn connect(&mut self) {}

    /// Decodes what the browser cannot: Safari reads no Ogg before 18.4, and none reads every kind of WAV.
    pub fn keep_up(&mut self, library: &Library) {
        let Some(name) = text_of(hexisle_take_undecoded()) else { return };
        let mut clips = library.sounds.iter().flat_map(|clips| clips.values());
        let Some(clip) = clips.find(|clip| clip.path.to_string_lossy() == name) else { return };
        let Ok(samples) = sound::decode(&clip.bytes) else { return };
        let bytes: Vec<u8> =
            samples.frames.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        hexisle_decoded(
            JsObject::string(&name).weak(),
            JsObject::buffer(&bytes).weak(),
            samples.per_second,
        );
    }

    pub fn set_volume(&mut self, volume: f32) {
        hexisle_volume(volume);
    }

    pub fn play(&mut self, clip: &Arc<Clip>, gain: f32) {
        send(clip, gain, false);
    }

    pub fn set_music(&mut self, clip: Option<&Arc<Clip>>, gain: f32) {
        send(clip.map_or(&Clip::default(), |clip| clip), gain, true);
    }
}

/// A built-in sound has no file, so its samples go along.
fn send(clip: &Clip, gain: f32, is_music: bool) {
    let frames = clip.samples.get().into_iter().flat_map(|samples| &samples.frames);
    let samples = Vec::from_iter(frames.flat_map(|[left, _]| left.to_le_bytes()));
    let name = JsObject::string(&clip.path.to_string_lossy());
    hexisle_sound(name.weak(), JsObject::buffer(&samples).weak(), gain, is_music.into());
}
