//! The questions that the studio can ask, and what is waiting on the answer.

use std::path::PathBuf;

use crate::editor::Island;
use crate::host::Wanted;
use crate::level::TerrainId;
use crate::media::Slicing;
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

/// What a picture or a sound is for. A number is a kind's place in the rules, and then its attack's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wearer {
    /// Nothing in particular: a level opens, a picture becomes a terrain, and a sound the music.
    Map,
    Palette,
    Terrain(TerrainId),
    Tiles,
    Music,
    Sprite(Owner),
    Hurt(usize),
    Die(usize),
    Alert(usize),
    Shot(usize, usize),
    AttackSound(usize, usize),
}

/// What a file is being picked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileTask {
    Open,
    Save(Option<Next>),
    SaveRulesAs,
    Dress(Wearer),
    DressFromFolder(Wearer),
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
    Slice {
        path: PathBuf,
        slicing: Slicing,
        wearer: Wearer,
    },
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
            Self::Dress(_) => "Pick a picture or a sound",
            Self::DressFromFolder(_) => "Pick a folder of pictures",
        }
    }

    pub fn wanted(&self) -> Wanted {
        match self {
            Self::Open => Wanted::Level,
            Self::Dress(_) => Wanted::Art,
            Self::DressFromFolder(_) => Wanted::Folder,
            Self::Save(_) | Self::SaveRulesAs | Self::Export(_) => Wanted::Name,
        }
    }
}
