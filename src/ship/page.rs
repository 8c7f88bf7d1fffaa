//! Puts a game into the page that holds the player. `web/player.html` is that page's source.

use std::path::Path;

use super::game::Game;
use super::media::Packer;
use super::zip;
use crate::formats::bundle::Bundle;
use crate::formats::{Error, file};
use crate::host::platform;

const TITLE: [&str; 2] = ["<title>", "</title>"];
const GAME: [&str; 2] = ["<script id=\"game\" type=\"application/json\">", "</script>"];

pub(crate) fn is_game_file(path: &Path) -> bool {
    matches!(file::extension(path).as_str(), "html" | "htm" | "zip")
}

#[derive(Debug)]
pub(crate) struct Packed {
    pub bytes: Vec<u8>,
    /// Of the files that are in the game.
    pub names: Vec<String>,
    /// A game may come from a stranger, and name any picture on this machine.
    pub warnings: Vec<String>,
}

pub(crate) fn pack(game: &Game, path: &Path) -> Result<Packed, Error> {
    if !is_game_file(path) {
        return Err(Error::new("the name must end in .html or .zip").in_file(path));
    }
    if let [(level, problem), rest @ ..] = &game.problems(false)[..] {
        let more = if rest.is_empty() {
            String::new()
        } else {
            format!(", and {} more that `hexisle check` lists", rest.len())
        };
        return Err(Error::new(format!("not exported: {problem}{more}")).in_file(level));
    }
    let mut packer = Packer::new(platform::SOURCE);
    let first = &game.stages[0];
    let bundle = Bundle::of(&game.stages, &mut |medium, path| packer.add(medium, path));
    let bundle = packer.fault.map_or(Ok(Bundle { media: packer.contents, ..bundle }), Err)?;
    let stem = first.path.file_stem().unwrap_or_default().to_string_lossy();
    let title =
        Some(first.level.story().title.as_str()).filter(|title| !title.is_empty()).unwrap_or(&stem);
    let page = fill(&player()?, title, &bundle)
        .ok_or_else(|| Error::new("the player's page is damaged"))?;
    let bytes = if file::extension(path) == "zip" {
        zip::of_one_file("index.html", page.as_bytes())
    } else {
        page.into_bytes()
    };
    let media =
        Vec::from_iter(packer.names.keys().map(|path| file::true_name_from(&first.path, path)));
    let strays =
        media.iter().filter(|name| name.starts_with("..") || Path::new(name).is_absolute());
    let warnings =
        strays.map(|name| format!("{name} is packed from outside the game's folder")).collect();
    Ok(Packed { bytes, names: bundle.files.into_keys().chain(media).collect(), warnings })
}

/// `page` may hold another game already.
pub(super) fn fill(page: &str, title: &str, bundle: &Bundle) -> Option<String> {
    // With no `<` in it, nothing in the JSON can end its script or start a comment.
    let json = serde_json::to_string(bundle).ok()?.replace('<', "\\u003c");
    replace_between(&replace_between(page, GAME, &json)?, TITLE, &quick_xml::escape::escape(title))
}

fn replace_between(page: &str, [open, close]: [&str; 2], new: &str) -> Option<String> {
    let (before, rest) = page.split_once(open)?;
    Some([before, open, new, close, rest.split_once(close)?.1].concat())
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

/// The editor's site has an exported game beside it.
#[cfg(target_arch = "wasm32")]
fn player() -> Result<String, Error> {
    let page = platform::read_text("site/player.html".as_ref());
    page.map_err(|_| {
        Error::new(
            "this site's player.html is missing or still loading, so it cannot export a game",
        )
    })
}
