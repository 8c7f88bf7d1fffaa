//! A sentence as a row of drop-downs, which offer only what exists.

use egui::{Button, Ui};

use super::menu::{drop_down, list, pick};
use super::phrase_menus::Menus;
use crate::media::Tune;
use crate::studio::panels::forms::text;
use crate::studio::panels::theme;
use crate::studio::panels::widgets::{number, small_button, toggles};
use crate::trigger::{
    Amount, Arg, Clause, Comparison, Form, Part, Role, Selector, Sentence, Slot, TimeUnit,
    ValuePhrase, parse_arg,
};

/// With more forms than this, their list has two columns.
const FORMS_PER_COLUMN: usize = 18;

impl Menus<'_> {
    /// `title` is that of the drop-down which changes its form.
    pub fn sentence(&mut self, ui: &mut Ui, title: &str, sentence: &mut Sentence) {
        let form = sentence.form;
        let other_form = self.form_menu(ui, title, form.clause(), Some(sentence));
        let mut args = sentence.args_mut().iter_mut();
        for part in form.parts() {
            match *part {
                Part::Word(word) => drop(ui.label(word)),
                Part::Slot(slot) => {
                    let Some(arg) = args.next() else { return };
                    self.arg(ui, slot, arg);
                }
                Part::Optional(word, slot) => {
                    let Some(arg) = args.next() else { return };
                    self.optional_arg(ui, form, word, slot, arg);
                }
            }
        }
        if let Some(other) = other_form {
            *sentence = other;
        }
    }

    /// Returns a sentence of the form that was chosen.
    pub fn form_menu(
        &self,
        ui: &mut Ui,
        title: &str,
        clause: Clause,
        old: Option<&Sentence>,
    ) -> Option<Sentence> {
        let forms: Vec<Form> = clause.forms().filter(|&form| self.choices.allows(form)).collect();
        let mut chosen = None;
        drop_down(ui, title, theme::GOLD, |ui| {
            for column in forms.chunks(FORMS_PER_COLUMN) {
                list(ui, column[0].pattern(), |ui| {
                    for &form in column {
                        let fresh = self.choices.fresh(form, old);
                        let button = ui
                            .add_enabled(fresh.is_some(), Button::new(form.pattern()).frame(false));
                        if button
                            .on_disabled_hover_text(
                                "The game has nothing yet that this could name.",
                            )
                            .clicked()
                        {
                            chosen = fresh;
                        }
                    }
                });
            }
        });
        chosen
    }

    fn optional_arg(
        &mut self,
        ui: &mut Ui,
        form: Form,
        word: Option<&str>,
        slot: Slot,
        arg: &mut Arg,
    ) {
        match (word, &*arg) {
            // The only one with no word is a count, which is 1 if it is left out.
            (None, Arg::Absent) => {
                let mut count = Amount::Fixed(1.0);
                self.amount(ui, &mut count);
                if count != Amount::Fixed(1.0) {
                    *arg = Arg::Amount(count);
                }
            }
            (None, _) => self.arg(ui, slot, arg),
            (Some(word), Arg::Absent) => {
                if small_button(ui, &format!("{word}…"), form.pattern()) {
                    *arg = self.choices.usual(form, slot).unwrap_or(Arg::Absent);
                }
            }
            (Some(word), _) => {
                let is_dropped = pick(ui, word, theme::WORD, &["leave this out"]).is_some();
                self.arg(ui, slot, arg);
                if is_dropped {
                    *arg = Arg::Absent;
                }
            }
        }
    }

    pub fn arg(&mut self, ui: &mut Ui, slot: Slot, arg: &mut Arg) {
        match arg {
            Arg::Selector(place) if slot == Slot::FarPlace => far_place(ui, place),
            Arg::Selector(selector) => self.selector(ui, selector, role_of(slot)),
            Arg::Value(value) => self.value(ui, value),
            Arg::Counter(counter) => self.counter(ui, counter),
            Arg::Name(name) => {
                let options = self.choices.names(role_of(slot));
                if let Some(index) = pick(ui, name, self.color_of(role_of(slot), name), &options) {
                    name.clone_from(&options[index]);
                }
            }
            Arg::Names(names) => {
                let mut new = names.clone();
                toggles(ui, &mut new, &self.choices.names(Role::Ability));
                if !new.is_empty() {
                    *names = new;
                }
            }
            Arg::Amount(amount) => self.amount(ui, amount),
            Arg::Time(time) => {
                self.amount(ui, &mut time.amount);
                if let Some(index) =
                    pick(ui, time.unit.plural(), theme::TEXT, &TimeUnit::ALL.map(TimeUnit::plural))
                {
                    time.unit = TimeUnit::ALL[index];
                }
            }
            Arg::Comparison(comparison) => {
                if let Some(index) =
                    pick(ui, comparison.sign(), theme::TEXT, &Comparison::ALL.map(Comparison::sign))
                {
                    *comparison = Comparison::ALL[index];
                }
            }
            Arg::Condition(condition) => {
                self.sentence(ui, "( ⏷", condition);
                ui.label(")");
            }
            Arg::Text(own) => self.text(ui, slot, own),
            Arg::Absent => {}
        }
    }

    fn amount(&mut self, ui: &mut Ui, own: &mut Amount) {
        let new = match own {
            Amount::Fixed(fixed) => {
                number(ui, fixed, 0.0..=1e6, 1.0);
                self.value_menu(ui, "⏷", theme::FAINT, &ValuePhrase::Number(*fixed as i64))
            }
            Amount::Computed(value) => {
                self.value(ui, value);
                Some(value.clone())
            }
        };
        match new {
            Some(ValuePhrase::Number(number)) => *own = Amount::Fixed(number as f64),
            Some(value) => *own = Amount::Computed(value),
            None => {}
        }
    }

    fn text(&self, ui: &mut Ui, slot: Slot, own: &mut String) {
        let mut typed = own.clone();
        let width = if slot == Slot::Text { 200.0 } else { 120.0 };
        if text(ui, "text", &mut typed, width, "") && !typed.is_empty() {
            *own = typed;
        }
        let suggestions: Vec<String> = match slot {
            Slot::Sound => Tune::NAMED.iter().map(|(name, _)| (*name).to_owned()).collect(),
            Slot::File => self.choices.levels.to_vec(),
            _ => Vec::new(),
        };
        if !suggestions.is_empty()
            && let Some(index) = pick(ui, "⏷", theme::FAINT, &suggestions)
        {
            own.clone_from(&suggestions[index]);
        }
    }
}

/// Its names are another level's, so it is typed.
fn far_place(ui: &mut Ui, place: &mut Selector) {
    let mut typed = place.to_string();
    if text(ui, "far place", &mut typed, 90.0, "an area there")
        && let Ok(Arg::Selector(new)) = parse_arg(Slot::Place, &typed)
    {
        *place = new;
    }
}

fn role_of(slot: Slot) -> Role {
    match slot {
        Slot::Who => Role::Who,
        Slot::Team => Role::Team,
        Slot::Kind => Role::Kind,
        Slot::Terrain => Role::Terrain,
        Slot::Ability | Slot::Abilities => Role::Ability,
        _ => Role::Place,
    }
}
