//! Rows of sentences and phrases in a form. Each can be changed by its drop-downs, or typed.

use std::rc::Rc;

use egui::Ui;

use super::phrase_menus::Menus;
use super::typing::{Grammar, Typed, Typing};
use crate::editor::Choices;
use crate::logic::Vocabulary;
use crate::rules::KindId;
use crate::studio::lit_place::PointedPlace;
use crate::studio::notices::Tone;
use crate::studio::panels::forms::Forms;
use crate::studio::panels::theme;
use crate::studio::panels::widgets::small_button;
use crate::trigger::{
    Arg, Clause, Form, MAX_SENTENCES, Selector, Sentence, Slot, Time, ValuePhrase, parse_arg,
    parse_sentence,
};

/// Which of the words that stand for something else have a meaning in a rule.
#[derive(Clone, Copy, Default)]
pub struct Pronouns {
    /// `this` is one of this kind.
    pub owner: Option<KindId>,
    pub has_it: bool,
    pub has_target: bool,
    pub has_damage: bool,
}

/// A phrase that is the whole value of a key.
pub trait Phrase: Sized {
    fn into_arg(self) -> Arg;
    fn from_arg(arg: Arg) -> Option<Self>;
}

impl Phrase for Selector {
    fn into_arg(self) -> Arg {
        Arg::Selector(self)
    }

    fn from_arg(arg: Arg) -> Option<Self> {
        if let Arg::Selector(selector) = arg { Some(selector) } else { None }
    }
}

impl Phrase for ValuePhrase {
    fn into_arg(self) -> Arg {
        Arg::Value(self)
    }

    fn from_arg(arg: Arg) -> Option<Self> {
        if let Arg::Value(value) = arg { Some(value) } else { None }
    }
}

impl Phrase for Time {
    fn into_arg(self) -> Arg {
        Arg::Time(self)
    }

    fn from_arg(arg: Arg) -> Option<Self> {
        if let Arg::Time(time) = arg { Some(time) } else { None }
    }
}

pub struct Writer<'a> {
    typing: &'a mut Typing,
    vocabulary: Rc<Vocabulary>,
    levels: Vec<String>,
    pronouns: Pronouns,
    pointed: Option<Selector>,
    /// Why a change was not made.
    refusal: Option<String>,
}

impl<'a> Writer<'a> {
    pub fn new(typing: &'a mut Typing, forms: &Forms<'_>, pronouns: Pronouns) -> Self {
        let editor = &forms.workspace.project.editor;
        let others = editor.levels().filter(|(id, ..)| *id != editor.open_id());
        let levels = others.map(|(_, name, _)| name.to_owned()).collect();
        Self {
            typing,
            vocabulary: forms.vocabulary(),
            levels,
            pronouns,
            pointed: None,
            refusal: None,
        }
    }

    /// Lights the place that is pointed at, and says what was refused.
    pub fn finish(self, forms: &mut Forms<'_>) {
        if let Some(place) = self.pointed {
            forms.workspace.lit_place.pointed =
                Some(PointedPlace { place, owner: self.pronouns.owner });
        }
        if let Some(refusal) = self.refusal {
            forms.workspace.notices.post(Tone::Warning, refusal);
        }
    }

