//! A game's files in a zip. A zip is read as if it were a folder: `game.zip/level.toml` is a path
//! like any other. Nothing is ever unpacked onto the disk.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;

/// Each file's bytes, by its path inside the zip.
pub(crate) type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The zip that was read last, since a game's files are asked for one by one.
static LAST_READ: Mutex<Option<Unpacked>> = Mutex::new(None);

struct Unpacked {
    path: PathBuf,
    modified: SystemTime,
    length: u64,
    files: Arc<Files>,
}

/// If a path leads through a file, as only one into a zip can: that file, and the rest of the path.
pub(super) fn split(path: &Path) -> Option<(&Path, &Path)> {
    let outer = path.ancestors().skip(1).find(|outer| outer.exists())?;
    if !outer.is_file() {
        return None;
    }
    Some((outer, path.strip_prefix(outer).ok()?))
}

pub(super) fn open(path: &Path) -> io::Result<Arc<Files>> {
    let metadata = fs::metadata(path)?;
    let modified = metadata.modified()?;
    let length = metadata.len();
    let mut last = LAST_READ.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(last) = last.as_ref()
        && (last.path.as_path(), last.modified, last.length) == (path, modified, length)
    {
        return Ok(last.files.clone());
    }
    let files = Arc::new(unpack(BufReader::new(File::open(path)?))?);
    *last = Some(Unpacked { path: path.to_owned(), modified, length, files: files.clone() });
    Ok(files)
}

pub(crate) fn unpack(zip: impl Read + Seek) -> io::Result<Files> {
    let damaged = |cause: &dyn std::fmt::Display| {
        io::Error::other(format!("the zip cannot be read ({cause})"))
    };
    let mut archive = ZipArchive::new(zip).map_err(|cause| damaged(&cause))?;
    if archive.len() > MAX_FILES {
        return Err(io::Error::other("past the limit of 10,000 files in a zip"));
    }
    let mut files = Files::new();
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|cause| damaged(&cause))?;
        let name = entry.name().replace('\\', "/");
        let Some(path) = path_inside(&name) else {
            return Err(io::Error::other(format!("the zip has a file outside itself: {name:?}")));
        };
        // A Mac adds a hidden twin of each file in that folder.
        if entry.is_dir() || name.ends_with('/') || path.starts_with("__MACOSX") {
            continue;
        }
        // The size that a zip states is checked first, to refuse quickly, but it may be a lie.
        let mut bytes = Vec::new();
        let stated = entry.size();
        if stated <= room {
            entry.take(room + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        }
        room = room
            .checked_sub(stated.max(bytes.len() as u64))
            .ok_or_else(|| io::Error::other("past the limit of 256 MiB for what a zip holds"))?;
        files.insert(path, bytes);
    }
    Ok(files)
}

/// `None` for a name that starts at a root or a drive, or climbs out with `..`.
fn path_inside(name: &str) -> Option<PathBuf> {
    if name.starts_with('/') || name.contains(':') {
        return None;
    }
    let mut path = PathBuf::new();
    for part in name.split('/') {
        match part {
            ".." => return None,
            "" | "." => {}
            _ => path.push(part),
        }
    }
    Some(path)
}

/// The same files always give the same bytes. `comment` ends up as the last bytes of the zip.
pub(crate) fn pack(files: &Files) -> io::Result<Vec<u8>> {
    pack_after(Vec::new(), files, "")
}

/// The zip counts its offsets from the start of `head`, so that a reader need not guess where it begins.
pub(crate) fn pack_after(head: Vec<u8>, files: &Files, comment: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Cursor::new(head);
    bytes.seek(io::SeekFrom::End(0))?;
    let mut writer = ZipWriter::new(bytes);
    writer.set_comment(comment)?;
    for (path, bytes) in files {
        let name = path.to_string_lossy().replace('\\', "/");
        writer.start_file(name, SimpleFileOptions::default())?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}
