//! The one way in which a form changes what it shows.
//!
//! A form edits a copy of its owner's value, under widget ids that are that owner's alone. Text is
//! committed once, as its field loses the focus, which `Gui::end_typing` makes happen before any
//! click or shortcut. What is refused is said, and the field goes back to what is stored.

use std::cell::OnceCell;
use std::hash::Hash;
use std::rc::Rc;

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Response, RichText, TextEdit, Ui};

use super::problems;
use crate::editor::{Named, Refusal, Subject};
use crate::level::Level;
use crate::logic::Vocabulary;
use crate::rules::{Rules, RulesData};
use crate::schema::Color;
use crate::sim::Sim;
use crate::studio::workspace::Workspace;
use crate::trigger::{Role, names};

/// With more rows than this, a list is for its file to hold and not for a form to show.
pub const MOST_ROWS: usize = 200;
const MAX_LETTERS: usize = 4000;
/// A click on a field whose text is no longer than this selects it all, so that typing replaces it.
const NAME_LETTERS: usize = 24;

pub struct Forms<'a> {
    /// As they were when the frame began.
    pub level: Level,
    pub rules: Rules,
    pub workspace: &'a mut Workspace,
    /// Whether they are a replay's, which can only be looked at.
    pub is_locked: bool,
    /// The game is checked only in Edit.
    has_problems: bool,
    vocabulary: OnceCell<Rc<Vocabulary>>,
}

impl<'a> Forms<'a> {
    pub fn of(workspace: &'a mut Workspace) -> Self {
        let level = workspace.project.level().clone();
        let rules = workspace.project.rules().clone();
        Self {
            level,
            rules,
            workspace,
            is_locked: false,
            has_problems: true,
            vocabulary: OnceCell::new(),
        }
    }

    pub fn in_play(workspace: &'a mut Workspace) -> Self {
        Self { has_problems: false, ..Self::of(workspace) }
    }

    pub fn locked(workspace: &'a mut Workspace, sim: &Sim) -> Self {
        Self {
            level: sim.level().clone(),
            rules: sim.rules().clone(),
            is_locked: true,
            ..Self::in_play(workspace)
        }
    }

    pub fn vocabulary(&self) -> Rc<Vocabulary> {
        self.vocabulary
            .get_or_init(|| Rc::new(Vocabulary::of(&self.level, self.rules.data())))
            .clone()
    }

    pub fn names(&self, role: Role) -> Vec<String> {
        self.vocabulary().names(role).take(MOST_ROWS).map(String::from).collect()
    }

    pub fn unit_names(&self) -> Vec<String> {
        self.rules.kind_names().take(MOST_ROWS).map(String::from).collect()
    }

    pub fn counter_names(&self) -> Vec<String> {
        self.names(Role::Counter)
    }

    pub fn unused_name(&self, stem: &str, role: Role) -> String {
        names::unused(stem, |name| self.vocabulary().meaning(role, name).is_some())
    }

    pub fn show_problems(&self, ui: &mut Ui, subject: Subject) {
        let own = self.workspace.check.of_open_level().filter(|problem| problem.subject == subject);
        for problem in own.filter(|_| self.has_problems).take(5) {
            ui.label(RichText::new(problem.to_string()).small().color(problems::color_of(problem)));
        }
    }

    /// Shows fields for a value, and stores it if they change it.
    pub fn edit<T: Clone + PartialEq>(
        &mut self,
        ui: &mut Ui,
        owner: impl Hash,
        stored: &T,
        fields: impl FnOnce(&mut Ui, &mut Self, &mut T),
        store: impl FnOnce(&mut Level, &mut RulesData, T),
    ) {
        let mut value = stored.clone();
        ui.push_id(owner, |ui| {
            if self.is_locked {
                ui.disable();
            }
            fields(ui, self, &mut value);
        });
        if value != *stored {
            self.change(|level, rules| store(level, rules, value));
        }
    }

    /// Returns whether it was done: it may pass a limit, or make the rules invalid.
    pub fn change(&mut self, change: impl FnOnce(&mut Level, &mut RulesData)) -> bool {
        self.try_change(|level, rules| {
            change(level, rules);
            Ok(())
        })
    }

