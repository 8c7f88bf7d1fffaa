//! The questions that the studio can ask, and what is waiting on the answer.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::editor::{Island, LevelId};
use crate::host::Wanted;
use crate::level::TerrainId;
use crate::media::Slicing;
use crate::rules::KindId;

/// Something that would replace or close what is open.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Next {
    New,
    /// By name.
    Template(&'static str),
    Builtin(usize),
    /// The level that came with the page.
    #[cfg(target_arch = "wasm32")]
    SiteLevel,
    Open(PathBuf),
    Recover,
    Quit,
}

/// What a picture, a sound or a font is for. A number is a kind's place in the rules, and then its attack's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ArtSlot {
    /// Nothing in particular: a level opens, a picture becomes a terrain, and a sound the music.
    Map,
    Palette,
    Terrain(TerrainId),
    Tiles,
    Music,
    Sprite(KindId),
    Hurt(usize),
    Die(usize),
    Alert(usize),
    Shot(usize, usize),
    AttackSound(usize, usize),
    TitlePicture,
    GameIcon,
    Font,
    Icon(IconOf),
}

/// What can have an icon. A number is its place in its list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum IconOf {
    Counter(Owner, usize),
    Ability(Owner, usize),
    Attack(usize, usize),
}

/// Whose list a trigger, an action or a counter is in.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Owner {
    Level,
    Rules,
    Kind(KindId),
}

/// What a file is being picked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileTask {
    Open,
    OpenFolder,
    Save(Option<Next>),
    SaveRulesAs,
    Art(ArtSlot),
    ArtFolder(ArtSlot),
    /// With this extension.
    Export(&'static str),
}

/// A sheet of tiles, while the user says how to cut it and which of them to take.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SheetChoice {
    pub path: PathBuf,
    pub slicing: Slicing,
    pub slot: ArtSlot,
    /// The name for each tile that is chosen, by its place in reading order.
    pub chosen: BTreeMap<usize, String>,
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
    Slice(SheetChoice),
    Generate(Island),
    AddRecipe,
    DeleteTerrain(TerrainId),
    DeleteLevel(LevelId),
    /// One that the browser keeps, by its folder.
    #[cfg(target_arch = "wasm32")]
    DeleteGame(PathBuf),
    RemoveKind(KindId),
    RevertRules,
    DiscardAutosave,
}

impl FileTask {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a level, a game's zip or a replay",
            Self::OpenFolder => "Open a game's folder",
            Self::Save(_) => "Save the game",
            Self::SaveRulesAs => "Save the rules",
            Self::Export(_) => "Export",
            Self::Art(ArtSlot::Font) => "Pick a font",
            Self::Art(_) => "Pick a picture or a sound",
            Self::ArtFolder(_) => "Pick a folder of pictures",
        }
    }

    pub fn wanted(&self) -> Wanted {
        match self {
            Self::Open => Wanted::Level,
            Self::Art(_) => Wanted::Art,
            Self::ArtFolder(_) | Self::OpenFolder => Wanted::Folder,
            Self::Save(_) | Self::SaveRulesAs | Self::Export(_) => Wanted::Name,
        }
    }
}
