//! A level's settings, and its areas, counters and teams.

use std::num::NonZeroU8;
use std::sync::Arc;

use egui::{Button, Ui};

use super::typing::Typing;
use super::writer::{Pronouns, Writer};
use super::{areas, counters, menu, teams};
use crate::editor::Toolbox;
use crate::level::{Pace, Settings, Story};
use crate::project::NewLevel;
use crate::studio::dialog::Owner;
use crate::studio::panels::forms::{Forms, text};
use crate::studio::panels::theme;
use crate::studio::panels::widgets::{
    choice, faint, field, form, number, one_of, section, toggles,
};
use crate::trigger::{Selector, Slot};

const TEXT_WIDTH: f32 = 245.0;

#[derive(Default)]
pub struct LevelTab {
    typing: Typing,
}

impl LevelTab {
    pub fn show(&mut self, ui: &mut Ui, forms: &mut Forms<'_>, toolbox: Option<&mut Toolbox>) {
        // The long lists are left out, so that they are not copied and compared in each frame.
        let story = Arc::new(with_lists_of(&Story::default(), forms.level.story()));
        let stored = Settings { story, ..forms.level.settings.clone() };
        let mut wants_sequel = false;
        let rows = |ui: &mut Ui, forms: &mut Forms<'_>, settings: &mut Settings| {
            form(ui, "settings", |ui| {
                show_story(ui, forms, Arc::make_mut(&mut settings.story));
                show_map(ui, settings);
                wants_sequel = show_next(ui, forms, Arc::make_mut(&mut settings.story));
            });
            self.show_carry(ui, forms, &mut Arc::make_mut(&mut settings.story).carry);
        };
        forms.edit(ui, "settings", &stored, rows, |level, _, new| {
            let story = Arc::new(with_lists_of(level.story(), &new.story));
            level.settings = Settings { story, ..new };
        });
        if wants_sequel {
            go_to_sequel(forms);
            return;
        }
        section(ui, "Areas");
        areas::show(ui, forms, toolbox);
        section(ui, "Counters");
        counters::show(ui, forms, Owner::Level);
        section(ui, "Teams");
        teams::show(ui, forms, &mut self.typing);
        section(ui, "For sale");
        show_for_sale(ui, forms);
    }

    fn show_carry(&mut self, ui: &mut Ui, forms: &mut Forms<'_>, carry: &mut Option<Selector>) {
        if carry.is_none() && forms.workspace.project.level_count() == 1 {
            return;
        }
        let mut writer = Writer::new(&mut self.typing, forms, Pronouns::default());
        writer.phrase(ui, "carry", Slot::Who, carry);
        writer.phrase_adder(
            ui,
            "carry",
            "Who goes on to the next level, with their health and counters",
            Slot::Who,
            carry,
        );
        writer.finish(forms);
    }
}

/// The lists of one story, and all the rest of another.
fn with_lists_of(lists: &Story, rest: &Story) -> Story {
    Story {
        title: rest.title.clone(),
        objective: rest.objective.clone(),
        next: rest.next.clone(),
        pace: rest.pace,
        turn_order: rest.turn_order.clone(),
        can_undo: rest.can_undo,
        has_fog: rest.has_fog,
        carry: rest.carry.clone(),
        ..lists.clone()
    }
}

