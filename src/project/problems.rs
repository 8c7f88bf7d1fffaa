//! `check` of the whole game, kept up to date while it is edited, at the cost of what has changed.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::Project;
use super::version::GameVersion;
use crate::editor::{self, Checker, Problem, Severity, Subject};
use crate::formats::game::{Link, MAX_LEVELS, Stage};
use crate::formats::media::Loader;
use crate::formats::{Error, file};
use crate::host::platform::SOURCE;

use crate::media;
use crate::nav::Regions;

pub(crate) struct GameProblem {
    pub level: PathBuf,
    pub problem: Problem,
}

/// What is known of one level.
struct Checked {
    stage: Stage,
    links: Vec<Link>,
    checker: Checker,
    /// Whether `problems` are up to date.
    is_checked: bool,
    problems: Vec<Problem>,
    /// The pictures and sounds that `file_faults` are of, each with its version.
    files: Vec<(PathBuf, Option<u64>)>,
    are_files_checked: bool,
    file_faults: Vec<Error>,
}

#[derive(Default)]
pub(crate) struct GameCheck {
    /// The faults and then the hints, with those of the open level first.
    pub problems: Vec<GameProblem>,
    levels: FxHashMap<PathBuf, Checked>,
    /// The game's own levels, and then those outside it that it leads to.
    order: Vec<PathBuf>,
    followed: GameVersion,
    /// Faults of links and doors.
    between_levels: Vec<GameProblem>,
    /// Levels outside the game are read once for each version of their files.
    outside: FxHashMap<PathBuf, (Option<u64>, Stage)>,
    /// It lives only while files are being checked, since it holds all that it has decoded.
    loader: Option<Loader>,
    open: PathBuf,
    has_work: bool,
}

impl GameCheck {
    /// Checks the open level, and other levels for as long as `has_time` says.
    pub fn update(&mut self, project: &Project, has_time: &dyn Fn() -> bool) {
        if !self.is_of(project) {
            self.follow(project);
        }
        if !self.has_work {
            return;
        }
        if let Some(open) = self.levels.get_mut(&self.open) {
            open.check();
        }
        self.has_work = false;
        for path in &self.order {
            let Some(level) = self.levels.get_mut(path) else { continue };
            if level.is_checked && level.are_files_checked {
                continue;
            }
            if !has_time() {
                self.has_work = true;
                break;
            }
            level.check();
            level.check_files(self.loader.get_or_insert_with(|| Loader::new(SOURCE)));
        }
        if !self.has_work {
            self.loader = None;
        }
        self.gather();
    }

    pub fn is_busy(&self, project: &Project) -> bool {
        self.has_work || !self.is_of(project)
    }

    /// Has the next `update` look at every picture, sound and outside level again.
    pub fn files_have_changed(&mut self) {
        self.followed = GameVersion::default();
        for level in self.levels.values_mut() {
            level.are_files_checked = false;
        }
    }

    /// The parts of the open level that the hero could walk between.
    pub fn regions(&self) -> Option<&Regions> {
        self.levels.get(&self.open).map(|open| &open.checker.regions)
    }

