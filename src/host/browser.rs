//! What the window needs from a browser. `web/page.js` is the other half.
//!
//! There the files are all in the page's memory. In the editor, those under `games/` are also kept in
//! the browser's database: `web/games.js` does that.

use std::path::{Path, PathBuf};

use sapp_jsutils::{JsObject, JsObjectWeak};

use super::window;
use crate::formats::{Error, Source, decode, file};
use crate::media::Bitmap;

pub(crate) const IS_BROWSER: bool = true;

#[allow(unsafe_code, reason = "only an extern block can call the page's script")]
unsafe extern "C" {
    safe fn hexisle_read(name: JsObjectWeak) -> JsObject;
    safe fn hexisle_version(name: JsObjectWeak) -> u32;
    safe fn hexisle_list(folder: JsObjectWeak) -> JsObject;
    safe fn hexisle_pixels(name: JsObjectWeak) -> JsObject;
    safe fn hexisle_write(name: JsObjectWeak, bytes: JsObjectWeak);
    safe fn hexisle_remove(name: JsObjectWeak);
    /// Stores all that has been written or removed since the last call, in one transaction.
    safe fn hexisle_commit();
    safe fn hexisle_storage() -> JsObject;
    safe fn hexisle_download(name: JsObjectWeak, bytes: JsObjectWeak);
    safe fn hexisle_keys() -> JsObject;
    safe fn hexisle_is_inspected() -> u32;
    safe fn hexisle_load(key: JsObjectWeak) -> JsObject;
    safe fn hexisle_keep(key: JsObjectWeak, text: JsObjectWeak) -> u32;
    safe fn hexisle_has_touch_screen() -> u32;
    safe fn hexisle_announce(key: JsObjectWeak, value: JsObjectWeak);
}

pub(super) fn text_of(object: JsObject) -> Option<String> {
    // The loader passes null as undefined too.
    if object.is_undefined() {
        return None;
    }
    let mut text = String::new();
    object.to_string(&mut text);
    Some(text)
}

pub(crate) const SOURCE: Source = Source { read, version, list, picture };

fn version(path: &Path) -> Option<u64> {
    Some(hexisle_version(name_of(path).weak()).into()).filter(|&version| version > 0)
}

fn list(folder: &Path) -> Vec<PathBuf> {
    let names = text_of(hexisle_list(name_of(folder).weak())).unwrap_or_default();
    names.lines().map(|name| file::tidy(&folder.join(name))).collect()
}

fn name_of(path: &Path) -> JsObject {
    JsObject::string(&file::tidy(path).to_string_lossy())
}

fn bytes_of(object: JsObject) -> Option<Vec<u8>> {
    if object.is_undefined() {
        return None;
    }
    let mut bytes = Vec::new();
    object.to_byte_buffer(&mut bytes);
    Some(bytes)
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let missing = || {
        Error::new("the game has no such file: open it along with the level that names it")
            .in_file(path)
    };
    bytes_of(hexisle_read(name_of(path).weak())).ok_or_else(missing)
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

/// It cannot fail here. Whether the browser has kept the change shows later, in [`storage`].
pub(crate) fn write_and_remove(
    files: &[(PathBuf, Vec<u8>)],
    removed: &[PathBuf],
) -> Result<(), Error> {
    for (path, bytes) in files {
        hexisle_write(name_of(path).weak(), JsObject::buffer(bytes).weak());
    }
    for path in removed {
        hexisle_remove(name_of(path).weak());
    }
    hexisle_commit();
    Ok(())
}

/// How the browser's database is keeping up.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Storage {
    pub is_busy: bool,
    /// Why it has not kept the last change.
    pub fault: Option<String>,
    /// Something to tell the user once.
    pub news: Option<String>,
    /// The folder of each game that it has, with the last that was changed first.
    pub games: Vec<PathBuf>,
}

pub(crate) fn storage() -> Storage {
    serde_json::from_str(&text_of(hexisle_storage()).unwrap_or_default()).unwrap_or_default()
}

/// Gives the user files of their own, such as an export, as downloads.
pub(crate) fn hand_over(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    for (path, bytes) in files {
        hexisle_download(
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

    /// One that is not real keeps nothing, on purpose.
    pub fn is_real(&self) -> bool {
        self.is_real
    }

    pub fn keys(&self) -> Vec<String> {
        let keys = text_of(hexisle_keys()).filter(|_| self.is_real).unwrap_or_default();
        keys.lines().map(str::to_owned).collect()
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

/// Whether the page's body has `data-inspect`, by which a script asks where everything is on screen.
pub(crate) fn is_inspected() -> bool {
    hexisle_is_inspected() != 0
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
