//! Bounded reading and atomic writing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::Error;

const MAX_BYTES: u64 = 256 << 20;
const TOO_LARGE: &str = "past the limit of 256 MiB for a file";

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
    let real = |path: &Path| fs::canonicalize(beside(path, ".")).unwrap_or_default();
    let folder = pathdiff::diff_paths(real(other), real(file)).unwrap_or_else(|| real(other));
    folder.join(name_of(other)).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The same for the file that `other` really is, if it is a link.
pub(crate) fn true_name_from(file: &Path, other: &Path) -> String {
    fs::canonicalize(other).map_or_else(|_| name_of(other), |real| name_from(file, &real))
}

/// It changes whenever the file does.
pub(crate) fn version(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok()?;
    let age = metadata.modified().ok()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    Some(age.as_nanos() as u64 ^ metadata.len().rotate_left(40))
}

/// What is in a folder, in order.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(20_000);
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort();
    paths
}

/// The file whose path differs from this one only in letter case.
pub(crate) fn in_any_case(path: &Path) -> Option<PathBuf> {
    let folder = path.parent()?;
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let folder = if folder.join(".").is_dir() { folder.to_owned() } else { in_any_case(folder)? };
    let names = fs::read_dir(folder.join(".")).ok()?.flatten().map(|entry| entry.file_name());
    Some(folder.join(names.filter(|it| it.to_string_lossy().to_lowercase() == name).min()?))
}

/// Reads a regular file. A pipe or device is refused, since it might never end.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = fs::metadata(path).and_then(|metadata| match metadata.len() {
        _ if !metadata.is_file() => Err(io::Error::other("not a regular file")),
        size if size > MAX_BYTES => Err(io::Error::other(TOO_LARGE)),
        size => read_up_to_limit(File::open(path)?, size as usize + 1),
    });
    bytes.map_err(|cause| Error::new(cause).in_file(path))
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
    let failed = |path: &Path, cause: io::Error| {
        Error::new(format!("could not save: {cause}")).in_file(path)
    };
    let staged = files
        .iter()
        .map(|(path, bytes)| stage(path, bytes.as_ref()).map_err(|it| failed(path, it)));
    for (temporary, path) in staged.collect::<Result<Vec<_>, Error>>()? {
        temporary.persist(&path).map_err(|error| failed(&path, error.error))?;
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
