//! A list of triggers, each as its sentences, with one open for changes.

use egui::text::LayoutJob;
use egui::{Button, FontId, Sense, TextFormat, Ui};

use super::sentences;
use super::typing::Typing;
use crate::editor::{Choices, Problem, Subject};
use crate::level::Level;
use crate::rules::{Owner, RulesData};
use crate::studio::panels::forms::Forms;
use crate::studio::panels::theme;
use crate::studio::panels::widgets::{faint, small_button};
use crate::trigger::{Clause, Form, MAX_SENTENCES, Sentence, Trigger};

/// How many are shown at a time.
const PAGE: usize = 50;

#[derive(Default)]
pub struct TriggerList {
    pub open: Option<usize>,
    page: usize,
    typing: Typing,
}

enum Rearrange {
    Remove,
    Copy,
    Raise,
}

impl Rearrange {
    /// Returns where the open trigger then is.
    fn apply(self, list: &mut Vec<Trigger>, index: usize) -> Option<usize> {
        match self {
            Self::Remove => {
                list.remove(index);
                None
            }
            Self::Copy => {
                list.insert(index, list[index].clone());
                Some(index + 1)
            }
            Self::Raise => {
                list.swap(index - 1, index);
                Some(index - 1)
            }
        }
    }
}

fn list_of<'a>(
    level: &'a mut Level,
    rules: &'a mut RulesData,
    owner: Option<Owner>,
) -> &'a mut Vec<Trigger> {
    match owner {
        None => &mut level.story_mut().triggers,
        Some(Owner::Kind(index)) => &mut rules.kinds[index].triggers,
        Some(Owner::Thing(index)) => &mut rules.things[index].triggers,
    }
}

