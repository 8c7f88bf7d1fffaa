//! `hexisle init`: writes a game into a folder, to start one's own from.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use crate::formats::templates::Template;
use crate::formats::{self, BUILTIN_LEVELS, BUILTIN_RULES, file};
use crate::trigger::names;

type NamedTexts = Vec<(&'static str, String)>;

pub(super) fn run(
    folder: &Path,
    template: Option<&str>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let texts = match template {
        Some(name) => template_files(name)?,
        None => builtin_files()?,
    };
    let mut files: Vec<(PathBuf, String)> = Vec::new();
    for (name, text) in texts {
        let path = folder.join(name);
        if path.exists() {
            let cause = format!("{} exists already, so nothing was written", path.display());
            return Err(Failure::Other(cause));
        }
        files.push((path, text));
    }
    std::fs::create_dir_all(folder)
        .map_err(|cause| Failure::Other(format!("{}: {cause}", folder.display())))?;
    file::write_all(&files)?;
    for (path, _) in &files {
        writeln!(out, "{}", path.display())?;
    }
    Ok(())
}

fn builtin_files() -> Result<NamedTexts, Failure> {
    let mut files = vec![("rules.toml", BUILTIN_RULES.to_owned())];
    for (name, text) in BUILTIN_LEVELS {
        let mut level = formats::level_from_toml(text)?;
        level.settings.rules_file = Some("rules.toml".into());
        files.push((name, formats::level_to_toml(&level)));
    }
    Ok(files)
}

/// Its first level comes first.
fn template_files(name: &str) -> Result<NamedTexts, Failure> {
    let Some(template) = Template::named(&names::key(name).replace([' ', '_'], "-")) else {
        let all: Vec<&str> = Template::all().map(Template::name).collect();
        let cause = format!("there is no template called {name:?}; there are {}", all.join(", "));
        return Err(Failure::Other(cause));
    };
    let mut files: NamedTexts =
        template.files().map(|(name, text)| (name, text.to_owned())).collect();
    files.sort_by_key(|(name, _)| *name != template.first_level());
    Ok(files)
}
