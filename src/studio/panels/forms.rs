//! The one way in which a form changes what it shows.
//!
//! A form edits a copy of its owner's value, under widget ids that are that owner's alone. Text is
//! committed once, as its field loses the focus, which `Gui::end_typing` makes happen before any
//! click or shortcut. What is refused is said, and the field goes back to what is stored.

use std::cell::OnceCell;
use std::hash::Hash;
use std::rc::Rc;

use egui::{Id, Key, Response, TextEdit, Ui};

use crate::editor::{self, Named, Refusal};
use crate::level::Level;
use crate::rules::{Color, Rules, RulesData, Vocabulary};
use crate::sim::Sim;
use crate::studio::desk::Desk;

pub struct Forms<'a> {
    /// As they were when the frame began.
    pub level: Level,
    pub rules: Rules,
    pub desk: &'a mut Desk,
    /// Whether they are a replay's, which can only be looked at.
    pub is_locked: bool,
    vocabulary: OnceCell<Rc<Vocabulary>>,
}

impl<'a> Forms<'a> {
    pub fn of(desk: &'a mut Desk) -> Self {
        let level = desk.project.level().clone();
        let rules = desk.project.rules().clone();
        Self { level, rules, desk, is_locked: false, vocabulary: OnceCell::new() }
    }

    pub fn locked(desk: &'a mut Desk, sim: &Sim) -> Self {
        Self {
            level: sim.level().clone(),
            rules: sim.rules().clone(),
            is_locked: true,
            ..Self::of(desk)
        }
    }

    pub fn vocabulary(&self) -> Rc<Vocabulary> {
        self.vocabulary
            .get_or_init(|| Rc::new(Vocabulary::of(&self.level, self.rules.data())))
            .clone()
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
        !self.is_locked && self.desk.change(change)
    }

    /// A field for a name, which changes it wherever it is used.
    pub fn name(&mut self, ui: &mut Ui, what: Named, width: f32) {
        let mut name = what.name(&self.level, self.rules.data()).unwrap_or_default().to_owned();
        let hint = if matches!(what, Named::Unit(_) | Named::Thing(_)) { "none" } else { "" };
        if text(ui, format!("{what:?}"), &mut name, width, hint) {
            self.try_change(|level, rules| editor::rename(level, rules, what, &name));
        }
    }
}

/// A line of text. Returns whether it has just been committed with a change.
pub fn text(ui: &mut Ui, name: impl Hash, value: &mut String, width: f32, hint: &str) -> bool {
    let id = ui.id().with(name);
    let (_, typed) = draft(ui, id, value, |edit| edit.desired_width(width).hint_text(hint));
    typed
        .map(|typed| typed.trim().to_owned())
        .filter(|typed| typed != value)
        .map(|typed| *value = typed)
        .is_some()
}

/// A swatch that opens a picker, and the same colour as `#rrggbb`. Returns a new one.
pub fn color(ui: &mut Ui, shown: [u8; 3]) -> Option<[u8; 3]> {
    let picked = super::widgets::swatch(ui, shown);
    let mut digits = Color(shown).to_string();
    let typed =
        text(ui, "color", &mut digits, 58.0, "#rrggbb").then(|| digits.parse::<Color>().ok());
    picked.or(typed.flatten().map(|color| color.0))
}

/// A field that keeps what is typed to itself, and hands it over as it loses the focus. Escape drops it.
pub fn draft(
    ui: &mut Ui,
    id: Id,
    stored: &str,
    style: impl FnOnce(TextEdit<'_>) -> TextEdit<'_>,
) -> (Response, Option<String>) {
    let kept: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let was_begun = kept.is_some();
    let mut typed = kept.unwrap_or_else(|| stored.to_owned());
    let response = ui.add(style(TextEdit::singleline(&mut typed).id(id).char_limit(4000)));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return (response, None);
    }
    let is_committed =
        was_begun && response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (response, is_committed.then_some(typed))
}
