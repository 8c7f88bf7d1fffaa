//! A level together with its rules, and the levels that it leads to.

use std::cmp::Reverse;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::builtin::builtin_rules;
use super::error::Error;
use super::level_format::{LevelFormat, Opened, rules_path};
use super::open::level_from_text;
use super::rules_toml::rules_from_toml;
use super::shelf::Source;
use super::{archive, file};
use crate::level::Level;
use crate::media::Home;
use crate::rules::{KindId, Rules};
use crate::trigger::{Arg, Selector, Slot, Worded, names};

/// The most levels that one game is followed through.
pub(crate) const MAX_LEVELS: usize = 1000;

/// Gives the text of a file, from wherever a game's files are kept.
pub(crate) type Read<'a> = &'a dyn Fn(&Path) -> Result<String, Error>;

/// Opens the level at a path, given the one that leads to it.
pub(crate) type OpenSequel<'a> = &'a dyn Fn(&Stage, &Path) -> Result<Stage, Error>;

/// A way from one level to another.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    /// As the first one spells it.
    pub file: String,
    /// For a `travel`, the place that it arrives at.
    pub door: Option<Selector>,
}

/// One level of a game, with its rules.
#[derive(Clone)]
pub(crate) struct Stage {
    pub path: PathBuf,
    pub level: Level,
    pub rules: Rules,
    /// Where the rules are, if not where the level says.
    pub rules_path: Option<PathBuf>,
    pub warnings: Vec<String>,
}

impl Stage {
    /// `rules` stand in for the level's own.
    pub fn open(path: &Path, rules: Option<&Rules>, read: Read<'_>) -> Result<Self, Error> {
        let opened = level_from_text(path, &read(path)?, rules)?;
        let rules = match (rules, rules_path(&opened.level, path)) {
            (Some(rules), _) => rules.clone(),
            (None, Some(path)) => rules_from_toml(&read(&path)?).map_err(|it| it.in_file(&path))?,
            (None, None) => builtin_rules(),
        };
        Ok(Self {
            path: path.to_owned(),
            level: opened.level,
            rules,
            rules_path: None,
            warnings: opened.warnings,
        })
    }

    pub fn home(&self) -> Home {
        Home::new(&self.path, self.rules_path.clone().or(rules_path(&self.level, &self.path)))
    }

    /// Each way out of the level: its `next`, and each `go to` and `travel`. A kind's sentences count
    /// only if the kind `is_used` in this level.
    pub fn links(&self, is_used: impl Fn(KindId) -> bool) -> Vec<Link> {
        let story = self.level.story();
        let rules = self.rules.data();
        let mut worded: Vec<&dyn Worded> = Vec::new();
        for kind in rules.kind_ids().filter(|&kind| is_used(kind)) {
            worded.extend(rules.triggers_of(kind).iter().map(|trigger| trigger as &dyn Worded));
            worded.extend(rules.abilities_of(kind).iter().map(|ability| ability as &dyn Worded));
            worded.extend(rules.attacks_of(kind).iter().map(|attack| attack as &dyn Worded));
        }
        worded.extend(story.triggers.iter().map(|trigger| trigger as &dyn Worded));
        worded.extend(
            story.abilities.iter().chain(&rules.abilities).map(|ability| ability as &dyn Worded),
        );

        let mut links = Vec::new();
        if !story.next.is_empty() {
            links.push(Link { file: story.next.clone(), door: None });
        }
        for sentence in worded.into_iter().flat_map(|worded| worded.sentences()) {
            let door = if let Some(Arg::Selector(place)) = sentence.args.first() {
                Some(place.clone())
            } else {
                None
            };
            let link =
                sentence.text_in(Slot::File).map(|file| Link { file: file.to_owned(), door });
            links.extend(link.filter(|link| !links.contains(link)));
        }
        links
    }