    pub fn of_open_level(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|it| it.level == self.open).map(|it| &it.problem)
    }

    fn is_of(&self, project: &Project) -> bool {
        self.open == project.path() && self.followed.holds(project)
    }

    fn follow(&mut self, project: &Project) {
        let mut stages = project.stages();
        self.followed = GameVersion::of(project);
        self.open = project.path();
        self.between_levels.clear();
        let mut known = std::mem::take(&mut self.levels);
        let mut seen: FxHashSet<PathBuf> = stages.iter().map(|stage| stage.path.clone()).collect();
        let mut links: Vec<Vec<Link>> = Vec::new();
        while let Some(stage) = stages.get(links.len()).cloned() {
            let checked = Checked::following(known.remove(&stage.path), stage);
            for link in &checked.links {
                let path = checked.stage.path_of(&link.file);
                if seen.contains(&path) || stages.len() >= MAX_LEVELS {
                    continue;
                }
                match self.outside_stage(project, &path) {
                    Ok(outside) => {
                        seen.insert(path);
                        stages.push(outside);
                    }
                    Err(error) => self.blame(&checked.stage.path, Problem::of_broken_link(&error)),
                }
            }
            links.push(checked.links.clone());
            self.levels.insert(checked.stage.path.clone(), checked);
        }

        for (stage, arrival) in stages.iter().zip(editor::arrivals(&stages, &links)) {
            if let Some(level) = self.levels.get_mut(&stage.path)
                && level.checker.arrival != arrival
            {
                level.checker.arrival = arrival;
                level.is_checked = false;
            }
        }
        for (stage, doors) in stages.iter().zip(editor::check_doors(&stages, &links)) {
            for problem in doors {
                self.blame(&stage.path, problem);
            }
        }
        for problem in editor::unknown_costs(&stages) {
            self.blame(&project.path(), problem);
        }
        self.order = stages.into_iter().map(|stage| stage.path).collect();
        self.has_work = true;
    }

    fn outside_stage(&mut self, project: &Project, path: &Path) -> Result<Stage, Error> {
        let version = (SOURCE.version)(path);
        if let Some((known_version, stage)) = self.outside.get(path)
            && *known_version == version
        {
            return Ok(stage.clone());
        }
        let stage = project.stage(path)?;
        self.outside.insert(path.to_owned(), (version, stage.clone()));
        Ok(stage)
    }

    fn blame(&mut self, level: &Path, problem: Problem) {
        self.between_levels.push(GameProblem { level: level.to_owned(), problem });
    }

    fn gather(&mut self) {
        self.problems.clear();
        let mut known_files = FxHashSet::default();
        let others = self.order.iter().filter(|path| **path != self.open);
        for path in [&self.open].into_iter().chain(others) {
            let Some(level) = self.levels.get(path) else { continue };
            let mut problems = level.problems.clone();
            // A file that many levels name is blamed on the first of them.
            for fault in level.file_faults.iter().map(Error::to_string) {
                if known_files.insert(fault.clone()) {
                    problems.push(Problem::new(Subject::Level, fault));
                }
            }
            for problem in problems {
                self.problems.push(GameProblem { level: path.clone(), problem });
            }
        }
        for GameProblem { level, problem } in &self.between_levels {
            self.problems.push(GameProblem { level: level.clone(), problem: problem.clone() });
        }
        self.problems
            .sort_by_key(|it| (it.problem.severity == Severity::Hint, it.level != self.open));
    }
}

impl Checked {
    /// Keeps whatever still holds of what was known.
    fn following(known: Option<Self>, stage: Stage) -> Self {
        let mut checked = known.unwrap_or_else(|| Self {
            links: editor::links_of(&stage),
            checker: Checker::new(&stage.rules),
            is_checked: false,
            are_files_checked: false,
            problems: Vec::new(),
            files: Vec::new(),
            file_faults: Vec::new(),
            stage: stage.clone(),
        });
        if !checked.stage.level.is_clone_of(&stage.level)
            || !checked.stage.rules.is_clone_of(&stage.rules)
        {
            checked.links = editor::links_of(&stage);
            checked.checker.rules = stage.rules.clone();
            checked.is_checked = false;
            checked.are_files_checked = false;
        }
        checked.stage = stage;
        checked
    }

    fn check(&mut self) {
        if !self.is_checked {
            self.problems = self.checker.check(&self.stage.level);
            self.is_checked = true;
        }
    }

    fn check_files(&mut self, loader: &mut Loader) {
        let files = files_of(&self.stage);
        if files != self.files {
            loader.follow(&self.stage.level, &self.stage.rules, &self.stage.home());
            self.file_faults.clone_from(&loader.faults);
            self.files = files;
        }
        self.are_files_checked = true;
    }
}

fn files_of(stage: &Stage) -> Vec<(PathBuf, Option<u64>)> {
    let home = stage.home();
    let mut paths = Vec::new();
    media::visit_level(&mut stage.level.clone(), &mut |_, name| {
        paths.push(file::beside(&home.level, name))
    });
    media::visit_rules(&mut stage.rules.data().clone(), &mut |_, name| {
        paths.push(file::beside(&home.rules, name))
    });
    paths.dedup();
    paths.into_iter().map(|path| (path.clone(), (SOURCE.version)(&path))).collect()
}