impl TriggerList {
    /// Those of a kind, or else the level's.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        forms: &mut Forms<'_>,
        owner: Option<Owner>,
        problems: &[Problem],
    ) {
        let level = forms.level.clone();
        let rules = forms.rules.clone();
        let vocabulary = forms.vocabulary();
        let triggers = match owner {
            None => &level.story().triggers,
            Some(Owner::Kind(index)) => &rules.kinds()[index].triggers,
            Some(Owner::Thing(index)) => &rules.things()[index].triggers,
        };
        let choices = Choices { vocabulary: &vocabulary, is_owned: owner.is_some() };
        self.turn_pages(ui, triggers.len());
        for (index, trigger) in triggers.iter().enumerate().skip(self.page * PAGE).take(PAGE) {
            let card = theme::card().fill(theme::SHELF).inner_margin(7).show(ui, |ui| {
                ui.set_width(ui.available_width());
                if self.open == Some(index) && !forms.is_locked {
                    self.show_open(ui, forms, (owner, index), trigger, choices);
                } else {
                    ui.label(as_text(trigger));
                }
                for problem in problems.iter().filter(|it| it.subject == Subject::Trigger(index)) {
                    ui.label(egui::RichText::new(problem.to_string()).small().color(theme::RED));
                }
            });
            if self.open != Some(index)
                && card
                    .response
                    .interact(Sense::CLICK)
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
            {
                self.open = Some(index);
                self.typing = Typing::default();
            }
        }
        if triggers.is_empty() && owner.is_none() {
            ui.label(faint("A trigger does something when something happens: when player enters cellar, spawn 3 imp at stairs."));
        }
        if ui.add_enabled(!forms.is_locked, Button::new("+ trigger")).clicked() {
            let when = Sentence::parse(
                Clause::When,
                if owner.is_some() { "player touches this" } else { "start" },
            )
            .ok();
            let trigger = Trigger {
                when,
                actions: Vec::from_iter(choices.fresh(Form::Say, None)),
                ..Trigger::default()
            };
            forms.change(|level, rules| list_of(level, rules, owner).push(trigger));
            self.open = Some(triggers.len());
            self.typing = Typing::default();
        }
    }

    fn turn_pages(&mut self, ui: &mut Ui, count: usize) {
        let last = count.saturating_sub(1) / PAGE;
        self.page = self.open.map_or(self.page, |open| open / PAGE).min(last);
        if last == 0 {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for page in 0..=last {
                if ui.selectable_label(self.page == page, format!("{}…", page * PAGE + 1)).clicked()
                {
                    self.page = page;
                    self.open = None;
                }
            }
        });
    }

    fn show_open(
        &mut self,
        ui: &mut Ui,
        forms: &mut Forms<'_>,
        (owner, index): (Option<Owner>, usize),
        stored: &Trigger,
        choices: Choices<'_>,
    ) {
        let mut rearranged = None;
        let fields = |ui: &mut Ui, forms: &mut Forms<'_>, trigger: &mut Trigger| {
            let mut when = Vec::from_iter(trigger.when.take());
            for (clause, list) in Clause::ALL.into_iter().zip([
                &mut when,
                &mut trigger.conditions,
                &mut trigger.actions,
            ]) {
                ui.push_id(clause, |ui| self.show_clause(ui, clause, list, choices));
            }
            self.typing.report(&mut forms.desk.notices);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for (clause, list) in Clause::ALL.into_iter().zip([
                    &mut when,
                    &mut trigger.conditions,
                    &mut trigger.actions,
                ]) {
                    if list.len() < if clause == Clause::When { 1 } else { MAX_SENTENCES } {
                        list.extend(sentences::form_menu(
                            ui,
                            &format!("+ {}", clause.key()),
                            clause,
                            None,
                            choices,
                        ));
                    }
                }
                if owner.is_none() {
                    ui.checkbox(&mut trigger.repeat, "repeat")
                        .on_hover_text("Otherwise it fires once, unless its when is every.");
                }
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    let buttons = [
                        (Rearrange::Remove, "🗑", "Remove this trigger"),
                        (Rearrange::Copy, "🗐", "Make a copy"),
                        (Rearrange::Raise, "⏶", "Run it before the one above"),
                    ];
                    let offered = buttons.into_iter().take(if index > 0 { 3 } else { 2 });
                    rearranged = offered
                        .filter(|(_, mark, tip)| small_button(ui, mark, tip))
                        .last()
                        .map(|it| it.0);
                });
            });
            trigger.when = when.pop();
        };
        forms.edit(ui, (owner, index), stored, fields, |level, rules, new| {
            list_of(level, rules, owner)[index] = new
        });
        if let Some(rearrange) = rearranged {
            self.typing = Typing::default();
            forms.change(|level, rules| {
                self.open = rearrange.apply(list_of(level, rules, owner), index)
            });
        }
    }

    fn show_clause(
        &mut self,
        ui: &mut Ui,
        clause: Clause,
        list: &mut Vec<Sentence>,
        choices: Choices<'_>,
    ) {
        let mut removed = None;
        for (index, sentence) in list.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                let id = ui.id().with("typed");
                if self.typing.is_in(id) {
                    return self.typing.show(ui, id, clause, sentence, choices);
                }
                ui.horizontal_wrapped(|ui| {
                    sentences::show(ui, sentence, choices);
                    if small_button(ui, "✏", "Type it") {
                        self.typing.begin(id, sentence);
                    }
                    removed =
                        small_button(ui, "✖", "Remove this sentence").then_some(index).or(removed);
                });
            });
        }
        if let Some(index) = removed {
            list.remove(index);
        }
    }
}

fn as_text(trigger: &Trigger) -> LayoutJob {
    let mut job = LayoutJob::default();
    let format = |color| TextFormat::simple(FontId::proportional(13.5), color);
    for sentence in trigger.sentences() {
        let newline = if job.is_empty() { "" } else { "\n" };
        job.append(
            &format!("{newline}{} ", sentence.form.clause().key()),
            0.0,
            format(theme::GOLD),
        );
        job.append(&sentence.to_string(), 0.0, format(theme::TEXT));
    }
    job.append(
        if job.is_empty() {
            "nothing"
        } else if trigger.repeat {
            "\nevery time"
        } else {
            ""
        },
        0.0,
        format(theme::FAINT),
    );
    job
}
