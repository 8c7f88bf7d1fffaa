//! All that a key or a menu can do. One table gives the keys, the menus' labels and the help.

use macroquad::miniquad::{KeyCode, KeyMods};

use super::answers::Lens;
use super::files::{Dialog, Errand, Next};
use super::notices::Tone;
use super::play::Pace;
use super::session::Session;
use crate::editor::{Island, Refusal, Symmetry, Tool, Toolbox};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    SwitchMode,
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
    Inspector,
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
    PlayHere,
    Restart,
    Pause,
    Step,
    SlowMotion,
    FastForward,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Always,
    Edit,
    Play,
}

/// An action, its keys as the help spells them, and its name.
type Binding = (Action, &'static str, &'static str);

const ALWAYS: &[Binding] = &[
    (Action::SwitchMode, "Tab", "Edit or Play"),
    (Action::Help, "F1", "All keys"),
    (Action::New, "Ctrl+N", "New"),
    (Action::Open, "Ctrl+O", "Open…"),
    (Action::Save, "Ctrl+S", "Save"),
    (Action::SaveAs, "Ctrl+Shift+S", "Save as…"),
    (Action::SaveReplay, "F8", "Save the game as a replay"),
    (Action::Recover, "Ctrl+R", "Recover after a crash"),
    (Action::Quit, "Ctrl+Q", "Quit"),
    (Action::Undo, "Ctrl+Z", "Undo"),
    (Action::Redo, "Ctrl+Y or Ctrl+Shift+Z", "Redo"),
    (Action::Cancel, "Esc", "Cancel, deselect or close"),
    (Action::Zoom(1), "=", "Zoom in"),
    (Action::Zoom(-1), "-", "Zoom out"),
    (Action::BrushSize(1), "]", "Larger brush"),
    (Action::BrushSize(-1), "[", "Smaller brush"),
    (Action::Inspector, "F2", "Rules inspector"),
    (Action::Figures, "F3", "Frame time and counts"),
    (Action::Coordinates, "F4", "Cube coordinates"),
    (Action::Graph, "F5", "Path graph and last search"),
    (Action::HitBoxes, "F6", "Hit boxes"),
    (Action::OceanTiles, "F7", "Ocean tiles"),
];

const EDIT: &[Binding] = &[
    (Action::Choose(Tool::Brush), "B", "Brush"),
    (Action::Choose(Tool::Eraser), "E", "Eraser"),
    (Action::Choose(Tool::Line), "L", "Line"),
    (Action::Choose(Tool::Ring), "O", "Ring"),
    (Action::Choose(Tool::Hexagon), "H", "Hexagon"),
    (Action::Choose(Tool::Fill), "F", "Fill"),
    (Action::Choose(Tool::Eyedropper), "I", "Dropper"),
    (Action::Choose(Tool::Select), "M", "Select"),
    (Action::Choose(Tool::Wand), "N", "Wand"),
    (Action::Choose(Tool::Unit), "U", "Unit"),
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
    (Action::PinLens, "Q", "Pin the answer here"),
    (Action::Fit, "Z or Home", "Zoom to fit"),
    (Action::Generate, "Ctrl+G", "Generate an island…"),
    (Action::PlayHere, "P", "Play from the pointer"),
];

const PLAY: &[Binding] = &[
    (Action::Restart, "R", "Restart"),
    (Action::Pause, "P", "Pause"),
    (Action::Step, ".", "Step one tick"),
    (Action::SlowMotion, ",", "Slow motion"),
    (Action::FastForward, "F", "Fast-forward a replay"),
];

impl Scope {
    pub fn bindings(self) -> &'static [Binding] {
        [ALWAYS, EDIT, PLAY][self as usize]
    }
}

/// Ctrl, or Cmd on a Mac, which a browser's build cannot tell.
pub(super) fn is_command(modifiers: KeyMods) -> bool {
    modifiers.ctrl || modifiers.logo
}

