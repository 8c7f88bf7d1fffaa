//! The map in Edit: its camera, its tools, and what the pointer and the keys do there.

use glam::{DVec2, Vec2};

use super::actions::Action;
use super::answers::{Answers, Lens};
use super::dialog::Dialog;
use super::notices::Tone;
use super::workspace::{WindowRequest, Workspace};
use crate::editor::{self, Island, LevelId, Refusal, Symmetry, Tool, Toolbox, Way};
use crate::hex::Hex;
use crate::host::{Button, Code, HeldKeys, Input};
use crate::level::{Level, locate};
use crate::project::Project;
use crate::view::{Camera, Rect};
use crate::wilds;

const PAN_POINTS_PER_SECOND: f32 = 700.0;

/// What the button that is held is doing.
#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Pan,
    Tool,
}

pub(crate) struct Board {
    pub toolbox: Toolbox,
    pub answers: Answers,
    pub camera: Camera,
    /// What the panels leave of the window. It has no size until they have been laid out.
    pub area: Rect,
    /// Whether to show the whole level, once they have.
    pub wants_fit: bool,
    /// The level that the tools and the answers are for.
    level_id: LevelId,
    /// `None` while it is over a panel.
    pointer: Option<Vec2>,
    last_pointer: Vec2,
    drag: Option<(Button, Drag)>,
}

impl Board {
    pub fn new(project: &Project) -> Self {
        Self {
            toolbox: Toolbox::new(),
            answers: Answers::new(project),
            camera: Camera::new(DVec2::ZERO, Camera::USUAL_ZOOM),
            area: Rect::default(),
            wants_fit: true,
            level_id: project.editor.open_id(),
            pointer: None,
            last_pointer: Vec2::ZERO,
            drag: None,
        }
    }

    pub fn change_level(&mut self, project: &Project) {
        self.level_id = project.editor.open_id();
        self.toolbox.leave_level();
        self.answers = Answers::new(project);
        self.wants_fit = true;
        self.drag = None;
    }

    /// The list of levels, undo and a play-test can each open another level.
    pub fn follow_open_level(&mut self, project: &Project) {
        if self.level_id != project.editor.open_id() {
            self.change_level(project);
        }
    }

    pub fn pointed_cell(&self) -> Option<Hex> {
        self.pointer.map(|at| self.camera.cell_at(at))
    }

    pub fn jump_to(&mut self, point: DVec2) {
        self.camera.center = point;
        self.toolbox.lift();
    }

    /// By its place in the palette.
    pub fn choose_terrain(&mut self, level: &Level, index: usize) {
        let Some((id, _)) = level.terrains().nth(index) else { return };
        self.toolbox.terrain = Some(id);
        if !self.toolbox.tool().paints() {
            self.toolbox.choose(Tool::Brush);
        }
    }

    pub fn take(
        &mut self,
        input: Input,
        is_on_map: bool,
        keys: &HeldKeys,
        workspace: &mut Workspace,
    ) {
        if let Some(at) = input.position() {
            let moved = at - std::mem::replace(&mut self.last_pointer, at);
            self.pointer = is_on_map.then_some(at);
            if matches!(self.drag, Some((_, Drag::Pan))) {
                self.camera.pan(-moved)
            } else {
                self.drag_tool(workspace)
            }
        }
        match input {
            Input::Press(button, _) => self.press(button, keys, workspace),
            Input::Release(button, _) if self.drag.is_some_and(|(held, _)| held == button) => {
                self.end_gesture(workspace)
            }
            Input::Wheel(notches, at) if is_on_map => {
                self.camera.zoom_by(notches.y.into(), Some(at))
            }
            Input::Key(key) if key.is_plain_press() => {
                if let Some(index) = key.slot() {
                    self.choose_terrain(workspace.project.level(), index);
                }
            }
            _ => {}
        }
    }

    pub fn update(&mut self, seconds: f64, keys: &HeldKeys, workspace: &mut Workspace) {
        self.camera.suit(workspace.project.level());
        self.camera.glide(seconds);
        if self.area.size != Vec2::ZERO && std::mem::take(&mut self.wants_fit) {
            self.camera.fit(workspace.project.level(), (self.area.corner, self.area.end()));
            self.toolbox.lift();
        }
        let heading = keys.heading().as_vec2().normalize_or_zero();
        self.camera.pan(heading * PAN_POINTS_PER_SECOND * seconds.min(0.25) as f32);
        // A stroke carries on as the map moves under a still pointer.
        self.drag_tool(workspace);
        let pointed = self
            .pointed_cell()
            .filter(|_| self.answers.question.lens.has_origin() && !self.answers.is_pinned);
        let question = &mut self.answers.question;
        question.ruler = self.toolbox.ruler;
        question.origin = pointed.unwrap_or(question.origin);
        self.answers.update(&workspace.project, &mut workspace.check, seconds);
        workspace.lit_place.follow_level(workspace.project.level(), workspace.project.rules());
        if self.answers.question.lens != Lens::Balance {
            self.answers.bot_games = Default::default();
        } else if let Some(game) = self.answers.bot_games.update(&workspace.project, seconds) {
            workspace
                .window_requests
                .push(WindowRequest::Watch(Box::new(game), workspace.project.path()));
        }
    }