    pub fn choices(&self) -> Choices<'_> {
        choices_of(&self.vocabulary, &self.levels, self.pronouns)
    }

    /// A row for each sentence under one key, such as `do`.
    pub fn sentences(&mut self, ui: &mut Ui, key: &str, clause: Clause, list: &mut Vec<Sentence>) {
        let mut removed = None;
        let mut raised = None;
        for (index, sentence) in list.iter_mut().enumerate() {
            let old = sentence.clone();
            let row = ui.push_id((key, index), |ui| {
                self.row(ui, key, Grammar::Sentence(clause), old.to_string(), |ui, menus| {
                    menus.sentence(ui, &format!("{key} ⏷"), sentence);
                    if index > 0 && clause == Clause::Do && small_button(ui, "⏶", "Do it sooner")
                    {
                        raised = Some(index);
                    }
                    sentence.to_string()
                })
            });
            *sentence = match row.inner {
                RowChange::Text(text) => parse_sentence(clause, &text).unwrap_or(old),
                RowChange::Removed => {
                    removed = Some(index);
                    old
                }
                RowChange::None => old,
            };
        }
        if let Some(index) = removed {
            list.remove(index);
        } else if let Some(index) = raised {
            list.swap(index - 1, index);
        }
    }

    /// A drop-down that adds a sentence under a key.
    pub fn adder(&self, ui: &mut Ui, key: &str, clause: Clause, list: &mut Vec<Sentence>) {
        let most = if clause == Clause::When { 1 } else { MAX_SENTENCES };
        if list.len() < most {
            let menus = Menus { choices: self.choices(), clause, pointed: None };
            list.extend(menus.form_menu(ui, &format!("+ {key}"), clause, None));
        }
    }

    /// A row for a key that holds one phrase, if it has one.
    pub fn phrase<T: Phrase>(&mut self, ui: &mut Ui, key: &str, slot: Slot, own: &mut Option<T>) {
        let Some(old) = own.take().map(T::into_arg) else { return };
        let mut arg = old.clone();
        let row = ui.push_id(key, |ui| {
            self.row(ui, key, Grammar::Phrase(slot), old.to_string(), |ui, menus| {
                ui.colored_label(theme::GOLD, key);
                menus.arg(ui, slot, &mut arg);
                arg.to_string()
            })
        });
        *own = match row.inner {
            RowChange::Text(text) => T::from_arg(parse_arg(slot, &text).unwrap_or(old)),
            RowChange::Removed => None,
            RowChange::None => T::from_arg(old),
        };
    }

    /// A button that gives such a key a phrase, if it has none.
    pub fn phrase_adder<T: Phrase>(
        &self,
        ui: &mut Ui,
        key: &str,
        tip: &str,
        slot: Slot,
        own: &mut Option<T>,
    ) {
        if own.is_some() {
            return;
        }
        let title = egui::RichText::new(format!("+ {key}")).color(theme::GOLD);
        if ui.button(title).on_hover_text(tip).clicked() {
            *own = self.choices().usual(Form::Say, slot).and_then(T::from_arg);
        }
    }

    /// `drop_downs` gives the text as they have left it. Only one that can be read back is a change.
    fn row(
        &mut self,
        ui: &mut Ui,
        key: &str,
        grammar: Grammar,
        old: String,
        drop_downs: impl FnOnce(&mut Ui, &mut Menus<'_>) -> String,
    ) -> RowChange {
        let choices = choices_of(&self.vocabulary, &self.levels, self.pronouns);
        let field = ui.id().with("typed");
        if self.typing.is_in(field) {
            match self.typing.show(ui, key, grammar, choices) {
                Typed::Done(text) => return RowChange::Text(text),
                // So that a save which ends the typing cannot seem to have stored it.
                Typed::Unreadable => {
                    self.refusal =
                        Some("What was typed cannot be read, so nothing has changed.".into())
                }
                Typed::NotYet => {}
            }
            return RowChange::None;
        }
        let clause = if let Grammar::Sentence(clause) = grammar { clause } else { Clause::If };
        let mut menus = Menus { choices, clause, pointed: None };
        let mut change = RowChange::None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 4.0;
            let new = drop_downs(ui, &mut menus);
            if new != old {
                self.refusal =
                    grammar.objection_to(&new).map(|why| format!("That was not done: {why}."));
                change = RowChange::Text(new);
            }
            if small_button(ui, "✏", "Type it") {
                self.typing.begin(field, old);
            }
            if small_button(ui, "✖", "Remove this line") {
                change = RowChange::Removed;
            }
        });
        self.pointed = menus.pointed.or(self.pointed.take());
        change
    }
}

enum RowChange {
    None,
    Text(String),
    Removed,
}

fn choices_of<'a>(
    vocabulary: &'a Vocabulary,
    levels: &'a [String],
    pronouns: Pronouns,
) -> Choices<'a> {
    let Pronouns { owner, has_it, has_target, has_damage } = pronouns;
    Choices { vocabulary, levels, has_this: owner.is_some(), has_it, has_target, has_damage }
}
