//! All that a key or a menu can do. One table gives the keys, the menus' labels and the help.

use crate::editor::Tool;
use crate::host::{Code, Key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    SwitchMode,
    Preview,
    WatchLastGame,
    Help,
    New,
    Open,
    Save,
    SaveAs,
    SaveReplay,
    Recover,
    Quit,
    Undo,
    Redo,
    Cancel,
    GamePanel,
    LevelList,
    Figures,
    Coordinates,
    Graph,
    HitBoxes,
    OceanTiles,
    Zoom(i8),
    BrushSize(i8),
    Choose(Tool),
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Turn(i8),
    Mirror,
    Symmetry,
    SymmetryCenter,
    Lens,
    PinLens,
    Fit,
    Generate,
    KeepIsland,
    PlayHere,
    Freeze,
    Step,
    SlowMotion,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    Always,
    Edit,
    Play,
}

/// An action, its keys as the help spells them, and its name.
type Binding = (Action, &'static str, &'static str);

/// A browser keeps some keys for itself.
const fn on_desktop(keys: &'static str, in_browser: &'static str) -> &'static str {
    if cfg!(target_arch = "wasm32") { in_browser } else { keys }
}

const ALWAYS: &[Binding] = &[
    (Action::SwitchMode, "Tab", "Edit or Play"),
    (Action::Preview, "F9", "Play it as others will"),
    (Action::WatchLastGame, "", "Watch the last game"),
    (Action::Help, "F1", "All keys"),
    (Action::New, on_desktop("Ctrl+N", ""), "Empty sea"),
    (Action::Open, "Ctrl+O", "Open…"),
    (Action::Save, "Ctrl+S", "Save"),
    (Action::SaveAs, "Ctrl+Shift+S", "Save as…"),
    (Action::SaveReplay, "F8", "Save the game as a replay"),
    (Action::Recover, on_desktop("Ctrl+R", ""), "Recover after a crash"),
    (Action::Quit, on_desktop("Ctrl+Q", ""), "Quit"),
    (Action::Undo, "Ctrl+Z", "Undo"),
    (Action::Redo, "Ctrl+Y or Ctrl+Shift+Z", "Redo"),
    (Action::Cancel, "Esc", "Cancel, deselect or close"),
    (Action::Zoom(1), "= or +", "Zoom in"),
    (Action::Zoom(-1), "-", "Zoom out"),
    (Action::BrushSize(1), "]", "Larger brush"),
    (Action::BrushSize(-1), "[", "Smaller brush"),
    (Action::GamePanel, "F2", "Level, triggers and rules"),
    (Action::LevelList, "", "The game's levels"),
    (Action::Figures, "F3", "Frame time and counts"),
    (Action::Coordinates, "F4", "Cube coordinates"),
    (Action::Graph, "F5", "Path graph and last search"),
    (Action::HitBoxes, "F6", "Hit boxes"),
    (Action::OceanTiles, "F7", "Ocean tiles"),
];

/// Q and Z have a second key, since on AZERTY they steer.
const EDIT: &[Binding] = &[
    (Action::Choose(Tool::Brush), "B", "Brush"),
    (Action::Choose(Tool::Eraser), "E", "Eraser"),
    (Action::Choose(Tool::Line), "L", "Line"),
    (Action::Choose(Tool::Ring), "O", "Ring"),
    (Action::Choose(Tool::Hexagon), "H", "Hexagon"),
    (Action::Choose(Tool::Rectangle), "V", "Box"),
    (Action::Choose(Tool::Fill), "F", "Fill"),
    (Action::Choose(Tool::Eyedropper), "I", "Dropper"),
    (Action::Choose(Tool::Select), "M", "Select"),
    (Action::Choose(Tool::Wand), "N", "Wand"),
    (Action::Choose(Tool::Piece), "U", "Place"),
    (Action::Choose(Tool::Goal), "G", "Goal"),
    (Action::Choose(Tool::Ruler), "K", "Ruler"),
    (Action::Cut, "Ctrl+X", "Cut"),
    (Action::Copy, "Ctrl+C", "Copy"),
    (Action::Paste, "Ctrl+V", "Paste"),
    (Action::Delete, "Del or Backspace", "Delete"),
    (Action::SelectAll, "Ctrl+A", "Select all"),
    (Action::Turn(1), "R", "Turn 60° right"),
    (Action::Turn(-1), "Shift+R", "Turn 60° left"),
    (Action::Mirror, "X", "Mirror"),
    (Action::Symmetry, "Y", "Next symmetry"),
    (Action::SymmetryCenter, "C", "Symmetry's centre"),
    (Action::Lens, "T", "Next design answer"),
    (Action::PinLens, "Q or J", "Pin the answer here"),
    (Action::Fit, "Z or Home", "Zoom to fit"),
    (Action::Generate, "Ctrl+G", "Generate a level…"),
    (Action::KeepIsland, "Shift+K", "Keep this wild island"),
    (Action::PlayHere, "P", "Play from the pointer"),
];

const PLAY: &[Binding] = &[
    (Action::Freeze, "P", "Stop the clock"),
    (Action::Step, ".", "Step one tick"),
    (Action::SlowMotion, ",", "Slow motion"),
];

impl Scope {
    pub fn bindings(self) -> &'static [Binding] {
        match self {
            Self::Always => ALWAYS,
            Self::Edit => EDIT,
            Self::Play => PLAY,
        }
    }
}

impl Action {
    /// Shortcuts go by letter. A key that steers or chooses a slot does so whatever its letter.
    pub fn for_key(key: Key, scope: Scope) -> Option<Self> {
        let modifiers = key.modifiers;
        if modifiers.alt || key.steers() || (key.slot().is_some() && !modifiers.command) {
            return None;
        }
        let name = match (key.code, key.letter) {
            (Code::Escape, _) => "Esc".into(),
            (Code::Delete, _) => "Del".into(),
            (Code::KpAdd, _) => "+".into(),
            (Code::KpSubtract, _) => "-".into(),
            (_, Some(letter)) => letter.to_uppercase().to_string(),
            (Code::LeftBracket, None) => "[".into(),
            (Code::RightBracket, None) => "]".into(),
            (code, None) => Some(format!("{code:?}")).filter(|name| name.len() > 1)?,
        };
        let ctrl = if modifiers.command { "Ctrl+" } else { "" };
        let find = |chord: String| {
            let mut bindings = ALWAYS.iter().chain(scope.bindings());
            bindings.find(|it| it.1.split(" or ").any(|keys| keys == chord)).map(|it| it.0)
        };
        let shifted = modifiers.shift.then(|| find(format!("{ctrl}Shift+{name}"))).flatten();
        shifted.or_else(|| find(format!("{ctrl}{name}")))
    }

    /// Its name and its first key.
    pub fn label(self) -> (&'static str, &'static str) {
        let binding = [ALWAYS, EDIT, PLAY].into_iter().flatten().find(|it| it.0 == self);
        binding
            .map_or(("", ""), |(_, keys, name)| (name, keys.split(" or ").next().unwrap_or(keys)))
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Zoom(_) | Self::BrushSize(_) | Self::Step)
    }

    /// Whether its key works while a field is being typed in, which it then ends.
    pub fn interrupts_typing(self) -> bool {
        matches!(
            self,
            Self::Save | Self::SaveAs | Self::Open | Self::Quit | Self::GamePanel | Self::Preview
        )
    }
}