    /// What a game that starts with this level is called.
    pub fn game_title(&self) -> String {
        for title in [&self.rules.data().game.title, &self.level.story().title] {
            if !title.trim().is_empty() {
                return title.clone();
            }
        }
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        names::capitalized(&stem.replace(['-', '_'], " "))
    }

    /// Where a file that this level names is.
    pub fn path_of(&self, name: &str) -> PathBuf {
        file::tidy(&file::beside(&self.path, name))
    }

    /// Every level that can be reached from this one, itself first. One that does not open is an
    /// error, with the level that names it.
    pub fn with_sequels(
        self,
        open: OpenSequel<'_>,
        links: impl Fn(&Self) -> Vec<Link>,
    ) -> (Vec<Self>, Vec<(PathBuf, Error)>) {
        let mut seen = FxHashSet::from_iter([file::tidy(&self.path)]);
        let mut stages = vec![self];
        let mut faults = Vec::new();
        let mut next = 0;
        while let Some(stage) = stages.get(next) {
            let from = stage.path.clone();
            for path in
                links(stage).iter().map(|link| stage.path_of(&link.file)).collect::<Vec<PathBuf>>()
            {
                if !seen.insert(path.clone()) {
                    continue;
                }
                if seen.len() > MAX_LEVELS {
                    faults.push((from, Error::new("past the limit of 1,000 levels in a game")));
                    return (stages, faults);
                }
                match open(&stages[next], &path) {
                    Ok(stage) => stages.push(stage),
                    Err(error) => faults.push((from.clone(), error)),
                }
            }
            next += 1;
        }
        (stages, faults)
    }

    /// Opens another level. If that names the same rules as this one, they are not read again.
    pub fn open_sequel(
        &self,
        path: &Path,
        rules: Option<&Rules>,
        read: Read<'_>,
    ) -> Result<Self, Error> {
        if rules.is_some() || LevelFormat::of(path)? != LevelFormat::Toml {
            return Self::open(path, rules, read);
        }
        let level = level_from_text(path, &read(path)?, None)?.level;
        let rules_file =
            |level: &Level, path: &Path| rules_path(level, path).map(|rules| file::tidy(&rules));
        let rules = match rules_file(&level, path) {
            own if own == rules_file(&self.level, &self.path) && self.rules_path.is_none() => {
                self.rules.clone()
            }
            Some(own) => rules_from_toml(&read(&own)?).map_err(|error| error.in_file(&own))?,
            None => builtin_rules(),
        };
        Ok(Self { path: path.to_owned(), level, rules, rules_path: None, warnings: Vec::new() })
    }
}

/// The levels among some files that open, with their rules. Other files are passed over.
pub(crate) fn levels_among(paths: &[PathBuf], read: Read<'_>) -> Vec<Stage> {
    let mut stages: Vec<Stage> = Vec::new();
    for path in paths.iter().filter(|path| file::extension(path) == "toml").take(MAX_LEVELS) {
        let opened = match stages.last() {
            Some(last) => last.open_sequel(path, None, read),
            None => Stage::open(path, None, read),
        };
        stages.extend(opened.ok());
    }
    stages
}

/// Which of a game's levels it starts with: the one that `[game]` names as `first`, or else the one
/// that no other leads to and that leads on to the most.
pub(crate) fn first_among(stages: &[Stage]) -> Option<usize> {
    choose_first(stages, None).or((!stages.is_empty()).then_some(0))
}

/// The same, for levels that may be of several games. Without a `first`, it has to lead to `open`.
pub(crate) fn first_leading_to(stages: &[Stage], open: usize) -> usize {
    choose_first(stages, Some(open)).unwrap_or(open)
}