fn show_story(ui: &mut Ui, forms: &Forms<'_>, story: &mut Story) {
    field(ui, "Title", "", |ui| {
        text(ui, "title", &mut story.title, TEXT_WIDTH, "Shown as it starts");
    });
    field(ui, "Objective", "{keys} shows that counter.", |ui| {
        text(ui, "objective", &mut story.objective, TEXT_WIDTH, "What the player must do");
    });
    field(
        ui,
        "Pace",
        "In steps, a turn is one step or one act. The same rules play in any pace.",
        |ui| {
            one_of(
                ui,
                &mut story.pace,
                &[(Pace::RealTime, "real time"), (Pace::Turns, "turns"), (Pace::Steps, "steps")],
            );
        },
    );
    if story.takes_turns() {
        field(
            ui,
            "Turn order",
            "By teams, or one unit at a time, with the highest of a counter first.",
            |ui| {
                let mut orders = vec![String::new(), "speed".to_owned()];
                for counter in forms.rules.kinds().iter().flat_map(|kind| &kind.counters) {
                    if !orders.contains(&counter.name) {
                        orders.push(counter.name.clone());
                    }
                }
                let label =
                    |order: String| if order.is_empty() { "teams".to_owned() } else { order };
                choice(ui, "turn order", &mut story.turn_order, &orders, label);
                ui.checkbox(&mut story.can_undo, "undo")
                    .on_hover_text("The player can take anything back, a defeat too.");
            },
        );
    }
    field(ui, "Fog", "A team sees what its units see, and remembers the ground.", |ui| {
        one_of(ui, &mut story.has_fog, &[(false, "no fog"), (true, "fog")]);
    });
}

fn show_map(ui: &mut Ui, settings: &mut Settings) {
    field(ui, "Outside", "What a cell that is not painted is.", |ui| {
        let mut outside = (settings.is_void, settings.islands);
        let islands = (false, settings.islands.or(Some(1)));
        one_of(
            ui,
            &mut outside,
            &[((false, None), "sea"), ((true, None), "void"), (islands, "islands")],
        );
        (settings.is_void, settings.islands) = outside;
        if let Some(seed) = &mut settings.islands {
            ui.label(faint(" seed "));
            number(ui, seed, 0..=u32::MAX.into(), 0.1);
        }
    });
    field(ui, "Top", "It turns the picture, and changes no game.", |ui| {
        one_of(ui, &mut settings.is_pointy, &[(false, "flat"), (true, "pointy")]);
        if !settings.is_void {
            ui.label(faint("    sea costs "));
            number(ui, &mut settings.sea_cost, NonZeroU8::MIN..=NonZeroU8::MAX, 0.1);
        }
    });
}

/// Returns whether the next level is to be opened, or made.
fn show_next(ui: &mut Ui, forms: &Forms<'_>, story: &mut Story) -> bool {
    let editor = &forms.workspace.project.editor;
    let others: Vec<&str> =
        editor.levels().filter(|it| it.0 != editor.open_id()).map(|it| it.1).collect();
    let mut is_wanted = false;
    field(ui, "Next level", "Where a victory leads. Counters keep their values.", |ui| {
        text(ui, "next", &mut story.next, 120.0, "none");
        if !others.is_empty()
            && let Some(index) = menu::pick(ui, "⏷", theme::FAINT, &others)
        {
            others[index].clone_into(&mut story.next);
        }
        is_wanted = ui
            .add(Button::new(if story.next.is_empty() { "Make one" } else { "Go there" }))
            .clicked();
    });
    is_wanted
}

fn go_to_sequel(forms: &mut Forms<'_>) {
    let workspace = &mut *forms.workspace;
    let next = workspace.project.level().story().next.clone();
    let path = crate::formats::file::beside(&workspace.project.path(), &next);
    if !next.is_empty() && workspace.open_level_at(&path) {
        return;
    }
    if !next.is_empty() && workspace.project.stage(&path).is_ok() {
        workspace.finish(crate::studio::dialog::FileTask::Open, &path, false);
    } else if workspace.change_project(|project| project.add_level(NewLevel::Sequel)) {
        workspace.shown.level_list = true;
    }
}

fn show_for_sale(ui: &mut Ui, forms: &mut Forms<'_>) {
    ui.label(
        faint("At the price that each has under Units. An area called build limits where they go.")
            .small(),
    );
    let rows = |ui: &mut Ui, forms: &mut Forms<'_>, kinds: &mut Vec<String>| {
        ui.horizontal_wrapped(|ui| toggles(ui, kinds, &forms.unit_names()));
    };
    let stored = forms.level.story().for_sale.clone();
    forms.edit(ui, "for sale", &stored, rows, |level, _, kinds| level.story_mut().for_sale = kinds);
}
