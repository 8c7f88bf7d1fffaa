//! A sentence or a phrase as a line to type, with the words that could come next.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, Key, Modifiers, RichText, TextEdit, Ui};

use crate::editor::Choices;
use crate::studio::gui::zone_of;
use crate::studio::panels::forms::draft;
use crate::studio::panels::theme;
use crate::studio::panels::widgets::faint;
use crate::trigger::{Clause, Slot, parse_arg, parse_sentence};

/// What a typed line has to be.
#[derive(Clone, Copy)]
pub enum Grammar {
    Sentence(Clause),
    Phrase(Slot),
}

impl Grammar {
    /// Why a text is not that, if it is not.
    pub fn objection_to(self, text: &str) -> Option<String> {
        match self {
            Self::Sentence(clause) => parse_sentence(clause, text).err(),
            Self::Phrase(slot) => parse_arg(slot, text).err(),
        }
    }
}

pub enum Typed {
    NotYet,
    /// It can be read.
    Done(String),
    /// The field has been left with a text that cannot be read. It stays, to be mended.
    Unreadable,
}

/// The one line that is being typed.
#[derive(Default)]
pub struct Typing {
    field: Option<Id>,
    text: String,
    /// Whether the text has been put there, so that the field is to take the focus at its end.
    is_new: bool,
    /// Whether all of it is to be selected.
    is_untouched: bool,
    fault: Option<String>,
}

impl Typing {
    pub fn is_in(&self, field: Id) -> bool {
        self.field == Some(field)
    }

    pub fn begin(&mut self, field: Id, text: String) {
        *self = Self { field: Some(field), text, is_new: true, is_untouched: true, fault: None };
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        title: &str,
        grammar: Grammar,
        choices: Choices<'_>,
    ) -> Typed {
        let Some(id) = self.field else { return Typed::NotYet };
        if std::mem::take(&mut self.is_new) {
            self.focus(ui, id);
        }
        let zone: Option<egui::Rect> = ui.data(|data| data.get_temp(zone_of(id)));
        let is_clicking =
            ui.input(|input| input.pointer.any_pressed() || input.pointer.any_released());
        let is_on_a_word = is_clicking && zone.is_some_and(|zone| ui.rect_contains_pointer(zone));
        let wants_first_word = ui.memory(|memory| memory.has_focus(id))
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab));
        let row = ui.horizontal(|ui| {
            ui.colored_label(theme::GOLD, title);
            draft(ui, id, &self.text, |edit| edit.desired_width(f32::INFINITY).lock_focus(true))
        });

        let mut outcome = Typed::NotYet;
        match row.inner {
            // A click on a word takes the focus, which is given straight back.
            (_, Some(typed)) if is_on_a_word => {
                self.text = typed;
                self.is_new = true;
            }
            (_, Some(typed)) => {
                self.fault = grammar.objection_to(&typed);
                if self.fault.is_none() {
                    *self = Self::default();
                    return Typed::Done(typed);
                }
                self.text = typed;
                outcome = Typed::Unreadable;
            }
            (field, None) if field.lost_focus() => {
                *self = Self::default();
                return Typed::NotYet;
            }
            (_, None) => {}
        }

        let typed: String = ui.data(|data| data.get_temp(id)).unwrap_or(self.text.clone());
        let (head, words) = match grammar {
            Grammar::Sentence(clause) => choices.completions(clause, &typed),
            Grammar::Phrase(slot) => choices.completions_of_phrase(slot, &typed),
        };
        let list = ui.horizontal_wrapped(|ui| show_words(ui, &words));
        ui.data_mut(|data| {
            data.insert_temp(zone_of(id), row.response.rect.union(list.response.rect))
        });
        if let Some(word) = list.inner.or(words.first().filter(|_| wants_first_word)) {
            self.text = format!("{head}{word} ");
            self.is_new = true;
            self.fault = None;
        }
        if let Some(fault) = &self.fault {
            ui.label(RichText::new(fault).small().color(theme::RED));
        }
        outcome
    }

    fn focus(&mut self, ui: &Ui, id: Id) {
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        let end = self.text.chars().count();
        let start = if std::mem::take(&mut self.is_untouched) { 0 } else { end };
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(end))));
        state.store(ui.ctx(), id);
        ui.data_mut(|data| data.insert_temp(id, self.text.clone()));
        ui.memory_mut(|memory| memory.request_focus(id));
    }
}

/// Returns the one that is clicked.
fn show_words<'a>(ui: &mut Ui, words: &'a [String]) -> Option<&'a String> {
    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
    let mut clicked = None;
    for word in words {
        if ui.add(Button::new(word).small()).clicked() {
            clicked = Some(word);
        }
    }
    ui.label(faint(if words.is_empty() { "Enter ends it" } else { "Tab takes the first" }).small());
    clicked
}