fn choose_first(stages: &[Stage], must_reach: Option<usize>) -> Option<usize> {
    let places: FxHashMap<PathBuf, usize> =
        stages.iter().enumerate().map(|(index, stage)| (file::tidy(&stage.path), index)).collect();
    let mut sequels: Vec<Vec<usize>> = Vec::new();
    let mut after_a_victory: FxHashSet<usize> = FxHashSet::default();
    for stage in stages {
        let first = &stage.rules.data().game.first;
        if let Some(&index) = places.get(&file::tidy(&file::beside(&stage.home().rules, first))) {
            return Some(index);
        }
        let mut own_sequels = Vec::new();
        for link in stage.links(|_| false) {
            let Some(&index) = places.get(&stage.path_of(&link.file)) else { continue };
            own_sequels.push(index);
            if link.door.is_none() {
                after_a_victory.insert(index);
            }
        }
        sequels.push(own_sequels);
    }
    // A door may well lead back to the first level, but a victory seldom does.
    let mut candidates = Vec::new();
    for start in (0..stages.len()).filter(|index| !after_a_victory.contains(index)) {
        let reached = reachable(&sequels, start);
        if must_reach.is_none_or(|level| reached.contains(&level)) {
            candidates.push((reached.len(), Reverse(&stages[start].path), start));
        }
    }
    candidates.into_iter().max().map(|(_, _, start)| start)
}

fn reachable(sequels: &[Vec<usize>], start: usize) -> FxHashSet<usize> {
    let mut reached = FxHashSet::from_iter([start]);
    let mut waiting = vec![start];
    while let Some(index) = waiting.pop() {
        for &sequel in &sequels[index] {
            if reached.insert(sequel) {
                waiting.push(sequel);
            }
        }
    }
    reached
}

/// The first level of the game in a folder or a zip. A zip often holds one folder, with the game in that.
pub(crate) fn first_level_in(folder: &Path, source: Source) -> Result<PathBuf, Error> {
    let mut paths = (source.list)(folder);
    if let [only] = &paths[..] {
        paths.extend((source.list)(only));
    }
    let read = |path: &Path| source.read_text(path);
    let stages = levels_among(&paths, &read);
    if let Some(first) = first_among(&stages) {
        return Ok(stages[first].path.clone());
    }
    // The fault of a zip or a level that does not open says more than that there is no level.
    if paths.is_empty() && file::extension(folder) == "zip" {
        let zip = Cursor::new((source.read)(folder)?);
        archive::unpack(zip).map_err(|cause| Error::new(cause).in_file(folder))?;
    }
    let is_rules = |path: &Path| read(path).is_ok_and(|text| rules_from_toml(&text).is_ok());
    let level = paths.iter().find(|path| file::extension(path) == "toml" && !is_rules(path));
    let map = paths.iter().find(|path| matches!(file::extension(path).as_str(), "tmx" | "tmj"));
    level.or(map).cloned().ok_or_else(|| Error::new("there is no level in it").in_file(folder))
}

/// The small levels in the folder of a level's file, but for itself.
pub(crate) fn levels_beside(path: &Path) -> Vec<Stage> {
    /// Reading every large level in a folder would make opening one of them slow.
    const MAX_BYTES: u64 = 1 << 20;
    let mut paths = file::list(&file::beside(path, "."));
    paths.retain(|other| {
        other.file_name() != path.file_name()
            && !other.metadata().is_ok_and(|it| it.len() >= MAX_BYTES)
    });
    levels_among(&paths, &file::read_text)
}

/// Opens a level or a map together with the rules that it names, or else the built-in ones.
///
/// ```
/// let (opened, rules) = hexisle::formats::open_game("assets/templates/tactics/tactics.toml")?;
/// let game = hexisle::sim::Sim::new(&opened.level, &rules, 1);
/// assert_eq!(game.round(), Some(1));
/// # Ok::<(), hexisle::formats::Error>(())
/// ```
pub fn open_game(path: impl AsRef<Path>) -> Result<(Opened, Rules), Error> {
    LevelFormat::of(path.as_ref())?;
    let Stage { level, warnings, rules, .. } = Stage::open(path.as_ref(), None, &file::read_text)?;
    Ok((Opened { level, warnings }, rules))
}
