//! Bounded reading and atomic writing. A path may lead into a zip as if that were a folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use tempfile::NamedTempFile;

use super::archive::{self, Files};
use super::error::Error;

const MAX_BYTES: u64 = 256 << 20;
const TOO_LARGE: &str = "past the limit of 256 MiB for a file";

pub(crate) const PICTURE_ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "bmp"];
pub(crate) const SOUND_ENDINGS: [&str; 4] = ["wav", "ogg", "mp3", "flac"];
pub(crate) const FONT_ENDINGS: [&str; 2] = ["ttf", "otf"];

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A path that one file gives for another.
pub(crate) fn beside(file: &Path, relative: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
}

/// Without any `.` or `folder/..`, so that two ways to name a file compare equal.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => {
                tidy.pop();
            }
            part => tidy.push(part),
        }
    }
    tidy
}

/// The inverse of [`beside`]: the path that `file` should give for `other`.
pub(crate) fn name_from(file: &Path, other: &Path) -> String {
    let from = real_folder_of(file);
    let to = real_folder_of(other);
    let folder = pathdiff::diff_paths(&to, from).unwrap_or(to);
    folder.join(name_of(other)).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// With links followed, as far as the folder exists on the disk.
fn real_folder_of(file: &Path) -> PathBuf {
    let folder = beside(file, ".");
    for outer in folder.ancestors() {
        let on_disk = if outer.as_os_str().is_empty() { Path::new(".") } else { outer };
        if let (Ok(real), Ok(rest)) = (fs::canonicalize(on_disk), folder.strip_prefix(outer)) {
            return tidy(&real.join(rest));
        }
    }
    tidy(&folder)
}

/// The same for the file that `other` really is, if it is a link.
pub(crate) fn true_name_from(file: &Path, other: &Path) -> String {
    name_from(file, &fs::canonicalize(other).unwrap_or_else(|_| other.to_owned()))
}

/// It changes whenever the file does.
pub(crate) fn version(path: &Path) -> Option<u64> {
    let Ok(metadata) = path.metadata() else {
        let (zip, inner) = archive::split(path)?;
        let files = archive::open(zip).ok()?;
        return files.get(&tidy(inner)).map(|bytes| bytes_fingerprint(bytes));
    };
    Some(version_of(metadata.modified().ok()?, metadata.len()))
}

pub(crate) fn version_of(modified: SystemTime, length: u64) -> u64 {
    let age = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    age.as_nanos() as u64 ^ length.rotate_left(40)
}

fn bytes_fingerprint(bytes: &[u8]) -> u64 {
    use std::hash::BuildHasher;
    rustc_hash::FxBuildHasher.hash_one(bytes)
}

/// What is in a folder, in order.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    const MAX_LISTED: usize = 20_000;
    let folder = tidy(folder);
    let mut paths = Vec::new();
    // An empty path is the present folder.
    if let Ok(entries) = fs::read_dir(folder.join(".")) {
        paths.extend(entries.flatten().take(MAX_LISTED).map(|it| folder.join(it.file_name())));
    } else if let Some((zip, inner)) = archive::split(&folder.join("any")) {
        let inner_folder = inner.parent().unwrap_or(inner);
        for path in archive::open(zip).unwrap_or_default().keys() {
            let rest = path.strip_prefix(inner_folder).ok();
            paths.extend(rest.and_then(|rest| rest.iter().next()).map(|name| folder.join(name)));
        }
    }
    paths.sort();
    paths.dedup();
    paths
}

/// The file whose path differs from this one only in letter case. `list` tells what a folder holds.
pub(crate) fn in_any_case(path: &Path, list: fn(&Path) -> Vec<PathBuf>) -> Option<PathBuf> {
    let folder = path.parent()?;
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let mut neighbours = list(folder);
    if neighbours.is_empty() {
        neighbours = list(&in_any_case(folder, list)?);
    }
    neighbours.into_iter().find(|other| name_of(other).to_lowercase() == name)
}

/// Reads a regular file. A pipe or device is refused, since it might never end.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = match archive::split(path) {
        Some((zip, inner)) => {
            let files = archive::open(zip).map_err(|cause| Error::new(cause).in_file(zip))?;
            files
                .get(&tidy(inner))
                .cloned()
                .ok_or_else(|| io::Error::other("the zip has no such file"))
        }
        None => read_from_disk(path),
    };
    bytes.map_err(|cause| Error::new(cause).in_file(path))
}

fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    if metadata.len() > MAX_BYTES {
        return Err(io::Error::other(TOO_LARGE));
    }
    read_up_to_limit(File::open(path)?, metadata.len() as usize + 1)
}

