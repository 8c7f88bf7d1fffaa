//! `hexisle convert` and `hexisle generate`, which write a level.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::args::{ConvertArgs, GenerateArgs};
use super::failure::{Failure, report, warn};
use super::opening::{open_leniently, warn_of_unknown_kinds};
use crate::editor::{Island, Shape};
use crate::formats::media::Loader;
use crate::formats::moving::moved_level;
use crate::formats::{self, Extent, LevelFormat, Source, bare, file, picture};
use crate::level::Level;
use crate::media::{Home, Library};
use crate::rules::Rules;
use crate::trigger::names;

type Files = Vec<(PathBuf, Vec<u8>)>;

pub(super) fn convert(args: &ConvertArgs, rules: Option<&Path>) -> Result<(), Failure> {
    check_name(&args.output)?;
    let (level, own_rules) = open_leniently(&args.input, rules)?;
    warn_of_unknown_kinds(&args.input, &level, &own_rules);
    let rules_path = rules.map(Path::to_owned).or(formats::rules_path(&level, &args.input));
    let ending = file::extension(&args.output);

    let mut art = Loader::new(Source::DISK);
    if ending != "toml" {
        let faults = art.follow(&level, &own_rules, &Home::new(&args.input, rules_path));
        // A map's import has already named its missing pictures.
        if file::extension(&args.input) == "toml" {
            for fault in &faults {
                report("warning", fault);
            }
        }
    }

    let mut files = if ending == "png" {
        let png = if args.bare {
            bare::draw(&level, &art.library)
        } else {
            let cell_size = args.cell_size.map(f64::from);
            picture::draw(&level, &own_rules, &art.library, cell_size, args.grid)
        };
        vec![(args.output.clone(), png.map_err(|error| error.in_file(&args.output))?)]
    } else if args.bare {
        let cause = "--bare draws a picture, so the name must end in .png";
        return Err(Failure::Other(cause.into()));
    } else {
        let extent = if args.finite { Extent::Finite } else { Extent::Infinite };
        let moved = moved_level(&level, &args.input, &args.output);
        files_of(&moved, &own_rules, &args.output, extent)?
    };
    if [&args.input, &args.output].iter().all(|path| file::extension(path) == "toml") {
        let comments = formats::comments_in(&file::read_text(&args.input)?);
        for (_, bytes) in &mut files {
            bytes.splice(..0, comments.bytes());
        }
    }
    write(files, &args.output)
}

pub(super) fn generate(
    args: &GenerateArgs,
    rules_path: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    check_name(&args.output)?;
    let rules = rules_path.map_or_else(|| Ok(formats::builtin_rules()), formats::open_rules)?;
    let underground =
        if args.caves { Some(Shape::Caves) } else { args.rooms.then_some(Shape::Rooms) };
    let recipe = Island {
        archipelago: args.archipelago,
        shape: underground.unwrap_or_default(),
        islands: args.islands,
        land_percent: args.land,
        mountain_percent: args.mountains,
        forest_percent: args.forests,
        rivers: args.rivers,
        roads: !args.no_roads,
        ..Island::new(args.seed, args.radius)
    };
    let mut level = recipe.generate(&rules);
    level.settings.rules_file = rules_path.map(|rules| file::name_from(&args.output, rules));
    write(files_of(&level, &rules, &args.output, Extent::Infinite)?, &args.output)?;
    Ok(writeln!(
        out,
        "{}: {} cells, {} units",
        args.output.display(),
        level.cell_count(),
        level.units.len()
    )?)
}

fn check_name(path: &Path) -> Result<(), Failure> {
    if file::extension(path) == "png" || LevelFormat::of(path).is_ok() {
        return Ok(());
    }
    Err(Failure::Other(format!(
        "{}: the name must end in .toml, .tmx, .tmj or .png",
        path.display()
    )))
}

fn files_of(level: &Level, rules: &Rules, path: &Path, extent: Extent) -> Result<Files, Failure> {
    if file::extension(path) == "png" {
        let png = picture::draw(level, rules, &Library::default(), None, false)
            .map_err(|error| error.in_file(path))?;
        return Ok(vec![(path.to_owned(), png)]);
    }
    Ok(formats::level_files(level, path, extent, Source::DISK)?)
}

/// A level or rules file that is in the way is kept beside the new one, under a name that is free.
fn write(mut files: Files, path: &Path) -> Result<(), Failure> {
    let is_in_the_way = file::extension(path) != "png" && path.is_file();
    let old = if is_in_the_way { file::read(path)? } else { Vec::new() };
    if old.is_empty() || files.last().is_some_and(|(_, new)| *new == old) {
        return Ok(file::write_all(&files)?);
    }
    let named = |word: &str| path.with_extension(format!("{word}.{}", file::extension(path)));
    let is_taken =
        |word: &str| named(word).exists() && file::read(&named(word)).as_ref() != Ok(&old);
    let kept = named(&names::unused("old", is_taken));
    let warning = format!("it was replaced, and what it held is now in {}", file::name_of(&kept));
    files.insert(0, (kept, old));
    file::write_all(&files)?;
    warn(path, &warning);
    Ok(())
}
