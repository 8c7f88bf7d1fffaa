//! A game as a desktop program: a copy of this one, with a zip of the game after its last byte.

use std::collections::BTreeMap;
use std::env::current_exe;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::formats::archive::{self, Files};
use crate::formats::bundle::Bundle;
use crate::formats::{Error, file};

/// The zip's comment, and so the last bytes of such a program.
const MARK: &str = "This program holds a hexisle game.";
/// A file in the zip, which holds the name of the first level.
const FIRST: &str = "first.txt";

pub(super) fn of(bundle: &Bundle, media: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>, Error> {
    let mut files = Files::from([(PathBuf::from(FIRST), bundle.first.clone().into_bytes())]);
    for (name, text) in &bundle.files {
        files.insert(name.into(), text.clone().into_bytes());
    }
    for (name, bytes) in media {
        files.insert(name.into(), bytes.clone());
    }
    let mut program = current_exe().and_then(std::fs::read).map_err(Error::new)?;
    if cfg!(windows) {
        open_no_console(&mut program);
    }
    archive::pack_after(program, &files, MARK).map_err(Error::new)
}

/// A Windows program says in its header whether it wants a console. The places are those of the PE format.
fn open_no_console(program: &mut [u8]) {
    const PLACE_OF_HEADERS_PLACE: usize = 0x3c;
    const SUBSYSTEM_IN_HEADER: usize = 0x5c;
    const WINDOWS_GUI: u8 = 2;
    let place = program.get(PLACE_OF_HEADERS_PLACE..).and_then(|rest| rest.first_chunk());
    let Some(header) = place.map(|bytes| u32::from_le_bytes(*bytes) as usize) else { return };
    if let Some(subsystem) = program.get_mut(header + SUBSYSTEM_IN_HEADER) {
        *subsystem = WINDOWS_GUI;
    }
}

/// If the running program holds a game, the path of its first level.
pub(crate) fn own_game() -> Option<Result<PathBuf, Error>> {
    let program = current_exe().ok()?;
    if !ends_with_mark(&program).unwrap_or(false) {
        return None;
    }
    Some(file::read_text(&program.join(FIRST)).map(|first| program.join(first)))
}

fn ends_with_mark(program: &Path) -> io::Result<bool> {
    let mut file = File::open(program)?;
    let mut last_bytes = [0; MARK.len()];
    file.seek(SeekFrom::End(-(MARK.len() as i64)))?;
    file.read_exact(&mut last_bytes)?;
    Ok(last_bytes == MARK.as_bytes())
}

/// Lets anyone who may read a file run it. Windows goes by the name alone.
pub(crate) fn make_runnable(path: &Path) -> Result<(), Error> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let failed = |cause: io::Error| Error::new(cause).in_file(path);
        let mut permissions = path.metadata().map_err(failed)?.permissions();
        let readers = permissions.mode() & 0o444;
        permissions.set_mode(permissions.mode() | readers >> 2);
        std::fs::set_permissions(path, permissions).map_err(failed)?;
    }
    #[cfg(not(unix))]
    let _ = path;
    Ok(())
}
