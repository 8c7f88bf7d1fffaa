//! Puts a game into the page that holds the player. `web/player.html` is that page's source.

use std::collections::BTreeMap;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use crate::formats::Error;
use crate::formats::bundle::Bundle;

/// What stands before and after each part of the page that is filled in.
const TITLE: [&str; 2] = ["<title>", "</title>"];
const GAME: [&str; 2] = ["<script id=\"game\" type=\"application/json\">", "</script>"];

/// Up to this size, the levels and rules can be read in the page's source. Beyond it they are gzipped.
const MOST_PLAIN_BYTES: usize = 12_000;

pub(super) struct Contents<'a> {
    pub title: String,
    /// The name of the tab's picture among the `media`.
    pub icon: Option<String>,
    pub bundle: &'a Bundle,
    pub media: &'a BTreeMap<String, Vec<u8>>,
}

pub(super) fn of(contents: &Contents<'_>) -> Result<String, Error> {
    fill(&player()?, contents).ok_or_else(|| Error::new("the player's page is damaged"))
}

/// `page` may hold another game already.
pub(super) fn fill(page: &str, contents: &Contents<'_>) -> Option<String> {
    let mut media = BTreeMap::new();
    for (name, bytes) in contents.media {
        media.insert(name, BASE64_STANDARD.encode(bytes));
    }
    let Bundle { first, files } = contents.bundle;
    let mut files = json!(files);
    let plain_files = files.to_string();
    if plain_files.len() > MOST_PLAIN_BYTES {
        files = json!(BASE64_STANDARD.encode(gzipped(plain_files.as_bytes())?));
    }
    let game = json!({ "first": first, "files": files, "media": media, "icon": contents.icon });
    // With no `<` in it, nothing in the JSON can end its script or start a comment.
    let game = game.to_string().replace('<', "\\u003c");
    let page = replace_between(page, GAME, &game)?;
    replace_between(&page, TITLE, &quick_xml::escape::escape(&contents.title))
}

fn gzipped(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).ok()?;
    encoder.finish().ok()
}

fn replace_between(page: &str, [open, close]: [&str; 2], new: &str) -> Option<String> {
    let (before, rest) = page.split_once(open)?;
    let (_, after) = rest.split_once(close)?;
    Some([before, open, new, close, after].concat())
}

#[cfg(all(feature = "web-player", not(target_arch = "wasm32")))]
fn player() -> Result<String, Error> {
    Ok(include_str!(concat!(env!("OUT_DIR"), "/player.html")).to_owned())
}

#[cfg(all(not(feature = "web-player"), not(target_arch = "wasm32")))]
fn player() -> Result<String, Error> {
    Err(Error::new(
        "this hexisle has no web player to export with; get one with \
         `rustup target add wasm32-unknown-unknown && cargo install --locked --path . --features web-player`",
    ))
}

/// The editor's page brings an exported game along.
#[cfg(target_arch = "wasm32")]
fn player() -> Result<String, Error> {
    let page = crate::host::platform::SOURCE.read_text("site/player.html".as_ref());
    page.map_err(|_| {
        Error::new(
            "this site's player.html is missing or still loading, so it cannot export a game",
        )
    })
}
