//! What a level has just one of.

use std::num::NonZeroU8;
use std::sync::Arc;

use egui::Ui;

use super::lists;
use crate::editor::Toolbox;
use crate::level::{Settings, Story};
use crate::studio::panels::forms::{Forms, text};
use crate::studio::panels::widgets::{either, faint, field, form, number};

const WIDTH: f32 = 235.0;

pub fn show(ui: &mut Ui, forms: &mut Forms<'_>, toolbox: Option<&mut Toolbox>) {
    let stored = forms.level.settings.clone();
    let mut wants_sequel = false;
    let Story { title, objective, next, takes_turns, has_fog, .. } = &*stored.story;
    // The lists are left out, since they are long and have forms of their own.
    let story = Story {
        title: title.clone(),
        objective: objective.clone(),
        next: next.clone(),
        takes_turns: *takes_turns,
        has_fog: *has_fog,
        ..Story::default()
    };
    let rows = |ui: &mut Ui, _: &mut Forms<'_>, settings: &mut Settings| {
        form(ui, "settings", |ui| wants_sequel = fields(ui, settings))
    };
    forms.edit(
        ui,
        "settings",
        &Settings { story: Arc::new(story), ..stored },
        rows,
        |level, _, new| {
            let own = level.story_mut();
            let Story { title, objective, next, takes_turns, has_fog, .. } = (*new.story).clone();
            own.title = title;
            own.objective = objective;
            own.next = next;
            own.takes_turns = takes_turns;
            own.has_fog = has_fog;
            level.settings = Settings { story: level.settings.story.clone(), ..new };
        },
    );
    if wants_sequel {
        forms.desk.go_to_sequel();
    }
    lists::areas(ui, forms, toolbox);
    lists::counters(ui, forms, false);
    lists::teams(ui, forms);
    lists::for_sale(ui, forms);
}

/// Returns whether the next level is wanted.
fn fields(ui: &mut Ui, settings: &mut Settings) -> bool {
    let story = Arc::make_mut(&mut settings.story);
    let mut wants_sequel = false;
    field(ui, "Title", "", |ui| {
        _ = text(ui, "title", &mut story.title, WIDTH, "Shown as it starts")
    });
    field(ui, "Objective", "{keys} shows that counter.", |ui| {
        _ = text(ui, "objective", &mut story.objective, WIDTH, "What the player must do")
    });
    field(ui, "Pace", "The same rules play either way.", |ui| {
        either(ui, &mut story.takes_turns, ["real time", "turns"])
    });
    field(ui, "Fog", "A team sees what its units see, and remembers the ground.", |ui| {
        either(ui, &mut story.has_fog, ["no fog", "fog"])
    });
    field(ui, "Outside", "What a cell that is not painted is.", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let now = (settings.is_void, settings.islands);
        for (name, option) in [
            ("sea", (false, None)),
            ("void", (true, None)),
            ("islands", (false, now.1.or(Some(1)))),
        ] {
            if ui.add(egui::Button::new(name).selected(now == option)).clicked() {
                (settings.is_void, settings.islands) = option;
            }
        }
        if let Some(seed) = &mut settings.islands {
            ui.label(faint(" seed "));
            number(ui, seed, 0..=u32::MAX.into(), 0.1);
        }
    });
    field(ui, "Top", "It turns the picture, and changes no game.", |ui| {
        either(ui, &mut settings.is_pointy, ["flat", "pointy"]);
        if !settings.is_void {
            ui.label(faint("    sea costs "));
            number(ui, &mut settings.sea_cost, NonZeroU8::MIN..=NonZeroU8::MAX, 0.1);
        }
    });
    field(ui, "Next level", "Where a victory leads. Counters of the same name carry over.", |ui| {
        text(ui, "next", &mut story.next, 140.0, "none");
        let button = ui.button(if story.next.is_empty() { "Make one" } else { "Go there" });
        wants_sequel = button.on_hover_text("Save this level, and open the next").clicked();
    });
    wants_sequel
}
