//! Packs a game into the one file that is handed to its players.

use std::path::{Path, PathBuf};

use super::media::Packer;
use super::page::{self, Contents};
use super::whole_game::WholeGame;
use crate::editor::Severity;
use crate::formats::archive::{self, Files};
use crate::formats::bundle::Bundle;
use crate::formats::{Error, file};
use crate::host::platform;

/// What an export is, which the ending of its name tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Page,
    /// With the page in it as `index.html`, as itch.io wants it.
    ZippedPage,
    /// For the system that hexisle is running on.
    Program,
}

impl Form {
    pub fn of(path: &Path) -> Option<Self> {
        let is_desktop = !cfg!(target_arch = "wasm32");
        match file::extension(path).as_str() {
            "html" | "htm" => Some(Self::Page),
            "zip" => Some(Self::ZippedPage),
            ending if is_desktop && ending == std::env::consts::EXE_EXTENSION => {
                Some(Self::Program)
            }
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Exported {
    pub form: Form,
    pub bytes: Vec<u8>,
    /// Of the files that are in the game.
    pub names: Vec<String>,
    /// A game may come from a stranger, and name any picture on this machine.
    pub warnings: Vec<String>,
}

impl Exported {
    /// Writes it, or in a browser downloads it.
    pub fn hand_over(&self, path: &Path) -> Result<(), Error> {
        platform::hand_over(&[(path.to_owned(), self.bytes.clone())])?;
        #[cfg(not(target_arch = "wasm32"))]
        if self.form == Form::Program {
            super::program::make_runnable(path)?;
        }
        Ok(())
    }
}

pub(crate) fn export(game: &WholeGame, path: &Path) -> Result<Exported, Error> {
    let form = Form::of(path).ok_or_else(|| {
        let program = if cfg!(windows) { "in .exe" } else { "with no ending" };
        let cause =
            format!("the name must end in .html or .zip, or for a desktop program {program}");
        Error::new(cause).in_file(path)
    })?;
    let first = &game.stages[0];
    let place = |path: &Path| file::tidy(&std::path::absolute(path).unwrap_or(path.to_owned()));
    if !platform::IS_BROWSER && place(&first.path).starts_with(place(path)) {
        return Err(Error::new("the game itself is kept there, so give the export another name")
            .in_file(path));
    }
    refuse_faults(game)?;
    let mut packer = Packer::new(platform::SOURCE);
    let bundle = Bundle::of(&game.stages, &mut |medium, path| packer.add(medium, path));
    let icon_path = file::beside(&first.home().rules, &first.rules.data().game.icon);
    let icon = packer.names.get(&platform::SOURCE.find(&icon_path)).cloned();
    if let Some(fault) = packer.fault {
        return Err(fault);
    }
    let contents =
        Contents { title: first.game_title(), icon, bundle: &bundle, media: &packer.contents };
    let bytes = match form {
        Form::Page => page::of(&contents)?.into_bytes(),
        Form::ZippedPage => {
            let files = Files::from([(PathBuf::from("index.html"), page::of(&contents)?.into())]);
            archive::pack(&files).map_err(Error::new)?
        }
        #[cfg(not(target_arch = "wasm32"))]
        Form::Program => super::program::of(&bundle, &packer.contents)?,
        #[cfg(target_arch = "wasm32")]
        Form::Program => return Err(Error::new("a browser cannot write a desktop program")),
    };

    let mut names: Vec<String> = bundle.files.into_keys().collect();
    let mut warnings = Vec::new();
    for path in packer.names.keys() {
        let name = file::true_name_from(&first.path, path);
        if name.starts_with("..") || Path::new(&name).is_absolute() {
            warnings.push(format!("{name} is packed from outside the game's folder"));
        }
        names.push(name);
    }
    Ok(Exported { form, bytes, names, warnings })
}

fn refuse_faults(game: &WholeGame) -> Result<(), Error> {
    let mut faults = game.problems(Vec::new());
    faults.retain(|(_, problem)| problem.severity != Severity::Hint);
    let Some((level, first_fault)) = faults.first() else { return Ok(()) };
    let more = match faults.len() - 1 {
        0 => String::new(),
        count => format!(", and {count} more that `hexisle check` lists"),
    };
    Err(Error::new(format!("not exported: {first_fault}{more}")).in_file(level))
}
