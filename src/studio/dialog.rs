//! The questions that the studio can ask, and what is waiting on the answer.

use std::path::PathBuf;

use crate::editor::Island;
use crate::level::TerrainId;
use crate::rules::Owner;

/// Something that would replace or close what is open.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Next {
    New,
    /// By name.
    Template(&'static str),
    Builtin(usize),
    /// In a browser, the level that came with the page.
    SiteLevel,
    Open(PathBuf),
    /// The level that this one leads to, which is started if there is none yet.
    Sequel,
    Recover,
    Quit,
}

/// What a file is being picked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileTask {
    Open,
    Save(Option<Next>),
    SaveRulesAs,
    /// With this extension.
    Export(&'static str),
}

/// While one is open, the map takes no input and the game stands still.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialog {
    Unsaved(Next),
    /// Doing `task` with `path` would replace `taken`, which did not come from this window.
    Overwrite {
        task: FileTask,
        path: PathBuf,
        taken: PathBuf,
    },
    /// With the path to suggest.
    Pick(FileTask, PathBuf),
    Generate(Island),
    DeleteTerrain(TerrainId),
    RemoveKind(Owner),
    RevertRules,
    DiscardAutosave,
}

impl FileTask {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a level or a replay",
            Self::Save(_) => "Save the level",
            Self::SaveRulesAs => "Save the rules",
            Self::Export(_) => "Export",
        }
    }
}
