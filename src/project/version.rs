//! Tells, at next to no cost, whether a game has been changed since some moment.

use super::document::Project;
use crate::level::Level;
use crate::rules::Rules;

/// The default is that of no game.
#[derive(Default)]
pub(crate) struct GameVersion {
    levels: Vec<(String, Level)>,
    rules: Option<Rules>,
}

impl GameVersion {
    pub fn of(project: &Project) -> Self {
        let levels =
            project.editor.levels().map(|(_, name, level)| (name.to_owned(), level.clone()));
        Self { levels: levels.collect(), rules: Some(project.rules().clone()) }
    }

    pub fn holds(&self, project: &Project) -> bool {
        let mut pairs = self.levels.iter().zip(project.editor.levels());
        self.rules.as_ref().is_some_and(|rules| rules.is_clone_of(project.rules()))
            && self.levels.len() == project.level_count()
            && pairs.all(|(kept, (_, name, level))| kept.0 == name && kept.1.is_clone_of(level))
    }
}