pub(crate) fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    read_up_to_limit(stream, 0)
}

/// Room for the whole file is made at once, since growing would take twice the memory.
fn read_up_to_limit(stream: impl Read, expected_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_bytes);
    match stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 {
        0..=MAX_BYTES => Ok(bytes),
        _ => Err(io::Error::other(TOO_LARGE)),
    }
}

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    to_text(read(path)?).map_err(|error| error.in_file(path))
}

pub(crate) fn to_text(bytes: Vec<u8>) -> Result<String, Error> {
    String::from_utf8(bytes).map_err(|error| {
        let cause = Error::new("not UTF-8 text; save it with the UTF-8 encoding");
        cause.at_byte(error.as_bytes(), error.utf8_error().valid_up_to())
    })
}

pub(super) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Each line with its number, from 1. Old Mac programs end a line with a carriage return alone.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(without_bom(text).lines().flat_map(|line| line.split('\r')))
}

/// Writes a temporary file and renames it into place, so the path holds the old bytes or the new.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_all(&[(path.to_owned(), bytes)])
}

/// No file is replaced until all have been written, so a failure leaves them all as they were.
pub(crate) fn write_all(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<(), Error> {
    write_and_remove(files, &[])
}

/// The same, and then removes some others, such as the old file of a level that has been renamed.
pub(crate) fn write_and_remove(
    files: &[(PathBuf, impl AsRef<[u8]>)],
    removed: &[PathBuf],
) -> Result<(), Error> {
    let mut staged = Vec::new();
    let mut zips: BTreeMap<&Path, Files> = BTreeMap::new();
    let changes = files.iter().map(|(path, bytes)| (path, Some(bytes.as_ref())));
    for (path, bytes) in changes.chain(removed.iter().map(|path| (path, None))) {
        if let Some((zip, inner)) = archive::split(path) {
            change_in_zip(&mut zips, zip, inner, bytes).map_err(|it| unsaved(zip, it))?;
        } else if let Some(bytes) = bytes {
            staged.push(stage(path, bytes).map_err(|cause| unsaved(path, cause))?);
        }
    }
    for (zip, files) in &zips {
        let new = archive::pack(files).and_then(|bytes| stage(zip, &bytes));
        staged.push(new.map_err(|cause| unsaved(zip, cause))?);
    }
    put_in_place(staged)?;
    for path in removed {
        // The game is whole by now. An old file that stays is only a spare copy.
        let _ = fs::remove_file(path);
    }
    Ok(())
}

fn unsaved(path: &Path, cause: io::Error) -> Error {
    Error::new(format!("could not save: {cause}")).in_file(path)
}

/// `None` for `bytes` removes the file.
fn change_in_zip<'a>(
    zips: &mut BTreeMap<&'a Path, Files>,
    zip: &'a Path,
    inner: &Path,
    bytes: Option<&[u8]>,
) -> io::Result<()> {
    if !zips.contains_key(zip) {
        zips.insert(zip, Files::clone(&*archive::open(zip)?));
    }
    let files = zips.entry(zip).or_default();
    match bytes {
        Some(bytes) => files.insert(tidy(inner), bytes.to_vec()),
        None => files.remove(&tidy(inner)),
    };
    Ok(())
}

/// A rename needs no room, but it can fail, as on Windows while another program has the file open.
/// Those that were replaced before it are then put back.
fn put_in_place(staged: Vec<(NamedTempFile, PathBuf)>) -> Result<(), Error> {
    let is_alone = staged.len() == 1;
    let mut replaced: Vec<(PathBuf, Option<Vec<u8>>)> = Vec::new();
    for (temporary, path) in staged {
        let old_bytes = if is_alone { None } else { fs::read(&path).ok() };
        if let Err(failure) = temporary.persist(&path) {
            for (path, old_bytes) in replaced {
                let _ = match old_bytes {
                    Some(bytes) => fs::write(path, bytes),
                    None => fs::remove_file(path),
                };
            }
            return Err(unsaved(&path, failure.error));
        }
        replaced.push((path, old_bytes));
    }
    Ok(())
}

/// A temporary file with the bytes, and the path to rename it to.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other(TOO_LARGE));
    }
    // A link stays a link, and its target is what changes.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only, or not a regular file"));
    }
    // Opened as any new file is, so that it gets the usual permissions and not private ones.
    let mut temporary =
        tempfile::Builder::new().prefix(".hexisle-").make_in(folder, |it| File::create_new(it))?;
    let file = temporary.as_file_mut();
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()?;
    Ok((temporary, path))
}