    pub fn try_change(
        &mut self,
        change: impl FnOnce(&mut Level, &mut RulesData) -> Result<(), Refusal>,
    ) -> bool {
        !self.is_locked && self.workspace.change(change)
    }

    /// A field for a name, which changes it wherever it is used.
    pub fn name(&mut self, ui: &mut Ui, what: Named, width: f32) {
        let mut name = what.name(&self.level, self.rules.data()).unwrap_or_default().to_owned();
        let hint = if matches!(what, Named::Unit(_) | Named::Thing(_)) { "none" } else { "" };
        if text(ui, format!("{what:?}"), &mut name, width, hint) && !self.is_locked {
            self.workspace.change_project(|project| project.rename(what, &name));
        }
    }
}

/// A line of text. Returns whether it has just been committed with a change.
pub fn text(ui: &mut Ui, name: impl Hash, value: &mut String, width: f32, hint: &str) -> bool {
    let id = ui.id().with(name);
    let (field, typed) = draft(ui, id, value, |edit| edit.desired_width(width).hint_text(hint));
    if value.chars().count() <= NAME_LETTERS {
        select_all_at_first_click(ui, &field, value);
    }
    store(value, typed)
}

/// The same for a text of several lines.
pub fn paragraph(ui: &mut Ui, name: &str, value: &mut String) {
    let id = ui.id().with(name);
    let (_, typed) = draft_in(ui, id, value, |typed| {
        TextEdit::multiline(typed).desired_rows(2).desired_width(200.0)
    });
    store(value, typed);
}

fn store(value: &mut String, typed: Option<String>) -> bool {
    let Some(typed) = typed.filter(|typed| typed.trim() != value) else { return false };
    typed.trim().clone_into(value);
    true
}

/// The field takes the focus at the press, and moves its cursor until the release.
fn select_all_at_first_click(ui: &Ui, field: &Response, text: &str) {
    let is_first_press = field.id.with("is first press");
    if field.gained_focus() {
        ui.data_mut(|data| data.insert_temp(is_first_press, true));
    }
    if ui.input(|input| input.pointer.any_down())
        || ui.data_mut(|data| data.remove_temp::<bool>(is_first_press)).is_none()
    {
        return;
    }
    let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    if state.cursor.char_range().is_none_or(|range| range.primary.index == range.secondary.index) {
        state.cursor.set_char_range(Some(CCursorRange::two(
            CCursor::new(0),
            CCursor::new(text.chars().count()),
        )));
        state.store(ui.ctx(), field.id);
    }
}

/// A swatch that opens a picker, and the same colour as `#rrggbb`. Returns a new one.
pub fn color(ui: &mut Ui, shown: [u8; 3]) -> Option<[u8; 3]> {
    let picked = super::widgets::swatch(ui, shown);
    let mut digits = Color(shown).to_string();
    if text(ui, "color", &mut digits, 58.0, "#rrggbb")
        && let Ok(Color(typed)) = digits.parse()
    {
        return Some(typed);
    }
    picked
}

/// A field that keeps what is typed to itself, and hands it over as it loses the focus. Escape drops it.
pub fn draft(
    ui: &mut Ui,
    id: Id,
    stored: &str,
    style: impl FnOnce(TextEdit<'_>) -> TextEdit<'_>,
) -> (Response, Option<String>) {
    draft_in(ui, id, stored, |typed| style(TextEdit::singleline(typed)))
}

fn draft_in(
    ui: &mut Ui,
    id: Id,
    stored: &str,
    field_for: impl FnOnce(&mut String) -> TextEdit<'_>,
) -> (Response, Option<String>) {
    let kept: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let was_begun = kept.is_some();
    let mut typed = kept.unwrap_or_else(|| stored.to_owned());
    let response = ui.add(field_for(&mut typed).id(id).char_limit(MAX_LETTERS));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return (response, None);
    }
    let is_committed =
        was_begun && response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (response, is_committed.then_some(typed))
}