impl Action {
    pub fn for_key(key: KeyCode, modifiers: KeyMods, scope: Scope) -> Option<Self> {
        let name = match key {
            KeyCode::Escape => "Esc".into(),
            KeyCode::Delete => "Del".into(),
            KeyCode::Equal | KeyCode::KpAdd => "=".into(),
            KeyCode::Minus | KeyCode::KpSubtract => "-".into(),
            KeyCode::LeftBracket => "[".into(),
            KeyCode::RightBracket => "]".into(),
            KeyCode::Period => ".".into(),
            KeyCode::Comma => ",".into(),
            _ => format!("{key:?}"),
        };
        let ctrl = if is_command(modifiers) { "Ctrl+" } else { "" };
        let find = |chord: String| {
            let mut bindings = ALWAYS.iter().chain(scope.bindings());
            bindings.find(|it| it.1.split(" or ").any(|keys| keys == chord)).map(|it| it.0)
        };
        let shifted = modifiers.shift.then(|| find(format!("{ctrl}Shift+{name}"))).flatten();
        shifted.or_else(|| find(format!("{ctrl}{name}"))).filter(|_| !modifiers.alt)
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
}

/// The option after `current`, going round.
fn after<T: Copy + PartialEq>(options: &[T], current: T) -> T {
    let mut rest = options.iter().skip_while(|&&option| option != current);
    *rest.nth(1).unwrap_or(&options[0])
}

impl Session {
    pub fn perform(&mut self, action: Action) {
        match action {
            Action::SwitchMode if self.play.is_some() => self.stop_play(),
            Action::SwitchMode => self.start_play(None),
            Action::New => self.request(Next::New),
            Action::Open => self.ask(Errand::Open),
            Action::Save => self.save(None),
            Action::SaveAs => self.ask(Errand::Save(None)),
            Action::SaveReplay => self.save_replay(),
            Action::Recover if self.rescued.is_some() => self.request(Next::Recover),
            Action::Quit => self.request(Next::Quit),
            Action::Undo | Action::Redo => self.travel(action == Action::Redo),
            Action::Cancel if self.shown.help => self.shown.help = false,
            Action::Cancel
                if !self.notices.0.is_empty()
                    && !self.toolbox.is_busy()
                    && self.toolbox.carried.is_none() =>
            {
                self.notices.0.clear()
            }
            Action::Zoom(notches) => self.camera.zoom_by(notches.into(), None),
            Action::BrushSize(change) => {
                let step = i32::from(change) * (1 + self.toolbox.radius as i32 / 10);
                self.toolbox.radius =
                    self.toolbox.radius.saturating_add_signed(step).min(Toolbox::MAX_RADIUS);
            }
            _ if self.play.is_some() => self.perform_in_play(action),
            _ => {
                let done = self.perform_in_edit(action);
                self.notices.check(Tone::Warning, done);
            }
        }
        self.switch_for(action).into_iter().for_each(|is_on| *is_on = !*is_on);
    }

    /// The flag that an action turns on and off.
    pub fn switch_for(&mut self, action: Action) -> Option<&mut bool> {
        match action {
            Action::Help => Some(&mut self.shown.help),
            Action::Inspector => Some(&mut self.shown.inspector),
            Action::Figures => Some(&mut self.shown.figures),
            Action::Coordinates => Some(&mut self.shown.coordinates),
            Action::Graph => Some(&mut self.shown.graph),
            Action::HitBoxes => Some(&mut self.shown.hit_boxes),
            Action::OceanTiles => Some(&mut self.shown.ocean_tiles),
            _ => None,
        }
    }

    fn perform_in_edit(&mut self, action: Action) -> Result<(), Refusal> {
        let pointed = self.pointed_cell();
        let (toolbox, editor) = (&mut self.toolbox, &mut self.document.editor);
        match action {
            Action::Cancel => toolbox.cancel(editor),
            Action::Choose(tool) => toolbox.choose(tool),
            Action::Copy => toolbox.copy(editor.level()),
            Action::Cut => {
                toolbox.copy(editor.level());
                toolbox.delete_selection(editor)?;
            }
            Action::Paste if !toolbox.start_paste() => {
                self.notices.post(Tone::Info, "Select and copy something first.")
            }
            Action::Delete => toolbox.delete_selection(editor)?,
            Action::SelectAll => toolbox.select_all(editor.level()),
            Action::Turn(turns) => toolbox.reorient(editor, Some(turns.into()))?,
            Action::Mirror => toolbox.reorient(editor, None)?,
            Action::Symmetry => toolbox.symmetry = after(&Symmetry::ALL, toolbox.symmetry),
            Action::SymmetryCenter => {
                toolbox.symmetry_center = pointed.unwrap_or(toolbox.symmetry_center)
            }
            Action::Lens => {
                self.answers.question.lens = after(&Lens::ALL, self.answers.question.lens)
            }
            Action::PinLens => self.answers.is_pinned ^= true,
            Action::Fit => self.wants_fit = true,
            Action::Generate => {
                self.end_gesture();
                self.dialog = Some(Dialog::Generate(Island::new(1, 20)));
            }
            Action::PlayHere => self.start_play(pointed),
            _ => {}
        }
        Ok(())
    }

    fn perform_in_play(&mut self, action: Action) {
        let Some(play) = &mut self.play else { return };
        let toggle = |now: Pace, wanted: Pace| if now == wanted { Pace::Usual } else { wanted };
        match action {
            Action::Restart => match (play.playback(), play.start) {
                (Some(playback), _) => {
                    let recording = playback.recording().clone();
                    self.watch(recording);
                }
                (None, start) => self.start_play(start),
            },
            Action::Pause => play.is_paused ^= true,
            Action::Step => {
                play.is_paused = true;
                play.tick();
            }
            Action::SlowMotion => play.pace = toggle(play.pace, Pace::Slow),
            Action::FastForward if play.playback().is_some() => {
                play.pace = toggle(play.pace, Pace::Fast)
            }
            _ => {}
        }
    }
}
