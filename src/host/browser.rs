//! What the window needs from a browser. `web/page.js` is the other half.
//!
//! There, the files are those that came with the page and those that the user has picked or saved.
//! Writing one downloads it.

use std::path::{Path, PathBuf};

use sapp_jsutils::{JsObject, JsObjectWeak};

use super::window;
use crate::formats::{Error, Source, decode, file};
use crate::media::Bitmap;

pub(crate) const KEEPS_FILES: bool = false;

#[allow(unsafe_code, reason = "only an extern block can call the page's script")]
unsafe extern "C" {
    safe fn hexisle_read(name: JsObjectWeak) -> JsObject;
    safe fn hexisle_version(name: JsObjectWeak) -> u32;
    safe fn hexisle_list() -> JsObject;
    safe fn hexisle_pixels(name: JsObjectWeak) -> JsObject;
    safe fn hexisle_write(name: JsObjectWeak, bytes: JsObjectWeak);
    safe fn hexisle_load(key: JsObjectWeak) -> JsObject;
    safe fn hexisle_keep(key: JsObjectWeak, text: JsObjectWeak) -> u32;
    safe fn hexisle_has_touch_screen() -> u32;
    safe fn hexisle_announce(key: JsObjectWeak, value: JsObjectWeak);
}

pub(super) fn text_of(object: JsObject) -> Option<String> {
    let mut text = String::new();
    // The loader passes null as undefined too.
    (!object.is_undefined()).then(|| object.to_string(&mut text))?;
    Some(text)
}

/// No other program can change a file here.
pub(crate) type Stamp = bool;

pub(crate) fn stamp(_: &Path) -> Option<Stamp> {
    None
}

/// Its files are in memory already.
pub(crate) fn size(_: &Path) -> usize {
    0
}

pub(crate) const SOURCE: Source = Source {
    read,
    version: |path| {
        Some(hexisle_version(name_of(path).weak()).into()).filter(|&version| version > 0)
    },
    list: |_| text_of(hexisle_list()).unwrap_or_default().lines().map(PathBuf::from).collect(),
    picture,
};

fn name_of(path: &Path) -> JsObject {
    JsObject::string(&path.to_string_lossy())
}

fn bytes_of(object: JsObject) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    (!object.is_undefined()).then(|| object.to_byte_buffer(&mut bytes))?;
    Some(bytes)
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let missing =
        || Error::new("pick this file too, along with the level that names it").in_file(path);
    bytes_of(hexisle_read(name_of(path).weak())).ok_or_else(missing)
}

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    file::to_text(read(path)?).map_err(|error| error.in_file(path))
}

/// An exported game has the browser decode its pictures, which keeps the decoders out of its page.
fn picture(path: &Path, room: u64) -> Result<Bitmap, Error> {
    if cfg!(feature = "app") {
        return decode::picture(&read(path)?, room).map_err(Error::new);
    }
    let bytes = bytes_of(hexisle_pixels(name_of(path).weak())).unwrap_or_default();
    let (width, rgba) =
        bytes.split_first_chunk().ok_or_else(|| Error::new("the browser cannot read it"))?;
    let width = u32::from_le_bytes(*width);
    Ok(Bitmap::from_straight(width, rgba.len() as u32 / 4 / width.max(1), rgba))
}

pub(crate) fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    for (path, bytes) in files {
        hexisle_write(
            JsObject::string(&file::name_of(path)).weak(),
            JsObject::buffer(bytes).weak(),
        );
    }
    Ok(())
}

/// Local storage.
#[derive(Clone, Default)]
pub(crate) struct Store {
    is_real: bool,
}

impl Store {
    pub fn none() -> Self {
        Self { is_real: false }
    }

    pub fn of_user() -> Self {
        Self { is_real: true }
    }

    pub fn load(&self, key: &str) -> Option<String> {
        text_of(hexisle_load(JsObject::string(key).weak()))
            .filter(|text| self.is_real && !text.is_empty())
    }

    /// Returns whether it was kept. `None` forgets it.
    pub fn keep(&self, key: &str, text: Option<&str>) -> bool {
        self.is_real
            && hexisle_keep(
                JsObject::string(key).weak(),
                JsObject::string(text.unwrap_or_default()).weak(),
            ) != 0
    }
}

/// Whether a finger is the main way to point.
pub(crate) fn has_touch_screen() -> bool {
    hexisle_has_touch_screen() != 0
}

/// Sets `data-KEY` on the page's body.
pub(crate) fn announce(key: &str, value: &str) {
    hexisle_announce(JsObject::string(key).weak(), JsObject::string(value).weak());
}

/// Runs on the page's canvas, and has the page show whatever goes wrong.
pub(crate) fn with_window(
    title: &str,
    main: impl Future<Output = Result<(), macroquad::Error>> + 'static,
) -> Result<(), String> {
    macroquad::Window::from_config(window::conf(title), async {
        std::panic::set_hook(Box::new(|panic| {
            announce("error", &format!("hexisle has crashed: {panic}"))
        }));
        if let Err(cause) = main.await {
            announce("error", &format!("this browser's WebGL is too old: {cause}"));
        }
    });
    Ok(())
}