    /// Finishes whatever the held button was doing.
    pub fn end_gesture(&mut self, workspace: &mut Workspace) {
        self.drag = None;
        workspace.notices.check(Tone::Warning, self.toolbox.release(&mut workspace.project.editor));
    }

    pub fn resize_brush(&mut self, change: i8) {
        let step = i32::from(change) * (1 + self.toolbox.radius as i32 / 10);
        self.toolbox.radius =
            self.toolbox.radius.saturating_add_signed(step).min(Toolbox::MAX_RADIUS);
    }

    pub fn perform(&mut self, action: Action, workspace: &mut Workspace) -> Result<(), Refusal> {
        let pointed = self.pointed_cell();
        let toolbox = &mut self.toolbox;
        let editor = &mut workspace.project.editor;
        match action {
            Action::Undo | Action::Redo => {
                self.end_gesture(workspace);
                workspace
                    .undo_or_redo(if action == Action::Redo { Way::Redo } else { Way::Undo }, "");
            }
            Action::Zoom(notches) => self.camera.zoom_by(notches.into(), None),
            Action::Cancel => toolbox.cancel(editor),
            Action::Choose(tool) => toolbox.choose(tool),
            Action::Copy => toolbox.copy(editor),
            Action::Cut => {
                toolbox.copy(editor);
                toolbox.delete_selection(editor)?;
            }
            Action::Paste if !toolbox.start_paste(editor.level()) => {
                workspace.notices.post(Tone::Info, "Select and copy something first.");
            }
            Action::Delete => toolbox.delete_selection(editor)?,
            Action::SelectAll => toolbox.select_all(editor),
            Action::Turn(turns) => toolbox.reorient(editor, Some(turns.into()))?,
            Action::Mirror => toolbox.reorient(editor, None)?,
            Action::Symmetry => toolbox.symmetry = after(&Symmetry::ALL, toolbox.symmetry),
            Action::SymmetryCenter => {
                toolbox.symmetry_center = pointed.unwrap_or(toolbox.symmetry_center)
            }
            Action::Lens => {
                self.answers.question.lens = after(&Lens::ALL, self.answers.question.lens)
            }
            Action::PinLens => self.answers.is_pinned = !self.answers.is_pinned,
            Action::Fit => self.wants_fit = true,
            Action::Generate => {
                self.end_gesture(workspace);
                workspace.dialog =
                    Some(Dialog::Generate(Island { rivers: 2, ..Island::new(1, 20) }));
            }
            Action::KeepIsland => {
                let plot = locate(pointed.unwrap_or(Hex::at(self.camera.center))).0;
                let rules = editor.rules().clone();
                editor.step(|level| {
                    if wilds::keep(level, &rules, plot)? {
                        Ok(())
                    } else {
                        Err(Refusal::Other("There is no wild island here.".into()))
                    }
                })?;
                workspace
                    .notices
                    .post(Tone::Info, "The island is now painted, and yours to change.");
            }
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, button: Button, keys: &HeldKeys, workspace: &mut Workspace) {
        let Some(cell) = self.pointed_cell() else { return };
        self.end_gesture(workspace);
        if button == Button::Middle || keys.has(Code::Space) {
            self.drag = Some((button, Drag::Pan));
            return;
        }
        let role = match button {
            Button::Left if keys.modifiers.shift => editor::Button::Add,
            Button::Left => editor::Button::Use,
            _ => editor::Button::Erase,
        };
        workspace
            .notices
            .check(Tone::Warning, self.toolbox.press(&mut workspace.project.editor, cell, role));
        self.drag = Some((button, Drag::Tool));
    }

    fn drag_tool(&mut self, workspace: &mut Workspace) {
        match (self.drag, self.pointed_cell()) {
            (Some((_, Drag::Tool)), None) => self.toolbox.lift(),
            (Some((_, Drag::Tool)), Some(cell)) => {
                workspace
                    .notices
                    .check(Tone::Warning, self.toolbox.drag(&mut workspace.project.editor, cell));
            }
            _ => {}
        }
    }
}

/// The option after `current`, going round.
fn after<T: Copy + PartialEq>(options: &[T], current: T) -> T {
    let mut rest = options.iter().skip_while(|&&option| option != current);
    *rest.nth(1).unwrap_or(&options[0])
}
