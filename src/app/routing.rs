//! Decides whose each event is: a panel's, a shortcut's or the map's.

use crate::host::{Button, Code, HeldKeys, Input, Phase, Stroke};
use crate::studio::{Action, Backend, Gui, Scope};

/// Panels need this many frames to be laid out anew.
const SETTLING_FRAMES: u32 = 2;

pub(super) enum Route {
    /// Not in this frame.
    Later,
    Panels,
    Action(Action),
    /// With whether the pointer is on the map, and not over a panel.
    Map(Input, bool),
}

/// What stands between the user and the map.
#[derive(Clone, Copy)]
pub(super) struct Cover {
    pub has_dialog: bool,
    pub has_menu: bool,
}

#[derive(Default)]
pub(super) struct Router {
    pub keys: HeldKeys,
    buttons: Vec<Button>,
    /// The one that is acting as a mouse.
    finger: Option<u64>,
    /// An event that may change the panels holds back the rest until they have caught up, so that
    /// however slow the frames, each event meets what the user meant.
    frames_to_settle: u32,
}

impl Router {
    pub fn is_dragging(&self) -> bool {
        !self.buttons.is_empty()
    }

    pub fn settle(&mut self) {
        self.frames_to_settle = SETTLING_FRAMES;
    }

    pub fn end_frame(&mut self) {
        self.frames_to_settle = self.frames_to_settle.saturating_sub(1);
    }

    pub fn route(
        &mut self,
        input: Input,
        gui: &mut Gui<impl Backend>,
        scope: Scope,
        cover: Cover,
    ) -> Route {
        if self.frames_to_settle > 0 {
            return Route::Later;
        }
        let is_on_map = !cover.has_dialog
            && !cover.has_menu
            && input.position().is_some_and(|it| gui.is_on_map(it));
        let input = self.as_mouse(input, scope == Scope::Edit || !is_on_map);
        let is_typing = gui.is_typing() && !cover.has_dialog;
        let action = match input {
            Input::Key(key) if !cover.has_dialog && key.stroke != Stroke::Up => {
                Action::for_key(key, scope).filter(|it| {
                    (key.stroke == Stroke::Down || it.repeats())
                        && (!is_typing || it.interrupts_typing())
                })
            }
            _ => None,
        };
        if is_typing
            && (action.is_some() || matches!(input, Input::Press(_, at) if !gui.is_in_field(at)))
        {
            gui.end_typing();
            self.settle();
            return Route::Later;
        }
        let has_keys = is_typing || cover.has_dialog;
        gui.take(input, has_keys);
        self.note(input, has_keys);
        let ends_field = matches!(input, Input::Key(key) if has_keys && matches!(key.code, Code::Enter | Code::Escape | Code::Tab));
        if action.is_some_and(|it| !it.repeats())
            || ends_field
            || (!is_on_map && matches!(input, Input::Release(..)))
        {
            self.settle();
        }
        match (action, input) {
            (Some(action), _) => Route::Action(action),
            (_, Input::Key(_) | Input::Char(_)) if has_keys => Route::Panels,
            _ => Route::Map(input, is_on_map),
        }
    }

    fn note(&mut self, input: Input, is_typing: bool) {
        self.keys.take(input, is_typing);
        match input {
            Input::Press(button, _) => self.buttons.push(button),
            Input::Release(button, _) => self.buttons.retain(|&held| held != button),
            _ => {}
        }
    }

    /// Panels and tools know nothing of fingers.
    fn as_mouse(&mut self, input: Input, wants_mouse: bool) -> Input {
        let Input::Touch(phase, id, at) = input else { return input };
        match phase {
            Phase::Started if wants_mouse && self.finger.is_none_or(|it| it == id) => {
                self.finger = Some(id);
                Input::Press(Button::Left, at)
            }
            _ if self.finger != Some(id) => input,
            Phase::Moved => Input::Move(at),
            _ => {
                self.finger = None;
                Input::Release(Button::Left, at)
            }
        }
    }
}
