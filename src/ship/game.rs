//! Every level that can be reached from a first one.

use std::path::{Path, PathBuf};

use crate::editor::{self, Checker, Problem, Subject};
use crate::formats::Error;
use crate::formats::game::{Read, Stage};
use crate::formats::media::Loader;
use crate::host::platform::SOURCE;
use crate::rules::Rules;

pub(crate) struct Game {
    pub stages: Vec<Stage>,
    /// A `next` or `go to` that leads nowhere, with the level that has it.
    broken_links: Vec<(PathBuf, Error)>,
}

impl Game {
    /// `rules` stand in for each level's own.
    pub fn open(path: &Path, rules: Option<&Rules>, read: Read<'_>) -> Result<Self, Error> {
        let exits = |stage: &Stage| {
            let kinds = editor::kinds_in_play(&stage.level, &stage.rules);
            stage.exits(|kind| kinds.contains(&kind)).into_iter().map(str::to_owned).collect()
        };
        let (stages, broken_links) =
            Stage::open(path, rules, read)?.with_sequels(rules, read, exits);
        Ok(Self { stages, broken_links })
    }

    /// Says where the rules are that stand in for each level's own.
    pub fn with_rules_at(mut self, path: Option<&Path>) -> Self {
        for stage in &mut self.stages {
            stage.rules_path = path.map(Path::to_owned);
        }
        self
    }

    /// Each with its level's file. `is_sequel` says whether some other level leads to the first.
    pub fn problems(&self, is_sequel: bool) -> Vec<(&Path, Problem)> {
        let faults = self.stages.iter().enumerate().flat_map(|(index, stage)| {
            let mut checker = Checker::new(&stage.rules);
            checker.is_sequel = is_sequel || index > 0;
            checker.check(&stage.level).into_iter().map(|problem| (&*stage.path, problem))
        });
        let problem = |error: &Error| {
            Problem::new(
                Subject::Level,
                format!("the level that it leads to cannot be opened: {error}"),
            )
        };
        let mut known = Vec::new();
        let files = self.stages.iter().flat_map(|stage| {
            let mut faults = Loader::of(&stage.level, &stage.rules, &stage.home(), SOURCE).faults;
            faults.retain(|fault| !known.contains(fault));
            known.extend(faults.iter().cloned());
            faults
                .into_iter()
                .map(|fault| (&*stage.path, Problem::new(Subject::Level, fault.to_string())))
        });
        faults
            .chain(files)
            .chain(self.broken_links.iter().map(|(path, error)| (&**path, problem(error))))
            .collect()
    }
}
