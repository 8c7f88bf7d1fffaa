//! Every level that can be reached from a first one.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::editor::{self, Problem, Subject};
use crate::formats::game::{OpenSequel, Read, Stage};
use crate::formats::media::Loader;
use crate::formats::{Error, file};
use crate::host::platform::SOURCE;
use crate::rules::Rules;

pub(crate) struct WholeGame {
    /// The first comes first.
    pub stages: Vec<Stage>,
    /// A `next`, `go to` or `travel` that leads nowhere, with the level that has it.
    broken_links: Vec<(PathBuf, Error)>,
}

impl WholeGame {
    /// `rules` stand in for each level's own.
    pub fn open(path: &Path, rules: Option<&Rules>, read: Read<'_>) -> Result<Self, Error> {
        let first = Stage::open(path, rules, read)?;
        Ok(Self::starting_with(first, &|from, path| from.open_sequel(path, rules, read)))
    }

    pub fn starting_with(first: Stage, open: OpenSequel<'_>) -> Self {
        let (stages, broken_links) = first.with_sequels(open, editor::links_of);
        Self { stages, broken_links }
    }

    /// Says where the rules are that stand in for each level's own.
    pub fn with_rules_at(mut self, path: Option<&Path>) -> Self {
        for stage in &mut self.stages {
            stage.rules_path = path.map(Path::to_owned);
        }
        self
    }

    /// Each fault and hint, with its level's file. `others` are not checked, but they may lead here.
    pub fn problems(&self, others: Vec<Stage>) -> Vec<(&Path, Problem)> {
        let own_paths: FxHashSet<PathBuf> =
            self.stages.iter().map(|stage| file::tidy(&stage.path)).collect();
        let mut all_stages = self.stages.clone();
        all_stages.extend(others.into_iter().filter(|it| !own_paths.contains(&it.path)));

        let mut problems = Vec::new();
        let of_each_level = editor::check_game(&all_stages, self.stages.len());
        for (stage, own) in self.stages.iter().zip(of_each_level) {
            problems.extend(own.into_iter().map(|problem| (stage.path.as_path(), problem)));
        }
        problems.extend(self.problems_of_files());
        for (path, error) in &self.broken_links {
            problems.push((path.as_path(), Problem::of_broken_link(error)));
        }
        problems
    }

    /// A picture or a sound that many levels name is read once, and blamed on the first of them.
    fn problems_of_files(&self) -> Vec<(&Path, Problem)> {
        let mut loader = Loader::new(SOURCE);
        loader.shelf.decodes_whole_sounds = true;
        let mut known = FxHashSet::default();
        let mut problems = Vec::new();
        for stage in &self.stages {
            for fault in loader.follow(&stage.level, &stage.rules, &stage.home()) {
                if known.insert(fault.to_string()) {
                    let problem = Problem::new(Subject::Level, fault.to_string());
                    problems.push((stage.path.as_path(), problem));
                }
            }
        }
        problems
    }
}
