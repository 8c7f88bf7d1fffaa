//! A sentence as a line to type, with the words that could come next.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, Key, Modifiers, RichText, TextEdit, Ui};

use crate::editor::Choices;
use crate::studio::gui::zone_of;
use crate::studio::notices::{Notices, Tone};
use crate::studio::panels::forms::draft;
use crate::studio::panels::theme;
use crate::studio::panels::widgets::faint;
use crate::trigger::{Clause, Sentence};

/// The one sentence that is being typed. If it cannot be read it stays, to be mended.
#[derive(Default)]
pub struct Typing {
    field: Option<Id>,
    text: String,
    /// Whether the text has been put there, so that the field is to take the focus at its end.
    is_new: bool,
    /// Whether all of it is to be selected.
    is_untouched: bool,
    fault: Option<String>,
    is_fault_new: bool,
}

impl Typing {
    pub fn is_in(&self, field: Id) -> bool {
        self.field == Some(field)
    }

    pub fn begin(&mut self, field: Id, sentence: &Sentence) {
        *self = Self {
            field: Some(field),
            text: sentence.to_string(),
            is_new: true,
            is_untouched: true,
            ..Self::default()
        };
    }

    /// So that a save which ends the typing cannot seem to have stored it.
    pub fn report(&mut self, notices: &mut Notices) {
        if std::mem::take(&mut self.is_fault_new) {
            notices.post(
                Tone::Warning,
                "The typed sentence cannot be read, so its trigger is as it was.",
            );
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        id: Id,
        clause: Clause,
        sentence: &mut Sentence,
        choices: Choices<'_>,
    ) {
        if std::mem::take(&mut self.is_new) {
            self.focus(ui, id);
        }
        let zone: Option<egui::Rect> = ui.data(|data| data.get_temp(zone_of(id)));
        let is_clicking = ui.input(|it| it.pointer.any_pressed() || it.pointer.any_released());
        let is_on_a_word = is_clicking && zone.is_some_and(|zone| ui.rect_contains_pointer(zone));
        let wants_word = ui.memory(|it| it.has_focus(id))
            && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Tab));
        let row = ui.horizontal(|ui| {
            ui.colored_label(theme::GOLD, clause.key());
            draft(ui, id, &self.text, |edit| edit.desired_width(f32::INFINITY).lock_focus(true))
        });
        let (response, committed) = row.inner;
        match committed.map(|typed| (Sentence::parse(clause, &typed), typed)) {
            // A click on a word takes the focus, which is given straight back.
            Some((_, typed)) if is_on_a_word => {
                self.text = typed;
                self.is_new = true;
            }
            Some((Ok(read), _)) => {
                *sentence = read;
                *self = Self::default();
                return;
            }
            Some((Err(fault), typed)) => {
                self.text = typed;
                self.fault = Some(fault);
                self.is_fault_new = true;
            }
            None if response.lost_focus() => {
                *self = Self::default();
                return;
            }
            None => {}
        }
        let typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or(self.text.clone());
        let (head, words) = choices.completions(clause, &typed);
        let list = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
            let clicked =
                words.iter().filter(|&word| ui.add(Button::new(word).small()).clicked()).last();
            ui.label(
                faint(if words.is_empty() { "Enter ends it" } else { "Tab takes the first" })
                    .small(),
            );
            clicked.or(words.first().filter(|_| wants_word))
        });
        ui.data_mut(|data| {
            data.insert_temp(zone_of(id), row.response.rect.union(list.response.rect))
        });
        if let Some(word) = list.inner {
            self.text = format!("{head}{word} ");
            self.is_new = true;
            self.fault = None;
        }
        if let Some(fault) = &self.fault {
            ui.label(RichText::new(fault).small().color(theme::RED));
        }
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
